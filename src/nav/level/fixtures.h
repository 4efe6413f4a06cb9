// The obstacles, areas and links of a level, and the record of where they have changed it.
#pragma once

#include <wits/nav.h>

#include "base/slots.h"
#include "geom/box_trie.h"
#include "geom/outlines.h"

#define WITS_LEAST_COST 0.001f
#define WITS_MOST_COST 1000.0f

enum {
    WITS_REMEMBERED_CHANGES = 32
};

typedef enum wits_fixture_kind {
    WITS_FIXTURE_OBSTACLE,
    WITS_FIXTURE_AREA,
    WITS_FIXTURE_LINK,
} wits_fixture_kind;

typedef struct wits_fixture {
    wits_fixture_kind kind;
    int area;
    float cost;
    bool is_on;
    bool is_two_way, is_crossed_by_game;
    uint64_t serial;        // Rises in the order of adding, unlike the slots.
    uint64_t label;         // Identifies an authored fixture, whose id a patch can shift. 0 for the game's own.
    wits_shape shape;       // Its points are the fixture's own.
    wits_outlines outlines; // Of the shape, as a wall.
    wits_lattice_box box;
    bool has_cover; // Without one, an obstacle stops everything.
    wits_cover cover;
    wits_vec3 ends[2]; // Of a link.
    int capacity;      // Of a link, or 0 for WITS_AUTO.
} wits_fixture;

/// Empty when zeroed.
typedef struct wits_fixtures {
    wits_slots slots;
    WITS_ARRAY(wits_fixture) by_slot;
    WITS_ARRAY(wits_lattice_box) boxes; // By slot, and empty unless it is a shape that is on. Scans read only these.
    WITS_ARRAY(int) links;              // Their slots, in the order of adding.
    wits_box_trie obstacles;            // The boxes of those that are on, by slot.
    uint64_t added_count;
    int model_area_count; // See model_areas.h. It holds until a fixture is removed or a save is loaded.

    int open_batches;
    WITS_ARRAY(wits_lattice_box) pending; // Boxes in which the meshes are out of date. A link's is empty.
    bool are_links_pending;
    uint64_t version;                                  // The number of changes that have been applied to the meshes.
    wits_lattice_box changes[WITS_REMEMBERED_CHANGES]; // The last few, as a ring buffer.
} wits_fixtures;

void wits_fixtures_release(wits_fixtures* fixtures, const wits_allocator* allocator);

// These four change only the records, and not the meshes.

wits_status wits_fixtures_check_room(const wits_fixtures* fixtures, wits_fixture_kind kind, wits_error* error);

/// Takes ownership of the fixture's memory, and gives it the next serial. Returns its slot, or -1 if there is no
/// memory.
int wits_fixtures_add(wits_fixtures* fixtures, const wits_allocator* allocator, wits_fixture fixture);
void wits_fixtures_store(wits_fixtures* fixtures, int slot, wits_fixture fixture);
void wits_fixtures_vacate(wits_fixtures* fixtures, const wits_allocator* allocator, int slot);

/// NULL, with WITS_STALE_ID, if the level does not hold it.
const wits_fixture* wits_level_fixture(const wits_level* level, wits_fixture_id id, wits_error* error);

/// Gives a shallow copy its own points, and no outlines. False if there is no memory. It can be released either way.
bool wits_fixture_detach(wits_fixture* fixture, const wits_allocator* allocator);
void wits_fixture_release(wits_fixture* fixture, const wits_allocator* allocator);

/// Gives a fixture new outlines, and leaves its old ones to the caller. False if there is no memory.
bool wits_outline_fixture(wits_level* level, wits_fixture* fixture);

uint64_t wits_fixture_hash(const wits_fixture* fixture, uint64_t hash);
uint64_t wits_fixtures_hash(const wits_fixtures* fixtures, uint64_t hash);

wits_status wits_check_area(int area, float cost, float least_cost, wits_error* error);

/// Whether a shape may have come or gone in a box since a version.
bool wits_fixtures_changed_in(const wits_fixtures* fixtures, uint64_t since, wits_lattice_box box);

/// Whether a link may have changed since a version, or a shape that a path of this length between two points could
/// touch. `step` is the lattice's.
bool wits_fixtures_changed_near(const wits_fixtures* fixtures, uint64_t since, float step, wits_vec2 start,
                                wits_vec2 end, float length);
