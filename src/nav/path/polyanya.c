// Polyanya (Cui, Harabor and Grastien 2017, "Compromise-free pathfinding on a navigation mesh"): A* over intervals of
// portals.
//
// The paper bounds a node's interval by two points on its portal. Here it is bounded by two rays that each pass through
// a vertex, so every visibility test is exact, and only lengths are rounded.
#include "nav/path/polyanya.h"

#include "base/heap.h"
#include "base/invariant.h"
#include "nav/dead_ends/exceptions.h"
#include "nav/path/teleporters.h"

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

WITS_INLINE double estimate_by_root(const wits_root* root, double rest) {
    double on_foot = root->length + rest;
    double estimate = on_foot < root->teleported ? on_foot : root->teleported;
    return estimate > root->least ? estimate : root->least;
}

WITS_INLINE void open_node(wits_polyanya* search, const wits_search_node* node) {
    const wits_root* root = &search->roots.items[node->root];
    double rest = search->is_flood ? wits_distance_to_portal(node->portal, root->point)
                                   : wits_search_node_estimate(node, root->point, search->goal.point);
    push_node(search, node, estimate_by_root(root, rest));
}

static double length_by_root(const wits_polyanya* search, int index, wits_vec2 point) {
    return wits_length_by(&search->roots.items[index], point);
}

// The root with the shortest path so far to a corner, or NULL.
static wits_root* root_at(const wits_polyanya* search, int corner) {
    int index = search->root_at_corner.items[corner];
    return index < search->roots.count && search->roots.items[index].corner == corner ? &search->roots.items[index]
                                                                                      : NULL;
}

static double length_by_teleporters(const wits_polyanya* search, const wits_root* root) {
    return search->after_teleporter < INFINITY
               ? root->length +
                     wits_cost_by_teleporters(search->mesh, root->point, search->goal.point, search->after_teleporter) /
                         search->unit_cost
               : INFINITY;
}

// Returns the new root, or 0 if there is already a path to its corner that is as short.
WITS_INLINE int add_root(wits_polyanya* search, wits_root root) {
    wits_root* known = root_at(search, root.corner);
    if (known && known->length <= root.length) {
        return 0;
    }
    if (known) {
        known->corner = WITS_NO_CORNER;
    }
    root.least = search->roots.items[root.parent].least;
    root.teleported = length_by_teleporters(search, &root);
    if (search->uses_landmarks) {
        int row = wits_maxi(search->mesh->edge_rows.items[root.corner], 0);
        double least = root.length + wits_landmark_distance(search->mesh, row, &search->goal_bounds);
        root.least = least > root.least ? least : root.least;
    }
    if (!WITS_PUSH(search->allocator, search->roots, root)) {
        search->is_out_of_memory = true;
        return 0;
    }
    return search->root_at_corner.items[root.corner] = search->roots.count - 1;
}

static int turn_at_corner(wits_polyanya* search, int parent, const wits_portal* portal, const wits_portal_end* end) {
    return add_root(search, (wits_root){end->point, length_by_root(search, parent, end->point), .parent = parent,
                                        .polygon = portal->polygon, .corner = end->corner});
}

// The root at a link's far end is opened as a node with no portal.
static void take_link(wits_polyanya* search, int number, const wits_search_node* node) {
    const wits_mesh* mesh = search->mesh;
    const wits_link* link = &mesh->links.items[number - 1];
    const wits_root* parent = &search->roots.items[node->root];
    wits_location end = link->ends[1];
    if (!wits_search_node_sees(node, parent->point, link->ends[0].point) ||
        !(search->is_flood ||
          wits_island_leads_to(mesh, wits_location_island(mesh, end), wits_location_island(mesh, search->goal)))) {
        return;
    }
    double length = wits_length_by(parent, link->ends[0].point) +
                    (search->is_flood ? link->distance : link->cost / search->unit_cost);
    int root = add_root(search, (wits_root){end.point, length, .parent = node->root, .polygon = end.polygon,
                                            .corner = mesh->edge_spans.end + number - 1, .link = number});
    if (root) {
        double rest = search->is_flood ? 0 : wits_exact_distance(end.point, search->goal.point);
        push_node(search, &(wits_search_node){.root = root}, estimate_by_root(&search->roots.items[root], rest));
    }
}

static void visit_exhaustively(wits_polyanya* search, int polygon, const wits_search_node* node) {
    if (search->visitor.visit) {
        search->visitor.visit(search->visitor.context, polygon, node);
    }
    const wits_mesh* mesh = search->mesh;
    for (int link = search->takes_links ? mesh->polygons.items[polygon].first_link : 0; link;
         link = mesh->links.items[link - 1].next) {
        take_link(search, link, node);
    }
}

// With links, a shortest path may leave a convex polygon and come back.
WITS_INLINE wits_portal_list portals_to_try(const wits_polyanya* search, int polygon) {
    return search->is_exhaustive ? wits_portals_of(search->mesh, polygon)
                                 : wits_portals_towards(search->mesh, polygon, search->goal_ranks);
}

