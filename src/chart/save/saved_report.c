// Saves and loads a report that the game has not yet taken.
#include "chart/save/saved.h"

// How many values a report's subject can have, or 0 if it has no subject.
static int subject_count(const wits_chart* chart, wits_report_kind kind) {
    switch (kind) {
    case WITS_REPORT_CALL:
    case WITS_REPORT_START:
    case WITS_REPORT_STOP: return wits_chart_count(chart, WITS_ACTION);
    case WITS_REPORT_UNHANDLED: return wits_chart_count(chart, WITS_EVENT);
    case WITS_REPORT_TRANSITION: return chart->rules.count;
    case WITS_REPORT_MESSAGE: return wits_chart_count(chart, WITS_MESSAGE);
    default: return 0;
    }
}

// Returns how many arguments follow, or -1 for a kind that has no list of them.
static int serialize_report(wits_serializer* stream, const wits_chart* chart, wits_report* report) {
    WITS_SERIALIZE_ID(stream, report->instance);
    WITS_SERIALIZE_WHOLE(stream, wits_report_kind, report->kind, 0, WITS_REPORT_MESSAGE);
    bool is_of_action = report->kind >= WITS_REPORT_CALL && report->kind <= WITS_REPORT_STOP;
    bool needs_state = report->kind <= WITS_REPORT_FINISHED && report->kind != WITS_REPORT_CALL;
    wits_serialize_int(stream, &report->state, needs_state ? 0 : WITS_NONE, chart->states[WITS_TOP].end - 1);
    wits_serialize_int(stream, &report->subject, is_of_action ? 0 : -1, subject_count(chart, report->kind) - 1);
    wits_serialize_u32(stream, &report->token);
    wits_serialize_int(stream, &report->cause, WITS_CAUSE_FORCE, wits_chart_count(chart, WITS_EVENT) - 1);
    wits_serialize_u32(stream, &report->tick);
    wits_serialize_time(stream, &report->time);
    bool has_list = !stream->status && is_of_action && report->kind != WITS_REPORT_STOP;
    return has_list ? wits_chart_length(chart, WITS_ACTION, report->subject) : -1;
}

void wits_write_report(wits_serializer* stream, const wits_chart* chart, const wits_report* report) {
    wits_report copy = *report;
    for (int i = 0, count = serialize_report(stream, chart, &copy); i < count; i++) {
        wits_serialize_double(stream, &(double){report->arguments[i]});
    }
}

void wits_read_report(wits_serializer* stream, const wits_chart* chart, wits_log* log) {
    wits_report report = {0};
    int count = serialize_report(stream, chart, &report);
    if (!wits_serializer_had_memory(stream, wits_log_grow(log, stream->allocator, 1, count + 1))) {
        return;
    }
    log->reports.items[log->reports.count++] = report;
    if (count >= 0) {
        log->arguments.items[log->arguments.count++] = count;
    }
    for (int i = 0; i < count; i++) {
        wits_serialize_double(stream, &log->arguments.items[log->arguments.count++]);
    }
}
