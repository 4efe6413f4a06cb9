// Groups the agents that chase or attack at close quarters by their targets, and has the crowd spread each group.
#include "world/built_ins/attack.h"

#define NEXT_SWING_SOON (2 * WITS_SECOND) // An attacker with longer to wait has no reason to close in yet.
#define MOB_PERIOD (WITS_SECOND / 20)

// By target, and then by distance.
static uint64_t mob_key(const wits_world* world, int index) {
    int target = wits_senses_target_at(world->senses, index);
    float squared =
        wits_distance_squared(world->crowd->agents[index].at.point, wits_ground(world->senses->positions[target]));
    return (uint64_t)target << 32 | (uint32_t)wits_float_bits(squared);
}

static wits_mob_role mob_role_of(const wits_world* world, const wits_world_agent* agent) {
    if (agent->action == WITS_BUILT_IN_CHASE) {
        return WITS_MOB_CLOSES;
    }
    bool is_soon = agent->phase != WITS_SWING_NONE || agent->ready_at <= world->time + NEXT_SWING_SOON;
    return is_soon ? WITS_MOB_STRIKES : WITS_MOB_STANDS;
}

static void order_mob(void* context, wits_range range) {
    wits_world* world = context;
    wits_mob mob = world->mobs.list.items[range.begin];
    const wits_keyed* entries = world->mobs.by_target.list.items + mob.first;
    wits_mob_member* members = world->mobs.members.items + mob.first;
    int target = (int)(entries->key >> 32);
    for (int i = 0; i < mob.count; i++) {
        const wits_world_agent* agent = &world->agents.items[entries[i].value];
        members[i] = (wits_mob_member){.slot = entries[i].value,
                                       .role = mob_role_of(world, agent),
                                       .reach = wits_agent_ground_reach(world, agent, target)};
    }
    wits_crowd_surround(world->crowd, target, mob.target_velocity, members, mob.count,
                        world->mobs.taken.items + mob.first);
    for (int i = 0; i < mob.count; i++) {
        wits_agent_commit_to_swing(world, &world->agents.items[entries[i].value]);
    }
}

// A blow that has been telegraphed can be dodged by bolting.
void wits_agent_commit_to_swing(wits_world* world, const wits_world_agent* agent) {
    if (agent->phase != WITS_SWING_NONE) {
        wits_crowd_use_footwork(world->crowd, (int)agent->id.index, WITS_FOOTWORK_COMMITTED);
    }
}

int wits_mob_round(const wits_world* world, int target) {
    wits_time time = world->time + MOB_PERIOD / 8 * (target % 8);
    wits_time round = (time + world->mobs.elapsed) / MOB_PERIOD;
    return round > time / MOB_PERIOD ? (int)(round % 256) : -1;
}

void wits_world_order_mobs(wits_world* world) {
    wits_mobs* mobs = &world->mobs;
    const wits_allocator* allocator = &world->allocator;
    bool has_memory = true;
    mobs->by_target.list.count = mobs->list.count = 0;
    for (int i = 0; (i = wits_world_next_flagged(world, i, WITS_FLAG_IN_MOB)) >= 0; i++) {
        world->flags.items[i] &= (uint8_t)~WITS_FLAG_IN_MOB;
        has_memory = has_memory && WITS_PUSH(allocator, mobs->by_target.list, (wits_keyed){mob_key(world, i), i});
    }
    int count = mobs->by_target.list.count;
    has_memory = has_memory && (count == 0 || wits_sort(&mobs->by_target, allocator)) &&
                 WITS_RESERVE(allocator, mobs->members, count) && WITS_RESERVE(allocator, mobs->taken, count) &&
                 WITS_RESERVE(allocator, mobs->list, count);
    if (!wits_world_had_memory(world, has_memory)) {
        return;
    }
    const wits_keyed* entries = mobs->by_target.list.items;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].key >> 32 == entries[first].key >> 32) {
            end++;
        }
        wits_vec2 velocity = wits_agent_true_velocity(&world->crowd->agents[entries[first].key >> 32]);
        mobs->list.items[mobs->list.count++] = (wits_mob){first, end - first, velocity};
    }
    wits_parallel_for(count > WITS_WORLD_GRAIN / 4 ? world->workers : NULL, mobs->list.count, 1, order_mob, world);
}

void wits_mobs_release(wits_mobs* mobs, const wits_allocator* allocator) {
    wits_sorter_release(&mobs->by_target, allocator);
    wits_release(allocator, mobs->members.items);
    wits_release(allocator, mobs->taken.items);
    wits_release(allocator, mobs->list.items);
}
