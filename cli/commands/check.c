// wits check: explores a chart, a puzzle or a scene, and reports what is wrong with it.
#include "common/json.h"
#include "common/params.h"

#include <wits/load_pack.h>
#include <wits/load_scene.h>

#include <glib.h>
#include <inttypes.h>
#include <string.h>

static void print_json_texts(const char* key, const char* const* texts, int count) {
    printf(", \"%s\": [", key);
    for (int i = 0; i < count; i++) {
        fputs(i ? ", " : "", stdout);
        print_json_text(stdout, texts[i]);
    }
    putchar(']');
}

static void print_finding_json(const wits_finding* finding) {
    printf("{\"kind\": \"%s\"", wits_finding_kind_text(finding->kind));
    print_json_name(stdout, "state", finding->state);
    if (finding->event) {
        print_json_name(stdout, "event", finding->event);
    }
    print_json_name(stdout, "file", finding->source.file);
    printf(", \"line\": %d", finding->source.line);
    print_json_name(stdout, "message", finding->message);
    if (finding->steps) {
        print_json_texts("steps", finding->steps, finding->step_count);
    }
    if (finding->steps && finding->seed) {
        printf(", \"seed\": %" PRIu64, finding->seed);
    }
    if (finding->chart) {
        print_json_name(stdout, "chart", finding->chart);
        print_json_texts("set", finding->settings, finding->setting_count);
    }
    putchar('}');
}

static void print_check_json(const wits_check* check) {
    printf("{\"proved\": %s", wits_check_is_proved(check) ? "true" : "false");
    print_json_name(stdout, "why", wits_check_doubt(check, NULL));
    printf(", \"states\": %" PRId64, wits_check_state_count(check));
    for (int are_warnings = 0; are_warnings < 2; are_warnings++) {
        printf(", \"%s\": [", are_warnings ? "warnings" : "findings");
        for (int i = 0, count = 0; i < wits_check_count(check); i++) {
            if (wits_check_finding(check, i)->is_warning == are_warnings) {
                fputs(count++ ? ", " : "", stdout);
                print_finding_json(wits_check_finding(check, i));
            }
        }
        putchar(']');
    }
    puts("}");
}

static void print_shell_word(const char* option, const char* word) {
    bool is_plain =
        word[0] && word[0] != '-' && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_+-=.,:@/")];
    char* quoted = g_shell_quote(word);
    printf(" %s%s", option, is_plain ? word : quoted);
    g_free(quoted);
}

// Prints the `wits step` command that reproduces a finding.
static void print_replay(const arguments* args, const wits_finding* finding) {
    fputs("    wits step", stdout);
    print_shell_word("", finding->chart ? finding->chart : args->words[0]);
    for (int i = 0; i < finding->setting_count; i++) {
        print_shell_word("--set ", finding->settings[i]);
    }
    for (int i = 0; !finding->chart && i < args->option_count; i++) {
        if (strcmp(args->options[i].name, "set") == 0) {
            print_shell_word("--set ", args->options[i].value);
        }
    }
    if (finding->seed > 1) {
        printf(" --seed %" PRIu64, finding->seed);
    }
    bool has_ended_options = false;
    for (int i = 0; i < finding->step_count; i++) {
        bool ends_options = !has_ended_options && finding->steps[i][0] == '-';
        has_ended_options |= ends_options;
        print_shell_word(ends_options ? "-- " : "", finding->steps[i]);
    }
    putchar('\n');
}

static void print_place(const arguments* args, wits_source source) {
    fputs(source.file ? source.file : args->words[0], stdout);
    if (source.line) {
        printf(":%d:%d", source.line, source.column);
    }
}

