// Builds the tree of elements from Expat's events.
#include "load/text/xml_doc.h"

#include "base/error.h"
#include "load/text/text_file.h"

#include <expat.h>
#include <string.h>

// Expat puts it between a namespace and a name.
#define NAMESPACE_END '\n'

typedef struct xml_reader {
    wits_xml_doc* doc;
    XML_Parser parser;
    const char* path;
    const char* wanted_namespace;
    wits_error* error;
    wits_status status;
    int depth;
    int foreign_depth; // How many of the open elements are being left out.
    wits_xml* open[WITS_MAX_XML_DEPTH];
    const wits_xml** links[WITS_MAX_XML_DEPTH + 1]; // Where the next element of each depth is to be linked.
} xml_reader;

static wits_source xml_source(const xml_reader* reader) {
    return (wits_source){reader->path, (int)XML_GetCurrentLineNumber(reader->parser),
                         (int)XML_GetCurrentColumnNumber(reader->parser) + 1};
}

static void stop_reading(xml_reader* reader, wits_status status) {
    reader->status = status;
    XML_StopParser(reader->parser, XML_FALSE);
}

// NULL for a name of another namespace.
static const char* local_name(const xml_reader* reader, const char* name) {
    const char* end = strrchr(name, NAMESPACE_END);
    const char* wanted = reader->wanted_namespace;
    bool is_wanted =
        end && (!wanted || (strlen(wanted) == (size_t)(end - name) && strncmp(name, wanted, strlen(wanted)) == 0));
    return !end ? name : is_wanted ? end + 1 : NULL;
}

static wits_xml* make_element(const xml_reader* reader, const char* name, const char** attributes) {
    wits_xml_doc* doc = reader->doc;
    size_t count = 0;
    while (attributes[2 * count]) {
        count++;
    }
    wits_xml* element = wits_allocate(doc->allocator, sizeof *element + count * sizeof(wits_xml_attribute), 1);
    if (!element || !WITS_PUSH(doc->allocator, doc->elements, element)) {
        wits_release(doc->allocator, element);
        return NULL;
    }
    element->source = xml_source(reader);
    element->name = wits_names_keep(&doc->texts, doc->allocator, name);
    bool has_room = element->name != NULL;
    for (; *attributes && has_room; attributes += 2) {
        const char* local = local_name(reader, attributes[0]);
        if (local) {
            wits_xml_attribute attribute = {wits_names_keep(&doc->texts, doc->allocator, local),
                                            wits_names_keep(&doc->texts, doc->allocator, attributes[1])};
            element->attributes[element->attribute_count++] = attribute;
            has_room = attribute.name && attribute.value;
        }
    }
    return has_room ? element : NULL;
}

static void open_element(void* context, const char* name, const char** attributes) {
    xml_reader* reader = context;
    if (!reader->status && reader->foreign_depth == 0 &&
        strcmp(name, "http://www.w3.org/2001/XInclude\ninclude") == 0) {
        stop_reading(reader, wits_fail_at(reader->error, WITS_INVALID, xml_source(reader),
                                          "XInclude is not read; put that file's content here"));
    }
    if (reader->status || reader->foreign_depth > 0 || !local_name(reader, name)) {
        reader->foreign_depth++;
        return;
    }
    if (reader->depth == WITS_MAX_XML_DEPTH || reader->doc->elements.count == WITS_MAX_XML_ELEMENTS) {
        stop_reading(reader, wits_fail_at(reader->error, WITS_TOO_LARGE, xml_source(reader),
                                          "a file can have up to %d elements, nested up to %d deep",
                                          WITS_MAX_XML_ELEMENTS, WITS_MAX_XML_DEPTH));
        return;
    }
    wits_xml* element = make_element(reader, local_name(reader, name), attributes);
    if (!element) {
        stop_reading(reader, wits_fail_memory(reader->error));
        return;
    }
    *reader->links[reader->depth] = element;
    reader->links[reader->depth] = &element->next;
    reader->open[reader->depth++] = element;
    reader->links[reader->depth] = &element->first_child;
}

static void close_element(void* context, const char* name) {
    (void)name;
    xml_reader* reader = context;
    --*(reader->foreign_depth > 0 ? &reader->foreign_depth : &reader->depth);
}

