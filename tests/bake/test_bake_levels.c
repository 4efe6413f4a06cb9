// Paths, questions and agents on baked levels.
#include "support/nav/solids.h"

#include <wits/load_level.h>

#include <wits/crowd.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct site {
    wits_level* level;
    wits_path_finder* finder;
} site;

static site site_on(wits_level* level, const wits_error* error) {
    if (!level) {
        fail_msg("%s", error->message);
    }
    return (site){level, wits_path_finder_create(NULL, NULL)};
}

// Uses the solids up, which shows that the level has its own copy.
static site site_of(solids made, const wits_bake_options* options) {
    wits_error error;
    wits_triangles triangles = triangles_of(&made);
    wits_level* level = wits_bake_level(&triangles, options, NULL, &error);
    solids_release(&made);
    return site_on(level, &error);
}

static void leave(site place) {
    wits_path_finder_destroy(place.finder);
    wits_level_destroy(place.level);
}

static const wits_mesh* mesh_of(site place, float radius) {
    wits_error error;
    const wits_mesh* mesh = wits_level_mesh(place.level, radius, &error);
    if (!mesh) {
        fail_msg("%s", error.message);
    }
    return mesh;
}

static const wits_path* path_on(site place, float radius, wits_vec3 start, wits_vec3 goal) {
    return wits_find_path(place.finder, mesh_of(place, radius), start, goal, NULL);
}

static wits_vec3 end_of(const wits_path* path) {
    assert_true(path->point_count > 0);
    return path->points[path->point_count - 1];
}

static float height_at(const wits_mesh* mesh, wits_vec3 point) {
    float height = NAN;
    assert_true(wits_mesh_height(mesh, point, &height));
    return height;
}

// How far a point is from the face that it should stand on.
static float gap_under(site place, wits_vec3 point) {
    int count = 0;
    const wits_vec3* corners = wits_level_triangles(place.level, &count);
    return fabsf(point.y - face_under(corners, count, xyz(point.x, point.y + 1, point.z)));
}

// A piece that is shorter than the spacing of a path's heights may cross a step.
static void check_path_follows_floor(site place, const wits_path* path) {
    for (const wits_vec3* p = path->points; p + 1 < path->points + path->point_count; p++) {
        if (hypotf(p[1].x - p[0].x, p[1].z - p[0].z) > 0.13f) {
            wits_vec3 middle = xyz((p[0].x + p[1].x) / 2, (p[0].y + p[1].y) / 2, (p[0].z + p[1].z) / 2);
            assert_near(gap_under(place, middle), 0, 0.05);
        }
    }
}

TEST(only_a_baked_level_has_triangles) {
    site place = site_of(two_storeys(), NULL);
    int count = -1;
    assert_near(wits_level_triangles(place.level, &count)[6].y, 3, 0);
    assert_int_equal(count, 18);
    wits_level* flat = wits_level_from_rows((const char*[]){".."}, 1, NULL, NULL);
    assert_null(wits_level_triangles(flat, &count));
    assert_int_equal(count, 0);
    assert_null(wits_level_triangles(NULL, NULL));
    wits_level_destroy(flat);
    leave(place);
}

TEST(a_mesh_that_would_be_empty_is_refused_and_the_level_goes_on) {
    site place = site_of(two_storeys(), NULL);
    wits_error error;
    assert_null(wits_level_mesh(place.level, 5.0f, &error));
    assert_contains(error.message, "wide enough for a radius of 5,");
    assert_near(height_at(mesh_of(place, 0.4f), xyz(5, 0, 5)), 0, 0.001);
    leave(place);
}

TEST(the_slope_decides_which_ramps_are_walked) {
    for (int degrees = 25; degrees <= 35; degrees += 10) {
        solids made = {0};
        add_slope(&made, xyz(0, 0, 0), xyz(5, 0, 5));
        add_slope(&made, xyz(5, 0, 0), xyz(15, 5.8f, 5));
        add_slope(&made, xyz(15, 5.8f, 0), xyz(20, 5.8f, 5));
        wits_bake_options options;
        wits_bake_options_init(&options);
        options.slope = (float)degrees * 3.14159265f / 180;
        site place = site_of(made, &options);
        const wits_path* path = path_on(place, 0.4f, xyz(2, 0, 2), xyz(18, 5.8f, 3));
        assert_int_equal(path->status, degrees > 30 ? WITS_PATH_COMPLETE : WITS_PATH_PARTIAL);
        check_path_follows_floor(place, path);
        leave(place);
    }
}

