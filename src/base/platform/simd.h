// SIMD on eight floats at a time, with the same bits from every backend.
//
// A kernel is written once, in an .inl file, against the f8_ names below, and compiled for each backend:
//
//     #define WITS_KERNEL_FILE "crowd/step/avoidance.inl"   // WITS_KERNEL void WITS_FOR_BACKEND(avoid)(...) { ... }
//     #include "base/platform/simd_kernels.inl"
//     ...
//     WITS_BEST_KERNEL(avoid)(...);
//
// The `narrow` backend is SSE2, NEON or plain C, as the target allows; `avx2` is chosen at run time.
// WITS_SIMD_LEVEL limits them, to compare: 0 is plain C, and 1 leaves out AVX2.
#pragma once

#include "base/core.h"

#ifndef WITS_SIMD_LEVEL
#define WITS_SIMD_LEVEL 2
#endif

#include "base/platform/simd_narrow.h"

#if WITS_SIMD_LEVEL >= 2 && defined(__x86_64__) && defined(__GNUC__)
#define WITS_HAS_AVX2 1
#include "base/platform/simd_avx2.h"
#define WITS_BEST_KERNEL(name) (__builtin_cpu_supports("avx2") ? wits_avx2_##name : wits_narrow_##name)
#else
#define WITS_HAS_AVX2 0
#define WITS_BEST_KERNEL(name) (wits_narrow_##name)
#endif

#define WITS_JOIN_EXPANDED(backend, name) wits_##backend##_##name
#define WITS_JOIN(backend, name) WITS_JOIN_EXPANDED(backend, name)
#define WITS_FOR_BACKEND(name) WITS_JOIN(WITS_BACKEND, name)

#define WITS_KERNEL static WITS_FOR_BACKEND(target)
#define WITS_KERNEL_INLINE WITS_INLINE WITS_FOR_BACKEND(target)

// A comparison gives a mask: all of a lane's bits where it holds, and none where it does not.
#define wits_f8 WITS_FOR_BACKEND(lanes)
#define f8_splat WITS_FOR_BACKEND(splat)
#define f8_load WITS_FOR_BACKEND(load)   // Any alignment.
#define f8_store WITS_FOR_BACKEND(store) // (to, lanes)
#define f8_add WITS_FOR_BACKEND(add)
#define f8_sub WITS_FOR_BACKEND(sub)
#define f8_mul WITS_FOR_BACKEND(mul)
#define f8_div WITS_FOR_BACKEND(div)
#define f8_sqrt WITS_FOR_BACKEND(sqrt)
#define f8_min WITS_FOR_BACKEND(min) // a < b ? a : b
#define f8_max WITS_FOR_BACKEND(max) // a > b ? a : b
#define f8_less WITS_FOR_BACKEND(less)
#define f8_less_equal WITS_FOR_BACKEND(less_equal)
#define f8_equal WITS_FOR_BACKEND(equal)
#define f8_int_less WITS_FOR_BACKEND(int_less) // These two read the bits of each lane as an int32_t.
#define f8_int_equal WITS_FOR_BACKEND(int_equal)
#define f8_and WITS_FOR_BACKEND(both)
#define f8_or WITS_FOR_BACKEND(either)
#define f8_and_not WITS_FOR_BACKEND(unless) // a & ~b
#define f8_bits WITS_FOR_BACKEND(bits)      // A mask as eight bits, lane 0 lowest.
#define f8_to_int WITS_FOR_BACKEND(to_int)  // Rounds towards zero, to the bits of an int32_t, which must hold it.
#define f8_from_int WITS_FOR_BACKEND(from_int)
#define f8_load_halves WITS_FOR_BACKEND(load_halves) // Four lanes from each of two addresses.
#define f8_zip_low WITS_FOR_BACKEND(zip_low)         // a0 b0 a1 b1, in each half.
#define f8_zip_high WITS_FOR_BACKEND(zip_high)       // a2 b2 a3 b3
#define f8_select(mask, yes, no) f8_or(f8_and(yes, mask), f8_and_not(no, mask))