// `searched` names the nodes of the search. For a chart they are "situations", since they far outnumber its states.
static void print_check(const arguments* args, const wits_check* check, int faults, const char* searched) {
    for (int i = 0; i < wits_check_count(check); i++) {
        const wits_finding* finding = wits_check_finding(check, i);
        print_place(args, finding->source);
        printf(": %s%s: %s\n", finding->is_warning ? "warning: " : "", wits_finding_kind_text(finding->kind),
               finding->message);
        if (finding->steps) {
            print_replay(args, finding);
        }
    }
    wits_source where;
    const char* doubt = wits_check_doubt(check, &where);
    int warnings = wits_check_count(check) - faults;
    if (doubt) {
        print_place(args, where);
        printf(": not proved: %s%s\n", doubt,
               wits_check_ran_out(check) ? "; --max-states and --max-memory allow a longer search" : "");
    }
    printf("%s: %s%d finding%s and %d warning%s in %s%" PRId64 " %s%s\n", args->words[0],
           doubt || faults ? "" : "proved sound, with ", faults, faults == 1 ? "" : "s", warnings,
           warnings == 1 ? "" : "s", doubt ? "a search of " : "all ", wits_check_state_count(check), searched,
           wits_check_state_count(check) == 1 ? "" : "s");
}

static exit_status report_check(const arguments* args, wits_check* check, const char* searched,
                                const wits_error* error) {
    if (!check) {
        return report(error);
    }
    int faults = wits_check_fault_count(check);
    if (option_text(args, "json")) {
        print_check_json(check);
    } else {
        print_check(args, check, faults, searched);
    }
    exit_status status = faults ? EXIT_ANSWER_IS_NO : wits_check_ran_out(check) ? EXIT_UNKNOWN : EXIT_DONE;
    wits_check_destroy(check);
    return status;
}

static bool read_check_options(const arguments* args, wits_check_options* options) {
    wits_check_options_init(options);
    options->lists_unhandled = option_text(args, "unhandled") != NULL;
    return option_int(args, "max-states", 1, 1 << 30, &options->max_states) &&
           option_mebibytes(args, "max-memory", &options->max_bytes);
}

static exit_status check_chart(const arguments* args, const wits_chart* chart) {
    wits_check_options options;
    wits_error error;
    return read_check_options(args, &options)
               ? report_check(args, wits_check_chart(chart, &options, &error), "situation", &error)
               : EXIT_BAD_INPUT;
}

static exit_status check_puzzle(const arguments* args, const wits_puzzle* puzzle) {
    wits_check_options options;
    wits_error error;
    return read_check_options(args, &options)
               ? report_check(args, wits_check_puzzle(puzzle, &options, &error), "state", &error)
               : EXIT_BAD_INPUT;
}

static exit_status check_scene(const arguments* args) {
    wits_check_options options;
    wits_scene_options scene;
    wits_scene_options_init(&scene);
    param_list params;
    if (!read_check_options(args, &options) || !option_seed(args, &scene.seed) || !option_params(args, &params)) {
        return EXIT_BAD_INPUT;
    }
    scene.level = option_text(args, "level");
    scene.solid = option_list(args, "solid", &scene.solid_count);
    scene.overrides = params.items;
    scene.override_count = params.count;
    wits_error error;
    exit_status status =
        report_check(args, wits_check_scene(args->words[0], &scene, &options, &error), "situation", &error);
    release_params(&params);
    return status;
}

static exit_status run_check(const arguments* args) {
    wits_entry_kind kind = wits_file_content_of(NULL, args->words[0]);
    if (kind == WITS_ENTRY_WAVES) {
        return refuse("'%s' holds waves, which 'wits waves' lists", args->words[0]);
    }
    return kind == WITS_ENTRY_SCENE    ? check_scene(args)
           : kind == WITS_ENTRY_PUZZLE ? with_puzzle(args, check_puzzle)
                                       : with_chart(args, check_chart);
}

const command check_command = {
    .name = "check",
    .words = "FILE",
    .summary = "Explore all that a chart, a puzzle or a scene can do, and report its faults",
    .details = "The exit status is 1 if there are findings, and otherwise 3 if the search hit a limit.\n\n"
               "Example:\n  wits check content/guard.yaml --set slack=0\n",
    .options =
        (const command_option[]){
            {"unhandled", NULL, "Also list each state and event that no transition takes"},
            {"max-states", "N", "Give up past this many situations of a chart (200,000), or states of a puzzle"},
            {"max-memory", "MIB", "Give up past this much memory (1024)"},
            {"level", "FILE", "Use this level in place of a scene's own"},
            SOLID_OPTION,
            {"seed", "N", "Ignored, since the check covers every seed"},
            SET_OPTION,
            {"json", NULL, "Print JSON"},
            {0},
        },
    .run = run_check,
};
