// Paths through the public API: their status, their shape, and what happens without memory.
#include "support/nav/grids.h"

typedef struct trial {
    wits_level* level;
    wits_path_finder* finder;
} trial;

static trial open_trial(wits_level* level) {
    assert_non_null(level);
    return (trial){level, wits_path_finder_create(NULL, NULL)};
}

static void close_trial(trial self) {
    wits_path_finder_destroy(self.finder);
    wits_level_destroy(self.level);
}

static const wits_path* ask(trial self, float radius, wits_vec3 start, wits_vec3 goal) {
    const wits_path* path = wits_find_path(self.finder, wits_level_mesh(self.level, radius, NULL), start, goal, NULL);
    assert_non_null(path);
    return path;
}

#define assert_ends(path, wanted_status, wanted_x, wanted_z)                  \
    do {                                                                      \
        const wits_path* asked = (path);                                      \
        assert_int_equal(asked->status, wanted_status);                       \
        assert_near(asked->points[asked->point_count - 1].x, wanted_x, 1e-3); \
        assert_near(asked->points[asked->point_count - 1].z, wanted_z, 1e-3); \
    } while (0)

TEST(a_query_straight_after_a_build_works) {
    trial self = open_trial(LEVEL_OF("...", "##.", "..."));
    const wits_path* path = ask(self, 0, at(0.5f, 0.5f), at(0.5f, 2.5f));
    assert_int_equal(path->status, WITS_PATH_COMPLETE);
    assert_int_equal(path->point_count, 4);
    assert_memory_equal(path->points, ((wits_vec3[]){{0.5f, 0, 0.5f}, {2, 0, 1}, {2, 0, 2}, {0.5f, 0, 2.5f}}),
                        4 * sizeof(wits_vec3));
    assert_near(path->length, 1 + 2 * sqrt(2.5), 1e-12);
    close_trial(self);
}

TEST(an_open_room_gives_two_points_however_it_is_cut_up) {
    static const bool walls[12][12];
    trial self = open_trial(wits_level_from_tiles(walls, sizeof(bool), 12, 12, NULL, NULL));
    self.level->patch_size = 1;
    assert_int_equal(wits_level_mesh(self.level, 0.4f, NULL)->base_count, 144);
    wits_random random = {1};
    for (int i = 0; i < 500; i++) {
        wits_vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            ends[end].x = (float)random_int(&random, 1, 23) / 2;
            ends[end].z = (float)random_int(&random, 1, 23) / 2;
            ends[end].y = 0;
        }
        assert_int_equal(ask(self, 0.4f, ends[0], ends[1])->point_count, 2);
    }
    close_trial(self);
}

TEST(the_radius_picks_the_gap) {
    bool walls[21][40] = {{false}};
    for (int x = 0; x < 40; x++) {
        walls[10][x] = x != 5 && (x < 30 || x >= 34);
    }
    trial self = open_trial(wits_level_from_tiles(walls, sizeof(bool), 40, 21, NULL, NULL));
    assert_near(ask(self, 0.3f, at(5.5f, 3.5f), at(5.5f, 17.5f))->length, 14, 1e-6);
    assert_between(ask(self, 1.5f, at(5.5f, 3.5f), at(5.5f, 17.5f))->length, 54, 57);
    assert_ends(ask(self, 2.2f, at(15, 3.5f), at(15, 17.5f)), WITS_PATH_PARTIAL, 15, 7.8);
    close_trial(self);
}

TEST(a_maze_of_two_thousand_corners_is_followed_to_its_end) {
    static bool walls[2001][4];
    for (int z = 1; z < 2001; z += 2) {
        for (int x = 0; x < 4; x++) {
            walls[z][x] = x != (z % 4 == 1 ? 3 : 0);
        }
    }
    trial self = open_trial(wits_level_from_tiles(walls, sizeof(bool), 4, 2001, NULL, NULL));
    const wits_path* path = ask(self, 0, at(1, 0), at(3, 2001));
    assert_int_equal(path->point_count, 2002);
    assert_near(path->length, 1000 + 1001 * sqrt(5), 1e-9);
    assert_ends(ask(self, 0.4f, at(1, 0.5f), at(3, 2000.5f)), WITS_PATH_COMPLETE, 3, 2000.5);
    close_trial(self);
}

