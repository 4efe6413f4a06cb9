// What inspector.c, which passes time, shares with panels.c, which draws and takes input.
#pragma once

#include "inspector/chart_panel.h"
#include "inspector/inspector.h"
#include "inspector/model_edits.h"
#include "inspector/overlays.h"
#include "inspector/time_bar.h"

/// Of a small screen.
typedef enum page {
    PAGE_CHART,
    PAGE_MIND,
    PAGE_OVERLAYS,
    PAGE_FILES,
    PAGE_NONE,
} page;

struct inspector {
    timeline past;
    edits edits;
    breakpoint* breaks;
    overlays overlays;
    time_bar bar;
    chart_panel chart;
    float mind_scroll;
    page page;

    bool is_open;
    selection selected;
    wits_agent_id shown;   ///< Whom the panels were last on.
    wits_agent_id pressed; ///< Whom the pointer went down on. It may have walked away by the end of the tap.
    wits_time owed;
    char* remark; ///< On why it paused, or on a recording. It lasts until time next passes.

    // What was asked for while drawing is done before the next picture.
    time_order order;
    bool overrules_findings;

    // The wheel, and a drag that starts on a panel, are kept from the game's camera.
    bool has_pointer, has_drag, was_clicked;
    float wheel;
    point drag;
};
