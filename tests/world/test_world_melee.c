// Blows that land: closing the last step, big bodies, and mobs.
#include "support/support.h"
#include "support/world/scene_run.h"

#include "base/maths.h"

#include <wits/save.h>

#include <stdio.h>

#define FIELD "{outlines: [[[0, 0], [120, 0], [120, 60], [0, 60]]]}"
#define CORRIDOR "{outlines: [[[0, 29], [60, 29], [60, 31], [0, 31]]]}"
#define WIND_UP "windup: 0.4, active: 0.2, arc: 60"

// A hero, who is agent 0, and the foes that come for it. A zero stands for the usual value.
typedef struct brawl {
    const char *level, *at, *area;
    const char *hero, *foe, *weapon; // More keys for each.
    const char *kinds, *agents;      // More entries.
    int count, rate, seed;
    float range, hero_radius, radius;
    wits_workers* workers;
    const wits_allocator* allocator;
} brawl;

static const char* text_or(const char* text, const char* usual) {
    return text ? text : usual;
}

static stage open_brawl(brawl given) {
    write_file("fighter.yaml", "chart: fighter\nuses: agent\nparams: {reach: 1.5}\nstates:\n"
                               "  chasing:\n    during: chase(1.0)\n"
                               "    transitions: [{when: target_distance <= reach, to: attacking}]\n"
                               "  attacking:\n    during: attack()\n"
                               "    transitions: [{when: target_distance > reach + 0.5, to: chasing}]\n");
    write_file("poster.yaml",
               "chart: poster\nuses: agent\nparams: {reach: 0.0}\nstates: {on_guard: {during: attack()}}\n");
    double range = given.range > 0 ? given.range : 1.5;
    char text[2048];
    snprintf(text, sizeof text,
             "scene: brawl\nlevel: %s\nkinds:\n  hero: {health: 100000, radius: %g, %s}\n"
             "  foe: {hunts: hero, radius: %g, params: {reach: %g}, weapon: {damage: 1, range: %g, %s}, %s}\n%s"
             "agents:\n  - {kind: hero, at: %s}\n  - {kind: foe, count: %d, area: %s}\n%s",
             text_or(given.level, FIELD), given.hero_radius > 0 ? given.hero_radius : 0.4, text_or(given.hero, ""),
             given.radius > 0 ? given.radius : 0.4, range, range, text_or(given.weapon, ""),
             text_or(given.foe, "chart: fighter.yaml"), text_or(given.kinds, ""), text_or(given.at, "[30, 30]"),
             given.count, text_or(given.area, "[[12, 24], [20, 36]]"), text_or(given.agents, ""));
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.seed = (uint64_t)given.seed;
    options.workers = given.workers;
    options.allocator = given.allocator;
    wits_error error;
    stage play = {.scene = wits_load_scene(write_file("brawl.yaml", text), &options, &error)};
    if (!play.scene) {
        fail_msg("%s:%d: %s", error.file, error.line, error.message);
    }
    play.world = wits_scene_world(play.scene);
    play.crowd = wits_world_crowd(play.world);
    return play;
}

// What happened in some seconds.
typedef struct tally {
    int swings, hits;
    float shoved; // How far the hero moved.
    float walked; // By all the foes.
} tally;

static wits_vec3 position_of(const stage* play, int index) {
    return wits_crowd_position(play->crowd, agent_at(play, index));
}

static tally fight_for(stage* play, int seconds, int rate) {
    tally sum = {0};
    wits_vec3 start = position_of(play, 0);
    for (int tick = 0; tick < seconds * rate; tick++) {
        assert_int_equal(wits_world_step(play->world, WITS_SECOND / rate, NULL), WITS_OK);
        int count = 0;
        const wits_world_event* events = wits_world_events(play->world, &count);
        for (int i = 0; i < count; i++) {
            sum.swings += events[i].kind == WITS_WORLD_SWING;
            sum.hits += events[i].kind == WITS_WORLD_HIT;
        }
        for (int i = 1; i < wits_world_index_count(play->world); i++) {
            sum.walked += wits_length(wits_ground(wits_crowd_velocity(play->crowd, agent_at(play, i)))) / (float)rate;
        }
    }
    sum.shoved = distance_of(play, 0, start.x, start.z);
    return sum;
}

// The mob has 26 seconds to gather. From then on at least `strikers` land every blow, and all are calm.
static void expect_a_settled_mob(brawl given, int strikers) {
    int rate = given.rate ? given.rate : 30;
    stage play = open_brawl(given);
    tally early = fight_for(&play, 26, rate);
    tally late = fight_for(&play, 4, rate);
    if (late.hits < 4 * strikers || early.hits < 0.95 * early.swings - strikers || early.shoved + late.shoved > 0.25f ||
        late.walked > 0.25f * (float)given.count) {
        fail_msg("%d foes of radius %g and range %g on radius %g, at %d Hz with seed %d: %d of %d and then %d of %d "
                 "blows land, the hero is shoved %g, and they walk %g",
                 given.count, given.radius, given.range, given.hero_radius, rate, given.seed, early.hits, early.swings,
                 late.hits, late.swings, early.shoved + late.shoved, late.walked);
    }
    close_stage(&play);
}

