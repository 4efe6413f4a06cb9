// Decimal numbers, read the same way whatever locale the game has set.
#pragma once

#include "base/core.h"

typedef struct wits_number {
    size_t length; // Of its text. 0 if the text does not open with a number.
    bool is_int;   // It has no point and no exponent.
    int64_t whole; // If it is an int: its value, or at least 2^32 if that is larger.
    float real;    // The nearest float, or infinity.
} wits_number;

/// Reads digits with an optional point and exponent, and no sign.
wits_number wits_number_read(const char* text);

/// The nearest double to the same, or infinity. 0 if the text does not open with a number.
double wits_number_read_double(const char* text);
