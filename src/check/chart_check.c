// Checks a chart by trying several searches, until one is conclusive.
//
// Most charts are small, and are explored exactly. Some are large only because of vars that affect no decision, which
// are then left out (cone-of-influence reduction). Others are large because their timers can be out of step in many
// ways. Those get an untimed search, in which timers can fall due in any order. What that search does not find cannot
// happen, and what it finds is replayed on a real instance. Only if a doubt remains is the whole budget spent on an
// exact search.
#include "check/explore/checker.h"

#include "base/error.h"
#include "base/maths.h"

enum {
    NODES_OF_A_TRIAL = 5000,
    UNTIMED_SHARE = 4, // An untimed search gets the budget divided by this.
};

typedef enum attempt {
    TRY_EXACT,
    TRY_WITHOUT_IRRELEVANT_VARS,
    TRY_UNTIMED,
    TRY_FULL_BUDGET,
    FALL_BACK_TO_UNTIMED,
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
    } else if (checker->ignores_irrelevant && checker->uses.growth) {
        wits_check_add_doubt(check, checker->uses.growth->snippet->source,
                             "'%s' could overflow in the end; all else was covered",
                             checker->uses.growth->snippet->text);
    }
}

// Keeps the findings of an untimed search only if all of them could be replayed.
static bool report_if_confirmed(wits_checker* checker, wits_check* check) {
    wits_check before = *check;
    report_doubts(checker, check);
    bool is_conclusive = wits_add_chart_findings(checker, check);
    if (!is_conclusive) {
        check->findings.count = before.findings.count;
        check->doubt = before.doubt;
        check->doubt_source = before.doubt_source;
        check->state_count = before.state_count;
    }
    return is_conclusive;
}

// Returns the next attempt to make. `has_untimed` is whether an untimed search has finished.
static attempt make_attempt(wits_checker* checker, wits_check* check, attempt now, bool* has_untimed) {
    int trial_nodes = wits_mini(checker->max_nodes, NODES_OF_A_TRIAL);
    checker->ignores_irrelevant = now > TRY_EXACT;
    checker->is_untimed = now == TRY_UNTIMED || now == FALL_BACK_TO_UNTIMED;
    checker->max_nodes = now < TRY_UNTIMED     ? trial_nodes
                         : checker->is_untimed ? wits_maxi(trial_nodes, checker->max_nodes / UNTIMED_SHARE)
                                               : checker->max_nodes;
    wits_checker_explore(checker);
    if (checker->has_stopped && !is_over_budget(checker)) {
        check->lacks_memory = true;
        return DONE;
    }
    if (now == TRY_EXACT && checker->uses.has_irrelevant && (checker->has_stopped || checker->doubt.status)) {
        return TRY_WITHOUT_IRRELEVANT_VARS;
    }
    if (now < TRY_UNTIMED && checker->has_stopped) {
        return wits_timer_count(checker->chart) > 0 || checker->chart->has_sends ? TRY_UNTIMED : TRY_FULL_BUDGET;
    }
    if (now == TRY_UNTIMED) {
        *has_untimed = !checker->has_stopped;
        return *has_untimed && report_if_confirmed(checker, check) ? DONE : TRY_FULL_BUDGET;
    }
    if (now == TRY_FULL_BUDGET && checker->has_stopped && *has_untimed) {
        check->ran_out = true;
        return FALL_BACK_TO_UNTIMED;
    }
    report_doubts(checker, check);
    wits_add_chart_findings(checker, check);
    return DONE;
}

void wits_check_add_chart(wits_check* check, const wits_chart* chart) {
    wits_checker* checker = WITS_NEW(&check->allocator, wits_checker, 1);
    bool has_untimed = false;
    check->lacks_memory |= !checker;
    for (attempt next = TRY_EXACT; checker && next != DONE;) {
        if (wits_checker_init(checker, chart, check)) {
            next = make_attempt(checker, check, next, &has_untimed);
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
