// The model's discs: out of the pool, along their paths, and back.
#pragma once

#include "ufo/model.h"

/// Whether waves have every value that a disc needs, and no rule of theirs fails in a game with this seed.
bool ufo_discs_fit(const wits_waves* waves, uint64_t seed, wits_error* error);

/// Launches the model's current trial.
bool ufo_discs_launch(ufo_model* self, wits_error* error);

/// Returns how many got away.
int ufo_discs_fly(ufo_model* self, wits_time elapsed);

/// Takes back the nearest disc on a ray, and returns its points, or -1 if there is none.
int ufo_discs_hit(ufo_model* self, ufo_shot shot);

void ufo_discs_recall(ufo_model* self);
