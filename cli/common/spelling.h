// "Did you mean" for the names of commands and options.
#pragma once

#include <stddef.h>

/// The first of the names that is nearest to the first `length` bytes of `wrong`, or NULL if that is too far from them
/// all to be a misspelling.
const char* nearest_name(const char* wrong, size_t length, const char* const* names, int count);
