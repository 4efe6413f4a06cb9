// Puzzles from YAML files. Link libwits-load or libwits-yaml.
#ifndef WITS_LOAD_PUZZLE_H
#define WITS_LOAD_PUZZLE_H

#include "puzzle_builder.h"

/// Reads a file into a builder, to add to it or to compile it several times.
WITS_API wits_puzzle_builder* wits_load_puzzle_builder(const char* path, const wits_allocator* allocator,
                                                       wits_error* error);

/// The same from the game's own files. With NULL, they are on the disk.
WITS_API wits_puzzle_builder* wits_load_puzzle_builder_from(const wits_files* files, const char* path,
                                                            const wits_allocator* allocator, wits_error* error);

/// Reads and compiles a file. `options` may be NULL.
WITS_API wits_puzzle* wits_load_puzzle(const char* path, const wits_puzzle_options* options, wits_error* error);

#endif
