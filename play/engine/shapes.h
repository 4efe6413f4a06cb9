// Low-poly meshes, put together in code from a few solids. They are shaded flat, so they need no normals.
#pragma once

#include "common/vector.h"
#include "engine/palette.h"

#include "common/basics.h"

/// What moves a vertex. The limbs swing forward about a level axis through their pivot.
typedef enum part {
    PART_FIXED,
    PART_LEFT_LEG,
    PART_RIGHT_LEG,
    PART_LEFT_ARM,
    PART_RIGHT_ARM,
    PART_WATER,
} part;

typedef struct vertex {
    wits_vec3 position;
    float pivot; ///< A height.
    uint8_t colour[3];
    uint8_t part;
} vertex;

/// In place of a colour: that of the placement, when the mesh is drawn.
#define TINTED 0xff00ffffU

/// Zero it, add solids, and hand it to renderer_add_mesh.
typedef struct shape {
    vertex* vertices; ///< Three a triangle, anticlockwise from outside.
    part part;        ///< Of what is added next.
    float pivot;
} shape;

/// Where a solid goes. It fills a box of `size` about `centre`, and is turned by roll (z), pitch (x) and then yaw (y).
typedef struct solid {
    wits_vec3 centre, size;
    colour colour;
    float yaw, pitch, roll;
} solid;

void shape_triangle(shape* self, wits_vec3 a, wits_vec3 b, wits_vec3 c, colour paint);
void shape_box(shape* self, solid where);

/// Stands along y, with ends that are these shares of its width: 1 and 1 for a cylinder, 1 and 0 for a cone.
void shape_column(shape* self, solid where, int sides, float bottom, float top);

/// `roughness` is 0 for a ball, and about 0.3 for a rock or a bush.
void shape_ball(shape* self, solid where, int sides, float roughness);

// Scenery. Each stands on `foot`, and is a little different for each `seed`.
void shape_pine(shape* self, wits_vec3 foot, float height, int seed);
void shape_tree(shape* self, wits_vec3 foot, float height, int seed);
void shape_rock(shape* self, wits_vec3 foot, float size, int seed);
void shape_cloud(shape* self, wits_vec3 centre, float size, int seed);

/// Gives the height of the ground at a point, and the colour of a face whose middle is there.
typedef float ground_fn(float x, float z, colour* paint);

/// Facets about `cell` wide, between the x and z of two corners.
void shape_ground(shape* self, wits_vec3 low, wits_vec3 high, float cell, ground_fn* ground);

/// The same for water at a height of 0, which moves by about 0.1.
void shape_water(shape* self, wits_vec3 low, wits_vec3 high, float cell);
