// Classifies the faces of a triangulation by winding number: which are floor, and what each costs to cross.
#pragma once

#include "geom/triangulation.h"

typedef enum wits_region_kind {
    WITS_REGION_FLOOR,    // Floor where its winding number is above 0. The other kinds apply where theirs is not 0.
    WITS_REGION_FILL,     // Floor.
    WITS_REGION_OBSTACLE, // Removes floor.
    WITS_REGION_AREA,     // Sets the floor's unit cost, unless a later area does.
} wits_region_kind;

/// The inside of some closed loops: the level's floor, or a shape. Each boundary edge names its region.
typedef struct wits_region {
    wits_region_kind kind;
    float unit_cost;
    float low, high; // In a level with heights: those that its shape reaches,
    int slot;        // and its fixture.
    int winding;     // In: at the low corner of the box, as wits_winding_change takes it.
    int place;       // Its index in the classifier's `enclosing`, while its winding number is not 0.
} wits_region;

/// A face on the stack of the depth-first flood fill.
typedef struct wits_face_visit {
    int entry; // The half edge by which it was entered.
    int sides_tried;
} wits_face_visit;

/// Keeps its memory for the next use.
typedef struct wits_face_classifier {
    const wits_allocator* allocator;
    wits_snapper snapper;            // In: add the boundary edges to it, and snap them.
    WITS_ARRAY(wits_region) regions; // In.
    /// In: whether an obstacle or an area applies to a point of the floor inside it. NULL if each always does.
    bool (*reaches)(const void* context, const wits_region* region, int layer, wits_lattice_point point);
    const void* context;
    float default_unit_cost; // In: of floor that is in no area.
    wits_triangulation triangulation;
    WITS_ARRAY(float) unit_costs; // Out: for each half edge, that of the face on its left, or 0 for no floor.
    WITS_ARRAY(int) enclosing;
    WITS_ARRAY(wits_face_visit) visits;
} wits_face_classifier;

void wits_face_classifier_init(wits_face_classifier* classifier, const wits_allocator* allocator);
void wits_face_classifier_release(wits_face_classifier* classifier);

/// Triangulates one layer of the snapped edges, and fills `unit_costs`. It overwrites the regions' winding numbers.
bool wits_classify_faces(wits_face_classifier* classifier, int layer);

/// The half edge after this one round the outline of the faces whose unit costs are not 0.
static inline int wits_next_outline_edge(const wits_face_classifier* classifier, int edge) {
    const wits_half_edge* edges = classifier->triangulation.edges.items;
    int next = edges[edge].next;
    while (classifier->unit_costs.items[next ^ 1] != 0) {
        next = edges[next ^ 1].next;
    }
    return next;
}
