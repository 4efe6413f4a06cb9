// Hostility: between teams, between kinds, and of one agent to another.
#include "sense/teams.h"

#include "base/sort.h"

// Where `other` is among a party's foes, or would be.
static int place_of_foe(const wits_party* party, int other) {
    int low = 0;
    WITS_BISECT(low, party->foes.count, i, party->foes.items[i] < other);
    return low;
}

bool wits_parties_are_hostile(const wits_parties* parties, int number, int other) {
    const wits_party* party = wits_party_of(parties, number);
    int place = party ? place_of_foe(party, other) : 0;
    return party && place < party->foes.count && party->foes.items[place] == other;
}

bool wits_parties_relate(wits_parties* parties, const wits_allocator* allocator, int number, int other,
                         bool is_hostile) {
    if (wits_parties_are_hostile(parties, number, other) == is_hostile) {
        return true;
    }
    int count = wits_maxi(parties->count, wits_maxi(number, other) + 1);
    if (!WITS_RESERVE(allocator, *parties, count)) {
        return false;
    }
    parties->count = count;
    wits_party* party = &parties->items[number];
    if (is_hostile && !WITS_RESERVE(allocator, party->foes, party->foes.count + 1)) {
        return false;
    }
    int place = place_of_foe(party, other);
    int* at = party->foes.items + place;
    if (is_hostile) {
        memmove(at + 1, at, (size_t)(party->foes.count++ - place) * sizeof *at);
        *at = other;
    } else {
        memmove(at, at + 1, (size_t)(--party->foes.count - place) * sizeof *at);
    }
    parties->items[other].seeker_count += is_hostile ? 1 : -1;
    return true;
}

void wits_parties_release(wits_parties* parties, const wits_allocator* allocator) {
    for (int i = 0; i < parties->count; i++) {
        wits_release(allocator, parties->items[i].foes.items);
        wits_point_tree_release(&parties->items[i].living, allocator);
    }
    wits_release(allocator, parties->items);
    *parties = (wits_parties){0};
}

wits_allegiance* wits_senses_keep_allegiance(wits_senses* senses, int index) {
    if (!WITS_RESERVE(&senses->allocator, senses->allegiances, index + 1)) {
        return NULL;
    }
    senses->allegiances.count = wits_maxi(senses->allegiances.count, index + 1);
    return &senses->allegiances.items[index];
}

void wits_senses_clear_allegiance(wits_senses* senses, int index) {
    if (index < senses->allegiances.count) {
        wits_allegiance* own = &senses->allegiances.items[index];
        senses->has_new_relations |= own->has_team;
        wits_release(&senses->allocator, own->grudges.items);
        *own = (wits_allegiance){0};
    }
}

void wits_senses_release_teams(wits_senses* senses) {
    for (int i = 0; i < senses->allegiances.count; i++) {
        wits_senses_clear_allegiance(senses, i);
    }
    wits_release(&senses->allocator, senses->allegiances.items);
    wits_parties_release(&senses->hunters, &senses->allocator);
    wits_parties_release(&senses->teams, &senses->allocator);
    wits_point_tree_release(&senses->everyone, &senses->allocator);
}

bool wits_senses_has_more_than_hunts(const wits_senses* senses) {
    bool has_more = false;
    for (int i = 0; !has_more && i < senses->teams.count; i++) {
        has_more = senses->teams.items[i].foes.count > 0;
    }
    for (int i = 0; !has_more && i < senses->allegiances.count; i++) {
        has_more = wits_senses_allegiance_at(senses, i) != NULL;
    }
    return has_more;
}

static int place_of_grudge(const wits_allegiance* own, wits_agent_id other) {
    int place = own->grudges.count - 1;
    while (place >= 0 && !wits_is_same_agent(own->grudges.items[place], other)) {
        place--;
    }
    return place;
}

wits_enmity wits_senses_enmity(const wits_senses* senses, int index, int other) {
    if (index == other || senses->kinds_of[index] < 0 || senses->kinds_of[other] < 0) {
        return WITS_NO_ENMITY;
    }
    if (senses->teams.count > 0 && wits_parties_are_hostile(&senses->teams, wits_senses_team_at(senses, index),
                                                            wits_senses_team_at(senses, other))) {
        return WITS_ENMITY_OF_TEAMS;
    }
    if (wits_parties_are_hostile(&senses->hunters, senses->kinds_of[index], senses->kinds_of[other])) {
        return WITS_ENMITY_OF_KINDS;
    }
    const wits_allegiance* own = wits_senses_allegiance_at(senses, index);
    wits_agent_id id = wits_senses_id_at(senses, other);
    if (own && place_of_grudge(own, id) >= 0) {
        return WITS_ENMITY_OF_GRUDGE;
    }
    return own && wits_is_same_agent(own->order, id) ? WITS_ENMITY_OF_ORDER : WITS_NO_ENMITY;
}

