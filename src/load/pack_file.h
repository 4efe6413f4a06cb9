// Lets every loader take the path of a pack. FILE#NAME selects an entry of FILE, unless a file has that whole name.
#pragma once

#include <wits/pack.h>

/// Goes by the magic bytes. A pipe is never a pack, since peeking would consume its bytes. `path` may be NULL.
bool wits_is_pack(const wits_files* files, const char* path);

/// `name` gets what follows the '#', within `path`, or NULL.
wits_pack* wits_read_pack_file(const wits_files* files, const char* path, const char** name,
                               const wits_allocator* allocator, wits_error* error);

/// The same, but a pack on the disk is read on demand. A game's `files` can only give a whole file.
wits_pack* wits_open_pack_file(const wits_files* files, const char* path, const char** name,
                               const wits_allocator* allocator, wits_error* error);

wits_chart_builder* wits_load_packed_chart(const wits_files* files, const char* path, const wits_allocator* allocator,
                                           wits_error* error);
wits_puzzle_builder* wits_load_packed_puzzle(const wits_files* files, const char* path, const wits_allocator* allocator,
                                             wits_error* error);
wits_waves_builder* wits_load_packed_waves(const wits_files* files, const char* path, const wits_allocator* allocator,
                                           wits_error* error);

/// Of `options`, which may be NULL, only the allocator is used: the rest was settled when the level was packed.
wits_level* wits_load_packed_level(const wits_files* files, const char* path, const wits_level_options* options,
                                   wits_error* error);
