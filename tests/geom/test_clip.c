// Polygon clipping, with heights and without.
#include "support/support.h"

#include "geom/clip.h"

TEST(a_cut_corner_gets_the_height_between_its_neighbours) {
    const wits_clip_point ramp[] = {{{0, 0}, 0}, {{4, 0}, 8}, {{0, 4}, 0}};
    const wits_clip_point wanted[] = {{{1, 0}, 2}, {{4, 0}, 8}, {{1, 3}, 2}};
    wits_clip_point kept[8];
    assert_int_equal(wits_clip(ramp, 3, (wits_offset){1, 0}, 1, kept, 8), 3);
    assert_memory_equal(kept, wanted, sizeof wanted);
    assert_int_equal(wits_clip(ramp, 3, (wits_offset){1, 0}, 5, kept, 8), 0);
    assert_int_equal(wits_clip(NULL, 0, (wits_offset){1, 0}, 1, kept, 8), 0);
}

TEST(a_corner_within_the_tolerance_is_kept_and_not_cut) {
    const wits_offset diamond[] = {{0, 0}, {1, -1}, {2, 0}, {1, 1}};
    wits_offset kept[8];
    assert_int_equal(wits_clip_flat(diamond, 4, (wits_offset){1, 0}, 0.01, 0, kept, 8), 5);
    assert_int_equal(wits_clip_flat(diamond, 4, (wits_offset){1, 0}, 0.01, 0.02, kept, 8), 4);
    assert_memory_equal(kept, diamond, sizeof diamond);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_corner_gets_the_height_between_its_neighbours),
        cmocka_unit_test(a_corner_within_the_tolerance_is_kept_and_not_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
