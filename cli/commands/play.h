// wits play, which starts the 3D window.
#pragma once

#include "common/command.h"

extern const command play_command;

/// Returns only if it fails, or was asked for help. `words` begin with "play", and end with NULL.
exit_status start_window(const char* own_name, char** words);
