// Keeps each agent's place where it is still floor, and then moves the other agents to the nearest free floor.
#include "crowd/save/refit.h"

#include "base/hash.h"
#include "crowd/path/route.h"
#include "crowd/spiral.h"
#include "nav/level/streaming.h"
#include "nav/links.h"
#include "nav/query/nearest_floor.h"

#define FARTHEST_GAP 4 // From the level to the nearest agent, in multiples of the level's size.

enum {
    MOST_SPOTS = 4096 // That one agent tries. After those it overlaps another, and the next steps push them apart.
};

// A patch may cut off the wing that every agent is in, so this allows for a wide gap.
static bool is_unrelated_level(const wits_level* level, const wits_crowd* staged) {
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(level, &low, &high);
    float size = wits_distance(wits_ground(low), wits_ground(high));
    bool has_agents = false;
    for (int slot = 0; slot < staged->slots.generations.count; slot++) {
        wits_vec2 point = staged->agents[slot].at.point;
        wits_vec2 inside = {wits_clampf(point.x, low.x, high.x), wits_clampf(point.z, low.z, high.z)};
        if (wits_agent_is_on_mesh(&staged->agents[slot]) && wits_distance(point, inside) <= FARTHEST_GAP * size) {
            return false;
        }
        has_agents |= wits_agent_is_on_mesh(&staged->agents[slot]);
    }
    return has_agents;
}

void wits_refit_prepare(wits_serializer* stream, wits_refit* refit, wits_crowd* crowd, const wits_crowd* staged) {
    int count = staged->slots.generations.count;
    if (is_unrelated_level(crowd->level, staged)) {
        wits_serializer_fail(stream, WITS_INVALID, "this %s is of another level: all its agents are far from this one",
                             stream->name);
    }
    refit->heads.count = 2 * count + 1;
    wits_serializer_had_memory(stream, WITS_RESERVE(&crowd->allocator, refit->heads, refit->heads.count) &&
                                           WITS_RESERVE(&crowd->allocator, refit->next, count) &&
                                           WITS_RESERVE(&crowd->allocator, crowd->displacements, count));
}

void wits_refit_release(wits_refit* refit, const wits_allocator* allocator) {
    wits_release(allocator, refit->island_areas.items);
    wits_release(allocator, refit->heads.items);
    wits_release(allocator, refit->next.items);
}

static int* head_near(const wits_refit* refit, wits_vec2 point, int across, int along) {
    wits_lattice_point cell = wits_to_lattice(point, refit->cell);
    uint64_t hash = wits_hash_int(wits_hash_int(0, cell.x + across), cell.z + along);
    return &refit->heads.items[hash % (uint64_t)refit->heads.count];
}

static void occupy_place(wits_refit* refit, const wits_crowd* crowd, int slot) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    if (wits_agent_is_on_mesh(agent) && agent->is_solid) {
        int* head = head_near(refit, agent->at.point, 0, 0);
        refit->next.items[slot] = *head;
        *head = slot + 1;
    }
}

static bool is_spot_taken(const wits_refit* refit, const wits_crowd* crowd, const wits_mesh* mesh, wits_location spot) {
    for (int i = 0; i < 9; i++) {
        for (int at = *head_near(refit, spot.point, i % 3 - 1, i / 3 - 1); at; at = refit->next.items[at - 1]) {
            const wits_crowd_agent* other = &crowd->agents[at - 1];
            if (wits_distance(other->at.point, spot.point) < other->radius + mesh->radius &&
                (!mesh->terrain || fabsf(other->height - wits_location_height(mesh, spot)) < crowd->floor_separation)) {
                return true;
            }
        }
    }
    return false;
}

static wits_location free_spot_near(const wits_refit* refit, const wits_crowd* crowd, const wits_mesh* mesh,
                                    wits_location middle) {
    for (wits_spiral spiral = WITS_SPIRAL; spiral.count < MOST_SPOTS; wits_spiral_next(&spiral)) {
        wits_location spot = wits_spiral_spot(&spiral, mesh, middle);
        if (!is_spot_taken(refit, crowd, mesh, spot)) {
            return spot;
        }
    }
    return middle;
}

// Another lattice, or a rebuilt tile, may round an edge differently.
static bool find_same_place(const wits_mesh* mesh, wits_vec3 position, wits_location* found) {
    return wits_mesh_locate_on_storey(mesh, position, wits_maxf(4 * mesh->step, mesh->radius / 100), found);
}

static void forget_locations(wits_crowd_agent* agent) {
    agent->at = (wits_location){WITS_NO_POLYGON, agent->at.point, 0};
    agent->target = agent->at;
    wits_route_rest(agent);
}

// An agent that has ended its walk does not arrive again, unless it can get nearer or has been cut off.
static void stay_arrived(wits_crowd_agent* agent, const wits_crowd_agent* before) {
    wits_location target;
    bool is_partial = wits_route_find_target(agent, &target);
    bool is_same_end = !is_partial || wits_distance(target.point, before->target.point) < agent->radius;
    if (is_partial == before->is_partial && is_same_end && !before->has_new_goal) {
        agent->move = before->move;
        agent->has_new_goal = false;
        agent->is_crowded = before->is_crowded;
        agent->target = target;
        wits_route_rest(agent);
    }
}

