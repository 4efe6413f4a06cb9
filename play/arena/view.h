// Draws the arena, and keeps the camera on the hero.
#pragma once

#include "arena/model_camera.h"
#include "arena/scenery.h"

typedef struct arena_view {
    const arena_model* model;
    costume* cast;
    arena_scenery scenery;
    wits_agent_id watched; ///< By the camera.
    follow_camera camera;
    point shift; ///< For camera_shift.
    float now;   ///< The world's seconds, with those since its last tick.
    float ahead; ///< The latter.
} arena_view;

/// `spare` is a second model of the same scene, which is used up.
arena_view arena_view_make(const arena_model* model, const arena_model* spare, stage* on);
void arena_view_release(arena_view* self);

void arena_view_draw(arena_view* self, stage* on, wits_agent_id watched, float ahead);

const costume* view_costume(const arena_view* self, wits_agent_id agent);
const arena_look* view_look(const arena_view* self, wits_agent_id agent);

/// Seconds, and very many for what has never happened.
float view_since(const arena_view* self, trace_of_event event);

/// Where an agent is drawn, and how tall.
wits_vec3 view_foot(const arena_view* self, wits_agent_id agent);
float view_height(const arena_view* self, wits_agent_id agent);
