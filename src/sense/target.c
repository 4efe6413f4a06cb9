// Chooses each agent's one target: the game's, else one that it sees, else one that it remembers, else the nearest that
// it can reach, else the nearest. Of those that it sees or remembers, one that it can get to or hit comes first.
#include "sense/memory.h"
#include "sense/teams.h"

#define CLEARLY_BETTER 0.2f // A target is kept until another is better by this share of its distance or its score.
#define CLEARLY_FRESHER WITS_SECOND

enum {
    MOST_SCORED = 32 // Of the nearest enemies, and again of the nearest in the cone.
};

static float distance_between_agents(const wits_senses* senses, int index, int other) {
    return sqrtf(wits_distance_squared_3d(senses->positions[index], senses->positions[other]));
}

static bool can_reach_agent(const wits_senses* senses, int index, int other) {
    return !senses->owner.can_reach || senses->owner.can_reach(senses->owner.context, index, other, false);
}

static bool can_engage_agent(const wits_senses* senses, int index, int other) {
    return can_reach_agent(senses, index, other) || senses->owner.can_hit(senses->owner.context, index, other);
}

// The index of an agent that could be a target, or -1.
static int enemy_in_play(const wits_senses* senses, int index, wits_agent_id other) {
    bool is_enemy = wits_senses_hold(senses, other) && !isnan(senses->positions[other.index].x) &&
                    wits_senses_is_enemy(senses, index, (int)other.index);
    return is_enemy ? (int)other.index : -1;
}

static bool take_target(wits_senses* senses, int index, int other, bool is_in_view) {
    wits_nearest_target* target = &senses->targets[index];
    target->chosen = wits_senses_id_at(senses, other);
    target->is_elsewhere = other != target->index;
    target->is_in_view = is_in_view && other >= 0;
    return true;
}

// An agent that only hunts, with no team to fight, follows whichever of its prey is nearest until it notices one.
static bool fights_a_team(const wits_senses* senses, int index) {
    const wits_party* team = wits_party_of(&senses->teams, wits_senses_team_at(senses, index));
    return team && team->foes.count > 0;
}

static float view_of_agent(const wits_senses* senses, int index, int other) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    bool is_watched = wits_senses_target_at(senses, index) == other && wits_senses_sees_target(senses, index);
    return wits_senses_is_in_cone(senses, index, senses->positions[other],
                                  is_watched ? kind->lose_range : kind->sight_range)
               ? wits_senses_visibility(senses, index, other)
               : 0;
}

static bool remembers_agent(const wits_senses* senses, int index, int other) {
    wits_recollection memories[WITS_MAX_MEMORIES];
    int count = wits_senses_memories_at(senses, index, memories);
    while (count > 0 && !wits_is_same_agent(memories[count - 1].about, wits_senses_id_at(senses, other))) {
        count--;
    }
    return count > 0;
}

bool wits_senses_knows_target(const wits_senses* senses, int index) {
    int target = wits_senses_target_at(senses, index);
    return target >= 0 && (wits_senses_sees_target(senses, index) || remembers_agent(senses, index, target));
}

// The enemy of the freshest memory, or -1.
static int find_freshest_enemy(const wits_senses* senses, int index, bool must_engage) {
    wits_recollection memories[WITS_MAX_MEMORIES];
    int count = wits_senses_memories_at(senses, index, memories);
    const wits_recollection* best = NULL;
    for (int i = 0; i < count && (!best || best->at - memories[i].at <= CLEARLY_FRESHER); i++) {
        bool is_better = !best || wits_is_same_agent(memories[i].about, senses->targets[index].chosen);
        int other = is_better ? enemy_in_play(senses, index, memories[i].about) : -1;
        best = other >= 0 && (!must_engage || can_engage_agent(senses, index, other)) ? &memories[i] : best;
    }
    return best ? (int)best->about.index : -1;
}

static int find_remembered_enemy(const wits_senses* senses, int index) {
    int other = fights_a_team(senses, index) ? find_freshest_enemy(senses, index, true) : -1;
    return other >= 0 ? other : find_freshest_enemy(senses, index, false);
}

static bool is_open_to_attack(const wits_senses* senses, int index, int other) {
    return can_engage_agent(senses, index, other) && view_of_agent(senses, index, other) > 0;
}

// `seen` is the enemy that its look found. False if that is sealed off, and it is time to search for another in view.
static bool choose_target_in_view(wits_senses* senses, int index, int seen, bool is_due) {
    int held = enemy_in_play(senses, index, senses->targets[index].chosen);
    if ((held == seen && !is_due) || can_engage_agent(senses, index, seen)) {
        return take_target(senses, index, seen, false);
    }
    return held >= 0 && !is_due && is_open_to_attack(senses, index, held) && take_target(senses, index, held, true);
}

static bool is_worth_keeping(const wits_senses* senses, int index, int held, float rival_distance) {
    return held >= 0 && fights_a_team(senses, index) &&
           rival_distance > (1 - CLEARLY_BETTER) * distance_between_agents(senses, index, held);
}

