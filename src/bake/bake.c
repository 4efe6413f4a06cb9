// The public call that bakes a level from triangles.
#include <wits/bake.h>

#include "bake/baker.h"
#include "base/options.h"
#include "nav/level/level.h"

wits_level* wits_bake_level(const wits_triangles* triangles, const wits_bake_options* bake,
                            const wits_level_options* level, wits_error* error) {
    wits_level_options taken;
    wits_level_options_init(&taken);
    if (wits_options_take(&taken, sizeof taken, level, "wits_level_options", error)) {
        return NULL;
    }
    wits_bake_source* source = wits_bake_source_create(triangles, bake, taken.allocator, error);
    if (!source) {
        return NULL;
    }
    wits_baker baker = wits_baker_of(source);
    wits_level* baked = wits_level_from_baker(&baker, level, error);
    if (baked) {
        WITS_SWAP(baked->warnings, source->warnings); // Both have the same allocator.
        baked->geometry.settings.height = source->options.height;
        baked->geometry.settings.climb = source->options.climb;
    }
    return baked;
}
