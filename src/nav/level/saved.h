// A level's part of a save: which level it is, its fixtures, and locations on its meshes.
#pragma once

#include "base/serialize/serializer.h"
#include "nav/level/level.h"
#include "nav/mesh.h"

/// Writes the level's fixtures, or checks that the save is of this level and reads them into `staged`, which is zeroed
/// and must be released either way.
void wits_serialize_level(wits_serializer* stream, wits_level* level, wits_fixtures* staged);

/// Exchanges the level's fixtures with those that were read, and rebuilds only the tiles where they differ. False if
/// there is no memory, and nothing has then changed.
bool wits_level_adopt_fixtures(wits_level* level, wits_fixtures* staged);

/// A mesh is saved as its radius and rules. Reading builds it if need be, and gives NULL after a fault.
void wits_serialize_mesh(wits_serializer* stream, wits_level* level, const wits_mesh** mesh);

/// A point on an edge is in several polygons, and which one a location has can decide a tie. So a location is saved
/// with a hint: a number under WITS_NO_POLYGON that encodes the polygon's index in its patch, which is the same each
/// time the patch is built. Returns WITS_NO_POLYGON for a polygon that is out of use.
int wits_hint_of(const wits_mesh* mesh, wits_location location);

/// Turns the hint in a location's `polygon` back into a polygon, or else finds one as wits_mesh_find_again does.
bool wits_follow_hint(const wits_mesh* mesh, wits_location* location);

/// The highest layer that a save may name.
int wits_last_layer(const wits_serializer* stream, const wits_mesh* mesh);

/// The location's polygon is a hint.
void wits_serialize_location(wits_serializer* stream, const wits_mesh* mesh, wits_location* location);

/// Reading allocates a polygon's points.
void wits_serialize_shape(wits_serializer* stream, wits_shape* shape);
void wits_serialize_cover(wits_serializer* stream, wits_cover* cover);
