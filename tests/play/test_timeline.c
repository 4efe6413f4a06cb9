// The inspector's timeline: going back, playing on, edits and recordings.
#include "common/basics.h"
#include "inspector/model_breaks.h"
#include "inspector/model_mind.h"
#include "play/small_game.h"
#include "support/nav/grids.h"

#include <wits/load_scene.h>

#include <stdio.h>

static void seek(timeline* past, int tick) {
    wits_error error;
    assert_true(timeline_seek(past, tick, &error));
    assert_int_equal(past->now, tick);
}

static int count_transitions(const timeline* past) {
    transition found[100];
    return history_find(&past->history, wits_world_agent_at(past->world, GUARD), past->now, found, 100);
}

// The player goes to and fro. Returns the hash at each tick, which the caller frees.
static uint64_t* play_to_and_fro(timeline* past, int ticks) {
    uint64_t* hashes = NEW(uint64_t, ticks + 1);
    hashes[0] = wits_world_hash(past->world);
    for (int tick = 1; tick <= ticks; tick++) {
        play_walkabout(past, 1, tick % 500 != 1 ? 0 : tick % 1000 == 1 ? 6 : 38);
        hashes[tick] = wits_world_hash(past->world);
    }
    return hashes;
}

TEST(any_tick_comes_back_as_it_was_with_its_looks_and_its_history) {
    timeline past = open_walkabout(NULL, sizeof(int));
    SCOPED uint64_t* hashes = play_to_and_fro(&past, 4000);
    int all = count_transitions(&past);
    assert_true(all >= 6);
    wits_random random = wits_random_stream(1, 0);
    for (int i = 0; i < 60; i++) {
        seek(&past, i ? random_int(&random, 0, 4000) : 0);
        assert_true(wits_world_hash(past.world) == hashes[past.now]);
        assert_int_equal(*(int*)past.subject.looks, past.now);
        assert_int_equal(timeline_tick_at(&past, timeline_time_of(&past, 77)), 77);
        assert_true(past.now > 300 || count_transitions(&past) == 0);
    }
    seek(&past, 4000);
    assert_int_equal(count_transitions(&past), all);
    close_walkabout(&past);
}

TEST(the_past_plays_as_before_until_the_player_takes_over) {
    timeline past = open_walkabout(NULL, sizeof(int));
    SCOPED uint64_t* hashes = play_to_and_fro(&past, 1200);
    seek(&past, 0);
    play_walkabout(&past, 600, 0);
    assert_true(wits_world_hash(past.world) == hashes[600] && timeline_last(&past) == 1200);
    assert_int_not_equal(count_transitions(&past), 0);

    seek(&past, 100);
    play_walkabout(&past, 500, 39);
    uint64_t hash = wits_world_hash(past.world);
    assert_true(hash != hashes[600] && timeline_last(&past) == 600);
    assert_int_equal(count_transitions(&past), 0);
    seek(&past, 50);
    seek(&past, 600);
    assert_true(wits_world_hash(past.world) == hash);
    close_walkabout(&past);
}

static void assert_bounded(size_t looks_size, wits_time least, wits_time most) {
    timeline past = open_walkabout(NULL, looks_size);
    for (int second = 1; second <= 400; second++) {
        play_walkabout(&past, 60, second % 2 ? 30 : 38);
        wits_time kept = wits_world_time(past.world) - timeline_time_of(&past, past.first);
        assert_true(kept >= MIN(least, second * WITS_SECOND) && kept <= most);
        assert_true(arrlenu(past.keyframes) * looks_size <= SNAPSHOT_BUDGET + 3 * looks_size);
    }
    seek(&past, past.first);
    assert_int_equal(*(int*)past.subject.looks, past.first);
    close_walkabout(&past);
}

TEST(it_keeps_at_least_a_minute_in_bounded_memory_however_large_the_world) {
    assert_bounded(sizeof(int), MOST_KEPT_TIME, MOST_KEPT_TIME + 2 * WITS_SECOND);
    assert_bounded(SNAPSHOT_BUDGET / 5, LEAST_KEPT_TIME, 2 * LEAST_KEPT_TIME);
}

