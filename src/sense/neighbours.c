// Searches for an agent's enemies and allies. Each kind and each team that has enemies gets a tree of its own, so a
// search never wades through friends. An agent with very many hostile parties searches one tree of everyone instead.
#include "sense/teams.h"

enum {
    TREE_SEARCH_COST = 16, // Of starting on one more tree, in agents that could be tested instead.
    LARGEST_BATCH = 64,
};

static bool is_in_play(const wits_senses* senses, int index) {
    return !isnan(senses->positions[index].x);
}

WITS_INLINE bool enlist_in_party(wits_senses* senses, wits_party* party, int index) {
    party->longest_move = wits_maxf(party->longest_move, senses->targets[index].moved);
    senses->loudest = wits_maxf(senses->loudest, senses->poses[index].loudness);
    return WITS_PUSH(&senses->allocator, party->living.members, (wits_member){senses->positions[index], index});
}

static bool enlist_prey(wits_senses* senses) {
    const wits_parties hunters = senses->hunters;
    const int* kinds = senses->kinds_of;
    bool has_room = true;
    for (int i = 0, count = hunters.count > 0 ? senses->count : 0; i < count; i++) {
        wits_party* party = wits_party_of(&hunters, kinds[i]);
        if (party && party->seeker_count > 0 && is_in_play(senses, i)) {
            has_room &= enlist_in_party(senses, party, i);
        }
    }
    return has_room;
}

static bool enlist_teams(wits_senses* senses) {
    bool has_room = true;
    for (int i = 0, count = senses->teams.count > 0 ? senses->count : 0; i < count; i++) {
        wits_party* party =
            is_in_play(senses, i) ? wits_party_of(&senses->teams, wits_senses_team_at(senses, i)) : NULL;
        if (party && party->seeker_count > 0) {
            has_room &= enlist_in_party(senses, party, i);
        }
    }
    return has_room;
}

static void clear_parties(wits_parties* parties) {
    for (int i = 0; i < parties->count; i++) {
        wits_point_tree_clear(&parties->items[i].living);
        parties->items[i].longest_move = 0;
    }
}

// With a share s of everyone hostile, a search of everyone tests about 1 / s agents for each enemy that it finds.
static void plan_party_search(const wits_senses* senses, const wits_parties* parties, wits_party* party,
                              float longest_move) {
    int64_t enemies = 0;
    party->foe_move = 0;
    party->searches_everyone = false;
    for (int i = 0; i < party->foes.count && !party->searches_everyone; i++) {
        const wits_party* foe = &parties->items[party->foes.items[i]];
        enemies += foe->living.members.count;
        party->searches_everyone = party->foes.count > TREE_SEARCH_COST &&
                                   enemies * party->foes.count > (int64_t)TREE_SEARCH_COST * senses->count;
        party->foe_move = party->searches_everyone ? longest_move : wits_maxf(party->foe_move, foe->longest_move);
    }
}

static bool build_parties(wits_senses* senses, wits_parties* parties) {
    bool has_room = true;
    float longest_move = 0;
    for (int i = 0; i < parties->count; i++) {
        has_room &= wits_point_tree_build(&parties->items[i].living, &senses->allocator);
        longest_move = wits_maxf(longest_move, parties->items[i].longest_move);
    }
    for (int i = 0; i < parties->count; i++) {
        plan_party_search(senses, parties, &parties->items[i], longest_move);
        has_room &= !parties->items[i].searches_everyone || wits_senses_index_everyone(senses);
    }
    return has_room;
}

// Drops the grudges and orders that are against agents who have gone, and listens for the rest.
static void review_allegiance(wits_senses* senses, wits_allegiance* own) {
    int kept = 0;
    for (int i = 0; i < own->grudges.count; i++) {
        wits_agent_id other = own->grudges.items[i];
        if (wits_senses_hold(senses, other)) {
            own->grudges.items[kept++] = other;
            senses->loudest = wits_maxf(senses->loudest, senses->poses[other.index].loudness);
        }
    }
    own->grudges.count = kept;
    if (wits_senses_hold(senses, own->order)) {
        senses->loudest = wits_maxf(senses->loudest, senses->poses[own->order.index].loudness);
    } else {
        own->order = (wits_agent_id){0};
    }
}

bool wits_senses_index_parties(wits_senses* senses) {
    senses->loudest = 0;
    wits_point_tree_clear(&senses->everyone);
    clear_parties(&senses->hunters);
    clear_parties(&senses->teams);
    for (int i = 0; i < senses->allegiances.count; i++) {
        review_allegiance(senses, &senses->allegiances.items[i]);
    }
    bool has_room = enlist_prey(senses);
    has_room &= enlist_teams(senses);
    has_room &= build_parties(senses, &senses->hunters);
    return build_parties(senses, &senses->teams) && has_room;
}

