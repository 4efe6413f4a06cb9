// A game of Priests and Devils: who is where, the countdown, undo and hints. The puzzle judges every crossing.
#pragma once

#include "river/model_rules.h"

#include "common/basics.h"

#define MOST_TRAVELLERS (2 * MOST_OF_A_KIND)
#define ASHORE (-1)
#define BOARDING_TIME (WITS_SECOND * 6 / 10)
#define CROSSING_TIME (WITS_SECOND * 3 / 2)

typedef enum river_phase {
    RIVER_WAITING,
    RIVER_BOARDING, ///< Next has chosen a crew, and the boat is about to leave.
    RIVER_CROSSING,
    RIVER_WON,
    RIVER_OUTNUMBERED,
    RIVER_OUT_OF_TIME,
} river_phase;

typedef enum river_answer {
    RIVER_DONE,
    RIVER_NOT_NOW,
    RIVER_BOAT_IS_AWAY,
    RIVER_BOAT_IS_FULL,
    RIVER_BOAT_IS_EMPTY,
    RIVER_CREW_IS_REFUSED,
    RIVER_NO_WAY,
} river_answer;

typedef struct traveller {
    bool is_devil;
    bool is_on_right; ///< For one in the boat, the bank that it last touched.
    int seat;         ///< Or ASHORE.
} traveller;

typedef struct river_position {
    river_state state;                     ///< It changes as the boat arrives.
    traveller travellers[MOST_TRAVELLERS]; ///< The priests come first.
} river_position;

typedef struct river {
    river_rules rules;
    int traveller_count;
    river_position now;
    river_position* history; ///< The position before each finished crossing.
    river_phase phase;
    wits_time phase_left; ///< Of boarding or crossing.
    wits_time time_allowed, time_left;
    bool has_begun; ///< The countdown waits for the first move.
    bool is_auto;
    bool shows_hint; ///< Until the boat leaves.
} river;

/// With NULL for `wanted`, the party is the file's own. After a failure there is nothing to close.
bool river_open(river* self, const char* path, const party* wanted, wits_error* error);
void river_close(river* self);

void river_restart(river* self);
void river_advance(river* self, wits_time time);

/// Boards a traveller, or lands one who is aboard.
river_answer river_move_traveller(river* self, int who);
river_answer river_land_crew(river* self);
river_answer river_cross(river* self);

/// Puts the crew right, and makes the best crossing.
river_answer river_next(river* self);
river_answer river_show_hint(river* self);
river_answer river_toggle_auto(river* self);

/// Takes back the last crossing, even one that lost. It gives no time back.
river_answer river_undo(river* self);
bool river_can_undo(const river* self);

bool river_is_over(const river* self);
bool river_boat_is_right(const river* self);
crew river_crew(const river* self);

/// The first of a kind who could board, or -1.
int river_next_ashore(const river* self, bool is_devil);

/// The puzzle says when a game is lost. This tells on which bank, if that is why.
bool river_is_outnumbered(const river* self, bool on_right);

/// The crew of the best crossing, and which travellers make it up with the fewest changes. False if no way wins.
bool river_best_crew(const river* self, crew* best, bool is_chosen[MOST_TRAVELLERS]);
