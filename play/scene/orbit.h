// A camera that the player turns about a point, slides and zooms.
#pragma once

#include "engine/ui.h"

typedef struct orbit {
    wits_vec3 target;
    float yaw, pitch;
    float distance, wanted_distance;
    wits_vec3 centre; ///< Of a square that the target stays within.
    float size;
    bool was_touched; ///< Until then it turns by itself.
} orbit;

orbit orbit_over(wits_vec3 centre, float size);
void orbit_steer(orbit* self, ui* screen, float seconds, camera* view);
