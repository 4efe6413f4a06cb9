// Begins, resumes and saves the one search that is sliced.
#include "crowd/path/long_search.h"

#include "crowd/crowd.h"
#include "nav/path/path_finder.h"

enum {
    MOST_DOUBLINGS = 24
};

static void aim_long_search(wits_long_search* search, const wits_crowd_agent* agent) {
    search->start = agent->at;
    search->end = wits_agent_destination(agent);
    search->work = 1;
    search->is_outdated = false;
    search->has_index = agent->mesh->eroded->index != NULL;
    search->edit_count = 0;
}

void wits_long_search_begin(wits_crowd* crowd, int slot) {
    wits_long_search* search = &crowd->path_queue.long_search;
    search->slot = slot;
    search->restart_count = 0;
    aim_long_search(search, &crowd->agents[slot]);
    crowd->agents[slot].routing |= WITS_ROUTING_SLICED;
}

// A save does not hold the ends' polygons, so they are always found from the points.
static bool ready_finder(wits_long_search* search, const wits_mesh* mesh) {
    if (search->edit_count == mesh->edit_count) {
        return true;
    }
    wits_location start = search->start;
    wits_location end = search->end;
    if (!wits_mesh_find_again(mesh, &start) || !wits_mesh_find_again(mesh, &end)) {
        return false;
    }
    search->edit_count = mesh->edit_count;
    wits_mesh_path_begin(search->finder, mesh, start, end);
    return true;
}

bool wits_long_search_continue(wits_crowd* crowd, wits_path_batch* batch) {
    wits_path_queue* path_queue = &crowd->path_queue;
    wits_long_search* search = &path_queue->long_search;
    wits_crowd_agent* agent = &crowd->agents[search->slot];
    bool is_wanted = agent->wants_path && (agent->routing & WITS_ROUTING_SLICED);
    if (is_wanted && (search->is_outdated || search->has_index != (agent->mesh->eroded->index != NULL))) {
        search->restart_count = wits_mini(search->restart_count + 1, MOST_DOUBLINGS);
        aim_long_search(search, agent);
    }
    wits_path_batch_clear(batch);
    bool has_room = true;
    if (is_wanted && ready_finder(search, agent->mesh)) {
        int64_t slice = wits_path_queue_slice(crowd) << search->restart_count;
        wits_mesh_path_continue_until(search->finder, search->work + slice);
        path_queue->debt += wits_maxi((int)(search->finder->best.work - search->work), 1);
        search->work = search->finder->best.work;
        if (search->finder->stage < WITS_PATH_STAGE_FOUND) {
            return true;
        }
        has_room =
            search->finder->stage == WITS_PATH_STAGE_FOUND &&
            wits_path_batch_keep_near(batch, crowd, &path_queue->workers[0], search->slot, &search->finder->best);
    }
    agent->routing &= (uint8_t)~WITS_ROUTING_SLICED;
    search->work = 0;
    return has_room;
}

static void serialize_end(wits_serializer* stream, wits_location* end) {
    wits_serialize_vec2(stream, &end->point);
    wits_serialize_int(stream, &end->layer, 0, INT32_MAX);
}

void wits_serialize_long_search(wits_serializer* stream, void* crowd) {
    wits_long_search* search = &((wits_crowd*)crowd)->path_queue.long_search;
    wits_serialize_int(stream, &search->slot, 0, ((wits_crowd*)crowd)->slots.generations.count - 1);
    serialize_end(stream, &search->start);
    serialize_end(stream, &search->end);
    wits_serialize_i64(stream, &search->work, 1, INT32_MAX);
    wits_serialize_int(stream, &search->restart_count, 0, MOST_DOUBLINGS);
    wits_serialize_bool(stream, &search->is_outdated);
    wits_serialize_bool(stream, &search->has_index);
}
