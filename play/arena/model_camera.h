// Where the arena's camera looks: at one agent, or as far from it as the player has dragged.
#pragma once

#include <wits/base.h>

/// How far the view can be dragged from whom it watches.
#define FARTHEST_PAN 20.0f

typedef struct follow_camera {
    wits_vec3 low, high; ///< Of the level, which the focus stays within.
    wits_vec3 focus;
    wits_vec3 pan;
    float distance;
} follow_camera;

follow_camera follow_camera_make(wits_vec3 low, wits_vec3 high, wits_vec3 watched);

void follow_camera_zoom(follow_camera* self, float notches);

/// Pans by a length along the ground, and eases the focus towards its place over so many seconds.
void follow_camera_move(follow_camera* self, wits_vec3 watched, wits_vec3 pan, float seconds);
