// Hands an SCXML document to a builder. Its executable content becomes the statements of
// chart/compile/scxml_statements.c.
//
// The builder keeps its first error, and then ignores all further calls.
#include "load/chart/chart_files.h"

#include "base/error.h"
#include "chart/import.h"
#include "load/chart/scxml_prescan.h"
#include "load/chart/scxml_subset.h"

#include <stdio.h>
#include <string.h>

#define LIST_SEPARATORS WITS_XML_SPACES WITS_SCXML_SEPARATORS

typedef struct scxml_reader {
    wits_chart_builder* builder;
    wits_scxml_prescan prescan;
} scxml_reader;

// Where statements go.
typedef struct scxml_block {
    const scxml_reader* reader;
    wits_part part;
    wits_key key;
} scxml_block;

static void refuse_scxml(wits_chart_builder* builder, const wits_xml* element, const char* reason) {
    wits_builder_reject(builder, element->source, "<%s> %s", element->name, reason);
}

// The builder's copy of the next word of a list, which may be NULL. NULL at the end.
static const char* take_word(wits_chart_builder* builder, const char** list, const char* separators) {
    size_t length = 0;
    const char* word = *list ? wits_next_word(list, separators, &length) : NULL;
    return length ? wits_builder_keep_prefix(builder, word, length) : NULL;
}

static const char* one_word(wits_chart_builder* builder, const wits_xml* element, const char* value) {
    const char* word = take_word(builder, &value, WITS_XML_SPACES);
    if (take_word(builder, &value, WITS_XML_SPACES)) {
        refuse_scxml(builder, element, "takes one word, with no spaces, for each event, id and delay");
    }
    return word;
}

static const char* declare_scxml_event(wits_chart_builder* builder, const char* name) {
    if (name && !wits_chart_find_part(builder, WITS_EVENT, name).generation) {
        wits_chart_declare(builder, WITS_EVENT, name, NULL);
    }
    return name;
}

// The text within the quotes of an expression such as '1.5s'.
static const char* read_literal(wits_chart_builder* builder, const wits_xml* element, const char* expression) {
    const char* word = one_word(builder, element, expression);
    size_t length = word ? strlen(word) : 0;
    char inner[64];
    if (length < 3 || length > sizeof inner || !strchr("'\"", word[0]) ||
        strchr(word + 1, word[0]) != word + length - 1) {
        refuse_scxml(builder, element,
                     "needs a script engine for this 'delayexpr'; it can be a quoted time, as in '1.5s'");
        return NULL;
    }
    snprintf(inner, sizeof inner, "%.*s", (int)length - 2, word + 1);
    return wits_builder_keep(builder, inner);
}

static const char* send_statement(wits_chart_builder* builder, const wits_xml* send) {
    const char* event = declare_scxml_event(builder, one_word(builder, send, wits_xml_value(send, "event")));
    if (event && strpbrk(event, WITS_SCXML_SEPARATORS)) {
        refuse_scxml(builder, send, "takes one event; write an element for each");
    }
    const char* delay = one_word(builder, send, wits_xml_value(send, "delay"));
    if (wits_xml_value(send, "delayexpr")) {
        if (delay) {
            refuse_scxml(builder, send, "takes 'delay' or 'delayexpr', not both");
        }
        delay = read_literal(builder, send, wits_xml_value(send, "delayexpr"));
    }
    if (wits_xml_is(send, "raise") || wits_xml_value(send, "target")) {
        if (delay) {
            refuse_scxml(builder, send, "to #_internal can have no delay");
        }
        return wits_builder_join(builder, "<raise> ", event, NULL);
    }
    const char* head =
        wits_builder_join(builder, wits_builder_join(builder, "<send> ", event, " "), delay ? delay : "0s", " ");
    return wits_builder_join(builder, head, one_word(builder, send, wits_xml_value(send, "id")), NULL);
}

// A <cancel> that matches no <send> is harmless if it is a leftover, but with a misspelt id the timer keeps running.
static const char* read_cancelled_id(const scxml_reader* reader, const wits_xml* cancel) {
    wits_chart_builder* builder = reader->builder;
    const char* id = one_word(builder, cancel, wits_xml_value(cancel, "sendid"));
    wits_error cause;
    if (id && wits_names_look_up(&reader->prescan.send_ids, id, strlen(id), "sendid", cancel->source, &cause) < 0) {
        wits_builder_warn(builder, cancel->source, "this cancels nothing: %s", cause.message);
    }
    return id;
}

