// A mesh from above. It is painted in bands of height from low to high, so an upper floor hides what is under it.
#pragma once

#include "render/page_layout.h"

#include <wits/nav.h>

/// The heights from `low` up to, but not including, `high`.
typedef struct band {
    float low, high;
} band;

typedef struct ground {
    const wits_mesh* mesh;
    float low, high; ///< The heights of its floor.
    unsigned roles;  ///< Those that it has, each as `1 << role`.
    int portal_count;
    bool shows_portals;
    /// Draws what lies on the floor within a band, before higher floors are painted. It may be NULL.
    void (*draw_on_floor)(const view* camera, band heights, const void* context);
    const void* context;
} ground;

ground ground_of(const wits_mesh* mesh);

bool has_heights(const ground* floor);

/// Whether there is floor more than `headroom` above a point.
bool is_under_a_floor(const ground* floor, wits_vec3 point, float headroom);

/// Paints all of the view as wall.
void draw_walls(const view* camera);

/// Paints the floor of a mesh of radius 0, to show where a wider mesh over it keeps away from walls.
void draw_clearance(const wits_mesh* mesh, const view* camera);
void add_clearance_row(column* rows);

/// The floor, its areas and edges, and the links.
void draw_ground(const ground* floor, view* camera);

/// Adds nothing for plain, flat ground whose portals are not shown.
void add_ground_rows(column* rows, const ground* floor);

/// Adds the part of a line that is within a band to the Cairo path.
void trace_in_band(const view* camera, band heights, wits_vec3 from, wits_vec3 to);
