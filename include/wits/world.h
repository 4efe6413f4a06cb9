// A world is the whole simulation. It binds charts to crowd agents, senses and weapons: it writes the charts' inputs,
// carries out their activities, and moves the crowd.
//
// A world is optional. A game that has entities of its own can drive instances.h, crowd.h and senses.h itself.
//
// Agents have the ids of the world's crowd, which gives their positions and takes goals for agents that no chart moves.
//
// Terms: a kind is an archetype, and a team is a faction. An activity is a latent action, which lasts while its state
// is active. A weapon's damage zone is its hitbox.
#ifndef WITS_WORLD_H
#define WITS_WORLD_H

#include "crowd.h"
#include "instances.h"
#include "senses.h"

typedef struct wits_world wits_world;

#define WITS_MAX_ROUTES 1000000
#define WITS_MAX_ROUTE_POINTS 1000000
#define WITS_MAX_PLACES 1000000 ///< Names, counting both the world's and agents' own.

typedef struct wits_world_options {
    size_t size;
    const wits_allocator* allocator;
    wits_workers* workers; ///< Default NULL: the calling thread does it all.
    uint64_t seed;         ///< Of all random numbers. Default 1.
    int search_budget;     ///< As for a crowd. Default WITS_AUTO.
    /// The senses use the world's allocator and workers. Weapons need their line of sight. Default NULL.
    const wits_senses_options* senses;
} wits_world_options;

WITS_API void wits_world_options_fill(wits_world_options* options, size_t size);
#define wits_world_options_init(options) wits_world_options_fill(options, WITS_END_OF(wits_world_options, senses))

/// The level, and every chart that the world is given, must outlive it. `options` may be NULL.
WITS_API wits_world* wits_world_create(wits_level* level, const wits_world_options* options, wits_error* error);
WITS_API void wits_world_destroy(wits_world* world);

#define WITS_MAX_WEAPONS 8      ///< Of one kind.
#define WITS_MAX_MAGAZINE 65535 ///< Rounds.

typedef enum wits_hits {
    WITS_HITS_ALL = 0,    ///< While the damage zone (hitbox) is live, it hurts each enemy in it once.
    WITS_HITS_TARGET = 1, ///< As the zone opens, it fires one shot at the agent's target.
} wits_hits;

/// What `attack()` swings or fires. It reaches an agent who is within its range and its arc, with a clear line between.
typedef struct wits_weapon {
    size_t size;
    float damage;     ///< Default 10.
    float range;      ///< From centre to centre. Default 1.5.
    float arc;        ///< The full angle in radians, centred on the agent's facing. Default 2 pi: all round.
    double cooldown;  ///< Seconds from the start of one swing to the next. Default 1.
    double windup;    ///< Seconds into a swing at which the zone opens. Default 0.
    double active;    ///< Seconds for which it stays open. Default 0: an instant.
    bool is_animated; ///< The game opens and closes the zone, by wits_world_set_zone. Default false.
    int swing;        ///< The game's animation number, from 0. The world only stores it. Default 0.

    const char* name;       ///< For a chart's `equip`. It is copied. Default "".
    wits_hits hits;         ///< Default WITS_HITS_ALL. With a `speed` or a `spread`, it is always WITS_HITS_TARGET.
    float speed;            ///< Of its projectiles. Default 0: it hits at once.
    float gravity;          ///< What pulls its projectiles down, in units a second, each second. Default 0.
    float spread;           ///< The full angle in radians, up to pi, of the cone in which its shots stray. Default 0.
    int magazine;           ///< Swings or shots between reloads. Default 0: it never reloads.
    double reload;          ///< Seconds to fill the magazine. Default 1.
    float loudness;         ///< Of the noise of each swing or shot. Default 1.
    bool has_friendly_fire; ///< Its zone hurts everyone, and its shots hurt allies who are in the way. Default false.
} wits_weapon;

WITS_API void wits_weapon_fill(wits_weapon* weapon, size_t size);
#define wits_weapon_init(weapon) wits_weapon_fill(weapon, WITS_END_OF(wits_weapon, has_friendly_fire))

