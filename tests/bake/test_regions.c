// Tiles of a baked level, and regions of triangles that change during play.
#include "support/nav/grids.h"
#include "support/nav/solids.h"

#include <wits/crowd.h>
#include <wits/save.h>

#include "nav/level/level.h"
#include "nav/validate.h"

enum {
    REGION_COUNT = 5,
    CORNERS_OF_A_BOX = 36,
};

#define SIDE 40.0f

static const float radii[] = {0.3f, 0.55f};

static wits_bake_options world_options(void) {
    wits_bake_options options;
    wits_bake_options_init(&options);
    options.high = xyz(SIDE, 0, SIDE);
    return options;
}

static wits_level* try_empty_world(const wits_bake_options* bake, float patch_size, const wits_allocator* allocator,
                                   wits_error* error) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = patch_size;
    options.allocator = allocator;
    return wits_bake_level(NULL, bake, &options, error);
}

static wits_level* empty_world(float patch_size) {
    wits_bake_options bake = world_options();
    wits_level* level = try_empty_world(&bake, patch_size, NULL, NULL);
    assert_non_null(level);
    return level;
}

static void set_region(wits_level* level, int number, const solids* made) {
    wits_triangles triangles = triangles_of(made);
    wits_error error;
    if (wits_level_set_region(level, number, &triangles, &error)) {
        fail_msg("%s", error.message);
    }
}

static void set_box(wits_level* level, int number, wits_vec3 low, wits_vec3 high) {
    solids made = {0};
    add_box(&made, low, high);
    set_region(level, number, &made);
    solids_release(&made);
}

// Half of the numbers are whole, so that edges often fall on each other and on the borders of tiles.
static float random_measure(wits_random* random, float low, float high) {
    float value = random_between(random, low, high);
    return random_int(random, 0, 1) ? value : ceilf(value);
}

static void add_random_solid(solids* made, wits_random* random) {
    wits_vec3 low = {random_measure(random, 0, SIDE - 15), 0, 0};
    low.z = random_measure(random, 0, SIDE - 15);
    float width = random_measure(random, 1, 14);
    float depth = random_measure(random, 1, 14);
    switch (random_int(random, 0, 4)) {
    case 0: add_slope(made, low, xyz(low.x + width, 3, low.z + depth)); break;
    case 1: add_stairs(made, low, xyz(low.x + width, 3, low.z + depth), 5); break;
    case 2: add_box(made, xyz(low.x, 2.8f, low.z), xyz(low.x + width, 3, low.z + depth)); break;
    case 3: add_box(made, low, xyz(low.x + width, 3, low.z + 0.5f)); break;
    default:
        add_quad(made, low, xyz(low.x, 3, low.z), xyz(low.x + width, 3, low.z + depth),
                 xyz(low.x + width, 0, low.z + depth));
    }
}

// Regions 0 and 1 each have half of the ground.
static solids random_region(int number, wits_random* random) {
    solids made = {0};
    if (number < 2) {
        add_box(&made, xyz(SIDE / 2 * (float)number, -1, 0), xyz(SIDE / 2 * (float)(number + 1), 0, SIDE));
    }
    for (int i = random_int(random, 1, 4); i > 0; i--) {
        add_random_solid(&made, random);
    }
    return made;
}

static wits_vec3 random_point(wits_random* random) {
    wits_vec3 point = {random_between(random, 0, SIDE), 0, 0};
    point.y = random_int(random, 0, 3) ? 0 : 3;
    point.z = random_between(random, 0, SIDE);
    return point;
}

static void add_random_fixtures(wits_level* level, wits_random random) {
    for (int i = random_int(&random, 0, 2); i > 0; i--) {
        wits_shape box = wits_box_shape(random_point(&random), 9, 1);
        box.angle = random_between(&random, 0, 3);
        assert_true(wits_level_add_obstacle(level, box, NULL).generation);
        wits_vec3 from = random_point(&random);
        assert_true(wits_level_add_link(level, from, random_point(&random), NULL, NULL).generation);
    }
    if (random_int(&random, 0, 3) == 0) {
        assert_true(wits_level_add_area(level, wits_disc_shape(random_point(&random), 7), 1, 0.5f, NULL).generation);
    }
}

