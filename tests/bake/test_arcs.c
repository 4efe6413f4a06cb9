// The arcs of links on a baked level, and agents that follow them.
#include "support/crowd/one_agent.h"
#include "support/nav/arcs.h"

#include <wits/load_scene.h>
#include <wits/save.h>

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

// A ground at 0 with a rail across it at x = 20, and a slab at 3 that ends at x = 10, with a hatch at x = 3 to 3.6.
static wits_level* make_yard(void) {
    solids made = {0};
    add_box(&made, xyz(0, -1, 0), xyz(26, 0, 10));
    add_box(&made, xyz(0, 2.7f, 0), xyz(3, 3, 10));
    add_box(&made, xyz(3.6f, 2.7f, 0), xyz(10, 3, 10));
    add_box(&made, xyz(20, 0, -1), xyz(20.1f, 1, 11));
    return level_of_solids(&made, WITS_AUTO, NULL);
}

static test_arc arc_of_added_link(wits_level* level, wits_vec3 from, wits_vec3 to) {
    wits_fixture_id link = wits_level_add_link(level, to, from, NULL, NULL);
    test_arc arc = {0};
    arc.count = wits_mesh_link_arc(wits_level_mesh(level, 0.4f, NULL), link, from, arc.points, WITS_MAX_ARC_POINTS);
    assert_true(arc.count >= 2 && wits_distance_squared_3d(arc.points[0], from) < 1e-6f);
    assert_true(wits_distance_squared_3d(arc.points[arc.count - 1], to) < 1e-6f);
    return arc;
}

TEST(off_a_ledge_an_arc_goes_out_and_then_down) {
    wits_level* level = make_yard();
    test_arc arc = arc_of_added_link(level, xyz(7, 3, 5), xyz(11.5f, 0, 5));
    assert_true(is_arc_clear(level, &arc, 0.4f, 0));
    for (int i = 1; i < arc.count; i++) {
        assert_true(arc.points[i].y <= arc.points[i - 1].y && arc.points[i].x >= arc.points[i - 1].x);
    }
    assert_false(is_arc_clear(level, &(test_arc){{arc.points[0], arc.points[arc.count - 1]}, 2}, 0.4f, 0));
    wits_level_destroy(level);
}

TEST(up_a_ledge_an_arc_rises_first) {
    wits_level* level = make_yard();
    test_arc arc = arc_of_added_link(level, xyz(10.5f, 0, 5), xyz(9, 3, 5));
    assert_true(is_arc_clear(level, &arc, 0.4f, 0));
    assert_true(arc.points[1].y > 0.5f && arc.points[1].x > 10.39f);
    wits_level_destroy(level);
}

TEST(over_a_rail_an_arc_is_a_parabola) {
    wits_level* level = make_yard();
    test_arc arc = arc_of_added_link(level, xyz(18, 0, 5), xyz(22, 0, 5));
    assert_true(is_arc_clear(level, &arc, 0.4f, 0));
    for (int i = 0; i < arc.count; i++) {
        float off_middle = (arc.points[i].x - 20) / 2;
        assert_near(arc.points[i].y, top_of_arc(&arc) * (1 - off_middle * off_middle), 1e-3);
    }
    wits_level_destroy(level);
}

static walk start_at(wits_level* level, wits_vec3 start, wits_vec3 goal, const wits_area_rules* rules) {
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.areas = rules;
    walk self = {level, wits_crowd_create(level, NULL, NULL), .event_counts = {0}};
    self.agent = wits_crowd_add(self.crowd, start, &body, NULL);
    assert_int_equal(wits_crowd_set_goal(self.crowd, self.agent, goal), WITS_OK);
    return self;
}

// Each step of the way is held against the level. A step cuts the corners of an arc, so the body is a little thinner.
static void walk_clear_to_goal(walk* self) {
    for (int tick = 0; tick < 2400 && move_of(self) != WITS_MOVE_ARRIVED; tick++) {
        test_arc step = {{wits_crowd_position(self->crowd, self->agent)}, 2};
        assert_int_equal(wits_crowd_step(self->crowd, WITS_SECOND / 120, NULL), WITS_OK);
        step.points[1] = wits_crowd_position(self->crowd, self->agent);
        assert_true(is_arc_clear(self->level, &step, 0.38f, 0));
        assert_true(wits_distance_squared_3d(step.points[0], step.points[1]) < 0.031f * 0.031f);
    }
    assert_int_equal(move_of(self), WITS_MOVE_ARRIVED);
}

