// Places: named points for go_to. An agent's own place hides the world's of that name.
#include "world/world.h"

#include "base/error.h"
#include "world/import.h"

int wits_places_keep(wits_places* places, const wits_allocator* allocator, const char* name) {
    int number = wits_names_find(&places->names, name, strlen(name));
    if (number < 0 && WITS_RESERVE(allocator, places->points, places->points.count + 1)) {
        number = wits_names_add(&places->names, allocator, name, strlen(name));
        places->points.items[places->points.count] = (wits_vec3){NAN, 0, 0};
        places->points.count += number >= 0;
    }
    return number;
}

void wits_places_release(wits_places* places, const wits_allocator* allocator) {
    wits_names_release(&places->names, allocator);
    wits_release(allocator, places->points.items);
}

bool wits_places_set(wits_places* places, const wits_allocator* allocator, const char* name, wits_vec3 point) {
    int number = wits_places_keep(places, allocator, name);
    if (number >= 0) {
        places->points.items[number] = point;
    }
    return number >= 0;
}

// False if there is no memory.
static bool note_first_place(wits_world* world, const char* name, wits_vec3 point) {
    return world->step_count > 0 || world->time > 0 ||
           wits_places_set(&world->first_places, &world->allocator, name, point);
}

static wits_own_place* find_own_place(const wits_world* world, const wits_world_agent* agent, int number) {
    for (wits_list list = agent->places; list; list = wits_list_first(&world->lists, list)->next) {
        wits_own_place* own = &wits_list_first(&world->lists, list)->place;
        if (own->number == number) {
            return own;
        }
    }
    return NULL;
}

bool wits_agent_find_place(const wits_world* world, const wits_world_agent* agent, int number, wits_vec3* point) {
    const wits_own_place* own = agent ? find_own_place(world, agent, number) : NULL;
    if (!own && (number < 0 || isnan(world->places.points.items[number].x))) {
        return false;
    }
    *point = own ? own->point : world->places.points.items[number];
    return true;
}

wits_status wits_world_set_place(wits_world* world, wits_agent_id agent_id, const char* name, wits_vec3 point,
                                 wits_error* error) {
    wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!world || !name || !wits_is_finite(point)) {
        return wits_fail(error, WITS_INVALID, "a place needs a world, a name and a finite point");
    }
    if (agent_id.generation && !agent) {
        return wits_fail(error, WITS_STALE_ID, "the world holds no such agent");
    }
    if (world->places.points.count >= WITS_MAX_PLACES &&
        wits_names_find(&world->places.names, name, strlen(name)) < 0) {
        return wits_fail(error, WITS_TOO_LARGE, "a world holds at most %d places", WITS_MAX_PLACES);
    }
    int number = wits_places_keep(&world->places, &world->allocator, name);
    if (number < 0 || (!agent && !note_first_place(world, name, point))) {
        return wits_fail_memory(error);
    }
    wits_own_place* own = agent ? find_own_place(world, agent, number) : NULL;
    if (own || !agent) {
        *(own ? &own->point : &world->places.points.items[number]) = point;
        return WITS_OK;
    }
    wits_list_node node = {.place = {number, point}};
    return wits_list_push(&world->lists, &world->allocator, &agent->places, node) ? WITS_OK : wits_fail_memory(error);
}

wits_status wits_world_set_scene_place(wits_world* world, const char* name, wits_vec3 point, wits_error* error) {
    wits_status status = wits_world_set_place(world, (wits_agent_id){0}, name, point, error);
    if (!status && !(wits_places_set(&world->scene_places, &world->allocator, name, point) &&
                     wits_places_set(&world->place_origins, &world->allocator, name, point))) {
        return wits_fail_memory(error);
    }
    return status;
}

bool wits_world_place(const wits_world* world, wits_agent_id agent, const char* name, wits_vec3* point) {
    wits_vec3 unread;
    return world && name &&
           wits_agent_find_place(world, wits_world_find_agent(world, agent),
                                 wits_names_find(&world->places.names, name, strlen(name)), point ? point : &unread);
}
