// Prints a series of runs as CSV.
#include "commands/run/run_csv.h"

#include "commands/run/run_summary.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

// Prevents CSV injection. A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe
// comes first. Text that starts with an apostrophe gets another, so that a script can always remove one.
static bool needs_apostrophe(const char* text) {
    char first = text[strspn(text, " \n")];
    return text[0] == '\'' || (first && strchr("=+-@\t\r", first));
}

// Always in quotes, since some spreadsheets also split at semicolons and tabs.
static void print_text(const char* text) {
    fputs(needs_apostrophe(text) ? "\"'" : "\"", stdout);
    for (; *text; text++) {
        if (*text == '"') {
            putchar('"');
        }
        putchar(*text);
    }
    putchar('"');
}

static bool is_number(const char* text) {
    char* end = NULL;
    g_ascii_strtod(text, &end);
    return !*end && !text[strspn(text, "0123456789+-.eE")];
}

// `state` may be NULL.
static void print_title(const char* measure, const char* name, const char* state) {
    char* title = g_strjoin(".", measure, name, state, NULL);
    putchar(',');
    print_text(title);
    g_free(title);
}

void print_csv_header(const run* loaded) {
    const run_stats* stats = &loaded->stats;
    fputs("scene,seed", stdout);
    for (int i = 0; i < loaded->params.count; i++) {
        if (is_last_setting(&loaded->params, i)) {
            print_title("set", loaded->params.items[i].name, NULL);
        }
    }
    fputs(",ticks,hash,failed,error", stdout);
    for (int k = 0; k < stats->kind_count; k++) {
        print_title("alive", wits_world_kind_name(loaded->world, k), NULL);
        print_title("health", wits_world_kind_name(loaded->world, k), NULL);
    }
    for (int k = 0; k < stats->kind_count; k++) {
        for (int s = 0; s < stats->kinds[k].state_count; s++) {
            const char* state = wits_chart_name(wits_world_kind_chart(loaded->world, k), WITS_STATE, s);
            print_title("entries", wits_world_kind_name(loaded->world, k), state);
            print_title("seconds", wits_world_kind_name(loaded->world, k), state);
        }
    }
    putchar('\n');
}

static void print_settings(const param_list* params) {
    for (int i = 0; i < params->count; i++) {
        if (!is_last_setting(params, i)) {
            continue;
        }
        putchar(',');
        if (is_number(params->items[i].text)) {
            fputs(params->items[i].text, stdout);
        } else {
            print_text(params->items[i].text);
        }
    }
}

void print_csv_row(const run* ended) {
    const run_stats* stats = &ended->stats;
    print_text(wits_scene_title(ended->scene));
    printf(",%" PRIu64, ended->seed);
    print_settings(&ended->params);
    printf(",%" PRId64 ",\"%016" PRIx64 "\",%d,", stats->ticks, wits_world_hash(ended->world), stats->failures);
    char* failure = failure_text(ended);
    if (failure) {
        print_text(failure);
    }
    g_free(failure);
    for (int k = 0; k < stats->kind_count; k++) {
        survivors left = survivors_of(ended->world, k);
        printf(",%d,%.3f", left.count, left.health);
    }
    for (const kind_stats* kind = stats->kinds; kind < stats->kinds + stats->kind_count; kind++) {
        for (int s = 0; s < kind->state_count; s++) {
            printf(",%" PRId64 ",%.3f", kind->states[s].entries, kind->states[s].seconds);
        }
    }
    putchar('\n');
}
