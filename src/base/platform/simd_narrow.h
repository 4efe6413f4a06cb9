// The backend of simd.h that every processor of the target has: two halves of SSE2, of NEON, or of plain C.
#pragma once

#include "base/core.h"

#include <math.h>
#include <string.h>

#define wits_narrow_target

#if WITS_SIMD_LEVEL >= 1 && (defined(__SSE2__) || defined(_M_X64))
#include <emmintrin.h>

typedef __m128 wits_f4;
#define wits_f4_sqrt _mm_sqrt_ps
#define wits_f4_bits _mm_movemask_ps
#define WITS_F4_BODY(sse2, neon, plain) return sse2

#elif WITS_SIMD_LEVEL >= 1 && defined(__aarch64__)
#include <arm_neon.h>

typedef float32x4_t wits_f4;
#define wits_f4_sqrt vsqrtq_f32
#define wits_f4_bits(mask) vaddvq_u32(vandq_u32(vreinterpretq_u32_f32(mask), (uint32x4_t){1, 2, 4, 8}))
#define WITS_F4_BODY(sse2, neon, plain) return (wits_f4)(neon)

#else

typedef union wits_f4 {
    float f[4];
    uint32_t u[4];
} wits_f4;

WITS_INLINE wits_f4 wits_f4_sqrt(wits_f4 a) {
    return (wits_f4){{sqrtf(a.f[0]), sqrtf(a.f[1]), sqrtf(a.f[2]), sqrtf(a.f[3])}};
}

WITS_INLINE unsigned wits_f4_bits(wits_f4 mask) {
    return (mask.u[0] & 1) | (mask.u[1] & 2) | (mask.u[2] & 4) | (mask.u[3] & 8);
}

#define WITS_F4_BODY(sse2, neon, plain) \
    for (int i = 0; i < 4; i++) {       \
        (plain);                        \
    }                                   \
    return a

#endif

typedef struct wits_narrow_lanes {
    wits_f4 low, high;
} wits_narrow_lanes;

#define WITS_NARROW(name, sse2, neon, plain)                                                      \
    WITS_INLINE wits_f4 wits_f4_##name(wits_f4 a, wits_f4 b) {                                    \
        WITS_F4_BODY(sse2, neon, plain);                                                          \
    }                                                                                             \
    WITS_INLINE wits_narrow_lanes wits_narrow_##name(wits_narrow_lanes a, wits_narrow_lanes b) {  \
        return (wits_narrow_lanes){wits_f4_##name(a.low, b.low), wits_f4_##name(a.high, b.high)}; \
    }

WITS_NARROW(add, _mm_add_ps(a, b), vaddq_f32(a, b), a.f[i] += b.f[i])
WITS_NARROW(sub, _mm_sub_ps(a, b), vsubq_f32(a, b), a.f[i] -= b.f[i])
WITS_NARROW(mul, _mm_mul_ps(a, b), vmulq_f32(a, b), a.f[i] *= b.f[i])
WITS_NARROW(div, _mm_div_ps(a, b), vdivq_f32(a, b), a.f[i] /= b.f[i])
// NEON's own min and max treat NaN and signed zeros otherwise.
WITS_NARROW(min, _mm_min_ps(a, b), vbslq_f32(vcltq_f32(a, b), a, b), a.f[i] = a.f[i] < b.f[i] ? a.f[i] : b.f[i])
WITS_NARROW(max, _mm_max_ps(a, b), vbslq_f32(vcgtq_f32(a, b), a, b), a.f[i] = a.f[i] > b.f[i] ? a.f[i] : b.f[i])
WITS_NARROW(less, _mm_cmplt_ps(a, b), vcltq_f32(a, b), a.u[i] = a.f[i] < b.f[i] ? ~0U : 0)
WITS_NARROW(less_equal, _mm_cmple_ps(a, b), vcleq_f32(a, b), a.u[i] = a.f[i] <= b.f[i] ? ~0U : 0)
WITS_NARROW(equal, _mm_cmpeq_ps(a, b), vceqq_f32(a, b), a.u[i] = a.f[i] == b.f[i] ? ~0U : 0)
WITS_NARROW(int_less, _mm_castsi128_ps(_mm_cmplt_epi32(_mm_castps_si128(a), _mm_castps_si128(b))),
            vcltq_s32((int32x4_t)a, (int32x4_t)b), a.u[i] = (int32_t)a.u[i] < (int32_t)b.u[i] ? ~0U : 0)
