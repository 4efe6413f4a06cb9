// The arena's model, played with no window.
#include <wits/save.h>

#include "arena/model.h"
#include "arena/model_camera.h"
#include "arena/model_names.h"
#include "common/basics.h"
#include "common/vector.h"
#include "inspector/model_timeline.h"
#include "support/support.h"

// Agents, by their order in the scene.
enum {
    MONSTER = 2,
    PIKE_GUARD = 3,
    HAMMER_GUARD = 5,
    FIRST_SENTRY = 6,
    FIRST_ZOMBIE = 10,
};

static arena_model* start_in(const char* content) {
    arena_model* model = arena_model_create(content, 1, NULL);
    assert_non_null(model);
    return model;
}

static wits_agent_id agent(const arena_model* model, int index) {
    return wits_world_agent_at(model->world, index);
}

static float health_of(const arena_model* model, int index) {
    return wits_world_health(model->world, agent(model, index));
}

static void tick(arena_model* model, arena_orders orders) {
    tick_input input = arena_orders_write(orders);
    CUT_TO(model->news, 0);
    assert_int_equal(arena_model_tick(model, &input, TICK, NULL), WITS_OK);
}

// Gives the orders once, and then none.
static void play(arena_model* model, arena_orders orders, double seconds) {
    for (int i = 0; i < (int)(60 * seconds); i++) {
        tick(model, i ? (arena_orders){0} : orders);
    }
}

static arena_orders walk_to(wits_vec3 goal) {
    return (arena_orders){.errand = ERRAND_WALK, .goal = goal};
}

static arena_orders attack(int index) {
    return (arena_orders){.errand = ERRAND_ATTACK, .quarry = index};
}

static void put_hero(const arena_model* model, wits_vec3 position) {
    wits_crowd_warp(wits_world_crowd(model->world), model->hero, position);
}

// All foes but one are frozen.
static arena_model* start_alone_with(int index) {
    arena_model* model = start_in(WITS_CONTENT);
    for (int i = MONSTER; i < wits_world_index_count(model->world); i++) {
        wits_world_pause(model->world, agent(model, i), i != index);
    }
    return model;
}

static float distance_to(const arena_model* model, wits_vec3 point) {
    return length_of(minus(arena_position(model, model->hero), point));
}

static bool is_noticed(const arena_model* model) {
    bool noticed = false;
    for (int i = FIRST_SENTRY; i < FIRST_ZOMBIE; i++) {
        noticed |= wits_senses_recall(wits_world_senses(model->world), agent(model, i), NULL);
    }
    return noticed;
}

static bool is_zombie_near(const arena_model* model) {
    bool is_near = false;
    for (int i = FIRST_ZOMBIE; i < wits_world_index_count(model->world); i++) {
        is_near |=
            arena_is_foe(model, agent(model, i)) && distance_to(model, arena_position(model, agent(model, i))) < 2;
    }
    return is_near;
}

// Waits, and then goes. False as soon as a sentry sees or hears anything.
static bool goes_unnoticed(arena_model* model, wits_vec3 goal, arena_gait gait, int wait) {
    for (int i = 0; i < 60 * 60 && !is_noticed(model); i++) {
        arena_orders orders = i < wait ? (arena_orders){0} : walk_to(goal);
        orders.gait = gait;
        orders.strikes = is_zombie_near(model);
        tick(model, orders);
        if (distance_to(model, goal) < 0.5f) {
            return true;
        }
    }
    return false;
}

typedef struct leg {
    float x, z;
    arena_gait gait;
} leg;

// Does as a player with the inspector would: on being noticed it goes back, and waits a little longer.
static bool finds_a_way(arena_model* model, const leg* legs, int count) {
    wits_buffer* before = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_snapshot(model->world, before, NULL), WITS_OK);
    bool is_found = count == 0;
    for (int wait = 0; !is_found && wait < 20 * 60; wait += 90) {
        assert_int_equal(wits_world_restore(model->world, before, NULL), WITS_OK);
        is_found = goes_unnoticed(model, xyz(legs->x, 0, legs->z), legs->gait, wait) &&
                   finds_a_way(model, legs + 1, count - 1);
    }
    wits_buffer_destroy(before);
    return is_found;
}

