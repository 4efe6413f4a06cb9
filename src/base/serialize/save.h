// What every kind of save shares: its frame, and the optional sections that follow its fixed part.
#pragma once

#include <wits/save.h>

#include "base/serialize/serializer.h"

typedef enum wits_save_kind {
    WITS_SAVE_OF_WORLD,
    WITS_SAVE_OF_INSTANCES,
    WITS_SAVE_OF_CROWD,
    WITS_SAVE_OF_SENSES,
} wits_save_kind;

/// `object` is only tested for NULL, which is an error.
wits_serializer wits_save_begin(const void* object, wits_save_kind kind, wits_buffer* save, wits_error* error);

/// The allocator is the object's, or NULL if the object is NULL or owned by a world. Both are errors.
wits_serializer wits_save_open(const wits_allocator* allocator, wits_save_kind kind, const void* bytes, size_t size,
                               wits_error* error);

/// Checks a caller's fit, and sets whether the stream takes another level.
void wits_take_fit(wits_serializer* stream, wits_fit fit);

/// Tags are stored, so they never change. Sections lie in the order of the calls that serialize them: a new call may go
/// anywhere among the old ones, which keep their order.
typedef enum wits_section {
    WITS_SECTION_LEVEL_CHANGES = 1,  // Those that a crowd has yet to catch up with.
    WITS_SECTION_UNSTARTED = 2,      // The world has had no step. It is empty.
    WITS_SECTION_USER_DATA = 3,      // The game's own bytes. It comes before a world's fixed parts.
    WITS_SECTION_USER_VALUES = 4,    // The game's value for each agent.
    WITS_SECTION_ORIGINS = 5,        // How the level's authored fixtures were made.
    WITS_SECTION_ISLANDS = 6,        // The area of each agent's island.
    WITS_SECTION_REMAINDERS = 7,     // What rounding has left of each agent's steps.
    WITS_SECTION_PLACE_ORIGINS = 8,  // Where the scene had put its places.
    WITS_SECTION_HOSTILITY = 9,      // Between teams, and of kinds that hunt several kinds.
    WITS_SECTION_AIMS = 10,          // Agents' own teams, grudges, and targets that are not their nearest enemies.
    WITS_SECTION_TEAM_NAMES = 11,    // A scene's, so that its teams can be renumbered.
    WITS_SECTION_MIND_SETTINGS = 16, // How much each kind remembers, and how its awareness builds up.
    WITS_SECTION_MINDS = 17,         // Each agent's further memories, and its awareness.
    WITS_SECTION_LOADOUTS = 20,      // The weapon that each agent holds, and its magazines.
    WITS_SECTION_SHOTS = 21,         // Projectiles in flight.
    WITS_SECTION_HEIGHTS = 30,       // Of kinds and their eyes, where they are set.
    WITS_SECTION_CROUCHES = 31,      // How far each agent crouches.
    WITS_SECTION_SCHEDULE = 32,      // A crowd's clock, and which of its agents sleep or have low detail.
    WITS_SECTION_WALKING_PLANS = 33, // Each agent's speed limit, detail, routing and footwork.
    WITS_SECTION_LONG_SEARCH = 34,   // A crowd's path search that is spread over several steps.
    WITS_SECTION_END,
} wits_section;

typedef void wits_section_fn(wits_serializer* stream, void* context);

/// Writes a section through `code` (or hashes it) if it has content, or reads it if the save has it. State whose
/// section is absent stays zeroed, so zero must mean what a save from before that section meant.
void wits_serialize_section(wits_serializer* stream, wits_section tag, bool has_content, wits_section_fn* code,
                            void* context);

/// Optional state that some agents have. Only those agents take any bytes.
typedef struct wits_agent_section {
    wits_section tag;
    bool (*has_content)(const void* owner, int index); // False while the agent's state is all zero.
    void (*serialize)(wits_serializer* stream, void* owner, int index);
    bool is_copied_raw; // The state is in records that a snapshot copies whole, so a snapshot needs no section.
    bool has_game_ids;  // The game chose the generations, so any but 0 is live.
} wits_agent_section;

/// Saves, loads or hashes it, for the agents whose generation is live.
void wits_serialize_agent_section(wits_serializer* stream, const wits_agent_section* section, void* owner,
                                  const uint32_t* generations, int count);

/// Fails unless all has been read. A section from a later release is refused, since passing over it would lose state.
wits_status wits_save_close(wits_serializer* stream);
