// Reading .map files.
#include "support/nav/grids.h"

#include <wits/load_level.h>

#include <string.h>

static void check_same_level(const char* name, const char* text) {
    wits_level* wanted = LEVEL_OF("..#", "#..");
    wits_level* level = wits_load_level(write_file(name, text), NULL, NULL);
    assert_non_null(level);
    assert_true(wits_level_hash(level) == wits_level_hash(wanted));
    wits_level_destroy(level);
    wits_level_destroy(wanted);
}

TEST(maps_are_read_as_people_save_them) {
    check_same_level("header.map", "type octile\nheight 2\nwidth 3\nmap\n.G@\nTS.\n");
    check_same_level("reordered.map", "width\t3 \n\nheight  2\nmap\n\n..O\nW..\n");
    check_same_level("bare.MAP", "..#\n#..");
    check_same_level("windows.map", "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n..#\r\n#..\r\n");
    check_same_level("old-mac.map", "..#\r#..\r");
    check_same_level("loose.v2.map", "\n\n..#  \n#..\t\n \n\n");
}

static void check_fault(const char* text, int line, int column, const char* words) {
    wits_error error;
    assert_null(wits_load_level(write_file("bad.map", text), NULL, &error));
    assert_string_equal(error.file, "bad.map");
    assert_contains(error.message, words);
    assert_int_equal(error.line, line);
    assert_int_equal(error.column, column);
}

TEST(faults_have_a_line_and_a_column) {
    check_fault("", 1, 1, "no rows");
    check_fault("\n...\n.?.\n", 3, 2, "unknown cell '?'");
    check_fault("..\xE2\x96\x88\n", 1, 3, "'\xE2\x96\x88'");
    check_fault(".\t.\n", 1, 2, "control character 9");
    check_fault("...\n..\n", 2, 3, "has 2 cells, and the first has 3");
    check_fault("...\n....\n", 2, 4, "has 4 cells");
    check_fault("...\n\n...\n", 2, 1, "empty");
    check_fault("..\n\xFF.\n", 2, 1, "UTF-8");
}

TEST(a_header_must_agree_with_its_rows) {
    check_fault("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", 2, 8, "given as 3, but the map has 2 rows");
    check_fault("type octile\nheight 1\nwidth 3\nmap\n..\n", 3, 7, "given as 3, but the map has 2 columns");
    check_fault("type octile\nheight 1\nwidth 2\nmap\n.x\n", 5, 2, "unknown cell 'x'");
    check_fault("type octile\nheight 1\nwidth 2\nmap\n", 4, 1, "no rows");
    check_fault("type octile\nheight 1\nwidth 2\n..\n", 4, 1, "says 'map'");
    check_fault("type octile\nhieght 1\n", 2, 1, "height");
    check_fault("height 1\nheight 1\n", 2, 1, "repeated");
    check_fault("height 1.5\n", 1, 8, "whole number");
    check_fault("height\n", 1, 7, "whole number");
}

TEST(absurd_sizes_are_refused) {
    check_fault("type octile\nheight 2000000000\nwidth 2000000000\nmap\n..\n", 2, 8, "1 to 4096");
    static char text[2 * 5000 + 1];
    memset(text, '.', 5000);
    check_fault(text, 1, 4097, "at most 4096");
    for (int row = 0; row < 5000; row++) {
        text[2 * row] = '.';
        text[2 * row + 1] = '\n';
    }
    check_fault(text, 4097, 1, "at most 4096");
}

TEST(other_names_and_missing_files_are_refused) {
    wits_error error;
    assert_null(wits_load_level(write_file("level.txt", "..\n"), NULL, &error));
    assert_contains(error.message, ".map");
    assert_string_equal(error.file, "level.txt");
    assert_null(wits_load_level("desert.tsx", NULL, &error));
    assert_contains(error.message, "tileset, not a map");
    assert_null(wits_load_level("absent.map", NULL, &error));
    assert_int_equal(error.status, WITS_IO);
    assert_string_equal(error.file, "absent.map");
    assert_null(wits_load_level(NULL, NULL, NULL));
}

TEST(any_allocation_may_fail) {
    write_file("small.map", "..#\n#..\n");
    for (int refused = 1;; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_level_options options;
        wits_level_options_init(&options);
        options.allocator = &counter.allocator;
        wits_error error;
        wits_level* level = wits_load_level(
            "small.map", &(wits_load_level_options){sizeof(wits_load_level_options), .level = &options}, &error);
        assert_true(level ? counter.calls < refused : error.status == WITS_NO_MEMORY);
        wits_level_destroy(level);
        assert_int_equal(counter.live_bytes, 0);
        if (counter.calls < refused) {
            break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_are_read_as_people_save_them),         cmocka_unit_test(faults_have_a_line_and_a_column),
        cmocka_unit_test(a_header_must_agree_with_its_rows),         cmocka_unit_test(absurd_sizes_are_refused),
        cmocka_unit_test(other_names_and_missing_files_are_refused), cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
