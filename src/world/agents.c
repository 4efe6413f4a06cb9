// Agents come, are hurt, die and go.
#include "world/world.h"

#include "base/error.h"
#include "base/options.h"

static const wits_spawn_options default_spawn = {.route = -1, .facing = {0, 0, 1}};

void wits_spawn_options_fill(wits_spawn_options* options, size_t size) {
    wits_options_give(options, size, &default_spawn, sizeof default_spawn);
}

static bool make_room_for_actor(wits_world* world) {
    int count = wits_slots_next(&world->crowd->slots) + 1;
    if (!wits_senses_make_room(world->senses, count - 1) || !WITS_RESERVE(&world->allocator, world->needs, count) ||
        (count > world->actors.capacity &&
         !WITS_RESIZE(&world->allocator, world->actors.items, world->senses->capacity))) {
        return false;
    }
    world->actors.capacity = count > world->actors.capacity ? world->senses->capacity : world->actors.capacity;
    world->actors.count = wits_maxi(world->actors.count, count);
    return true;
}

// One that is placed on its route goes on from there.
static int first_waypoint(const wits_world* world, const wits_actor* actor) {
    for (int i = 0; actor->route >= 0 && i < world->routes.items[actor->route].count; i++) {
        wits_vec3 point = world->routes.items[actor->route].points[i];
        if (wits_distance(wits_ground(point), wits_ground(actor->home)) <=
            world->kinds.items[actor->kind].waypoint_tolerance) {
            return i;
        }
    }
    return 0;
}

static wits_status join_troupe(wits_world* world, wits_actor* actor, wits_error* error) {
    wits_troupe* troupe = &world->troupes.items[actor->troupe];
    if (!WITS_RESERVE(&world->allocator, troupe->members, troupe->members.count + 1)) {
        return wits_fail_memory(error);
    }
    actor->instance = wits_instances_add(troupe->instances, 2 * world->spawn_count, error);
    if (!actor->instance.generation) {
        return WITS_NO_MEMORY;
    }
    if (actor->instance.index > (uint32_t)troupe->members.count) {
        wits_instances_remove(troupe->instances, actor->instance, NULL);
        return wits_fail(error, WITS_INVALID, "only the world may add to its chart instances");
    }
    troupe->members.count += actor->instance.index == (uint32_t)troupe->members.count;
    troupe->members.items[actor->instance.index] = (int)actor->id.index;
    wits_actor_write_health(world, actor);
    return WITS_OK;
}

static wits_status cast_actor(wits_world* world, wits_actor* actor, const wits_spawn_options* options,
                              wits_error* error) {
    wits_spawn_options given = default_spawn;
    if (wits_options_take(&given, sizeof given, options, "wits_spawn_options", error)) {
        return WITS_INVALID;
    }
    if (given.route < -1 || given.route >= world->routes.count) {
        return wits_fail(error, WITS_INVALID, "there is no route %d", given.route);
    }
    float length = wits_length(wits_ground(given.facing));
    if (!isnormal(length) || !wits_is_finite(given.facing)) {
        return wits_fail(error, WITS_INVALID, "an agent must face some way on the ground plane");
    }
    const wits_kind* kind = &world->kinds.items[actor->kind];
    actor->home_facing = wits_scale(wits_ground(given.facing), 1 / length);
    actor->troupe = kind->troupe;
    actor->route = given.route;
    actor->health = kind->health;
    actor->random = wits_random_stream(world->seed, 2 * world->spawn_count + 1);
    return make_room_for_actor(world) ? WITS_OK : wits_fail_memory(error);
}

wits_agent_id wits_world_spawn(wits_world* world, int kind, wits_vec3 position, const wits_spawn_options* options,
                               wits_error* error) {
    if (!wits_world_kind_name(world, kind)) {
        wits_fail(error, WITS_INVALID, "there is no kind %d", kind);
        return (wits_agent_id){0};
    }
    wits_actor actor = {.kind = kind};
    if (cast_actor(world, &actor, options, error)) {
        return actor.id;
    }
    wits_agent_options body = world->kinds.items[kind].body;
    body.areas = &world->kinds.items[kind].areas;
    actor.id = wits_crowd_admit(world->crowd, position, &body, error);
    if (!actor.id.generation) {
        return actor.id;
    }
    if (actor.troupe >= 0 && join_troupe(world, &actor, error)) {
        wits_crowd_dismiss(world->crowd, actor.id);
        return (wits_agent_id){0};
    }
    actor.home = wits_crowd_position(world->crowd, actor.id);
    actor.waypoint = first_waypoint(world, &actor);
    world->actors.items[actor.id.index] = actor;
    world->crowd->walkers[actor.id.index].facing = actor.home_facing;
    wits_senses_admit(world->senses, actor.id, kind, actor.home);
    world->spawn_count++;
    world->journal.newcomer_count++;
    return actor.id;
}

