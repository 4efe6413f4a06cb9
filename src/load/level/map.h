// Grids in the .map format of the Moving AI benchmarks, with or without its header.
#pragma once

#include <wits/files.h>
#include <wits/nav.h>

wits_level* wits_load_map(const wits_files* files, const char* path, const wits_level_options* options,
                          wits_error* error);
