// The prompt of `wits step`, on a real terminal.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): POSIX asks for it, to declare posix_openpt
#include "support/support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Types a line, and returns all that is printed up to the next prompt, or to the end.
static const char* type_line(int terminal, const char* line) {
    static char text[1 << 14];
    assert_int_equal(write(terminal, line, strlen(line)), strlen(line));
    size_t length = 0;
    for (ssize_t count = 1;
         count > 0 && (length < 3 || text[length - 3] == '-' || memcmp(text + length - 2, "> ", 2) != 0);) {
        count = read(terminal, text + length, sizeof text - 1 - length);
        length += count > 0 ? (size_t)count : 0;
    }
    text[length] = '\0';
    return text;
}

static pid_t start_on(int terminal, const char* chart) {
    assert_true(grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int own_end = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    pid_t child = fork();
    if (child == 0) {
        for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
            dup2(own_end, stream);
        }
        close(terminal);
        execl(WITS_COMMAND, "wits", "step", chart, NULL);
        _exit(127);
    }
    close(own_end);
    return child;
}

TEST(the_prompt_shows_what_can_be_sent_and_outlasts_mistakes_and_edits) {
    const char* chart = write_file("lamp.yaml", "chart: lamp\nevents: [press, smash]\ninputs: {dark: false}\nstates:\n"
                                                "  unlit: {transitions: [{on: press, when: dark, to: lit}]}\n"
                                                "  lit: {transitions: [{after: 5, to: unlit}]}\n");
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    pid_t child = start_on(terminal, chart);
    assert_contains(type_line(terminal, ""),
                    "unlit: on press when dark -> lit\r\n  events: press\r\n  inputs: dark=false\r\nunlit> ");
    assert_contains(type_line(terminal, "pres\n"), "did you mean 'press'?");
    assert_contains(type_line(terminal, "dark = true press +2\n"), "lit: after 5 -> unlit (3 s to go)");
    write_file(chart, "chart: lamp\nstates:\n  lit: {transitions: [{after: 9, to: gone}]}\n");
    const char* shown = type_line(terminal, ":reload\n");
    assert_contains(shown, "lamp.yaml:3:38: error: unknown state 'gone'");
    assert_contains(type_line(terminal, "\n"), "(3 s to go)");
    write_file(chart, "chart: lamp\nstates:\n  lit: {transitions: [{after: 9, to: unlit}]}\n  unlit: {}\n");
    assert_contains(type_line(terminal, ":reload\n"), "lit: after 9 -> unlit (7 s to go)");
    type_line(terminal, "quit\n");
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    close(terminal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_prompt_shows_what_can_be_sent_and_outlasts_mistakes_and_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
