// Rounded boxes and letters, in pixels, gathered into one call. Letters are rendered at the size at which they are
// shown.
#pragma once

#include "engine/camera.h"
#include "engine/palette.h"

typedef struct painter painter;

/// NULL, with a message on stderr, if a font or a shader is refused.
painter* painter_create(void);
void painter_destroy(painter* self);

/// How many pixels make one of the units that the calls below take.
void painter_begin(painter* self, float scale);

/// What has been given so far goes over all that follows in this frame.
void painter_raise(painter* self);

/// Between two heights. Only boxes that are not turned are cut truly, and a triangle is all there or not at all.
void painter_clip(painter* self, float top, float bottom);

/// `along` is of length 1, and is the way that the box's x lies.
void painter_box(painter* self, point centre, point half_size, point along, float radius, colour paint);

/// A corner's z is its depth in the picture, from 0 at the front to 1. What is nearer hides it.
void painter_triangle(painter* self, const wits_vec3 corners[3], colour paint);

/// Reads one letter of UTF-8, and moves past it.
int next_letter(const char** text);

/// Returns the width. With a clear colour it only measures.
float painter_text(painter* self, point baseline, float size, bool is_bold, colour paint, const char* text);

/// Draws what has been given since it began, into so many pixels.
void painter_finish(painter* self, int width, int height);
