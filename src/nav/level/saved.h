// A level's part of a save: which level it is, its fixtures, and places on its meshes.
#pragma once

#include "base/serialize/serializer.h"
#include "nav/level/level.h"
#include "nav/mesh.h"

/// Writes the level's fixtures, or checks that the save is of this level and reads them into `staged`, which is zeroed
/// and must be released either way.
void wits_serialize_level(wits_serializer* stream, wits_level* level, wits_fixtures* staged);

/// Exchanges the level's fixtures with those that were read, and cuts again only where they differ. False if there is
/// no memory, and nothing has then changed.
bool wits_level_adopt_fixtures(wits_level* level, wits_fixtures* staged);

/// By its radius and rules. Reading builds it if need be, and after a fault gives NULL.
void wits_serialize_mesh(wits_serializer* stream, wits_level* level, const wits_mesh** mesh);

/// A point on an edge is in several polygons, and which it has can decide a tie. So a location is kept with a hint, a
/// number under WITS_NO_POLYGON that says where its polygon lies in its patch. That is the same whenever the patch is
/// cut. Gives WITS_NO_POLYGON for a polygon that is no longer in use.
int wits_hint_of(const wits_mesh* mesh, wits_location location);

/// Turns a hint in place of a location's polygon back into one, or else finds one as wits_mesh_find_again does.
bool wits_follow_hint(const wits_mesh* mesh, wits_location* location);

/// The highest that a save may name.
int wits_last_layer(const wits_serializer* stream, const wits_mesh* mesh);

/// Its polygon is a hint.
void wits_serialize_location(wits_serializer* stream, const wits_mesh* mesh, wits_location* location);
