// A busy scene, and a game that meddles with it in every way, by chance that depends only on a seed and the tick.
#pragma once

#include <wits/load_scene.h>
#include <wits/save.h>

/// All that the game keeps besides the world. It may be copied.
typedef struct meddler {
    uint64_t seed;
    int tick;
    wits_fixture_id crates[6];
} meddler;

/// Writes its files. `is_baked` picks the shipped viaduct over a flat level. `options` may be NULL.
wits_scene* open_bustle(bool is_baked, const wits_scene_options* options);

void meddle(meddler* game, wits_scene* scene);

/// Often changes the level once more in the same tick, so that a save can fall between two changes.
void meddle_again(meddler* game, wits_scene* scene);

/// Steps the world, and returns a digest of its hash and of the step's events.
uint64_t step_bustle(meddler* game, wits_scene* scene);
