// Creating a set of senses, and adding, placing and removing its agents.
#include "sense/senses.h"

#include "sense/memory.h"
#include "sense/owner.h"

#include "base/error.h"
#include "base/options.h"

static const wits_senses_options default_senses = {.interval = 0.1};

void wits_senses_options_fill(wits_senses_options* options, size_t size) {
    wits_options_give(options, size, &default_senses, sizeof default_senses);
}

wits_senses* wits_senses_create(wits_level* level, const wits_senses_options* options, wits_error* error) {
    wits_senses_options given = default_senses;
    if (wits_options_take(&given, sizeof given, options, "wits_senses_options", error) ||
        wits_check_setting("interval", given.interval, 0, error)) {
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    wits_senses* senses = WITS_NEW(&allocator, wits_senses, 1);
    if (!senses) {
        wits_fail_memory(error);
        return NULL;
    }
    *senses = (wits_senses){allocator, given, level, .interval = wits_time_from_seconds(given.interval)};
    senses->interval += senses->interval == 0;
    return senses;
}

void wits_senses_destroy(wits_senses* senses) {
    if (!senses || senses->is_owned) {
        return;
    }
    const wits_allocator* allocator = &senses->allocator;
    wits_senses_release_teams(senses);
    for (int i = 0; i < wits_range_count(senses->capacity, WITS_SENSE_GRAIN); i++) {
        wits_release(allocator, senses->ranges[i].events.items);
    }
    for (int i = 0; i < senses->count; i++) {
        wits_senses_release_mind(senses, i);
    }
    wits_release(&senses->allocator, senses->earshot.blocks.items);
    wits_sound_tree_release(&senses->sound_tree, allocator);
    void* blocks[] = {senses->kinds.items,
                      senses->sounds.items,
                      senses->minds,
                      senses->events.items,
                      senses->generations,
                      senses->kinds_of,
                      senses->flags,
                      senses->positions,
                      senses->poses,
                      senses->targets,
                      senses->awareness,
                      senses->ranges,
                      senses};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}

bool wits_senses_make_room(wits_senses* senses, int index) {
    const wits_allocator* allocator = &senses->allocator;
    int capacity = index + index / 8 + 32;
    if (index < senses->capacity) {
        return true;
    }
    bool has_room =
        WITS_RESIZE(allocator, senses->generations, capacity) && WITS_RESIZE(allocator, senses->kinds_of, capacity) &&
        WITS_RESIZE(allocator, senses->flags, capacity) && WITS_RESIZE(allocator, senses->positions, capacity) &&
        WITS_RESIZE(allocator, senses->poses, capacity) && WITS_RESIZE(allocator, senses->targets, capacity) &&
        (!senses->minds || WITS_RESIZE(allocator, senses->minds, capacity)) &&
        (!senses->awareness || WITS_RESIZE(allocator, senses->awareness, capacity)) &&
        WITS_RESIZE(allocator, senses->ranges, wits_range_count(capacity, WITS_SENSE_GRAIN));
    senses->capacity = has_room ? capacity : senses->capacity;
    return has_room;
}

bool wits_senses_open_awareness(wits_senses* senses) {
    return senses->awareness || (WITS_RESIZE(&senses->allocator, senses->minds, senses->capacity) &&
                                 WITS_RESIZE(&senses->allocator, senses->awareness, senses->capacity));
}

void wits_senses_dismiss(wits_senses* senses, int index) {
    senses->generations[index] = 0;
    senses->kinds_of[index] = -1;
    senses->flags[index] = 0;
    senses->positions[index] = (wits_vec3){NAN, 0, 0};
    senses->targets[index] = WITS_NO_TARGET;
    wits_senses_clear_allegiance(senses, index);
    if (senses->awareness) {
        senses->awareness[index] = (wits_awareness){0};
    }
    wits_senses_release_mind(senses, index);
}

void wits_senses_admit(wits_senses* senses, wits_agent_id agent, int kind, wits_vec3 position) {
    int index = (int)agent.index;
    WITS_ASSERT(index < senses->capacity && kind >= 0 && kind < senses->kinds.count);
    while (senses->count <= index) {
        wits_senses_dismiss(senses, senses->count++);
    }
    senses->generations[index] = agent.generation;
    senses->kinds_of[index] = kind;
    senses->poses[index] = (wits_sense_pose){.facing = {0, 1}};
    wits_senses_move(senses, index, position);
}

wits_status wits_senses_add(wits_senses* senses, wits_agent_id agent, int kind, wits_vec3 position, wits_error* error) {
    if (!senses || senses->is_owned) {
        return wits_fail(error, WITS_INVALID,
                         senses ? "these senses are a world's; use wits_world_spawn" : "an agent needs senses");
    }
    if (kind < 0 || kind >= senses->kinds.count || !wits_is_finite(position)) {
        return wits_fail(error, WITS_INVALID, "an agent needs a kind that has been added, and a finite position");
    }
    if (agent.index >= WITS_MAX_AGENTS) {
        return wits_fail(error, WITS_TOO_LARGE, "an agent's index must be under %d", WITS_MAX_AGENTS);
    }
    if (!agent.generation || (agent.index < (uint32_t)senses->count && senses->generations[agent.index])) {
        return wits_fail(error, WITS_INVALID, "an id needs a generation that is not 0, and an index that is free");
    }
    if (!wits_senses_make_room(senses, (int)agent.index)) {
        return wits_fail_memory(error);
    }
    wits_senses_admit(senses, agent, kind, position);
    return WITS_OK;
}

static wits_status check_public_call(const wits_senses* senses, wits_agent_id agent, bool is_sound) {
    return !wits_senses_hold(senses, agent) ? WITS_STALE_ID : is_sound && !senses->is_owned ? WITS_OK : WITS_INVALID;
}

wits_status wits_senses_remove(wits_senses* senses, wits_agent_id agent) {
    wits_status status = check_public_call(senses, agent, true);
    if (!status) {
        wits_senses_dismiss(senses, (int)agent.index);
    }
    return status;
}

wits_status wits_senses_place(wits_senses* senses, wits_agent_id agent, wits_vec3 position, wits_vec3 facing,
                              float loudness) {
    float length = wits_length(wits_ground(facing));
    bool is_sound = wits_is_finite(position) && wits_is_finite(facing) && isfinite(length) && loudness >= 0 &&
                    loudness <= WITS_LARGEST_SETTING;
    wits_status status = check_public_call(senses, agent, is_sound);
    if (!status) {
        wits_sense_pose* pose = &senses->poses[agent.index];
        *pose = (wits_sense_pose){isnormal(length) ? wits_scale(wits_ground(facing), 1 / length) : pose->facing,
                                  loudness, pose->crouch};
        wits_senses_move(senses, (int)agent.index, position);
    }
    return status;
}

wits_status wits_senses_pause(wits_senses* senses, wits_agent_id agent, bool is_paused) {
    if (!wits_senses_hold(senses, agent)) {
        return WITS_STALE_ID;
    }
    if (is_paused != ((senses->flags[agent.index] & WITS_SENSING_IS_PAUSED) != 0)) {
        wits_time shift = is_paused ? -senses->now : senses->now;
        wits_senses_shift_mind(senses, (int)agent.index, shift);
        senses->flags[agent.index] ^= WITS_SENSING_IS_PAUSED;
    }
    return WITS_OK;
}

wits_status wits_senses_step(wits_senses* senses, wits_time elapsed, wits_error* error) {
    if (!senses || senses->is_owned || elapsed < 0 || elapsed > INT64_MAX / 2 - senses->now) {
        return wits_fail(error, WITS_INVALID,
                         "a step needs senses that are not a world's, and a time from 0 to 200 years");
    }
    return wits_senses_run_step(senses, elapsed) ? wits_fail_memory(error) : WITS_OK;
}
