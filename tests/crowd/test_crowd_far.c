// Agents far from the origin, where a step is only a few floats long, or less than one.
#include "support/nav/solids.h"

#include <wits/save.h>

#include <math.h>

// A yard that reaches from the origin to `distance`. Its far end has local coordinates, which are turned by `angle`.
typedef struct yard {
    float distance, angle;
    float speed;
    int hz;
    wits_level* level;
    wits_crowd* crowd;
    wits_agent_id agents[16];
    int count;
    float least_gap; // Between two agents' centres.
} yard;

static wits_vec3 point_in(const yard* self, double x, double z) {
    double c = cos((double)self->angle);
    double s = sin((double)self->angle);
    return xyz((float)(self->distance + x * c - z * s), 0, (float)(self->distance + x * s + z * c));
}

// Two walls from x = 1 to 9, with a way between them from z = `low` to `high`.
static void open_yard(yard* self, float low, float high) {
    wits_shape walls[] = {wits_box_shape(point_in(self, 5, low - 10), 8, 20),
                          wits_box_shape(point_in(self, 5, high + 10), 8, 20)};
    walls[0].angle = walls[1].angle = self->angle;
    wits_level_options options;
    wits_level_options_init(&options);
    options.walls = walls;
    options.wall_count = 2;
    float side = self->distance + 80;
    wits_shape floor = wits_box_shape(xyz(side / 2 - 40, 0, side / 2 - 40), side, side);
    self->level = wits_level_from_shapes(&floor, 1, &options, NULL);
    self->crowd = wits_crowd_create(self->level, NULL, NULL);
    self->count = 0;
    self->least_gap = INFINITY;
}

static void close_yard(const yard* self) {
    wits_crowd_destroy(self->crowd);
    wits_level_destroy(self->level);
}

static void add_walker(yard* self, double x, double z, double goal_x, double goal_z) {
    wits_agent_options options;
    wits_agent_options_init(&options);
    options.speed = self->speed;
    wits_agent_id agent = wits_crowd_add(self->crowd, point_in(self, x, z), &options, NULL);
    assert_int_equal(wits_crowd_set_goal(self->crowd, agent, point_in(self, goal_x, goal_z)), WITS_OK);
    self->agents[self->count++] = agent;
}

// Returns whether all have arrived.
static bool step_yard(yard* self) {
    assert_int_equal(wits_crowd_step(self->crowd, WITS_SECOND / self->hz, NULL), WITS_OK);
    bool have_arrived = true;
    for (int i = 0; i < self->count; i++) {
        have_arrived &= wits_crowd_move_state(self->crowd, self->agents[i]) == WITS_MOVE_ARRIVED;
        wits_vec3 a = wits_crowd_position(self->crowd, self->agents[i]);
        for (int other = 0; other < i; other++) {
            wits_vec3 b = wits_crowd_position(self->crowd, self->agents[other]);
            self->least_gap = fminf(self->least_gap, hypotf(a.x - b.x, a.z - b.z));
        }
    }
    return have_arrived;
}

// Closes the yard.
static double seconds_to_arrive(yard* self) {
    int ticks = 1;
    while (!step_yard(self)) {
        assert_true((float)++ticks < 40 * (float)self->hz / self->speed);
    }
    close_yard(self);
    return (double)ticks / self->hz;
}

static double walk_in_the_open(yard self) {
    open_yard(&self, -5, 5);
    add_walker(&self, 0, 0, 10, 0);
    return seconds_to_arrive(&self);
}

// Round two corners and along a wall, through a gap that is a tenth wider than the agent.
static double walk_through_a_gap(yard self) {
    open_yard(&self, -0.44f, 0.44f);
    add_walker(&self, 0, 1, 10, -1);
    return seconds_to_arrive(&self);
}

static double walk_up_to_a_wall(yard self) {
    open_yard(&self, -5, 5);
    add_walker(&self, 0, 0, 8, 4.9);
    return seconds_to_arrive(&self);
}

