// Keeping saves in files: nothing is lost, nothing is left behind, and a wrong file costs nothing.
#include "support/support.h"

#include <wits/save.h>

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t count_drafts(void) {
    glob_t drafts = {0};
    glob("*.part", 0, NULL, &drafts);
    size_t count = drafts.gl_pathc;
    globfree(&drafts);
    return count;
}

static wits_buffer* read_some_bytes(const char* path) {
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_buffer_read_file(bytes, path, NULL), WITS_OK);
    return bytes;
}

TEST(a_write_that_fails_leaves_the_old_file_and_a_link_is_written_through) {
    wits_buffer* bytes = read_some_bytes(WITS_CONTENT "/sentry.yaml");
    size_t size = wits_buffer_size(bytes);
    write_file("slot.save", "the old one");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    wits_error error;
    wits_status status = wits_buffer_write_file(bytes, "slot.save", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, WITS_IO);
    assert_string_equal(error.file, "slot.save");
    assert_int_equal(count_drafts(), 0);
    wits_buffer* read = wits_buffer_create(NULL, NULL);
    wits_buffer_read_file(read, "slot.save", NULL);
    assert_int_equal(wits_buffer_size(read), sizeof "the old one" - 1);

    unlink("link.save");
    assert_int_equal(symlink("slot.save", "link.save"), 0);
    assert_int_equal(wits_buffer_write_file(bytes, "link.save", NULL), WITS_OK);
    wits_buffer_read_file(read, "slot.save", NULL);
    assert_int_equal(wits_buffer_size(read), size);
    assert_int_equal(wits_buffer_read_file(read, "absent.save", NULL), WITS_IO);
    wits_buffer_destroy(read);
    wits_buffer_destroy(bytes);
}

TEST(a_save_that_failed_does_not_replace_the_old_file) {
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_buffer_read_file(bytes, write_file("slot.save", "the old one"), NULL), WITS_OK);
    assert_int_equal(wits_world_save(NULL, bytes, NULL), WITS_INVALID);
    assert_int_equal(wits_buffer_write_file(bytes, "slot.save", NULL), WITS_INVALID);
    assert_int_equal(wits_buffer_read_file(bytes, "slot.save", NULL), WITS_OK);
    assert_int_equal(wits_buffer_size(bytes), sizeof "the old one" - 1);
    wits_buffer_destroy(bytes);
}

static void die_at_once(int signal_number) {
    (void)signal_number;
    raise(SIGKILL);
}

static void get_killed_while_saving(const wits_buffer* bytes) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, die_at_once);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
        _exit((int)wits_buffer_write_file(bytes, "slot.save", NULL));
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status));
}

TEST(the_next_save_removes_what_killed_saves_left) {
    wits_buffer* bytes = read_some_bytes(WITS_CONTENT "/sentry.yaml");
    for (int i = 0; i < 3; i++) {
        get_killed_while_saving(bytes);
        assert_int_equal(count_drafts(), 1);
    }
    for (int i = 2; i < 1200; i++) {
        char name[32];
        snprintf(name, sizeof name, "slot.save.%d.part", i);
        write_file(name, "half a save");
    }
    assert_int_equal(wits_buffer_write_file(bytes, "slot.save", NULL), WITS_OK);
    assert_int_equal(count_drafts(), 0);
    wits_buffer_destroy(bytes);
}

TEST(a_draft_that_another_program_is_writing_is_left_alone) {
    wits_buffer* bytes = read_some_bytes(WITS_CONTENT "/sentry.yaml");
    int other = open(write_file("slot.save.0.part", "half a save"), O_WRONLY);
    assert_int_equal(flock(other, LOCK_EX), 0);
    assert_int_equal(wits_buffer_write_file(bytes, "slot.save", NULL), WITS_OK);
    assert_int_equal(access("slot.save.0.part", F_OK), 0);
    close(other);
    assert_int_equal(wits_buffer_write_file(bytes, "slot.save", NULL), WITS_OK);
    assert_int_equal(count_drafts(), 0);
    wits_buffer_destroy(bytes);
}

TEST(two_programs_may_save_one_file_at_once) {
    pid_t child = fork();
    wits_buffer* bytes = read_some_bytes(child ? WITS_CONTENT "/sentry.yaml" : WITS_CONTENT "/door.yaml");
    int failures = 0;
    for (int i = 0; i < 200; i++) {
        failures += wits_buffer_write_file(bytes, "slot.save", NULL) != WITS_OK;
    }
    wits_buffer_destroy(bytes);
    if (child == 0) {
        _exit(failures);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status + failures, 0);
    assert_int_equal(count_drafts(), 0);
}

TEST(a_file_of_another_type_is_refused_without_being_read) {
    assert_int_equal(truncate(write_file("film.save", "WITS_REC"), 1500000000), 0);
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_buffer* bytes = wits_buffer_create(&counter.allocator, NULL);
    wits_error error;
    assert_int_equal(wits_buffer_read_as(bytes, "film.save", WITS_SAVE_FILE, &error), WITS_INVALID);
    assert_string_equal(error.message, "this is not a save");
    assert_string_equal(error.file, "film.save");
    assert_true(counter.live_bytes < 1000 && wits_buffer_size(bytes) == 0);
    remove("film.save");
    assert_contains(run_wits("run " WITS_CONTENT "/doorway.yaml --load /dev/zero")->err, "this is not a save");
    assert_contains(run_wits("run " WITS_CONTENT "/doorway.yaml --replay /dev/zero")->err, "this is not a recording");

    assert_int_equal(wits_buffer_read_as(bytes, WITS_FIXTURES "/format_1/keep.save", WITS_SAVE_FILE, NULL), WITS_OK);
    assert_int_equal(wits_buffer_size(bytes), 2335);
    wits_buffer_destroy(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_that_fails_leaves_the_old_file_and_a_link_is_written_through),
        cmocka_unit_test(a_save_that_failed_does_not_replace_the_old_file),
        cmocka_unit_test(the_next_save_removes_what_killed_saves_left),
        cmocka_unit_test(a_draft_that_another_program_is_writing_is_left_alone),
        cmocka_unit_test(two_programs_may_save_one_file_at_once),
        cmocka_unit_test(a_file_of_another_type_is_refused_without_being_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
