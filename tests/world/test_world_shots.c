// Shots, projectiles, magazines, several weapons, and setting health.
#include "support/support.h"
#include "support/world/scene_run.h"

#include <wits/save.h>

#include "base/core.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SHOOTER(weapon)                                                                    \
    "kinds:\n  dummy: {health: 1000, speed: 4}\n  friend: {health: 1000, team: shooter}\n" \
    "  bystander: {health: 1000}\n  shooter: {chart: shooter.yaml, hunts: dummy, speed: 0, " weapon "}\n"
#define AGENTS(more) "agents: [{kind: shooter, at: [5, 10], facing: [1, 0]}, " more "]\n"
#define FAR_DUMMY "{kind: dummy, at: [25, 10]}"
#define SWORD_AND_BOW "weapons: {bow: {damage: 1, range: 30, speed: 40, magazine: 3}, sword: {damage: 100, range: 2}}"

static void write_shooter(void) {
    write_file("shooter.yaml", "chart: shooter\nuses: agent\nevents: [top_up]\nstates:\n"
                               "  firing:\n    during: attack()\n"
                               "    transitions: [{on: top_up, do: reload()}]\n");
}

static stage open_range(const char* text) {
    write_shooter();
    return open_stage(text);
}

static float loss_of(const stage* play, int index) {
    return 1000 - wits_world_health(play->world, agent_at(play, index));
}

static void tell_shooter(stage* play, const char* event) {
    wits_instance_id instance;
    wits_instances* instances = wits_world_instance(play->world, agent_at(play, 0), &instance);
    int number = wits_chart_find(wits_instances_chart(instances), WITS_EVENT, event, NULL);
    assert_int_equal(wits_instances_send(instances, instance, number, 0, NULL, NULL), WITS_OK);
}

typedef struct tally {
    int counts[WITS_SHOT_SPENT + 1];
    wits_shot_event last;
} tally;

static tally run_for(stage* play, double seconds, int rate) {
    tally shots = {0};
    for (int tick = 0; tick < seconds * rate; tick++) {
        assert_int_equal(wits_world_step(play->world, WITS_SECOND / rate, NULL), WITS_OK);
        int count = 0;
        const wits_shot_event* events = wits_world_shots(play->world, &count);
        for (int i = 0; i < count; i++) {
            shots.counts[events[i].kind]++;
            shots.last = events[i];
        }
    }
    return shots;
}

TEST(a_weapon_that_hits_its_target_hurts_nobody_else_and_holds_its_fire_out_of_range) {
    stage play =
        open_range(SHOOTER("weapon: {range: 30, hits: target}") AGENTS("{kind: dummy, at: [15, 10]}, " FAR_DUMMY));
    tally shots = run_for(&play, 3, 30);
    assert_true(loss_of(&play, 1) == 30 && loss_of(&play, 2) == 0);
    assert_true(shots.counts[WITS_SHOT_FIRED] == 3 && shots.counts[WITS_SHOT_HIT_AGENT] == 3);
    assert_true(shots.last.victim.index == 1 && shots.last.projectile.id == 3);
    close_stage(&play);

    play = open_range(SHOOTER("weapon: {range: 19, hits: target}") AGENTS(FAR_DUMMY));
    step_stage(&play, 60);
    assert_int_equal(play.counts[WITS_WORLD_SWING], 0);
    close_stage(&play);
}

TEST(a_weapon_that_hits_all_tells_of_no_shots) {
    stage play = open_range(SHOOTER("weapon: {range: 30}") AGENTS(FAR_DUMMY));
    assert_int_equal(run_for(&play, 2, 30).counts[WITS_SHOT_FIRED], 0);
    assert_near(loss_of(&play, 1), 20, 0);
    close_stage(&play);
}

