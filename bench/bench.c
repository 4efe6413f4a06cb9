#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_ROUNDS = 64
};

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bench_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static int ascending(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

double bench_median(double* values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

comparison bench_compare(contender ours, contender peer, int rounds) {
    double our_seconds[MAX_ROUNDS] = {0};
    double peer_seconds[MAX_ROUNDS] = {0};
    double ratios[MAX_ROUNDS] = {0};
    rounds = rounds < MAX_ROUNDS ? rounds : MAX_ROUNDS;
    ours.round(ours.context);
    peer.round(peer.context);
    for (int i = 0; i < rounds; i++) {
        our_seconds[i] = ours.round(ours.context);
        peer_seconds[i] = peer.round(peer.context);
        ratios[i] = peer_seconds[i] / our_seconds[i];
    }
    return (comparison){bench_median(ratios, rounds), bench_median(our_seconds, rounds),
                        bench_median(peer_seconds, rounds)};
}

void bench_report(const bench* run, const char* peer, double ratio) {
    if (run->json) {
        printf("{\"name\": \"%s\", \"peer\": \"%s\", \"ratio\": %.3f}\n", run->name, peer, ratio);
    } else {
        printf("%s: %.2f times as fast as %s\n", run->name, ratio, peer);
    }
    fflush(stdout);
}

static __attribute__((format(printf, 2, 0))) void print_line(FILE* out, const char* format, va_list values) {
    vfprintf(out, format, values); // NOLINT(clang-analyzer-valist.Uninitialized): both callers start it
    fputc('\n', out);
    fflush(out);
}

void bench_note(const bench* run, const char* format, ...) {
    FILE* out = run->json ? stderr : stdout;
    va_list values;
    va_start(values, format);
    fputs("  ", out);
    print_line(out, format, values);
    va_end(values);
}

bool bench_fail(const bench* run, const char* format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(stderr, "wits-bench: error: %s: ", run->name);
    print_line(stderr, format, values);
    va_end(values);
    return false;
}
