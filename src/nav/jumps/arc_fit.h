// Finds an arc along which an agent's body, an upright cylinder, clears a level's triangles. It needs no memory.
#pragma once

#include "bake/geometry.h"
#include "geom/cylinder_sweep.h"
#include "nav/jumps/arc.h"

/// The share of the body's height, and of its radius, by which it may graze the level.
#define WITS_BODY_SKIN 0.01f

/// A body, less its skin, whose feet move between two points. What lies under the height `sole` is left out.
wits_cylinder_sweep wits_body_sweep(float radius, float height, const wits_vec3 feet[2], float sole);

/// Set the first two, and zero the rest.
typedef struct wits_arc_fitter {
    const wits_geometry* geometry;
    float radius;
    wits_vec3 ends[2];
    /// A slope or a step reaches into a body that stands on it. These are the heights under which that is allowed at
    /// each end: for the whole body, and for its axis.
    float soles[2][2];
    const wits_vec3* blocker; // The last triangle that was in the way, which is likely to be in the way again.
} wits_arc_fitter;

/// Begins work on a link between two places where the body can stand.
void wits_arc_fitter_aim(wits_arc_fitter* fitter, wits_vec3 from, wits_vec3 to);

/// The lowest height at which the body can pass level from over one end to over the other. INFINITY if that is above
/// `highest`, and above the ends.
float wits_lowest_pass(wits_arc_fitter* fitter, float highest);

/// The roundest clear arc whose top is from `pass` to `highest`, or else a straight line.
wits_link_arc wits_fit_arc(wits_arc_fitter* fitter, float pass, float highest);

/// The same for a link with no limits of its own. On a flat level it is a straight line.
wits_link_arc wits_fit_any_arc(const wits_geometry* geometry, float radius, wits_vec3 from, wits_vec3 to);