TEST(the_climb_decides_which_stairs_are_walked) {
    const int steps[] = {20, 5, 3};
    for (int i = 0; i < 3; i++) {
        solids made = {0};
        add_slope(&made, xyz(0, 0, 0), xyz(5, 0, 5));
        add_stairs(&made, xyz(5, 0, 0), xyz(11, 4, 5), steps[i]);
        add_slope(&made, xyz(11, 4, 0), xyz(16, 4, 5));
        site place = site_of(made, NULL);
        const wits_path* path = path_on(place, 0.4f, xyz(2, 0, 2), xyz(14, 4, 3));
        assert_int_equal(path->status, steps[i] > 3 ? WITS_PATH_COMPLETE : WITS_PATH_PARTIAL);
        check_path_follows_floor(place, path);
        leave(place);
    }
}

TEST(a_point_takes_the_floor_that_it_stands_on) {
    site place = site_of(two_storeys(), NULL);
    const wits_mesh* mesh = mesh_of(place, 0.4f);
    assert_near(height_at(mesh, xyz(5, 3.1f, 6)), 3, 0.001);
    assert_near(height_at(mesh, xyz(5, 2.9f, 6)), 3, 0.001);
    assert_near(height_at(mesh, xyz(5, 1, 6)), 0, 0.001);
    assert_near(height_at(mesh, xyz(13.5f, 1.6f, 1.5f)), 1.5, 0.021);
    const wits_path* path = path_on(place, 0.4f, xyz(5, 0, 6), xyz(5, 3.1f, 6));
    assert_int_equal(path->status, WITS_PATH_COMPLETE);
    assert_near(end_of(path).y, 3, 0.001);
    assert_between(path->length, 20, 26);
    check_path_follows_floor(place, path);
    leave(place);
}

TEST(a_spiral_passes_over_itself) {
    const float sizes[][2] = {{2, 6}, {0.3f, 2.2f}, {1, 3}};
    for (int i = 0; i < 3; i++) {
        solids made = {0};
        add_spiral(&made, sizes[i][0], sizes[i][1], 3, 4);
        site place = site_of(made, NULL);
        float middle = (sizes[i][0] + sizes[i][1]) / 2;
        for (int turn = 0; turn < 4; turn++) {
            float height = 1.5f + 3 * (float)turn;
            assert_near(height_at(mesh_of(place, 0.4f), xyz(-middle, height + 0.1f, 0)), height, 0.03);
        }
        const wits_path* path = path_on(place, 0.4f, xyz(-middle, 1.5f, 0), xyz(-middle, 10.5f, 0));
        assert_int_equal(path->status, WITS_PATH_COMPLETE);
        assert_between(path->length / (3 * 6.283), sizes[i][0] + 0.2, middle);
        check_path_follows_floor(place, path);
        leave(place);
    }
}

// A wall across z = 10, with a gap of 1 and a gap of 4.
static site two_gaps(float scale, float shift) {
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz(40, 0, 21));
    add_box(&made, xyz(0, 0, 10), xyz(5 + shift, 1.5f, 11));
    add_box(&made, xyz(6 + shift, 0, 10), xyz(30 + shift, 1.5f, 11));
    add_box(&made, xyz(34 + shift, 0, 10), xyz(40, 1.5f, 11));
    for (wits_vec3* c = made.corners; c < made.corners + made.count; c++) {
        *c = xyz(c->x * scale, c->y * scale, c->z * scale);
    }
    wits_bake_options options;
    wits_bake_options_init(&options);
    options.height *= scale;
    options.climb *= scale;
    options.cell_height *= scale;
    return site_of(made, &options);
}

