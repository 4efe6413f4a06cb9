#include "common/basics.h"
#include "common/kept.h"
#include "common/vector.h"
#include "support/support.h"
#include "ufo/model.h"
#include "ufo/model_best.h"
#include "ufo/model_reload.h"

#include <wits/load_chart.h>
#include <wits/load_waves.h>

#include <stdio.h>

static ufo_model* start(bool is_endless, const char* best_file) {
    ufo_model* model = ufo_model_create(WITS_CONTENT, best_file, 1, NULL);
    assert_non_null(model);
    assert_int_equal(model->phase, UFO_TITLE);
    assert_true(ufo_model_start(model, is_endless, NULL));
    return model;
}

static void pass(ufo_model* model, double seconds) {
    assert_true(ufo_model_advance(model, wits_time_from_seconds(seconds), NULL));
}

static ufo_shot towards(const ufo_disc* disc) {
    return (ufo_shot){.along = {plus(disc->path.position, xyz(0, 0, 30)), xyz(0, 0, -1)}};
}

static void play_well_until(ufo_model* model, int round) {
    while (ufo_model_is_playing(model) && model->round < round) {
        pass(model, 0.1);
        const ufo_disc* disc;
        for (int i = 0; (disc = ufo_model_disc(model, i)); i++) {
            ufo_model_shoot(model, towards(disc));
        }
    }
}

static int64_t count(const ufo_model* model, wits_pool_tally tally) {
    return wits_pool_count(model->pool, WITS_ALL_KINDS, tally);
}

TEST(the_flow_is_proved_sound) {
    assert_contains(run_wits("check %s/ufo_flow.yaml", WITS_CONTENT)->out, "proved sound");
}

TEST(lasting_every_round_wins) {
    ufo_model* model = start(false, NULL);
    play_well_until(model, 99);
    assert_int_equal(model->phase, UFO_WON);
    assert_int_equal(model->round, 10);
    assert_int_equal(model->trial, 10);
    assert_int_equal(model->lives, model->most_lives);
    assert_int_equal(model->hits, count(model, WITS_POOL_MADE) + count(model, WITS_POOL_REUSED));
    ufo_model_destroy(model);
}

TEST(each_escape_costs_a_life_until_the_game_is_lost) {
    ufo_model* model = start(false, NULL);
    pass(model, 60);
    assert_int_equal(model->phase, UFO_LOST);
    assert_int_equal(model->trial, model->most_lives);
    assert_int_equal(model->lives, 0);
    assert_int_equal(count(model, WITS_POOL_USED), 0);
    assert_true(ufo_model_start(model, false, NULL));
    assert_int_equal(model->lives, model->most_lives);
    assert_int_equal(model->round, 1);
    ufo_model_destroy(model);
}

TEST(a_new_round_gives_one_life_back) {
    ufo_model* model = start(false, NULL);
    while (model->lives > 2) {
        pass(model, 0.1);
    }
    play_well_until(model, 2);
    assert_int_equal(model->lives, 3);
    ufo_model_destroy(model);
}

TEST(a_disc_scores_once_and_a_miss_not_at_all) {
    ufo_model* model = start(false, NULL);
    pass(model, 2.5);
    ufo_shot aim = towards(ufo_model_disc(model, 0));
    int points = ufo_model_disc(model, 0)->points;
    assert_true(points > 0);
    assert_false(
        ufo_model_shoot(model, (ufo_shot){.along = {plus(aim.along.origin, xyz(0, 3, 0)), aim.along.direction}}));
    assert_true(ufo_model_shoot(model, aim));
    assert_false(ufo_model_shoot(model, aim));
    assert_int_equal(model->score, points);
    assert_int_equal(count(model, WITS_POOL_FREE), 1);
    ufo_model_destroy(model);
}

