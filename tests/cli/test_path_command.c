// wits path, and its files of queries.
#include "support/support.h"

#include <stdio.h>
#include <string.h>

#define ROUND_THE_WALL \
    "{\"status\": \"complete\", \"length\": 11, \"points\": [[0, 0, 0], [3, 0, 4], [4, 0, 4], [7, 0, 0]]}\n"

static const command_result* run_path(const char* words) {
    write_file("level.map", "...#...#.\n...#...#.\n...#...#.\n...#...#.\n.......#.\n");
    return run_wits("path level.map %s", words);
}

static const command_result* run_queries(const char* text) {
    write_file("q.tsv", text);
    return run_path("--queries q.tsv --radius 0 --json");
}

static void check_refusal(const command_result* result, const char* words) {
    assert_int_equal(result->status, 2);
    assert_string_equal(result->out, "");
    assert_contains(result->err, words);
}

TEST(one_path_is_printed_for_people_or_as_json) {
    assert_string_equal(run_path("--from 0,0 --to 7,0 --radius 0")->out,
                        "(0, 0) to (7, 0): complete, length 11, 2 turns\n  0, 0\n  3, 4\n  4, 4\n  7, 0\n");
    assert_string_equal(run_path("--from '[0, 0]' --to 7,9,0 --radius 0 --json")->out, ROUND_THE_WALL);
    assert_contains(run_path("--from 5,1 --to 8.5,1")->out, "partial, length 1.6, 0 turns, ends 1.9 from the goal");
    assert_contains(run_path("--from -5,1 --to 1,1")->out, "the start is off the mesh");
}

TEST(an_index_gives_the_same_path) {
    assert_string_equal(run_path("--from 0,0 --to 7,0 --radius 0 --index --json")->out, ROUND_THE_WALL);
}

TEST(each_query_gets_a_line) {
    const command_result* result = run_queries("sx\tsz\tgx\tgz\n0\t0\t7\t0\n5\t1\t9\t1\n1\t1\t80\t80\n");
    assert_int_equal(result->status, 0);
    assert_string_equal(result->out,
                        ROUND_THE_WALL "{\"status\": \"partial\", \"length\": 2, \"points\": [[5, 0, 1], [7, 0, 1]]}\n"
                                       "{\"status\": \"goal_off_mesh\", \"length\": 0, \"points\": []}\n");
}

TEST(queries_are_read_as_spreadsheets_save_them) {
    static const char* const forms[] = {
        "\xEF\xBB\xBFsx\tsz\tgx\tgz\r\n0\t0\t7\t0\r\n",
        "sx;sz;gx;gz\n0;0;7;0\n",
        "GZ\t gx \tSZ\tsx\tsy\tgy\n0\t 7.0 \t0\t0e0\t\t2",
        "Patrol routes\t\t\t\n\nsx\tsz\tgx\tgz\n\t\t\t\n0\t0\t7\t0\n\n\n",
        "note\t\"sx\"\tsz\tgx\tgz\tlength\n\"two\nlines,\t\"\"quoted\"\"\"\t\"0\"\t0\t7\t0\tabout 3\" long\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_string_equal(run_queries(forms[i])->out, ROUND_THE_WALL);
    }
}

TEST(faults_in_queries_have_a_line_and_a_column) {
    check_refusal(run_queries("sx sz gx gz\n0 0 7 0\n"), "q.tsv:1:1: error: there is no header");
    check_refusal(run_queries("sx\tsz\tgx\n"), "q.tsv:1:1: error: this header has no gz");
    check_refusal(run_queries("sx\tsz\tgx\tgz\tsx\n"), "q.tsv:1:13: error: the column 'sx' is repeated");
    check_refusal(run_queries("sx\tsz\tgx\tgz\r\n1\t1\t1\t1\r\n1\t\t1\t1\r\n"), "q.tsv:3:1: error: this row has no sz");
    check_refusal(run_queries("sx\tsz\tgx\tgz\n1\t1,5\t1\t1\n"), "q.tsv:2:3: error: sz must be a number");
    check_refusal(run_queries("sx\tsz\tgx\tgz\n1\t1\tnan\t1\n"), "not 'nan'");
    check_refusal(run_queries("sx\tsz\tgx\tgz\tnote\n1\t1\t1\t1\t\"oops\n2\t2\t2\t2\n"),
                  "q.tsv:2:9: error: this quote");
}

