// The core that the builders of charts, puzzles and waves share.
#include "builder/builder.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

void* wits_builder_create(size_t size, const wits_builder_limit* limit, const wits_allocator* allocator) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_builder* builder = wits_allocate(&chosen, 1, size);
    if (builder) {
        builder->allocator = chosen;
        builder->limit = limit;
    }
    return builder;
}

void wits_builder_destroy(wits_builder* builder) {
    if (builder) {
        wits_names_release(&builder->texts, &builder->allocator);
        wits_release(&builder->allocator, builder->named.items);
        wits_release(&builder->allocator, builder->parts.items);
        wits_release(&builder->allocator, builder->settings.items);
        wits_release(&builder->allocator, builder->warnings.items);
        wits_release(&builder->allocator, builder);
    }
}

wits_status wits_builder_status(const wits_builder* builder, wits_error* error) {
    if (!builder) {
        return wits_fail_memory(error);
    }
    if (error && builder->fault.status) {
        *error = builder->fault;
    }
    return builder->fault.status;
}

void wits_builder_fail(wits_builder* builder, wits_status status, const char* format, ...) {
    if (wits_builder_is_sound(builder)) {
        va_list arguments;
        va_start(arguments, format);
        wits_fail_with(&builder->fault, status, builder->origin.source, format, arguments);
        va_end(arguments);
    }
}

bool wits_builder_had_memory(wits_builder* builder, bool has_memory) {
    if (!has_memory && !builder->fault.status) {
        wits_fail_memory(&builder->fault);
    }
    return has_memory;
}

void wits_builder_at(wits_builder* builder, wits_source source) {
    if (wits_builder_is_sound(builder)) {
        builder->origin.source = (wits_source){wits_builder_intern(builder, source.file), source.line, source.column};
        // The top was added before any position could be given.
        if (builder->parts.count == 1 && !builder->parts.items[0].name.source.file) {
            builder->parts.items[0].name.source = builder->origin.source;
        }
    }
}

const char* wits_builder_intern(wits_builder* builder, const char* text) {
    if (!text || builder->fault.status) {
        return NULL;
    }
    const char* kept = wits_names_keep(&builder->texts, &builder->allocator, text);
    wits_builder_had_memory(builder, kept != NULL);
    return kept;
}

const char* wits_builder_concat(wits_builder* builder, const char* first, const char* second, const char* third) {
    const char* pieces[] = {first ? first : "", second ? second : "", third ? third : ""};
    size_t size = strlen(pieces[0]) + strlen(pieces[1]) + strlen(pieces[2]) + 1;
    char* whole = WITS_NEW(&builder->allocator, char, size);
    if (wits_builder_had_memory(builder, whole != NULL)) {
        snprintf(whole, size, "%s%s%s", pieces[0], pieces[1], pieces[2]);
    }
    const char* kept = wits_builder_intern(builder, whole);
    wits_release(&builder->allocator, whole);
    return kept;
}

bool wits_builder_can_grow(wits_builder* builder) {
    const wits_builder_limit* limit = builder ? builder->limit : NULL;
    if (limit && builder->parts.count + builder->settings.count >= limit->most) {
        wits_builder_fail(builder, WITS_TOO_LARGE, "%s can have up to %d %s in all", limit->owner, limit->most,
                          limit->contents);
    }
    return wits_builder_is_sound(builder);
}

static wits_snippet keep_snippet_here(wits_builder* builder, const char* text) {
    wits_snippet snippet = builder->origin;
    snippet.text = wits_builder_intern(builder, text);
    return snippet;
}

static void index_by_name(wits_builder* builder, int number) {
    wits_described* part = &builder->parts.items[number];
    int text = wits_names_find(&builder->texts, part->name.text, strlen(part->name.text));
    if (wits_builder_had_memory(builder, WITS_RESERVE(&builder->allocator, builder->named, text + 1))) {
        builder->named.count = builder->named.capacity;
        part->same_name = builder->named.items[text];
        builder->named.items[text] = number;
    }
}

int wits_builder_add_part(wits_builder* builder, int kind, const char* name, const char* owner) {
    if (!wits_builder_can_grow(builder)) {
        return -1;
    }
    wits_described part = {kind, keep_snippet_here(builder, name), .first_setting = -1, -1, .replacement = -1};
    part.owner = wits_builder_intern(builder, owner);
    if (!builder->fault.status &&
        wits_builder_had_memory(builder, WITS_PUSH(&builder->allocator, builder->parts, part)) && name) {
        index_by_name(builder, builder->parts.count - 1);
    }
    return builder->fault.status ? -1 : builder->parts.count - 1;
}

int wits_builder_find(const wits_builder* builder, int kind, const char* name) {
    int text = builder && name ? wits_names_find(&builder->texts, name, strlen(name)) : -1;
    int part = text >= 0 && text < builder->named.count ? builder->named.items[text] : 0;
    while (part && builder->parts.items[part].kind != kind) {
        part = builder->parts.items[part].same_name;
    }
    return part;
}

int wits_builder_add_setting(wits_builder* builder, int key, const char* text) {
    wits_setting setting = {key, keep_snippet_here(builder, text), -1};
    return wits_builder_can_grow(builder) &&
                   wits_builder_had_memory(builder, WITS_PUSH(&builder->allocator, builder->settings, setting))
               ? builder->settings.count - 1
               : -1;
}

void wits_builder_append(wits_builder* builder, wits_described* part, int key, const char* text) {
    int added = wits_builder_add_setting(builder, key, text);
    if (added >= 0) {
        int* link = part->keys ? &builder->settings.items[part->last_setting].next : &part->first_setting;
        *link = part->last_setting = added;
        part->keys |= 1U << key;
    }
}

void wits_builder_set(wits_builder* builder, wits_described* part, int key, const char* text) {
    const wits_setting* earlier = wits_setting_first(builder, part, key);
    if (!earlier) {
        wits_builder_append(builder, part, key, text);
        return;
    }
    wits_snippet snippet = keep_snippet_here(builder, text);
    if (snippet.text) {
        builder->settings.items[earlier - builder->settings.items].snippet = snippet;
    }
}

static const wits_setting* find_setting(const wits_builder* builder, int from, int key) {
    while (from >= 0 && builder->settings.items[from].key != key) {
        from = builder->settings.items[from].next;
    }
    return from < 0 ? NULL : &builder->settings.items[from];
}

const wits_setting* wits_setting_first(const wits_builder* builder, const wits_described* part, int key) {
    return wits_has_key(part, key) ? find_setting(builder, part->first_setting, key) : NULL;
}

const wits_setting* wits_setting_next(const wits_builder* builder, const wits_setting* setting) {
    return find_setting(builder, setting->next, setting->key);
}

wits_snippet wits_setting_snippet(const wits_builder* builder, const wits_described* part, int key) {
    const wits_setting* setting = wits_setting_first(builder, part, key);
    return setting ? setting->snippet : (wits_snippet){0};
}