static void leave_the_living(wits_world* world, wits_actor* actor) {
    wits_actor_end_swing(world, actor);
    wits_chain_clear(&world->chains, &actor->activities);
    actor->doing = WITS_DOING_NOTHING;
    wits_senses_dismiss(world->senses, (int)actor->id.index);
    world->needs.items[actor->id.index] &= WITS_NEEDS_REST;
}

wits_status wits_world_remove(wits_world* world, wits_agent_id agent) {
    wits_actor* actor = wits_world_actor(world, agent);
    if (!actor) {
        return WITS_STALE_ID;
    }
    if (actor->troupe >= 0) {
        wits_troupe* troupe = &world->troupes.items[actor->troupe];
        wits_world_had_memory(world, wits_instances_remove(troupe->instances, actor->instance, NULL) != WITS_NO_MEMORY);
        wits_world_hear_troupe(world, actor->troupe);
    }
    leave_the_living(world, actor);
    wits_chain_clear(&world->chains, &actor->places);
    wits_crowd_dismiss(world->crowd, agent);
    world->needs.items[agent.index] = 0;
    *actor = (wits_actor){0};
    return WITS_OK;
}

wits_status wits_world_pause(wits_world* world, wits_agent_id agent, bool is_paused) {
    wits_actor* actor = wits_world_actor(world, agent);
    if (!actor || wits_actor_is_paused(world, actor) == is_paused) {
        return actor ? WITS_OK : WITS_STALE_ID;
    }
    wits_time shift = is_paused ? -world->time : world->time;
    actor->swing_start += shift;
    actor->ready_at += shift;
    actor->replan_at += shift;
    world->needs.items[agent.index] ^= WITS_NEEDS_REST;
    if (actor->troupe >= 0) {
        wits_instances_pause(world->troupes.items[actor->troupe].instances, actor->instance, is_paused);
    }
    wits_senses_pause(world->senses, agent, is_paused);
    return wits_crowd_pause(world->crowd, agent, is_paused);
}

void wits_actor_die(wits_world* world, wits_actor* actor) {
    if (wits_actor_is_alive(world, actor)) {
        leave_the_living(world, actor);
        wits_crowd_retire(world->crowd, (int)actor->id.index);
        wits_world_tell(world, (wits_world_event){.kind = WITS_WORLD_DIED, .agent = actor->id});
    }
}

static void send_wounds(wits_world* world, const wits_actor* actor, float amount) {
    const wits_troupe* troupe = &world->troupes.items[actor->troupe];
    const int events[] = {troupe->events[WITS_CUE_HIT], actor->health > 0 ? -1 : troupe->events[WITS_CUE_DIED]};
    for (int i = 0; i < WITS_COUNT_OF(events); i++) {
        if (events[i] >= 0) {
            wits_status status = wits_instances_send(troupe->instances, actor->instance, events[i], amount, NULL, NULL);
            wits_world_had_memory(world, status != WITS_NO_MEMORY);
        }
    }
    wits_world_hear_troupe(world, actor->troupe);
}

wits_status wits_world_hurt(wits_world* world, wits_agent_id agent, float amount, wits_agent_id attacker) {
    wits_actor* actor = wits_world_actor(world, agent);
    if (!actor || !isfinite(amount)) {
        return actor ? WITS_INVALID : WITS_STALE_ID;
    }
    if (!wits_actor_is_alive(world, actor)) {
        return WITS_OK;
    }
    actor->health = wits_clampf(actor->health - amount, 0, world->kinds.items[actor->kind].health);
    wits_actor_write_health(world, actor);
    if (amount < 0) {
        return WITS_OK;
    }
    wits_world_tell(world, (wits_world_event){WITS_WORLD_HIT, agent, .other = attacker, .damage = amount});
    if (actor->troupe >= 0) {
        send_wounds(world, actor, amount);
    }
    if (actor->health == 0) {
        wits_actor_die(world, actor);
    }
    return WITS_OK;
}
