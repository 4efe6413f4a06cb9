// Edits a chart builder: finds parts, clears keys and removes parts.
#include "chart/builder.h"

#include <string.h>

wits_part wits_chart_find_part(const wits_chart_builder* builder, wits_name_kind kind, const char* name) {
    int part = wits_builder_find(WITS_CORE(builder), (int)kind, name);
    return (wits_part){(uint32_t)part, part != 0};
}

// A qualified name without the snippet's scope prefix, or NULL if the name is not in that scope.
static const char* within_scope(const wits_snippet* snippet, const char* name) {
    size_t length = snippet->scope ? strlen(snippet->scope) : 0;
    return name && (!length || strncmp(name, snippet->scope, length) == 0) ? name + length : NULL;
}

static bool mentions(const wits_chart_builder* builder, const wits_described* part, wits_key key, const char* name) {
    const wits_setting* setting = wits_setting_first(&builder->core, part, (int)key);
    for (; setting; setting = wits_setting_next(&builder->core, setting)) {
        const char* meant = key == WITS_KEY_ON ? name : within_scope(&setting->snippet, name);
        if (meant && strcmp(setting->snippet.text, meant) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_rule(const wits_described* part) {
    return part->kind == WITS_PART_TRANSITION || part->kind == WITS_PART_CHOICE;
}

wits_part wits_chart_find_transition(const wits_chart_builder* builder, const char* from, const char* on,
                                     const char* to) {
    for (int i = 0; builder && i < builder->core.parts.count; i++) {
        const wits_described* part = &builder->core.parts.items[i];
        if (is_rule(part) && (!from || strcmp(part->owner, from) == 0) &&
            (!on || mentions(builder, part, WITS_KEY_ON, on)) && (!to || mentions(builder, part, WITS_KEY_TO, to))) {
            return (wits_part){(uint32_t)i, 1};
        }
    }
    return (wits_part){0};
}

static void clear_key(wits_chart_builder* builder, wits_described* part, wits_key key) {
    part->keys &= ~(1U << key);
    part->last_setting = -1;
    for (int* link = &part->first_setting; *link >= 0;) {
        wits_setting* setting = &builder->core.settings.items[*link];
        if (setting->key == (int)key) {
            *link = setting->next;
        } else {
            part->last_setting = *link;
            link = &setting->next;
        }
    }
}

wits_status wits_chart_clear(wits_chart_builder* builder, wits_part part, wits_key key) {
    wits_described* described = wits_builder_part(builder, part);
    if (!described || (unsigned)key >= 32) {
        return described ? WITS_INVALID : WITS_STALE_ID;
    }
    clear_key(builder, described, key);
    return WITS_OK;
}

static bool is_included_by(const char* scope, const char* state) {
    return scope && strncmp(scope, state, strlen(state)) == 0 && scope[strlen(state)] == '/';
}

static void remove_included_nevers(wits_chart_builder* builder, const char* state) {
    wits_described* top = builder->core.parts.items;
    top->keys = 0;
    for (int* link = &top->first_setting; *link >= 0;) {
        wits_setting* setting = &builder->core.settings.items[*link];
        if (setting->key == WITS_KEY_NEVER && is_included_by(setting->snippet.scope, state)) {
            *link = setting->next;
        } else {
            top->keys |= 1U << setting->key;
            top->last_setting = *link;
            link = &setting->next;
        }
    }
}

static void remove_state(wits_chart_builder* builder, wits_described* state) {
    const char* name = state->name.text;
    state->kind = WITS_PART_REMOVED;
    remove_included_nevers(builder, name);
    for (wits_described* part = builder->core.parts.items; part < builder->core.parts.items + builder->core.parts.count;
         part++) {
        bool leads_there = mentions(builder, part, WITS_KEY_TO, name) ||
                           mentions(builder, part, WITS_KEY_INITIAL, name) ||
                           mentions(builder, part, WITS_KEY_ALSO, name);
        // Texts are interned, so the same name is the same pointer.
        if (part->kind == WITS_STATE && part->owner == name && part > state) {
            remove_state(builder, part);
        } else if (is_rule(part) ? part->owner == name || leads_there
                                 : (part->kind == WITS_PARAM || part->kind == WITS_VAR) &&
                                       is_included_by(part->name.scope, name)) {
            part->kind = WITS_PART_REMOVED;
        } else if (leads_there) {
            clear_key(builder, part, WITS_KEY_INITIAL);
            clear_key(builder, part, WITS_KEY_ALSO);
        }
    }
}

// A flat machine's rule may have been added twice, and removing it removes its duplicates too.
static void remove_repeats(wits_chart_builder* builder, const wits_described* row) {
    for (wits_described* part = builder->core.parts.items; part < builder->core.parts.items + builder->core.parts.count;
         part++) {
        if (part->is_row && part->owner == row->owner && part->keys == row->keys &&
            row->keys == (1U << WITS_KEY_ON | 1U << WITS_KEY_TO) &&
            wits_setting_snippet(&builder->core, part, WITS_KEY_ON).text ==
                wits_setting_snippet(&builder->core, row, WITS_KEY_ON).text &&
            wits_setting_snippet(&builder->core, part, WITS_KEY_TO).text ==
                wits_setting_snippet(&builder->core, row, WITS_KEY_TO).text) {
            part->kind = WITS_PART_REMOVED;
        }
    }
}

void wits_chart_builder_recover(wits_chart_builder* builder) {
    if (builder && builder->core.parts.count > 0 &&
        (builder->core.fault.status == WITS_INVALID || builder->core.fault.status == WITS_STALE_ID)) {
        builder->core.fault.status = WITS_OK;
    }
}

wits_status wits_chart_remove(wits_chart_builder* builder, wits_part part) {
    wits_described* described = wits_builder_part(builder, part);
    if (!described || described->kind == WITS_PART_TOP) {
        return described ? WITS_INVALID : WITS_STALE_ID;
    }
    if (described->kind == WITS_STATE) {
        remove_state(builder, described);
    } else {
        described->kind = WITS_PART_REMOVED;
    }
    if (described->is_row) {
        remove_repeats(builder, described);
    }
    return WITS_OK;
}
