// Draws meshes under a sky, with one sun, soft shadows and haze. All copies of a mesh in a frame are one instanced
// call.
#pragma once

#include "engine/camera.h"
#include "engine/shapes.h"

typedef struct renderer renderer;

typedef struct placement {
    wits_vec3 position;
    float yaw, pitch, roll; ///< As for a solid. With a yaw of 0 a figure faces +z, and with PI / 2 it faces +x.
    float scale;            ///< 0 stands for 1.
    colour tint;            ///< Of its TINTED faces.
    float glow;             ///< From 0 to 1: how far it is lit from within.
    float limbs[4];         ///< Radians forward, from PART_LEFT_LEG on.
} placement;

typedef struct daylight {
    wits_vec3 sun; ///< The way to it.
    colour sunlight, zenith, horizon;
    wits_vec3 centre; ///< Shadows fall within `radius` of it.
    float radius;
    float haze; ///< The distance at which things have mostly taken the horizon's colour.
} daylight;

/// Opens up scenery that would hide figures. What it still hides shows through, as a shape in its tint.
typedef struct cutaway {
    int first_mesh;  ///< This and all later meshes are scenery.
    float ceiling;   ///< No scenery is drawn above it, or casts a shadow from there.
    wits_vec3 focus; ///< Nor is any above this and near the line to it from the eye:
    float
        radius;  ///< within this at the focus, and twice it at the eye, so that a wall before the lens is no blindfold.
    float slack; ///< Only what is farther than this behind scenery shows through, and so not a toe in a slope.
} cutaway;

/// Whether scenery at a point is cut away.
bool cutaway_removes(const cutaway* cut, wits_vec3 eye, wits_vec3 position);

/// A bright afternoon.
daylight daylight_over(wits_vec3 centre, float radius);

/// NULL, with a message on stderr, if the shaders are refused.
renderer* renderer_create(void);
void renderer_destroy(renderer* self);

/// Takes the shape's vertices, and leaves it zeroed. Returns the mesh's number.
int renderer_add_mesh(renderer* self, shape* made, bool casts_shadow);

/// Drops a mesh and all that were added after it. The window does this for a game that closes.
int renderer_mesh_count(const renderer* self);
void renderer_drop_meshes(renderer* self, int first);

void renderer_draw(renderer* self, int mesh_number, placement where);

/// For this frame only.
void renderer_cut_away(renderer* self, cutaway cut);

/// Draws what has been given since the last time, into so many pixels. With none, it only drops that.
void renderer_finish(renderer* self, const camera* view, const daylight* light, float seconds, int width, int height);
