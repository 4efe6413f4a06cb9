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

/// An agent's index, or -1 for the whole level.
void lookout_follow(lookout* self, int agent);

/// Takes the player's input, and sets the camera, the light and the cutaway for this frame.
void lookout_steer(lookout* self, wits_world* world, stage* on);

/// One line about the controls.
const char* lookout_help(const lookout* self);
