// A pack that is read from its file on demand. A game that opens none links no file call.
#include "pack/pack.h"

#include "base/error.h"
#include "base/platform/file.h"

static wits_status read_pack_on_disk(uint64_t offset, void* bytes, size_t size, void* file) {
    return wits_read_at(file, offset, bytes, size) ? WITS_OK : WITS_IO;
}

static void close_pack_on_disk(void* file) {
    fclose(file);
}

wits_pack* wits_pack_open_file(const char* path, const wits_allocator* allocator, wits_error* error) {
    if (!path) {
        wits_fail(error, WITS_INVALID, "opening a pack needs a path");
        return NULL;
    }
    wits_file_info info = wits_stat_file(path);
    if (info.exists && !info.is_regular) {
        wits_fail_at(error, WITS_IO, (wits_source){.file = path}, "cannot read it: it is not a regular file");
        return NULL;
    }
    FILE* file = wits_open_to_read(path);
    if (!file) {
        wits_fail_file(error, path, "open");
        return NULL;
    }
    wits_pack* pack = wits_pack_open_from(read_pack_on_disk, file, (uint64_t)info.size, allocator, error);
    if (pack) {
        pack->close = close_pack_on_disk;
    } else {
        fclose(file);
        wits_error_place(error, (wits_source){.file = path});
    }
    return pack;
}
