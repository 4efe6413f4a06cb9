// Finds each pile as a connected set of deep overlaps, and gives its members free places on a spiral round its middle.
#include "crowd/contact/piles.h"

#include "crowd/contact/neighbours.h"
#include "crowd/path/route.h"
#include "crowd/spiral.h"
#include "crowd/step/steering.h"

#include <float.h>

#define DEEP 0.15f         // Of the sum of the radii.
#define SPIRAL_SCALE 1.35f // Radii, times the root of a place's number. Places are then over two radii apart.
#define SPILL_SLACK 0.4f   // Seconds, for speeding up and braking.

enum {
    SMALLEST_PILE = 12,
    TRIES_FOR_A_PLACE = 32,
    MOST_OVERLAPS = 1 << 22, // That are followed, which would otherwise take quadratic time.
};

typedef struct pile {
    wits_crowd* crowd;
    const wits_crowd_agent* middle; // The member nearest to the centre.
    float radius, speed;            // The members' means.
} pile;

// Each spill counts as a try to return, so that agents with no room to spread stop trying.
static bool can_spill(const wits_crowd_agent* agent) {
    return wits_agent_can_walk(agent) && agent->detour != WITS_DETOUR_SPILLS && agent->return_count < WITS_MOST_RETURNS;
}

static void add_to_pile(wits_crowd* crowd, int body) {
    wits_crowd_pass* pass = &crowd->pass;
    if (!(pass->bodies[body].todo & WITS_TODO_SPILL) && can_spill(wits_agent_of_body(crowd, body))) {
        pass->bodies[body].todo |= WITS_TODO_SPILL;
        pass->members.list.items[pass->members.list.count++] = (wits_keyed){0, body};
    }
}

// A list of contacts would be too short to join a dense pile.
static void list_members(wits_crowd* crowd, int first) {
    wits_crowd_pass* pass = &crowd->pass;
    pass->members.list.count = 0;
    add_to_pile(crowd, first);
    for (int i = 0, count = 0; i < pass->members.list.count && count < MOST_OVERLAPS; i++) {
        int body = pass->members.list.items[i].value;
        wits_vec3 position = wits_lift(wits_body_point(pass, body), pass->columns.y[body]);
        wits_nearby nearby = wits_bodies_near(crowd, position, (1 - 2 * DEEP) * pass->columns.radius[body]);
        for (; wits_nearby_next(crowd, &nearby); count++) {
            add_to_pile(crowd, nearby.body);
        }
    }
}

static pile measure_pile(wits_crowd* crowd) {
    const wits_keyed* begin = crowd->pass.members.list.items;
    const wits_keyed* end = begin + crowd->pass.members.list.count;
    pile heap = {crowd, wits_agent_of_body(crowd, begin->value), 0, 0};
    float share = 1 / (float)(end - begin);
    wits_vec2 offset = {0, 0};
    for (const wits_keyed* member = begin; member < end; member++) {
        const wits_crowd_agent* agent = wits_agent_of_body(crowd, member->value);
        offset = wits_add_scaled(offset, wits_sub(agent->at.point, heap.middle->at.point), share);
        heap.radius += share * agent->radius;
        heap.speed += share * agent->speed;
    }
    wits_vec2 centre = wits_add(heap.middle->at.point, offset);
    for (const wits_keyed* member = begin; member < end; member++) {
        const wits_crowd_agent* agent = wits_agent_of_body(crowd, member->value);
        heap.middle =
            wits_distance_squared(agent->at.point, centre) < wits_distance_squared(heap.middle->at.point, centre)
                ? agent
                : heap.middle;
    }
    return heap;
}

static wits_vec2 offset_of_member(const pile* heap, int body) {
    return wits_sub(wits_agent_of_body(heap->crowd, body)->at.point, heap->middle->at.point);
}

static bool is_place_free(const pile* heap, wits_vec2 point) {
    const wits_crowd* crowd = heap->crowd;
    for (wits_nearby nearby = wits_bodies_near(crowd, wits_lift(point, heap->middle->height), heap->radius);
         wits_nearby_next(crowd, &nearby);) {
        if (!(crowd->pass.bodies[nearby.body].todo & WITS_TODO_SPILL)) {
            return false;
        }
    }
    return wits_mesh_walk(heap->middle->mesh, heap->middle->at, point, NULL);
}

static uint64_t angle_key(wits_vec2 offset) {
    float turn = offset.x / wits_maxf(wits_manhattan_length(offset), FLT_MIN);
    return (uint32_t)wits_float_bits(offset.z < 0 ? 3 + turn : 1 - turn);
}

static wits_vec2 offset_of_place(const pile* heap, int place) {
    return wits_sub(heap->crowd->pass.listed_points.items[place], heap->middle->at.point);
}

