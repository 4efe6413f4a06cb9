// The one table of what a world gives its agents' charts: inputs, events and actions.
//
// To add one, append an entry, and define the wits_behaviour that it names in any file of the world. Entries are never
// moved or removed, since charts' numbers and saved activities follow their order. A default is chart text,
// in which 1e9 stands for WITS_FAR.
#pragma once

#include "chart/built_ins.h"

// clang-format off
#define WITS_BUILT_INS(ENTRY)                                                                                          \
    /*    Id                Kind         Name                Value       Facts                Behaviour */             \
    ENTRY(TARGET_DISTANCE,  WITS_INPUT,  "target_distance",  "1e9",      WITS_NEVER_NEGATIVE, wits_distance_to_target) \
    ENTRY(TARGET_VISIBLE,   WITS_INPUT,  "target_visible",   "false",    WITS_NEEDS_SIGHT,    wits_sight_of_target)    \
    ENTRY(HOME_DISTANCE,    WITS_INPUT,  "home_distance",    "0.0",      WITS_NEVER_NEGATIVE, wits_distance_to_home)   \
    ENTRY(HEALTH,           WITS_INPUT,  "health",           "100.0",    0,                   wits_health_input)       \
    ENTRY(TIME,             WITS_INPUT,  "time",             "0.0",      WITS_NEVER_NEGATIVE, wits_time_input)         \
    ENTRY(HIT,              WITS_EVENT,  "hit",              NULL,       0,                   wits_posted_event)       \
    ENTRY(DIED,             WITS_EVENT,  "died",             NULL,       0,                   wits_posted_event)       \
    ENTRY(HEARD,            WITS_EVENT,  "heard",            NULL,       0,                   wits_posted_event)       \
    ENTRY(CALLED,           WITS_EVENT,  "called",           NULL,       0,                   wits_posted_event)       \
    ENTRY(TARGET_SEEN,      WITS_EVENT,  "target_seen",      NULL,       WITS_NEEDS_SIGHT,    wits_posted_event)       \
    ENTRY(TARGET_LOST,      WITS_EVENT,  "target_lost",      NULL,       WITS_NEEDS_SIGHT,    wits_posted_event)       \
    ENTRY(TARGET_FORGOTTEN, WITS_EVENT,  "target_forgotten", NULL,       0,                   wits_posted_event)       \
    ENTRY(PATROL,           WITS_ACTION, "patrol",  "pace",                 0,                wits_patrol_activity)    \
    ENTRY(CHASE,            WITS_ACTION, "chase",   "pace",                 0,                wits_chase_activity)     \
    ENTRY(FLEE,             WITS_ACTION, "flee",    "pace",                 0,                wits_flee_activity)      \
    ENTRY(ATTACK,           WITS_ACTION, "attack",  "",                     0,                wits_attack_activity)    \
    ENTRY(WANDER,           WITS_ACTION, "wander",  "pace, half_x, half_z", 0,                wits_wander_activity)    \
    ENTRY(GO_TO,            WITS_ACTION, "go_to",   "place, pace",          0,                wits_go_to_activity)     \
    ENTRY(GO_HOME,          WITS_ACTION, "go_home", "pace",                 0,                wits_go_home_activity)   \
    ENTRY(SEARCH,           WITS_ACTION, "search",  "pace",                 0,                wits_search_activity)    \
    ENTRY(SHOUT,            WITS_ACTION, "shout",   "radius",               WITS_INSTANT,     wits_shout_action)       \
    ENTRY(TARGET_KNOWN,     WITS_INPUT,  "target_known",     "false",    WITS_NEEDS_SIGHT,    wits_knowledge_of_target)\
    ENTRY(TARGET_HEALTH,    WITS_INPUT,  "target_health",    "0.0",      WITS_NEVER_NEGATIVE, wits_health_of_target)   \
    ENTRY(ENEMIES_NEAR,     WITS_INPUT,  "enemies_near",     "0",        WITS_NEVER_NEGATIVE, wits_enemies_near_input) \
    ENTRY(ALLIES_NEAR,      WITS_INPUT,  "allies_near",      "0",        WITS_NEVER_NEGATIVE, wits_allies_near_input)  \
    ENTRY(AWARENESS,        WITS_INPUT,  "awareness",        "0.0",      WITS_NEEDS_SIGHT,    wits_awareness_input)    \
    ENTRY(GLIMPSED,         WITS_EVENT,  "glimpsed",         NULL,       WITS_NEEDS_SIGHT,    wits_posted_event)       \
    ENTRY(CROUCH,           WITS_ACTION, "crouch",  "",                     WITS_INSTANT,     wits_crouch_action)      \
    ENTRY(STAND,            WITS_ACTION, "stand",   "",                     WITS_INSTANT,     wits_stand_action)       \
    ENTRY(ROUNDS,           WITS_INPUT,  "rounds",           "1000000",  WITS_NEVER_NEGATIVE, wits_rounds_input)       \
    ENTRY(RELOADING,        WITS_INPUT,  "reloading",        "false",    0,                   wits_reloading_input)    \
    ENTRY(TARGET_IN_RANGE,  WITS_INPUT,  "target_in_range",  "false",    0,                   wits_in_range_input)     \
    ENTRY(RELOAD,           WITS_ACTION, "reload",  "",                     WITS_INSTANT,     wits_reload_action)      \
    ENTRY(EQUIP,            WITS_ACTION, "equip",   "weapon",               WITS_INSTANT,     wits_equip_action)       \
    ENTRY(EQUIP_BEST,       WITS_ACTION, "equip_best", "",                  WITS_INSTANT,     wits_equip_best_action)
// clang-format on

// What an entry is expanded to.
#define WITS_AS_ID(id, kind, name, value, facts, behaviour) WITS_BUILT_IN_##id,
#define WITS_AS_DECLARATION(id, kind, name, value, facts, behaviour) {kind, facts, name, value},
#define WITS_AS_PROTOTYPE(id, kind, name, value, facts, behaviour) extern const wits_behaviour behaviour;
#define WITS_AS_BEHAVIOUR(id, kind, name, value, facts, behaviour) &(behaviour),

/// An entry's place in the table.
enum {
    WITS_BUILT_INS(WITS_AS_ID) WITS_BUILT_IN_END,
    WITS_NO_ACTION = 0, // The first entry is an input.
};
