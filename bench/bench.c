#include "bench.h"

#include "base/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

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

void bench_race(contender* sides, int count, int rounds) {
    assert(rounds <= BENCH_MAX_ROUNDS);
    for (int round = -1; round < rounds; round++) {
        for (contender* side = sides; side < sides + count; side++) {
            double seconds = side->round(side->context);
            side->rounds = round + 1;
            if (round >= 0) {
                side->seconds[round] = seconds;
            }
        }
    }
}

double bench_time(const contender* side) {
    double seconds[BENCH_MAX_ROUNDS];
    memcpy(seconds, side->seconds, sizeof seconds);
    return bench_median(seconds, side->rounds);
}

double bench_ratio(const contender* ours, const contender* peer) {
    double ratios[BENCH_MAX_ROUNDS] = {0};
    for (int i = 0; i < ours->rounds; i++) {
        ratios[i] = peer->seconds[i] / ours->seconds[i];
    }
    return bench_median(ratios, ours->rounds);
}

static void* allocate_counted(size_t size, void* bytes) {
    void* memory = malloc(size);
    atomic_fetch_add((atomic_size_t*)bytes, memory ? size : 0);
    return memory;
}

static void release_counted(void* memory, size_t size, void* bytes) {
    atomic_fetch_sub((atomic_size_t*)bytes, size);
    free(memory);
}

wits_allocator bench_counting_allocator(atomic_size_t* bytes) {
    return (wits_allocator){allocate_counted, release_counted, bytes};
}

void bench_release(void* items) {
    wits_allocator heap = wits_allocator_or_default(NULL);
    wits_release(&heap, items);
}

void bench_report(const bench* run, const char* peer, const char* variant, double ratio) {
    char label[128];
    snprintf(label, sizeof label, "%s%s%s", peer, variant ? ", " : "", variant ? variant : "");
    if (run->json) {
        printf("{\"name\": \"%s\", \"peer\": \"%s\", \"ratio\": %.4f}\n", run->name, label, ratio);
    } else {
        printf("%s: %.3g times as fast as %s\n", run->name, ratio, label);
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
