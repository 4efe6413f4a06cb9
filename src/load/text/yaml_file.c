// Builds the tree of values from libyaml's events.
#include "load/text/yaml_file.h"

#include "base/error.h"
#include "base/text/names.h"
#include "load/level/level.h"
#include "load/text/text_file.h"
#include "load/text/yaml_merge.h"

#include <string.h>
#include <yaml.h>

#define QUOTING_ADVICE "within [...] or {...}, put quotes around an expression that has a comma or a bracket"

enum {
    KEYS_WORTH_A_TABLE = 16,
};

// A node's size with its aliases expanded.
typedef struct yaml_extent {
    int64_t size; // In nodes and bytes of text.
    int depth;
} yaml_extent;

typedef struct yaml_anchor {
    wits_value node;
    yaml_extent extent; // Its size is 0 until the node is whole.
} yaml_anchor;

// A list or map that has not ended yet.
typedef struct yaml_level {
    wits_value node;
    yaml_extent extent;
    int first;  // Its first child among the reader's `waiting`. A map's are a key, then its value, and so on.
    int anchor; // Or -1.
    bool is_flow;
} yaml_level;

typedef struct yaml_reader {
    wits_value_tree* tree;
    const wits_text_file* file;
    wits_error* error;
    yaml_level levels[WITS_MAX_VALUE_DEPTH + 1]; // The first stands for the file.
    int depth;
    WITS_ARRAY(wits_value) waiting;
    wits_names anchor_names;
    WITS_ARRAY(yaml_anchor) anchors;
    int node_count;
    int64_t aliased;
} yaml_reader;

static wits_source source_of_mark(const yaml_reader* reader, yaml_mark_t mark) {
    return (wits_source){reader->file->path, (int)mark.line + 1, (int)mark.column + 1};
}

// Hands a whole node to the list or map that is open.
static wits_status add_node(yaml_reader* reader, wits_value node, yaml_extent extent, int anchor) {
    yaml_level* parent = &reader->levels[reader->depth];
    bool is_key = parent->node.kind == WITS_VALUE_MAP && (reader->waiting.count - parent->first) % 2 == 0;
    if (is_key && node.kind != WITS_VALUE_TEXT) {
        return wits_value_fail(&node, reader->error, "a key must be text, not a list or a map");
    }
    if (++reader->node_count > WITS_MAX_VALUE_NODES) {
        return wits_fail_at(reader->error, WITS_TOO_LARGE, node.source, "a file can hold up to %d values",
                            WITS_MAX_VALUE_NODES);
    }
    if (anchor >= 0) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each name that is found has its anchor
        reader->anchors.items[anchor] = (yaml_anchor){node, extent};
    }
    parent->extent.size += extent.size;
    parent->extent.depth = extent.depth >= parent->extent.depth ? extent.depth + 1 : parent->extent.depth;
    return WITS_PUSH(&reader->tree->allocator, reader->waiting, node) ? WITS_OK : wits_fail_memory(reader->error);
}

// Refuses a node's tag, and numbers its anchor. A later anchor of the same name replaces an earlier one.
static wits_status read_properties(yaml_reader* reader, const yaml_char_t* tag, const yaml_char_t* name,
                                   wits_source source, int* anchor) {
    const wits_allocator* allocator = &reader->tree->allocator;
    *anchor = -1;
    if (tag) {
        return wits_fail_at(reader->error, WITS_INVALID, source,
                            "YAML reads '!' here as a tag, and would drop it; write 'not', or put the value in quotes");
    }
    if (name) {
        size_t length = strlen((const char*)name);
        *anchor = wits_names_find(&reader->anchor_names, (const char*)name, length);
        if (*anchor < 0 && WITS_PUSH(allocator, reader->anchors, (yaml_anchor){0})) {
            *anchor = wits_names_add(&reader->anchor_names, allocator, (const char*)name, length);
        }
    }
    return name && *anchor < 0 ? wits_fail_memory(reader->error) : WITS_OK;
}

static bool has_open_bracket(const char* text) {
    int open = 0;
    for (; *text; text++) {
        open += (*text == '(') - (*text == ')');
    }
    return open > 0;
}

static wits_status read_scalar(yaml_reader* reader, const yaml_event_t* event, wits_source source) {
    const char* text = (const char*)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    int anchor = -1;
    wits_status status = read_properties(reader, event->data.scalar.tag, event->data.scalar.anchor, source, &anchor);
    if (status) {
        return status;
    }
    if (strlen(text) != length) {
        return wits_fail_at(reader->error, WITS_INVALID, source, "text cannot hold the character U+0000");
    }
    if (reader->levels[reader->depth].is_flow && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
        has_open_bracket(text)) {
        return wits_fail_at(reader->error, WITS_INVALID, source,
                            "'%s' lacks a ')', or YAML cut it short; " QUOTING_ADVICE, text);
    }
    char* copy = wits_value_tree_allocate(reader->tree, length + 1);
    if (!copy) {
        return wits_fail_memory(reader->error);
    }
    wits_value node = {WITS_VALUE_TEXT, .text = memcpy(copy, text, length + 1), .key = "", .source = source};
    if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && strcmp(text, wits_yaml_merge_key) == 0) {
        node.text = wits_yaml_merge_key;
    }
    return add_node(reader, node, (yaml_extent){(int64_t)length + 1, 0}, anchor);
}