TEST(a_projectile_takes_its_time_and_outlives_its_shooter) {
    stage play =
        open_range(SHOOTER("weapon: {range: 30, speed: 10}") AGENTS("{kind: friend, at: [20, 10]}, " FAR_DUMMY));
    step_stage(&play, 15);
    wits_projectile listed[2];
    assert_int_equal(wits_world_projectiles(play.world, listed, 2), 1);
    assert_near(listed[0].position.x, 10, 0.05);
    assert_near(listed[0].velocity.x, 10, 0.05);
    wits_world_remove(play.world, agent_at(&play, 0));
    step_stage(&play, 42);
    assert_near(loss_of(&play, 2), 0, 0);
    tally shots = run_for(&play, 0.1, 30);
    assert_true(loss_of(&play, 1) == 0 && loss_of(&play, 2) == 10);
    assert_near(shots.last.projectile.position.x, 24.6, 0.01);
    assert_int_equal(wits_world_projectiles(play.world, NULL, 0), 0);
    close_stage(&play);
}

TEST(a_shot_leads_a_walker_and_arcs_to_it_at_any_step_size) {
    const int rates[] = {2, 10, 30, 240};
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        stage play = open_range(SHOOTER("weapon: {range: 35, speed: 25, gravity: 9.8, windup: 1, cooldown: 9}")
                                    AGENTS("{kind: dummy, at: [30, 2], goal: [30, 28]}"));
        tally shots = run_for(&play, 3, rates[i]);
        assert_near(loss_of(&play, 1), 10, 0);
        assert_true(shots.last.projectile.velocity.y < -3 && shots.last.projectile.position.z > 8);
        close_stage(&play);
    }
}

TEST(a_target_that_steps_aside_is_missed) {
    stage play = open_range(SHOOTER("weapon: {range: 21, speed: 10, cooldown: 9}") AGENTS(FAR_DUMMY));
    step_stage(&play, 10);
    wits_crowd_set_goal(play.crowd, agent_at(&play, 1), (wits_vec3){25, 0, 13});
    tally shots = run_for(&play, 5, 30);
    assert_true(loss_of(&play, 1) == 0 && shots.counts[WITS_SHOT_HIT_LEVEL] == 1);
    close_stage(&play);
}

TEST(no_speed_takes_a_projectile_through_a_thin_door_or_a_body) {
    const char* const speeds[] = {"10", "30", "3000", "10000000"};
    for (int i = 0; i < 2 * WITS_COUNT_OF(speeds); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 SHOOTER("weapon: {range: 30, speed: %s, windup: 0.5, cooldown: 9}") AGENTS(FAR_DUMMY), speeds[i / 2]);
        stage play = open_range(text);
        step_stage(&play, 5);
        if (i % 2) {
            wits_shape door = wits_box_shape((wits_vec3){15, 0, 10}, 0.01f, 10);
            assert_true(wits_level_add_obstacle(wits_scene_level(play.scene), door, NULL).generation);
        }
        tally shots = run_for(&play, 3, 30);
        assert_int_equal(shots.last.kind, i % 2 ? WITS_SHOT_HIT_LEVEL : WITS_SHOT_HIT_AGENT);
        assert_near(shots.last.projectile.position.x, i % 2 ? 15 : 24.6, 0.02);
        close_stage(&play);
    }
}

TEST(no_stray_shot_leaves_a_walled_field) {
    stage play = open_range(SHOOTER(
        "weapon: {damage: 0, range: 90, speed: 300, gravity: 9.8, spread: 180, cooldown: 0.001}") AGENTS(FAR_DUMMY));
    int impacts = 0;
    for (int tick = 0; tick < 90; tick++) {
        step_stage(&play, 1);
        int count = 0;
        const wits_shot_event* events = wits_world_shots(play.world, &count);
        for (int i = 0; i < count; i++) {
            wits_vec3 point = events[i].projectile.position;
            assert_between(point.x, -0.01, 40.01);
            assert_between(point.z, -0.01, 40.01);
            assert_true(point.y > -0.01f);
            impacts += events[i].kind == WITS_SHOT_HIT_LEVEL;
        }
    }
    assert_true(impacts > 2000);
    close_stage(&play);
}