TEST(an_agent_clears_the_level_on_added_links_and_on_found_ones) {
    walk self = start_at(make_yard(), xyz(5, 3, 2), xyz(24, 0, 8), NULL);
    wits_level_add_link(self.level, xyz(8, 3, 5), xyz(11, 0, 5), NULL, NULL);
    wits_level_add_link(self.level, xyz(19.5f, 0, 2), xyz(20.6f, 0, 2), NULL, NULL);
    walk_clear_to_goal(&self);
    end_walk(&self);
    wits_area_rules rules = jumping_rules(3, 1.2f, 0);
    self = start_at(make_yard(), xyz(5, 3, 2), xyz(24, 0, 8), &rules);
    walk_clear_to_goal(&self);
    end_walk(&self);
}

TEST(a_link_that_no_arc_clears_is_crossed_straight) {
    walk self = start_at(make_yard(), xyz(6, 0, 5), xyz(1, 3, 8), NULL);
    assert_int_equal(arc_of_added_link(self.level, xyz(3.3f, 0, 5), xyz(2, 3, 5)).count, 2);
    run_ticks(&self, 200);
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    assert_near(wits_crowd_position(self.crowd, self.agent).y, 3, 1e-3);
    end_walk(&self);
}

static void run_to_link(walk* self) {
    for (int tick = 0; tick < 300 && move_of(self) != WITS_MOVE_ON_LINK; tick++) {
        run_ticks(self, 1);
    }
    assert_int_equal(move_of(self), WITS_MOVE_ON_LINK);
}

static void count_arc_points(const wits_vec3* points, int count, wits_draw_role role, void* total) {
    (void)points;
    *(int*)total += role == WITS_DRAW_PATH ? count : 0;
}

TEST(a_game_can_cross_found_links_itself) {
    wits_area_rules rules = jumping_rules(3, 1.2f, 0);
    rules.are_jumps_crossed_by_game = true;
    walk self = start_at(make_yard(), xyz(5, 3, 2), xyz(24, 0, 8), &rules);
    for (wits_link_kind kind = WITS_LINK_DROP; kind <= WITS_LINK_JUMP; kind++) {
        assert_int_equal(wits_crowd_link_arc(self.crowd, self.agent, NULL, 0), 0);
        run_to_link(&self);
        run_ticks(&self, 60);
        wits_vec3 ends[2];
        assert_int_equal(wits_link_kind_of(wits_crowd_link(self.crowd, self.agent, &ends[0], &ends[1])), kind);
        test_arc arc = {0};
        arc.count = wits_crowd_link_arc(self.crowd, self.agent, arc.points, WITS_MAX_ARC_POINTS);
        assert_true(arc.count > 2 && is_arc_clear(self.level, &arc, 0.4f, 0));
        assert_memory_equal(&arc.points[0], &ends[0], sizeof ends[0]);
        assert_memory_equal(&arc.points[arc.count - 1], &ends[1], sizeof ends[1]);
        int drawn = 0;
        wits_crowd_draw_path(self.crowd, self.agent, &(wits_draw){sizeof(wits_draw), &drawn, .arc = count_arc_points});
        assert_int_equal(drawn, arc.count);
        assert_int_equal(wits_crowd_finish_link(self.crowd, self.agent), WITS_OK);
    }
    run_ticks(&self, 90);
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    end_walk(&self);
}

static wits_scene* load_rooftops(void) {
    wits_error error = {0};
    wits_scene* scene = wits_load_scene(WITS_CONTENT "/rooftops.yaml", NULL, &error);
    assert_string_equal(error.message, "");
    return scene;
}

static int count_on_links(wits_world* world) {
    int count = 0;
    for (int i = 0; i < wits_world_index_count(world); i++) {
        count += wits_crowd_move_state(wits_world_crowd(world), wits_world_agent_at(world, i)) == WITS_MOVE_ON_LINK;
    }
    return count;
}

