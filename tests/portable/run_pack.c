// Runs a packed scene with libwits alone, as `wits run` does, and prints its hash. It writes a save at the end, and may
// start from one: run_pack PACK SECONDS THREADS SAVE [LOAD]
//
// With only THREADS, it bakes a level and prints the hash of that.
#include "ruins.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS_A_SECOND = 30
};

static wits_scene* open_scene(const char* path, wits_workers* workers, wits_error* error) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.workers = workers;
    wits_buffer* file = wits_buffer_create(NULL, error);
    wits_pack* pack = file && !wits_buffer_read_file(file, path, error)
                          ? wits_pack_open(wits_buffer_bytes(file), wits_buffer_size(file), NULL, error)
                          : NULL;
    wits_scene* scene = pack ? wits_pack_scene(pack, NULL, &options, error) : NULL;
    wits_pack_destroy(pack);
    wits_buffer_destroy(file);
    return scene;
}

static wits_status load_save(wits_world* world, const char* load, wits_buffer* file, wits_error* error) {
    wits_status status = wits_buffer_read_file(file, load, error);
    return status ? status
                  : wits_world_load(world, wits_buffer_bytes(file), wits_buffer_size(file), WITS_FIT_EXACT, error);
}

static wits_status run(wits_world* world, double seconds, const char* save, const char* load, wits_error* error) {
    wits_buffer* file = wits_buffer_create(NULL, error);
    wits_status status = !file ? WITS_NO_MEMORY : load ? load_save(world, load, file, error) : WITS_OK;
    for (int tick = 1; !status && tick <= seconds * TICKS_A_SECOND + 0.5; tick++) {
        status = wits_world_step(world, WITS_SECOND / TICKS_A_SECOND, error);
    }
    status = status ? status : wits_world_save(world, file, error);
    status = status ? status : wits_buffer_write_file(file, save, error);
    wits_buffer_destroy(file);
    return status;
}

static bool run_scene(char** argv, wits_workers* workers, uint64_t* hash, wits_error* error) {
    wits_scene* scene = open_scene(argv[1], workers, error);
    bool has_run = scene && !run(wits_scene_world(scene), strtod(argv[2], NULL), argv[4], argv[5], error);
    *hash = has_run ? wits_world_hash(wits_scene_world(scene)) : 0;
    wits_scene_destroy(scene);
    return has_run;
}

int main(int argc, char** argv) {
    if (argc != 2 && argc != 5 && argc != 6) {
        fputs("Usage: run_pack PACK SECONDS THREADS SAVE [LOAD], or run_pack THREADS\n", stderr);
        return 2;
    }
    wits_error error = {0};
    wits_workers_options pool;
    wits_workers_options_init(&pool);
    pool.count = (int)strtol(argv[argc == 2 ? 1 : 3], NULL, 10);
    wits_workers* workers = wits_workers_create(&pool, &error);
    uint64_t hash = 0;
    bool has_run =
        workers && (argc == 2 ? hash_baked_ruins(workers, &hash, &error) : run_scene(argv, workers, &hash, &error));
    if (has_run) {
        printf("Hash: %016" PRIx64 "\n", hash);
    } else {
        fprintf(stderr, "%s: error: %s\n", argv[1], error.message);
    }
    wits_workers_destroy(workers);
    return has_run ? 0 : 1;
}
