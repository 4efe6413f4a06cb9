// The library's debug drawing, laid over the picture. This is all that a game's own renderer needs to do for the same.
#pragma once

#include <wits/scene.h>

#include "engine/stage.h"

typedef enum overlay {
    OVERLAY_MESH,
    OVERLAY_PATHS,
    OVERLAY_ROUTES,
    OVERLAY_RADII,
    OVERLAY_SENSES,
    OVERLAY_ACTIVITIES,
    OVERLAY_STATES,
    OVERLAYS,
} overlay;

extern const char* const overlay_names[OVERLAYS];

typedef struct overlays {
    bool is_shown[OVERLAYS];
    float unit;
    int ball; ///< A mesh.
} overlays;

overlays overlays_make(renderer* into, float unit);

/// In a crowd, only the chosen agent, which may be null, and those nearest to where the camera looks have any.
void overlays_draw(const overlays* self, stage* on, wits_scene* scene, wits_agent_id chosen);

/// The agent under the pointer, or a null id.
wits_agent_id agent_under_pointer(const stage* on, wits_world* world);
