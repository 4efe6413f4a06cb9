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

/// `along` is of length 1, and is the way that the box's x lies.
void painter_box(painter* self, point centre, point half_size, point along, float radius, colour paint);

/// Returns the width. With a clear colour it only measures.
float painter_text(painter* self, point baseline, float size, bool is_bold, colour paint, const char* text);

/// Draws what has been given since it began, into so many pixels.
void painter_finish(painter* self, int width, int height);