bool wits_senses_is_ally(const wits_senses* senses, int index, int other) {
    return index != other && senses->kinds_of[index] >= 0 && senses->kinds_of[other] >= 0 &&
           wits_senses_team_at(senses, index) == wits_senses_team_at(senses, other) &&
           !wits_senses_is_enemy(senses, index, other);
}

bool wits_senses_provoke(wits_senses* senses, int victim, int attacker) {
    wits_agent_id id = wits_senses_id_at(senses, victim);
    if (!id.generation || attacker < 0 || !wits_senses_kind_at(senses, victim)->retaliates) {
        return true;
    }
    wits_enmity enmity = wits_senses_enmity(senses, victim, attacker);
    return (enmity != WITS_NO_ENMITY && enmity != WITS_ENMITY_OF_ORDER) ||
           wits_senses_set_grudge(senses, id, wits_senses_id_at(senses, attacker), true) != WITS_NO_MEMORY;
}

static wits_status relate_parties(wits_senses* senses, wits_parties* parties, int number, int other, bool is_hostile) {
    senses->has_new_relations = true;
    return wits_parties_relate(parties, &senses->allocator, number, other, is_hostile) ? WITS_OK : WITS_NO_MEMORY;
}

wits_status wits_senses_set_hostile(wits_senses* senses, int team, int other, bool is_hostile) {
    bool is_valid = senses && team >= 0 && team < WITS_MAX_TEAMS && other >= 0 && other < WITS_MAX_TEAMS;
    return is_valid ? relate_parties(senses, &senses->teams, team, other, is_hostile) : WITS_INVALID;
}

wits_status wits_senses_set_hunts(wits_senses* senses, int kind, int prey, bool hunts) {
    bool is_valid = senses && kind >= 0 && kind < senses->kinds.count && prey >= 0 && prey < senses->kinds.count;
    return is_valid ? relate_parties(senses, &senses->hunters, kind, prey, hunts) : WITS_INVALID;
}

wits_status wits_senses_set_prey(wits_senses* senses, int kind, int prey) {
    wits_status status = wits_senses_set_hunts(senses, kind, prey == -1 ? kind : prey, prey != -1);
    const wits_party* party = status ? NULL : wits_party_of(&senses->hunters, kind);
    for (int i = party ? party->foes.count - 1 : -1; i >= 0; i--) {
        wits_senses_set_hunts(senses, kind, party->foes.items[i], party->foes.items[i] == prey);
    }
    return status;
}

wits_status wits_senses_set_team(wits_senses* senses, wits_agent_id agent, int team) {
    if (!wits_senses_hold(senses, agent) || team < -1) {
        return wits_senses_hold(senses, agent) ? WITS_INVALID : WITS_STALE_ID;
    }
    wits_allegiance* own = wits_senses_keep_allegiance(senses, (int)agent.index);
    if (own) {
        own->has_team = team >= 0;
        own->team = wits_maxi(team, 0);
        senses->has_new_relations = true;
    }
    return own ? WITS_OK : WITS_NO_MEMORY;
}

int wits_senses_team(const wits_senses* senses, wits_agent_id agent) {
    return wits_senses_hold(senses, agent) ? wits_maxi(wits_senses_team_at(senses, (int)agent.index), -1) : -1;
}

wits_status wits_senses_set_grudge(wits_senses* senses, wits_agent_id agent, wits_agent_id other, bool has_grudge) {
    if (!wits_senses_hold(senses, agent) || !wits_senses_hold(senses, other)) {
        return WITS_STALE_ID;
    }
    if (agent.index == other.index) {
        return WITS_INVALID;
    }
    wits_allegiance* own = wits_senses_keep_allegiance(senses, (int)agent.index);
    int place = own ? place_of_grudge(own, other) : -1;
    if (place >= 0 && !has_grudge) {
        own->grudges.items[place] = own->grudges.items[--own->grudges.count];
    }
    bool has_room = own && (place >= 0 || !has_grudge || WITS_PUSH(&senses->allocator, own->grudges, other));
    return has_room ? WITS_OK : WITS_NO_MEMORY;
}

bool wits_senses_is_hostile(const wits_senses* senses, wits_agent_id agent, wits_agent_id other) {
    return wits_senses_hold(senses, agent) && wits_senses_hold(senses, other) &&
           wits_senses_is_enemy(senses, (int)agent.index, (int)other.index);
}
