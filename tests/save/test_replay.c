// Recordings, from C and from the command.
#include "support/support.h"
#include "support/world/busy_scene.h"

#include <wits/replay.h>

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TICKS = 200
};

// The input of a tick is the seed that the game meddles by.
static uint64_t record_bustle(wits_buffer* bytes) {
    wits_scene* scene = open_bustle(false, NULL);
    wits_world* world = wits_scene_world(scene);
    wits_recorder* recorder = wits_recorder_create("run.rec", NULL, NULL);
    meddler game = {0};
    assert_int_equal(wits_recorder_tick(recorder, world, NULL, 0, NULL), WITS_INVALID);
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 60 == 0) {
            assert_int_equal(wits_recorder_keyframe(recorder, world, &game, sizeof game, NULL), WITS_OK);
        }
        game.seed = (uint64_t)tick * 7 % 13;
        meddle(&game, scene);
        step_bustle(&game, scene);
        assert_int_equal(wits_recorder_tick(recorder, world, &game.seed, sizeof game.seed, NULL), WITS_OK);
    }
    assert_int_equal(wits_buffer_read_file(bytes, "run.rec", NULL), WITS_OK); // As after a crash: it is still open.
    uint64_t hash = wits_world_hash(world);
    wits_recorder_destroy(recorder);
    wits_scene_destroy(scene);
    return hash;
}

// Returns the tick that first differs, or 0. At `slip` the game nudges agent 20, which the recorded one did not.
static int replay_from(wits_replay* replay, wits_scene* scene, int tick, int slip, int* agent, wits_error* error) {
    wits_world* world = wits_scene_world(scene);
    const wits_moment* moment = wits_replay_seek(replay, world, tick, WITS_FIT_EXACT, NULL);
    meddler game;
    assert_true(moment && moment->tick == tick / 60 * 60 && moment->size == sizeof game);
    memcpy(&game, moment->bytes, sizeof game);
    while ((moment = wits_replay_next(replay))) {
        assert_int_equal(moment->elapsed, WITS_SECOND / 30);
        memcpy(&game.seed, moment->bytes, sizeof game.seed);
        meddle(&game, scene);
        step_bustle(&game, scene);
        if (moment->tick == slip) {
            wits_crowd_warp(wits_world_crowd(world), wits_world_agent_at(world, 20), (wits_vec3){1, 0, 1});
        }
        if (wits_replay_check(replay, world, agent, error)) {
            return moment->tick;
        }
    }
    return 0;
}

TEST(a_replay_comes_to_the_same_from_any_keyframe_or_says_where_it_parts) {
    wits_buffer* bytes = wits_buffer_create(NULL, NULL);
    uint64_t hash = record_bustle(bytes);
    wits_replay* replay = wits_replay_open(wits_buffer_bytes(bytes), wits_buffer_size(bytes), NULL, NULL);
    assert_int_equal(wits_replay_tick_count(replay), TICKS);
    wits_scene* scene = open_bustle(false, NULL);
    for (int tick = 130; tick >= 0; tick -= 65) {
        assert_int_equal(replay_from(replay, scene, tick, 0, NULL, NULL), 0);
        assert_true(wits_world_hash(wits_scene_world(scene)) == hash);
    }
    int agent = 0;
    wits_error error;
    assert_int_equal(replay_from(replay, scene, 0, 7, &agent, &error), 7);
    assert_int_equal(agent, 20);
    assert_string_equal(error.message, "the replay desyncs at tick 7, in agent 20 (zombie)");
    wits_scene_destroy(scene);
    wits_replay_destroy(replay);
    wits_buffer_destroy(bytes);
}

