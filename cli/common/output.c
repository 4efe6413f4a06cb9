// Opens and closes the files that commands write.
#include "common/output.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

exit_status refuse_output(const output* out, const char* fault) {
    return refuse("cannot write %s: %s", out->path, fault);
}

static bool is_named_as_input(const char* path) {
    static const char* const endings[] = {".yaml", ".yml",  ".csv", ".tsv", ".scxml", ".map",
                                          ".obj",  ".gltf", ".glb", ".tmx", ".tmj",   NULL};
    const char* dot = strrchr(path, '.');
    const char* const* ending = endings;
    while (dot && *ending && strcasecmp(dot, *ending) != 0) {
        ending++;
    }
    return dot && *ending;
}

exit_status check_output_name(const char* path) {
    return path && is_named_as_input(path)
               ? refuse_output(&(output){.path = path},
                               "that is the name of a file that wits reads; choose another ending")
               : EXIT_DONE;
}

exit_status open_output(output* out) {
    exit_status status = check_output_name(out->path);
    if (status || !out->path) {
        return status;
    }
    out->file = strcmp(out->path, "-") == 0 ? stdout : fopen(out->path, "wb");
    return out->file ? EXIT_DONE : refuse_output(out, strerror(errno));
}

exit_status close_output(output* out, exit_status status) {
    if (!out->file || out->file == stdout) {
        return status;
    }
    bool is_lost = ferror(out->file) != 0;
    is_lost |= fclose(out->file) != 0;
    return is_lost && status != EXIT_BAD_INPUT ? refuse_output(out, strerror(errno)) : status;
}