TEST(after_an_edit_the_same_moves_meet_the_new_chart) {
    timeline past = open_walkabout(NULL, sizeof(int));
    play_walkabout(&past, 500, 6);
    assert_int_equal(count_transitions(&past), 1);
    seek(&past, 90);
    write_guard("0.1");
    wits_error error;
    assert_true(!wits_scene_reload(past.subject.scene, &error) && timeline_note_edit(&past, &error));
    seek(&past, 0);
    play_walkabout(&past, 500, 0);
    assert_int_equal(count_transitions(&past), 0);
    assert_near(wits_crowd_position(wits_world_crowd(past.world), wits_world_agent_at(past.world, PLAYER)).x, 6, 1);
    uint64_t hash = wits_world_hash(past.world);
    seek(&past, 130);
    seek(&past, 500);
    assert_true(wits_world_hash(past.world) == hash);
    close_walkabout(&past);
}

TEST(a_recording_opens_and_any_of_its_ticks_can_be_gone_to) {
    timeline past = open_walkabout(NULL, sizeof(int));
    SCOPED uint64_t* hashes = play_to_and_fro(&past, 9000);
    wits_error error;
    assert_true(timeline_write(&past, "a.rec", &error) && past.now == 9000);
    assert_false(timeline_write(&past, "none/a.rec", &error));
    assert_true(error.status == WITS_IO && wits_world_hash(past.world) == hashes[9000]);
    close_walkabout(&past);

    past = open_walkabout("a.rec", sizeof(int));
    assert_true(past.now == 0 && timeline_last(&past) == 9000);
    const int ticks[] = {10, 8000, 9000, 7999, 20, 1900, 0, 5555};
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        seek(&past, ticks[i]);
        assert_true(wits_world_hash(past.world) == hashes[ticks[i]]);
    }
    assert_int_equal(past.reel.difference.status, WITS_OK);
    past.is_taken_over = true;
    play_walkabout(&past, 100, 20);
    uint64_t hash = wits_world_hash(past.world);
    seek(&past, 100);
    seek(&past, 5655);
    assert_true(wits_world_hash(past.world) == hash && timeline_last(&past) == 5655);
    close_walkabout(&past);
}

TEST(a_recording_of_the_command_says_where_an_edit_parts_from_it) {
    timeline past = open_walkabout(NULL, sizeof(int));
    close_walkabout(&past);
    assert_int_equal(run_wits("run yard.yaml --seconds 4 --hz 20 --record b.rec")->status, 0);
    past = open_walkabout("b.rec", sizeof(int));
    play_walkabout(&past, 40, 0);
    assert_true(wits_world_time(past.world) == 2 * WITS_SECOND && !past.reel.difference.status);
    write_guard("50.0");
    wits_error error;
    assert_true(!wits_scene_reload(past.subject.scene, &error) && timeline_note_edit(&past, &error));
    play_walkabout(&past, 10, 0);
    assert_true(past.reel.difference.status && past.reel.differing_tick == 41 && past.reel.differing_agent == GUARD);

    timeline refused;
    assert_false(timeline_open(&refused, past.subject, "yard.yaml", &error));
    assert_string_equal(error.file, "yard.yaml");
    timeline_close(&refused);
    close_walkabout(&past);
}

static bool breaks_within(timeline* past, const breakpoint* breaks, int ticks) {
    seek(past, 0);
    for (int i = 0; i < ticks && !breaks_find_hit(breaks, past->world); i++) {
        play_walkabout(past, 1, i ? 0 : 6);
    }
    return breaks_find_hit(breaks, past->world);
}

TEST(a_break_is_for_one_agent_then_for_its_kind_and_then_gone) {
    timeline past = open_walkabout(NULL, sizeof(int));
    wits_agent_id other = wits_world_agent_at(past.world, PLAYER);
    breakpoint* breaks = NULL;
    breaks_cycle(&breaks, other, GUARD, "chasing");
    assert_false(breaks_within(&past, breaks, 500));
    breaks_cycle(&breaks, other, GUARD, "chasing");
    assert_true(breaks_within(&past, breaks, 500));
    assert_int_equal(count_transitions(&past), 1);
    assert_int_equal(arrlast(past.history.transitions).tick, past.now);
    breaks_cycle(&breaks, other, GUARD, "chasing");
    assert_false(breaks_within(&past, breaks, 500));
    breaks_cycle(&breaks, wits_world_agent_at(past.world, GUARD), GUARD, "chasing");
    assert_true(breaks_within(&past, breaks, 500));
    breaks_release(&breaks);
    close_walkabout(&past);
}