typedef struct wits_kind_options {
    size_t size;
    const wits_chart* chart;           ///< Default NULL: it goes where the game sends it.
    const wits_agent_options* body;    ///< Default NULL: the crowd's defaults.
    const wits_weapon* weapon;         ///< Default NULL: its attacks do no harm.
    const wits_perception* perception; ///< Default NULL: the senses' defaults.
    float footsteps;                   ///< Their loudness at full speed. Slower steps are quieter. Default 1.
    float health;                      ///< Default 100.
    float waypoint_tolerance;          ///< How near a waypoint counts as reaching it. Default 0.5.
    float near_radius;                 ///< Within which `enemies_near` and `allies_near` count. Default 10.
    bool retaliates;                   ///< Whoever hurts one of its agents becomes that agent's enemy. Default false.
    const wits_weapon* const* weapons; ///< Further weapons, numbered on from `weapon`. Each needs a name of its own.
    int weapon_count;                  ///< Of `weapons`. Default 0.
} wits_kind_options;

WITS_API void wits_kind_options_fill(wits_kind_options* options, size_t size);
#define wits_kind_options_init(options) wits_kind_options_fill(options, WITS_END_OF(wits_kind_options, weapon_count))

/// Adds a kind (an archetype): the chart and the settings that a group of agents share. Returns the kind's number,
/// counting from 0, or -1. `options` may be NULL.
WITS_API int wits_world_add_kind(wits_world* world, const char* name, const wits_kind_options* options,
                                 wits_error* error);

/// Hot reload: moves a kind that has a chart to an edited chart, as wits_instances_reload does. If
/// wits_world_kind_chart then gives the new chart, the old one must last only until the next step's events have been
/// read. Otherwise nothing has changed.
WITS_API wits_status wits_world_reload(wits_world* world, int kind, const wits_chart* chart, wits_error* error);

/// Whether the charts' reports include each transition. At first they do not.
WITS_API void wits_world_trace_transitions(wits_world* world, bool is_on);

/// Makes `prey` the one kind that `kind` hunts. It may be their own kind, or -1 for none. Teams, further prey and
/// targets are set through wits_world_senses.
WITS_API wits_status wits_world_set_prey(wits_world* world, int kind, int prey);

/// Makes a kind choose among its enemies by the highest score, in place of the least distance. The expression may read
/// an enemy's `distance`, `health`, `visibility` (0 to 1) and `hostile` (whether it is hostile in return). NULL undoes
/// it. Like a chart, a score is not saved.
WITS_API wits_status wits_world_score_targets(wits_world* world, int kind, const char* expression, wits_error* error);

/// The number of a team that the world's scene names, or -1. A kind that names no team is in one of its own name.
WITS_API int wits_world_find_team(const wits_world* world, const char* name, wits_error* error);
WITS_API const char* wits_world_team_name(const wits_world* world, int team); ///< NULL if no scene has named it.

WITS_API int wits_world_kind_count(const wits_world* world);
WITS_API const char* wits_world_kind_name(const wits_world* world, int kind);        ///< NULL for no such kind.
WITS_API const wits_chart* wits_world_kind_chart(const wits_world* world, int kind); ///< NULL if it has none.

/// Copies a kind's first weapon into `weapon`, which must have been through _init. False if the kind has none.
WITS_API bool wits_world_kind_weapon(const wits_world* world, int kind, wits_weapon* weapon);

/// The same for any of its weapons, counting from 0. The name lasts as long as the world.
WITS_API bool wits_world_kind_weapon_at(const wits_world* world, int kind, int number, wits_weapon* weapon);

/// The number of a kind, or -1 with an error that suggests a similar name or lists the valid ones.
WITS_API int wits_world_find_kind(const wits_world* world, const char* name, wits_error* error);

/// Adds a route: a loop of waypoints for `patrol`, which are copied. Returns its number, counting from 0, or -1.
WITS_API int wits_world_add_route(wits_world* world, const char* name, const wits_vec3* points, int count,
                                  wits_error* error);
WITS_API int wits_world_find_route(const wits_world* world, const char* name, wits_error* error);

/// Sets or moves a place (a named location) for `go_to`. With a null agent the place is shared. Otherwise it is that
/// agent's own, and overrides a shared one. Going to a place that an agent lacks fails.
WITS_API wits_status wits_world_set_place(wits_world* world, wits_agent_id agent, const char* name, wits_vec3 point,
                                          wits_error* error);

/// False if neither the agent, which may be null, nor the world has the place. `point` may be NULL.
WITS_API bool wits_world_place(const wits_world* world, wits_agent_id agent, const char* name, wits_vec3* point);

typedef struct wits_spawn_options {
    size_t size;
    int route;        ///< Default -1: `patrol` stands at home.
    wits_vec3 facing; ///< The agent turns back to this direction whenever it returns home. Default +z.
} wits_spawn_options;

WITS_API void wits_spawn_options_fill(wits_spawn_options* options, size_t size);
#define wits_spawn_options_init(options) wits_spawn_options_fill(options, WITS_END_OF(wits_spawn_options, facing))

