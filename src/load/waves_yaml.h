// The waves loader's private call, for the packer.
#pragma once

#include <wits/waves_builder.h>

/// Reads a file without compiling it.
wits_waves_builder* wits_load_waves_builder(const wits_files* files, const char* path, const wits_allocator* allocator,
                                            wits_error* error);