// A balcony 3 high stands over the end of a yard, from x = 0 to 8.
static float loss_on_two_storeys(const char* weapon, const char* dummy_at) {
    write_shooter();
    write_file("storeys.obj", "v 0 0 0\nv 0 0 12\nv 24 0 12\nv 24 0 0\nv 0 3 0\nv 0 3 12\nv 8 3 12\nv 8 3 0\n"
                              "f 1 2 3 4\nf 5 6 7 8\n");
    char text[512];
    snprintf(text, sizeof text,
             "scene: s\nlevel: storeys.obj\n" SHOOTER("weapon: {%s}") "agents: [{kind: shooter, at: [7, 3, 6]}, "
                                                                      "{kind: dummy, at: %s}]\n",
             weapon, dummy_at);
    stage play = {.scene = wits_load_scene(write_file("storeys.yaml", text), NULL, NULL)};
    assert_non_null(play.scene);
    play.world = wits_scene_world(play.scene);
    run_for(&play, 0.9, 30);
    float loss = loss_of(&play, 1);
    wits_scene_destroy(play.scene);
    return loss;
}

TEST(a_weapon_reaches_down_from_a_balcony_and_not_through_its_floor) {
    assert_near(loss_on_two_storeys("range: 20, speed: 30, gravity: 9.8", "[18, 0, 6]"), 10, 0);
    assert_near(loss_on_two_storeys("range: 20, speed: 30", "[6, 0, 6]"), 0, 0);
    assert_near(loss_on_two_storeys("range: 5", "[7, 0, 6]"), 0, 0);
    // They are 4 apart on the ground, and the gap between their bodies adds to that.
    assert_near(loss_on_two_storeys("range: 4.05", "[11, 0, 6]"), 0, 0);
    assert_near(loss_on_two_storeys("range: 4.5", "[11, 0, 6]"), 10, 0);
}

TEST(an_archer_under_a_ceiling_walks_until_its_arc_is_clear) {
    write_shooter();
    write_file("porch.obj", "v 0 0 0\nv 0 0 12\nv 40 0 12\nv 40 0 0\nv 0 3 0\nv 0 3 12\nv 12 3 12\nv 12 3 0\n"
                            "f 1 2 3 4\nf 5 6 7 8\n");
    const char* text = "scene: s\nlevel: porch.obj\nkinds:\n  dummy: {health: 1000}\n"
                       "  archer: {chart: shooter.yaml, hunts: dummy, weapon: {range: 30, speed: 18, gravity: 9.8}}\n"
                       "agents: [{kind: archer, at: [2, 0, 6]}, {kind: dummy, at: [30, 0, 6]}]\n";
    stage play = {.scene = wits_load_scene(write_file("porch.yaml", text), NULL, NULL)};
    assert_non_null(play.scene);
    play.world = wits_scene_world(play.scene);
    tally shots = run_for(&play, 10, 30);
    assert_int_equal(shots.counts[WITS_SHOT_HIT_LEVEL], 0);
    assert_true(shots.counts[WITS_SHOT_HIT_AGENT] >= 5);
    wits_scene_destroy(play.scene);
}

TEST(a_bystander_stops_a_shot_and_a_friend_does_only_with_friendly_fire) {
    const struct {
        const char *weapon, *between;
        float its_loss, targets_loss;
    } cases[] = {{"speed: 50", "bystander", 10, 0},
                 {"speed: 50", "friend", 0, 10},
                 {"speed: 50, friendly_fire: true", "friend", 10, 0},
                 {"spread: 0.1, friendly_fire: true", "friend", 10, 0},
                 {"hits: all", "friend", 0, 10},
                 {"hits: all", "bystander", 0, 10},
                 {"friendly_fire: true", "friend", 10, 10}};
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, SHOOTER("weapon: {range: 30, %s}") AGENTS("{kind: %s, at: [15, 10]}, " FAR_DUMMY),
                 cases[i].weapon, cases[i].between);
        stage play = open_range(text);
        step_stage(&play, 25);
        assert_near(loss_of(&play, 1), cases[i].its_loss, 0);
        assert_near(loss_of(&play, 2), cases[i].targets_loss, 0);
        assert_near(wits_world_health(play.world, agent_at(&play, 0)), 100, 0);
        close_stage(&play);
    }
}

