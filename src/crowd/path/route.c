#include "crowd/path/route.h"

#include "nav/links.h"

#include <float.h>

// A goal may move by this share of the way that is left, and the route just be stretched to it.
#define ROUTE_STRETCH 0.05f
// Up to this share, the old route is still worth walking while the new one is searched for.
#define ROUTE_STILL_USEFUL 0.5f
// Within this many radii of a bend, sliding along the wall is as good as a clear line.
#define BEND_NEIGHBOURHOOD 2.5f
// Within this many radii, no detour to cheaper ground is worth a search.
#define SHORT_WALK 8.0f

static bool is_walking_to_goal(const wits_walker* walker) {
    return walker->gait == WITS_GAIT_WALKING && wits_walker_is_travelling(walker);
}

// A change of route is no progress, and no setback.
static void change_route(wits_walker* walker, const wits_bend* bends, wits_route route) {
    bool was_walking = walker->gait == WITS_GAIT_WALKING;
    float gained = was_walking ? walker->mark - wits_route_remaining(walker, bends) : 0;
    walker->route = route;
    walker->mark = wits_route_remaining(walker, bends) + gained;
    walker->waited = was_walking ? walker->waited : 0;
    walker->gait = WITS_GAIT_WALKING;
    walker->gaze = (wits_vec2){0, 0};
}

const wits_link* wits_route_link(const wits_walker* walker) {
    const wits_route* route = &walker->route;
    const wits_link* link = wits_find_link(walker->mesh, route->link, wits_location_position(walker->mesh, route->end));
    return link && wits_distance(link->ends[0].point, route->end.point) < walker->radius &&
                   wits_is_same_floor(walker->mesh, link->ends[0].sheet, route->end.sheet, route->end.point)
               ? link
               : NULL;
}

void wits_route_begin(wits_walker* walker, const wits_bend* bends, wits_route route) {
    change_route(walker, bends, route);
    walker->wants_path = false;
    if (walker->move == WITS_MOVE_PENDING) {
        walker->move = WITS_MOVE_MOVING;
        walker->waited = 0;
    }
}

static bool is_straight_best(const wits_walker* walker) {
    const wits_mesh* mesh = walker->mesh;
    if (!mesh->is_weighted) {
        return wits_mesh_sees(mesh, walker->at, walker->target);
    }
    double length = wits_exact_distance(walker->at.point, walker->target.point);
    double rate =
        length < SHORT_WALK * walker->radius ? mesh->polygons.items[walker->at.polygon].rate : mesh->least_rate;
    wits_location end;
    return wits_mesh_cost_between(mesh, walker->at, walker->target, &end) <= 1.001 * rate * length;
}

static bool go_straight(wits_walker* walker, const wits_bend* bends) {
    bool is_best = is_straight_best(walker);
    if (is_best) {
        wits_route_begin(walker, bends, wits_route_straight(walker));
    }
    return is_best;
}

void wits_route_want_goal(wits_walker* walker) {
    walker->has_new_goal = true;
    if (!wits_walker_is_travelling(walker)) {
        walker->move = WITS_MOVE_PENDING;
        walker->gait = WITS_GAIT_BRAKING;
        walker->is_crowded = false;
        walker->aside = WITS_ASIDE_NONE;
    }
}

bool wits_route_find_target(const wits_walker* walker, wits_location* target) {
    wits_path_status status = wits_mesh_locate_goal(walker->mesh, walker->at, walker->goal, target);
    int island = wits_location_island(walker->mesh, walker->at);
    if (status == WITS_PATH_GOAL_OFF_MESH && !wits_mesh_locate(walker->mesh, walker->goal, INFINITY, island, target)) {
        *target = walker->at;
    }
    return status != WITS_PATH_COMPLETE;
}

void wits_route_take_goal(wits_walker* walker, const wits_bend* bends) {
    walker->has_new_goal = false;
    walker->best = FLT_MAX;
    walker->is_partial = wits_route_find_target(walker, &walker->target);
    if (walker->aside || go_straight(walker, bends)) {
        return;
    }
    wits_route route = walker->route;
    float remaining = is_walking_to_goal(walker) ? wits_route_remaining(walker, bends) : 0;
    float drift = wits_distance(route.searched_end, walker->target.point);
    if (drift < ROUTE_STRETCH * remaining && route.link.generation) {
        return;
    }
    if (drift < ROUTE_STRETCH * remaining && route.next < route.stop &&
        wits_mesh_sees(walker->mesh, route.end, walker->target)) {
        route.end = walker->target;
        change_route(walker, bends, route);
        return;
    }
    walker->wants_path = true;
    if (!(drift < ROUTE_STILL_USEFUL * remaining)) {
        walker->gait = WITS_GAIT_BRAKING;
        walker->move = WITS_MOVE_PENDING;
    }
}

