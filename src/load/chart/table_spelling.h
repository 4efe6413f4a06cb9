// Typo detection for tables. A table declares no names, so a typo would silently make a new state or event.
#pragma once

#include <wits/chart_builder.h>

#include "base/text/names.h"

typedef enum wits_table_column {
    WITS_TABLE_STATE,
    WITS_TABLE_EVENT,
    WITS_TABLE_NEXT,
    WITS_TABLE_COLUMNS
} wits_table_column;

typedef struct wits_name_use {
    wits_source first;
    int counts[WITS_TABLE_COLUMNS]; // Of the cells that hold it.
} wits_name_use;

typedef struct wits_used_names {
    wits_names names;
    WITS_ARRAY(wits_name_use) uses;
} wits_used_names;

/// Empty when zeroed.
typedef struct wits_table_spelling {
    wits_used_names states, events;
} wits_table_spelling;

/// Call it for each cell of each rule, in order of wits_table_column. False if there is no memory.
bool wits_spelling_note(wits_table_spelling* spelling, const wits_allocator* allocator, wits_table_column column,
                        const char* name, wits_source source);

/// Fails for a certain typo, and warns of likely ones.
wits_status wits_spelling_check(const wits_table_spelling* spelling, wits_chart_builder* builder, wits_error* error);

void wits_spelling_release(wits_table_spelling* spelling, const wits_allocator* allocator);