static const char* statement_of(const scxml_reader* reader, const wits_xml* element) {
    wits_chart_builder* builder = reader->builder;
    if (wits_xml_is(element, "raise") || wits_xml_is(element, "send")) {
        return send_statement(builder, element);
    }
    if (wits_xml_is(element, "assign")) {
        const char* location = wits_xml_value(element, "location");
        if (!wits_scxml_expression(element) || strcspn(location, "<(=") < strcspn(location, "[")) {
            refuse_scxml(builder, element, "needs an 'expr', and the id of a <data> as its 'location'");
        }
        return wits_builder_join(builder, location, " = ", wits_scxml_expression(element));
    }
    const char* operand = wits_xml_value(element, "cond");
    if (wits_xml_is(element, "cancel")) {
        operand = read_cancelled_id(reader, element);
    } else if (wits_xml_is(element, "log")) {
        const char* label = wits_xml_value(element, "label");
        const char* expression = wits_xml_value(element, "expr");
        operand = wits_builder_join(builder, label, label && expression ? ": " : NULL, expression);
    }
    return wits_builder_join(builder, wits_builder_join(builder, "<", element->name, "> "), operand, NULL);
}

static void read_content(scxml_block block, const wits_xml* parent) {
    wits_chart_builder* builder = block.reader->builder;
    bool is_past_else = false;
    for (const wits_xml* element = parent->first_child; element; element = element->next) {
        if (is_past_else && (wits_xml_is(element, "else") || wits_xml_is(element, "elseif"))) {
            refuse_scxml(builder, element, "cannot follow <else>");
        }
        is_past_else |= wits_xml_is(element, "else");
        wits_chart_builder_at(builder, element->source);
        wits_chart_set(builder, block.part, block.key, statement_of(block.reader, element));
        if (wits_xml_is(element, "if")) {
            read_content(block, element);
            wits_chart_set(builder, block.part, block.key, "<endif>");
        }
    }
}

// A state that has a comma in its id keeps it.
static const char* take_target(const scxml_reader* reader, const char** list) {
    const char* rest = *list;
    size_t length = 0;
    const char* word = rest ? wits_next_word(&rest, WITS_XML_SPACES, &length) : "";
    bool is_one_id = wits_names_find(&reader->prescan.ids_with_separators, word, length) >= 0;
    return take_word(reader->builder, list, is_one_id ? WITS_XML_SPACES : LIST_SEPARATORS);
}

static void set_targets(const scxml_reader* reader, wits_part part, wits_key key, const char* list) {
    for (const char* target = NULL; (target = take_target(reader, &list)); key = WITS_KEY_ALSO) {
        wits_chart_set(reader->builder, part, key, target);
    }
}

// "hit", "hit." and "hit.*" all mean the same.
static const char* event_of_descriptor(wits_chart_builder* builder, const wits_xml* element, const char* descriptor) {
    size_t length = strlen(descriptor);
    length -= length >= 2 && strcmp(descriptor + length - 2, ".*") == 0 ? 2 : descriptor[length - 1] == '.';
    if (length > 1 && (descriptor[0] == '*' || descriptor[length - 1] == '*' || strstr(descriptor, ".*."))) {
        refuse_scxml(builder, element, "takes '*' alone, or after the last dot of an event, as in hit.*");
    } else if (strchr("['\"", descriptor[0])) {
        refuse_scxml(builder, element, "takes bare names in 'event', with no quotes; a condition goes in 'cond'");
    }
    return declare_scxml_event(builder, length ? wits_builder_keep_prefix(builder, descriptor, length)
                                               : wits_builder_keep(builder, "*"));
}

static void read_transition(const scxml_reader* reader, const char* state, const wits_xml* element) {
    wits_chart_builder* builder = reader->builder;
    const char* events = wits_xml_value(element, "event");
    const char* type = wits_xml_value(element, "type");
    wits_part part = wits_chart_add_transition(builder, state, NULL, wits_xml_value(element, "cond"), NULL);
    if (events && !events[strspn(events, LIST_SEPARATORS)]) {
        refuse_scxml(builder, element, "has an 'event' that names no event");
    }
    for (const char* descriptor = NULL; (descriptor = take_word(builder, &events, LIST_SEPARATORS));) {
        wits_chart_set(builder, part, WITS_KEY_ON, event_of_descriptor(builder, element, descriptor));
    }
    set_targets(reader, part, WITS_KEY_TO, wits_xml_value(element, "target"));
    read_content((scxml_block){reader, part, WITS_KEY_DO}, element);
    if (!type || strcmp(type, "internal") != 0) {
        wits_builder_make_external(builder, part);
    }
}

