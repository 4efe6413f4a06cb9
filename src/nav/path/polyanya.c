// Polyanya (Cui, Harabor and Grastien 2017, "Compromise-free pathfinding on a navigation mesh"): A* over views.
//
// The paper bounds a view by two points on its portal. Here it is bounded by two rays that each pass through a vertex,
// so every test of what is in sight is exact, and only lengths are rounded.
//
// A search that weighs areas and links keeps each view to floor of one rate. It goes on from there only through gates.
#include "nav/path/polyanya.h"

#include "base/heap.h"
#include "nav/path/cost_portals.h"
#include "nav/path/dead_end_exceptions.h"
#include "nav/path/multi_start.h"

#include <string.h>

enum {
    // A view with only one way on skips the heap, but only for this many polygons, since it may be heading the wrong
    // way.
    LONGEST_UNCHECKED_RUN = 8
};

// The side of a ray that lies behind a corner.
typedef struct corner_shadow {
    wits_offset ray;
    wits_offset
        edge; // The ray or its opposite, whichever has the shadow on its left. 0 for a root that sees every way.
} corner_shadow;

// A view's place in the heap: the top half of its estimate, whose bits rise with it, and then the newest view first.
static uint64_t open_key(double estimate, int view) {
    uint64_t bits = 0;
    memcpy(&bits, &estimate, sizeof bits);
    return (bits & 0xFFFFFFFF00000000U) | ~(uint32_t)view;
}

static void push_view(wits_polyanya* search, const wits_view* view, double estimate) {
    if (!WITS_RESERVE(search->allocator, search->open, search->open.count + 1) ||
        !WITS_PUSH(search->allocator, search->views, *view)) {
        search->is_out_of_memory = true;
        return;
    }
    wits_heap_push(search->open.items, search->open.count++, open_key(estimate, search->views.count - 1));
}

// The way to the portal is at the root's own rate, and the rest at no less than the least.
static double weigh_estimate(const wits_polyanya* search, const wits_root* root, const wits_portal* portal,
                             double length) {
    wits_vec2 right = portal->right.point;
    wits_vec2 left = portal->left.point;
    wits_vec2 nearest = wits_share_of_the_way(right, left, wits_nearest_share(right, left, root->point));
    double least = search->mesh->least_rate;
    return least * length + (root->rate - least) * wits_exact_distance(root->point, nearest);
}

WITS_INLINE void open_view(wits_polyanya* search, const wits_view* view) {
    const wits_root* root = &search->roots.items[view->root];
    double rest = wits_view_estimate(view, root->point, search->goal.point);
    push_view(search, view,
              root->length + (search->is_weighing ? weigh_estimate(search, root, view->portal, rest) : rest));
}

static double length_by_root(const wits_polyanya* search, int index, wits_vec2 point) {
    return wits_length_by(&search->roots.items[index], point);
}

// A gate's root is opened as a view with no portal.
static void open_gates(wits_polyanya* search, int polygon, const wits_view* view) {
    int first = search->roots.count;
    search->is_out_of_memory |= !wits_pass_gates(search, polygon, view);
    for (int i = first; i < search->roots.count; i++) {
        const wits_root* root = &search->roots.items[i];
        double rest = search->mesh->least_rate * wits_exact_distance(root->point, search->goal.point);
        push_view(search, &(wits_view){.root = i}, root->length + rest);
    }
}

static void look_thoroughly(wits_polyanya* search, int polygon, const wits_view* view) {
    if (search->rally) {
        wits_rally_visit(search->rally, polygon, view);
    } else {
        open_gates(search, polygon, view);
    }
}

// With costs and links, a cheapest way may well leave a convex polygon and come back.
WITS_INLINE wits_portal_list portals_to_try(const wits_polyanya* search, int polygon) {
    return search->is_thorough ? wits_portals_of(search->mesh, polygon)
                               : wits_portals_towards(search->mesh, polygon, search->goal_ranks);
}