TEST(a_restart_takes_back_the_discs_in_flight) {
    ufo_model* model = start(true, NULL);
    pass(model, 2.5);
    assert_true(ufo_model_start(model, false, NULL));
    assert_int_equal(count(model, WITS_POOL_USED), 0);
    assert_int_equal(model->phase, UFO_ANNOUNCING);
    assert_false(model->is_endless);
    ufo_model_destroy(model);
}

TEST(after_a_hundred_rounds_the_pool_has_stopped_growing) {
    ufo_model* model = start(true, NULL);
    play_well_until(model, 101);
    int64_t made = count(model, WITS_POOL_MADE);
    assert_in_range(made, 3, 12);
    play_well_until(model, 151);
    assert_int_equal(model->round, 151);
    assert_int_equal(count(model, WITS_POOL_MADE), made);
    assert_true(count(model, WITS_POOL_REUSED) > 5000);
    ufo_model_destroy(model);
}

static wits_vec3 place_after_nine_seconds(int rate) {
    ufo_model* model = start(false, NULL);
    for (int frame = 0; frame < 9 * rate; frame++) {
        assert_true(ufo_model_advance(model, WITS_SECOND / rate, NULL));
    }
    assert_int_equal(model->trial, 2);
    wits_vec3 place = ufo_model_disc(model, 0)->path.position;
    ufo_model_destroy(model);
    return place;
}

TEST(flight_is_the_same_at_any_frame_rate) {
    static const int rates[] = {1, 7, 30, 144, 1000};
    wits_vec3 wanted = place_after_nine_seconds(60);
    for (int i = 0; i < COUNT_OF(rates); i++) {
        wits_vec3 place = place_after_nine_seconds(rates[i]);
        assert_memory_equal(&place, &wanted, sizeof place);
    }
}

TEST(the_best_score_is_kept_and_never_lowered) {
    remove("kept/best");
    ufo_model* model = start(false, "kept/best");
    play_well_until(model, 3);
    pass(model, 60);
    int score = model->score;
    assert_true(model->is_record);
    assert_int_equal(ufo_best_read("kept/best"), score);
    ufo_model_destroy(model);

    model = start(false, "kept/best");
    play_well_until(model, 2);
    assert_int_equal(model->best, score);
    assert_false(model->is_record);
    ufo_model_destroy(model);
    assert_int_equal(ufo_best_read("kept/best"), score);
}

TEST(a_best_score_is_kept_by_the_shot_that_makes_it) {
    remove("early_best");
    ufo_model* model = start(false, "early_best");
    play_well_until(model, 2);
    assert_true(ufo_model_is_playing(model) && model->score > 0);
    assert_int_equal(ufo_best_read("early_best"), model->score);
    ufo_model_destroy(model);
}

TEST(a_blunt_shot_hits_a_disc_where_a_narrow_screen_shows_it) {
    ufo_model* model = start(false, NULL);
    while (!ufo_model_disc(model, 0) || !ufo_model_disc(model, 0)->is_flying) {
        pass(model, 0.01);
    }
    const ufo_disc* disc = ufo_model_disc(model, 0);
    ufo_shot shot = towards(disc);
    shot.squeeze = 0.5f;
    assert_false(ufo_model_shoot(model, shot));
    shot.along.origin.x /= 2;
    shot.along.origin.y += disc->size + 0.1f;
    assert_false(ufo_model_shoot(model, shot));
    shot.spread = (disc->size + 0.2f) / 30;
    assert_true(ufo_model_shoot(model, shot));
    ufo_model_destroy(model);
}

TEST(a_damaged_best_score_is_none) {
    static const char* const texts[] = {"", "-5", "12 monkeys", "99999999999999999999999", "\xff\xfe"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        ufo_model* model = start(false, write_file("damaged", texts[i]));
        assert_int_equal(model->best, 0);
        play_well_until(model, 2);
        int score = model->score;
        ufo_model_destroy(model);
        assert_int_equal(ufo_best_read("damaged"), score);
    }
}

