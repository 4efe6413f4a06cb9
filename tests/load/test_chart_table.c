// Charts from spreadsheets.
#include "support/chart/charts.h"

#include "base/core.h"
#include "load/chart/table_cells.h"

#include <stdlib.h>

static void expect_door(const char* name, const char* text) {
    wits_error error;
    wits_chart* chart = wits_load_chart(write_file(name, text), NULL, &error);
    if (!chart) {
        fail_msg("%s\ngave line %d: %s", text, error.line, error.message);
    }
    test_instance self = instance_of(chart);
    assert_string_equal(wits_chart_title(chart), "door");
    assert_int_equal(wits_chart_rule_count(chart), 2);
    assert_int_equal(wits_chart_count(chart, WITS_STATE), 2);
    assert_null(wits_chart_warning(chart, 0));
    assert_string_equal(instance_send(&self, "turn_key"), "enter locked, exit locked, enter öffnen");
    assert_string_equal(instance_send(&self, "鎖"), "exit öffnen, enter locked");
    release_instance(&self);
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
    test_instance self = instance_of(wits_load_chart(WITS_CONTENT "/monster.csv", NULL, NULL));
    static const char* const tour[][2] = {{"player_seen", "annoyed"},  {"player_gone", "uncaring"},
                                          {"player_attacks", "mad"},   {"monster_hurt", "rage"},
                                          {"monster_hurt", "berserk"}, {"player_gone", "berserk"}};
    for (int i = 0; i < WITS_COUNT_OF(tour); i++) {
        instance_send(&self, tour[i][0]);
        assert_string_equal(instance_states(&self), tour[i][1]);
    }
    release_instance(&self);
}

#define DOOR_RULES "locked,turn_key,öffnen\nöffnen,鎖,locked\n"
#define BOM "\xEF\xBB\xBF"

TEST(comments_and_invisible_characters_make_no_states) {
    static const char* const forms[] = {
        "state,event,next\n#asleep,noise,idle\n// asleep,noise,idle\n" DOOR_RULES,
        "state,event,next\n # first, we lock, then we open, or not\n" DOOR_RULES,
        "state,event,next\nlocked,turn_key,öffnen # at last\nöffnen,鎖,locked  // again\n",
        "id,state,event,next\n# old,a,b,c\n,#a,b,c\n#1,locked,turn_key,öffnen\n#REF!,öffnen,鎖,locked\n",
        "state,event,next\nlock\xC2\xAD"
        "ed,turn_key\xE2\x80\x8B,\xE2\x80\x8Eöffnen\nöffnen,鎖,locked\xE2\x80\x8D\n\x1A",
        BOM BOM "state,event,next\nlocked,turn_key,öffnen\n" BOM "\"next\",\"state\",\"event\"\nlocked,öffnen,鎖\n",
        "#,state,event,next\n# old,state,next,event\n,#TODO!\n,#a,#REF!,c\n1,locked,turn_key,öffnen\n"
        "#,state,event,next\n2,öffnen,鎖,locked\n",
        "state,event,next,Chance %,notes if any\nlocked,turn_key,öffnen,100,slow\nöffnen,鎖,locked,1\n",
        "state,event,when,next\nlocked,turn_key,,öffnen\nöffnen,鎖,always,locked\n",
    };
    for (int i = 0; i < WITS_COUNT_OF(forms); i++) {
        expect_door("door.csv", forms[i]);
    }
    wits_chart* chart =
        wits_load_chart(write_file("a.csv", "state,event,next\nRoom #a,press #,می\xE2\x80\x8Cرود\n"), NULL, NULL);
    assert_string_equal(wits_chart_name(chart, WITS_STATE, 0), "room_#a");
    assert_string_equal(wits_chart_name(chart, WITS_EVENT, 0), "press_#");
    assert_string_equal(wits_chart_name(chart, WITS_STATE, 1), "می\xE2\x80\x8Cرود");
    wits_chart_destroy(chart);
}

TEST(what_a_table_cannot_hold_is_refused) {
    expect_bad_table("state,event,next\nidle,seen,#REF!\n", 2, 11, "'#REF!' is a formula that failed");
    expect_bad_table("state,event,next\na,go,b\n#N/A,#N/A,#N/A\n", 3, 1, "'#N/A' is a formula");
    expect_bad_table("state;event;next\n#BEZUG!;go;b\n", 2, 1, "is a formula");
    expect_bad_table("state,event,next\na,Err:502,b\n", 2, 3, "is a formula");
    expect_bad_table("state,event,next\na,go,# later\n", 2, 6, "nothing under 'next'");
    expect_bad_table("from,on,When,to\na,go,,b\nb,go,health > 50,a\n", 3, 6, "'health > 50' under 'when'");
    expect_bad_table("from,on,to,Only if\na,go,b,hp<3\n", 2, 8, "'hp<3' under 'only_if'");
    expect_bad_table("from,on,to,chance\na,go,b,0\n", 2, 8, "'0' under 'chance'");
    expect_bad_table("from,on,to,after\na,go,b,2\n", 2, 8, "'2' under 'after'");
    expect_bad_table("state,event,next\na,go,b" BOM "state,event,next\n", 2, 6, "two files were joined");
}

#define CHASE "state,event,next\nidle,seen,chase\nchase,lost,idle\nchase,hurt,flee\nflee,lost,idle\n"

