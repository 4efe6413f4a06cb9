// wits waves: what a waves file would launch, and how hard each round is.
#include "common/json.h"
#include "common/params.h"

#include <wits/load_waves.h>

#include <glib.h>
#include <inttypes.h>

typedef struct round_summary {
    int trials;
    int64_t launches;
    int most_at_once;
    int64_t by_kind[WITS_MAX_WAVE_KINDS];
    double sums[WITS_MAX_WAVE_VALUES];
} round_summary;

typedef struct listing {
    const wits_waves* waves;
    uint64_t seed;
    bool is_json, lists_launches;
    int kind_width;
    wits_error error;
} listing;

enum {
    NUMBER_WIDTH = 8
};

static int width_of(const char* text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 2 : 1;
    }
    return width;
}

static void print_padded(const char* text, int width, bool is_on_right) {
    int gap = MAX(0, width - width_of(text));
    printf("  %*s%s%*s", is_on_right ? gap : 0, "", text, is_on_right ? 0 : gap, "");
}

static void print_launch_heading(const listing* self, int round) {
    printf("%sRound %d\n  trial", round > 1 ? "\n" : "", round);
    print_padded("kind", self->kind_width, false);
    for (int value = 0; value < wits_waves_value_count(self->waves); value++) {
        print_padded(wits_waves_value_name(self->waves, value), NUMBER_WIDTH, true);
    }
    putchar('\n');
}

static void print_launch(const listing* self, int trial, int kind, const float* values) {
    printf("  %5.0d", trial);
    print_padded(wits_waves_kind_name(self->waves, kind), self->kind_width, false);
    for (int value = 0; value < wits_waves_value_count(self->waves); value++) {
        printf("  %*.2f", MAX(NUMBER_WIDTH, width_of(wits_waves_value_name(self->waves, value))),
               (double)values[value]);
    }
    putchar('\n');
}

static void print_values_json(FILE* out, const wits_waves* waves, const float* values) {
    for (int value = 0; value < wits_waves_value_count(waves); value++) {
        fputs(value ? ", " : "", out);
        print_json_text(out, wits_waves_value_name(waves, value));
        fputs(": ", out);
        print_json_float(out, values[value]);
    }
}

// Prints the round's launches only if `prints`. False if a rule fails.
static bool simulate_round(listing* self, int round, bool prints, round_summary* summary) {
    *summary = (round_summary){.trials = wits_waves_trial_count(self->waves, self->seed, round, &self->error)};
    int count = 0;
    for (int trial = 1; count >= 0 && trial <= summary->trials; trial++) {
        count = wits_waves_launch_count(self->waves, self->seed, round, trial, &self->error);
        summary->most_at_once = MAX(summary->most_at_once, count);
        for (int launch = 1; launch <= count; launch++, summary->launches++) {
            float values[WITS_MAX_WAVE_VALUES] = {0};
            int kind = wits_waves_launch(self->waves, self->seed, round, trial, launch, values, WITS_MAX_WAVE_VALUES,
                                         &self->error);
            if (kind < 0) {
                return false;
            }
            summary->by_kind[kind]++;
            for (int value = 0; value < wits_waves_value_count(self->waves); value++) {
                summary->sums[value] += values[value];
            }
            if (prints && self->is_json) {
                printf("%s{\"trial\": %d", summary->launches ? ", " : "", trial);
                print_json_name(stdout, "kind", wits_waves_kind_name(self->waves, kind));
                fputs(", \"values\": {", stdout);
                print_values_json(stdout, self->waves, values);
                fputs("}}", stdout);
            } else if (prints) {
                print_launch(self, launch == 1 ? trial : 0, kind, values);
            }
        }
    }
    return summary->trials >= 0 && count >= 0;
}

static double difficulty_of(const listing* self, const round_summary* summary) {
    int value = wits_waves_find_value(self->waves, "difficulty", NULL);
    return value < 0 ? (double)summary->launches : summary->sums[value];
}

