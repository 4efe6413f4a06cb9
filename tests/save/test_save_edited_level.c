// Saves that are loaded after a patch has edited the level's shape.
#include "support/nav/solids.h"
#include "support/world/scene_run.h"

#include <wits/save.h>

#include <math.h>

typedef struct crowd_on_level {
    wits_level* level;
    wits_crowd* crowd;
} crowd_on_level;

static crowd_on_level crowd_on(wits_level* level) {
    assert_non_null(level);
    return (crowd_on_level){level, wits_crowd_create(level, NULL, NULL)};
}

static void close_crowd(crowd_on_level self) {
    wits_crowd_destroy(self.crowd);
    wits_level_destroy(self.level);
}

static wits_level* bake(solids shapes) {
    wits_triangles triangles = triangles_of(&shapes);
    wits_level* level = wits_bake_level(&triangles, NULL, NULL, NULL);
    solids_release(&shapes);
    return level;
}

// A floor of 30 by 12.
static wits_level* hall_with(const wits_shape* walls, int count) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.walls = walls;
    options.wall_count = count;
    wits_shape floor = wits_box_shape(xyz(15, 0, 6), 30, 12);
    return wits_level_from_shapes(&floor, 1, &options, NULL);
}

static wits_shape wall(float x0, float z0, float x1, float z1) {
    return wits_box_shape(xyz((x0 + x1) / 2, 0, (z0 + z1) / 2), x1 - x0, z1 - z0);
}

// Saves the crowd, and replaces it with one on the edited level. Returns how many agents moved.
static int patch(crowd_on_level* self, wits_level* edited) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_crowd_save(self->crowd, save, NULL), WITS_OK);
    close_crowd(*self);
    *self = crowd_on(edited);
    const void* bytes = wits_buffer_bytes(save);
    wits_error error;
    assert_int_equal(wits_crowd_load(self->crowd, bytes, wits_buffer_size(save), &error), WITS_INVALID);
    assert_contains(error.message, "the level's shape");
    assert_int_equal(wits_crowd_load_with_fit(self->crowd, bytes, wits_buffer_size(save), WITS_FIT_EDITED, NULL),
                     WITS_OK);
    wits_buffer_destroy(save);
    int count = 0;
    wits_crowd_displacements(self->crowd, &count);
    return count;
}

static int run(wits_crowd* crowd, int seconds) {
    int event_count = 0;
    for (int tick = 0, count = 0; tick < 30 * seconds; tick++, event_count += count) {
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 30, NULL), WITS_OK);
        wits_crowd_events(crowd, &count);
    }
    return event_count;
}

static wits_agent_id add_walker(wits_crowd* crowd, wits_vec3 from, wits_vec3 to) {
    wits_agent_id agent = wits_crowd_add(crowd, from, NULL, NULL);
    wits_crowd_set_goal(crowd, agent, to);
    return agent;
}

static double distance_between(wits_vec3 a, wits_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y);
}

#define assert_at(self, agent, x, y, z, tolerance) \
    assert_near(distance_between(wits_crowd_position((self).crowd, agent), xyz(x, y, z)), 0, tolerance)

TEST(agents_keep_their_places_and_speeds_and_walk_round_a_moved_wall) {
    crowd_on_level self = crowd_on(hall_with((wits_shape[]){wall(14, 0, 15, 9)}, 1));
    wits_agent_id walker = add_walker(self.crowd, xyz(2, 0, 2), xyz(28, 0, 2));
    wits_agent_id buried = wits_crowd_add(self.crowd, xyz(18.3f, 0, 8), NULL, NULL);
    wits_agent_id arrived = add_walker(self.crowd, xyz(25, 0, 10), xyz(26, 0, 10));
    wits_agent_id freed = add_walker(self.crowd, xyz(13, 0, 1), xyz(14.5f, 0, 1));
    run(self.crowd, 2);
    assert_int_equal(wits_crowd_move_state(self.crowd, freed), WITS_MOVE_PARTIAL_END);
    wits_vec3 was = wits_crowd_position(self.crowd, walker);

    assert_int_equal(patch(&self, hall_with((wits_shape[]){wall(18, 3, 19, 12)}, 1)), 1);
    const wits_displacement* moved = wits_crowd_displacements(self.crowd, NULL);
    assert_int_equal(moved->agent.index, buried.index);
    assert_true(moved->from.x == 18.3f && fabsf(moved->to.x - 17.6f) < 0.01f);
    assert_at(self, walker, was.x, 0, was.z, 0);
    assert_true(wits_crowd_velocity(self.crowd, walker).x > 2.5f);
    assert_int_equal(wits_crowd_move_state(self.crowd, arrived), WITS_MOVE_ARRIVED);
    assert_int_equal(run(self.crowd, 12), 2);
    assert_at(self, walker, 28, 0, 2, 0.05);
    assert_at(self, freed, 14.5f, 0, 1, 0.05);
    assert_at(self, buried, 17.6f, 0, 8, 0.01);
    close_crowd(self);
}

