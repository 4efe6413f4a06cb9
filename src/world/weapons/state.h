// What a world holds for weapons: each kind's armoury, each agent's loadout, and the shots in flight.
#pragma once

#include <wits/world.h>

#include "spatial/cells.h"

typedef struct wits_weapon_stats {
    bool is_equipped; // Without a weapon, an attack still swings, but has no hitbox.
    bool is_animated;
    bool is_aimed; // It fires one shot at the target, in place of a hitbox.
    float damage, range;
    float least_alignment; // The cosine of half the arc.
    wits_time period, windup, active, reload;
    wits_weapon given; // Its `swing` decides nothing, so that is in no digest.
} wits_weapon_stats;

/// A kind's weapons. With none, the first is there and is not equipped.
typedef struct wits_armoury {
    int count;
    bool needs_loadout; // It has several weapons, or a magazine.
    wits_weapon_stats weapons[WITS_MAX_WEAPONS];
} wits_armoury;

/// The state of an agent's weapons. Zeroed, it holds the first, and all are full.
typedef struct wits_loadout {
    wits_time loaded_at;              // When the reload ends. While the agent is paused, it counts from the pause.
    uint16_t spent[WITS_MAX_WEAPONS]; // Rounds.
    uint8_t held;
    bool is_chosen;    // By the chart or the game, and not by distance.
    bool is_reloading; // It stays set after `loaded_at`, until the loadout is next changed.
} wits_loadout;

typedef struct wits_hit {
    wits_agent_id victim, attacker;
    float damage;
    wits_vec3 from; // Where the attacker stood.
} wits_hit;

#define WITS_LONGEST_FLIGHT (600 * WITS_SECOND)

/// A projectile. Its path is a function of time, so it is the same at any step size. It has all that it needs of its
/// weapon and its shooter, and so outlives them.
typedef struct wits_flight {
    wits_projectile fired; // As it left the muzzle.
    wits_time fired_at, flown_to, spent_at;
    wits_agent_id target;
    float damage, gravity;
    float foot_height; // The y of the shooter's feet.
    int team;
    bool has_friendly_fire;

    // What this step's sweep has found.
    uint8_t ending; // wits_shot_event_kind: WITS_SHOT_FIRED while it flies on.
    int victim;
    wits_vec3 impact;
} wits_flight;

typedef struct wits_shots {
    uint64_t count; // Ever fired.
    WITS_ARRAY(wits_flight) flights;
    WITS_ARRAY(wits_shot_event) events;

    // The living agents, sorted anew in each step that has a projectile.
    WITS_ARRAY(wits_vec2) grounds;
    wits_cells cells;
} wits_shots;
