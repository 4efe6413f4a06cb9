// An agent's options: checking, applying and getting them.
#include "base/error.h"
#include "base/options.h"
#include "crowd/crowd.h"
#include "crowd/level_changes.h"

static const wits_agent_options default_agent = {.radius = 0.4f,
                                                 .speed = 3.5f,
                                                 .acceleration = WITS_AUTO,
                                                 .turn_rate = 4 * WITS_PI,
                                                 .priority = WITS_DEFAULT_PRIORITY,
                                                 .brakes_for_goal = true,
                                                 .is_solid = true};

void wits_agent_options_fill(wits_agent_options* options, size_t size) {
    wits_options_give(options, size, &default_agent, sizeof default_agent);
}

wits_status wits_agent_options_take(wits_agent_options* ours, const wits_agent_options* theirs, wits_error* error) {
    *ours = default_agent;
    bool is_wrong = wits_options_take(ours, sizeof *ours, theirs, "wits_agent_options", error) ||
                    wits_check_setting("radius", ours->radius, WITS_SMALLEST_SETTING, error) ||
                    wits_check_setting("speed", ours->speed, 0, error) ||
                    wits_check_setting("turn_rate", ours->turn_rate, WITS_SMALLEST_SETTING, error) ||
                    wits_check_setting("stopping_distance", ours->stopping_distance, 0, error) ||
                    (ours->acceleration != WITS_AUTO &&
                     wits_check_setting("acceleration", ours->acceleration, WITS_SMALLEST_SETTING, error));
    ours->size = sizeof *ours;
    if (!is_wrong && (ours->priority < 0 || ours->priority > WITS_MAX_PRIORITY)) {
        return wits_fail(error, WITS_INVALID, "priority must be from 0 to %d, not %d", WITS_MAX_PRIORITY,
                         ours->priority);
    }
    return is_wrong ? WITS_INVALID : WITS_OK;
}

// NULL if the radius is new and there is no memory.
static wits_size_class* size_class_of(wits_crowd* crowd, float radius) {
    for (int i = 0; i < crowd->sizes.count; i++) {
        if (crowd->sizes.items[i].radius == radius) {
            return &crowd->sizes.items[i];
        }
    }
    bool is_added = WITS_PUSH(&crowd->allocator, crowd->sizes, (wits_size_class){radius, 0});
    return is_added ? &crowd->sizes.items[crowd->sizes.count - 1] : NULL;
}

float wits_crowd_commonest_radius(const wits_crowd* crowd) {
    wits_size_class commonest = {1, 0};
    for (int i = 0; i < crowd->sizes.count; i++) {
        wits_size_class size = crowd->sizes.items[i];
        bool is_better =
            size.count > commonest.count || (size.count == commonest.count && size.radius < commonest.radius);
        commonest = is_better ? size : commonest;
    }
    return commonest.radius;
}

void wits_crowd_count_no_agents(wits_crowd* crowd) {
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        if (crowd->agents[slot].mesh) {
            wits_crowd_count_agent(crowd, slot, -1);
        }
    }
}

bool wits_crowd_make_size(wits_crowd* crowd, float radius) {
    return size_class_of(crowd, radius) != NULL;
}

wits_status wits_crowd_prepare_for(wits_crowd* crowd, const wits_agent_options* theirs, wits_agent_options* ours,
                                   const wits_mesh** mesh, wits_error* error) {
    wits_error unread;
    error = error ? error : &unread;
    if (wits_agent_options_take(ours, theirs, error)) {
        return WITS_INVALID;
    }
    *mesh = wits_level_mesh_for(crowd->level, ours->radius, ours->areas, error);
    if (!*mesh) {
        return error->status;
    }
    return wits_crowd_make_size(crowd, ours->radius) ? WITS_OK : wits_fail_memory(error);
}

void wits_crowd_count_agent(wits_crowd* crowd, int slot, int change) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    crowd->radii[slot] = agent->radius;
    wits_size_class* size = size_class_of(crowd, agent->radius);
    WITS_ASSERT(size && size->count + change >= 0);
    size->count += change;
    wits_mesh_count_agents(agent->mesh, change);
    crowd->game_moved_count += agent->is_moved_by_game ? change : 0;
}

void wits_agent_take_options(wits_crowd_agent* agent, const wits_agent_options* options) {
    agent->clearance = 0;
    agent->radius = options->radius;
    agent->speed = options->speed;
    agent->has_own_acceleration = options->acceleration != WITS_AUTO;
    agent->acceleration = agent->has_own_acceleration ? options->acceleration : 4 * options->speed;
    agent->turn_rate = options->turn_rate;
    agent->stopping_distance = options->stopping_distance;
    agent->priority = (uint8_t)options->priority;
    agent->brakes_for_goal = options->brakes_for_goal;
    agent->is_solid = options->is_solid;
    agent->is_moved_by_game = options->is_moved_by_game;
}

wits_status wits_crowd_get_options(const wits_crowd* crowd, wits_agent_id agent_id, wits_agent_options* options) {
    wits_agent_options own;
    wits_status status = wits_crowd_check_order(
        crowd, agent_id, options && !wits_options_take(&own, sizeof own, options, "wits_agent_options", NULL));
    if (status) {
        return status;
    }
    const wits_crowd_agent* agent = &crowd->agents[agent_id.index];
    own = (wits_agent_options){.radius = agent->radius,
                               .speed = agent->speed,
                               .acceleration = agent->has_own_acceleration ? agent->acceleration : WITS_AUTO,
                               .turn_rate = agent->turn_rate,
                               .stopping_distance = agent->stopping_distance,
                               .areas = agent->mesh->lasting_rules,
                               .priority = agent->priority,
                               .brakes_for_goal = agent->brakes_for_goal,
                               .is_solid = agent->is_solid,
                               .is_moved_by_game = agent->is_moved_by_game};
    wits_options_give(options, options->size, &own, sizeof own);
    return WITS_OK;
}

wits_status wits_crowd_set_options(wits_crowd* crowd, wits_agent_id agent_id, const wits_agent_options* options,
                                   wits_error* error) {
    if (!wits_crowd_holds(crowd, agent_id)) {
        return wits_fail(error, WITS_STALE_ID, "the crowd holds no such agent");
    }
    wits_agent_options given;
    const wits_mesh* mesh = NULL;
    wits_status status = wits_crowd_prepare_for(crowd, options, &given, &mesh, error);
    if (status) {
        return status;
    }
    wits_crowd_agent* agent = &crowd->agents[agent_id.index];
    wits_crowd_catch_up(crowd);
    wits_crowd_count_agent(crowd, (int)agent_id.index, -1);
    wits_agent_take_options(agent, &given);
    wits_crowd_count_agent(crowd, (int)agent_id.index, 1);
    wits_crowd_wake(crowd, (int)agent_id.index);
    wits_crowd_change_mesh(crowd, (int)agent_id.index, mesh);
    return WITS_OK;
}