bool wits_senses_index_everyone(wits_senses* senses) {
    wits_point_tree* tree = &senses->everyone;
    if (tree->nodes.count > 0) {
        return true;
    }
    tree->members.count = 0;
    if (!WITS_RESERVE(&senses->allocator, tree->members, senses->count)) {
        return false;
    }
    for (int i = 0; i < senses->count; i++) {
        if (is_in_play(senses, i)) {
            tree->members.items[tree->members.count++] = (wits_member){senses->positions[i], i};
        }
    }
    return wits_point_tree_build(tree, &senses->allocator);
}

void wits_senses_tag_islands(wits_senses* senses) {
    const wits_parties* both[] = {&senses->hunters, &senses->teams};
    for (int i = 0; i < WITS_COUNT_OF(both); i++) {
        for (int party = 0; party < both[i]->count; party++) {
            wits_point_tree_tag(&both[i]->items[party].living, senses->owner.island_of, senses->owner.context);
        }
    }
    wits_point_tree_tag(&senses->everyone, senses->owner.island_of, senses->owner.context);
}

typedef struct found_agent {
    int index;
    float squared;
} found_agent;

typedef struct agent_query {
    wits_tree_query query; // First, so that its callbacks can cast it.
    const wits_senses* senses;
    const wits_agent_search* search;
    wits_enmity enmity; // Only enemies for this reason count, so that none is found twice. WITS_NO_ENMITY for any.

    // A search in order finds a batch at a time: the nearest that come after `last`.
    found_agent last;
    found_agent* batch;
    int count, wanted;
} agent_query;

// The trees may hold agents that have gone since the step.
static bool is_sought_agent(const agent_query* self, int other) {
    const wits_agent_search* search = self->search;
    if (search->whom != WITS_ENEMIES) {
        return search->whom == WITS_ALLIES ? wits_senses_is_ally(self->senses, search->index, other)
                                           : other != search->index && self->senses->generations[other];
    }
    wits_enmity enmity = wits_senses_enmity(self->senses, search->index, other);
    return self->enmity ? enmity == self->enmity : enmity != WITS_NO_ENMITY;
}

static bool skips_agent_node(wits_tree_query* query, const wits_tree_node* node, int label) {
    const agent_query* self = (const agent_query*)query;
    const wits_agent_search* search = self->search;
    const wits_senses_owner* owner = &self->senses->owner;
    return (search->skips_sealed_islands && node->tag != WITS_MIXED_TAGS &&
            !owner->can_reach(owner->context, search->index, label, true)) ||
           (search->skips && search->skips(search->context, node->low, node->high, node->count));
}

static agent_query begin_agent_query(const wits_senses* senses, const wits_agent_search* search) {
    wits_tree_query query = {.centre = search->centre,
                             .height_weight = search->is_level ? 0 : 1,
                             .least_squared = search->least_squared,
                             .most_squared = search->range * search->range,
                             .least_alignment = -2,
                             .skips = search->skips || search->skips_sealed_islands ? skips_agent_node : NULL};
    if (search->is_in_cone) {
        query.facing = senses->poses[search->index].facing;
        query.least_alignment = wits_senses_kind_at(senses, search->index)->least_alignment;
    }
    return (agent_query){query, senses, search, .last = {-1, 0}};
}

static bool try_agent(agent_query* self, wits_agent_id other) {
    return !wits_senses_hold(self->senses, other) ||
           wits_tree_query_try(&self->query, (wits_member){self->senses->positions[other.index], (int)other.index});
}

static void search_everyone(agent_query* self) {
    const wits_senses* senses = self->senses;
    if (senses->everyone.nodes.count > 0) {
        wits_point_tree_search(&senses->everyone, &self->query);
        return;
    }
    for (int i = 0; i < senses->count && try_agent(self, wits_senses_id_at(senses, i)); i++) {
    }
}

static bool search_foes(agent_query* self, const wits_parties* parties, const wits_party* party, wits_enmity enmity) {
    bool goes_on = true;
    self->enmity = enmity;
    for (int i = 0; goes_on && party && i < party->foes.count; i++) {
        goes_on = wits_point_tree_search(&parties->items[party->foes.items[i]].living, &self->query);
    }
    return goes_on;
}

static void search_own_enemies(agent_query* self, const wits_allegiance* own) {
    self->enmity = WITS_ENMITY_OF_GRUDGE;
    for (int i = 0; i < own->grudges.count; i++) {
        if (!try_agent(self, own->grudges.items[i])) {
            return;
        }
    }
    self->enmity = WITS_ENMITY_OF_ORDER;
    try_agent(self, own->order);
}

static bool has_many_foes(const wits_party* team, const wits_party* kind) {
    return (team && team->searches_everyone) || (kind && kind->searches_everyone);
}

