// Runs a chart's expressions and statements (SCXML's executable content), and writes the messages of their failures.
#include "chart/interpret/interpreter.h"

#include "base/error.h"
#include "expr/parser.h"
#include "expr/random.h"

#include <stdio.h>

static void record_failure(wits_run* run, int state, wits_snippet at, const char* cause) {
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
    run->failed_in = state;
    run->failure_kind = WITS_FAILS_TO_COMPUTE;
    run->unentered = (wits_index_range){0};
    run->lifecycle = WITS_LIFECYCLE_FAILED;
}

void wits_run_fail_as(wits_run* run, wits_failure_kind kind, int state, wits_snippet at, const char* format, ...) {
    if (run->lifecycle != WITS_LIFECYCLE_FAILED) {
        wits_error cause;
        va_list arguments;
        va_start(arguments, format);
        wits_fail_with(&cause, WITS_FAILED, at.source, format, arguments);
        va_end(arguments);
        record_failure(run, state, at, cause.message);
        run->failure_kind = kind;
    }
}

void wits_run_fail_fault(wits_run* run, int state, wits_snippet at) {
    wits_error cause;
    wits_fail_fault(&run->frame, WITS_FAILED, at.source, &cause);
    run->frame.fault = WITS_FAULT_NONE;
    record_failure(run, state, at, cause.message);
}

wits_fault wits_run_function(const wits_frame* frame, int function, wits_cell a, wits_cell b, wits_cell* result) {
    const wits_run* run = frame->context;
    switch (function) {
    case WITS_FUNCTION_SCRIPT_IN:
    case WITS_FUNCTION_IN: return wits_give_int(run->active[wits_slot_of(run->chart, a.i)] == a.i, result);
    case WITS_FUNCTION_RANDOM: return wits_call_random(run->hooks->draw_float, run->context, a.f, b.f, result);
    case WITS_FUNCTION_RANDOM_INT: return wits_call_random_int(run->hooks->draw_int, run->context, a.i, b.i, result);
    case WITS_FUNCTION_HAS_PASSED: return wits_give_int(wits_run_is_due(run, &run->chart->clocks.items[a.i]), result);
    case WITS_FUNCTION_HAS_NOT_PASSED:
        return wits_give_int(!wits_run_is_due(run, &run->chart->clocks.items[a.i]), result);
    default: return wits_give_float(run->event_value, result);
    }
}

bool wits_run_call(wits_run* run, int state, const wits_statement* call, wits_report_kind kind, uint32_t token) {
    const wits_chart* chart = run->chart;
    double arguments[WITS_MAX_ARGUMENTS];
    int count = call->arguments.end - call->arguments.first;
    for (int i = 0; i < count; i++) {
        int node = chart->numbers.items[call->arguments.first + i];
        arguments[i] = run->lifecycle == WITS_LIFECYCLE_FAILED ? 0 : wits_evaluate_number(&run->frame, node);
        if (run->frame.fault) {
            wits_run_fail_fault(run, state, call->snippet);
        }
        if (!isfinite(arguments[i])) {
            wits_run_fail(run, state, call->snippet, "argument %d is not a finite number", i + 1);
        }
    }
    if (run->lifecycle == WITS_LIFECYCLE_FAILED) {
        return false;
    }
    if (wits_run_reports(run, kind)) {
        wits_report report = wits_run_new_report(run, kind, state, call->subject, token);
        wits_log_add_call(run->log, run->allocator, report, arguments, count);
    }
    return true;
}

void wits_run_raise(wits_run* run, int state, int event, wits_snippet at) {
    if (run->raised_end - run->raised_first == WITS_MAX_RAISED) {
        wits_run_fail_as(run, WITS_FAILS_TO_SETTLE, state, at,
                         "the chart never settles: over %d raised events are waiting", WITS_MAX_RAISED);
    } else {
        run->raised[run->raised_end++ % WITS_MAX_RAISED] = event;
    }
}

static void send_to_itself(wits_run* run, int state, const wits_statement* send) {
    wits_status status = run->hooks->send(run->context, send->subject, send->send_id, send->delay);
    if (status == WITS_TOO_LARGE) {
        wits_run_fail(run, state, send->snippet, "over %d sent events are waiting", WITS_MAX_SENT);
    } else if (status) {
        wits_run_fail(run, state, send->snippet, "%s", wits_status_text(status));
    }
}

// The first clause from this one on whose condition holds, or else the `endif`.
static int pick_clause(wits_run* run, int state, int clause) {
    const wits_statement* statements = run->chart->statements.items;
    while (statements[clause].subject >= 0 &&
           !wits_run_evaluate(run, state, statements[clause].subject, &statements[clause].snippet).i) {
        clause = statements[clause].next_clause;
    }
    return clause;
}

void wits_run_block(wits_run* run, int state, wits_index_range block) {
    for (int i = block.first; i < block.end && run->lifecycle != WITS_LIFECYCLE_FAILED; i++) {
        const wits_statement* statement = &run->chart->statements.items[i];
        switch (statement->kind) {
        case WITS_STATEMENT_ASSIGN: wits_run_evaluate(run, state, statement->subject, &statement->snippet); break;
        case WITS_STATEMENT_RAISE: wits_run_raise(run, state, statement->subject, statement->snippet); break;
        case WITS_STATEMENT_CALL: wits_run_call(run, state, statement, WITS_REPORT_CALL, 0); break;
        case WITS_STATEMENT_LOG: wits_run_report(run, WITS_REPORT_MESSAGE, state, statement->subject, 0); break;
        case WITS_STATEMENT_SEND: send_to_itself(run, state, statement); break;
        case WITS_STATEMENT_CANCEL:
            if (run->chart->has_sends) {
                run->hooks->cancel(run->context, statement->send_id);
            }
            break;
        case WITS_STATEMENT_IF: i = pick_clause(run, state, i); break;
        // The previous clause has run, so this one is skipped.
        case WITS_STATEMENT_ELSE: i = statement->next_clause - 1; break;
        case WITS_STATEMENT_END_IF: break;
        }
    }
}
