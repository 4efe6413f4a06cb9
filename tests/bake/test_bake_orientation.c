// Levels that were mirrored, or exported with z up.
#include "support/nav/solids.h"

#include <wits/nav.h>

// Mirrors what has been added since `first` about x = 0, as a scale of -1 does.
static void mirror(solids* level, int first) {
    for (int i = first; i < level->count; i++) {
        level->corners[i].x = -level->corners[i].x;
    }
}

static void turn_z_up(solids* level) {
    for (wits_vec3* c = level->corners; c < level->corners + level->count; c++) {
        *c = xyz(c->x, -c->z, c->y);
    }
}

// `words` is NULL for no warning. Releases the solids.
static wits_level* bake_expecting(solids* level, const char* words) {
    wits_triangles triangles = triangles_of(level);
    wits_level* baked = wits_bake_level(&triangles, NULL, NULL, NULL);
    assert_non_null(baked);
    const wits_error* warning = wits_level_warning(baked, 0);
    assert_contains(warning ? warning->message : "none", words ? words : "none");
    solids_release(level);
    return baked;
}

static void expect_a_way(solids* level, wits_vec3 from, wits_vec3 to, const char* words) {
    wits_level* baked = bake_expecting(level, words);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = wits_find_path(finder, wits_level_mesh(baked, 0.4f, NULL), from, to, NULL);
    assert_int_equal(path->status, WITS_PATH_COMPLETE);
    assert_near(path->points[path->point_count - 1].y, to.y, 0.01);
    wits_path_finder_destroy(finder);
    wits_level_destroy(baked);
}

static void expect_no_change(solids* level, const char* words) {
    solids copy = {0};
    for (const wits_vec3* c = level->corners; c < level->corners + level->count; c += 3) {
        add_triangle(&copy, c[0], c[1], c[2]);
    }
    wits_level* baked = bake_expecting(level, words);
    assert_memory_equal(wits_level_triangles(baked, NULL), copy.corners, (size_t)copy.count * sizeof(wits_vec3));
    wits_level_destroy(baked);
    solids_release(&copy);
}

static void add_layer(solids* level) {
    add_slope(level, xyz(0, 0, 0), xyz(6, 0, 10));
    add_slope(level, xyz(6, 0, 0), xyz(12, 2, 10));
}

static void add_roofed_hall(solids* level) {
    add_box(level, xyz(0, -0.3f, 0), xyz(12, 0, 10));
    add_box(level, xyz(0, 3, 0), xyz(12, 3.3f, 10));
    add_box(level, xyz(0, 0, 0), xyz(12, 3, 0.3f));
    add_box(level, xyz(4, 0, 4), xyz(5, 1.2f, 5));
}

static void add_room(solids* level) {
    add_slope(level, xyz(0, 0, 0), xyz(3, 0, 4));
    add_quad(level, xyz(0, 3, 0), xyz(3, 3, 0), xyz(3, 3, 4), xyz(0, 3, 4));
}

static solids with_its_mirror_image(void (*add)(solids* level)) {
    solids level = {0};
    add(&level);
    int first = level.count;
    add(&level);
    mirror(&level, first);
    return level;
}

TEST(a_mirrored_half_of_a_floor_is_floor) {
    solids level = with_its_mirror_image(add_layer);
    expect_a_way(&level, xyz(3, 0, 5), xyz(-9, 1, 5), NULL);
    level = with_its_mirror_image(add_roofed_hall);
    expect_a_way(&level, xyz(9, 0, 5), xyz(-9, 0, 5), "round [-4, 3.3, "); // Its roof is left as it is.
    level = with_its_mirror_image(add_room);
    expect_a_way(&level, xyz(2, 0, 2), xyz(-2, 0, 2), NULL);
    level = (solids){0};
    add_box(&level, xyz(0, 0, 0), xyz(3, 0.5f, 4));
    mirror(&level, 0);
    add_slope(&level, xyz(0, 0, 0), xyz(9, 0, 4));
    expect_a_way(&level, xyz(2, 0, 2), xyz(-2, 0.5f, 2), NULL);
}

static void add_deck(solids* level) {
    add_slope(level, xyz(0, 4, 0), xyz(8, 4, 10));
}

static void add_island(solids* level) {
    add_slope(level, xyz(5, 0, 0), xyz(15, 0, 10));
}

TEST(what_may_be_a_mirrored_floor_is_warned_of) {
    solids level = with_its_mirror_image(add_deck);
    add_slope(&level, xyz(-20, 0, 0), xyz(20, 0, 10));
    expect_no_change(&level, "an area of 80 round [-");
    level = with_its_mirror_image(add_island);
    expect_no_change(&level, "faces down, so it is no floor");
}

