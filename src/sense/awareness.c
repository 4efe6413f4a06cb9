// The detection meter of stealth games: it fills while an enemy shows, the faster the nearer and the more exposed.
#include "base/options.h"
#include "sense/memory.h"
#include "sense/teams.h"

#define POINT_BLANK_SHARE 0.1f // Of `notice_time`, which it takes to notice an enemy at no distance.
#define NEARLY_FULL 0.9999f    // So that rounding does not cost a look.

enum {
    MOST_SUSPECTS = 4 // Those that are compared with the nearest in view, which may show less than one behind it.
};

typedef struct suspect_search {
    const wits_senses* senses;
    int index;
    int best, count;
    float rate; // The share of the meter that `best` fills in a second.
} suspect_search;

static bool weigh_suspect(void* context, int other, float squared) {
    suspect_search* search = context;
    const wits_sense_kind* kind = wits_senses_kind_at(search->senses, search->index);
    float farness = kind->sight_range < WITS_LARGEST_SETTING ? sqrtf(squared) / kind->sight_range : 1;
    float seconds = kind->given.notice_time * (POINT_BLANK_SHARE + (1 - POINT_BLANK_SHARE) * farness);
    if (search->rate * seconds >= 1) {
        return false; // Even in full view, neither it nor anyone farther off would fill the meter faster.
    }
    float rate = wits_senses_visibility(search->senses, search->index, other) / seconds;
    if (rate > search->rate) {
        search->rate = rate;
        search->best = other;
    }
    return ++search->count <= MOST_SUSPECTS;
}

static suspect_search find_suspect(const wits_senses* senses, int index, int in_view) {
    suspect_search search = {senses, index, .best = in_view};
    float squared = wits_distance_squared_3d(senses->positions[index], senses->positions[in_view]);
    if (weigh_suspect(&search, in_view, squared) && search.rate > 0) {
        wits_senses_visit_nearest(senses, &(wits_agent_search){index, WITS_ENEMIES, senses->positions[index],
                                                               wits_senses_kind_at(senses, index)->sight_range,
                                                               .is_in_cone = true, .least_squared = squared,
                                                               .visit = weigh_suspect, .context = &search});
    }
    return search;
}

wits_sighting wits_senses_gauge_awareness(wits_senses* senses, int index, int in_view) {
    wits_agent_mind* mind = in_view >= 0 ? wits_senses_open_mind(senses, index) : senses->minds[index];
    if (!mind) {
        return (wits_sighting){-1, .is_complete = in_view < 0};
    }
    // An agent that is in a fight does not have to notice each new enemy afresh.
    bool was_seeing = wits_senses_seen_at(senses, index).generation != 0;
    float seconds = (float)wits_time_to_seconds(mind->awareness > 0 ? senses->now - mind->gauged_at : senses->interval);
    wits_sighting sighting = {in_view, .is_new = !mind->is_glimpsing, .is_complete = true};
    if (in_view < 0) {
        float calm_time = wits_senses_kind_at(senses, index)->given.calm_time;
        mind->awareness = calm_time > 0 ? wits_clampf(mind->awareness - seconds / calm_time, 0, 1) : 0;
    } else if (was_seeing || wits_senses_kind_at(senses, index)->given.notice_time == 0) {
        mind->awareness = 1;
    } else {
        suspect_search suspect = find_suspect(senses, index, in_view);
        float raised = seconds > 0 ? mind->awareness + seconds * suspect.rate : mind->awareness;
        mind->awareness = raised < NEARLY_FULL ? raised : 1;
        sighting.enemy = suspect.best;
    }
    sighting.is_seen = in_view >= 0 && mind->awareness == 1;
    mind->gauged_at = senses->now;
    mind->is_glimpsing = in_view >= 0;
    wits_senses_flag_mind(senses, index);
    return sighting;
}

bool wits_senses_alarm(wits_senses* senses, int index) {
    if (wits_senses_kind_at(senses, index)->given.notice_time == 0) {
        return true;
    }
    wits_agent_mind* mind = wits_senses_open_mind(senses, index);
    if (mind) {
        mind->awareness = 1;
        mind->gauged_at = wits_senses_clock_at(senses, index);
        wits_senses_flag_mind(senses, index);
    }
    return mind != NULL;
}

float wits_senses_awareness_at(const wits_senses* senses, int index) {
    if (senses->flags[index] && wits_senses_seen_at(senses, index).generation) {
        return 1;
    }
    return senses->flags[index] & WITS_SENSING_HAS_MIND ? senses->minds[index]->awareness : 0;
}

float wits_senses_awareness(const wits_senses* senses, wits_agent_id agent) {
    return wits_senses_hold(senses, agent) ? wits_senses_awareness_at(senses, (int)agent.index) : 0;
}
