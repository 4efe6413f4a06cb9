// The faults of real triangle soups, each at several angles and places, and the bake's tolerances.
#include "support/bake/verdict.h"

// Each level here is crossed along x, from -4 to `GOAL_X`, in a lane from z = 0 to `LANE`.
#define GOAL_X 6.0f
#define LANE 3.0f

enum {
    POSES = 6
};

typedef struct crossing {
    bake_trial trial;
    wits_vec3 start, goal;
} crossing;

/// Adds a level to a crossing. `size` is what varies.
typedef void level_fn(crossing* self, float size);

static void put_box(crossing* self, wits_vec3 low, wits_vec3 high) {
    end_piece(&self->trial, false, false);
    add_box(&self->trial.shape, low, high);
    end_piece(&self->trial, true, true);
}

// A quad across the lane, between two places along it. It faces up if x rises, and towards the start if y does.
static void put_strip(crossing* self, float x, float y, float next_x, float next_y) {
    add_slope(&self->trial.shape, xyz(x, y, 0), xyz(next_x, next_y, LANE));
}

static void put_floors(crossing* self, float end_x, float next_x, float next_y) {
    put_strip(self, -6, 0, end_x, 0);
    put_strip(self, next_x, next_y, 8, next_y);
    self->goal.y = next_y;
}

// The first poses are square to the axes, and some are far from the origin.
static crossing posed(level_fn* build, float size, int pose) {
    crossing self = {usual_trial(), {-4, 0, LANE / 2}, {GOAL_X, 0, LANE / 2}};
    build(&self, size);
    end_piece(&self.trial, false, false);
    wits_random random = wits_random_stream(3, (uint64_t)pose);
    float angle = pose < 2 ? 1.57079633f * (float)pose : wits_random_float(&random, 0, 6.28f);
    float far = 16 * powf((float)(pose % POSES), 3);
    float x = wits_random_float(&random, -far, far);
    wits_vec3 offset = xyz(x, x / 10, wits_random_float(&random, -far, far));
    place_corners(&self.trial.shape, 0, angle, offset);
    self.start = placed_point(self.start, angle, offset);
    self.goal = placed_point(self.goal, angle, offset);
    self.trial.patch_size = pose % 2 ? wits_random_float(&random, 2, 5) : WITS_AUTO;
    return self;
}

static bool is_open(const crossing* self) {
    wits_level* level = bake_the_trial(&self->trial);
    bool can_cross = wits_mesh_can_reach(wits_level_mesh(level, self->trial.radius, NULL), self->start, self->goal);
    wits_level_destroy(level);
    return can_cross;
}

static void expect_crossing(const char* name, level_fn* build, float size, bool should_be_open) {
    for (int pose = 0; pose < POSES; pose++) {
        crossing self = posed(build, size, pose);
        verdict found = judge_trial(&self.trial);
        if (found.fault) {
            report_trial(&self.trial, name);
            fail_msg("%s of %g, in pose %d", name, size, pose);
        }
        if (is_open(&self) != should_be_open) {
            fail_msg("%s of %g is %s in pose %d: see %s", name, size, should_be_open ? "shut" : "open", pose,
                     write_solids(&self.trial.shape, "wrong.obj"));
        }
        solids_release(&self.trial.shape);
    }
}

#define expect_open(build, size) expect_crossing(#build, build, size, true)
#define expect_shut(build, size) expect_crossing(#build, build, size, false)

// Rows of tiles whose corners lie on their neighbours' edges, and a little off them.
static void t_junctions(crossing* self, float error) {
    for (int row = 0; row < 14; row++) {
        float count = (float)(1 + row % 4);
        float x = (float)row - 6;
        for (int i = 0; i <= row % 4; i++) {
            add_slope(&self->trial.shape, xyz(x + error, error * (float)(i % 2), LANE * (float)i / count),
                      xyz(x + 1, 0, LANE * (float)(i + 1) / count));
        }
    }
}

