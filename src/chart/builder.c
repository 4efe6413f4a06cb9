// The calls that add parts to a chart builder, and the keys that each kind of part accepts.
#include "chart/builder.h"

#include "base/error.h"

#define KIND_BIT(kind) (1U << (kind))
#define RULE_KINDS (KIND_BIT(WITS_PART_TRANSITION) | KIND_BIT(WITS_PART_CHOICE))
#define HOLDER_KINDS (KIND_BIT(WITS_PART_TOP) | KIND_BIT(WITS_STATE))
#define VARIABLE_KINDS (KIND_BIT(WITS_INPUT) | KIND_BIT(WITS_VAR))

static const struct {
    const char* name;
    unsigned kinds; // The parts that may have it.
    bool is_list;
} key_facts[] = {
    [WITS_KEY_USES] = {"uses", KIND_BIT(WITS_PART_TOP), false},
    [WITS_KEY_NEVER] = {"never", KIND_BIT(WITS_PART_TOP), true},
    [WITS_KEY_INITIAL] = {"initial", HOLDER_KINDS, false},
    [WITS_KEY_FINAL] = {"final", KIND_BIT(WITS_STATE), false},
    [WITS_KEY_PARALLEL] = {"parallel", KIND_BIT(WITS_STATE), false},
    [WITS_KEY_ENTER] = {"enter", KIND_BIT(WITS_STATE), true},
    [WITS_KEY_EXIT] = {"exit", KIND_BIT(WITS_STATE), true},
    [WITS_KEY_DURING] = {"during", KIND_BIT(WITS_STATE), false},
    [WITS_KEY_ON] = {"on", KIND_BIT(WITS_PART_TRANSITION), true},
    [WITS_KEY_WHEN] = {"when", RULE_KINDS, false},
    [WITS_KEY_AFTER] = {"after", KIND_BIT(WITS_PART_TRANSITION), false},
    [WITS_KEY_DO] = {"do", KIND_BIT(WITS_PART_TRANSITION) | KIND_BIT(WITS_STATE), true},
    [WITS_KEY_TO] = {"to", RULE_KINDS, false},
    [WITS_KEY_WEIGHT] = {"weight", KIND_BIT(WITS_PART_CHOICE), false},
    [WITS_KEY_SCORE] = {"score", KIND_BIT(WITS_PART_CHOICE), false},
    [WITS_KEY_VALUE] = {"value", VARIABLE_KINDS | KIND_BIT(WITS_PARAM) | KIND_BIT(WITS_ACTION) | KIND_BIT(WITS_ENUM),
                        false},
    [WITS_KEY_LOW] = {"range", VARIABLE_KINDS, false},
    [WITS_KEY_HIGH] = {"range", VARIABLE_KINDS, false},
    [WITS_KEY_SIZE] = {"size", VARIABLE_KINDS, false},
    [WITS_KEY_HISTORY] = {"history", KIND_BIT(WITS_STATE), false},
    [WITS_KEY_HELD] = {"held", KIND_BIT(WITS_PART_TRANSITION), false},
    [WITS_KEY_EVERY] = {"every", KIND_BIT(WITS_PART_TRANSITION), false},
    [WITS_KEY_ALSO] = {"also", HOLDER_KINDS | RULE_KINDS, true},
    [WITS_KEY_ALLOW] = {"allow", HOLDER_KINDS, true},
};

const char* wits_kind_text(int kind) {
    static const char* const texts[] = {"state", "event",  "input",   "var",        "param",  "action", "place",
                                        "enum",  "member", "message", "transition", "choice", "chart"};
    return kind >= 0 && kind < WITS_COUNT_OF(texts) ? texts[kind] : "name";
}

wits_part wits_builder_add(wits_chart_builder* builder, int kind, const char* name, const char* owner) {
    wits_builder* core = WITS_CORE(builder);
    bool is_rule = kind == WITS_PART_TRANSITION || kind == WITS_PART_CHOICE;
    if (wits_builder_can_grow(core) && (is_rule ? !owner : !name || !name[0])) {
        wits_builder_fail(core, WITS_INVALID, "every %s needs %s", wits_kind_text(kind),
                          is_rule ? "a state to start from" : "a name");
    }
    int added = wits_builder_add_part(core, kind, name, owner);
    return added < 0 ? (wits_part){0} : (wits_part){(uint32_t)added, 1};
}

wits_described* wits_builder_part(const wits_chart_builder* builder, wits_part part) {
    bool is_held = builder && part.generation == 1 && part.index < (uint32_t)builder->core.parts.count &&
                   builder->core.parts.items[part.index].kind != WITS_PART_REMOVED;
    return is_held ? &builder->core.parts.items[part.index] : NULL;
}

void wits_builder_speak_scxml(wits_chart_builder* builder, bool is_on) {
    if (wits_builder_is_sound(WITS_CORE(builder))) {
        builder->core.origin.is_script = is_on;
        builder->core.parts.items[0].name.is_script |= is_on;
    }
}

