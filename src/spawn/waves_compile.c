// Compiles a waves builder into waves. Each call that returns a bool is false once the error has been filled.
//
// Each name is declared only after compiling the settings that must not see it. So an expression can use only what is
// known when it is evaluated.
#include "spawn/waves.h"

#include "base/error.h"
#include "base/options.h"
#include "expr/declare.h"
#include "expr/parser.h"
#include "expr/random.h"

#include <string.h>

typedef struct waves_compiler {
    const wits_waves_builder* builder;
    wits_waves_options options;
    const wits_allocator* allocator;
    wits_waves* waves;
    wits_error error;
} waves_compiler;

static const wits_function wave_functions[] = {
    [WITS_WAVES_RANDOM] = WITS_RANDOM_FUNCTION,
    [WITS_WAVES_RANDOM_INT] = WITS_RANDOM_INT_FUNCTION,
};

static bool keep_in_waves(waves_compiler* compiler, const char** text) {
    return wits_names_intern(&compiler->waves->texts, compiler->allocator, text) || !wits_fail_memory(&compiler->error);
}

static wits_snippet snippet_at(const wits_wave_source_setting* written, const char* text) {
    return (wits_snippet){.text = text, written->source};
}

static bool declare_params(waves_compiler* compiler) {
    wits_program* program = &compiler->waves->program;
    const wits_waves_options* options = &compiler->options;
    for (int i = 0; i < compiler->builder->settings.count; i++) {
        const wits_wave_source_setting* written = &compiler->builder->settings.items[i];
        if (written->sets == WITS_SETS_PARAM &&
            wits_declare(program,
                         &(wits_declaration){snippet_at(written, written->name), snippet_at(written, written->low),
                                             .override = wits_find_override(options->overrides, options->override_count,
                                                                            written->name)},
                         &compiler->error)) {
            return false;
        }
    }
    return !wits_check_overrides(options->overrides, options->override_count, &program->names, &compiler->error);
}

static bool read_round(waves_compiler* compiler, const wits_wave_source_setting* written, const char* what, int least,
                       int* round) {
    wits_cell value = {0};
    if (wits_read_constant(&compiler->waves->program, snippet_at(written, written->low), WITS_INT, what, &value,
                           &compiler->error)) {
        return false;
    }
    *round = value.i;
    return (value.i >= least && value.i <= WITS_MAX_WAVE_COUNT) ||
           !wits_fail_at(&compiler->error, WITS_INVALID, written->source, "%s must be from %d to %d here, not %d", what,
                         least, WITS_MAX_WAVE_COUNT, value.i);
}

// A NULL name has the number -1.
static bool index_wave_name(waves_compiler* compiler, wits_names* names, wits_snippet name, int most, int* number) {
    *number = name.text ? wits_names_find(names, name.text, strlen(name.text)) : -1;
    if (!name.text || *number >= 0) {
        return true;
    }
    if (names->list.count == most) {
        return !wits_fail_at(&compiler->error, WITS_TOO_LARGE, name.source,
                             "waves can have up to %d kinds and %d values", WITS_MAX_WAVE_KINDS, WITS_MAX_WAVE_VALUES);
    }
    *number = wits_names_add(names, compiler->allocator, name.text, strlen(name.text));
    return *number >= 0 || !wits_fail_memory(&compiler->error);
}

static bool list_setting(waves_compiler* compiler, const wits_wave_source_setting* written, int first_round) {
    wits_waves* waves = compiler->waves;
    wits_wave_setting setting = {
        written->sets, first_round,
        .ends = {{-1, snippet_at(written, written->low)}, {-1, snippet_at(written, written->high)}}};
    int kind_count = waves->kinds.list.count;
    bool is_sound = index_wave_name(compiler, &waves->kinds, snippet_at(written, written->kind), WITS_MAX_WAVE_KINDS,
                                    &setting.kind) &&
                    index_wave_name(compiler, &waves->values, snippet_at(written, written->name), WITS_MAX_WAVE_VALUES,
                                    &setting.value);
    for (int end = 0; end < 2; end++) {
        is_sound = is_sound && keep_in_waves(compiler, &setting.ends[end].snippet.text) &&
                   keep_in_waves(compiler, &setting.ends[end].snippet.source.file);
    }
    wits_wave_setting first_weight = {WITS_SETS_WEIGHT,
                                      first_round,
                                      setting.kind,
                                      -1,
                                      {{-1, {.text = "1", setting.ends[0].snippet.source}}, {.node = -1}}};
    return is_sound && (((setting.kind < kind_count || WITS_PUSH(compiler->allocator, waves->settings, first_weight)) &&
                         (!written->low || WITS_PUSH(compiler->allocator, waves->settings, setting))) ||
                        !wits_fail_memory(&compiler->error));
}

