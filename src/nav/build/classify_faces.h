// Finds which faces among some strokes are floor, and what each costs to cross, from the pens that wind round it.
#pragma once

#include "geom/triangulation.h"
#include "nav/terrain.h"

typedef enum wits_pen_kind {
    WITS_PEN_FLOOR,    // Makes floor where its winding number is above 0. The others act wherever theirs is not 0.
    WITS_PEN_FILL,     // Makes floor.
    WITS_PEN_OBSTACLE, // Takes it away.
    WITS_PEN_AREA,     // Gives it a rate, unless a later pen does.
} wits_pen_kind;

typedef struct wits_pen {
    wits_pen_kind kind;
    float rate;
    float low, high;  // With a terrain, it acts only on floor between these heights,
    wits_span facets; // and on these of the painter's `facets`.
    int winding;      // In: at the low corner of the box, as wits_winding_change takes it.
    int place;        // Among the painter's `round_face`, while its winding number is not 0.
} wits_pen;

/// A face on the way from the first to the one being painted.
typedef struct wits_face_visit {
    int entry; // The half edge by which it was entered.
    int sides_tried;
} wits_face_visit;

/// Keeps its memory for the next use.
typedef struct wits_painter {
    const wits_allocator* allocator;
    wits_snapper snapper;        // In: put the strokes in here, and snap them.
    WITS_ARRAY(wits_pen) pens;   // In.
    const wits_terrain* terrain; // In, or NULL.
    WITS_ARRAY(int) facets;      // In: of the terrain.
    float plain_rate;            // In: of floor that is in no area.
    wits_triangulation triangulation;
    WITS_ARRAY(float) rates; // Out: for each half edge, that of the face on its left, or 0 if it is no floor.
    WITS_ARRAY(int) round_face;
    WITS_ARRAY(wits_face_visit) visits;
} wits_painter;

void wits_painter_init(wits_painter* painter, const wits_allocator* allocator);
void wits_painter_release(wits_painter* painter);

/// Triangulates one layer of the snapped strokes, and fills the rates. It spoils the pens' winding numbers.
bool wits_paint(wits_painter* painter, int layer);