static bool is_shut_to_thorough(const wits_polyanya* search, int polygon, const wits_portal* portal) {
    const wits_mesh* mesh = search->mesh;
    if (search->rally) {
        return portal->branch >= 0 && !wits_rally_has_start_in(search->rally, wits_branch_of(mesh, polygon, portal));
    }
    return mesh->polygons.items[portal->polygon].rate != mesh->polygons.items[polygon].rate ||
           (portal->branch >= 0 && !wits_is_branch_worth_trying(mesh, polygon, portal, search->goal_ranks));
}

WITS_INLINE bool is_shut(const wits_polyanya* search, int polygon, const wits_portal* portal, int came_from) {
    return portal->polygon == came_from || (search->is_thorough && is_shut_to_thorough(search, polygon, portal));
}

static void offer_last_root(wits_polyanya* search, int root) {
    double length = length_by_root(search, root, search->goal.point);
    if (length < search->best_length) {
        search->best_length = length;
        search->best_root = root;
    }
}

// The root with the shortest way so far to a corner, or NULL.
static wits_root* root_at(const wits_polyanya* search, int corner) {
    int index = search->root_at_corner.items[corner];
    return index < search->roots.count && search->roots.items[index].corner == corner ? &search->roots.items[index]
                                                                                      : NULL;
}

// Returns the new root, or 0 if there is already a way to the corner that is as short.
static int add_root(wits_polyanya* search, int parent, const wits_portal* portal, const wits_portal_end* end) {
    double length = length_by_root(search, parent, end->point);
    wits_root* known = root_at(search, end->corner);
    if (known && known->length <= length) {
        return 0;
    }
    if (known) {
        known->corner = WITS_NO_CORNER;
    }
    wits_root root = {end->point,      length,         search->roots.items[parent].rate, parent, end->corner,
                      portal->polygon, WITS_NO_PASSAGE};
    if (!WITS_PUSH(search->allocator, search->roots, root)) {
        search->is_out_of_memory = true;
        return 0;
    }
    return search->root_at_corner.items[end->corner] = search->roots.count - 1;
}

static void open_portal_under_root(wits_polyanya* search, const wits_portal* portal, int root, int came_from) {
    open_view(search, &(wits_view){.portal = portal, .root = root, .came_from = came_from});
}

// A portal that is seen end on can only be entered by turning at its nearer end.
static void turn_at_nearer_end(wits_polyanya* search, const wits_portal* portal, int parent, int came_from) {
    bool is_right =
        length_by_root(search, parent, portal->right.point) < length_by_root(search, parent, portal->left.point);
    const wits_portal_end* end = is_right ? &portal->right : &portal->left;
    int root = end->corner == WITS_NO_CORNER ? 0 : add_root(search, parent, portal, end);
    if (root) {
        open_portal_under_root(search, portal, root, came_from);
    }
}

// Opens views from a root that is in a polygon, or on its edge. Returns the next portal that the root is on, or NULL.
WITS_INLINE const wits_portal* look_from_within(wits_polyanya* search, int root, int polygon, int came_from,
                                                corner_shadow shadow) {
    search->work++;
    if (polygon == search->goal.polygon) {
        offer_last_root(search, root);
    }
    if (search->is_thorough) {
        look_thoroughly(search, polygon, &(wits_view){.root = root});
    }
    wits_vec2 point = search->roots.items[root].point;
    const wits_portal* onward = NULL;
    wits_portal_list portals = portals_to_try(search, polygon);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        if (is_shut(search, polygon, portal, came_from)) {
            continue;
        }
        wits_offset right = wits_offset_to(point, portal->right.point);
        wits_offset left = wits_offset_to(point, portal->left.point);
        double right_depth = wits_offset_cross(shadow.edge, right);
        double left_depth = wits_offset_cross(shadow.edge, left);
        if (right_depth <= 0 && left_depth <= 0 && right_depth + left_depth < 0) {
            continue;
        }
        if (wits_offset_cross(right, left) > 0) {
            open_view(search, &(wits_view){right_depth < 0 ? shadow.ray : right, left_depth < 0 ? shadow.ray : left,
                                           portal, root, polygon, right_depth >= 0, left_depth >= 0});
        } else if (wits_offset_dot(right, left) > 0) {
            turn_at_nearer_end(search, portal, root, polygon);
        } else if (came_from == WITS_NO_POLYGON) {
            open_portal_under_root(search, portal, root, polygon);
        } else {
            onward = portal;
        }
    }
    return onward;
}