static bool is_branch_wanted(const wits_polyanya* search, int polygon, const wits_portal* portal) {
    const wits_search_visitor* visitor = &search->visitor;
    if (visitor->visit && !visitor->wants_branch) {
        return true;
    }
    wits_span branch = wits_branch_of(search->mesh, polygon, portal);
    return (visitor->visit ? visitor->wants_branch(visitor->context, branch)
                           : wits_branch_holds(branch, search->goal_ranks)) ||
           (search->takes_links && wits_has_dead_end_exception(search->mesh, branch));
}

WITS_INLINE bool is_portal_pruned(const wits_polyanya* search, int polygon, const wits_portal* portal, int came_from) {
    return portal->polygon == came_from ||
           (search->is_exhaustive && portal->branch >= 0 && !is_branch_wanted(search, polygon, portal));
}

static void offer_last_root(wits_polyanya* search, int root) {
    double length = length_by_root(search, root, search->goal.point);
    if (length < search->best_length) {
        search->best_length = length;
        search->best_root = root;
    }
}

static void open_portal_under_root(wits_polyanya* search, const wits_portal* portal, int root, int came_from) {
    open_node(search, &(wits_search_node){.portal = portal, .root = root, .came_from = came_from});
}

// A portal that is collinear with the root can only be entered by turning at its nearer end.
static void turn_at_nearer_end(wits_polyanya* search, const wits_portal* portal, int parent, int came_from) {
    bool is_right =
        length_by_root(search, parent, portal->right.point) < length_by_root(search, parent, portal->left.point);
    const wits_portal_end* end = is_right ? &portal->right : &portal->left;
    int root = end->corner == WITS_NO_CORNER ? 0 : turn_at_corner(search, parent, portal, end);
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
        int root = turn_at_corner(search, node->root, node->portal, end);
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
    return rival->length + from_rival + search->mesh->step < root->length + wits_offset_length(to_far);
}

static void expand_search_node(wits_polyanya* search, wits_search_node node) {
    wits_root root = search->roots.items[node.root];
    if (node.root && root.corner == WITS_NO_CORNER) {
        return; // A shorter path to its root has been found since.
    }
    if (!node.portal) {
        expand_root_in(search, node.root, root.polygon, WITS_NO_POLYGON, (corner_shadow){0});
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

static void begin_at(wits_polyanya* search, wits_location start, double bound) {
    const wits_mesh* mesh = search->mesh;
    WITS_ASSERT(start.polygon != WITS_NO_POLYGON && wits_polygon_holds(mesh, start.polygon, start.point));
    search->takes_links &= mesh->links.count > 0;
    search->is_exhaustive = search->takes_links || search->visitor.visit;
    search->best_length = bound;
    search->best_root = -1;
    search->roots.count = search->nodes.count = search->open.count = 0;
    wits_root root = {start.point, .polygon = start.polygon, .corner = WITS_NO_CORNER};
    root.teleported = length_by_teleporters(search, &root);
    search->is_out_of_memory =
        !WITS_RESERVE(search->allocator, search->root_at_corner, (int64_t)mesh->edge_spans.end + mesh->links.count) ||
        !WITS_PUSH(search->allocator, search->roots, root);
    if (!search->is_out_of_memory) {
        expand_root_in(search, 0, start.polygon, WITS_NO_POLYGON, (corner_shadow){0});
    }
}

// A link may lead round a landmark's way, and a visitor reads the estimates as straight lines.
void wits_polyanya_begin(wits_polyanya* search, const wits_mesh* mesh, wits_location start, wits_location goal,
                         bool takes_links, double bound) {
    WITS_ASSERT(goal.polygon != WITS_NO_POLYGON && !(takes_links && mesh->is_weighted));
    search->mesh = mesh;
    search->goal = goal;
    search->goal_ranks = wits_goal_ranks_of(mesh, goal.polygon);
    search->is_flood = false;
    search->takes_links = takes_links;
    search->unit_cost = mesh->min_unit_cost;
    search->after_teleporter = takes_links ? wits_cost_from_teleporters(mesh, goal.point) : INFINITY;
    search->uses_landmarks = mesh->landmark_unit > 0 && !takes_links && !search->visitor.visit;
    if (search->uses_landmarks) {
        search->goal_bounds = wits_landmark_bounds_at(mesh, goal);
    }
    begin_at(search, start, bound);
}

void wits_polyanya_begin_flood(wits_polyanya* search, const wits_mesh* mesh, wits_location start, bool takes_links,
                               double bound) {
    WITS_ASSERT(search->visitor.visit);
    search->mesh = mesh;
    search->goal.polygon = WITS_NO_POLYGON;
    search->is_flood = true;
    search->takes_links = takes_links;
    search->after_teleporter = INFINITY;
    search->uses_landmarks = false;
    begin_at(search, start, bound);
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
    void* blocks[] = {search->roots.items, search->root_at_corner.items, search->nodes.items, search->open.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(search->allocator, blocks[i]);
    }
}
