// Polyanya (Cui, Harabor and Grastien 2017, "Compromise-free pathfinding on a navigation mesh"): A* over intervals of
// portals.
//
// The paper bounds a node's interval by two points on its portal. Here it is bounded by two rays that each pass through
// a vertex, so every visibility test is exact, and only lengths are rounded.
//
// A search that uses costs keeps each node to floor of one unit cost, and leaves that floor only through cost portals.
#include "nav/path/polyanya.h"

#include "base/heap.h"
#include "base/invariant.h"
#include "nav/path/cost_portals.h"
#include "nav/path/dead_end_exceptions.h"
#include "nav/path/multi_start.h"

#include <string.h>

enum {
    // A node with only one successor skips the heap (intermediate pruning), but only for this many polygons, since it
    // may be heading away from the goal.
    LONGEST_UNCHECKED_RUN = 8
};

// The side of a ray that lies behind a corner.
typedef struct corner_shadow {
    wits_offset ray;
    wits_offset
        edge; // The ray or its opposite, whichever has the shadow on its left. 0 for a root that sees all round.
} corner_shadow;

// A node's key in the open list: the top 32 bits of its estimate, which sort as the estimate does, then the newest node
// first.
static uint64_t open_key(double estimate, int node) {
    uint64_t bits = 0;
    memcpy(&bits, &estimate, sizeof bits);
    return (bits & 0xFFFFFFFF00000000U) | ~(uint32_t)node;
}

static void push_node(wits_polyanya* search, const wits_search_node* node, double estimate) {
    if (!WITS_RESERVE(search->allocator, search->open, search->open.count + 1) ||
        !WITS_PUSH(search->allocator, search->nodes, *node)) {
        search->is_out_of_memory = true;
        return;
    }
    wits_heap_push(search->open.items, search->open.count++, open_key(estimate, search->nodes.count - 1));
}

// The path to the portal is at the root's own unit cost, and the rest at no less than the mesh's lowest.
static double weighted_estimate(const wits_polyanya* search, const wits_root* root, const wits_portal* portal,
                                double length) {
    wits_vec2 right = portal->right.point;
    wits_vec2 left = portal->left.point;
    wits_vec2 nearest = wits_point_along(right, left, wits_nearest_fraction(right, left, root->point));
    double least = search->mesh->min_unit_cost;
    return least * length + (root->unit_cost - least) * wits_exact_distance(root->point, nearest);
}

WITS_INLINE void open_node(wits_polyanya* search, const wits_search_node* node) {
    const wits_root* root = &search->roots.items[node->root];
    double rest = wits_search_node_estimate(node, root->point, search->goal.point);
    push_node(search, node,
              root->length + (search->uses_costs ? weighted_estimate(search, root, node->portal, rest) : rest));
}

static double length_by_root(const wits_polyanya* search, int index, wits_vec2 point) {
    return wits_length_by(&search->roots.items[index], point);
}

// A cost portal's root is opened as a node with no portal.
static void open_cost_portals(wits_polyanya* search, int polygon, const wits_search_node* node) {
    int first = search->roots.count;
    search->is_out_of_memory |= !wits_cross_cost_portals(search, polygon, node);
    for (int i = first; i < search->roots.count; i++) {
        const wits_root* root = &search->roots.items[i];
        double rest = search->mesh->min_unit_cost * wits_exact_distance(root->point, search->goal.point);
        push_node(search, &(wits_search_node){.root = i}, root->length + rest);
    }
}

static void visit_exhaustively(wits_polyanya* search, int polygon, const wits_search_node* node) {
    if (search->multi_start) {
        wits_multi_start_visit(search->multi_start, polygon, node);
    } else {
        open_cost_portals(search, polygon, node);
    }
}

// With costs and links, a cheapest path may leave a convex polygon and come back.
WITS_INLINE wits_portal_list portals_to_try(const wits_polyanya* search, int polygon) {
    return search->is_exhaustive ? wits_portals_of(search->mesh, polygon)
                                 : wits_portals_towards(search->mesh, polygon, search->goal_ranks);
}

static bool is_pruned_when_exhaustive(const wits_polyanya* search, int polygon, const wits_portal* portal) {
    const wits_mesh* mesh = search->mesh;
    if (search->multi_start) {
        return portal->branch >= 0 &&
               !wits_multi_start_has_start_in(search->multi_start, wits_branch_of(mesh, polygon, portal));
    }
    return mesh->polygons.items[portal->polygon].unit_cost != mesh->polygons.items[polygon].unit_cost ||
           (portal->branch >= 0 && !wits_is_branch_worth_trying(mesh, polygon, portal, search->goal_ranks));
}

WITS_INLINE bool is_portal_pruned(const wits_polyanya* search, int polygon, const wits_portal* portal, int came_from) {
    return portal->polygon == came_from ||
           (search->is_exhaustive && is_pruned_when_exhaustive(search, polygon, portal));
}