// A cone of 4 degrees is a disc of radius 0.7 at 20 units, and a body 0.8 wide covers 68% of that.
TEST(spread_misses_its_share_and_the_same_shots_at_any_step_size) {
    const int rates[] = {5, 30, 120};
    float losses[WITS_COUNT_OF(rates)];
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        stage play = open_range(SHOOTER("weapon: {damage: 1, range: 30, spread: 4, cooldown: 0.01}") AGENTS(FAR_DUMMY));
        tally shots = run_for(&play, 10, rates[i]);
        losses[i] = loss_of(&play, 1);
        assert_int_equal(shots.counts[WITS_SHOT_FIRED], 1000);
        assert_int_equal(shots.counts[WITS_SHOT_SPENT] + shots.counts[WITS_SHOT_HIT_LEVEL] + (int)losses[i], 1000);
        assert_between(losses[i], 630, 730);
        assert_near(losses[i], losses[0], 0);
        close_stage(&play);
    }
}

// Three shots take 0.2 s, and with the reload a cycle takes 1.25 s.
TEST(an_empty_magazine_is_reloaded_at_any_step_size) {
    const int rates[] = {1, 7, 30, 240};
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        stage play = open_range(SHOOTER("weapon: {damage: 1, range: 30, hits: target, cooldown: 0.1, magazine: 3, "
                                        "reload: 1.05}") AGENTS(FAR_DUMMY));
        run_for(&play, 10, rates[i]);
        assert_near(loss_of(&play, 1), 24, 0);
        close_stage(&play);
    }
}

TEST(a_chart_reloads_early_and_a_pause_holds_the_reload) {
    stage play = open_range(SHOOTER("weapon: {range: 30, hits: target, magazine: 5, reload: 2}") AGENTS(FAR_DUMMY));
    wits_agent_id shooter = agent_at(&play, 0);
    step_stage(&play, 45);
    assert_int_equal(wits_world_rounds(play.world, shooter), 3);
    tell_shooter(&play, "top_up");
    step_stage(&play, 30);
    tell_shooter(&play, "top_up");
    wits_world_pause(play.world, shooter, true);
    step_stage(&play, 100);
    wits_world_pause(play.world, shooter, false);
    step_stage(&play, 29);
    assert_true(wits_world_rounds(play.world, shooter) == 3 && loss_of(&play, 1) == 20);
    step_stage(&play, 1);
    assert_int_equal(wits_world_rounds(play.world, shooter), 5);
    step_stage(&play, 1);
    assert_true(wits_world_rounds(play.world, shooter) == 4 && play.counts[WITS_WORLD_REFILL] == 1);
    close_stage(&play);
}

TEST(a_chart_reads_its_rounds_and_its_range) {
    write_file("shooter.yaml", "chart: shooter\nuses: agent\nstates:\n"
                               "  waiting: {transitions: [{when: target_in_range and rounds == 2, to: firing}]}\n"
                               "  firing: {during: attack(), transitions: [{when: reloading, to: hiding}]}\n"
                               "  hiding: {transitions: [{when: rounds > 0, to: done}]}\n  done:\n");
    stage play = open_stage(SHOOTER("weapon: {range: 10, hits: target, magazine: 2}")
                                AGENTS("{kind: dummy, at: [25, 10], goal: [12, 10]}"));
    step_until(&play, 0, "firing");
    assert_between(distance_of(&play, 1, 5, 10), 9.5, 10);
    step_until(&play, 0, "hiding");
    assert_near(loss_of(&play, 1), 20, 0);
    step_until(&play, 0, "done");
    close_stage(&play);
}

TEST(an_agent_uses_the_weapon_that_fits_the_distance_unless_it_is_told) {
    stage play = open_range(SHOOTER(SWORD_AND_BOW) AGENTS("{kind: dummy, at: [15, 10], goal: [6.5, 10]}"));
    wits_agent_id shooter = agent_at(&play, 0);
    step_stage(&play, 45);
    assert_true(wits_world_weapon(play.world, shooter) == 0 && loss_of(&play, 1) == 2);
    step_stage(&play, 60);
    assert_true(wits_world_weapon(play.world, shooter) == 1 && loss_of(&play, 1) > 100);
    assert_int_equal(wits_world_equip(play.world, shooter, 0), WITS_OK);
    float before = loss_of(&play, 1);
    step_stage(&play, 60);
    assert_between(loss_of(&play, 1) - before, 1, 2);
    assert_int_equal(wits_world_equip(play.world, shooter, 2), WITS_INVALID);
    assert_int_equal(wits_world_equip(play.world, shooter, -1), WITS_OK);
    step_stage(&play, 1);
    assert_int_equal(wits_world_weapon(play.world, shooter), 1);
    close_stage(&play);
}

