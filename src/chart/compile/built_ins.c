// The names that a chart has without declaring them.
#include "chart/compile/compile.h"

typedef struct built_in_name {
    wits_name_kind kind;
    const char* name;
    const char* value;
} built_in_name;

static const built_in_name agent_names[] = {
    {WITS_INPUT, "target_distance", "1e9"}, // WITS_FAR
    {WITS_INPUT, "target_visible", "false"},
    {WITS_INPUT, "home_distance", "0.0"},
    {WITS_INPUT, "health", "100.0"},
    {WITS_INPUT, "time", "0.0"},
    {WITS_EVENT, "hit", NULL},
    {WITS_EVENT, "died", NULL},
    {WITS_EVENT, "heard", NULL},
    {WITS_EVENT, "called", NULL},
    {WITS_EVENT, "target_seen", NULL},
    {WITS_EVENT, "target_lost", NULL},
    {WITS_EVENT, "target_forgotten", NULL},
    {WITS_ACTION, "patrol", "pace"},
    {WITS_ACTION, "chase", "pace"},
    {WITS_ACTION, "flee", "pace"},
    {WITS_ACTION, "attack", ""},
    {WITS_ACTION, "wander", "pace, half_x, half_z"},
    {WITS_ACTION, "go_to", "place, pace"},
    {WITS_ACTION, "go_home", "pace"},
    {WITS_ACTION, "search", "pace"},
    {WITS_ACTION, "shout", "radius"},
};

const char* wits_built_in_arguments(const char* action) {
    for (int i = 0; i < WITS_COUNT_OF(agent_names); i++) {
        if (agent_names[i].kind == WITS_ACTION && strcmp(agent_names[i].name, action) == 0) {
            return agent_names[i].value;
        }
    }
    return "";
}

static bool declare_unless_hidden(wits_compiler* compiler, built_in_name built_in) {
    const wits_chart* chart = compiler->chart;
    // Params, inputs, vars and places are all names in expressions, so any of them hides an input.
    const wits_names* rivals = built_in.kind == WITS_INPUT ? &chart->program.names : &chart->names[built_in.kind];
    wits_declaration declaration = {.name = {.text = built_in.name}, .value = {.text = built_in.value}};
    return wits_names_find(rivals, built_in.name, strlen(built_in.name)) >= 0 ||
           wits_declare_name(compiler, built_in.kind, declaration, true);
}

bool wits_declare_used(wits_compiler* compiler) {
    wits_snippet uses = wits_setting_snippet(compiler->builder, wits_part_of(compiler, WITS_TOP), WITS_KEY_USES);
    if (uses.text && strcmp(uses.text, "agent") != 0) {
        return wits_refuse(compiler, uses.source, "'uses' takes 'agent', not '%s'", uses.text);
    }
    for (int i = 0; uses.text && i < WITS_COUNT_OF(agent_names); i++) {
        const char* name = agent_names[i].name;
        int own = wits_names_find(&compiler->chart->names[agent_names[i].kind], name, strlen(name));
        if (own >= 0) {
            compiler->chart->entries[agent_names[i].kind].items[own].is_hiding = true;
        }
        if (!declare_unless_hidden(compiler, agent_names[i])) {
            return false;
        }
    }
    return true;
}

static bool declare_event(wits_compiler* compiler, const char* name, int* event) {
    bool is_declared = declare_unless_hidden(compiler, (built_in_name){WITS_EVENT, name, NULL});
    *event = wits_names_find(&compiler->chart->names[WITS_EVENT], name, strlen(name));
    return is_declared;
}

static bool declare_done_event(wits_compiler* compiler, int state) {
    compiler->text.count = 0;
    return wits_append(compiler, WITS_DONE_PREFIX) && wits_append(compiler, wits_state_name(compiler->chart, state)) &&
           declare_event(compiler, compiler->text.items, &compiler->chart->states[state].done_event);
}

static bool can_be_done(const wits_chart* chart, int number) {
    const wits_state* state = &chart->states[number];
    for (int child = number + 1; child < state->end; child = chart->states[child].end) {
        if (chart->states[child].kind == WITS_STATE_FINAL) {
            return true;
        }
    }
    return state->kind == WITS_STATE_PARALLEL;
}

static void link_events(wits_compiler* compiler) {
    wits_chart* chart = compiler->chart;
    int any = wits_find_by_prefix(chart, "", 0);
    for (int event = 0; any >= 0 && event < chart->entries[WITS_EVENT].count; event++) {
        const char* name = wits_chart_name(chart, WITS_EVENT, event);
        chart->entries[WITS_EVENT].items[event].prefix_event =
            event == any ? -1 : wits_find_by_prefix(chart, name, strlen(name) - 1);
    }
    chart->any_event = wits_part_of(compiler, WITS_TOP)->name.is_script ? any : -1;
}

bool wits_declare_chart_events(wits_compiler* compiler) {
    wits_chart* chart = compiler->chart;
    bool is_declared = declare_event(compiler, "finished", &chart->finished_event) &&
                       declare_event(compiler, "failed", &chart->failed_event);
    chart->first_done_event = chart->entries[WITS_EVENT].count;
    for (int state = 0; is_declared && state < chart->states[WITS_TOP].end; state++) {
        is_declared = !can_be_done(chart, state) || declare_done_event(compiler, state);
    }
    if (is_declared) {
        link_events(compiler);
    }
    return is_declared;
}
