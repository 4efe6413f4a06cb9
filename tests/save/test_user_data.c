// The game's own bytes and its value for each agent, through saves, snapshots and a recorder with a callback.
#include "support/support.h"

#include "base/serialize/save.h"

#include <wits/wits.h>

#include <string.h>

typedef struct hall {
    wits_level* level;
    wits_world* world;
    wits_agent_id agents[3];
    wits_buffer* save;
} hall;

static hall open_hall(const wits_allocator* allocator) {
    static const char* const rows[] = {"........", "........", "........"};
    wits_world_options options;
    wits_world_options_init(&options);
    options.allocator = allocator;
    hall self = {.level = wits_level_from_rows(rows, 3, NULL, NULL), .save = wits_buffer_create(NULL, NULL)};
    PERSIST((self.world = wits_world_create(self.level, &options, &starved)));
    PERSIST(wits_world_add_kind(self.world, "hero", NULL, &starved) == 0);
    for (int i = 0; i < 3; i++) {
        wits_vec3 point = {1 + 2 * (float)i, 0, 1};
        PERSIST((self.agents[i] = wits_world_spawn(self.world, 0, point, NULL, &starved)).generation);
    }
    return self;
}

static void close_hall(hall* self) {
    wits_buffer_destroy(self->save);
    wits_world_destroy(self->world);
    wits_level_destroy(self->level);
}

static wits_status load(const hall* into, const wits_buffer* save, wits_error* error) {
    return wits_world_load(into->world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, error);
}

static void mark(const hall* self) {
    PERSIST(!wits_world_set_user_data(self->world, "Chapter 2", sizeof "Chapter 2", &starved));
    wits_world_set_user_value(self->world, self->agents[0], UINT64_MAX);
    wits_world_set_user_value(self->world, self->agents[2], 7);
}

static void overwrite_marks(const hall* self) {
    wits_world_set_user_data(self->world, "x", 2, NULL);
    for (int i = 0; i < 3; i++) {
        wits_world_set_user_value(self->world, self->agents[i], 99);
    }
}

static void assert_marked(const hall* self) {
    size_t size = 0;
    assert_string_equal(wits_world_user_data(self->world, &size), "Chapter 2");
    assert_int_equal(size, sizeof "Chapter 2");
    assert_true(wits_world_user_value(self->world, self->agents[0]) == UINT64_MAX);
    assert_int_equal(wits_world_user_value(self->world, self->agents[1]), 0);
    assert_int_equal(wits_world_user_value(self->world, self->agents[2]), 7);
}

static uint64_t save_and_snapshot(counting_allocator* counter) {
    hall self = open_hall(&counter->allocator);
    mark(&self);
    PERSIST(!wits_world_save(self.world, self.save, &starved));
    overwrite_marks(&self);
    PERSIST(!load(&self, self.save, &starved));
    assert_marked(&self);
    PERSIST(!wits_world_snapshot(self.world, self.save, &starved));
    overwrite_marks(&self);
    PERSIST(!wits_world_restore(self.world, self.save, &starved));
    assert_marked(&self);
    uint64_t hash = wits_world_hash(self.world);
    close_hall(&self);
    return hash;
}

TEST(both_survive_saves_and_snapshots_whichever_allocation_fails) {
    refuse_each_allocation(save_and_snapshot);
}

TEST(they_are_in_no_hash_and_take_no_bytes_when_empty) {
    hall plain = open_hall(NULL);
    hall marked = open_hall(NULL);
    mark(&marked);
    assert_true(wits_world_hash(plain.world) == wits_world_hash(marked.world));

    wits_world_save(plain.world, plain.save, NULL);
    assert_int_equal(load(&marked, plain.save, NULL), WITS_OK);
    assert_null(wits_world_user_data(marked.world, NULL));
    assert_int_equal(wits_world_user_value(marked.world, marked.agents[2]), 0);

    mark(&marked);
    wits_world_set_user_data(marked.world, NULL, 0, NULL);
    wits_world_set_user_value(marked.world, marked.agents[0], 0);
    wits_world_set_user_value(marked.world, marked.agents[2], 0);
    wits_world_save(marked.world, marked.save, NULL);
    assert_int_equal(wits_buffer_size(marked.save), wits_buffer_size(plain.save));
    assert_memory_equal(wits_buffer_bytes(marked.save), wits_buffer_bytes(plain.save), wits_buffer_size(plain.save));
    close_hall(&plain);
    close_hall(&marked);
}

TEST(a_new_agent_does_not_inherit_the_value_of_its_index) {
    hall self = open_hall(NULL);
    mark(&self);
    wits_world_remove(self.world, self.agents[2]);
    wits_agent_id next = wits_world_spawn(self.world, 0, (wits_vec3){5, 0, 1}, NULL, NULL);
    assert_int_equal(next.index, self.agents[2].index);
    assert_int_equal(wits_world_user_value(self.world, next), 0);
    close_hall(&self);
}

