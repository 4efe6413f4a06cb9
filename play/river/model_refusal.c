// The puzzle only says yes or no. So every crew is tried in every position, and the rule is found from the answers: it
// is a limit on some measure of a crew, which no crew that may cross goes over.
#include "river/model_refusal.h"

#include "common/basics.h"

#include <limits.h>

typedef enum measure {
    DEVILS_OUTNUMBER,
    FEW_PRIESTS,
    FEW_DEVILS,
    FEW_ABOARD,
    MANY_ABOARD,
    MANY_DEVILS,
    MANY_PRIESTS,
    PRIESTS_OUTNUMBER,
    IS_MIXED,
    MEASURES,
} measure;

// Where a rule holds, from the widest.
typedef enum scope {
    EVERYWHERE,
    THIS_WAY,
    HERE,
    SCOPES,
} scope;

typedef struct attempt {
    crew aboard;
    bool is_allowed;
} attempt;

static int measured(measure by, crew of) {
    const int values[MEASURES] = {
        [DEVILS_OUTNUMBER] = of.priests > 0 && of.devils > of.priests,
        [FEW_PRIESTS] = -of.priests,
        [FEW_DEVILS] = -of.devils,
        [FEW_ABOARD] = -of.priests - of.devils,
        [MANY_ABOARD] = of.priests + of.devils,
        [MANY_DEVILS] = of.devils,
        [MANY_PRIESTS] = of.priests,
        [PRIESTS_OUTNUMBER] = of.devils > 0 && of.priests > of.devils,
        [IS_MIXED] = of.priests > 0 && of.devils > 0,
    };
    return values[by];
}

static char* rule_in_words(measure by, int limit) {
    const char* plural = abs(limit) == 1 ? "" : "s";
    const char* kind = by == FEW_PRIESTS || by == MANY_PRIESTS ? "priest" : "devil";
    switch (by) {
    case DEVILS_OUTNUMBER: return text_of("devils may not outnumber priests in the boat");
    case PRIESTS_OUTNUMBER: return text_of("priests may not outnumber devils in the boat");
    case IS_MIXED: return text_of("priests and devils may not share the boat");
    case FEW_ABOARD: return text_of("the boat needs a crew of at least %d", -limit);
    case MANY_ABOARD: return text_of("the boat takes a crew of at most %d", limit);
    case FEW_PRIESTS:
    case FEW_DEVILS: return text_of("the boat needs at least %d %s%s", -limit, kind, plural);
    default:
        return limit ? text_of("the boat takes at most %d %s%s", limit, kind, plural)
                     : text_of("the boat takes no %ss", kind);
    }
}

static bool is_boat_right(const river_rules* rules, const river_state* state) {
    return wits_puzzle_get(rules->puzzle, state, rules->boat_var, 0);
}

// Of every crew that the boat's bank can provide.
static void add_attempts(attempt** attempts, const river_rules* rules, const river_state* from) {
    crew there = river_rules_bank(rules, from, is_boat_right(rules, from));
    for (int priests = 0; priests <= there.priests; priests++) {
        for (int devils = !priests; devils <= MIN(there.devils, rules->party.seats - priests); devils++) {
            river_state trial = *from;
            crew aboard = {priests, devils};
            arrput(*attempts, ((attempt){aboard, river_rules_play(rules, &trial, aboard)}));
        }
    }
}

static attempt* attempts_within(scope where, const river_rules* rules, const river_state* from) {
    attempt* attempts = NULL;
    add_attempts(&attempts, rules, from);
    for (int i = 0; where != HERE && i < wits_solver_state_count(rules->solver); i++) {
        river_state state;
        wits_solver_state(rules->solver, i, &state);
        if (wits_puzzle_judge(rules->puzzle, &state, NULL) == WITS_OUTCOME_GOING_ON &&
            (where == EVERYWHERE || is_boat_right(rules, &state) == is_boat_right(rules, from))) {
            add_attempts(&attempts, rules, &state);
        }
    }
    return attempts;
}

// INT_MAX if no crew may cross.
static int limit_of(measure by, const attempt* attempts) {
    int limit = INT_MIN;
    for (int i = 0; i < LENGTH_OF(attempts); i++) {
        limit = attempts[i].is_allowed ? MAX(limit, measured(by, attempts[i].aboard)) : limit;
    }
    return limit == INT_MIN ? INT_MAX : limit;
}

// Of the limits that the crew goes over, the one that accounts for the most refusals. NULL if there is none.
static char* broken_rule(const attempt* attempts, crew refused) {
    measure best = MEASURES;
    int most = 0;
    for (measure by = 0; by < MEASURES; by++) {
        int limit = limit_of(by, attempts);
        int count = 0;
        for (int i = 0; measured(by, refused) > limit && i < LENGTH_OF(attempts); i++) {
            count += measured(by, attempts[i].aboard) > limit;
        }
        best = count > most ? by : best;
        most = MAX(most, count);
    }
    return most ? rule_in_words(best, limit_of(best, attempts)) : NULL;
}

char* river_refusal(const river_rules* rules, const river_state* from, crew refused) {
    const char* const openings[SCOPES] = {
        "By the rules", is_boat_right(rules, from) ? "On the way across" : "On the way back", "From here"};
    for (scope where = EVERYWHERE; where < SCOPES; where++) {
        attempt* attempts = attempts_within(where, rules, from);
        SCOPED char* rule = broken_rule(attempts, refused);
        arrfree(attempts);
        if (rule) {
            return text_of("%s, %s.", openings[where], rule);
        }
    }
    SCOPED char* who = river_crew_in_words(refused);
    return text_of("From here, the boat may not take just %s.", who);
}

char* river_crew_in_words(crew aboard) {
    SCOPED char* priests = text_of("%d priest%s", aboard.priests, aboard.priests == 1 ? "" : "s");
    SCOPED char* devils = text_of("%d devil%s", aboard.devils, aboard.devils == 1 ? "" : "s");
    return text_of("%s%s%s", aboard.priests ? priests : "", aboard.priests && aboard.devils ? " and " : "",
                   aboard.devils ? devils : "");
}
