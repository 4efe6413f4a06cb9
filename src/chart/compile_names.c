// Declarations: the chart's own, and the built-in ones.
#include "chart/compile.h"

#include "base/error.h"
#include "expr/declare.h"

#include <stdio.h>
#include <string.h>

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

static const wits_override* find_override(const wits_compiler* compiler, const char* name) {
    for (int i = compiler->options->override_count - 1; i >= 0; i--) {
        if (strcmp(compiler->options->overrides[i].name, name) == 0) {
            return &compiler->options->overrides[i];
        }
    }
    return NULL;
}

static bool declare_value(wits_compiler* compiler, wits_name_kind kind, wits_declaration declaration,
                          wits_entry entry) {
    wits_program* program = &compiler->chart->program;
    char place[16];
    if (kind == WITS_PLACE) {
        snprintf(place, sizeof place, "%d", compiler->chart->entries[WITS_PLACE].count);
        declaration.value = (wits_phrase){place, declaration.name.source};
    }
    declaration.override = kind == WITS_PARAM ? find_override(compiler, declaration.name.text) : NULL;
    declaration.reads = kind == WITS_INPUT ? WITS_READS_OUTSIDE : kind == WITS_VAR ? WITS_READS_STATE : 0;
    declaration.is_writable = kind == WITS_VAR;
    entry.symbol = program->symbols.count;
    return !wits_declare(program, &declaration, &compiler->error) &&
           wits_add_entry(compiler, kind, declaration.name, entry);
}

static bool declare_action(wits_compiler* compiler, wits_declaration declaration, wits_entry entry) {
    wits_phrase name = declaration.name;
    if (!wits_is_identifier(name.text)) {
        return wits_refuse(compiler, name.source,
                           "a statement could not call '%s': an action's name has only letters, digits and '_'",
                           name.text);
    }
    wits_phrase arguments = declaration.value.text ? declaration.value : (wits_phrase){"", name.source};
    wits_parser parser = wits_parser_begin(&compiler->chart->program, arguments, &compiler->error);
    bool has_brackets = wits_parser_accept(&parser, "[");
    while (parser.token.kind == WITS_TOKEN_NAME) {
        wits_parser_take(&parser);
        entry.argument_count++;
        wits_parser_accept(&parser, ",");
    }
    if (has_brackets ? !wits_parser_accept(&parser, "]") : parser.token.kind != WITS_TOKEN_END) {
        wits_parser_fail_expected(&parser, "the name of an argument");
    }
    if (entry.argument_count > WITS_MAX_ARGUMENTS) {
        wits_parser_fail(&parser, "an action can have up to %d arguments", WITS_MAX_ARGUMENTS);
    }
    return !wits_parser_end(&parser) && wits_add_entry(compiler, WITS_ACTION, name, entry);
}

static bool declare_name(wits_compiler* compiler, wits_name_kind kind, wits_declaration declaration, bool is_built_in) {
    wits_entry entry = {.is_built_in = is_built_in, .symbol = -1};
    switch (kind) {
    case WITS_EVENT: return wits_add_entry(compiler, kind, declaration.name, entry);
    case WITS_ACTION: return declare_action(compiler, declaration, entry);
    default: return declare_value(compiler, kind, declaration, entry);
    }
}

static bool declare_own(wits_compiler* compiler, wits_name_kind kind) {
    const wits_chart_builder* builder = compiler->builder;
    for (int i = 0; i < builder->parts.count; i++) {
        const wits_described* part = &builder->parts.items[i];
        if (part->kind != (int)kind) {
            continue;
        }
        wits_declaration declaration = {.name = part->name,
                                        .value = wits_setting_phrase(builder, part, WITS_KEY_VALUE),
                                        .low = wits_setting_phrase(builder, part, WITS_KEY_LOW),
                                        .high = wits_setting_phrase(builder, part, WITS_KEY_HIGH),
                                        .size = wits_setting_phrase(builder, part, WITS_KEY_SIZE)};
        if (!declare_name(compiler, kind, declaration, false)) {
            return false;
        }
    }
    return true;
}

static bool declare_unless_hidden(wits_compiler* compiler, built_in_name built_in) {
    const wits_chart* chart = compiler->chart;
    // Params, inputs, vars and places are all names in expressions, so any of them hides an input.
    const wits_names* rivals = built_in.kind == WITS_INPUT ? &chart->program.names : &chart->names[built_in.kind];
    wits_declaration declaration = {.name = {.text = built_in.name}, .value = {.text = built_in.value}};
    return wits_names_find(rivals, built_in.name, strlen(built_in.name)) >= 0 ||
           declare_name(compiler, built_in.kind, declaration, true);
}

static bool declare_used(wits_compiler* compiler) {
    wits_phrase uses = wits_setting_phrase(compiler->builder, wits_part_of(compiler, WITS_TOP), WITS_KEY_USES);
    if (uses.text && strcmp(uses.text, "agent") != 0) {
        return wits_refuse(compiler, uses.source, "'uses' takes 'agent', not '%s'", uses.text);
    }
    for (int i = 0; uses.text && i < WITS_COUNT_OF(agent_names); i++) {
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
    const char* state_name = wits_state_name(compiler->chart, state);
    size_t size = sizeof "done.state." + strlen(state_name);
    char* name = WITS_NEW(compiler->allocator, char, size);
    if (!name) {
        return wits_has_room(compiler, false);
    }
    snprintf(name, size, "done.state.%s", state_name);
    bool is_declared = declare_event(compiler, name, &compiler->chart->states[state].done_event);
    wits_release(compiler->allocator, name);
    return is_declared;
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

static bool declare_chart_events(wits_compiler* compiler) {
    wits_chart* chart = compiler->chart;
    bool is_declared = declare_event(compiler, "finished", &chart->finished_event) &&
                       declare_event(compiler, "failed", &chart->failed_event);
    chart->first_done_event = chart->entries[WITS_EVENT].count;
    for (int state = 0; is_declared && state < chart->states[WITS_TOP].end; state++) {
        is_declared = !can_be_done(chart, state) || declare_done_event(compiler, state);
    }
    return is_declared;
}

static bool overrides_are_named(wits_compiler* compiler) {
    const wits_chart_options* options = compiler->options;
    for (int i = 0; i < options->override_count; i++) {
        if (!options->overrides || !options->overrides[i].name) {
            return wits_refuse(compiler, (wits_source){0}, "override %d has no name", i);
        }
    }
    return true;
}

static bool overrides_are_known(wits_compiler* compiler) {
    for (int i = 0; i < compiler->options->override_count; i++) {
        const wits_override* override = &compiler->options->overrides[i];
        if (wits_chart_look_up(compiler->chart, WITS_PARAM, override->name, strlen(override->name), override->source,
                               &compiler->error) < 0) {
            return false;
        }
    }
    return true;
}

bool wits_compile_names(wits_compiler* compiler) {
    // Constants come first, for the sizes, ranges and starts of the others.
    return overrides_are_named(compiler) && declare_own(compiler, WITS_PLACE) && declare_own(compiler, WITS_PARAM) &&
           overrides_are_known(compiler) && declare_own(compiler, WITS_INPUT) && declare_own(compiler, WITS_VAR) &&
           declare_own(compiler, WITS_EVENT) && declare_own(compiler, WITS_ACTION) && declare_used(compiler) &&
           declare_chart_events(compiler);
}
