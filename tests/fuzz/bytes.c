// The targets that Wits writes: packs, and saves with recordings and indexes. Their checksums are mended first, so that
// what lies behind those is reached.
#include "fuzz.h"

#include "pack/pack.h"

#include <wits/load_scene.h>

#include <stdlib.h>

enum {
    SIZE_AT = 12,
    LEAST_FRAME = 24,
};

static void put_little_endian(uint8_t* at, uint64_t value, int size) {
    for (int i = 0; i < size; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

static void mend_checksum(uint8_t* bytes, size_t size) {
    put_little_endian(bytes + size - 8, wits_checksum(bytes, size - 8), 8);
}

// A frame within another comes later, so going backwards mends it first. The caller frees the copy.
static uint8_t* mended(sample given) {
    uint8_t* bytes = malloc(given.size + 1);
    memcpy(bytes, given.bytes, given.size);
    for (size_t left = LEAST_FRAME; left <= given.size; left++) {
        uint8_t* frame = bytes + given.size - left;
        size_t size = frame[SIZE_AT] | (size_t)frame[SIZE_AT + 1] << 8 | (size_t)frame[SIZE_AT + 2] << 16;
        bool is_whole = left == given.size && memcmp(frame, "WITS_REC", 8) != 0 && memcmp(frame, "WITSPACK\2", 9) != 0;
        if (memcmp(frame, "WITS_IDX", 8) == 0 && is_whole) {
            mend_checksum(frame, left);
        } else if (memcmp(frame, "WITS", 4) == 0 && (is_whole || (size >= LEAST_FRAME && size <= left))) {
            put_little_endian(frame + SIZE_AT, is_whole ? left : size, 4);
            mend_checksum(frame, is_whole ? left : size);
        }
    }
    return bytes;
}

static void use_packed_level(const wits_pack* pack, const char* name) {
    use_level(wits_pack_level(pack, name, &bounded, &fault));
    wits_level* level = wits_pack_streamed_level(pack, name, &bounded, &fault);
    wits_vec3 box[2];
    wits_level_bounds(level, &box[0], &box[1]);
    wits_pack_stream(pack, level, box, 1, &fault);
    wits_level_mesh(level, 0.4f, &fault);
    box[1].x = (box[0].x + box[1].x) / 2;
    wits_pack_stream(pack, level, box, 1, &fault);
    use_level(level);
}

static void use_entry(const wits_pack* pack, int entry) {
    const char* name = wits_pack_name(pack, entry);
    wits_chart_options chart;
    wits_puzzle_options puzzle;
    wits_waves_options waves;
    wits_scene_options scene;
    wits_chart_options_init(&chart);
    wits_puzzle_options_init(&puzzle);
    wits_waves_options_init(&waves);
    wits_scene_options_init(&scene);
    chart.allocator = puzzle.allocator = waves.allocator = scene.allocator = &bounded;
    switch (wits_pack_kind(pack, entry)) {
    case WITS_ENTRY_CHART: use_chart(wits_pack_chart(pack, name, &chart, &fault)); break;
    case WITS_ENTRY_PUZZLE: use_puzzle(wits_pack_puzzle(pack, name, &puzzle, &fault)); break;
    case WITS_ENTRY_WAVES: use_waves(wits_pack_waves(pack, name, &waves, &fault)); break;
    case WITS_ENTRY_LEVEL: use_packed_level(pack, name); break;
    default: use_scene(wits_pack_scene(pack, name, &scene, &fault));
    }
}

static wits_status read_sample(uint64_t offset, void* bytes, size_t size, void* context) {
    memcpy(bytes, (const uint8_t*)context + offset, size);
    return WITS_OK;
}

static void mend_blocks(wits_pack* pack, const uint8_t* bytes) {
    for (int i = 0; i < wits_pack_count(pack); i++) {
        const wits_pack_entry* entry = &pack->entries.items[i];
        for (int j = 0; !entry->bytes && j < entry->blocks.count; j++) {
            wits_pack_block* block = &entry->blocks.items[j];
            block->checksum = wits_checksum(bytes + entry->offset + block->start, (size_t)block->size);
        }
    }
}

void fuzz_pack(sample given) {
    uint8_t* bytes = mended(given);
    wits_pack_destroy(wits_pack_open(bytes, given.size, &bounded, &fault));
    wits_pack* pack = wits_pack_open_from(read_sample, bytes, given.size, &bounded, &fault);
    mend_blocks(pack, bytes);
    for (int entry = 0; entry < wits_pack_count(pack); entry++) {
        use_entry(pack, entry);
    }
    wits_pack_destroy(pack);
    free(bytes);
}

static void use_recording(wits_world* world, const uint8_t* bytes, size_t size) {
    wits_replay* replay = wits_replay_open(bytes, size, &bounded, &fault);
    const wits_moment* moment = replay ? wits_replay_seek(replay, world, 1, WITS_FIT_EDITED, &fault) : NULL;
    for (int tick = 0; moment && tick < 3 && (moment = wits_replay_next(replay)); tick++) {
        wits_world_step(world, moment->elapsed % WITS_SECOND, &fault);
        wits_replay_check(replay, world, NULL, &fault);
    }
    wits_replay_destroy(replay);
}

// Each is offered to all three, of which two refuse it by its first bytes.
void fuzz_save(sample given) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = &bounded;
    wits_scene* scene = wits_load_scene("keep.yaml", &options, &fault);
    if (!scene) {
        abort();
    }
    uint8_t* bytes = mended(given);
    wits_world* world = wits_scene_world(scene);
    use_recording(world, bytes, given.size);
    const void* user_data = NULL;
    size_t size = 0;
    if (!wits_save_user_data(bytes, given.size, &user_data, &size, &fault)) {
        wits_world_set_user_data(world, user_data, size, &fault);
    }
    if (!wits_level_load_index(wits_scene_level(scene), 0.3f, bytes, given.size, &fault) ||
        !wits_world_load(world, bytes, given.size, WITS_FIT_EDITED, &fault)) {
        for (int tick = 0; tick < 6; tick++) {
            wits_world_step(world, WITS_SECOND / 10, &fault);
        }
    }
    wits_scene_destroy(scene);
    free(bytes);
}