static void crack(crossing* self, float width) {
    put_floors(self, 0, width, 0);
}

static void crack_at_a_step(crossing* self, float width) {
    put_box(self, xyz(-6, -1, 0), xyz(0, 0, LANE));
    put_box(self, xyz(width, -1, 0), xyz(8, self->goal.y = 0.5f, LANE));
}

static void crack_along_the_way(crossing* self, float width) {
    add_slope(&self->trial.shape, xyz(-6, 0, LANE / 2 - 0.6f), xyz(8, 0, LANE / 2 - width / 2));
    add_slope(&self->trial.shape, xyz(-6, 0, LANE / 2 + width / 2), xyz(8, 0, LANE / 2 + 0.6f));
}

// A fan of long, thin triangles, whose heights have rounding errors, and some triangles with no area.
static void slivers(crossing* self, float width) {
    put_floors(self, 0, 50 * width, 0);
    for (int i = 0; i < 50; i++) {
        put_strip(self, width * (float)i, i % 2 ? 1e-4f : 0, width * (float)(i + 1), i % 2 ? 0 : 1e-4f);
        put_strip(self, width * (float)i, 0, width * (float)i, 0);
    }
}

TEST(floors_join_at_t_junctions_cracks_and_slivers) {
    expect_open(t_junctions, 0);
    expect_open(t_junctions, 0.003f);
    expect_open(crack, 0.03f);
    expect_open(crack, 0.08f);
    expect_shut(crack, 0.2f);
    expect_open(crack_at_a_step, 0.05f);
    expect_shut(crack_at_a_step, 0.2f);
    expect_open(crack_along_the_way, 0.04f);
    expect_shut(crack_along_the_way, 0.2f);
    expect_open(slivers, 1e-4f);
    expect_open(slivers, 0.01f);
}

// A block with only the faces that are seen from the start.
static void open_back(crossing* self, float height) {
    put_strip(self, -6, 0, 8, 0);
    put_strip(self, 0, 0, 0, height);
    put_strip(self, 0, height, 2, height);
}

static void open_bottom(crossing* self, float height) {
    open_back(self, height);
    put_strip(self, 2, height, 2, 0);
}

static void double_sided(crossing* self, float height) {
    open_bottom(self, height);
    solids* shape = &self->trial.shape;
    for (int i = shape->count - 3; i >= 0; i -= 3) {
        add_triangle(shape, shape->corners[i], shape->corners[i + 2], shape->corners[i + 1]);
    }
}

static void duplicates(crossing* self, float height) {
    for (int i = 0; i < 3; i++) {
        put_box(self, xyz(-6, -1, 0), xyz(8, 0, LANE));
        put_box(self, xyz(0, 0, 0), xyz(2, height, LANE));
    }
}

static void coplanar_overlaps(crossing* self, float error) {
    for (int i = 0; i < 12; i++) {
        put_box(self, xyz((float)i - 6, -0.5f, 0.1f * (float)(i % 3)),
                xyz((float)i - 3.3f, error * (float)(i % 3), LANE));
    }
}

// The bottom of the block is level with the floor, and goes on past its edge.
static void overhanging_block(crossing* self, float overhang) {
    put_strip(self, -6, 0, 8, 0);
    put_box(self, xyz(-1, 0, 1.5f), xyz(3, 3, LANE + overhang));
    put_box(self, xyz(0, 2.2f, 1), xyz(2, 2.4f, LANE));
}

TEST(open_doubled_and_overlapping_faces_are_read_as_they_look) {
    level_fn* blocks[] = {open_back, open_bottom, double_sided, duplicates};
    for (int i = 0; i < 4; i++) {
        expect_open(blocks[i], 0.6f);
        expect_shut(blocks[i], 1.2f);
        expect_shut(blocks[i], 3);
    }
    expect_open(coplanar_overlaps, 0);
    expect_open(coplanar_overlaps, 0.001f);
    expect_open(overhanging_block, 0.5f);
    expect_open(overhanging_block, 3);
}

