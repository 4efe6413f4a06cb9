// A Polyanya search node. It represents every path that runs straight from one point, its root, through an interval of
// one portal.
#pragma once

#include "nav/portals.h"

typedef struct wits_search_node {
    wits_offset right, left; // The rays that bound it, and count as inside. Both are 0 if the root is on the portal.
    const wits_portal* portal;
    int root;
    int came_from;                  // The polygon that the portal leads out of.
    bool grazes_right, grazes_left; // Whether that ray passes through the portal's end.
} wits_search_node;

/// Whether the root sees a point through the interval. The point is in the polygon that the node enters.
WITS_INLINE bool wits_search_node_sees(const wits_search_node* node, wits_vec2 root, wits_vec2 point) {
    wits_offset to_point = wits_offset_to(root, point);
    return wits_offset_cross(node->right, to_point) >= 0 && wits_offset_cross(node->left, to_point) <= 0;
}

/// The distance from the root to the line of a portal, in multiples of `ray`.
WITS_INLINE double wits_rays_to_portal(const wits_portal* portal, wits_vec2 root, wits_offset ray) {
    wits_offset along = wits_offset_to(portal->right.point, portal->left.point);
    return wits_offset_cross(wits_offset_to(root, portal->right.point), along) / wits_offset_cross(ray, along);
}

/// The heuristic: the length of the shortest path from the root through the interval to the goal, ignoring other walls.
WITS_INLINE double wits_search_node_estimate(const wits_search_node* node, wits_vec2 root, wits_vec2 goal) {
    wits_offset along = wits_offset_to(node->portal->right.point, node->portal->left.point);
    wits_offset to_goal = wits_offset_to(root, goal);
    double goal_side = wits_offset_cross(along, wits_offset_to(node->portal->right.point, goal));
    if (goal_side > 0) {
        // A goal on the root's side of the portal is as far as its mirror image on the other.
        double scale = 2 * goal_side / wits_offset_dot(along, along);
        to_goal = (wits_offset){to_goal.x + along.z * scale, to_goal.z - along.x * scale};
    }
    bool is_right = wits_offset_cross(node->right, to_goal) < 0;
    if (!is_right && wits_offset_cross(node->left, to_goal) <= 0) {
        return wits_offset_length(to_goal);
    }
    wits_offset ray = is_right ? node->right : node->left;
    double fraction = wits_rays_to_portal(node->portal, root, ray);
    wits_offset rest = {to_goal.x - ray.x * fraction, to_goal.z - ray.z * fraction};
    return fraction * wits_offset_length(ray) + wits_offset_length(rest);
}

/// The distance from a point to the nearest part of a portal.
WITS_INLINE double wits_distance_to_portal(const wits_portal* portal, wits_vec2 point) {
    wits_offset along = wits_offset_to(portal->right.point, portal->left.point);
    wits_offset to_point = wits_offset_to(portal->right.point, point);
    double fraction = wits_nearest_fraction(portal->right.point, portal->left.point, point);
    return wits_offset_length((wits_offset){to_point.x - along.x * fraction, to_point.z - along.z * fraction});
}
