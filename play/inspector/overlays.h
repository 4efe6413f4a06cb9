// The library's debug drawing, laid over the picture. This is all that a game's own renderer needs to do for the same.
#pragma once

#include <wits/scene.h>

#include "engine/stage.h"
#include "inspector/model_marks.h"

typedef struct overlays {
    bool is_shown[OVERLAYS];
    float unit;
    int ball; ///< A mesh.
} overlays;

overlays overlays_make(renderer* into, float unit);

/// In a crowd, only the chosen agent, which may be null, and those nearest to where the camera looks have any.
void overlays_draw(const overlays* self, stage* on, wits_scene* scene, wits_agent_id chosen);

/// The button that switches one.
void overlays_offer(overlays* self, stage* on, rect area, overlay layer);

/// Says what the marks of those that are shown mean.
void overlays_draw_legend(const overlays* self, ui* screen, rect area);

/// The agent under the pointer, or a null id. On a small screen, one within a finger's width will do.
wits_agent_id agent_under_pointer(stage* on, wits_world* world);
