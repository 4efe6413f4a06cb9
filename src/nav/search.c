// Polyanya (Cui, Harabor and Grastien 2017, "Compromise-free pathfinding on a navigation mesh"): A* over views, each of
// which stands for every path that runs straight from one root through part of one portal.
//
// The paper bounds a view by two points on the portal. Here it is bounded by two rays that each pass through a vertex,
// so every test of what is in sight is exact, and only the estimates that order the search are rounded.
#include "nav/finder.h"

#include <string.h>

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

// A view's place in the heap: its estimate, whose bits rise with it, and then its index. Of equals, the newest is
// first.
static uint64_t open_key(double estimate, int view) {
    uint64_t bits = 0;
    memcpy(&bits, &estimate, sizeof bits);
    return (bits & 0xFFFFFFFF00000000U) | ~(uint32_t)view;
}

static void sift_open_up(uint64_t* heap, int place, uint64_t key) {
    for (; place > 0 && key < heap[(place - 1) / 2]; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = key;
}

// Moving the gap to the bottom and the last key up from there takes one unpredictable branch, not one a level.
static uint64_t pop_open(wits_path_finder* finder) {
    uint64_t* heap = finder->open.items;
    uint64_t first = heap[0];
    int count = --finder->open.count;
    int gap = 0;
    for (int child = 1; child < count; child = 2 * gap + 1) {
        child += heap[child + 1] < heap[child];
        heap[gap] = heap[child];
        gap = child;
    }
    sift_open_up(heap, gap, heap[count]);
    return first;
}

// The shortest way from the root through the view to the goal, if there were no other walls.
static double estimate_through(const wits_view* view, wits_vec2 root, wits_vec2 goal) {
    wits_offset along = wits_offset_to(view->portal->right.point, view->portal->left.point);
    wits_offset to_goal = wits_offset_to(root, goal);
    double depth = wits_offset_cross(wits_offset_to(root, view->portal->right.point), along);
    double goal_side = wits_offset_cross(along, wits_offset_to(view->portal->right.point, goal));
    if (goal_side > 0) {
        // A goal on this side of the portal is as far as its mirror image on the other.
        double scale = 2 * goal_side / wits_offset_dot(along, along);
        to_goal = (wits_offset){to_goal.x + along.z * scale, to_goal.z - along.x * scale};
    }
    bool is_right = wits_offset_cross(view->right, to_goal) < 0;
    if (!is_right && wits_offset_cross(view->left, to_goal) <= 0) {
        return wits_offset_length(to_goal);
    }
    wits_offset ray = is_right ? view->right : view->left;
    double share = depth / wits_offset_cross(ray, along);
    wits_offset rest = {to_goal.x - ray.x * share, to_goal.z - ray.z * share};
    return share * wits_offset_length(ray) + wits_offset_length(rest);
}

static void open_view(path_search* search, const wits_view* view) {
    wits_path_finder* finder = search->finder;
    const wits_root* root = &finder->roots.items[view->root];
    double estimate = root->length + estimate_through(view, root->point, search->goal.point);
    if (!WITS_RESERVE(&finder->allocator, finder->open, finder->open.count + 1) ||
        !WITS_PUSH(&finder->allocator, finder->views, *view)) {
        search->is_out_of_memory = true;
        return;
    }
    sift_open_up(finder->open.items, finder->open.count++, open_key(estimate, finder->views.count - 1));
}

static void offer_last_root(path_search* search, int index) {
    const wits_root* root = &search->finder->roots.items[index];
    double length = root->length + wits_offset_length(wits_offset_to(root->point, search->goal.point));
    if (length < search->best_length) {
        search->best_length = length;
        search->best_root = index;
    }
}

// Returns the new root, or 0 if there is already a way to the corner that is as short.
static int add_root(path_search* search, int parent, wits_vec2 point, int corner) {
    wits_path_finder* finder = search->finder;
    wits_root* roots = finder->roots.items;
    double length = roots[parent].length + wits_offset_length(wits_offset_to(roots[parent].point, point));
    int known = finder->root_at_corner.items[corner];
    if (known < finder->roots.count && roots[known].corner == corner) {
        if (roots[known].length <= length) {
            return 0;
        }
        roots[known].corner = WITS_NO_CORNER;
    }
    if (!WITS_PUSH(&finder->allocator, finder->roots, (wits_root){point, length, parent, corner})) {
        search->is_out_of_memory = true;
        return 0;
    }
    return finder->root_at_corner.items[corner] = finder->roots.count - 1;
}

// A portal that is seen end on can only be entered by turning at its nearer end.
static void turn_at_nearer_end(path_search* search, wits_view view) {
    const wits_portal* portal = view.portal;
    bool is_right = wits_offset_dot(view.right, view.right) < wits_offset_dot(view.left, view.left);
    int corner = is_right ? portal->right.corner : portal->left.corner;
    int root = corner == WITS_NO_CORNER
                   ? 0
                   : add_root(search, view.root, is_right ? portal->right.point : portal->left.point, corner);
    if (root) {
        open_view(search, &(wits_view){.portal = portal, .root = root, .came_from = view.came_from});
    }
}

// The side of a ray that lies behind a corner.
typedef struct corner_shadow {
    wits_offset ray;
    double side; // 1 for its left, -1 for its right, and 0 for a root that sees every way.
} corner_shadow;

// Opens views from a root that is in a polygon, or on its edge. Returns the next portal that the root is on, or NULL.
static const wits_portal* look_from_within(path_search* search, int root, int polygon, int came_from,
                                           corner_shadow shadow) {
    search->work++;
    if (polygon == search->goal.polygon) {
        offer_last_root(search, root);
    }
    wits_vec2 point = search->finder->roots.items[root].point;
    const wits_portal* onward = NULL;
    wits_portal_list portals = wits_portals_towards(search->mesh, polygon, search->goal_rank);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        wits_view view = {wits_offset_to(point, portal->right.point), wits_offset_to(point, portal->left.point), portal,
                          root, polygon};
        double right_depth = shadow.side * wits_offset_cross(shadow.ray, view.right);
        double left_depth = shadow.side * wits_offset_cross(shadow.ray, view.left);
        if (portal->polygon == came_from || (right_depth <= 0 && left_depth <= 0 && right_depth + left_depth < 0)) {
            continue;
        }
        if (wits_offset_cross(view.right, view.left) > 0) {
            view.right = right_depth < 0 ? shadow.ray : view.right;
            view.left = left_depth < 0 ? shadow.ray : view.left;
            open_view(search, &view);
        } else if (wits_offset_dot(view.right, view.left) > 0) {
            turn_at_nearer_end(search, view);
        } else if (came_from == WITS_NO_POLYGON) {
            open_view(search, &(wits_view){.portal = portal, .root = root, .came_from = polygon});
        } else {
            onward = portal;
        }
    }
    return onward;
}

