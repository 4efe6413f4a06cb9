// Which thing a ray from the eye meets first.
#pragma once

#include <wits/base.h>

typedef struct ray {
    wits_vec3 origin;
    wits_vec3 direction; ///< Of length 1.
} ray;

typedef struct pick {
    ray along;
    int thing; ///< The nearest so far, or -1.
    float distance;
} pick;

pick pick_along(ray along);

// Each offers one shape of a thing, which is any number from 0.
void pick_ball(pick* self, int thing, wits_vec3 centre, float radius);
void pick_box(pick* self, int thing, wits_vec3 low, wits_vec3 high);
