// The timed actions and the picking that the games share.
#include "support/support.h"

#include "common/motion.h"
#include "common/pick.h"
#include "common/vector.h"

static int pass(motion* self, double seconds) {
    wits_time time = wits_time_from_seconds(seconds);
    return motion_advance(self, &time);
}

TEST(a_flight_is_the_same_curve_at_any_frame_rate) {
    static const int rates[] = {1, 30, 144};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        motion disc;
        motion_place(&disc, xyz(1, 2, 3));
        motion_fly(&disc, xyz(4, 10, 0), 10, 5, 0);
        for (int frame = 0; frame < 2 * rates[i]; frame++) {
            assert_int_equal(pass(&disc, 1.0 / rates[i]), NO_EVENT);
        }
        assert_near(disc.position.x, 9, 0);
        assert_near(disc.position.y, 2, 0);
        assert_near(disc.velocity.y, -10, 0);
    }
}

TEST(one_long_frame_gives_every_event_of_a_sequence_in_order) {
    motion figure = {0};
    motion_move_to(&figure, xyz(2, 0, 0), 0, 1, 7);
    motion_wait(&figure, 1, NO_EVENT);
    motion_wait(&figure, 0, 8);
    motion_move_to(&figure, xyz(2, 0, 4), 1, 1, 9);
    wits_time time = 5 * WITS_SECOND / 2;
    assert_int_equal(motion_advance(&figure, &time), 7);
    assert_int_equal(motion_advance(&figure, &time), 8);
    assert_int_equal(motion_advance(&figure, &time), NO_EVENT);
    assert_near(length_of(minus(figure.position, xyz(2, 1, 2))), 0, 1e-6);
    assert_int_equal(pass(&figure, 9), 9);
    assert_near(length_of(minus(figure.position, xyz(2, 0, 4))), 0, 0);
}

TEST(a_full_sequence_refuses_more) {
    motion figure = {0};
    for (int i = 0; i <= MOST_ACTIONS; i++) {
        assert_int_equal(motion_wait(&figure, 1, i), i < MOST_ACTIONS);
    }
}

TEST(a_ray_picks_the_nearest_thing_ahead) {
    pick under = pick_along((ray){xyz(0, 0, 0), xyz(0, 0, 1)});
    pick_ball(&under, 0, xyz(0, 0, -5), 1);
    pick_ball(&under, 1, xyz(1.1f, 0, 2), 1);
    pick_box(&under, 2, xyz(0.1f, -1, 1), xyz(1, 1, 2));
    assert_int_equal(under.thing, -1);
    pick_ball(&under, 3, xyz(0.5f, 0, 9), 1);
    pick_box(&under, 4, xyz(-1, -1, 6), xyz(1, 1, 7));
    pick_ball(&under, 5, xyz(0, 0, 8), 1);
    assert_int_equal(under.thing, 4);
    assert_near(under.distance, 6, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_is_the_same_curve_at_any_frame_rate),
        cmocka_unit_test(one_long_frame_gives_every_event_of_a_sequence_in_order),
        cmocka_unit_test(a_full_sequence_refuses_more),
        cmocka_unit_test(a_ray_picks_the_nearest_thing_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
