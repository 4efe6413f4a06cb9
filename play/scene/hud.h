// The scene viewer's own panels: the count of each kind, the buttons for the camera, and a line of help.
#pragma once

#include "inspector/inspector.h"
#include "scene/lookout.h"

/// Its team's colour, in a shade of its kind's own.
colour colour_of_agent(wits_world* world, wits_agent_id agent);

void scene_hud_draw(stage* on, wits_scene* scene, lookout* view, inspector* watcher);
