// Serializes agents' loadouts and the projectiles in flight. Weapons are known by name, so a save outlasts edits.
#include "world/save/saved.h"
#include "world/weapons/weapons.h"

#define MOST_OF_A_FLIGHT 1e15f // No coordinate or speed is larger, so that a path stays finite.

static const wits_armoury* armoury_at(const wits_world_save_job* job, int index) {
    return &job->world->kinds.items[job->state->agents.items[index].kind].armoury;
}

// Returns the weapon's number, which on reading is -1 if an edit has taken it away.
static int serialize_weapon_name(wits_serializer* stream, const wits_armoury* armoury, int number) {
    const char* name = wits_is_reading(stream) ? "" : armoury->weapons[number].given.name;
    wits_serialize_name(stream, &name);
    return wits_is_reading(stream) ? wits_armoury_find(armoury, name) : number;
}

static bool has_loadout(const void* owner, int index) {
    const wits_world_save_job* job = owner;
    if (!armoury_at(job, index)->needs_loadout) {
        return false;
    }
    const wits_loadout* loadout = &job->state->loadouts.items[index];
    bool has_spent = false;
    for (int i = 0; i < WITS_MAX_WEAPONS; i++) {
        has_spent |= loadout->spent[i] > 0;
    }
    return has_spent || loadout->held > 0 || loadout->is_chosen;
}

static void serialize_magazines(wits_serializer* stream, const wits_armoury* armoury, wits_loadout* loadout) {
    int count = armoury->count;
    wits_serialize_count(stream, &count, WITS_MAX_WEAPONS);
    for (int i = 0; i < count; i++) {
        int number = serialize_weapon_name(stream, armoury, i);
        int spent = loadout->spent[i];
        wits_serialize_int(stream, &spent, 0, WITS_MAX_MAGAZINE);
        if (wits_is_reading(stream) && number >= 0) {
            loadout->spent[number] = (uint16_t)wits_mini(spent, armoury->weapons[number].given.magazine);
        }
    }
}

// After an edit, the weapon in hand may be gone, or have another magazine. Only one that is being reloaded is empty.
static void fit_loadout(wits_loadout* loadout, const wits_armoury* armoury, int held) {
    loadout->held = (uint8_t)wits_maxi(held, 0);
    loadout->is_chosen &= held >= 0;
    uint16_t* spent = &loadout->spent[loadout->held];
    loadout->is_reloading &= held >= 0 && *spent > 0;
    if (!loadout->is_reloading) {
        loadout->loaded_at = 0;
        *spent = *spent < armoury->weapons[loadout->held].given.magazine ? *spent : 0;
    }
}

static void serialize_loadout(wits_serializer* stream, void* owner, int index) {
    const wits_world_save_job* job = owner;
    const wits_armoury* armoury = armoury_at(job, index);
    wits_loadout unneeded = {0};
    wits_loadout* loadout = armoury->needs_loadout ? &job->state->loadouts.items[index] : &unneeded;
    int held = serialize_weapon_name(stream, armoury, loadout->held);
    wits_serialize_bool(stream, &loadout->is_chosen);
    wits_serialize_bool(stream, &loadout->is_reloading);
    wits_serialize_time(stream, &loadout->loaded_at);
    serialize_magazines(stream, armoury, loadout);
    if (wits_is_reading(stream)) {
        fit_loadout(loadout, armoury, held);
    }
}

static const wits_agent_section loadout_section = {WITS_SECTION_LOADOUTS, has_loadout, .serialize = serialize_loadout};

static void serialize_flight_vector(wits_serializer* stream, wits_vec3* vector) {
    wits_serialize_float(stream, &vector->x, -MOST_OF_A_FLIGHT, MOST_OF_A_FLIGHT);
    wits_serialize_float(stream, &vector->y, -MOST_OF_A_FLIGHT, MOST_OF_A_FLIGHT);
    wits_serialize_float(stream, &vector->z, -MOST_OF_A_FLIGHT, MOST_OF_A_FLIGHT);
}

static void serialize_flight(const wits_world_save_job* job, wits_flight* flight) {
    wits_serializer* stream = job->stream;
    wits_projectile* fired = &flight->fired;
    wits_serialize_u64(stream, &fired->id);
    WITS_SERIALIZE_ID(stream, fired->shooter);
    wits_serialize_renumbered(stream, &job->kinds, &fired->kind, 0);
    if (stream->status) {
        return;
    }
    int weapon = serialize_weapon_name(stream, &job->world->kinds.items[fired->kind].armoury, fired->weapon);
    if (wits_is_reading(stream)) {
        fired->weapon = wits_maxi(weapon, 0);
    }
    serialize_flight_vector(stream, &fired->position);
    serialize_flight_vector(stream, &fired->velocity);
    wits_serialize_i64(stream, &flight->fired_at, 0, job->state->time);
    wits_serialize_i64(stream, &flight->spent_at, flight->fired_at + 1, flight->fired_at + WITS_LONGEST_FLIGHT);
    wits_serialize_i64(stream, &flight->flown_to, flight->fired_at,
                       flight->spent_at < job->state->time ? flight->spent_at : job->state->time);
    WITS_SERIALIZE_ID(stream, flight->target);
    wits_serialize_float(stream, &flight->damage, 0, MOST_OF_A_FLIGHT);
    wits_serialize_float(stream, &flight->gravity, 0, MOST_OF_A_FLIGHT);
    wits_serialize_finite(stream, &flight->foot_height);
    wits_serialize_int(stream, &flight->team, INT32_MIN, INT32_MAX);
    wits_serialize_bool(stream, &flight->has_friendly_fire);
}

static void serialize_shots(wits_serializer* stream, void* context) {
    const wits_world_save_job* job = context;
    wits_shots* shots = &job->state->shots;
    wits_serialize_u64(stream, &shots->count);
    WITS_SERIALIZE_ARRAY(stream, shots->flights, INT32_MAX);
    for (int i = 0; !stream->status && i < shots->flights.count; i++) {
        serialize_flight(job, &shots->flights.items[i]);
    }
}

static bool any_kind_needs_loadout(const wits_world* world) {
    for (int i = 0; i < world->kinds.count; i++) {
        if (world->kinds.items[i].armoury.needs_loadout) {
            return true;
        }
    }
    return false;
}

void wits_serialize_weapon_sections(wits_world_save_job* job) {
    wits_serializer* stream = job->stream;
    wits_world* state = job->state;
    bool needs_loadouts = any_kind_needs_loadout(job->world);
    if (wits_is_reading(stream) && needs_loadouts) {
        wits_serializer_had_memory(stream, WITS_RESERVE(stream->allocator, state->loadouts, state->agents.count));
    }
    if (!stream->status && (needs_loadouts || wits_is_reading(stream))) {
        const wits_slots* slots = &state->crowd->slots;
        wits_serialize_agent_section(stream, &loadout_section, job, slots->generations.items, slots->generations.count);
    }
    wits_serialize_section(stream, WITS_SECTION_SHOTS, state->shots.count > 0, serialize_shots, job);
}
