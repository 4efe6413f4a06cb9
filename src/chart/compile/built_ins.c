// Declares the names that a chart has without declaring them itself: those of `uses: agent`, and its own events.
#include "chart/compile/compile.h"

const wits_built_in* wits_chart_built_in(const wits_chart* chart, wits_name_kind kind, int number) {
    const char* name = wits_chart_is_built_in(chart, kind, number) ? wits_chart_name(chart, kind, number) : NULL;
    for (int id = 0; name && id < wits_built_in_count; id++) {
        if (wits_built_ins[id].kind == kind && strcmp(wits_built_ins[id].name, name) == 0) {
            return &wits_built_ins[id];
        }
    }
    return NULL;
}

int wits_chart_find_built_in(const wits_chart* chart, int id) {
    int number = wits_chart_find(chart, wits_built_ins[id].kind, wits_built_ins[id].name, NULL);
    return wits_chart_is_built_in(chart, wits_built_ins[id].kind, number) ? number : -1;
}

static bool declare_unless_hidden(wits_compiler* compiler, wits_built_in built_in) {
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
    for (int id = 0; uses.text && id < WITS_ALWAYS_DECLARED; id++) {
        wits_built_in built_in = wits_built_ins[id];
        int own = wits_names_find(&compiler->chart->names[built_in.kind], built_in.name, strlen(built_in.name));
        if (own >= 0) {
            compiler->chart->entries[built_in.kind].items[own].is_hiding = true;
        }
        if (!declare_unless_hidden(compiler, built_in)) {
            return false;
        }
    }
    return true;
}

bool wits_may_demand_built_ins(const wits_chart_builder* builder) {
    return wits_built_in_count > WITS_ALWAYS_DECLARED && wits_has_key(&builder->core.parts.items[0], WITS_KEY_USES);
}

// Included events merge with built-in ones. Those that are on demand keep the numbers that they got as included events.
void wits_merge_included_events(wits_compiler* compiler, int first_included) {
    wits_chart* chart = compiler->chart;
    int end = wits_may_demand_built_ins(compiler->chart_builder) ? wits_built_in_count : 0;
    for (int id = WITS_ALWAYS_DECLARED; id < end; id++) {
        const wits_built_in* built_in = &wits_built_ins[id];
        int event = built_in->kind == WITS_EVENT ? wits_chart_find(chart, WITS_EVENT, built_in->name, NULL) : -1;
        if (event >= first_included) {
            chart->entries[WITS_EVENT].items[event].is_built_in = true;
        }
    }
}

static bool declare_on_demand(wits_compiler* compiler) {
    for (int id = WITS_ALWAYS_DECLARED; compiler->on_demand && id < wits_built_in_count; id++) {
        if (compiler->on_demand[id] && !declare_unless_hidden(compiler, wits_built_ins[id])) {
            return false;
        }
    }
    return true;
}

static bool declare_event(wits_compiler* compiler, const char* name, int* event) {
    bool is_declared = declare_unless_hidden(compiler, (wits_built_in){.kind = WITS_EVENT, .name = name});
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
                       declare_event(compiler, "failed", &chart->failed_event) && declare_on_demand(compiler);
    chart->first_done_event = chart->entries[WITS_EVENT].count;
    for (int state = 0; is_declared && state < chart->states[WITS_TOP].end; state++) {
        is_declared = !can_be_done(chart, state) || declare_done_event(compiler, state);
    }
    if (is_declared) {
        link_events(compiler);
    }
    return is_declared;
}
