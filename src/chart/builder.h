// A chart's description: parts, each with its settings, all still text. Only their shape is checked before compiling.
#pragma once

#include <wits/chart_builder.h>

#include "base/warnings.h"
#include "chart/import.h"
#include "expr/program.h"

#define WITS_MAX_PARTS 4000000 // Parts and settings together.

/// A part that has a name is of that name's wits_name_kind. These are the others.
enum {
    WITS_NAME_KINDS = WITS_MESSAGE + 1,
    WITS_PART_TRANSITION = WITS_NAME_KINDS,
    WITS_PART_CHOICE,
    WITS_PART_TOP,
    WITS_PART_REMOVED,
};

typedef struct wits_setting {
    wits_key key;
    wits_snippet snippet;
    int next; // The part's next setting, or -1.
} wits_setting;

typedef struct wits_described {
    int kind;
    wits_snippet name; // Its source, scope and dialect are the part's. A transition or a choice has no text.
    const char* owner; // The state that holds it, or NULL.
    int first_setting, last_setting;
    uint32_t keys;    // Those that are set, as bits.
    int namesake;     // An earlier part with the same name, or 0.
    int replacement;  // Of an included param: the setting that holds the includer's value for it, or -1.
    bool is_row;      // A transition of a flat machine, which has only one for each state and event.
    bool is_external; // A transition that leaves its source even for a descendant.
} wits_described;

struct wits_chart_builder {
    wits_allocator allocator;
    wits_names texts;                 // Owns all text, file names included.
    WITS_ARRAY(int) named;            // By text: the latest part with that name, or 0.
    WITS_ARRAY(wits_described) parts; // The top is the first.
    WITS_ARRAY(wits_setting) settings;
    wits_snippet origin; // The source, scope and dialect of what is added next.
    wits_error fault;    // The first one.
    wits_warnings warnings;
};

static inline bool wits_builder_is_sound(const wits_chart_builder* builder) {
    return builder && !builder->fault.status;
}

wits_part wits_builder_add(wits_chart_builder* builder, int kind, const char* name, const char* owner);

/// A setting that belongs to no part yet. Returns its number, or -1.
int wits_builder_add_setting(wits_chart_builder* builder, wits_key key, const char* text);

/// NULL for a part that is null or removed.
wits_described* wits_builder_part(const wits_chart_builder* builder, wits_part part);

static inline bool wits_has_key(const wits_described* part, wits_key key) {
    return part->keys >> key & 1;
}

/// The first setting of a key, or NULL.
const wits_setting* wits_setting_first(const wits_chart_builder* builder, const wits_described* part, wits_key key);

/// The next one of the same part and key, or NULL.
const wits_setting* wits_setting_next(const wits_chart_builder* builder, const wits_setting* setting);

/// The snippet of a key's first setting. It has no text if there is none.
wits_snippet wits_setting_snippet(const wits_chart_builder* builder, const wits_described* part, wits_key key);

/// Such as "state" or "transition".
const char* wits_kind_text(int kind);

#define WITS_DONE_PREFIX "done.state."
