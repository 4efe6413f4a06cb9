// The one order in which solids and placements are turned.
#pragma once

#include <wits/base.h>

#include <math.h>

/// The rows of a matrix that scales, then rolls, pitches and yaws, and then moves.
static inline void turn_rows(float rows[12], wits_vec3 scale, float yaw, float pitch, float roll, wits_vec3 move) {
    float sy = sinf(yaw), cy = cosf(yaw), sp = sinf(pitch), cp = cosf(pitch), sr = sinf(roll), cr = cosf(roll);
    const float turn[3][4] = {{cy * cr + sy * sp * sr, sy * sp * cr - cy * sr, sy * cp, move.x},
                              {cp * sr, cp * cr, -sp, move.y},
                              {cy * sp * sr - sy * cr, sy * sr + cy * sp * cr, cy * cp, move.z}};
    const float factors[4] = {scale.x, scale.y, scale.z, 1};
    for (int i = 0; i < 12; i++) {
        rows[i] = turn[i / 4][i % 4] * factors[i % 4];
    }
}

static inline wits_vec3 turned_point(const float* rows, wits_vec3 local) {
    float placed[3];
    for (int axis = 0; axis < 3; axis++, rows += 4) {
        placed[axis] = rows[0] * local.x + rows[1] * local.y + rows[2] * local.z + rows[3];
    }
    return (wits_vec3){placed[0], placed[1], placed[2]};
}