TEST(a_chart_picks_a_weapon_by_name) {
    write_file("shooter.yaml", "chart: shooter\nuses: agent\nenums: {weapon: [sword, bow]}\nstates:\n"
                               "  first: {enter: equip(bow), during: attack(), transitions: [{after: 1.5, to: then}]}\n"
                               "  then: {enter: equip_best(), during: attack()}\n");
    stage play = open_stage(SHOOTER(SWORD_AND_BOW) AGENTS("{kind: dummy, at: [6.5, 10]}"));
    step_stage(&play, 75);
    assert_near(loss_of(&play, 1), 102, 0);
    write_file("shooter.yaml",
               "chart: shooter\nuses: agent\nenums: {weapon: [axe]}\nstates: {a: {enter: equip(axe)}}\n");
    wits_error error;
    assert_int_equal(wits_scene_reload(play.scene, &error), WITS_INVALID);
    assert_contains(error.message, "unknown weapon 'axe'");
    close_stage(&play);
}

static void assert_refuses(const char* kind, const char* message) {
    char text[512];
    snprintf(text, sizeof text, "scene: s\nlevel: {rows: [...]}\nkinds:\n  a: {%s}\n", kind);
    wits_error error;
    assert_null(wits_load_scene(write_file("wrong.yaml", text), NULL, &error));
    assert_contains(error.message, message);
    assert_true(error.line > 0);
}

TEST(wrong_weapons_are_refused_with_the_cause) {
    assert_refuses("weapon: {hits: some}", "all or target");
    assert_refuses("weapon: {hits: all, speed: 3}", "cannot hit all");
    assert_refuses("weapon: {gravity: 3}", "needs a speed");
    assert_refuses("weapon: {gravity: 10, speed: 10, range: 11}", "carries 10");
    assert_refuses("weapon: {reload: 3}", "magazine");
    assert_refuses("weapon: {}, weapons: {}", "not both");
    assert_refuses("weapons: {a: , b: , c: , d: , e: , f: , g: , h: , i: }", "up to 8");
    write_file("picker.yaml", "chart: c\nuses: agent\nenums: {weapon: [swrod]}\nstates: {a: {enter: equip(swrod)}}\n");
    assert_refuses("chart: picker.yaml, weapons: {sword: }", "'sword'");
    write_file("picker.yaml", "chart: c\nuses: agent\nstates: {a: {enter: equip(sword)}}\n");
    assert_refuses("chart: picker.yaml, weapons: {sword: }", "enums: {weapon:");
}

TEST(a_shot_is_heard_as_far_as_its_loudness_carries) {
    for (int loudness = 0; loudness <= 4; loudness += 2) {
        char text[512];
        snprintf(
            text, sizeof text,
            SHOOTER("weapon: {range: 30, hits: target, loudness: %d}") "  ear: {hearing: 5, hunts: shooter}\n" AGENTS(
                "{kind: ear, at: [5, 25]}, " FAR_DUMMY),
            loudness);
        stage play = open_range(text);
        step_stage(&play, 10);
        assert_int_equal(wits_senses_recall(wits_world_senses(play.world), agent_at(&play, 1), NULL), loudness == 4);
        close_stage(&play);
    }
}

TEST(a_victim_remembers_where_the_shot_came_from) {
    stage play = open_range(
        "kinds:\n  dummy: {hunts: shooter}\n"
        "  shooter: {chart: shooter.yaml, hunts: dummy, weapon: {range: 30, speed: 10, cooldown: 9}}\n" AGENTS(
            FAR_DUMMY));
    step_stage(&play, 5);
    wits_crowd_warp(play.crowd, agent_at(&play, 0), (wits_vec3){5, 0, 20});
    step_stage(&play, 60);
    wits_memory memory;
    assert_true(wits_senses_recall(wits_world_senses(play.world), agent_at(&play, 1), &memory));
    assert_near(memory.position.z, 10, 0.01);
    close_stage(&play);
}