// Members and places are both cut into equal sectors, and taken outwards in each, so that paths hardly cross.
static bool sort_by_sector(const pile* heap, wits_sorter* sorter, wits_vec2 (*offset_of)(const pile* heap, int value)) {
    for (wits_keyed* entry = sorter->list.items; entry < sorter->list.items + sorter->list.count; entry++) {
        entry->key = angle_key(offset_of(heap, entry->value));
    }
    if (!wits_sort(sorter, &heap->crowd->allocator)) {
        return false;
    }
    int sector_size = 1 + (int)sqrtf((float)sorter->list.count);
    for (int i = 0; i < sorter->list.count; i++) {
        float distance = wits_length(offset_of(heap, sorter->list.items[i].value));
        sorter->list.items[i].key = (uint64_t)(i / sector_size) << 32 | (uint32_t)wits_float_bits(distance);
    }
    return wits_sort(sorter, &heap->crowd->allocator);
}

// Gives the members places, nearest first, while each lies beyond its member. The ends of a long pile are left for
// later.
static void list_places(const pile* heap) {
    wits_crowd_pass* pass = &heap->crowd->pass;
    int wanted = pass->members.list.count;
    int count = 0;
    for (wits_spiral spiral = WITS_SPIRAL; count < wanted && spiral.count < TRIES_FOR_A_PLACE * wanted;
         wits_spiral_next(&spiral)) {
        float distance = SPIRAL_SCALE * heap->radius * sqrtf((float)spiral.count + 0.5f);
        wits_vec2 offset = wits_scale(spiral.direction, distance / wits_length(spiral.direction));
        if (wits_length(offset_of_member(heap, pass->members.list.items[count].value)) > distance + 4 * heap->radius) {
            break;
        }
        pass->listed_points.items[count] = wits_add(heap->middle->at.point, offset);
        if (is_place_free(heap, pass->listed_points.items[count])) {
            pass->places.list.items[count] = (wits_keyed){0, count};
            count++;
        }
    }
    pass->members.list.count = pass->places.list.count = count;
}

// All take the same time, so that the pile thins evenly, and none has stopped while others still pass through it. A
// slow member does not hold up the rest.
static void send_to_places(const pile* heap) {
    wits_crowd* crowd = heap->crowd;
    const wits_crowd_pass* pass = &crowd->pass;
    float seconds = pass->think_seconds;
    for (int i = 0; i < pass->members.list.count; i++) {
        wits_crowd_agent* agent = wits_agent_of_body(crowd, pass->members.list.items[i].value);
        wits_location end =
            wits_mesh_slide_to(agent->mesh, agent->at, pass->listed_points.items[pass->places.list.items[i].value]);
        wits_route_begin_detour(agent, crowd->corners.items, end, WITS_DETOUR_SPILLS);
        agent->wants_path = false;
        agent->avoidance = (wits_vec2){0, 0};
        seconds = wits_maxf(seconds, wits_distance(agent->at.point, end.point) / (WITS_PUSHED_SPEED * heap->speed));
        wits_crowd_set_tier(crowd, wits_slot_of_body(crowd, pass->members.list.items[i].value), WITS_DETAIL_FULL);
    }
    for (int i = 0; i < pass->members.list.count; i++) {
        wits_crowd_agent* agent = wits_agent_of_body(crowd, pass->members.list.items[i].value);
        agent->speed_limit = wits_minf(wits_distance(agent->at.point, agent->route.end.point) / seconds,
                                       WITS_PUSHED_SPEED * agent->speed);
        agent->detour_time = -(seconds + SPILL_SLACK);
    }
}

static bool spill_pile(wits_crowd* crowd) {
    wits_crowd_pass* pass = &crowd->pass;
    int count = pass->members.list.count;
    pile heap = measure_pile(crowd);
    for (wits_keyed* member = pass->members.list.items; member < pass->members.list.items + count; member++) {
        member->key = (uint32_t)wits_float_bits(wits_length(offset_of_member(&heap, member->value)));
    }
    if (!wits_sort(&pass->members, &crowd->allocator) || !WITS_RESERVE(&crowd->allocator, pass->places.list, count) ||
        !WITS_RESERVE(&crowd->allocator, pass->listed_points, count)) {
        return false;
    }
    list_places(&heap);
    if (!sort_by_sector(&heap, &pass->members, offset_of_member) ||
        !sort_by_sector(&heap, &pass->places, offset_of_place)) {
        return false;
    }
    send_to_places(&heap);
    return true;
}

bool wits_crowd_spill_piles(wits_crowd* crowd) {
    wits_crowd_pass* pass = &crowd->pass;
    for (const wits_crowd_range* range = pass->ranges.items; range < pass->ranges.items + pass->ranges.count; range++) {
        if (range->buried < 0) {
            continue;
        }
        if (!WITS_RESERVE(&crowd->allocator, pass->members.list, pass->cells.order.count)) {
            return false;
        }
        list_members(crowd, range->buried);
        if (pass->members.list.count >= SMALLEST_PILE && !spill_pile(crowd)) {
            return false;
        }
    }
    return true;
}

void wits_agent_check_spill(wits_crowd_agent* agent) {
    if (agent->detour_time < 0) {
        return;
    }
    agent->speed_limit = FLT_MAX;
    wits_route_resume(agent);
    if (!wits_agent_is_travelling(agent)) {
        wits_route_rest(agent);
    }
}
