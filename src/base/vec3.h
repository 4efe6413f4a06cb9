// Vectors in three dimensions.
#pragma once

#include "base/maths.h"

static inline wits_vec3 wits_sub_3d(wits_vec3 a, wits_vec3 b) {
    return (wits_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wits_vec3 wits_scale_3d(wits_vec3 v, float factor) {
    return (wits_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline wits_vec3 wits_add_scaled_3d(wits_vec3 a, wits_vec3 b, float factor) {
    return (wits_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline float wits_dot_3d(wits_vec3 a, wits_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wits_vec3 wits_cross_3d(wits_vec3 a, wits_vec3 b) {
    return (wits_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
