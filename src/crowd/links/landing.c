// Clears a landing ahead of an agent, and finds the free spot nearest to it.
#include "crowd/links/landing.h"

#include "crowd/path/route.h"
#include "crowd/path/way_round.h"
#include "crowd/spiral.h"
#include "crowd/step/bodies.h"

// In radii.
#define CLOSE_BY 2.5f
#define FARTHEST_LANDING 12.0f

#define CLEARING 1.25f        // Times the sum of the radii.
#define WIDENING 4.0f         // Radii, for each second that an agent has waited for room.
#define LANDING_PATIENCE 1.0f // Seconds.

enum {
    MOST_BYSTANDERS = 256
};

typedef struct bystander_list {
    int count;
    int slots[MOST_BYSTANDERS];
} bystander_list;

static float range_of(const wits_crowd* crowd, int slot, float radii) {
    return (radii + 1) * crowd->radii[slot] + wits_crowd_largest_radius(crowd);
}

// The landing's tile may have been rebuilt since the agent got on.
static bool locate_landing(const wits_crowd* crowd, int slot, wits_location* landing) {
    const wits_mesh* mesh = crowd->agents[slot].mesh;
    *landing = (wits_location){WITS_NO_POLYGON, crowd->crossings[slot].end.point, crowd->crossings[slot].end.layer};
    return (!mesh->terrain || wits_mesh_find_layer(mesh, landing, crowd->crossings[slot].to.y)) &&
           wits_mesh_find_again(mesh, landing);
}

bool wits_crowd_survey_landings(wits_crowd* crowd, const int* slots, int count) {
    if (!wits_crowd_clear_marks(crowd)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        wits_coarse_map_mark(&crowd->pass.map, crowd->crossings[slots[i]].end.point,
                             range_of(crowd, slots[i], FARTHEST_LANDING), 1);
    }
    crowd->landed.count = 0;
    return WITS_RESERVE(&crowd->allocator, crowd->landed, count) && wits_crowd_sort_marked(crowd);
}

static void consider_bystander(const wits_crowd* crowd, int slot, int other, float radii, bystander_list* list) {
    wits_vec3 landing = crowd->crossings[slot].to;
    float range = (radii + 1) * crowd->radii[slot] + crowd->radii[other];
    if (list->count < MOST_BYSTANDERS &&
        wits_distance_squared(crowd->points[other], wits_ground(landing)) < range * range &&
        crowd->agents[other].is_solid && fabsf(crowd->agents[other].height - landing.y) <= crowd->floor_separation) {
        list->slots[list->count++] = other;
    }
}

// Those who could touch the agent if it landed up to some radii from its landing.
static void list_bystanders(const wits_crowd* crowd, int slot, float radii, bystander_list* list) {
    const wits_cells* cells = &crowd->pass.cells;
    list->count = 0;
    if (!crowd->agents[slot].is_solid) {
        return;
    }
    for (wits_runs runs = wits_cells_around(cells, crowd->crossings[slot].end.point, range_of(crowd, slot, radii));
         wits_runs_next(cells, &runs);) {
        for (int i = runs.begin; i < runs.end; i++) {
            consider_bystander(crowd, slot, cells->order.items[i], radii, list);
        }
    }
    for (int i = 0; i < crowd->landed.count; i++) {
        consider_bystander(crowd, slot, crowd->landed.items[i], radii, list);
    }
}

static bool is_spot_free(const wits_crowd* crowd, const bystander_list* list, wits_vec2 point, float radius) {
    for (const int* other = list->slots; other < list->slots + list->count; other++) {
        float room = 0.95f * (radius + crowd->radii[*other]);
        if (wits_distance_squared(point, crowd->points[*other]) < room * room) {
            return false;
        }
    }
    return true;
}

static bool land_within(wits_crowd* crowd, int slot, float radii) {
    const wits_mesh* mesh = crowd->agents[slot].mesh;
    wits_location landing;
    bystander_list list;
    list_bystanders(crowd, slot, radii, &list);
    bool has_room = list.count == 0 || !locate_landing(crowd, slot, &landing);
    for (wits_spiral spiral = WITS_SPIRAL; !has_room && spiral.radii <= radii; wits_spiral_next(&spiral)) {
        wits_location spot = wits_spiral_spot(&spiral, mesh, landing);
        has_room = is_spot_free(crowd, &list, spot.point, mesh->radius);
        if (has_room) {
            crowd->crossings[slot].end = spot;
            crowd->crossings[slot].to = wits_location_position(mesh, spot);
        }
    }
    if (has_room) {
        wits_crowd_leave_link(crowd, slot, true);
        crowd->landed.items[crowd->landed.count++] = slot;
    }
    return has_room;
}

// In radii.
static float landing_reach(const wits_crowd* crowd, int slot) {
    return wits_minf(CLOSE_BY + WIDENING * crowd->agents[slot].wait_time, FARTHEST_LANDING);
}

bool wits_crowd_try_landing(wits_crowd* crowd, int slot) {
    return land_within(crowd, slot, landing_reach(crowd, slot));
}

void wits_crowd_land_now(wits_crowd* crowd, int slot) {
    if (!wits_crowd_survey_landings(crowd, &slot, 1) || !land_within(crowd, slot, FARTHEST_LANDING)) {
        wits_crowd_leave_link(crowd, slot, true);
    }
}

// Until the lander has had to wait, only those who could be pushed and are not about to leave make room for it.
static bool should_step_aside(const wits_crowd* crowd, const wits_crowd_agent* agent, const wits_crowd_agent* lander) {
    bool lingers = agent->locomotion == WITS_LOCOMOTION_RESTING || agent->is_crowded;
    return wits_agent_can_walk(agent) && !agent->detour &&
           (lander->wait_time > LANDING_PATIENCE || (lingers && !wits_stands_firm_against(crowd, agent, lander)));
}

void wits_crowd_clear_landing(wits_crowd* crowd, int slot) {
    const wits_crossing* crossing = &crowd->crossings[slot];
    wits_vec2 onward = wits_sub(wits_ground(crossing->to), wits_ground(crossing->from));
    bystander_list list;
    list_bystanders(crowd, slot, 0, &list);
    for (const int* other = list.slots; other < list.slots + list.count; other++) {
        wits_crowd_agent* agent = &crowd->agents[*other];
        // Those who are asked later go farther, or they would be sent to where the first stand.
        float room = CLEARING * (crowd->radii[slot] + agent->radius) +
                     (landing_reach(crowd, slot) - CLOSE_BY) * 0.25f * agent->radius;
        wits_vec2 away = wits_sub(agent->at.point, crossing->end.point);
        away = wits_length(away) > agent->radius / 4 ? away : wits_add(onward, (wits_vec2){0, agent->radius / 4});
        if (should_step_aside(crowd, agent, &crowd->agents[slot]) && wits_length(away) > 0) {
            wits_vec2 aside = wits_add_scaled(crossing->end.point, away, room / wits_length(away));
            wits_route_begin_detour(agent, crowd->corners.items, wits_mesh_slide_to(agent->mesh, agent->at, aside),
                                    WITS_DETOUR_WAITS);
            agent->partner = slot;
            agent->wants_path = false;
            wits_crowd_set_tier(crowd, *other, WITS_DETAIL_FULL);
        }
    }
}
