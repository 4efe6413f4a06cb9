// Finds likely typos among the state and event names of a table.
#include "load/chart/table_spelling.h"

#include "base/error.h"
#include "base/maths.h"
#include "chart/import.h"
#include "load/chart/table_unicode.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_COMPARISONS = 2000000, // Of two names. A table that needs more was not written by hand.
    SHORTEST_SUSPECT = 4,      // Shorter words are all near to each other.
    LONG_EVENT = 6,
    LONG_NAME = 8, // It may have two typos.
};

bool wits_spelling_note(wits_table_spelling* spelling, const wits_allocator* allocator, wits_table_column column,
                        const char* name, wits_source source) {
    wits_used_names* used = column == WITS_TABLE_EVENT ? &spelling->events : &spelling->states;
    int number = wits_names_find(&used->names, name, strlen(name));
    if (number < 0 && WITS_PUSH(allocator, used->uses, (wits_name_use){.first = source})) {
        number = wits_names_add(&used->names, allocator, name, strlen(name));
    }
    if (number >= 0) {
        used->uses.items[number].counts[column]++;
    }
    return number >= 0;
}

// Such as stage1 and stage2, move_n and move_nw, or locked and unlocked.
static bool differ_on_purpose(const char* a, const char* b) {
    size_t same = 0;
    while (a[same] && a[same] == b[same]) {
        same++;
    }
    const char* suffix = strrchr(a, '_');
    bool is_lettered = suffix && suffix < a + same && strlen(suffix) <= 3 && strlen(b + (suffix - a)) <= 3;
    bool is_numbered = (a[same] >= '0' && a[same] <= '9') || (b[same] >= '0' && b[same] <= '9');
    const char* longer = strlen(a) > strlen(b) ? a : b;
    return is_lettered || is_numbered || (strlen(longer) > 2 && strcmp(longer + 2, longer == a ? b : a) == 0);
}

static bool is_typo_for(const char* wrong, const char* right) {
    size_t length = strlen(wrong);
    int letters[] = {wits_count_code_points(wrong), wits_count_code_points(right)};
    int longer = wits_maxi(letters[0], letters[1]);
    if (letters[0] == letters[1] && length != strlen(right) && wits_is_same_nfkd(wrong, right)) {
        return true; // Such as the full-width letters of an East Asian keyboard.
    }
    if (longer < SHORTEST_SUSPECT || abs(letters[0] - letters[1]) > 2) {
        return false;
    }
    wits_guess guess = {.wrong = wrong, .length = length};
    wits_guess_offer(&guess, right);
    return guess.distance > 0 && guess.distance <= (longer < LONG_NAME ? 1 : 2) && !differ_on_purpose(wrong, right);
}

static bool is_never_left(const wits_used_names* states, int state) {
    return states->uses.items[state].counts[WITS_TABLE_STATE] == 0;
}

static bool is_never_entered(const wits_used_names* states, int state) {
    return states->uses.items[state].counts[WITS_TABLE_NEXT] == 0;
}

static int count_of_uses(const wits_used_names* used, int number) {
    const int* counts = used->uses.items[number].counts;
    return counts[WITS_TABLE_STATE] + counts[WITS_TABLE_EVENT] + counts[WITS_TABLE_NEXT];
}

// Short words such as heal and hear are all near to each other, so of those only swapped letters count.
static bool is_typo_for_event(const char* wrong, const char* right) {
    bool has_same_letters =
        strlen(wrong) == strlen(right) && !wrong[strspn(wrong, right)] && !right[strspn(right, wrong)];
    return (wits_count_code_points(right) >= LONG_EVENT || has_same_letters) && is_typo_for(wrong, right);
}

// A name with at least `least_uses` uses for which the suspect may be a typo, or -1.
static int find_intended_name(const wits_used_names* used, int suspect, int least_uses,
                              bool (*is_typo)(const char* wrong, const char* right), int* budget) {
    for (int i = 0; i < used->uses.count && --*budget > 0; i++) {
        if (i != suspect && count_of_uses(used, i) >= least_uses &&
            is_typo(used->names.list.items[suspect], used->names.list.items[i])) {
            return i;
        }
    }
    return -1;
}

static wits_status check_state_spelling(const wits_used_names* states, int state, int* budget,
                                        wits_chart_builder* builder, wits_error* error) {
    bool is_dead_end = is_never_left(states, state);
    int meant =
        is_dead_end || is_never_entered(states, state) ? find_intended_name(states, state, 1, is_typo_for, budget) : -1;
    if (meant < 0) {
        return WITS_OK;
    }
    char* const* names = states->names.list.items;
    wits_source source = states->uses.items[state].first;
    int line = states->uses.items[meant].first.line;
    if (is_dead_end && meant > 0 && is_never_entered(states, meant)) { // The first state is entered by starting.
        return wits_fail_at(error, WITS_INVALID, source,
                            "no rule leaves '%s', and none leads to '%s' on line %d; spell the two alike", names[state],
                            names[meant], line);
    }
    return wits_builder_warn(builder, source, "no rule %s '%s'; did you mean '%s', as on line %d?",
                             is_dead_end ? "leaves" : "leads to", names[state], names[meant], line)
               ? WITS_OK
               : wits_fail_memory(error);
}

wits_status wits_spelling_check(const wits_table_spelling* spelling, wits_chart_builder* builder, wits_error* error) {
    int budget = MAX_COMPARISONS;
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < spelling->states.uses.count; i++) {
        status = check_state_spelling(&spelling->states, i, &budget, builder, error);
    }
    const wits_used_names* events = &spelling->events;
    for (int i = 0; !status && i < events->uses.count; i++) {
        int meant = count_of_uses(events, i) == 1 ? find_intended_name(events, i, 2, is_typo_for_event, &budget) : -1;
        if (meant >= 0 && !wits_builder_warn(builder, events->uses.items[i].first,
                                             "only this rule has the event '%s'; did you mean '%s', as on line %d?",
                                             events->names.list.items[i], events->names.list.items[meant],
                                             events->uses.items[meant].first.line)) {
            status = wits_fail_memory(error);
        }
    }
    return status;
}

void wits_spelling_release(wits_table_spelling* spelling, const wits_allocator* allocator) {
    wits_used_names* both[] = {&spelling->states, &spelling->events};
    for (int i = 0; i < WITS_COUNT_OF(both); i++) {
        wits_names_release(&both[i]->names, allocator);
        wits_release(allocator, both[i]->uses.items);
    }
}
