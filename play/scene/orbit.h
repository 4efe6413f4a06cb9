// A camera that the player turns about a point, slides and zooms.
#pragma once

#include "engine/ui.h"

typedef struct orbit {
    wits_vec3 target;
    float yaw, pitch;
    float distance, wanted_distance;
    float nearest, whole_distance; ///< From the second, all of the place is in view.
    wits_vec3 centre;              ///< Of a square that the target stays within.
    float size;
    bool was_touched; ///< Until then it turns by itself.
} orbit;

/// Frames a box. `unit` is the length that is drawn as a metre.
orbit orbit_over(wits_vec3 low, wits_vec3 high, float unit);
void orbit_steer(orbit* self, ui* screen, float seconds, camera* view);
