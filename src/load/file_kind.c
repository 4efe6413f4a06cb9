// Tells what a file describes, from its top-level YAML key or from the entries of a pack.
#include <wits/load_pack.h>

#include "load/level/level.h"
#include "load/pack_file.h"
#include "load/text/yaml_file.h"

#include <string.h>

// A scene comes first, since it brings charts with it.
static wits_entry_kind kind_of_pack(const wits_files* files, const char* path) {
    const char* name = NULL;
    wits_pack* pack = wits_open_pack_file(files, path, &name, NULL, NULL);
    bool has[WITS_ENTRY_SCENE + 1] = {false};
    for (int i = 0; i < wits_pack_count(pack); i++) {
        has[wits_pack_kind(pack, i)] |= !name || strcmp(name, wits_pack_name(pack, i)) == 0;
    }
    wits_pack_destroy(pack);
    return has[WITS_ENTRY_SCENE]    ? WITS_ENTRY_SCENE
           : has[WITS_ENTRY_CHART]  ? WITS_ENTRY_CHART
           : has[WITS_ENTRY_PUZZLE] ? WITS_ENTRY_PUZZLE
           : has[WITS_ENTRY_WAVES]  ? WITS_ENTRY_WAVES
                                    : WITS_ENTRY_CHART;
}

wits_entry_kind wits_file_content_of(const wits_files* files, const char* path) {
    if (wits_is_pack(files, path)) {
        return kind_of_pack(files, path);
    }
    wits_entry_kind by_extension = wits_format_of_level(path) ? WITS_ENTRY_LEVEL : WITS_ENTRY_CHART;
    wits_value_tree tree;
    if (!path || wits_yaml_read(&tree, files, path, NULL, NULL)) {
        return by_extension;
    }
    wits_entry_kind kind = wits_value_find(&tree.root, "puzzle")  ? WITS_ENTRY_PUZZLE
                           : wits_value_find(&tree.root, "scene") ? WITS_ENTRY_SCENE
                           : wits_value_find(&tree.root, "waves") ? WITS_ENTRY_WAVES
                                                                  : by_extension;
    wits_value_tree_release(&tree);
    return kind;
}

wits_file_format wits_file_format_of(const wits_files* files, const char* path) {
    static const wits_file_format formats[] = {[WITS_FORMAT_UNKNOWN] = WITS_FILE_FORMAT_OTHER,
                                               [WITS_FORMAT_MAP] = WITS_FILE_FORMAT_MAP,
                                               [WITS_FORMAT_OBJ] = WITS_FILE_FORMAT_OBJ,
                                               [WITS_FORMAT_GLTF] = WITS_FILE_FORMAT_GLTF,
                                               [WITS_FORMAT_TILED] = WITS_FILE_FORMAT_TILED};
    return wits_is_pack(files, path) ? WITS_FILE_FORMAT_PACK : formats[wits_format_of_level(path)];
}