static void offer_last_root(wits_polyanya* search, int root) {
    double length = length_by_root(search, root, search->goal.point);
    if (length < search->best_length) {
        search->best_length = length;
        search->best_root = root;
    }
}

// The root with the shortest path so far to a corner, or NULL.
static wits_root* root_at(const wits_polyanya* search, int corner) {
    int index = search->root_at_corner.items[corner];
    return index < search->roots.count && search->roots.items[index].corner == corner ? &search->roots.items[index]
                                                                                      : NULL;
}

// Returns the new root, or 0 if there is already a path to the corner that is as short.
static int add_root(wits_polyanya* search, int parent, const wits_portal* portal, const wits_portal_end* end) {
    double length = length_by_root(search, parent, end->point);
    wits_root* known = root_at(search, end->corner);
    if (known && known->length <= length) {
        return 0;
    }
    if (known) {
        known->corner = WITS_NO_CORNER;
    }
    wits_root root = {end->point,      length,          search->roots.items[parent].unit_cost, parent, end->corner,
                      portal->polygon, WITS_NO_CROSSING};
    if (!WITS_PUSH(search->allocator, search->roots, root)) {
        search->is_out_of_memory = true;
        return 0;
    }
    return search->root_at_corner.items[end->corner] = search->roots.count - 1;
}

static void open_portal_under_root(wits_polyanya* search, const wits_portal* portal, int root, int came_from) {
    open_node(search, &(wits_search_node){.portal = portal, .root = root, .came_from = came_from});
}

// A portal that is collinear with the root can only be entered by turning at its nearer end.
static void turn_at_nearer_end(wits_polyanya* search, const wits_portal* portal, int parent, int came_from) {
    bool is_right =
        length_by_root(search, parent, portal->right.point) < length_by_root(search, parent, portal->left.point);
    const wits_portal_end* end = is_right ? &portal->right : &portal->left;
    int root = end->corner == WITS_NO_CORNER ? 0 : add_root(search, parent, portal, end);
    if (root) {
        open_portal_under_root(search, portal, root, came_from);
    }
}

