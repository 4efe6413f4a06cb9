// Priests and Devils, played without a window.
#include "river/model.h"
#include "river/model_refusal.h"
#include "support/support.h"

#include <glib.h>
#include <string.h>

#define PUZZLE WITS_CONTENT "/priests_and_devils.yaml"

static river opened(const party* wanted) {
    river game;
    assert_true(river_open(&game, PUZZLE, wanted, NULL));
    return game;
}

static void assert_label(const river* game, const char* wanted) {
    char label[32];
    wits_puzzle_state_label(game->rules.puzzle, &game->now.state, label, sizeof label);
    assert_string_equal(label, wanted);
}

/// Empties the boat and fills it again. False if the bank or the boat cannot provide for that crew.
static bool seat(river* game, crew lacking) {
    for (int i = 0; i < game->traveller_count; i++) {
        if (game->now.travellers[i].seat != ASHORE) {
            assert_int_equal(river_move_traveller(game, i), RIVER_DONE);
        }
    }
    for (int i = 0; i < game->traveller_count; i++) {
        int* places = game->now.travellers[i].is_devil ? &lacking.devils : &lacking.priests;
        *places -= *places > 0 && river_move_traveller(game, i) == RIVER_DONE;
    }
    return lacking.priests + lacking.devils == 0;
}

static void ferry(river* game, crew aboard) {
    assert_true(seat(game, aboard));
    assert_int_equal(river_cross(game), RIVER_DONE);
    river_advance(game, CROSSING_TIME);
}

TEST(eleven_crossings_win) {
    static const crew way[] = {{0, 2}, {0, 1}, {0, 2}, {0, 1}, {2, 0}, {1, 1}, {2, 0}, {0, 1}, {0, 2}, {0, 1}, {0, 2}};
    river game = opened(NULL);
    assert_memory_equal(&game.rules.party, (&(party){3, 3, 2}), sizeof(party));
    for (size_t i = 0; i < G_N_ELEMENTS(way); i++) {
        ferry(&game, way[i]);
    }
    assert_int_equal(game.phase, RIVER_WON);
    assert_int_equal(river_next(&game), RIVER_NOT_NOW);
    river_advance(&game, game.time_allowed);
    assert_int_equal(game.phase, RIVER_WON);
    river_close(&game);
}

TEST(outnumbered_priests_lose_and_undo_takes_it_back) {
    river game = opened(NULL);
    assert_int_equal(river_undo(&game), RIVER_NOT_NOW);
    ferry(&game, (crew){0, 2});
    ferry(&game, (crew){0, 1});
    ferry(&game, (crew){1, 1}); // The priest in the boat counts on the left bank, among two devils.
    assert_int_equal(game.phase, RIVER_OUTNUMBERED);
    assert_int_equal(river_next(&game), RIVER_NOT_NOW);
    assert_int_equal(river_toggle_auto(&game), RIVER_NOT_NOW);
    assert_int_equal(river_undo(&game), RIVER_DONE);
    assert_int_equal(game.phase, RIVER_WAITING);
    assert_label(&game, "3P2DB");
    assert_int_equal(river_crew(&game).priests, 1);
    river_restart(&game);
    assert_label(&game, "3P3DB");
    assert_false(river_can_undo(&game));
    river_close(&game);
}

TEST(the_countdown_starts_with_the_first_move_and_loses) {
    river game = opened(NULL);
    river_advance(&game, 1000 * WITS_SECOND);
    ferry(&game, (crew){1, 1});
    river_advance(&game, game.time_allowed - CROSSING_TIME - 1);
    assert_int_equal(river_cross(&game), RIVER_DONE);
    river_advance(&game, 1);
    assert_int_equal(game.phase, RIVER_OUT_OF_TIME);
    assert_int_equal(river_next(&game), RIVER_NOT_NOW);
    assert_int_equal(river_undo(&game), RIVER_NOT_NOW);
    river_close(&game);
}

TEST(the_boat_says_why_it_refuses) {
    river game = opened(&(party){3, 3, 3});
    assert_int_equal(river_cross(&game), RIVER_BOAT_IS_EMPTY);
    assert_true(seat(&game, (crew){1, 2}));
    assert_int_equal(river_move_traveller(&game, 1), RIVER_BOAT_IS_FULL);
    assert_int_equal(river_cross(&game), RIVER_CREW_IS_REFUSED);
    ferry(&game, (crew){0, 2});
    assert_int_equal(river_move_traveller(&game, 0), RIVER_BOAT_IS_AWAY);
    river_close(&game);
}

