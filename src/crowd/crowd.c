// Creating a crowd, and adding and removing its agents.
#include "crowd/crowd.h"

#include "base/error.h"
#include "base/options.h"
#include "crowd/owner.h"
#include "nav/level/level.h"

static const wits_crowd_options default_crowd = {.search_budget = WITS_AUTO};

void wits_crowd_options_fill(wits_crowd_options* options, size_t size) {
    wits_options_give(options, size, &default_crowd, sizeof default_crowd);
}

wits_crowd* wits_crowd_create(wits_level* level, const wits_crowd_options* options, wits_error* error) {
    wits_crowd_options given = default_crowd;
    if (wits_options_take(&given, sizeof given, options, "wits_crowd_options", error)) {
        return NULL;
    }
    if (!level || (given.search_budget < 1 && given.search_budget != WITS_AUTO)) {
        wits_fail(error, WITS_INVALID,
                  level ? "search_budget must be 1 or more, or WITS_AUTO" : "agents need a level to walk on");
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    wits_crowd* crowd = WITS_NEW(&allocator, wits_crowd, 1);
    if (crowd) {
        *crowd = (wits_crowd){.allocator = allocator, .level = level, .workers = given.workers};
        crowd->level_version = level->fixtures.version;
        crowd->floor_separation = 0.75f * level->geometry.settings.height;
    }
    if (!crowd || !wits_path_queue_create(crowd, given.search_budget)) {
        wits_crowd_destroy(crowd);
        wits_fail_memory(error);
        return NULL;
    }
    return crowd;
}

void wits_crowd_destroy(wits_crowd* crowd) {
    if (!crowd || crowd->is_owned) {
        return;
    }
    const wits_allocator* allocator = &crowd->allocator;
    if (crowd->level) { // A load's staging copy has none, and has counted no agents.
        wits_crowd_count_no_agents(crowd);
    }
    wits_path_queue_destroy(crowd);
    wits_slots_release(&crowd->slots, allocator);
    wits_sorter_release(&crowd->link_users, allocator);
    wits_pass_release(&crowd->pass, allocator);
    void* blocks[] = {crowd->sizes.items,
                      crowd->events.items,
                      crowd->displacements.items,
                      crowd->corners.items,
                      crowd->agents,
                      crowd->points,
                      crowd->step_flags,
                      crowd->leaders,
                      crowd->crossings,
                      crowd->slots_on_links.items,
                      crowd->landers.items,
                      crowd->landed.items,
                      crowd->radii,
                      crowd->tiers,
                      crowd->has_news,
                      crowd};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}

bool wits_crowd_make_room(wits_crowd* crowd, int count) {
    if (count <= crowd->capacity) {
        return true;
    }
    const wits_allocator* allocator = &crowd->allocator;
    int capacity = wits_maxi(crowd->capacity + crowd->capacity / 8 + 32, count);
    if (!WITS_RESIZE(allocator, crowd->agents, capacity) || !WITS_RESIZE(allocator, crowd->points, capacity) ||
        !WITS_RESIZE(allocator, crowd->step_flags, capacity) || !WITS_RESERVE(allocator, crowd->events, capacity) ||
        !WITS_RESERVE(allocator, crowd->path_queue.slots, capacity) ||
        !WITS_RESIZE(allocator, crowd->path_queue.is_queued, capacity) ||
        (crowd->leaders && !WITS_RESIZE(allocator, crowd->leaders, capacity)) ||
        (crowd->crossings && !WITS_RESIZE(allocator, crowd->crossings, capacity)) ||
        !WITS_RESIZE(allocator, crowd->radii, capacity) || !WITS_RESIZE(allocator, crowd->tiers, capacity) ||
        !WITS_RESIZE(allocator, crowd->has_news, capacity)) {
        return false;
    }
    crowd->capacity = capacity;
    return true;
}

static wits_status check_newcomer(const wits_crowd* crowd, wits_vec3 position, wits_error* error) {
    if (!wits_is_finite(position)) {
        return wits_fail(error, WITS_INVALID, "an agent needs a finite position");
    }
    if (wits_slots_next(&crowd->slots) >= WITS_MAX_AGENTS) {
        return wits_fail(error, WITS_TOO_LARGE, "a crowd holds at most %d agents", WITS_MAX_AGENTS);
    }
    return WITS_OK;
}

wits_agent_id wits_crowd_admit(wits_crowd* crowd, wits_vec3 position, const wits_agent_options* options,
                               wits_error* error) {
    wits_agent_options given;
    const wits_mesh* mesh = NULL;
    if (check_newcomer(crowd, position, error) || wits_crowd_prepare_for(crowd, options, &given, &mesh, error)) {
        return (wits_agent_id){0};
    }
    bool has_room = wits_crowd_make_room(crowd, wits_slots_next(&crowd->slots) + 1);
    int slot = has_room ? wits_slots_take(&crowd->slots, &crowd->allocator) : -1;
    if (slot < 0) {
        wits_fail_memory(error);
        return (wits_agent_id){0};
    }
    wits_crowd_agent* agent = &crowd->agents[slot];
    *agent = (wits_crowd_agent){.mesh = mesh, .facing = {0, 1}, .pace = 1};
    wits_agent_take_options(agent, &given);
    wits_crowd_count_agent(crowd, slot, 1);
    wits_crowd_place(crowd, slot, position);
    return (wits_agent_id){(uint32_t)slot, crowd->slots.generations.items[slot]};
}

wits_status wits_crowd_dismiss(wits_crowd* crowd, wits_agent_id agent) {
    if (wits_crowd_clear_goal(crowd, agent)) {
        return WITS_STALE_ID;
    }
    wits_crowd_count_agent(crowd, (int)agent.index, -1);
    crowd->agents[agent.index] = (wits_crowd_agent){0};
    crowd->points[agent.index] = WITS_NOWHERE;
    wits_crowd_set_tier(crowd, (int)agent.index, WITS_TIER_ASLEEP);
    wits_slots_vacate(&crowd->slots, (int)agent.index, &crowd->allocator);
    return WITS_OK;
}

wits_agent_id wits_crowd_add(wits_crowd* crowd, wits_vec3 position, const wits_agent_options* options,
                             wits_error* error) {
    if (!crowd || crowd->is_owned) {
        wits_fail(error, WITS_INVALID,
                  crowd ? "this crowd is a world's; use wits_world_spawn" : "an agent needs a crowd");
        return (wits_agent_id){0};
    }
    return wits_crowd_admit(crowd, position, options, error);
}

wits_status wits_crowd_remove(wits_crowd* crowd, wits_agent_id agent) {
    return !crowd ? WITS_STALE_ID : crowd->is_owned ? WITS_INVALID : wits_crowd_dismiss(crowd, agent);
}
