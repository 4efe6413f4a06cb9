// The digest of a world: its crowd's, its charts', and its own state.
#include "world/world.h"

static uint64_t hash_kind(uint64_t hash, const wits_kind* kind) {
    const wits_arms* arms = &kind->arms;
    const int64_t counts[] = {arms->is_held, arms->is_animated, arms->period, arms->windup, arms->active};
    const float floats[] = {kind->health, kind->waypoint_tolerance, kind->footsteps, arms->damage,
                            arms->range,  arms->least_alignment};
    return WITS_HASH_NUMBERS(hash, counts, floats);
}

static uint64_t hash_activity(uint64_t hash, const wits_activity* activity) {
    const int64_t counts[] = {activity->doing, activity->token, activity->has_ended,
                              activity->doing == WITS_DOING_GO_TO ? activity->place : 0};
    wits_vec2 half = activity->doing == WITS_DOING_WANDER ? activity->half : (wits_vec2){0, 0};
    const float floats[] = {activity->pace, half.x, half.z};
    return WITS_HASH_NUMBERS(hash, counts, floats);
}

static uint64_t hash_point(uint64_t hash, wits_vec3 point) {
    return isnan(point.x) ? hash : wits_hash_numbers(hash, NULL, 0, (const float[]){point.x, point.y, point.z}, 3);
}

static uint64_t hash_actor(uint64_t hash, const wits_world* world, const wits_actor* actor) {
    const int64_t counts[] = {actor->kind,
                              actor->troupe,
                              actor->instance.index,
                              actor->replan_at,
                              world->needs.items[actor->id.index],
                              (int64_t)actor->random.state,
                              actor->route,
                              actor->waypoint,
                              actor->is_starting,
                              actor->phase,
                              actor->owes_strike,
                              actor->swing_start,
                              actor->ready_at,
                              wits_actor_is_alive(world, actor)};
    const float floats[] = {actor->health, actor->home.x,        actor->home.y,
                            actor->home.z, actor->home_facing.x, actor->home_facing.z};
    const wits_chains* chains = &world->chains;
    for (wits_chain chain = actor->activities; chain; chain = wits_chain_first(chains, chain)->rest) {
        hash = hash_activity(hash, &wits_chain_first(chains, chain)->activity);
    }
    for (wits_chain chain = actor->places; chain; chain = wits_chain_first(chains, chain)->rest) {
        wits_own_place place = wits_chain_first(chains, chain)->place;
        hash = hash_point(wits_hash_int(hash, place.number), place.point);
    }
    for (wits_chain chain = actor->struck; chain; chain = wits_chain_first(chains, chain)->rest) {
        hash = wits_hash_int(hash, wits_chain_first(chains, chain)->victim.index);
    }
    return WITS_HASH_NUMBERS(hash, counts, floats);
}

uint64_t wits_world_hash(const wits_world* world) {
    if (!world) {
        return 0;
    }
    const int64_t counts[] = {world->time, (int64_t)world->spawn_count, (int64_t)world->random.state,
                              (int64_t)wits_senses_hash(world->senses)};
    uint64_t hash = wits_hash_numbers(wits_crowd_hash(world->crowd), counts, WITS_COUNT_OF(counts), NULL, 0);
    for (int i = 0; i < world->kinds.count; i++) {
        hash = hash_kind(hash, &world->kinds.items[i]);
    }
    for (int i = 0; i < world->routes.count; i++) {
        wits_patrol_route route = world->routes.items[i];
        for (const wits_vec3* point = route.points; point < route.points + route.count; point++) {
            hash = hash_point(hash, *point);
        }
    }
    for (int i = 0; i < world->places.count; i++) {
        hash = hash_point(hash, world->places.items[i]);
    }
    for (int i = 0; i < world->troupes.count; i++) {
        hash = wits_hash_int(hash, (int64_t)wits_instances_hash(world->troupes.items[i].instances));
    }
    for (int i = 0; i < world->actors.count; i++) {
        hash = world->actors.items[i].id.generation ? hash_actor(hash, world, &world->actors.items[i]) : hash;
    }
    return hash;
}
