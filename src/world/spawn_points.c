// Finds spawn points by rejection sampling: all are drawn at once, and those that overlap an agent are drawn again.
#include "world/world.h"

#include "base/error.h"
#include "world/spawn_floors.h"

enum {
    MAX_ROUNDS = 24
};

typedef struct disc_set {
    WITS_ARRAY(wits_vec2) points; // The agents that are there already, then the samples.
    WITS_ARRAY(float) radii;
    float largest_radius;
    wits_cells cells;
} disc_set;

static bool add_disc(disc_set* discs, const wits_allocator* allocator, wits_vec2 point, float radius) {
    discs->largest_radius = wits_maxf(discs->largest_radius, radius);
    return WITS_PUSH(allocator, discs->points, point) && WITS_PUSH(allocator, discs->radii, radius);
}

static bool add_nearby_agents(disc_set* discs, const wits_world* world, wits_vec2 low, wits_vec2 high, float radius) {
    const wits_crowd* crowd = world->crowd;
    for (int i = 0; i < crowd->slots.generations.count; i++) {
        wits_vec2 point = crowd->points[i];
        wits_vec2 inside = {wits_clampf(point.x, low.x, high.x), wits_clampf(point.z, low.z, high.z)};
        if (wits_distance(point, inside) < radius + crowd->agents[i].radius &&
            !add_disc(discs, &world->allocator, point, crowd->agents[i].radius)) {
            return false;
        }
    }
    return true;
}

// Of two samples that overlap, an accepted one stays, and otherwise the earlier one.
static bool is_rejected(const disc_set* discs, int disc, const bool* is_accepted) {
    wits_vec2 point = discs->points.items[disc];
    float radius = discs->radii.items[disc];
    for (wits_runs runs = wits_cells_around(&discs->cells, point, radius + discs->largest_radius);
         wits_runs_next(&discs->cells, &runs);) {
        for (int i = runs.begin; i < runs.end; i++) {
            int other = discs->cells.order.items[i];
            if ((is_accepted[other] || other < disc) &&
                wits_distance(point, discs->points.items[other]) < radius + discs->radii.items[other]) {
                return true;
            }
        }
    }
    return false;
}

typedef struct spawn_request {
    wits_spawn_area area;
    float radius;
    wits_vec3* places;
    int count;
} spawn_request;

static wits_status draw_samples(wits_world* world, disc_set* discs, const spawn_request* request, bool* is_accepted) {
    int first = discs->points.count - request->count;
    memset(is_accepted, true, (size_t)first);
    for (int round = 0, left = request->count; round < MAX_ROUNDS && left > 0; round++) {
        for (int i = 0; i < request->count; i++) {
            wits_location spot;
            if (is_accepted[first + i]) {
                continue;
            }
            if (!wits_spawn_area_draw(&request->area, &world->random, &spot)) {
                return WITS_INVALID;
            }
            discs->points.items[first + i] = spot.point;
            request->places[i] = wits_location_position(request->area.mesh, spot);
        }
        wits_vec2 cell = {4 * request->radius, 4 * request->radius};
        if (!wits_cells_sort(&discs->cells, &world->allocator, NULL, discs->points.items, discs->points.count, cell)) {
            return WITS_NO_MEMORY;
        }
        for (int i = first; i < discs->points.count; i++) {
            if (!is_accepted[i] && !is_rejected(discs, i, is_accepted)) {
                is_accepted[i] = true;
                left--;
            }
        }
    }
    return WITS_OK;
}

// Agents that are spawned in this order lie in memory as they do on the ground, which speeds up every step.
static bool sort_by_cell(const wits_allocator* allocator, const disc_set* discs, const spawn_request* request) {
    wits_vec3* unsorted = WITS_NEW(allocator, wits_vec3, request->count);
    int first = discs->points.count - request->count;
    for (int i = 0; unsorted && i < request->count; i++) {
        unsorted[i] = request->places[i];
    }
    for (int i = 0, count = 0; unsorted && i < discs->cells.order.count; i++) {
        int disc = discs->cells.order.items[i];
        if (disc >= first) {
            request->places[count++] = unsorted[disc - first];
        }
    }
    wits_release(allocator, unsorted);
    return unsorted != NULL;
}

static wits_status find_spawn_points(wits_world* world, const spawn_request* request) {
    const wits_allocator* allocator = &world->allocator;
    disc_set discs = {0};
    bool has_memory = add_nearby_agents(&discs, world, wits_ground(request->area.low), wits_ground(request->area.high),
                                        request->radius);
    for (int i = 0; has_memory && i < request->count; i++) {
        has_memory = add_disc(&discs, allocator, WITS_NOWHERE, request->radius);
    }
    bool* is_accepted = has_memory ? WITS_NEW(allocator, bool, discs.points.count) : NULL;
    wits_status status = is_accepted ? draw_samples(world, &discs, request, is_accepted) : WITS_NO_MEMORY;
    status = status || sort_by_cell(allocator, &discs, request) ? status : WITS_NO_MEMORY;
    wits_release(allocator, is_accepted);
    wits_release(allocator, discs.points.items);
    wits_release(allocator, discs.radii.items);
    wits_cells_release(&discs.cells, allocator);
    return status;
}

wits_status wits_world_find_room_in(wits_world* world, int kind, const wits_room* room, wits_vec3* places, int count,
                                    wits_error* error) {
    wits_vec3 low = room->corners[0];
    wits_vec3 high = room->corners[1];
    if (!wits_world_kind_name(world, kind) || count < 0 || (count > 0 && !places)) {
        return wits_fail(error, WITS_INVALID, "finding room needs a kind of the world, and an array for the places");
    }
    if (isnan(low.x) || isnan(low.y) || isnan(low.z) || isnan(high.x) || isnan(high.y) || isnan(high.z)) {
        return wits_fail(error, WITS_INVALID, "the corners of the room must be numbers");
    }
    if (count > WITS_MAX_AGENTS) {
        return wits_fail(error, WITS_TOO_LARGE, "a world holds at most %d agents", WITS_MAX_AGENTS);
    }
    wits_error unread;
    error = error ? error : &unread;
    float radius = world->kinds.items[kind].body.radius;
    const wits_mesh* mesh = wits_level_mesh_for(world->level, radius, &world->kinds.items[kind].areas, error);
    if (!mesh) {
        return error->status;
    }
    spawn_request request = {.radius = radius, .places = places, .count = count};
    wits_status status =
        wits_spawn_area_choose(&request.area, world, mesh, room) ? find_spawn_points(world, &request) : WITS_NO_MEMORY;
    if (status == WITS_INVALID) {
        return wits_fail(error, status, "there is no floor there that a '%s', of radius %g, fits on",
                         wits_world_kind_name(world, kind), (double)radius);
    }
    return status ? wits_fail_memory(error) : WITS_OK;
}

wits_status wits_world_find_room(wits_world* world, int kind, wits_vec3 low, wits_vec3 high, wits_vec3* places,
                                 int count, wits_error* error) {
    return wits_world_find_room_in(world, kind, &(wits_room){.corners = {low, high}}, places, count, error);
}