TEST(each_radius_takes_its_own_gap) {
    for (int i = 0; i < 8; i++) {
        float shift = 0.05f * (float)i;
        site place = two_gaps(1, shift);
        wits_vec3 start = xyz(5.5f + shift, 0, 3.5f);
        wits_vec3 goal = xyz(5.5f + shift, 0, 17.5f);
        const wits_path* path = path_on(place, 0.3f, start, goal);
        assert_int_equal(path->status, WITS_PATH_COMPLETE);
        assert_near(path->length, 14, 0.05);
        path = path_on(place, 1.5f, start, goal);
        assert_int_equal(path->status, WITS_PATH_COMPLETE);
        assert_between(path->length, 52, 62);
        assert_int_equal(path_on(place, 2.2f, start, goal)->status, WITS_PATH_PARTIAL);
        leave(place);
    }
}

TEST(a_level_in_pixels_gives_the_same_routes) {
    site metres = two_gaps(1, 0);
    site pixels = two_gaps(32, 0);
    const float radii[] = {0, 0.3f, 1.5f};
    for (int i = 0; i < 3; i++) {
        const wits_path* small = path_on(metres, radii[i], xyz(9, 0, 4), xyz(3, 0, 17));
        const wits_path* large = path_on(pixels, 32 * radii[i], xyz(32 * 9, 0, 32 * 4), xyz(32 * 3, 0, 32 * 17));
        assert_int_equal(large->status, WITS_PATH_COMPLETE);
        assert_int_equal(large->point_count, small->point_count);
        assert_near(large->length / 32, small->length, 1e-4);
    }
    leave(metres);
    leave(pixels);
}

TEST(an_obstacle_leaves_other_floors_alone) {
    for (int floor = 0; floor < 2; floor++) {
        site place = site_of(two_storeys(), NULL);
        float y = 3 * (float)floor;
        assert_true(wits_level_add_obstacle(place.level, wits_box_shape(xyz(5, y, 6), 1, 3), NULL).generation);
        assert_between(path_on(place, 0.4f, xyz(2, y, 6), xyz(8, y, 6))->length, 7, 8);
        assert_near(path_on(place, 0.4f, xyz(2, 3 - y, 6), xyz(8, 3 - y, 6))->length, 6, 0.001);
        leave(place);
    }
}

TEST(questions_stay_on_their_floor) {
    site place = site_of(two_storeys(), NULL);
    const wits_mesh* mesh = mesh_of(place, 0.4f);
    wits_mesh_hit hit;
    wits_vec3 end;
    assert_true(wits_mesh_raycast(mesh, xyz(5, 0, 7), xyz(15, 3, 7), &hit));
    assert_false(hit.is_at_wall);
    assert_near(hit.point.y, 0, 0.001);
    assert_true(wits_mesh_raycast(mesh, xyz(5, 3, 7), xyz(15, 0, 7), &hit));
    assert_true(hit.is_at_wall);
    assert_between(hit.point.x, 9.3, 9.7);
    assert_near(hit.point.y, 3, 0.001);

    assert_true(wits_mesh_move(mesh, xyz(8, 3, 6), xyz(12, 3, 7), &end));
    assert_between(end.x, 9.3, 9.7);
    assert_near(end.y, 3, 0.001);
    assert_true(wits_mesh_move(mesh, xyz(8, 3, 1.5f), xyz(13.5f, 3, 1.5f), &end));
    assert_near(end.y, 1.5, 0.021);
    assert_true(wits_mesh_move(mesh, xyz(12, 0, 7), xyz(8, 3, 6), &end));
    assert_near(end.x, 8, 0.001);
    assert_near(end.y, 0, 0.001);

    assert_true(wits_mesh_nearest_wall(mesh, xyz(8.5f, 3, 6.5f), INFINITY, &hit));
    assert_between(hit.distance, 0.8, 1.2);
    assert_near(hit.point.y, 3, 0.001);
    assert_true(wits_mesh_nearest_wall(mesh, xyz(8.5f, 0, 6.5f), INFINITY, &hit));
    assert_between(hit.distance, 2.8, 3.2);
    assert_near(hit.point.y, 0, 0.001);
    leave(place);
}