static wits_status fail_too_deep(const yaml_reader* reader, wits_source source) {
    return wits_fail_at(reader->error, WITS_TOO_LARGE, source, "lists and maps can be nested up to %d deep",
                        WITS_MAX_VALUE_DEPTH);
}

static wits_status read_alias(yaml_reader* reader, const char* name, wits_source source) {
    int number = wits_names_find(&reader->anchor_names, name, strlen(name));
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each name that is found has its anchor
    if (number < 0 || reader->anchors.items[number].extent.size == 0) {
        return wits_fail_at(reader->error, WITS_INVALID, source, "no anchor '&%s' ends before this alias", name);
    }
    yaml_anchor anchor = reader->anchors.items[number];
    reader->aliased += anchor.extent.size;
    if (reader->aliased > WITS_MAX_YAML_ALIASED) {
        return wits_fail_at(reader->error, WITS_TOO_LARGE, source, "aliases can repeat up to %d bytes in all",
                            WITS_MAX_YAML_ALIASED);
    }
    if (reader->depth + anchor.extent.depth > WITS_MAX_VALUE_DEPTH) {
        return fail_too_deep(reader, source);
    }
    anchor.node.source = source;
    return add_node(reader, anchor.node, anchor.extent, -1);
}

static wits_status open_level(yaml_reader* reader, const yaml_event_t* event, wits_source source) {
    if (reader->depth == WITS_MAX_VALUE_DEPTH) {
        return fail_too_deep(reader, source);
    }
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    yaml_level* level = &reader->levels[++reader->depth];
    *level = (yaml_level){.node = {is_map ? WITS_VALUE_MAP : WITS_VALUE_LIST, .text = "", .key = "", .source = source},
                          .extent = {1, 1},
                          .first = reader->waiting.count};
    if (is_map) {
        level->is_flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
        return read_properties(reader, event->data.mapping_start.tag, event->data.mapping_start.anchor, source,
                               &level->anchor);
    }
    level->is_flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    return read_properties(reader, event->data.sequence_start.tag, event->data.sequence_start.anchor, source,
                           &level->anchor);
}

static wits_status refuse_repeated_keys(yaml_reader* reader, const wits_value* map) {
    wits_names seen = {0};
    wits_status status = WITS_OK;
    for (int i = 0; i < map->count && !status; i++) {
        const wits_value* value = &map->items[i];
        int earlier = (int)(map->count < KEYS_WORTH_A_TABLE ? wits_value_find(map, value->key) - map->items
                                                            : wits_names_find(&seen, value->key, strlen(value->key)));
        if (earlier >= 0 && earlier != i) {
            status = wits_fail_at(reader->error, WITS_INVALID, value->key_source,
                                  "the key '%s' is repeated; it is first on line %d%s", value->key,
                                  map->items[earlier].key_source.line,
                                  value->key == wits_yaml_merge_key ? "; merge several as in '<<: [*a, *b]'" : "");
        } else if (earlier < 0 && wits_names_add(&seen, &reader->tree->allocator, value->key, strlen(value->key)) < 0) {
            status = wits_fail_memory(reader->error);
        }
    }
    wits_names_release(&seen, &reader->tree->allocator);
    return status;
}

// The key of the nearest enclosing map entry.
static const char* key_in_force(const yaml_reader* reader) {
    int end = reader->waiting.count;
    for (int depth = reader->depth; depth > 0; end = reader->levels[depth--].first) {
        if (reader->levels[depth].node.kind == WITS_VALUE_MAP && end > reader->levels[depth].first) {
            return reader->waiting.items[end - 1].text;
        }
    }
    return "";
}

static wits_status close_level(yaml_reader* reader) {
    yaml_level level = reader->levels[reader->depth--];
    int step = level.node.kind == WITS_VALUE_MAP ? 2 : 1;
    level.node.count = (reader->waiting.count - level.first) / step;
    wits_value* items = wits_value_tree_allocate(reader->tree, (size_t)level.node.count * sizeof *items);
    if (!items) {
        return wits_fail_memory(reader->error);
    }
    level.node.items = items;
    reader->waiting.count = level.first;
    const char* list_key = key_in_force(reader);
    for (int i = 0; i < level.node.count; i++) {
        const wits_value* first = &reader->waiting.items[level.first + i * step];
        items[i] = first[step - 1];
        items[i].key = step == 2 ? first->text : list_key;
        items[i].key_source = first->source;
    }
    wits_status status = step == 2 ? refuse_repeated_keys(reader, &level.node) : WITS_OK;
    status = status || step == 1 ? status : wits_yaml_merge(reader->tree, &level.node, reader->error);
    return status ? status : add_node(reader, level.node, level.extent, level.anchor);
}

