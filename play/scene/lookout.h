// How a scene is watched: all of it or one agent, and with how much of a tall level cut away.
#pragma once

#include <wits/world.h>

#include "engine/stage.h"
#include "scene/grounds.h"
#include "scene/orbit.h"

typedef struct lookout {
    const grounds* grounds;
    orbit orbit;
    int followed; ///< An agent's index, or -1.
    cutaway cut;  ///< It removes nothing from a flat level.
    bool has_looked;
} lookout;

lookout lookout_over(const grounds* place, int followed);

/// Takes the player's input, and sets the camera, the light and the cutaway for this frame. With a null agent it
/// follows none.
void lookout_steer(lookout* self, wits_world* world, wits_agent_id followed, stage* on);

/// Raises the cut through a baked level by so many steps, or lowers it.
void lookout_move_cut(lookout* self, const stage* on, int steps);

/// Goes back to the view of the whole level.
void lookout_show_all(lookout* self);