TEST(a_hint_moves_nobody_and_nothing_interrupts_a_crossing) {
    river game = opened(NULL);
    assert_int_equal(river_show_hint(&game), RIVER_DONE);
    assert_int_equal(river_crew(&game).priests + river_crew(&game).devils, 0);
    assert_int_equal(river_next(&game), RIVER_DONE);
    assert_int_equal(river_next(&game), RIVER_NOT_NOW);
    river_advance(&game, BOARDING_TIME + CROSSING_TIME / 2);
    assert_int_equal(river_next(&game), RIVER_NOT_NOW);
    assert_int_equal(river_cross(&game), RIVER_NOT_NOW);
    assert_int_equal(river_move_traveller(&game, 3), RIVER_NOT_NOW);
    river_advance(&game, 10 * WITS_SECOND);
    assert_int_equal(LENGTH_OF(game.history), 1);
    river_close(&game);
}

static void jump_to(river* game, int number) {
    const wits_puzzle* puzzle = game->rules.puzzle;
    river_restart(game);
    assert_true(wits_solver_state(game->rules.solver, number, &game->now.state));
    int priests = wits_puzzle_get(puzzle, &game->now.state, wits_puzzle_find_var(puzzle, "p", NULL), 0);
    int devils = wits_puzzle_get(puzzle, &game->now.state, wits_puzzle_find_var(puzzle, "d", NULL), 0);
    for (int i = 0; i < game->traveller_count; i++) {
        traveller* one = &game->now.travellers[i];
        one->is_on_right = (one->is_devil ? devils-- : priests--) > 0;
    }
}

/// Returns how many crews it tried.
static int win_with_every_crew(river* game, int number) {
    int tried = 0;
    for (int i = 0; i < (MOST_SEATS + 1) * (MOST_SEATS + 1); i++) {
        wits_hint hint;
        jump_to(game, number);
        if (wits_solver_hint(game->rules.solver, &game->now.state, &hint) != WITS_HINT_MOVE ||
            !seat(game, (crew){i / (MOST_SEATS + 1), i % (MOST_SEATS + 1)})) {
            continue;
        }
        while (river_next(game) == RIVER_DONE) {
            river_advance(game, BOARDING_TIME + CROSSING_TIME);
        }
        assert_int_equal(game->phase, RIVER_WON);
        assert_int_equal(LENGTH_OF(game->history), (int)hint.distance);
        for (int who = 0; who < game->traveller_count; who++) {
            assert_false(game->now.travellers[who].is_on_right);
        }
        tried++;
    }
    return tried;
}

TEST(next_wins_from_every_winnable_position_of_every_party) {
    int tried = 0;
    for (int i = 0; i < MOST_OF_A_KIND * MOST_OF_A_KIND * MOST_SEATS; i++) {
        int pair = i / MOST_SEATS;
        river game = opened(&(party){1 + pair / MOST_OF_A_KIND, 1 + pair % MOST_OF_A_KIND, 1 + i % MOST_SEATS});
        for (int number = 0; number < wits_solver_state_count(game.rules.solver); number++) {
            tried += win_with_every_crew(&game, number);
        }
        river_close(&game);
    }
    assert_true(tried > 1000);
}

TEST(auto_plays_to_the_end_or_until_it_is_stopped) {
    river game = opened(NULL);
    river_toggle_auto(&game);
    river_toggle_auto(&game);
    river_advance(&game, 10 * WITS_SECOND);
    assert_int_equal(LENGTH_OF(game.history), 1);
    river_toggle_auto(&game);
    river_advance(&game, 60 * WITS_SECOND);
    assert_int_equal(game.phase, RIVER_WON);
    assert_int_equal(LENGTH_OF(game.history), 11);
    river_close(&game);
}

TEST(an_impossible_party_is_called_so) {
    river game = opened(&(party){4, 4, 2});
    assert_int_equal(game.rules.fewest_crossings, -1);
    assert_int_equal(river_next(&game), RIVER_NO_WAY);
    assert_int_equal(river_show_hint(&game), RIVER_NO_WAY);
    assert_int_equal(river_toggle_auto(&game), RIVER_NO_WAY);
    river_close(&game);
    game = opened(&(party){2, 3, 2});
    assert_int_equal(game.rules.fewest_crossings, -1);
    assert_int_equal(game.phase, RIVER_OUTNUMBERED);
    river_close(&game);
}

