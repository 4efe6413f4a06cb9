// 2D vector maths on the ground plane (x, z). Only + - * / and sqrtf are used, which give the same bits everywhere.
#pragma once

#include "base/core.h"

#include <math.h>
#include <string.h>

#define WITS_PI 3.14159265f

typedef struct wits_vec2 {
    float x, z;
} wits_vec2;

static inline float wits_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float wits_maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float wits_clampf(float value, float low, float high) {
    return wits_minf(wits_maxf(value, low), high);
}

static inline int wits_mini(int a, int b) {
    return a < b ? a : b;
}

static inline int wits_maxi(int a, int b) {
    return a > b ? a : b;
}

static inline int wits_clampi(int value, int low, int high) {
    return wits_mini(wits_maxi(value, low), high);
}

/// The bits of positive floats sort as the floats do.
static inline int32_t wits_float_bits(float value) {
    int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float wits_float_of_bits(int32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline wits_vec2 wits_ground(wits_vec3 point) {
    return (wits_vec2){point.x, point.z};
}

static inline wits_vec3 wits_lift(wits_vec2 point, float y) {
    return (wits_vec3){point.x, y, point.z};
}

static inline bool wits_is_finite(wits_vec3 point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

static inline wits_vec2 wits_add(wits_vec2 a, wits_vec2 b) {
    return (wits_vec2){a.x + b.x, a.z + b.z};
}

static inline wits_vec2 wits_sub(wits_vec2 a, wits_vec2 b) {
    return (wits_vec2){a.x - b.x, a.z - b.z};
}

static inline wits_vec2 wits_scale(wits_vec2 v, float factor) {
    return (wits_vec2){v.x * factor, v.z * factor};
}

static inline wits_vec2 wits_add_scaled(wits_vec2 a, wits_vec2 b, float factor) {
    return (wits_vec2){a.x + b.x * factor, a.z + b.z * factor};
}

static inline float wits_dot(wits_vec2 a, wits_vec2 b) {
    return a.x * b.x + a.z * b.z;
}

/// Positive when the turn from a to b has the same sense as the turn from x to z.
static inline float wits_cross(wits_vec2 a, wits_vec2 b) {
    return a.x * b.z - a.z * b.x;
}

static inline float wits_length(wits_vec2 v) {
    return sqrtf(wits_dot(v, v));
}

/// At least the length, and cheaper.
static inline float wits_manhattan_length(wits_vec2 v) {
    return fabsf(v.x) + fabsf(v.z);
}

static inline float wits_distance_squared(wits_vec2 a, wits_vec2 b) {
    return wits_dot(wits_sub(a, b), wits_sub(a, b));
}

static inline float wits_distance(wits_vec2 a, wits_vec2 b) {
    return sqrtf(wits_distance_squared(a, b));
}

/// Height is included.
static inline float wits_distance_squared_3d(wits_vec3 a, wits_vec3 b) {
    return wits_distance_squared(wits_ground(a), wits_ground(b)) + (a.y - b.y) * (a.y - b.y);
}

/// `v`, shortened to `most` if it is longer.
static inline wits_vec2 wits_clamp_length(wits_vec2 v, float most) {
    float squared = wits_dot(v, v);
    return squared > most * most ? wits_scale(v, most / sqrtf(squared)) : v;
}

/// The cosine and sine of an angle from -pi to pi, as x and z, to within 1e-6.
static inline wits_vec2 wits_rotation(float radians) {
    // The Taylor series converges fast for a quarter of the angle. The double-angle formula is then applied twice.
    float a = 0.25f * radians;
    float a2 = a * a;
    float s = a * (1 - a2 / 6 * (1 - a2 / 20 * (1 - a2 / 42 * (1 - a2 / 72))));
    float c = 1 - a2 / 2 * (1 - a2 / 12 * (1 - a2 / 30 * (1 - a2 / 56)));
    wits_vec2 half = {c * c - s * s, 2 * s * c};
    return (wits_vec2){half.x * half.x - half.z * half.z, 2 * half.z * half.x};
}

/// A direction is inside a cone of this full angle if its cosine with the cone's axis is at least the result.
static inline float wits_cone_cosine(float arc) {
    return arc < 2 * WITS_PI ? wits_rotation(arc / 2).x : -2;
}

static inline wits_vec2 wits_rotate(wits_vec2 v, wits_vec2 rotation) {
    return (wits_vec2){v.x * rotation.x - v.z * rotation.z, v.x * rotation.z + v.z * rotation.x};
}

/// The index of the lowest set bit. `bits` is not 0.
static inline int wits_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int index = 0;
    while (!(bits >> index & 1)) {
        index++;
    }
    return index;
#endif
}

/// A loop over the indexes of the set bits of a uint64_t, lowest first. `break` acts as `continue`.
#define WITS_EACH_BIT(index, bits)                                           \
    for (uint64_t bits_left = (bits); bits_left; bits_left &= bits_left - 1) \
        for (int once = 1, (index) = wits_lowest_bit(bits_left); once; once = 0)