TEST(a_goal_on_an_island_ends_at_the_nearest_shore) {
    trial self = open_trial(LEVEL_OF("........", ".#####..", ".#...#..", ".#####..", "........"));
    assert_ends(ask(self, 0.25f, at(7, 4), at(3.5f, 2.4f)), WITS_PATH_PARTIAL, 3.5, 0.75);
    assert_ends(ask(self, 0.25f, at(3.5f, 2.4f), at(7, 4)), WITS_PATH_PARTIAL, 4.75, 2.75);
    close_trial(self);
}

TEST(the_status_says_how_near_an_end_off_the_mesh_was) {
    trial self = open_trial(LEVEL_OF("....###", "....###", "....###"));
    wits_vec3 inside = at(1, 1.5f);
    assert_ends(ask(self, 0.4f, inside, (wits_vec3){2, 30, 2}), WITS_PATH_COMPLETE, 2, 2);
    assert_ends(ask(self, 0.4f, inside, at(4, 3)), WITS_PATH_COMPLETE, 3.6, 2.6);
    assert_ends(ask(self, 0.4f, inside, at(4.5f, 1)), WITS_PATH_PARTIAL, 3.6, 1);
    assert_ends(ask(self, 0, inside, at(4.01f, 1)), WITS_PATH_PARTIAL, 4, 1);
    assert_int_equal(ask(self, 0.4f, inside, at(4.8f, 1))->status, WITS_PATH_GOAL_OFF_MESH);
    assert_int_equal(ask(self, 0.4f, at(4.8f, 1), inside)->status, WITS_PATH_START_OFF_MESH);
    assert_int_equal(ask(self, 0.4f, at(4.8f, 1), inside)->point_count, 0);
    assert_near(ask(self, 0.4f, at(4.3f, 1), inside)->points[0].x, 3.6, 1e-3);
    assert_int_equal(ask(self, 0.4f, inside, inside)->point_count, 2);
    assert_int_equal(ask(self, 5, inside, inside)->status, WITS_PATH_START_OFF_MESH);
    close_trial(self);
}

TEST(a_goal_in_a_thin_wall_is_met_on_the_starts_side) {
    trial self = open_trial(LEVEL_OF("..#..", "..#..", "..#..", "....."));
    assert_ends(ask(self, 0.25f, at(1, 1), at(2.5f, 1)), WITS_PATH_PARTIAL, 1.75, 1);
    assert_ends(ask(self, 0.25f, at(4, 1), at(2.5f, 1)), WITS_PATH_PARTIAL, 3.25, 1);
    assert_ends(ask(self, 0.25f, at(1, 1), at(3.1f, 1)), WITS_PATH_COMPLETE, 3.25, 1);
    close_trial(self);
}

TEST(ends_that_are_not_finite_are_off_the_mesh) {
    static const float odd[] = {NAN, INFINITY, -3e38f};
    trial self = open_trial(LEVEL_OF("..", ".."));
    for (int i = 0; i < WITS_COUNT_OF(odd); i++) {
        assert_int_equal(ask(self, 0, at(odd[i], 1), at(1, 1))->status, WITS_PATH_START_OFF_MESH);
        assert_int_equal(ask(self, 0, at(1, 1), at(1, odd[i]))->status, WITS_PATH_GOAL_OFF_MESH);
    }
    wits_error error;
    assert_null(wits_find_path(self.finder, NULL, at(1, 1), at(1, 1), &error));
    assert_int_equal(error.status, WITS_INVALID);
    close_trial(self);
}

static const char* const rooms[] = {"....#.......", ".##.#.##.##.", ".#....#...#.",
                                    ".#.####.#.#.", "...#....#...", ".#...##...#."};