TEST(the_rules_are_those_of_the_file) {
    g_autofree char* text = NULL;
    assert_true(g_file_get_contents(PUZZLE, &text, NULL, NULL));
    *strstr(text, "lose:") = '#';
    river game;
    assert_true(river_open(&game, write_file("kind_devils.yaml", text), NULL, NULL));
    ferry(&game, (crew){2, 0});
    assert_int_equal(game.phase, RIVER_WAITING);
    assert_int_equal(game.rules.fewest_crossings, 9);
    river_close(&game);
}

// The puzzle for three seats, with another rule in place of the one about who is outnumbered in the boat.
static river opened_with(const char* rule) {
    g_autofree char* text = NULL;
    assert_true(g_file_get_contents(PUZZLE, &text, NULL, NULL));
    g_autoptr(GString) edited = g_string_new(text);
    assert_int_equal(g_string_replace(edited, "np == 0 or np >= nd", rule, 0), 1);
    river game;
    assert_true(river_open(&game, write_file("edited.yaml", edited->str), &(party){3, 3, 3}, NULL));
    return game;
}

TEST(a_refused_crew_is_told_the_rule_of_the_file) {
    static const struct {
        const char* rule;
        crew aboard;
        const char* words;
    } cases[] = {
        {"np == 0 or np >= nd", {1, 2}, "By the rules, devils may not outnumber priests in the boat."},
        {"nd <= 1", {1, 2}, "By the rules, the boat takes at most 1 devil."},
        {"nd == 0", {1, 2}, "By the rules, the boat takes no devils."},
        {"np >= 1", {0, 2}, "By the rules, the boat needs at least 1 priest."},
        {"np + nd < seats", {1, 2}, "By the rules, the boat takes a crew of at most 2."},
        {"np == 0 or nd == 0", {1, 2}, "By the rules, priests and devils may not share the boat."},
        {"not boat_right or np + nd >= 2", {0, 1}, "On the way across, the boat needs a crew of at least 2."},
        {"p + d < 6 or np == 0", {1, 1}, "From here, the boat takes no priests."},
        {"np != 1 or nd != 1", {1, 1}, "From here, the boat may not take just 1 priest and 1 devil."},
        {"false", {2, 0}, "From here, the boat may not take just 2 priests."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        river game = opened_with(cases[i].rule);
        assert_true(seat(&game, cases[i].aboard));
        assert_int_equal(river_cross(&game), RIVER_CREW_IS_REFUSED);
        SCOPED char* words = river_refusal(&game.rules, &game.now.state, cases[i].aboard);
        assert_string_equal(words, cases[i].words);
        river_close(&game);
    }
}

TEST(a_crew_is_boarded_by_kind_and_landed_at_once) {
    river game = opened(NULL);
    ferry(&game, (crew){0, 2});
    assert_int_equal(river_next_ashore(&game, true), -1);
    assert_int_equal(river_land_crew(&game), RIVER_DONE);
    assert_int_equal(river_crew(&game).devils, 0);
    assert_int_equal(river_next_ashore(&game, false), -1);
    assert_int_equal(river_move_traveller(&game, river_next_ashore(&game, true)), RIVER_DONE);
    assert_int_equal(river_cross(&game), RIVER_DONE);
    assert_int_equal(river_land_crew(&game), RIVER_NOT_NOW);
    river_close(&game);
}

TEST(a_missing_file_or_too_large_a_party_is_an_error) {
    river game;
    wits_error error;
    assert_false(river_open(&game, "absent.yaml", NULL, &error));
    assert_int_equal(error.status, WITS_IO);
    assert_false(river_open(&game, PUZZLE, &(party){7, 3, 2}, &error));
    assert_contains(error.message, "room for");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eleven_crossings_win),
        cmocka_unit_test(outnumbered_priests_lose_and_undo_takes_it_back),
        cmocka_unit_test(the_countdown_starts_with_the_first_move_and_loses),
        cmocka_unit_test(the_boat_says_why_it_refuses),
        cmocka_unit_test(a_hint_moves_nobody_and_nothing_interrupts_a_crossing),
        cmocka_unit_test(next_wins_from_every_winnable_position_of_every_party),
        cmocka_unit_test(auto_plays_to_the_end_or_until_it_is_stopped),
        cmocka_unit_test(an_impossible_party_is_called_so),
        cmocka_unit_test(the_rules_are_those_of_the_file),
        cmocka_unit_test(a_refused_crew_is_told_the_rule_of_the_file),
        cmocka_unit_test(a_crew_is_boarded_by_kind_and_landed_at_once),
        cmocka_unit_test(a_missing_file_or_too_large_a_party_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