static void doorway(crossing* self, float width, float bottom, float height) {
    put_box(self, xyz(0, bottom, -1), xyz(0.2f, 5, LANE / 2 - width / 2));
    put_box(self, xyz(0, bottom, LANE / 2 + width / 2), xyz(0.2f, 5, LANE + 1));
    put_box(self, xyz(0, height, -1), xyz(0.2f, 5, LANE + 1));
}

static wits_vec3 on_hills(int column, int row) {
    float x = 0.5f * (float)column - 6;
    float z = 0.5f * (float)row;
    return xyz(x, 0.4f * sinf(x) * cosf(z), z);
}

static void terrain_at_a_door(crossing* self, float width) {
    doorway(self, width, -2, 3);
    for (int i = 0; i < 28 * 6; i++) {
        add_quad(&self->trial.shape, on_hills(i / 6, i % 6), on_hills(i / 6, i % 6 + 1), on_hills(i / 6 + 1, i % 6 + 1),
                 on_hills(i / 6 + 1, i % 6));
    }
}

TEST(terrain_meets_walls) {
    expect_open(terrain_at_a_door, 0.9f);
    expect_shut(terrain_at_a_door, 0.78f);
}

static void slanted_riser(crossing* self, float height) {
    put_floors(self, 0, 0.4f * height, height);
    put_strip(self, 0, 0, 0.4f * height, height);
}

static void undercut_riser(crossing* self, float height) {
    put_floors(self, 0.1f, 0, height);
    put_strip(self, 0.1f, 0, 0, height);
}

static void bevelled_riser(crossing* self, float height) {
    put_floors(self, 0, 0.1f, height);
    put_strip(self, 0, 0, 0, height - 0.1f);
    put_strip(self, 0, height - 0.1f, 0.03f, height - 0.03f);
    put_strip(self, 0.03f, height - 0.03f, 0.1f, height);
}

// Two steps that are each low enough, and too high together.
static void ledge(crossing* self, float depth) {
    put_strip(self, -6, 0, 0, 0);
    put_box(self, xyz(0, 0, 0), xyz(8, 0.7f, LANE));
    put_box(self, xyz(depth, 0.7f, 0), xyz(8, self->goal.y = 1.4f, LANE));
}

static void open_risers(crossing* self, float overlap) {
    put_floors(self, 8, 3.3f, 2.4f);
    for (int i = 0; i < 11; i++) {
        float y = 0.2f * (float)(i + 1);
        put_box(self, xyz(0.3f * (float)i - overlap, y - 0.04f, 0), xyz(0.3f * (float)(i + 1), y, LANE));
    }
}

// A turn and a half round a post, which comes up to a gallery over the start.
static void spiral_stairs(crossing* self, float outer) {
    solids* shape = &self->trial.shape;
    add_slope(shape, xyz(-6, 0, -4), xyz(4, 0, 4));
    put_box(self, xyz(-0.15f, 0, -0.15f), xyz(0.15f, 8, 0.15f));
    for (int i = 0; i < 24; i++) {
        int first = shape->count;
        float y = 0.2f * (float)(i + 1);
        wits_vec3 far = xyz(outer * cosf(0.4f), y, outer * sinf(0.4f));
        add_triangle(shape, xyz(0, y, 0), far, xyz(outer, y, 0));
        add_quad(shape, xyz(0, y, 0), xyz(outer, y, 0), xyz(outer, y - 0.2f, 0), xyz(0, y - 0.2f, 0));
        place_corners(shape, first, 0.3926991f * (float)i, xyz(0, 0, 0));
    }
    add_slope(shape, xyz(-6, 4.8f, -2), xyz(-0.15f, 4.8f, 0));
    self->goal = xyz(-4, 4.8f, -1);
}

