// Levels from shapes, the calls that change a level, questions about a mesh, and searches in slices.
#include "support/nav/grids.h"

#include "base/platform/tasks.h"

static bool is_floor(const wits_mesh* mesh, float x, float z) {
    wits_vec3 nearest;
    return wits_mesh_nearest_point(mesh, at(x, z), 0, &nearest);
}

static wits_level* field_of(float width, float depth, const wits_allocator* allocator) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = allocator;
    wits_shape field = wits_box_shape(at(width / 2, depth / 2), width, depth);
    return wits_level_from_shapes(&field, 1, &options, NULL);
}

TEST(floors_join_where_they_overlap_and_holes_are_cut_from_them) {
    wits_vec3 bow_tie[] = {{2, 7, 2}, {6, 7, 6}, {6, 7, 2}, {2, 7, 6}};
    wits_shape floors[] = {wits_box_shape((wits_vec3){5, 7, 5}, 10, 10), wits_box_shape(at(13, 5), 10, 2),
                           wits_box_shape(at(19, 5), 2, 6)};
    wits_shape holes[] = {wits_polygon_shape(bow_tie, 4), wits_box_shape(at(0, 10), 4, 4)};
    wits_level_options options;
    wits_level_options_init(&options);
    options.walls = holes;
    options.wall_count = 2;
    wits_level* level = wits_level_from_shapes(floors, 3, &options, NULL);
    assert_near(area_of(wits_level_mesh(level, 0, NULL)), 100 + 16 + 12 - 8 - 4, 1e-6);
    const wits_mesh* mesh = wits_level_mesh(level, 0.9f, NULL);
    check_mesh(mesh);
    assert_true(wits_mesh_can_reach(mesh, at(8, 8), at(19, 7)));
    assert_false(is_floor(mesh, 1.2f, 4) || is_floor(mesh, 6.8f, 4));
    assert_false(wits_mesh_can_reach(wits_level_mesh(level, 1.01f, NULL), at(8, 8), at(19, 7)));
    float height = 0;
    assert_true(wits_mesh_height(mesh, at(8, 8), &height) && height == 7);
    wits_level_destroy(level);
}

static void check_shape_refused(wits_level* level, wits_shape shape, const char* words) {
    wits_error error;
    assert_int_equal(wits_level_add_obstacle(level, shape, &error).generation, 0);
    assert_contains(error.message, words);
    assert_null(wits_level_from_shapes(&shape, 1, NULL, &error));
    assert_contains(error.message, "floor 1");
}

