// Copies one chart into a state of another.
//
// The included states, params and vars are renamed STATE/NAME. Snippets keep their text, and gain a scope by which the
// compiler finds those names. Names that the two charts share are declared again, and the compiler merges them.
#include "chart/builder.h"

#include "base/error.h"

#include <string.h>

typedef struct inclusion {
    wits_chart_builder* builder;
    const wits_chart_builder* other;
    const char* state;
    const char* prefix;
} inclusion;

static void write_as(const inclusion* self, wits_snippet snippet) {
    wits_chart_builder_at(self->builder, snippet.source);
    self->builder->core.origin.scope = wits_builder_join(self->builder, self->prefix, snippet.scope, NULL);
    self->builder->core.origin.is_script = snippet.is_script;
}

static const char* name_of_copy(const inclusion* self, const wits_described* part) {
    const char* name = part->name.text;
    if (part->kind == WITS_STATE || part->kind == WITS_PARAM || part->kind == WITS_VAR) {
        return wits_builder_join(self->builder, self->prefix, name, NULL);
    }
    if (part->kind == WITS_EVENT && strncmp(name, WITS_DONE_PREFIX, strlen(WITS_DONE_PREFIX)) == 0) {
        return wits_builder_join(self->builder, WITS_DONE_PREFIX, self->prefix, name + strlen(WITS_DONE_PREFIX));
    }
    return name;
}

static void copy_part(const inclusion* self, const wits_described* part) {
    wits_chart_builder* builder = self->builder;
    const char* owner = part->owner                ? wits_builder_join(builder, self->prefix, part->owner, NULL)
                        : part->kind == WITS_STATE ? self->state
                                                   : NULL;
    write_as(self, part->name);
    wits_part copy = wits_builder_add(builder, part->kind, name_of_copy(self, part), owner);
    for (int i = part->first_setting; i >= 0; i = self->other->core.settings.items[i].next) {
        const wits_setting* setting = &self->other->core.settings.items[i];
        write_as(self, setting->snippet);
        wits_chart_set(builder, copy, (wits_key)setting->key, setting->snippet.text);
    }
    wits_described* copied = wits_builder_part(builder, copy);
    if (copied && part->replacement >= 0) {
        wits_snippet value = self->other->core.settings.items[part->replacement].snippet;
        write_as(self, value);
        copied->replacement = wits_builder_add_setting(&builder->core, WITS_KEY_VALUE, value.text);
    }
    if (copied) {
        copied->is_row = part->is_row;
        copied->is_external = part->is_external;
    }
}

static void copy_top(const inclusion* self, wits_part state) {
    const wits_described* part = wits_builder_part(self->builder, state);
    bool has_own_initial = part && wits_has_key(part, WITS_KEY_INITIAL);
    for (int i = self->other->core.parts.items[0].first_setting; i >= 0; i = self->other->core.settings.items[i].next) {
        const wits_setting* setting = &self->other->core.settings.items[i];
        bool is_initial = setting->key == WITS_KEY_INITIAL || setting->key == WITS_KEY_ALSO;
        write_as(self, setting->snippet);
        if (setting->key == WITS_KEY_USES || setting->key == WITS_KEY_NEVER) {
            wits_chart_set(self->builder, wits_chart_top(self->builder), (wits_key)setting->key, setting->snippet.text);
        } else if (!is_initial || !has_own_initial) {
            wits_chart_set(self->builder, state, (wits_key)setting->key, setting->snippet.text);
        }
    }
}

void wits_chart_include(wits_chart_builder* builder, wits_part state, const wits_chart_builder* other) {
    if (!wits_builder_is_sound(WITS_CORE(builder))) {
        return;
    }
    const wits_described* part = wits_builder_part(builder, state);
    if (other && other->core.fault.status) {
        builder->core.fault = other->core.fault;
        return;
    }
    if (!part || part->kind != WITS_STATE || !other || other == builder) {
        wits_builder_fail(&builder->core, WITS_INVALID,
                          "wits_chart_include needs a state of this chart, and another chart");
        return;
    }
    inclusion self = {builder, other, part->name.text, wits_builder_join(builder, part->name.text, "/", NULL)};
    wits_snippet origin = builder->core.origin;
    copy_top(&self, state);
    for (int i = 1; i < other->core.parts.count && wits_builder_is_sound(WITS_CORE(builder)); i++) {
        if (other->core.parts.items[i].kind != WITS_PART_REMOVED) {
            copy_part(&self, &other->core.parts.items[i]);
        }
    }
    if (!wits_warnings_append(&builder->core.warnings, &builder->core.allocator, &other->core.warnings)) {
        wits_fail_memory(&builder->core.fault);
    }
    builder->core.origin = origin;
}

static void fail_unknown_param(wits_chart_builder* builder, const char* prefix, const char* name) {
    wits_guess guess = {.wrong = name, .length = strlen(name)};
    for (int i = 0; i < builder->core.parts.count; i++) {
        const wits_described* part = &builder->core.parts.items[i];
        if (part->kind == WITS_PARAM && strncmp(part->name.text, prefix, strlen(prefix)) == 0) {
            wits_guess_offer(&guess, part->name.text + strlen(prefix));
        }
    }
    wits_fail_unknown(&builder->core.fault, builder->core.origin.source, "param of the included chart", &guess);
}

void wits_chart_pass_param(wits_chart_builder* builder, wits_part state, const char* name, const char* value) {
    const wits_described* part = wits_builder_part(builder, state);
    if (wits_builder_is_sound(WITS_CORE(builder)) && (!part || part->kind != WITS_STATE || !name || !value)) {
        wits_builder_fail(&builder->core, WITS_INVALID,
                          "wits_chart_pass_param needs a state of this chart, a name and a value");
    }
    if (!wits_builder_is_sound(WITS_CORE(builder)) || !part || !name) {
        return;
    }
    const char* prefix = wits_builder_join(builder, part->name.text, "/", NULL);
    wits_part found = wits_chart_find_part(builder, WITS_PARAM, wits_builder_join(builder, prefix, name, NULL));
    wits_described* param = wits_builder_part(builder, found);
    if (param) {
        param->replacement = wits_builder_add_setting(&builder->core, WITS_KEY_VALUE, value);
    } else if (wits_builder_is_sound(WITS_CORE(builder)) && prefix) {
        fail_unknown_param(builder, prefix, name);
    }
}
