// The warnings that `wits run` prints before a run.
#pragma once

#include <wits/scene.h>

/// Warns of mistakes in a scene that are not errors, but could be taken for bugs in Wits.
void warn_of_likely_mistakes(wits_scene* scene);
