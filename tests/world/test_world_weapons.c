// Swings, damage zones and health.
#include "support/support.h"
#include "support/world/scene_run.h"

#include "base/core.h"

#define FIGHTERS(weapon) \
    "kinds:\n  dummy: {health: 1000}\n  fighter: {chart: fighter.yaml, hunts: dummy, weapon: {" weapon "}}\n"
#define ONE_DUMMY "agents: [{kind: fighter, at: [10, 10]}, {kind: dummy, at: [10, 11]}]\n"

static stage open_fight(const char* text) {
    write_file("fighter.yaml", "chart: fighter\nuses: agent\nevents: [stun, recover, quit]\nstates:\n"
                               "  fighting:\n    during: attack()\n"
                               "    transitions: [{on: stun, to: stunned}, {on: quit, to: gone}]\n"
                               "  stunned: {transitions: [{on: recover, to: fighting}]}\n"
                               "  gone: {final: true}\n");
    return open_stage(text);
}

static void tell_fighter(stage* play, const char* event) {
    wits_instance_id instance;
    wits_instances* instances = wits_world_instance(play->world, agent_at(play, 0), &instance);
    int number = wits_chart_find(wits_world_kind_chart(play->world, 1), WITS_EVENT, event, NULL);
    assert_int_equal(wits_instances_send(instances, instance, number, 0, NULL, NULL), WITS_OK);
}

static bool is_live(const stage* play) {
    return wits_world_is_zone_live(play->world, agent_at(play, 0));
}

TEST(the_zone_is_live_for_its_part_of_the_swing_and_hurts_once) {
    stage play = open_fight(FIGHTERS("damage: 5, windup: 0.4, active: 0.2") ONE_DUMMY);
    for (int tick = 1; tick <= 60; tick++) {
        step_stage(&play, 1);
        assert_int_equal(is_live(&play), tick % 30 > 12 && tick % 30 < 18);
        assert_near(wits_world_health(play.world, agent_at(&play, 1)), 1000 - 5 * ((tick > 12) + (tick > 42)), 0);
    }
    close_stage(&play);
}

TEST(the_rate_of_blows_is_the_same_at_any_step_size) {
    const int rates[] = {1, 7, 30, 240};
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        stage play = open_fight(FIGHTERS("damage: 1, cooldown: 0.25, windup: 0.1") ONE_DUMMY);
        for (int tick = 0; tick < 10 * rates[i]; tick++) {
            wits_world_step(play.world, WITS_SECOND / rates[i], NULL);
        }
        assert_near(wits_world_health(play.world, agent_at(&play, 1)), 960, 0);
        close_stage(&play);
    }
}

TEST(a_swing_hurts_all_within_its_range_and_arc) {
    stage play = open_fight(
        FIGHTERS("range: 3, arc: 90") "agents:\n  - {kind: fighter, at: [10, 10]}\n"
                                      "  - {kind: dummy, at: [10, 11]}\n  - {kind: dummy, at: [11, 12]}\n"
                                      "  - {kind: dummy, at: [12, 11]}\n  - {kind: dummy, at: [10, 13.1]}\n");
    step_stage(&play, 20);
    for (int i = 1; i <= 4; i++) {
        assert_near(wits_world_health(play.world, agent_at(&play, i)), i <= 2 ? 990 : 1000, 0);
    }
    close_stage(&play);
}

TEST(leaving_and_coming_back_does_not_skip_the_cooldown) {
    stage play = open_fight(FIGHTERS("damage: 1") ONE_DUMMY);
    for (int tick = 0; tick < 60; tick++) {
        step_stage(&play, 1);
        tell_fighter(&play, "stun");
        tell_fighter(&play, "recover");
    }
    assert_int_equal(play.counts[WITS_WORLD_HIT], 2);
    close_stage(&play);
}

TEST(however_an_attack_is_interrupted_its_zone_closes_and_exits_equal_entries) {
    for (int way = 0; way < 4; way++) {
        stage play = open_fight(FIGHTERS("windup: 0.1, active: 0.8") ONE_DUMMY);
        wits_agent_id fighter = agent_at(&play, 0);
        step_stage(&play, 10);
        assert_true(is_live(&play));
        if (way < 2) {
            tell_fighter(&play, way ? "quit" : "stun");
        } else if (way == 2) {
            wits_world_hurt(play.world, fighter, 1000, (wits_agent_id){0});
        } else {
            wits_world_remove(play.world, fighter);
        }
        step_stage(&play, 60);
        assert_false(wits_world_is_zone_live(play.world, fighter));
        assert_true(play.counts[WITS_WORLD_ZONE_OPENED] == 1 && play.counts[WITS_WORLD_ZONE_CLOSED] == 1);
        assert_int_equal(play.counts[WITS_WORLD_HIT], 1 + (way == 2));
        wits_world_remove(play.world, fighter);
        step_stage(&play, 1);
        assert_int_equal(play.reports[WITS_REPORT_EXIT], play.reports[WITS_REPORT_ENTER]);
        assert_true(play.reports[WITS_REPORT_START] == 1 && play.reports[WITS_REPORT_STOP] == 1);
        close_stage(&play);
    }
}