TEST(bad_usage_is_explained) {
    check_refusal(run_path(""), "--from and --to, or --queries");
    check_refusal(run_path("--from 1,1"), "--from and --to, or --queries");
    check_refusal(run_path("--from 1,1 --to 1,1 --queries q.tsv"), "--from and --to, or --queries");
    check_refusal(run_path("--from 1 --to 1,1"), "--from takes a point");
    check_refusal(run_path("--from 1,1 --to 1,1,1,1"), "--to takes a point");
    check_refusal(run_path("--from 1,1, --to 1,1"), "--from takes a point");
    check_refusal(run_path("--from 1,1 --to 1,1 --radius -1"), "--radius");
    check_refusal(run_path("--queries absent.tsv"), "absent.tsv: error: cannot open");
    check_refusal(run_wits("path %s --from 1,1 --to 1,1", write_file("bad.map", ".?")), "bad.map:1:2: error: ");
}

#define WALLED_TMX                                                                                          \
    "<map width='3' height='3' tilewidth='8' tileheight='8'><layer name='left wall'><data encoding='csv'>"  \
    "0,0,0,1,1,0,0,0,0</data></layer><objectgroup name='crate'><object x='16' y='8' width='8' height='8'/>" \
    "</objectgroup></map>"

// Flat from x = 0 to 10, up by 5 to x = 20, and flat again to x = 30.
#define RAMP_OBJ                                                                     \
    "v 0 0 0\nv 0 0 8\nv 10 0 0\nv 10 0 8\nv 20 5 0\nv 20 5 8\nv 30 5 0\nv 30 5 8\n" \
    "f 1 2 4 3\nf 3 4 6 5\nf 5 6 8 7\n"

TEST(each_solid_layer_blocks) {
    write_file("walled.tmx", WALLED_TMX);
    const char* across = "path walled.tmx --from 0.5,0.5 --to 0.5,2.5";
    assert_contains(run_wits("%s --solid crate", across)->out, "complete, length 2, 0 turns");
    assert_contains(run_wits("%s --solid 'left wall' --radius 0", across)->out, "complete, length 4.16228, 2 turns");
    assert_contains(run_wits("%s --solid 'left wall' --solid crate", across)->out, "partial");
    check_refusal(run_wits("%s", across), "The map has 'left wall' (tiles), 'crate' (objects)");
}

TEST(heights_are_printed_and_bake_settings_hold) {
    write_file("ramp.obj", RAMP_OBJ);
    const char* up = "path ramp.obj --from 2,0,4 --to 28,5,4";
    assert_contains(run_wits("%s", up)->out, "(2, 0, 4) to (28, 5, 4): complete, length 26, 0 turns, from height 0");
    assert_contains(run_wits("%s --slope 30", up)->out, "complete");
    assert_contains(run_wits("%s --slope 20", up)->out, "partial");
    check_refusal(run_wits("%s --slope 91", up), "from 0 to 90");
    assert_contains(run_wits("%s --cell 0.00001", up)->out, "complete");
}

TEST(a_goal_on_the_floor_above_is_that_far_from_the_end) {
    write_file("deck.obj",
               "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\nv 0 3 0\nv 0 3 9\nv 9 3 9\nv 9 3 0\nf 5 6 7 8\n");
    assert_contains(run_wits("path deck.obj --up y --from 2,0,4 --to 6,3,4")->out, "ends 3 from the goal");
}

