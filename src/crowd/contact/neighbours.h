// Finds the bodies that are near a body or a point.
#pragma once

#include "crowd/step/bodies.h"

/// Fills a range's list of contacts. If memory runs out, some are missed.
void wits_list_contacts(wits_crowd* crowd, wits_range range);

/// Walks the solid bodies on one floor whose surfaces are within a distance of a point:
///
///     for (wits_nearby near = wits_bodies_near(crowd, point, distance); wits_nearby_next(crowd, &near);) { near.body }
typedef struct wits_nearby {
    int body;
    wits_vec3 point;
    float distance;
    wits_runs runs;
} wits_nearby;

static inline wits_nearby wits_bodies_near(const wits_crowd* crowd, wits_vec3 point, float distance) {
    float range = wits_contact_range(&crowd->pass, wits_ground(point), distance / 8) + distance;
    return (wits_nearby){-1, point, distance, wits_cells_around(&crowd->pass.cells, wits_ground(point), range)};
}

static inline bool wits_nearby_next(const wits_crowd* crowd, wits_nearby* nearby) {
    const wits_crowd_pass* pass = &crowd->pass;
    do {
        while (nearby->runs.begin < nearby->runs.end) {
            int i = nearby->body = nearby->runs.begin++;
            float room = nearby->distance + pass->columns.radius[i];
            if (wits_distance_squared(wits_ground(nearby->point), wits_body_point(pass, i)) < room * room &&
                fabsf(pass->columns.y[i] - nearby->point.y) <= crowd->floor_separation) {
                return true;
            }
        }
    } while (wits_runs_next(&pass->cells, &nearby->runs));
    return false;
}
