// Packs from C, on the kept pack of format 1 and on its entries in the present format.
#include "support/nav/grids.h"
#include "support/pack_reader.h"
#include "support/support.h"

#include <wits/wits.h>

#include "pack/pack.h"

#include <stdlib.h>

#include "fixtures/pack_format_1.inc"

enum {
    HEAD_SIZE = 16,
    CHECKSUM_SIZE = 8,
};

static wits_pack* open_fixture(void) {
    wits_error error = {0};
    wits_pack* pack = wits_pack_open(format_1, sizeof format_1, NULL, &error);
    assert_string_equal(error.message, "");
    return pack;
}

// -1 on failure.
static double path_length(wits_level* level, float radius, wits_vec3 from, wits_vec3 to, wits_error* error) {
    const wits_mesh* mesh = wits_level_mesh(level, radius, error);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    const wits_path* path = mesh ? wits_find_path(finder, mesh, from, to, error) : NULL;
    double length = path ? path->length : -1;
    wits_path_finder_destroy(finder);
    return length;
}

static wits_status run_for(wits_scene* scene, int ticks, wits_error* error) {
    wits_status status = WITS_OK;
    for (int tick = 0; !status && tick < ticks; tick++) {
        status = wits_world_step(wits_scene_world(scene), WITS_SECOND / 10, error);
    }
    return status;
}

TEST(a_pack_of_format_1_lists_its_entries) {
    wits_pack* pack = open_fixture();
    assert_int_equal(wits_pack_count(pack), 7);
    assert_string_equal(wits_pack_name(pack, 1), "walker");
    assert_int_equal(wits_pack_kind(pack, 1), WITS_ENTRY_CHART);
    assert_string_equal(wits_pack_name(pack, 6), "ramp");
    assert_int_equal(wits_pack_kind(pack, 6), WITS_ENTRY_LEVEL);
    assert_null(wits_pack_name(pack, 7));
    assert_null(wits_pack_name(pack, -1));
    wits_pack_destroy(pack);
}

TEST(its_chart_puzzle_and_waves_take_overrides_and_outlive_it) {
    wits_pack* pack = open_fixture();
    wits_chart_options chart_options;
    wits_chart_options_init(&chart_options);
    chart_options.overrides = &(wits_override){.name = "pace", .text = "0.25"};
    chart_options.override_count = 1;
    wits_waves_options waves_options;
    wits_waves_options_init(&waves_options);
    waves_options.overrides = &(wits_override){.name = "most", .text = "5"};
    waves_options.override_count = 1;
    wits_chart* chart = wits_pack_chart(pack, NULL, &chart_options, NULL);
    wits_waves* waves = wits_pack_waves(pack, "rocks", &waves_options, NULL);
    wits_puzzle* puzzle = wits_pack_puzzle(pack, NULL, NULL, NULL);
    wits_pack_destroy(pack);

    assert_near(wits_chart_value(chart, WITS_PARAM, wits_chart_find(chart, WITS_PARAM, "pace", NULL), 0), 0.25, 0);
    assert_true(wits_chart_find(chart, WITS_STATE, "ready/lit", NULL) >= 0);
    assert_int_equal(wits_waves_trial_count(waves, 1, 2, NULL), 5);
    assert_int_equal(wits_waves_trial_count(waves, 1, 3, NULL), 7);
    uint64_t state[4] = {0};
    wits_puzzle_start(puzzle, state);
    wits_puzzle_play(puzzle, state, wits_puzzle_find_move(puzzle, "add", (int[]){2}, 1, NULL), NULL);
    assert_int_equal(wits_puzzle_get(puzzle, state, 0, 0), 2);
    wits_chart_destroy(chart);
    wits_waves_destroy(waves);
    wits_puzzle_destroy(puzzle);
}

TEST(its_levels_have_their_shapes_indexes_and_radii) {
    wits_pack* pack = open_fixture();
    wits_level* cell = wits_pack_level(pack, "cell", NULL, NULL);
    wits_level* ramp = wits_pack_level(pack, "ramp", NULL, NULL);
    wits_pack_destroy(pack);
    assert_true(has_index(cell, 0));
    assert_near(path_length(cell, 0, (wits_vec3){0.5f, 0, 1.5f}, (wits_vec3){2.5f, 0, 1.5f}, NULL), 2.41421, 1e-4);
    assert_non_null(wits_level_mesh(cell, 0.123f, NULL));

    int corner_count = 0;
    assert_near(path_length(ramp, 0.4f, (wits_vec3){1, 0, 2}, (wits_vec3){7, 1, 2}, NULL), 6, 1e-4);
    assert_non_null(wits_level_triangles(ramp, &corner_count));
    assert_int_equal(corner_count, 12);
    assert_non_null(wits_level_mesh(ramp, 0, NULL));
    assert_near(path_length(ramp, 0.5f, (wits_vec3){1, 0, 2}, (wits_vec3){7, 1, 2}, NULL), 6, 1e-4);
    wits_level_destroy(cell);
    wits_level_destroy(ramp);
}

