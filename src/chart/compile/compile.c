// The chart compiler: runs its stages in order, and holds the helpers that they share.
#include "chart/compile/compile.h"

#include "base/error.h"
#include "base/options.h"
#include "chart/source_codec.h"

#include <string.h>

bool wits_refuse(wits_compiler* compiler, wits_source source, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(&compiler->error, WITS_INVALID, source, format, arguments);
    va_end(arguments);
    return false;
}

static bool keep_in_chart(wits_compiler* compiler, const char** text) {
    if (!*text) {
        return true;
    }
    *text = wits_names_keep(&compiler->chart->texts, compiler->allocator, *text);
    return wits_has_room(compiler, *text != NULL);
}

bool wits_keep_source(wits_compiler* compiler, wits_source* source) {
    return keep_in_chart(compiler, &source->file);
}

bool wits_keep_snippet(wits_compiler* compiler, wits_snippet* snippet) {
    return keep_in_chart(compiler, &snippet->text) && keep_in_chart(compiler, &snippet->scope) &&
           wits_keep_source(compiler, &snippet->source);
}

bool wits_add_entry(wits_compiler* compiler, wits_name_kind kind, wits_snippet name, wits_entry entry) {
    wits_chart* chart = compiler->chart;
    size_t length = strlen(name.text);
    if (wits_names_find(&chart->names[kind], name.text, length) >= 0) {
        return wits_refuse(compiler, name.source, "the %s '%s' is declared twice", wits_kind_text((int)kind),
                           name.text);
    }
    entry.written_at = name.source;
    entry.prefix_event = -1;
    return wits_keep_source(compiler, &entry.written_at) &&
           wits_has_room(compiler,
                         WITS_PUSH(compiler->allocator, chart->entries[kind], entry) &&
                             wits_names_add(&chart->names[kind], compiler->allocator, name.text, length) >= 0);
}

bool wits_append_word(wits_compiler* compiler, wits_token word) {
    if (!wits_has_room(compiler, WITS_RESERVE(compiler->allocator, compiler->text,
                                              (int64_t)compiler->text.count + word.length + 1))) {
        return false;
    }
    memcpy(compiler->text.items + compiler->text.count, word.text, (size_t)word.length);
    compiler->text.count += word.length;
    compiler->text.items[compiler->text.count] = '\0';
    return true;
}

bool wits_append(wits_compiler* compiler, const char* piece) {
    return wits_append_word(compiler, wits_word_of(piece ? piece : ""));
}

// Puts the qualified name in the compiler's text. In an included chart, a name means that chart's own state or done
// event.
static bool find_whole_name(wits_compiler* compiler, wits_name_kind kind, wits_token name, const char* scope) {
    int skipped = (int)strlen(WITS_DONE_PREFIX);
    bool is_done =
        kind == WITS_EVENT && name.length > skipped && !strncmp(name.text, WITS_DONE_PREFIX, (size_t)skipped);
    name.text += is_done ? skipped : 0;
    name.length -= is_done ? skipped : 0;
    compiler->text.count = 0;
    return wits_append(compiler, is_done ? WITS_DONE_PREFIX : NULL) &&
           wits_append(compiler, is_done || kind == WITS_STATE ? scope : NULL) && wits_append_word(compiler, name);
}

int wits_mention(wits_compiler* compiler, wits_name_kind kind, wits_token name, wits_snippet snippet) {
    int number = find_whole_name(compiler, kind, name, snippet.scope)
                     ? wits_chart_look_up(compiler->chart, kind, compiler->text.items, (size_t)compiler->text.count,
                                          snippet.source, &compiler->error)
                     : -1;
    if (number < 0 && kind == WITS_EVENT && compiler->error.status == WITS_INVALID &&
        !strncmp(compiler->text.items, WITS_DONE_PREFIX, strlen(WITS_DONE_PREFIX))) {
        const char* state = compiler->text.items + strlen(WITS_DONE_PREFIX);
        if (wits_chart_look_up(compiler->chart, WITS_STATE, state, strlen(state), snippet.source, &compiler->error) >=
            0) {
            wits_refuse(compiler, snippet.source, "'%s' is never done: it has no final child, and is not parallel",
                        state);
        }
    }
    if (number < 0) {
        return -1;
    }
    wits_entry* entry = &compiler->chart->entries[kind].items[number];
    if (entry->is_used) {
        return number;
    }
    entry->is_used = true;
    entry->first_use = snippet.source;
    return wits_keep_source(compiler, &entry->first_use) ? number : -1;
}

static bool compile_behaviour(wits_compiler* compiler) {
    const wits_builder* builder = compiler->builder;
    compiler->rows = WITS_NEW(compiler->allocator, int, compiler->chart->entries[WITS_EVENT].count);
    if (!wits_has_room(compiler, compiler->rows != NULL) || !wits_compile_initial_of(compiler, WITS_TOP) ||
        !wits_infer_script_types(compiler)) {
        return false;
    }
    for (int state = 0; state < compiler->chart->states[WITS_TOP].end; state++) {
        if (!wits_compile_initial_of(compiler, state) || !wits_compile_statements_of(compiler, state) ||
            !wits_compile_rules_of(compiler, state)) {
            return false;
        }
    }
    const wits_setting* never = wits_setting_first(builder, wits_part_of(compiler, WITS_TOP), WITS_KEY_NEVER);
    for (; never; never = wits_setting_next(builder, never)) {
        wits_formula formula;
        if (!wits_compile_formula(compiler, never->snippet, WITS_BOOL, "'never'", &formula) ||
            !wits_has_room(compiler, WITS_PUSH(compiler->allocator, compiler->chart->nevers, formula))) {
            return false;
        }
    }
    return true;
}

