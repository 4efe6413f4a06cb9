// A scene made from text, stepped at 30 Hz, with a record of what happened.
#pragma once

#include <wits/load_scene.h>

#define GUARD_CHART "chart: " WITS_CONTENT "/guard.yaml"
#define ZOMBIE_CHART "chart: " WITS_CONTENT "/zombie.yaml"

typedef struct stage {
    wits_scene* scene;
    wits_world* world;
    wits_crowd* crowd;
    int counts[WITS_WORLD_REFILL + 1];     ///< Of events, by kind.
    int reports[WITS_REPORT_RELOADED + 1]; ///< Of charts' reports, by kind.
} stage;

/// `text` is a scene's file from its kinds on. The level is 40 by 40, and walled along x = 20 from z = 30 to its edge.
stage open_stage(const char* text);
void close_stage(stage* play);

void step_stage(stage* play, int ticks);

wits_agent_id agent_at(const stage* play, int index);
const char* state_of(const stage* play, int index);
float distance_of(const stage* play, int index, float x, float z);

/// Steps until an agent is in a state, and fails if that takes over a minute.
void step_until(stage* play, int index, const char* state);
