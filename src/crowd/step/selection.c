// Picks the bodies of a pass: the active agents, and any other that they could see or push.
#include "crowd/step/bodies.h"

#define MARGIN_RADII 8.0f // About as far as an agent looks, and past all who can touch those that it can push.
#define BLOCK_RADII 5.0f
#define LARGE_RADII 2.0f // A larger agent is always a body, since the margin does not allow for its size.

// Cells suit the usual size of agent, whose sight then spans two rows. They are narrow because a row is read as one
// run.
static bool sort_points(wits_crowd* crowd, const wits_vec2* points, int count) {
    wits_vec2 cell = wits_scale((wits_vec2){2.5f, 2.001f * WITS_SIGHT_RADII}, crowd->pass.usual_radius);
    return wits_cells_sort(&crowd->pass.cells, &crowd->allocator, crowd->workers, points, count, cell) &&
           wits_pass_make_room(&crowd->pass, &crowd->allocator, crowd->pass.cells.order.count);
}

static int count_tier(const wits_crowd* crowd) {
    int count = 0;
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        count += crowd->tiers[slot] == (uint8_t)crowd->pass.tier;
    }
    return count;
}

static void mark_around_agent(wits_crowd* crowd, const wits_crowd_agent* agent) {
    wits_crowd_pass* pass = &crowd->pass;
    float stride = 5 * agent->speed * wits_maxf(agent->pace, 1) * pass->seconds;
    wits_coarse_map_mark(&pass->map, agent->at.point,
                         MARGIN_RADII * wits_maxf(agent->radius, pass->usual_radius) + stride, 1);
    // It looks for gaps all round its cluster.
    if (agent->is_crowded && agent->locomotion == WITS_LOCOMOTION_WALKING) {
        wits_coarse_map_mark(&pass->map, agent->target.point, wits_distance(agent->at.point, agent->target.point), 1);
    }
}

static void mark_surroundings(wits_crowd* crowd, const int* slots, int count) {
    for (int i = 0; i < count; i++) {
        WITS_PREFETCH(&crowd->agents[slots[i]]);
    }
    for (int i = 0; i < count; i++) {
        mark_around_agent(crowd, &crowd->agents[slots[i]]);
    }
}

WITS_INLINE int next_in_tier(const wits_crowd* crowd, int slot) {
    int left = crowd->slots.generations.count - slot;
    if (left > 0 && crowd->tiers[slot] == crowd->pass.tier) {
        return slot;
    }
    const uint8_t* found = memchr(crowd->tiers + slot, crowd->pass.tier, (size_t)left);
    return found ? (int)(found - crowd->tiers) : -1;
}

static void mark_large_agents(wits_crowd* crowd) {
    float large = LARGE_RADII * crowd->pass.usual_radius;
    bool has_large = wits_crowd_largest_radius(crowd) > large;
    for (int slot = 0; has_large && slot < crowd->slots.generations.count; slot++) {
        if (crowd->radii[slot] > large && !isnan(crowd->points[slot].x)) {
            wits_coarse_map_mark(&crowd->pass.map, crowd->points[slot], crowd->radii[slot] + 2 * large, 1);
        }
    }
}

static void mark_active_agents(wits_crowd* crowd) {
    int slots[64];
    int count = 0;
    for (int slot = 0; (slot = next_in_tier(crowd, slot)) >= 0; slot++) {
        slots[count] = slot;
        bool is_active = wits_is_active(crowd, slot);
        count += !isnan(crowd->points[slot].x) & is_active;
        if (count == WITS_COUNT_OF(slots)) {
            mark_surroundings(crowd, slots, count);
            count = 0;
        }
    }
    mark_surroundings(crowd, slots, count);
}

static bool list_marked_agents(wits_crowd* crowd) {
    wits_crowd_pass* pass = &crowd->pass;
    const wits_coarse_map map = pass->map;
    const wits_vec2* points = crowd->points;
    int count = 0;
    for (int first = 0; first < crowd->slots.generations.count; first += WITS_CROWD_GRAIN) {
        if (!WITS_RESERVE(&crowd->allocator, pass->listed, count + WITS_CROWD_GRAIN)) {
            return false;
        }
        int* listed = pass->listed.items;
        for (int slot = first, end = wits_mini(first + WITS_CROWD_GRAIN, crowd->slots.generations.count); slot < end;
             slot++) {
            listed[count] = slot;
            count += wits_coarse_map_at(&map, points[slot]);
        }
    }
    pass->listed.count = count;
    return true;
}

static bool sort_listed_agents(wits_crowd* crowd) {
    wits_crowd_pass* pass = &crowd->pass;
    if (!WITS_RESERVE(&crowd->allocator, pass->listed_points, pass->listed.capacity)) {
        return false;
    }
    for (int i = 0; i < pass->listed.count; i++) {
        pass->listed_points.items[i] = crowd->points[pass->listed.items[i]];
    }
    if (!sort_points(crowd, pass->listed_points.items, pass->listed.count)) {
        return false;
    }
    for (int i = 0; i < pass->cells.order.count; i++) {
        pass->cells.order.items[i] = pass->listed.items[pass->cells.order.items[i]];
    }
    return true;
}

bool wits_crowd_clear_marks(wits_crowd* crowd) {
    crowd->pass.usual_radius = wits_crowd_commonest_radius(crowd);
    return wits_coarse_map_reset(&crowd->pass.map, &crowd->allocator, BLOCK_RADII * crowd->pass.usual_radius,
                                 2 * crowd->slots.generations.count);
}

bool wits_crowd_sort_marked(wits_crowd* crowd) {
    return list_marked_agents(crowd) && sort_listed_agents(crowd);
}

bool wits_crowd_select_bodies(wits_crowd* crowd) {
    wits_crowd_pass* pass = &crowd->pass;
    int count = crowd->slots.generations.count;
    // Marking costs more than it saves unless it leaves most agents out.
    if (count < WITS_CROWD_GRAIN / 8 || (pass->tier == WITS_DETAIL_FULL && count_tier(crowd) > count / 3)) {
        return sort_points(crowd, crowd->points, count);
    }
    if (!wits_crowd_clear_marks(crowd)) {
        return false;
    }
    mark_active_agents(crowd);
    mark_large_agents(crowd);
    return wits_crowd_sort_marked(crowd);
}
