// A log that gathers reports for the game.
#pragma once

#include <wits/instances.h>

#include "base/memory.h"

/// Empty when zeroed. The arguments of calls and starts lie in order in one array, each list after its length. The
/// array may move as it grows, so reports point into it only once the log is sealed.
typedef struct wits_log {
    WITS_ARRAY(wits_report) reports;
    WITS_ARRAY(double) arguments;
    bool has_gaps; // There was no memory for some report.
} wits_log;

/// Makes room for more reports and arguments, or sets `has_gaps`.
bool wits_log_grow(wits_log* log, const wits_allocator* allocator, int reports, int arguments);

static inline void wits_log_add(wits_log* log, const wits_allocator* allocator, wits_report report) {
    if (log->reports.count < log->reports.capacity || wits_log_grow(log, allocator, 1, 0)) {
        log->reports.items[log->reports.count++] = report;
    }
}

/// For a call or a start.
void wits_log_add_call(wits_log* log, const wits_allocator* allocator, wits_report report, const double* arguments,
                       int count);

/// Moves all of `from` to the end of `log`.
void wits_log_absorb(wits_log* log, const wits_allocator* allocator, wits_log* from);

/// Points each report at its arguments.
void wits_log_seal(wits_log* log);

/// Empties the log, and keeps its memory.
void wits_log_clear(wits_log* log);

void wits_log_release(wits_log* log, const wits_allocator* allocator);