static wits_status read_event(yaml_reader* reader, const yaml_event_t* event) {
    wits_source source = source_of_mark(reader, event->start_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT: return read_scalar(reader, event, source);
    case YAML_ALIAS_EVENT: return read_alias(reader, (const char*)event->data.alias.anchor, source);
    case YAML_SEQUENCE_START_EVENT:
    case YAML_MAPPING_START_EVENT: return open_level(reader, event, source);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: return close_level(reader);
    case YAML_DOCUMENT_START_EVENT:
        return reader->waiting.count == 0 ? WITS_OK
                                          : wits_fail_at(reader->error, WITS_INVALID, source,
                                                         "a second document starts here; a file holds one");
    case YAML_STREAM_END_EVENT:
        return reader->waiting.count > 0 ? WITS_OK
                                         : wits_fail_at(reader->error, WITS_INVALID,
                                                        (wits_source){reader->file->path, 1, 1}, "the file is empty");
    default: return WITS_OK;
    }
}

// The character that libyaml stopped at. Its marks count characters, not bytes.
static char character_at(const wits_text_file* file, size_t index) {
    const char* next = file->text;
    for (; *next && (index > 0 || ((unsigned char)*next & 0xC0) == 0x80); next++) {
        index -= ((unsigned char)*next & 0xC0) != 0x80;
    }
    return *next;
}

static const char* advise_on_syntax(const yaml_reader* reader, const yaml_parser_t* parser) {
    char found = character_at(reader->file, parser->problem_mark.index);
    if (found == '\t') {
        return "; indent with spaces, not tabs";
    }
    if (found == '`') {
        return "; remove the ``` lines that mark code in Markdown";
    }
    if (found == '[' && reader->levels[reader->depth].is_flow) {
        return "; " QUOTING_ADVICE;
    }
    if (parser->context && strstr(parser->context, "tag")) {
        return "; write 'not' for '!', or use quotes";
    }
    return strstr(reader->file->text, "\xC2\xA0")
               ? "; the file has no-break spaces, which YAML does not take for spaces"
               : "";
}

static wits_status fail_syntax(const yaml_reader* reader, const yaml_parser_t* parser) {
    if (parser->error == YAML_MEMORY_ERROR) {
        return wits_fail_memory(reader->error);
    }
    if (parser->error == YAML_READER_ERROR) {
        return wits_fail_at(reader->error, WITS_INVALID, wits_text_file_source(reader->file, parser->problem_offset),
                            "%s", parser->problem);
    }
    wits_source source = source_of_mark(reader, parser->problem_mark);
    const char* advice = advise_on_syntax(reader, parser);
    if (!parser->context) {
        return wits_fail_at(reader->error, WITS_INVALID, source, "this is not valid YAML: %s%s", parser->problem,
                            advice);
    }
    return wits_fail_at(reader->error, WITS_INVALID, source, "this is not valid YAML: %s, %s from line %d%s",
                        parser->problem, parser->context, source_of_mark(reader, parser->context_mark).line, advice);
}

static wits_status read_events(yaml_reader* reader) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return wits_fail_memory(reader->error);
    }
    yaml_parser_set_input_string(&parser, (const unsigned char*)reader->file->text, reader->file->length);
    wits_status status = WITS_OK;
    for (bool has_ended = false; !has_ended && !status;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            status = fail_syntax(reader, &parser);
            break;
        }
        has_ended = event.type == YAML_STREAM_END_EVENT;
        status = read_event(reader, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return status;
}

wits_status wits_yaml_read(wits_value_tree* tree, const wits_files* files, const char* path,
                           const wits_allocator* allocator, wits_error* error) {
    *tree = (wits_value_tree){.allocator = wits_allocator_or_default(allocator)};
    if (wits_format_of_level(path) == WITS_FORMAT_GLTF) {
        return wits_fail_at(error, WITS_INVALID, (wits_source){.file = path},
                            "this is a level; give it to 'wits path', or name it as a scene's 'level'");
    }
    wits_text_file file;
    wits_status status = wits_text_file_read(&file, files, path, &tree->allocator, error);
    if (status) {
        return status;
    }
    yaml_reader reader = {.tree = tree, .file = &file, .error = error};
    status = read_events(&reader);
    if (!status && reader.waiting.count > 0) {
        tree->root = reader.waiting.items[0];
    }
    wits_release(&tree->allocator, reader.waiting.items);
    wits_release(&tree->allocator, reader.anchors.items);
    wits_names_release(&reader.anchor_names, &tree->allocator);
    wits_release(&tree->allocator, file.text);
    if (status) {
        wits_value_tree_release(tree);
    }
    return status;
}
