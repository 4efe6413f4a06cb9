// Finds which faces among some strokes are floor, and what each costs to cross, from the pens that wind round it.
#pragma once

#include "geom/triangulation.h"
#include "nav/terrain.h"

typedef enum wits_region_kind {
    WITS_REGION_FLOOR,    // Makes floor where its winding number is above 0. The others act wherever theirs is not 0.
    WITS_REGION_FILL,     // Makes floor.
    WITS_REGION_OBSTACLE, // Takes it away.
    WITS_REGION_AREA,     // Gives it a rate, unless a later pen does.
} wits_region_kind;

typedef struct wits_region {
    wits_region_kind kind;
    float unit_cost;
    float low, high; // With a terrain, it acts only on floor between these heights,
    wits_span polys; // and on these of the painter's `polys`.
    int winding;     // In: at the low corner of the box, as wits_winding_change takes it.
    int place;       // Among the painter's `enclosing`, while its winding number is not 0.
} wits_region;

/// A face on the way from the first to the one being painted.
typedef struct wits_face_visit {
    int entry; // The half edge by which it was entered.
    int sides_tried;
} wits_face_visit;

/// Keeps its memory for the next use.
typedef struct wits_face_classifier {
    const wits_allocator* allocator;
    wits_snapper snapper;            // In: put the strokes in here, and snap them.
    WITS_ARRAY(wits_region) regions; // In.
    const wits_terrain* terrain;     // In, or NULL.
    WITS_ARRAY(int) polys;           // In: of the terrain.
    float default_unit_cost;         // In: of floor that is in no area.
    wits_triangulation triangulation;
    WITS_ARRAY(float) unit_costs; // Out: for each half edge, that of the face on its left, or 0 if it is no floor.
    WITS_ARRAY(int) enclosing;
    WITS_ARRAY(wits_face_visit) visits;
} wits_face_classifier;

void wits_face_classifier_init(wits_face_classifier* classifier, const wits_allocator* allocator);
void wits_face_classifier_release(wits_face_classifier* classifier);

/// Triangulates one layer of the snapped strokes, and fills the rates. It spoils the pens' winding numbers.
bool wits_classify_faces(wits_face_classifier* classifier, int layer);