TEST(the_bytes_are_read_without_a_world) {
    hall self = open_hall(NULL);
    mark(&self);
    wits_world_save(self.world, self.save, NULL);
    const void* bytes = NULL;
    size_t size = 0;
    size_t whole = wits_buffer_size(self.save);
    assert_int_equal(wits_save_user_data(wits_buffer_bytes(self.save), whole, &bytes, &size, NULL), WITS_OK);
    assert_string_equal(bytes, "Chapter 2");
    assert_int_equal(size, sizeof "Chapter 2");

    wits_error error;
    assert_int_equal(wits_save_user_data(wits_buffer_bytes(self.save), whole - 1, &bytes, &size, &error), WITS_INVALID);
    assert_contains(error.message, "cut short");
    assert_null(bytes);

    wits_buffer_read_file(self.save, WITS_FIXTURES "/format_1/keep.save", NULL);
    assert_int_equal(
        wits_save_user_data(wits_buffer_bytes(self.save), wits_buffer_size(self.save), &bytes, &size, NULL), WITS_OK);
    assert_true(!bytes && size == 0);
    close_hall(&self);
}

// The save ends with the last agent's gap and value, the closing gap, and the checksum.
static wits_status load_with_last_gap(const hall* self, uint8_t gap, wits_error* error) {
    uint8_t* bytes = self->save->bytes.items;
    size_t end = wits_buffer_size(self->save) - 8;
    bytes[end - 3] = (uint8_t)(2 * gap);
    uint64_t checksum = wits_checksum(bytes, end);
    for (size_t i = 0; i < 8; i++) {
        bytes[end + i] = (uint8_t)(checksum >> 8 * i);
    }
    return load(self, self->save, error);
}

TEST(a_value_for_an_absent_agent_is_refused) {
    hall self = open_hall(NULL);
    mark(&self);
    wits_world_remove(self.world, self.agents[1]);
    wits_world_save(self.world, self.save, NULL);
    wits_error error;
    assert_int_equal(load_with_last_gap(&self, 1, &error), WITS_INVALID);
    assert_contains(error.message, "a section names no agent");
    assert_int_equal(load_with_last_gap(&self, 3, &error), WITS_INVALID);
    assert_contains(error.message, "out of range");
    assert_int_equal(load_with_last_gap(&self, 2, &error), WITS_OK);
    assert_marked(&self);
    close_hall(&self);
}

typedef struct tape {
    uint8_t bytes[4096];
    size_t size;
    int frames_left;
} tape;

static bool write_to_tape(const void* bytes, size_t size, void* context) {
    tape* self = context;
    if (self->frames_left-- <= 0 || size > sizeof self->bytes - self->size) {
        return false;
    }
    memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
    return true;
}

static wits_status record_two_ticks(const hall* self, wits_recorder* recorder, wits_error* error) {
    wits_status status = wits_recorder_keyframe(recorder, self->world, NULL, 0, error);
    for (int tick = 0; tick < 2; tick++) {
        wits_world_step(self->world, WITS_SECOND / 30, NULL);
        status = wits_recorder_tick(recorder, self->world, &tick, sizeof tick, error);
    }
    wits_recorder_destroy(recorder);
    return status;
}

TEST(a_callback_gets_the_bytes_of_the_file_and_keyframes_hold_both) {
    hall self = open_hall(NULL);
    hall twin = open_hall(NULL);
    mark(&self);
    mark(&twin);
    tape memory = {.frames_left = 3};
    assert_int_equal(record_two_ticks(&self, wits_recorder_create_with(write_to_tape, &memory, NULL, NULL), NULL),
                     WITS_OK);
    assert_int_equal(record_two_ticks(&twin, wits_recorder_create("run.rec", NULL, NULL), NULL), WITS_OK);
    wits_buffer_read_file(twin.save, "run.rec", NULL);
    assert_int_equal(wits_buffer_size(twin.save), memory.size);
    assert_memory_equal(wits_buffer_bytes(twin.save), memory.bytes, memory.size);

    overwrite_marks(&self);
    wits_replay* replay = wits_replay_open(memory.bytes, memory.size, NULL, NULL);
    assert_int_equal(wits_replay_tick_count(replay), 2);
    assert_non_null(wits_replay_seek(replay, self.world, 0, WITS_FIT_EXACT, NULL));
    assert_marked(&self);
    wits_replay_destroy(replay);
    close_hall(&self);
    close_hall(&twin);
}

TEST(a_callback_that_fails_is_not_called_again) {
    hall self = open_hall(NULL);
    tape memory = {.frames_left = 1};
    wits_error error;
    assert_int_equal(record_two_ticks(&self, wits_recorder_create_with(write_to_tape, &memory, NULL, NULL), &error),
                     WITS_IO);
    assert_contains(error.message, "could not write the recording");
    assert_int_equal(memory.frames_left, -1);
    close_hall(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_survive_saves_and_snapshots_whichever_allocation_fails),
        cmocka_unit_test(they_are_in_no_hash_and_take_no_bytes_when_empty),
        cmocka_unit_test(a_new_agent_does_not_inherit_the_value_of_its_index),
        cmocka_unit_test(the_bytes_are_read_without_a_world),
        cmocka_unit_test(a_value_for_an_absent_agent_is_refused),
        cmocka_unit_test(a_callback_gets_the_bytes_of_the_file_and_keyframes_hold_both),
        cmocka_unit_test(a_callback_that_fails_is_not_called_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