TEST(one_that_was_cut_off_keeps_its_whole_ticks_and_a_damaged_one_is_refused) {
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    record_bustle(buffer);
    uint8_t* bytes = (uint8_t*)wits_buffer_bytes(buffer);
    size_t size = wits_buffer_size(buffer);
    wits_replay* replay = wits_replay_open(bytes, size - 5, NULL, NULL);
    assert_int_equal(wits_replay_tick_count(replay), TICKS - 1);
    assert_true(wits_replay_is_cut_short(replay));
    wits_replay_destroy(replay);
    replay = wits_replay_open(bytes, size, NULL, NULL);
    assert_false(wits_replay_is_cut_short(replay));
    wits_replay_destroy(replay);
    wits_error error;
    assert_null(wits_replay_open(bytes, 100, NULL, &error));
    assert_contains(error.message, "cut short");
    bytes[size - 20] ^= 1;
    assert_null(wits_replay_open(bytes, size, NULL, &error));
    assert_contains(error.message, "damaged");
    wits_buffer_destroy(buffer);
}

TEST(one_whose_end_is_zeros_keeps_its_whole_ticks) {
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    record_bustle(buffer);
    size_t size = wits_buffer_size(buffer);
    uint8_t* bytes = calloc(size + 4096, 1);
    memcpy(bytes, wits_buffer_bytes(buffer), size);
    for (size_t written = size; written > size - 300; bytes[--written] = 0) {
        wits_replay* cut = wits_replay_open(bytes, written, NULL, NULL);
        for (size_t zeros = 1; zeros <= 4096; zeros *= 64) {
            wits_replay* padded = wits_replay_open(bytes, written + zeros, NULL, NULL);
            assert_true(wits_replay_is_cut_short(padded));
            assert_in_range(wits_replay_tick_count(padded), wits_replay_tick_count(cut),
                            written == size ? TICKS : TICKS - 1);
            wits_replay_destroy(padded);
        }
        wits_replay_destroy(cut);
    }
    bytes[size + 4095] = 1;
    assert_null(wits_replay_open(bytes, size + 4096, NULL, NULL));
    free(bytes);
    wits_buffer_destroy(buffer);
}

TEST(a_full_disk_is_an_error_for_every_later_tick) {
    wits_scene* scene = open_bustle(false, NULL);
    wits_recorder* recorder = wits_recorder_create("/dev/full", NULL, NULL);
    assert_int_equal(wits_recorder_keyframe(recorder, wits_scene_world(scene), NULL, 0, NULL), WITS_IO);
    assert_int_equal(wits_recorder_tick(recorder, wits_scene_world(scene), NULL, 0, NULL), WITS_IO);
    wits_recorder_destroy(recorder);
    wits_scene_destroy(scene);
}

#define WATCH "run " WITS_CONTENT "/watch.yaml "

TEST(the_command_finds_what_an_edit_changes) {
    assert_int_equal(run_wits(WATCH "--seconds 40 --record a.rec")->status, 0);
    const command_result* result = run_wits(WATCH "--replay a.rec --json");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "\"time\": 40, \"differs\": null");
    result = run_wits(WATCH "--replay a.rec --set doubt_time=2 --json");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, ", \"agent\": 0}");
    assert_contains(result->err, "a.rec: error: the replay desyncs at tick");
}

TEST(the_command_goes_on_from_a_save_and_says_how_to_load_an_edited_one) {
    assert_int_equal(run_wits(WATCH "--seconds 2 --save a.save")->status, 0);
    assert_contains(run_wits(WATCH "--seconds 1 --load a.save --trace -")->out, "{\"tick\": 61, \"time\": 2.0333");
    const command_result* result = run_wits(WATCH "--load a.save --set leash=5");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "a.save: error: the chart 'sentry'");
    assert_contains(result->err, "--edited");
    assert_int_equal(run_wits(WATCH "--load a.save --set leash=5 --edited")->status, 0);
    assert_int_equal(run_wits(WATCH "--seconds 0 --save scene.yaml")->status, 2);
    assert_int_equal(run_wits(WATCH "--seconds 0 --save nowhere/a.save")->status, 2);
}

TEST(an_edit_to_the_variables_shows_only_when_one_differs) {
#define COUNTER(vars, step) \
    "chart: c\nvars: {" vars "}\nstates: {s: {transitions: [{every: 1, when: n > 0, do: [n += " step "]}]}}\n"
    write_file("s.yaml",
               "scene: s\nlevel: {rows: [...]}\nkinds: {k: {chart: c.yaml}}\nagents: [{kind: k, count: 1}]\n");
    write_file("c.yaml", COUNTER("n: 1000000000, m: 2", "1"));
    assert_int_equal(run_wits("run s.yaml --seconds 2 --record a.rec")->status, 0);
    write_file("c.yaml", COUNTER("m: 2, added: 3, n: 1000000000", "1"));
    assert_int_equal(run_wits("run s.yaml --replay a.rec")->status, 0);
    write_file("c.yaml", COUNTER("n: 1000000000, m: 2", "2"));
    assert_contains(run_wits("run s.yaml --replay a.rec")->err, "at tick 30,");
}

