#pragma once

#include "command.h"

/// Returns only if it fails. `words` begin with "play", and end with NULL.
exit_status start_window(const char* own_name, char** words);
