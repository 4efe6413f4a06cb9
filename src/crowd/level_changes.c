#include "crowd/level_changes.h"

#include "crowd/crowd.h"
#include "crowd/path/route.h"
#include "geom/erode.h"
#include "nav/level/level.h"
#include "nav/portals.h"

bool wits_crowd_find_footing(wits_crowd* crowd, int slot) {
    wits_walker* walker = &crowd->walkers[slot];
    bool has_stayed = wits_mesh_find_again(walker->mesh, &walker->at);
    if (has_stayed || wits_mesh_dig_out(walker->mesh, walker->at, &walker->at)) {
        walker->height = wits_location_height(walker->mesh, walker->at);
        crowd->points[slot] = walker->at.point;
    } else {
        wits_route_rest(walker);
        walker->has_new_goal = wits_walker_has_goal(walker);
        walker->move = WITS_MOVE_OFF_MESH;
        crowd->points[slot] = WITS_NOWHERE;
    }
    return has_stayed;
}

static void land_if_uncovered(wits_crowd* crowd, int slot) {
    wits_walker* walker = &crowd->walkers[slot];
    wits_vec3 position = wits_crowd_position_at(crowd, slot);
    if (wits_mesh_locate(walker->mesh, position, 0, WITS_ANY_ISLAND, &(wits_location){0})) {
        wits_crowd_place(crowd, slot, position);
    }
}

// A place that is covered or cut off becomes where the walker stands.
static bool keep_place(const wits_walker* walker, wits_location* place, bool was_cut) {
    const wits_mesh* mesh = walker->mesh;
    bool is_kept =
        (!was_cut || wits_mesh_find_again(mesh, place)) &&
        wits_island_leads_to(mesh, wits_location_island(mesh, walker->at), wits_location_island(mesh, *place));
    *place = is_kept ? *place : walker->at;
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

// A leg is spoilt if it is blocked, or if what it goes round is gone. With costs, any change near it may matter.
static bool is_leg_spoilt(const wits_mesh* mesh, wits_location from, wits_location to, bool ends_at_bend,
                          uint64_t since) {
    wits_lattice_box box =
        wits_lattice_box_of(wits_to_lattice(from.point, mesh->step), wits_to_lattice(to.point, mesh->step));
    box = wits_lattice_box_grow(box, wits_erosion_margin(mesh->plan->radius_steps));
    if (!wits_fixtures_changed_in(&mesh->plan->level->fixtures, since, box)) {
        return false;
    }
    if (mesh->is_weighted || (from.polygon == WITS_NO_POLYGON && !wits_mesh_find_again(mesh, &from))) {
        return true;
    }
    wits_trace trace = wits_mesh_trace(mesh, from, to.point);
    return !wits_trace_reaches(mesh, trace, to) ||
           (ends_at_bend && !is_at_corner(mesh, wits_location_in(mesh, trace.polygon, to.point)));
}

static bool is_route_spoilt(const wits_walker* walker, const wits_bend* bends, uint64_t since) {
    const wits_route* route = &walker->route;
    wits_location from = walker->at;
    for (int i = route->next; i <= route->stop; i++) {
        wits_location to = wits_route_place(route, bends, i);
        if (is_leg_spoilt(walker->mesh, from, to, i < route->stop, since)) {
            return true;
        }
        from = to;
    }
    return route->link.generation && !wits_route_link(walker);
}

static bool can_get_nearer(const wits_walker* walker) {
    wits_location target;
    bool is_partial = wits_route_find_target(walker, &target);
    return !is_partial || wits_distance(target.point, walker->target.point) > walker->radius / 4 ||
           !wits_is_same_floor(walker->mesh, target.sheet, walker->target.sheet, target.point);
}

static void mend_plans(wits_walker* walker, bool has_kept_end, bool has_kept_target) {
    bool is_travelling = wits_walker_is_travelling(walker);
    bool falls_short = walker->is_partial && walker->move != WITS_MOVE_IDLE;
    if (walker->aside && !has_kept_end) {
        wits_route_resume(walker);
    } else if (!is_travelling && (!has_kept_end || (!has_kept_target && walker->gait == WITS_GAIT_WALKING))) {
        wits_route_rest(walker);
    }
    if ((is_travelling && !(has_kept_target && has_kept_end)) || (falls_short && can_get_nearer(walker))) {
        wits_route_want_goal(walker);
        walker->wants_path |= walker->gait == WITS_GAIT_WALKING;
    }
}

static void catch_up_walker(wits_crowd* crowd, int slot) {
    wits_walker* walker = &crowd->walkers[slot];
    const wits_mesh* mesh = walker->mesh;
    uint64_t since = crowd->level_version;
    bool has_stayed = !wits_mesh_was_cut_since(mesh, walker->at.point, since) || wits_crowd_find_footing(crowd, slot);
    if (walker->move == WITS_MOVE_OFF_MESH) {
        return;
    }
    bool has_kept_end =
        keep_place(walker, &walker->route.end, wits_mesh_was_cut_since(mesh, walker->route.end.point, since));
    bool has_kept_target =
        keep_place(walker, &walker->target, wits_mesh_was_cut_since(mesh, walker->target.point, since));
    mend_plans(walker, has_kept_end, has_kept_target);
    if (walker->gait == WITS_GAIT_WALKING && !walker->wants_path) {
        walker->wants_path = !has_stayed || is_route_spoilt(walker, crowd->bends.items, since);
    }
}

static void catch_up_range(void* context, wits_range range) {
    wits_crowd* crowd = context;
    for (int slot = range.begin; slot < range.end; slot++) {
        const wits_walker* walker = &crowd->walkers[slot];
        if (!walker->mesh || walker->is_retired || walker->move == WITS_MOVE_ON_LINK) {
            continue;
        }
        if (walker->move == WITS_MOVE_OFF_MESH) {
            land_if_uncovered(crowd, slot);
        } else {
            catch_up_walker(crowd, slot);
        }
    }
}

void wits_crowd_catch_up(wits_crowd* crowd) {
    if (crowd->level_version != crowd->level->fixtures.version) {
        wits_parallel_for(crowd->workers, crowd->slots.generations.count, WITS_CROWD_GRAIN, catch_up_range, crowd);
        crowd->level_version = crowd->level->fixtures.version;
    }
}

void wits_crowd_change_mesh(wits_crowd* crowd, int slot, const wits_mesh* mesh) {
    wits_walker* walker = &crowd->walkers[slot];
    const wits_mesh* old = walker->mesh;
    walker->mesh = mesh;
    if (old->plan != mesh->plan && !walker->is_retired) {
        // Another radius has other sheets, so none of its locations mean anything there.
        wits_vec2 velocity = walker->velocity;
        wits_crowd_place(crowd, slot,
                         walker->is_on_link ? crowd->crossings[slot].to : wits_crowd_position_at(crowd, slot));
        walker->velocity = wits_walker_is_travelling(walker) ? velocity : walker->velocity;
        return;
    }
    if (old == mesh || walker->is_retired || walker->is_on_link) {
        return;
    }
    if (walker->move == WITS_MOVE_OFF_MESH) {
        land_if_uncovered(crowd, slot);
        return;
    }
    wits_crowd_find_footing(crowd, slot);
    if (walker->move != WITS_MOVE_OFF_MESH) {
        bool has_kept_end = keep_place(walker, &walker->route.end, true);
        mend_plans(walker, has_kept_end, keep_place(walker, &walker->target, true));
        walker->wants_path |= walker->gait == WITS_GAIT_WALKING;
    }
}
