// Hearing: noises, shouts and footsteps. Sounds are few and listeners many, so the sounds are sorted by position.
#include "base/options.h"
#include "sense/teams.h"

#define NO_TEAM (-1)

static wits_status add_sound(wits_senses* senses, wits_sound sound) {
    if (!wits_is_finite(sound.position) || !(sound.size >= 0 && sound.size <= WITS_LARGEST_SETTING)) {
        return WITS_INVALID;
    }
    return WITS_PUSH(&senses->allocator, senses->sounds, sound) ? WITS_OK : WITS_NO_MEMORY;
}

wits_status wits_senses_make_noise(wits_senses* senses, wits_vec3 position, float loudness, wits_agent_id maker) {
    if (!senses) {
        return WITS_INVALID;
    }
    int team = wits_senses_hold(senses, maker) ? wits_senses_team_at(senses, (int)maker.index) : NO_TEAM;
    return add_sound(senses, (wits_sound){position, loudness, maker, team, false, maker, position});
}

wits_status wits_senses_shout(wits_senses* senses, wits_agent_id agent, float radius) {
    if (!wits_senses_hold(senses, agent)) {
        return WITS_STALE_ID;
    }
    const wits_sense_kind* kind = wits_senses_kind_at(senses, (int)agent.index);
    wits_vec3 position = senses->positions[agent.index];
    wits_sound shout = {position, radius, agent, kind->team, true, agent, position};
    wits_agent_id nearest = wits_senses_nearest(senses, agent, NULL);
    if (senses->flags[agent.index] & WITS_SENSING_HAS_MEMORY) {
        shout.about = senses->awareness[agent.index].about;
        shout.place = senses->awareness[agent.index].place;
    } else if (kind->sight_range == 0 && nearest.generation) {
        shout.about = nearest;
        shout.place = senses->positions[nearest.index];
    }
    return add_sound(senses, shout);
}

// How far a sound carries for a kind, or -1 if the kind ignores it. A team (faction) hears only its own shouts, and
// only the noises of others.
static float reach_of_sound(const wits_sound* sound, const wits_sense_kind* kind) {
    if (sound->is_shout) {
        return sound->team == kind->team ? sound->size : -1;
    }
    return sound->team != kind->team && kind->given.hearing * sound->size > 0 ? kind->given.hearing * sound->size : -1;
}

bool wits_senses_sort_sounds(wits_senses* senses) {
    bool has_room = true;
    wits_point_set* places = &senses->sound_places;
    places->labels.count = places->members.count = senses->sound_points.count = 0;
    for (int i = 0; has_room && i < senses->sounds.count; i++) {
        has_room = WITS_PUSH(&senses->allocator, places->labels, i) &&
                   WITS_PUSH(&senses->allocator, senses->sound_points, senses->sounds.items[i].position);
    }
    for (wits_sense_kind* kind = senses->kinds.items; kind < senses->kinds.items + senses->kinds.count; kind++) {
        kind->hearing_range = -1;
        for (int i = 0; i < senses->sounds.count; i++) {
            kind->hearing_range = wits_maxf(kind->hearing_range, reach_of_sound(&senses->sounds.items[i], kind));
        }
    }
    return has_room && wits_point_set_sort(places, &senses->allocator, NULL, senses->sound_points.items);
}

void wits_senses_listen(const wits_senses* senses, int index, const wits_sound** noise, const wits_sound** shout) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    const wits_point_set* places = &senses->sound_places;
    wits_vec3 ear = senses->positions[index];
    float least[2] = {INFINITY, INFINITY};
    *noise = *shout = NULL;
    for (wits_runs runs = wits_point_set_around(places, ear, kind->hearing_range);
         wits_runs_next(&places->cells, &runs);) {
        for (int i = runs.begin; i < runs.end; i++) {
            float squared = wits_distance_squared_3d(places->members.items[i].point, ear);
            if (squared > kind->hearing_range * kind->hearing_range) {
                continue;
            }
            const wits_sound* sound = &senses->sounds.items[places->members.items[i].label];
            bool is_own = sound->maker.index == (uint32_t)index && wits_senses_hold(senses, sound->maker);
            if (squared < least[sound->is_shout] && sqrtf(squared) <= reach_of_sound(sound, kind) && !is_own) {
                least[sound->is_shout] = squared;
                *(sound->is_shout ? shout : noise) = sound;
            }
        }
    }
}

typedef struct footstep_search {
    const wits_senses* senses;
    float hearing;
    int found;
} footstep_search;

static bool stop_at_footsteps(void* context, int other, float squared) {
    footstep_search* search = context;
    search->found = sqrtf(squared) < search->hearing * search->senses->poses[other].loudness ? other : -1;
    return search->found < 0;
}

int wits_senses_find_footsteps(const wits_senses* senses, int index) {
    footstep_search search = {senses, wits_senses_kind_at(senses, index)->given.hearing, -1};
    float reach = search.hearing * senses->loudest;
    if (senses->targets[index].distance < reach) {
        wits_senses_visit_nearest(senses, &(wits_agent_search){index, WITS_ENEMIES, senses->positions[index], reach,
                                                               .visit = stop_at_footsteps, .context = &search});
    }
    return search.found;
}
