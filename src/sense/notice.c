// One agent's turn in a step: what it sees, hears and forgets, and the events that say so.
#include "base/hash.h"
#include "sense/memory.h"

#define FOOTSTEP_TIME (WITS_SECOND / 2)

enum {
    LOOK_PHASES = 64
};

typedef struct perceiver {
    wits_senses* senses;
    wits_sense_range* range;
    int index;
    wits_awareness* awareness;
} perceiver;

static void add_sense_event(const perceiver* self, wits_sense_event_kind kind, wits_agent_id other, wits_vec3 place) {
    float distance = sqrtf(wits_distance_squared_3d(place, self->senses->positions[self->index]));
    wits_sense_event event = {kind, wits_senses_id_at(self->senses, self->index), other, place, distance};
    self->range->is_out_of_memory |= !WITS_PUSH(&self->senses->allocator, self->range->events, event);
}

// Each agent looks at once, and then at its own phase of the interval, which spreads the work over the steps.
static void plan_next_look(const perceiver* self) {
    wits_awareness* awareness = self->awareness;
    wits_time now = self->senses->now;
    wits_time interval = self->senses->interval;
    if (!awareness->has_looked) {
        awareness->next_look =
            now - interval / LOOK_PHASES * (wits_time)(wits_mix((uint64_t)self->index) % LOOK_PHASES);
        awareness->has_looked = true;
    }
    wits_time late = now - awareness->next_look;
    awareness->next_look += late < interval ? interval : (late / interval + 1) * interval;
}

static void update_sight(const perceiver* self) {
    wits_awareness* awareness = self->awareness;
    int seen = wits_senses_look(self->senses, self->index);
    wits_agent_id before = awareness->seen;
    awareness->seen = wits_senses_id_at(self->senses, seen);
    if (seen >= 0) {
        wits_senses_remember(self->senses, self->index, WITS_SENSE_SEEN, awareness->seen,
                             self->senses->positions[seen]);
    } else if (before.generation) {
        awareness->remembered_at = self->senses->now;
    }
    if (!before.generation != !awareness->seen.generation) {
        add_sense_event(self, seen >= 0 ? WITS_SENSE_SEEN : WITS_SENSE_LOST, awareness->about, awareness->place);
    }
}

static void update_hearing(const perceiver* self, const wits_sense_kind* kind, bool is_its_turn) {
    const wits_senses* senses = self->senses;
    const wits_sound* noise = NULL;
    const wits_sound* shout = NULL;
    if (kind->hearing_range >= 0) {
        wits_senses_listen(senses, self->index, &noise, &shout);
    }
    bool listens_for_steps =
        is_its_turn && !noise && !self->awareness->seen.generation && self->awareness->next_footstep <= senses->now;
    int agent = listens_for_steps ? wits_senses_find_footsteps(senses, self->index) : -1;
    if (noise || agent >= 0) {
        wits_agent_id maker = noise ? noise->maker : wits_senses_id_at(senses, agent);
        wits_vec3 place = noise ? noise->place : senses->positions[agent];
        self->awareness->next_footstep = senses->now + FOOTSTEP_TIME;
        wits_senses_remember(self->senses, self->index, WITS_SENSE_HEARD, maker, place);
        add_sense_event(self, WITS_SENSE_HEARD, maker, place);
    }
    if (shout) {
        wits_senses_remember(self->senses, self->index, WITS_SENSE_CALLED, shout->about, shout->place);
        add_sense_event(self, WITS_SENSE_CALLED, shout->maker, shout->place);
    }
}

void wits_senses_notice(wits_senses* senses, int index, wits_sense_range* range) {
    wits_awareness* awareness = &senses->awareness[index];
    const perceiver* self = &(perceiver){senses, range, index, awareness};
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    bool is_its_turn = awareness->next_look <= senses->now;
    if (is_its_turn) {
        plan_next_look(self);
    }
    if (is_its_turn || (awareness->seen.generation && !wits_senses_hold(senses, awareness->seen))) {
        update_sight(self);
    }
    update_hearing(self, kind, is_its_turn);
    if ((senses->flags[self->index] & WITS_SENSING_HAS_MEMORY) && !awareness->seen.generation &&
        senses->now - awareness->remembered_at >= kind->memory && awareness->remembered_at < senses->now) {
        senses->flags[self->index] &= (uint8_t)~WITS_SENSING_HAS_MEMORY;
        add_sense_event(self, WITS_SENSE_FORGOTTEN, awareness->about, awareness->place);
    }
}
