// The sections of a save that hold hostility and targets.
#include "base/serialize/save.h"
#include "sense/saved.h"
#include "sense/teams.h"

// Lists each party's foes from its `first` on.
static void serialize_parties(wits_serializer* stream, wits_parties* parties, int limit, int first) {
    int count = parties->count;
    while (count > 0 && parties->items[count - 1].foes.count <= first) {
        count--;
    }
    wits_serialize_count(stream, &count, limit);
    for (int number = 0; !stream->status && number < count; number++) {
        int foe_count = wits_is_reading(stream) ? 0 : wits_maxi(parties->items[number].foes.count - first, 0);
        wits_serialize_count(stream, &foe_count, limit);
        for (int i = 0; !stream->status && i < foe_count; i++) {
            int other = wits_is_reading(stream) ? 0 : parties->items[number].foes.items[first + i];
            wits_serialize_int(stream, &other, 0, limit - 1);
            if (wits_is_reading(stream)) {
                wits_serializer_had_memory(stream,
                                           wits_parties_relate(parties, stream->allocator, number, other, true));
            }
        }
    }
}

static bool has_foes_from(const wits_parties* parties, int first) {
    int number = 0;
    while (number < parties->count && parties->items[number].foes.count <= first) {
        number++;
    }
    return number < parties->count;
}

// A kind's first prey is saved with the kind.
static void serialize_hostility(wits_serializer* stream, void* context) {
    wits_senses* senses = context;
    serialize_parties(stream, &senses->teams, WITS_MAX_TEAMS, 0);
    serialize_parties(stream, &senses->hunters, senses->kinds.count, 1);
}

static void serialize_allegiance(wits_serializer* stream, wits_senses* senses, int index) {
    wits_allegiance* own = wits_senses_keep_allegiance(senses, index);
    if (!wits_serializer_had_memory(stream, own != NULL) || !own) {
        return;
    }
    wits_serialize_bool(stream, &own->has_team);
    wits_serialize_int(stream, &own->team, 0, INT32_MAX);
    WITS_SERIALIZE_ID(stream, own->order);
    WITS_SERIALIZE_ARRAY(stream, own->grudges, WITS_MAX_AGENTS);
    for (int i = 0; i < own->grudges.count; i++) {
        WITS_SERIALIZE_ID(stream, own->grudges.items[i]);
    }
}

static int nearest_if_held(const wits_senses* senses, int index) {
    int nearest = senses->targets[index].index;
    return nearest >= 0 && senses->generations[nearest] ? nearest : -1;
}

// The first agent from `index` on that needs a record, or the count. A snapshot has already copied the targets.
static int next_with_own_aims(const wits_serializer* stream, const wits_senses* senses, int index) {
    for (; index < (stream->is_raw ? senses->allegiances.count : senses->count); index++) {
        if (senses->generations[index] && (wits_senses_allegiance_at(senses, index) ||
                                           senses->targets[index].is_in_view || senses->targets[index].is_elsewhere ||
                                           wits_senses_target_at(senses, index) != nearest_if_held(senses, index))) {
            return index;
        }
    }
    return senses->count;
}

static void serialize_aim(wits_serializer* stream, wits_senses* senses, int index) {
    wits_nearest_target* own = &senses->targets[index];
    int target = wits_senses_target_at(senses, index);
    bool is_elsewhere = own->is_elsewhere;
    bool is_in_view = own->is_in_view;
    bool has_allegiance = wits_senses_allegiance_at(senses, index) != NULL;
    wits_serialize_int(stream, &target, -1, senses->count - 1);
    wits_serialize_bool(stream, &is_elsewhere);
    wits_serialize_bool(stream, &is_in_view);
    wits_serialize_bool(stream, &has_allegiance);
    if (wits_is_reading(stream)) {
        own->chosen = wits_senses_id_at(senses, target);
        own->is_elsewhere = is_elsewhere;
        own->is_in_view = is_in_view;
    }
    if (has_allegiance) {
        serialize_allegiance(stream, senses, index);
    }
}

// Each record follows the gap from the last agent's index. A gap of 0 ends them.
static void serialize_aims(wits_serializer* stream, void* context) {
    wits_senses* senses = context;
    for (int index = -1;;) {
        int next = wits_is_reading(stream) ? senses->count : next_with_own_aims(stream, senses, index + 1);
        int gap = next < senses->count ? next - index : 0;
        wits_serialize_int(stream, &gap, 0, senses->count - 1 - index);
        index += gap;
        if (gap == 0 || !wits_serializer_require(stream, senses->generations[index], "a section names no agent")) {
            return;
        }
        serialize_aim(stream, senses, index);
    }
}

void wits_serialize_teams(wits_serializer* stream, wits_senses* senses) {
    if (stream->status) {
        return;
    }
    for (int i = 0; wits_is_reading(stream) && !stream->is_raw && i < senses->count; i++) {
        senses->targets[i].chosen = wits_senses_id_at(senses, senses->targets[i].index);
    }
    wits_serialize_section(stream, WITS_SECTION_HOSTILITY,
                           has_foes_from(&senses->teams, 0) || has_foes_from(&senses->hunters, 1), serialize_hostility,
                           senses);
    wits_serialize_section(stream, WITS_SECTION_AIMS, next_with_own_aims(stream, senses, 0) < senses->count,
                           serialize_aims, senses);
}

void wits_senses_adopt_teams(wits_senses* senses, wits_senses* staged) {
    WITS_SWAP(senses->hunters, staged->hunters);
    WITS_SWAP(senses->teams, staged->teams);
    WITS_SWAP(senses->allegiances, staged->allegiances);
    wits_point_tree_clear(&senses->everyone);
    senses->has_new_relations = true;
}
