// The whole of `wits solve` on the 5 by 2 sliding puzzle, against verifiers that SPIN generates for the same puzzle.
#include "bench.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STATES = 1814400,
    ROUNDS = 5,
};

typedef struct program {
    const char* name;
    const char* command;
    const char* proof; // It prints this once it has been through all the states.
    const char* folder;
    bool has_failed;
    long kibibytes; // At its peak.
} program;

extern char** environ;

// Runs a shell command in a folder, with its output in a file there.
static bool run_in(const char* folder, const char* command, struct rusage* usage) {
    char script[4096];
    snprintf(script, sizeof script, "cd \"$0\" && exec >output 2>&1 && %s", command);
    char* const arguments[] = {"sh", "-c", script, (char*)folder, NULL};
    pid_t child = 0;
    int status = 0;
    return posix_spawnp(&child, "sh", NULL, NULL, arguments, environ) == 0 &&
           wait4(child, &status, 0, usage) == child && status == 0;
}

static double time_program(void* context) {
    program* self = context;
    struct rusage usage = {0};
    char search[256];
    snprintf(search, sizeof search, "grep -q '%s' result", self->proof);
    self->has_failed |= !run_in(self->folder, self->command, &usage) || !run_in(self->folder, search, NULL);
    self->kibibytes = usage.ru_maxrss;
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static bool compare_with_spin(const bench* run, const char* folder) {
    program ours = {"Wits",
                    "exec '" WITS_COMMAND "' solve '" WITS_CONTENT
                    "/sliding_tiles.yaml' --set width=5 --set height=2 --json >result",
                    "\"states\": 1814400,",
                    folder,
                    false,
                    0};
    // Its default table is its fastest here. SPIN has one more state, before the tiles are laid.
    program peers[] = {
        {"SPIN, depth first", "exec ./deep -m2000000 -n >result", " 1814401 states, stored", folder, false, 0},
        {"SPIN, breadth first", "exec ./broad -n >result", " 1814401 states, stored", folder, false, 0}};
    if (!run_in(folder,
                "spin -a '" WITS_BENCH_FOLDER "/sliding_tiles.pml' && cc -O3 -DSAFETY -o deep pan.c && "
                "cc -O3 -DSAFETY -DBFS -o broad pan.c",
                NULL)) {
        return bench_fail(run, "SPIN's verifiers could not be made; are spin and cc installed?");
    }
    comparison closest = {0};
    for (int i = 0; i < 2; i++) {
        comparison result =
            bench_compare((contender){time_program, &ours}, (contender){time_program, &peers[i]}, ROUNDS);
        if (ours.has_failed || peers[i].has_failed) {
            return bench_fail(run, "%s did not find all %d states", ours.has_failed ? ours.name : peers[i].name,
                              STATES);
        }
        bench_note(run, "%s: %.2f s and %ld MiB, to our %.2f s and %ld MiB", peers[i].name, result.peer_seconds,
                   peers[i].kibibytes / 1024, result.our_seconds, ours.kibibytes / 1024);
        closest = i == 0 || result.ratio < closest.ratio ? result : closest;
    }
    bench_report(run, "SPIN", closest.ratio);
    return true;
}

bool bench_solve(const bench* run) {
    char folder[] = "/tmp/wits-bench-XXXXXX";
    if (!mkdtemp(folder)) {
        return bench_fail(run, "no temporary folder could be made");
    }
    bool has_result = compare_with_spin(run, folder);
    run_in(folder, "rm -f output result deep broad pan.* && rmdir \"$0\"", NULL);
    return has_result;
}
