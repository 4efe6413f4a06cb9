// The things that the castle is built of. Each stands on `foot`, and is a little different for each `seed`.
#pragma once

#include "engine/shapes.h"

#define WALL_HEIGHT 1.25f

// These fill one square metre.
void prop_wall(shape* into, wits_vec3 foot, bool has_merlon, int seed);
void prop_hedge(shape* into, wits_vec3 foot, int seed);
void prop_grave(shape* into, wits_vec3 foot, int seed);
void prop_barrel(shape* into, wits_vec3 foot, int seed);

// These return where their flames go.
wits_vec3 prop_brazier(shape* into, wits_vec3 foot);
wits_vec3 prop_gatepost(shape* into, wits_vec3 foot);

// These fill two metres by two.
void prop_crates(shape* into, wits_vec3 foot, int seed);
void prop_planter(shape* into, wits_vec3 foot, int seed);
void prop_fountain(shape* into, wits_vec3 foot);
void prop_turret(shape* into, wits_vec3 foot, colour roof);

/// Hangs on the south face of a wall.
void prop_banner(shape* into, wits_vec3 foot, colour paint);

// These can be walked over.
void prop_tuft(shape* into, wits_vec3 foot, colour blades, colour flower, int seed);
void prop_bones(shape* into, wits_vec3 foot, int seed);
void prop_dais(shape* into, wits_vec3 foot);

// These move, so they are made at the origin.
void prop_key(shape* into);
void prop_door_leaf(shape* into, float width); ///< Along x from its hinge.