// It leaves out how the polygons are numbered.
static uint64_t digest_of_mesh(const wits_mesh* mesh) {
    assert_int_equal(wits_mesh_validate(mesh).kind, WITS_MESH_VALID);
    uint64_t hash = mesh->eroded->digest;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        const wits_patch* patch = wits_tile_patch(&mesh->tiles[tile], mesh->tiles[tile].overlays.count);
        for (int i = patch->edges.first; i < wits_span_end(patch->edges); i++) {
            wits_edge edge = mesh->edges.items[i];
            hash = wits_hash_float(wits_hash_float(hash, edge.start.x), edge.start.z);
            hash = wits_hash_int(hash, edge.neighbour < 0 ? -1 : mesh->polygons.items[edge.neighbour].layer);
            hash = wits_hash_int(hash, mesh->corners.items[i] < 0);
        }
    }
    return hash;
}

static void assert_same_paths(const wits_mesh* mesh, const wits_mesh* other, wits_random* random) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int i = 0; i < 10; i++) {
        wits_vec3 start = random_point(random);
        wits_vec3 goal = random_point(random);
        wits_path path = *wits_find_path(finder, mesh, start, goal, NULL);
        const wits_path* wanted = wits_find_path(finder, other, start, goal, NULL);
        assert_int_equal(path.status, wanted->status);
        assert_int_equal(path.point_count, wanted->point_count);
        assert_near(path.cost, wanted->cost, 0);
    }
    wits_path_finder_destroy(finder);
}

static void assert_same_levels(wits_level* level, wits_level* fresh, wits_random* random) {
    int count = 0;
    int fresh_count = 0;
    const wits_vec3* corners = wits_level_triangles(level, &count);
    const wits_vec3* fresh_corners = wits_level_triangles(fresh, &fresh_count);
    assert_int_equal(count, fresh_count);
    assert_memory_equal(corners, fresh_corners, (size_t)count * sizeof *corners);
    assert_true(wits_level_hash(level) == wits_level_hash(fresh));
    for (int i = 0; i < WITS_COUNT_OF(radii); i++) {
        const wits_mesh* mesh = wits_level_mesh(level, radii[i], NULL);
        assert_true(digest_of_mesh(mesh) == digest_of_mesh(wits_level_mesh(fresh, radii[i], NULL)));
        assert_same_paths(mesh, wits_level_mesh(fresh, radii[i], NULL), random);
    }
}

static void change_random_region(wits_level* level, solids* regions, wits_random* random) {
    int number = random_int(random, 0, REGION_COUNT - 1);
    int choice = random_int(random, 0, 5);
    if (choice == 0) {
        add_random_solid(&regions[number], random);
    } else if (choice == 1 && regions[number].count > CORNERS_OF_A_BOX) {
        regions[number].count -= CORNERS_OF_A_BOX;
    } else {
        solids_release(&regions[number]);
        regions[number] = choice == 2 ? (solids){0} : random_region(number, random);
    }
    set_region(level, number, &regions[number]);
}

TEST(any_history_of_changes_equals_a_fresh_bake) {
    for (int seed = 0; seed < case_count(12); seed++) {
        wits_random random = wits_random_stream(160, (uint64_t)seed);
        float patch_size = random_measure(&random, 5, 15);
        solids regions[REGION_COUNT] = {{0}};
        wits_level* level = empty_world(patch_size);
        assert_non_null(wits_level_mesh(level, radii[0], NULL));
        add_random_fixtures(level, wits_random_stream(161, (uint64_t)seed));
        for (int round = 0; round < 10; round++) {
            wits_level_begin_changes(level);
            for (int i = random_int(&random, 0, 2); i > 0; i--) {
                change_random_region(level, regions, &random);
                assert_non_null(wits_level_mesh(level, radii[1], NULL));
            }
            assert_int_equal(wits_level_end_changes(level, NULL), WITS_OK);
            change_random_region(level, regions, &random);
            wits_level* fresh = empty_world(patch_size);
            for (int number = REGION_COUNT - 1; number >= 0; number--) {
                set_region(fresh, number, &regions[number]);
            }
            add_random_fixtures(fresh, wits_random_stream(161, (uint64_t)seed));
            assert_same_levels(level, fresh, &random);
            wits_level_destroy(fresh);
        }
        for (int number = 0; number < REGION_COUNT; number++) {
            solids_release(&regions[number]);
        }
        wits_level_destroy(level);
    }
}