// Looks from a root across each polygon of its fan in turn, up to the wall. Only the start can have a fan with no wall.
static void look_round_root(wits_polyanya* search, int root, const wits_view* view, corner_shadow shadow) {
    int came_from = view->came_from;
    for (const wits_portal* portal = view->portal; portal && portal->polygon != view->came_from;) {
        int polygon = portal->polygon;
        portal = look_from_within(search, root, polygon, came_from, shadow);
        came_from = polygon;
    }
}

// A ray that grazes a corner leaves a shadow, which starts in the polygon whose inside the ray goes on into.
WITS_INLINE void turn_into_shadow(wits_polyanya* search, const wits_view* view, const wits_portal_end* end,
                                  corner_shadow shadow) {
    if (end->corner != WITS_NO_CORNER && wits_offset_cross(shadow.edge, wits_offset_to(end->point, end->beyond)) > 0) {
        int root = add_root(search, view->root, view->portal, end);
        if (root) {
            look_round_root(search, root, view, shadow);
        }
    }
}

// Looks for the goal, and for corners to turn at, in the polygon that a view enters.
WITS_INLINE void enter_polygon(wits_polyanya* search, const wits_view* view, wits_vec2 root) {
    search->work++;
    if (view->portal->polygon == search->goal.polygon && wits_view_holds(view, root, search->goal.point)) {
        offer_last_root(search, view->root);
    }
    if (search->is_thorough) {
        look_thoroughly(search, view->portal->polygon, view);
    }
    if (view->grazes_right) {
        turn_into_shadow(search, view, &view->portal->right,
                         (corner_shadow){view->right, {-view->right.x, -view->right.z}});
    }
    if (view->grazes_left) {
        turn_into_shadow(search, view, &view->portal->left, (corner_shadow){view->left, view->left});
    }
}

// Carries a view across the polygon that it enters, and returns how many portals it goes on through. It becomes the
// view through the last of them, and the others are opened.
WITS_INLINE int look_across(wits_polyanya* search, wits_view* view, wits_vec2 root) {
    wits_view seen = *view;
    int polygon = seen.portal->polygon;
    int count = 0;
    wits_portal_list portals = portals_to_try(search, polygon);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        if (is_shut(search, polygon, portal, seen.came_from)) {
            continue;
        }
        wits_offset right = wits_offset_to(root, portal->right.point);
        wits_offset left = wits_offset_to(root, portal->left.point);
        double past_right = wits_offset_cross(seen.right, left);
        double past_left = wits_offset_cross(right, seen.left);
        if (past_right > 0 && past_left > 0) {
            if (count++) {
                open_view(search, view);
            }
            bool grazes_right = wits_offset_cross(seen.right, right) >= 0;
            bool grazes_left = wits_offset_cross(seen.left, left) <= 0;
            *view = (wits_view){grazes_right ? right : seen.right,
                                grazes_left ? left : seen.left,
                                portal,
                                seen.root,
                                polygon,
                                grazes_right,
                                grazes_left};
        } else if (past_right * past_left == 0 && wits_offset_cross(right, left) == 0) {
            turn_at_nearer_end(search, portal, seen.root, polygon);
        }
    }
    return count;
}

