// Traffic on links: queues, turns, capacity and landings.
#include "support/crowd/crowd_trial.h"
#include "support/support.h"

#include "base/maths.h"

#include <wits/load_scene.h>
#include <wits/save.h>

enum {
    MOST_CROSSERS = 40
};

typedef struct bridge {
    wits_level* level;
    wits_crowd* crowd;
    int count;
    wits_agent_id agents[MOST_CROSSERS];
    int most_on_link, stuck_count;
    float closest; // Of two that are on the floor.
} bridge;

static bool is_chasm(int x, int z) {
    (void)z;
    return x >= 15 && x < 21;
}

static bridge open_bridge_on(bool (*is_wall)(int x, int z), int capacity, bool is_crossed_by_game) {
    bridge self = {make_level(36, 16, is_wall, 1), .closest = INFINITY};
    wits_link_options options;
    wits_link_options_init(&options);
    options.capacity = capacity;
    options.is_crossed_by_game = is_crossed_by_game;
    assert_true(
        wits_level_add_link(self.level, (wits_vec3){14.4f, 0, 8}, (wits_vec3){21.6f, 0, 8}, &options, NULL).generation);
    self.crowd = wits_crowd_create(self.level, NULL, NULL);
    return self;
}

static bridge open_bridge(int capacity, bool is_crossed_by_game) {
    return open_bridge_on(is_chasm, capacity, is_crossed_by_game);
}

static void close_bridge(bridge* self) {
    wits_crowd_destroy(self->crowd);
    wits_level_destroy(self->level);
}

static wits_agent_id add_at(bridge* self, float x, float z) {
    return self->agents[self->count++] = wits_crowd_add(self->crowd, (wits_vec3){x, 0, z}, NULL, NULL);
}

static void add_crossers(bridge* self, int count, bool goes_back) {
    for (int i = 0; i < count; i++) {
        int row = i / 5;
        float x = 9 - 2 * (float)row;
        float z = 4 + 2 * (float)(i % 5);
        wits_crowd_set_goal(self->crowd, add_at(self, goes_back ? 36 - x : x, z),
                            (wits_vec3){goes_back ? x : 36 - x, 0, z});
    }
}

// Returns how many are still on their way.
static int step_bridge(bridge* self, int hz) {
    wits_vec3 positions[MOST_CROSSERS];
    wits_move moves[MOST_CROSSERS];
    int on_link = 0;
    int late = 0;
    assert_int_equal(wits_crowd_step(self->crowd, WITS_SECOND / hz, NULL), WITS_OK);
    assert_int_equal(wits_crowd_positions(self->crowd, self->agents, positions, self->count), WITS_OK);
    assert_int_equal(wits_crowd_move_states(self->crowd, self->agents, moves, self->count), WITS_OK);
    for (int i = 0; i < self->count; i++) {
        on_link += moves[i] == WITS_MOVE_ON_LINK;
        late += moves[i] != WITS_MOVE_ARRIVED && moves[i] != WITS_MOVE_IDLE;
        self->stuck_count += moves[i] == WITS_MOVE_STUCK;
        for (int k = 0; k < i; k++) {
            if (moves[i] != WITS_MOVE_ON_LINK && moves[k] != WITS_MOVE_ON_LINK) {
                self->closest =
                    wits_minf(self->closest, wits_distance(wits_ground(positions[i]), wits_ground(positions[k])));
            }
        }
    }
    self->most_on_link = wits_maxi(self->most_on_link, on_link);
    return late;
}

static void expect_all_across(bridge* self, int hz, int most_seconds) {
    for (int tick = 0; step_bridge(self, hz) > 0; tick++) {
        assert_between(tick, 0, most_seconds * hz);
    }
    assert_between(self->closest, 0.92 * 0.8, 10);
    assert_int_equal(self->stuck_count, 0);
    close_bridge(self);
}

