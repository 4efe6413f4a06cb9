// Finds a cheap path across areas. No search can find the cheapest exactly. This one finds a corridor of polygons, with
// costs that are close enough to tell good corridors from bad, and then pulls the path taut in it.
#pragma once

#include "nav/path/funnel.h"
#include "nav/path/waypoints.h"
#include "nav/weighted/shortcuts.h"

#define WITS_ANCHORED (-1) // In place of a label's entry.

/// A point that a path starts or turns at.
typedef struct wits_turn {
    wits_vec2 point;
    float cost; // From the start.
    int before; // The turn before it, which has a lower index. At an anchor, its own.
} wits_turn;

enum {
    WITS_HELD_RECORDS = 2
};

/// The paths along one corridor into one polygon. An anchor is a label that starts at a point: the start, a point on
/// the border between two costs, or the far end of a link.
typedef struct wits_corridor_label {
    int right, left; // The turns at the ends of the edge that it enters by. For an anchor, both are its point.
    int polygon;
    int parent; // Or -1 for the start.
    int entry;  // The edge of its polygon that it enters by, or WITS_ANCHORED.
    int border; // The edge that its last anchor is on, in that anchor's polygon, or -1.
    int link;   // That an anchor came by, from 1, or 0.
    // It is of use only while it holds one of these records. Record 0 stays INFINITY.
    int records[WITS_HELD_RECORDS];
    float costs[WITS_HELD_RECORDS];
} wits_corridor_label;

/// A best cost so far, or the index of another record. A new one is INFINITY.
typedef union wits_record {
    float cost;
    int first;
} wits_record;

typedef struct wits_record_place {
    uint32_t search; // It is valid only in the search with this number.
    int first;
} wits_record_place;

/// How a label reaches a vertex of its polygon.
typedef struct wits_reached_vertex {
    float cost;
    int place; // In the funnel, of the turn that it comes from.
    int turn;  // Its own, or -1 until one is needed.
    bool is_best;
} wits_reached_vertex;

/// Empty when zeroed but for its allocator, and keeps its memory for the next search.
typedef struct wits_corridor_search {
    const wits_allocator* allocator;
    const wits_mesh* mesh;
    wits_location goal;
    wits_goal_ranks goal_ranks;
    wits_landmark_bounds goal_bounds;
    wits_shortcuts shortcuts;
    float plain_unit_cost, least_unit_cost;
    double after_teleporter; // See wits_cost_from_teleporters.
    float spacing;           // An edge that is longer is tried at points along it too.
    bool uses_landmarks;
    bool is_out_of_memory;
    float best_cost;
    int best_label; // Or -1.
    int64_t work;   // About as long as this many polygons take Polyanya.
    uint32_t number;
    WITS_ARRAY(wits_corridor_label) labels;
    WITS_ARRAY(uint64_t) open;
    WITS_ARRAY(wits_record_place) places; // For each polygon, then each link, and then each edge.
    WITS_ARRAY(wits_record) records;
    WITS_ARRAY(wits_turn) turns;
    // For the label that is being expanded.
    WITS_ARRAY(wits_turn) funnel; // From right to left. `before` is here each turn's own index.
    WITS_ARRAY(wits_reached_vertex) vertices;
    // For the best path.
    WITS_ARRAY(int) chain;       // Its labels.
    WITS_ARRAY(wits_gate) gates; // By which each enters.
    WITS_ARRAY(struct wits_taut_point) taut;
} wits_corridor_search;

/// Looks only for paths that cost less than `bound`. With no shortcuts, both ends must be on one island.
void wits_corridor_begin(wits_corridor_search* search, const wits_mesh* mesh, wits_location start, wits_location goal,
                         wits_shortcuts shortcuts, double bound);

/// Returns true when the search is done, or false once `work` reaches `last_work`.
bool wits_corridor_run(wits_corridor_search* search, int64_t last_work);

/// Lists the points of the best path, and finds its cost. False if there is no memory.
bool wits_corridor_pull_taut(wits_corridor_search* search, wits_waypoints* waypoints, double* cost);

void wits_corridor_release(wits_corridor_search* search);
