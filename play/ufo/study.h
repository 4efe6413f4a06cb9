// The part of the inspector that suits a game with no world: its chart, and edits to its two files.
#pragma once

#include "inspector/chart_panel.h"
#include "ufo/model_reload.h"

typedef struct ufo_study {
    bool is_open;
    bool overrules_findings;
    ufo_reloader reloader;
    chart_panel chart;
    float scroll;
} ufo_study;

void ufo_study_open(ufo_study* self, const stage* on, const ufo_model* model);
void ufo_study_release(ufo_study* self);

/// Draws its button, and takes up edited files.
void ufo_study_watch(ufo_study* self, stage* on, ufo_model* model);

/// Tells of a rule that has failed in play, on the screen and on stderr.
void ufo_study_report(ufo_study* self, stage* on, const wits_error* failure);

void ufo_study_draw(ufo_study* self, stage* on, const ufo_model* model);
