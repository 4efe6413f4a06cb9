// Reads a scene's `level`: a file, rows of cells, or outlines.
#include "load/scene/scene_file.h"

#include <wits/load_level.h>

#include "base/error.h"
#include "base/maths.h"
#include "load/level/level.h"

#include <string.h>

typedef struct level_entry {
    const wits_value *node, *file, *rows, *outlines;
    wits_level_options level;
    wits_bake_options bake;
    wits_load_level_options load;
    wits_node_area areas[WITS_MAX_NODE_PATTERNS];
} level_entry;

// Turns the level's row and column into a line and column of the file. It assumes that the row is in quotes.
static wits_status locate_row_error(wits_scene_reader* reader, const wits_value* rows) {
    wits_error cause = *reader->error;
    wits_source source = rows->source;
    if (cause.line >= 1 && cause.line <= rows->count) {
        source = rows->items[cause.line - 1].source;
        source.column += cause.column;
    }
    return wits_fail_at(reader->error, cause.status, source, "%s", cause.message);
}

static wits_status read_rows(wits_scene_reader* reader, const wits_value* rows, const wits_level_options* options) {
    wits_error* error = reader->error;
    if (wits_value_list(rows, error)) {
        return error->status;
    }
    const char** texts = wits_value_tree_allocate(&reader->tree, ((size_t)rows->count + 1) * sizeof *texts);
    if (!texts) {
        return wits_fail_memory(error);
    }
    for (int i = 0; i < rows->count; i++) {
        texts[i] = rows->items[i].text;
        if (!texts[i][0]) {
            return wits_value_fail(&rows->items[i], error, "a row must be text in quotes, since a # starts a comment");
        }
    }
    reader->scene->level = wits_level_from_rows(texts, rows->count, options, error);
    return reader->scene->level ? WITS_OK : locate_row_error(reader, rows);
}

// `covers` is NULL for floors, which take none.
static wits_status read_polygons(wits_scene_reader* reader, const wits_value* list, const wits_shape** shapes,
                                 wits_cover* covers) {
    static const char* const keys[] = {"polygon", "cover", NULL};
    wits_error* error = reader->error;
    wits_shape* polygons =
        wits_value_tree_allocate(&reader->tree, ((size_t)wits_value_count(list) + 1) * sizeof *polygons);
    wits_status status = polygons ? wits_value_list(list, error) : wits_fail_memory(error);
    for (int i = 0; !status && i < wits_value_count(list); i++) {
        const wits_value* item = &list->items[i];
        bool is_map = covers && item->kind == WITS_VALUE_MAP;
        if ((is_map && (wits_value_map(item, keys, error) || wits_value_require(item, "polygon", "a hole", error))) ||
            (covers && wits_scene_cover(wits_value_find(item, "cover"), &covers[i], error))) {
            return WITS_INVALID;
        }
        status =
            is_map || (item->count > 0 && item->items[0].kind == WITS_VALUE_LIST)
                ? wits_scene_polygon(reader, is_map ? wits_value_find(item, "polygon") : item, &polygons[i])
                : wits_value_fail(item, error, "'%s' must be a list of polygons, such as [[[0, 0], [9, 0], [0, 5]]]",
                                  list->key);
    }
    *shapes = polygons;
    return status;
}

static wits_status read_outlines(wits_scene_reader* reader, level_entry* entry) {
    const wits_value* holes = wits_value_find(entry->node, "holes");
    const wits_shape* floors = NULL;
    wits_cover* covers =
        wits_value_tree_allocate(&reader->tree, ((size_t)wits_value_count(holes) + 1) * sizeof *covers);
    if (!covers) {
        return wits_fail_memory(reader->error);
    }
    if (read_polygons(reader, entry->outlines, &floors, NULL) ||
        read_polygons(reader, holes, &entry->level.walls, covers)) {
        return reader->error->status;
    }
    entry->level.wall_count = wits_value_count(holes);
    entry->level.wall_covers = covers;
    reader->scene->level = wits_level_from_shapes(floors, entry->outlines->count, &entry->level, reader->error);
    return reader->scene->level ? WITS_OK : wits_scene_locate_error(reader, entry->outlines);
}

static wits_status read_legend(wits_scene_reader* reader, level_entry* entry) {
    const wits_value* node = wits_value_find(entry->node, "legend");
    int count = wits_value_count(node);
    wits_legend_entry* legend = wits_value_tree_allocate(&reader->tree, ((size_t)count + 1) * sizeof *legend);
    wits_status status = legend ? wits_value_map(node, NULL, reader->error) : wits_fail_memory(reader->error);
    bool is_of_cells = !entry->file || wits_format_of_level(entry->file->text) == WITS_FORMAT_MAP;
    for (int i = 0; !status && i < count; i++) {
        legend[i].name = node->items[i].key;
        status = is_of_cells && strlen(legend[i].name) != 1
                     ? wits_fail_at(reader->error, WITS_INVALID, node->items[i].key_source,
                                    "a grid's legend names single ASCII characters in quotes, not '%s'", legend[i].name)
                     : wits_scene_cover(&node->items[i], &legend[i].cover, reader->error);
    }
    entry->level.legend = legend;
    entry->level.legend_count = count;
    return status;
}