TEST(an_agent_walks_to_the_floor_straight_above_it) {
    site place = site_of(two_storeys(), NULL);
    wits_crowd* crowd = wits_crowd_create(place.level, NULL, NULL);
    wits_agent_id agent = wits_crowd_add(crowd, xyz(5, 0, 6), NULL, NULL);
    assert_int_equal(wits_crowd_set_goal(crowd, agent, xyz(5, 3, 6)), WITS_OK);
    int ticks = 0;
    for (; ticks < 600 && wits_crowd_move_state(crowd, agent) != WITS_MOVE_ARRIVED; ticks++) {
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 30, NULL), WITS_OK);
        assert_near(gap_under(place, wits_crowd_position(crowd, agent)), 0, 0.021);
    }
    assert_between(ticks, 160, 300);
    wits_vec3 end = wits_crowd_position(crowd, agent);
    assert_near(hypotf(end.x - 5, end.z - 6), 0, 0.05);
    assert_near(end.y, 3, 0.001);
    wits_crowd_destroy(crowd);
    leave(place);
}

// A line of a stored query: its two ends, and the length of Detour's path.
static void check_stored_query(site place, char* line) {
    float n[7];
    for (int i = 0; i < 7; i++) {
        n[i] = strtof(line, &line);
    }
    const wits_path* path = path_on(place, 0.6f, xyz(n[0], n[1], n[2]), xyz(n[3], n[4], n[5]));
    assert_int_equal(path->status, WITS_PATH_COMPLETE);
    assert_between(path->length / n[6], 0.5, 1.03);
    assert_near(hypotf(path->points[0].x - n[0], path->points[0].z - n[2]), 0, 0.31);
    assert_near(hypotf(end_of(path).x - n[3], end_of(path).z - n[5]), 0, 0.31);
    assert_near(end_of(path).y, n[4], 1);
    assert_near(gap_under(place, end_of(path)), 0, 0.03);
}

TEST(real_meshes_answer_their_stored_queries) {
    const char* names[] = {"dungeon", "nav_test", "tower_big"};
    for (int i = 0; i < 3; i++) {
        char text[256];
        wits_error error;
        snprintf(text, sizeof text, "meshes/%s.obj", names[i]);
        site place = site_on(wits_load_level(data_file(text), NULL, &error), &error);
        snprintf(text, sizeof text, "meshes/%s.tsv", names[i]);
        FILE* queries = fopen(data_file(text), "r");
        assert_non_null(queries);
        int count = -1;
        while (fgets(text, sizeof text, queries)) {
            if (++count > 0) {
                check_stored_query(place, text);
            }
        }
        assert_int_equal(count, 30);
        fclose(queries);
        leave(place);
    }
}

static site tower(void) {
    wits_error error;
    return site_on(wits_load_level(data_file("meshes/tower_big.obj"), NULL, &error), &error);
}

TEST(an_index_keeps_the_corner_where_stairs_turn_right_back) {
    site place = tower();
    wits_vec3 start = xyz(5.5f, 6.67f, -7.6f);
    wits_vec3 goal = xyz(2.1f, 28, 4.2f);
    double length = path_on(place, 0, start, goal)->length;
    assert_int_equal(wits_level_build_index(place.level, 0, NULL), WITS_OK);
    const wits_path* path = path_on(place, 0, start, goal);
    assert_near(path->length, length, 1e-3);
    leave(place);
}

static solids hillside(void) {
    solids made = {0};
    add_slope(&made, xyz(0, 0, 0), xyz(40, 12, 40));
    return made;
}

TEST(a_shape_follows_a_slope_to_its_outline) {
    site place = site_of(hillside(), NULL);
    const wits_mesh* mesh = mesh_of(place, 0.4f);
    wits_level_add_obstacle(place.level, wits_box_shape(xyz(20, 6, 10), 40, 1), NULL);
    wits_level_add_obstacle(place.level, wits_disc_shape(xyz(20, 6, 28), 8), NULL);
    wits_level_add_obstacle(place.level, wits_box_shape(xyz(5, 6, 4), 2, 2), NULL); // In the air.
    wits_vec3 found;
    for (int x = 1; x < 40; x++) {
        for (int z = 1; z < 40; z++) {
            float from_disc = hypotf((float)x - 20, (float)z - 28);
            bool is_floor = wits_mesh_nearest_point(mesh, xyz((float)x, 0.3f * (float)x, (float)z), 0, &found);
            assert_true(is_floor ? z != 10 && from_disc > 8.39f : z == 10 || from_disc < 8.7f);
        }
    }
    leave(place);
}

