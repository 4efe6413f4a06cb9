// Polyanya (Cui, Harabor and Grastien 2017, "Compromise-free pathfinding on a navigation mesh"): A* over views.
//
// The paper bounds a view by two points on its portal. Here it is bounded by two rays that each pass through a vertex,
// so every test of what is in sight is exact, and only lengths are rounded.
#include "nav/finder.h"

#include "nav/heap.h"

#include <string.h>

enum {
    // A view with only one way on skips the heap, but only for this many polygons, since it may be heading the wrong
    // way.
    LONGEST_UNCHECKED_RUN = 8
};

typedef struct path_search {
    wits_path_finder* finder;
    const wits_mesh* mesh;
    wits_location goal;
    int goal_rank;
    double best_length; // Of the shortest path so far.
    int best_root;
    int work;
    bool is_out_of_memory;
} path_search;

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

WITS_INLINE void open_view(path_search* search, const wits_view* view) {
    wits_path_finder* finder = search->finder;
    const wits_root* root = &finder->roots.items[view->root];
    double estimate = root->length + wits_view_estimate(view, root->point, search->goal.point);
    if (!WITS_RESERVE(&finder->allocator, finder->open, finder->open.count + 1) ||
        !WITS_PUSH(&finder->allocator, finder->views, *view)) {
        search->is_out_of_memory = true;
        return;
    }
    wits_heap_push(finder->open.items, finder->open.count++, open_key(estimate, finder->views.count - 1));
}

static double length_by_root(const path_search* search, int index, wits_vec2 point) {
    const wits_root* root = &search->finder->roots.items[index];
    return root->length + wits_offset_length(wits_offset_to(root->point, point));
}

static void offer_last_root(path_search* search, int root) {
    double length = length_by_root(search, root, search->goal.point);
    if (length < search->best_length) {
        search->best_length = length;
        search->best_root = root;
    }
}

// The root with the shortest way so far to a corner, or NULL.
static wits_root* root_at(const wits_path_finder* finder, int corner) {
    int index = finder->root_at_corner.items[corner];
    return index < finder->roots.count && finder->roots.items[index].corner == corner ? &finder->roots.items[index]
                                                                                      : NULL;
}

// Returns the new root, or 0 if there is already a way to the corner that is as short.
static int add_root(path_search* search, int parent, const wits_portal_end* end) {
    wits_path_finder* finder = search->finder;
    double length = length_by_root(search, parent, end->point);
    wits_root* known = root_at(finder, end->corner);
    if (known && known->length <= length) {
        return 0;
    }
    if (known) {
        known->corner = WITS_NO_CORNER;
    }
    if (!WITS_PUSH(&finder->allocator, finder->roots, (wits_root){end->point, length, parent, end->corner})) {
        search->is_out_of_memory = true;
        return 0;
    }
    return finder->root_at_corner.items[end->corner] = finder->roots.count - 1;
}

static void open_portal_under_root(path_search* search, const wits_portal* portal, int root, int came_from) {
    open_view(search, &(wits_view){.portal = portal, .root = root, .came_from = came_from});
}

// A portal that is seen end on can only be entered by turning at its nearer end.
static void turn_at_nearer_end(path_search* search, const wits_portal* portal, int parent, int came_from) {
    bool is_right =
        length_by_root(search, parent, portal->right.point) < length_by_root(search, parent, portal->left.point);
    const wits_portal_end* end = is_right ? &portal->right : &portal->left;
    int root = end->corner == WITS_NO_CORNER ? 0 : add_root(search, parent, end);
    if (root) {
        open_portal_under_root(search, portal, root, came_from);
    }
}

