// The public scene loader, which gives the scene reader its files.
#include "load/scene/scene_file.h"

#include <wits/load_chart.h>

#include "base/error.h"
#include "load/pack_file.h"
#include "load/text/yaml_file.h"
#include "pack/pack.h"

// Its parts are loaded as FILE#NAME, so a finding can name its chart to `wits step`, and a reload reads the pack again.
static wits_status read_tree_of_pack_file(wits_scene_reader* reader) {
    wits_scene* scene = reader->scene;
    const char* name = NULL;
    wits_pack* pack = wits_open_pack_file(scene->files, reader->path, &name, &scene->allocator, reader->error);
    if (!pack) {
        return reader->error->status;
    }
    size_t length = name ? (size_t)(name - 1 - reader->path) : strlen(reader->path);
    char* prefix = wits_path_concat(&scene->allocator, reader->path, (int)length, "#");
    reader->prefix = prefix ? wits_names_keep(&scene->texts, &scene->allocator, prefix) : NULL;
    wits_status status = reader->prefix ? wits_read_packed_scene(reader, pack, name) : wits_fail_memory(reader->error);
    wits_release(&scene->allocator, prefix);
    wits_pack_destroy(pack);
    if (status) {
        wits_error_place(reader->error, (wits_source){.file = reader->path});
    }
    return status;
}

static wits_status read_tree_of_file(wits_scene_reader* reader) {
    return wits_is_pack(reader->scene->files, reader->path)
               ? read_tree_of_pack_file(reader)
               : wits_yaml_read(&reader->tree, reader->scene->files, reader->path, &reader->scene->allocator,
                                reader->error);
}

static wits_chart_builder* read_chart_of_file(const wits_scene* scene, const char* path, wits_error* error) {
    return wits_load_chart_builder_from(scene->files, path, &scene->allocator, error);
}

wits_scene* wits_scene_load(const char* path, const wits_scene_options* options,
                            void (*on_read)(wits_scene_reader* reader, void* context), void* context,
                            wits_error* error) {
    wits_scene_source source = {read_tree_of_file, wits_scene_read_level, read_chart_of_file, NULL};
    return wits_scene_read(source, path, options, on_read, context, error);
}

wits_scene* wits_load_scene(const char* path, const wits_scene_options* options, wits_error* error) {
    return wits_scene_load(path, options, NULL, NULL, error);
}
