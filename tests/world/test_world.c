// Agents coming and going, inputs, events, failures and memory.
#include "support/support.h"
#include "support/world/scene_run.h"

#include "base/maths.h"
#include "base/random.h"

TEST(a_chart_sees_its_inputs_and_the_game_its_actions) {
    write_file("teller.yaml",
               "chart: teller\nuses: agent\nactions: {tell: [health, home, target, time]}\nstates:\n"
               "  a: {transitions: [{on: hit, do: ['tell(health, home_distance, target_distance, time)']}]}\n");
    stage play = open_stage("kinds: {teller: {chart: teller.yaml, hunts: prey}, prey: {}}\n"
                            "agents: [{kind: teller, at: [5, 5], goal: [5, 9]}, {kind: prey, at: [30, 9]},\n"
                            "         {kind: prey, at: [12, 9]}, {kind: prey, at: [8, 9]}]\n");
    wits_world_hurt(play.world, agent_at(&play, 3), 100, (wits_agent_id){0});
    step_stage(&play, 91);
    assert_int_equal(wits_world_target(play.world, agent_at(&play, 0)).index, 2);
    wits_world_hurt(play.world, agent_at(&play, 0), 30, agent_at(&play, 1));
    wits_world_hurt(play.world, agent_at(&play, 0), -500, agent_at(&play, 1));
    step_stage(&play, 1);
    int count = 0;
    const wits_world_event* events = wits_world_events(play.world, &count);
    assert_int_equal(count, 2);
    assert_true(events[0].kind == WITS_WORLD_HIT && events[0].other.index == 1 && events[0].damage == 30);
    const double wanted[] = {70, 4, 7, 3};
    for (int i = 0; i < 4; i++) {
        assert_near(events[1].report->arguments[i], wanted[i], 0.03);
    }
    assert_near(wits_world_health(play.world, agent_at(&play, 0)), 100, 0);
    close_stage(&play);
}

TEST(a_failed_chart_is_named_and_the_others_go_on) {
    write_file("frail.yaml", "chart: frail\nuses: agent\nparams: {n: 1}\nvars: {x: 0}\nstates:\n"
                             "  a: {during: 'wander(1.0, 9.0, 9.0)', transitions: [{after: 0.5, to: b}]}\n"
                             "  b: {enter: [x = 1 / (x + n)], during: 'wander(1.0, 9.0, 9.0)'}\n");
    stage play = open_stage("kinds: {k: {chart: frail.yaml}}\n"
                            "agents: [{kind: k, at: [10, 10]}, {kind: k, at: [30, 10], params: {n: 0}}]\n");
    wits_error error;
    assert_int_equal(wits_world_step(play.world, WITS_SECOND, &error), WITS_FAILED);
    assert_contains(error.message, "agent 1 (k)");
    assert_contains(error.message, "zero");
    assert_int_equal(error.line, 7);
    step_stage(&play, 30);
    assert_true(distance_of(&play, 0, 10, 10) > 0.5f && distance_of(&play, 1, 30, 10) == 0);
    close_stage(&play);
}

#define BRAWL                                                                                            \
    "kinds:\n  guard: {" GUARD_CHART ", hunts: zombie, health: 20, weapon: {range: 3.5, active: 0.5}}\n" \
    "  zombie: {" ZOMBIE_CHART ", hunts: guard, weapon: {windup: 0.1, active: 0.5}}\n"                   \
    "routes: {rounds: [[5, 5], [35, 35]]}\n"                                                             \
    "agents: [{kind: guard, count: 5, route: rounds}, {kind: zombie, count: 40}]\n"

