#include "load/file_kind.h"

#include "load/yaml_doc.h"

wits_file_kind wits_kind_of_file(const char* path) {
    wits_yaml_doc doc;
    if (wits_yaml_read(&doc, path, NULL, NULL)) {
        return WITS_FILE_CHART;
    }
    wits_file_kind kind = wits_yaml_find(&doc.root, "puzzle")  ? WITS_FILE_PUZZLE
                          : wits_yaml_find(&doc.root, "scene") ? WITS_FILE_SCENE
                          : wits_yaml_find(&doc.root, "waves") ? WITS_FILE_WAVES
                                                               : WITS_FILE_CHART;
    wits_yaml_release(&doc);
    return kind;
}
