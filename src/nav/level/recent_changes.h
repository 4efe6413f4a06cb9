// The changes to a level since some version of its fixtures, as a save holds them. A crowd that is loaded with them
// catches up exactly as the one that was saved will, so saving need not make it catch up first.
#pragma once

#include "base/serialize/serializer.h"
#include "nav/level/level.h"
#include "nav/mesh.h"

typedef struct wits_rebuilt_tile {
    const wits_mesh* mesh;
    int tile;
    bool is_rebaked;
} wits_rebuilt_tile;

/// Empty when zeroed. Release its tiles.
typedef struct wits_recent_changes {
    int count; // Above WITS_REMEMBERED_CHANGES means too many to list, and there are then no boxes.
    wits_lattice_box boxes[WITS_REMEMBERED_CHANGES];
    WITS_ARRAY(wits_rebuilt_tile) tiles;
} wits_recent_changes;

/// Writes where the level has changed since a version, or reads that into `changes`.
void wits_serialize_changed_boxes(wits_serializer* stream, const wits_level* level, uint64_t since,
                                  wits_recent_changes* changes);

/// The same for the tiles of one mesh that have been rebuilt.
void wits_serialize_rebuilt_tiles(wits_serializer* stream, const wits_mesh* mesh, uint64_t since,
                                  wits_recent_changes* changes);

/// Adds the changes to the level's record, as if they had just been made.
void wits_level_repeat_changes(wits_level* level, const wits_recent_changes* changes);
