// A search that is too long for one step goes on in the steps after it, and the rest of the queue waits behind it.
//
// A save holds only its ends and how much work it has had. A load runs it again as far as that, and so gets the same
// path in the same step.
#pragma once

#include "base/serialize/serializer.h"
#include "crowd/path/path_batch.h"

typedef struct wits_long_search {
    int slot; // Of its agent, which has WITS_ROUTING_SLICED for as long as the search holds for it.
    wits_location start, end;
    int64_t work;      // So far. 0 while there is no such search.
    int restart_count; // The slices double with each, so that it ends though the level keeps changing.
    bool is_outdated;  // The level has changed since it began.
    bool has_index;    // When it began. A load could not run it again the same way after a change of that.

    // Not saved.
    wits_path_finder* finder;
    uint64_t edit_count; // Of the mesh when the finder began, or 0 if the finder does not hold this search.
} wits_long_search;

void wits_long_search_begin(wits_crowd* crowd, int slot);

/// Does one slice, and charges the queue for it. If that finds the path, `batch` has its route. False if there is no
/// memory.
bool wits_long_search_continue(wits_crowd* crowd, wits_path_batch* batch);

void wits_serialize_long_search(wits_serializer* stream, void* crowd);
