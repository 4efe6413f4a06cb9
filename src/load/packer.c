// Compiles source files, and adds them to a pack as entries.
#include "load/packer.h"

#include <wits/load_chart.h>
#include <wits/load_puzzle.h>

#include "base/error.h"
#include "base/options.h"
#include "chart/import.h"
#include "load/level/level.h"
#include "load/pack_file.h"
#include "load/scene/scene_file.h"
#include "load/waves_yaml.h"
#include "nav/level/import.h"

#include <stdio.h>

enum {
    NAME_SIZE = 300 // More than a file's name and a number.
};

typedef struct packer {
    wits_pack* pack;
    const wits_pack_options* settings;
    wits_buffer bytes;       // Of the entry that is being written.
    wits_pack_blocks blocks; // Of the same, if it lists them.
    wits_serializer stream;  // Onto its bytes. It has the first error.
    wits_error* error;
} packer;

static const char* file_name_in(const char* path) {
    const char* slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// A '#' in a name would spoil FILE#NAME.
static void name_after(const packer* self, const char* path, char name[NAME_SIZE]) {
    const char* file = file_name_in(path);
    const char* mark = wits_is_pack(self->settings->files, path) ? strrchr(file, '#') : NULL;
    const char* dot = mark ? NULL : strrchr(file, '.');
    snprintf(name, NAME_SIZE, "%.*s", dot && dot > file ? (int)(dot - file) : NAME_SIZE, mark ? mark + 1 : file);
    for (char* next = strchr(name, '#'); next; next = strchr(next, '#')) {
        *next = '_';
    }
}

static bool is_same_entry(const wits_pack_entry* a, const wits_pack_entry* b) {
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

// An identical entry is not added twice. Returns the pack's copy of the name, or NULL.
static const char* add_entry(packer* self, wits_pack_entry entry) {
    const wits_pack_entry* existing = wits_pack_find(self->pack, entry.kind, entry.name);
    if (existing && !is_same_entry(existing, &entry)) {
        wits_serializer_fail(&self->stream, WITS_INVALID, "the pack has another %s named '%s'; rename one of the files",
                             wits_entry_kind_text(entry.kind), entry.name);
    } else if (!existing && !self->stream.status) {
        wits_serializer_note(&self->stream, wits_pack_add(self->pack, entry, self->error));
    }
    return self->stream.status ? NULL : wits_pack_find(self->pack, entry.kind, entry.name)->name;
}

// Adds the bytes that have been written as an entry. A scene's chart or level gets a numbered name if its own is taken.
static const char* add_written(packer* self, wits_entry_kind kind, const char* path, bool is_part) {
    if (self->stream.status) {
        return NULL;
    }
    char name[NAME_SIZE];
    name_after(self, path, name);
    size_t length = strlen(name);
    wits_pack_entry entry = {kind, name, self->bytes.bytes.items, (size_t)self->bytes.bytes.count,
                             .blocks = self->blocks};
    self->bytes.bytes.count = self->blocks.count = 0;
    const wits_pack_entry* existing = wits_pack_find(self->pack, kind, name);
    for (int number = 2; is_part && existing && !is_same_entry(existing, &entry) && number <= WITS_MAX_ENTRIES;
         number++) {
        snprintf(name + length, NAME_SIZE - length, "-%d", number);
        existing = wits_pack_find(self->pack, kind, name);
    }
    return add_entry(self, entry);
}

static bool require_made(packer* self, const void* made) {
    return wits_serializer_note(&self->stream, made ? WITS_OK : self->error->status) && made;
}

// A file's name relative to the folder of the file at `path`. One that is still absolute loses its folder.
static const char* relative_name(const char* file, const void* path) {
    size_t folder_length = (size_t)(file_name_in(path) - (const char*)path);
    file += strncmp(file, path, folder_length) == 0 ? folder_length : 0;
    return file[0] == '/' ? file_name_in(file) : file;
}

// A pack keeps no warnings, so this is the last chance to see them.
static void forward_warning(const packer* self, const wits_error* warning) {
    if (self->settings->warn) {
        self->settings->warn(warning, self->settings->context);
    }
}

static const char* add_chart(packer* self, wits_chart_builder* builder, const char* path, bool is_part) {
    for (int i = 0; wits_builder_warning(builder, i); i++) {
        forward_warning(self, wits_builder_warning(builder, i));
    }
    wits_builder_shorten_paths(builder, relative_name, path);
    wits_write_packed_chart(&self->stream, builder);
    return add_written(self, WITS_ENTRY_CHART, path, is_part);
}

static void add_chart_file(packer* self, const char* path) {
    wits_chart_builder* builder = wits_load_chart_builder_from(self->settings->files, path, NULL, self->error);
    wits_chart* chart = builder ? wits_chart_compile(builder, NULL, self->error) : NULL;
    if (require_made(self, chart) && builder) {
        add_chart(self, builder, path, false);
    }
    wits_chart_destroy(chart);
    wits_chart_builder_destroy(builder);
}

static void add_puzzle_file(packer* self, const char* path) {
    wits_puzzle_builder* builder = wits_load_puzzle_builder_from(self->settings->files, path, NULL, self->error);
    wits_puzzle* puzzle = builder ? wits_puzzle_compile(builder, NULL, self->error) : NULL;
    if (require_made(self, puzzle)) {
        wits_write_packed_puzzle(&self->stream, builder, file_name_in(path));
        add_written(self, WITS_ENTRY_PUZZLE, path, false);
    }
    wits_puzzle_destroy(puzzle);
    wits_puzzle_builder_destroy(builder);
}

static void add_waves_file(packer* self, const char* path) {
    wits_waves_builder* builder = wits_load_waves_builder(self->settings->files, path, NULL, self->error);
    wits_waves* waves = builder ? wits_waves_compile(builder, NULL, self->error) : NULL;
    if (require_made(self, waves)) {
        wits_write_packed_waves(&self->stream, builder, file_name_in(path));
        add_written(self, WITS_ENTRY_WAVES, path, false);
    }
    wits_waves_destroy(waves);
    wits_waves_builder_destroy(builder);
}

static void prepare_radius(packer* self, wits_level* level, float radius, bool has_index) {
    if (!self->stream.status &&
        wits_serializer_note(&self->stream, wits_level_prepare_radius(level, radius, self->error)) && has_index) {
        wits_serializer_note(&self->stream, wits_level_build_index(level, radius, self->error));
    }
}

// `scene` is NULL for a level that is in no scene.
static const char* add_level(packer* self, wits_level* level, const wits_scene* scene, const char* path) {
    const wits_pack_options* settings = self->settings;
    for (int i = 0; wits_level_warning(level, i); i++) {
        forward_warning(self, wits_level_warning(level, i));
    }
    int kind_count = scene ? scene->kind_count : 0;
    for (int kind = 0; kind < kind_count; kind++) {
        prepare_radius(self, level, scene->kinds[kind].radius, settings->has_index);
    }
    for (int i = 0; i < settings->radius_count; i++) {
        prepare_radius(self, level, settings->radii[i], settings->has_index);
    }
    if (kind_count + settings->radius_count == 0) {
        wits_agent_options usual;
        wits_agent_options_init(&usual);
        prepare_radius(self, level, usual.radius, settings->has_index);
    }
    prepare_radius(self, level, 0, false); // Line of sight uses radius 0.
    wits_write_packed_level(&self->stream, &self->blocks, level);
    return add_written(self, WITS_ENTRY_LEVEL, path, scene != NULL);
}

static void add_level_file(packer* self, const char* path) {
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    size_t whole_size = options.size; // The caller's struct may end before `files`.
    bool is_taken =
        !wits_options_take(&options, sizeof options, self->settings->loading, "wits_load_level_options", self->error);
    options.size = whole_size;
    options.files = self->settings->files;
    wits_level* level = is_taken ? wits_load_level(path, &options, self->error) : NULL;
    if (require_made(self, level)) {
        add_level(self, level, NULL, path);
    }
    wits_level_destroy(level);
}

// The reader has finished with its tree and its builders, so they may be changed.
static void add_read_scene(wits_scene_reader* reader, void* context) {
    packer* self = context;
    wits_scene* scene = reader->scene;
    for (int kind = 0; !self->stream.status && kind < scene->kind_count; kind++) {
        wits_value* chart = (wits_value*)wits_value_find(&reader->kinds->items[kind], "chart");
        if (chart) {
            chart->text = add_chart(self, reader->builders[kind], scene->kinds[kind].path, true);
        }
    }
    const wits_value* node = wits_value_find(&reader->tree.root, "level");
    wits_value* file = (wits_value*)(node->kind == WITS_VALUE_MAP ? wits_value_find(node, "file") : node);
    const char* level_path = reader->path;
    if (file && !self->stream.status) {
        wits_serializer_note(&self->stream, wits_scene_file(reader, file, &level_path));
        file->text = file_name_in(file->text);
    }
    const char* level = add_level(self, scene->level, scene, level_path);
    if (level) {
        wits_write_packed_scene(&self->stream, &reader->tree.root, file_name_in(reader->path), level);
        add_written(self, WITS_ENTRY_SCENE, reader->path, false);
    }
}

static void add_scene_file(packer* self, const char* path) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.files = self->settings->files;
    // A scene has bake settings of its own, and shares only the threads and the progress.
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    const wits_load_level_options* loading = self->settings->loading;
    if (loading && loading->size >= WITS_END_OF(wits_load_level_options, bake) &&
        !wits_options_take(&bake, sizeof bake, loading->bake, "wits_bake_options", NULL)) {
        options.workers = bake.workers;
        options.bake_progress = bake.progress;
        options.context = bake.context;
    }
    wits_scene* scene = wits_scene_load(path, &options, add_read_scene, self, self->error);
    require_made(self, scene);
    wits_scene_destroy(scene);
}

static void add_pack_file(packer* self, const char* path) {
    const char* name = NULL;
    wits_pack* other = wits_read_pack_file(self->settings->files, path, &name, NULL, self->error);
    if (require_made(self, other) && name) {
        wits_serializer_fail(&self->stream, WITS_INVALID, "a pack is taken whole here; leave out '#%s'", name);
    }
    for (int i = 0; other && i < other->entries.count; i++) {
        add_entry(self, other->entries.items[i]);
    }
    wits_pack_destroy(other);
}

wits_status wits_pack_add_file(wits_pack* pack, const char* path, const wits_pack_options* settings,
                               wits_error* error) {
    packer self = {pack, settings, .bytes.allocator = pack->allocator, .error = error};
    self.stream = wits_serializer_onto(&self.bytes, error);
    if (wits_is_pack(settings->files, path)) {
        add_pack_file(&self, path);
    } else {
        switch (wits_format_of_level(path) ? WITS_ENTRY_LEVEL : wits_file_content_of(settings->files, path)) {
        case WITS_ENTRY_CHART: add_chart_file(&self, path); break;
        case WITS_ENTRY_PUZZLE: add_puzzle_file(&self, path); break;
        case WITS_ENTRY_WAVES: add_waves_file(&self, path); break;
        case WITS_ENTRY_LEVEL: add_level_file(&self, path); break;
        case WITS_ENTRY_SCENE: add_scene_file(&self, path); break;
        }
    }
    wits_release(&pack->allocator, self.bytes.bytes.items);
    wits_release(&pack->allocator, self.blocks.items);
    if (self.stream.status) {
        wits_error_place(error, (wits_source){.file = path});
    }
    return self.stream.status;
}
