// Compiles WITS_KERNEL_FILE once for each backend. See simd.h.
#include "base/platform/simd.h"

#define WITS_BACKEND narrow
#include WITS_KERNEL_FILE
#undef WITS_BACKEND

#if WITS_HAS_AVX2
#define WITS_BACKEND avx2
#include WITS_KERNEL_FILE
#undef WITS_BACKEND
#endif

#undef WITS_KERNEL_FILE