TEST(an_agent_is_not_moved_into_a_sealed_pocket_nor_out_of_its_own_cell) {
    crowd_on_level self = crowd_on(hall_with((wits_shape[]){wall(26, 0, 27, 12)}, 1));
    wits_agent_id outsider = wits_crowd_add(self.crowd, xyz(2.1f, 0, 6), NULL, NULL);
    wits_agent_id prisoner = wits_crowd_add(self.crowd, xyz(27.5f, 0, 6), NULL, NULL);
    assert_int_equal(patch(&self, hall_with((wits_shape[]){wall(2, 0, 4, 12), wall(26.25f, 0, 27.25f, 12)}, 2)), 2);
    assert_at(self, outsider, 4.4f, 0, 6, 0.01);
    assert_at(self, prisoner, 27.65f, 0, 6, 0.01);
    close_crowd(self);
}

TEST(an_agent_under_a_new_obstacle_stays_in_its_room_behind_a_new_door) {
    crowd_on_level self = crowd_on(hall_with((wits_shape[]){wall(22, 0, 23, 10)}, 1));
    wits_agent_id agent = wits_crowd_add(self.crowd, xyz(25.5f, 0, 4), NULL, NULL);
    wits_level* edited = hall_with((wits_shape[]){wall(22, 0, 23, 9.5f)}, 1);
    wits_level_mark_authored(edited, wits_level_add_obstacle(edited, wall(22, 9, 23, 12), NULL), "door", NULL);
    wits_level_mark_authored(edited, wits_level_add_obstacle(edited, wall(25, 2, 28, 6), NULL), NULL, NULL);
    assert_int_equal(patch(&self, edited), 1);
    assert_at(self, agent, 24.6f, 0, 4, 0.01);
    close_crowd(self);
}

static wits_level* field_of_width(float width) {
    wits_shape floor = wall(0, 0, width, 20);
    return wits_level_from_shapes(&floor, 1, NULL, NULL);
}

TEST(agents_from_a_wing_that_is_gone_do_not_land_on_each_other) {
    enum {
        COUNT = 600
    };
    crowd_on_level self = crowd_on(field_of_width(200));
    wits_agent_id agents[COUNT] = {wits_crowd_add(self.crowd, xyz(99.5f, 0, 10), NULL, NULL)};
    for (int i = 1; i < COUNT; i++) {
        int row = i / 100;
        agents[i] = wits_crowd_add(self.crowd, xyz(100.5f + 0.9f * (float)(i % 100), 0, 7 + (float)row), NULL, NULL);
    }
    assert_int_equal(patch(&self, field_of_width(100)), COUNT - 1);
    assert_at(self, agents[0], 99.5f, 0, 10, 0);
    int near_count = 0;
    for (int i = 0; i < COUNT; i++) {
        wits_vec3 position = wits_crowd_position(self.crowd, agents[i]);
        assert_between(position.x, i < 30 ? 94 : 0, 99.601);
        near_count += position.x > 70;
        for (int other = 0; other < i; other++) {
            assert_true(distance_between(position, wits_crowd_position(self.crowd, agents[other])) > 0.799);
        }
    }
    assert_true(near_count > COUNT / 2);
    close_crowd(self);
}

