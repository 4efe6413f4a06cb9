// Runs the target that WITS_FUZZ names.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES ((size_t)48 << 20)

wits_error fault;
static size_t bytes_out;
static fuzz_target* chosen;

static void* allocate_bounded(size_t size, void* context) {
    (void)context;
    void* memory = size <= MOST_BYTES - bytes_out ? malloc(size) : NULL;
    bytes_out += memory ? size : 0;
    return memory;
}

static void release_bounded(void* memory, size_t size, void* context) {
    (void)context;
    bytes_out -= size;
    free(memory);
}

const wits_allocator bounded = {allocate_bounded, release_bounded, NULL};

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    static const struct {
        const char* name;
        fuzz_target* run;
    } targets[] = {{"expression", fuzz_expression},
                   {"chart", fuzz_chart},
                   {"table", fuzz_table},
                   {"scxml", fuzz_scxml},
                   {"puzzle", fuzz_puzzle},
                   {"waves", fuzz_waves},
                   {"scene", fuzz_scene},
                   {"grid", fuzz_grid},
                   {"obj", fuzz_obj},
                   {"gltf", fuzz_gltf},
                   {"tiled", fuzz_tiled},
                   {"pack", fuzz_pack},
                   {"save", fuzz_save}};
    const char* name = getenv("WITS_FUZZ");
    for (size_t i = 0; name && i < sizeof targets / sizeof *targets; i++) {
        chosen = strcmp(name, targets[i].name) == 0 ? targets[i].run : chosen;
    }
    if (!chosen) {
        fprintf(stderr, "%s: WITS_FUZZ must name a target; tests/fuzz/run sets it\n", *argc ? **argv : "");
        exit(2);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    chosen((sample){bytes, size});
    if (bytes_out != 0) {
        fprintf(stderr, "%zu bytes were not released\n", bytes_out);
        abort();
    }
    return 0;
}