TEST(two_crowds_take_turns_at_any_rate) {
    const int rates[] = {2, 10, 30, 120};
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        bridge self = open_bridge(WITS_AUTO, false);
        add_crossers(&self, 20, false);
        add_crossers(&self, 20, true);
        expect_all_across(&self, rates[i], 70);
        assert_between(self.most_on_link, 3, 9);
    }
}

TEST(a_link_takes_no_more_than_its_capacity) {
    for (int capacity = 1; capacity <= 2; capacity++) {
        bridge self = open_bridge(capacity, false);
        add_crossers(&self, 12, false);
        add_crossers(&self, 3, true);
        expect_all_across(&self, 30, 60);
        assert_int_equal(self.most_on_link, capacity);
    }
}

TEST(one_agent_is_not_starved_by_a_stream) {
    bridge self = open_bridge(2, false);
    add_crossers(&self, 25, false);
    wits_agent_id lone = add_at(&self, 33, 1);
    wits_crowd_set_goal(self.crowd, lone, (wits_vec3){14, 0, 1});
    for (int tick = 0; tick < 25 * 30; tick++) {
        step_bridge(&self, 30);
    }
    assert_int_equal(wits_crowd_move_state(self.crowd, lone), WITS_MOVE_ARRIVED);
    expect_all_across(&self, 30, 60);
}

TEST(a_landing_is_cleared_of_idlers_and_kept_off_those_who_cannot_move) {
    for (int is_paused = 0; is_paused <= 1; is_paused++) {
        bridge self = open_bridge(WITS_AUTO, false);
        for (int i = 0; i < (is_paused ? 1 : 15); i++) {
            int row = i / 5;
            wits_crowd_pause(
                self.crowd, add_at(&self, 21.6f + 0.85f * (float)row, 8 + 0.85f * (float)((i + 2) % 5 - 2)), is_paused);
        }
        add_crossers(&self, 5, false);
        expect_all_across(&self, 30, 30);
    }
}

TEST(the_game_takes_a_lift_full_across_and_they_land_apart) {
    const int capacities[] = {WITS_AUTO, 4};
    for (int i = 0; i < WITS_COUNT_OF(capacities); i++) {
        bridge self = open_bridge(capacities[i], true);
        add_crossers(&self, 8, false);
        for (int tick = 1; step_bridge(&self, 30) > 0; tick++) {
            assert_between(tick, 0, 70 * 30);
            for (int k = 0; tick % 180 == 0 && k < self.count; k++) {
                wits_crowd_finish_link(self.crowd, self.agents[k]);
            }
        }
        assert_int_equal(self.most_on_link, wits_maxi(capacities[i], 1));
        expect_all_across(&self, 30, 1);
    }
}

TEST(a_queue_goes_on_from_a_save_as_it_would_have) {
    bridge self = open_bridge(3, false);
    bridge other = open_bridge(WITS_AUTO, false);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    add_crossers(&self, 10, false);
    add_crossers(&self, 10, true);
    for (int tick = 0; tick < 900; tick++) {
        if (tick % 37 == 0) {
            assert_int_equal(wits_crowd_save(self.crowd, save, NULL), WITS_OK);
            assert_int_equal(wits_crowd_load(other.crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL),
                             WITS_OK);
        }
        step_bridge(&self, 30);
        step_bridge(&other, 30);
        assert_true(wits_crowd_hash(self.crowd) == wits_crowd_hash(other.crowd));
    }
    wits_buffer_destroy(save);
    close_bridge(&self);
    close_bridge(&other);
}

#define TWO_BANKS "scene: banks\nlevel: {rows: ['....##....']}\nkinds: {walker: {}, player: {moved_by_game: true}}\n"
#define FERRY "{name: ferry, from: [3.5, 0.5], to: [6.5, 0.5], crossed_by_game: true, capacity: 2}"

