// Finds the runs of a grid for eight small squares at a time.
#pragma once

#include "base/platform/simd_vec2.h"
#include "spatial/cells.h"

#define WITS_KERNEL_FILE "spatial/cells_simd.inl"
#include "base/platform/simd_kernels.inl"
