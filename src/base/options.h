// Public structs that are versioned by a leading size. A caller compiled against an older header has a shorter one.
#pragma once

#include "base/core.h"

/// Copies `ours` into a caller's struct of `size` bytes, and sets its size field. For both defaults and results.
void wits_options_give(void* theirs, size_t size, const void* ours, size_t our_size);

/// Overlays `ours`, which holds the defaults, with the fields that the caller has. NULL leaves the defaults. Refuses a
/// struct that no initialiser has filled, or that comes from a later header. `type` is for the message.
wits_status wits_options_take(void* ours, size_t our_size, const void* theirs, const char* type, wits_error* error);

/// Refuses a count that is below 0, or that has no array. `name` names the count in the message.
wits_status wits_check_array(const char* name, const void* items, int count, wits_error* error);

// Sizes and speeds lie within these, so that products of a few of them are still ordinary floats.
#define WITS_SMALLEST_SETTING 1e-4
#define WITS_LARGEST_SETTING 1e7

wits_status wits_check_setting(const char* name, double value, double least, wits_error* error);
