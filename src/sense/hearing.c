// Hearing: noises, shouts and footsteps.
#include "base/options.h"
#include "sense/memory.h"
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
    wits_sound shout = {position, radius, agent, wits_senses_team_at(senses, (int)agent.index), true, agent, position};
    wits_agent_id nearest = wits_senses_nearest(senses, agent, NULL);
    wits_recollection memory;
    if (wits_senses_recall_at(senses, (int)agent.index, &memory)) {
        shout.about = memory.about;
        shout.place = memory.place;
    } else if (kind->sight_range == 0 && nearest.generation) {
        shout.about = nearest;
        shout.place = senses->positions[nearest.index];
    }
    return add_sound(senses, shout);
}

// Most listeners of a large world are far from every sound, and the map tells them so at a glance.
static bool map_earshot(wits_senses* senses) {
    float hearing = 0;
    for (int i = 0; i < senses->kinds.count; i++) {
        hearing = wits_maxf(hearing, senses->kinds.items[i].given.hearing);
    }
    float farthest = 1e-20f;
    for (const wits_sound* sound = senses->sounds.items; sound < senses->sounds.items + senses->sounds.count; sound++) {
        farthest = wits_maxf(farthest, sound->size * (sound->is_shout ? 1 : hearing));
    }
    if (!wits_coarse_map_reset(&senses->earshot, &senses->allocator, farthest, senses->count / 4)) {
        return false;
    }
    for (const wits_sound* sound = senses->sounds.items; sound < senses->sounds.items + senses->sounds.count; sound++) {
        wits_coarse_map_mark(&senses->earshot, wits_ground(sound->position),
                             1.01f * sound->size * (sound->is_shout ? 1 : hearing), 1);
    }
    return true;
}

bool wits_senses_sort_sounds(wits_senses* senses) {
    wits_sound_tree* tree = &senses->sound_tree;
    bool has_map = senses->sounds.count == 0 || map_earshot(senses);
    bool has_room =
        wits_sound_tree_build(tree, &senses->allocator, senses->sounds.items, has_map ? senses->sounds.count : 0);
    for (wits_sense_kind* kind = senses->kinds.items; kind < senses->kinds.items + senses->kinds.count; kind++) {
        kind->has_sounds = wits_sound_tree_concerns(tree, kind->team, kind->given.hearing);
    }
    return has_map && has_room;
}

void wits_senses_listen(const wits_senses* senses, int index, const wits_sound** noise, const wits_sound** shout) {
    wits_listener listener = {wits_senses_id_at(senses, index), senses->positions[index],
                              wits_senses_team_at(senses, index), wits_senses_kind_at(senses, index)->given.hearing};
    *noise = wits_sound_tree_nearest(&senses->sound_tree, senses->sounds.items, &listener, false);
    *shout = wits_sound_tree_nearest(&senses->sound_tree, senses->sounds.items, &listener, true);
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
