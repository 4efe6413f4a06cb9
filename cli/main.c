// The wits command: picks a command by its first word.
#include "command.h"
#include "play.h"

#include "base/names.h"

#include <errno.h>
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

static const command* const commands[] = {&run_scene_command, &step_command,  &check_command,
                                          &solve_command,     &graph_command, &header_command,
                                          &path_command,      &waves_command, &pack_command};

static void print_usage(FILE* out) {
    fputs("Usage: wits COMMAND FILE [OPTION...]\n\nGame AI for C: statecharts, shortest paths, crowds, puzzles and "
          "waves.\n\n",
          out);
    for (int i = 0; i < WITS_COUNT_OF(commands); i++) {
        fprintf(out, "  %-8s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("  play    Open the 3D window on a game or a scene\n", out);
    fputs("\nwits COMMAND --help tells more, with an example.\n", out);
}

static exit_status dispatch(int argc, char** argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("wits " WITS_VERSION);
        return EXIT_DONE;
    }
    if (strcmp(argv[1], "play") == 0) {
        return start_window(argv[0], argv + 1);
    }
    wits_guess guess = {.wrong = argv[1], .length = strlen(argv[1])};
    wits_guess_offer(&guess, "play");
    for (int i = 0; i < WITS_COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i]->name) == 0) {
            return run_command(commands[i], argc - 1, argv + 1);
        }
        wits_guess_offer(&guess, commands[i]->name);
    }
    wits_error error;
    wits_fail_unknown(&error, (wits_source){0}, "command", &guess);
    return report(&error);
}

int main(int argc, char** argv) {
    exit_status status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status = refuse("cannot write the output: %s", strerror(errno));
    }
    return (int)status;
}
