// Checks each agent's position, target and route against the level's changes, and replans where needed.
#include "crowd/level_changes.h"

#include "crowd/crowd.h"
#include "crowd/path/route.h"
#include "geom/erode.h"
#include "nav/level/streaming.h"
#include "nav/portals.h"
#include "nav/query/locator.h"
#include "nav/query/nearest_floor.h"

static float distance_in_space(const wits_mesh* mesh, wits_location location, wits_vec3 point) {
    return wits_length(
        (wits_vec2){wits_distance(location.point, wits_ground(point)), wits_location_height(mesh, location) - point.y});
}

// It drops if that is shorter than a move on its own storey, and climbs only if it must, so that a new wall does not
// leave it on top. An agent that is far from any floor waits where it is, since its region may come back.
static bool move_to_nearest_floor(wits_crowd_agent* agent) {
    const wits_mesh* mesh = agent->mesh;
    if (wits_is_unloaded_at(mesh->eroded->level, agent->at.point)) {
        return false;
    }
    wits_vec3 position = wits_lift(agent->at.point, agent->height);
    float farthest = WITS_FARTHEST_LOOK * mesh->reach;
    wits_location nearest;
    bool is_near = wits_mesh_locate_through_walls(mesh, position, WITS_ANY_ISLAND, &nearest) &&
                   wits_distance(nearest.point, agent->at.point) <= farthest;
    bool has_storey = wits_mesh_locate_on_storey(mesh, position, farthest, &agent->at);
    if (is_near &&
        (!has_storey || (wits_location_height(mesh, nearest) < position.y &&
                         distance_in_space(mesh, nearest, position) < distance_in_space(mesh, agent->at, position)))) {
        agent->at = nearest;
    }
    return is_near || has_storey;
}

bool wits_crowd_relocate(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    bool has_floor = !agent->mesh->terrain || wits_mesh_find_layer(agent->mesh, &agent->at, agent->height);
    agent->at.polygon = WITS_NO_POLYGON;
    bool has_stayed = has_floor && wits_mesh_find_again(agent->mesh, &agent->at);
    if (has_stayed ||
        (has_floor ? wits_mesh_nearest_uncovered(agent->mesh, agent->at, &agent->at) : move_to_nearest_floor(agent))) {
        wits_crowd_move_to(crowd, slot, agent->at);
    } else {
        wits_route_rest(agent);
        agent->has_new_goal = wits_agent_has_goal(agent);
        agent->move = WITS_MOVE_OFF_MESH;
        crowd->points[slot] = WITS_NOWHERE;
        crowd->has_news[slot] = true;
    }
    return has_stayed;
}

static void land_if_uncovered(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    wits_vec3 position = wits_crowd_position_at(crowd, slot);
    if (wits_mesh_locate(agent->mesh, position, 0, WITS_ANY_ISLAND, &(wits_location){0})) {
        wits_crowd_place(crowd, slot, position);
    }
}

// A location that is covered or cut off is replaced by the agent's own. Returns whether it was kept.
static bool keep_location(const wits_crowd_agent* agent, wits_location* place, bool was_cut) {
    const wits_mesh* mesh = agent->mesh;
    bool is_kept =
        (!was_cut || wits_mesh_find_again(mesh, place)) &&
        wits_island_leads_to(mesh, wits_location_island(mesh, agent->at), wits_location_island(mesh, *place));
    *place = is_kept ? *place : agent->at;
    return is_kept;
}

static bool is_at_corner(const wits_mesh* mesh, wits_location location) {
    wits_polygon shape = mesh->polygons.items[location.polygon];
    bool is_at = false;
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        is_at |= mesh->corners.items[edge] != WITS_NO_CORNER &&
                 wits_same_point(mesh->edges.items[edge].start, location.point);
    }
    return is_at;
}

