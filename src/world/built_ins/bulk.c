// The distance that a chart reads to a target whose body, or its own, is too big for centre to centre to serve.
#include "world/built_ins/attack.h"

#define TOUCHING_READING 1.0f // The most that it reads between two bodies that touch.
#define CONTACT_SLOPE 4.0f    // How fast that catches up with the true distance as they part.
#define TRUE_BEYOND 4.0f      // Times the sum of their radii.

// What a weapon's reach gains on its range comes off the distance, so `target_distance <= range` means that it reaches.
static float distance_for_chart(const wits_world* world, int index, int target, float distance) {
    const wits_world_agent* agent = &world->agents.items[index];
    const wits_weapon_stats* weapon = wits_agent_weapon(world, agent);
    float radii = world->crowd->radii[index] + world->crowd->radii[target];
    float gained = weapon->is_equipped ? wits_weapon_reach(world, agent, weapon, target) - weapon->range : 0;
    float near_contact = TOUCHING_READING + CONTACT_SLOPE * wits_maxf(distance - radii, 0);
    return wits_clampf(distance - wits_clampf(TRUE_BEYOND * radii - distance, 0, gained), 0, near_contact);
}

void wits_world_allow_for_bulk(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    float farthest = TRUE_BEYOND * 2 * wits_crowd_largest_radius(world->crowd);
    for (int i = range.begin; i < range.end; i++) {
        if (column[i].f < farthest && world->senses->kinds_of[agents[i]] >= 0) {
            int target = wits_senses_target_at(world->senses, agents[i]);
            column[i].f = target < 0 ? column[i].f : distance_for_chart(world, agents[i], target, column[i].f);
        }
    }
}
