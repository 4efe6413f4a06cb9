// Every part of a fight at once, while the game meddles at random: saves, snapshots and recordings must keep in step.
#include "support/support.h"
#include "support/world/scene_run.h"

#include <wits/replay.h>

#include "base/core.h"
#include "base/hash.h"
#include "base/serialize/serializer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 2,
    TICKS = 240,
    DAMAGES = 200,
    KINDS = 4,
    TEAMS = 4,
    INDEXES = 24,
};

static const char soldier[] =
    "chart: soldier\nuses: agent\nenums: {weapon: [sword, bow]}\nstates:\n  alive:\n"
    "    transitions: [{on: died, to: dead}, {on: glimpsed, do: crouch()}, {on: target_seen, do: shout(9)}]\n"
    "    states:\n"
    "      idle:\n        during: wander(0.5, 6, 6)\n"
    "        transitions: [{when: target_known, to: chasing}, {on: heard, to: looking}, {on: hit, to: running}]\n"
    "      looking:\n        during: search(1)\n"
    "        transitions: [{when: target_visible, to: chasing}, {after: 2, to: idle, do: reload()}]\n"
    "      chasing:\n        during: chase(1)\n"
    "        transitions: [{when: target_in_range, to: fighting, do: stand()}, {after: %d, to: looking}]\n"
    "      fighting:\n        during: attack()\n        transitions:\n"
    "          - {when: enemies_near > allies_near + 3 and target_health > health, to: running, do: equip(bow)}\n"
    "          - {after: 1.5, to: chasing, do: equip_best()}\n"
    "      running:\n        during: flee(1)\n        transitions: [{after: 1, to: idle}]\n"
    "  dead: {final: true}\n";

#define SWORD "sword: {damage: 9, windup: 0.2, active: 0.2, cooldown: 0.6}"
#define BOW "bow: {range: 20, speed: 16, gravity: 5, spread: 6, cooldown: 0.4, magazine: 2, reload: 0.7}"
#define RED "  red: {hostile: [blue]}\n"
#define BLUE "  blue: {hostile: [red, green]}\n"
#define GREEN "  green: {}\n"
#define ARCHER(weapons)                                                                                    \
    "  archer: {chart: soldier.yaml, team: red, sight: {range: 18, angle: 200}, hearing: 12, memory: 2,\n" \
    "    awareness: {notice: 0.5, calm: 1}, weapons: {" weapons "}}\n"
#define GUNNER                                                                                                \
    "  gunner: {chart: soldier.yaml, team: blue, sight: {range: 14}, memories: 2, height: 1.2, hearing: 6,\n" \
    "    target_score: -health - distance, weapon: {range: 12, spread: 9, magazine: 3, friendly_fire: true}}\n"
#define BEAST "  beast: {chart: soldier.yaml, hunts: [sheep, archer], retaliates: true, radius: 0.7, weapon: {}}\n"
#define SHEEP "  sheep: {team: green, retaliates: true, hearing: 9, memories: 1}\n"
#define ALL_KINDS ARCHER(SWORD ", " BOW) GUNNER BEAST SHEEP

static void write_soldier(int patience) {
    char text[2048];
    snprintf(text, sizeof text, soldier, patience);
    write_file("soldier.yaml", text);
}

// The field is `scale` times 30 across, and as crowded at any scale.
static wits_scene* open_scaled_field(const char* teams, const char* kinds, int scale, wits_workers* workers) {
    int side = 30 * scale;
    int many = 7 * scale * scale;
    int few = 3 * scale * scale;
    char text[4096];
    snprintf(text, sizeof text,
             "scene: mayhem\nlevel: {outlines: [[[0, 0], [%d, 0], [%d, %d], [0, %d]]]}\ndoors:\n"
             "  gate: {box: [[22, -1], [23, 31]]}\n  pit: {box: [[8, 4], [10, 12]], cover: pit}\n"
             "  pane: {box: [[4, 16], [12, 17]], cover: glass}\n  sill: {box: [[15, 8], [16, 22]], cover: 1}\n"
             "teams:\n%skinds:\n%sagents:\n  - {kind: archer, count: %d}\n"
             "  - {kind: gunner, count: %d}\n"
             "  - {kind: beast, count: %d}\n"
             "  - {kind: sheep, count: %d}\n",
             side, side, side, side, teams, kinds, many, many, few, few);
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.workers = workers;
    wits_error error;
    wits_scene* scene = wits_load_scene(write_file("mayhem.yaml", text), &options, &error);
    if (!scene) {
        fail_msg("%s:%d: %s", error.file, error.line, error.message);
    }
    return scene;
}

