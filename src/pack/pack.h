// A pack is a list of named entries, each with bytes of its own. docs/packs.md says what those are.
#pragma once

#include <wits/pack.h>

#include "base/serialize/serializer.h"
#include "base/text/names.h"
#include "scene/scene.h"

#define WITS_MAX_ENTRIES 10000
#define WITS_NO_TILE (-1)

/// A run of an entry's bytes that can be read and checked alone.
typedef struct wits_pack_block {
    int start, size; // Within the entry.
    uint64_t checksum;
    int tile; // Of a baked level, or else WITS_NO_TILE.
} wits_pack_block;

typedef WITS_ARRAY(wits_pack_block) wits_pack_blocks;

typedef struct wits_pack_entry {
    wits_entry_kind kind;
    const char* name;
    const void* bytes; // NULL if they are read on demand,
    size_t size;
    uint64_t offset;         // from here.
    wits_pack_blocks blocks; // Only a baked level has more than one.
    uint64_t digest;         // Of the blocks' checksums.
} wits_pack_entry;

struct wits_pack {
    wits_allocator allocator;
    wits_read_fn* read; // NULL if every entry is in memory.
    void (*close)(void* context);
    void* context;
    WITS_ARRAY(wits_pack_entry) entries;
    struct {
        wits_names names;
        WITS_ARRAY(int) entries; // For each name.
    } by_kind[WITS_ENTRY_SCENE + 1];
    WITS_ARRAY(void*) memory; // It holds the entries' blocks, names and bytes.
};

/// A pack with no entries.
wits_pack* wits_pack_create(const wits_allocator* allocator, wits_error* error);

/// NULL if there is none.
const wits_pack_entry* wits_pack_find(const wits_pack* pack, wits_entry_kind kind, const char* name);

/// Copies an entry whose name is new for its kind. One with no blocks gets one for all its bytes.
wits_status wits_pack_add(wits_pack* pack, wits_pack_entry entry, wits_error* error);

/// Of a pack whose entries are in memory.
wits_status wits_pack_write(const wits_pack* pack, wits_buffer* buffer, wits_error* error);

/// Reads some of a pack that is read on demand into new memory, or returns NULL.
uint8_t* wits_pack_fetch(const wits_pack* pack, uint64_t offset, size_t size, const wits_allocator* allocator,
                         wits_error* error);

void wits_check_block(wits_serializer* stream, const wits_pack_block* block, const uint8_t* bytes);

/// A reader of one block. It may not be moved once it is open.
typedef struct wits_block_reader {
    wits_serializer stream;
    const wits_pack_entry* entry; // NULL if there is none.
    wits_allocator allocator;
    uint8_t* fetched;
} wits_block_reader;

/// Opens an entry's first block, and returns the reader's stream, which has any error. `allocator` may be NULL.
wits_serializer* wits_pack_read_entry(wits_block_reader* reader, const wits_pack* pack, wits_entry_kind kind,
                                      const char* name, const wits_allocator* allocator, wits_error* error);

/// The same for any block.
wits_serializer* wits_pack_read_block(wits_block_reader* reader, const wits_pack* pack, const wits_pack_entry* entry,
                                      int block, const wits_allocator* allocator, wits_error* error);

/// As wits_serializer_close. The texts and blobs that were read are then gone.
wits_status wits_block_reader_close(wits_block_reader* reader);

/// Ends a block where a serializer has got to, in an entry whose earlier blocks are listed.
void wits_end_block(wits_serializer* stream, wits_pack_blocks* blocks, int tile);

/// The line and column of a source in the entry's one file.
void wits_serialize_line_column(wits_serializer* stream, wits_source* source, const char* file);

// Each kind of entry. `file` is stored once, as the file name of every source location.

void wits_write_packed_chart(wits_serializer* stream, const wits_chart_builder* builder);

void wits_write_packed_puzzle(wits_serializer* stream, const wits_puzzle_builder* builder, const char* file);
wits_puzzle_builder* wits_pack_puzzle_builder(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                                              wits_error* error);

void wits_write_packed_waves(wits_serializer* stream, const wits_waves_builder* builder, const char* file);
wits_waves_builder* wits_pack_waves_builder(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                                            wits_error* error);

/// With the baked tiles and the index, where it has them, of each radius that is prepared. It lists its blocks.
void wits_write_packed_level(wits_serializer* stream, wits_pack_blocks* blocks, const wits_level* level);

/// Each kind's `chart` in the tree, and `level`, are names of entries.
void wits_write_packed_scene(wits_serializer* stream, const wits_value* root, const char* file, const char* level);

/// As a source's read_tree, once the reader has its `prefix`.
wits_status wits_read_packed_scene(wits_scene_reader* reader, const wits_pack* pack, const char* name);
