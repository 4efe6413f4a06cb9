// One step of perception: indexes the agents and the sounds, and gives each agent its turn.
#include "base/span.h"
#include "sense/memory.h"
#include "sense/owner.h"

#include <float.h>

// An agent checks that it can still reach its target once a second, and scores its enemies four times as often.
enum {
    RETHINK_PHASES = 256, // In a second.
    SCORING_PHASES = 64,
};

// The agents whose turn it is to rethink are those whose index is in a run of phases.
typedef struct sense_job {
    wits_senses* senses;
    int first_phase, phase_count;
    bool is_quiet; // Nobody has an enemy or a sound to notice, so only memories can change.
    bool lacks_memory;
} sense_job;

static void add_party_to_kind(wits_sense_kind* kind, const wits_party* party) {
    if (party && party->foes.count > 0) {
        kind->has_foes = true;
        kind->foe_move = wits_maxf(kind->foe_move, party->foe_move);
    }
}

static void brief_kinds(wits_senses* senses) {
    for (int i = 0; i < senses->kinds.count; i++) {
        wits_sense_kind* kind = &senses->kinds.items[i];
        kind->has_foes = senses->has_new_relations;
        kind->foe_move = senses->has_new_relations ? INFINITY : 0;
        add_party_to_kind(kind, wits_party_of(&senses->hunters, i));
        add_party_to_kind(kind, wits_party_of(&senses->teams, kind->team));
        kind->phase_mask = (kind->scores_targets ? SCORING_PHASES : RETHINK_PHASES) - 1;
        float farthest = wits_minf(wits_maxf(kind->sight_range, kind->given.hearing * senses->loudest), FLT_MAX);
        kind->alert_range = kind->has_sounds ? INFINITY : farthest > 0 ? farthest : -1;
    }
}

static bool any_has_foes(const wits_parties* parties) {
    bool has = false;
    for (int i = 0; i < parties->count; i++) {
        has |= parties->items[i].foes.count > 0;
    }
    return has;
}

static bool may_notice(const wits_senses* senses) {
    bool has_enemies = senses->allegiances.count > 0 || any_has_foes(&senses->teams) || any_has_foes(&senses->hunters);
    bool may = senses->sounds.count > 0;
    for (int i = 0; i < senses->kinds.count; i++) {
        may |= has_enemies && senses->kinds.items[i].alert_range >= 0;
    }
    return may;
}

// While the nearest enemy keeps its margin over the next, only its distance changes. A search would give the same.
WITS_INLINE bool keeps_nearest_enemy(const wits_senses* senses, int index, const wits_sense_kind* kind) {
    wits_nearest_target* target = &senses->targets[index];
    target->margin -= 2.01f * (target->moved + kind->foe_move);
    target->moved = 0;
    if (target->margin > 0 && senses->kinds_of[target->index] == target->kind) {
        target->distance = sqrtf(wits_distance_squared_3d(senses->positions[index], senses->positions[target->index]));
        return !isnan(target->distance);
    }
    return !kind->has_foes && target->index < 0;
}

static void renew_nearest_enemy(const wits_senses* senses, int index) {
    wits_nearest_target* target = &senses->targets[index];
    wits_nearest nearest = wits_senses_find_nearest_enemy(senses, index);
    target->index = nearest.label;
    target->distance = sqrtf(nearest.distance_squared);
    target->margin = nearest.label < 0 ? 0 : 0.9999f * wits_minf(sqrtf(nearest.next_squared), 1e30f) - target->distance;
    target->kind = (int16_t)(nearest.label < 0 ? 0 : senses->kinds_of[nearest.label]);
    target->is_elsewhere = wits_senses_target_at(senses, index) != nearest.label;
}