// Opens views from a root that is in a polygon, or on its edge. Returns the next portal that the root is on, or NULL.
WITS_INLINE const wits_portal* look_from_within(path_search* search, int root, int polygon, int came_from,
                                                corner_shadow shadow) {
    search->work++;
    if (polygon == search->goal.polygon) {
        offer_last_root(search, root);
    }
    wits_vec2 point = search->finder->roots.items[root].point;
    const wits_portal* onward = NULL;
    wits_portal_list portals = wits_portals_towards(search->mesh, polygon, search->goal_rank);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        if (portal->polygon == came_from) {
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
static void look_round_root(path_search* search, int root, const wits_view* view, corner_shadow shadow) {
    int came_from = view->came_from;
    for (const wits_portal* portal = view->portal; portal && portal->polygon != view->came_from;) {
        int polygon = portal->polygon;
        portal = look_from_within(search, root, polygon, came_from, shadow);
        came_from = polygon;
    }
}

// A ray that grazes a corner leaves a shadow, which starts in the polygon whose inside the ray goes on into.
WITS_INLINE void turn_into_shadow(path_search* search, const wits_view* view, const wits_portal_end* end,
                                  corner_shadow shadow) {
    if (end->corner != WITS_NO_CORNER && wits_offset_cross(shadow.edge, wits_offset_to(end->point, end->beyond)) > 0) {
        int root = add_root(search, view->root, end);
        if (root) {
            look_round_root(search, root, view, shadow);
        }
    }
}

// Looks for the goal, and for corners to turn at, in the polygon that a view enters.
WITS_INLINE void enter_polygon(path_search* search, const wits_view* view, wits_vec2 root) {
    search->work++;
    if (view->portal->polygon == search->goal.polygon) {
        wits_offset to_goal = wits_offset_to(root, search->goal.point);
        if (wits_offset_cross(view->right, to_goal) >= 0 && wits_offset_cross(view->left, to_goal) <= 0) {
            offer_last_root(search, view->root);
        }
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
WITS_INLINE int look_across(path_search* search, wits_view* view, wits_vec2 root) {
    wits_view seen = *view;
    int polygon = seen.portal->polygon;
    int count = 0;
    wits_portal_list portals = wits_portals_towards(search->mesh, polygon, search->goal_rank);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        if (portal->polygon == seen.came_from) {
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
static bool is_beaten_by(const path_search* search, const wits_view* view, const wits_portal_end* end,
                         wits_offset far_ray) {
    const wits_root* rival = end->corner == WITS_NO_CORNER ? NULL : root_at(search->finder, end->corner);
    if (!rival) {
        return false;
    }
    const wits_root* root = &search->finder->roots.items[view->root];
    double share = wits_rays_to_portal(view->portal, root->point, far_ray);
    wits_offset to_far = {far_ray.x * share, far_ray.z * share};
    wits_offset to_rival = wits_offset_to(root->point, rival->point);
    double by_rival = rival->length + wits_offset_length((wits_offset){to_far.x - to_rival.x, to_far.z - to_rival.z});
    return by_rival + search->mesh->step < root->length + wits_offset_length(to_far);
}

static void follow_view(path_search* search, wits_view view) {
    wits_path_finder* finder = search->finder;
    wits_root root = finder->roots.items[view.root];
    if (view.root && root.corner == WITS_NO_CORNER) {
        return; // A shorter way to its root has been found since.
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

int wits_search_roots(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal,
                      int* work) {
    finder->roots.count = finder->views.count = finder->open.count = 0;
    if (!WITS_RESERVE(&finder->allocator, finder->root_at_corner, mesh->corner_count) ||
        !WITS_PUSH(&finder->allocator, finder->roots, (wits_root){start.point, 0, 0, WITS_NO_CORNER})) {
        return -1;
    }
    path_search search = {finder, mesh, goal, mesh->exits[goal.polygon].own.first, INFINITY, -1, 0, false};
    look_from_within(&search, 0, start.polygon, WITS_NO_POLYGON, (corner_shadow){0});
    while (finder->open.count > 0 && finder->open.items[0] <= open_key(search.best_length, 0) &&
           !search.is_out_of_memory) {
        follow_view(&search, finder->views.items[~(uint32_t)wits_heap_pop(finder->open.items, --finder->open.count)]);
    }
    *work += search.work;
    return search.is_out_of_memory ? -1 : search.best_root;
}
