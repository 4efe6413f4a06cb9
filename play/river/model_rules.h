// The puzzle file, compiled for one party, and the graph of its states.
#pragma once

#include <wits/solver.h>

#define MOST_OF_A_KIND 6
#define MOST_SEATS 4

typedef struct party {
    int priests, devils, seats;
} party;

/// Who is in the boat.
typedef struct crew {
    int priests, devils;
} crew;

typedef struct river_state {
    unsigned char bytes[32];
} river_state;

typedef struct river_rules {
    wits_puzzle* puzzle;
    wits_solver* solver;
    party party;
    int priests_var, devils_var, boat_var;
    int fewest_crossings; ///< -1 if the party is impossible.
} river_rules;

/// With NULL for `wanted`, the party is the file's own. After a failure there is nothing to close.
bool river_rules_open(river_rules* self, const char* path, const party* wanted, wits_error* error);
void river_rules_close(river_rules* self);

bool river_party_fits(party wanted);

/// The move that takes a crew across, or -1.
int river_rules_move(const river_rules* self, crew aboard);
crew river_rules_crew(const river_rules* self, int move);

/// Takes a crew across. False, with the state as it was, if the puzzle refuses it.
bool river_rules_play(const river_rules* self, river_state* state, crew aboard);

/// Who is on a bank, counting those in the boat there.
crew river_rules_bank(const river_rules* self, const river_state* state, bool is_right);