// One in a pack has no spot of its own, and makes for its goal again.
static wits_location spot_of(const wits_walker* walker) {
    return walker->gait == WITS_GAIT_RESTING && !wits_walker_is_in_pack(walker) ? walker->route.end : walker->target;
}

void wits_route_go_back(wits_walker* walker, const wits_bend* bends) {
    walker->target = spot_of(walker);
    walker->wants_path = !go_straight(walker, bends);
}

void wits_route_step_aside(wits_walker* walker, const wits_bend* bends, wits_location refuge, wits_aside aside) {
    if (is_walking_to_goal(walker) && !walker->aside) {
        walker->left_over = wits_route_remaining(walker, bends);
    }
    walker->target = spot_of(walker);
    walker->is_crowded = false;
    walker->route = (wits_route){.end = refuge};
    walker->gait = WITS_GAIT_WALKING;
    walker->aside = (uint8_t)aside;
    walker->wants_path = true;
    walker->mark = wits_distance(walker->at.point, refuge.point);
    walker->waited = 0;
    walker->balked = 0;
    walker->yielding = 0;
    walker->pressed = 0;
    walker->time_aside = 0;
}

void wits_route_resume(wits_walker* walker) {
    walker->route = (wits_route){.end = walker->target};
    walker->gait = wits_walker_is_travelling(walker) ? WITS_GAIT_BRAKING : WITS_GAIT_RESTING;
    walker->aside = WITS_ASIDE_NONE;
    walker->return_count = (uint8_t)wits_mini(walker->return_count + 1, WITS_MOST_RETURNS);
    walker->wants_path = true;
}

// Whether a string from the walker, pulled taut, would still catch on a bend.
static bool catches_on(const wits_walker* walker, const wits_bend* bends, int bend) {
    wits_vec2 in = wits_sub(bends[bend].point, walker->at.point);
    wits_vec2 out = wits_sub(wits_route_place(&walker->route, bends, bend + 1).point, bends[bend].point);
    return wits_cross(in, out) * (float)bends[bend].turn > 0;
}

static bool is_within(wits_vec2 a, wits_vec2 b, float distance) {
    return wits_distance_squared(a, b) <= distance * distance;
}

static bool has_passed_bend(wits_walker* walker, const wits_bend* bends) {
    int bend = walker->route.next;
    if (is_within(walker->at.point, bends[bend].point, walker->radius / 8)) {
        walker->wants_path |= !wits_walker_is_on_sheet(walker, bends[bend].sheet);
        return true;
    }
    return !catches_on(walker, bends, bend) &&
           (is_within(walker->at.point, bends[bend].point, BEND_NEIGHBOURHOOD * walker->radius) ||
            wits_mesh_sees(walker->mesh, walker->at, wits_route_place(&walker->route, bends, bend + 1)));
}

static void mend_route(wits_walker* walker, const wits_bend* bends) {
    wits_route* route = &walker->route;
    wits_vec2 aim = wits_route_aim(route, bends);
    wits_location hit;
    bool is_getting_on = walker->waited < 0.5f;
    if (wits_mesh_walk(walker->mesh, walker->at, aim, &hit) ||
        (is_getting_on && is_within(hit.point, aim, BEND_NEIGHBOURHOOD * walker->radius))) {
        return;
    }
    // Most often it has been pushed back round the bend that it had just passed. Far from that bend, the wall is
    // another.
    int back = route->next - 1;
    if (back >= route->first && catches_on(walker, bends, back) &&
        is_within(walker->at.point, bends[back].point, BEND_NEIGHBOURHOOD * walker->radius) &&
        !is_within(walker->at.point, bends[back].point, walker->radius / 8) &&
        wits_mesh_walk(walker->mesh, walker->at, bends[back].point, NULL)) {
        route->next = back;
    } else {
        walker->wants_path = true;
    }
}

void wits_route_follow(wits_walker* walker, const wits_bend* bends) {
    int before = walker->route.next;
    while (walker->route.next < walker->route.stop && has_passed_bend(walker, bends)) {
        walker->route.next++;
    }
    if (walker->is_at_wall && walker->route.next == before && !walker->wants_path) {
        mend_route(walker, bends);
    }
}

void wits_route_rest(wits_walker* walker) {
    walker->route = (wits_route){.end = walker->at};
    walker->gait = WITS_GAIT_RESTING;
    walker->wants_path = false;
    walker->velocity = (wits_vec2){0, 0};
    walker->waited = 0;
    walker->balked = 0;
    walker->yielding = 0;
    walker->pressed = 0;
    walker->best = FLT_MAX;
    walker->stalled = 0;
    walker->exposed = 0;
    walker->look_count = 0;
    walker->aside = WITS_ASIDE_NONE;
}
