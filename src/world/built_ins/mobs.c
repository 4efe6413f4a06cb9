// Groups the agents that chase or attack at close quarters by their targets, and has the crowd spread each group.
#include "world/built_ins/attack.h"

#define NEXT_SWING_SOON (2 * WITS_SECOND) // An attacker with longer to wait has no reason to close in yet.

// By target, and then by distance. The bits of positive floats sort as the floats do.
static uint64_t mob_key(const wits_world* world, int index) {
    int target = wits_senses_target_at(world->senses, index);
    float squared =
        wits_distance_squared(world->crowd->agents[index].at.point, wits_ground(world->senses->positions[target]));
    uint32_t bits = 0;
    memcpy(&bits, &squared, sizeof bits);
    return (uint64_t)target << 32 | bits;
}

static wits_mob_role mob_role_of(const wits_world* world, const wits_world_agent* agent) {
    if (agent->action == WITS_BUILT_IN_CHASE) {
        return WITS_MOB_CLOSES;
    }
    bool is_soon = agent->phase != WITS_SWING_NONE || agent->ready_at <= world->time + NEXT_SWING_SOON;
    return is_soon ? WITS_MOB_STRIKES : WITS_MOB_STANDS;
}

static void order_mob(wits_world* world, const wits_keyed* entries, int count) {
    int target = (int)(entries->key >> 32);
    for (int i = 0; i < count; i++) {
        const wits_world_agent* agent = &world->agents.items[entries[i].value];
        world->mobs.members.items[i] = (wits_mob_member){.slot = entries[i].value,
                                                         .role = mob_role_of(world, agent),
                                                         .reach = wits_agent_ground_reach(world, agent, target)};
        // A blow that has been telegraphed can be dodged by bolting.
        if (agent->phase != WITS_SWING_NONE) {
            wits_crowd_use_footwork(world->crowd, entries[i].value, WITS_FOOTWORK_COMMITTED);
        }
    }
    wits_crowd_surround(world->crowd, target, world->mobs.members.items, count, world->mobs.taken.items);
}

void wits_world_order_mobs(wits_world* world, wits_time elapsed) {
    wits_mobs* mobs = &world->mobs;
    const wits_allocator* allocator = &world->allocator;
    bool has_memory = true;
    mobs->by_target.list.count = 0;
    for (int i = 0; (i = wits_world_next_flagged(world, i, WITS_FLAG_IN_MOB)) >= 0; i++) {
        world->flags.items[i] &= (uint8_t)~WITS_FLAG_IN_MOB;
        has_memory = has_memory && WITS_PUSH(allocator, mobs->by_target.list, (wits_keyed){mob_key(world, i), i});
    }
    int count = mobs->by_target.list.count;
    has_memory = has_memory && (count == 0 || wits_sort(&mobs->by_target, allocator)) &&
                 WITS_RESERVE(allocator, mobs->members, count) && WITS_RESERVE(allocator, mobs->taken, count);
    if (!wits_world_had_memory(world, has_memory) || elapsed == 0) {
        return;
    }
    const wits_keyed* entries = mobs->by_target.list.items;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].key >> 32 == entries[first].key >> 32) {
            end++;
        }
        order_mob(world, entries + first, end - first);
    }
}

void wits_mobs_release(wits_mobs* mobs, const wits_allocator* allocator) {
    wits_sorter_release(&mobs->by_target, allocator);
    wits_release(allocator, mobs->members.items);
    wits_release(allocator, mobs->taken.items);
}