TEST(the_scene_and_its_charts_are_proved_sound) {
    const command_result* result = run_wits("check %s/arena.yaml", WITS_CONTENT);
    assert_int_equal(result->status, 0);
    assert_null(strstr(result->out, "flicker"));
    assert_string_equal(run_wits("run %s/arena.yaml --seconds 5", WITS_CONTENT)->err, "");
}

TEST(the_key_is_stolen_unseen_and_opens_the_way_out) {
    static const leg legs[] = {{33, 38, GAIT_RUN},      {38, 34.5f, GAIT_SNEAK},    {45.5f, 28, GAIT_SNEAK},
                               {53.5f, 16, GAIT_SNEAK}, {48.5f, 14.5f, GAIT_SNEAK}, {39, 15, GAIT_SNEAK},
                               {35, 22.5f, GAIT_SNEAK}};
    arena_model* model = start_in(WITS_CONTENT);
    assert_true(finds_a_way(model, legs, COUNT_OF(legs)));
    assert_int_equal(arena_phase_of(model), ARENA_CARRYING);
    tick(model, (arena_orders){.gait = GAIT_RUN});
    for (int i = 0; i < 60 * 60 && arena_phase_of(model) < ARENA_WON; i++) {
        tick(model,
             walk_to(arena_is_door_shut(model) ? arena_position(model, model->door) : arena_place(model, "exit")));
    }
    assert_int_equal(arena_phase_of(model), ARENA_WON);
    assert_true(is_in_named(model->world, model->door, "open"));
    arena_model_destroy(model);
}

TEST(a_sentry_hears_a_runner_behind_it_but_not_a_sneak) {
    for (arena_gait gait = GAIT_RUN; gait <= GAIT_SNEAK; gait++) {
        arena_model* model = start_alone_with(FIRST_SENTRY + 3);
        put_hero(model, xyz(50, 0, 14));
        assert_int_equal(goes_unnoticed(model, xyz(45.5f, 0, 14), gait, 0), gait == GAIT_SNEAK);
        arena_model_destroy(model);
    }
}

TEST(standing_among_the_guards_loses) {
    arena_model* model = start_in(WITS_CONTENT);
    play(model, walk_to(xyz(14, 0, 25)), 40);
    assert_int_equal(arena_phase_of(model), ARENA_LOST);
    wits_vec3 grave = arena_position(model, model->hero);
    play(model, walk_to(xyz(5, 0, 40)), 1);
    assert_near(distance_to(model, grave), 0, 0);
    arena_model_destroy(model);
}

static void assert_mood(const arena_model* model, arena_mood mood) {
    SCOPED char* state = text_of("mood/%s", arena_mood_name(mood));
    assert_int_equal(arena_mood_of(model, agent(model, MONSTER)), mood);
    assert_true(is_in_named(model->world, agent(model, MONSTER), state));
}

static void strike_monster(arena_model* model) {
    float before = health_of(model, MONSTER);
    for (int i = 0; i < 5 * 60 && health_of(model, MONSTER) == before; i++) {
        tick(model, attack(MONSTER));
    }
}

TEST(the_monster_goes_through_all_five_moods) {
    arena_model* model = start_alone_with(MONSTER);
    put_hero(model, xyz(18.5f, 0, 6.5f));
    play(model, (arena_orders){0}, 1);
    assert_mood(model, MOOD_ANNOYED);
    put_hero(model, xyz(9, 0, 38));
    play(model, (arena_orders){0}, 15);
    assert_mood(model, MOOD_UNCARING);

    put_hero(model, xyz(18.5f, 0, 16));
    for (arena_mood mood = MOOD_MAD; mood <= MOOD_BERSERK; mood++) {
        strike_monster(model);
        assert_mood(model, mood);
    }
    put_hero(model, xyz(54, 0, 42));
    play(model, (arena_orders){0}, 8.5);
    assert_mood(model, MOOD_RAGE);
    assert_near(health_of(model, MONSTER), 300 - 3 * 25 + 12, 0);
    put_hero(model, xyz(2, 0, 42));
    play(model, (arena_orders){0}, 6);
    assert_mood(model, MOOD_UNCARING);
    arena_model_destroy(model);
}