// Most agents of a large world have no enemy in range and nothing in memory, and skip nearly all of this.
WITS_INLINE void sense_agent(const sense_job* job, int index, wits_sense_range* range) {
    wits_senses* senses = job->senses;
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    wits_nearest_target* target = &senses->targets[index];
    bool is_apart = wits_senses_allegiance_at(senses, index) != NULL;
    if (!keeps_nearest_enemy(senses, index, kind) || is_apart) {
        renew_nearest_enemy(senses, index);
    }
    bool is_alert =
        senses->flags[index] || target->distance <= kind->alert_range || (is_apart && senses->sounds.count > 0);
    WITS_ASSERT(senses->awareness || job->lacks_memory || !is_alert || senses->flags[index] == WITS_SENSING_IS_PAUSED);
    if (is_alert && senses->awareness && !(senses->flags[index] & WITS_SENSING_IS_PAUSED)) {
        wits_senses_notice(senses, index, range);
    }
    bool is_due = ((index - job->first_phase) & kind->phase_mask) < job->phase_count;
    if (is_due || senses->flags[index] || is_apart || target->is_elsewhere || target->is_in_view) {
        target->is_seeking = !wits_senses_choose_target(senses, index, is_due);
        range->has_seekers |= target->is_seeking;
    }
}

WITS_INLINE int next_to_sense(const sense_job* job, int first, int end) {
    return job->is_quiet ? wits_next_flagged(job->senses->flags, first, end, UINT8_MAX) : first < end ? first : -1;
}

static void sense_range(void* context, wits_range range) {
    const sense_job job = *(const sense_job*)context;
    wits_senses* senses = job.senses;
    wits_sense_range* own = &senses->ranges[range.number];
    own->events.count = 0;
    own->is_out_of_memory = own->has_seekers = false;
    for (int i = range.begin; (i = next_to_sense(&job, i, range.end)) >= 0; i++) {
        if (isnan(senses->positions[i].x)) {
            senses->targets[i] = WITS_NO_TARGET;
        } else {
            sense_agent(&job, i, own);
        }
    }
}

static void seek_in_range(void* context, wits_range range) {
    wits_senses* senses = context;
    for (int i = range.begin; senses->ranges[range.number].has_seekers && i < range.end; i++) {
        if (senses->targets[i].is_seeking) {
            senses->targets[i].is_seeking = false;
            wits_senses_seek_target(senses, i);
        }
    }
}

// Tagging the islands reads every enemy's body, so it waits until some agent's nearest enemy is sealed off.
static void sense_all(wits_senses* senses, wits_time elapsed, bool lacks_memory) {
    wits_time phase_time = WITS_SECOND / RETHINK_PHASES;
    wits_time first = (senses->now - elapsed) / phase_time;
    wits_time count = senses->now / phase_time - first;
    sense_job job = {senses, (int)(first % RETHINK_PHASES), count < RETHINK_PHASES ? (int)count : RETHINK_PHASES,
                     senses->allegiances.count == 0, lacks_memory};
    for (int i = 0; i < senses->kinds.count; i++) {
        job.is_quiet &= !senses->kinds.items[i].has_foes && !senses->kinds.items[i].has_sounds;
    }
    wits_parallel_for(senses->options.workers, senses->count, WITS_SENSE_GRAIN, sense_range, &job);
    for (int i = 0; i < wits_range_count(senses->count, WITS_SENSE_GRAIN); i++) {
        if (senses->ranges[i].has_seekers) {
            wits_senses_tag_islands(senses);
            wits_parallel_for(senses->options.workers, senses->count, WITS_SENSE_GRAIN, seek_in_range, senses);
            return;
        }
    }
}

wits_status wits_senses_run_step(wits_senses* senses, wits_time elapsed) {
    senses->now += elapsed;
    bool has_room = wits_senses_index_parties(senses);
    has_room &= wits_senses_sort_sounds(senses);
    brief_kinds(senses);
    has_room &= senses->awareness || !may_notice(senses) || wits_senses_open_awareness(senses);
    sense_all(senses, elapsed, !has_room);
    senses->sounds.count = 0;
    senses->events.count = 0;
    for (int i = 0; i < wits_range_count(senses->count, WITS_SENSE_GRAIN); i++) {
        const wits_sense_range* range = &senses->ranges[i];
        has_room &= !range->is_out_of_memory;
        for (int event = 0; event < range->events.count; event++) {
            has_room &= WITS_PUSH(&senses->allocator, senses->events, range->events.items[event]);
        }
    }
    senses->has_new_relations = !has_room; // Some enemies may have gone unlisted.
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
