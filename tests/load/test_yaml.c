// The YAML tree and its readers.
#include "support/support.h"

#include "load/text/yaml_file.h"

#include <stdio.h>
#include <string.h>

static wits_value_tree read_text(const char* text) {
    wits_value_tree tree;
    wits_error error;
    if (wits_yaml_read(&tree, NULL, write_file("doc.yaml", text), NULL, &error)) {
        fail_msg("line %d: %s", error.line, error.message);
    }
    return tree;
}

static void expect_refusal(const char* text, int line, const char* words) {
    wits_value_tree tree;
    wits_error error = {0};
    if (!wits_yaml_read(&tree, NULL, write_file("doc.yaml", text), NULL, &error) || error.line != line ||
        !strstr(error.message, words)) {
        fail_msg("%.200s\ngave line %d: %s", text, error.line, error.message);
    }
}

TEST(nodes_know_their_keys_and_places) {
    wits_value_tree tree = read_text("\xEF\xBB\xBF# a note\r\non: yes\r\n문: {at: [[1, 2]]}\r\n");
    assert_string_equal(wits_value_find(&tree.root, "on")->text, "yes");
    const wits_value* at = wits_value_find(wits_value_find(&tree.root, "문"), "at");
    assert_true(at->key_source.line == 3 && at->key_source.column == 5 && at->source.column == 9);
    assert_string_equal(at->items[0].items[1].key, "at");
    assert_null(wits_value_find(at, "at"));
    wits_value_tree_release(&tree);
}

TEST(aliases_repeat_the_latest_anchor) {
    wits_value_tree tree = read_text("a: &x [1]\nb: &x [1, 2]\nc: *x\n");
    assert_int_equal(wits_value_find(&tree.root, "c")->count, 2);
    wits_value_tree_release(&tree);
    expect_refusal("a: &x [*x]\n", 1, "no anchor '&x'");
}

static const char* pairs_of(const char* text, const char* key) {
    static char pairs[100];
    wits_value_tree tree = read_text(text);
    const wits_value* map = wits_value_find(&tree.root, key);
    size_t used = 0;
    for (int i = 0; i < map->count; i++) {
        used += (size_t)snprintf(pairs + used, sizeof pairs - used, "%s=%s ", map->items[i].key, map->items[i].text);
    }
    wits_value_tree_release(&tree);
    return pairs;
}

TEST(a_merge_key_brings_the_keys_that_a_map_lacks) {
    const char* text = "a: &a {x: 1, y: 1}\nb: &b {<<: *a, x: 2, z: 2}\nc: {y: 3, <<: [{z: 3}, *b]}\nd: {'<<': 4}\n";
    assert_string_equal(pairs_of(text, "a"), "x=1 y=1 ");
    assert_string_equal(pairs_of(text, "b"), "x=2 y=1 z=2 ");
    assert_string_equal(pairs_of(text, "c"), "y=3 z=3 x=2 ");
    assert_string_equal(pairs_of(text, "d"), "<<=4 ");
    expect_refusal("a: 1\nb: {<<: a}\n", 2, "'<<' takes a map");
    expect_refusal("a: &a {x: 1}\nb:\n  <<: *a\n  <<: *a\n", 4, "merge several as in");
}

TEST(what_yaml_would_misread_is_refused_with_advice) {
    expect_refusal("a: 1\nwhen: ! armed\n", 2, "write 'not'");
    expect_refusal("when: !armed\n", 1, "write 'not'");
    expect_refusal("when: !(a and b)\n", 1, "write 'not'");
    expect_refusal("a: {when: !armed, to: b}\n", 1, "write 'not'");
    expect_refusal("a: {after: random(2, 7)}\n", 1, "put quotes");
    expect_refusal("a: [seen[0] += 1]\n", 1, "put quotes");
    expect_refusal("é: {when: seen[0], to: b}\n", 1, "put quotes");
    expect_refusal("a:\n\tb: 1\n", 2, "spaces, not tabs");
    expect_refusal("a:\xC2\xA0x\nb: 1\n", 2, "no-break spaces");
    expect_refusal("```yaml\na: 1\n```\n", 1, "Markdown");
}