TEST(agents_come_and_go_during_play_and_nothing_is_left_open) {
    stage play = open_stage(BRAWL);
    wits_random random = wits_random_stream(1, 0);
    for (int tick = 0; tick < 3000; tick++) {
        step_stage(&play, 1);
        wits_agent_id old = agent_at(&play, (int)wits_random_below(&random, 45));
        int kind = wits_world_kind_of(play.world, old);
        assert_int_equal(wits_world_remove(play.world, old), WITS_OK);
        wits_vec3 place = {38 * wits_random_unit(&random) + 1, 0, 28 * wits_random_unit(&random) + 1};
        wits_agent_id fresh = wits_world_spawn(play.world, kind, place, NULL, NULL);
        assert_true(fresh.index == old.index && wits_world_is_alive(play.world, fresh));
        assert_true(wits_world_health(play.world, fresh) >= 20 && !wits_world_is_zone_live(play.world, fresh));
        assert_int_equal(wits_world_hurt(play.world, old, 1, old), WITS_STALE_ID);
    }
    for (int i = 0; i < 45; i++) {
        wits_world_remove(play.world, agent_at(&play, i));
    }
    step_stage(&play, 1);
    assert_true(play.counts[WITS_WORLD_DIED] > 100);
    assert_int_equal(play.counts[WITS_WORLD_ZONE_OPENED], play.counts[WITS_WORLD_ZONE_CLOSED]);
    assert_int_equal(play.reports[WITS_REPORT_ENTER], play.reports[WITS_REPORT_EXIT]);
    assert_int_equal(play.reports[WITS_REPORT_START], play.reports[WITS_REPORT_STOP]);
    close_stage(&play);
}

TEST(newcomers_land_in_their_area_and_clear_of_everyone) {
    stage play =
        open_stage("kinds: {big: {radius: 2}, small: {}}\n"
                   "agents: [{kind: big, at: [10, 10]}, {kind: small, count: 120, area: [[18, 2], [2, 18]]}]\n");
    for (int i = 1; i <= 120; i++) {
        wits_vec3 point = wits_crowd_position(play.crowd, agent_at(&play, i));
        assert_true(fabsf(point.x - 10) <= 8 && fabsf(point.z - 10) <= 8);
        for (int other = 0; other < i; other++) {
            assert_true(distance_of(&play, other, point.x, point.z) >= (other ? 0.8f : 2.4f));
        }
    }
    close_stage(&play);
}

static wits_scene* load_counted(counting_allocator* counter, int refuse_call, wits_error* error) {
    counting_allocator_init(counter, refuse_call);
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = &counter->allocator;
    return wits_load_scene(WITS_CONTENT "/courtyard.yaml", &options, error);
}

TEST(any_allocation_may_fail_while_loading_or_running) {
    counting_allocator counter = {0};
    for (int call = 1; counter.calls >= call - 1; call++) {
        wits_error error = {0};
        wits_scene* scene = load_counted(&counter, call, &error);
        int failed_steps = 0;
        for (int tick = 0; scene && tick < 100; tick++) {
            failed_steps += wits_world_step(wits_scene_world(scene), WITS_SECOND / 5, &error) != WITS_OK;
        }
        assert_true(failed_steps <= 1);
        assert_int_equal(error.status, !scene || failed_steps ? WITS_NO_MEMORY : WITS_OK);
        wits_scene_destroy(scene);
        assert_int_equal(counter.live_bytes, 0);
    }
}

TEST(steps_in_a_steady_state_allocate_nothing) {
    counting_allocator counter;
    wits_scene* scene = load_counted(&counter, 0, NULL);
    int calls = 0;
    for (int tick = 0; tick < 40000; tick++) {
        calls = tick == 30000 ? counter.calls : calls;
        assert_int_equal(wits_world_step(wits_scene_world(scene), WITS_SECOND / 30, NULL), WITS_OK);
    }
    assert_int_equal(counter.calls, calls);
    wits_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chart_sees_its_inputs_and_the_game_its_actions),
        cmocka_unit_test(a_failed_chart_is_named_and_the_others_go_on),
        cmocka_unit_test(agents_come_and_go_during_play_and_nothing_is_left_open),
        cmocka_unit_test(newcomers_land_in_their_area_and_clear_of_everyone),
        cmocka_unit_test(any_allocation_may_fail_while_loading_or_running),
        cmocka_unit_test(steps_in_a_steady_state_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