TEST(every_blow_lands_whatever_the_sizes_the_range_and_the_rate) {
    const float radii[] = {0.2f, 0.4f, 0.7f, 1.2f};
    const float hero_radii[] = {0.25f, 0.4f, 1, 3};
    const float ranges[] = {0.6f, 1.5f, 2.5f, 6};
    const int rates[] = {10, 20, 30, 60, 120};
    for (int i = 0; i < 128; i++) {
        brawl given = {.radius = radii[i % 4],
                       .hero_radius = hero_radii[i / 4 % 4],
                       .range = ranges[i / 16 % 4],
                       .rate = rates[i % 5],
                       .seed = i,
                       .weapon = i < 64 ? "" : WIND_UP};
        // As many as fit side by side with room to spare.
        float ring = wits_maxf(given.range - given.radius, given.radius + given.hero_radius);
        given.count = wits_mini((int)(2.5f * ring / given.radius), 12);
        expect_a_settled_mob(given, given.count);
    }
}

TEST(a_mob_fills_the_ring_from_one_side_or_from_all_and_the_rest_wait) {
    for (int seed = 0; seed < 6; seed++) {
        expect_a_settled_mob((brawl){.count = 24, .seed = seed, .area = seed % 2 ? "[[20, 20], [40, 40]]" : NULL}, 8);
    }
}

TEST(archers_spread_along_their_range_in_rows) {
    expect_a_settled_mob((brawl){.count = 30, .range = 8}, 30);
    expect_a_settled_mob((brawl){.count = 60, .range = 8, .area = "[[8, 20], [18, 40]]"}, 58);
}

TEST(walls_leave_fewer_places) {
    for (int seed = 0; seed < 4; seed++) {
        expect_a_settled_mob((brawl){.count = 10, .seed = seed, .at = "[30, 0.5]", .area = "[[14, 1], [22, 9]]"}, 5);
        expect_a_settled_mob((brawl){.count = 10, .seed = seed, .at = "[0.5, 0.5]", .area = "[[8, 2], [16, 9]]"}, 3);
        expect_a_settled_mob((brawl){.count = 8, .seed = seed, .level = CORRIDOR, .area = "[[5, 29], [20, 31]]"}, 2);
    }
}

TEST(a_mob_surrounds_a_target_on_stairs) {
    FILE* file = fopen("stairs.obj", "w");
    assert_non_null(file);
    for (int step = 0; step < 40; step++) {
        double x = 0.5 * step;
        double y = 0.2 * step;
        fprintf(file, "v %g %g 0\nv %g %g 10\nv %g %g 10\nv %g %g 0\nv %g %g 10\nv %g %g 0\n", x, y, x, y, x + 0.5, y,
                x + 0.5, y, x + 0.5, y + 0.2, x + 0.5, y + 0.2);
        fputs("f -6 -5 -4 -3\nf -3 -4 -2 -1\n", file);
    }
    fclose(file);
    expect_a_settled_mob(
        (brawl){.count = 8, .level = "stairs.obj", .at = "[12.2, 4.8, 5]", .area = "[[1, 0, 1], [6, 3, 9]]"}, 8);
}

TEST(big_and_small_share_the_ring) {
    for (int seed = 0; seed < 4; seed++) {
        expect_a_settled_mob(
            (brawl){.count = 4,
                    .radius = 0.25f,
                    .seed = seed,
                    .kinds = "  ogre: {chart: fighter.yaml, hunts: hero, radius: 0.7, weapon: {damage: 1}}\n",
                    .agents = "  - {kind: ogre, count: 2, area: [[12, 24], [20, 36]]}\n"},
            5);
    }
}

TEST(those_who_wait_step_in_until_the_last_has_had_its_turn) {
    stage play = open_brawl((brawl){.count = 150, .area = "[[10, 10], [50, 50]]"});
    fight_for(&play, 15, 30);
    int fallen = 0;
    for (int round = 0; round < 40 && fallen < 150; round++) {
        for (int i = 1; i <= 150; i++) {
            if (wits_world_is_alive(play.world, agent_at(&play, i)) && distance_of(&play, i, 30, 30) < 1.6f) {
                fallen += wits_world_hurt(play.world, agent_at(&play, i), 1000, (wits_agent_id){0}) == WITS_OK;
            }
        }
        fight_for(&play, 2, 30);
    }
    assert_int_equal(fallen, 150);
    assert_near(distance_of(&play, 0, 30, 30), 0, 0.25);
    close_stage(&play);
}