// A file of no known format is left for the loader to refuse.
static wits_status refuse_foreign_keys(const level_entry* entry, wits_error* error) {
    wits_level_format format = entry->file ? wits_format_of_level(entry->file->text) : WITS_FORMAT_UNKNOWN;
    bool is_model = format == WITS_FORMAT_OBJ || format == WITS_FORMAT_GLTF;
    const char* models = ".obj files and glTF files";
    const struct {
        const char* key;
        bool applies;
        const char* owner;
    } keys[] = {{"holes", entry->outlines != NULL, "'outlines'"},
                {"cell_size", !entry->outlines && !is_model, "rows, .map files and Tiled maps"},
                {"legend", !entry->outlines && !is_model, "rows, .map files and Tiled maps"},
                {"solid", format == WITS_FORMAT_TILED, "Tiled maps"},
                {"up", is_model, models},
                {"scale", is_model, models},
                {"ignore", is_model, models},
                {"height", is_model, models},
                {"climb", is_model, models},
                {"slope", is_model, models},
                {"cell", is_model, models},
                {"cell_height", is_model, models}};
    for (int i = 0; (format || !entry->file) && i < WITS_COUNT_OF(keys); i++) {
        const wits_value* value = wits_value_find(entry->node, keys[i].key);
        if (value && !keys[i].applies) {
            return wits_fail_at(error, WITS_INVALID, value->key_source, "'%s' is only for %s", keys[i].key,
                                keys[i].owner);
        }
    }
    return WITS_OK;
}

static wits_status read_up_axis(const wits_value* node, wits_up_axis* up, wits_error* error) {
    *up = !node ? WITS_UP_UNSAID : strcmp(node->text, "z") == 0 ? WITS_UP_Z : WITS_UP_Y;
    return *up != WITS_UP_Y || strcmp(node->text, "y") == 0
               ? WITS_OK
               : wits_value_fail(node, error, "'up' takes y or z, not '%s'", node->text);
}

static bool read_sizes(level_entry* entry, wits_error* error) {
    const wits_value* node = entry->node;
    float slope = -1;
    bool is_valid =
        !read_up_axis(wits_value_find(node, "up"), &entry->bake.up, error) &&
        !wits_value_float(wits_value_find(node, "cell_size"), 1e-3f, 1e4f, &entry->level.cell_size, error) &&
        !wits_value_float(wits_value_find(node, "scale"), 1e-6f, 1e6f, &entry->load.scale, error) &&
        !wits_value_float(wits_value_find(node, "height"), 1e-6f, 1e6f, &entry->bake.height, error) &&
        !wits_value_float(wits_value_find(node, "climb"), 0, 1e6f, &entry->bake.climb, error) &&
        !wits_value_float(wits_value_find(node, "slope"), 0, 90, &slope, error) &&
        !wits_value_float(wits_value_find(node, "cell"), 1e-6f, 1e6f, &entry->bake.cell_size, error) &&
        !wits_value_float(wits_value_find(node, "cell_height"), 1e-6f, 1e6f, &entry->bake.cell_height, error);
    entry->bake.slope = slope < 0 ? entry->bake.slope : slope / 180 * WITS_PI;
    return is_valid;
}

// One value, or a list of them.
static const wits_value* items_of(const wits_value* node, int* count) {
    bool is_list = node && node->kind == WITS_VALUE_LIST;
    *count = is_list ? node->count : node != NULL;
    return is_list ? node->items : node;
}

static wits_status read_names(wits_scene_reader* reader, const wits_value* node, const char* const** read, int* count) {
    const wits_value* items = items_of(node, count);
    const char** names = wits_value_tree_allocate(&reader->tree, ((size_t)*count + 1) * sizeof *names);
    wits_status status = names ? WITS_OK : wits_fail_memory(reader->error);
    for (int i = 0; !status && i < *count; i++) {
        status = wits_value_text(&items[i], &names[i], reader->error);
    }
    *read = names;
    return status;
}