TEST(bad_shapes_and_stale_ids_are_refused_and_huge_ones_work) {
    wits_level* level = field_of(10, 10, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    check_shape_refused(level, wits_box_shape(at(NAN, 1), 1, 1), "finite");
    check_shape_refused(level, wits_box_shape(at(1, 1), 0, 1), "above 0");
    check_shape_refused(level, wits_disc_shape(at(1, 1), INFINITY), "finite");
    check_shape_refused(level, wits_polygon_shape(NULL, 3), "3 points");
    check_shape_refused(level, wits_polygon_shape((wits_vec3[]){at(1, 1), at(2, 2), at(4, 4)}, 3), "one line");
    check_shape_refused(level, wits_polygon_shape((wits_vec3[]){at(1, 1), at(2, NAN), at(4, 4)}, 3), "point 2");
    check_shape_refused(level, (wits_shape){.kind = (wits_shape_kind)9}, "a box, a disc or a polygon");
    wits_shape fence = wits_box_shape(at(5, 5), 1e9f, 1);
    fence.angle = WITS_PI / 4;
    wits_fixture_id id = wits_level_add_obstacle(level, fence, NULL);
    assert_false(wits_mesh_can_reach(mesh, at(1, 9), at(9, 1)) || is_floor(mesh, 8, 8) || !is_floor(mesh, 8, 6));
    assert_int_equal(wits_level_move(level, id, at(5, 5), NAN, NULL), WITS_INVALID);
    assert_int_equal(wits_level_move(level, id, at(1e12f, 0), 1e9f, NULL), WITS_OK);
    assert_true(wits_mesh_can_reach(mesh, at(1, 9), at(9, 1)) && wits_level_is_on(level, id));
    assert_int_equal(wits_level_remove(level, id, NULL), WITS_OK);
    wits_level_add_obstacle(level, wits_disc_shape(at(1, 1), 1e-20f), NULL);
    assert_int_equal(wits_level_remove(level, id, NULL), WITS_STALE_ID);
    assert_int_equal(wits_level_switch(NULL, id, true, NULL), WITS_STALE_ID);
    assert_int_equal(wits_level_move(level, (wits_fixture_id){0}, at(0, 0), 0, NULL), WITS_STALE_ID);
    assert_int_equal(wits_level_end_changes(level, NULL), WITS_INVALID);
    assert_false(wits_level_is_on(level, id));
    wits_level_destroy(level);
}

TEST(each_of_a_thousand_obstacles_added_at_once_blocks) {
    wits_level* level = field_of(200, 100, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    wits_level_begin_changes(level);
    for (int i = 0; i < 1000; i++) {
        int row = i / 40;
        wits_vec3 middle = at(3 + 4.9f * (float)(i % 40), 3 + 3.9f * (float)row);
        wits_level_add_obstacle(level, i % 2 ? wits_disc_shape(middle, 0.5f) : wits_box_shape(middle, 1, 1), NULL);
    }
    assert_int_equal(wits_level_end_changes(level, NULL), WITS_OK);
    check_mesh(mesh);
    for (int i = 0; i < 1000; i++) {
        int row = i / 40;
        wits_vec3 from = at(1 + 4.9f * (float)(i % 40), 3 + 3.9f * (float)row);
        wits_mesh_hit hit;
        assert_true(wits_mesh_raycast(mesh, from, at(from.x + 4, from.z), &hit) && hit.is_at_wall);
        assert_near(hit.distance, 1.1, 1e-3);
    }
    wits_level_destroy(level);
}

TEST(adding_and_removing_an_obstacle_a_hundred_thousand_times_leaks_nothing) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_level* level = field_of(10, 10, &counter.allocator);
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    size_t settled_bytes = 0;
    for (int i = 0; i < 100000; i++) {
        wits_fixture_id id =
            wits_level_add_obstacle(level, wits_box_shape(at((float)(i % 11), (float)(i % 7)), 1, 1), NULL);
        assert_int_equal(wits_level_remove(level, id, NULL), WITS_OK);
        settled_bytes = i == 100 ? counter.live_bytes : settled_bytes;
    }
    assert_int_equal(counter.live_bytes, settled_bytes);
    assert_near(area_of(mesh), 100, 0);
    wits_level_destroy(level);
    assert_int_equal(counter.live_bytes, 0);
}

static double area_of_both(wits_level* level) {
    double area = 0;
    for (int i = 0; i < level->meshes.count; i++) {
        check_mesh(level->meshes.items[i]);
        area += area_of(level->meshes.items[i]);
    }
    return area;
}

// Returns whether the change was made.
static bool make_change(wits_level* level, int change, wits_fixture_id* crate) {
    wits_vec3 wedge[] = {at(1, 1), at(6, 2), at(2, 4)};
    switch (change) {
    case 0: return (*crate = wits_level_add_obstacle(level, wits_polygon_shape(wedge, 3), NULL)).generation;
    case 1: return wits_level_add_area(level, wits_disc_shape(at(6, 6), 2), 1, 3, NULL).generation;
    case 2: return wits_level_add_link(level, at(8, 1), at(1, 9), NULL, NULL).generation;
    case 3: return wits_level_move(level, *crate, at(2, 3), 1, NULL) == WITS_OK;
    case 4: return wits_level_mesh(level, 0.2f, NULL);
    default: return wits_level_remove(level, *crate, NULL) == WITS_OK;
    }
}

TEST(a_change_that_finds_no_memory_leaves_the_level_as_it_was) {
    bool has_failed = true;
    double final_cost = 0;
    for (int refused = 0; has_failed; refused++) {
        counting_allocator counter;
        counting_allocator_init(&counter, 0);
        wits_level* level = field_of(10, 10, &counter.allocator);
        level->patch_size = 5;
        const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
        wits_level_mesh(level, 0, NULL);
        wits_path_finder* finder = wits_path_finder_create(&counter.allocator, NULL);
        counter.refuse_call = refused ? counter.calls + refused : 0;
        wits_fixture_id crate = {0};
        for (int change = 0; change < 6; change++) {
            double area = area_of_both(level);
            if (!make_change(level, change, &crate)) {
                assert_near(area_of_both(level), area, 0);
                assert_true(make_change(level, change, &crate));
            }
        }
        const wits_path* path = wits_find_path(finder, mesh, at(9, 5), at(3, 7), NULL);
        path = path ? path : wits_find_path(finder, mesh, at(9, 5), at(3, 7), NULL);
        final_cost = refused ? final_cost : path->cost;
        assert_near(path->cost, final_cost, 0);
        has_failed = counter.calls >= counter.refuse_call;
        wits_path_finder_destroy(finder);
        wits_level_destroy(level);
        assert_int_equal(counter.live_bytes, 0);
    }
}

TEST(a_ray_a_move_and_the_nearest_wall_stop_one_radius_from_it) {
    wits_level* level = LEVEL_OF("......", "......", "...#..", "......");
    const wits_mesh* mesh = wits_level_mesh(level, 0.25f, NULL);
    wits_mesh_hit hit;
    assert_true(wits_mesh_raycast(mesh, at(1, 2.5f), at(3e38f, 2.5f), &hit) && hit.is_at_wall);
    assert_true(hit.point.x == 2.75f && hit.normal.x == -1 && hit.normal.z == 0 && hit.distance == 1.75f);
    assert_true(wits_mesh_raycast(mesh, at(1, 1), at(5, 1), &hit) && !hit.is_at_wall && hit.distance == 4);
    wits_vec3 end;
    assert_true(wits_mesh_move(mesh, at(1, 1), at(4, -2), &end) && end.x == 4 && end.z == 0.25f);
    assert_true(wits_mesh_nearest_wall(mesh, at(3.5f, 1.25f), INFINITY, &hit));
    assert_true(hit.distance == 0.5f && hit.normal.z == -1 && hit.point.z == 1.75f);
    assert_false(wits_mesh_nearest_wall(mesh, at(3.5f, 1.25f), 0.4f, &hit));
    assert_false(wits_mesh_raycast(mesh, at(50, 1), at(1, 1), &hit) ||
                 wits_mesh_raycast(mesh, at(1, 1), at(NAN, 1), &hit));
    assert_false(wits_mesh_move(mesh, at(NAN, 1), at(1, 1), &end) || wits_mesh_move(NULL, at(1, 1), at(1, 1), &end));
    assert_false(wits_mesh_nearest_wall(mesh, at(1, 1), NAN, &hit) || wits_mesh_can_reach(mesh, at(1, 1), at(NAN, 1)));
    wits_level_destroy(level);
}

TEST(the_nearest_wall_is_the_nearest_of_all) {
    for (int seed = 0; seed < case_count(100); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
        wits_location from;
        for (int i = 0; i < 20 && awkward_location(mesh, &random, &from); i++) {
            wits_mesh_hit hit;
            assert_true(wits_mesh_nearest_wall(mesh, wits_lift(from.point, 0), INFINITY, &hit) && hit.is_at_wall);
            assert_near(hit.distance, clearance_between(&grid, from.point, from.point), 1e-4);
        }
        wits_level_destroy(level);
    }
}

TEST(the_mesh_comes_as_triangles_that_face_up_and_as_lines) {
    wits_level* level = LEVEL_OF("...", ".#.", "...");
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    wits_vec3 corners[64] = {{0}};
    int count = wits_mesh_triangles(mesh, NULL, 0);
    assert_int_equal(wits_mesh_triangles(mesh, corners, 5), count);
    assert_true(corners[3].x == 0 && corners[3].z == 0 && corners[4].x == 0 && corners[4].z == 0);
    wits_mesh_triangles(mesh, corners, 64);
    double upward = 0;
    for (const wits_vec3* c = corners; c < corners + count; c += 3) {
        upward += ((c[1].z - c[0].z) * (c[2].x - c[0].x) - (c[1].x - c[0].x) * (c[2].z - c[0].z)) / 2;
    }
    assert_near(upward, 8, 0);
    double length = 0;
    for (int i = wits_mesh_lines(mesh, corners, 64); i > 0; i -= 2) {
        length += wits_distance(wits_ground(corners[i - 1]), wits_ground(corners[i - 2]));
    }
    assert_near(length, 16, 0);
    wits_level_destroy(level);
}

static wits_level* level_of_pillars(void) {
    static bool walls[60][60];
    wits_random random = {7};
    for (int i = 0; i < 60 * 60; i++) {
        walls[i / 60][i % 60] = i % 60 > 1 && i % 60 < 58 && wits_random_unit(&random) < 0.15f;
    }
    return wits_level_from_tiles(walls, sizeof(bool), 60, 60, NULL, NULL);
}

TEST(a_search_in_slices_gives_the_same_path_and_ends_though_the_level_keeps_changing) {
    wits_level* level = level_of_pillars();
    const wits_mesh* mesh = wits_level_mesh(level, 0.3f, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    assert_null(wits_path_continue(finder, 10, NULL));
    wits_fixture_id crate = wits_level_add_obstacle(level, wits_disc_shape(at(30, 30), 2), NULL);
    for (int is_changing = 0; is_changing < 2; is_changing++) {
        assert_int_equal(wits_path_begin(finder, mesh, at(1, 1), at(59, 59), NULL), WITS_OK);
        int slices = 1;
        const wits_path* path = NULL;
        for (; (path = wits_path_continue(finder, 10, NULL))->status == WITS_PATH_PENDING; slices++) {
            assert_int_equal(path->point_count, 0);
            wits_level_move(level, crate, at(30, 30 + (float)(is_changing * slices % 5)), 0, NULL);
        }
        assert_between(slices, is_changing ? 3 : 20, is_changing ? 12 : 1000);
        double length = path->length;
        assert_near(wits_path_continue(finder, 10, NULL)->length, length, 0);
        assert_near(wits_find_path(finder, mesh, at(1, 1), at(59, 59), NULL)->length, length, 0);
    }
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

typedef struct survey {
    const wits_mesh* mesh;
    wits_path_finder* finders[4];
    double costs[200];
} survey;

static void survey_range(void* context, wits_range range) {
    survey* self = context;
    for (int i = range.begin; i < range.end; i++) {
        wits_vec3 start = at(1, 1 + (float)(i % 58));
        wits_mesh_hit hit = {0};
        wits_mesh_nearest_wall(self->mesh, start, INFINITY, &hit);
        self->costs[i] =
            hit.distance +
            wits_find_path(self->finders[range.worker], self->mesh, start, at(59, 1 + (float)(i % 53)), NULL)->cost;
    }
}

TEST(threads_may_query_one_mesh) {
    wits_level* level = level_of_pillars();
    wits_level_add_area(level, wits_disc_shape(at(30, 30), 9), 1, 2, NULL);
    wits_level_add_link(level, at(1, 20), at(58, 40), NULL, NULL);
    survey together = {.mesh = wits_level_mesh(level, 0.3f, NULL)};
    for (int i = 0; i < 4; i++) {
        together.finders[i] = wits_path_finder_create(NULL, NULL);
    }
    survey alone = together;
    wits_workers* workers =
        wits_workers_create(&(wits_workers_options){sizeof(wits_workers_options), .count = 4}, NULL);
    wits_parallel_for(workers, 200, 1, survey_range, &together);
    wits_parallel_for(NULL, 200, 1, survey_range, &alone);
    assert_memory_equal(together.costs, alone.costs, sizeof alone.costs);
    wits_workers_destroy(workers);
    for (int i = 0; i < 4; i++) {
        wits_path_finder_destroy(together.finders[i]);
    }
    wits_level_destroy(level);
}

TEST(a_door_shuts_however_thin_it_is) {
    wits_shape floor = wits_box_shape((wits_vec3){2000, 0, 5}, 4000, 10);
    for (int i = 0; i < 8; i++) {
        wits_level* level = wits_level_from_shapes(&floor, 1, NULL, NULL);
        wits_shape door = wits_box_shape((wits_vec3){100, 0, 5}, 1e-4f, 30);
        door.angle = 0.1f * (float)i;
        wits_level_add_obstacle(level, door, NULL);
        const wits_mesh* mesh = wits_level_mesh(level, i % 2 ? 0 : 0.4f, NULL);
        assert_false(wits_mesh_can_reach(mesh, (wits_vec3){2, 0, 5}, (wits_vec3){200, 0, 5}));
        wits_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floors_join_where_they_overlap_and_holes_are_cut_from_them),
        cmocka_unit_test(bad_shapes_and_stale_ids_are_refused_and_huge_ones_work),
        cmocka_unit_test(each_of_a_thousand_obstacles_added_at_once_blocks),
        cmocka_unit_test(adding_and_removing_an_obstacle_a_hundred_thousand_times_leaks_nothing),
        cmocka_unit_test(a_change_that_finds_no_memory_leaves_the_level_as_it_was),
        cmocka_unit_test(a_ray_a_move_and_the_nearest_wall_stop_one_radius_from_it),
        cmocka_unit_test(the_nearest_wall_is_the_nearest_of_all),
        cmocka_unit_test(the_mesh_comes_as_triangles_that_face_up_and_as_lines),
        cmocka_unit_test(a_search_in_slices_gives_the_same_path_and_ends_though_the_level_keeps_changing),
        cmocka_unit_test(threads_may_query_one_mesh),
        cmocka_unit_test(a_door_shuts_however_thin_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
