// Asserts and validation passes for debug builds.
//
// Wits promises a game that it never aborts or prints, so these need WITS_CHECKS to be defined as well as NDEBUG not to
// be. CMake defines it for the Debug and None build types. They are for faults in Wits: bad input gets an error.
#pragma once

#if defined(WITS_CHECKS) && !defined(NDEBUG)

#include <assert.h>

/// 1 if whole structures are validated after they change: `if (WITS_VALIDATE) { ... }`.
#define WITS_VALIDATE 1
#define WITS_ASSERT(condition) assert(condition)

#else

#define WITS_VALIDATE 0
// The condition is compiled but never run, so it cannot go stale and leaves no variable unused.
#define WITS_ASSERT(condition) ((void)(0 && (condition)))

#endif
