#include "chart/builder.h"

#include "base/error.h"

#include <string.h>

#define KIND_BIT(kind) (1U << (kind))
#define RULE_KINDS (KIND_BIT(WITS_PART_TRANSITION) | KIND_BIT(WITS_PART_CHOICE))
#define VARIABLE_KINDS (KIND_BIT(WITS_INPUT) | KIND_BIT(WITS_VAR))

static const struct {
    const char* name;
    unsigned kinds; // The parts that may have it.
    bool is_list;
} key_facts[] = {
    [WITS_KEY_USES] = {"uses", KIND_BIT(WITS_PART_TOP), false},
    [WITS_KEY_NEVER] = {"never", KIND_BIT(WITS_PART_TOP), true},
    [WITS_KEY_INITIAL] = {"initial", KIND_BIT(WITS_PART_TOP) | KIND_BIT(WITS_STATE), false},
    [WITS_KEY_FINAL] = {"final", KIND_BIT(WITS_STATE), false},
    [WITS_KEY_PARALLEL] = {"parallel", KIND_BIT(WITS_STATE), false},
    [WITS_KEY_ENTER] = {"enter", KIND_BIT(WITS_STATE), true},
    [WITS_KEY_EXIT] = {"exit", KIND_BIT(WITS_STATE), true},
    [WITS_KEY_DURING] = {"during", KIND_BIT(WITS_STATE), false},
    [WITS_KEY_ON] = {"on", KIND_BIT(WITS_PART_TRANSITION), true},
    [WITS_KEY_WHEN] = {"when", RULE_KINDS, false},
    [WITS_KEY_AFTER] = {"after", KIND_BIT(WITS_PART_TRANSITION), false},
    [WITS_KEY_DO] = {"do", KIND_BIT(WITS_PART_TRANSITION), true},
    [WITS_KEY_TO] = {"to", RULE_KINDS, false},
    [WITS_KEY_WEIGHT] = {"weight", KIND_BIT(WITS_PART_CHOICE), false},
    [WITS_KEY_SCORE] = {"score", KIND_BIT(WITS_PART_CHOICE), false},
    [WITS_KEY_VALUE] = {"value", VARIABLE_KINDS | KIND_BIT(WITS_PARAM) | KIND_BIT(WITS_ACTION), false},
    [WITS_KEY_LOW] = {"range", VARIABLE_KINDS, false},
    [WITS_KEY_HIGH] = {"range", VARIABLE_KINDS, false},
    [WITS_KEY_SIZE] = {"size", VARIABLE_KINDS, false},
};

const char* wits_kind_text(int kind) {
    static const char* const texts[] = {"state",  "event", "input",      "var",    "param",
                                        "action", "place", "transition", "choice", "chart"};
    return kind >= 0 && kind < WITS_COUNT_OF(texts) ? texts[kind] : "name";
}

static bool is_sound(const wits_chart_builder* builder) {
    return builder && !builder->fault.status;
}

// The builder's copy of a text, which may be NULL.
static const char* keep_text(wits_chart_builder* builder, const char* text) {
    const char* kept = text ? wits_names_keep(&builder->texts, &builder->allocator, text) : NULL;
    if (text && !kept) {
        wits_fail_memory(&builder->fault);
    }
    return kept;
}

static wits_part add_part(wits_chart_builder* builder, int kind, const char* name, const char* owner) {
    if (!is_sound(builder)) {
        return (wits_part){0};
    }
    bool is_rule = KIND_BIT(kind) & RULE_KINDS;
    if (is_rule ? !owner : !name || !name[0]) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->source, "every %s needs %s", wits_kind_text(kind),
                     is_rule ? "a state to start from" : "a name");
        return (wits_part){0};
    }
    wits_described part = {kind, {keep_text(builder, name), builder->source}, keep_text(builder, owner), -1, -1, 0};
    if (!WITS_PUSH(&builder->allocator, builder->parts, part)) {
        wits_fail_memory(&builder->fault);
    }
    return is_sound(builder) ? (wits_part){(uint32_t)builder->parts.count - 1, 1} : (wits_part){0};
}

wits_chart_builder* wits_chart_builder_create(const char* title, const wits_allocator* allocator) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_chart_builder* builder = WITS_NEW(&chosen, wits_chart_builder, 1);
    if (builder) {
        builder->allocator = chosen;
        add_part(builder, WITS_PART_TOP, title, NULL);
    }
    return builder;
}

void wits_chart_builder_destroy(wits_chart_builder* builder) {
    if (builder) {
        wits_names_release(&builder->texts, &builder->allocator);
        wits_release(&builder->allocator, builder->parts.items);
        wits_release(&builder->allocator, builder->settings.items);
        wits_release(&builder->allocator, builder);
    }
}

