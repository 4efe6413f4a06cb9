// Authored fixtures: those that are part of the game's content, as a scene's are. A save notes how each was authored,
// so loading can tell the game's changes from a patch's, and make a three-way merge of the two.
#pragma once

#include "base/serialize/serializer.h"
#include "nav/level/fixtures.h"

/// How a fixture was authored.
typedef struct wits_fixture_origin {
    uint64_t label;
    const char* name;    // Or NULL.
    uint64_t definition; // A digest of all that the game cannot change.
    wits_vec3 position;
    float angle;
    bool is_on;
} wits_fixture_origin;

typedef WITS_ARRAY(wits_fixture_origin) wits_fixture_origins;

typedef struct wits_authored_fixture {
    wits_fixture_origin origin; // It owns the name.
    wits_fixture fixture;       // A copy, with no outlines.
    int slot;                   // That it was first given.
} wits_authored_fixture;

typedef WITS_ARRAY(wits_authored_fixture) wits_authored_fixtures;

void wits_authored_fixtures_release(wits_authored_fixtures* authored, const wits_allocator* allocator);

/// The fixture as it is, with no name.
wits_fixture_origin wits_origin_of(const wits_fixture* fixture);

/// A digest of a definition and a place. It is the label of a fixture that has no name.
uint64_t wits_origin_digest(wits_fixture_origin origin);

/// Writes the origins of the level's authored fixtures, or reads a save's, whose names then point into its bytes.
void wits_serialize_origins(wits_serializer* stream, const wits_level* level, wits_fixture_origins* origins);

// fixture_merge.c

/// Applies to a save's fixtures what has been edited in the level's authored ones, and notes that the level is another.
/// If the stream takes no other level, it fails with the first difference. For a save of format 1, this fills
/// `origins`.
void wits_merge_fixtures(wits_serializer* stream, wits_level* level, wits_fixture_origins* origins,
                         wits_fixtures* saved);