// A steep bank that rises along its length, from nothing to `height`.
static void tapering_bank(crossing* self, float height) {
    put_strip(self, -6, 0, 8, 0);
    for (int side = -1; side <= 1; side += 2) {
        wits_vec3 foot = xyz(0.4f * height * (float)side, 0, LANE);
        wits_vec3 top = xyz(0, height, LANE);
        add_triangle(&self->trial.shape, xyz(0, 0, 0), side < 0 ? foot : top, side < 0 ? top : foot);
    }
}

// A cliff whose top just shows through a slab, and goes on past the slab's edges.
static void buried_cliff(crossing* self, float showing) {
    put_box(self, xyz(-6, -0.3f, 0), xyz(8, 0, LANE));
    add_slope(&self->trial.shape, xyz(0, -2, -1), xyz(0.5f, showing, LANE + 1));
}

TEST(risers_of_every_shape_are_steps) {
    level_fn* risers[] = {slanted_riser, undercut_riser, bevelled_riser};
    for (int i = 0; i < 3; i++) {
        expect_open(risers[i], 0.2f);
        expect_open(risers[i], 0.86f);
        expect_shut(risers[i], 1);
    }
    expect_open(tapering_bank, 1.5f);
    expect_shut(tapering_bank, 4);
    expect_open(buried_cliff, 0.05f);
    expect_open(ledge, 0.3f);
    expect_shut(ledge, 0.1f);
    expect_open(open_risers, 0.03f);
    expect_open(open_risers, -0.03f);
    expect_open(spiral_stairs, 2);
    expect_shut(spiral_stairs, 0.9f);
}

static void sheet_facing_start(crossing* self, float height) {
    put_strip(self, -6, 0, 8, 0);
    put_strip(self, 0, 0, 0, height);
}

static void sheet_facing_goal(crossing* self, float height) {
    put_strip(self, -6, 0, 8, 0);
    put_strip(self, 0, height, 0, 0);
}

static void floating_rail(crossing* self, float height) {
    put_strip(self, -6, 0, 8, 0);
    put_strip(self, 0, height - 0.02f, 0, height);
}

// An opening 1.3 high, over a sill that could be stepped over.
static void window(crossing* self, float thickness) {
    put_strip(self, -6, 0, 8, 0);
    put_box(self, xyz(0, 0, 0), xyz(thickness, 0.8f, LANE));
    put_box(self, xyz(0, 2.1f, 0), xyz(thickness, 4, LANE));
}

TEST(walls_and_rails_need_no_thickness) {
    level_fn* sheets[] = {sheet_facing_start, sheet_facing_goal, floating_rail};
    for (int i = 0; i < 3; i++) {
        expect_open(sheets[i], 0.5f);
        expect_shut(sheets[i], 1);
        expect_shut(sheets[i], 1.9f);
    }
    expect_open(floating_rail, 2.1f);
    expect_shut(window, 0.3f);
    expect_shut(window, 0.05f);
    expect_shut(window, 0);
}

// A thin wall that could be climbed from a step, and ends flush with the step's riser.
static void wall_end_at_a_riser(crossing* self, float thickness) {
    put_strip(self, -6, 0, 8, 0);
    put_box(self, xyz(0, 0, 0), xyz(1, 0.4f, LANE));
    put_box(self, xyz(0, 0, 1.5f), xyz(0.9f, 1.2f, 1.5f + thickness));
}

// A board lies across a crack, which has ground at its bottom.
static void board_over_a_crack(crossing* self, float height) {
    put_strip(self, -6, -0.5f, 8, -0.5f);
    crack_along_the_way(self, 0.05f);
    put_box(self, xyz(0, height - 0.1f, 0), xyz(0.3f, height, LANE));
}

