// libFuzzer's targets. Each reads its bytes as one kind of input, and then uses whatever comes of that.
#pragma once

#include <wits/wits.h>

typedef struct sample {
    const uint8_t* bytes;
    size_t size;
} sample;

typedef void fuzz_target(sample given);

fuzz_target fuzz_expression, fuzz_chart, fuzz_table, fuzz_scxml, fuzz_puzzle, fuzz_waves, fuzz_scene, fuzz_grid,
    fuzz_obj, fuzz_gltf, fuzz_tiled, fuzz_pack, fuzz_save;

/// It refuses past 48 MB, since input that is large but sound would only be slow.
extern const wits_allocator bounded;

/// Every call is given this, so that its messages are made too.
extern wits_error fault;

// Each of these takes NULL, and destroys what it is given.

void use_chart(wits_chart* chart);
void use_puzzle(wits_puzzle* puzzle);
void use_waves(wits_waves* waves);
void use_level(wits_level* level);
void use_scene(wits_scene* scene);

/// Steps it a little, unless it is large, and aborts if it cannot then load its own save.
void use_world(wits_world* world);
