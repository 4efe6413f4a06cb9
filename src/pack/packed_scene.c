// A scene's entry is the tree of its file, so the scene reader validates it and builds the same world as from the file.
#include "pack/pack.h"

#include "base/error.h"

typedef struct tree_reader {
    wits_serializer* stream;
    wits_value_tree* tree;
    const char* file;
    ptrdiff_t
        spare_nodes; // The bytes left. A node takes at least one, which bounds the memory that forged counts can claim.
} tree_reader;

// All of a node but its items.
static void serialize_node(wits_serializer* stream, wits_value* node, bool has_key, const char* file) {
    if (has_key) {
        wits_serialize_name(stream, &node->key);
        wits_serialize_line_column(stream, &node->key_source, file);
    }
    WITS_SERIALIZE_WHOLE(stream, wits_value_kind, node->kind, 0, WITS_VALUE_MAP);
    wits_serialize_line_column(stream, &node->source, file);
    if (node->kind == WITS_VALUE_TEXT) {
        wits_serialize_name(stream, &node->text);
    } else {
        wits_serialize_count(stream, &node->count, WITS_MAX_VALUE_NODES);
    }
}

static void write_node(wits_serializer* stream, wits_value node, bool has_key) {
    serialize_node(stream, &node, has_key, NULL);
    for (int i = 0; i < node.count; i++) {
        write_node(stream, node.items[i], node.kind == WITS_VALUE_MAP);
    }
}

void wits_write_packed_scene(wits_serializer* stream, const wits_value* root, const char* file, const char* level) {
    wits_serialize_name(stream, &file);
    wits_serialize_name(stream, &level);
    write_node(stream, *root, false);
}

static void refuse_repeated_key(wits_serializer* stream, wits_names* seen, const char* key) {
    if (wits_serializer_require(stream, wits_names_find(seen, key, strlen(key)) < 0, "a scene repeats a key")) {
        wits_serializer_had_memory(stream, wits_names_add(seen, stream->allocator, key, strlen(key)) >= 0);
    }
}

// `list_key` is NULL for a map's value, which has a key of its own.
static void read_node(tree_reader* self, wits_value* node, const char* list_key, int depth) {
    wits_serializer* stream = self->stream;
    *node = (wits_value){.text = "", .key = list_key};
    serialize_node(stream, node, !list_key, self->file);
    node->key_source = list_key ? node->source : node->key_source;
    self->spare_nodes -= node->count;
    if (node->count == 0 || !wits_serializer_require(stream, depth < WITS_MAX_VALUE_DEPTH && self->spare_nodes >= 0,
                                                     "a scene is too large")) {
        return;
    }
    wits_value* items = wits_value_tree_allocate(self->tree, (size_t)node->count * sizeof *items);
    wits_serializer_had_memory(stream, items != NULL);
    node->items = items;
    wits_names seen = {0};
    for (int i = 0; items && !stream->status && i < node->count; i++) {
        read_node(self, &items[i], node->kind == WITS_VALUE_MAP ? NULL : node->key, depth + 1);
        if (node->kind == WITS_VALUE_MAP) {
            refuse_repeated_key(stream, &seen, items[i].key);
        }
    }
    wits_names_release(&seen, stream->allocator);
}

// The tree's texts point into the bytes, and the pack may be gone before the tree is.
static void keep_bytes_in_tree(tree_reader* self) {
    size_t size = (size_t)self->spare_nodes;
    uint8_t* copy = wits_value_tree_allocate(self->tree, size);
    if (wits_serializer_had_memory(self->stream, copy != NULL) && copy) {
        self->stream->at = memcpy(copy, self->stream->at, size);
        self->stream->end = copy + size;
    }
}

wits_status wits_read_packed_scene(wits_scene_reader* reader, const wits_pack* pack, const char* name) {
    reader->tree = (wits_value_tree){.allocator = reader->scene->allocator};
    wits_block_reader entry;
    tree_reader self = {
        .stream = wits_pack_read_entry(&entry, pack, WITS_ENTRY_SCENE, name, &reader->scene->allocator, reader->error),
        .tree = &reader->tree};
    self.spare_nodes = self.stream->end - self.stream->at;
    keep_bytes_in_tree(&self);
    wits_value level = {.key = "level"};
    wits_serialize_name(self.stream, &self.file);
    wits_serialize_name(self.stream, &level.text);
    read_node(&self, &reader->tree.root, "", 0);
    if (wits_block_reader_close(&entry)) {
        return self.stream->status;
    }
    return reader->options.level ? WITS_OK : wits_scene_file(reader, &level, &reader->options.level);
}

static wits_status read_tree_of_pack(wits_scene_reader* reader) {
    reader->prefix = "";
    return wits_read_packed_scene(reader, reader->scene->source.pack, reader->path);
}

static wits_status read_level_of_pack(wits_scene_reader* reader) {
    wits_scene* scene = reader->scene;
    if (reader->options.solid_count > 0) {
        return wits_fail(reader->error, WITS_INVALID, "the layers that block were chosen when the level was packed");
    }
    scene->level = wits_pack_level(scene->source.pack, reader->options.level, &scene->allocator, reader->error);
    return scene->level ? WITS_OK : reader->error->status;
}

static wits_chart_builder* read_chart_of_pack(const wits_scene* scene, const char* name, wits_error* error) {
    return wits_pack_chart_builder(scene->source.pack, name, &scene->allocator, error);
}

wits_scene* wits_pack_scene(const wits_pack* pack, const char* name, const wits_scene_options* options,
                            wits_error* error) {
    wits_scene_source source = {read_tree_of_pack, read_level_of_pack, read_chart_of_pack, pack};
    return wits_scene_read(source, name, options, NULL, NULL, error);
}
