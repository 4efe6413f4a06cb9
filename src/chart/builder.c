#include "chart/builder.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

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

static bool had_memory(wits_chart_builder* builder, bool has_memory) {
    if (!has_memory && !builder->fault.status) {
        wits_fail_memory(&builder->fault);
    }
    return has_memory;
}

const char* wits_builder_keep(wits_chart_builder* builder, const char* text) {
    if (!text || builder->fault.status) {
        return NULL;
    }
    const char* kept = wits_names_keep(&builder->texts, &builder->allocator, text);
    had_memory(builder, kept != NULL);
    return kept;
}

const char* wits_builder_join(wits_chart_builder* builder, const char* first, const char* second, const char* third) {
    const char* pieces[] = {first ? first : "", second ? second : "", third ? third : ""};
    size_t size = strlen(pieces[0]) + strlen(pieces[1]) + strlen(pieces[2]) + 1;
    char* whole = WITS_NEW(&builder->allocator, char, size);
    if (had_memory(builder, whole != NULL)) {
        snprintf(whole, size, "%s%s%s", pieces[0], pieces[1], pieces[2]);
    }
    const char* kept = wits_builder_keep(builder, whole);
    wits_release(&builder->allocator, whole);
    return kept;
}

// Charts that include each other can double in size with each file.
static bool can_grow(wits_chart_builder* builder) {
    if (wits_builder_is_sound(builder) && builder->parts.count + builder->settings.count >= WITS_MAX_PARTS) {
        wits_fail_at(&builder->fault, WITS_TOO_LARGE, builder->origin.source,
                     "a chart can have up to %d names, transitions and keys in all", WITS_MAX_PARTS);
    }
    return wits_builder_is_sound(builder);
}

static wits_snippet snippet_of(wits_chart_builder* builder, const char* text) {
    wits_snippet snippet = builder->origin;
    snippet.text = wits_builder_keep(builder, text);
    return snippet;
}

static void list_by_name(wits_chart_builder* builder, int number) {
    wits_described* part = &builder->parts.items[number];
    int text = wits_names_find(&builder->texts, part->name.text, strlen(part->name.text));
    if (had_memory(builder, WITS_RESERVE(&builder->allocator, builder->named, text + 1))) {
        builder->named.count = builder->named.capacity;
        part->namesake = builder->named.items[text];
        builder->named.items[text] = number;
    }
}

wits_part wits_builder_add(wits_chart_builder* builder, int kind, const char* name, const char* owner) {
    if (!can_grow(builder)) {
        return (wits_part){0};
    }
    bool is_rule = KIND_BIT(kind) & RULE_KINDS;
    if (is_rule ? !owner : !name || !name[0]) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->origin.source, "every %s needs %s", wits_kind_text(kind),
                     is_rule ? "a state to start from" : "a name");
        return (wits_part){0};
    }
    wits_described part = {kind, snippet_of(builder, name), wits_builder_keep(builder, owner), -1,
                           -1,   .replacement = -1};
    if (!builder->fault.status && had_memory(builder, WITS_PUSH(&builder->allocator, builder->parts, part)) &&
        !is_rule) {
        list_by_name(builder, builder->parts.count - 1);
    }
    return builder->fault.status ? (wits_part){0} : (wits_part){(uint32_t)builder->parts.count - 1, 1};
}

int wits_builder_add_setting(wits_chart_builder* builder, wits_key key, const char* text) {
    wits_setting setting = {key, snippet_of(builder, text), -1};
    return can_grow(builder) && had_memory(builder, WITS_PUSH(&builder->allocator, builder->settings, setting))
               ? builder->settings.count - 1
               : -1;
}

wits_described* wits_builder_part(const wits_chart_builder* builder, wits_part part) {
    bool is_held = builder && part.generation == 1 && part.index < (uint32_t)builder->parts.count &&
                   builder->parts.items[part.index].kind != WITS_PART_REMOVED;
    return is_held ? &builder->parts.items[part.index] : NULL;
}

void wits_builder_speak_scxml(wits_chart_builder* builder, bool is_on) {
    if (wits_builder_is_sound(builder)) {
        builder->origin.is_script = is_on;
        builder->parts.items[0].name.is_script |= is_on;
    }
}

