// Loading every format through a game's wits_files. No file that these tests load is on the disk.
#include "support/support.h"

#include <wits/load_chart.h>
#include <wits/load_level.h>
#include <wits/load_pack.h>
#include <wits/load_puzzle.h>
#include <wits/load_queries.h>
#include <wits/load_scene.h>
#include <wits/load_waves.h>

#include "base/core.h"
#include "fixtures/pack_format_1.inc"

#include <stdlib.h>
#include <string.h>

typedef struct archived {
    const char* path;
    const void* bytes;
    size_t size; // 0 for text.
} archived;

#define GUARD(state) "chart: guard\nstates:\n  " state ": {include: ./parts/../parts//door.csv}\n"

// clang-format off
static const archived contents[] = {
    {"charts/guard.yaml", "\xEF\xBB\xBF" GUARD("idle"), 0},
    {"charts/parts/door.csv", "state,event,next\nshut,hand,open\nopen,hand,shut\n", 0},
    {"charts/lamp.scxml", "<scxml><state id='lit'/></scxml>", 0},
    {"charts/lost.yaml", "chart: lost\nstates:\n  a: {include: ../../../gone.yaml}\n", 0},
    {"../../gone.yaml", "", 0},
    {"/charts/a#b.yaml", "chart: marked\nstates: {a: {}}\n", 0},
    {"switch.yaml", "puzzle: switch\nvars: {lit: false}\nmoves: {flip: {do: [lit = not lit]}}\nwin: lit\n", 0},
    {"rocks.yaml", "waves: rocks\nrounds: 3\nrules: [{trials: 2, kinds: {rock: {weight: 1}}}]\n", 0},
    {"levels/yard.map", "...\n.#.\n...\n", 0},
    {"levels/floor.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4", 0},
    {"levels/yard.tmx", "<map width='3' height='3' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' source='../tiles/walls.tsj'/>"
        "<layer name='a'><data encoding='csv'>0,0,0,0,1,0,0,0,0</data></layer></map>", 0},
    {"levels/yard.tmj", "{\"type\": \"map\", \"width\": 3, \"height\": 3, \"tilewidth\": 8, \"tileheight\": 8, "
        "\"layers\": [{\"type\": \"objectgroup\", \"name\": \"a\", "
        "\"objects\": [{\"template\": \"../tiles/props/crate.tx\", \"x\": 8, \"y\": 16}]}]}", 0},
    {"tiles/props/crate.tx", "<template><tileset firstgid='1' source='../walls.tsj'/>"
        "<object gid='1' width='8' height='8'/></template>", 0},
    {"tiles/walls.tsj", "{\"type\": \"tileset\", \"tilewidth\": 8, \"tileheight\": 8, \"tiles\": "
        "[{\"id\": 0, \"properties\": [{\"name\": \"solid\", \"type\": \"bool\", \"value\": true}]}]}", 0},
    {"scenes/yard.yaml", "scene: yard\nlevel: ../levels/yard.map\n"
        "kinds: {guard: {chart: ../charts/guard.yaml, radius: 0.25}}\nagents: [{kind: guard, at: [0.5, 0.5]}]\n", 0},
    {"game.pack", format_1, sizeof format_1},
};
// clang-format on

typedef struct archive {
    archived edited; // It is found before `contents`.
    int open_count;
} archive;

// Each file is a fresh copy with no NUL, so that a sanitizer sees any read past its end or after `close`.
static wits_status open_archived(const char* path, const void** bytes, size_t* size, void* context) {
    archive* self = context;
    assert_int_equal(self->open_count, 0);
    for (int i = -1; i < WITS_COUNT_OF(contents); i++) {
        const archived* file = i < 0 ? &self->edited : &contents[i];
        if (file->path && strcmp(path, file->path) == 0) {
            *size = file->size ? file->size : strlen(file->bytes);
            *bytes = *size ? memcpy(test_malloc(*size), file->bytes, *size) : NULL;
            self->open_count++;
            return WITS_OK;
        }
    }
    return WITS_IO;
}

static void close_archived(const void* bytes, size_t size, void* context) {
    (void)size;
    ((archive*)context)->open_count--;
    test_free((void*)bytes);
}

#define ARCHIVE(...) (&(wits_files){open_archived, close_archived, &(archive){{__VA_ARGS__}, 0}})

