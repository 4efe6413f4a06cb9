// A format-1 recording of the arena, which every release must open whole.
#include "arena/model.h"
#include "inspector/model_timeline.h"
#include "support/support.h"

#define FORMAT_1 WITS_FIXTURES "/format_1/"

// In it the player clicks the ground in the guards' yard. So the arena's level, and its input's bytes, may not change.
TEST(a_recording_of_the_arena_opens_and_its_input_means_what_it_did) {
    arena_model* model = arena_model_create(WITS_CONTENT, 5, NULL);
    timeline past;
    wits_error error = {0};
    timeline_open(&past, (simulation){model->scene, model->path, .game = model, arena_model_tick}, FORMAT_1 "arena.rec",
                  &error);
    assert_string_equal(error.message, "");
    assert_true(timeline_seek(&past, timeline_last(&past), &error) && past.now == 321);
    assert_near(arena_position(model, model->hero).z, 25, 3);
    timeline_close(&past);
    arena_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_of_the_arena_opens_and_its_input_means_what_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
