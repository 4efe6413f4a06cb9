// How each thing that the library draws looks, and what it means.
#pragma once

#include <wits/draw.h>

#include "engine/palette.h"

/// Goes under a light line, and wider, so that one of the two stands out from any floor.
#define CASING 0x10141fffU

typedef enum overlay {
    OVERLAY_MESH,
    OVERLAY_PATHS,
    OVERLAY_ROUTES,
    OVERLAY_RADII,
    OVERLAY_SENSES,
    OVERLAY_ACTIVITIES,
    OVERLAY_STATES,
    OVERLAYS,
} overlay;

typedef struct mark_style {
    colour line;
    float width;
    colour fill;
    colour casing;       ///< Or 0.
    const char* meaning; ///< For a legend, or NULL.
    overlay layer;       ///< That shows it, if it has a meaning.
} mark_style;

#define MARK_ROLES 32 ///< No role from this on has a style.

mark_style mark_style_of(wits_draw_role role);
