// Opens a pack by its path, and loads the entry that FILE#NAME selects.
#include "load/pack_file.h"

#include "base/error.h"
#include "load/files.h"
#include "nav/level/import.h"
#include "pack/pack.h"

#include <stdio.h>

// Fills `file` with the path less the entry's name, and returns that name or NULL.
static const char* split_entry(const wits_files* files, const char* path, char file[FILENAME_MAX]) {
    const char* mark = strrchr(path, '#');
    mark = mark && wits_files_has(files, path) ? NULL : mark;
    snprintf(file, FILENAME_MAX, "%.*s", (int)(mark ? (size_t)(mark - path) : strlen(path)), path);
    return mark ? mark + 1 : NULL;
}

bool wits_is_pack(const wits_files* files, const char* path) {
    char file[FILENAME_MAX];
    split_entry(files, path ? path : "", file);
    char start[16];
    size_t size = path ? wits_files_peek(files, file, start, sizeof start) : 0;
    return wits_has_magic(start, size, &wits_formats[WITS_PACK_FILE]);
}

wits_pack* wits_read_pack_file(const wits_files* files, const char* path, const char** name,
                               const wits_allocator* allocator, wits_error* error) {
    char file[FILENAME_MAX];
    *name = split_entry(files, path, file);
    wits_buffer* buffer = wits_buffer_create(allocator, error);
    wits_pack* pack = buffer && !wits_files_read(files, file, WITS_MAX_BUFFER_SIZE, buffer, error)
                          ? wits_pack_open(wits_buffer_bytes(buffer), wits_buffer_size(buffer), allocator, error)
                          : NULL;
    wits_buffer_destroy(buffer);
    if (!pack) {
        wits_error_place(error, (wits_source){.file = file});
    }
    return pack;
}

wits_pack* wits_open_pack_file(const wits_files* files, const char* path, const char** name,
                               const wits_allocator* allocator, wits_error* error) {
    if (files) {
        return wits_read_pack_file(files, path, name, allocator, error);
    }
    char file[FILENAME_MAX];
    *name = split_entry(files, path, file);
    return wits_pack_open_file(file, allocator, error);
}

// Returns what was made from the pack.
static void* close_pack_file(wits_pack* pack, void* made, const char* path, wits_error* error) {
    wits_pack_destroy(pack);
    if (!made) {
        wits_error_place(error, (wits_source){.file = path});
    }
    return made;
}

wits_chart_builder* wits_load_packed_chart(const wits_files* files, const char* path, const wits_allocator* allocator,
                                           wits_error* error) {
    const char* name = NULL;
    wits_pack* pack = wits_open_pack_file(files, path, &name, allocator, error);
    return pack ? close_pack_file(pack, wits_pack_chart_builder(pack, name, allocator, error), path, error) : NULL;
}

wits_puzzle_builder* wits_load_packed_puzzle(const wits_files* files, const char* path, const wits_allocator* allocator,
                                             wits_error* error) {
    const char* name = NULL;
    wits_pack* pack = wits_open_pack_file(files, path, &name, allocator, error);
    return pack ? close_pack_file(pack, wits_pack_puzzle_builder(pack, name, allocator, error), path, error) : NULL;
}

wits_waves_builder* wits_load_packed_waves(const wits_files* files, const char* path, const wits_allocator* allocator,
                                           wits_error* error) {
    const char* name = NULL;
    wits_pack* pack = wits_open_pack_file(files, path, &name, allocator, error);
    return pack ? close_pack_file(pack, wits_pack_waves_builder(pack, name, allocator, error), path, error) : NULL;
}

wits_level* wits_load_packed_level(const wits_files* files, const char* path, const wits_level_options* options,
                                   wits_error* error) {
    wits_level_options given;
    if (wits_level_options_take(&given, options, error)) {
        return NULL;
    }
    if (given.wall_count > 0) {
        wits_fail(error, WITS_INVALID, "a packed level takes no more walls; add them as obstacles");
        return NULL;
    }
    const char* name = NULL;
    wits_pack* pack = wits_open_pack_file(files, path, &name, given.allocator, error);
    return pack ? close_pack_file(pack, wits_pack_level(pack, name, given.allocator, error), path, error) : NULL;
}
