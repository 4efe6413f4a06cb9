// The core that the builders of charts, puzzles and waves share.
#include "support/support.h"

#include "builder/builder.h"

enum {
    TOP,
    ROOM,
    DOOR,
};

enum {
    COLOUR,
    SOUND,
};

static wits_builder* make_builder(const wits_builder_limit* limit, const wits_allocator* allocator) {
    wits_builder* builder = wits_builder_create(sizeof *builder, limit, allocator);
    wits_builder_add_part(builder, TOP, "house", NULL);
    return builder;
}

TEST(setting_a_key_replaces_and_appending_keeps_the_order) {
    wits_builder* builder = make_builder(NULL, NULL);
    wits_described* top = builder->parts.items;
    wits_builder_append(builder, top, SOUND, "creak");
    wits_builder_set(builder, top, COLOUR, "red");
    wits_builder_at(builder, (wits_source){"house.yaml", 7, 3});
    wits_builder_append(builder, top, SOUND, "slam");
    wits_builder_set(builder, top, COLOUR, "blue");

    const wits_setting* colour = wits_setting_first(builder, top, COLOUR);
    assert_string_equal(colour->snippet.text, "blue");
    assert_int_equal(colour->snippet.source.line, 7);
    assert_null(wits_setting_next(builder, colour));
    const wits_setting* sound = wits_setting_first(builder, top, SOUND);
    assert_string_equal(sound->snippet.text, "creak");
    assert_string_equal(wits_setting_next(builder, sound)->snippet.text, "slam");
    wits_builder_destroy(builder);
}

TEST(parts_of_one_name_are_told_apart_by_kind) {
    wits_builder* builder = make_builder(NULL, NULL);
    int room = wits_builder_add_part(builder, ROOM, "cellar", NULL);
    int door = wits_builder_add_part(builder, DOOR, "cellar", "cellar");
    assert_int_equal(wits_builder_find(builder, ROOM, "cellar"), room);
    assert_int_equal(wits_builder_find(builder, DOOR, "cellar"), door);
    assert_int_equal(wits_builder_find(builder, DOOR, "attic"), 0);
    wits_builder_destroy(builder);
}

TEST(the_first_error_is_kept_with_its_position_and_stops_all_adding) {
    wits_builder* builder = make_builder(NULL, NULL);
    wits_builder_at(builder, (wits_source){"house.yaml", 2, 1});
    wits_builder_fail(builder, WITS_INVALID, "no roof");
    wits_builder_at(builder, (wits_source){"house.yaml", 9, 1});
    wits_builder_fail(builder, WITS_STALE_ID, "no floor");
    assert_int_equal(wits_builder_add_part(builder, ROOM, "hall", NULL), -1);

    wits_error error;
    assert_int_equal(wits_builder_status(builder, &error), WITS_INVALID);
    assert_string_equal(error.message, "no roof");
    assert_int_equal(error.line, 2);
    wits_builder_destroy(builder);
}

TEST(the_limit_counts_parts_and_settings_together) {
    wits_builder* builder = make_builder(&(wits_builder_limit){"a house", 3, "rooms and colours"}, NULL);
    wits_builder_set(builder, builder->parts.items, COLOUR, "red");
    assert_int_equal(wits_builder_add_part(builder, ROOM, "hall", NULL), 1);
    assert_int_equal(wits_builder_add_part(builder, ROOM, "attic", NULL), -1);

    wits_error error;
    assert_int_equal(wits_builder_status(builder, &error), WITS_TOO_LARGE);
    assert_string_equal(error.message, "a house can have up to 3 rooms and colours in all");
    wits_builder_destroy(builder);
}

TEST(any_refused_allocation_is_the_builders_error_and_leaks_nothing) {
    for (int refused = 1, calls = 1; refused <= calls; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, refused);
        wits_builder* builder = make_builder(NULL, &counter.allocator);
        wits_builder_at(builder, (wits_source){"house.yaml", 1, 1});
        int room = wits_builder_add_part(builder, ROOM, "hall", "house");
        if (room >= 0) {
            wits_builder_set(builder, &builder->parts.items[room], COLOUR,
                             wits_builder_concat(builder, "dark", " ", "red"));
        }
        assert_int_equal(wits_builder_status(builder, NULL), counter.calls < refused ? WITS_OK : WITS_NO_MEMORY);
        wits_builder_destroy(builder);
        assert_int_equal(counter.live_bytes, 0);
        calls = counter.calls + 1;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setting_a_key_replaces_and_appending_keeps_the_order),
        cmocka_unit_test(parts_of_one_name_are_told_apart_by_kind),
        cmocka_unit_test(the_first_error_is_kept_with_its_position_and_stops_all_adding),
        cmocka_unit_test(the_limit_counts_parts_and_settings_together),
        cmocka_unit_test(any_refused_allocation_is_the_builders_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
