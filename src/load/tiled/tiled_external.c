// The tilesets and templates that a Tiled map keeps in other files.
#include "load/tiled/tiled_map.h"

#include "base/error.h"
#include "load/text/text_file.h"

#include <string.h>

static wits_tiled_external* read_external(wits_tiled_map* map, wits_tiled_node referrer, const char* path,
                                          const char* kind) {
    wits_tiled_external* external = WITS_NEW(&map->allocator, wits_tiled_external, 1);
    const char* kept = external ? wits_names_keep(&map->external_paths, &map->allocator, path) : NULL;
    if (!kept || !WITS_PUSH(&map->allocator, map->externals, external)) {
        wits_release(&map->allocator, external);
        wits_fail_memory(&map->error);
        return NULL;
    }
    external->root = wits_tiled_open(&external->file, referrer.file->files, kept, kind, &map->allocator, &map->error);
    external->gids.root = external->root;
    if (map->error.status == WITS_IO) {
        wits_error cause = map->error;
        map->error.status = WITS_OK;
        wits_tiled_fail(referrer, WITS_IO, "the %s %s: %s", kind, cause.file, cause.message);
    }
    return map->error.status ? NULL : external;
}

wits_tiled_external* wits_tiled_open_external(wits_tiled_map* map, wits_tiled_node node, const char* key,
                                              const char* kind) {
    const char* name = wits_tiled_text(node, key);
    if (!node.file || !name[0] || map->error.status) {
        return NULL;
    }
    char* path = wits_path_beside(&map->allocator, node.file->path, name);
    if (!path) {
        wits_fail_memory(&map->error);
        return NULL;
    }
    int known = wits_names_find(&map->external_paths, path, strlen(path));
    wits_tiled_external* external = known >= 0 ? map->externals.items[known] : read_external(map, node, path, kind);
    wits_release(&map->allocator, path);
    return external;
}

void wits_tiled_release_externals(wits_tiled_map* map) {
    for (int i = 0; i < map->externals.count; i++) {
        wits_tiled_external* external = map->externals.items[i];
        wits_tiled_release_tileset(&external->tileset, &map->allocator);
        wits_tiled_release_gid_table(&external->gids, &map->allocator);
        wits_tiled_close(&external->file);
        wits_release(&map->allocator, external);
    }
    wits_release(&map->allocator, map->externals.items);
    wits_names_release(&map->external_paths, &map->allocator);
}