// A peg that could be climbed from a slab, but is too near its edge to be climbed from the ground.
static void peg_at_a_brink(crossing* self, float width) {
    put_strip(self, -6, 0, 8, 0);
    put_box(self, xyz(0, 0, 0), xyz(3, 0.75f, LANE));
    put_box(self, xyz(0.02f, 0, 1), xyz(0.02f + width, 1.5f, 1 + width));
}

// A wall with no thickness crosses a crack, and ends flush with its far side.
static void sheet_across_a_crack(crossing* self, float width) {
    put_floors(self, 0, width, 0);
    add_triangle(&self->trial.shape, xyz(-2, 0, 1.5f), xyz(width, 0, 1.5f), xyz(width, 1.8f, 1.5f));
    add_triangle(&self->trial.shape, xyz(-2, 0, 1.5f), xyz(width, 1.8f, 1.5f), xyz(-2, 1.8f, 1.5f));
}

// The goal is on the ground just past a platform, over whose end hangs a bar that is too low only for the platform.
static void bar_over_a_brink(crossing* self, float height) {
    put_strip(self, -6, 0, 0.15f, 0);
    put_box(self, xyz(-6, 0, 0), xyz(0, 0.5f, LANE));
    put_box(self, xyz(-0.04f, height, 0), xyz(-0.02f, height + 0.02f, LANE));
    self->start.y = 0.5f;
    self->goal.x = 0.03f;
}

// The goal is a little past a thick rail, which floats over the only way to it.
static void goal_behind_a_rail(crossing* self, float past) {
    put_strip(self, -6, 0, 0.3f, 0);
    put_box(self, xyz(-0.08f, 1.4f, 0), xyz(0, 1.5f, LANE));
    self->goal.x = past;
}

// A low, level rail crosses a floor that slopes sideways, under a level ceiling.
static void level_sill_on_a_slope(crossing* self, float ceiling) {
    add_triangle(&self->trial.shape, xyz(-6, -0.3f, 0), xyz(-6, 0.3f, LANE), xyz(8, 0.3f, LANE));
    add_triangle(&self->trial.shape, xyz(-6, -0.3f, 0), xyz(8, 0.3f, LANE), xyz(8, -0.3f, 0));
    put_strip(self, 0, 0.35f, 0, 0.4f);
    put_box(self, xyz(-1, ceiling, 0), xyz(1, ceiling + 0.1f, LANE));
}

TEST(small_things_at_steps_and_cracks_are_judged_from_the_floors_that_are_walked) {
    expect_open(wall_end_at_a_riser, 0.04f);
    expect_open(board_over_a_crack, 0.7f);
    expect_open(peg_at_a_brink, 0.05f);
    expect_open(sheet_across_a_crack, 0.08f);
    expect_open(bar_over_a_brink, 2.6f);
    expect_shut(bar_over_a_brink, 2.1f);
    expect_shut(goal_behind_a_rail, 0.0005f);
    expect_open(level_sill_on_a_slope, 2.45f);
    expect_shut(level_sill_on_a_slope, 2.35f);
}

TEST(a_pile_of_triangles_that_all_cross_is_refused_and_changes_nothing) {
    bake_trial trial = usual_trial();
    add_slope(&trial.shape, xyz(0, 0, 0), xyz(10, 0, 10));
    wits_level* level = bake_the_trial(&trial);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    wits_random random = wits_random_stream(4, 0);
    for (int i = 0; i < 1600; i++) {
        float ends[4];
        for (int j = 0; j < 4; j++) {
            ends[j] = wits_random_float(&random, 0, 10);
        }
        add_triangle(&trial.shape, xyz(ends[0], 0, ends[1]), xyz(ends[2], 0, ends[3]), xyz(ends[0], 3, ends[1]));
    }
    wits_error error = {0};
    wits_triangles pile = triangles_of(&trial.shape);
    assert_int_equal(wits_level_set_region(level, 1, &pile, &error), WITS_TOO_LARGE);
    assert_contains(error.message, "too many triangles cross or cover each other between [0, 0] and [10, 10]");
    assert_true(wits_mesh_can_reach(mesh, xyz(1, 0, 1), xyz(9, 0, 9)));
    wits_level_destroy(level);
    level = bake_the_trial(&trial);
    assert_null(wits_level_mesh(level, 0.4f, &error));
    assert_int_equal(error.status, WITS_TOO_LARGE);
    wits_level_destroy(level);
    solids_release(&trial.shape);
}