TEST(turns_are_counted_far_from_the_origin) {
    write_file("bend.obj", "v 20000 0 0\nv 20000 0 2\nv 20002 0 2\nv 20002 0 0\nf 1 2 3 4\n"
                           "v 20000 0 4\nv 20060 0 4\nv 20060 0 2\nf 2 5 6 7\n");
    const char* out = run_wits("path bend.obj --from 20001,0,1.5 --to 20003,0,2.6")->out;
    assert_contains(out, "complete");
    assert_null(strstr(out, " 0 turns"));
}

TEST(an_option_for_another_format_is_refused) {
    check_refusal(run_path("--from 1,1 --to 1,1 --solid walls"), "--solid is only for Tiled maps");
    check_refusal(run_path("--from 1,1 --to 1,1 --cell-height 1"), "--cell-height is only for .obj files");
    check_refusal(run_wits("path a.tmj --from 1,1 --to 1,1 --climb 1"), "--climb is only for .obj files");
    check_refusal(run_wits("path a.obj --from 1,1 --to 1,1 --solid walls"), "'a.obj' is not one");
}

static bool file_has(const char* name, const char* part) {
    static char text[1 << 20];
    FILE* file = fopen(name, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return strstr(text, part) != NULL;
}

TEST(a_picture_shows_how_a_path_ends_and_leaves_the_json_alone) {
    const char* partial_colour = "rgb(94.9";
    assert_string_equal(run_path("--from 0,0 --to 7,0 --radius 0 --json --picture p.svg")->out, ROUND_THE_WALL);
    assert_false(file_has("p.svg", partial_colour));
    assert_contains(run_path("--from 5,1 --to 8.5,1 --picture p.svg")->out, "Picture: p.svg");
    assert_true(file_has("p.svg", partial_colour));
    assert_int_equal(run_path("--from 1e30,1 --to 1,1 --radius 9 --picture p.png")->status, 0);
    assert_true(file_has("p.png", "\x89PNG"));
    write_file("<b>\xFF&.obj", RAMP_OBJ);
    assert_string_equal(run_wits("path '<b>\xFF&.obj' --from 2,4 --to 28,4 --picture p.png")->err, "");
    check_refusal(run_path("--from 1,1 --to 1,1 --picture p.jpg"), ".png or .svg");
    check_refusal(run_path("--from 1,1 --to 1,1 --picture absent/p.png"), "cannot write absent/p.png");
}

TEST(an_end_off_the_mesh_is_told_where_the_floor_is) {
    write_file("yard.map", "....\n....\n");
    assert_contains(run_wits("path yard.map --from 1,1 --to 64,1 --radius 0.5")->out,
                    "The nearest place to stand is (3.5, 1). The level has x from 0 to 4, and z from 0 to 2.\n");
    assert_contains(run_wits("path yard.map --from 1,1 --to 3,1 --radius 8")->out, "A radius of 8 fits nowhere.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_path_is_printed_for_people_or_as_json),
        cmocka_unit_test(an_index_gives_the_same_path),
        cmocka_unit_test(each_query_gets_a_line),
        cmocka_unit_test(queries_are_read_as_spreadsheets_save_them),
        cmocka_unit_test(faults_in_queries_have_a_line_and_a_column),
        cmocka_unit_test(bad_usage_is_explained),
        cmocka_unit_test(each_solid_layer_blocks),
        cmocka_unit_test(heights_are_printed_and_bake_settings_hold),
        cmocka_unit_test(a_goal_on_the_floor_above_is_that_far_from_the_end),
        cmocka_unit_test(turns_are_counted_far_from_the_origin),
        cmocka_unit_test(an_option_for_another_format_is_refused),
        cmocka_unit_test(a_picture_shows_how_a_path_ends_and_leaves_the_json_alone),
        cmocka_unit_test(an_end_off_the_mesh_is_told_where_the_floor_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