static wits_status read_nodes_of_area(wits_scene_reader* reader, level_entry* entry, const wits_value* part, int area) {
    const wits_value* nodes = wits_value_find(part, "nodes");
    wits_level_format format = entry->file ? wits_format_of_level(entry->file->text) : WITS_FORMAT_MAP;
    if (nodes && entry->node && (format == WITS_FORMAT_MAP || format == WITS_FORMAT_TILED)) {
        return wits_fail_at(reader->error, WITS_INVALID, nodes->key_source,
                            "'nodes' is only for .obj files and glTF files");
    }
    const char* const* names = NULL;
    int count = 0;
    float cost = 1;
    if (read_names(reader, nodes, &names, &count) ||
        wits_value_float(wits_value_find(part, "cost"), 1e-3f, 1e3f, &cost, reader->error)) {
        return reader->error->status;
    }
    if (entry->load.area_count + count > WITS_MAX_NODE_PATTERNS) {
        return wits_value_fail(nodes, reader->error, "a scene's areas may have %d names of nodes",
                               WITS_MAX_NODE_PATTERNS);
    }
    for (int i = 0; i < count; i++) {
        entry->areas[entry->load.area_count++] = (wits_node_area){names[i], area, cost};
    }
    return WITS_OK;
}

// The parts of `areas` that name nodes are made with the level. The reader of fixtures checks all else about them.
static wits_status read_chosen_parts(wits_scene_reader* reader, level_entry* entry) {
    wits_load_level_options* load = &entry->load;
    if (read_names(reader, wits_value_find(entry->node, "solid"), &load->solid, &load->solid_count) ||
        read_names(reader, wits_value_find(entry->node, "ignore"), &load->ignore, &load->ignore_count)) {
        return reader->error->status;
    }
    if (reader->options.solid_count > 0) {
        load->solid = reader->options.solid;
        load->solid_count = reader->options.solid_count;
    }
    load->areas = entry->areas;
    const wits_value* areas = wits_value_find(&reader->tree.root, "areas");
    wits_status status = wits_value_map(areas, NULL, reader->error);
    for (int area = 1; !status && area <= wits_value_count(areas) && area < WITS_MAX_AREAS; area++) {
        int count = 0;
        const wits_value* parts = items_of(&areas->items[area - 1], &count);
        for (int i = 0; !status && i < count; i++) {
            status = wits_value_find(&parts[i], "nodes") ? read_nodes_of_area(reader, entry, &parts[i], area) : WITS_OK;
        }
    }
    return status;
}

static wits_status read_level_entry(wits_scene_reader* reader, level_entry* entry) {
    static const char* const keys[] = {"file",   "rows",   "outlines", "holes", "cell_size",   "solid",
                                       "height", "climb",  "slope",    "cell",  "cell_height", "up",
                                       "scale",  "ignore", "legend",   NULL};
    wits_error* error = reader->error;
    const wits_value* node = wits_value_find(&reader->tree.root, "level");
    bool is_map = node && node->kind == WITS_VALUE_MAP;
    *entry = (level_entry){.node = node,
                           .file = is_map ? wits_value_find(node, "file") : node,
                           .rows = wits_value_find(node, "rows"),
                           .outlines = wits_value_find(node, "outlines")};
    wits_level_options_init(&entry->level);
    wits_bake_options_init(&entry->bake);
    wits_load_level_options_init(&entry->load);
    entry->level.allocator = reader->options.allocator;
    entry->load.files = reader->scene->files;
    entry->load.level = &entry->level;
    entry->load.bake = &entry->bake;
    if ((!reader->options.level && wits_value_require(&reader->tree.root, "level", "a scene", error)) ||
        (is_map && wits_value_map(node, keys, error))) {
        return WITS_INVALID;
    }
    if (node && (node->kind == WITS_VALUE_LIST || !!entry->file + !!entry->rows + !!entry->outlines != 1)) {
        return wits_value_fail(node, error, "'level' must be a file, {file: ...}, {rows: [...]} or {outlines: [...]}");
    }
    return refuse_foreign_keys(entry, error) || !read_sizes(entry, error) || read_legend(reader, entry)
               ? error->status
               : read_chosen_parts(reader, entry);
}

wits_status wits_scene_read_level(wits_scene_reader* reader) {
    level_entry entry;
    const char* path = reader->options.level;
    if (read_level_entry(reader, &entry) || (!path && entry.file && wits_scene_file(reader, entry.file, &path))) {
        return reader->error->status;
    }
    if (reader->options.solid_count > 0 && wits_format_of_level(path) != WITS_FORMAT_TILED) {
        return wits_fail_at(reader->error, WITS_INVALID, (wits_source){.file = path ? path : reader->path},
                            "--solid is only for Tiled maps, and this level is not one");
    }
    if (!path) {
        return entry.rows ? read_rows(reader, entry.rows, &entry.level) : read_outlines(reader, &entry);
    }
    // A legend of characters does not suit a Tiled map that takes the level's place, nor the other way round.
    if (wits_format_of_level(path) != (entry.file ? wits_format_of_level(entry.file->text) : WITS_FORMAT_MAP)) {
        entry.level.legend_count = 0;
    }
    reader->scene->level = wits_load_level(path, &entry.load, reader->error);
    if (reader->scene->level) {
        return WITS_OK;
    }
    return reader->options.level || !entry.file ? reader->error->status
                                                : wits_error_at_reference(reader->error, entry.file->source);
}
