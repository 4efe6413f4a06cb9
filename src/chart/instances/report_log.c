// Appending to, merging and sealing logs of reports.
#include "chart/instances/report_log.h"

#include <string.h>

bool wits_log_grow(wits_log* log, const wits_allocator* allocator, int reports, int arguments) {
    bool has_room = WITS_RESERVE(allocator, log->reports, (int64_t)log->reports.count + reports) &&
                    WITS_RESERVE(allocator, log->arguments, (int64_t)log->arguments.count + arguments);
    log->has_gaps |= !has_room;
    return has_room;
}

void wits_log_add_call(wits_log* log, const wits_allocator* allocator, wits_report report, const double* arguments,
                       int count) {
    if (wits_log_grow(log, allocator, 1, 1 + count)) {
        log->reports.items[log->reports.count++] = report;
        log->arguments.items[log->arguments.count++] = count;
        for (int i = 0; i < count; i++) {
            log->arguments.items[log->arguments.count++] = arguments[i];
        }
    }
}

void wits_log_absorb(wits_log* log, const wits_allocator* allocator, wits_log* from) {
    if (from->reports.count && wits_log_grow(log, allocator, from->reports.count, from->arguments.count)) {
        memcpy(log->reports.items + log->reports.count, from->reports.items,
               (size_t)from->reports.count * sizeof(wits_report));
        log->reports.count += from->reports.count;
        for (int i = 0; i < from->arguments.count; i++) {
            log->arguments.items[log->arguments.count++] = from->arguments.items[i];
        }
    }
    log->has_gaps |= from->has_gaps;
    wits_log_clear(from);
}

void wits_log_seal(wits_log* log) {
    for (int i = 0, used = 0; used < log->arguments.count; i++) {
        wits_report* report = &log->reports.items[i];
        if (report->kind == WITS_REPORT_CALL || report->kind == WITS_REPORT_START) {
            int count = (int)log->arguments.items[used++];
            report->arguments = count ? &log->arguments.items[used] : NULL;
            used += count;
        }
    }
}

void wits_log_clear(wits_log* log) {
    log->reports.count = 0;
    log->arguments.count = 0;
    log->has_gaps = false;
}

void wits_log_release(wits_log* log, const wits_allocator* allocator) {
    wits_release(allocator, log->reports.items);
    wits_release(allocator, log->arguments.items);
    *log = (wits_log){0};
}