static void add_underside(solids* level, wits_vec3 low, wits_vec3 high) {
    add_quad(level, low, xyz(high.x, low.y, low.z), high, xyz(low.x, low.y, high.z));
}

TEST(ceilings_undersides_and_open_boxes_are_left_alone) {
    solids level = {0};
    add_slope(&level, xyz(0, 0, 0), xyz(20, 0, 20));
    add_underside(&level, xyz(0, 0, 0), xyz(20, 0, 20));  // The floor has two sides.
    add_underside(&level, xyz(-20, 9, 0), xyz(0, 9, 20)); // A sky that reaches past it.
    add_underside(&level, xyz(0, 9, 0), xyz(20, 9, 20));
    add_box(&level, xyz(20, 0, 0), xyz(30, 5, 10));        // A block beside it.
    add_underside(&level, xyz(20, 0, 10), xyz(30, 0, 20)); // And one with no lid.
    const wits_vec3 feet[] = {{20, 0, 10}, {20, 0, 20}, {30, 0, 20}, {30, 0, 10}, {20, 0, 10}};
    for (const wits_vec3* foot = feet; foot < feet + 4; foot++) {
        add_quad(&level, foot[0], foot[1], xyz(foot[1].x, 3, foot[1].z), xyz(foot[0].x, 3, foot[0].z));
    }
    expect_no_change(&level, NULL);
}

TEST(a_level_with_z_up_is_warned_of) {
    solids level = {0};
    add_roofed_hall(&level);
    turn_z_up(&level);
    expect_no_change(&level, "seems to have z up");
    level = (solids){0};
    add_slope(&level, xyz(0, 0, 0), xyz(8, 0, 8));
    add_box(&level, xyz(2, 0, 2), xyz(6, 12, 6));
    turn_z_up(&level);
    expect_no_change(&level, "seems to have z up");
}

TEST(a_tall_narrow_street_is_not) {
    solids level = {0};
    add_slope(&level, xyz(0, 0, 0), xyz(40, 0, 4));
    add_box(&level, xyz(0, 0, -1), xyz(40, 12, 0));
    add_box(&level, xyz(0, 0, 4), xyz(40, 12, 5));
    expect_no_change(&level, NULL);
}

TEST(the_command_names_the_file) {
    write_file("isles.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\nv 20 0 0\nv 20 0 9\nv 29 0 9\nf 7 6 5\n");
    write_file("isles.yaml", "scene: isles\nlevel: isles.obj\nkinds: {k: {}}\nagents: []\n");
    assert_contains(run_wits("path isles.obj --from 1,1 --to 2,2")->err, "isles.obj: warning: an area of 40.5");
    assert_contains(run_wits("run isles.yaml --seconds 0")->err, "isles.obj: warning: an area of 40.5");
    assert_contains(run_wits("pack isles.obj --output a.pack")->err, "isles.obj: warning: an area of 40.5");
    assert_contains(run_wits("check isles.yaml")->out, "isles.obj: not proved");
}

TEST(the_axis_may_be_said) {
    write_file("flat.obj", "v 0 0 1\nv 9 0 1\nv 9 9 1\nv 0 9 1\nf 1 2 3 4\nv 0 0 3.5\nv 9 0 3.5\nf 1 5 6 2\n");
    assert_contains(run_wits("path flat.obj --from 1,0,2 --to 8,0,2")->err, "seems to have z up");
    assert_string_equal(run_wits("path flat.obj --up y --from 1,0,2 --to 8,0,2")->err, "");
    assert_contains(run_wits("path flat.obj --up z --from 1,1,-1 --to 1,1,-8")->out, "complete, length 7,");
    assert_contains(run_wits("path flat.obj --up x --from 1,1 --to 2,2")->err, "--up takes y or z");
    write_file("flat.yaml", "scene: flat\nlevel: {file: flat.obj, up: z}\nkinds: {k: {}}\n"
                            "agents: [{kind: k, at: [1, 1, -1], goal: [8, 1, -8]}]\n");
    assert_contains(run_wits("check flat.yaml")->out, "proved sound");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_half_of_a_floor_is_floor),
        cmocka_unit_test(what_may_be_a_mirrored_floor_is_warned_of),
        cmocka_unit_test(ceilings_undersides_and_open_boxes_are_left_alone),
        cmocka_unit_test(a_level_with_z_up_is_warned_of),
        cmocka_unit_test(a_tall_narrow_street_is_not),
        cmocka_unit_test(the_command_names_the_file),
        cmocka_unit_test(the_axis_may_be_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