static void run_agent_query(agent_query* self) {
    const wits_senses* senses = self->senses;
    int index = self->search->index;
    if (self->search->whom != WITS_ENEMIES) {
        search_everyone(self);
        return;
    }
    if (senses->kinds_of[index] < 0) {
        return;
    }
    const wits_party* team = wits_party_of(&senses->teams, wits_senses_team_at(senses, index));
    const wits_party* kind = wits_party_of(&senses->hunters, senses->kinds_of[index]);
    const wits_allegiance* own = wits_senses_allegiance_at(senses, index);
    if (has_many_foes(team, kind)) {
        search_everyone(self);
    } else if (search_foes(self, &senses->teams, team, WITS_ENMITY_OF_TEAMS) &&
               search_foes(self, &senses->hunters, kind, WITS_ENMITY_OF_KINDS) && own) {
        search_own_enemies(self, own);
    }
}

static bool visit_if_sought(wits_tree_query* query, int other, float squared) {
    const agent_query* self = (const agent_query*)query;
    return !is_sought_agent(self, other) || self->search->visit(self->search->context, other, squared);
}

void wits_senses_visit_around(const wits_senses* senses, const wits_agent_search* search) {
    agent_query self = begin_agent_query(senses, search);
    self.query.offer = visit_if_sought;
    run_agent_query(&self);
}

static bool is_found_before(found_agent one, found_agent other) {
    return one.squared < other.squared || (one.squared == other.squared && one.index < other.index);
}

static bool add_to_batch(wits_tree_query* query, int other, float squared) {
    agent_query* self = (agent_query*)query;
    found_agent found = {other, squared};
    if (is_found_before(self->last, found) && is_sought_agent(self, other)) {
        int place = self->count;
        for (; place > 0 && is_found_before(found, self->batch[place - 1]); place--) {
            self->batch[place] = self->batch[place - 1];
        }
        self->batch[place] = found;
        self->count = wits_mini(self->count + 1, self->wanted);
        query->most_squared = self->count == self->wanted ? self->batch[self->count - 1].squared : query->most_squared;
    }
    return true;
}

// Batches need no heap, which could overflow. They grow, since most searches stop at the first agent.
void wits_senses_visit_nearest(const wits_senses* senses, const wits_agent_search* search) {
    found_agent batch[LARGEST_BATCH + 1];
    agent_query self = begin_agent_query(senses, search);
    self.query.offer = add_to_batch;
    self.batch = batch;
    for (self.wanted = 1;; self.wanted = wits_mini(8 * self.wanted, LARGEST_BATCH)) {
        self.count = 0;
        run_agent_query(&self);
        for (int i = 0; i < self.count; i++) {
            if (!search->visit(search->context, batch[i].index, batch[i].squared)) {
                return;
            }
        }
        if (self.count < self.wanted) {
            return;
        }
        self.last = batch[self.count - 1];
        self.query.least_squared = self.last.squared;
        self.query.most_squared = search->range * search->range;
    }
}

static bool count_visit(void* count, int other, float squared) {
    (void)other;
    (void)squared;
    ++*(int*)count;
    return true;
}

int wits_senses_count_near(const wits_senses* senses, int index, wits_whom whom, float range) {
    int count = 0;
    if (is_in_play(senses, index)) {
        wits_senses_visit_around(senses, &(wits_agent_search){index, whom, senses->positions[index], range,
                                                              .visit = count_visit, .context = &count});
    }
    return count;
}

static bool take_first_visit(void* nearest, int other, float squared) {
    *(wits_nearest*)nearest = (wits_nearest){other, squared, squared};
    return false;
}

WITS_INLINE void find_nearest_foe(const wits_parties* parties, const wits_party* party, wits_vec3 place, int except,
                                  wits_nearest* best) {
    for (int i = 0; party && i < party->foes.count; i++) {
        wits_point_tree_nearest(&parties->items[party->foes.items[i]].living, place, except, best);
    }
}

wits_nearest wits_senses_find_nearest_enemy(const wits_senses* senses, int index) {
    const wits_party* team = wits_party_of(&senses->teams, wits_senses_team_at(senses, index));
    const wits_party* kind = wits_party_of(&senses->hunters, senses->kinds_of[index]);
    wits_vec3 place = senses->positions[index];
    wits_nearest best = WITS_NO_NEAREST;
    if (has_many_foes(team, kind) || wits_senses_allegiance_at(senses, index)) {
        wits_senses_visit_nearest(senses, &(wits_agent_search){index, WITS_ENEMIES, place, INFINITY,
                                                               .visit = take_first_visit, .context = &best});
    } else {
        find_nearest_foe(&senses->teams, team, place, index, &best);
        find_nearest_foe(&senses->hunters, kind, place, index, &best);
    }
    return best;
}
