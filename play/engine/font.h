// The letters of a TrueType file. Sizes are of an em, and all lengths are in pixels.
#pragma once

#include <stdbool.h>

typedef struct font font;

typedef struct letter_picture {
    int width, height;
    int left, top;         ///< From the pen.
    unsigned char* pixels; ///< How far each is covered, or NULL for a blank. The caller frees it.
} letter_picture;

/// NULL, with a message on stderr, if it cannot be read.
font* font_open(const char* path);
void font_close(font* self);

bool font_has(const font* self, int letter);

/// How far the pen moves between two letters, beyond the first's advance.
float font_kerning(const font* self, int size, int before, int letter);
float font_advance(const font* self, int size, int letter);
letter_picture font_draw(const font* self, int size, int letter);
