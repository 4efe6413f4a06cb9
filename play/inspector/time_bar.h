// The inspector's controls for time: the buttons, and the track to drag along.
#pragma once

#include "engine/stage.h"
#include "inspector/model_timeline.h"

typedef struct time_bar {
    int slowness; ///< Time passes so many times halved.
    bool is_scrubbing;
} time_bar;

typedef struct time_order {
    int tick; ///< To go to, or -1.
    bool steps, writes;
} time_order;

/// It pauses the stage itself, and marks an agent's transitions along the track. On a large screen it takes only the
/// upper half of the area.
time_order time_bar_draw(time_bar* self, stage* on, rect area, const timeline* past, wits_agent_id marked);
