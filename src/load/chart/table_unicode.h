// The Unicode rules for names in tables. Saves hold these names, so the rules must never change. All text is valid
// UTF-8.
#pragma once

#include "base/core.h"

/// Reads one code point, and returns the text after it. NULL at the end.
const char* wits_next_code_point(const char* text, int32_t* code);

int wits_count_code_points(const char* text);

/// Full lower case, for no particular language, in normal form C. Free it. NULL if there is no memory.
char* wits_lower_case_nfc(const char* text);

/// Whether two texts have one compatibility decomposition (NFKD). False if there is no memory.
bool wits_is_same_nfkd(const char* a, const char* b);

bool wits_is_white_space(int32_t code);

/// A control character, or a default ignorable code point.
bool wits_is_unprinted(int32_t code);

bool wits_is_joiner_or_variation_selector(int32_t code);
