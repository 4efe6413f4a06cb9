// Sounds, particles and lines of trace for what has just happened.
#pragma once

#include "arena/view.h"

void arena_effects_tell(const arena_view* view, stage* on, arena_news news);

/// The fountain's spray, and the key's sparkle.
void arena_effects_idle(const arena_view* view, stage* on);