TEST(a_level_may_have_any_unit_and_origin) {
    static const float cells[] = {32, 0.3f, 1e-3f, 48};
    trial metres = open_trial(wits_level_from_rows(rooms, WITS_COUNT_OF(rooms), NULL, NULL));
    const wits_path* plain = ask(metres, 0.4f, at(0.5f, 0.5f), at(11.5f, 4.2f));
    for (int i = 0; i < WITS_COUNT_OF(cells); i++) {
        float cell = cells[i];
        wits_level_options options;
        wits_level_options_init(&options);
        options.cell_size = cell;
        options.origin = (wits_vec3){-7 * cell * (float)i, 3, 5 * cell * (float)i};
        trial self = open_trial(wits_level_from_rows(rooms, WITS_COUNT_OF(rooms), &options, NULL));
        wits_vec3 low;
        wits_vec3 high;
        wits_level_bounds(self.level, &low, &high);
        assert_near((high.x - options.origin.x) / cell, 12, 1e-4);
        assert_near((low.z - options.origin.z) / cell, 0, 1e-4);
        const wits_path* path = ask(self, 0.4f * cell, at(low.x + 0.5f * cell, low.z + 0.5f * cell),
                                    at(low.x + 11.5f * cell, low.z + 4.2f * cell));
        assert_near(path->length / cell, plain->length, i == 0 ? 0 : 1e-3);
        assert_true(path->points[1].y == 3);
        close_trial(self);
    }
    close_trial(metres);
}

// Each call is tried again if it fails, since the one refusal must leave its object in working order.
static double length_despite_a_refusal(counting_allocator* counter) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &counter->allocator;
    wits_error error = {0};
    trial self = {0};
    const wits_path* path = NULL;
    int tries = 0;
    for (; !path; tries++) {
        assert_int_equal(error.status, tries ? WITS_NO_MEMORY : WITS_OK);
        self.level = self.level ? self.level : wits_level_from_rows(rooms, WITS_COUNT_OF(rooms), &options, &error);
        self.finder = self.finder ? self.finder : wits_path_finder_create(&counter->allocator, &error);
        if (self.level && self.finder) {
            self.level->patch_size = 5;
            const wits_mesh* mesh = wits_level_mesh(self.level, 0.4f, &error);
            path = mesh ? wits_find_path(self.finder, mesh, at(0.5f, 0.5f), at(11.5f, 4.2f), &error) : NULL;
        }
    }
    assert_int_equal(tries, counter->refuse_call ? 2 : 1);
    double length = path->length;
    int calls = counter->calls;
    ask(self, 0.4f, at(0.5f, 0.5f), at(11.5f, 4.2f));
    assert_int_equal(counter->calls, calls);
    close_trial(self);
    assert_int_equal(counter->live_bytes, 0);
    return length;
}

TEST(any_allocation_may_fail_and_a_repeated_search_makes_none) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    double length = length_despite_a_refusal(&counter);
    for (int refused = counter.calls; refused > 0; refused--) {
        counting_allocator_init(&counter, refused);
        assert_near(length_despite_a_refusal(&counter), length, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_straight_after_a_build_works),
        cmocka_unit_test(an_open_room_gives_two_points_however_it_is_cut_up),
        cmocka_unit_test(the_radius_picks_the_gap),
        cmocka_unit_test(a_maze_of_two_thousand_corners_is_followed_to_its_end),
        cmocka_unit_test(a_goal_on_an_island_ends_at_the_nearest_shore),
        cmocka_unit_test(the_status_says_how_near_an_end_off_the_mesh_was),
        cmocka_unit_test(a_goal_in_a_thin_wall_is_met_on_the_starts_side),
        cmocka_unit_test(ends_that_are_not_finite_are_off_the_mesh),
        cmocka_unit_test(a_level_may_have_any_unit_and_origin),
        cmocka_unit_test(any_allocation_may_fail_and_a_repeated_search_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
