// A pack is a list of named entries, each with bytes of its own. docs/packs.md says what those are.
#pragma once

#include <wits/pack.h>

#include "base/serialize/serializer.h"
#include "base/text/names.h"
#include "scene/scene.h"

#define WITS_MAX_ENTRIES 10000

typedef struct wits_pack_entry {
    wits_entry_kind kind;
    const char* name;
    const void* bytes;
    size_t size;
} wits_pack_entry;

struct wits_pack {
    wits_allocator allocator;
    int version;
    WITS_ARRAY(wits_pack_entry) entries;
    struct {
        wits_names names;
        WITS_ARRAY(int) entries; // For each name.
    } by_kind[WITS_ENTRY_SCENE + 1];
    WITS_ARRAY(void*) blocks; // They hold the entries' names and bytes.
};

/// A pack with no entries.
wits_pack* wits_pack_create(const wits_allocator* allocator, wits_error* error);

/// NULL if there is none.
const wits_pack_entry* wits_pack_find(const wits_pack* pack, wits_entry_kind kind, const char* name);

/// Copies an entry whose name is new for its kind.
wits_status wits_pack_add(wits_pack* pack, wits_pack_entry entry, wits_error* error);

wits_status wits_pack_write(const wits_pack* pack, wits_buffer* buffer, wits_error* error);

/// Reads an entry. If there is none, the serializer has that error. `allocator` must outlive the serializer.
wits_serializer wits_pack_read_entry(const wits_pack* pack, wits_entry_kind kind, const char* name,
                                     const wits_allocator* allocator, wits_error* error);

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

/// With a surface and an index, where it has them, for each radius that it has a plan for. Fixtures are left out.
void wits_write_packed_level(wits_serializer* stream, const wits_level* level);

/// Each kind's `chart` in the tree, and `level`, are names of entries.
void wits_write_packed_scene(wits_serializer* stream, const wits_value* root, const char* file, const char* level);

/// As a source's read_tree, once the reader has its `prefix`.
wits_status wits_read_packed_scene(wits_scene_reader* reader, const wits_pack* pack, const char* name);
