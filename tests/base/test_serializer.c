// The serializer's hashing mode. tests/save covers writing and reading.
#include "support/support.h"

#include "base/serialize/save.h"

typedef struct sample {
    int count;
    wits_vec3 position;
    wits_time time;
    double weight;
    const char* name;
    uint8_t state;
    bool is_on;
    bool has_extra;
    uint32_t extra;
    int hint;
} sample;

static void serialize_extra(wits_serializer* stream, void* context) {
    wits_serialize_u32(stream, &((sample*)context)->extra);
}

static void serialize_sample(wits_serializer* stream, sample* value) {
    wits_serialize_int(stream, &value->count, -9, 9);
    wits_serialize_time(stream, &value->time);
    wits_serialize_vec3(stream, &value->position);
    wits_serialize_double(stream, &value->weight);
    wits_serialize_text(stream, &value->name);
    wits_serialize_byte(stream, &value->state, 9);
    wits_serialize_bool(stream, &value->is_on);
    WITS_UNHASHED(stream, wits_serialize_int(stream, &value->hint, 0, 9));
    wits_serialize_section(stream, WITS_SECTION_LEVEL_CHANGES, value->has_extra, serialize_extra, value);
}

static uint64_t hash_of(const sample* value) {
    wits_serializer stream = wits_serializer_hashing(0);
    serialize_sample(&stream, (sample*)value);
    assert_int_equal(stream.status, WITS_OK);
    return wits_serializer_hash(&stream);
}

// They lie in read-only memory, so a write would crash.
static const sample samples[] = {
    {0},
    {.count = 1},
    {.count = -1},
    {.time = 1},
    {.time = INT64_C(1) << 40},
    {.position = {1, 0, 0}},
    {.position = {0, 1, 0}},
    {.position = {0, 0, 1}},
    {.weight = 1},
    {.name = ""},
    {.name = "guard"},
    {.name = "guarD"},
    {.state = 1},
    {.is_on = true},
    {.has_extra = true},
    {.has_extra = true, .extra = 1},
};

TEST(each_field_changes_the_hash) {
    for (int i = 0; i < WITS_COUNT_OF(samples); i++) {
        for (int j = 0; j < i; j++) {
            assert_true(hash_of(&samples[i]) != hash_of(&samples[j]));
        }
    }
}

TEST(an_unhashed_field_is_still_saved) {
    sample written = {.count = 3, .name = "guard", .hint = 7};
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    wits_serializer writer = wits_serializer_onto(buffer, NULL);
    serialize_sample(&writer, &written);

    sample read = {0};
    wits_serializer reader =
        wits_serializer_from(wits_buffer_bytes(buffer), wits_buffer_size(buffer), "sample", NULL, NULL);
    serialize_sample(&reader, &read);
    assert_int_equal(wits_serializer_close(&reader), WITS_OK);
    assert_int_equal(read.hint, 7);
    read.hint = 2;
    assert_true(hash_of(&read) == hash_of(&written));
    wits_buffer_destroy(buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_changes_the_hash),
        cmocka_unit_test(an_unhashed_field_is_still_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