wits_chart_builder* wits_chart_builder_create(const char* title, const wits_allocator* allocator) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_chart_builder* builder = WITS_NEW(&chosen, wits_chart_builder, 1);
    if (builder) {
        builder->allocator = chosen;
        wits_builder_add(builder, WITS_PART_TOP, title, NULL);
    }
    return builder;
}

void wits_chart_builder_destroy(wits_chart_builder* builder) {
    if (builder) {
        wits_names_release(&builder->texts, &builder->allocator);
        wits_release(&builder->allocator, builder->named.items);
        wits_release(&builder->allocator, builder->parts.items);
        wits_release(&builder->allocator, builder->settings.items);
        wits_release(&builder->allocator, builder->warnings.items);
        wits_release(&builder->allocator, builder);
    }
}

wits_status wits_chart_builder_status(const wits_chart_builder* builder, wits_error* error) {
    if (!builder) {
        return wits_fail(error, WITS_NO_MEMORY,
                         "there is no builder; wits_chart_builder_create may have run out of memory");
    }
    if (error && builder->fault.status) {
        *error = builder->fault;
    }
    return builder->fault.status;
}

void wits_chart_builder_at(wits_chart_builder* builder, wits_source source) {
    if (wits_builder_is_sound(builder)) {
        builder->origin.source = (wits_source){wits_builder_keep(builder, source.file), source.line, source.column};
        // The top was made before anything could say where it is.
        if (builder->parts.count == 1 && !builder->parts.items[0].name.source.file) {
            builder->parts.items[0].name.source = builder->origin.source;
        }
    }
}

wits_part wits_chart_declare(wits_chart_builder* builder, wits_name_kind kind, const char* name, const char* value) {
    if (wits_builder_is_sound(builder) && (kind <= WITS_STATE || kind > WITS_ENUM)) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->origin.source,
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
        builder->parts.items[part.index].is_row = true;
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
    return (wits_part){0, wits_builder_is_sound(builder)};
}

static wits_described* part_taking_key(wits_chart_builder* builder, wits_part part, wits_key key) {
    wits_described* described = wits_builder_part(builder, part);
    if (!described) {
        wits_fail_at(&builder->fault, WITS_STALE_ID, builder->origin.source,
                     "wits_chart_set was given no part of this chart");
        return NULL;
    }
    bool is_key = (unsigned)key < (unsigned)WITS_COUNT_OF(key_facts);
    if (!is_key || !(key_facts[key].kinds & KIND_BIT(described->kind))) {
        wits_fail_at(&builder->fault, WITS_INVALID, builder->origin.source, "no %s has the key '%s'",
                     wits_kind_text(described->kind), is_key ? key_facts[key].name : "?");
        return NULL;
    }
    return described;
}

void wits_chart_set(wits_chart_builder* builder, wits_part part, wits_key key, const char* text) {
    wits_described* described = wits_builder_is_sound(builder) && text ? part_taking_key(builder, part, key) : NULL;
    if (!described) {
        return;
    }
    const wits_setting* earlier = key_facts[key].is_list ? NULL : wits_setting_first(builder, described, key);
    if (earlier) {
        wits_snippet snippet = snippet_of(builder, text);
        builder->settings.items[earlier - builder->settings.items].snippet = snippet.text ? snippet : earlier->snippet;
        return;
    }
    int added = wits_builder_add_setting(builder, key, text);
    if (added >= 0) {
        int* link =
            described->keys ? &builder->settings.items[described->last_setting].next : &described->first_setting;
        *link = described->last_setting = added;
        described->keys |= 1U << key;
    }
}

static const wits_setting* find_setting(const wits_chart_builder* builder, int from, wits_key key) {
    while (from >= 0 && builder->settings.items[from].key != key) {
        from = builder->settings.items[from].next;
    }
    return from < 0 ? NULL : &builder->settings.items[from];
}

const wits_setting* wits_setting_first(const wits_chart_builder* builder, const wits_described* part, wits_key key) {
    return wits_has_key(part, key) ? find_setting(builder, part->first_setting, key) : NULL;
}

const wits_setting* wits_setting_next(const wits_chart_builder* builder, const wits_setting* setting) {
    return find_setting(builder, setting->next, setting->key);
}

wits_snippet wits_setting_snippet(const wits_chart_builder* builder, const wits_described* part, wits_key key) {
    const wits_setting* setting = wits_setting_first(builder, part, key);
    return setting ? setting->snippet : (wits_snippet){0};
}