/// Adds an agent, whose home is its spawn point. `options` may be NULL. Returns a null id on failure.
WITS_API wits_agent_id wits_world_spawn(wits_world* world, int kind, wits_vec3 position,
                                        const wits_spawn_options* options, wits_error* error);

/// Picks `count` spawn points for agents of a kind, uniformly from the floor between the x and z of `low` and `high`.
/// On a baked level, or in an infinite box, only the level's main floor is used, unless the box is drawn round another.
/// If the corners' y is not 0, it picks among stacked floors.
/// The points are clear of each other and of existing agents, unless the floor is too crowded. Nearby points are listed
/// together, and agents that are spawned in that order step faster.
WITS_API wits_status wits_world_find_room(wits_world* world, int kind, wits_vec3 low, wits_vec3 high, wits_vec3* places,
                                          int count, wits_error* error);

/// The agent's chart exits all of its states and its damage zone closes. The next step's events report both.
WITS_API wits_status wits_world_remove(wits_world* world, wits_agent_id agent);

/// Freezes one agent's timers, body, senses and swing. The agent can still be seen and hurt, and its chart takes that
/// event.
WITS_API wits_status wits_world_pause(wits_world* world, wits_agent_id agent, bool is_paused);

/// Takes away health, and sends the agent `hit`, then `died` if none is left. A negative amount heals, up to the kind's
/// health, and sends nothing. The dead are not affected. `attacker` may be null.
WITS_API wits_status wits_world_hurt(wits_world* world, wits_agent_id agent, float amount, wits_agent_id attacker);

/// Sets health, from 0 up to the kind's, with no `hit`. At 0 the agent is sent `died`, and dies. The dead stay dead:
/// giving one health is WITS_INVALID.
WITS_API wits_status wits_world_set_health(wits_world* world, wits_agent_id agent, float health);

/// Makes an agent hold one of its kind's weapons, as a chart's `equip` does. With -1 it chooses by distance again.
WITS_API wits_status wits_world_equip(wits_world* world, wits_agent_id agent, int weapon);

/// Stores an agent's user data: a value of the game's, such as its entity's id. The value starts as 0. Saves, snapshots
/// and keyframes hold it, and wits_world_hash leaves it out.
WITS_API wits_status wits_world_set_user_value(wits_world* world, wits_agent_id agent, uint64_t value);

/// Opens or closes the damage zone (hitbox) of an animated weapon. The zone opens only during an attack, so a late call
/// does no harm.
WITS_API wits_status wits_world_set_zone(wits_world* world, wits_agent_id agent, bool is_live);

/// Steps the senses, the charts, the weapons and the crowd. WITS_FAILED gives the first chart that failed since the
/// last step: that agent stands still from then on, and the rest of the step still ran. After WITS_NO_MEMORY the world
/// can be stepped again, but events may be missing, and an activity that was to start may not have.
///
/// A world's first step begins with a step of zero time, in which the charts enter their first states. A game may take
/// that step itself, by stepping by 0, and the run is the same.
WITS_API wits_status wits_world_step(wits_world* world, wits_time elapsed, wits_error* error);

typedef enum wits_world_event_kind {
    WITS_WORLD_CHART = 0,       ///< The agent's chart made `report`.
    WITS_WORLD_SWING = 1,       ///< It began a swing: the time to start an animation.
    WITS_WORLD_ZONE_OPENED = 2, ///< Its hitbox went live. A closing always follows.
    WITS_WORLD_ZONE_CLOSED = 3,
    WITS_WORLD_HIT = 4,  ///< It lost `damage` to `other`.
    WITS_WORLD_DIED = 5, ///< Its health fell to 0, or its chart finished. It stays until it is removed.
    /// It has no agent. In the reports of `agent_kind`, the numbers before this are the old chart's.
    WITS_WORLD_RELOADED = 6,
    WITS_WORLD_REFILL = 7, ///< It began to reload its weapon's magazine.
} wits_world_event_kind;

typedef struct wits_world_event {
    wits_world_event_kind kind;
    wits_agent_id agent;
    int agent_kind; ///< Valid even when the agent has been removed.
    wits_agent_id other;
    float damage;
    const wits_report* report;
    const wits_chart* chart; ///< The chart that the report's numbers refer to.
} wits_world_event;

/// What happened in the last step, and in calls since the step before, in order. Valid until the next step, so it is
/// safe to spawn, hurt and remove while reading it. The crowd and the senses have events of their own.
WITS_API const wits_world_event* wits_world_events(const wits_world* world, int* count);