static wits_scene* open_edited_field(const char* teams, const char* kinds) {
    return open_scaled_field(teams, kinds, 1, NULL);
}

static wits_scene* open_field(void) {
    return open_edited_field(RED BLUE GREEN, ALL_KINDS);
}

static int roll(uint64_t* dice, int sides) {
    *dice = wits_mix(*dice + 1);
    return (int)(*dice % (uint64_t)sides);
}

static wits_vec3 roll_point(uint64_t* dice) {
    float x = (float)roll(dice, 28);
    return (wits_vec3){1 + x, 0, 1 + (float)roll(dice, 28)};
}

// The ids may be null or dead, as a game's are.
static void meddle_with_senses(wits_senses* senses, wits_agent_id agent, wits_agent_id other, uint64_t* dice) {
    int one = roll(dice, TEAMS);
    int another = roll(dice, TEAMS);
    bool is_on = roll(dice, 2);
    wits_memory memory = {is_on ? WITS_SENSE_HEARD : WITS_SENSE_SEEN, other, roll_point(dice), .age = (float)one};
    wits_agent_id other_or_null = is_on ? other : (wits_agent_id){0};
    // clang-format off
    switch (roll(dice, 9)) {
    case 0: wits_senses_set_hostile(senses, one, another, is_on); break;
    case 1: wits_senses_shout(senses, agent, 12); break;
    case 2: wits_senses_set_team(senses, agent, one - 1); break;
    case 3: wits_senses_set_grudge(senses, agent, other, is_on); break;
    case 4: wits_senses_set_target(senses, agent, other_or_null); break;
    case 5: wits_senses_plant_memory(senses, agent, &memory); break;
    case 6: wits_senses_forget(senses, agent, other_or_null); break;
    case 7: wits_senses_crouch(senses, agent, 0.3f * (float)one); break;
    default: wits_senses_make_noise(senses, memory.position, 2, other_or_null); break;
    }
    // clang-format on
}

static void meddle_with_kinds(wits_senses* senses, uint64_t dice) {
    int kind = roll(&dice, KINDS);
    int other = roll(&dice, KINDS);
    wits_perception perception;
    wits_perception_init(&perception);
    perception.team = other - 1;
    perception.hearing = 8;
    perception.sight_range = 6.0f * (float)roll(&dice, 4);
    perception.memory = roll(&dice, 4);
    perception.memory_count = 1 + roll(&dice, 4);
    perception.notice_time = 0.5f * (float)roll(&dice, 2);
    perception.height = 1 + (float)roll(&dice, 2);
    int choice = roll(&dice, 16);
    if (choice == 0) {
        assert_int_equal(wits_senses_set_kind(senses, kind, &perception, NULL), WITS_OK);
    } else if (choice < 3) {
        assert_int_equal(wits_senses_set_hunts(senses, kind, other, choice == 1), WITS_OK);
    }
}

static void meddle_with_agents(wits_scene* scene, uint64_t* dice) {
    wits_world* world = wits_scene_world(scene);
    wits_agent_id agent = wits_world_agent_at(world, roll(dice, INDEXES));
    wits_agent_id other = wits_world_agent_at(world, roll(dice, INDEXES));
    int number = roll(dice, KINDS);
    wits_vec3 point = roll_point(dice);
    // clang-format off
    switch (roll(dice, 20)) {
    case 0: wits_world_hurt(world, agent, 20, other); break;
    case 1: wits_world_set_health(world, agent, 30.0f * (float)number); break;
    case 2: wits_world_pause(world, agent, number == 0); break;
    case 3: wits_world_equip(world, agent, number - 1); break;
    case 4: wits_level_switch(wits_scene_level(scene), wits_scene_door(scene, "gate"), number > 1, NULL); break;
    case 5: wits_world_remove(world, agent); wits_world_spawn(world, number, point, NULL, NULL); break;
    case 6: wits_world_remove(world, agent); break;
    case 7: wits_world_spawn(world, number, point, NULL, NULL); break;
    default: meddle_with_senses(wits_world_senses(world), agent, other, dice); break;
    }
    // clang-format on
}

static void meddle(wits_scene* scene, uint64_t dice) {
    meddle_with_agents(scene, &dice);
    meddle_with_agents(scene, &dice);
    meddle_with_kinds(wits_world_senses(wits_scene_world(scene)), dice);
}

