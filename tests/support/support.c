#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// CMOCKA_TEST_FILTER='*thread*' runs only the tests of such names.
__attribute__((constructor)) static void choose_tests(void) {
    cmocka_set_test_filter(getenv("CMOCKA_TEST_FILTER"));
}

void check_near(double value, double wanted, double tolerance, const char* what, const char* file, int line) {
    if (!(fabs(value - wanted) <= tolerance)) {
        print_error("%s is %.9g, not from %.9g to %.9g\n", what, value, wanted - tolerance, wanted + tolerance);
        _fail(file, line);
    }
}

void check_contains(const char* text, const char* part, const char* file, int line) {
    if (!strstr(text, part)) {
        print_error("'%s' is not in: %s\n", part, text);
        _fail(file, line);
    }
}

const char* write_file(const char* name, const char* text) {
    FILE* file = fopen(name, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return name;
}

const char* data_file(const char* name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", WITS_DATA, name);
    if (access(path, R_OK) != 0) {
        print_message("Skipped, because %s is absent.\n", path);
        skip();
    }
    return path;
}

static void read_start(const char* name, char* text, size_t size) {
    FILE* file = fopen(name, "rb");
    assert_non_null(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

const command_result* run_wits(const char* format, ...) {
    static command_result result;
    if (!WITS_COMMAND[0]) {
        print_message("Skipped, because the wits command is not in this build.\n");
        skip();
    }
    char line[8192];
    int used = snprintf(line, sizeof line, "'%s' </dev/null >out.txt 2>err.txt ", WITS_COMMAND);
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was just started
    vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
    va_end(arguments);
    int status = system(line);
    assert_true(WIFEXITED(status));
    result.status = WEXITSTATUS(status);
    read_start("out.txt", result.out, sizeof result.out);
    read_start("err.txt", result.err, sizeof result.err);
    return &result;
}

static void* counted_allocate(size_t size, void* context) {
    counting_allocator* counter = context;
    if (++counter->calls == counter->refuse_call) {
        return NULL;
    }
    counter->live_bytes += size;
    return malloc(size);
}

static void counted_release(void* memory, size_t size, void* context) {
    ((counting_allocator*)context)->live_bytes -= size;
    free(memory);
}

void counting_allocator_init(counting_allocator* counter, int refuse_call) {
    *counter = (counting_allocator){{counted_allocate, counted_release, counter}, 0, refuse_call, 0};
}

void refuse_each_allocation(uint64_t (*job)(counting_allocator* counter)) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    uint64_t wanted = job(&counter);
    assert_true(counter.calls > 0 && counter.live_bytes == 0);
    for (int call = counter.calls; call > 0; call--) {
        counting_allocator_init(&counter, call);
        if (job(&counter) != wanted || counter.live_bytes != 0) {
            fail_msg("with allocation %d refused, %s", call,
                     counter.live_bytes ? "memory leaks" : "the result differs");
        }
    }
}

wits_workers* make_workers(int count) {
    wits_workers_options options;
    wits_workers_options_init(&options);
    options.count = count;
    wits_workers* workers = wits_workers_create(&options, NULL);
    assert_non_null(workers);
    return workers;
}