static wits_chart* chart_from(const wits_files* files, const char* path, wits_error* error) {
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.files = files;
    return wits_load_chart(path, &options, error);
}

static wits_scene* scene_from(const wits_files* files, const char* path, const wits_allocator* allocator,
                              wits_error* error) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.files = files;
    options.allocator = allocator;
    return wits_load_scene(path, &options, error);
}

TEST(charts_of_every_format) {
    static const char* const titles[][2] = {{"charts/guard.yaml", "guard"}, {"charts/parts/door.csv", "door"},
                                            {"charts/lamp.scxml", "lamp"},  {"/x/../charts/a#b.yaml", "marked"},
                                            {"game.pack", "walker"},        {"game.pack#walker", "walker"}};
    for (int i = 0; i < WITS_COUNT_OF(titles); i++) {
        wits_error error = {0};
        wits_chart* chart = chart_from(ARCHIVE(0), titles[i][0], &error);
        assert_string_equal(error.message, "");
        assert_string_equal(wits_chart_title(chart), titles[i][1]);
        wits_chart_destroy(chart);
    }
}

TEST(puzzles_and_waves) {
    wits_puzzle_options puzzle_options;
    wits_waves_options waves_options;
    wits_puzzle_options_init(&puzzle_options);
    wits_waves_options_init(&waves_options);
    puzzle_options.files = waves_options.files = ARCHIVE(0);
    for (int is_packed = 0; is_packed < 2; is_packed++) {
        wits_puzzle* puzzle = wits_load_puzzle(is_packed ? "game.pack" : "switch.yaml", &puzzle_options, NULL);
        wits_waves* waves = wits_load_waves(is_packed ? "game.pack" : "rocks.yaml", &waves_options, NULL);
        assert_string_equal(wits_puzzle_title(puzzle), is_packed ? "count" : "switch");
        assert_string_equal(wits_waves_title(waves), "rocks");
        wits_puzzle_destroy(puzzle);
        wits_waves_destroy(waves);
    }
}

TEST(levels_of_every_format_with_their_tilesets_and_templates) {
    static const char* const paths[] = {"levels/floor.obj", "levels/yard.map", "levels/yard.tmx", "levels/yard.tmj",
                                        "game.pack#cell"};
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.files = ARCHIVE(0);
    for (int i = 0; i < WITS_COUNT_OF(paths); i++) {
        wits_error error = {0};
        wits_level* level = wits_load_level(paths[i], &options, &error);
        const wits_mesh* mesh = level ? wits_level_mesh(level, 0.25f, &error) : NULL;
        assert_string_equal(error.message, "");
        assert_true(wits_mesh_nearest_point(mesh, (wits_vec3){0.5f, 0, 1.5f}, 0.3f, &(wits_vec3){0}));
        assert_int_equal(wits_mesh_nearest_point(mesh, (wits_vec3){1.5f, 0, 1.5f}, 0.3f, &(wits_vec3){0}), i == 0);
        wits_level_destroy(level);
    }
}

TEST(a_scene_is_checked_and_reloaded_through_its_own_copy_of_the_callbacks) {
    archive store = {0};
    wits_files files = {open_archived, close_archived, &store};
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.files = &files;
    wits_check* check = wits_check_scene("scenes/yard.yaml", &options, NULL, NULL);
    wits_scene* scene = wits_load_scene("scenes/yard.yaml", &options, NULL);
    files = (wits_files){0};
    store.edited = (archived){"charts/guard.yaml", GUARD("alert"), 0};
    wits_check* edits = wits_scene_check_edits(scene, NULL, NULL);
    assert_true(check && edits);
    assert_int_equal(wits_scene_reload(scene, NULL), WITS_OK);
    assert_true(wits_chart_find(wits_world_kind_chart(wits_scene_world(scene), 0), WITS_STATE, "alert", NULL) >= 0);
    wits_check_destroy(check);
    wits_check_destroy(edits);
    wits_scene_destroy(scene);
}

TEST(a_packed_scene_finds_its_parts_and_reloads) {
    const wits_files* files = ARCHIVE(0);
    wits_scene* scene = scene_from(files, "game.pack#room", NULL, NULL);
    assert_int_equal(wits_scene_reload(scene, NULL), WITS_OK);
    assert_true(wits_world_index_count(wits_scene_world(scene)) > 0);
    wits_scene_destroy(scene);
}

