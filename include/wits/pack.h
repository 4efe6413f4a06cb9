// Packs (cooked asset bundles): charts, puzzles, waves, levels and scenes in one block of bytes, which `wits pack`
// writes. Reading one needs no parser.
//
//     wits_pack* pack = wits_pack_open(bytes, size, NULL, &error);
//     wits_scene* scene = pack ? wits_pack_scene(pack, "courtyard", NULL, &error) : NULL;
//     wits_pack_destroy(pack);
#ifndef WITS_PACK_H
#define WITS_PACK_H

#include "chart_builder.h"
#include "puzzle_builder.h"
#include "scene.h"
#include "waves_builder.h"

/// A pack never changes. The objects that are made from it may outlive it.
typedef struct wits_pack wits_pack;

typedef enum wits_entry_kind {
    WITS_ENTRY_CHART = 0,
    WITS_ENTRY_PUZZLE = 1,
    WITS_ENTRY_WAVES = 2,
    WITS_ENTRY_LEVEL = 3,
    WITS_ENTRY_SCENE = 4,
} wits_entry_kind;

/// Such as "chart".
WITS_API const char* wits_entry_kind_text(wits_entry_kind kind);

/// Copies the bytes. A pack that is damaged, or of a later format, is refused with the reason.
WITS_API wits_pack* wits_pack_open(const void* bytes, size_t size, const wits_allocator* allocator, wits_error* error);

/// Fills `bytes` with `size` bytes from `offset`, and returns WITS_OK or else the status to report, such as WITS_IO. It
/// is called on whichever threads use the pack.
typedef wits_status wits_read_fn(uint64_t offset, void* bytes, size_t size, void* context);

/// Reads only the table of contents of a pack that has `size` bytes. An entry is read, and checked for damage, whenever
/// it is used, so the context must outlive the pack.
WITS_API wits_pack* wits_pack_open_from(wits_read_fn* read, void* context, uint64_t size,
                                        const wits_allocator* allocator, wits_error* error);

/// The same from a file, which stays open until the pack is destroyed.
WITS_API wits_pack* wits_pack_open_file(const char* path, const wits_allocator* allocator, wits_error* error);

WITS_API void wits_pack_destroy(wits_pack* pack);

WITS_API int wits_pack_count(const wits_pack* pack);

/// Entries are numbered from 0, and two of one kind never share a name. NULL if there is no such entry.
WITS_API const char* wits_pack_name(const wits_pack* pack, int entry);

/// Meaningful only for an entry that exists.
WITS_API wits_entry_kind wits_pack_kind(const wits_pack* pack, int entry);

/// The bytes that an entry takes, or 0 if there is no such entry.
WITS_API size_t wits_pack_size(const wits_pack* pack, int entry);

// Each call below makes a new object, which the caller destroys. A NULL name means the only entry of that kind, and
// `options` may be NULL.

WITS_API wits_chart* wits_pack_chart(const wits_pack* pack, const char* name, const wits_chart_options* options,
                                     wits_error* error);
WITS_API wits_chart_builder* wits_pack_chart_builder(const wits_pack* pack, const char* name,
                                                     const wits_allocator* allocator, wits_error* error);
WITS_API wits_puzzle* wits_pack_puzzle(const wits_pack* pack, const char* name, const wits_puzzle_options* options,
                                       wits_error* error);
WITS_API wits_waves* wits_pack_waves(const wits_pack* pack, const char* name, const wits_waves_options* options,
                                     wits_error* error);

/// The level has the path indexes that were packed. Its tiles are already baked for the radii that were packed, and any
/// other radius is baked when it is asked for.
WITS_API wits_level* wits_pack_level(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                                     wits_error* error);

/// A baked level with its bounds and none of its parts, for wits_pack_stream to fill. It has no path index. A flat
/// level has no parts, and comes whole.
WITS_API wits_level* wits_pack_streamed_level(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                                              wits_error* error);

/// Loads each part of a streamed level that touches one of some boxes, seen from above, and unloads the rest. `corners`
/// has two opposite corners for each box. Only the parts that are new are read, so it may be called every frame. Like
/// any change of a level it is all or nothing, and may be part of a batch.
WITS_API wits_status wits_pack_stream(const wits_pack* pack, wits_level* level, const wits_vec3* corners, int box_count,
                                      wits_error* error);

WITS_API wits_scene* wits_pack_scene(const wits_pack* pack, const char* name, const wits_scene_options* options,
                                     wits_error* error);

#endif