TEST(a_damaged_head_is_not_taken_for_the_end) {
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    record_bustle(buffer);
    uint8_t* bytes = (uint8_t*)wits_buffer_bytes(buffer);
    size_t second_frame = bytes[12] | (size_t)bytes[13] << 8 | (size_t)bytes[14] << 16;
    for (size_t at = second_frame; at < second_frame + 16; at++) {
        wits_error error;
        bytes[at] ^= 1;
        assert_null(wits_replay_open(bytes, wits_buffer_size(buffer), NULL, &error));
        assert_contains(error.message, "damaged");
        bytes[at] ^= 1;
    }
    wits_buffer_destroy(buffer);
}

TEST(a_load_at_another_rate_runs_for_as_long_as_it_is_told) {
    assert_int_equal(run_wits(WATCH "--seconds 2.5 --save a.save")->status, 0);
    assert_contains(run_wits(WATCH "--seconds 1 --hz 1 --load a.save --json")->out, "\"time\": 3.5}");
}

TEST(the_command_writes_over_nothing_that_it_reads_and_refuses_before_it_runs) {
    assert_int_equal(run_wits("pack " WITS_CONTENT "/watch.yaml --output w.pack")->status, 0);
    assert_int_equal(run_wits("run w.pack --seconds 0 --save a.save")->status, 0);
    static const char* const mistakes[] = {"--save w.pack", "--record w.pack", "--load a.save --record ./a.save",
                                           "--save -",      "--record -",      "--save nowhere/a.save",
                                           "--save .",      "--edited"};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const command_result* result = run_wits("run w.pack --seconds 0.1 --trace - %s", mistakes[i]);
        assert_int_equal(result->status, 2);
        assert_string_equal(result->out, "");
    }
    assert_int_equal(run_wits("run w.pack --seconds 0 --load a.save --save a.save")->status, 0);
}

TEST(the_command_says_that_a_recording_was_cut_short) {
    assert_int_equal(run_wits(WATCH "--seconds 1 --hz 60 --record cut.rec")->status, 0);
    const command_result* result = run_wits(WATCH "--replay cut.rec --json");
    assert_string_equal(result->err, "");
    assert_null(strstr(result->out, "cut_short"));
    struct stat facts;
    assert_int_equal(stat("cut.rec", &facts) || truncate("cut.rec", facts.st_size - 5), 0);
    result = run_wits(WATCH "--replay cut.rec --json");
    assert_int_equal(result->status, 0);
    assert_contains(result->err, "cut.rec: warning: the recording was cut short after tick 59,");
    assert_contains(result->out, "\"cut_short\": true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_comes_to_the_same_from_any_keyframe_or_says_where_it_parts),
        cmocka_unit_test(one_that_was_cut_off_keeps_its_whole_ticks_and_a_damaged_one_is_refused),
        cmocka_unit_test(one_whose_end_is_zeros_keeps_its_whole_ticks),
        cmocka_unit_test(a_full_disk_is_an_error_for_every_later_tick),
        cmocka_unit_test(the_command_finds_what_an_edit_changes),
        cmocka_unit_test(the_command_goes_on_from_a_save_and_says_how_to_load_an_edited_one),
        cmocka_unit_test(an_edit_to_the_variables_shows_only_when_one_differs),
        cmocka_unit_test(a_damaged_head_is_not_taken_for_the_end),
        cmocka_unit_test(a_load_at_another_rate_runs_for_as_long_as_it_is_told),
        cmocka_unit_test(the_command_writes_over_nothing_that_it_reads_and_refuses_before_it_runs),
        cmocka_unit_test(the_command_says_that_a_recording_was_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
