// A bounding volume hierarchy of one step's sounds, which finds the nearest that reaches a listener.
//
// Sounds carry different distances and not every team heeds them, so each node knows how loud its sounds get and whose
// they are. A search then skips those that cannot be heard as it skips those that are too far off.
#pragma once

#include "base/maths.h"
#include "base/sort.h"
#include "spatial/cells.h"

/// A noise or a shout.
typedef struct wits_sound {
    wits_vec3 position;
    float size; // The loudness of a noise, or the radius of a shout.
    wits_agent_id maker;
    int team;
    bool is_shout;
    wits_agent_id about; // These two are what a listener learns.
    wits_vec3 place;
} wits_sound;

typedef struct wits_sound_node {
    wits_vec3 low, high;
    float size; // The greatest.
    int first_team, last_team;
    int rank;   // The least of its sounds' places in the grid's order, which settles ties.
    int second; // The first child follows the node. 0 for a leaf, which is one sound.
} wits_sound_node;

/// Empty when zeroed.
typedef struct wits_sound_tree {
    WITS_ARRAY(wits_vec2) points;
    wits_cells grid;
    wits_sorter sorter;
    WITS_ARRAY(wits_sound_node) nodes;
    int roots[2]; // Of the noises and of the shouts, or -1. Valid while there are nodes.
} wits_sound_tree;

/// A team (faction) hears only its own shouts, and only the noises of others. Nobody hears itself.
typedef struct wits_listener {
    wits_agent_id id;
    wits_vec3 ear;
    int team;
    float hearing;
} wits_listener;

/// With no memory it returns false, and the tree is empty.
bool wits_sound_tree_build(wits_sound_tree* tree, const wits_allocator* allocator, const wits_sound* sounds, int count);
void wits_sound_tree_release(wits_sound_tree* tree, const wits_allocator* allocator);

/// Whether there is a sound that a listener of this team and hearing would hear if it were near enough.
bool wits_sound_tree_concerns(const wits_sound_tree* tree, int team, float hearing);

/// The nearest noise, or shout, that reaches a listener, or NULL. `sounds` are those that the tree was built from.
const wits_sound* wits_sound_tree_nearest(const wits_sound_tree* tree, const wits_sound* sounds,
                                          const wits_listener* listener, bool is_shout);