static void take_characters(void* context, const char* text, int length) {
    xml_reader* reader = context;
    wits_xml* element = reader->status || reader->foreign_depth > 0 ? NULL : reader->open[reader->depth - 1];
    for (; element && !element->text.items && length > 0 && strchr(WITS_XML_SPACES, *text); length--) {
        text++;
    }
    if (!element || length == 0) {
        return;
    }
    if (!WITS_RESERVE(reader->doc->allocator, element->text, (int64_t)element->text.count + length + 1) ||
        !element->text.items) {
        stop_reading(reader, wits_fail_memory(reader->error));
        return;
    }
    memcpy(element->text.items + element->text.count, text, (size_t)length);
    element->text.count += length;
}

// Entities could repeat text without bound, or stand for files that would be left out in silence.
static void open_doctype(void* context, const char* name, const char* system, const char* public, int has_own_rules) {
    (void)name, (void)system, (void)public;
    xml_reader* reader = context;
    if (has_own_rules) {
        stop_reading(reader, wits_fail_at(reader->error, WITS_INVALID, xml_source(reader),
                                          "a DOCTYPE with declarations is not read; write the entities out"));
    }
}

// A DTD in another file is not read, so Expat would drop an entity that may be declared there.
static void refuse_entity(void* context, const char* name, int is_parameter) {
    (void)is_parameter;
    xml_reader* reader = context;
    stop_reading(reader, wits_fail_at(reader->error, WITS_INVALID, xml_source(reader),
                                      "'&%s;' would come from a DTD, which is not read; write the entities out", name));
}

static void parse_xml(xml_reader* reader, const wits_text_file* file) {
    reader->links[0] = &reader->doc->root;
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, open_element, close_element);
    XML_SetCharacterDataHandler(reader->parser, take_characters);
    XML_SetStartDoctypeDeclHandler(reader->parser, open_doctype);
    XML_SetSkippedEntityHandler(reader->parser, refuse_entity);
    if (XML_Parse(reader->parser, file->text, (int)file->length, XML_TRUE) != XML_STATUS_OK && !reader->status) {
        enum XML_Error code = XML_GetErrorCode(reader->parser);
        reader->status =
            wits_fail_at(reader->error, code == XML_ERROR_NO_MEMORY ? WITS_NO_MEMORY : WITS_INVALID, xml_source(reader),
                         "this is not valid XML: %s%s", XML_ErrorString(code),
                         code == XML_ERROR_INVALID_TOKEN ? "; within a value, write &lt; for < and &amp; for &" : "");
    }
    if (!reader->status && !reader->doc->root) {
        reader->status = wits_fail_at(reader->error, WITS_INVALID, (wits_source){reader->path, 1, 1},
                                      "the outermost element needs xmlns=\"%s\"", reader->wanted_namespace);
    }
}

wits_status wits_xml_read(wits_xml_doc* doc, const wits_files* files, const char* path, const char* wanted_namespace,
                          const wits_allocator* allocator, wits_error* error) {
    *doc = (wits_xml_doc){.allocator = allocator};
    wits_text_file file;
    xml_reader reader = {.doc = doc, .path = path, .wanted_namespace = wanted_namespace, .error = error};
    reader.status = wits_text_file_read(&file, files, path, allocator, error);
    reader.parser = reader.status ? NULL : XML_ParserCreateNS("UTF-8", NAMESPACE_END);
    if (reader.parser) {
        parse_xml(&reader, &file);
        XML_ParserFree(reader.parser);
    } else if (!reader.status) {
        reader.status = wits_fail_memory(error);
    }
    wits_release(allocator, file.text);
    if (reader.status) {
        wits_xml_release(doc);
    }
    return reader.status;
}

void wits_xml_release(wits_xml_doc* doc) {
    for (int i = 0; i < doc->elements.count; i++) {
        wits_release(doc->allocator, doc->elements.items[i]->text.items);
        wits_release(doc->allocator, doc->elements.items[i]);
    }
    wits_release(doc->allocator, doc->elements.items);
    wits_names_release(&doc->texts, doc->allocator);
}

bool wits_xml_is(const wits_xml* element, const char* name) {
    return strcmp(element->name, name) == 0;
}

const char* wits_xml_value(const wits_xml* element, const char* name) {
    for (int i = 0; i < element->attribute_count; i++) {
        const char* value = element->attributes[i].value;
        if (strcmp(element->attributes[i].name, name) == 0 && value[strspn(value, WITS_XML_SPACES)]) {
            return value;
        }
    }
    return NULL;
}
