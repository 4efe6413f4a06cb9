// The calls by which a world changes the senses that it owns. An owner may read their fields, but writes none.
//
// They take an agent's index, and skip the checks of the public calls.
#pragma once

#include "sense/teams.h"

/// While senses are owned, the public calls that add, remove, place, step, load or destroy refuse them.
static inline void wits_senses_set_owned(wits_senses* senses, bool is_owned) {
    senses->is_owned = is_owned;
}

/// Fills in the kind after the last. Call wits_senses_commit_kind once nothing else can fail.
wits_status wits_senses_prepare_kind(wits_senses* senses, const wits_perception* perception, bool is_sight_wanted,
                                     wits_error* error);

/// Adds the kind that was prepared, and returns its number.
static inline int wits_senses_commit_kind(wits_senses* senses) {
    WITS_ASSERT(senses->kinds.count < senses->kinds.capacity);
    return senses->kinds.count++;
}

/// Sets whether a kind sees when its range of sight is WITS_AUTO.
wits_status wits_senses_want_sight(wits_senses* senses, int kind, bool is_wanted, wits_error* error);

static inline void wits_senses_set_owner(wits_senses* senses, wits_senses_owner owner) {
    senses->owner = owner;
}

static inline void wits_senses_set_retaliation(wits_senses* senses, int kind, bool retaliates) {
    senses->kinds.items[kind].retaliates = retaliates;
}

/// Sets whether a kind chooses its targets by its owner's scores.
static inline void wits_senses_set_scoring(wits_senses* senses, int kind, bool scores_targets) {
    senses->kinds.items[kind].scores_targets = scores_targets;
}

/// Makes room for an agent at `index`. False if there is no memory.
bool wits_senses_make_room(wits_senses* senses, int index);

/// Adds an agent for which there is room.
void wits_senses_admit(wits_senses* senses, wits_agent_id agent, int kind, wits_vec3 position);
void wits_senses_dismiss(wits_senses* senses, int index);

/// For senses that have been read from a save, whose kinds may be numbered differently from the owner's.
static inline void wits_senses_renumber_kind_at(wits_senses* senses, int index, int kind) {
    senses->kinds_of[index] = kind;
}

// These two change one agent only, so threads may call them for different agents at once.

static inline void wits_senses_move(wits_senses* senses, int index, wits_vec3 position) {
    wits_vec3 last = senses->positions[index];
    float moved = fabsf(position.x - last.x) + fabsf(position.y - last.y) + fabsf(position.z - last.z);
    senses->targets[index].moved += isnan(moved) ? INFINITY : moved;
    senses->positions[index] = position;
}

static inline void wits_senses_set_pose(wits_senses* senses, int index, wits_vec2 facing, float loudness) {
    senses->poses[index].facing = facing;
    senses->poses[index].loudness = loudness;
}

wits_status wits_senses_run_step(wits_senses* senses, wits_time elapsed);

/// Hands over the last step's events, so that the next step does not overwrite them.
wits_sense_event_list wits_senses_take_events(wits_senses* senses);

/// Merges events that were taken into the last step's, in order of index, and releases them. False if there is no
/// memory.
bool wits_senses_merge_events(wits_senses* senses, wits_sense_event_list* earlier);