TEST(missing_files_are_an_error) {
    wits_error error;
    assert_null(ufo_model_create("nowhere", NULL, 1, &error));
    assert_int_equal(error.status, WITS_IO);
}

// Of all the discs of its first trial.
static float speed_in_round_three(ufo_model* model) {
    play_well_until(model, 3);
    while (model->phase != UFO_FLYING) {
        pass(model, 0.01);
    }
    float speed = 0;
    const ufo_disc* disc;
    for (int i = 0; (disc = ufo_model_disc(model, i)); i++) {
        wits_vec3 velocity = disc->path.actions[disc->path.count - 1].vector;
        speed += hypotf(velocity.x, velocity.y);
    }
    assert_true(speed > 0);
    return speed;
}

TEST(edited_files_are_taken_up_in_play_unless_they_lack_what_the_game_needs) {
    ufo_model* model = start(false, NULL);
    play_well_until(model, 2);
    pass(model, 2);
    int score = model->score;
    wits_error error;
    assert_false(ufo_model_take_chart(model, wits_load_chart(WITS_CONTENT "/door.yaml", NULL, NULL), &error));
    assert_contains(error.message, "'lives'");
    assert_true(ufo_model_take_chart(model, wits_load_chart(WITS_CONTENT "/ufo_flow.yaml", NULL, NULL), &error));
    wits_waves_options options;
    wits_waves_options_init(&options);
    options.overrides = &(wits_override){"pace", .number = 0.5};
    options.override_count = 1;
    assert_false(ufo_model_take_waves(model, wits_load_waves("none.yaml", NULL, &error), &error));
    assert_true(ufo_model_take_waves(model, wits_load_waves(WITS_CONTENT "/ufo_waves.yaml", &options, NULL), &error));
    assert_true(model->phase == UFO_FLYING && model->round == 2 && model->score == score && model->lives == 5);
    ufo_model* usual = start(false, NULL);
    assert_near(speed_in_round_three(model), speed_in_round_three(usual) / 2, 1e-4);
    ufo_model_destroy(usual);
    ufo_model_destroy(model);
}

static void write_waves(const char* path, const char* speed) {
    SCOPED char* text = text_of("waves: ufo\nrounds: 10\nrules:\n  - trials: 2\n    kinds: {green: {weight: 1}}\n"
                                "    values: {side: 1, height: 2, delay: 0, angle: 45, size: 1, points: 1,\n"
                                "             speed: %s}\n",
                                speed);
    write_file(path, text);
}

TEST(waves_that_would_fail_in_a_later_round_are_refused_at_once) {
    ufo_model* model = start(false, NULL);
    write_waves("late.yaml", "[round, 6]");
    wits_error error;
    assert_false(ufo_model_take_waves(model, wits_load_waves("late.yaml", NULL, NULL), &error));
    assert_true(error.status == WITS_FAILED && error.line == 7);
    play_well_until(model, 11);
    assert_int_equal(model->phase, UFO_WON);
    ufo_model_destroy(model);
}

TEST(a_rule_that_fails_in_play_ends_only_that_game) {
    SCOPED char* flow = kept_read(WITS_CONTENT "/ufo_flow.yaml");
    char* loss = strstr(flow, "lives -= 1");
    SCOPED char* broken = text_of("%.*slives = 1 / (lives - most_lives)%s", (int)(loss - flow), flow, loss + 10);
    ufo_model* model = start(false, NULL);
    assert_true(ufo_model_take_chart(model, wits_load_chart(write_file("broken.yaml", broken), NULL, NULL), NULL));
    play_well_until(model, 2);
    int score = model->score;
    wits_error error;
    assert_false(ufo_model_advance(model, 60 * WITS_SECOND, &error));
    assert_true(error.status == WITS_FAILED && error.line > 0);
    pass(model, 1);
    assert_true(model->has_failed && !ufo_model_is_playing(model) && model->score == score);
    assert_int_equal(count(model, WITS_POOL_USED), 0);

    assert_true(ufo_model_start(model, false, NULL));
    assert_true(!model->has_failed && model->score == 0 && model->best == score && model->lives == 5);
    play_well_until(model, 99);
    assert_int_equal(model->phase, UFO_WON);
    ufo_model_destroy(model);
}