TEST(setting_health_is_no_hit_and_the_dead_stay_dead) {
    write_file("shooter.yaml",
               "chart: shooter\nuses: agent\nstates:\n"
               "  well: {transitions: [{on: hit, to: hurt}, {when: health < 50, to: weak}]}\n"
               "  weak: {transitions: [{on: hit, to: hurt}, {on: died, to: dead}]}\n  hurt:\n  dead:\n");
    stage play = open_stage(SHOOTER("health: 100") AGENTS(FAR_DUMMY));
    wits_agent_id agent = agent_at(&play, 0);
    assert_int_equal(wits_world_set_health(play.world, agent, 500), WITS_OK);
    assert_near(wits_world_health(play.world, agent), 100, 0);
    assert_int_equal(wits_world_set_health(play.world, agent, NAN), WITS_INVALID);
    wits_world_set_health(play.world, agent, 30);
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "weak");
    wits_world_set_health(play.world, agent, 0);
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "dead");
    assert_true(play.counts[WITS_WORLD_HIT] == 0 && play.counts[WITS_WORLD_DIED] == 1);
    assert_int_equal(wits_world_set_health(play.world, agent, 10), WITS_INVALID);
    assert_false(wits_world_is_alive(play.world, agent));
    close_stage(&play);
}

static wits_scene* open_volley(int count, const char* weapons, const wits_scene_options* options, wits_error* error) {
    char text[1024];
    write_shooter();
    snprintf(text, sizeof text,
             "scene: volley\nlevel: {outlines: [[[0, 0], [40, 0], [40, 40], [0, 40]]]}\n"
             "kinds:\n  red: {chart: shooter.yaml, hunts: blue, weapons: {%s}}\n  blue: {health: 30}\n"
             "agents:\n  - {kind: red, count: %d, area: [[1, 1], [9, 39]]}\n"
             "  - {kind: blue, count: %d, area: [[25, 1], [39, 39]], goal: [20, 20]}\n",
             weapons, count, count);
    return wits_load_scene(write_file("volley.yaml", text), options, error);
}

#define BOW "bow: {range: 40, speed: 22, gravity: 9.8, spread: 5, cooldown: 0.2, magazine: 2, reload: 0.5}"

static uint64_t hash_after(wits_world* world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
    }
    return wits_world_hash(world);
}

TEST(a_volley_is_the_same_on_three_threads_and_after_a_save_or_a_snapshot) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.workers = make_workers(3);
    wits_scene* scenes[] = {open_volley(200, "knife: , " BOW, NULL, NULL),
                            open_volley(200, "knife: , " BOW, &options, NULL)};
    wits_world* world = wits_scene_world(scenes[0]);
    wits_world* other = wits_scene_world(scenes[1]);
    uint64_t saved = hash_after(world, 15);
    assert_true(wits_world_projectiles(world, NULL, 0) > 300);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_buffer* snapshot = wits_buffer_create(NULL, NULL);
    assert_true(!wits_world_save(world, save, NULL) && !wits_world_snapshot(world, snapshot, NULL));
    uint64_t later = hash_after(world, 45);
    assert_int_equal(hash_after(other, 60), later);
    assert_int_equal(wits_world_load(other, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, NULL), 0);
    assert_int_equal(wits_world_hash(other), saved);
    assert_int_equal(hash_after(other, 45), later);
    assert_int_equal(wits_world_restore(world, snapshot, NULL), WITS_OK);
    assert_int_equal(hash_after(world, 45), later);
    wits_buffer_destroy(save);
    wits_buffer_destroy(snapshot);
    wits_scene_destroy(scenes[0]);
    wits_scene_destroy(scenes[1]);
    wits_workers_destroy(options.workers);
}