// A segment is invalid if it is blocked, or if the corner at its end is gone. With area costs, any change nearby
// counts.
static bool is_segment_invalid(const wits_mesh* mesh, wits_location from, wits_location to, bool ends_at_corner,
                               uint64_t since) {
    wits_lattice_box box =
        wits_lattice_box_of(wits_to_lattice(from.point, mesh->step), wits_to_lattice(to.point, mesh->step));
    box = wits_lattice_box_grow(box, wits_erosion_margin(mesh->eroded->radius_steps));
    if (!wits_fixtures_changed_in(&mesh->eroded->level->fixtures, since, box)) {
        return false;
    }
    if (mesh->is_weighted || (from.polygon == WITS_NO_POLYGON && !wits_mesh_find_again(mesh, &from))) {
        return true;
    }
    wits_trace trace = wits_mesh_trace(mesh, from, to.point);
    return !wits_trace_reaches(mesh, trace, to) ||
           (ends_at_corner && !is_at_corner(mesh, wits_location_in(mesh, trace.polygon, to.point)));
}

static bool is_route_invalid(const wits_crowd_agent* agent, const wits_route_corner* corners, uint64_t since) {
    const wits_route* route = &agent->route;
    wits_location from = agent->at;
    for (int i = route->next; i <= route->stop; i++) {
        wits_location to = wits_route_location(route, corners, i);
        if (is_segment_invalid(agent->mesh, from, to, i < route->stop, since)) {
            return true;
        }
        from = to;
    }
    return route->link.generation && !wits_route_link(agent);
}

static bool can_get_nearer(const wits_crowd_agent* agent) {
    wits_location target;
    bool is_partial = wits_route_find_target(agent, &target);
    return !is_partial || wits_distance(target.point, agent->target.point) > agent->radius / 4 ||
           !wits_is_same_floor(agent->mesh, target.layer, agent->target.layer, target.point);
}

static void repair_plans(wits_crowd_agent* agent, bool has_kept_end, bool has_kept_target) {
    bool is_travelling = wits_agent_is_travelling(agent);
    bool falls_short = agent->is_partial && agent->move != WITS_MOVE_IDLE;
    if (agent->detour && !has_kept_end) {
        wits_route_resume(agent);
    } else if (!is_travelling &&
               (!has_kept_end || (!has_kept_target && agent->locomotion == WITS_LOCOMOTION_WALKING))) {
        wits_route_rest(agent);
    }
    if ((is_travelling && !(has_kept_target && has_kept_end)) || (falls_short && can_get_nearer(agent))) {
        wits_route_want_goal(agent);
        agent->wants_path |= agent->locomotion == WITS_LOCOMOTION_WALKING;
    }
}

// A tile that was baked again has new layers, so a place in it is found by the height that it is likely to have.
static bool keep_across_bake(const wits_crowd_agent* agent, wits_location* place, float height, uint64_t since) {
    const wits_mesh* mesh = agent->mesh;
    if (mesh->terrain && mesh->tiles[wits_tile_of_layer(place->layer)].bake_version > since &&
        !wits_mesh_find_layer(mesh, place, height)) {
        *place = agent->at;
        return false;
    }
    return keep_location(agent, place, wits_mesh_was_rebuilt_since(mesh, place->point, since));
}

// A shorter path would lie within an ellipse about the agent and its target. With costs or teleporters, a longer one
// may be cheaper.
static bool may_have_shortcut(const wits_crowd* crowd, const wits_crowd_agent* agent) {
    const wits_mesh* mesh = agent->mesh;
    float remaining = wits_route_remaining(agent, crowd->corners.items);
    bool is_by_length = wits_costs_by_length(mesh);
    if (agent->detour ||
        (is_by_length && remaining < wits_distance(agent->at.point, agent->target.point) + 2 * agent->radius)) {
        return false;
    }
    return wits_fixtures_changed_near(&crowd->level->fixtures, crowd->level_version, mesh->step, agent->at.point,
                                      agent->target.point, is_by_length ? remaining + 2 * agent->radius : INFINITY);
}

