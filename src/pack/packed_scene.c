// A scene's entry is the tree of its file, so the one reader of scenes checks it and gives the same world.
#include "pack/pack.h"

#include "base/error.h"

typedef struct tree_reader {
    wits_coder coder;
    wits_yaml_doc* doc;
    const char* file;
    ptrdiff_t spare_nodes; // Each takes a byte or more, so forged counts cannot ask for much memory between them.
} tree_reader;

// All of a node but its items.
static void code_node(wits_coder* coder, wits_yaml* node, bool has_key, const char* file) {
    if (has_key) {
        wits_code_name(coder, &node->key);
        wits_code_place(coder, &node->key_source, file);
    }
    WITS_CODE_WHOLE(coder, wits_yaml_kind, node->kind, 0, WITS_YAML_MAP);
    wits_code_place(coder, &node->source, file);
    if (node->kind == WITS_YAML_TEXT) {
        wits_code_name(coder, &node->text);
    } else {
        wits_code_count(coder, &node->count, WITS_MAX_YAML_NODES);
    }
}

static void write_node(wits_coder* coder, wits_yaml node, bool has_key) {
    code_node(coder, &node, has_key, NULL);
    for (int i = 0; i < node.count; i++) {
        write_node(coder, node.items[i], node.kind == WITS_YAML_MAP);
    }
}

void wits_write_packed_scene(wits_coder* coder, const wits_yaml* root, const char* file, const char* level) {
    wits_code_name(coder, &file);
    wits_code_name(coder, &level);
    write_node(coder, *root, false);
}

static void refuse_repeated_key(wits_coder* coder, wits_names* seen, const char* key) {
    if (wits_coder_require(coder, wits_names_find(seen, key, strlen(key)) < 0, "a scene repeats a key")) {
        wits_coder_had_memory(coder, wits_names_add(seen, coder->allocator, key, strlen(key)) >= 0);
    }
}

// `list_key` is NULL for a map's value, which has a key of its own.
static void read_node(tree_reader* self, wits_yaml* node, const char* list_key, int depth) {
    wits_coder* coder = &self->coder;
    *node = (wits_yaml){.text = "", .key = list_key};
    code_node(coder, node, !list_key, self->file);
    node->key_source = list_key ? node->source : node->key_source;
    self->spare_nodes -= node->count;
    if (node->count == 0 ||
        !wits_coder_require(coder, depth < WITS_MAX_YAML_DEPTH && self->spare_nodes >= 0, "a scene is too large")) {
        return;
    }
    wits_yaml* items = wits_yaml_allocate(self->doc, (size_t)node->count * sizeof *items);
    wits_coder_had_memory(coder, items != NULL);
    node->items = items;
    wits_names seen = {0};
    for (int i = 0; items && !coder->status && i < node->count; i++) {
        read_node(self, &items[i], node->kind == WITS_YAML_MAP ? NULL : node->key, depth + 1);
        if (node->kind == WITS_YAML_MAP) {
            refuse_repeated_key(coder, &seen, items[i].key);
        }
    }
    wits_names_release(&seen, coder->allocator);
}

// The tree's texts point into the bytes, and the pack may be gone before the tree is.
static void keep_bytes_in_tree(tree_reader* self) {
    size_t size = (size_t)self->spare_nodes;
    uint8_t* copy = wits_yaml_allocate(self->doc, size);
    if (wits_coder_had_memory(&self->coder, copy != NULL) && copy) {
        self->coder.at = memcpy(copy, self->coder.at, size);
        self->coder.end = copy + size;
    }
}

wits_status wits_read_packed_scene(wits_scene_reader* reader, const wits_pack* pack, const char* name) {
    reader->doc = (wits_yaml_doc){.allocator = reader->scene->allocator};
    tree_reader self = {
        .coder = wits_pack_read_entry(pack, WITS_ENTRY_SCENE, name, &reader->scene->allocator, reader->error),
        .doc = &reader->doc};
    self.spare_nodes = self.coder.end - self.coder.at;
    keep_bytes_in_tree(&self);
    wits_yaml level = {.key = "level"};
    wits_code_name(&self.coder, &self.file);
    wits_code_name(&self.coder, &level.text);
    read_node(&self, &reader->doc.root, "", 0);
    if (wits_coder_close(&self.coder)) {
        return self.coder.status;
    }
    return reader->options.level ? WITS_OK : wits_scene_file(reader, &level, &reader->options.level);
}

static wits_status read_tree_of_pack(wits_scene_reader* reader) {
    reader->prefix = "";
    return wits_read_packed_scene(reader, reader->scene->source.context, reader->path);
}

static wits_status read_level_of_pack(wits_scene_reader* reader) {
    wits_scene* scene = reader->scene;
    if (reader->options.solid_count > 0) {
        return wits_fail(reader->error, WITS_INVALID, "the layers that block were chosen when the level was packed");
    }
    scene->level = wits_pack_level(scene->source.context, reader->options.level, &scene->allocator, reader->error);
    return scene->level ? WITS_OK : reader->error->status;
}

static wits_chart_builder* read_chart_of_pack(const void* pack, const char* name, const wits_allocator* allocator,
                                              wits_error* error) {
    return wits_pack_chart_builder(pack, name, allocator, error);
}

wits_scene* wits_pack_scene(const wits_pack* pack, const char* name, const wits_scene_options* options,
                            wits_error* error) {
    wits_scene_source source = {read_tree_of_pack, read_level_of_pack, read_chart_of_pack, pack};
    return wits_scene_read(source, name, options, NULL, NULL, error);
}
