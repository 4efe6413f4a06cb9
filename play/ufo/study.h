// The part of the inspector that suits a game with no world: its chart, and edits to its two files.
#pragma once

#include "inspector/chart_panel.h"
#include "ufo/model_reload.h"

typedef struct ufo_study {
    bool is_open;
    bool has_pointer; ///< It is over these panels.
    bool overrules_findings;
    ufo_reloader reloader;
    chart_panel chart;
    float scroll;
} ufo_study;

void ufo_study_open(ufo_study* self, const stage* on, const ufo_model* model);
void ufo_study_release(ufo_study* self);

/// Takes up edited files, and the click on its own button, which must not be a shot.
void ufo_study_watch(ufo_study* self, stage* on, ufo_model* model);

void ufo_study_draw(ufo_study* self, stage* on, const ufo_model* model);
