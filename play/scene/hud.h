// The scene viewer's own panels: the count of each kind, the buttons for the camera, and a line of help.
#pragma once

#include "inspector/inspector.h"
#include "scene/lookout.h"

colour colour_of_kind(int kind);

void scene_hud_draw(stage* on, wits_scene* scene, lookout* view, inspector* watcher);