static void write_flow(const char* more) {
    SCOPED char* text = text_of("chart: flow\ninputs: {last_trial: false, last_round: false}\n"
                                "vars: {lives: 1, endless: false}\nevents: [play, play_endless, escaped, cleared]\n"
                                "states:\n  title: {transitions: [{on: [play, play_endless], to: flying}]}\n"
                                "  flying: {transitions: [{on: [escaped, cleared], to: title}]}\n%s",
                                more);
    write_file("ufo_flow.yaml", text);
}

static verdict verdict_on_saving(ufo_reloader* reloader, ufo_model* model) {
    assert_false(ufo_reloader_poll(reloader, model, 1, false));
    assert_true(ufo_reloader_poll(reloader, model, 1, false));
    return reloader->edits.verdict;
}

TEST(saving_one_file_neither_hides_nor_revives_the_fault_of_the_other) {
    write_flow("");
    write_waves("ufo_waves.yaml", "9");
    ufo_model* model = ufo_model_create(".", NULL, 1, NULL);
    assert_non_null(model);
    ufo_reloader reloader = ufo_reloader_make(model);
    write_waves("ufo_waves.yaml", "9 +");
    assert_int_equal(verdict_on_saving(&reloader, model), VERDICT_BROKEN);
    write_flow("# A remark.\n");
    assert_int_equal(verdict_on_saving(&reloader, model), VERDICT_BROKEN);
    assert_contains(reloader.edits.notices[0].text, "ufo_waves.yaml:7: ");
    write_waves("ufo_waves.yaml", "10");
    assert_int_equal(verdict_on_saving(&reloader, model), VERDICT_LOADED);

    write_flow("  unreached: {}\n");
    assert_int_equal(verdict_on_saving(&reloader, model), VERDICT_UNSOUND);
    assert_true(ufo_reloader_poll(&reloader, model, 0, true) && reloader.edits.verdict == VERDICT_LOADED);
    write_waves("ufo_waves.yaml", "9");
    assert_int_equal(verdict_on_saving(&reloader, model), VERDICT_LOADED);
    edits_release(&reloader.edits);
    ufo_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flow_is_proved_sound),
        cmocka_unit_test(lasting_every_round_wins),
        cmocka_unit_test(each_escape_costs_a_life_until_the_game_is_lost),
        cmocka_unit_test(a_new_round_gives_one_life_back),
        cmocka_unit_test(a_disc_scores_once_and_a_miss_not_at_all),
        cmocka_unit_test(a_restart_takes_back_the_discs_in_flight),
        cmocka_unit_test(after_a_hundred_rounds_the_pool_has_stopped_growing),
        cmocka_unit_test(flight_is_the_same_at_any_frame_rate),
        cmocka_unit_test(the_best_score_is_kept_and_never_lowered),
        cmocka_unit_test(a_best_score_is_kept_by_the_shot_that_makes_it),
        cmocka_unit_test(a_blunt_shot_hits_a_disc_where_a_narrow_screen_shows_it),
        cmocka_unit_test(a_rule_that_fails_in_play_ends_only_that_game),
        cmocka_unit_test(a_damaged_best_score_is_none),
        cmocka_unit_test(missing_files_are_an_error),
        cmocka_unit_test(edited_files_are_taken_up_in_play_unless_they_lack_what_the_game_needs),
        cmocka_unit_test(waves_that_would_fail_in_a_later_round_are_refused_at_once),
        cmocka_unit_test(saving_one_file_neither_hides_nor_revives_the_fault_of_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