TEST(its_scene_runs_and_takes_another_level) {
    wits_pack* pack = open_fixture();
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.level = "ramp";
    wits_scene* scene = wits_pack_scene(pack, NULL, NULL, NULL);
    wits_scene* moved = wits_pack_scene(pack, "room", &options, NULL);
    wits_pack_destroy(pack);
    assert_non_null(wits_level_triangles(wits_scene_level(moved), NULL));
    assert_true(wits_level_is_on(wits_scene_level(scene), wits_scene_door(scene, "gate")));
    assert_int_equal(run_for(scene, 100, NULL), WITS_OK);
    wits_world* world = wits_scene_world(scene);
    assert_near(wits_crowd_position(wits_world_crowd(world), wits_world_agent_at(world, 0)).x, 5, 1);
    wits_error error;
    assert_int_equal(wits_scene_reload(scene, &error), WITS_INVALID);
    assert_contains(error.message, "no files to reload");
    wits_scene_destroy(scene);
    wits_scene_destroy(moved);
}

TEST(a_wrong_name_gets_the_nearest_and_no_name_needs_one_entry) {
    wits_pack* pack = open_fixture();
    wits_error error;
    assert_null(wits_pack_level(pack, "rmap", NULL, &error));
    assert_contains(error.message, "unknown level 'rmap'; did you mean 'ramp'?");
    assert_null(wits_pack_chart(pack, "count", NULL, &error));
    assert_contains(error.message, "unknown chart 'count'");
    assert_null(wits_pack_level(pack, NULL, NULL, &error));
    assert_contains(error.message, "more than one level");
    assert_null(wits_pack_scene(NULL, NULL, NULL, &error));
    assert_contains(error.message, "there is no pack");
    assert_null(wits_pack_puzzle(pack, "x", NULL, NULL));
    wits_pack_destroy(pack);
}

TEST(every_cut_and_every_changed_byte_is_refused) {
    wits_error error;
    for (size_t size = 0; size < sizeof format_1; size++) {
        uint8_t* bytes = malloc(size + 1);
        assert_null(wits_pack_open(memcpy(bytes + 1, format_1, size), size, NULL, &error));
        assert_contains(error.message, size == 0 ? "empty" : size < 8 ? "not a pack" : "cut short");
        free(bytes);
    }
    uint8_t bytes[sizeof format_1];
    for (size_t i = 0; i < sizeof bytes; i++) {
        memcpy(bytes, format_1, sizeof bytes);
        bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_null(wits_pack_open(bytes, sizeof bytes, NULL, &error));
        assert_int_equal(error.status, WITS_INVALID);
    }
}

static void forge(uint8_t bytes[sizeof format_1], size_t at, uint8_t value) {
    memcpy(bytes, format_1, sizeof format_1);
    bytes[at] = value;
    uint64_t sum = wits_checksum(bytes, sizeof format_1 - CHECKSUM_SIZE);
    for (size_t i = 0; i < CHECKSUM_SIZE; i++) {
        bytes[sizeof format_1 - CHECKSUM_SIZE + i] = (uint8_t)(sum >> 8 * i);
    }
}

TEST(a_later_format_is_refused_by_its_number) {
    uint8_t bytes[sizeof format_1];
    forge(bytes, 8, 99);
    wits_error error;
    assert_null(wits_pack_open(bytes, sizeof bytes, NULL, &error));
    assert_contains(error.message, "format 99");
}

static bool use_level(const wits_pack* pack, const char* name, const wits_allocator* allocator, wits_error* error) {
    wits_level* level = wits_pack_level(pack, name, allocator, error);
    bool is_used = level && path_length(level, 0, (wits_vec3){0.5f, 0, 1.5f}, (wits_vec3){2.5f, 0, 1.5f}, error) >= 0 &&
                   path_length(level, 0.4f, (wits_vec3){0.5f, 0, 1.5f}, (wits_vec3){7, 1, 2}, error) >= 0;
    wits_level_destroy(level);
    return is_used;
}

static bool use_scene(const wits_pack* pack, const char* name, const wits_allocator* allocator, wits_error* error) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = allocator;
    wits_scene* scene = wits_pack_scene(pack, name, &options, error);
    bool is_used = scene && !run_for(scene, 4, error);
    wits_scene_destroy(scene);
    return is_used;
}