static uint64_t step_field(wits_scene* scene) {
    wits_error error;
    if (wits_world_step(wits_scene_world(scene), WITS_SECOND / 20, &error)) {
        fail_msg("%s", error.message);
    }
    return wits_world_hash(wits_scene_world(scene));
}

static uint64_t play_tick(wits_scene* scene, uint64_t dice) {
    meddle(scene, dice);
    return step_field(scene);
}

static void load_field(wits_scene* scene, const wits_buffer* save, wits_fit fit) {
    wits_error error;
    if (wits_world_load(wits_scene_world(scene), wits_buffer_bytes(save), wits_buffer_size(save), fit, &error)) {
        fail_msg("%s", error.message);
    }
}

static void expect_hash(wits_scene* scene, uint64_t hash, const char* what, uint64_t dice) {
    if (wits_world_hash(wits_scene_world(scene)) != hash) {
        fail_msg("%s differs, with the dice at %d", what, (int)dice);
    }
}

// A new world has nothing left over that could stand in for what a save lacks.
static uint64_t step_from_save(wits_scene* scene, wits_buffer* save, uint64_t dice) {
    assert_int_equal(wits_world_save(wits_scene_world(scene), save, NULL), WITS_OK);
    wits_scene* fresh = open_field();
    load_field(fresh, save, WITS_FIT_EXACT);
    expect_hash(fresh, wits_world_hash(wits_scene_world(scene)), "a loaded save", dice);
    uint64_t hash = step_field(fresh);
    wits_scene_destroy(fresh);
    return hash;
}

static uint64_t step_after_going_astray(wits_scene* scene, wits_buffer* snapshot, uint64_t dice) {
    assert_int_equal(wits_world_snapshot(wits_scene_world(scene), snapshot, NULL), WITS_OK);
    play_tick(scene, ~dice);
    assert_int_equal(wits_world_restore(wits_scene_world(scene), snapshot, NULL), WITS_OK);
    return step_field(scene);
}

TEST(a_save_or_a_snapshot_from_any_tick_goes_on_the_same) {
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        write_soldier(3);
        wits_scene* straight = open_field();
        wits_scene* rewound = open_field();
        for (uint64_t dice = 1000 * seed; dice < 1000 * seed + TICKS; dice++) {
            if (dice % 100 == 50) {
                write_soldier((int)(1 + dice % 3));
                assert_true(!wits_scene_reload(straight, NULL) && !wits_scene_reload(rewound, NULL));
            }
            meddle(straight, dice);
            meddle(rewound, dice);
            uint64_t loaded = step_from_save(straight, bytes, dice);
            step_field(straight);
            expect_hash(straight, loaded, "the step after a save", dice);
            expect_hash(straight, step_after_going_astray(rewound, bytes, dice), "the step after a snapshot", dice);
        }
        wits_scene_destroy(straight);
        wits_scene_destroy(rewound);
    }
    wits_buffer_destroy(bytes);
}

TEST(a_fight_that_is_large_enough_to_share_out_is_the_same_on_three_threads) {
    write_soldier(3);
    wits_workers* workers = make_workers(3);
    wits_scene* alone = open_scaled_field(RED BLUE GREEN, ALL_KINDS, 11, NULL);
    wits_scene* shared = open_scaled_field(RED BLUE GREEN, ALL_KINDS, 11, workers);
    for (uint64_t dice = 0; dice < 40; dice++) {
        play_tick(shared, dice);
        expect_hash(shared, play_tick(alone, dice), "a step on three threads", dice);
    }
    wits_scene_destroy(alone);
    wits_scene_destroy(shared);
    wits_workers_destroy(workers);
}

