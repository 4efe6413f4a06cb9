#include "support/world/busy_scene.h"

#include "support/nav/grids.h"

#include <stdio.h>

#define FLAT_LEVEL                                                                                               \
    "level: {outlines: [[[0, 0], [30, 0], [30, 22], [0, 22]]], holes: [[[14, 3], [16, 3], [16, 22], [14, 22]], " \
    "[[5, 5], [9, 6], [6, 9]], [[20, 8], [26, 8], [26, 9], [20, 9]]]}\n"

#define CAST                                                                                                    \
    "doors: {gate: {box: [[14.5, 0], [15.5, 3]], open: true}}\n"                                                \
    "areas: {mud: {disc: [10, 14], radius: 3, cost: 3}}\n"                                                      \
    "links: [{from: [13, 17], to: [17, 17]}]\n"                                                                 \
    "places: {well: [11, 12], inn: [20, 18], field: [22, 2]}\nroutes: {rounds: [[3, 2], [27, 2], [20, 18]]}\n"  \
    "kinds:\n  hero: {chart: " WITS_CONTENT "/hero.yaml, hunts: zombie, health: 60, weapon: {range: 2}}\n"      \
    "  sentry: {chart: " WITS_CONTENT "/sentry.yaml, hunts: hero, sight: {range: 8, angle: 140}, hearing: 6,\n" \
    "           weapon: {range: 2, windup: 0.3, active: 0.3}}\n"                                                \
    "  villager: {chart: " WITS_CONTENT "/villager.yaml, hunts: zombie, params: {hour: 0.7}, avoids: [mud]}\n"  \
    "  zombie: {chart: " WITS_CONTENT "/zombie.yaml, hunts: hero, radius: 0.5}\n  cart: {speed: 2}\n"           \
    "agents:\n  - {kind: hero, count: 3}\n  - {kind: sentry, count: 5, route: rounds, params: {leash: 30}}\n"   \
    "  - {kind: villager, count: 6, places: {field: [4, 18]}}\n  - {kind: zombie, count: 12}\n"                 \
    "  - {kind: cart, count: 14, goal: [28, 20]}\n"

wits_scene* open_bustle(bool is_baked, const wits_scene_options* options) {
    const char* text =
        is_baked ? "scene: bustle\nlevel: " WITS_CONTENT "/viaduct.obj\n" CAST : "scene: bustle\n" FLAT_LEVEL CAST;
    wits_error error;
    wits_scene* scene = wits_load_scene(write_file("bustle.yaml", text), options, &error);
    if (!scene) {
        fail_msg("%s:%d: %s", error.file, error.line, error.message);
    }
    return scene;
}

static wits_vec3 somewhere(wits_random* random) {
    float x = random_between(random, 0, 30);
    return at(x, random_between(random, 0, 22));
}

static void change_level(meddler* game, wits_scene* scene, wits_random* random) {
    wits_level* level = wits_scene_level(scene);
    wits_fixture_id* crate = &game->crates[random_int(random, 0, WITS_COUNT_OF(game->crates) - 1)];
    wits_fixture_id gate = wits_scene_door(scene, "gate");
    wits_vec3 place = somewhere(random);
    switch (random_int(random, 0, 4)) {
    case 0: wits_level_switch(level, gate, !wits_level_is_on(level, gate), NULL); break;
    case 1: wits_level_move(level, *crate, place, 1, NULL); break;
    case 2: wits_level_remove(level, *crate, NULL); break;
    case 3:
        wits_level_remove(level, *crate, NULL);
        *crate = wits_level_add_link(level, place, somewhere(random), NULL, NULL);
        break;
    default:
        wits_level_remove(level, *crate, NULL);
        *crate = wits_level_add_obstacle(level, wits_box_shape(place, 3, 1), NULL);
    }
}

static void change_agent(wits_world* world, wits_random* random) {
    wits_crowd* crowd = wits_world_crowd(world);
    wits_agent_id agent = wits_world_agent_at(world, random_int(random, 0, wits_world_index_count(world)));
    wits_agent_id other = wits_world_agent_at(world, random_int(random, 0, wits_world_index_count(world)));
    wits_vec3 place = somewhere(random);
    wits_instance_id id;
    wits_instances* instances = wits_world_instance(world, agent, &id);
    switch (random_int(random, 0, 11)) {
    case 0: wits_world_hurt(world, agent, 60, other); break;
    case 1: wits_world_remove(world, agent); break;
    case 2: wits_world_pause(world, agent, !wits_crowd_is_paused(crowd, agent)); break;
    case 3: wits_crowd_follow(crowd, agent, other); break;
    case 4: wits_crowd_warp(crowd, agent, at(place.x * 1.2f, place.z)); break;
    case 5: wits_crowd_set_goal(crowd, agent, place); break;
    case 6: wits_senses_make_noise(wits_world_senses(world), place, 2, agent); break;
    case 7: wits_world_set_place(world, agent, "inn", place, NULL); break;
    case 8: wits_instances_force(instances, id, random_int(random, 0, 8), NULL); break;
    case 9: wits_crowd_nudge(crowd, agent, at(1, -1)); break;
    default: wits_world_spawn(world, random_int(random, 0, 4), place, NULL, NULL);
    }
}

void meddle(meddler* game, wits_scene* scene) {
    wits_random random = wits_random_stream(game->seed, (uint64_t)game->tick);
    if (random_int(&random, 0, 2) == 0) {
        change_agent(wits_scene_world(scene), &random);
    }
    if (random_int(&random, 0, 12) == 0) {
        change_level(game, scene, &random);
    }
}

void meddle_again(meddler* game, wits_scene* scene) {
    wits_random random = wits_random_stream(~game->seed, (uint64_t)game->tick);
    if (random_int(&random, 0, 3) == 0) {
        change_level(game, scene, &random);
    }
}

uint64_t step_bustle(meddler* game, wits_scene* scene) {
    wits_world* world = wits_scene_world(scene);
    assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
    game->tick++;
    uint64_t digest = wits_world_hash(world);
    int count = 0;
    const wits_world_event* events = wits_world_events(world, &count);
    for (const wits_world_event* event = events; event < events + count; event++) {
        digest = wits_hash_int(wits_hash_int(digest, event->kind), event->agent.index);
        digest =
            event->report ? wits_hash_int(wits_hash_int(digest, event->report->state), event->report->token) : digest;
    }
    return digest;
}
