// Reads files from the disk, or through the game's callbacks.
#include "load/files.h"

#include "base/error.h"
#include "base/platform/file_read.h"

#include <errno.h>
#include <string.h>

typedef struct game_file {
    const void* bytes;
    size_t size;
} game_file;

// Drops each "." and each "folder/..", and repeated slashes. `plain` has room for the whole path.
static void normalize_path(const char* path, char* plain) {
    char* root = plain + (path[0] == '/');
    char* end = root;
    int depth = 0; // Of the folders that a ".." can remove.
    plain[0] = '/';
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool is_parent = length == 2 && strncmp(path, "..", 2) == 0;
        if (is_parent && depth > 0) {
            while (end > root && *--end != '/') {
            }
            depth--;
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            if (end > root) {
                *end++ = '/';
            }
            end = (char*)memcpy(end, path, length) + length;
            depth += !is_parent;
        }
    }
    *end = '\0';
}

static void close_game_file(const wits_files* files, game_file file) {
    if (files->close) {
        files->close(file.bytes, file.size, files->context);
    }
}

static wits_status open_game_file(const wits_files* files, const char* path, game_file* file, wits_error* error) {
    char plain[FILENAME_MAX];
    wits_source source = {.file = path};
    *file = (game_file){0};
    if (!files->open) {
        return wits_fail(error, WITS_INVALID, "this wits_files has no 'open'");
    }
    if (strlen(path) >= sizeof plain) {
        return wits_fail_at(error, WITS_IO, source, "cannot open it: its path is too long");
    }
    normalize_path(path, plain);
    wits_status status = files->open(plain, &file->bytes, &file->size, files->context);
    if (!status && !file->bytes && file->size > 0) {
        close_game_file(files, *file);
        return wits_fail_at(error, WITS_INVALID, source, "the game's 'open' gave a size but no bytes");
    }
    return !status ? WITS_OK
                   : wits_fail_at(error, status, source, "cannot open it: %s",
                                  status == WITS_IO ? "it is not among the game's files" : wits_status_text(status));
}

bool wits_files_has(const wits_files* files, const char* path) {
    if (!files) {
        return wits_stat_file(path).exists;
    }
    game_file file;
    if (open_game_file(files, path, &file, NULL)) {
        return false;
    }
    close_game_file(files, file);
    return true;
}

static size_t peek_on_disk(const char* path, void* start, size_t room) {
    FILE* stream = wits_stat_file(path).is_regular ? wits_open_to_read(path) : NULL;
    if (!stream) {
        return 0;
    }
    size_t size = fread(start, 1, room, stream);
    fclose(stream);
    return size;
}

size_t wits_files_peek(const wits_files* files, const char* path, void* start, size_t room) {
    if (!files) {
        return peek_on_disk(path, start, room);
    }
    game_file file;
    if (open_game_file(files, path, &file, NULL)) {
        return 0;
    }
    size_t size = file.size < room ? file.size : room;
    memcpy(start, file.bytes ? file.bytes : "", size);
    close_game_file(files, file);
    return size;
}

static wits_status read_from_disk(const char* path, int most, wits_buffer* buffer, wits_error* error) {
    FILE* stream = wits_open_to_read(path);
    if (!stream) {
        return wits_fail_at(error, WITS_IO, (wits_source){.file = path}, "cannot open it: %s", strerror(errno));
    }
    wits_status status = wits_read_to_end(buffer, stream, path, wits_stat_file(path).size, most, error);
    fclose(stream);
    return status;
}

static wits_status read_from_game(const wits_files* files, const char* path, int most, wits_buffer* buffer,
                                  wits_error* error) {
    game_file file;
    wits_status status = open_game_file(files, path, &file, error);
    if (status) {
        return status;
    }
    if (file.size > (size_t)most) {
        status = WITS_TOO_LARGE;
    } else if (WITS_RESERVE(&buffer->allocator, buffer->bytes, (int64_t)file.size + 1)) {
        memcpy(buffer->bytes.items, file.bytes ? file.bytes : "", file.size);
        buffer->bytes.count = (int)file.size;
    } else {
        status = wits_fail_memory(error);
    }
    close_game_file(files, file);
    return status;
}

wits_status wits_files_read(const wits_files* files, const char* path, int most, wits_buffer* buffer,
                            wits_error* error) {
    wits_status status =
        files ? read_from_game(files, path, most, buffer, error) : read_from_disk(path, most, buffer, error);
    return status == WITS_TOO_LARGE
               ? wits_fail_at(error, status, (wits_source){.file = path}, "it is over %d MiB", most >> 20)
               : status;
}