static bool list_settings(waves_compiler* compiler) {
    bool is_sound = true;
    for (int i = 0, round = 1, least = 1; is_sound && i < compiler->builder->settings.count; i++) {
        const wits_wave_source_setting* written = &compiler->builder->settings.items[i];
        if (written->sets == WITS_SETS_ROUNDS) {
            is_sound = read_round(compiler, written, "'rounds'", 1, &compiler->waves->round_count);
        } else if (written->sets == WITS_SETS_RULE) {
            is_sound = read_round(compiler, written, "'from'", least, &round);
            least = round + 1;
        } else if (written->sets != WITS_SETS_PARAM) {
            is_sound = list_setting(compiler, written, round);
        }
    }
    return is_sound;
}

static const wits_wave_setting* first_setting_of(const wits_waves* waves, int value) {
    const wits_wave_setting* first = waves->settings.items;
    while (first->value != value) {
        first++;
    }
    return first;
}

// A value that some kind lacks is often a misspelling, so the error points to where the value is first named.
static bool fail_missing_value(waves_compiler* compiler, const wits_wave_setting* lacking, int value) {
    const wits_waves* waves = compiler->waves;
    const char* name = waves->values.list.items[value];
    wits_guess guess = {.wrong = name, .length = strlen(name)};
    wits_guess_offer(&guess, "weight");
    for (int other = 0; other < waves->values.list.count; other++) {
        wits_guess_offer(&guess, other == value ? "weight" : waves->values.list.items[other]);
    }
    bool is_near = wits_guess_is_near(&guess);
    return !wits_fail_at(&compiler->error, WITS_INVALID, first_setting_of(waves, value)->ends[0].snippet.source,
                         "'%s' is named here, but the kind '%s' has none in round %d; %s%s%s", name,
                         waves->kinds.list.items[lacking->kind], lacking->first_round,
                         is_near ? "did you mean '" : "give it one, or put one in 'values' by then",
                         is_near ? guess.best : "", is_near ? "'?" : "");
}

static bool require_settings(waves_compiler* compiler) {
    const wits_waves* waves = compiler->waves;
    const char* missing = !waves->round_count                                    ? "waves need 'rounds'"
                          : !wits_setting_in(waves, 1, WITS_SETS_TRIALS, -1, -1) ? "round 1 needs 'trials'"
                          : !wits_setting_in(waves, 1, WITS_SETS_WEIGHT, 0, -1)  ? "round 1 needs 'kinds'"
                                                                                 : NULL;
    if (missing) {
        return !wits_fail_at(&compiler->error, WITS_INVALID, compiler->builder->core.parts.items[0].name.source, "%s",
                             missing);
    }
    for (int i = 0, kind = 0; i < waves->settings.count; i++) {
        const wits_wave_setting* first = &waves->settings.items[i];
        for (int value = 0; first->kind == kind && value < waves->values.list.count; value++) {
            if (!wits_setting_in(waves, first->first_round, WITS_SETS_VALUE, kind, value)) {
                return fail_missing_value(compiler, first, value);
            }
        }
        kind += first->kind == kind;
    }
    return true;
}

// Replaces "unknown name" with a clearer message when a value is used before it is evaluated.
static void explain_use_before_definition(waves_compiler* compiler, wits_snippet snippet, int value) {
    const wits_names* values = &compiler->waves->values;
    wits_error unused;
    for (wits_parser parser = wits_parser_begin(&compiler->waves->program, snippet, &unused);
         !parser.status && parser.token.kind != WITS_TOKEN_END;) {
        wits_token word = wits_parser_take(&parser);
        int used = wits_names_find(values, word.text, (size_t)word.length);
        if (used >= 0 && used >= value && word.kind == WITS_TOKEN_NAME && !wits_token_is(parser.token, "(")) {
            wits_fail_at(&compiler->error, WITS_INVALID, snippet.source,
                         "'%s' is not known yet here: values are worked out after the kind is picked, in the order "
                         "that they were first named",
                         values->list.items[used]);
            return;
        }
    }
}

