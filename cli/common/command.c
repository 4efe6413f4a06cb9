// Parses command lines, and prints help, errors and warnings.
#include "common/command.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPTIONS = 32,
    WORD = 1, // What getopt_long returns for a word that is no option.
    HELP = 'h',
    FIRST_OPTION = 256,
};

exit_status refuse(const char* format, ...) {
    va_list values;
    va_start(values, format);
    fputs("wits: error: ", stderr);
    vfprintf(stderr, format, values); // NOLINT(clang-analyzer-valist.Uninitialized): it was just started
    fputc('\n', stderr);
    va_end(values);
    return EXIT_BAD_INPUT;
}

static void print_at_place(const wits_error* error, const char* severity) {
    fflush(stdout);
    fputs(error->file[0] ? error->file : "wits", stderr);
    if (error->line > 0) {
        fprintf(stderr, ":%d:%d", error->line, error->column > 0 ? error->column : 1);
    }
    fprintf(stderr, ": %s: %s\n", severity, error->message);
}

void blame_file(wits_error* error, const char* path) {
    if (error->line == 0 && !error->file[0]) {
        snprintf(error->file, sizeof error->file, "%s", path);
    }
}

void report_warning(const wits_error* warning) {
    print_at_place(warning, "warning");
}

void report_chart_warnings(const wits_chart* chart) {
    for (int i = 0; wits_chart_warning(chart, i); i++) {
        report_warning(wits_chart_warning(chart, i));
    }
}

void report_level_warnings(const wits_level* level) {
    for (int i = 0; wits_level_warning(level, i); i++) {
        report_warning(wits_level_warning(level, i));
    }
}

exit_status report(const wits_error* error) {
    print_at_place(error, "error");
    return error->status == WITS_FAILED ? EXIT_ANSWER_IS_NO : EXIT_BAD_INPUT;
}

exit_status flush_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return EXIT_DONE;
    }
    clearerr(stdout);
    return refuse("cannot write the output: %s", strerror(errno));
}

exit_status print_help(const command* self) {
    printf("Usage: wits %s %s [OPTION...]\n\n%s.\n\n", self->name, self->words, self->summary);
    for (const command_option* option = self->options; option->name; option++) {
        int width = printf("  --%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", width < 24 ? 24 - width : 1, "", option->help);
    }
    printf("\n%s", self->details);
    return EXIT_DONE;
}

static exit_status refuse_option(const command* self, const char* word) {
    if (optopt >= FIRST_OPTION) {
        const command_option* option = &self->options[optopt - FIRST_OPTION];
        return option->value ? refuse("--%s needs a value: --%s %s", option->name, option->name, option->value)
                             : refuse("--%s takes no value", option->name);
    }
    if (optopt) {
        return refuse("unknown option '-%c'; see wits %s --help", optopt, self->name);
    }
    const char* name = word + strspn(word, "-");
    size_t length = strcspn(name, "=");
    const char* names[MAX_OPTIONS];
    int count = 0;
    for (; count < MAX_OPTIONS && self->options[count].name; count++) {
        names[count] = self->options[count].name;
    }
    const char* nearest = wits_nearest_name(name, length, names, count);
    if (nearest) {
        return refuse("unknown option '--%.*s'; did you mean '--%s'?", (int)length, name, nearest);
    }
    fprintf(stderr, "wits: error: unknown option '--%.*s'; wits %s takes", (int)length, name, self->name);
    for (const command_option* option = self->options; option->name; option++) {
        fprintf(stderr, " --%s%s", option->name, option[1].name ? "," : "\n");
    }
    return EXIT_BAD_INPUT;
}

static exit_status parse_and_run(const command* self, int argc, char** argv, arguments* args) {
    struct option table[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, HELP}};
    for (int i = 0; i < MAX_OPTIONS && self->options[i].name; i++) {
        const command_option* option = &self->options[i];
        table[i + 1] = (struct option){option->name, option->value != NULL, NULL, FIRST_OPTION + i};
    }
    opterr = 0;
    for (int found = 0; (found = getopt_long(argc, argv, "-h", table, NULL)) != -1;) {
        if (found == WORD) {
            args->words[args->word_count++] = optarg;
        } else if (found >= FIRST_OPTION) {
            const char* name = self->options[found - FIRST_OPTION].name;
            const char* word = argv[optarg == argv[optind - 1] ? optind - 2 : optind - 1];
            // getopt takes any start of a name, but a script that used one would break when an option is added.
            if (strcspn(word + 2, "=") != strlen(name)) {
                return refuse("write --%s in full, not '%s'", name, word);
            }
            args->options[args->option_count++] = (given_option){name, optarg ? optarg : ""};
        } else {
            return found == HELP ? print_help(self) : refuse_option(self, argv[optind - 1]);
        }
    }
    while (optind < argc) {
        args->words[args->word_count++] = argv[optind++];
    }
    if (args->word_count == 0) {
        return refuse("a file is missing: wits %s %s; see wits %s --help", self->name, self->words, self->name);
    }
    if (args->word_count > 1 && !strstr(self->words, "...")) {
        return refuse("'%s' is one word too many: wits %s %s", args->words[1], self->name, self->words);
    }
    return self->run(args);
}

exit_status run_command(const command* self, int argc, char** argv) {
    arguments args = {.words = calloc((size_t)argc, sizeof(char*)),
                      .options = calloc((size_t)argc, sizeof(given_option)),
                      .values = calloc((size_t)argc, sizeof(char*))};
    exit_status status =
        args.words && args.options && args.values ? parse_and_run(self, argc, argv, &args) : refuse("out of memory");
    free(args.words);
    free(args.options);
    free(args.values);
    return status;
}

const char* option_text(const arguments* args, const char* name) {
    for (int i = args->option_count - 1; i >= 0; i--) {
        if (strcmp(args->options[i].name, name) == 0) {
            return args->options[i].value;
        }
    }
    return NULL;
}

const char* const* option_list(const arguments* args, const char* name, int* count) {
    *count = 0;
    for (int i = 0; i < args->option_count; i++) {
        if (strcmp(args->options[i].name, name) == 0) {
            args->values[(*count)++] = args->options[i].value;
        }
    }
    return args->values;
}

bool option_number(const arguments* args, const char* name, double low, double high, double* value) {
    const char* text = option_text(args, name);
    if (!text) {
        return true;
    }
    char* end = NULL;
    *value = strtod(text, &end);
    if (end == text || *end || !(*value >= low && *value <= high)) {
        refuse("--%s takes a number from %.10g to %.10g, not '%s'", name, low, high, text);
        return false;
    }
    return true;
}

bool option_int(const arguments* args, const char* name, int low, int high, int* value) {
    const char* text = option_text(args, name);
    if (!text) {
        return true;
    }
    char* end = NULL;
    long number = strtol(text, &end, 10);
    if (end == text || *end || number < low || number > high) {
        refuse("--%s takes a whole number from %d to %d, not '%s'", name, low, high, text);
        return false;
    }
    *value = (int)number;
    return true;
}

bool option_mebibytes(const arguments* args, const char* name, size_t* bytes) {
    double amount = (double)*bytes / (1 << 20);
    bool is_sound = option_number(args, name, 0.001, (double)(SIZE_MAX >> 22), &amount);
    *bytes = is_sound ? (size_t)(amount * (1 << 20)) : *bytes;
    return is_sound;
}

bool option_seed(const arguments* args, uint64_t* value) {
    const char* text = option_text(args, "seed");
    if (!text) {
        return true;
    }
    char* end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno) {
        refuse("--seed takes a whole number from 0 to 2^64 - 1, not '%s'", text);
        return false;
    }
    return true;
}
