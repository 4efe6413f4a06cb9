// Parses --set, and loads a chart or a puzzle with those params.
#include "common/params.h"

#include <wits/load_chart.h>
#include <wits/load_puzzle.h>

#include <stdlib.h>
#include <string.h>

static bool add_param(param_list* params, const char* setting) {
    const char* equals = strchr(setting, '=');
    if (!equals || equals == setting || !equals[1]) {
        refuse("--set takes NAME=VALUE, not '%s'", setting);
        return false;
    }
    char* name = strndup(setting, (size_t)(equals - setting));
    if (!name) {
        refuse("out of memory");
        return false;
    }
    params->items[params->count++] = (wits_override){.name = name, .text = equals + 1};
    return true;
}

bool option_params(const arguments* args, param_list* params) {
    *params = (param_list){.items = calloc((size_t)args->option_count + 1, sizeof(wits_override))};
    if (!params->items) {
        refuse("out of memory");
        return false;
    }
    for (int i = 0; i < args->option_count; i++) {
        if (strcmp(args->options[i].name, "set") == 0 && !add_param(params, args->options[i].value)) {
            release_params(params);
            return false;
        }
    }
    return true;
}

void release_params(param_list* params) {
    for (int i = 0; i < params->count; i++) {
        free((char*)params->items[i].name);
    }
    free(params->items);
    *params = (param_list){0};
}

exit_status with_chart(const arguments* args, exit_status (*use)(const arguments* args, const wits_chart* chart)) {
    param_list params;
    if (!option_params(args, &params)) {
        return EXIT_BAD_INPUT;
    }
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.overrides = params.items;
    options.override_count = params.count;
    wits_error error;
    wits_chart* chart = wits_load_chart(args->words[0], &options, &error);
    report_chart_warnings(chart);
    exit_status status = chart ? use(args, chart) : report(&error);
    wits_chart_destroy(chart);
    release_params(&params);
    return status;
}

exit_status with_puzzle(const arguments* args, exit_status (*use)(const arguments* args, const wits_puzzle* puzzle)) {
    param_list params;
    if (!option_params(args, &params)) {
        return EXIT_BAD_INPUT;
    }
    wits_puzzle_options options;
    wits_puzzle_options_init(&options);
    options.overrides = params.items;
    options.override_count = params.count;
    wits_error error;
    wits_puzzle* puzzle = wits_load_puzzle(args->words[0], &options, &error);
    exit_status status = puzzle ? use(args, puzzle) : report(&error);
    wits_puzzle_destroy(puzzle);
    release_params(&params);
    return status;
}