static void stand_again(wits_crowd* crowd, int slot, wits_location at) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_crowd_agent before = *agent;
    wits_crowd_put(crowd, slot, at);
    if (before.move == WITS_MOVE_ARRIVED || before.move == WITS_MOVE_PARTIAL_END) {
        stay_arrived(agent, &before);
    } else if (wits_agent_is_travelling(&before)) {
        agent->velocity = before.velocity;
    }
}

// The crossing goes on if the link still joins floor at about the same two places.
static bool keep_crossing(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_crossing* crossing = &crowd->crossings[slot];
    const wits_mesh* mesh = agent->mesh;
    const wits_link* link = wits_find_link(mesh, crossing->link, crossing->from);
    if (!link || wits_distance(link->ends[1].point, wits_ground(crossing->to)) > mesh->reach ||
        !wits_mesh_locate_on_storey(mesh, crossing->from, mesh->reach, &agent->at) ||
        !wits_mesh_locate_on_storey(mesh, crossing->to, mesh->reach, &crossing->end)) {
        return false;
    }
    agent->target = agent->route.end = agent->at;
    crowd->slots_on_links.items[crowd->slots_on_links.count++] = slot;
    return true;
}

// Leaves an agent off the mesh.
static void wait_at(wits_crowd* crowd, int slot, wits_vec3 position) {
    crowd->agents[slot].height = position.y;
    wits_crowd_put(crowd, slot, (wits_location){WITS_NO_POLYGON, wits_ground(position), 0});
}

// False if the agent has to move.
static bool keep_place(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    if (agent->is_on_link) {
        return keep_crossing(crowd, slot);
    }
    wits_location at;
    bool is_on_floor = find_same_place(agent->mesh, wits_crowd_position_at(crowd, slot), &at);
    if (is_on_floor && !agent->is_dead) {
        stand_again(crowd, slot, at);
    } else {
        forget_locations(agent);
    }
    bool waits = !is_on_floor && wits_is_unloaded_at(crowd->level, agent->at.point);
    if (waits && !agent->is_dead) {
        wait_at(crowd, slot, wits_crowd_position_at(crowd, slot));
    }
    return is_on_floor || waits || agent->move == WITS_MOVE_OFF_MESH;
}

// Where an agent stands, or the nearer end of its link.
static wits_vec3 foothold_of(const wits_crowd* crowd, int slot) {
    if (!crowd->agents[slot].is_on_link) {
        return wits_crowd_position_at(crowd, slot);
    }
    return crowd->crossings[slot].share < 0.5f ? crowd->crossings[slot].from : crowd->crossings[slot].to;
}

static bool find_landing(const wits_refit* refit, const wits_crowd* crowd, int slot, wits_location* found) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    wits_vec3 position = foothold_of(crowd, slot);
    // With no word of the agent's island, floor that is very near is taken to be that island.
    float area = refit->island_areas.items ? refit->island_areas.items[slot] : 0;
    return (area == 0 && wits_mesh_locate_on_storey(agent->mesh, position, agent->radius, found)) ||
           wits_mesh_nearest_floor(agent->mesh, position, area, found);
}

static void displace_agent(wits_refit* refit, wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_location at = {0};
    bool has_floor = find_landing(refit, crowd, slot, &at);
    if (has_floor && agent->is_dead) {
        agent->at.point = at.point;
        agent->height = wits_location_height(agent->mesh, at);
        forget_locations(agent);
    } else if (has_floor) {
        wits_crowd_put(crowd, slot, agent->is_solid ? free_spot_near(refit, crowd, agent->mesh, at) : at);
        occupy_place(refit, crowd, slot);
    } else if (!agent->is_dead) {
        wait_at(crowd, slot, foothold_of(crowd, slot));
    }
}

void wits_refit_crowd(wits_refit* refit, wits_crowd* crowd) {
    int count = crowd->slots.generations.count;
    for (int slot = 0; slot < count; slot++) {
        refit->cell = wits_maxf(refit->cell, 2 * crowd->agents[slot].radius);
    }
    for (int slot = 0; slot < count; slot++) {
        if (!crowd->agents[slot].mesh) {
            continue;
        }
        if (keep_place(crowd, slot)) {
            occupy_place(refit, crowd, slot);
        } else {
            wits_agent_id id = {(uint32_t)slot, crowd->slots.generations.items[slot]};
            crowd->displacements.items[crowd->displacements.count++] =
                (wits_displacement){id, .from = wits_crowd_position_at(crowd, slot)};
        }
    }
    for (int i = 0; i < crowd->displacements.count; i++) {
        wits_displacement* displacement = &crowd->displacements.items[i];
        displace_agent(refit, crowd, (int)displacement->agent.index);
        displacement->to = wits_crowd_position_at(crowd, (int)displacement->agent.index);
    }
}

const wits_displacement* wits_crowd_displacements(const wits_crowd* crowd, int* count) {
    if (count) {
        *count = crowd ? crowd->displacements.count : 0;
    }
    return crowd ? crowd->displacements.items : NULL;
}
