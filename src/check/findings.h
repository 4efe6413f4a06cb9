// The findings of a check, as they are gathered.
#pragma once

#include <wits/check.h>

#include "base/text/names.h"

struct wits_check {
    wits_allocator allocator;
    wits_check_options options;
    wits_names texts;
    WITS_ARRAY(wits_finding) findings;
    WITS_ARRAY(const char**) lists; // Owns the findings' steps and settings.
    const char* doubt;              // The first reason that the check proves nothing.
    wits_source doubt_source;
    bool ran_out;
    bool lacks_memory;
    int64_t state_count;

    // A scene gives these to the findings of one of its charts.
    const char* owner;
    const char* chart;
    const char* const* settings;
    int setting_count;

    uint32_t allowed; // A bit for each kind of finding that is meant in the part of a scene that is being checked.
};

wits_check* wits_check_begin(const wits_check_options* options, wits_error* error);

/// Sorts the findings. If memory ran out during the check, this destroys the check and returns NULL.
wits_check* wits_check_end(wits_check* check, wits_error* error);

/// The check's own copy of a text. NULL for NULL, and if there is no memory.
const char* wits_check_keep(wits_check* check, const char* text);

/// Room for `count` texts that lasts as long as the check, or NULL.
const char** wits_check_list(wits_check* check, int count);

/// Adds a finding with this message, unless it is a duplicate. The check must own the steps; the rest is copied.
WITS_PRINTF(3, 4) void wits_check_add(wits_check* check, wits_finding finding, const char* format, ...);

WITS_PRINTF(3, 4) void wits_check_add_doubt(wits_check* check, wits_source source, const char* format, ...);

/// Adds a doubt for a loader's warning, since nothing is proved of a file that may have been misread. `warning` may be
/// NULL.
void wits_check_doubt_reading(wits_check* check, const wits_error* warning);

/// Adds what a chart's check finds: chart_check.c.
void wits_check_add_chart(wits_check* check, const wits_chart* chart);