static void print_round_json(listing* self, int round, round_summary* summary) {
    float means[WITS_MAX_WAVE_VALUES] = {0};
    for (int value = 0; value < wits_waves_value_count(self->waves); value++) {
        means[value] = (float)(summary->sums[value] / (double)MAX(1, summary->launches));
    }
    printf("{\"round\": %d, \"trials\": %d, \"count\": %" PRId64 ", \"most_at_once\": %d, \"difficulty\": ", round,
           summary->trials, summary->launches, summary->most_at_once);
    print_json_float(stdout, (float)difficulty_of(self, summary));
    fputs(", \"kinds\": {", stdout);
    for (int kind = 0; kind < wits_waves_kind_count(self->waves); kind++) {
        fputs(kind ? ", " : "", stdout);
        print_json_text(stdout, wits_waves_kind_name(self->waves, kind));
        printf(": %" PRId64, summary->by_kind[kind]);
    }
    fputs("}, \"means\": {", stdout);
    print_values_json(stdout, self->waves, means);
    putchar('}');
    if (self->lists_launches) {
        fputs(", \"launches\": [", stdout);
        simulate_round(self, round, true, summary);
        putchar(']');
    }
    puts("}");
}

static void print_round_row(const listing* self, int round, const round_summary* summary) {
    if (round == 1) {
        printf("%sround  trials  launches  at once  difficulty", self->lists_launches ? "\n" : "");
        for (int kind = 0; kind < wits_waves_kind_count(self->waves); kind++) {
            print_padded(wits_waves_kind_name(self->waves, kind), NUMBER_WIDTH, true);
        }
        putchar('\n');
    }
    printf("%5d  %6d  %8" PRId64 "  %7d  %10.1f", round, summary->trials, summary->launches, summary->most_at_once,
           difficulty_of(self, summary));
    for (int kind = 0; kind < wits_waves_kind_count(self->waves); kind++) {
        printf("  %*" PRId64, MAX(NUMBER_WIDTH, width_of(wits_waves_kind_name(self->waves, kind))),
               summary->by_kind[kind]);
    }
    putchar('\n');
}

static exit_status list_waves(listing* self, int rounds) {
    round_summary summary;
    self->kind_width = width_of("kind");
    for (int kind = 0; kind < wits_waves_kind_count(self->waves); kind++) {
        self->kind_width = MAX(self->kind_width, width_of(wits_waves_kind_name(self->waves, kind)));
    }
    for (int round = 1; self->lists_launches && !self->is_json && round <= rounds; round++) {
        print_launch_heading(self, round);
        if (!simulate_round(self, round, true, &summary)) {
            return report(&self->error);
        }
    }
    for (int round = 1; round <= rounds; round++) {
        if (!simulate_round(self, round, false, &summary)) {
            return report(&self->error);
        }
        if (self->is_json) {
            print_round_json(self, round, &summary);
        } else {
            print_round_row(self, round, &summary);
        }
    }
    return EXIT_DONE;
}

static exit_status run_waves(const arguments* args) {
    listing self = {
        .seed = 1, .is_json = option_text(args, "json") != NULL, .lists_launches = !option_text(args, "summary")};
    int rounds = 0;
    param_list params;
    if (!option_seed(args, &self.seed) || !option_int(args, "rounds", 1, WITS_MAX_WAVE_COUNT, &rounds) ||
        !option_params(args, &params)) {
        return EXIT_BAD_INPUT;
    }
    wits_waves_options options;
    wits_waves_options_init(&options);
    options.overrides = params.items;
    options.override_count = params.count;
    wits_waves* waves = wits_load_waves(args->words[0], &options, &self.error);
    self.waves = waves;
    exit_status status =
        waves ? list_waves(&self, rounds ? rounds : wits_waves_round_count(waves)) : report(&self.error);
    wits_waves_destroy(waves);
    release_params(&params);
    return status;
}

const command waves_command = {
    .name = "waves",
    .words = "FILE",
    .summary = "List what a waves file would launch, and sum up each round",
    .details = "A round's difficulty is the sum of its launches' value 'difficulty', or else their number.\n"
               "The exit status is 1 if a rule fails.\n\n"
               "Example:\n  wits waves content/ufo_waves.yaml --summary --rounds 20\n",
    .options =
        (const command_option[]){
            {"rounds", "N", "List up to this round, even past the file's last"},
            {"summary", NULL, "Leave out the launches"},
            {"seed", "N", "Random seed (1)"},
            SET_OPTION,
            {"json", NULL, "Print JSON, one line per round"},
            {0},
        },
    .run = run_waves,
};
