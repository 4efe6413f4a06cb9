// Takes up edits to the game's two files. Each is judged apart, and one that is refused is tried until it loads.
#pragma once

#include "inspector/model_edits.h"
#include "ufo/model.h"

typedef struct ufo_reloader {
    edits edits;
    bool is_chart_behind, are_waves_behind; ///< The file is not what runs.
} ufo_reloader;

/// Release its `edits` when done.
ufo_reloader ufo_reloader_make(const ufo_model* model);

/// Returns whether there is a new verdict.
bool ufo_reloader_poll(ufo_reloader* self, ufo_model* model, float seconds, bool overrules_findings);
