// One agent's turn in a step: what it sees, hears and forgets, and the events that say so.
#include "base/hash.h"
#include "sense/memory.h"
#include "sense/teams.h"

#define FOOTSTEP_TIME (WITS_SECOND / 2)

enum {
    LOOK_PHASES = 64,
    LOOKS_IN_A_SURVEY = 5, // An agent that sees an enemy looks round for others once in so many looks.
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

static void remember(const perceiver* self, wits_sense_event_kind source, wits_agent_id about, wits_vec3 place) {
    self->range->is_out_of_memory |= !wits_senses_remember(self->senses, self->index, source, about, place);
}

static void remember_enemy_aside(const perceiver* self, wits_sense_event_kind source, int enemy) {
    wits_senses* senses = self->senses;
    self->range->is_out_of_memory |= !wits_senses_remember_aside(
        senses, self->index, source, wits_senses_id_at(senses, enemy), senses->positions[enemy]);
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

typedef struct enemy_survey {
    const perceiver* self;
    int found[WITS_MAX_MEMORIES];
    int count, room, tries_left;
} enemy_survey;

static bool survey_enemy(void* context, int other, float squared) {
    (void)squared;
    enemy_survey* survey = context;
    const perceiver* self = survey->self;
    if (other != (int)self->awareness->seen.index && wits_senses_is_visible(self->senses, self->index, other)) {
        survey->found[survey->count++] = other;
    }
    return survey->count < survey->room && --survey->tries_left > 0;
}

// The nearest is remembered last, so that it counts as the freshest.
static void survey_other_enemies(const perceiver* self, const wits_sense_kind* kind) {
    enemy_survey survey = {self, .room = kind->given.memory_count - 1, .tries_left = 2 * kind->given.memory_count};
    if (survey.room > 0) {
        wits_senses_visit_nearest(self->senses,
                                  &(wits_agent_search){self->index, WITS_ENEMIES, self->senses->positions[self->index],
                                                       kind->sight_range, .is_in_cone = true, .visit = survey_enemy,
                                                       .context = &survey});
    }
    while (survey.count > 0) {
        remember_enemy_aside(self, WITS_SENSE_SEEN, survey.found[--survey.count]);
    }
}

// The target need not be among the nearest in view, which are all that a look and a survey find.
static void remember_target_in_view(const perceiver* self, int seen) {
    const wits_senses* senses = self->senses;
    int target = senses->targets[self->index].is_in_view ? wits_senses_target_at(senses, self->index) : -1;
    if (target >= 0 && target != seen && wits_senses_is_visible(senses, self->index, target)) {
        remember_enemy_aside(self, WITS_SENSE_SEEN, target);
    }
}

// Until awareness is full, an enemy in view is only glimpsed. Returns the one that is seen, or -1.
static int build_up_awareness(const perceiver* self, int in_view) {
    wits_senses* senses = self->senses;
    wits_sighting sighting = wits_senses_gauge_awareness(senses, self->index, in_view);
    self->range->is_out_of_memory |= !sighting.is_complete;
    if (sighting.is_seen || sighting.enemy < 0) {
        return sighting.enemy;
    }
    remember_enemy_aside(self, WITS_SENSE_GLIMPSED, sighting.enemy);
    if (sighting.is_new) {
        add_sense_event(self, WITS_SENSE_GLIMPSED, wits_senses_id_at(senses, sighting.enemy),
                        senses->positions[sighting.enemy]);
    }
    return -1;
}

static void update_sight(const perceiver* self, const wits_sense_kind* kind) {
    wits_senses* senses = self->senses;
    wits_awareness* awareness = self->awareness;
    int seen = wits_senses_look(senses, self->index);
    bool is_gauged = kind->given.notice_time > 0 || ((senses->flags[self->index] & WITS_SENSING_HAS_MIND) &&
                                                     senses->minds[self->index]->awareness > 0);
    seen = is_gauged ? build_up_awareness(self, seen) : seen;
    wits_agent_id before = awareness->seen;
    awareness->seen = wits_senses_id_at(senses, seen);
    if (seen >= 0) {
        remember_target_in_view(self, seen);
        remember(self, WITS_SENSE_SEEN, awareness->seen, senses->positions[seen]);
        if (!before.generation || (awareness->next_look / senses->interval + self->index) % LOOKS_IN_A_SURVEY == 0) {
            survey_other_enemies(self, kind);
        }
    } else if (before.generation && awareness->tie != WITS_UNTIED) {
        awareness->remembered_at = senses->now;
    }
    if (!before.generation != !awareness->seen.generation) {
        add_sense_event(self, seen >= 0 ? WITS_SENSE_SEEN : WITS_SENSE_LOST, awareness->about, awareness->place);
    }
}

static void update_hearing(const perceiver* self, bool is_its_turn) {
    const wits_senses* senses = self->senses;
    const wits_sound* noise = NULL;
    const wits_sound* shout = NULL;
    if (senses->sound_tree.nodes.count > 0 &&
        wits_coarse_map_at(&senses->earshot, wits_ground(senses->positions[self->index]))) {
        wits_senses_listen(senses, self->index, &noise, &shout);
    }
    bool listens_for_steps =
        is_its_turn && !noise && !self->awareness->seen.generation && self->awareness->next_footstep <= senses->now;
    int agent = listens_for_steps ? wits_senses_find_footsteps(senses, self->index) : -1;
    if (noise || agent >= 0) {
        wits_agent_id maker = noise ? noise->maker : wits_senses_id_at(senses, agent);
        wits_vec3 place = noise ? noise->place : senses->positions[agent];
        self->awareness->next_footstep = senses->now + FOOTSTEP_TIME;
        remember(self, WITS_SENSE_HEARD, maker, place);
        add_sense_event(self, WITS_SENSE_HEARD, maker, place);
    }
    if (shout) {
        remember(self, WITS_SENSE_CALLED, shout->about, shout->place);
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
        update_sight(self, kind);
    }
    update_hearing(self, is_its_turn);
    wits_recollection lost;
    if (senses->flags[index] && wits_senses_fade_memories(senses, index, &lost)) {
        add_sense_event(self, WITS_SENSE_FORGOTTEN, lost.about, lost.place);
    }
}
