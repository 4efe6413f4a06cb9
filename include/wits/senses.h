// Perception: sight, hearing, memory and shouts. The senses need no world and no crowd: the game says where its agents
// are.
//
//     wits_senses* senses = wits_senses_create(level, NULL, &error);
//     int guards = wits_senses_add_kind(senses, &perception, &error);
//     int players = wits_senses_add_kind(senses, NULL, &error);
//     wits_senses_set_prey(senses, guards, players);
//     wits_senses_add(senses, guard, guards, position, &error);
//
//     wits_senses_place(senses, guard, position, facing, 0); // each frame, for each that has moved
//     wits_senses_step(senses, WITS_SECOND / 60, &error);
//     const wits_sense_event* events = wits_senses_events(senses, &count);
//
// Distances are in a straight line, height included. A kind is an archetype of agent, and a team is a faction. An agent
// looks and listens for its enemies, and remembers the last known positions of a few of them, and of noises.
#ifndef WITS_SENSES_H
#define WITS_SENSES_H

#include "nav.h"

typedef struct wits_senses wits_senses;

#define WITS_MAX_KINDS 4096  ///< Kinds of agent, in one set of senses or one world.
#define WITS_MAX_TEAMS 8192  ///< Only teams with a lower number can be hostile, or have others hostile to them.
#define WITS_MAX_MEMORIES 16 ///< Of one agent.

typedef struct wits_senses_options {
    size_t size;
    const wits_allocator* allocator;
    wits_workers* workers; ///< Default NULL: the calling thread does it all.
    double interval;       ///< Seconds between an agent's sight checks, staggered over the steps. Default 0.1.
    /// The game's own line of sight between two agents' feet, in place of the level's. Any worker may call it.
    bool (*is_clear)(wits_vec3 from, wits_vec3 to, void* context);
    void* context;
} wits_senses_options;

WITS_API void wits_senses_options_fill(wits_senses_options* options, size_t size);
#define wits_senses_options_init(options) wits_senses_options_fill(options, WITS_END_OF(wits_senses_options, context))

/// Sight runs from an agent's eye, as wits_level_cast does. The level must outlive the senses.
/// With a NULL level nothing blocks sight. `options` may be NULL.
WITS_API wits_senses* wits_senses_create(wits_level* level, const wits_senses_options* options, wits_error* error);
WITS_API void wits_senses_destroy(wits_senses* senses);

/// How much of `target` shows to `viewer`, from 0 to 1. For a point, `target` is null and `head` is the point. Any
/// worker may call it, and it must not change the senses.
typedef float wits_sight_test(wits_agent_id viewer, wits_agent_id target, wits_vec3 eye, wits_vec3 head, void* context);

/// Sets the game's own test, such as for smoke or darkness, or with NULL removes it. Its answer scales what the level
/// lets through, unless it `replaces_level`. A world's senses take one too, and so a scene's.
WITS_API wits_status wits_senses_set_sight_test(wits_senses* senses, wits_sight_test* test, void* context,
                                                bool replaces_level);

/// The senses of one kind of agent.
typedef struct wits_perception {
    size_t size;
    /// The range at which an agent spots an enemy. 0 is blind. Default WITS_AUTO: no limit, except that a world's agent
    /// is blind unless its chart asks what it sees.
    float sight_range;
    float lose_range;  ///< A spotted enemy stays in sight up to this. Default WITS_AUTO: a quarter farther.
    float sight_angle; ///< The field of view: the full angle of the cone, in radians. Default 2 pi: all round.
    float hearing;     ///< A noise is heard within this times its loudness, even through walls. Default 0.
    double memory;     ///< Seconds in which a memory fades. Default 10.
    int team;          ///< Its faction: any number from 0. Default -1: the kind is a team of its own.
    float height;      ///< Default WITS_AUTO: 0.9 of the level's headroom, or 1.8 if it has none.
    float eye_height;  ///< Above its feet. Default WITS_AUTO: 0.9 of its height.
    /// How many agents and noises it can remember at once, up to WITS_MAX_MEMORIES. The oldest gives way. Default 4.
    int memory_count;
    /// Seconds in which its awareness fills, with an enemy in full view at the end of its range. Only then does it see
    /// the enemy. Default 0: at once.
    float notice_time;
    float calm_time; ///< Seconds in which full awareness drains while no enemy shows. Default 5.
} wits_perception;

WITS_API void wits_perception_fill(wits_perception* perception, size_t size);
#define wits_perception_init(perception) wits_perception_fill(perception, WITS_END_OF(wits_perception, calm_time))

