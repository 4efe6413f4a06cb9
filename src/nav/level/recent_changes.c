// Saves and restores a level's recent changes.
#include "nav/level/recent_changes.h"

static void serialize_lattice_box(wits_serializer* stream, wits_lattice_box* box) {
    int32_t* const numbers[] = {&box->low.x, &box->low.z, &box->high.x, &box->high.z};
    for (int i = 0; i < WITS_COUNT_OF(numbers); i++) {
        WITS_SERIALIZE_WHOLE(stream, int32_t, *numbers[i], INT32_MIN, INT32_MAX);
    }
}

void wits_serialize_changed_boxes(wits_serializer* stream, const wits_level* level, uint64_t since,
                                  wits_recent_changes* changes) {
    const wits_fixtures* fixtures = &level->fixtures;
    if (!wits_is_reading(stream)) {
        uint64_t count = fixtures->version - since;
        changes->count = count > WITS_REMEMBERED_CHANGES ? WITS_REMEMBERED_CHANGES + 1 : (int)count;
        for (uint64_t i = 0; i < WITS_REMEMBERED_CHANGES; i++) {
            changes->boxes[i] = fixtures->changes[(since + i) % WITS_REMEMBERED_CHANGES];
        }
    }
    wits_serialize_int(stream, &changes->count, 1, WITS_REMEMBERED_CHANGES + 1);
    for (int i = 0; changes->count <= WITS_REMEMBERED_CHANGES && i < changes->count; i++) {
        serialize_lattice_box(stream, &changes->boxes[i]);
    }
}

// Each tile's number plus one, and then a zero. One that was baked again has the number of tiles added.
void wits_serialize_rebuilt_tiles(wits_serializer* stream, const wits_mesh* mesh, uint64_t since,
                                  wits_recent_changes* changes) {
    int tile_count = stream->has_other_mesh ? INT32_MAX / 2 : mesh->eroded->tile_count;
    if (!wits_is_reading(stream)) {
        for (int tile = 0; tile < tile_count; tile++) {
            if (mesh->tiles[tile].version > since) {
                int number = tile + 1 + (mesh->tiles[tile].bake_version > since ? tile_count : 0);
                wits_serialize_int(stream, &number, 1, 2 * tile_count);
            }
        }
        wits_serialize_int(stream, &(int){0}, 0, 0);
        return;
    }
    for (int number = 0; wits_serialize_int(stream, &number, 0, 2 * tile_count), number > 0;) {
        wits_rebuilt_tile rebuilt = {mesh, (number - 1) % tile_count, number > tile_count};
        wits_serializer_had_memory(stream, WITS_PUSH(stream->allocator, changes->tiles, rebuilt));
    }
}

void wits_level_repeat_changes(wits_level* level, const wits_recent_changes* changes) {
    wits_fixtures* fixtures = &level->fixtures;
    for (int i = 0; i < changes->count; i++) {
        fixtures->changes[fixtures->version++ % WITS_REMEMBERED_CHANGES] = changes->boxes[i % WITS_REMEMBERED_CHANGES];
    }
    for (int i = 0; i < changes->tiles.count; i++) {
        wits_rebuilt_tile rebuilt = changes->tiles.items[i];
        wits_tile* tile = &rebuilt.mesh->tiles[rebuilt.tile];
        tile->version = fixtures->version;
        tile->bake_version = rebuilt.is_rebaked ? fixtures->version : tile->bake_version;
    }
}
