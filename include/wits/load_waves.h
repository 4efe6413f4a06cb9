// Spawn waves from YAML files. Link libwits-load or libwits-yaml.
#ifndef WITS_LOAD_WAVES_H
#define WITS_LOAD_WAVES_H

#include "waves_builder.h"

/// Reads and compiles a file. `options` may be NULL.
WITS_API wits_waves* wits_load_waves(const char* path, const wits_waves_options* options, wits_error* error);

#endif
