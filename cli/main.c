// The wits command: picks a command by its first word.
#include "commands/play.h"
#include "common/command.h"
#include "manual.h"

#include <stdio.h>
#include <string.h>

extern const command step_command;
extern const command check_command;
extern const command solve_command;
extern const command graph_command;
extern const command header_command;
extern const command path_command;
extern const command waves_command;
extern const command pack_command;
extern const command run_scene_command;

static const command* const commands[] = {&run_scene_command, &step_command,   &check_command, &solve_command,
                                          &graph_command,     &header_command, &path_command,  &waves_command,
                                          &pack_command,      &play_command};

static void print_usage(FILE* out) {
    fputs("Usage: wits COMMAND FILE [OPTION...]\n\nGame AI for C: statecharts, shortest paths, crowds, puzzles and "
          "waves.\n\n",
          out);
    for (int i = 0; i < COUNT_OF(commands); i++) {
        fprintf(out, "  %-8s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nwits help COMMAND tells more, with an example. wits --version prints the version.\n", out);
}

// NULL after printing an error.
static const command* find_command(const char* name) {
    const char* names[COUNT_OF(commands) + 2] = {[COUNT_OF(commands)] = "help", "--version"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
        names[i] = commands[i]->name;
    }
    const char* nearest = wits_nearest_name(name, strlen(name), names, COUNT_OF(names));
    if (nearest) {
        refuse("unknown command '%s'; did you mean '%s'?", name, nearest);
        return NULL;
    }
    fprintf(stderr, "wits: error: unknown command '%s'; expected '%s'", name, names[0]);
    for (int i = 1; i < COUNT_OF(names); i++) {
        fprintf(stderr, i + 1 < COUNT_OF(names) ? ", '%s'" : " or '%s'\n", names[i]);
    }
    return NULL;
}

static bool asks_for_help(const char* word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

// `name` may be NULL.
static exit_status help_with(const char* name) {
    if (!name || name[0] == '-' || asks_for_help(name)) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    const command* found = find_command(name);
    return found ? print_help(found) : EXIT_BAD_INPUT;
}

static exit_status dispatch(int argc, char** argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    if (asks_for_help(argv[1])) {
        return help_with(argv[2]);
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("wits " WITS_VERSION);
        return EXIT_DONE;
    }
    // For whoever builds a package, so the help leaves it out.
    if (strcmp(argv[1], "--manual") == 0) {
        print_manual(commands, COUNT_OF(commands));
        return EXIT_DONE;
    }
    const command* found = find_command(argv[1]);
    return !found                   ? EXIT_BAD_INPUT
           : found == &play_command ? start_window(argv[0], argv + 1)
                                    : run_command(found, argc - 1, argv + 1);
}

int main(int argc, char** argv) {
    exit_status status = dispatch(argc, argv);
    return (int)(flush_output() ? EXIT_BAD_INPUT : status);
}