static bool choose_target_by_distance(wits_senses* senses, int index, bool is_due) {
    const wits_nearest_target* nearest = &senses->targets[index];
    if (nearest->index < 0) {
        return take_target(senses, index, -1, false);
    }
    int held = wits_senses_target_at(senses, index);
    if (held != nearest->index) {
        held = enemy_in_play(senses, index, nearest->chosen);
        if (is_worth_keeping(senses, index, held, nearest->distance) && can_reach_agent(senses, index, held)) {
            return take_target(senses, index, held, false);
        }
    }
    if ((held == nearest->index && !is_due) || can_reach_agent(senses, index, nearest->index)) {
        return take_target(senses, index, nearest->index, false);
    }
    return held >= 0 && !is_due && take_target(senses, index, held, false);
}

typedef struct target_contest {
    const wits_senses* senses;
    int index, held;
    bool sees_any;
    int visits_left;
    int best;
    wits_target_reason reason;
    bool is_sealed;
    float score, distance;
} target_contest;

static wits_target_reason reason_if_unseen(const wits_senses* senses, int index, int other) {
    return remembers_agent(senses, index, other)   ? WITS_TARGET_REMEMBERED
           : can_reach_agent(senses, index, other) ? WITS_TARGET_REACHABLE
                                                   : WITS_TARGET_NEAREST;
}

static void enter_contest(target_contest* self, int other) {
    const wits_senses* senses = self->senses;
    if (other < 0 || other == self->best) {
        return;
    }
    float visibility = self->sees_any ? view_of_agent(senses, self->index, other) : 0;
    bool is_seen = visibility > 0 || (self->sees_any && (int)wits_senses_seen_at(senses, self->index).index == other);
    if (self->sees_any && !is_seen) {
        return;
    }
    wits_target_reason reason = is_seen ? WITS_TARGET_SEEN : reason_if_unseen(senses, self->index, other);
    float distance = distance_between_agents(senses, self->index, other);
    float score = senses->owner.score(senses->owner.context, self->index, other, distance, visibility);
    score += other == self->held && isfinite(score) ? CLEARLY_BETTER * fabsf(score) : 0;
    bool wins_tie = self->best != self->held && distance < self->distance;
    bool is_sealed = reason < WITS_TARGET_REACHABLE && !can_engage_agent(senses, self->index, other);
    bool wins = is_sealed != self->is_sealed ? !is_sealed : score > self->score || (score == self->score && wins_tie);
    if (self->best < 0 || reason < self->reason || (reason == self->reason && wins)) {
        self->is_sealed = is_sealed;
        self->best = other;
        self->reason = reason;
        self->score = score;
        self->distance = distance;
    }
}

static bool visit_contestant(void* context, int other, float squared) {
    target_contest* self = context;
    (void)squared;
    enter_contest(self, other);
    return --self->visits_left > 0;
}

static bool choose_target_by_score(wits_senses* senses, int index, int seen, bool is_due) {
    int held = enemy_in_play(senses, index, senses->targets[index].chosen);
    if (held >= 0 && !is_due && wits_senses_sees_target(senses, index) == (seen >= 0)) {
        return take_target(senses, index, held, seen >= 0);
    }
    target_contest contest = {senses, index, held, seen >= 0, MOST_SCORED, .best = -1};
    enter_contest(&contest, held);
    enter_contest(&contest, seen);
    wits_recollection memories[WITS_MAX_MEMORIES];
    int count = wits_senses_memories_at(senses, index, memories);
    for (int i = 0; i < count; i++) {
        enter_contest(&contest, enemy_in_play(senses, index, memories[i].about));
    }
    float range = seen >= 0 ? wits_senses_kind_at(senses, index)->sight_range : INFINITY;
    wits_senses_visit_nearest(senses, &(wits_agent_search){index, WITS_ENEMIES, senses->positions[index], range,
                                                           .is_in_cone = seen >= 0, .visit = visit_contestant,
                                                           .context = &contest});
    take_target(senses, index, contest.best, seen >= 0);
    return contest.reason != WITS_TARGET_NEAREST && !(seen >= 0 && contest.is_sealed);
}

bool wits_senses_choose_target(wits_senses* senses, int index, bool is_due) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    const wits_allegiance* own = wits_senses_allegiance_at(senses, index);
    int other = own ? enemy_in_play(senses, index, own->order) : -1;
    if (other >= 0) {
        bool is_paused = senses->flags[index] & WITS_SENSING_IS_PAUSED;
        bool is_aware = kind->given.notice_time == 0 || wits_senses_seen_at(senses, index).generation;
        return take_target(senses, index, other, !is_paused && is_aware && view_of_agent(senses, index, other) > 0);
    }
    other = senses->flags[index] ? enemy_in_play(senses, index, wits_senses_seen_at(senses, index)) : -1;
    if (kind->scores_targets) {
        return choose_target_by_score(senses, index, other, is_due);
    }
    if (other >= 0) {
        return choose_target_in_view(senses, index, other, is_due);
    }
    // The chart of a blind hunter has only the distance to go by, so a memory must not hide nearer prey from it.
    if (senses->flags[index] && (kind->sight_range > 0 || own || fights_a_team(senses, index))) {
        other = find_remembered_enemy(senses, index);
    }
    return other >= 0 ? take_target(senses, index, other, false) : choose_target_by_distance(senses, index, is_due);
}

