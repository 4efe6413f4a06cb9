// A file that a command writes because an option names it.
#pragma once

#include "common/command.h"

#include <stdio.h>

typedef struct output {
    const char* path; ///< Or NULL, and then `file` is left as it is. "-" is the standard output.
    FILE* file;
} output;

/// Refuses a name such as scene.yaml, which is far likelier to be an input named by mistake. `path` may be NULL.
exit_status check_output_name(const char* path);

/// Calls check_output_name first.
exit_status open_output(output* out);

/// Returns `status`, or an error if the file could not be written in full.
exit_status close_output(output* out, exit_status status);

exit_status refuse_output(const output* out, const char* fault);