TEST(a_great_mob_does_not_shove_and_is_the_same_on_three_threads) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        wits_workers* workers = i ? make_workers(3) : NULL;
        stage play = open_brawl((brawl){.count = 2000, .area = "[[1, 1], [70, 59]]", .workers = workers});
        assert_near(fight_for(&play, 12, 30).shoved, 0, 0.5);
        assert_true(fight_for(&play, 2, 30).hits >= 2 * 8);
        hashes[i] = wits_world_hash(play.world);
        close_stage(&play);
        wits_workers_destroy(workers);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_wind_up_keeps_up_with_a_slower_target) {
    const int rates[] = {10, 30, 120};
    for (int i = 0; i < 18; i++) {
        char hero[32];
        snprintf(hero, sizeof hero, "speed: %g", 0.5 * (1 + i % 6));
        stage play =
            open_brawl((brawl){.count = 1, .hero = hero, .weapon = WIND_UP, .area = "[[26, 28], [28, 32]]", .seed = i});
        wits_crowd_set_goal(play.crowd, agent_at(&play, 0), (wits_vec3){119, 0, 30});
        tally sum = fight_for(&play, 25, rates[i / 6]);
        assert_true(sum.hits >= 15 && sum.hits >= sum.swings - 2);
        close_stage(&play);
    }
}

TEST(a_mob_keeps_up_with_a_target_that_the_game_moves) {
    stage play = open_brawl((brawl){.count = 3, .weapon = WIND_UP});
    wits_agent_options options;
    wits_agent_options_init(&options);
    options.is_moved_by_game = true;
    assert_int_equal(wits_crowd_set_options(play.crowd, agent_at(&play, 0), &options, NULL), WITS_OK);
    for (int tick = 0; tick < 900; tick++) {
        wits_vec2 round = wits_rotation((float)(tick % 900 - 450) * WITS_PI / 450);
        wits_crowd_set_position(play.crowd, agent_at(&play, 0), (wits_vec3){37 + 7 * round.x, 0, 30 + 7 * round.z});
        step_stage(&play, 1);
    }
    assert_true(play.counts[WITS_WORLD_HIT] >= 60);
    assert_true(play.counts[WITS_WORLD_HIT] >= 0.9 * play.counts[WITS_WORLD_SWING]);
    close_stage(&play);
}

// The foe is faster than the hero, but cannot gather its speed while it winds up.
TEST(a_target_that_bolts_dodges_a_telegraphed_blow) {
    stage play = open_brawl((brawl){.count = 1,
                                    .hero = "speed: 4.5",
                                    .foe = "chart: poster.yaml, speed: 5",
                                    .weapon = "windup: 0.8, cooldown: 1.5",
                                    .area = "[[28.7, 29.9], [28.8, 30.1]]"});
    step_stage(&play, 45 + 6);
    assert_true(play.counts[WITS_WORLD_SWING] == 2 && play.counts[WITS_WORLD_HIT] == 1);
    wits_crowd_set_goal(play.crowd, agent_at(&play, 0), (wits_vec3){119, 0, 30});
    step_stage(&play, 25);
    assert_int_equal(play.counts[WITS_WORLD_HIT], 1);
    close_stage(&play);
}

TEST(an_attack_closes_the_last_step_but_does_not_cross_the_level) {
    stage near = open_brawl((brawl){.count = 1, .foe = "chart: poster.yaml", .area = "[[27, 29.9], [27.1, 30.1]]"});
    tally sum = fight_for(&near, 5, 30);
    assert_true(sum.hits == 5 && sum.swings == 5);
    stage far = open_brawl((brawl){.count = 1, .foe = "chart: poster.yaml", .area = "[[24, 29.9], [24.1, 30.1]]"});
    assert_near(fight_for(&far, 5, 30).walked, 0, 0);
    close_stage(&near);
    close_stage(&far);
}

TEST(an_attack_walks_round_a_pit_that_it_cannot_reach_over) {
    for (int rate = 10; rate <= 120; rate += 110) {
        stage play =
            open_brawl((brawl){.count = 1,
                               .level = "{outlines: [[[0, 0], [60, 0], [60, 60], [0, 60]]], holes: "
                                        "[{polygon: [[28, 27], [29.5, 27], [29.5, 33], [28, 33]], cover: pit}]}",
                               .foe = "chart: poster.yaml",
                               .area = "[[27.4, 29.9], [27.5, 30.1]]"});
        fight_for(&play, 6, rate);
        assert_int_equal(fight_for(&play, 4, rate).hits, 4);
        close_stage(&play);
    }
}

