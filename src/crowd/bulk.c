// The public calls for many agents at once.
#include "crowd/crowd.h"
#include "nav/level/level.h"

static wits_status check_arrays(const void* agents, const void* values, int count) {
    return count < 0 || (count > 0 && (!agents || !values)) ? WITS_INVALID : WITS_OK;
}

static wits_status first_failure(wits_status earlier, wits_status status) {
    return earlier ? earlier : status;
}

int wits_crowd_agents(const wits_crowd* crowd, wits_agent_id* agents, int capacity) {
    for (int slot = 0, count = 0; crowd && agents && count < capacity && slot < crowd->slots.generations.count;
         slot++) {
        if (wits_slots_is_live(&crowd->slots, slot)) {
            agents[count++] = (wits_agent_id){(uint32_t)slot, crowd->slots.generations.items[slot]};
        }
    }
    return crowd ? crowd->slots.live_count : 0;
}

// On a flat level the positions have an array of their own, which is much faster to read than the agents.
static wits_vec3 position_of(const wits_crowd* crowd, int slot) {
    return crowd->floor_separation > 0 || isnan(crowd->points[slot].x)
               ? wits_crowd_position_at(crowd, slot)
               : wits_lift(crowd->points[slot], crowd->level->height);
}

static wits_vec3 facing_of(const wits_crowd* crowd, int slot) {
    return wits_lift(crowd->agents[slot].facing, 0);
}

static wits_vec3 velocity_of(const wits_crowd* crowd, int slot) {
    return wits_lift(wits_agent_true_velocity(&crowd->agents[slot]), 0);
}

WITS_INLINE wits_status read_vectors(const wits_crowd* crowd, const wits_agent_id* agents, wits_vec3* vectors,
                                     int count, wits_vec3 (*read)(const wits_crowd* crowd, int slot)) {
    wits_status status = check_arrays(agents, vectors, count);
    for (int i = 0; status != WITS_INVALID && i < count; i++) {
        wits_status own = wits_crowd_check_order(crowd, agents[i], true);
        vectors[i] = own ? (wits_vec3){0} : read(crowd, (int)agents[i].index);
        status = first_failure(status, own);
    }
    return status;
}

wits_status wits_crowd_positions(const wits_crowd* crowd, const wits_agent_id* agents, wits_vec3* positions,
                                 int count) {
    return read_vectors(crowd, agents, positions, count, position_of);
}

wits_status wits_crowd_facings(const wits_crowd* crowd, const wits_agent_id* agents, wits_vec3* facings, int count) {
    return read_vectors(crowd, agents, facings, count, facing_of);
}

wits_status wits_crowd_velocities(const wits_crowd* crowd, const wits_agent_id* agents, wits_vec3* velocities,
                                  int count) {
    return read_vectors(crowd, agents, velocities, count, velocity_of);
}

wits_status wits_crowd_move_states(const wits_crowd* crowd, const wits_agent_id* agents, wits_move* moves, int count) {
    wits_status status = check_arrays(agents, moves, count);
    for (int i = 0; status != WITS_INVALID && i < count; i++) {
        moves[i] = wits_crowd_move_state(crowd, agents[i]);
        status = first_failure(status, wits_crowd_check_order(crowd, agents[i], true));
    }
    return status;
}

wits_status wits_crowd_set_goals(wits_crowd* crowd, const wits_agent_id* agents, const wits_vec3* goals, int count) {
    wits_status status = check_arrays(agents, goals, count);
    for (int i = 0; agents && goals && i < count; i++) {
        status = first_failure(status, wits_crowd_set_goal(crowd, agents[i], goals[i]));
    }
    return status;
}

wits_status wits_crowd_set_details(wits_crowd* crowd, const wits_agent_id* agents, const wits_detail* details,
                                   int count) {
    wits_status status = check_arrays(agents, details, count);
    for (int i = 0; agents && details && i < count; i++) {
        status = first_failure(status, wits_crowd_set_detail(crowd, agents[i], details[i]));
    }
    return status;
}