static bool stop_at_reachable(void* context, int other, float squared) {
    target_contest* self = context;
    self->best = can_reach_agent(self->senses, self->index, other) ? other : -1;
    self->distance = sqrtf(squared);
    return self->best < 0;
}

static bool stop_at_open_to_attack(void* context, int other, float squared) {
    target_contest* self = context;
    self->best = is_open_to_attack(self->senses, self->index, other) ? other : -1;
    self->distance = sqrtf(squared);
    return self->best < 0 && --self->visits_left > 0;
}

// Past the nearest few, only those that it can walk to are tried, so that an army across a moat costs little.
static void seek_target_in_view(wits_senses* senses, int index, int seen, int held) {
    target_contest found = {senses, index, .visits_left = MOST_SCORED, .best = -1};
    wits_agent_search search = {index,
                                WITS_ENEMIES,
                                senses->positions[index],
                                wits_senses_kind_at(senses, index)->sight_range,
                                .is_in_cone = true,
                                .visit = stop_at_open_to_attack,
                                .context = &found};
    wits_senses_visit_nearest(senses, &search);
    if (found.visits_left == 0) {
        found.visits_left = senses->count;
        search.skips_sealed_islands = true;
        wits_senses_visit_nearest(senses, &search);
    }
    if (held >= 0 && is_open_to_attack(senses, index, held) &&
        (found.best < 0 || found.distance > (1 - CLEARLY_BETTER) * distance_between_agents(senses, index, held))) {
        found.best = held;
    }
    if (found.best >= 0 || !wits_senses_kind_at(senses, index)->scores_targets) {
        take_target(senses, index, found.best >= 0 ? found.best : seen, found.best >= 0);
    }
}

void wits_senses_seek_target(wits_senses* senses, int index) {
    const wits_nearest_target* nearest = &senses->targets[index];
    int held = enemy_in_play(senses, index, nearest->chosen);
    int seen = senses->flags[index] ? enemy_in_play(senses, index, wits_senses_seen_at(senses, index)) : -1;
    if (seen >= 0) {
        seek_target_in_view(senses, index, seen, held);
        return;
    }
    target_contest found = {senses, index, .best = -1};
    wits_senses_visit_nearest(senses, &(wits_agent_search){index, WITS_ENEMIES, senses->positions[index], INFINITY,
                                                           .visit = stop_at_reachable, .context = &found,
                                                           .skips_sealed_islands = true});
    bool keeps = found.best >= 0
                     ? is_worth_keeping(senses, index, held, found.distance) && can_reach_agent(senses, index, held)
                     : wits_senses_kind_at(senses, index)->scores_targets ||
                           is_worth_keeping(senses, index, held, nearest->distance);
    take_target(senses, index, keeps ? held : found.best >= 0 ? found.best : nearest->index, false);
}

wits_status wits_senses_set_target(wits_senses* senses, wits_agent_id agent, wits_agent_id target) {
    if (!wits_senses_hold(senses, agent) || (target.generation && !wits_senses_hold(senses, target))) {
        return WITS_STALE_ID;
    }
    if (wits_is_same_agent(agent, target)) {
        return WITS_INVALID;
    }
    int index = (int)agent.index;
    wits_allegiance* own = wits_senses_keep_allegiance(senses, index);
    if (!own) {
        return WITS_NO_MEMORY;
    }
    wits_agent_id order = target.generation ? target : (wits_agent_id){0};
    if (!wits_is_same_agent(own->order, order)) {
        own->order = order;
        take_target(senses, index, order.generation ? (int)order.index : -1, false);
    }
    return WITS_OK;
}

static wits_target_reason reason_for_target(const wits_senses* senses, int index, int target) {
    const wits_allegiance* own = wits_senses_allegiance_at(senses, index);
    return own && wits_is_same_agent(own->order, senses->targets[index].chosen) ? WITS_TARGET_SET
           : wits_senses_sees_target(senses, index)                             ? WITS_TARGET_SEEN
                                                    : reason_if_unseen(senses, index, target);
}

wits_agent_id wits_senses_target(const wits_senses* senses, wits_agent_id agent, wits_target_reason* reason) {
    int target = wits_senses_hold(senses, agent) ? wits_senses_target_at(senses, (int)agent.index) : -1;
    if (reason) {
        *reason = target < 0 ? WITS_TARGET_NONE : reason_for_target(senses, (int)agent.index, target);
    }
    return wits_senses_id_at(senses, target);
}
