// Runs the puzzle solver for a command, and prints states and moves.
#include "common/solving.h"

#include "common/json.h"

#include <glib.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    STATES_PER_SLICE = 100000
};

static bool read_value(const wits_puzzle* puzzle, int var, const char* text, int* value) {
    gint64 number = strcmp(text, "true") == 0;
    bool is_bool = wits_puzzle_var_type(puzzle, var) == WITS_BOOL;
    if (is_bool ? !number && strcmp(text, "false") != 0
                : !g_ascii_string_to_signed(text, 10, INT32_MIN, INT32_MAX, &number, NULL)) {
        refuse("--from: '%s' needs %s, not '%s'", wits_puzzle_var_name(puzzle, var),
               is_bool ? "true or false" : "a whole number", text);
        return false;
    }
    *value = (int)number;
    return true;
}

// `index` is "" unless one element is named. `values` is one, or a list without its brackets.
static bool set_var(solved_puzzle* self, const char* name, const char* index, const char* values) {
    int var = wits_puzzle_find_var(self->puzzle, name, &self->error);
    int length = wits_puzzle_var_length(self->puzzle, var);
    gint64 first = 0;
    char** texts = g_regex_split_simple("[\\s,]+", values, 0, 0);
    int count = (int)g_strv_length(texts);
    bool is_sound = var >= 0;
    if (!is_sound) {
        refuse("--from: %s", self->error.message);
    } else if (index[0] ? count != 1 || !length || !g_ascii_string_to_signed(index, 10, 0, length - 1, &first, NULL)
                        : count != MAX(length, 1)) {
        is_sound = !refuse(length ? "--from: '%s' takes a list of %d values, or one value for an element from [0] on"
                                  : "--from: '%s' takes one value",
                           name, length);
    }
    for (int i = 0, value = 0; is_sound && i < count; i++) {
        is_sound = read_value(self->puzzle, var, texts[i], &value) &&
                   (!wits_puzzle_set(self->puzzle, &self->start, var, (int)first + i, value, &self->error) ||
                    !refuse("--from: %s", self->error.message));
    }
    g_strfreev(texts);
    return is_sound;
}

static bool read_start(solved_puzzle* self, const char* text) {
    GRegex* form = g_regex_new(
        "^\\s*([^][=,\\s]+)(?:\\[(\\d+)\\])?\\s*=\\s*(?|\\[\\s*([^]]*?)\\s*\\]|([^,\\s]+))\\s*(?:,|$)", 0, 0, NULL);
    bool is_sound = true;
    while (is_sound && text[0]) {
        GMatchInfo* match = NULL;
        is_sound = (g_utf8_validate(text, -1, NULL) && g_regex_match(form, text, 0, &match)) ||
                   !refuse("--from takes VAR=VALUE, VAR[I]=VALUE or VAR=[A,B], with commas between, not '%s'", text);
        char** parts = is_sound ? g_match_info_fetch_all(match) : NULL;
        is_sound = parts && set_var(self, parts[1], parts[2], parts[3]);
        text += parts ? strlen(parts[0]) : 0;
        g_strfreev(parts);
        g_match_info_free(match);
    }
    g_regex_unref(form);
    return is_sound;
}

static void search_with_progress(solved_puzzle* self) {
    bool shows_progress = isatty(STDERR_FILENO);
    gint64 start = g_get_monotonic_time();
    gint64 shown = start;
    while ((self->verdict = wits_solver_run(self->solver, STATES_PER_SLICE, &self->error)) == WITS_VERDICT_SEARCHING) {
        if (shows_progress && g_get_monotonic_time() > shown + G_USEC_PER_SEC / 5) {
            shown = g_get_monotonic_time();
            fprintf(stderr, "\033[K%d states, up to %d moves away, after %.0f s\r",
                    wits_solver_state_count(self->solver), wits_solver_layer_count(self->solver) - 1,
                    (double)(shown - start) / G_USEC_PER_SEC);
        }
    }
    fputs(shown > start ? "\033[K" : "", stderr);
}

exit_status solve_as_asked(const arguments* args, const wits_puzzle* puzzle, int max_states, bool wants_hints,
                           solved_puzzle* solved) {
    *solved = (solved_puzzle){.puzzle = puzzle};
    wits_solver_options options;
    wits_solver_options_init(&options);
    options.start = &solved->start;
    options.max_states = max_states;
    options.wants_hints = wants_hints;
    wits_puzzle_start(puzzle, &solved->start);
    bool is_sound = option_int(args, "max-states", 1, 1 << 30, &options.max_states) &&
                    option_mebibytes(args, "max-memory", &options.max_bytes);
    for (int i = 0; is_sound && i < args->option_count; i++) {
        is_sound = strcmp(args->options[i].name, "from") != 0 || read_start(solved, args->options[i].value);
    }
    solved->solver = is_sound ? wits_solver_create(puzzle, &options, &solved->error) : NULL;
    if (!solved->solver) {
        return is_sound ? report(&solved->error) : EXIT_BAD_INPUT;
    }
    search_with_progress(solved);
    return solved->verdict == WITS_VERDICT_UNKNOWN && solved->error.status == WITS_FAILED ? report(&solved->error)
                                                                                          : EXIT_DONE;
}

void release_solved(solved_puzzle* solved) {
    wits_solver_destroy(solved->solver);
}

static size_t write_label(const wits_puzzle* puzzle, const puzzle_state* state, int move, char* text, size_t size) {
    return move < 0 ? wits_puzzle_state_label(puzzle, state, text, size)
                    : wits_puzzle_move_label(puzzle, state, move, text, size);
}

char* puzzle_label(const wits_puzzle* puzzle, const puzzle_state* state, int move) {
    size_t size = write_label(puzzle, state, move, NULL, 0) + 1;
    char* text = g_malloc(size);
    write_label(puzzle, state, move, text, size);
    return text;
}

void print_state_json(FILE* out, const wits_puzzle* puzzle, const puzzle_state* state) {
    fputc('{', out);
    for (int var = 0; var < wits_puzzle_var_count(puzzle); var++) {
        int length = wits_puzzle_var_length(puzzle, var);
        fputs(var ? ", " : "", out);
        print_json_text(out, wits_puzzle_var_name(puzzle, var));
        fputs(length ? ": [" : ": ", out);
        for (int i = 0; i == 0 || i < length; i++) {
            int value = wits_puzzle_get(puzzle, state, var, i);
            fputs(i ? ", " : "", out);
            if (wits_puzzle_var_type(puzzle, var) == WITS_BOOL) {
                fputs(value ? "true" : "false", out);
            } else {
                fprintf(out, "%d", value);
            }
        }
        fputs(length ? "]" : "", out);
    }
    fputc('}', out);
}

void print_move_json(FILE* out, const wits_puzzle* puzzle, const puzzle_state* state, int move) {
    fputs("\"move\": ", out);
    print_json_text(out, wits_puzzle_move_name(puzzle, move));
    fputs(", \"args\": {", out);
    for (int i = 0; i < wits_puzzle_argument_count(puzzle, move); i++) {
        fputs(i ? ", " : "", out);
        print_json_text(out, wits_puzzle_argument_name(puzzle, move, i));
        fprintf(out, ": %d", wits_puzzle_argument(puzzle, move, i));
    }
    char* label = puzzle_label(puzzle, state, move);
    fputs("}, \"label\": ", out);
    print_json_text(out, label);
    g_free(label);
}

void print_cost(FILE* out, double cost) {
    fprintf(out, cost == floor(cost) && cost < 1e18 ? "%.0f" : "%.12g", cost);
}
