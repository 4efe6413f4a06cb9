// Shows what came of the last edit to a game's files, or why a recording was refused.
#pragma once

#include "engine/stage.h"
#include "inspector/model_edits.h"

/// Returns whether the player wants an edit loaded in spite of its findings.
bool notices_draw(edits* news, ui* screen);

/// Prints it for a script.
void notices_trace(const edits* news, const stage* on);
