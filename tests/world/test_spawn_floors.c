// Which floors agents are spawned on by `count`.
#include "support/nav/solids.h"

#include <wits/check.h>
#include <wits/load_scene.h>
#include <wits/world.h>

#include "geom/bvh.h"

#include <stdio.h>

#define OBJ "level: level.obj\n"

enum {
    COUNT = 60
};

// `entry` has more keys for the counted agents, which come first, and `more` has the entries after them.
static const char* write_scene(const char* level, const char* entry, const char* more) {
    char text[1000];
    snprintf(text, sizeof text, "scene: s\n%skinds: {hen: {}}\nagents:\n  - {kind: hen, count: %d, %s}\n%s", level,
             COUNT, entry, more);
    return write_file("scene.yaml", text);
}

static wits_aabb spawned_box(const char* level, const char* entry, const char* more) {
    wits_error error = {0};
    wits_scene* scene = wits_load_scene(write_scene(level, entry, more), NULL, &error);
    assert_string_equal(error.message, "");
    wits_world* world = wits_scene_world(scene);
    wits_aabb box = WITS_EMPTY_AABB;
    for (int i = 0; i < COUNT; i++) {
        box = wits_aabb_add(box, wits_crowd_position(wits_world_crowd(world), wits_world_agent_at(world, i)));
    }
    wits_scene_destroy(scene);
    return box;
}

static bool is_at_height(wits_aabb box, float y) {
    return box.low.y > y - 0.01f && box.high.y < y + 0.01f;
}

static bool is_in_square(wits_aabb box, float low, float high) {
    return box.low.x > low && box.low.z > low && box.high.x < high && box.high.z < high;
}

static void save_level(solids* shape) {
    write_solids(shape, "level.obj");
    solids_release(shape);
}

static void add_square(solids* shape, float low, float high, float y) {
    add_box(shape, xyz(low, y - 0.3f, low), xyz(high, y, high));
}

// Four walls round a square, with no door.
static void add_walls(solids* shape, float low, float high, float height) {
    add_box(shape, xyz(low, 0, low), xyz(high, height, low + 0.3f));
    add_box(shape, xyz(low, 0, high - 0.3f), xyz(high, height, high));
    add_box(shape, xyz(low, 0, low), xyz(low + 0.3f, height, high));
    add_box(shape, xyz(high - 0.3f, 0, low), xyz(high, height, high));
}

// Streets round a block that is larger than they are, and a hut with no door.
static void save_town(void) {
    solids shape = {0};
    add_square(&shape, 0, 40, 0);
    add_box(&shape, xyz(10, 0, 3), xyz(37, 6, 37));
    add_walls(&shape, 2, 8, 3);
    add_square(&shape, 2, 8, 3.3f);
    save_level(&shape);
}

TEST(with_no_area_agents_are_in_the_streets_and_can_all_meet) {
    save_town();
    assert_true(is_at_height(spawned_box(OBJ, "", ""), 0));
    assert_true(is_at_height(spawned_box(OBJ, "", "  - {kind: hen, at: [5, 3.3, 5]}\n"), 0));
    const char* entries[] = {"goal: [1, 20]", "goal: [1, 20], area: [[0, 0], [30, 30]]", "goal: [[0, 0], [30, 30]]"};
    for (int i = 0; i < WITS_COUNT_OF(entries); i++) {
        wits_scene* scene = wits_load_scene(write_scene(OBJ, entries[i], ""), NULL, NULL);
        const wits_mesh* mesh = wits_level_mesh(wits_scene_level(scene), 0.4f, NULL);
        wits_world* world = wits_scene_world(scene);
        for (int j = 0; j < COUNT; j++) {
            wits_agent_id agent = wits_world_agent_at(world, j);
            wits_vec3 goal;
            assert_true(wits_crowd_goal(wits_world_crowd(world), agent, &goal));
            assert_true(wits_mesh_can_reach(mesh, wits_crowd_position(wits_world_crowd(world), agent), goal));
            assert_true(wits_mesh_can_reach(mesh, xyz(1, 0, 20), goal));
        }
        wits_scene_destroy(scene);
        wits_check* check = wits_check_scene("scene.yaml", NULL, NULL, NULL);
        assert_null(wits_check_finding(check, 0));
        wits_check_destroy(check);
    }
}

TEST(an_area_can_ask_for_a_roof_or_a_sealed_room) {
    save_town();
    assert_true(is_at_height(spawned_box(OBJ, "area: [[0, 6, 0], [40, 6, 40]]", ""), 6));
    assert_true(is_at_height(spawned_box(OBJ, "area: [[0, 5, 0], [40, 9, 40]]", ""), 6));
    assert_true(is_at_height(spawned_box(OBJ, "area: [[15, 10], [30, 30]]", ""), 6));
    assert_true(is_at_height(spawned_box(OBJ, "area: [[8, 1], [39, 39]]", ""), 0));
    assert_true(is_at_height(spawned_box(OBJ, "area: [[0, -1, 0], [40, 9, 40]]", ""), 0));
    wits_aabb hut = spawned_box(OBJ, "area: [[2, 2], [8, 8]]", "");
    assert_true(is_at_height(hut, 0) && is_in_square(hut, 2, 8));
}