// Opens nodes from a root that is in a polygon, or on its edge. Returns the next portal that the root is on, or NULL.
WITS_INLINE const wits_portal* expand_root_in(wits_polyanya* search, int root, int polygon, int came_from,
                                              corner_shadow shadow) {
    search->work++;
    if (polygon == search->goal.polygon) {
        offer_last_root(search, root);
    }
    if (search->is_exhaustive) {
        visit_exhaustively(search, polygon, &(wits_search_node){.root = root});
    }
    wits_vec2 point = search->roots.items[root].point;
    const wits_portal* onward = NULL;
    wits_portal_list portals = portals_to_try(search, polygon);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        if (is_portal_pruned(search, polygon, portal, came_from)) {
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
            open_node(search,
                      &(wits_search_node){right_depth < 0 ? shadow.ray : right, left_depth < 0 ? shadow.ray : left,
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

// Expands a root across each polygon of its fan in turn, up to the wall. Only the start can have a fan with no wall.
static void expand_root_fan(wits_polyanya* search, int root, const wits_search_node* node, corner_shadow shadow) {
    int came_from = node->came_from;
    for (const wits_portal* portal = node->portal; portal && portal->polygon != node->came_from;) {
        int polygon = portal->polygon;
        portal = expand_root_in(search, root, polygon, came_from, shadow);
        came_from = polygon;
    }
}

// A ray that grazes a corner leaves a shadow, which starts in the polygon whose interior the ray continues into. The
// corner becomes the root of the nodes in that shadow: the paper's non-observable successors.
WITS_INLINE void turn_into_shadow(wits_polyanya* search, const wits_search_node* node, const wits_portal_end* end,
                                  corner_shadow shadow) {
    if (end->corner != WITS_NO_CORNER && wits_offset_cross(shadow.edge, wits_offset_to(end->point, end->beyond)) > 0) {
        int root = add_root(search, node->root, node->portal, end);
        if (root) {
            expand_root_fan(search, root, node, shadow);
        }
    }
}

// Looks for the goal, and for corners to turn at, in the polygon that a node enters.
WITS_INLINE void enter_polygon(wits_polyanya* search, const wits_search_node* node, wits_vec2 root) {
    search->work++;
    if (node->portal->polygon == search->goal.polygon && wits_search_node_sees(node, root, search->goal.point)) {
        offer_last_root(search, node->root);
    }
    if (search->is_exhaustive) {
        visit_exhaustively(search, node->portal->polygon, node);
    }
    if (node->grazes_right) {
        turn_into_shadow(search, node, &node->portal->right,
                         (corner_shadow){node->right, {-node->right.x, -node->right.z}});
    }
    if (node->grazes_left) {
        turn_into_shadow(search, node, &node->portal->left, (corner_shadow){node->left, node->left});
    }
}

// Projects a node across the polygon that it enters, and returns its number of observable successors. `node` becomes
// the last of them, and the others are opened.
WITS_INLINE int project_node(wits_polyanya* search, wits_search_node* node, wits_vec2 root) {
    wits_search_node seen = *node;
    int polygon = seen.portal->polygon;
    int count = 0;
    wits_portal_list portals = portals_to_try(search, polygon);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        if (is_portal_pruned(search, polygon, portal, seen.came_from)) {
            continue;
        }
        wits_offset right = wits_offset_to(root, portal->right.point);
        wits_offset left = wits_offset_to(root, portal->left.point);
        double past_right = wits_offset_cross(seen.right, left);
        double past_left = wits_offset_cross(right, seen.left);
        if (past_right > 0 && past_left > 0) {
            if (count++) {
                open_node(search, node);
            }
            bool grazes_right = wits_offset_cross(seen.right, right) >= 0;
            bool grazes_left = wits_offset_cross(seen.left, left) <= 0;
            *node = (wits_search_node){grazes_right ? right : seen.right,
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

// Whether the path through the corner at one end of a node's portal is shorter even at the far side of the node's
// interval, and so everywhere in it (the filter of Xin and Wang 2009, for geodesics).
static bool is_dominated_by(const wits_polyanya* search, const wits_search_node* node, const wits_portal_end* end,
                            wits_offset far_ray) {
    const wits_root* rival = end->corner == WITS_NO_CORNER ? NULL : root_at(search, end->corner);
    if (!rival) {
        return false;
    }
    const wits_root* root = &search->roots.items[node->root];
    double fraction = wits_rays_to_portal(node->portal, root->point, far_ray);
    wits_offset to_far = {far_ray.x * fraction, far_ray.z * fraction};
    wits_offset to_rival = wits_offset_to(root->point, rival->point);
    double from_rival = wits_offset_length((wits_offset){to_far.x - to_rival.x, to_far.z - to_rival.z});
    return rival->length + root->unit_cost * (from_rival + search->mesh->step) <
           root->length + root->unit_cost * wits_offset_length(to_far);
}

static void expand_search_node(wits_polyanya* search, wits_search_node node) {
    wits_root root = search->roots.items[node.root];
    if (node.root && root.corner == WITS_NO_CORNER) {
        return; // A shorter path to its root has been found since.
    }
    if (!node.portal) {
        wits_location at = wits_settle_cost_portal(search, node.root);
        expand_root_in(search, node.root, at.polygon, WITS_NO_POLYGON, (corner_shadow){0});
        return;
    }
    if (node.right.x == 0 && node.right.z == 0) {
        expand_root_fan(search, node.root, &node, (corner_shadow){0});
        return;
    }
    if (is_dominated_by(search, &node, &node.portal->right, node.left) ||
        is_dominated_by(search, &node, &node.portal->left, node.right)) {
        return;
    }
    int count = 1;
    for (int run = 0; count == 1 && run < LONGEST_UNCHECKED_RUN; run++) {
        enter_polygon(search, &node, root.point);
        count = project_node(search, &node, root.point);
    }
    if (count > 0) {
        open_node(search, &node);
    }
}

void wits_polyanya_begin(wits_polyanya* search, const wits_mesh* mesh, wits_location start, wits_location goal,
                         bool uses_costs, double bound) {
    WITS_ASSERT(start.polygon != WITS_NO_POLYGON && wits_polygon_holds(mesh, start.polygon, start.point));
    WITS_ASSERT(goal.polygon != WITS_NO_POLYGON);
    search->mesh = mesh;
    search->goal = goal;
    search->goal_ranks = wits_goal_ranks_of(mesh, goal.polygon);
    search->uses_costs = uses_costs;
    search->is_exhaustive = uses_costs || search->multi_start;
    search->best_length = bound;
    search->best_root = -1;
    search->roots.count = search->nodes.count = search->open.count = search->cost_portals.count =
        search->crossings.count = 0;
    float unit_cost = uses_costs ? mesh->polygons.items[start.polygon].unit_cost : 1;
    wits_root root = {start.point, 0, unit_cost, 0, WITS_NO_CORNER, start.polygon, WITS_NO_CROSSING};
    search->is_out_of_memory =
        !WITS_RESERVE(search->allocator, search->root_at_corner, mesh->edge_spans.end) ||
        (uses_costs && !WITS_RESERVE(search->allocator, search->first_cost_portal, wits_cost_portal_key_count(mesh))) ||
        !WITS_PUSH(search->allocator, search->roots, root);
    if (!search->is_out_of_memory) {
        expand_root_in(search, 0, start.polygon, WITS_NO_POLYGON, (corner_shadow){0});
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
        expand_search_node(search,
                           search->nodes.items[~(uint32_t)wits_heap_pop(search->open.items, --search->open.count)]);
    }
    return true;
}

void wits_polyanya_release(wits_polyanya* search) {
    void* blocks[] = {search->roots.items,    search->root_at_corner.items, search->nodes.items,
                      search->open.items,     search->cost_portals.items,   search->first_cost_portal.items,
                      search->crossings.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(search->allocator, blocks[i]);
    }
}
