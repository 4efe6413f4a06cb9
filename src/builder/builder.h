// The core that the builders of charts, puzzles and waves share: interned texts, the source position, the first error,
// warnings, and a list of parts, each with keyed settings that are still text.
//
// A public builder has this as its member `core`, and defines the kinds and the keys. After the first error nothing
// more is added, so a caller makes all its calls and checks once.
#pragma once

#include "base/warnings.h"
#include "expr/program.h"

/// The core of a public builder, or NULL for NULL.
#define WITS_CORE(builder) ((builder) ? &(builder)->core : NULL)

typedef struct wits_setting {
    int key; // Below 32.
    wits_snippet snippet;
    int next; // The part's next setting, or -1.
} wits_setting;

/// One part of a description, such as a state, a variable or a move.
typedef struct wits_described {
    int kind;
    wits_snippet name; // Its source, scope and dialect are the part's. It has no text if the part has no name.
    const char* owner; // The name of the part that contains this one, or NULL.
    int first_setting, last_setting;
    uint32_t keys; // A bit for each key that is set.
    int same_name; // An earlier part with the same name, or 0.

    // Only charts use these.
    int replacement;  // Of an included param: the setting that holds the includer's value for it, or -1.
    bool is_row;      // A transition of a flat machine, which has only one for each state and event.
    bool is_external; // A transition that exits its source even when the target is a descendant.
} wits_described;

/// The most parts and settings together, with the words for "OWNER can have up to MOST CONTENTS in all".
typedef struct wits_builder_limit {
    const char* owner;
    int most;
    const char* contents;
} wits_builder_limit;

typedef struct wits_builder {
    wits_allocator allocator;
    const wits_builder_limit* limit;  // Or NULL.
    wits_names texts;                 // Owns all text, file names included. Equal texts have the same pointer.
    WITS_ARRAY(int) named;            // By text: the latest part with that name, or 0.
    WITS_ARRAY(wits_described) parts; // The first is the top, whose name is the title.
    WITS_ARRAY(wits_setting) settings;
    wits_snippet origin; // The source, scope and dialect of what is added next.
    wits_error fault;    // The first error.
    wits_warnings warnings;
} wits_builder;

/// A zeroed public builder of `size` bytes, whose first member is its core. NULL if there is no memory.
void* wits_builder_create(size_t size, const wits_builder_limit* limit, const wits_allocator* allocator);

/// Releases the public builder too. Takes NULL.
void wits_builder_destroy(wits_builder* builder);

static inline bool wits_builder_is_sound(const wits_builder* builder) {
    return builder && !builder->fault.status;
}

/// Copies out the first error. A NULL builder is one that there was no memory to create.
wits_status wits_builder_status(const wits_builder* builder, wits_error* error);

/// Records an error at the current source position, unless the builder is NULL or already has one.
WITS_PRINTF(3, 4) void wits_builder_fail(wits_builder* builder, wits_status status, const char* format, ...);

/// Records a failed allocation. Returns `has_memory`.
bool wits_builder_had_memory(wits_builder* builder, bool has_memory);

/// Sets the source position of what is added next. Takes NULL.
void wits_builder_at(wits_builder* builder, wits_source source);

/// The builder's copy of a text. NULL for NULL, and after an error.
const char* wits_builder_intern(wits_builder* builder, const char* text);

/// The builder's copy of three texts end to end. Each may be NULL.
const char* wits_builder_concat(wits_builder* builder, const char* first, const char* second, const char* third);

/// Whether there is no error and room under the limit. Reaching the limit is an error. Takes NULL.
bool wits_builder_can_grow(wits_builder* builder);

/// Returns the part's number, or -1. `name` and `owner` may be NULL.
int wits_builder_add_part(wits_builder* builder, int kind, const char* name, const char* owner);

/// The number of the latest part of a kind with a name, or 0. The builder and the name may be NULL.
int wits_builder_find(const wits_builder* builder, int kind, const char* name);

/// Adds a setting that belongs to no part. Returns its number, or -1.
int wits_builder_add_setting(wits_builder* builder, int key, const char* text);

/// Gives a part one more setting, after any that it has with the same key.
void wits_builder_append(wits_builder* builder, wits_described* part, int key, const char* text);

/// Gives a part a setting, in place of the one that it may have with the same key.
void wits_builder_set(wits_builder* builder, wits_described* part, int key, const char* text);

static inline bool wits_has_key(const wits_described* part, int key) {
    return part->keys >> key & 1;
}

/// A part's first setting with a key, or NULL.
const wits_setting* wits_setting_first(const wits_builder* builder, const wits_described* part, int key);

/// The next setting of the same part and key, or NULL.
const wits_setting* wits_setting_next(const wits_builder* builder, const wits_setting* setting);

/// The snippet of a part's first setting with a key. It has no text if there is no such setting.
wits_snippet wits_setting_snippet(const wits_builder* builder, const wits_described* part, int key);