TEST(the_shut_door_blocks_paths_until_it_is_unlocked) {
    arena_model* model = start_alone_with(-1);
    const wits_mesh* mesh = wits_level_mesh(wits_scene_level(model->scene), 0.4f, NULL);
    wits_vec3 way_out = arena_place(model, "exit");
    assert_false(wits_mesh_can_reach(mesh, xyz(18.5f, 0, 7), way_out));
    put_hero(model, xyz(18.5f, 0, 7));
    play(model, walk_to(way_out), 5);
    for (int i = 0; i < 60; i++) {
        tick(model, (arena_orders){.south = -1});
    }
    assert_between(arena_position(model, model->hero).z, 5.3, 5.6);
    assert_true(is_in_named(model->world, model->door, "locked"));

    put_hero(model, arena_place(model, "key"));
    tick(model, (arena_orders){0});
    put_hero(model, xyz(18.5f, 0, 6));
    play(model, (arena_orders){0}, 2.2);
    assert_true(wits_mesh_can_reach(mesh, xyz(18.5f, 0, 7), way_out));
    send_named(model->world, model->door, "hand");
    tick(model, (arena_orders){0});
    assert_false(wits_mesh_can_reach(mesh, xyz(18.5f, 0, 7), way_out));
    arena_model_destroy(model);
}

// Keeps the hero at a distance from a foe until it is hit, and gives the seconds since that swing began.
static float wait_for_a_blow(arena_model* model, int index, float distance) {
    float before = health_of(model, 0);
    for (int i = 0; i < 60 * 60 && health_of(model, 0) == before; i++) {
        wits_vec3 facing = wits_crowd_facing(wits_world_crowd(model->world), agent(model, index));
        put_hero(model, plus(arena_position(model, agent(model, index)), times(facing, distance)));
        tick(model, (arena_orders){0});
    }
    assert_true(wits_world_is_zone_live(model->world, agent(model, index)));
    return model->looks[0].last[MOMENT_HIT].at - model->looks[index].last[MOMENT_SWING].at;
}

TEST(a_zombie_hurts_only_while_its_zone_is_live_and_dies_of_one_hit) {
    arena_model* model = start_alone_with(FIRST_ZOMBIE);
    assert_near(wait_for_a_blow(model, FIRST_ZOMBIE, 1.2f), 0.4, 0.02);
    int live_ticks = 0;
    for (int i = 0; i < 3 * 60; i++) {
        float before = health_of(model, 0);
        tick(model, (arena_orders){0});
        bool is_live = wits_world_is_zone_live(model->world, agent(model, FIRST_ZOMBIE));
        assert_true(is_live || health_of(model, 0) == before);
        live_ticks += is_live;
    }
    assert_between(live_ticks, 30, 39);
    assert_near(health_of(model, 0), 100 - 4 * 10, 0);
    play(model, (arena_orders){.strikes = true}, 0.2);
    assert_false(wits_world_is_alive(model->world, agent(model, FIRST_ZOMBIE)));
    arena_model_destroy(model);
}

TEST(each_guards_weapon_has_its_own_range_damage_cooldown_and_swing) {
    static const struct {
        int guard, swing;
        float distance, damage, cooldown;
    } cases[] = {{PIKE_GUARD, 1, 2.9f, 8, 1.3f}, {HAMMER_GUARD, 2, 1.5f, 22, 1.8f}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        arena_model* model = start_alone_with(cases[i].guard);
        wits_weapon weapon;
        wits_weapon_init(&weapon);
        wits_world_kind_weapon(model->world, wits_world_kind_of(model->world, agent(model, cases[i].guard)), &weapon);
        assert_int_equal(weapon.swing, cases[i].swing);
        assert_near(wait_for_a_blow(model, cases[i].guard, cases[i].distance), weapon.windup, 0.02);
        float first = model->looks[0].last[MOMENT_HIT].at;
        wait_for_a_blow(model, cases[i].guard, cases[i].distance);
        assert_near(model->looks[0].last[MOMENT_HIT].at - first, cases[i].cooldown, 0.02);
        assert_near(health_of(model, 0), 100 - 2 * cases[i].damage, 0);
        arena_model_destroy(model);
    }
}

TEST(the_fountain_heals) {
    arena_model* model = start_alone_with(-1);
    wits_world_hurt(model->world, model->hero, 60, (wits_agent_id){0});
    play(model, walk_to(arena_place(model, "fountain")), 6);
    assert_near(health_of(model, 0), 100, 0);
    arena_model_destroy(model);
}