TEST(a_recording_keeps_in_step_from_each_keyframe) {
    write_soldier(3);
    wits_scene* scene = open_field();
    wits_world* world = wits_scene_world(scene);
    wits_recorder* recorder = wits_recorder_create("mayhem.rec", NULL, NULL);
    uint64_t hash = 0;
    for (uint64_t dice = 0; dice < TICKS; dice++) {
        assert_true(dice % 40 || !wits_recorder_keyframe(recorder, world, NULL, 0, NULL));
        hash = play_tick(scene, dice);
        assert_int_equal(wits_recorder_tick(recorder, world, NULL, 0, NULL), WITS_OK);
    }
    wits_recorder_destroy(recorder);
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_buffer_read_file(bytes, "mayhem.rec", NULL), WITS_OK);
    wits_replay* replay = wits_replay_open(wits_buffer_bytes(bytes), wits_buffer_size(bytes), NULL, NULL);
    for (int start = 0; start < TICKS; start += 40) {
        assert_non_null(wits_replay_seek(replay, world, start, WITS_FIT_EXACT, NULL));
        for (const wits_moment* moment; (moment = wits_replay_next(replay));) {
            play_tick(scene, (uint64_t)moment->tick - 1);
            assert_int_equal(wits_replay_check(replay, world, NULL, NULL), WITS_OK);
        }
        expect_hash(scene, hash, "a replay", (uint64_t)start);
    }
    wits_replay_destroy(replay);
    wits_buffer_destroy(bytes);
    wits_scene_destroy(scene);
}

// Kinds and teams have other numbers in the two worlds, so this compares what does not depend on those.
static void expect_same_fight(wits_world* world, wits_world* other, int tick) {
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        wits_senses* senses[] = {wits_world_senses(world), wits_world_senses(other)};
        if (wits_world_health(world, agent) != wits_world_health(other, agent) ||
            wits_world_rounds(world, agent) != wits_world_rounds(other, agent) ||
            wits_world_target(world, agent).index != wits_world_target(other, agent).index ||
            wits_senses_memories(senses[0], agent, NULL, 0) != wits_senses_memories(senses[1], agent, NULL, 0)) {
            fail_msg("agent %d differs after the save of tick %d", i, tick);
        }
    }
}

TEST(reordering_kinds_and_teams_changes_nothing_in_a_saved_fight) {
    write_soldier(3);
    wits_scene* scene = open_field();
    wits_scene* edited = open_edited_field(GREEN RED BLUE, BEAST SHEEP GUNNER ARCHER(SWORD ", " BOW));
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    uint64_t dice = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        meddle_with_agents(scene, &dice); // A kind that has moved takes its settings from the scene.
        assert_int_equal(wits_world_save(wits_scene_world(scene), save, NULL), WITS_OK);
        load_field(edited, save, WITS_FIT_EDITED);
        step_field(scene);
        step_field(edited);
        expect_same_fight(wits_scene_world(scene), wits_scene_world(edited), tick);
    }
    wits_buffer_destroy(save);
    wits_scene_destroy(scene);
    wits_scene_destroy(edited);
}

#define BOWMAN                                                                                                         \
    "  bowman: {chart: soldier.yaml, team: red, hunts: prey, speed: 0, weapons: {bow: {range: 30, speed: 10}, sword: " \
    "}}\n"
#define FRIEND "  friend: {team: red}\n"
#define PREY "  prey: {}\n"
#define IN_A_ROW "agents: [{kind: bowman, at: [5, 9]}, {kind: friend, at: [20, 9]}, {kind: prey, at: [25, 9]}]\n"

TEST(a_dead_archers_arrow_knows_its_friends_after_kinds_are_reordered) {
    write_soldier(3);
    stage play = open_stage("kinds:\n" BOWMAN FRIEND PREY IN_A_ROW);
    stage edited = open_stage("kinds:\n" PREY BOWMAN FRIEND IN_A_ROW);
    step_stage(&play, 15);
    assert_int_equal(wits_world_projectiles(play.world, NULL, 0), 1);
    wits_world_remove(play.world, agent_at(&play, 0));
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_save(play.world, save, NULL), WITS_OK);
    load_field(edited.scene, save, WITS_FIT_EDITED);
    step_stage(&edited, 60);
    assert_near(wits_world_health(edited.world, agent_at(&edited, 1)), 100, 0);
    assert_near(wits_world_health(edited.world, agent_at(&edited, 2)), 90, 0);
    wits_buffer_destroy(save);
    close_stage(&play);
    close_stage(&edited);
}

TEST(an_exact_load_refuses_hostility_that_a_scene_has_gained_or_lost) {
    const char* const texts[] = {"kinds: {a: {}, b: {}}\n",
                                 "teams: {c: {hostile: [a]}}\nkinds: {a: {}, b: {team: c}}\n"};
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    for (int i = 0; i < 2; i++) {
        stage play = open_stage(texts[i]);
        stage edited = open_stage(texts[!i]);
        assert_int_equal(wits_world_save(play.world, save, NULL), WITS_OK);
        wits_error error;
        assert_int_equal(
            wits_world_load(edited.world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &error),
            WITS_INVALID);
        assert_contains(error.message, "the team 'c' has been edited");
        load_field(edited.scene, save, WITS_FIT_EDITED);
        close_stage(&play);
        close_stage(&edited);
    }
    wits_buffer_destroy(save);
}

