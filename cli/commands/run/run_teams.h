// How each team fared in a run, and how `wits run` prints it.
#pragma once

#include <wits/world.h>

#include <glib.h>

/// By team number. Release it with g_array_unref.
GArray* team_scores_create(void);

/// Counts the hits of the last step.
void team_scores_step(GArray* scores, const wits_world* world);

/// Prints an object.
void print_teams_json(const GArray* scores, const wits_world* world);

/// Prints nothing if nobody has hurt anybody.
void print_teams_table(const GArray* scores, const wits_world* world);
