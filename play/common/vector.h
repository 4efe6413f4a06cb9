// Arithmetic on the library's points, by value.
#pragma once

#include <wits/base.h>

#include <math.h>

#define PI 3.14159265f
#define COUNT_OF(list) ((int)(sizeof(list) / sizeof *(list)))

static inline wits_vec3 xyz(float x, float y, float z) {
    return (wits_vec3){x, y, z};
}

static inline wits_vec3 plus(wits_vec3 a, wits_vec3 b) {
    return xyz(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline wits_vec3 minus(wits_vec3 a, wits_vec3 b) {
    return xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline wits_vec3 times(wits_vec3 a, float factor) {
    return xyz(a.x * factor, a.y * factor, a.z * factor);
}

static inline wits_vec3 between(wits_vec3 a, wits_vec3 b, float share) {
    return plus(a, times(minus(b, a), share));
}

static inline float dot(wits_vec3 a, wits_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float length_of(wits_vec3 a) {
    return sqrtf(dot(a, a));
}

static inline float clamped(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

/// Goes from 0 to 1 as `share` does, slowly at both ends.
static inline float eased(float share) {
    share = clamped(share, 0, 1);
    return share * share * (3 - 2 * share);
}

/// A fixed scatter from 0 to 1, for scenery.
static inline float scatter(int number) {
    uint32_t bits = (uint32_t)number * 0x9e3779b1U + 0x7f4a7c15U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return (float)(bits >> 8) * 0x1p-24f;
}
