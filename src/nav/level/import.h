// What scenes and the file loaders need of a level beyond its public calls. They see none of its fields.
#pragma once

#include <wits/nav.h>

#include "base/warnings.h"
#include "nav/level/fixtures.h"

#define WITS_OPAQUE ((wits_cover){WITS_AUTO, WITS_AUTO})

/// Fills `ours` from a caller's options, which may be NULL, and checks what every kind of level takes from them.
wits_status wits_level_options_take(wits_level_options* ours, const wits_level_options* theirs, wits_error* error);

/// Exchanges the level's warnings with a list that has the same allocator.
void wits_level_swap_warnings(wits_level* level, wits_warnings* warnings);

/// Names the file in each warning that has no location yet.
void wits_level_place_warnings(wits_level* level, const char* file);

/// Sets these three of the level's bake options.
void wits_level_bake_with(wits_level* level, wits_workers* workers, bool (*progress)(int, int, void*), void* context);

/// Prepares the level for a radius without making a mesh, so that a pack of the level holds that radius. `error` is not
/// NULL.
wits_status wits_level_prepare_radius(wits_level* level, float radius, wits_error* error);

/// As wits_level_mark_authored, with no checks. Fixtures may share a name if they differ in kind or in `part`.
wits_status wits_level_mark_part(wits_level* level, wits_fixture_id id, const char* name, int part, wits_error* error);

/// As wits_level_find_fixture, for one kind alone.
wits_fixture_id wits_level_find_of_kind(const wits_level* level, wits_fixture_kind kind, const char* name);

/// Whether a shape passes above or below every floor within its bounds. If so, `floor_y` gets the nearest floor's
/// height.
bool wits_level_misses_floor(const wits_level* level, const wits_shape* shape, double* floor_y);

/// Whether there is floor within an agent's reach of a point, ignoring fixtures.
bool wits_mesh_has_floor_near(const wits_mesh* mesh, wits_vec3 point);

/// Calls `visit` with one point from each island that a box touches, until it returns false.
void wits_mesh_sample_islands(const wits_mesh* mesh, wits_vec3 low, wits_vec3 high,
                              bool (*visit)(wits_vec3 point, void* context), void* context);
