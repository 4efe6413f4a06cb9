// Hands a YAML chart to a builder, key by key. Only the file's shape is checked here.
#include "load/chart/chart_files.h"

#include "base/error.h"
#include "load/text/text_file.h"
#include "load/text/yaml_file.h"

#include <string.h>

typedef struct chart_reader {
    const wits_include_chain* chain;
    wits_value_tree tree;
    wits_chart_builder* builder;
    wits_error* error;
} chart_reader;

typedef enum field_shape {
    FIELD_TEXT,
    FIELD_TEXTS, // A list, or one alone.
    FIELD_FLAG,
    FIELD_VALUE,  // Text, or a list of values.
    FIELD_NESTED, // It holds other parts, so its owner reads it.
    FIELD_STATES, // One state, or a list of them in different regions.
} field_shape;

// A list of these ends with a NULL name.
typedef struct chart_field {
    const char* name;
    field_shape shape;
    wits_key key;
} chart_field;

static const chart_field top_fields[] = {
    {"chart", FIELD_NESTED, 0},
    {"uses", FIELD_TEXT, WITS_KEY_USES},
    {"params", FIELD_NESTED, 0},
    {"inputs", FIELD_NESTED, 0},
    {"vars", FIELD_NESTED, 0},
    {"events", FIELD_NESTED, 0},
    {"actions", FIELD_NESTED, 0},
    {"places", FIELD_NESTED, 0},
    {"never", FIELD_TEXTS, WITS_KEY_NEVER},
    {"initial", FIELD_STATES, WITS_KEY_INITIAL},
    {"states", FIELD_NESTED, 0},
    {"enums", FIELD_NESTED, 0},
    {"allow", FIELD_TEXTS, WITS_KEY_ALLOW},
    {0},
};

static const chart_field state_fields[] = {
    {"states", FIELD_NESTED, 0},
    {"initial", FIELD_STATES, WITS_KEY_INITIAL},
    {"parallel", FIELD_FLAG, WITS_KEY_PARALLEL},
    {"final", FIELD_FLAG, WITS_KEY_FINAL},
    {"enter", FIELD_TEXTS, WITS_KEY_ENTER},
    {"exit", FIELD_TEXTS, WITS_KEY_EXIT},
    {"during", FIELD_TEXT, WITS_KEY_DURING},
    {"transitions", FIELD_NESTED, 0},
    {"choose", FIELD_NESTED, 0},
    {"history", FIELD_TEXT, WITS_KEY_HISTORY},
    {"include", FIELD_NESTED, 0},
    {"params", FIELD_NESTED, 0},
    {"allow", FIELD_TEXTS, WITS_KEY_ALLOW},
    {0},
};

static const chart_field transition_fields[] = {
    {"on", FIELD_TEXTS, WITS_KEY_ON},      {"when", FIELD_TEXT, WITS_KEY_WHEN},
    {"after", FIELD_TEXT, WITS_KEY_AFTER}, {"do", FIELD_TEXTS, WITS_KEY_DO},
    {"to", FIELD_STATES, WITS_KEY_TO},     {"held", FIELD_TEXT, WITS_KEY_HELD},
    {"every", FIELD_TEXT, WITS_KEY_EVERY}, {0},
};

static const chart_field choice_fields[] = {
    {"to", FIELD_STATES, WITS_KEY_TO},
    {"when", FIELD_TEXT, WITS_KEY_WHEN},
    {"weight", FIELD_TEXT, WITS_KEY_WEIGHT},
    {"score", FIELD_TEXT, WITS_KEY_SCORE},
    {0},
};

static const chart_field variable_fields[] = {
    {"start", FIELD_VALUE, WITS_KEY_VALUE},
    {"size", FIELD_TEXT, WITS_KEY_SIZE},
    {"range", FIELD_NESTED, 0},
    {0},
};

static wits_status set_from(chart_reader* reader, wits_part part, wits_key key, field_shape shape,
                            const wits_value* node) {
    const char* text = NULL;
    bool flag = false;
    wits_status status = shape == FIELD_FLAG    ? wits_value_bool(node, &flag, reader->error)
                         : shape == FIELD_VALUE ? wits_value_literal(&reader->tree, node, &text, reader->error)
                                                : wits_value_text(node, &text, reader->error);
    wits_chart_builder_at(reader->builder, node->source);
    wits_chart_set(reader->builder, part, key, shape != FIELD_FLAG ? text : flag ? "true" : "false");
    return status;
}