static void fill_world(wits_level* level, int seed) {
    wits_random random = wits_random_stream(162, (uint64_t)seed);
    for (int number = 0; number < REGION_COUNT; number++) {
        solids made = random_region(number, &random);
        set_region(level, number, &made);
        solids_release(&made);
    }
}

// Each tile rounds its corners off by itself, so lengths differ a little.
TEST(tiles_are_stitched_into_the_floor_that_one_tile_has) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_shape tower = wits_disc_shape(xyz(20, 0, 20), 4);
    tower.height = 10;
    int complete_count = 0;
    for (int seed = 0; seed < case_count(30); seed++) {
        wits_random random = wits_random_stream(163, (uint64_t)seed);
        wits_level* levels[] = {empty_world(SIDE), empty_world(random_measure(&random, 2, 9))};
        for (int i = 0; i < 2; i++) {
            fill_world(levels[i], seed);
            assert_true(wits_level_add_obstacle(levels[i], tower, NULL).generation);
        }
        for (int i = 0; i < 40; i++) {
            wits_vec3 start = random_point(&random);
            wits_vec3 goal = random_point(&random);
            wits_path whole = *wits_find_path(finder, wits_level_mesh(levels[0], 0.37f, NULL), start, goal, NULL);
            if (whole.status == WITS_PATH_COMPLETE) {
                const wits_path* tiled = wits_find_path(finder, wits_level_mesh(levels[1], 0.37f, NULL),
                                                        whole.points[0], whole.points[whole.point_count - 1], NULL);
                assert_int_equal(tiled->status, WITS_PATH_COMPLETE);
                assert_near(tiled->cost, whole.cost, 0.2);
                complete_count++;
            }
        }
        wits_level_destroy(levels[0]);
        wits_level_destroy(levels[1]);
    }
    assert_true(complete_count > 500);
    wits_path_finder_destroy(finder);
}

TEST(only_the_tiles_near_a_changed_triangle_are_baked_again) {
    wits_level* level = empty_world(10);
    solids made = {0};
    add_box(&made, xyz(0, -1, 0), xyz(SIDE, 0, SIDE));
    add_box(&made, xyz(14, 0, 24), xyz(16, 3, 26));
    set_region(level, 0, &made);
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    made.count -= CORNERS_OF_A_BOX;
    set_region(level, 0, &made);
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        assert_int_equal(mesh->tiles[tile].bake_version > 0, tile == 2 * 4 + 1);
    }
    solids_release(&made);
    wits_level_destroy(level);
}

static double walk_length(wits_level* level, wits_path_finder* finder) {
    const wits_path* path =
        wits_find_path(finder, wits_level_mesh(level, 0.4f, NULL), xyz(5, 0, 20), xyz(35, 0, 20), NULL);
    assert_int_equal(path->status, WITS_PATH_COMPLETE);
    return path->length;
}