// Instances get a column only for the features that the chart uses.
static void find_features(wits_chart* chart) {
    for (int i = 0; i < chart->program.nodes.count; i++) {
        const wits_node* node = &chart->program.nodes.items[i];
        chart->uses_random |= node->op == WITS_OP_HOST &&
                              (node->value.i == WITS_FUNCTION_RANDOM || node->value.i == WITS_FUNCTION_RANDOM_INT);
    }
    chart->can_fail = chart->program.nodes.count > 0 || chart->statements.count > 0;
    for (int i = 0; i < chart->states[WITS_TOP].end; i++) {
        const wits_state* state = &chart->states[i];
        chart->uses_random |= state->kind == WITS_STATE_CHOOSE && !state->is_by_score;
        chart->can_fail |= state->eventless.end > state->eventless.first || state->done_event >= 0;
    }
}

static bool list_files(wits_compiler* compiler) {
    bool has_room = true;
    for (int i = 0; has_room && i < compiler->builder->parts.count; i++) {
        const char* file = compiler->builder->parts.items[i].name.source.file;
        has_room = !file || wits_names_keep(&compiler->chart->files, compiler->allocator, file);
    }
    return has_room;
}

static bool run_stages(wits_compiler* compiler) {
    wits_chart* chart = compiler->chart;
    chart->program.allocator = *compiler->allocator;
    wits_offer_chart_functions(&chart->program);
    chart->title = wits_part_of(compiler, WITS_TOP)->name.text;
    if (!keep_in_chart(compiler, &chart->title) || !wits_compile_tree(compiler) || !wits_compile_names(compiler) ||
        !compile_behaviour(compiler) || !wits_name_sends(compiler) || !wits_compile_layout(compiler) ||
        !wits_compile_table(compiler)) {
        return false;
    }
    find_features(chart);
    for (int i = 0; i < chart->program.symbols.count; i++) {
        if (!wits_keep_source(compiler, &chart->program.symbols.items[i].first_use)) {
            return false;
        }
    }
    return wits_has_room(
        compiler, list_files(compiler) &&
                      wits_warnings_append(&chart->warnings, compiler->allocator, &compiler->builder->warnings) &&
                      wits_chart_encode_source(chart, compiler->chart_builder, compiler->options));
}

void wits_chart_options_fill(wits_chart_options* options, size_t size) {
    wits_options_give(options, size, &(wits_chart_options){0}, sizeof(wits_chart_options));
}

static wits_chart* compile_once(const wits_chart_builder* builder, const wits_chart_options* options,
                                const bool* on_demand, wits_error* error) {
    wits_allocator allocator = wits_allocator_or_default(options->allocator);
    wits_compiler compiler = {.chart_builder = builder,
                              .builder = &builder->core,
                              .options = options,
                              .on_demand = on_demand,
                              .allocator = &allocator};
    compiler.chart = WITS_NEW(&allocator, wits_chart, 1);
    bool is_compiled = wits_has_room(&compiler, compiler.chart != NULL) && run_stages(&compiler);
    wits_release(&allocator, compiler.origins);
    wits_release(&allocator, compiler.next_parts);
    wits_release(&allocator, compiler.rows);
    wits_release(&allocator, compiler.text.items);
    wits_release(&allocator, compiler.unnamed_sends.items);
    if (is_compiled) {
        return compiler.chart;
    }
    wits_chart_destroy(compiler.chart);
    *error = compiler.error;
    return NULL;
}

// Only a chart that does not compile without the on-demand names gets any, so adding one cannot change a working chart.
// A trial with all of them finds those that it mentions, and lets its errors suggest them.
static wits_chart* compile_with_demanded_built_ins(const wits_chart_builder* builder, const wits_chart_options* options,
                                                   wits_error* error) {
    bool on_demand[WITS_MAX_BUILT_INS];
    memset(on_demand, true, sizeof on_demand);
    wits_chart* trial = compile_once(builder, options, on_demand, error);
    if (!trial) {
        return NULL;
    }
    for (int id = WITS_ALWAYS_DECLARED; id < wits_built_in_count; id++) {
        on_demand[id] = wits_chart_is_used(trial, wits_built_ins[id].kind, wits_chart_find_built_in(trial, id), NULL);
    }
    wits_chart_destroy(trial);
    return compile_once(builder, options, on_demand, error);
}

wits_chart* wits_chart_compile(const wits_chart_builder* builder, const wits_chart_options* options,
                               wits_error* error) {
    wits_chart_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_chart_options", error) ||
        wits_check_array("override_count", given.overrides, given.override_count, error) ||
        wits_check_array("varying_count", given.varying_params, given.varying_count, error) ||
        wits_chart_builder_status(builder, error)) {
        return NULL;
    }
    wits_error failure = {0};
    wits_chart* chart = compile_once(builder, &given, NULL, &failure);
    if (!chart && failure.status == WITS_INVALID && wits_may_demand_built_ins(builder)) {
        chart = compile_with_demanded_built_ins(builder, &given, &failure);
    }
    if (!chart && error) {
        *error = failure;
    }
    return chart;
}