static wits_status read_field(chart_reader* reader, wits_part part, const chart_field* field, const wits_value* node) {
    if ((field->shape != FIELD_TEXTS && field->shape != FIELD_STATES) || node->kind != WITS_VALUE_LIST) {
        return field->shape == FIELD_NESTED ? WITS_OK : set_from(reader, part, field->key, field->shape, node);
    }
    // With no event at all, the transition would be taken at once.
    wits_status status = (field->key == WITS_KEY_ON || field->shape == FIELD_STATES) && node->count == 0
                             ? wits_value_fail(node, reader->error, "'%s' needs at least one %s", field->name,
                                               field->key == WITS_KEY_ON ? "event" : "state")
                             : WITS_OK;
    for (int i = 0; i < node->count && !status; i++) {
        wits_key key = field->shape == FIELD_STATES && i > 0 ? WITS_KEY_ALSO : field->key;
        status = set_from(reader, part, key, FIELD_TEXT, &node->items[i]);
    }
    return status;
}

static wits_status read_fields(chart_reader* reader, wits_part part, const chart_field* fields, const wits_value* map) {
    const char* names[WITS_COUNT_OF(state_fields) + WITS_COUNT_OF(top_fields)] = {0};
    for (int i = 0; fields[i].name; i++) {
        names[i] = fields[i].name;
    }
    wits_status status = wits_value_map(map, names, reader->error);
    for (const chart_field* field = fields; field->name && !status; field++) {
        const wits_value* node = wits_value_find(map, field->name);
        status = node ? read_field(reader, part, field, node) : WITS_OK;
    }
    return status;
}

static wits_status read_variable(chart_reader* reader, wits_part part, const wits_value* map) {
    wits_status status = read_fields(reader, part, variable_fields, map);
    const wits_value* range = wits_value_find(map, "range");
    if (status || !range) {
        return status;
    }
    status = wits_value_range(range, reader->error);
    status = status ? status : set_from(reader, part, WITS_KEY_LOW, FIELD_TEXT, &range->items[0]);
    return status ? status : set_from(reader, part, WITS_KEY_HIGH, FIELD_TEXT, &range->items[1]);
}

// Params, inputs, vars, actions or enums.
static wits_status read_declarations(chart_reader* reader, wits_name_kind kind, const wits_value* map) {
    wits_status status = wits_value_map(map, NULL, reader->error);
    for (int i = 0; i < wits_value_count(map) && !status; i++) {
        const wits_value* node = &map->items[i];
        wits_chart_builder_at(reader->builder, node->key_source);
        wits_part part = wits_chart_declare(reader->builder, kind, node->key, NULL);
        if ((kind == WITS_ACTION || kind == WITS_ENUM) && node->kind != WITS_VALUE_LIST) {
            status = wits_value_list(node, reader->error);
        } else if (node->kind == WITS_VALUE_MAP && kind != WITS_PARAM) {
            status = read_variable(reader, part, node);
        } else {
            status = set_from(reader, part, WITS_KEY_VALUE, FIELD_VALUE, node);
        }
    }
    return status;
}

// Events or places.
static wits_status read_names(chart_reader* reader, wits_name_kind kind, const wits_value* list) {
    wits_status status = wits_value_list(list, reader->error);
    for (int i = 0; i < wits_value_count(list) && !status; i++) {
        const char* name = NULL;
        status = wits_value_text(&list->items[i], &name, reader->error);
        wits_chart_builder_at(reader->builder, list->items[i].source);
        wits_chart_declare(reader->builder, kind, name, NULL);
    }
    return status;
}

static wits_status read_rules(chart_reader* reader, const char* state, const wits_value* list, bool are_choices) {
    wits_status status = wits_value_list(list, reader->error);
    if (status || !list) {
        return status;
    }
    if (are_choices && list->count == 0) {
        return wits_value_fail(list, reader->error, "'choose' needs at least one choice");
    }
    for (int i = 0; i < list->count && !status; i++) {
        wits_chart_builder_at(reader->builder, list->items[i].source);
        wits_part part = are_choices ? wits_chart_add_choice(reader->builder, state, NULL, NULL)
                                     : wits_chart_add_transition(reader->builder, state, NULL, NULL, NULL);
        status = read_fields(reader, part, are_choices ? choice_fields : transition_fields, &list->items[i]);
    }
    return status;
}

// Paths are compared as they are spelt. A cycle that spells a longer one each time round meets the limit of depth.
static wits_status refuse_cycle(const chart_reader* reader, const wits_value* file, const char* path) {
    int depth = 0;
    for (const wits_include_chain* link = reader->chain; link; link = link->outer) {
        if (strcmp(link->path, path) == 0 || ++depth == WITS_MAX_STATE_DEPTH) {
            return wits_value_fail(file, reader->error, "'%s' includes itself, directly or through other files",
                                   file->text);
        }
    }
    return WITS_OK;
}