// Whether the way by the corner at one end of a view's portal is shorter even at the view's other side, and so
// everywhere in it (the filter of Xin and Wang 2009, for geodesics).
static bool is_beaten_by(const wits_polyanya* search, const wits_view* view, const wits_portal_end* end,
                         wits_offset far_ray) {
    const wits_root* rival = end->corner == WITS_NO_CORNER ? NULL : root_at(search, end->corner);
    if (!rival) {
        return false;
    }
    const wits_root* root = &search->roots.items[view->root];
    double share = wits_rays_to_portal(view->portal, root->point, far_ray);
    wits_offset to_far = {far_ray.x * share, far_ray.z * share};
    wits_offset to_rival = wits_offset_to(root->point, rival->point);
    double from_rival = wits_offset_length((wits_offset){to_far.x - to_rival.x, to_far.z - to_rival.z});
    return rival->length + root->rate * (from_rival + search->mesh->step) <
           root->length + root->rate * wits_offset_length(to_far);
}

static void follow_view(wits_polyanya* search, wits_view view) {
    wits_root root = search->roots.items[view.root];
    if (view.root && root.corner == WITS_NO_CORNER) {
        return; // A shorter way to its root has been found since.
    }
    if (!view.portal) {
        wits_location at = wits_settle_gate(search, view.root);
        look_from_within(search, view.root, at.polygon, WITS_NO_POLYGON, (corner_shadow){0});
        return;
    }
    if (view.right.x == 0 && view.right.z == 0) {
        look_round_root(search, view.root, &view, (corner_shadow){0});
        return;
    }
    if (is_beaten_by(search, &view, &view.portal->right, view.left) ||
        is_beaten_by(search, &view, &view.portal->left, view.right)) {
        return;
    }
    int count = 1;
    for (int run = 0; count == 1 && run < LONGEST_UNCHECKED_RUN; run++) {
        enter_polygon(search, &view, root.point);
        count = look_across(search, &view, root.point);
    }
    if (count > 0) {
        open_view(search, &view);
    }
}

void wits_polyanya_begin(wits_polyanya* search, const wits_mesh* mesh, wits_location start, wits_location goal,
                         bool is_weighing, double bound) {
    search->mesh = mesh;
    search->goal = goal;
    search->goal_ranks = wits_goal_ranks_of(mesh, goal.polygon);
    search->is_weighing = is_weighing;
    search->is_thorough = is_weighing || search->rally;
    search->best_length = bound;
    search->best_root = -1;
    search->roots.count = search->views.count = search->open.count = search->gates.count = search->passages.count = 0;
    float rate = is_weighing ? mesh->polygons.items[start.polygon].rate : 1;
    wits_root root = {start.point, 0, rate, 0, WITS_NO_CORNER, start.polygon, WITS_NO_PASSAGE};
    search->is_out_of_memory =
        !WITS_RESERVE(search->allocator, search->root_at_corner, mesh->edge_spans.end) ||
        (is_weighing && !WITS_RESERVE(search->allocator, search->first_gate, wits_gate_key_count(mesh))) ||
        !WITS_PUSH(search->allocator, search->roots, root);
    if (!search->is_out_of_memory) {
        look_from_within(search, 0, start.polygon, WITS_NO_POLYGON, (corner_shadow){0});
    }
}

bool wits_polyanya_may_beat(const wits_polyanya* search, double length) {
    return search->open.count > 0 && search->open.items[0] <= open_key(length, 0);
}

bool wits_polyanya_run(wits_polyanya* search, int64_t last_work) {
    while (wits_polyanya_may_beat(search, search->best_length) && !search->is_out_of_memory) {
        if (search->work >= last_work) {
            return false;
        }
        follow_view(search, search->views.items[~(uint32_t)wits_heap_pop(search->open.items, --search->open.count)]);
    }
    return true;
}

void wits_polyanya_release(wits_polyanya* search) {
    void* blocks[] = {search->roots.items, search->root_at_corner.items, search->views.items,   search->open.items,
                      search->gates.items, search->first_gate.items,     search->passages.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(search->allocator, blocks[i]);
    }
}
