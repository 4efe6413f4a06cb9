// The ends of paths and walks: on their own floor, and on their own side of every wall.
#include "support/nav/grids.h"
#include "support/nav/solids.h"

#include <wits/crowd.h>
#include <wits/load_scene.h>
#include <wits/world.h>

typedef struct ending {
    wits_path_status status;
    wits_vec3 first, last;
} ending;

// Also checks that wits_mesh_can_reach agrees.
static ending ending_of(wits_level* level, float radius, wits_vec3 start, wits_vec3 goal) {
    const wits_mesh* mesh = wits_level_mesh(level, radius, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = wits_find_path(finder, mesh, start, goal, NULL);
    ending found = {.status = path->status};
    if (path->point_count > 0) {
        found = (ending){path->status, path->points[0], path->points[path->point_count - 1]};
    }
    assert_int_equal(wits_mesh_can_reach(mesh, start, goal), found.status == WITS_PATH_COMPLETE);
    wits_path_finder_destroy(finder);
    return found;
}

static wits_level* baked(solids* shape, float climb) {
    wits_bake_options options;
    wits_bake_options_init(&options);
    options.climb = climb;
    wits_triangles triangles = triangles_of(shape);
    wits_level* level = wits_bake_level(&triangles, &options, NULL, NULL);
    solids_release(shape);
    return level;
}

typedef enum screen_kind {
    FLAT_WALL,
    FLAT_OBSTACLE,
    BAKED_BOX,
    BAKED_SHEET,
    BAKED_BAR,
    BAKED_OBSTACLE,
    SCREEN_KINDS,
} screen_kind;

// A floor of 20 by 20. A screen at x = 10 and a block from x = 11.7 leave a passage, which opens at z = 15.
static wits_level* screened_passage(screen_kind kind) {
    wits_shape walls[] = {wits_box_shape(at(15.85f, 7.5f), 8.3f, 15), wits_box_shape(at(10.05f, 7.5f), 0.1f, 15)};
    wits_level* level = NULL;
    if (kind <= FLAT_OBSTACLE) {
        wits_level_options options;
        wits_level_options_init(&options);
        options.walls = walls;
        options.wall_count = kind == FLAT_WALL ? 2 : 1;
        wits_shape floor = wits_box_shape(at(10, 10), 20, 20);
        level = wits_level_from_shapes(&floor, 1, &options, NULL);
    } else {
        solids shape = {0};
        add_slope(&shape, at(0, 0), at(20, 20));
        add_box(&shape, at(11.7f, 0), xyz(20, 3, 15));
        if (kind == BAKED_SHEET) {
            add_quad(&shape, at(10, 0), at(10, 15), xyz(10, 3, 15), xyz(10, 3, 0));
        } else if (kind != BAKED_OBSTACLE) {
            add_box(&shape, xyz(10, kind == BAKED_BAR ? 1.3f : 0, 0), xyz(10.1f, kind == BAKED_BAR ? 1.33f : 3, 15));
        }
        level = baked(&shape, 0.4f);
    }
    if (kind == FLAT_OBSTACLE || kind == BAKED_OBSTACLE) {
        wits_level_add_obstacle(level, walls[1], NULL);
    }
    return level;
}

TEST(no_end_is_moved_through_a_screen) {
    for (screen_kind kind = 0; kind < SCREEN_KINDS; kind++) {
        wits_level* level = screened_passage(kind);
        ending narrow = ending_of(level, 1, at(4, 5), at(10.2f, 5));
        assert_int_equal(narrow.status, WITS_PATH_PARTIAL);
        assert_int_equal(ending_of(level, 1, at(10.2f, 5), at(4, 5)).status, WITS_PATH_START_OFF_MESH);
        const wits_mesh* wide = wits_level_mesh(level, 1, NULL);
        wits_vec3 nearest;
        assert_false(wits_mesh_nearest_point(wide, at(10.2f, 5), 3, &nearest));
        assert_true(wits_mesh_nearest_point(wide, at(10.2f, 5), INFINITY, &nearest));
        if (kind != FLAT_OBSTACLE && kind != BAKED_OBSTACLE) {
            assert_false(wits_mesh_has_link(wide, wits_level_add_link(level, at(4, 5), at(10.2f, 5), NULL, NULL)));
        }
        for (int rise = 0; rise < 4; rise++) {
            float y = 0.4f * (float)rise;
            ending past = ending_of(level, 0.4f, xyz(9.99f, y, 5), xyz(10.11f, y, 5));
            assert_int_equal(past.status, WITS_PATH_COMPLETE);
            assert_true(past.first.x < 10 && past.last.x > 10.1f);
        }
        wits_level_destroy(level);
    }
}

TEST(a_goal_that_is_near_a_wall_or_just_into_it_is_reached) {
    for (screen_kind kind = FLAT_WALL; kind <= BAKED_BOX; kind++) {
        wits_level* level = screened_passage(kind);
        const wits_vec3 goals[] = {at(9.9f, 5), at(10, 5),      at(10.02f, 5), at(10, 15),
                                   at(0, 0),    at(-0.05f, 10), at(10, 0),     xyz(10, 1.7f, 5)};
        for (int i = 0; i < WITS_COUNT_OF(goals); i++) {
            assert_int_equal(ending_of(level, 0.6f, at(4, 5), goals[i]).status, WITS_PATH_COMPLETE);
        }
        wits_level_destroy(level);
    }
}

TEST(a_goal_on_what_has_no_mesh_is_not_reached_from_beside_or_beneath_it) {
    solids shape = {0};
    add_slope(&shape, at(0, 0), at(30, 10));
    add_box(&shape, at(4, 4), xyz(4.6f, 0.75f, 4.6f));     // A table.
    add_box(&shape, xyz(8, 2.4f, 0), xyz(8.3f, 2.5f, 10)); // A beam.
    add_slope(&shape, xyz(12, 3, 0), xyz(14, 7, 10));      // A steep roof.
    add_slope(&shape, at(20, 0), xyz(21, 6, 10));          // A cliff.
    add_box(&shape, at(4, 7), xyz(4.6f, 0.2f, 7.6f));      // A stool that can be stepped on.
    wits_level* level = baked(&shape, 0.4f);
    const wits_vec3 goals[] = {{4.05f, 0.75f, 4.3f}, {8.1f, 2.5f, 5}, {13, 5, 5}, {20.15f, 0.9f, 5}, {8.1f, 4, 5}};
    for (int i = 0; i < WITS_COUNT_OF(goals); i++) {
        ending found = ending_of(level, 0.4f, at(1, 1), goals[i]);
        assert_int_equal(found.status, WITS_PATH_PARTIAL);
        assert_true(wits_distance(wits_ground(found.last), wits_ground(goals[i])) < 1);
    }
    assert_int_equal(ending_of(level, 0.4f, at(1, 1), xyz(4.3f, 0.2f, 7.3f)).status, WITS_PATH_COMPLETE);
    assert_int_equal(ending_of(level, 0.4f, at(1, 1), xyz(3.95f, 1.6f, 4.3f)).status, WITS_PATH_COMPLETE);
    ending off_table = ending_of(level, 0.4f, goals[0], at(1, 1));
    assert_int_equal(off_table.status, WITS_PATH_COMPLETE);
    assert_near(off_table.first.y, 0, 0.01);
    wits_level_destroy(level);
}

TEST(a_point_in_the_air_belongs_to_the_floor_under_it) {
    solids shape = {0};
    add_box(&shape, xyz(0, -1, 0), at(20, 10));
    add_box(&shape, xyz(0, 2.6f, 0), xyz(6, 2.65f, 10));
    add_box(&shape, xyz(14, 6, 0), xyz(20, 6.2f, 10));
    wits_level* level = baked(&shape, 0.4f);
    const wits_vec3 low[] = {{3, 1.7f, 5}, {3, 2.5f, 5}, {0.1f, 2.4f, 5}, {17, 5.9f, 5}, {10, 50, 5}, {10, -0.7f, 5}};
    for (int i = 0; i < WITS_COUNT_OF(low); i++) {
        ending found = ending_of(level, 0.4f, low[i], low[i]);
        assert_int_equal(found.status, WITS_PATH_COMPLETE);
        assert_near(found.last.y, 0, 0.01);
    }
    const wits_vec3 high[] = {{17, 6.1f, 5}, {17, 9, 5}, {14, 6.2f, 5}, {13.97f, 6.2f, 5}};
    for (int i = 0; i < WITS_COUNT_OF(high); i++) {
        assert_near(ending_of(level, 0.4f, high[i], high[i]).first.y, 6.2, 0.01);
        assert_int_equal(ending_of(level, 0.4f, at(10, 5), high[i]).status, WITS_PATH_PARTIAL);
    }
    wits_level_destroy(level);
}

TEST(a_start_is_not_moved_through_a_floor_or_onto_a_roof) {
    solids shape = {0};
    add_slope(&shape, at(0, 0), at(30, 10));
    add_slope(&shape, xyz(0, 3, 0), xyz(10, 3, 10));
    add_box(&shape, xyz(4, 3, 0), xyz(4.8f, 6, 10)); // A slot upstairs.
    add_box(&shape, xyz(5.2f, 3, 0), xyz(6, 6, 10));
    add_box(&shape, at(20, 1), xyz(28, 5, 9));
    wits_level* level = baked(&shape, 0.4f);
    assert_int_equal(ending_of(level, 0.4f, xyz(5, 3, 5), at(15, 5)).status, WITS_PATH_START_OFF_MESH);
    assert_int_not_equal(ending_of(level, 0.4f, at(15, 5), xyz(5, 3, 5)).status, WITS_PATH_COMPLETE);
    assert_true(ending_of(level, 0.4f, at(24, 5), at(15, 5)).first.y < 1);
    assert_near(ending_of(level, 0.4f, at(20.1f, 5), at(15, 5)).first.y, 0, 0.01);
    wits_level_destroy(level);
}

TEST(a_goal_at_the_wall_at_the_top_of_a_ramp_or_of_stairs_is_reached) {
    for (int has_stairs = 0; has_stairs < 2; has_stairs++) {
        solids shape = {0};
        add_slope(&shape, at(-10, 0), at(0, 10));
        if (has_stairs) {
            add_stairs(&shape, at(0, 0), xyz(12, 6, 10), 40);
        } else {
            add_slope(&shape, at(0, 0), xyz(12, 6, 10));
        }
        add_box(&shape, at(12, 0), xyz(13, 12, 10));
        wits_level* level = baked(&shape, 0.4f);
        ending found = ending_of(level, 1.5f, at(-5, 5), xyz(11.99f, 6, 5));
        assert_int_equal(found.status, WITS_PATH_COMPLETE);
        assert_true(found.last.y < 5.5f);
        wits_level_destroy(level);
    }
}

static void run_world(wits_world* world, int seconds) {
    for (int i = 0; i < 30 * seconds; i++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
    }
}

TEST(a_point_with_no_y_is_on_a_raised_floor_that_has_no_room_under_it) {
    // Ground, a deck 1 over it, and a ramp between them.
    write_file("deck.obj", "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf -4 -3 -2 -1\n"
                           "v 10 1 0\nv 10 1 10\nv 20 1 10\nv 20 1 0\nf -4 -3 -2 -1\n"
                           "v 6 0 0\nv 6 0 10\nv 10 1 10\nv 10 1 0\nf -4 -3 -2 -1\n");
    wits_scene* scene = wits_load_scene(write_file("deck.yaml", "scene: deck\nlevel: deck.obj\nkinds: {hen: {}}\n"
                                                                "agents:\n"
                                                                "  - {kind: hen, at: [2, 2], goal: [15, 2]}\n"
                                                                "  - {kind: hen, at: [15, 5], goal: [2, 5]}\n"
                                                                "  - {kind: hen, at: [2, 8], goal: [15, 0, 8]}\n"),
                                        NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    run_world(world, 10);
    const wits_move moves[] = {WITS_MOVE_ARRIVED, WITS_MOVE_ARRIVED, WITS_MOVE_PARTIAL_END};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(wits_crowd_move_state(wits_world_crowd(world), wits_world_agent_at(world, i)), moves[i]);
    }
    wits_scene_destroy(scene);
}

TEST(a_patrol_passes_no_waypoint_through_a_wall) {
    write_file("walker.yaml", "chart: walker\nuses: agent\nstates: {walking: {during: patrol(1)}}\n");
    wits_scene* scene =
        wits_load_scene(write_file("rounds.yaml", "scene: rounds\n"
                                                  "level: {outlines: [[[0, 0], [20, 0], [20, 10], [0, 10]]],\n"
                                                  "        holes: [[[10, 0], [10.1, 0], [10.1, 8], [10, 8]]]}\n"
                                                  "kinds: {guard: {chart: walker.yaml, waypoint_tolerance: 2}}\n"
                                                  "routes: {rounds: [[10.6, 1], [2, 1]]}\n"
                                                  "agents: [{kind: guard, at: [9.5, 1], route: rounds}]\n"),
                        NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    float farthest = 0;
    for (int i = 0; i < 15; i++) {
        run_world(world, 1);
        farthest = wits_maxf(farthest, wits_crowd_position(wits_world_crowd(world), wits_world_agent_at(world, 0)).x);
    }
    assert_true(farthest > 10.1f);
    wits_scene_destroy(scene);
}

static void run_crowd(wits_crowd* crowd, int seconds) {
    for (int i = 0; i < 30 * seconds; i++) {
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 30, NULL), WITS_OK);
    }
}