static bool use_entry(const wits_pack* pack, int entry, const wits_allocator* allocator, wits_error* error) {
    const char* name = wits_pack_name(pack, entry);
    wits_entry_kind kind = wits_pack_kind(pack, entry);
    wits_chart_options chart_options;
    wits_puzzle_options puzzle_options;
    wits_waves_options waves_options;
    wits_chart_options_init(&chart_options);
    wits_puzzle_options_init(&puzzle_options);
    wits_waves_options_init(&waves_options);
    chart_options.allocator = puzzle_options.allocator = waves_options.allocator = allocator;
    wits_chart* chart = kind == WITS_ENTRY_CHART ? wits_pack_chart(pack, name, &chart_options, error) : NULL;
    wits_puzzle* puzzle = kind == WITS_ENTRY_PUZZLE ? wits_pack_puzzle(pack, name, &puzzle_options, error) : NULL;
    wits_waves* waves = kind == WITS_ENTRY_WAVES ? wits_pack_waves(pack, name, &waves_options, error) : NULL;
    bool is_used = chart || puzzle || waves || (kind == WITS_ENTRY_LEVEL && use_level(pack, name, allocator, error)) ||
                   (kind == WITS_ENTRY_SCENE && use_scene(pack, name, allocator, error));
    wits_chart_destroy(chart);
    wits_puzzle_destroy(puzzle);
    wits_waves_destroy(waves);
    return is_used;
}

// Up to the first failure, which must leave nothing allocated. It destroys the pack, which may be NULL.
static bool use_and_destroy(wits_pack* pack, counting_allocator* counter, wits_error* error) {
    bool is_used = pack != NULL;
    for (int i = 0; is_used && i < wits_pack_count(pack); i++) {
        is_used = use_entry(pack, i, &counter->allocator, error);
    }
    wits_pack_destroy(pack);
    assert_int_equal(counter->live_bytes, 0);
    return is_used;
}

static bool use_everything(const uint8_t* bytes, counting_allocator* counter, wits_error* error) {
    *error = (wits_error){0};
    return use_and_destroy(wits_pack_open(bytes, sizeof format_1, &counter->allocator, error), counter, error);
}

TEST(forged_bytes_with_a_right_checksum_work_or_give_a_reason) {
    uint8_t bytes[sizeof format_1];
    int refusals = 0;
    for (size_t at = HEAD_SIZE; at < sizeof bytes - CHECKSUM_SIZE; at++) {
        const uint8_t values[] = {(uint8_t)(format_1[at] ^ 2), format_1[at] ? 0 : 1, at % 2 ? 0x7F : 0xFF};
        for (int i = 0; i < WITS_COUNT_OF(values); i++) {
            forge(bytes, at, values[i]);
            counting_allocator counter;
            counting_allocator_init(&counter, 0);
            wits_error error;
            if (!use_everything(bytes, &counter, &error)) {
                assert_true(error.status != WITS_OK && error.message[0]);
                refusals++;
            }
        }
    }
    assert_true(refusals > (int)sizeof bytes / 2);
}

TEST(every_allocation_may_fail) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_error error;
    assert_true(use_everything(format_1, &counter, &error));
    for (int call = counter.calls; call > 0; call--) {
        counting_allocator_init(&counter, call);
        if (!use_everything(format_1, &counter, &error)) {
            assert_int_equal(error.status, WITS_NO_MEMORY);
        }
    }
}

// The caller destroys it.
static wits_buffer* fixture_written_again(void) {
    wits_pack* pack = open_fixture();
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_pack_write(pack, buffer, NULL), WITS_OK);
    wits_pack_destroy(pack);
    return buffer;
}

static pack_reader reader_of(const wits_buffer* buffer) {
    return (pack_reader){.bytes = wits_buffer_bytes(buffer), .size = wits_buffer_size(buffer)};
}

static bool use_on_demand(pack_reader* reader, int refused_allocation, wits_error* error) {
    counting_allocator counter;
    counting_allocator_init(&counter, refused_allocation);
    *error = (wits_error){0};
    return use_and_destroy(open_on_demand(reader, &counter.allocator, error), &counter, error);
}

