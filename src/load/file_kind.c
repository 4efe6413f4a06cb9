// Tells what a file describes, from its top-level YAML key or from the entries of a pack.
#include "load/file_kind.h"

#include "load/pack_file.h"
#include "load/text/yaml_file.h"

#include <string.h>

// A scene comes first, since it brings charts with it.
static wits_file_kind kind_of_pack(const wits_files* files, const char* path) {
    const char* name = NULL;
    wits_pack* pack = wits_open_pack_file(files, path, &name, NULL, NULL);
    bool has[WITS_ENTRY_SCENE + 1] = {false};
    for (int i = 0; i < wits_pack_count(pack); i++) {
        has[wits_pack_kind(pack, i)] |= !name || strcmp(name, wits_pack_name(pack, i)) == 0;
    }
    wits_pack_destroy(pack);
    return has[WITS_ENTRY_SCENE]    ? WITS_FILE_SCENE
           : has[WITS_ENTRY_CHART]  ? WITS_FILE_CHART
           : has[WITS_ENTRY_PUZZLE] ? WITS_FILE_PUZZLE
           : has[WITS_ENTRY_WAVES]  ? WITS_FILE_WAVES
                                    : WITS_FILE_CHART;
}

wits_file_kind wits_kind_of_file(const wits_files* files, const char* path) {
    if (wits_is_pack(files, path)) {
        return kind_of_pack(files, path);
    }
    wits_value_tree tree;
    if (wits_yaml_read(&tree, files, path, NULL, NULL)) {
        return WITS_FILE_CHART;
    }
    wits_file_kind kind = wits_value_find(&tree.root, "puzzle")  ? WITS_FILE_PUZZLE
                          : wits_value_find(&tree.root, "scene") ? WITS_FILE_SCENE
                          : wits_value_find(&tree.root, "waves") ? WITS_FILE_WAVES
                                                                 : WITS_FILE_CHART;
    wits_value_tree_release(&tree);
    return kind;
}