TEST(an_agent_that_is_put_behind_a_wall_does_not_arrive_through_it) {
    wits_level* level = screened_passage(FLAT_WALL);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_options options;
    wits_agent_options_init(&options);
    options.stopping_distance = 2;
    wits_agent_id agent = wits_crowd_add(crowd, at(10.9f, 19), &options, NULL);
    wits_crowd_set_goal(crowd, agent, at(10.6f, 5));
    wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
    wits_crowd_nudge(crowd, agent, at(-2, 0));
    wits_crowd_nudge(crowd, agent, at(0.5f, -14));
    run_crowd(crowd, 20);
    assert_int_equal(wits_crowd_move_state(crowd, agent), WITS_MOVE_ARRIVED);
    assert_true(wits_crowd_position(crowd, agent).x > 10.1f);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

// A group gathers at `gathering`. Then one more sets out from beyond it, and this returns where that one arrives.
static wits_vec3 arrival_past_a_cluster(wits_level* level, wits_vec3 gathering, wits_vec3 start, wits_vec3 goal) {
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    for (int i = 0; i < 40; i++) {
        int row = i / 8;
        wits_vec3 place = {gathering.x - 0.9f * (float)row, gathering.y, gathering.z + 0.9f * (float)(i % 8 - 4)};
        wits_crowd_set_goal(crowd, wits_crowd_add(crowd, place, NULL, NULL), gathering);
    }
    run_crowd(crowd, 20);
    wits_agent_options options;
    wits_agent_options_init(&options);
    options.speed = 0.5f;
    wits_agent_id late = wits_crowd_add(crowd, start, &options, NULL);
    wits_crowd_set_goal(crowd, late, goal);
    for (int i = 0; i < 120 && wits_crowd_move_state(crowd, late) != WITS_MOVE_ARRIVED; i++) {
        run_crowd(crowd, 1);
    }
    assert_int_equal(wits_crowd_move_state(crowd, late), WITS_MOVE_ARRIVED);
    wits_vec3 position = wits_crowd_position(crowd, late);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
    return position;
}

TEST(a_cluster_does_not_fill_a_goal_across_a_wall_or_on_another_floor) {
    assert_true(arrival_past_a_cluster(screened_passage(FLAT_WALL), at(9.5f, 14), at(9.5f, 3), at(10.6f, 14)).x >
                10.1f);
    solids house = two_storeys();
    assert_near(arrival_past_a_cluster(baked(&house, 0.9f), at(9, 5), at(1, 5), xyz(9, 3, 5)).y, 3, 0.01);
}

TEST(only_floor_lies_between_places_that_adjoin) {
    wits_level* flat = screened_passage(FLAT_WALL);
    const wits_mesh* mesh = wits_level_mesh(flat, 0.4f, NULL);
    wits_location target;
    assert_true(wits_mesh_locate(mesh, at(9.5f, 5), 0, WITS_ANY_ISLAND, &target));
    assert_true(wits_mesh_adjoins(mesh, target, at(9.9f, 7)));
    assert_false(wits_mesh_adjoins(mesh, target, at(10.6f, 5)));
    wits_level_destroy(flat);

    solids house = two_storeys();
    wits_level* level = baked(&house, 0.9f);
    mesh = wits_level_mesh(level, 0.4f, NULL);
    assert_true(wits_mesh_locate(mesh, xyz(5, 3, 7), 0, WITS_ANY_ISLAND, &target));
    assert_true(wits_mesh_adjoins(mesh, target, xyz(6, 3, 7)));
    assert_false(wits_mesh_adjoins(mesh, target, xyz(5, 0, 7)));
    assert_false(wits_mesh_adjoins(mesh, target, xyz(11, 0, 7)));
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_end_is_moved_through_a_screen),
        cmocka_unit_test(a_goal_that_is_near_a_wall_or_just_into_it_is_reached),
        cmocka_unit_test(a_goal_on_what_has_no_mesh_is_not_reached_from_beside_or_beneath_it),
        cmocka_unit_test(a_point_in_the_air_belongs_to_the_floor_under_it),
        cmocka_unit_test(a_start_is_not_moved_through_a_floor_or_onto_a_roof),
        cmocka_unit_test(a_goal_at_the_wall_at_the_top_of_a_ramp_or_of_stairs_is_reached),
        cmocka_unit_test(a_point_with_no_y_is_on_a_raised_floor_that_has_no_room_under_it),
        cmocka_unit_test(a_patrol_passes_no_waypoint_through_a_wall),
        cmocka_unit_test(an_agent_that_is_put_behind_a_wall_does_not_arrive_through_it),
        cmocka_unit_test(a_cluster_does_not_fill_a_goal_across_a_wall_or_on_another_floor),
        cmocka_unit_test(only_floor_lies_between_places_that_adjoin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