TEST(files_are_identified_and_packed) {
    const char* paths[] = {"scenes/yard.yaml", "charts/lamp.scxml", "switch.yaml", "rocks.yaml", "levels/floor.obj"};
    const wits_entry_kind kinds[] = {WITS_ENTRY_SCENE, WITS_ENTRY_CHART, WITS_ENTRY_PUZZLE, WITS_ENTRY_WAVES,
                                     WITS_ENTRY_LEVEL};
    wits_pack_options options;
    wits_pack_options_init(&options);
    options.files = ARCHIVE(0);
    for (int i = 0; i < WITS_COUNT_OF(paths); i++) {
        assert_int_equal(wits_file_content_of(options.files, paths[i]), kinds[i]);
    }
    assert_int_equal(wits_file_format_of(options.files, "game.pack#room"), WITS_FILE_FORMAT_PACK);
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_pack_files(paths, WITS_COUNT_OF(paths), &options, bytes, NULL), WITS_OK);
    wits_pack* pack = wits_pack_open(wits_buffer_bytes(bytes), wits_buffer_size(bytes), NULL, NULL);
    assert_int_equal(wits_pack_count(pack), WITS_COUNT_OF(paths) + 2); // With the scene's chart and level.
    wits_pack_destroy(pack);
    assert_int_equal(wits_pack_files((const char*[]){"game.pack"}, 1, &options, bytes, NULL), WITS_OK);
    wits_buffer_destroy(bytes);
}

TEST(path_queries) {
    wits_path_queries* queries =
        wits_load_path_queries(ARCHIVE("a.csv", "sx,sz,gx,gz\n1,2,3,4\n", 0), "a.csv", false, NULL, NULL);
    assert_true(queries && queries->count == 1 && queries->items[0].goal.z == 4);
    wits_path_queries_destroy(queries);
}

TEST(a_file_that_the_archive_lacks_is_not_taken_from_the_disk) {
    wits_error error;
    write_file("real.yaml", "chart: real\nstates: {a: {}}\n");
    assert_null(chart_from(ARCHIVE("outer.yaml", "chart: outer\nstates:\n  a: {include: real.yaml}\n", 0), "outer.yaml",
                           &error));
    assert_true(error.status == WITS_IO && error.line == 3);
    assert_string_equal(error.file, "outer.yaml");
    assert_string_equal(error.message, "real.yaml: cannot open it: it is not among the game's files");
    assert_null(chart_from(&(wits_files){0}, "real.yaml", &error));
    assert_contains(error.message, "has no 'open'");
}

TEST(errors_point_into_the_archived_file) {
    wits_error error;
    assert_null(chart_from(ARCHIVE(0), "charts/lost.yaml", &error));
    assert_contains(error.message, "the file is empty");
    assert_null(scene_from(ARCHIVE("levels/yard.map", "...\n.\xFF.\n", 0), "scenes/yard.yaml", NULL, &error));
    assert_contains(error.file, "levels/yard.map");
    assert_contains(error.message, "not UTF-8");
    assert_true(error.line == 2 && error.column == 2);
}

static uint64_t load_yard(counting_allocator* counter) {
    wits_scene* scene = NULL;
    PERSIST((scene = scene_from(ARCHIVE(0), "scenes/yard.yaml", &counter->allocator, &starved)) != NULL);
    uint64_t hash = wits_world_hash(wits_scene_world(scene));
    wits_scene_destroy(scene);
    return hash;
}

TEST(any_allocation_may_fail) {
    refuse_each_allocation(load_yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(charts_of_every_format),
        cmocka_unit_test(puzzles_and_waves),
        cmocka_unit_test(levels_of_every_format_with_their_tilesets_and_templates),
        cmocka_unit_test(a_scene_is_checked_and_reloaded_through_its_own_copy_of_the_callbacks),
        cmocka_unit_test(a_packed_scene_finds_its_parts_and_reloads),
        cmocka_unit_test(files_are_identified_and_packed),
        cmocka_unit_test(path_queries),
        cmocka_unit_test(a_file_that_the_archive_lacks_is_not_taken_from_the_disk),
        cmocka_unit_test(errors_point_into_the_archived_file),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
