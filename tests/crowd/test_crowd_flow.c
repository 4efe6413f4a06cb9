// Large crowds, at any tick rate: crossing, gathering, queueing and starting on top of each other.
#include "support/crowd/crowd_trial.h"
#include "support/support.h"

#include "base/maths.h"
#include "base/random.h"

#include <stdlib.h>

static trial setup; // Too large for some stacks.

static bool is_off_road(int x, int z) {
    return (x < 36 || x >= 44) && (z < 36 || z >= 44);
}

// Four blocks of six columns each cross to the far side, and form up again there.
static void start_crossroads(int rows, int hz) {
    setup = (trial){.width = 80, .depth = 80, .is_wall = is_off_road, .radius = 0.4f, .speed = 3.5f, .hz = hz};
    for (int i = 0; i < 6 * rows; i++) {
        int row = i / 6;
        double side = 37 + 1.2 * (i % 6);
        double start = 30 - 1.2 * row + 0.01 * (i % 7);
        double end = 76 - 1.2 * row;
        add_trip(&setup, start, side, end, side);
        add_trip(&setup, 80 - start, side, 80 - end, side);
        add_trip(&setup, side, start, side, end);
        add_trip(&setup, side, 80 - start, side, 80 - end);
    }
}

TEST(a_crossroads_clears_at_any_rate_with_a_player_standing_by) {
    const int rates[] = {2, 5, 10, 60};
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        start_crossroads(16, rates[i]);
        add_idler(&setup, 79.5, 43.5)->is_moved_by_game = true;
        outcome result = run_trial(&setup, 150);
        assert_all_arrive(result, 110, 1);
    }
}

TEST(a_crossroads_clears_at_low_detail) {
    for (wits_detail detail = WITS_DETAIL_10_HZ; detail <= WITS_DETAIL_5_HZ; detail++) {
        start_crossroads(10, 30);
        setup.detail = detail;
        outcome result = run_trial(&setup, 150);
        assert_between(result.seconds, 0, 110);
        assert_between(result.overlap, 0, 0.08);
        assert_between(result.miss, 0, 1);
    }
}

TEST(agents_that_the_game_moves_cross_among_others_in_long_steps) {
    start_crossroads(3, 5);
    for (int i = 0; i < setup.trip_count; i += 7) {
        setup.trips[i].is_moved_by_game = true;
    }
    outcome result = run_trial(&setup, 90);
    assert_all_arrive(result, 60, 1);

    const int rates[] = {2, 3, 5, 30};
    for (int i = 0; i < 2 * WITS_COUNT_OF(rates); i++) {
        start_crossroads(10, rates[i / 2]);
        setup.detail = i % 2 ? WITS_DETAIL_5_HZ : WITS_DETAIL_FULL;
        for (int k = 0; k < setup.trip_count; k += 3) {
            setup.trips[k].is_moved_by_game = true;
        }
        result = run_trial(&setup, 150);
        assert_between(result.seconds, 0, 120);
        assert_between(result.overlap, 0, 0.072);
    }
}

TEST(a_block_forms_up_again_in_another_order) {
    setup = (trial){.width = 90, .depth = 40, .radius = 0.4f, .speed = 3.5f, .hz = 20};
    for (int i = 0; i < 400; i++) {
        int row = i / 20;
        int place = i * 173 % 400;
        int place_row = place / 20;
        add_trip(&setup, 5 + row, 10 + i % 20, 50 + 1.2 * place_row, 8 + 1.2 * (place % 20));
    }
    outcome result = run_trial(&setup, 120);
    assert_all_arrive(result, 80, 0.5);
}

static bool is_past_corner(int x, int z) {
    return x > 70 || z > 30;
}

TEST(hundreds_sent_to_one_point_form_a_disc_or_fill_a_corner) {
    for (int is_corner = 0; is_corner <= 1; is_corner++) {
        setup = (trial){.width = 100, .depth = 60, .radius = 0.4f, .speed = 3.5f, .hz = 20};
        setup.is_wall = is_corner ? is_past_corner : NULL;
        for (int i = 0; i < 300; i++) {
            int row = i / 15;
            add_trip(&setup, 3 + 1.2 * row, 12 + 1.2 * (i % 15), 70, 30);
        }
        outcome result = run_trial(&setup, 120);
        assert_all_arrive(result, 80, is_corner ? 20 : 11);
        assert_int_equal(result.arrivals, 300);
        assert_int_equal(result.stuck_count, 0);
    }
}

