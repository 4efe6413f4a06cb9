// Replaces a file atomically: writes a temporary file beside it, flushes that to the disk, and renames it.
#include "base/error.h"
#include "base/platform/file.h"
#include "base/serialize/buffer.h"

#include <errno.h>

enum {
    TEMP_NAMES_ALWAYS_CHECKED = 8 // It is unlikely that more programs than this were killed while saving one file.
};

static bool write_and_flush(FILE* file, const wits_buffer* buffer) {
    size_t size = (size_t)buffer->bytes.count;
    return fwrite(buffer->bytes.items, 1, size, file) == size && fflush(file) == 0;
}

// A pipe or a device must not be replaced by a file.
static wits_status write_device(const wits_buffer* buffer, const char* path, wits_error* error) {
    FILE* device = wits_open_to_write(path);
    wits_status status = device && write_and_flush(device, buffer) ? WITS_OK : wits_fail_file(error, path, "write");
    return device && fclose(device) != 0 && !status ? wits_fail_file(error, path, "write") : status;
}

static bool name_temp_file(const char* path, int number, char* temp) {
    errno = ENAMETOOLONG;
    return snprintf(temp, WITS_LONGEST_PATH, "%s.%d.part", path, number) < WITS_LONGEST_PATH;
}

// Each writer takes the lowest number that is free, so the files that killed writers left have consecutive numbers.
static void remove_abandoned_temp_files(const char* path, char* temp) {
    bool exists = true;
    for (int i = 0; (exists || i < TEMP_NAMES_ALWAYS_CHECKED) && name_temp_file(path, i, temp); i++) {
        exists = wits_stat_file(temp).exists;
        if (exists) {
            wits_remove_if_abandoned(temp);
        }
    }
}

static FILE* open_temp_file(const char* path, int mode, char* temp) {
    remove_abandoned_temp_files(path, temp);
    FILE* file = NULL;
    errno = EEXIST;
    for (int i = 0; !file && errno == EEXIST && name_temp_file(path, i, temp); i++) {
        file = wits_create_exclusive(temp, mode);
    }
    return file;
}

wits_status wits_buffer_write_file(const wits_buffer* buffer, const char* path, wits_error* error) {
    if (!buffer || !path || buffer->is_snapshot) {
        return wits_fail(error, WITS_INVALID, "writing needs a path, and a buffer that is no snapshot");
    }
    // A save that failed leaves its buffer empty, which must not replace the player's last good save.
    if (buffer->bytes.count == 0) {
        return wits_fail_at(error, WITS_INVALID, (wits_source){.file = path},
                            "there is nothing to write: the buffer is new, or the call that was to fill it failed");
    }
    wits_file_info old = wits_stat_file(path);
    if (old.exists && !old.is_regular) {
        return write_device(buffer, path, error);
    }
    char real[WITS_LONGEST_PATH];
    char temp[WITS_LONGEST_PATH];
    const char* target = wits_resolve_links(path, real);
    FILE* file = open_temp_file(target, old.exists ? old.mode : 0666, temp);
    if (!file) {
        return wits_fail_file(error, path, "write");
    }
    bool is_written = write_and_flush(file, buffer) && wits_sync_file(file);
    if (is_written && wits_rename_and_close(file, temp, target)) {
        return WITS_OK;
    }
    wits_status status = wits_fail_file(error, path, "write");
    if (!is_written) {
        fclose(file);
    }
    wits_remove_if_abandoned(temp);
    return status;
}
