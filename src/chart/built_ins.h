// The names that `uses: agent` declares, as the chart compiler and the checker see them.
//
// The list itself is the world's: world/built_ins/declarations.c defines it. That file holds only data, so a program
// that uses charts alone links nothing else of the world.
#pragma once

#include <wits/chart.h>

typedef enum wits_built_in_fact {
    WITS_NEVER_NEGATIVE = 1, // Of an input. The checker tries no negative value.
    WITS_INSTANT = 2,        // Of an action. It is no activity, so any statement may call it.
    WITS_NEEDS_SIGHT = 4,    // Agents whose chart uses it get line-of-sight tests.
} wits_built_in_fact;

typedef struct wits_built_in {
    wits_name_kind kind;
    int facts;
    const char* name;
    const char* value; // An input's default, or an action's arguments, of which the first may be `place`.
} wits_built_in;

enum {
    /// Every `uses: agent` chart declares so many, and stored charts depend on that. Later names are on demand: only a
    /// chart that mentions one declares it.
    WITS_ALWAYS_DECLARED = 21,
    WITS_MAX_BUILT_INS = 128,
};

extern const wits_built_in wits_built_ins[];
extern const int wits_built_in_count;

/// NULL unless `uses` gave the chart this name.
const wits_built_in* wits_chart_built_in(const wits_chart* chart, wits_name_kind kind, int number);

/// The chart's number for an entry of wits_built_ins. -1 if the chart lacks that name, or hides it with its own.
int wits_chart_find_built_in(const wits_chart* chart, int id);

static inline bool wits_has_fact(const wits_built_in* built_in, wits_built_in_fact fact) {
    return built_in && (built_in->facts & (int)fact);
}
