// A list of the text and the targets that a frame has drawn, from which a test finds a button or judges a layout.
// The calls that note things do nothing with a NULL survey.
#pragma once

#include "engine/ui.h"

typedef struct survey {
    struct survey_item* items;
    bool is_clipped;
    rect clip;
    char* report;
} survey;

void survey_destroy(survey* self);
void survey_clear(survey* self);

/// `kind` is "text", "target", "disabled", or "cover" for a panel that hides what was drawn before it.
void survey_note(survey* self, const char* kind, rect area, const char* label);

/// As ui_clip. What a clip cuts is left out.
void survey_clip(survey* self, const rect* area);

/// A line for each, in the order of drawing: KIND X Y WIDTH HEIGHT LABEL, with lengths times `scale`. A text's height
/// is its size. It lasts until the next call.
const char* survey_report(survey* self, float scale);
