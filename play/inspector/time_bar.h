// The inspector's controls along the bottom: time, and which overlays show.
#pragma once

#include "inspector/model_timeline.h"
#include "inspector/overlays.h"

#define TIME_BAR_HEIGHT 92.0f ///< With its margin.

typedef struct time_bar {
    int slowness; ///< Time passes so many times halved.
    bool is_scrubbing;
} time_bar;

typedef struct time_order {
    int tick; ///< To go to, or -1.
    bool steps, writes;
} time_order;

/// It pauses the stage and switches the overlays itself. `marks` are transitions to show along the timeline.
time_order time_bar_draw(time_bar* self, stage* on, const timeline* past, overlays* layers, const transition* marks,
                         int mark_count);