TEST(a_pack_that_is_read_on_demand_reads_only_what_is_used) {
    wits_buffer* buffer = fixture_written_again();
    pack_reader reader = reader_of(buffer);
    wits_pack* pack = open_on_demand(&reader, NULL, NULL);
    size_t contents_size = reader.size;
    for (int i = 0; i < wits_pack_count(pack); i++) {
        contents_size -= wits_pack_size(pack, i);
    }
    assert_int_equal(reader.bytes_read, HEAD_SIZE + contents_size);
    reader.bytes_read = 0;
    assert_true(use_entry(pack, 1, NULL, NULL));
    assert_int_equal(reader.bytes_read, wits_pack_size(pack, 1));
    wits_pack_destroy(pack);
    wits_error error;
    assert_true(use_on_demand(&reader, 0, &error));
    assert_true(use_on_demand(&(pack_reader){.bytes = format_1, .size = sizeof format_1}, 0, &error));
    wits_buffer_destroy(buffer);
}

TEST(a_cut_is_found_on_opening_and_a_changed_byte_no_later_than_on_use) {
    wits_buffer* buffer = fixture_written_again();
    uint8_t* bytes = buffer->bytes.items;
    size_t size = wits_buffer_size(buffer);
    wits_error error;
    for (size_t i = 0; i < size; i++) {
        const char* reason = i == 0 ? "empty" : i < 8 ? "not a pack" : "cut short";
        assert_null(wits_pack_open(bytes, i, NULL, &error));
        assert_contains(error.message, reason);
        assert_null(open_on_demand(&(pack_reader){.bytes = bytes, .size = i}, NULL, &error));
        assert_contains(error.message, reason);
        bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_null(wits_pack_open(bytes, size, NULL, NULL));
        assert_false(use_on_demand(&(pack_reader){.bytes = bytes, .size = size}, 0, &error));
        assert_int_equal(error.status, WITS_INVALID);
        bytes[i] ^= (uint8_t)(1 << i % 8);
    }
    assert_true(WITS_PUSH(&buffer->allocator, buffer->bytes, 0));
    assert_null(wits_pack_open(wits_buffer_bytes(buffer), size + 1, NULL, &error));
    assert_contains(error.message, "something follows its end");
    wits_buffer_destroy(buffer);
}

TEST(every_read_and_every_allocation_for_one_may_fail) {
    wits_buffer* buffer = fixture_written_again();
    pack_reader reader = reader_of(buffer);
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_error error;
    assert_true(use_and_destroy(open_on_demand(&reader, &counter.allocator, &error), &counter, &error));
    for (int call = reader.calls; call > 0; call--) {
        assert_false(use_on_demand(&(pack_reader){reader.bytes, reader.size, .refuse_call = call}, 0, &error));
        assert_int_equal(error.status, WITS_IO);
        assert_contains(error.message, "cannot read");
    }
    for (int call = counter.calls; call > 0; call--) {
        assert_true(use_on_demand(&reader, call, &error) || error.status == WITS_NO_MEMORY);
    }
    wits_buffer_destroy(buffer);
}

TEST(a_pack_on_the_disk_outlives_the_replacing_of_its_file) {
    wits_buffer* buffer = fixture_written_again();
    assert_int_equal(wits_buffer_write_file(buffer, "kept.pack", NULL), WITS_OK);
    wits_pack* pack = wits_pack_open_file("kept.pack", NULL, NULL);
    assert_int_equal(wits_buffer_assign(buffer, "other", 5, NULL), WITS_OK);
    assert_int_equal(wits_buffer_write_file(buffer, "kept.pack", NULL), WITS_OK);
    assert_true(use_entry(pack, 6, NULL, NULL));
    wits_pack_destroy(pack);
    wits_error error;
    assert_null(wits_pack_open_file("kept.pack", NULL, &error));
    assert_contains(error.message, "not a pack");
    assert_string_equal(error.file, "kept.pack");
    assert_null(wits_pack_open_file("absent.pack", NULL, &error));
    assert_int_equal(error.status, WITS_IO);
    wits_buffer_destroy(buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_of_format_1_lists_its_entries),
        cmocka_unit_test(its_chart_puzzle_and_waves_take_overrides_and_outlive_it),
        cmocka_unit_test(its_levels_have_their_shapes_indexes_and_radii),
        cmocka_unit_test(its_scene_runs_and_takes_another_level),
        cmocka_unit_test(a_wrong_name_gets_the_nearest_and_no_name_needs_one_entry),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused),
        cmocka_unit_test(a_later_format_is_refused_by_its_number),
        cmocka_unit_test(forged_bytes_with_a_right_checksum_work_or_give_a_reason),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_pack_that_is_read_on_demand_reads_only_what_is_used),
        cmocka_unit_test(a_cut_is_found_on_opening_and_a_changed_byte_no_later_than_on_use),
        cmocka_unit_test(every_read_and_every_allocation_for_one_may_fail),
        cmocka_unit_test(a_pack_on_the_disk_outlives_the_replacing_of_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