static wits_buffer* save_with_arrows_flying(int least_ticks) {
    write_soldier(3);
    wits_scene* scene = open_field();
    uint64_t dice = 0;
    for (int tick = 0; tick < least_ticks || !wits_world_projectiles(wits_scene_world(scene), NULL, 0); tick++) {
        assert_true(tick < TICKS);
        meddle_with_agents(scene, &dice);
        step_field(scene);
    }
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_save(wits_scene_world(scene), save, NULL), WITS_OK);
    wits_scene_destroy(scene);
    return save;
}

TEST(a_fight_goes_on_after_teams_and_weapons_are_renamed_or_removed) {
    wits_buffer* save = save_with_arrows_flying(50);
    const char* const edits[][2] = {
        {RED "  blue: {hostile: [red, white]}\n  white: {}\n",
         ARCHER(BOW ", " SWORD) GUNNER BEAST "  sheep: {team: white}\n"},
        {RED "  blue: {hostile: [red]}\n", "  sheep: {}\n" GUNNER BEAST ARCHER("sword: , bow: ")},
    };
    for (int i = 0; i < WITS_COUNT_OF(edits); i++) {
        wits_scene* scene = open_edited_field(edits[i][0], edits[i][1]);
        wits_world* world = wits_scene_world(scene);
        load_field(scene, save, WITS_FIT_EDITED);
        wits_agent_id ids[3];
        const char* const kinds[] = {"gunner", "archer", "sheep"};
        for (int j = 0; j < 3; j++) {
            ids[j] =
                wits_world_spawn(world, wits_world_find_kind(world, kinds[j], NULL), (wits_vec3){2, 0, 2}, NULL, NULL);
        }
        assert_true(wits_senses_is_hostile(wits_world_senses(world), ids[0], ids[1]));
        assert_int_equal(wits_senses_team(wits_world_senses(world), ids[2]),
                         wits_world_find_team(world, i ? "sheep" : "white", NULL));
        for (uint64_t dice = 0; dice < 40; dice++) {
            play_tick(scene, dice);
        }
        wits_scene_destroy(scene);
    }
    wits_buffer_destroy(save);
}

// The checksum is mended, so that the reader's own checks are what is tried.
TEST(a_damaged_save_is_refused_or_else_plays_and_saves_again) {
    wits_buffer* save = save_with_arrows_flying(50);
    wits_buffer* again = wits_buffer_create(NULL, NULL);
    wits_scene* scene = open_field();
    wits_world* world = wits_scene_world(scene);
    int size = (int)wits_buffer_size(save);
    uint8_t* bytes = malloc((size_t)size);
    int taken = 0;
    for (uint64_t seed = 0; seed < DAMAGES; seed++) {
        uint64_t dice = seed;
        memcpy(bytes, wits_buffer_bytes(save), (size_t)size);
        int at = size - 9 - roll(&dice, size / 4); // The sections come last.
        bytes[at] = (uint8_t)(roll(&dice, 2) ? roll(&dice, 256) : bytes[at] ^ 1 << roll(&dice, 8));
        uint64_t checksum = wits_checksum(bytes, (size_t)size - 8);
        for (int i = 0; i < 8; i++) {
            bytes[size - 8 + i] = (uint8_t)(checksum >> 8 * i);
        }
        if (wits_world_load(world, bytes, (size_t)size, WITS_FIT_EDITED, NULL) == WITS_OK) {
            taken++;
            for (int tick = 0; tick < 3; tick++) {
                play_tick(scene, dice++);
            }
            assert_int_equal(wits_world_save(world, again, NULL), WITS_OK);
            load_field(scene, again, WITS_FIT_EXACT);
        }
    }
    assert_true(taken > 0);
    free(bytes);
    wits_buffer_destroy(save);
    wits_buffer_destroy(again);
    wits_scene_destroy(scene);
}

static wits_senses* open_lone_senses(void) {
    wits_senses* senses = wits_senses_create(NULL, NULL, NULL);
    for (int kind = 0; kind < KINDS; kind++) {
        wits_perception perception;
        wits_perception_init(&perception);
        perception.sight_range = 5.0f * (float)kind;
        perception.sight_angle = 3;
        perception.hearing = 6;
        perception.memory = 1;
        perception.team = kind - 1;
        perception.memory_count = 1 + kind;
        perception.notice_time = 0.4f * (float)(kind % 2);
        assert_int_equal(wits_senses_add_kind(senses, &perception, NULL), kind);
    }
    return senses;
}