TEST(an_area_picks_a_storey_by_its_height) {
    solids house = two_storeys();
    save_level(&house);
    assert_true(is_at_height(spawned_box(OBJ, "area: [[1, 3, 4], [9, 3, 9]]", ""), 3));
    assert_true(is_at_height(spawned_box(OBJ, "area: [[1, 0, 4], [9, 0, 9]]", ""), 0));
    wits_aabb both = spawned_box(OBJ, "area: [[1, 4], [9, 9]]", "");
    assert_near(both.high.y - both.low.y, 3, 0.01);
}

TEST(a_closed_arena_is_used_and_not_its_roof_or_the_ground_outside) {
    for (int has_roof = 0; has_roof < 2; has_roof++) {
        solids shape = {0};
        add_square(&shape, -50, 80, 0);
        add_walls(&shape, 0, 30, 4);
        if (has_roof) {
            add_square(&shape, -5, 35, 4.3f);
        }
        save_level(&shape);
        wits_aabb box = spawned_box(OBJ, "", "");
        assert_true(is_at_height(box, 0) && is_in_square(box, 0, 30));
        assert_true(spawned_box(OBJ, "goal: [60, 60]", "").high.x > 40);
    }
}

TEST(goals_places_and_other_agents_show_a_floor_that_its_shape_does_not) {
    solids shape = {0};
    add_square(&shape, -50, 80, 0);
    add_walls(&shape, 0, 10, 4);
    save_level(&shape);
    assert_false(is_in_square(spawned_box(OBJ, "", ""), 0, 10));
    assert_true(is_in_square(spawned_box(OBJ, "goal: [5, 5]", ""), 0, 10));
    assert_true(is_in_square(spawned_box(OBJ "places: {well: [5, 5]}\n", "", ""), 0, 10));
    assert_true(is_in_square(spawned_box(OBJ, "", "  - {kind: hen, at: [5, 5]}\n"), 0, 10));
    assert_false(
        is_in_square(spawned_box(OBJ, "", "  - {kind: hen, at: [5, 5]}\n  - {kind: hen, at: [20, 5]}\n"), 0, 10));
}

#define TWO_ROOMS "level: {outlines: [[[0, 0], [20, 0], [20, 20], [0, 20]], [[22, 0], [30, 0], [30, 20], [22, 20]]]}\n"

TEST(doors_and_links_that_lead_back_connect_floors) {
    assert_true(is_in_square(spawned_box(TWO_ROOMS, "", ""), 0, 20));
    assert_true(spawned_box(TWO_ROOMS, "area: [[0, 0], [30, 20]]", "").high.x > 22);
    assert_true(spawned_box(TWO_ROOMS "links: [{from: [19, 5], to: [23, 5]}]\n", "", "").high.x > 22);
    assert_true(
        is_in_square(spawned_box(TWO_ROOMS "links: [{from: [19, 5], to: [23, 5], one_way: true}]\n", "", ""), 0, 20));
    wits_aabb box = spawned_box(TWO_ROOMS "doors: {gate: {box: [[7, -1], [8, 21]]}}\n", "", "");
    assert_true(box.low.x < 7 && box.high.x > 8 && box.high.x < 20);
}

static uint64_t find_room_in_town(counting_allocator* counter) {
    wits_scene* scene = wits_load_scene(write_scene(OBJ, "", ""), NULL, NULL);
    wits_world_options options;
    wits_world_options_init(&options);
    options.allocator = &counter->allocator;
    wits_world* world = NULL;
    wits_vec3 place = {0};
    PERSIST((world = wits_world_create(wits_scene_level(scene), &options, &starved)));
    PERSIST(wits_world_add_kind(world, "hen", NULL, &starved) >= 0);
    PERSIST(!wits_world_find_room(world, 0, xyz(0, 0, 0), xyz(40, 0, 40), &place, 1, &starved));
    wits_world_destroy(world);
    wits_scene_destroy(scene);
    return place.y < 1;
}

TEST(finding_the_floors_survives_each_refused_allocation) {
    save_town();
    refuse_each_allocation(find_room_in_town);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_area_agents_are_in_the_streets_and_can_all_meet),
        cmocka_unit_test(an_area_can_ask_for_a_roof_or_a_sealed_room),
        cmocka_unit_test(an_area_picks_a_storey_by_its_height),
        cmocka_unit_test(a_closed_arena_is_used_and_not_its_roof_or_the_ground_outside),
        cmocka_unit_test(goals_places_and_other_agents_show_a_floor_that_its_shape_does_not),
        cmocka_unit_test(doors_and_links_that_lead_back_connect_floors),
        cmocka_unit_test(finding_the_floors_survives_each_refused_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
