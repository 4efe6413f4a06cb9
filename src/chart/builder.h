// The chart builder: a chart's parts and their settings, all still text. Only their shape is checked before compiling.
#pragma once

#include <wits/chart_builder.h>

#include "builder/builder.h"
#include "chart/import.h"

#define WITS_MAX_PARTS 4000000 // Parts and settings together.

/// The kind of a named part is its wits_name_kind. These are the other kinds.
enum {
    WITS_NAME_KINDS = WITS_MESSAGE + 1,
    WITS_PART_TRANSITION = WITS_NAME_KINDS,
    WITS_PART_CHOICE,
    WITS_PART_TOP,
    WITS_PART_REMOVED,
};

/// Its keys are wits_key, and a part's owner is the state that contains it.
struct wits_chart_builder {
    wits_builder core;
};

/// A builder with no parts, not even the top. NULL if there is no memory.
wits_chart_builder* wits_chart_builder_create_empty(const wits_allocator* allocator);

/// Adds a part. A transition or a choice needs an owner, and any other kind needs a name.
wits_part wits_builder_add(wits_chart_builder* builder, int kind, const char* name, const char* owner);

/// NULL for a part that is null or removed.
wits_described* wits_builder_part(const wits_chart_builder* builder, wits_part part);

/// Such as "state" or "transition".
const char* wits_kind_text(int kind);

#define WITS_DONE_PREFIX "done.state."