WITS_NARROW(int_equal, _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_castps_si128(a), _mm_castps_si128(b))),
            vceqq_s32((int32x4_t)a, (int32x4_t)b), a.u[i] = a.u[i] == b.u[i] ? ~0U : 0)
WITS_NARROW(both, _mm_and_ps(a, b), vandq_u32((uint32x4_t)a, (uint32x4_t)b), a.u[i] &= b.u[i])
WITS_NARROW(either, _mm_or_ps(a, b), vorrq_u32((uint32x4_t)a, (uint32x4_t)b), a.u[i] |= b.u[i])
WITS_NARROW(unless, _mm_andnot_ps(b, a), vbicq_u32((uint32x4_t)a, (uint32x4_t)b), a.u[i] &= ~b.u[i])
WITS_NARROW(zip_low, _mm_unpacklo_ps(a, b), vzip1q_f32(a, b), a.u[3 - i] = (i % 2 ? a : b).u[(3 - i) / 2])
WITS_NARROW(zip_high, _mm_unpackhi_ps(a, b), vzip2q_f32(a, b), a.u[i] = (i % 2 ? b : a).u[2 + i / 2])
// These two ignore `a`.
WITS_NARROW(as_int, ((void)a, _mm_castsi128_ps(_mm_cvttps_epi32(b))), ((void)a, vcvtq_s32_f32(b)),
            a.u[i] = (uint32_t)(int32_t)b.f[i])
WITS_NARROW(as_float, ((void)a, _mm_cvtepi32_ps(_mm_castps_si128(b))), ((void)a, vcvtq_f32_s32((int32x4_t)b)),
            a.f[i] = (float)(int32_t)b.u[i])

WITS_INLINE wits_narrow_lanes wits_narrow_to_int(wits_narrow_lanes a) {
    return wits_narrow_as_int(a, a);
}

WITS_INLINE wits_narrow_lanes wits_narrow_from_int(wits_narrow_lanes a) {
    return wits_narrow_as_float(a, a);
}

WITS_INLINE wits_narrow_lanes wits_narrow_load_halves(const void* low, const void* high) {
    wits_narrow_lanes lanes;
    memcpy(&lanes.low, low, sizeof lanes.low);
    memcpy(&lanes.high, high, sizeof lanes.high);
    return lanes;
}

WITS_INLINE wits_narrow_lanes wits_narrow_load(const float* from) {
    return wits_narrow_load_halves(from, from + 4);
}

WITS_INLINE void wits_narrow_store(float* to, wits_narrow_lanes lanes) {
    memcpy(to, &lanes.low, sizeof lanes.low);
    memcpy(to + 4, &lanes.high, sizeof lanes.high);
}

WITS_INLINE wits_narrow_lanes wits_narrow_splat(float value) {
    return wits_narrow_load((const float[]){value, value, value, value, value, value, value, value});
}

WITS_INLINE wits_narrow_lanes wits_narrow_sqrt(wits_narrow_lanes a) {
    return (wits_narrow_lanes){wits_f4_sqrt(a.low), wits_f4_sqrt(a.high)};
}

WITS_INLINE unsigned wits_narrow_bits(wits_narrow_lanes mask) {
    return (unsigned)wits_f4_bits(mask.low) | (unsigned)wits_f4_bits(mask.high) << 4;
}