static bool compile_settings(waves_compiler* compiler, wits_setting_kind sets, int value, const char* what) {
    wits_waves* waves = compiler->waves;
    for (int i = 0; i < 2 * waves->settings.count; i++) {
        wits_wave_setting* setting = &waves->settings.items[i / 2];
        wits_formula* end = &setting->ends[i % 2];
        if (setting->sets == sets && setting->value == value && end->snippet.text) {
            wits_parser parser = wits_parser_begin(&waves->program, end->snippet, &compiler->error);
            end->node = wits_parse_as(&parser, sets < WITS_SETS_WEIGHT ? WITS_INT : WITS_FLOAT, what);
            if (wits_parser_end(&parser)) {
                explain_use_before_definition(compiler, end->snippet, value);
                return false;
            }
        }
    }
    return true;
}

static bool declare_cell(waves_compiler* compiler, wits_snippet name, const char* start) {
    return !wits_declare(&compiler->waves->program,
                         &(wits_declaration){name, {.text = start}, .reads = WITS_READS_OUTSIDE}, &compiler->error);
}

// A counter that one of the file's names shadows still needs its cell, so underscores are added until its name is free.
static bool declare_counter(waves_compiler* compiler, const char* name) {
    const wits_waves* waves = compiler->waves;
    char spelling[WITS_MAX_WAVE_VALUES + 16] = "";
    size_t length = strlen(name);
    memcpy(spelling, name, length + 1);
    while (length + 1 < sizeof spelling && (wits_names_find(&waves->program.names, spelling, length) >= 0 ||
                                            wits_names_find(&waves->values, spelling, length) >= 0)) {
        spelling[length++] = '_';
    }
    return declare_cell(compiler, (wits_snippet){.text = spelling}, "0");
}

static bool compile_value(waves_compiler* compiler, int value) {
    const wits_wave_setting* first = first_setting_of(compiler->waves, value);
    wits_snippet name = {.text = compiler->waves->values.list.items[value], first->ends[0].snippet.source};
    return compile_settings(compiler, WITS_SETS_VALUE, value, "a value") && declare_cell(compiler, name, "0.0");
}

static bool compile_waves(waves_compiler* compiler) {
    wits_waves* waves = compiler->waves;
    waves->program.allocator = *compiler->allocator;
    waves->title = compiler->builder->core.parts.items[0].name.text;
    bool is_sound = keep_in_waves(compiler, &waves->title) && declare_params(compiler) && list_settings(compiler) &&
                    require_settings(compiler);
    waves->program.functions = wave_functions;
    waves->program.function_count = WITS_COUNT_OF(wave_functions);
    is_sound =
        is_sound && declare_counter(compiler, "round") && compile_settings(compiler, WITS_SETS_TRIALS, -1, "'trials'");
    is_sound = is_sound && declare_counter(compiler, "trial") &&
               compile_settings(compiler, WITS_SETS_LAUNCHES, -1, "'launches'") &&
               declare_counter(compiler, "launch") && compile_settings(compiler, WITS_SETS_WEIGHT, -1, "'weight'");
    for (int value = 0; is_sound && value < waves->values.list.count; value++) {
        is_sound = compile_value(compiler, value);
    }
    return is_sound;
}

void wits_waves_options_fill(wits_waves_options* options, size_t size) {
    wits_options_give(options, size, &(wits_waves_options){0}, sizeof(wits_waves_options));
}

wits_waves* wits_waves_compile(const wits_waves_builder* builder, const wits_waves_options* options,
                               wits_error* error) {
    waves_compiler compiler = {.builder = builder};
    if (wits_options_take(&compiler.options, sizeof compiler.options, options, "wits_waves_options", error) ||
        wits_check_array("override_count", compiler.options.overrides, compiler.options.override_count, error) ||
        wits_builder_status(WITS_CORE(builder), error)) {
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(compiler.options.allocator);
    compiler.allocator = &allocator;
    compiler.waves = WITS_NEW(&allocator, wits_waves, 1);
    if (compiler.waves ? compile_waves(&compiler) : !wits_fail_memory(&compiler.error)) {
        return compiler.waves;
    }
    if (error) {
        *error = compiler.error;
    }
    wits_waves_destroy(compiler.waves);
    return NULL;
}
