// The AVX2 backend of simd.h. Its functions carry their own target, so the library needs no compiler flag.
#pragma once

#include <immintrin.h>

#define wits_avx2_target __attribute__((target("avx2")))

typedef __m256 wits_avx2_lanes;

#define wits_avx2_splat _mm256_set1_ps
#define wits_avx2_load _mm256_loadu_ps
#define wits_avx2_store _mm256_storeu_ps
#define wits_avx2_add _mm256_add_ps
#define wits_avx2_sub _mm256_sub_ps
#define wits_avx2_mul _mm256_mul_ps
#define wits_avx2_div _mm256_div_ps
#define wits_avx2_sqrt _mm256_sqrt_ps
#define wits_avx2_min _mm256_min_ps
#define wits_avx2_max _mm256_max_ps
#define wits_avx2_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define wits_avx2_less_equal(a, b) _mm256_cmp_ps(a, b, _CMP_LE_OQ)
#define wits_avx2_equal(a, b) _mm256_cmp_ps(a, b, _CMP_EQ_OQ)
#define wits_avx2_int_less(a, b) ((__m256)_mm256_cmpgt_epi32((__m256i)(b), (__m256i)(a)))
#define wits_avx2_int_equal(a, b) ((__m256)_mm256_cmpeq_epi32((__m256i)(a), (__m256i)(b)))
#define wits_avx2_both _mm256_and_ps
#define wits_avx2_either _mm256_or_ps
#define wits_avx2_unless(a, b) _mm256_andnot_ps(b, a)
#define wits_avx2_bits(mask) ((unsigned)_mm256_movemask_ps(mask))
#define wits_avx2_to_int(a) ((__m256)_mm256_cvttps_epi32(a))
#define wits_avx2_from_int(a) _mm256_cvtepi32_ps((__m256i)(a))
#define wits_avx2_load_halves(low, high) \
    _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1)
#define wits_avx2_zip_low _mm256_unpacklo_ps
#define wits_avx2_zip_high _mm256_unpackhi_ps