static void edit_and_play_again(timeline* past, const char* radius) {
    write_guard(radius);
    wits_error error;
    assert_true(!wits_scene_reload(past->subject.scene, &error) && timeline_note_edit(past, &error));
    seek(past, 10);
    play_walkabout(past, timeline_last(past) - 10, 0);
}

TEST(a_recording_is_compared_again_after_each_edit) {
    timeline past = open_walkabout(NULL, sizeof(int));
    play_walkabout(&past, 600, 6);
    int chase_tick = past.history.transitions[0].tick;
    assert_true(timeline_write(&past, "c.rec", &(wits_error){0}));
    close_walkabout(&past);

    past = open_walkabout("c.rec", sizeof(int));
    play_walkabout(&past, 600, 0);
    edit_and_play_again(&past, "0.1");
    assert_int_equal(past.reel.difference.status, WITS_FAILED);
    assert_int_equal(past.reel.differing_tick, chase_tick);
    edit_and_play_again(&past, "5.0");
    assert_int_equal(past.reel.difference.status, WITS_OK);
    close_walkabout(&past);
}

// Returns how many transitions the guard took.
static int record_to_and_fro(const char* path, int ticks) {
    timeline past = open_walkabout(NULL, sizeof(int));
    free(play_to_and_fro(&past, ticks));
    assert_true(timeline_write(&past, path, &(wits_error){0}));
    int count = count_transitions(&past);
    close_walkabout(&past);
    return count;
}

static void copy_start_of(const char* from, const char* to, size_t dropped, bool damages) {
    wits_buffer* file = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_buffer_read_file(file, from, NULL), WITS_OK);
    size_t size = wits_buffer_size(file);
    ((uint8_t*)wits_buffer_bytes(file))[size / 2] ^= damages;
    FILE* copy = fopen(to, "wb");
    assert_int_equal(fwrite(wits_buffer_bytes(file), 1, size - dropped, copy), size - dropped);
    fclose(copy);
    wits_buffer_destroy(file);
}

TEST(a_jump_in_a_long_recording_has_the_history_and_the_looks_of_playing_there) {
    int taken = record_to_and_fro("long.rec", 9000);
    timeline past = open_walkabout("long.rec", sizeof(int));
    seek(&past, 9000);
    assert_true(taken >= 16 && count_transitions(&past) == taken && !past.history.is_partial);
    assert_int_equal(*(int*)past.subject.looks, 9000);
    close_walkabout(&past);
}

TEST(a_jump_back_past_the_oldest_snapshot_has_them_too) {
    timeline past = open_walkabout(NULL, sizeof(int));
    assert_int_equal(run_wits("run yard.yaml --seconds 500 --hz 10 --record longer.rec")->status, 0);
    assert_true(timeline_replace(&past, "longer.rec", &(wits_error){0}));
    seek(&past, 5000);
    assert_true(past.keyframes[0].tick > 1000);
    seek(&past, 1000);
    assert_true(*(int*)past.subject.looks == 1000 && !past.history.is_partial);
    close_walkabout(&past);
}

TEST(a_jump_that_is_too_far_to_play_says_that_the_history_is_partial) {
    record_to_and_fro("far.rec", 9000);
    timeline past = open_walkabout("far.rec", sizeof(int));
    past.jump_budget = 1000;
    seek(&past, 9000);
    assert_true(past.history.is_partial && *(int*)past.subject.looks == 0);
    mind_line* lines = NULL;
    mind_tell_history(&lines, &past.history, wits_world_agent_at(past.world, GUARD), past.now);
    assert_string_equal(lines[0].text, "Last transitions");
    assert_contains(lines[1].text, "are not known");
    mind_release(&lines);
    seek(&past, 20);
    assert_false(past.history.is_partial);
    close_walkabout(&past);
}

TEST(input_leaves_a_recording_whole_until_the_player_takes_over) {
    record_to_and_fro("kept.rec", 600);
    timeline past = open_walkabout("kept.rec", sizeof(int));
    play_walkabout(&past, 100, 39);
    assert_true(timeline_is_replaying(&past) && timeline_last(&past) == 600 && !past.reel.difference.status);
    past.is_taken_over = true;
    seek(&past, 50);
    play_walkabout(&past, 100, 39);
    assert_int_equal(timeline_last(&past), 600);
    past.is_taken_over = true;
    play_walkabout(&past, 1, 39);
    assert_true(!timeline_is_replaying(&past) && timeline_last(&past) == 151);
    close_walkabout(&past);
}