TEST(an_index_and_a_search_under_way_follow_a_change) {
    wits_level* level = empty_world(10);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    set_box(level, 0, xyz(0, -1, 0), xyz(SIDE, 0, SIDE));
    set_box(level, 1, xyz(19, 0, 15), xyz(21, 3, 25));
    assert_int_equal(wits_level_build_index(level, 0.4f, NULL), WITS_OK);
    assert_between(walk_length(level, finder), 31.5, 32.5);
    set_box(level, 1, xyz(19, 0, 5), xyz(21, 3, 35));
    double round_the_wall = walk_length(level, finder);
    assert_between(round_the_wall, 43, 44.5);

    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    assert_int_equal(wits_path_begin(finder, mesh, xyz(5, 0, 20), xyz(35, 0, 20), NULL), WITS_OK);
    assert_int_equal(wits_path_continue(finder, 1, NULL)->status, WITS_PATH_PENDING);
    assert_int_equal(wits_level_set_region(level, 1, NULL, NULL), WITS_OK);
    assert_near(wits_path_continue(finder, 100000, NULL)->length, 30, 1e-4);

    set_box(level, 1, xyz(19, 0, 5), xyz(21, 3, 35));
    assert_int_equal(wits_level_build_index(level, 0.4f, NULL), WITS_OK);
    assert_near(walk_length(level, finder), round_the_wall, 1e-4);
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

static void step_for(wits_crowd* crowd, double seconds) {
    for (int i = 0; i < (int)(20 * seconds); i++) {
        assert_int_equal(wits_crowd_step(crowd, wits_time_from_seconds(0.05), NULL), WITS_OK);
    }
}

static void assert_at(const wits_crowd* crowd, wits_agent_id agent, wits_vec3 place, float tolerance) {
    wits_vec3 position = wits_crowd_position(crowd, agent);
    assert_near(wits_distance(wits_ground(position), wits_ground(place)), 0, tolerance);
    assert_near(position.y, place.y, 1e-3);
}

TEST(agents_go_on_while_regions_come_and_go) {
    wits_level* level = empty_world(10);
    set_box(level, 0, xyz(0, -1, 0), xyz(20, 0, SIDE));
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id walker = wits_crowd_add(crowd, xyz(5, 0, 20), NULL, NULL);
    wits_agent_id idler = wits_crowd_add(crowd, xyz(10.3f, 0, 12), NULL, NULL);
    wits_crowd_set_goal(crowd, walker, xyz(35, 0, 20));
    step_for(crowd, 0.5);
    set_box(level, 1, xyz(20, -1, 0), xyz(SIDE, 0, SIDE));
    step_for(crowd, 0.5);
    set_box(level, 2, xyz(10, 0, 8), xyz(12, 3, 28));
    step_for(crowd, 30);
    assert_int_equal(wits_crowd_move_state(crowd, walker), WITS_MOVE_ARRIVED);
    assert_at(crowd, walker, xyz(35, 0, 20), 0.1f);
    assert_at(crowd, idler, xyz(9.55f, 0, 12), 0.1f);

    // Far from any floor, it waits for its own to come back.
    wits_level_begin_changes(level);
    for (int number = 0; number < 3; number++) {
        assert_int_equal(wits_level_set_region(level, number, NULL, NULL), WITS_OK);
    }
    assert_int_equal(wits_level_end_changes(level, NULL), WITS_OK);
    wits_crowd_set_goal(crowd, walker, xyz(25, 0, 5));
    step_for(crowd, 1);
    assert_int_equal(wits_crowd_move_state(crowd, walker), WITS_MOVE_OFF_MESH);
    set_box(level, 1, xyz(20, -1, 0), xyz(SIDE, 0, SIDE));
    step_for(crowd, 20);
    assert_at(crowd, walker, xyz(25, 0, 5), 0.1f);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

TEST(agents_keep_their_storey_when_layers_are_numbered_anew) {
    wits_level* level = empty_world(20);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    set_box(level, 5, xyz(0, 5, 0), xyz(SIDE, 6, 10));
    wits_agent_id walker = wits_crowd_add(crowd, xyz(2, 6, 5), NULL, NULL);
    wits_agent_id idler = wits_crowd_add(crowd, xyz(10, 6, 8), NULL, NULL);
    wits_crowd_set_goal(crowd, walker, xyz(38, 6, 5));
    for (int i = 0; i < 300; i++) {
        float top = 3 * (float)(i % 4 < 2 ? i % 2 : 3 + i % 2);
        set_box(level, i % 3 * 4, xyz(0, top - 0.5f, 0), xyz(SIDE, top, 10 + (float)(i % 5)));
        wits_vec3 before = wits_crowd_position(crowd, walker);
        step_for(crowd, 0.05);
        assert_at(crowd, walker, before, 0.3f);
        assert_at(crowd, idler, xyz(10, 6, 8), 0);
    }
    assert_at(crowd, walker, xyz(38, 6, 5), 0.1f);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

TEST(an_agent_whose_bridge_falls_moves_to_the_nearest_floor) {
    wits_level* level = empty_world(10);
    set_box(level, 0, xyz(0, -1, 0), xyz(15, 0, SIDE));
    set_box(level, 1, xyz(25, -1, 0), xyz(SIDE, 0, SIDE));
    set_box(level, 2, xyz(15, -1, 18), xyz(25, 0, 22));
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id agent = wits_crowd_add(crowd, xyz(17, 0, 20), NULL, NULL);
    assert_int_equal(wits_level_set_region(level, 2, NULL, NULL), WITS_OK);
    step_for(crowd, 0.1);
    assert_at(crowd, agent, xyz(14.55f, 0, 20), 0.1f);

    set_box(level, 2, xyz(15, -1, 18), xyz(25, 0, 22));
    set_box(level, 3, xyz(15, -4, 0), xyz(25, -3, SIDE));
    assert_int_equal(wits_crowd_warp(crowd, agent, xyz(20, 0, 20)), WITS_OK);
    assert_int_equal(wits_level_set_region(level, 2, NULL, NULL), WITS_OK);
    step_for(crowd, 0.1);
    assert_at(crowd, agent, xyz(20, -3, 20), 0);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

TEST(a_new_block_leaves_an_agent_on_its_own_small_platform) {
    wits_level* level = empty_world(10);
    set_box(level, 0, xyz(0, -1, 0), xyz(SIDE, 0, SIDE));
    set_box(level, 1, xyz(10, 0, 10), xyz(17, 4, 17));
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id agent = wits_crowd_add(crowd, xyz(13, 4, 13.5f), NULL, NULL);
    set_box(level, 2, xyz(12, 4, 11), xyz(15, 5.2f, 16));
    step_for(crowd, 0.1);
    assert_at(crowd, agent, xyz(11.55f, 4, 13.5f), 0.1f);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

static void assert_on_its_mesh(const wits_crowd* crowd, wits_level* level, wits_agent_id agent) {
    wits_move move = wits_crowd_move_state(crowd, agent);
    if (move != WITS_MOVE_OFF_MESH && move != WITS_MOVE_ON_LINK) {
        wits_vec3 position = wits_crowd_position(crowd, agent);
        float height = NAN;
        assert_true(wits_mesh_height(wits_level_mesh(level, wits_crowd_radius(crowd, agent), NULL), position, &height));
        assert_near(height, position.y, 0.95); // On a seam between two steps, either height is right.
    }
}

TEST(a_crowd_stays_on_the_floor_through_any_changes) {
    for (int seed = 0; seed < case_count(6); seed++) {
        wits_random random = wits_random_stream(164, (uint64_t)seed);
        wits_level* level = empty_world(random_measure(&random, 5, 15));
        fill_world(level, seed);
        add_random_fixtures(level, random);
        wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
        wits_agent_id agents[20];
        for (int i = 0; i < WITS_COUNT_OF(agents); i++) {
            agents[i] = wits_crowd_add(crowd, random_point(&random), NULL, NULL);
        }
        solids regions[REGION_COUNT] = {{0}};
        for (int round = 0; round < 30; round++) {
            change_random_region(level, regions, &random);
            for (int i = round % 4; i < WITS_COUNT_OF(agents); i += 4) {
                wits_crowd_set_goal(crowd, agents[i], random_point(&random));
            }
            step_for(crowd, round % 3 ? 1 : 0.05);
            for (int i = 0; i < WITS_COUNT_OF(agents); i++) {
                assert_on_its_mesh(crowd, level, agents[i]);
            }
        }
        for (int number = 0; number < REGION_COUNT; number++) {
            solids_release(&regions[number]);
        }
        wits_crowd_destroy(crowd);
        wits_level_destroy(level);
    }
}

// The saved crowd has not seen the last change yet.
TEST(a_save_needs_the_same_regions_and_then_goes_on_alike) {
    wits_level* levels[] = {empty_world(10), empty_world(10)};
    wits_crowd* crowds[] = {wits_crowd_create(levels[0], NULL, NULL), wits_crowd_create(levels[1], NULL, NULL)};
    for (int i = 0; i < 2; i++) {
        set_box(levels[i], 5, xyz(0, 5, 0), xyz(SIDE, 6, 10));
    }
    wits_crowd_set_goal(crowds[0], wits_crowd_add(crowds[0], xyz(2, 6, 5), NULL, NULL), xyz(38, 6, 5));
    step_for(crowds[0], 1);
    set_box(levels[0], 1, xyz(0, -1, 0), xyz(SIDE, 0, SIDE));
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_crowd_save(crowds[0], save, NULL), WITS_OK);
    assert_int_equal(wits_crowd_load(crowds[1], wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_INVALID);
    set_box(levels[1], 1, xyz(0, -1, 0), xyz(SIDE, 0, SIDE));
    assert_int_equal(wits_crowd_load(crowds[1], wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
    for (int i = 0; i < 20; i++) {
        step_for(crowds[0], 0.05);
        step_for(crowds[1], 0.05);
        assert_true(wits_crowd_hash(crowds[0]) == wits_crowd_hash(crowds[1]));
    }
    for (int i = 0; i < 2; i++) {
        wits_crowd_destroy(crowds[i]);
        wits_level_destroy(levels[i]);
    }
    wits_buffer_destroy(save);
}

static uint64_t hash_after_a_second(wits_world* world) {
    for (int i = 0; i < 20; i++) {
        assert_int_equal(wits_world_step(world, wits_time_from_seconds(0.05), NULL), WITS_OK);
    }
    return wits_world_hash(world);
}

TEST(a_world_is_restored_across_changes_of_regions) {
    wits_level* level = empty_world(10);
    set_box(level, 0, xyz(0, -1, 0), xyz(SIDE, 0, SIDE));
    wits_world* world = wits_world_create(level, NULL, NULL);
    wits_agent_id agent =
        wits_world_spawn(world, wits_world_add_kind(world, "walker", NULL, NULL), xyz(5, 0, 5), NULL, NULL);
    wits_crowd* crowd = wits_world_crowd(world);
    wits_crowd_set_goal(crowd, agent, xyz(35, 0, 5));
    hash_after_a_second(world);
    wits_buffer* snapshot = wits_buffer_create(NULL, NULL);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_snapshot(world, snapshot, NULL), WITS_OK);
    assert_int_equal(wits_world_save(world, save, NULL), WITS_OK);
    uint64_t wanted = hash_after_a_second(world);

    set_box(level, 1, xyz(1, 0, 1), xyz(15, 3, 6));
    wits_error error;
    assert_int_equal(wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &error),
                     WITS_INVALID);
    assert_contains(error.message, "level");
    assert_int_equal(wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EDITED, NULL),
                     WITS_OK);
    assert_near(wits_crowd_position(crowd, agent).z, 6.45, 0.1);
    assert_int_equal(wits_world_restore(world, snapshot, NULL), WITS_OK);
    assert_near(wits_crowd_position(crowd, agent).z, 6.45, 0.1);

    assert_int_equal(wits_level_set_region(level, 1, NULL, NULL), WITS_OK);
    assert_int_equal(wits_world_restore(world, snapshot, NULL), WITS_OK);
    assert_true(hash_after_a_second(world) == wanted);
    wits_buffer_destroy(snapshot);
    wits_buffer_destroy(save);
    wits_world_destroy(world);
    wits_level_destroy(level);
}

static uint64_t change_regions_starved(counting_allocator* counter) {
    wits_bake_options bake = world_options();
    wits_level* level = NULL;
    const wits_mesh* mesh = NULL;
    PERSIST((level = try_empty_world(&bake, 20, &counter->allocator, &starved)));
    PERSIST((mesh = wits_level_mesh(level, 0.4f, &starved)));
    PERSIST(wits_level_add_obstacle(level, wits_box_shape(xyz(20, 0, 9), 4, 1), &starved).generation);
    solids made[3] = {two_storeys()};
    add_box(&made[1], xyz(15, -1, 0), xyz(25, 0, 25));
    for (int i = 0; i < 4; i++) {
        uint64_t before = digest_of_mesh(mesh) ^ wits_level_hash(level);
        wits_triangles triangles = triangles_of(&made[(i + 1) / 2 - (i == 2)]);
        wits_status status = wits_level_set_region(level, i > 0, &triangles, NULL);
        if (status) {
            assert_int_equal(status, WITS_NO_MEMORY);
            assert_true(before == (digest_of_mesh(mesh) ^ wits_level_hash(level)));
            assert_int_equal(wits_level_set_region(level, i > 0, &triangles, NULL), WITS_OK);
        }
    }
    uint64_t digest = digest_of_mesh(mesh);
    solids_release(&made[0]);
    solids_release(&made[1]);
    wits_level_destroy(level);
    return digest;
}

TEST(a_change_without_memory_leaves_the_level_as_it_was) {
    refuse_each_allocation(change_regions_starved);
}

TEST(any_number_of_threads_gives_the_same_bits) {
    uint64_t digests[2];
    for (int i = 0; i < 2; i++) {
        wits_bake_options bake = world_options();
        bake.workers = make_workers(1 + 2 * i);
        wits_level* level = try_empty_world(&bake, 5, NULL, NULL);
        fill_world(level, 1);
        const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
        digests[i] = digest_of_mesh(mesh);
        fill_world(level, 2);
        digests[i] = wits_hash_int(digests[i], (int64_t)digest_of_mesh(mesh));
        wits_level_destroy(level);
        wits_workers_destroy(bake.workers);
    }
    assert_true(digests[0] == digests[1]);
}

typedef struct watcher {
    int done, count, limit;
} watcher;

static bool watch_progress(int tiles_done, int tile_count, void* context) {
    watcher* self = context;
    assert_in_range(tiles_done, self->done + 1, tile_count);
    *self = (watcher){tiles_done, tile_count, self->limit};
    return tiles_done < self->limit;
}

TEST(a_bake_reports_its_progress_and_can_be_cancelled) {
    watcher seen = {.limit = 20};
    wits_bake_options bake = world_options();
    bake.progress = watch_progress;
    bake.context = &seen;
    wits_level* level = try_empty_world(&bake, 5, NULL, NULL);
    fill_world(level, 1);
    wits_error error;
    assert_null(wits_level_mesh(level, 0.4f, &error));
    assert_int_equal(error.status, WITS_CANCELLED);
    assert_in_range(seen.done, 20, 30);
    seen = (watcher){.limit = 1000};
    assert_non_null(wits_level_mesh(level, 0.4f, NULL));
    assert_int_equal(seen.done, 64);
    assert_int_equal(seen.count, 64);
    wits_level_destroy(level);
}

TEST(a_region_must_be_within_the_bounds_of_a_baked_level) {
    wits_level* level = empty_world(WITS_AUTO);
    solids made = {0};
    add_box(&made, xyz(30, 0, 30), xyz(41, 1, 35));
    wits_triangles triangles = triangles_of(&made);
    wits_error error;
    assert_int_equal(wits_level_set_region(level, 7, &triangles, &error), WITS_INVALID);
    assert_contains(error.message, "region 7 reaches from 30, 30 to 41, 35");
    wits_level* flat = wits_level_from_rows((const char*[]){".."}, 1, NULL, NULL);
    assert_int_equal(wits_level_set_region(flat, 0, &triangles, &error), WITS_INVALID);
    assert_contains(error.message, "baked from triangles");
    wits_level_destroy(flat);
    solids_release(&made);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_history_of_changes_equals_a_fresh_bake),
        cmocka_unit_test(tiles_are_stitched_into_the_floor_that_one_tile_has),
        cmocka_unit_test(only_the_tiles_near_a_changed_triangle_are_baked_again),
        cmocka_unit_test(an_index_and_a_search_under_way_follow_a_change),
        cmocka_unit_test(agents_go_on_while_regions_come_and_go),
        cmocka_unit_test(agents_keep_their_storey_when_layers_are_numbered_anew),
        cmocka_unit_test(an_agent_whose_bridge_falls_moves_to_the_nearest_floor),
        cmocka_unit_test(a_new_block_leaves_an_agent_on_its_own_small_platform),
        cmocka_unit_test(a_crowd_stays_on_the_floor_through_any_changes),
        cmocka_unit_test(a_save_needs_the_same_regions_and_then_goes_on_alike),
        cmocka_unit_test(a_world_is_restored_across_changes_of_regions),
        cmocka_unit_test(a_change_without_memory_leaves_the_level_as_it_was),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits),
        cmocka_unit_test(a_bake_reports_its_progress_and_can_be_cancelled),
        cmocka_unit_test(a_region_must_be_within_the_bounds_of_a_baked_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
