// Checks the arguments of wits_pack_files, and writes the pack.
#include <wits/load_pack.h>

#include "base/error.h"
#include "base/options.h"
#include "load/packer.h"

void wits_pack_options_fill(wits_pack_options* options, size_t size) {
    wits_options_give(options, size, &(wits_pack_options){0}, sizeof *options);
}

static wits_status write_files_as_pack(const char* const* paths, int count, const wits_pack_options* options,
                                       wits_buffer* buffer, wits_error* error) {
    wits_pack* pack = wits_pack_create(NULL, error);
    wits_status status = pack ? WITS_OK : WITS_NO_MEMORY;
    for (int i = 0; !status && i < count; i++) {
        status = paths[i] ? wits_pack_add_file(pack, paths[i], options, error)
                          : wits_fail(error, WITS_INVALID, "path %d of the files to pack is NULL", i);
    }
    status = status ? status : wits_pack_write(pack, buffer, error);
    wits_pack_destroy(pack);
    return status;
}

wits_status wits_pack_files(const char* const* paths, int count, const wits_pack_options* options, wits_buffer* pack,
                            wits_error* error) {
    wits_error unread;
    error = error ? error : &unread;
    wits_pack_options given = {0};
    wits_status status =
        pack ? wits_buffer_assign(pack, NULL, 0, error) : wits_fail(error, WITS_INVALID, "a pack needs a buffer");
    status = status ? status : wits_options_take(&given, sizeof given, options, "wits_pack_options", error);
    status = status ? status : wits_check_array("count", paths, count, error);
    status = status ? status : wits_check_array("radius_count", given.radii, given.radius_count, error);
    return status ? status : write_files_as_pack(paths, count, &given, pack, error);
}
