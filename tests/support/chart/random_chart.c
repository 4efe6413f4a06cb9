#include "support/chart/random_chart.h"

#define PICK(random, list) (list)[wits_random_below(random, WITS_COUNT_OF(list))]

static const char* const state_names[MOST_STATES] = {"s0", "s1", "s2", "s3", "s4",  "s5",
                                                     "s6", "s7", "s8", "s9", "s10", "s11"};

static bool one_in(wits_random* random, uint64_t count) {
    return wits_random_below(random, count) == 0;
}

static void add_random_transition(wits_chart_builder* builder, wits_random* random, const char* from) {
    static const char* const events[] = {"a", "b", "finished", "a", NULL, NULL, NULL};
    static const char* const conditions[] = {"x > 0.9",
                                             "x < 0.1 and n > 0",
                                             "flag and in(s3)",
                                             "flag and x * x > 0.8",
                                             "n == 2",
                                             "x > 0.7 and random(0, 1) < 0.2",
                                             "1 / (x - 0.5) > 9",
                                             "since(s2) > 0.4 and flag",
                                             "since(s5) < 0.2",
                                             "event_value > 0",
                                             NULL};
    static const char* const delays[] = {"0.1", "random(0.05, 0.6)", "0.25 + n", "0.05",
                                         "0.2", "x + 0.01",          "0.15",     NULL};
    static const char* const statements[] = {"n = (n + 1) % 4", "raise b", "act(x)", NULL, NULL};
    const char* on = PICK(random, events);
    const char* when = PICK(random, conditions);
    wits_key timer = when && one_in(random, 3)  ? WITS_KEY_HELD
                     : !on && one_in(random, 3) ? WITS_KEY_EVERY
                                                : WITS_KEY_AFTER;
    const char* to = on && one_in(random, 6) ? NULL : PICK(random, state_names);
    wits_part rule = wits_chart_add_transition(builder, from, on, when, to);
    wits_chart_set(builder, rule, timer, on || when ? PICK(random, delays) : "0.3");
    wits_chart_set(builder, rule, WITS_KEY_DO, PICK(random, statements));
}

static void add_behaviour(wits_chart_builder* builder, wits_random* random, wits_part state, const char* name,
                          bool is_bare) {
    if (is_bare && !one_in(random, MOST_STATES)) {
        for (uint32_t rules = wits_random_below(random, 4); rules > 0; rules--) {
            const char* on = one_in(random, 2) ? "a" : "b";
            wits_chart_add_transition(builder, name, on, NULL, PICK(random, state_names));
        }
        return;
    }
    wits_chart_set(builder, state, WITS_KEY_DURING, one_in(random, 2) ? "act(n)" : NULL);
    for (uint32_t rules = wits_random_below(random, 3); rules > 0; rules--) {
        add_random_transition(builder, random, name);
    }
}

// The last two states have no children, so they can be a history and a final state.
static void add_random_states(wits_chart_builder* builder, wits_random* random, bool is_bare) {
    wits_part parts[MOST_STATES];
    bool has_child[MOST_STATES] = {false};
    bool is_parallel[MOST_STATES] = {false};
    for (int i = 0; i < MOST_STATES; i++) {
        int parent = is_bare ? -1 : (int)wits_random_below(random, (uint64_t)(i < 10 ? i : 10) + 1) - 1;
        parts[i] = wits_chart_add_state(builder, state_names[i], parent < 0 ? NULL : state_names[parent]);
        if (i == 10 && parent >= 0 && has_child[parent]) {
            wits_chart_set(builder, parts[i], WITS_KEY_HISTORY, one_in(random, 2) ? "deep" : "shallow");
            continue;
        }
        if (i == 11 && (parent < 0 || !is_parallel[parent]) && one_in(random, 3)) {
            wits_chart_set(builder, parts[i], WITS_KEY_FINAL, "true");
            continue;
        }
        if (parent >= 0) {
            has_child[parent] = true;
            is_parallel[parent] |= one_in(random, 4);
            wits_chart_set(builder, parts[parent], WITS_KEY_PARALLEL, is_parallel[parent] ? "true" : NULL);
        }
        add_behaviour(builder, random, parts[i], state_names[i], is_bare);
    }
}

wits_chart* random_chart(wits_random* random, bool is_bare) {
    wits_chart_builder* builder = wits_chart_builder_create("random", NULL);
    wits_chart_declare(builder, WITS_INPUT, "x", "0.4");
    wits_chart_declare(builder, WITS_INPUT, "flag", "false");
    wits_chart_declare(builder, WITS_VAR, "n", "0");
    wits_chart_declare(builder, WITS_EVENT, "a", NULL);
    wits_chart_declare(builder, WITS_EVENT, "b", NULL);
    wits_chart_declare(builder, WITS_ACTION, "act", "value");
    add_random_states(builder, random, is_bare);
    wits_error error;
    wits_chart* chart = wits_chart_compile(builder, NULL, &error);
    wits_chart_builder_destroy(builder);
    if (!chart) {
        fail_msg("%s", error.message);
    }
    return chart;
}