TEST(a_file_is_one_document_with_text_for_keys) {
    expect_refusal("# nothing\n", 1, "empty");
    expect_refusal("a: 1\n---\nb: 2\n", 2, "second document");
    expect_refusal("[a]: 1\n", 1, "a key must be text");
    expect_refusal("a: \"x\\0y\"\n", 1, "U+0000");
    expect_refusal("a: 1\nb: \x01\n", 2, "control characters");
    expect_refusal("a: [1,\nb: 2\n", 3, "from line 1");
}

TEST(a_repeated_key_gives_both_lines) {
    expect_refusal("a: 1\nb: 2\n'a': 3\n", 3, "'a' is repeated; it is first on line 1");
    char text[1024] = "";
    for (int i = 0; i <= 40; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "k%d: 0\n", i < 40 ? i : 6);
    }
    expect_refusal(text, 41, "'k6' is repeated; it is first on line 7");
}

TEST(depth_and_aliases_are_limited) {
    static char text[100000];
    memset(text, '[', sizeof text - 1);
    expect_refusal(text, 1, "nested up to");
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        size_t used = (size_t)snprintf(text, sizeof text, "[&a0 x");
        for (int i = 1; i < 400; i++) {
            used +=
                (size_t)snprintf(text + used, sizeof text - used, ", &a%d [*a%d, *a%d]", i, i - 1, is_wide ? i - 1 : 0);
        }
        expect_refusal(text, 1, is_wide ? "aliases can repeat" : "nested up to");
    }
}

TEST(readers_give_typed_values_and_leave_absent_ones) {
    wits_value_tree tree = read_text("{n: -12, x: 2.5e1, b: False, list: [1, two], none: }");
    int n = 0;
    float x = 0;
    bool b = true;
    const char* list = NULL;
    assert_int_equal(wits_value_int(wits_value_find(&tree.root, "n"), -20, 20, &n, NULL), WITS_OK);
    assert_int_equal(wits_value_int(wits_value_find(&tree.root, "absent"), 0, 1, &n, NULL), WITS_OK);
    assert_int_equal(wits_value_float(wits_value_find(&tree.root, "x"), 0, 99, &x, NULL), WITS_OK);
    assert_int_equal(wits_value_bool(wits_value_find(&tree.root, "b"), &b, NULL), WITS_OK);
    assert_int_equal(wits_value_literal(&tree, wits_value_find(&tree.root, "list"), &list, NULL), WITS_OK);
    assert_int_equal(wits_value_list(wits_value_find(&tree.root, "none"), NULL), WITS_OK);
    assert_true(n == -12 && x == 25 && !b);
    assert_string_equal(list, "[1, two]");
    wits_value_tree_release(&tree);
}

TEST(readers_name_the_key_and_what_they_found) {
    wits_value_tree tree = read_text("count: -3\nspeed: 1,5\nat: [1]\n");
    wits_error error;
    int count = 0;
    float speed = 0;
    assert_int_equal(wits_value_int(&tree.root.items[0], 0, 9, &count, &error), WITS_INVALID);
    assert_string_equal(error.message, "expected a whole number from 0 to 9 for 'count', but found '-3'");
    assert_int_equal(wits_value_float(&tree.root.items[1], 0, 9, &speed, &error), WITS_INVALID);
    assert_string_equal(error.message, "expected a number for 'speed', but found '1,5'");
    assert_int_equal(wits_value_map(&tree.root.items[2], NULL, &error), WITS_INVALID);
    assert_contains(error.message, "found a list");
    assert_int_equal(wits_value_map(&tree.root, (const char* const[]){"count", "sped", "at", NULL}, &error),
                     WITS_INVALID);
    assert_true(error.line == 2 && strstr(error.message, "'sped'"));
    assert_int_equal(wits_value_require(&tree.root, "kind", "an agent", &error), WITS_INVALID);
    assert_string_equal(error.message, "an agent needs the key 'kind'");
    wits_value_tree_release(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_know_their_keys_and_places),
        cmocka_unit_test(aliases_repeat_the_latest_anchor),
        cmocka_unit_test(what_yaml_would_misread_is_refused_with_advice),
        cmocka_unit_test(a_file_is_one_document_with_text_for_keys),
        cmocka_unit_test(a_repeated_key_gives_both_lines),
        cmocka_unit_test(depth_and_aliases_are_limited),
        cmocka_unit_test(readers_give_typed_values_and_leave_absent_ones),
        cmocka_unit_test(readers_name_the_key_and_what_they_found),
        cmocka_unit_test(a_merge_key_brings_the_keys_that_a_map_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
