// The floors of a mesh, and which of them a level is played on. A floor is all that an agent can get to and back from
// if no obstacle is in the way, so a shut door divides none.
#pragma once

#include "nav/mesh.h"

typedef struct wits_floor {
    int joined_to; // Itself, or a lower floor that links join it to. Only the first kind has the other fields.
    double area, perimeter;
    wits_lattice_box box;
    float height; // Of one place on it.
    // Probes along its edge, on a baked level: all of them, and those that found a tall wall, and a rooftop.
    int probe_count, wall_count, roof_count;
    double unprobed; // The length of edge since the last.
} wits_floor;

/// Empty when zeroed.
typedef struct wits_floors {
    const wits_mesh* mesh;
    uint64_t edit_count;        // The mesh's, when they were found.
    WITS_ARRAY(int) by_polygon; // For each base polygon, its floor.
    WITS_ARRAY(wits_floor) all;
    int count; // Of those that are joined to no other.
    int main;  // The likeliest to be played on, by its shape alone. -1 if the mesh is empty.
} wits_floors;

/// Does nothing if they are up to date for this mesh. False if there is no memory.
bool wits_floors_update(wits_floors* floors, const wits_mesh* mesh, const wits_allocator* allocator);

void wits_floors_release(wits_floors* floors, const wits_allocator* allocator);

/// The floor of a location, or -1.
int wits_floor_at(const wits_floors* floors, wits_location location);

/// Whether most of a floor's edge is under the open sky, and over other floor. The main floor is never a roof.
bool wits_floor_is_roof(const wits_floors* floors, int floor);

/// Whether a floor is large enough for a level to be played on, and is no mere cell, ledge or rooftop.
bool wits_floor_could_be_main(const wits_floors* floors, int floor);