TEST(attackers_that_are_all_in_range_keep_their_posts) {
    stage play =
        open_brawl((brawl){.count = 40, .range = 8, .foe = "chart: poster.yaml", .area = "[[25, 25], [35, 35]]"});
    tally sum = fight_for(&play, 5, 30);
    assert_int_equal(sum.hits, 5 * 40);
    assert_near(sum.walked, 0, 0.1);
    close_stage(&play);
}

TEST(a_chart_closes_with_a_giant_whatever_its_weapon) {
    expect_a_settled_mob((brawl){.count = 1,
                                 .kinds = "  pike: {chart: fighter.yaml, hunts: hero, weapon: {range: 5}}\n",
                                 .agents = "  - {kind: pike, at: [40, 30]}\n",
                                 .hero_radius = 2},
                         2);
}

TEST(a_mob_pushes_past_a_bystander_in_a_passage) {
    stage play = open_brawl((brawl){.count = 2,
                                    .level = "{outlines: [[[0, 29.5], [28.5, 29.5], [28.5, 25], [40, 25], [40, 35], "
                                             "[28.5, 35], [28.5, 30.5], [0, 30.5]]]}",
                                    .area = "[[10, 29.5], [20, 30.5]]",
                                    .kinds = "  idler: {}\n",
                                    .agents = "  - {kind: idler, at: [27.5, 30]}\n"});
    fight_for(&play, 20, 30);
    assert_int_equal(fight_for(&play, 4, 30).hits, 8);
    close_stage(&play);
}

TEST(a_save_from_any_moment_of_the_gathering_goes_on_the_same) {
    brawl given = {.count = 16, .weapon = WIND_UP, .area = "[[20, 26], [26, 34]]"};
    stage play = open_brawl(given);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    for (int round = 0; round < 10; round++) {
        assert_int_equal(wits_world_save(play.world, save, NULL), WITS_OK);
        stage copy = open_brawl(given);
        assert_int_equal(
            wits_world_load(copy.world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, NULL),
            WITS_OK);
        step_stage(&play, 19);
        step_stage(&copy, 19);
        assert_int_equal(wits_world_hash(play.world), wits_world_hash(copy.world));
        close_stage(&copy);
    }
    wits_buffer_destroy(save);
    close_stage(&play);
}

static uint64_t gather_while_starved(counting_allocator* counter) {
    int refused = counter->refuse_call;
    counter->refuse_call = 0;
    stage play = open_brawl((brawl){
        .count = 3, .foe = "chart: poster.yaml", .area = "[[7, 8.5], [8, 11.5]]", .allocator = &counter->allocator});
    step_stage(&play, 1);
    wits_crowd_set_position(play.crowd, agent_at(&play, 0), (wits_vec3){10, 0, 10});
    counter->calls = 0;
    counter->refuse_call = refused;
    for (int tick = 0; tick < 90; tick++) {
        wits_status status = wits_world_step(play.world, WITS_SECOND / 30, NULL);
        assert_true(status == WITS_OK || status == WITS_NO_MEMORY);
    }
    int hits = fight_for(&play, 2, 30).hits;
    close_stage(&play);
    assert_int_equal(hits, 6);
    return (uint64_t)hits;
}

TEST(a_mob_gathers_whichever_allocation_fails) {
    refuse_each_allocation(gather_while_starved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_blow_lands_whatever_the_sizes_the_range_and_the_rate),
        cmocka_unit_test(a_mob_fills_the_ring_from_one_side_or_from_all_and_the_rest_wait),
        cmocka_unit_test(archers_spread_along_their_range_in_rows),
        cmocka_unit_test(walls_leave_fewer_places),
        cmocka_unit_test(a_mob_surrounds_a_target_on_stairs),
        cmocka_unit_test(big_and_small_share_the_ring),
        cmocka_unit_test(those_who_wait_step_in_until_the_last_has_had_its_turn),
        cmocka_unit_test(a_great_mob_does_not_shove_and_is_the_same_on_three_threads),
        cmocka_unit_test(a_wind_up_keeps_up_with_a_slower_target),
        cmocka_unit_test(a_mob_keeps_up_with_a_target_that_the_game_moves),
        cmocka_unit_test(a_target_that_bolts_dodges_a_telegraphed_blow),
        cmocka_unit_test(an_attack_closes_the_last_step_but_does_not_cross_the_level),
        cmocka_unit_test(an_attack_walks_round_a_pit_that_it_cannot_reach_over),
        cmocka_unit_test(attackers_that_are_all_in_range_keep_their_posts),
        cmocka_unit_test(a_chart_closes_with_a_giant_whatever_its_weapon),
        cmocka_unit_test(a_mob_pushes_past_a_bystander_in_a_passage),
        cmocka_unit_test(a_save_from_any_moment_of_the_gathering_goes_on_the_same),
        cmocka_unit_test(a_mob_gathers_whichever_allocation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