static arena_orders brawl(int number) {
    arena_orders orders = number % 120 == 0    ? walk_to(xyz(22, 0, 37))
                          : number % 120 == 60 ? attack(FIRST_ZOMBIE + number / 120)
                                               : (arena_orders){.south = number % 200 > 190};
    orders.gait = number % 300 == 250 ? GAIT_SNEAK : number % 300 == 290 ? GAIT_RUN : GAIT_SAME;
    orders.strikes = number % 45 == 0;
    return orders;
}

// The twin is another model, which never had what came before, so nothing outside the world can matter.
TEST(a_snapshot_from_any_tick_goes_on_to_the_same_hash) {
    arena_model* model = start_in(WITS_CONTENT);
    arena_model* twin = start_in(WITS_CONTENT);
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    for (int number = 0; number < 900; number++) {
        assert_int_equal(wits_world_save(model->world, buffer, NULL), WITS_OK);
        assert_int_equal(
            wits_world_load(twin->world, wits_buffer_bytes(buffer), wits_buffer_size(buffer), WITS_FIT_EXACT, NULL),
            WITS_OK);
        assert_int_equal(wits_world_snapshot(model->world, buffer, NULL), WITS_OK);
        for (int i = 0; i < 5; i++) {
            tick(model, brawl(number + i));
            tick(twin, brawl(number + i));
        }
        uint64_t hash = wits_world_hash(model->world);
        assert_int_equal(wits_world_hash(twin->world), hash);
        assert_int_equal(wits_world_restore(model->world, buffer, NULL), WITS_OK);
        for (int i = 0; i < 5; i++) {
            tick(model, brawl(number + i));
        }
        assert_int_equal(wits_world_hash(model->world), hash);
        assert_int_equal(wits_world_restore(model->world, buffer, NULL), WITS_OK);
        tick(model, brawl(number));
    }
    assert_false(wits_world_is_alive(model->world, agent(model, FIRST_ZOMBIE + 2)));
    wits_buffer_destroy(buffer);
    arena_model_destroy(twin);
    arena_model_destroy(model);
}

TEST(orders_keep_their_bytes) {
    tick_input none = arena_orders_write((arena_orders){0});
    tick_input input = arena_orders_write((arena_orders){-1, 1, true, GAIT_SNEAK, ERRAND_WALK, 258, {1.5f, 0, -2}});
    assert_memory_equal(&none, &(tick_input){{0}}, sizeof none);
    assert_memory_equal(input.bytes, "\x06\x01\x02\x01\x02\x01\x00\x80\x01\x00\x00\xfe\xff\0\0", sizeof input);
    arena_orders read = arena_orders_read(&input);
    assert_true(read.east == -1 && read.south == 1 && read.quarry == 258 && read.goal.x == 1.5f && read.goal.z == -2);
}

#define SMALL_LEVEL \
    "scene: small\nlevel: {rows: ['........', '........', '........']}\ndoors: {gate: {box: [[6, 0], [7, 3]]}}\n"
#define SMALL_CAST                                                  \
    "kinds: {hero: {chart: hero.yaml}, door: {chart: door.yaml}}\n" \
    "agents: [{kind: hero, at: [1, 1]}, {kind: door, at: [2, 1]}]\n"

TEST(charts_may_lack_the_games_names_but_the_scene_may_not) {
    write_file("door.yaml", "chart: door\nstates: {shut: {}}\n");
    write_file("hero.yaml", "chart: hero\nactions: {deal_blow: [], turn_key: [], push_door: [], heal: []}\n"
                            "states: {busy: {transitions: [{every: 0.1, do: [deal_blow(), turn_key(), heal()]}]}}\n");
    write_file("arena.yaml", SMALL_LEVEL SMALL_CAST "places: {key: [1, 1], exit: [7.5, 1], fountain: [1, 2]}\n");
    arena_model* model = start_in(".");
    for (int i = 0; i < 600; i++) {
        tick(model, brawl(i));
    }
    assert_int_equal(arena_phase_of(model), ARENA_SEEKING);
    arena_model_destroy(model);

    wits_error error;
    write_file("arena.yaml", SMALL_LEVEL SMALL_CAST);
    assert_null(arena_model_create(".", 1, &error));
    assert_contains(error.message, "needs the place 'key'");
}