// `words` is NULL for no warning.
static void expect_warning(const char* text, int line, const char* words) {
    wits_chart* chart = wits_load_chart(write_file("mob.csv", text), NULL, NULL);
    assert_non_null(chart);
    const wits_error* warning = wits_chart_warning(chart, 0);
    assert_contains(warning ? warning->message : "none", words ? words : "none");
    assert_int_equal(warning ? warning->line : 0, line);
    assert_null(wits_chart_warning(chart, 1));
    wits_chart_destroy(chart);
}

TEST(a_name_that_looks_misspelt_is_refused_or_warned_of) {
    expect_bad_table("state,event,next\nidle,seen,chsae\nchase,lost,idle\n", 2, 11,
                     "no rule leaves 'chsae', and none leads to 'chase' on line 3");
    expect_warning(CHASE "flee,seen,chse\n", 6, "no rule leaves 'chse'; did you mean 'chase', as on line 2?");
    expect_warning(CHASE "idel,hurt,flee\n", 6, "no rule leads to 'idel'; did you mean 'idle'");
    expect_warning(CHASE "flee,seen,ｉｄｌｅ\n", 6, "did you mean 'idle'");
    expect_warning(CHASE "idle,lots,idle\n", 6, "the event 'lots'; did you mean 'lost'");
    expect_warning(CHASE "idle,\"hit, shot\",flee\n", 6, "is read as one event");
    expect_warning("state,event,next\nilde,seen,chase\nchase,lost,idle\nidle,hurt,chase\n", 2,
                   "no rule leads to 'ilde'");
    expect_warning("note,state,event,next\n,a,go,b\n#todo,b,go,a\n", 3, "it is a comment and no rule");
    expect_warning("state,event,next,do\na,go,b,roar()\nb,go,a,rest()\n", 2, "'roar()' under 'do' is not run");
}

TEST(names_that_are_alike_on_purpose_get_no_warning) {
    expect_warning(CHASE "flee,hurt,dead\nidle,hunt,chase\n", 0, NULL);
    expect_warning("state,event,next\na,move_n,b\nb,move_n,a\na,move_nw,b\n", 0, NULL);
    expect_warning("state,event,next\nstage1,won,stage2\nstage2,won,stage3\nroute_a,won,route_b\n", 0, NULL);
    expect_warning("state,event,next\nlocked,key,unlocked\nrun,hit,ran\n攻撃中,go,攻撃前\n", 0, NULL);
    expect_warning("state,event,next,action\na,go,b,plays a sound\n", 0, NULL);
}

TEST(every_command_shows_a_warning_and_nothing_is_proved) {
    write_file("mob.csv", CHASE "idle,lots,idle\n");
    write_file("outer.yaml", "chart: outer\nstates: {alive: {include: mob.csv}}\n");
    write_file("den.yaml", "scene: den\nlevel: {rows: ['..']}\nkinds: {mob: {chart: mob.csv}}\nagents: []\n");
    static const char* const commands[] = {"step mob.csv seen", "step outer.yaml +0", "graph mob.csv",
                                           "header mob.csv",    "run den.yaml",       "pack den.yaml --output a.pack"};
    for (int i = 0; i < WITS_COUNT_OF(commands); i++) {
        assert_contains(run_wits("%s", commands[i])->err, "mob.csv:6:6: warning: only this rule has the event 'lots'");
    }
    assert_contains(run_wits("check mob.csv")->out, "mob.csv:6:6: not proved: it may not be read as it was meant");
    assert_contains(run_wits("check den.yaml --json")->out, "\"proved\": false");
}

TEST(names_are_lower_cased_and_composed_as_stored_saves_expect) {
    static const char* const names[][2] = {{"ΟΔΟΣ ΣΟΦΟΣ.", "οδος_σοφος."},
                                           {"Σ", "σ"},
                                           {"ΑΣ.Α ΑΣ'Α", "ασ.α_ας'α"},
                                           {"İȺ", "i\u0307ⱥ"},
                                           {"STRAẞE", "straße"},
                                           {"A\u0301\u0323", "\u1EA1\u0301"},
                                           {"\u1100\u1161\u11A7", "\uAC00\u11A7"},
                                           {"a\u00AD\u200D\u2065\u3000b", "a_b"},
                                           {"\u0628\u200C\u0628", "\u0628\u200C\u0628"}};
    for (int i = 0; i < WITS_COUNT_OF(names); i++) {
        char* name = wits_cell_name(names[i][0]);
        assert_string_equal(name, names[i][1]);
        free(name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(two_different_rules_are_an_error_that_gives_both_lines),
        cmocka_unit_test(what_is_wrong_with_a_table_is_named),
        cmocka_unit_test(the_shipped_monster_goes_through_its_five_moods),
        cmocka_unit_test(comments_and_invisible_characters_make_no_states),
        cmocka_unit_test(what_a_table_cannot_hold_is_refused),
        cmocka_unit_test(a_name_that_looks_misspelt_is_refused_or_warned_of),
        cmocka_unit_test(names_that_are_alike_on_purpose_get_no_warning),
        cmocka_unit_test(every_command_shows_a_warning_and_nothing_is_proved),
        cmocka_unit_test(names_are_lower_cased_and_composed_as_stored_saves_expect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
