// What tests share: cmocka, files, the wits command, and an allocator that counts and refuses.
#pragma once

#include <wits/base.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/// Opens a test. cmocka passes each one a state, which these tests do not use.
#define TEST(name) static void name(void** unused __attribute__((unused)))

#define assert_near(value, wanted, tolerance) check_near(value, wanted, tolerance, #value, __FILE__, __LINE__)
#define assert_between(value, low, high) assert_near(value, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double value, double wanted, double tolerance, const char* what, const char* file, int line);
void check_contains(const char* text, const char* part, const char* file, int line);

/// Writes a file in the test's own folder, and returns its name.
const char* write_file(const char* name, const char* text);

/// The path of a file among the real levels, valid until the next call. Skips the test, saying so, if it is absent.
const char* data_file(const char* name);

typedef struct command_result {
    int status;
    char out[1 << 16];
    char err[1 << 12];
} command_result;

/// Runs `wits` with these shell words. The result is valid until the next call. Skips the test, saying so, if the
/// build has no command.
__attribute__((format(printf, 1, 2))) const command_result* run_wits(const char* format, ...);

/// Destroy them.
wits_workers* make_workers(int count);

/// For one thread.
typedef struct counting_allocator {
    wits_allocator allocator;
    int calls;
    int refuse_call; ///< Which call fails, from 1. With 0, none does.
    size_t live_bytes;
} counting_allocator;

void counting_allocator_init(counting_allocator* counter, int refuse_call);

/// Runs a job as it is, and then once for each allocation that it makes, with that one refused. The job must free all
/// that it makes, and return the same number each time: a digest of its results.
void refuse_each_allocation(uint64_t (*job)(counting_allocator* counter));

/// Within such a job: makes a call that fills `starved`, which must succeed, or else say that there was no memory and
/// then succeed when it is made again.
#define PERSIST(succeeds)                                                           \
    do {                                                                            \
        wits_error starved = {0};                                                   \
        if (!(succeeds)) {                                                          \
            assert_string_equal(wits_status_text(starved.status), "out of memory"); \
            assert_true(succeeds);                                                  \
        }                                                                           \
    } while (0)
