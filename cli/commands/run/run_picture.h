// The picture of `wits run --picture`: the level from above as the run ends, a legend, and a close-up if agents are
// small.
#pragma once

#include "render/trails.h"

#include <wits/load_scene.h>

#include <stdio.h>

/// Returns NULL, or what went wrong.
const char* write_run_picture(FILE* file, const char* path, wits_scene* scene, const trails* tracks,
                              const char* caption);
