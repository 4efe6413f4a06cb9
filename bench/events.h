// What the sides of the events benchmark share: the five-mood monster, and the list in which its changes are reported.
#pragma once

#include <wits/instances.h>

#define MONSTER_COUNT 100000

// Both are numbered as they first appear in content/monster.csv.
typedef enum monster_mood {
    UNCARING,
    ANNOYED,
    MAD,
    RAGE,
    BERSERK,
} monster_mood;

typedef enum monster_event {
    PLAYER_SEEN,
    PLAYER_ATTACKS,
    MONSTER_HURT,
    MONSTER_HEALED,
    PLAYER_GONE,
    MONSTER_EVENT_COUNT,
} monster_event;

/// One way to run the monsters. All start out uncaring.
typedef struct monster_side {
    const char* name;
    void* (*create)(void); ///< Or NULL.
    void (*destroy)(void* self);
    /// Sends each monster its event, and lists those that a rule took. Returns how many, or -1. Only this is timed.
    int (*tick)(void* self, const int* events, wits_change* changes);
    int (*mood)(const void* self, int monster);
} monster_side;

WITS_LINKAGE const monster_side wits_monsters, wits_quiet_monsters, switch_monsters, table_monsters, msm_monsters;

/// All that one of Wits's sides holds for its monsters, the chart apart.
WITS_LINKAGE size_t wits_monster_bytes(const void* self);
