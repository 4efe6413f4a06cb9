// The tilesets and templates that a Tiled map keeps in other files.
#include "load/tiled/tiled_map.h"

#include "base/error.h"
#include "load/text/text_file.h"

#include <string.h>

static wits_tiled_source* open_source(wits_tiled_map* map, wits_tiled_node mention, const char* path,
                                      const char* kind) {
    wits_tiled_source* source = WITS_NEW(&map->allocator, wits_tiled_source, 1);
    const char* kept = source ? wits_names_keep(&map->source_paths, &map->allocator, path) : NULL;
    if (!kept || !WITS_PUSH(&map->allocator, map->sources, source)) {
        wits_release(&map->allocator, source);
        wits_fail_memory(&map->error);
        return NULL;
    }
    source->root = wits_tiled_open(&source->file, mention.file->files, kept, kind, &map->allocator, &map->error);
    source->gids.root = source->root;
    if (map->error.status == WITS_IO) {
        wits_error cause = map->error;
        map->error.status = WITS_OK;
        wits_tiled_fail(mention, WITS_IO, "the %s %s: %s", kind, cause.file, cause.message);
    }
    return map->error.status ? NULL : source;
}

wits_tiled_source* wits_tiled_follow(wits_tiled_map* map, wits_tiled_node node, const char* key, const char* kind) {
    const char* name = wits_tiled_text(node, key);
    if (!node.file || !name[0] || map->error.status) {
        return NULL;
    }
    char* path = wits_path_beside(&map->allocator, node.file->path, name);
    if (!path) {
        wits_fail_memory(&map->error);
        return NULL;
    }
    int known = wits_names_find(&map->source_paths, path, strlen(path));
    wits_tiled_source* source = known >= 0 ? map->sources.items[known] : open_source(map, node, path, kind);
    wits_release(&map->allocator, path);
    return source;
}

void wits_tiled_release_sources(wits_tiled_map* map) {
    for (int i = 0; i < map->sources.count; i++) {
        wits_tiled_source* source = map->sources.items[i];
        wits_tiled_release_tileset(&source->tileset, &map->allocator);
        wits_tiled_release_gid_table(&source->gids, &map->allocator);
        wits_tiled_close(&source->file);
        wits_release(&map->allocator, source);
    }
    wits_release(&map->allocator, map->sources.items);
    wits_names_release(&map->source_paths, &map->allocator);
}