// Looks from a root across each polygon of its fan in turn, up to the wall. Only the start can have a fan with no wall.
static void look_round_root(path_search* search, int root, int polygon, int came_from, corner_shadow shadow) {
    for (int first = came_from; polygon != first;) {
        const wits_portal* onward = look_from_within(search, root, polygon, came_from, shadow);
        if (!onward) {
            return;
        }
        came_from = polygon;
        polygon = onward->polygon;
    }
}

static void turn_at_corner(path_search* search, const wits_view* view, double side) {
    const wits_portal* portal = view->portal;
    int root = side < 0 ? add_root(search, view->root, portal->right.point, portal->right.corner)
                        : add_root(search, view->root, portal->left.point, portal->left.corner);
    if (root) {
        corner_shadow shadow = {side < 0 ? view->right : view->left, side};
        look_round_root(search, root, portal->polygon, view->came_from, shadow);
    }
}

// Whether a ray grazes the corner at one end of a portal, and so leaves part of the polygon beyond in shadow.
static bool casts_shadow(wits_vec2 root, wits_offset ray, wits_portal_end end, double side) {
    return end.corner != WITS_NO_CORNER && wits_offset_cross(ray, wits_offset_to(root, end.point)) == 0 &&
           side * wits_offset_cross(ray, wits_offset_to(root, end.beyond)) > 0;
}

// Carries a view across the polygon beyond its portal. If it goes on through just one portal, it becomes the view
// through that one, and true is returned: with no choice to make, it need not go through the heap.
static bool look_across(path_search* search, wits_view* view) {
    const wits_portal* entry = view->portal;
    wits_vec2 root = search->finder->roots.items[view->root].point;
    search->work++;
    if (entry->polygon == search->goal.polygon) {
        wits_offset to_goal = wits_offset_to(root, search->goal.point);
        if (wits_offset_cross(view->right, to_goal) >= 0 && wits_offset_cross(view->left, to_goal) <= 0) {
            offer_last_root(search, view->root);
        }
    }
    if (casts_shadow(root, view->right, entry->right, -1)) {
        turn_at_corner(search, view, -1);
    }
    if (casts_shadow(root, view->left, entry->left, 1)) {
        turn_at_corner(search, view, 1);
    }
    wits_view next = {0};
    int count = 0;
    wits_portal_list portals = wits_portals_towards(search->mesh, entry->polygon, search->goal_rank);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        wits_offset right = wits_offset_to(root, portal->right.point);
        wits_offset left = wits_offset_to(root, portal->left.point);
        double past_right = wits_offset_cross(view->right, left);
        double past_left = wits_offset_cross(right, view->left);
        if (past_right < 0 || past_left < 0) {
            continue;
        }
        if (past_right == 0 || past_left == 0) {
            if (wits_offset_cross(right, left) == 0) {
                turn_at_nearer_end(search, (wits_view){right, left, portal, view->root, entry->polygon});
            }
            continue;
        }
        if (count++) {
            open_view(search, &next);
        }
        next = (wits_view){wits_offset_cross(view->right, right) >= 0 ? right : view->right,
                           wits_offset_cross(view->left, left) <= 0 ? left : view->left, portal, view->root,
                           entry->polygon};
    }
    if (count > 1) {
        open_view(search, &next);
    }
    *view = next;
    return count == 1;
}

static void follow_view(path_search* search, wits_view view) {
    if (view.root && search->finder->roots.items[view.root].corner == WITS_NO_CORNER) {
        return;
    }
    if (view.right.x == 0 && view.right.z == 0) {
        look_round_root(search, view.root, view.portal->polygon, view.came_from, (corner_shadow){0});
        return;
    }
    while (look_across(search, &view)) {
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
        follow_view(&search, finder->views.items[~(uint32_t)pop_open(finder)]);
    }
    *work += search.work;
    return search.is_out_of_memory ? -1 : search.best_root;
}
