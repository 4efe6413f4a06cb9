// The help, its examples, and the manual page. tests/window/help.sh runs the example of `wits play`.
#include "support/support.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

// Each line's first group. Free it with g_strfreev.
static char** matches(const char* pattern, const char* text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char* group = g_match_info_fetch(match, 1);
        g_strv_builder_add(found, group);
    }
    return g_strv_builder_end(found);
}

static char** command_names(void) {
    char** names = matches("^  (\\w+) ", run_wits("--help")->out);
    assert_true(g_strv_length(names) >= 10);
    return names;
}

// Free it with g_free.
static char* help_of(const char* name) {
    const command_result* result = run_wits("%s --help", name);
    assert_int_equal(result->status, 0);
    return g_strdup(result->out);
}

TEST(help_comes_either_way) {
    g_auto(GStrv) names = command_names();
    for (char** name = names; *name; name++) {
        g_autofree char* help = help_of(*name);
        assert_string_equal(run_wits("help %s", *name)->out, help);
        assert_string_equal(run_wits("%s file -h", *name)->out, help);
    }
    assert_contains(run_wits("help")->out, "Usage: wits COMMAND");
    assert_contains(run_wits("help help")->out, "Usage: wits COMMAND");
    assert_contains(run_wits("help slove")->err, "did you mean 'solve'?");
    assert_int_equal(run_wits("help slove")->status, 2);
    assert_contains(run_wits("version")->err, "did you mean '--version'?");
    assert_string_equal(run_wits("--version")->out, "wits " WITS_VERSION "\n");
}

TEST(options_are_written_in_full) {
    assert_int_equal(run_wits("step " WITS_CONTENT "/door.yaml --seed 2 --seed=3 --json")->status, 0);
    assert_contains(run_wits("step " WITS_CONTENT "/door.yaml --see 2")->err, "write --seed in full");
    assert_contains(run_wits("step " WITS_CONTENT "/door.yaml --see=2")->err, "write --seed in full");
    assert_int_equal(run_wits("step " WITS_CONTENT "/door.yaml --js")->status, 2);
}

TEST(every_example_runs) {
    unlink("content");
    assert_int_equal(symlink(WITS_CONTENT, "content"), 0);
    assert_int_equal(system("cp '" WITS_FIXTURES "/../docs/props/town.tmx' ."), 0);
    g_auto(GStrv) names = command_names();
    for (char** name = names; *name; name++) {
        g_autofree char* help = help_of(*name);
        g_auto(GStrv) examples = matches("^  wits (.*)", help);
        assert_true(examples[0] && g_str_has_prefix(examples[0], *name));
        for (char** example = examples; *example && strcmp(*name, "play") != 0; example++) {
            const command_result* result = run_wits("%s", *example);
            if (result->status != 0 || result->err[0]) {
                fail_msg("wits %s ended with %d: %s", *example, result->status, result->err);
            }
        }
    }
}

// Against the source, since most builds have no wits-play.
TEST(the_help_of_play_is_that_of_the_window) {
    g_autofree char* source = NULL;
    assert_true(g_file_get_contents(WITS_CONTENT "/../play/desktop/main.c", &source, NULL, NULL));
    g_autofree char* help = help_of("play");
    g_auto(GStrv) entries = matches("\\{(\"[\\w-]+\", 0, \\w+, G_OPTION_ARG[^}]*)\\}", source);
    g_auto(GStrv) options = matches("^  (--.*)", help);
    assert_int_equal(g_strv_length(entries), g_strv_length(options));
    for (int i = 0; entries[i]; i++) {
        g_auto(GStrv) texts = matches("\"([^\"]*)\"", entries[i]);
        g_autofree char* opening = g_strdup_printf("--%s %s", texts[0], texts[2] ? texts[2] : " ");
        assert_contains(options[i], opening);
        assert_contains(options[i], texts[1]);
    }
}

TEST(the_manual_has_every_command_option_and_example) {
    g_autoptr(GString) page = g_string_new(run_wits("--manual")->out);
    g_string_replace(page, "\\-", "-", 0);
    g_string_replace(page, "\\(aq", "'", 0);
    assert_contains(page->str, ".SH EXIT STATUS");
    g_auto(GStrv) names = command_names();
    for (char** name = names; *name; name++) {
        g_autofree char* help = help_of(*name);
        g_autofree char* heading = g_strdup_printf(".SS wits %s ", *name);
        assert_contains(page->str, heading);
        g_auto(GStrv) parts = matches("^  (--[\\w-]+|wits .*)", help);
        for (char** part = parts; *part; part++) {
            assert_contains(strstr(page->str, heading), *part);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_comes_either_way),
        cmocka_unit_test(options_are_written_in_full),
        cmocka_unit_test(every_example_runs),
        cmocka_unit_test(the_help_of_play_is_that_of_the_window),
        cmocka_unit_test(the_manual_has_every_command_option_and_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
