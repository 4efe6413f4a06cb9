// A full disk or a closed pipe is an error for every command, and for every option that names a file to write.
#include "support/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define IN(name) " '" WITS_CONTENT "/" name "'"
#define RUN "run" IN("doorway.yaml") " --seconds 0.1"
#define PATH "path room.map --from 1,1 --to 3,1"

static const char* const printers[] = {"--help",
                                       "--version",
                                       "step --help",
                                       RUN,
                                       RUN " --trace -",
                                       PATH,
                                       "step" IN("door.yaml"),
                                       "check" IN("door.yaml"),
                                       "graph" IN("door.yaml"),
                                       "header" IN("door.yaml"),
                                       "solve" IN("water_jugs.yaml"),
                                       "graph" IN("water_jugs.yaml"),
                                       "waves" IN("ufo_waves.yaml"),
                                       "pack" IN("door.yaml") " --output door.pack",
                                       NULL};

static void assert_write_refused(const command_result* result) {
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "cannot write");
}

static int prepare(void** unused) {
    (void)unused;
    write_file("room.map", "....\n....\n");
    return 0;
}

TEST(printing_to_a_full_disk) {
    for (int i = 0; printers[i]; i++) {
        assert_write_refused(run_wits("%s >/dev/full", printers[i]));
        assert_write_refused(run_wits("%s --json >/dev/full", printers[i]));
    }
}

// The signal ends the command, unless what started it ignores that.
TEST(printing_to_a_closed_pipe) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    assert_int_equal(dup2(ends[1], 9), 9);
    for (int i = 0; printers[i]; i++) {
        signal(SIGPIPE, SIG_IGN);
        assert_write_refused(run_wits("%s >&9", printers[i]));
        signal(SIGPIPE, SIG_DFL);
        assert_int_not_equal(run_wits("%s >&9; exit $?", printers[i])->status, 0);
    }
}

// A link gives the full device the ending that picks a format.
static void write_to_a_full_disk(const char* words, const char* name) {
    remove(name);
    assert_int_equal(symlink("/dev/full", name), 0);
    assert_write_refused(run_wits("%s %s", words, name));
    remove(name);
    assert_write_refused(run_wits("%s absent/%s", words, name));
}

TEST(files_on_a_full_disk) {
    write_to_a_full_disk(RUN " --trace", "full.jsonl");
    write_to_a_full_disk(RUN " --save", "full.save");
    write_to_a_full_disk(RUN " --record", "full.rec");
    write_to_a_full_disk(RUN " --picture", "full.png");
    write_to_a_full_disk(RUN " --picture", "full.svg");
    write_to_a_full_disk(PATH " --picture", "full.png");
    write_to_a_full_disk(PATH " --picture", "full.svg");
    write_to_a_full_disk("header" IN("door.yaml") " --output", "full.h");
    write_to_a_full_disk("pack" IN("door.yaml") " --output", "full.pack");
    write_to_a_full_disk("pack" IN("door.yaml") " --output", "full.c");
    write_to_a_full_disk("graph" IN("door.yaml") " --output", "full.gv");
    write_to_a_full_disk("graph" IN("water_jugs.yaml") " --output", "full.mmd");
    if (system("dot -V 2>/dev/null") == 0) {
        write_to_a_full_disk("graph" IN("door.yaml") " --output", "full.svg");
        write_to_a_full_disk("graph" IN("door.yaml") " --output", "full.png");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printing_to_a_full_disk),
        cmocka_unit_test(printing_to_a_closed_pipe),
        cmocka_unit_test(files_on_a_full_disk),
    };
    return cmocka_run_group_tests(tests, prepare, NULL);
}