TEST(a_save_finds_its_weapons_by_name_after_an_edit) {
    wits_scene* scene = open_volley(2, "knife: , " BOW, NULL, NULL);
    hash_after(wits_scene_world(scene), 3);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_save(wits_scene_world(scene), save, NULL), WITS_OK);
    wits_scene_destroy(scene);
    const struct {
        const char* weapons;
        int held, rounds;
    } edits[] = {{"axe: , knife: , " BOW, 2, 1}, {"bow: {magazine: 1}", 0, 1}, {"knife: ", 0, -1}, {"", -1, -1}};
    for (int i = 0; i < WITS_COUNT_OF(edits); i++) {
        scene = open_volley(2, edits[i].weapons, NULL, NULL);
        wits_world* world = wits_scene_world(scene);
        const void* bytes = wits_buffer_bytes(save);
        assert_int_equal(wits_world_load(world, bytes, wits_buffer_size(save), WITS_FIT_EXACT, NULL), WITS_INVALID);
        assert_int_equal(wits_world_load(world, bytes, wits_buffer_size(save), WITS_FIT_EDITED, NULL), WITS_OK);
        assert_int_equal(wits_world_weapon(world, wits_world_agent_at(world, 0)), edits[i].held);
        assert_int_equal(wits_world_rounds(world, wits_world_agent_at(world, 0)), edits[i].rounds);
        assert_int_equal(wits_world_projectiles(world, NULL, 0), 2);
        hash_after(world, 60);
        wits_scene_destroy(scene);
    }
    wits_buffer_destroy(save);
}

static uint64_t shoot_with(counting_allocator* counter) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = &counter->allocator;
    wits_scene* scene = NULL;
    PERSIST((scene = open_volley(2, "knife: , " BOW, &options, &starved)));
    wits_world* world = wits_scene_world(scene);
    for (int i = 0; i < 40; i++) {
        wits_status status = wits_world_step(world, WITS_SECOND / 30, NULL);
        assert_true(status == WITS_OK || status == WITS_NO_MEMORY);
    }
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    uint64_t hash = wits_world_hash(world);
    PERSIST(!wits_world_save(world, save, &starved));
    PERSIST(!wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &starved));
    bool is_same = wits_world_hash(world) == hash;
    wits_buffer_destroy(save);
    wits_scene_destroy(scene);
    return is_same;
}

TEST(a_volley_survives_each_allocation_failing) {
    refuse_each_allocation(shoot_with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weapon_that_hits_its_target_hurts_nobody_else_and_holds_its_fire_out_of_range),
        cmocka_unit_test(a_weapon_that_hits_all_tells_of_no_shots),
        cmocka_unit_test(a_projectile_takes_its_time_and_outlives_its_shooter),
        cmocka_unit_test(a_shot_leads_a_walker_and_arcs_to_it_at_any_step_size),
        cmocka_unit_test(a_target_that_steps_aside_is_missed),
        cmocka_unit_test(no_speed_takes_a_projectile_through_a_thin_door_or_a_body),
        cmocka_unit_test(no_stray_shot_leaves_a_walled_field),
        cmocka_unit_test(a_weapon_reaches_down_from_a_balcony_and_not_through_its_floor),
        cmocka_unit_test(an_archer_under_a_ceiling_walks_until_its_arc_is_clear),
        cmocka_unit_test(a_bystander_stops_a_shot_and_a_friend_does_only_with_friendly_fire),
        cmocka_unit_test(spread_misses_its_share_and_the_same_shots_at_any_step_size),
        cmocka_unit_test(an_empty_magazine_is_reloaded_at_any_step_size),
        cmocka_unit_test(a_chart_reloads_early_and_a_pause_holds_the_reload),
        cmocka_unit_test(a_chart_reads_its_rounds_and_its_range),
        cmocka_unit_test(an_agent_uses_the_weapon_that_fits_the_distance_unless_it_is_told),
        cmocka_unit_test(a_chart_picks_a_weapon_by_name),
        cmocka_unit_test(wrong_weapons_are_refused_with_the_cause),
        cmocka_unit_test(a_shot_is_heard_as_far_as_its_loudness_carries),
        cmocka_unit_test(a_victim_remembers_where_the_shot_came_from),
        cmocka_unit_test(setting_health_is_no_hit_and_the_dead_stay_dead),
        cmocka_unit_test(a_volley_is_the_same_on_three_threads_and_after_a_save_or_a_snapshot),
        cmocka_unit_test(a_save_finds_its_weapons_by_name_after_an_edit),
        cmocka_unit_test(a_volley_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
