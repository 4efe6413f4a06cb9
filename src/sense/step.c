// One step of perception: indexes the agents and the sounds, and gives each agent its turn.
#include "sense/memory.h"
#include "sense/owner.h"

// The longest move and the greatest loudness of a kind, by worker.
typedef struct prey_maxima {
    const wits_senses* senses;
    const int* indexes;
    float moves[WITS_MAX_WORKERS], loudnesses[WITS_MAX_WORKERS];
} prey_maxima;

static void measure_range(void* context, wits_range range) {
    prey_maxima* maxima = context;
    float move = maxima->moves[range.worker];
    float loudness = maxima->loudnesses[range.worker];
    for (int i = range.begin; i < range.end; i++) {
        move = wits_maxf(move, maxima->senses->targets[maxima->indexes[i]].moved);
        loudness = wits_maxf(loudness, maxima->senses->poses[maxima->indexes[i]].loudness);
    }
    maxima->moves[range.worker] = move;
    maxima->loudnesses[range.worker] = loudness;
}

static bool measure_prey(wits_senses* senses, wits_sense_kind* kind) {
    wits_workers* workers = senses->options.workers;
    prey_maxima maxima = {senses, .indexes = kind->living.labels.items};
    wits_parallel_for(workers, kind->living.labels.count, 4 * WITS_SENSE_GRAIN, measure_range, &maxima);
    for (int i = 0; i < wits_workers_count(workers); i++) {
        kind->longest_move = wits_maxf(kind->longest_move, maxima.moves[i]);
        kind->loudest = wits_maxf(kind->loudest, maxima.loudnesses[i]);
    }
    return wits_point_set_sort(&kind->living, &senses->allocator, workers, senses->positions);
}

static bool list_prey(wits_senses* senses) {
    wits_sense_kind* kinds = senses->kinds.items;
    for (int i = 0; i < senses->kinds.count; i++) {
        kinds[i].living.labels.count = 0;
        kinds[i].living.members.count = 0;
    }
    bool has_room = true;
    for (int i = 0; i < senses->count; i++) {
        int kind = senses->kinds_of[i];
        if (kind >= 0 && kinds[kind].is_prey && !isnan(senses->positions[i].x)) {
            has_room &= WITS_PUSH(&senses->allocator, kinds[kind].living.labels, i);
        }
    }
    return has_room;
}

static bool measure_all_prey(wits_senses* senses) {
    bool has_room = list_prey(senses);
    for (wits_sense_kind* kind = senses->kinds.items; kind < senses->kinds.items + senses->kinds.count; kind++) {
        kind->longest_move = kind->loudest = 0;
        has_room &= !kind->is_prey || measure_prey(senses, kind);
    }
    return has_room;
}

// While the nearest prey keeps its margin over the next, only its distance changes. A search would give the same.
static void track_nearest_prey(const wits_senses* senses, int index, const wits_sense_kind* prey) {
    wits_nearest_target* target = &senses->targets[index];
    wits_vec3 position = senses->positions[index];
    target->margin -= 2.01f * (target->moved + prey->longest_move);
    target->moved = 0;
    if (target->margin > 0 && &senses->kinds.items[wits_maxi(senses->kinds_of[target->index], 0)] == prey) {
        target->distance = sqrtf(wits_distance_squared_3d(position, senses->positions[target->index]));
        if (!isnan(target->distance)) {
            return;
        }
    }
    wits_nearest nearest = wits_point_set_nearest(&prey->living, position, index);
    float distance = sqrtf(nearest.distance_squared);
    float margin = 0.9999f * wits_minf(sqrtf(nearest.next_squared), 1e30f) - distance;
    *target = (wits_nearest_target){nearest.label, distance, nearest.label >= 0 ? margin : 0, 0};
}

static void sense_range(void* context, wits_range range) {
    wits_senses* senses = context;
    wits_sense_range* own = &senses->ranges[range.number];
    own->events.count = 0;
    own->is_out_of_memory = false;
    for (int i = range.begin; i < range.end; i++) {
        const wits_sense_kind* kind = isnan(senses->positions[i].x) ? NULL : wits_senses_kind_at(senses, i);
        if (kind && kind->prey >= 0) {
            track_nearest_prey(senses, i, &senses->kinds.items[kind->prey]);
        } else {
            senses->targets[i] = (wits_nearest_target){-1, INFINITY, 0, 0};
        }
        if (!kind || (senses->flags[i] & WITS_SENSING_IS_PAUSED)) {
            continue;
        }
        // With no prey in range and nothing in memory, a look would find nothing, so the agent's turn can be skipped.
        float farthest = kind->prey < 0 ? 0
                                        : wits_maxf(kind->sight_range,
                                                    kind->given.hearing * senses->kinds.items[kind->prey].loudest);
        if (senses->flags[i] || kind->hearing_range >= 0 || (senses->targets[i].distance <= farthest && farthest > 0)) {
            wits_senses_notice(senses, i, own);
        }
    }
}

wits_status wits_senses_run_step(wits_senses* senses, wits_time elapsed) {
    senses->now += elapsed;
    bool has_room = measure_all_prey(senses);
    has_room &= wits_senses_sort_sounds(senses);
    wits_parallel_for(senses->options.workers, senses->count, WITS_SENSE_GRAIN, sense_range, senses);
    senses->sounds.count = 0;
    senses->events.count = 0;
    for (int i = 0; i < wits_range_count(senses->count, WITS_SENSE_GRAIN); i++) {
        const wits_sense_range* range = &senses->ranges[i];
        has_room &= !range->is_out_of_memory;
        for (int event = 0; event < range->events.count; event++) {
            has_room &= WITS_PUSH(&senses->allocator, senses->events, range->events.items[event]);
        }
    }
    for (int i = 0; !has_room && i < senses->count; i++) {
        senses->targets[i].margin = 0; // Some prey may have gone unlisted.
    }
    return has_room ? WITS_OK : WITS_NO_MEMORY;
}

wits_sense_event_list wits_senses_take_events(wits_senses* senses) {
    wits_sense_event_list taken = senses->events;
    senses->events = (wits_sense_event_list){0};
    return taken;
}

bool wits_senses_merge_events(wits_senses* senses, wits_sense_event_list* earlier) {
    int own = senses->events.count;
    bool has_room = WITS_RESERVE(&senses->allocator, senses->events, (int64_t)own + earlier->count);
    int other = has_room ? earlier->count : 0;
    wits_sense_event* events = senses->events.items;
    senses->events.count += other;
    while (other > 0) {
        int last = own + other - 1;
        bool is_own = own > 0 && events[own - 1].agent.index >= earlier->items[other - 1].agent.index;
        events[last] = is_own ? events[--own] : earlier->items[--other];
    }
    wits_release(&senses->allocator, earlier->items);
    *earlier = (wits_sense_event_list){0};
    return has_room;
}