static void meddle_with_lone_senses(wits_senses* senses, wits_agent_id* ids, uint64_t dice) {
    for (int turn = 0; turn < 8; turn++) {
        int index = roll(&dice, INDEXES);
        int number = roll(&dice, KINDS);
        wits_vec3 point = roll_point(&dice);
        // clang-format off
        switch (roll(&dice, 8)) {
        case 0: wits_senses_remove(senses, ids[index]);
                ids[index] = (wits_agent_id){(uint32_t)index, ids[index].generation + 1};
                wits_senses_add(senses, ids[index], number, point, NULL); break;
        case 1: wits_senses_pause(senses, ids[index], number == 0); break;
        case 2: wits_senses_place(senses, ids[index], point, (wits_vec3){point.x - 15, 0, point.z - 15}, 1); break;
        case 3: if (number == 0) { wits_senses_remove(senses, ids[index]); } break;
        default: meddle_with_senses(senses, ids[index], ids[roll(&dice, INDEXES)], &dice); break;
        }
        // clang-format on
    }
}

TEST(senses_with_no_world_go_on_the_same_from_a_save_of_any_tick) {
    wits_senses* senses = open_lone_senses();
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_agent_id ids[INDEXES] = {0};
    int event_count = 0;
    for (uint64_t dice = 0; dice < 10 * TICKS; dice++) {
        meddle_with_lone_senses(senses, ids, dice);
        meddle_with_kinds(senses, ~dice);
        wits_senses* other = open_lone_senses();
        assert_int_equal(wits_senses_save(senses, save, NULL), WITS_OK);
        assert_int_equal(wits_senses_load(other, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
        assert_true(!wits_senses_step(senses, WITS_SECOND / 20, NULL) &&
                    !wits_senses_step(other, WITS_SECOND / 20, NULL));
        if (wits_senses_hash(senses) != wits_senses_hash(other)) {
            fail_msg("the step after a save differs, with the dice at %d", (int)dice);
        }
        wits_senses_destroy(other);
        int count = 0;
        wits_senses_events(senses, &count);
        event_count += count;
    }
    assert_true(event_count > TICKS);
    wits_buffer_destroy(save);
    wits_senses_destroy(senses);
}

TEST(a_kind_that_changes_sides_stops_being_a_target) {
    wits_senses* senses = open_lone_senses();
    const wits_agent_id guard = {0, 1};
    const wits_agent_id turncoat = {1, 1};
    assert_true(!wits_senses_add(senses, guard, 1, (wits_vec3){0}, NULL) &&
                !wits_senses_add(senses, turncoat, 2, (wits_vec3){50, 0, 0}, NULL));
    wits_senses_set_hostile(senses, 0, 1, true);
    wits_perception perception;
    wits_perception_init(&perception);
    for (int turn = 0; turn < 3; turn++) {
        perception.team = turn % 2 ? 0 : 1;
        assert_int_equal(wits_senses_set_kind(senses, 2, &perception, NULL), WITS_OK);
        assert_int_equal(wits_senses_step(senses, WITS_SECOND / 20, NULL), WITS_OK);
        assert_int_equal(wits_senses_target(senses, guard, NULL).generation, perception.team);
    }
    wits_senses_destroy(senses);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_or_a_snapshot_from_any_tick_goes_on_the_same),
        cmocka_unit_test(a_fight_that_is_large_enough_to_share_out_is_the_same_on_three_threads),
        cmocka_unit_test(a_recording_keeps_in_step_from_each_keyframe),
        cmocka_unit_test(reordering_kinds_and_teams_changes_nothing_in_a_saved_fight),
        cmocka_unit_test(a_dead_archers_arrow_knows_its_friends_after_kinds_are_reordered),
        cmocka_unit_test(an_exact_load_refuses_hostility_that_a_scene_has_gained_or_lost),
        cmocka_unit_test(a_fight_goes_on_after_teams_and_weapons_are_renamed_or_removed),
        cmocka_unit_test(a_damaged_save_is_refused_or_else_plays_and_saves_again),
        cmocka_unit_test(a_kind_that_changes_sides_stops_being_a_target),
        cmocka_unit_test(senses_with_no_world_go_on_the_same_from_a_save_of_any_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