static void read_initial(const scxml_reader* reader, wits_part state, const wits_xml* element) {
    wits_chart_builder* builder = reader->builder;
    const wits_xml* transition = element->first_child;
    if (!transition || transition->next || !wits_xml_value(transition, "target") ||
        wits_xml_value(transition, "event") || wits_xml_value(transition, "cond")) {
        refuse_scxml(builder, element, "holds one <transition>, with a 'target' and no 'event' or 'cond'");
    } else if (wits_builder_has_key(builder, state, WITS_KEY_INITIAL)) {
        refuse_scxml(builder, element, "is the second way that this state names its first child");
    } else {
        wits_chart_builder_at(builder, transition->source);
        set_targets(reader, state, WITS_KEY_INITIAL, wits_xml_value(transition, "target"));
        read_content((scxml_block){reader, state, WITS_KEY_DO}, transition);
    }
}

static void read_state(const scxml_reader* reader, const char* parent, const wits_xml* element);

// `name` is NULL for the top.
static void read_children(const scxml_reader* reader, wits_part state, const char* name, const wits_xml* parent) {
    wits_chart_builder* builder = reader->builder;
    set_targets(reader, state, WITS_KEY_INITIAL, wits_xml_value(parent, "initial"));
    for (const wits_xml* element = parent->first_child; element; element = element->next) {
        wits_chart_builder_at(builder, element->source);
        if (wits_xml_is(element, "transition")) {
            read_transition(reader, name, element);
        } else if (wits_xml_is(element, "initial")) {
            read_initial(reader, state, element);
        } else if (wits_xml_is(element, "onentry") || wits_xml_is(element, "onexit")) {
            read_content((scxml_block){reader, state, wits_xml_is(element, "onentry") ? WITS_KEY_ENTER : WITS_KEY_EXIT},
                         element);
        } else if (wits_xml_is(element, "datamodel")) {
            read_children(reader, state, name, element);
        } else if (!wits_xml_is(element, "data")) {
            read_state(reader, name, element);
        } else if (!wits_is_unused_data(&reader->prescan, element)) {
            wits_chart_declare(builder, WITS_VAR, one_word(builder, element, wits_xml_value(element, "id")),
                               wits_scxml_expression(element));
        }
    }
}

static bool has_regions(const wits_xml* element) {
    const wits_xml* child = element->first_child;
    while (child && !wits_xml_is(child, "state") && !wits_xml_is(child, "parallel")) {
        child = child->next;
    }
    return child != NULL;
}

static void read_state(const scxml_reader* reader, const char* parent, const wits_xml* element) {
    wits_chart_builder* builder = reader->builder;
    char unnamed[64];
    snprintf(unnamed, sizeof unnamed, "%s_%d_%d", element->name, element->source.line, element->source.column);
    const char* id = one_word(builder, element, wits_xml_value(element, "id"));
    const char* depth = wits_xml_value(element, "type");
    wits_part state = wits_chart_add_state(builder, id ? id : unnamed, parent);
    if (wits_xml_is(element, "history")) {
        wits_chart_set(builder, state, WITS_KEY_HISTORY, depth ? depth : "shallow");
    } else if (wits_xml_is(element, "final")) {
        wits_chart_set(builder, state, WITS_KEY_FINAL, "true");
    } else if (wits_xml_is(element, "parallel") && has_regions(element)) {
        wits_chart_set(builder, state, WITS_KEY_PARALLEL, "true");
    }
    read_children(reader, state, id ? id : unnamed, element);
}

static wits_chart_builder* read_document(scxml_reader* reader, const wits_xml* root, const wits_allocator* allocator,
                                         wits_error* error) {
    const char* title = wits_xml_value(root, "name");
    wits_chart_builder* builder =
        title ? wits_chart_builder_create(title, allocator) : wits_builder_named_after(root->source.file, allocator);
    if (!builder) {
        wits_fail_memory(error);
        return NULL;
    }
    reader->builder = builder;
    wits_chart_builder_at(builder, root->source);
    wits_builder_speak_scxml(builder, true);
    read_children(reader, wits_chart_top(builder), NULL, root);
    declare_scxml_event(builder, "*");
    wits_builder_speak_scxml(builder, false);
    if (wits_chart_builder_status(builder, error)) {
        wits_chart_builder_destroy(builder);
        return NULL;
    }
    return builder;
}

wits_chart_builder* wits_read_chart_scxml(const wits_files* files, const char* path, const wits_allocator* allocator,
                                          wits_error* error) {
    wits_xml_doc doc;
    if (wits_xml_read(&doc, files, path, "http://www.w3.org/2005/07/scxml", allocator, error)) {
        return NULL;
    }
    scxml_reader reader = {.prescan.allocator = allocator};
    bool is_refused =
        wits_check_scxml(doc.root, error) || wits_prescan_scxml(&reader.prescan, doc.root, allocator, error);
    wits_chart_builder* builder = is_refused ? NULL : read_document(&reader, doc.root, allocator, error);
    wits_scxml_prescan_release(&reader.prescan);
    wits_xml_release(&doc);
    return builder;
}