static wits_status include_file(chart_reader* reader, wits_part state, const wits_value* file) {
    const wits_allocator* allocator = &reader->tree.allocator;
    char* path = wits_path_beside(allocator, reader->chain->path, file->text);
    wits_status status = path ? refuse_cycle(reader, file, path) : wits_fail_memory(reader->error);
    wits_chart_builder* other =
        status ? NULL
               : wits_read_chart_file(&(wits_include_chain){reader->chain->files, path, reader->chain}, allocator,
                                      reader->error);
    if (other) {
        wits_chart_builder_at(reader->builder, file->source);
        wits_chart_include(reader->builder, state, other);
        status = wits_chart_builder_status(reader->builder, reader->error);
    } else if (!status) {
        status = wits_error_at_reference(reader->error, file->source);
    }
    wits_chart_builder_destroy(other);
    wits_release(allocator, path);
    return status;
}

static wits_status read_include(chart_reader* reader, wits_part state, const wits_value* map) {
    const wits_value* file = wits_value_find(map, "include");
    const wits_value* params = wits_value_find(map, "params");
    const char* text = NULL;
    if (!file) {
        return params ? wits_fail_at(reader->error, WITS_INVALID, params->key_source,
                                     "a state's 'params' are for the chart that it includes, but it has no 'include'")
                      : WITS_OK;
    }
    wits_status status = wits_value_text(file, &text, reader->error);
    status = status ? status : wits_value_map(params, NULL, reader->error);
    status = status ? status : include_file(reader, state, file);
    for (int i = 0; i < wits_value_count(params) && !status; i++) {
        status = wits_value_literal(&reader->tree, &params->items[i], &text, reader->error);
        wits_chart_builder_at(reader->builder, params->items[i].key_source);
        wits_chart_pass_param(reader->builder, state, params->items[i].key, text);
    }
    return status;
}

static wits_status read_states(chart_reader* reader, const char* parent, const wits_value* map) {
    wits_status status = wits_value_map(map, NULL, reader->error);
    for (int i = 0; i < wits_value_count(map) && !status; i++) {
        const wits_value* state = &map->items[i];
        wits_chart_builder_at(reader->builder, state->key_source);
        wits_part part = wits_chart_add_state(reader->builder, state->key, parent);
        status = read_fields(reader, part, state_fields, state);
        status = status ? status : read_include(reader, part, state);
        status = status ? status : read_rules(reader, state->key, wits_value_find(state, "transitions"), false);
        status = status ? status : read_rules(reader, state->key, wits_value_find(state, "choose"), true);
        status = status ? status : read_states(reader, state->key, wits_value_find(state, "states"));
    }
    return status;
}

static wits_status read_chart(chart_reader* reader, const wits_allocator* allocator) {
    const wits_value* root = &reader->tree.root;
    const char* title = NULL;
    if (wits_value_require_format(root, "chart", reader->error)) {
        return WITS_INVALID;
    }
    wits_status status = wits_value_text(wits_value_find(root, "chart"), &title, reader->error);
    reader->builder = status ? NULL : wits_chart_builder_create(title, allocator);
    if (!reader->builder) {
        return status ? status : wits_fail_memory(reader->error);
    }
    wits_chart_builder_at(reader->builder, root->source);
    status = read_fields(reader, wits_chart_top(reader->builder), top_fields, root);
    status = status ? status : read_declarations(reader, WITS_PARAM, wits_value_find(root, "params"));
    status = status ? status : read_declarations(reader, WITS_INPUT, wits_value_find(root, "inputs"));
    status = status ? status : read_declarations(reader, WITS_VAR, wits_value_find(root, "vars"));
    status = status ? status : read_declarations(reader, WITS_ACTION, wits_value_find(root, "actions"));
    status = status ? status : read_declarations(reader, WITS_ENUM, wits_value_find(root, "enums"));
    status = status ? status : read_names(reader, WITS_EVENT, wits_value_find(root, "events"));
    status = status ? status : read_names(reader, WITS_PLACE, wits_value_find(root, "places"));
    return status ? status : read_states(reader, NULL, wits_value_find(root, "states"));
}

wits_chart_builder* wits_read_chart_yaml(const wits_include_chain* chain, const wits_allocator* allocator,
                                         wits_error* error) {
    chart_reader reader = {.chain = chain, .error = error};
    if (wits_yaml_read(&reader.tree, chain->files, chain->path, allocator, error)) {
        return NULL;
    }
    wits_status status = read_chart(&reader, allocator);
    wits_value_tree_release(&reader.tree);
    if (status) {
        wits_chart_builder_destroy(reader.builder);
    }
    return status ? NULL : reader.builder;
}