TEST(a_wrong_or_damaged_recording_leaves_the_game_as_it_was) {
    record_to_and_fro("whole.rec", 100);
    copy_start_of("whole.rec", "damaged.rec", 0, true);
    write_file("empty.rec", "");
    assert_int_equal(run_wits("run %s/watch.yaml --seconds 1 --record other.rec", WITS_CONTENT)->status, 0);
    timeline past = open_walkabout(NULL, sizeof(int));
    SCOPED uint64_t* hashes = play_to_and_fro(&past, 700);
    const char* const paths[] = {"damaged.rec", "empty.rec", "other.rec", "yard.yaml", "missing.rec"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        wits_error error = {0};
        assert_false(timeline_replace(&past, paths[i], &error));
        assert_true(error.message[0] && strcmp(error.file, paths[i]) == 0);
        assert_true(wits_world_hash(past.world) == hashes[700] && *(int*)past.subject.looks == 700);
    }
    seek(&past, 333);
    assert_true(wits_world_hash(past.world) == hashes[333]);
    assert_true(timeline_replace(&past, "whole.rec", &(wits_error){0}) && past.now == 0 && timeline_last(&past) == 100);
    close_walkabout(&past);
}

TEST(a_recording_that_was_cut_short_says_so) {
    record_to_and_fro("uncut.rec", 100);
    copy_start_of("uncut.rec", "cut.rec", 5, false);
    timeline past = open_walkabout("uncut.rec", sizeof(int));
    assert_string_equal(reel_ending_in_words(&past.reel), "The recording ends here");
    assert_true(timeline_replace(&past, "cut.rec", &(wits_error){0}) && timeline_last(&past) == 99);
    assert_contains(reel_ending_in_words(&past.reel), "cut short");
    close_walkabout(&past);
}

TEST(breaks_go_by_name_to_a_scene_that_is_read_again) {
    timeline past = open_walkabout(NULL, sizeof(int));
    wits_agent_id guard = wits_world_agent_at(past.world, GUARD);
    breakpoint* breaks = NULL;
    breaks_cycle(&breaks, guard, GUARD, "chasing");
    breaks_cycle(&breaks, wits_world_agent_at(past.world, PLAYER), PLAYER, "idle");
    wits_scene* edited = wits_load_scene(write_file("edited.yaml", "scene: edited\nlevel: {rows: [....]}\n"
                                                                   "kinds: {cat: {}, guard: {chart: guard.yaml}}\n"
                                                                   "agents: [{kind: guard, at: [1, 0.5]}]\n"),
                                         NULL, NULL);
    assert_non_null(edited);
    breaks_carry_over(&breaks, past.world, wits_scene_world(edited));
    assert_int_equal(LENGTH_OF(breaks), 1);
    assert_int_equal(breaks_reach(breaks, guard, 1, "chasing"), BREAK_AGENT);
    breaks_release(&breaks);
    wits_scene_destroy(edited);
    close_walkabout(&past);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_tick_comes_back_as_it_was_with_its_looks_and_its_history),
        cmocka_unit_test(the_past_plays_as_before_until_the_player_takes_over),
        cmocka_unit_test(it_keeps_at_least_a_minute_in_bounded_memory_however_large_the_world),
        cmocka_unit_test(after_an_edit_the_same_moves_meet_the_new_chart),
        cmocka_unit_test(a_recording_opens_and_any_of_its_ticks_can_be_gone_to),
        cmocka_unit_test(a_recording_of_the_command_says_where_an_edit_parts_from_it),
        cmocka_unit_test(a_break_is_for_one_agent_then_for_its_kind_and_then_gone),
        cmocka_unit_test(a_recording_is_compared_again_after_each_edit),
        cmocka_unit_test(a_jump_in_a_long_recording_has_the_history_and_the_looks_of_playing_there),
        cmocka_unit_test(a_jump_back_past_the_oldest_snapshot_has_them_too),
        cmocka_unit_test(a_jump_that_is_too_far_to_play_says_that_the_history_is_partial),
        cmocka_unit_test(input_leaves_a_recording_whole_until_the_player_takes_over),
        cmocka_unit_test(a_wrong_or_damaged_recording_leaves_the_game_as_it_was),
        cmocka_unit_test(a_recording_that_was_cut_short_says_so),
        cmocka_unit_test(breaks_go_by_name_to_a_scene_that_is_read_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