static void play_in(timeline* past, arena_orders orders, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tick_input input = arena_orders_write(i ? (arena_orders){0} : orders);
        assert_true(timeline_play(past, &input, &(wits_error){0}));
    }
}

// The hero sneaks and waits, takes the key after 70 s, and gets out. The recording goes on to 130 s.
static arena_tally record_a_win(void) {
    arena_model* model = start_alone_with(-1);
    timeline past;
    assert_true(timeline_open(&past, arena_simulation(model), NULL, &(wits_error){0}));
    play_in(&past, (arena_orders){.gait = GAIT_SNEAK}, 70 * 60);
    play_in(&past, (arena_orders){.gait = GAIT_RUN}, 1);
    play_in(&past, walk_to(arena_place(model, "key")), 15 * 60);
    play_in(&past, walk_to(arena_position(model, model->door)), 15 * 60);
    play_in(&past, walk_to(arena_place(model, "exit")), 30 * 60);
    assert_int_equal(arena_phase_of(model), ARENA_WON);
    assert_true(timeline_write(&past, "win.rec", &(wits_error){0}));
    arena_tally tally = arena_tally_of(model);
    timeline_close(&past);
    arena_model_destroy(model);
    return tally;
}

TEST(a_jump_to_the_end_of_a_long_recording_shows_the_win_as_it_was) {
    arena_tally played = record_a_win();
    assert_in_range(played.seconds, 100, 110);
    arena_model* model = start_in(WITS_CONTENT);
    timeline past;
    wits_error error;
    assert_true(timeline_open(&past, arena_simulation(model), "win.rec", &error));
    assert_true(timeline_seek(&past, timeline_last(&past), &error));
    assert_true(arena_tally_of(model).seconds == played.seconds && !arena_tally_of(model).is_partial);
    assert_false(arena_has_fallen(model, model->hero));

    // From a keyframe alone, it shows what the world can tell, and does not make up the rest.
    assert_true(timeline_replace(&past, "win.rec", &error));
    past.jump_budget = 0;
    assert_true(timeline_seek(&past, 65 * 60, &error) && model->looks[0].started[DOING_CREEP].at > 0);
    assert_true(timeline_seek(&past, timeline_last(&past), &error));
    assert_true(arena_tally_of(model).seconds == -1 && arena_tally_of(model).is_partial);
    assert_false(arena_has_fallen(model, model->hero));
    timeline_close(&past);
    arena_model_destroy(model);
}

TEST(looking_around_stays_near_the_hero_and_within_the_level) {
    wits_vec3 hero = xyz(9, 0, 38);
    follow_camera view = follow_camera_make(xyz(0, 0, 0), xyz(56, 0, 44), hero);
    follow_camera_move(&view, hero, xyz(1000, 0, 0), 10);
    assert_near(view.focus.x, 9 + FARTHEST_PAN, 1e-3);
    follow_camera_move(&view, hero, xyz(-1000, 0, 1000), 10);
    assert_near(view.focus.x, 0, 1e-3);
    assert_near(view.focus.z, 44, 1e-3);
    follow_camera_move(&view, hero, xyz(1, 0, 0), 10);
    assert_near(view.focus.x, 1, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_and_its_charts_are_proved_sound),
        cmocka_unit_test(the_key_is_stolen_unseen_and_opens_the_way_out),
        cmocka_unit_test(a_sentry_hears_a_runner_behind_it_but_not_a_sneak),
        cmocka_unit_test(standing_among_the_guards_loses),
        cmocka_unit_test(the_monster_goes_through_all_five_moods),
        cmocka_unit_test(the_shut_door_blocks_paths_until_it_is_unlocked),
        cmocka_unit_test(a_zombie_hurts_only_while_its_zone_is_live_and_dies_of_one_hit),
        cmocka_unit_test(each_guards_weapon_has_its_own_range_damage_cooldown_and_swing),
        cmocka_unit_test(the_fountain_heals),
        cmocka_unit_test(a_snapshot_from_any_tick_goes_on_to_the_same_hash),
        cmocka_unit_test(orders_keep_their_bytes),
        cmocka_unit_test(charts_may_lack_the_games_names_but_the_scene_may_not),
        cmocka_unit_test(a_jump_to_the_end_of_a_long_recording_shows_the_win_as_it_was),
        cmocka_unit_test(looking_around_stays_near_the_hero_and_within_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