/// Returns the kind's number, counting from 0, or -1. `perception` may be NULL.
WITS_API int wits_senses_add_kind(wits_senses* senses, const wits_perception* perception, wits_error* error);

/// Changes a kind's perception, such as at nightfall.
WITS_API wits_status wits_senses_set_kind(wits_senses* senses, int kind, const wits_perception* perception,
                                          wits_error* error);

// An agent's enemies are those that it looks and listens for, and takes its target from: the teams that its team is
// hostile to, the kinds that its kind hunts, those that it has a grudge against, and a target that the game has set.
// Hostility goes one way. All of it may change between any two steps, in a world's senses too.

/// Sets whether `team` is hostile to `other`, which may be itself. At first no team is.
WITS_API wits_status wits_senses_set_hostile(wits_senses* senses, int team, int other, bool is_hostile);

/// Sets whether `kind` hunts the kind `prey`, which may be itself.
WITS_API wits_status wits_senses_set_hunts(wits_senses* senses, int kind, int prey, bool hunts);

/// Makes `prey` the one kind that `kind` hunts, or with -1, none.
WITS_API wits_status wits_senses_set_prey(wits_senses* senses, int kind, int prey);

/// Moves one agent to a team, or with -1, back to its kind's.
WITS_API wits_status wits_senses_set_team(wits_senses* senses, wits_agent_id agent, int team);

/// Makes one agent hostile to another whatever their teams, or ends that.
WITS_API wits_status wits_senses_set_grudge(wits_senses* senses, wits_agent_id agent, wits_agent_id other,
                                            bool has_grudge);

/// Gives an agent a target, which it keeps until that dies or is removed. A null id lets it choose again.
WITS_API wits_status wits_senses_set_target(wits_senses* senses, wits_agent_id agent, wits_agent_id target);

/// -1 if its kind is a team of its own, or if the id is not held.
WITS_API int wits_senses_team(const wits_senses* senses, wits_agent_id agent);

/// Whether `other` is one of an agent's enemies.
WITS_API bool wits_senses_is_hostile(const wits_senses* senses, wits_agent_id agent, wits_agent_id other);

/// Adds an agent, facing +z, under an id of the game's: a crowd's, or any whose generation is not 0 and whose index is
/// free here. Memory use grows with the highest index.
WITS_API wits_status wits_senses_add(wits_senses* senses, wits_agent_id agent, int kind, wits_vec3 position,
                                     wits_error* error);
WITS_API wits_status wits_senses_remove(wits_senses* senses, wits_agent_id agent);

/// Updates where an agent is. `facing` may have any length, and if it is zero on the ground plane the old facing stays.
/// `loudness` is that of the agent's footsteps, or 0. Those who are hostile to it hear them while they see no
/// enemy, at most twice a second.
WITS_API wits_status wits_senses_place(wits_senses* senses, wits_agent_id agent, wits_vec3 position, wits_vec3 facing,
                                       float loudness);

/// Lowers an agent's head, eye and middle by a share of their heights, from 0 (upright) to 0.95.
WITS_API wits_status wits_senses_crouch(wits_senses* senses, wits_agent_id agent, float share);

/// A paused agent notices nothing, and its memory does not fade. Others still notice it.
WITS_API wits_status wits_senses_pause(wits_senses* senses, wits_agent_id agent, bool is_paused);

/// The noise is heard in the next step, but not by its maker's team (faction). `maker` may be null.
WITS_API wits_status wits_senses_make_noise(wits_senses* senses, wits_vec3 position, float loudness,
                                            wits_agent_id maker);

/// Alerts the agent's team within a radius, in the next step, and shares the position that the agent remembers. An
/// agent with no memory shares its own position, or if it is blind, the position of its nearest enemy.
WITS_API wits_status wits_senses_shout(wits_senses* senses, wits_agent_id agent, float radius);

/// After WITS_NO_MEMORY some events are missing, and everything else is valid.
WITS_API wits_status wits_senses_step(wits_senses* senses, wits_time elapsed, wits_error* error);

typedef enum wits_sense_event_kind {
    WITS_SENSE_SEEN = 0,      ///< The agent sees `other`, and saw no enemy before.
    WITS_SENSE_LOST = 1,      ///< The agent sees no enemy any more. The last was `other`, at `position`.
    WITS_SENSE_FORGOTTEN = 2, ///< Its memory of `position` has faded.
    WITS_SENSE_HEARD = 3,     ///< The nearest noise of this step, made by `other`.
    WITS_SENSE_CALLED = 4,    ///< The nearest shout of this step, in which `other` told of `position`.
    WITS_SENSE_HURT = 5,      ///< No event, but the source of a memory: a hit.
    WITS_SENSE_GLIMPSED = 6,  ///< `other` has come into view, and the agent's awareness is not yet full.
} wits_sense_event_kind;

