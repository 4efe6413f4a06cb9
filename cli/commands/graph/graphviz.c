// Runs Graphviz's dot to turn DOT into SVG or PNG.
#include "commands/graph/graphviz.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ; // NOLINT(readability-redundant-declaration): POSIX puts it in no header

static exit_status run_dot(FILE* dot, const char* format, FILE* picture) {
    char option[16];
    snprintf(option, sizeof option, "-T%s", format);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(dot), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(picture), STDOUT_FILENO);
    pid_t child = 0;
    int fault = posix_spawnp(&child, "dot", &streams, NULL, (char*[]){"dot", option, NULL}, environ);
    posix_spawn_file_actions_destroy(&streams);
    if (fault) {
        return refuse("%s needs Graphviz, whose dot could not be run (%s); install the package graphviz, or use "
                      "--format dot or mermaid",
                      format, strerror(fault));
    }
    int outcome = 0;
    bool has_worked = waitpid(child, &outcome, 0) == child && WIFEXITED(outcome) && WEXITSTATUS(outcome) == 0;
    return has_worked ? EXIT_DONE : refuse("Graphviz's dot could not draw this; --format dot shows what it was given");
}

exit_status draw_with_graphviz(FILE* dot, const char* format, output* out) {
    FILE* picture = fflush(dot) == 0 ? tmpfile() : NULL;
    if (!picture) {
        return refuse("cannot write a temporary file: %s", strerror(errno));
    }
    rewind(dot);
    exit_status status = run_dot(dot, format, picture);
    status = status ? status : open_output(out);
    rewind(picture);
    char bytes[1 << 14];
    for (size_t count = 0; !status && (count = fread(bytes, 1, sizeof bytes, picture)) > 0;) {
        fwrite(bytes, 1, count, out->file);
    }
    fclose(picture);
    return status;
}
