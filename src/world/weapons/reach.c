// Whether a weapon can hit an agent: its range, its arc and its line of fire.
#include "world/weapons/weapons.h"

static wits_vec2 ground_offset(const wits_world* world, const wits_world_agent* agent, int other) {
    const wits_vec3* positions = world->senses->positions;
    return wits_sub(wits_ground(positions[other]), wits_ground(positions[agent->id.index]));
}

// Bodies never take up the whole of a range, so a big one is hit at its surface.
static float reach_between(float range, float own, float theirs) {
    return wits_maxf(range, own + theirs + wits_maxf(range / 3, wits_minf(own, theirs) / 2));
}

float wits_weapon_reach(const wits_world* world, const wits_world_agent* agent, const wits_weapon_stats* weapon,
                        int other) {
    const float* radii = world->crowd->radii;
    return reach_between(weapon->range, radii[agent->id.index], radii[other]);
}

float wits_weapon_longest_reach(const wits_world* world, const wits_world_agent* agent,
                                const wits_weapon_stats* weapon) {
    float widest = wits_crowd_largest_radius(world->crowd);
    return 1.001f * reach_between(weapon->range, world->crowd->agents[agent->id.index].radius, widest);
}

float wits_weapon_distance(const wits_world* world, const wits_world_agent* agent, int other) {
    const wits_senses* senses = world->senses;
    int index = (int)agent->id.index;
    wits_vec2 apart = ground_offset(world, agent, other);
    float rise = senses->positions[other].y - senses->positions[index].y;
    float gap = rise == 0 ? 0 : wits_maxf(fabsf(rise) - wits_senses_height_at(senses, rise > 0 ? index : other), 0);
    return sqrtf(wits_dot(apart, apart) + gap * gap);
}

bool wits_weapon_faces(const wits_world* world, const wits_world_agent* agent, const wits_weapon_stats* weapon,
                       int other) {
    wits_vec2 apart = ground_offset(world, agent, other);
    wits_vec2 facing = wits_ground(wits_crowd_facing(world->crowd, agent->id));
    return wits_dot(apart, facing) >= weapon->least_alignment * wits_length(apart);
}

bool wits_weapon_has_line(const wits_world* world, const wits_world_agent* agent, int other) {
    int index = (int)agent->id.index;
    wits_vec3 aim;
    return wits_senses_find_shot(world->senses, index, other, &aim) &&
           wits_is_arc_clear(world, &wits_agent_weapon(world, agent)->given, wits_senses_eye_at(world->senses, index),
                             aim);
}

wits_hit_check wits_weapon_check(const wits_world* world, const wits_world_agent* agent,
                                 const wits_weapon_stats* weapon, int other) {
    if (!(wits_weapon_distance(world, agent, other) <= wits_weapon_reach(world, agent, weapon, other))) {
        return WITS_OUT_OF_RANGE;
    }
    if (!wits_weapon_faces(world, agent, weapon, other)) {
        return WITS_OUT_OF_ARC;
    }
    return wits_weapon_has_line(world, agent, other) ? WITS_CAN_HIT : WITS_NO_LINE;
}