TEST(agents_keep_their_storeys_when_a_new_one_is_built_below) {
    crowd_on_level self = crowd_on(bake(two_storeys()));
    wits_agent_id lower = wits_crowd_add(self.crowd, xyz(5, 0, 6), NULL, NULL);
    wits_agent_id upper = add_walker(self.crowd, xyz(5, 3, 6), xyz(2, 0, 2));
    wits_agent_id crushed = wits_crowd_add(self.crowd, xyz(7, 3, 7), NULL, NULL);
    solids shapes = {0};
    add_slope(&shapes, xyz(-30, -4, -30), xyz(50, -4, 40));
    add_box(&shapes, xyz(6.5f, 2.9f, 4), xyz(11, 6, 11));
    solids old = two_storeys();
    for (int i = 0; i < old.count; i += 3) {
        add_triangle(&shapes, old.corners[i], old.corners[i + 1], old.corners[i + 2]);
    }
    solids_release(&old);
    assert_int_equal(patch(&self, bake(shapes)), 1);
    assert_at(self, lower, 5, 0, 6, 1e-3);
    assert_at(self, upper, 5, 3, 6, 1e-3);
    assert_at(self, crushed, 6.1f, 3, 7, 0.02);
    run(self.crowd, 20);
    assert_at(self, upper, 2, 0, 2, 0.05);
    close_crowd(self);
}

static solids ground_at(float height) {
    solids shapes = {0};
    add_slope(&shapes, xyz(0, height, 0), xyz(30, height, 30));
    return shapes;
}

TEST(an_agent_goes_beside_a_new_block_and_not_onto_it_but_rises_with_the_ground) {
    crowd_on_level self = crowd_on(bake(ground_at(0)));
    wits_agent_id agent = wits_crowd_add(self.crowd, xyz(12, 0, 15), NULL, NULL);
    solids shapes = ground_at(0);
    add_box(&shapes, xyz(4, -0.5f, 4), xyz(26, 1.3f, 26));
    assert_int_equal(patch(&self, bake(shapes)), 1);
    assert_at(self, agent, 3.6f, 0, 15, 0.02);
    wits_vec3 was = wits_crowd_position(self.crowd, agent);
    assert_int_equal(patch(&self, bake(ground_at(5))), 1);
    assert_at(self, agent, was.x, 5, was.z, 1e-3);
    shapes = (solids){0};
    add_slope(&shapes, xyz(0, 9, 0), xyz(30, 3, 30));
    assert_int_equal(patch(&self, bake(shapes)), 1);
    assert_at(self, agent, was.x, 9 - was.x / 5, was.z, 0.03);
    close_crowd(self);
}