static double walk_in_file(yard self) {
    open_yard(&self, -0.5f, 0.5f);
    add_walker(&self, 0, 0, 11, 0);
    add_walker(&self, -0.81, 0, 10, 0);
    return seconds_to_arrive(&self);
}

static const yard gaits[] = {
    {.speed = 3.5f, .hz = 30}, {.speed = 2, .hz = 60}, {.speed = 0.5f, .hz = 120}, {.speed = 3.5f, .hz = 1000}};
static const float distances[] = {2000, 10000, 100000, 131000};

TEST(a_walk_takes_as_long_as_at_the_origin) {
    double (*const walks[])(yard) = {walk_in_the_open, walk_up_to_a_wall, walk_through_a_gap, walk_in_file};
    for (int i = 0; i < 4 * 4 * 3; i++) {
        yard self = gaits[i % 4];
        int turn = i / 16;
        self.angle = 1.1f * (float)turn;
        double tolerance = i / 4 % 4 < 2 ? 0.01 : 0.07; // Just how an agent bumps into things is chaotic anywhere.
        double wanted = walks[i / 4 % 4](self);
        for (int far = 0; far < 4; far++) {
            self.distance = distances[far];
            assert_near(walks[i / 4 % 4](self), wanted, tolerance * wanted + 1.0 / self.hz);
        }
    }
}

TEST(slow_agents_pass_each_other_and_gather_without_overlap) {
    for (int far = 0; far < 4; far++) {
        yard self = {distances[far], 0.37f, .speed = 0.5f, .hz = 120};
        open_yard(&self, -5, 5);
        add_walker(&self, 10, 0, -3, 0);
        for (int i = 0; i < 9; i++) {
            int row = i / 3;
            add_walker(&self, -0.85 * (i % 3), 0.85 * row, 10, 0);
        }
        assert_between(seconds_to_arrive(&self), 26, 50);
        assert_true(self.least_gap > 0.74f);
    }
}

TEST(a_save_between_two_floats_goes_on_exactly) {
    yard self = {100000, 0.37f, .speed = 0.5f, .hz = 120};
    open_yard(&self, -5, 5);
    add_walker(&self, 0, 0, 10, 0);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    uint64_t hashes[2];
    for (int tick = 0; tick < 300; tick++) {
        if (tick == 100) {
            wits_crowd_save(self.crowd, save, NULL);
        } else if (tick == 200) {
            assert_int_equal(wits_crowd_load(self.crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL),
                             WITS_OK);
        }
        step_yard(&self);
        hashes[tick / 200] = wits_crowd_hash(self.crowd);
    }
    assert_true(hashes[0] == hashes[1]);
    wits_buffer_destroy(save);
    close_yard(&self);
}

TEST(a_level_that_is_too_far_for_a_radius_is_refused_with_how_near_it_must_be) {
    yard self = {.distance = 132000};
    open_yard(&self, -5, 5);
    wits_error error;
    assert_int_equal(wits_crowd_add(self.crowd, point_in(&self, 0, 0), NULL, &error).generation, 0);
    assert_int_equal(error.status, WITS_TOO_LARGE);
    assert_contains(error.message, "move it nearer, so that all of it is within 131072 of 0");
    assert_true(wits_level_mesh(self.level, 0.8f, NULL) && wits_level_mesh(self.level, 0, NULL));
    close_yard(&self);

    solids shapes = {0};
    add_slope(&shapes, xyz(33000, 0, 0), xyz(33100, 0, 100));
    wits_triangles triangles = triangles_of(&shapes);
    wits_level* baked = wits_bake_level(&triangles, NULL, NULL, NULL);
    assert_null(wits_level_mesh(baked, 0.4f, &error));
    assert_contains(error.message, "within 32768 of 0");
    wits_level_destroy(baked);
    solids_release(&shapes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_takes_as_long_as_at_the_origin),
        cmocka_unit_test(slow_agents_pass_each_other_and_gather_without_overlap),
        cmocka_unit_test(a_save_between_two_floats_goes_on_exactly),
        cmocka_unit_test(a_level_that_is_too_far_for_a_radius_is_refused_with_how_near_it_must_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
