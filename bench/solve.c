// The whole of `wits solve` on the 5 by 2 sliding puzzle, against verifiers that SPIN generates for the same puzzle.
#include "bench.h"

#include <fcntl.h>
#include <math.h>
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
    PROGRAM_COUNT = 3,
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

// A child's peak memory starts from its parent's, which earlier benchmarks make large. So `time`, which is small, is
// the parent that measures it.
static double time_program(void* context) {
    program* self = context;
    struct rusage usage = {0};
    char line[2048];
    snprintf(line, sizeof line, "exec time -f %%M -o peak %s >result", self->command);
    self->has_failed |= !run_in(self->folder, line, &usage);
    snprintf(line, sizeof line, "grep -q '%s' result", self->proof);
    self->has_failed |= !run_in(self->folder, line, NULL);
    snprintf(line, sizeof line, "%s/peak", self->folder);
    FILE* peak = fopen(line, "r");
    self->kibibytes = peak && fgets(line, sizeof line, peak) ? strtol(line, NULL, 10) : 0;
    if (peak) {
        fclose(peak);
    }
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static bool compare_with_spin(const bench* run, const char* folder) {
    // Its default table is SPIN's fastest here. It has one more state, before the tiles are laid.
    program programs[PROGRAM_COUNT] = {
        {.name = "Wits",
         .command =
             "'" WITS_COMMAND "' solve '" WITS_CONTENT "/sliding_tiles.yaml' --set width=5 --set height=2 --json",
         .proof = "\"states\": 1814400,"},
        {.name = "SPIN, depth first", .command = "./deep -m2000000 -n", .proof = " 1814401 states, stored"},
        {.name = "SPIN, breadth first", .command = "./broad -n", .proof = " 1814401 states, stored"}};
    if (!run_in(folder,
                "command time true && spin -a '" WITS_BENCH_FOLDER "/sliding_tiles.pml' && "
                "cc -O3 -DSAFETY -o deep pan.c && cc -O3 -DSAFETY -DBFS -o broad pan.c",
                NULL)) {
        return bench_fail(run, "SPIN's verifiers could not be made; are spin, cc and GNU time installed?");
    }
    contender racers[PROGRAM_COUNT];
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        programs[i].folder = folder;
        racers[i] = (contender){.round = time_program, .context = &programs[i]};
    }
    bench_race(racers, PROGRAM_COUNT, ROUNDS);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        if (programs[i].has_failed) {
            return bench_fail(run, "%s did not find all %d states", programs[i].name, STATES);
        }
        bench_note(run, "%-20s %.2f s and %ld MiB", programs[i].name, bench_time(&racers[i]),
                   programs[i].kibibytes / 1024);
    }
    bench_report(run, "SPIN", NULL, fmin(bench_ratio(&racers[0], &racers[1]), bench_ratio(&racers[0], &racers[2])));
    return true;
}

bool bench_solve(const bench* run) {
    char folder[] = "/tmp/wits-bench-XXXXXX";
    if (!mkdtemp(folder)) {
        return bench_fail(run, "no temporary folder could be made");
    }
    bool has_result = compare_with_spin(run, folder);
    run_in(folder, "rm -f output result peak deep broad pan.* && rmdir \"$0\"", NULL);
    return has_result;
}