static void catch_up_agent(wits_crowd* crowd, int slot) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    const wits_mesh* mesh = agent->mesh;
    uint64_t since = crowd->level_version;
    bool has_stayed = !wits_mesh_was_rebuilt_since(mesh, agent->at.point, since) || wits_crowd_relocate(crowd, slot);
    if (!has_stayed) {
        wits_crowd_wake(crowd, slot);
    }
    if (agent->move == WITS_MOVE_OFF_MESH) {
        return;
    }
    float target_height = wits_agent_is_travelling(agent) ? agent->goal.y : agent->height;
    bool ends_at_target = wits_same_point(agent->route.end.point, agent->target.point);
    bool has_kept_end =
        keep_across_bake(agent, &agent->route.end, ends_at_target ? target_height : agent->height, since);
    bool has_kept_target = keep_across_bake(agent, &agent->target, target_height, since);
    repair_plans(agent, has_kept_end, has_kept_target);
    if (agent->locomotion == WITS_LOCOMOTION_WALKING && !agent->wants_path) {
        agent->wants_path = !has_stayed || is_route_invalid(agent, crowd->corners.items, since);
        agent->routing |= may_have_shortcut(crowd, agent) ? WITS_ROUTING_SHORTCUT : 0;
    }
}

static void catch_up_range(void* context, wits_range range) {
    wits_crowd* crowd = context;
    for (int slot = range.begin; slot < range.end; slot++) {
        const wits_crowd_agent* agent = &crowd->agents[slot];
        if (!agent->mesh || agent->is_dead || agent->move == WITS_MOVE_ON_LINK) {
            continue;
        }
        if (agent->move == WITS_MOVE_OFF_MESH) {
            land_if_uncovered(crowd, slot);
        } else {
            catch_up_agent(crowd, slot);
        }
        if (!wits_agent_can_sleep(agent)) {
            wits_crowd_wake(crowd, slot);
        }
    }
}

void wits_crowd_catch_up(wits_crowd* crowd) {
    if (crowd->level_version != crowd->level->fixtures.version) {
        wits_parallel_for(crowd->workers, crowd->slots.generations.count, WITS_CROWD_GRAIN, catch_up_range, crowd);
        crowd->level_version = crowd->level->fixtures.version;
        crowd->path_queue.long_search.is_outdated = true;
    }
}

void wits_crowd_change_mesh(wits_crowd* crowd, int slot, const wits_mesh* mesh) {
    wits_crowd_agent* agent = &crowd->agents[slot];
    const wits_mesh* old = agent->mesh;
    agent->mesh = mesh;
    agent->routing &= (uint8_t) ~(old == mesh ? 0 : WITS_ROUTING_SLICED);
    wits_mesh_count_agents(old, -1);
    wits_mesh_count_agents(mesh, 1);
    if (old->eroded != mesh->eroded && !agent->is_dead) {
        // A mesh for another radius has other layers, so the agent's locations mean nothing there.
        wits_vec2 velocity = agent->velocity;
        wits_crowd_place(crowd, slot,
                         agent->is_on_link ? crowd->crossings[slot].to : wits_crowd_position_at(crowd, slot));
        agent->velocity = wits_agent_is_travelling(agent) ? velocity : agent->velocity;
        return;
    }
    if (old == mesh || agent->is_dead || agent->is_on_link) {
        return;
    }
    if (agent->move == WITS_MOVE_OFF_MESH) {
        land_if_uncovered(crowd, slot);
        return;
    }
    wits_crowd_relocate(crowd, slot);
    if (agent->move != WITS_MOVE_OFF_MESH) {
        bool has_kept_end = keep_location(agent, &agent->route.end, true);
        repair_plans(agent, has_kept_end, keep_location(agent, &agent->target, true));
        agent->wants_path |= agent->locomotion == WITS_LOCOMOTION_WALKING;
    }
}