TEST(a_scene_names_a_link_for_the_game_to_cross_and_a_kind_for_it_to_move) {
    write_file("banks.yaml",
               TWO_BANKS "links: [" FERRY "]\nagents:\n  - {kind: walker, at: [1, 0.5], goal: [7.5, 0.5]}\n"
                         "  - {kind: player, at: [9.5, 0.5], goal: [8.5, 0.5]}\n");
    wits_scene* scene = wits_load_scene("banks.yaml", NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    wits_crowd* crowd = wits_world_crowd(world);
    for (int tick = 0; tick < 150; tick++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
    }
    wits_fixture_id link = wits_crowd_link(crowd, wits_world_agent_at(world, 0), NULL, NULL);
    assert_true(link.generation && link.index == wits_scene_link(scene, "ferry").index);
    assert_int_equal(wits_scene_link(scene, "raft").generation, 0);
    assert_int_equal(wits_crowd_reason(crowd, wits_world_agent_at(world, 0)), WITS_REASON_WAITING_FOR_GAME);
    assert_near(wits_crowd_position(crowd, wits_world_agent_at(world, 1)).x, 9.5, 0);
    assert_true(wits_crowd_desired_velocity(crowd, wits_world_agent_at(world, 1)).x < -1);
    wits_scene_destroy(scene);

    wits_error error;
    write_file("banks.yaml", TWO_BANKS "links:\n  - " FERRY "\n  - " FERRY "\n");
    assert_null(wits_load_scene("banks.yaml", NULL, &error));
    assert_string_equal(error.message, "another link is called 'ferry' already");
    assert_int_equal(error.line, 6);
}

static bool is_off_pier(int x, int z) {
    return is_chasm(x, z) || (x >= 11 && x < 25 && z != 7 && z != 8);
}

TEST(a_link_of_one_between_narrow_piers_does_not_jam) {
    for (int hz = 2; hz <= 30; hz += 28) {
        bridge self = open_bridge_on(is_off_pier, 1, false);
        add_crossers(&self, 12, false);
        add_crossers(&self, 12, true);
        for (int tick = 0; step_bridge(&self, hz) > 0; tick++) {
            assert_between(tick, 0, 120 * hz);
        }
        close_bridge(&self);
    }
}

TEST(a_landing_that_is_covered_or_crowded_is_passed) {
    bridge self = open_bridge(WITS_AUTO, false);
    wits_agent_options giant;
    wits_agent_options_init(&giant);
    giant.radius = 1.5f;
    wits_agent_id statue = wits_crowd_add(self.crowd, (wits_vec3){22.6f, 0, 8}, &giant, NULL);
    add_crossers(&self, 3, false);
    for (int i = 0; i < self.count; i++) {
        wits_crowd_set_goal(self.crowd, self.agents[i], (wits_vec3){33, 0, 4 + 2 * (float)i});
    }
    for (int tick = 0; step_bridge(&self, 30) > 0; tick++) {
        assert_between(tick, 0, 20 * 30);
    }
    assert_between(wits_crowd_position(self.crowd, statue).x, 22.59, 22.61);
    close_bridge(&self);

    self = open_bridge(WITS_AUTO, false);
    add_crossers(&self, 25, false);
    for (int i = 0; i < self.count; i++) {
        wits_crowd_set_goal(self.crowd, self.agents[i], (wits_vec3){23.6f, 0, 8});
    }
    expect_all_across(&self, 30, 45);
}

TEST(those_behind_one_who_halts_on_a_link_are_stuck) {
    bridge self = open_bridge(1, false);
    add_crossers(&self, 2, false);
    while (self.most_on_link == 0) {
        step_bridge(&self, 30);
    }
    int first = wits_crowd_move_state(self.crowd, self.agents[1]) == WITS_MOVE_ON_LINK;
    wits_crowd_pause(self.crowd, self.agents[first], true);
    for (int tick = 0; tick < 20 * 30; tick++) {
        step_bridge(&self, 30);
    }
    assert_int_equal(wits_crowd_move_state(self.crowd, self.agents[!first]), WITS_MOVE_STUCK);
    wits_crowd_pause(self.crowd, self.agents[first], false);
    for (int tick = 0; step_bridge(&self, 30) > 0; tick++) {
        assert_between(tick, 0, 20 * 30);
    }
    close_bridge(&self);
}

TEST(one_who_cannot_walk_does_not_get_on) {
    bridge self = open_bridge(WITS_AUTO, false);
    wits_agent_id lame = add_at(&self, 14.3f, 8);
    wits_crowd_set_goal(self.crowd, lame, (wits_vec3){30, 0, 8});
    wits_crowd_set_pace(self.crowd, lame, 0);
    for (int tick = 0; tick < 10 * 30; tick++) {
        step_bridge(&self, 30);
    }
    assert_int_equal(self.most_on_link, 0);
    close_bridge(&self);
}

TEST(riders_who_are_put_off_stand_apart) {
    bridge self = open_bridge(4, true);
    add_crossers(&self, 4, false);
    for (int tick = 0; self.most_on_link < 4; tick++) {
        assert_between(tick, 0, 20 * 30);
        step_bridge(&self, 30);
    }
    for (int i = 0; i < self.count; i++) {
        assert_int_equal(wits_crowd_cancel_link(self.crowd, self.agents[i]), WITS_OK);
        assert_between(wits_crowd_position(self.crowd, self.agents[i]).x, 11, 15);
    }
    expect_all_across(&self, 30, 1);
}

static bool is_ditch(int x, int z) {
    (void)z;
    return x == 10 || x == 11;
}

TEST(one_that_the_game_moves_does_not_walk_into_another_as_it_lands) {
    wits_level* level = make_level(30, 14, is_ditch, 1);
    wits_level_add_link(level, (wits_vec3){9, 0, 5}, (wits_vec3){13, 0, 5}, NULL, NULL);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.is_moved_by_game = true;
    wits_agent_id lander = wits_crowd_add(crowd, (wits_vec3){5, 0, 5}, &body, NULL);
    wits_vec3 post = {13.9f, 0, 5};
    wits_crowd_pause(crowd, wits_crowd_add(crowd, post, NULL, NULL), true);
    wits_crowd_set_goal(crowd, lander, (wits_vec3){25, 0, 5});
    for (int tick = 0; tick < 20 * 5; tick++) {
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 5, NULL), WITS_OK);
        wits_vec2 end = wits_add_scaled(wits_ground(wits_crowd_position(crowd, lander)),
                                        wits_ground(wits_crowd_desired_velocity(crowd, lander)), 0.2f);
        wits_crowd_set_position(crowd, lander, wits_lift(end, 0));
        assert_true(wits_distance(wits_ground(wits_crowd_position(crowd, lander)), wits_ground(post)) > 0.92f * 0.8f);
    }
    assert_int_equal(wits_crowd_move_state(crowd, lander), WITS_MOVE_ARRIVED);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_crowds_take_turns_at_any_rate),
        cmocka_unit_test(a_link_takes_no_more_than_its_capacity),
        cmocka_unit_test(one_agent_is_not_starved_by_a_stream),
        cmocka_unit_test(a_landing_is_cleared_of_idlers_and_kept_off_those_who_cannot_move),
        cmocka_unit_test(the_game_takes_a_lift_full_across_and_they_land_apart),
        cmocka_unit_test(a_queue_goes_on_from_a_save_as_it_would_have),
        cmocka_unit_test(a_scene_names_a_link_for_the_game_to_cross_and_a_kind_for_it_to_move),
        cmocka_unit_test(a_link_of_one_between_narrow_piers_does_not_jam),
        cmocka_unit_test(a_landing_that_is_covered_or_crowded_is_passed),
        cmocka_unit_test(those_behind_one_who_halts_on_a_link_are_stuck),
        cmocka_unit_test(one_who_cannot_walk_does_not_get_on),
        cmocka_unit_test(riders_who_are_put_off_stand_apart),
        cmocka_unit_test(one_that_the_game_moves_does_not_walk_into_another_as_it_lands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