void wits_chart_builder_at(wits_chart_builder* builder, wits_source source) {
    if (is_sound(builder)) {
        builder->source = (wits_source){keep_text(builder, source.file), source.line, source.column};
        // The top was made before anything could say where it is.
        if (builder->parts.count == 1 && !builder->parts.items[0].name.source.file) {
            builder->parts.items[0].name.source = builder->source;
        }
    }
}

wits_part wits_chart_declare(wits_chart_builder* builder, wits_name_kind kind, const char* name, const char* value) {
    if (is_sound(builder) && (kind <= WITS_STATE || kind > WITS_PLACE)) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->source,
                     "wits_chart_declare takes an event, input, var, param, action or place");
    }
    wits_part part = add_part(builder, (int)kind, name, NULL);
    wits_chart_set(builder, part, WITS_KEY_VALUE, value);
    return part;
}

wits_part wits_chart_add_state(wits_chart_builder* builder, const char* name, const char* parent) {
    return add_part(builder, WITS_STATE, name, parent);
}

wits_part wits_chart_add_transition(wits_chart_builder* builder, const char* from, const char* on, const char* when,
                                    const char* to) {
    wits_part part = add_part(builder, WITS_PART_TRANSITION, NULL, from);
    wits_chart_set(builder, part, WITS_KEY_ON, on);
    wits_chart_set(builder, part, WITS_KEY_WHEN, when);
    wits_chart_set(builder, part, WITS_KEY_TO, to);
    return part;
}

wits_part wits_chart_add_choice(wits_chart_builder* builder, const char* from, const char* weight, const char* to) {
    wits_part part = add_part(builder, WITS_PART_CHOICE, NULL, from);
    wits_chart_set(builder, part, WITS_KEY_WEIGHT, weight);
    wits_chart_set(builder, part, WITS_KEY_TO, to);
    return part;
}

wits_part wits_chart_top(const wits_chart_builder* builder) {
    return (wits_part){0, is_sound(builder)};
}

static wits_described* part_taking_key(wits_chart_builder* builder, wits_part part, wits_key key) {
    if (part.generation != 1 || part.index >= (uint32_t)builder->parts.count) {
        wits_fail_at(&builder->fault, WITS_STALE_ID, builder->source, "wits_chart_set was given no part of this chart");
        return NULL;
    }
    wits_described* described = &builder->parts.items[part.index];
    bool is_key = (unsigned)key < (unsigned)WITS_COUNT_OF(key_facts);
    if (!is_key || !(key_facts[key].kinds & KIND_BIT(described->kind))) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->source, "no %s has the key '%s'",
                     wits_kind_text(described->kind), is_key ? key_facts[key].name : "?");
        return NULL;
    }
    return described;
}

void wits_chart_set(wits_chart_builder* builder, wits_part part, wits_key key, const char* text) {
    wits_described* described = is_sound(builder) && text ? part_taking_key(builder, part, key) : NULL;
    if (!described) {
        return;
    }
    wits_setting setting = {key, {keep_text(builder, text), builder->source}, -1};
    const wits_setting* earlier = key_facts[key].is_list ? NULL : wits_setting_first(builder, described, key);
    if (earlier) {
        builder->settings.items[earlier - builder->settings.items].phrase = setting.phrase;
    } else if (WITS_PUSH(&builder->allocator, builder->settings, setting)) {
        int* link =
            described->keys ? &builder->settings.items[described->last_setting].next : &described->first_setting;
        *link = described->last_setting = builder->settings.count - 1;
        described->keys |= 1U << key;
    } else {
        wits_fail_memory(&builder->fault);
    }
}

static const wits_setting* find_setting(const wits_chart_builder* builder, int from, wits_key key) {
    while (from >= 0 && builder->settings.items[from].key != key) {
        from = builder->settings.items[from].next;
    }
    return from < 0 ? NULL : &builder->settings.items[from];
}

const wits_setting* wits_setting_first(const wits_chart_builder* builder, const wits_described* part, wits_key key) {
    return part->keys >> key & 1 ? find_setting(builder, part->first_setting, key) : NULL;
}

const wits_setting* wits_setting_next(const wits_chart_builder* builder, const wits_setting* setting) {
    return find_setting(builder, setting->next, setting->key);
}

wits_phrase wits_setting_phrase(const wits_chart_builder* builder, const wits_described* part, wits_key key) {
    const wits_setting* setting = wits_setting_first(builder, part, key);
    return setting ? setting->phrase : (wits_phrase){0};
}
