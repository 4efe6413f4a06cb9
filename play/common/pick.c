#include "common/pick.h"

#include "common/vector.h"

pick pick_along(ray along) {
    return (pick){along, -1, INFINITY};
}

// The ray is inside the shape from `in` to `out`.
static void offer(pick* self, int thing, float in, float out) {
    if (in <= out && out >= 0 && in < self->distance) {
        self->thing = thing;
        self->distance = in;
    }
}

void pick_ball(pick* self, int thing, wits_vec3 centre, float radius) {
    wits_vec3 offset = minus(centre, self->along.origin);
    float nearest = dot(offset, self->along.direction);
    wits_vec3 miss = minus(offset, times(self->along.direction, nearest));
    float square = radius * radius - dot(miss, miss);
    if (square >= 0) {
        offer(self, thing, nearest - sqrtf(square), nearest + sqrtf(square));
    }
}

void pick_box(pick* self, int thing, wits_vec3 low, wits_vec3 high) {
    wits_vec3 near = minus(low, self->along.origin);
    wits_vec3 far = minus(high, self->along.origin);
    wits_vec3 way = self->along.direction;
    const float slabs[3][2] = {
        {near.x / way.x, far.x / way.x}, {near.y / way.y, far.y / way.y}, {near.z / way.z, far.z / way.z}};
    float in = -INFINITY;
    float out = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        in = fmaxf(in, fminf(slabs[axis][0], slabs[axis][1]));
        out = fminf(out, fmaxf(slabs[axis][0], slabs[axis][1]));
    }
    offer(self, thing, in, out);
}
