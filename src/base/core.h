// Compiler settings for deterministic floating point, and portability macros. Every source file includes this.
#pragma once

#include <wits/base.h>

// Each part of fast-math has a flag of its own. Finite-math also removes every test for NaN.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Wits promises the same result everywhere, which fast-math and its parts break: compile it with -fno-fast-math"
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "Wits promises the same result everywhere, which x87 arithmetic breaks: compile it with -msse2 -mfpmath=sse"
#endif

// A fused multiply-add rounds once where two operations round twice.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(WITS_CONTRACTION_IS_OFF)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#ifdef __GNUC__
#define WITS_INLINE static inline __attribute__((always_inline))
#define WITS_PREFETCH(address) __builtin_prefetch(address)
#define WITS_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define WITS_INLINE static inline
#define WITS_PREFETCH(address) (void)(address)
#define WITS_PRINTF(format_at, arguments_at)
#endif

/// Prefetches every cache line of an object. A caller that only prefetches must be inlined too, or gcc removes it.
WITS_INLINE void wits_prefetch(const void* object, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64) {
        WITS_PREFETCH((const char*)object + offset);
    }
    WITS_PREFETCH((const char*)object + size - 1);
}

#define WITS_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