TEST(a_baked_level_is_known_by_its_triangles_in_any_order_and_by_its_settings) {
    solids shapes = two_storeys();
    wits_triangles triangles = triangles_of(&shapes);
    crowd_on_level self = crowd_on(wits_bake_level(&triangles, NULL, NULL, NULL));
    wits_agent_id agent = add_walker(self.crowd, xyz(5, 3, 6), xyz(5, 0, 6));
    run(self.crowd, 1);
    wits_vec3 was = wits_crowd_position(self.crowd, agent);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_crowd_save(self.crowd, save, NULL);
    close_crowd(self);

    // Other tiles stand for another baker, since they give the mesh other layers and polygons.
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = 3;
    for (int i = 0; i < 3; i++) {
        wits_vec3 first = shapes.corners[i];
        shapes.corners[i] = shapes.corners[shapes.count - 3 + i];
        shapes.corners[shapes.count - 3 + i] = first;
    }
    self = crowd_on(wits_bake_level(&triangles, NULL, &options, NULL));
    assert_int_equal(wits_crowd_load(self.crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
    assert_at(self, agent, was.x, was.y, was.z, 1e-3);
    run(self.crowd, 20);
    assert_at(self, agent, 5, 0, 6, 0.05);

    wits_bake_options lower;
    wits_bake_options_init(&lower);
    lower.climb = 0.5f;
    assert_int_equal(patch(&self, wits_bake_level(&triangles, &lower, &options, NULL)), 0);
    close_crowd(self);
    wits_buffer_destroy(save);
    solids_release(&shapes);
}

#define GUARD_SCENE(wall_row)                                                                                \
    "scene: s\nlevel: {rows: ['..........', '..........', '" wall_row "', '" wall_row "', '..........']}\n"  \
    "kinds: {guard: {chart: c.yaml, hunts: thief, hearing: 20, memory: 60, sight: {range: 0}}, thief: {}}\n" \
    "agents: [{kind: guard, at: [2, 2.8]}, {kind: thief, at: [9, 0.5]}]\n"

TEST(an_agent_keeps_its_mind_and_its_home_and_memory_move_out_of_new_walls) {
    write_file("c.yaml", "chart: c\nuses: agent\nstates:\n  waiting: {transitions: [{after: 2, to: going}]}\n"
                         "  going: {during: go_home(1.0), transitions: [{on: finished, to: home}]}\n  home: {}\n");
    write_file("a.yaml", GUARD_SCENE(".........."));
    write_file("b.yaml", GUARD_SCENE(".##...##.."));
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    for (int is_patched = 0; is_patched < 2; is_patched++) {
        wits_error error = {0};
        stage play = {.scene = wits_load_scene(is_patched ? "b.yaml" : "a.yaml", NULL, &error)};
        assert_string_equal(error.message, "");
        play.world = wits_scene_world(play.scene);
        play.crowd = wits_world_crowd(play.world);
        wits_senses* senses = wits_world_senses(play.world);
        if (is_patched) {
            wits_world_load(play.world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EDITED, NULL);
            wits_memory memory;
            assert_true(wits_senses_recall(senses, agent_at(&play, 0), &memory));
            assert_near(distance_between(memory.position, xyz(7, 0, 1.6f)), 0, 0.01);
            step_stage(&play, 31);
            assert_string_equal(state_of(&play, 0), "going");
            step_until(&play, 0, "home");
            assert_near(distance_of(&play, 0, 2, 1.6f), 0, 0.05);
        } else {
            wits_crowd_warp(play.crowd, agent_at(&play, 0), xyz(5, 0, 0.5f));
            wits_senses_make_noise(senses, xyz(7, 0, 2.8f), 1, agent_at(&play, 1));
            step_stage(&play, 30);
            wits_world_save(play.world, save, NULL);
        }
        close_stage(&play);
    }
    wits_buffer_destroy(save);
}

TEST(the_command_tells_who_moved) {
    write_file("a.yaml",
               "scene: s\nlevel: {rows: ['......']}\nkinds: {hen: {}}\nagents: [{kind: hen, at: [0.5, 0.5]}]\n");
    write_file("b.yaml", "scene: s\nlevel: {rows: ['#.....']}\nkinds: {hen: {radius: 0.4}}\n");
    assert_int_equal(run_wits("run a.yaml --seconds 1 --save a.save")->status, 0);
    assert_contains(run_wits("run b.yaml --load a.save")->err, "it can be loaded with --edited");
    const command_result* result = run_wits("run b.yaml --load a.save --edited --seconds 0 --json");
    assert_contains(result->err, "a.save: note: agent 0 (hen) has moved to the nearest floor, from 0.5, 0, 0.5 to 1.4");
    assert_contains(result->out, "\"moved\": [{\"agent\": 0, \"from\": [0.5, 0, 0.5], \"to\": [1.4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_keep_their_places_and_speeds_and_walk_round_a_moved_wall),
        cmocka_unit_test(an_agent_is_not_moved_into_a_sealed_pocket_nor_out_of_its_own_cell),
        cmocka_unit_test(an_agent_under_a_new_obstacle_stays_in_its_room_behind_a_new_door),
        cmocka_unit_test(agents_from_a_wing_that_is_gone_do_not_land_on_each_other),
        cmocka_unit_test(agents_keep_their_storeys_when_a_new_one_is_built_below),
        cmocka_unit_test(an_agent_goes_beside_a_new_block_and_not_onto_it_but_rises_with_the_ground),
        cmocka_unit_test(a_baked_level_is_known_by_its_triangles_in_any_order_and_by_its_settings),
        cmocka_unit_test(an_agent_keeps_its_mind_and_its_home_and_memory_move_out_of_new_walls),
        cmocka_unit_test(the_command_tells_who_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
