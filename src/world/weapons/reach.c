// Whether a weapon can hit an agent: its range, its arc and its line of fire.
#include "world/weapons/weapons.h"

static wits_vec2 ground_offset(const wits_world* world, const wits_world_agent* agent, int other) {
    const wits_vec3* positions = world->senses->positions;
    return wits_sub(wits_ground(positions[other]), wits_ground(positions[agent->id.index]));
}

float wits_weapon_reach(const wits_world* world, const wits_world_agent* agent, const wits_weapon_stats* weapon,
                        int other) {
    float own = world->crowd->agents[agent->id.index].radius;
    float theirs = world->crowd->agents[other].radius;
    // Bodies never take up the whole of a range, so a big one is hit at its surface.
    return wits_maxf(weapon->range, own + theirs + wits_maxf(weapon->range / 3, wits_minf(own, theirs) / 2));
}

float wits_weapon_distance(const wits_world* world, const wits_world_agent* agent, int other) {
    return wits_length(ground_offset(world, agent, other));
}

bool wits_weapon_has_line(const wits_world* world, const wits_world_agent* agent, int other) {
    return wits_senses_find_shot(world->senses, (int)agent->id.index, other, NULL);
}

wits_hit_check wits_weapon_check(const wits_world* world, const wits_world_agent* agent,
                                 const wits_weapon_stats* weapon, int other) {
    if (!(wits_weapon_distance(world, agent, other) <= wits_weapon_reach(world, agent, weapon, other))) {
        return WITS_OUT_OF_RANGE;
    }
    wits_vec2 apart = ground_offset(world, agent, other);
    wits_vec2 facing = wits_ground(wits_crowd_facing(world->crowd, agent->id));
    if (wits_dot(apart, facing) < weapon->least_alignment * wits_length(apart)) {
        return WITS_OUT_OF_ARC;
    }
    return wits_weapon_has_line(world, agent, other) ? WITS_CAN_HIT : WITS_NO_LINE;
}
