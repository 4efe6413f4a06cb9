// Named points for go_to: the world's, and over those an agent's own.
#include "world/world.h"

#include "base/error.h"

int wits_world_keep_place_name(wits_world* world, const char* name) {
    int number = wits_names_find(&world->place_names, name, strlen(name));
    if (number < 0 && WITS_RESERVE(&world->allocator, world->places, world->places.count + 1)) {
        number = wits_names_add(&world->place_names, &world->allocator, name, strlen(name));
        world->places.items[world->places.count] = (wits_vec3){NAN, 0, 0};
        world->places.count += number >= 0;
    }
    return number;
}

static wits_own_place* find_own_place(const wits_world* world, const wits_actor* actor, int number) {
    for (wits_chain chain = actor->places; chain; chain = wits_chain_first(&world->chains, chain)->rest) {
        wits_own_place* own = &wits_chain_first(&world->chains, chain)->place;
        if (own->number == number) {
            return own;
        }
    }
    return NULL;
}

bool wits_actor_find_place(const wits_world* world, const wits_actor* actor, int number, wits_vec3* point) {
    const wits_own_place* own = actor ? find_own_place(world, actor, number) : NULL;
    if (!own && (number < 0 || isnan(world->places.items[number].x))) {
        return false;
    }
    *point = own ? own->point : world->places.items[number];
    return true;
}

wits_status wits_world_set_place(wits_world* world, wits_agent_id agent, const char* name, wits_vec3 point,
                                 wits_error* error) {
    wits_actor* actor = wits_world_actor(world, agent);
    if (!world || !name || !wits_is_finite(point)) {
        return wits_fail(error, WITS_INVALID, "a place needs a world, a name and a finite point");
    }
    if (agent.generation && !actor) {
        return wits_fail(error, WITS_STALE_ID, "the world holds no such agent");
    }
    int number = wits_world_keep_place_name(world, name);
    wits_own_place* own = actor ? find_own_place(world, actor, number) : NULL;
    if (number >= 0 && (own || !actor)) {
        *(own ? &own->point : &world->places.items[number]) = point;
        return WITS_OK;
    }
    wits_chain_link link = {.place = {number, point}};
    return number >= 0 && wits_chain_push(&world->chains, &world->allocator, &actor->places, link)
               ? WITS_OK
               : wits_fail_memory(error);
}

bool wits_world_place(const wits_world* world, wits_agent_id agent, const char* name, wits_vec3* point) {
    wits_vec3 unread;
    return world && name &&
           wits_actor_find_place(world, wits_world_actor(world, agent),
                                 wits_names_find(&world->place_names, name, strlen(name)), point ? point : &unread);
}
