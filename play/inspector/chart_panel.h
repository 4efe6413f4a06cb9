// An instance's chart, with its active states lit, the ways out of them in gold, and the way that it came in teal.
#pragma once

#include "engine/stage.h"
#include "inspector/model_breaks.h"
#include "inspector/model_history.h"
#include "inspector/model_layout.h"
#include "inspector/model_panes.h"

/// Zero it, or release it, whenever the chart is another.
typedef struct chart_panel {
    layout layout;
    float scroll;
    int shown_leaf; ///< That it last scrolled to, plus one.
} chart_panel;

typedef struct chart_subject {
    const wits_instances* instances;
    wits_instance_id id;
    const transition* latest; ///< Or NULL.
    bool takes_breaks;
    const breakpoint* breaks;
    wits_agent_id agent;
    int kind;
} chart_subject;

/// It is as tall as it needs, up to the room's height. Returns the state that was clicked, or -1.
int chart_panel_draw(chart_panel* self, stage* on, rect room, const chart_subject* of);
void chart_panel_release(chart_panel* self);