TEST(a_shape_that_covers_the_way_up_stays_on_its_own_storey) {
    site place = site_of(two_storeys(), NULL);
    wits_level_add_area(place.level, wits_box_shape(xyz(10, 0, 5), 30, 20), 1, 5, NULL);
    assert_near(path_on(place, 0.4f, xyz(2, 0, 6), xyz(8, 0, 6))->cost, 30, 0.001);
    assert_near(path_on(place, 0.4f, xyz(2, 3, 6), xyz(8, 3, 6))->cost, 6, 0.001);
    leave(place);
}

TEST(a_random_point_is_found_between_heights_that_few_points_have) {
    site place = site_of(hillside(), NULL);
    const wits_mesh* mesh = mesh_of(place, 0.4f);
    uint64_t seed = 1;
    wits_vec3 point;
    int near_count = 0;
    for (int i = 0; i < 400; i++) {
        assert_true(wits_mesh_random_point(mesh, xyz(5, 1.5f, 5), xyz(0, 6, 0), xyz(40, 6.01f, 40), &seed, &point));
        assert_between(point.y, 5.9999, 6.0101);
        near_count += point.z < 20;
    }
    assert_between(near_count, 160, 240);
    assert_false(wits_mesh_random_point(mesh, xyz(5, 1.5f, 5), xyz(0, 13, 0), xyz(40, 14, 40), &seed, &point));
    leave(place);
}

TEST(a_path_keeps_to_its_flight_where_the_floor_goes_a_whole_turn_round_a_point) {
    site place = tower();
    const wits_path* path = path_on(place, 0, xyz(-0.7f, 26, -2), xyz(-6.9f, 20, 0.35f));
    for (int i = 1; i < path->point_count; i++) {
        assert_between(path->points[i - 1].y - path->points[i].y, -0.001, 1.4);
    }
    double length = path_on(place, 0, xyz(-3, 16, -6.5f), xyz(-11.27f, 36, 7.17f))->length;
    assert_int_equal(wits_level_build_index(place.level, 0, NULL), WITS_OK);
    assert_near(path_on(place, 0, xyz(-3, 16, -6.5f), xyz(-11.27f, 36, 7.17f))->length, length, 1e-3);
    leave(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_baked_level_has_triangles),
        cmocka_unit_test(a_mesh_that_would_be_empty_is_refused_and_the_level_goes_on),
        cmocka_unit_test(the_slope_decides_which_ramps_are_walked),
        cmocka_unit_test(the_climb_decides_which_stairs_are_walked),
        cmocka_unit_test(a_point_takes_the_floor_that_it_stands_on),
        cmocka_unit_test(a_spiral_passes_over_itself),
        cmocka_unit_test(each_radius_takes_its_own_gap),
        cmocka_unit_test(a_level_in_pixels_gives_the_same_routes),
        cmocka_unit_test(an_obstacle_leaves_other_floors_alone),
        cmocka_unit_test(questions_stay_on_their_floor),
        cmocka_unit_test(an_agent_walks_to_the_floor_straight_above_it),
        cmocka_unit_test(real_meshes_answer_their_stored_queries),
        cmocka_unit_test(an_index_keeps_the_corner_where_stairs_turn_right_back),
        cmocka_unit_test(a_shape_follows_a_slope_to_its_outline),
        cmocka_unit_test(a_shape_that_covers_the_way_up_stays_on_its_own_storey),
        cmocka_unit_test(a_random_point_is_found_between_heights_that_few_points_have),
        cmocka_unit_test(a_path_keeps_to_its_flight_where_the_floor_goes_a_whole_turn_round_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