TEST(the_games_animation_switches_an_animated_zone) {
    stage play = open_fight(FIGHTERS("animated: true") ONE_DUMMY);
    wits_agent_id fighter = agent_at(&play, 0);
    step_stage(&play, 10);
    assert_true(play.counts[WITS_WORLD_SWING] == 1 && play.counts[WITS_WORLD_HIT] == 0);
    wits_world_set_zone(play.world, fighter, true);
    step_stage(&play, 10);
    assert_true(is_live(&play) && play.counts[WITS_WORLD_HIT] == 1);
    wits_world_set_zone(play.world, fighter, false);

    step_stage(&play, 15); // Into the next swing, whose zone opens and closes between two steps.
    wits_world_set_zone(play.world, fighter, true);
    wits_world_set_zone(play.world, fighter, false);
    step_stage(&play, 1);
    assert_int_equal(play.counts[WITS_WORLD_HIT], 2);

    tell_fighter(&play, "stun");
    step_stage(&play, 1);
    assert_int_equal(wits_world_set_zone(play.world, fighter, true), WITS_OK);
    assert_false(is_live(&play));
    assert_int_equal(wits_world_set_zone(play.world, agent_at(&play, 1), true), WITS_INVALID);
    close_stage(&play);
}

TEST(two_who_strike_each_other_at_once_both_fall) {
    stage play = open_fight("kinds: {duellist: {chart: fighter.yaml, hunts: duellist, weapon: {damage: 100}}}\n"
                            "agents: [{kind: duellist, at: [10, 10]}, {kind: duellist, at: [10, 11]}]\n");
    step_stage(&play, 1);
    assert_int_equal(play.counts[WITS_WORLD_DIED], 2);
    close_stage(&play);
}

TEST(with_no_weapon_an_attack_does_no_harm) {
    stage play = open_fight("kinds: {dummy: {}, fighter: {chart: fighter.yaml, hunts: dummy}}\n" ONE_DUMMY);
    step_stage(&play, 60);
    assert_true(play.counts[WITS_WORLD_SWING] == 2 && play.counts[WITS_WORLD_HIT] == 0);
    close_stage(&play);
}

TEST(a_blow_that_is_due_before_a_timer_ends_the_attack_lands_at_any_rate) {
    write_file("fighter.yaml", "chart: jab\nuses: agent\nstates:\n  rest: {transitions: [{after: 1.01, to: jab}]}\n"
                               "  jab: {during: attack(), transitions: [{after: 0.22, to: rest}]}\n");
    static const int rates[] = {2, 20, 30, 240};
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        stage play = open_stage(FIGHTERS("damage: 1, windup: 0.2, cooldown: 0.5") ONE_DUMMY);
        for (int tick = 0; tick < 60 * rates[i]; tick++) {
            wits_world_step(play.world, WITS_SECOND / rates[i], NULL);
        }
        assert_true(wits_world_health(play.world, agent_at(&play, 1)) == 1000 - 48);
        close_stage(&play);
    }
}

TEST(a_kinds_weapon_is_read_back_and_its_swing_decides_nothing) {
    stage plain = open_fight(FIGHTERS("range: 3, windup: 0.25") ONE_DUMMY);
    stage play = open_fight(FIGHTERS("range: 3, windup: 0.25, swing: 2") ONE_DUMMY);
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    assert_false(wits_world_kind_weapon(play.world, 0, &weapon) || wits_world_kind_weapon(play.world, 2, &weapon));
    assert_true(wits_world_kind_weapon(play.world, 1, &weapon));
    assert_true(weapon.swing == 2 && weapon.range == 3 && weapon.windup == 0.25 && weapon.damage == 10);
    assert_true(wits_world_kind_weapon(plain.world, 1, &weapon) && weapon.swing == 0);
    assert_int_equal(wits_world_hash(play.world), wits_world_hash(plain.world));

    wits_kind_options options;
    wits_kind_options_init(&options);
    options.weapon = &weapon;
    weapon.swing = -1;
    assert_int_equal(wits_world_add_kind(play.world, "odd", &options, NULL), -1);
    close_stage(&plain);
    close_stage(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_zone_is_live_for_its_part_of_the_swing_and_hurts_once),
        cmocka_unit_test(the_rate_of_blows_is_the_same_at_any_step_size),
        cmocka_unit_test(a_swing_hurts_all_within_its_range_and_arc),
        cmocka_unit_test(leaving_and_coming_back_does_not_skip_the_cooldown),
        cmocka_unit_test(however_an_attack_is_interrupted_its_zone_closes_and_exits_equal_entries),
        cmocka_unit_test(the_games_animation_switches_an_animated_zone),
        cmocka_unit_test(a_kinds_weapon_is_read_back_and_its_swing_decides_nothing),
        cmocka_unit_test(two_who_strike_each_other_at_once_both_fall),
        cmocka_unit_test(with_no_weapon_an_attack_does_no_harm),
        cmocka_unit_test(a_blow_that_is_due_before_a_timer_ends_the_attack_lands_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