wits_chart_builder* wits_chart_builder_create_empty(const wits_allocator* allocator) {
    // Charts that include each other can double in size with each file.
    static const wits_builder_limit limit = {"a chart", WITS_MAX_PARTS, "names, transitions and keys"};
    return wits_builder_create(sizeof(wits_chart_builder), &limit, allocator);
}

wits_chart_builder* wits_chart_builder_create(const char* title, const wits_allocator* allocator) {
    wits_chart_builder* builder = wits_chart_builder_create_empty(allocator);
    wits_builder_add(builder, WITS_PART_TOP, title, NULL);
    return builder;
}

void wits_chart_builder_destroy(wits_chart_builder* builder) {
    wits_builder_destroy(WITS_CORE(builder));
}

wits_status wits_chart_builder_status(const wits_chart_builder* builder, wits_error* error) {
    return builder ? wits_builder_status(&builder->core, error)
                   : wits_fail(error, WITS_NO_MEMORY,
                               "there is no builder; wits_chart_builder_create may have run out of memory");
}

void wits_chart_builder_at(wits_chart_builder* builder, wits_source source) {
    wits_builder_at(WITS_CORE(builder), source);
}

wits_part wits_chart_declare(wits_chart_builder* builder, wits_name_kind kind, const char* name, const char* value) {
    if (kind <= WITS_STATE || kind > WITS_ENUM) {
        wits_builder_fail(WITS_CORE(builder), WITS_INVALID,
                          "wits_chart_declare takes an event, input, var, param, action, place or enum");
    }
    wits_part part = wits_builder_add(builder, (int)kind, name, NULL);
    wits_chart_set(builder, part, WITS_KEY_VALUE, value);
    return part;
}

wits_part wits_chart_add_state(wits_chart_builder* builder, const char* name, const char* parent) {
    return wits_builder_add(builder, WITS_STATE, name, parent);
}

wits_part wits_chart_add_transition(wits_chart_builder* builder, const char* from, const char* on, const char* when,
                                    const char* to) {
    wits_part part = wits_builder_add(builder, WITS_PART_TRANSITION, NULL, from);
    wits_chart_set(builder, part, WITS_KEY_ON, on);
    wits_chart_set(builder, part, WITS_KEY_WHEN, when);
    wits_chart_set(builder, part, WITS_KEY_TO, to);
    return part;
}

static void add_if_new(wits_chart_builder* builder, wits_name_kind kind, const char* name) {
    if (!wits_chart_find_part(builder, kind, name).generation) {
        wits_builder_add(builder, (int)kind, name, NULL);
    }
}

wits_part wits_chart_add_rule(wits_chart_builder* builder, const char* from, const char* on, const char* to) {
    add_if_new(builder, WITS_STATE, from);
    add_if_new(builder, WITS_EVENT, on);
    add_if_new(builder, WITS_STATE, to);
    wits_part part = wits_chart_add_transition(builder, from, on, NULL, to);
    if (part.generation) {
        builder->core.parts.items[part.index].is_row = true;
    }
    return part;
}

wits_part wits_chart_add_choice(wits_chart_builder* builder, const char* from, const char* weight, const char* to) {
    wits_part part = wits_builder_add(builder, WITS_PART_CHOICE, NULL, from);
    wits_chart_set(builder, part, WITS_KEY_WEIGHT, weight);
    wits_chart_set(builder, part, WITS_KEY_TO, to);
    return part;
}

wits_part wits_chart_top(const wits_chart_builder* builder) {
    return (wits_part){0, wits_builder_is_sound(WITS_CORE(builder))};
}

static wits_described* part_taking_key(wits_chart_builder* builder, wits_part part, wits_key key) {
    wits_described* described = wits_builder_part(builder, part);
    if (!described) {
        wits_builder_fail(&builder->core, WITS_STALE_ID, "wits_chart_set was given no part of this chart");
        return NULL;
    }
    bool is_key = (unsigned)key < (unsigned)WITS_COUNT_OF(key_facts);
    if (!is_key || !(key_facts[key].kinds & KIND_BIT(described->kind))) {
        wits_builder_fail(&builder->core, WITS_INVALID, "no %s has the key '%s'", wits_kind_text(described->kind),
                          is_key ? key_facts[key].name : "?");
        return NULL;
    }
    return described;
}

void wits_chart_set(wits_chart_builder* builder, wits_part part, wits_key key, const char* text) {
    wits_described* described =
        wits_builder_is_sound(WITS_CORE(builder)) && text ? part_taking_key(builder, part, key) : NULL;
    if (described && key_facts[key].is_list) {
        wits_builder_append(&builder->core, described, (int)key, text);
    } else if (described) {
        wits_builder_set(&builder->core, described, (int)key, text);
    }
}