/// A shot on its way. This struct is frozen.
typedef struct wits_projectile {
    uint64_t id;           ///< The world's shots count from 1.
    wits_agent_id shooter; ///< It may have died, or been removed.
    int kind, weapon;      ///< The shooter's kind, and the weapon's number in it.
    wits_vec3 position;
    wits_vec3 velocity; ///< For a weapon that hits at once, only its direction has a meaning.
} wits_projectile;

/// Copies up to `capacity` of the projectiles in flight, oldest first. Returns how many there are in all.
WITS_API int wits_world_projectiles(const wits_world* world, wits_projectile* projectiles, int capacity);

/// A shot is fired, and then ends in one of the other three ways, in the same step or a later one.
typedef enum wits_shot_event_kind {
    WITS_SHOT_FIRED = 0,
    WITS_SHOT_HIT_AGENT = 1,
    WITS_SHOT_HIT_LEVEL = 2, ///< A wall, the ground, a door or an obstacle.
    WITS_SHOT_SPENT = 3,     ///< It hit nothing.
} wits_shot_event_kind;

/// This struct is frozen.
typedef struct wits_shot_event {
    wits_shot_event_kind kind;
    wits_projectile projectile; ///< As it was at that moment, so its position is the muzzle or the point of impact.
    wits_agent_id victim;       ///< Null unless it hit an agent.
} wits_shot_event;

/// The last step's shots and impacts, of weapons with WITS_HITS_TARGET. Valid until the next step.
WITS_API const wits_shot_event* wits_world_shots(const wits_world* world, int* count);

/// The world steps and destroys its crowd, and adds and removes the agents. The game may not make those calls.
WITS_API wits_crowd* wits_world_crowd(wits_world* world);

/// The same for the world's senses, which hold the living agents. The world places the agents. Kinds have the world's
/// numbers.
WITS_API wits_senses* wits_world_senses(wits_world* world);

/// An agent's chart instance, to read its states and vars, write its params and its own inputs, send it events and end
/// its own activities. The world steps and reloads the instance, and takes its reports. NULL if the agent has no chart.
WITS_API wits_instances* wits_world_instance(wits_world* world, wits_agent_id agent, wits_instance_id* instance);

WITS_API wits_time wits_world_time(const wits_world* world);

/// To visit every agent: one past the highest index in use, and the id at an index, which is null if it is vacant.
WITS_API int wits_world_index_count(const wits_world* world);
WITS_API wits_agent_id wits_world_agent_at(const wits_world* world, int index);

// For an id that the world does not hold, these give -1, 0, false or null.
WITS_API int wits_world_kind_of(const wits_world* world, wits_agent_id agent);
WITS_API float wits_world_health(const wits_world* world, wits_agent_id agent);
WITS_API uint64_t wits_world_user_value(const wits_world* world, wits_agent_id agent);
WITS_API bool wits_world_is_alive(const wits_world* world, wits_agent_id agent);
WITS_API int wits_world_weapon(const wits_world* world, wits_agent_id agent); ///< The number of the one held, or -1.
WITS_API int wits_world_rounds(const wits_world* world, wits_agent_id agent); ///< Left in it, or -1 with no magazine.
WITS_API bool wits_world_is_zone_live(const wits_world* world, wits_agent_id agent);
WITS_API wits_agent_id wits_world_target(const wits_world* world, wits_agent_id agent); ///< As wits_senses_target.

/// Draws every route, as lines and waypoints.
WITS_API wits_status wits_world_draw_routes(const wits_world* world, const wits_draw* draw);

/// Draws a living agent's radii: its chart's params `chase_radius` and `attack_radius`, or else its weapon's range.
WITS_API wits_status wits_world_draw_radii(const wits_world* world, wits_agent_id agent, const wits_draw* draw);

/// Draws the area that an agent wanders in, and the damage zone (hitbox) of its swing.
WITS_API wits_status wits_world_draw_activity(const wits_world* world, wits_agent_id agent, const wits_draw* draw);

/// Draws each projectile as a point, with a line back along its last moments of flight.
WITS_API wits_status wits_world_draw_projectiles(const wits_world* world, const wits_draw* draw);

/// Labels an agent with each of its active leaves, up to eight.
WITS_API wits_status wits_world_draw_states(const wits_world* world, wits_agent_id agent, const wits_draw* draw);

/// A checksum of all simulated state. Two runs that agree have the same hash, on any machine and any number of threads.
WITS_API uint64_t wits_world_hash(const wits_world* world);

#endif