typedef struct wits_sense_event {
    wits_sense_event_kind kind;
    wits_agent_id agent, other;
    wits_vec3 position;
    float distance; ///< From the agent to `position`.
} wits_sense_event;

/// The last step's events, in order of index. Valid until the next step.
WITS_API const wits_sense_event* wits_senses_events(const wits_senses* senses, int* count);

// Queries, as of the last step. For an id that is not held, these give null or false.

/// How an agent stands to its target. It prefers them in this order.
typedef enum wits_target_reason {
    WITS_TARGET_NONE = 0,
    WITS_TARGET_SET = 1, ///< By wits_senses_set_target.
    WITS_TARGET_SEEN = 2,
    WITS_TARGET_REMEMBERED = 3,
    WITS_TARGET_REACHABLE = 4, ///< It can walk there. In senses that are not a world's, it always can.
    WITS_TARGET_NEAREST = 5,   ///< It cannot walk there.
} wits_target_reason;

/// An agent's one target. `reason` may be NULL.
WITS_API wits_agent_id wits_senses_target(const wits_senses* senses, wits_agent_id agent, wits_target_reason* reason);

/// The enemy that an agent sees.
WITS_API wits_agent_id wits_senses_seen(const wits_senses* senses, wits_agent_id agent);

/// An agent's nearest enemy, seen or not. `distance` may be NULL, and with no enemy gets INFINITY.
WITS_API wits_agent_id wits_senses_nearest(const wits_senses* senses, wits_agent_id agent, float* distance);

typedef struct wits_memory {
    wits_sense_event_kind source; ///< Seen, heard, called, hurt or glimpsed.
    wits_agent_id about;          ///< Null for a noise that nobody made.
    wits_vec3 position;
    float age;      ///< Seconds.
    float strength; ///< It falls linearly from 1 to 0.
} wits_memory;

/// The memory that an agent acts on: that of its target, or else the freshest. While it sees nobody, a fresher noise or
/// call that is not about an enemy comes first. False if the agent remembers nothing. `memory` may be NULL.
WITS_API bool wits_senses_recall(const wits_senses* senses, wits_agent_id agent, wits_memory* memory);

/// Copies up to `capacity` of an agent's memories, the freshest first, and returns how many it has.
WITS_API int wits_senses_memories(const wits_senses* senses, wits_agent_id agent, wits_memory* memories, int capacity);

/// Gives an agent a memory, in place of any that it has of `about`, unless it sees that one. `strength` is not read,
/// and there is no event. WITS_STALE_ID if `about` is neither null nor held.
WITS_API wits_status wits_senses_plant_memory(wits_senses* senses, wits_agent_id agent, const wits_memory* memory);

/// Wipes an agent's memory of another. With a null `about` it wipes all, and empties the agent's awareness. If no
/// memory is left, the next step has WITS_SENSE_FORGOTTEN.
WITS_API wits_status wits_senses_forget(wits_senses* senses, wits_agent_id agent, wits_agent_id about);

/// From 0 to 1: how near an agent is to seeing an enemy. It is 1 while it sees one. See `notice_time`.
WITS_API float wits_senses_awareness(const wits_senses* senses, wits_agent_id agent);

/// Whether a point is now in an agent's range and cone, with nothing in the way.
WITS_API bool wits_senses_can_see(const wits_senses* senses, wits_agent_id agent, wits_vec3 point);

/// How much of another agent shows now in an agent's range and cone: a half each for its head and its middle, scaled by
/// the game's test.
WITS_API float wits_senses_exposure(const wits_senses* senses, wits_agent_id agent, wits_agent_id other);

typedef struct wits_posture {
    wits_vec3 eye;
    float height; ///< As it stands or crouches.
    float crouch; ///< As wits_senses_crouch set it.
} wits_posture;

/// How an agent stands now. `posture` may be NULL.
WITS_API bool wits_senses_posture(const wits_senses* senses, wits_agent_id agent, wits_posture* posture);

/// Draws an agent's cone as the walls cut it, its hearing, and what it remembers.
WITS_API wits_status wits_senses_draw(const wits_senses* senses, wits_agent_id agent, const wits_draw* draw);

/// A checksum of the senses' simulated state. Two runs that agree have the same hash, on any machine.
WITS_API uint64_t wits_senses_hash(const wits_senses* senses);

#endif
