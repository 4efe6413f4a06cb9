// Lines and fills that have a place in the world, but are drawn over the picture. Nothing hides a line, and only what
// stands well in front hides a fill.
#pragma once

#include "engine/ui.h"

typedef struct sketch {
    ui* screen;
    float matrix[4][4];
    float nearest;                 ///< What is nearer to the eye than this is cut off.
    float far_depth, depth_factor; ///< Of the picture's depth, which is `far_depth` + `depth_factor` / distance.
    colour casing;                 ///< If it is set, lines and rings have an edge of it.
} sketch;

/// Good until the camera moves.
sketch sketch_through(const camera* view, ui* screen);

/// False if it is behind the eye.
bool sketch_place(const sketch* self, wits_vec3 position, point* at);

// Widths are in the screen's units. With a clear colour they draw nothing.

void sketch_line(const sketch* self, wits_vec3 from, wits_vec3 to, float width, colour paint);
void sketch_ring(const sketch* self, wits_vec3 centre, float radius, float width, colour paint);
void sketch_polygon(const sketch* self, const wits_vec3* corners, int count, colour paint); ///< It is convex.
