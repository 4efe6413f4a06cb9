// Checks a chart by the first of several searches that settles it.
//
// Most charts are small, and are explored exactly. Some are large only because of vars that decide nothing, which are
// then left out. Others are large because their timers can be out of step in so many ways. Those are searched loosely,
// as if timers could fall due in any order: what that does not find cannot happen, and what it does find is played.
// Only if that leaves a doubt is the whole budget spent on an exact search.
#include "check/explore/checker.h"

#include "base/error.h"
#include "base/maths.h"

enum {
    NODES_OF_A_TRIAL = 5000,
    LOOSE_SHARE = 4, // A loose search has one part in so many of the budget.
};

typedef enum attempt {
    TRY_WHOLE,
    TRY_WITHOUT_IDLE_VARS,
    TRY_LOOSELY,
    TRY_AT_LENGTH,
    SETTLE_FOR_LOOSE,
    DONE,
} attempt;

static bool is_over_budget(const wits_checker* checker) {
    return checker->nodes.count == checker->max_nodes || checker->work_left < 0 || checker->budget.is_spent;
}

static const char* cause_of_size(const wits_checker* checker) {
    return checker->nodes.count > 8 * checker->key_facts.count ? "its timers can be out of step in very many ways"
           : checker->work_left < 0                            ? "its steps can go in very many ways"
                                                               : "its vars can take very many values";
}

static void report_doubts(const wits_checker* checker, wits_check* check) {
    const wits_error* doubt = &checker->doubt;
    check->state_count += checker->nodes.count;
    check->ran_out |= checker->has_stopped && is_over_budget(checker);
    check->lacks_memory |= checker->has_stopped && !is_over_budget(checker);
    if (doubt->status) {
        wits_check_add_doubt(check, (wits_source){doubt->file[0] ? doubt->file : NULL, doubt->line, doubt->column},
                             "%s", doubt->message);
    } else if (checker->has_stopped) {
        wits_check_add_doubt(check, (wits_source){0}, "the search ran out of %s after %d situations, since %s",
                             checker->budget.is_spent ? "memory" : "budget", checker->nodes.count,
                             cause_of_size(checker));
    } else if (checker->ignores_idle && checker->uses.growth) {
        wits_check_add_doubt(check, checker->uses.growth->snippet->source,
                             "'%s' could overflow in the end; all else was covered",
                             checker->uses.growth->snippet->text);
    }
}

// Keeps what a loose search found only if all of it could be played.
static bool review_on_trial(wits_checker* checker, wits_check* check) {
    wits_check before = *check;
    report_doubts(checker, check);
    bool is_settled = wits_review_chart(checker, check);
    if (!is_settled) {
        check->findings.count = before.findings.count;
        check->doubt = before.doubt;
        check->doubt_source = before.doubt_source;
        check->state_count = before.state_count;
    }
    return is_settled;
}

// Returns the next to make. `has_loose` is whether a loose search has finished.
static attempt make_attempt(wits_checker* checker, wits_check* check, attempt now, bool* has_loose) {
    int trial_nodes = wits_mini(checker->max_nodes, NODES_OF_A_TRIAL);
    checker->ignores_idle = now > TRY_WHOLE;
    checker->is_loose = now == TRY_LOOSELY || now == SETTLE_FOR_LOOSE;
    checker->max_nodes = now < TRY_LOOSELY   ? trial_nodes
                         : checker->is_loose ? wits_maxi(trial_nodes, checker->max_nodes / LOOSE_SHARE)
                                             : checker->max_nodes;
    wits_checker_explore(checker);
    if (checker->has_stopped && !is_over_budget(checker)) {
        check->lacks_memory = true;
        return DONE;
    }
    if (now == TRY_WHOLE && checker->uses.has_idle && (checker->has_stopped || checker->doubt.status)) {
        return TRY_WITHOUT_IDLE_VARS;
    }
    if (now < TRY_LOOSELY && checker->has_stopped) {
        return wits_timer_count(checker->chart) > 0 || checker->chart->has_sends ? TRY_LOOSELY : TRY_AT_LENGTH;
    }
    if (now == TRY_LOOSELY) {
        *has_loose = !checker->has_stopped;
        return *has_loose && review_on_trial(checker, check) ? DONE : TRY_AT_LENGTH;
    }
    if (now == TRY_AT_LENGTH && checker->has_stopped && *has_loose) {
        check->ran_out = true;
        return SETTLE_FOR_LOOSE;
    }
    report_doubts(checker, check);
    wits_review_chart(checker, check);
    return DONE;
}

void wits_check_add_chart(wits_check* check, const wits_chart* chart) {
    wits_checker* checker = WITS_NEW(&check->allocator, wits_checker, 1);
    bool has_loose = false;
    check->lacks_memory |= !checker;
    for (attempt next = TRY_WHOLE; checker && next != DONE;) {
        if (wits_checker_init(checker, chart, check)) {
            next = make_attempt(checker, check, next, &has_loose);
        } else {
            checker->has_stopped = true;
            report_doubts(checker, check);
            next = DONE;
        }
        wits_checker_release(checker);
    }
    wits_release(&check->allocator, checker);
    wits_check_doubt_reading(check, wits_chart_warning(chart, 0));
}

wits_check* wits_check_chart(const wits_chart* chart, const wits_check_options* options, wits_error* error) {
    if (!chart) {
        wits_fail(error, WITS_INVALID, "there is no chart to check");
        return NULL;
    }
    wits_check* check = wits_check_begin(options, error);
    if (check) {
        wits_check_add_chart(check, chart);
    }
    return check ? wits_check_end(check, error) : NULL;
}
