// The tokeniser for .obj files: words, and the numbers and face corners that they spell.
#pragma once

#include "base/core.h"

typedef struct wits_obj_word {
    const char* text;
    size_t length; // 0 at the end of a statement.
} wits_obj_word;

/// Blanks comments and line continuations, so that only spaces separate words and only '\n' ends a statement. Bytes
/// that are not ASCII become '?'. Every word keeps its offset.
void wits_obj_clean(char* text);

/// The next word of the same statement, in a cleaned text.
wits_obj_word wits_obj_word_after(wits_obj_word word);

/// Whether a word could name a statement.
bool wits_obj_is_keyword(wits_obj_word word);

/// False unless the whole word is a decimal number. The value may be infinite or NaN.
bool wits_obj_number(wits_obj_word word, float* value);

/// Reads the vertex number of a corner that is v, v/vt, v//vn or v/vt/vn. False for any other word.
bool wits_obj_corner(wits_obj_word word, int* vertex);
