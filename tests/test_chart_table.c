// Charts from spreadsheets.
#include "support/charts.h"

#include "base/core.h"

static void expect_door(const char* name, const char* text) {
    wits_error error;
    wits_chart* chart = wits_load_chart(write_file(name, text), NULL, &error);
    if (!chart) {
        fail_msg("%s\ngave line %d: %s", text, error.line, error.message);
    }
    actor self = actor_of(chart);
    assert_string_equal(wits_chart_title(chart), "door");
    assert_int_equal(wits_chart_rule_count(chart), 2);
    assert_string_equal(actor_send(&self, "turn_key"), "enter locked, exit locked, enter öffnen");
    assert_string_equal(actor_send(&self, "鎖"), "exit öffnen, enter locked");
    release_actor(&self);
}

TEST(a_table_reads_the_same_however_it_was_saved) {
    static const char* const forms[] = {
        "state,event,next\nlocked,turn_key,öffnen\nöffnen,鎖,locked",
        "\xEF\xBB\xBFstate,event,next\r\nlocked,turn_key,öffnen\r\nöffnen,鎖,locked\r\n",
        "state,event,next\rlocked,turn_key,öffnen\röffnen,鎖,locked\r",
        "sep=;\nFrom;On;To;Note\nlocked;turn_key;öffnen;a, b, c\nöffnen;鎖;locked\n",
        "Current State\tInput\tOutput State\nLOCKED\tTurn  Key\tÖFFNEN\nO\xCC\x88"
        "ffnen\t鎖\tLocked\n",
        "\"The door, v2\",,\n,,\n\nstate , event , next\n locked ,\" turn\xC2\xA0key \",öffnen\n,,\n# "
        "back\nöffnen,鎖,locked\n\n\n",
        ",to,next,event,state\n,\"two\nlines\",öffnen,turn_key,locked\n,only a note\n,,locked,鎖,öffnen\n",
        "state,on,to\nlocked,turn_key,öffnen\nstate,on,to\nöffnen,鎖,locked\nlocked,turn_key,öffnen\n",
    };
    for (int i = 0; i < WITS_COUNT_OF(forms); i++) {
        expect_door(i % 2 ? "door.CSV" : "door.tsv", forms[i]);
    }
}

static void expect_bad_table(const char* text, int line, int column, const char* words) {
    wits_error error;
    assert_null(wits_load_chart(write_file("bad.csv", text), NULL, &error));
    assert_contains(error.message, words);
    assert_string_equal(error.file, "bad.csv");
    assert_int_equal(error.line, line);
    assert_int_equal(error.column, column);
}

TEST(two_different_rules_are_an_error_that_gives_both_lines) {
    expect_bad_table("title\nstate,event,next,note\na,go,b,\"two\nlines\"\nb,go,a\nA,Go,c\n", 6, 1,
                     "two rules for 'a' on 'go': it goes to 'b' on line 3, but to 'c' on line 6");
}

TEST(what_is_wrong_with_a_table_is_named) {
    expect_bad_table("", 1, 1, "there is no header");
    expect_bad_table("a,go,b\n", 1, 1, "there is no header");
    expect_bad_table("\nstate,event,next\n,,\n", 2, 1, "no rules");
    expect_bad_table("state,event,next,state\n", 1, 18, "the column 'state' is repeated");
    expect_bad_table("state,event,next\na,go,b\n,stop,a\n", 3, 1, "nothing under 'state'");
    expect_bad_table("from;on;to\na;go\n", 2, 3, "nothing under 'to'");
    expect_bad_table("state,event,next\na,\"go,b\nb,go,a\n", 2, 3, "never closed");
    expect_bad_table("state,event,next,note\na,go,b,\"oops\nb,go,c,\nc,go,a,\"y\"\n", 2, 8, "never closed");
    expect_bad_table("state,event,next\n\xF6"
                     "ffnen,go,b\n",
                     2, 1, "UTF-8");
    wits_error error;
    assert_null(wits_load_chart("rules.xlsx", NULL, &error));
    assert_contains(error.message, "save the sheet as CSV");
}

TEST(the_shipped_monster_goes_through_its_five_moods) {
    actor self = actor_of(wits_load_chart(WITS_CONTENT "/monster.csv", NULL, NULL));
    static const char* const tour[][2] = {{"player_seen", "annoyed"},  {"player_gone", "uncaring"},
                                          {"player_attacks", "mad"},   {"monster_hurt", "rage"},
                                          {"monster_hurt", "berserk"}, {"player_gone", "berserk"}};
    for (int i = 0; i < WITS_COUNT_OF(tour); i++) {
        actor_send(&self, tour[i][0]);
        assert_string_equal(actor_states(&self), tour[i][1]);
    }
    release_actor(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(two_different_rules_are_an_error_that_gives_both_lines),
        cmocka_unit_test(what_is_wrong_with_a_table_is_named),
        cmocka_unit_test(the_shipped_monster_goes_through_its_five_moods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