static bool is_wall_with_gap(int x, int z) {
    return x >= 40 && x < 44 && (z < 29 || z > 30);
}

TEST(a_long_queue_that_moves_is_not_stuck_and_does_not_drift) {
    setup = (trial){.width = 140, .depth = 60, .is_wall = is_wall_with_gap, .radius = 0.4f, .speed = 3.5f, .hz = 20};
    for (int i = 0; i < 600; i++) {
        int row = i / 40;
        add_trip(&setup, 36 - 1.2 * row, 6 + 1.2 * (i % 40), 135, 30);
    }
    outcome result = run_trial(&setup, 60);
    assert_int_equal(result.stuck_count, 0);
    assert_near(result.centre.z, 30, 2);
}

TEST(a_thousand_in_a_square_of_ten_are_apart_in_five_seconds) {
    const int rates[] = {10, 30, 120};
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        wits_random random = wits_random_stream(1, (uint64_t)i);
        setup = (trial){.width = 60, .depth = 60, .radius = 0.4f, .speed = 3.5f, .hz = rates[i], .grace = 5};
        while (setup.trip_count < 1000) {
            float x = 25 + 10 * wits_random_unit(&random);
            add_idler(&setup, x, 25 + 10 * wits_random_unit(&random));
        }
        outcome result = run_trial(&setup, 20);
        assert_all_arrive(result, 1, 20);
    }
}

TEST(a_pile_on_one_point_spreads_and_walks_on) {
    setup = (trial){.width = 80, .depth = 40, .radius = 0.4f, .speed = 3.5f, .grace = 5};
    for (int i = 0; i < 100; i++) {
        int row = i / 10;
        add_trip(&setup, 20, 20, 55 + 2 * row, 10 + 2 * (i % 10));
    }
    outcome result = run_trial(&setup, 60);
    assert_all_arrive(result, 40, 0.5);
}

TEST(a_slow_member_does_not_hold_up_a_pile_and_none_sleeps_inside_another) {
    for (int seed = 0; seed < 12; seed++) {
        wits_random random = wits_random_stream(7, (uint64_t)seed);
        setup = (trial){.width = 60, .depth = 60, .radius = 0.4f, .speed = 3.5f, .grace = 3.5f};
        for (int i = 0; i < 300; i++) {
            double x = 27 + 6 * wits_random_unit(&random);
            add_idler(&setup, x, 27 + 6 * wits_random_unit(&random))->speed = i == 0 ? 0.1f : 0;
        }
        assert_between(run_trial(&setup, 8).overlap, 0, 0.08);
    }
}

static bool is_off_wide_road(int x, int z) {
    return abs(2 * x - 119) > 12 && abs(2 * z - 119) > 12;
}

TEST(one_that_is_pushed_out_of_a_tight_block_gets_back_in) {
    setup = (trial){.width = 120, .depth = 120, .is_wall = is_off_wide_road, .radius = 0.4f, .speed = 3.5f};
    for (int i = 0; i < 400; i++) {
        int row = i % 100 / 10;
        float side = 60 + (-4.5f + (float)(i % 10));
        float start = -36 + (float)row * 1.1f;
        float sign = i / 100 == 1 || i / 100 == 2 ? 1 : -1;
        if (i < 200) {
            add_trip(&setup, side, 60 + sign * start, side, 60 + sign * (start + 62));
        } else {
            add_trip(&setup, 60 + sign * start, side, 60 + sign * (start + 62), side);
        }
    }
    assert_all_arrive(run_trial(&setup, 200), 100, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossroads_clears_at_any_rate_with_a_player_standing_by),
        cmocka_unit_test(a_crossroads_clears_at_low_detail),
        cmocka_unit_test(agents_that_the_game_moves_cross_among_others_in_long_steps),
        cmocka_unit_test(a_block_forms_up_again_in_another_order),
        cmocka_unit_test(hundreds_sent_to_one_point_form_a_disc_or_fill_a_corner),
        cmocka_unit_test(a_long_queue_that_moves_is_not_stuck_and_does_not_drift),
        cmocka_unit_test(a_thousand_in_a_square_of_ten_are_apart_in_five_seconds),
        cmocka_unit_test(a_pile_on_one_point_spreads_and_walks_on),
        cmocka_unit_test(a_slow_member_does_not_hold_up_a_pile_and_none_sleeps_inside_another),
        cmocka_unit_test(one_that_is_pushed_out_of_a_tight_block_gets_back_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
