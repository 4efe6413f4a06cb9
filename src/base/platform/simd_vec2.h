// What kernels build from simd.h: eight vectors on the ground plane at a time, named as in base/maths.h, and loads.
#pragma once

#include "base/maths.h"

#define wits_v8 WITS_FOR_BACKEND(vectors)
#define v8_load WITS_FOR_BACKEND(v8_load)
#define v8_store WITS_FOR_BACKEND(v8_store)
#define v8_splat WITS_FOR_BACKEND(v8_splat)
#define v8_add WITS_FOR_BACKEND(v8_add)
#define v8_sub WITS_FOR_BACKEND(v8_sub)
#define v8_scale WITS_FOR_BACKEND(v8_scale)
#define v8_dot WITS_FOR_BACKEND(v8_dot)
#define v8_cross WITS_FOR_BACKEND(v8_cross)
#define v8_length WITS_FOR_BACKEND(v8_length)
#define v8_rotate WITS_FOR_BACKEND(v8_rotate)
#define v8_select WITS_FOR_BACKEND(v8_select)
#define v8_clamp_length WITS_FOR_BACKEND(v8_clamp_length)
#define v8_manhattan_length WITS_FOR_BACKEND(v8_manhattan_length)
#define f8_mask WITS_FOR_BACKEND(mask)
#define f8_load_fields WITS_FOR_BACKEND(load_fields)

#define WITS_KERNEL_FILE "base/platform/simd_vec2.inl"
#include "base/platform/simd_kernels.inl"
