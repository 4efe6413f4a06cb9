// A chart's description: parts, each with its settings, all still text. Only their shape is checked before compiling.
#pragma once

#include <wits/chart_builder.h>

#include "expr/program.h"

/// A part that has a name is of that name's wits_name_kind. These are the others.
enum {
    WITS_NAME_KINDS = WITS_PLACE + 1,
    WITS_PART_TRANSITION = WITS_NAME_KINDS,
    WITS_PART_CHOICE,
    WITS_PART_TOP,
};

typedef struct wits_setting {
    wits_key key;
    wits_phrase phrase;
    int next; // The part's next setting, or -1.
} wits_setting;

typedef struct wits_described {
    int kind;
    wits_phrase name;  // Its source is the part's. A transition or a choice has no text.
    const char* owner; // The state that holds it, or NULL.
    int first_setting, last_setting;
    uint32_t keys; // Those that are set, as bits.
} wits_described;

struct wits_chart_builder {
    wits_allocator allocator;
    wits_names texts;                 // Owns all text, file names included.
    WITS_ARRAY(wits_described) parts; // The top is the first.
    WITS_ARRAY(wits_setting) settings;
    wits_source source; // Of what is added next.
    wits_error fault;   // The first one.
};

/// The first setting of a key, or NULL.
const wits_setting* wits_setting_first(const wits_chart_builder* builder, const wits_described* part, wits_key key);

/// The next one of the same part and key, or NULL.
const wits_setting* wits_setting_next(const wits_chart_builder* builder, const wits_setting* setting);

/// The phrase of a key's first setting. It has no text if there is none.
wits_phrase wits_setting_phrase(const wits_chart_builder* builder, const wits_described* part, wits_key key);

/// Such as "state" or "transition".
const char* wits_kind_text(int kind);
