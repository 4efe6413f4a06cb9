// Finds places for newcomers: all are thrown at once, and those that land on someone are thrown again.
#include "world/world.h"

#include "base/error.h"

enum {
    MOST_THROWS = 24
};

typedef struct landing {
    WITS_ARRAY(wits_vec2) points; // Those who are there already, then the newcomers.
    WITS_ARRAY(float) radii;
    float largest_radius;
    wits_cells cells;
} landing;

static bool add_lander(landing* field, const wits_allocator* allocator, wits_vec2 point, float radius) {
    field->largest_radius = wits_maxf(field->largest_radius, radius);
    return WITS_PUSH(allocator, field->points, point) && WITS_PUSH(allocator, field->radii, radius);
}

static bool list_bystanders(landing* field, const wits_world* world, wits_vec2 low, wits_vec2 high, float radius) {
    const wits_crowd* crowd = world->crowd;
    for (int i = 0; i < crowd->slots.generations.count; i++) {
        wits_vec2 point = crowd->points[i];
        wits_vec2 inside = {wits_clampf(point.x, low.x, high.x), wits_clampf(point.z, low.z, high.z)};
        if (wits_distance(point, inside) < radius + crowd->agents[i].radius &&
            !add_lander(field, &world->allocator, point, crowd->agents[i].radius)) {
            return false;
        }
    }
    return true;
}

// Of two newcomers that overlap, one that has found its place keeps it, and otherwise the earlier.
static bool must_throw_again(const landing* field, int lander, const bool* is_placed) {
    wits_vec2 point = field->points.items[lander];
    float radius = field->radii.items[lander];
    for (wits_runs runs = wits_cells_around(&field->cells, point, radius + field->largest_radius);
         wits_runs_next(&field->cells, &runs);) {
        for (int i = runs.begin; i < runs.end; i++) {
            int other = field->cells.order.items[i];
            if ((is_placed[other] || other < lander) &&
                wits_distance(point, field->points.items[other]) < radius + field->radii.items[other]) {
                return true;
            }
        }
    }
    return false;
}

typedef struct room_wanted {
    const wits_mesh* mesh;
    wits_vec2 low, high;
    float bottom, top;
    float radius;
    wits_vec3* places;
    int count;
} room_wanted;

static wits_status throw_newcomers(wits_world* world, landing* field, const room_wanted* wanted, bool* is_placed) {
    int first = field->points.count - wanted->count;
    memset(is_placed, true, (size_t)first);
    for (int round = 0, left = wanted->count; round < MOST_THROWS && left > 0; round++) {
        for (int i = 0; i < wanted->count; i++) {
            wits_location spot;
            if (is_placed[first + i]) {
                continue;
            }
            if (!wits_mesh_random_location(wanted->mesh, wits_lift(wanted->low, wanted->bottom),
                                           wits_lift(wanted->high, wanted->top), WITS_ANY_ISLAND, &world->random,
                                           &spot)) {
                return WITS_INVALID;
            }
            field->points.items[first + i] = spot.point;
            wanted->places[i] = wits_location_position(wanted->mesh, spot);
        }
        wits_vec2 cell = {4 * wanted->radius, 4 * wanted->radius};
        if (!wits_cells_sort(&field->cells, &world->allocator, NULL, field->points.items, field->points.count, cell)) {
            return WITS_NO_MEMORY;
        }
        for (int i = first; i < field->points.count; i++) {
            if (!is_placed[i] && !must_throw_again(field, i, is_placed)) {
                is_placed[i] = true;
                left--;
            }
        }
    }
    return WITS_OK;
}

// Agents that are spawned in this order lie in memory as they do on the ground, which speeds up every step.
static bool put_in_rows(const wits_allocator* allocator, const landing* field, const room_wanted* wanted) {
    wits_vec3* thrown = WITS_NEW(allocator, wits_vec3, wanted->count);
    int first = field->points.count - wanted->count;
    for (int i = 0; thrown && i < wanted->count; i++) {
        thrown[i] = wanted->places[i];
    }
    for (int i = 0, count = 0; thrown && i < field->cells.order.count; i++) {
        int lander = field->cells.order.items[i];
        if (lander >= first) {
            wanted->places[count++] = thrown[lander - first];
        }
    }
    wits_release(allocator, thrown);
    return thrown != NULL;
}

static wits_status land_newcomers(wits_world* world, const room_wanted* wanted) {
    const wits_allocator* allocator = &world->allocator;
    landing field = {0};
    bool has_memory = list_bystanders(&field, world, wanted->low, wanted->high, wanted->radius);
    for (int i = 0; has_memory && i < wanted->count; i++) {
        has_memory = add_lander(&field, allocator, WITS_NOWHERE, wanted->radius);
    }
    bool* is_placed = has_memory ? WITS_NEW(allocator, bool, field.points.count) : NULL;
    wits_status status = is_placed ? throw_newcomers(world, &field, wanted, is_placed) : WITS_NO_MEMORY;
    status = status || put_in_rows(allocator, &field, wanted) ? status : WITS_NO_MEMORY;
    wits_release(allocator, is_placed);
    wits_release(allocator, field.points.items);
    wits_release(allocator, field.radii.items);
    wits_cells_release(&field.cells, allocator);
    return status;
}

wits_status wits_world_find_room(wits_world* world, int kind, wits_vec3 low, wits_vec3 high, wits_vec3* places,
                                 int count, wits_error* error) {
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
    room_wanted wanted = {
        .mesh = wits_level_mesh_for(world->level, radius, &world->kinds.items[kind].areas, error),
        .low = {wits_minf(low.x, high.x), wits_minf(low.z, high.z)},
        .high = {wits_maxf(low.x, high.x), wits_maxf(low.z, high.z)},
        .bottom = wits_minf(low.y, high.y),
        .top = wits_maxf(low.y, high.y),
        .radius = radius,
        .places = places,
        .count = count,
    };
    if (!wanted.mesh) {
        return error->status;
    }
    wits_status status = land_newcomers(world, &wanted);
    if (status == WITS_INVALID) {
        return wits_fail(error, status, "there is no floor there that a '%s', of radius %g, fits on",
                         wits_world_kind_name(world, kind), (double)radius);
    }
    return status ? wits_fail_memory(error) : WITS_OK;
}
