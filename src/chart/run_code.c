// Runs a chart's expressions and statements, and words their failures.
#include "chart/run.h"

#include "base/error.h"
#include "expr/parser.h"

#include <stdio.h>

static void record_failure(wits_run* run, int state, wits_phrase at, const char* cause) {
    if (state < 0) {
        wits_fail_at(&run->failure, WITS_FAILED, at.source, "%s", cause);
    } else {
        wits_fail_at(&run->failure, WITS_FAILED, at.source, "state '%s': %s", wits_state_name(run->chart, state),
                     cause);
    }
    if (at.text) {
        wits_error_quote(&run->failure, at.text);
    }
    run->failed_at = at.source;
    run->life = WITS_LIFE_FAILED;
}

void wits_run_fail(wits_run* run, int state, wits_phrase at, const char* format, ...) {
    if (run->life != WITS_LIFE_FAILED) {
        wits_error cause;
        va_list arguments;
        va_start(arguments, format);
        wits_fail_with(&cause, WITS_FAILED, at.source, format, arguments);
        va_end(arguments);
        record_failure(run, state, at, cause.message);
    }
}

void wits_run_fail_fault(wits_run* run, int state, wits_phrase at) {
    wits_error cause;
    wits_fail_fault(&run->frame, WITS_FAILED, at.source, &cause);
    run->frame.fault = WITS_FAULT_NONE;
    record_failure(run, state, at, cause.message);
}

wits_fault wits_run_function(const wits_frame* frame, int function, wits_cell a, wits_cell b, wits_cell* result) {
    const wits_run* run = frame->context;
    switch (function) {
    case WITS_FUNCTION_IN: return wits_give_int(run->active[wits_slot_of(run->chart, a.i)] == a.i, result);
    case WITS_FUNCTION_RANDOM:
        return a.f <= b.f && isfinite(a.f) && isfinite(b.f)
                   ? wits_give_float(run->fate->draw_float(run->context, a.f, b.f), result)
                   : WITS_FAULT_BOUNDS;
    case WITS_FUNCTION_RANDOM_INT:
        return a.i <= b.i ? wits_give_int(run->fate->draw_int(run->context, a.i, b.i), result) : WITS_FAULT_BOUNDS;
    default: return wits_give_float(run->event_value, result);
    }
}

bool wits_run_call(wits_run* run, int state, const wits_statement* call, wits_report_kind kind, uint32_t token) {
    const wits_chart* chart = run->chart;
    double arguments[WITS_MAX_ARGUMENTS];
    int count = call->arguments.end - call->arguments.first;
    for (int i = 0; i < count; i++) {
        int node = chart->numbers.items[call->arguments.first + i];
        wits_cell value = wits_run_evaluate(run, state, node, &call->phrase);
        arguments[i] = wits_cell_number(value, chart->program.nodes.items[node].type);
        if (!isfinite(arguments[i])) {
            wits_run_fail(run, state, call->phrase, "argument %d is not a finite number", i + 1);
        }
    }
    if (run->life == WITS_LIFE_FAILED) {
        return false;
    }
    if (run->reported_kinds >> kind & 1) {
        wits_report report = {run->id, kind, state, call->subject, token, NULL};
        wits_log_add(run->log, run->allocator, report, arguments, count);
    }
    return true;
}

void wits_run_raise(wits_run* run, int state, int event, wits_phrase at) {
    if (run->raised_end - run->raised_first == WITS_MAX_RAISED) {
        wits_run_fail(run, state, at, "the chart never settles: over %d raised events are waiting", WITS_MAX_RAISED);
    } else {
        run->raised[run->raised_end++ % WITS_MAX_RAISED] = event;
    }
}

void wits_run_block(wits_run* run, int state, wits_span block) {
    for (int i = block.first; i < block.end && run->life != WITS_LIFE_FAILED; i++) {
        const wits_statement* statement = &run->chart->statements.items[i];
        switch (statement->kind) {
        case WITS_STATEMENT_ASSIGN: wits_run_evaluate(run, state, statement->subject, &statement->phrase); break;
        case WITS_STATEMENT_RAISE: wits_run_raise(run, state, statement->subject, statement->phrase); break;
        case WITS_STATEMENT_CALL: wits_run_call(run, state, statement, WITS_REPORT_CALL, 0); break;
        }
    }
}