static void gap(crossing* self, float width) {
    put_strip(self, -6, 0, 8, 0);
    doorway(self, width, 0, 3);
}

static void gap_between_corners(crossing* self, float width) {
    put_strip(self, -6, 0, 8, 0);
    put_box(self, xyz(-1, 0, -1), xyz(0, 3, LANE / 2 - 0.3f * width));
    put_box(self, xyz(0.8f * width, 0, LANE / 2 + 0.3f * width), xyz(2, 3, LANE + 1));
}

static void bridge(crossing* self, float width) {
    put_floors(self, 0, 2, 0);
    add_slope(&self->trial.shape, xyz(0, 0, LANE / 2 - width / 2), xyz(2, 0, LANE / 2 + width / 2));
}

static void lintel(crossing* self, float height) {
    put_strip(self, -6, 0, 8, 0);
    doorway(self, 2, 0, height);
}

static void step(crossing* self, float height) {
    put_strip(self, -6, 0, 8, 0);
    put_box(self, xyz(0, 0, 0), xyz(8, self->goal.y = height, LANE));
}

static void ramp(crossing* self, float degrees) {
    put_floors(self, 0, 3, 3 * tanf(degrees / 57.29578f));
    put_strip(self, 0, 0, 3, self->goal.y);
}

// Bisects between a size that is shut and one that is open. In every pose, the change must be between two bounds.
static void measure(const char* name, level_fn* build, float shut, float open, float low, float high) {
    float least = INFINITY;
    float most = 0;
    for (int pose = 0; pose < 4 * POSES; pose++) {
        float sizes[] = {shut, open};
        for (int i = 0; i < 11; i++) {
            float middle = (sizes[0] + sizes[1]) / 2;
            crossing self = posed(build, middle, pose);
            sizes[is_open(&self)] = middle;
            solids_release(&self.trial.shape);
        }
        least = fminf(least, fminf(sizes[0], sizes[1]));
        most = fmaxf(most, fmaxf(sizes[0], sizes[1]));
    }
    print_message("%s: from %.4f to %.4f\n", name, least, most);
    assert_true(least >= low && most <= high);
}

TEST(the_tolerances_hold_at_every_angle_and_place) {
    measure("gap", gap, 0.7f, 1, 0.799f, 0.88f);
    measure("gap between corners", gap_between_corners, 0.7f, 1, 0.799f, 0.88f);
    measure("bridge", bridge, 0.7f, 1, 0.799f, 0.88f);
    measure("lintel", lintel, 1.8f, 2.2f, 1.96f, 2.04f);
    measure("step", step, 1, 0.8f, 0.882f, 0.918f);
    measure("slope", ramp, 50, 40, 44.5f, 45.5f);
    measure("crack", crack, 0.3f, 0, 0.09f, 0.11f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floors_join_at_t_junctions_cracks_and_slivers),
        cmocka_unit_test(open_doubled_and_overlapping_faces_are_read_as_they_look),
        cmocka_unit_test(terrain_meets_walls),
        cmocka_unit_test(risers_of_every_shape_are_steps),
        cmocka_unit_test(walls_and_rails_need_no_thickness),
        cmocka_unit_test(small_things_at_steps_and_cracks_are_judged_from_the_floors_that_are_walked),
        cmocka_unit_test(a_pile_of_triangles_that_all_cross_is_refused_and_changes_nothing),
        cmocka_unit_test(the_tolerances_hold_at_every_angle_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