TEST(a_save_or_a_snapshot_in_mid_air_goes_on_exactly) {
    wits_scene* scenes[] = {load_rooftops(), load_rooftops()};
    wits_world* world = wits_scene_world(scenes[0]);
    wits_world* copy = wits_scene_world(scenes[1]);
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    int in_air = 0;
    for (int tick = 0; tick < 600; tick++) {
        if (tick % 20 == 0) {
            assert_int_equal(wits_world_save(world, bytes, NULL), WITS_OK);
            assert_int_equal(
                wits_world_load(copy, wits_buffer_bytes(bytes), wits_buffer_size(bytes), WITS_FIT_EXACT, NULL),
                WITS_OK);
            in_air += count_on_links(copy);
        } else if (tick % 20 == 10) {
            assert_int_equal(wits_world_snapshot(copy, bytes, NULL), WITS_OK);
            assert_int_equal(wits_world_step(copy, WITS_SECOND, NULL), WITS_OK);
            assert_int_equal(wits_world_restore(copy, bytes, NULL), WITS_OK);
        }
        assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
        assert_int_equal(wits_world_step(copy, WITS_SECOND / 30, NULL), WITS_OK);
        assert_int_equal(wits_world_hash(copy), wits_world_hash(world));
    }
    assert_true(in_air > 5);
    wits_buffer_destroy(bytes);
    wits_scene_destroy(scenes[0]);
    wits_scene_destroy(scenes[1]);
}

// They all pass over one small crate.
TEST(forty_who_jump_spawn_on_the_ground_reach_a_roof_and_pass_the_check) {
    write_file("street.yaml", "scene: street\nlevel: " WITS_CONTENT "/rooftops.obj\n"
                              "kinds:\n  thief: {jump: {height: 1.2, distance: 2.5}}\n  faller: {drop: 3}\n"
                              "agents:\n  - {kind: thief, count: 40, goal: [23, 3, 5]}\n"
                              "  - {kind: faller, at: [9, 0, 15], goal: [23, 3, 5]}\n");
    wits_scene* scene = wits_load_scene("street.yaml", NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    for (int i = 0; i < 40; i++) {
        assert_near(wits_crowd_position(wits_world_crowd(world), wits_world_agent_at(world, i)).y, 0, 1e-3);
    }
    for (int tick = 0; tick < 1800; tick++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
    }
    for (int i = 0; i < 40; i++) {
        assert_near(wits_crowd_position(wits_world_crowd(world), wits_world_agent_at(world, i)).y, 3, 1e-3);
    }
    wits_scene_destroy(scene);
    const char* findings = run_wits("check street.yaml")->out;
    assert_contains(findings, "'faller'");
    assert_null(strstr(findings, "'thief'"));
}

TEST(a_pack_has_the_same_jumps_as_its_scene) {
    char hash[1 << 10];
    const command_result* result = run_wits("run " WITS_CONTENT "/rooftops.yaml --seconds 20 --json");
    assert_non_null(strstr(result->out, "\"hash\""));
    snprintf(hash, 28, "%s", strstr(result->out, "\"hash\""));
    assert_int_equal(run_wits("pack " WITS_CONTENT "/rooftops.yaml --output rooftops.pack")->status, 0);
    assert_contains(run_wits("run rooftops.pack --seconds 20 --json")->out, hash);
}

TEST(the_command_names_drops_and_jumps) {
    const char* ends = WITS_CONTENT "/viaduct.obj --from 15,3.5,5.5 --to 15,0,12";
    assert_contains(run_wits("path %s --drop 3.5", ends)->out, "1 drop");
    assert_contains(run_wits("path %s --drop 3.5 --json", ends)->out, "\"kind\": \"drop\", \"arc\": [[");
    assert_null(strstr(run_wits("path %s --json", ends)->out, "links"));
    assert_contains(run_wits("path %s --jump-height -1", ends)->err, "--jump-height");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(off_a_ledge_an_arc_goes_out_and_then_down),
        cmocka_unit_test(up_a_ledge_an_arc_rises_first),
        cmocka_unit_test(over_a_rail_an_arc_is_a_parabola),
        cmocka_unit_test(an_agent_clears_the_level_on_added_links_and_on_found_ones),
        cmocka_unit_test(a_link_that_no_arc_clears_is_crossed_straight),
        cmocka_unit_test(a_game_can_cross_found_links_itself),
        cmocka_unit_test(a_save_or_a_snapshot_in_mid_air_goes_on_exactly),
        cmocka_unit_test(forty_who_jump_spawn_on_the_ground_reach_a_roof_and_pass_the_check),
        cmocka_unit_test(a_pack_has_the_same_jumps_as_its_scene),
        cmocka_unit_test(the_command_names_drops_and_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
