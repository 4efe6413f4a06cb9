// One step of a crowd: the order of its stages, and the serial work between them.
#include "base/error.h"
#include "crowd/owner.h"
#include "crowd/validate.h"

#define LONGEST_PART (WITS_SECOND / 20)

enum {
    MOST_PARTS = 4
};

// Cells suit the commonest size of agent. They are narrow because a row of them is read as one run.
static wits_vec2 cell_for(const wits_crowd* crowd) {
    wits_size_class commonest = {1, 0};
    for (int i = 0; i < crowd->sizes.count; i++) {
        wits_size_class size = crowd->sizes.items[i];
        bool is_better =
            size.count > commonest.count || (size.count == commonest.count && size.radius < commonest.radius);
        commonest = is_better ? size : commonest;
    }
    float sight = WITS_LOOK_AHEAD * commonest.radius;
    return (wits_vec2){sight / 3, sight};
}

static void run_stage(wits_crowd* crowd, wits_range_fn* stage) {
    wits_parallel_for(crowd->workers, crowd->cells.order.count, WITS_CROWD_GRAIN, stage, crowd);
}

static wits_status move_agents(wits_crowd* crowd) {
    if (!wits_cells_sort(&crowd->cells, &crowd->allocator, crowd->workers, crowd->points,
                         crowd->slots.generations.count, cell_for(crowd))) {
        return WITS_NO_MEMORY;
    }
    int range_count = wits_range_count(crowd->cells.order.count, WITS_CROWD_GRAIN);
    run_stage(crowd, wits_crowd_steer);
    crowd->longest_reach = 0;
    for (int i = 0; i < range_count; i++) {
        crowd->longest_reach = wits_maxf(crowd->longest_reach, crowd->ranges[i].longest_reach);
    }
    run_stage(crowd, wits_crowd_avoid);
    for (int i = 0; i < range_count; i++) {
        if (crowd->ranges[i].is_out_of_memory) {
            return WITS_NO_MEMORY;
        }
    }
    for (int round = 0; round < WITS_PUSH_ROUNDS; round++) {
        run_stage(crowd, wits_crowd_push);
        wits_vec2* earlier = crowd->steps;
        crowd->steps = crowd->next_steps;
        crowd->next_steps = earlier;
    }
    run_stage(crowd, wits_crowd_advance);
    return WITS_OK;
}

// Substeps. A push travels only a few bodies in each step, so with long steps a jam never clears. The game cannot move
// its own agents between substeps, so a crowd that has any takes whole steps.
static wits_status move_in_parts(wits_crowd* crowd, wits_time elapsed) {
    wits_time wanted = crowd->game_moved_count > 0 ? 1 : (elapsed + LONGEST_PART - 1) / LONGEST_PART;
    int count = wanted < MOST_PARTS ? (int)wanted : MOST_PARTS;
    wits_status status = WITS_OK;
    crowd->seconds = (float)(wits_time_to_seconds(elapsed) / count);
    for (int part = 0; !status && part < count; part++) {
        status = move_agents(crowd);
        if (!status) {
            wits_crowd_arrange_passing(crowd);
        }
    }
    crowd->seconds = (float)wits_time_to_seconds(elapsed);
    return status;
}

static void handle_step_flags(wits_crowd* crowd) {
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        uint8_t step_flags = crowd->step_flags[slot];
        if (!step_flags) {
            continue;
        }
        crowd->step_flags[slot] = 0;
        crowd->agents[slot].footwork = 0;
        if ((step_flags & WITS_STEP_IS_AT_LINK) && crowd->agents[slot].route.link.generation) {
            step_flags = wits_crowd_board_link(crowd, slot) ? WITS_STEP_HAS_EVENT : WITS_STEP_WANTS_PATH;
        }
        if (step_flags & WITS_STEP_WANTS_PATH) {
            wits_path_queue_add(&crowd->path_queue, slot);
        }
        if ((step_flags & WITS_STEP_HAS_EVENT) && crowd->agents[slot].move != WITS_MOVE_MOVING) {
            wits_agent_id agent = {(uint32_t)slot, crowd->slots.generations.items[slot]};
            WITS_ASSERT(crowd->events.count < crowd->events.capacity);
            crowd->events.items[crowd->events.count++] = (wits_crowd_event){agent, crowd->agents[slot].move};
        }
    }
}

static wits_status pass_time(wits_crowd* crowd, wits_time elapsed) {
    wits_crowd_follow_leaders(crowd);
    wits_status status = move_in_parts(crowd, elapsed);
    wits_crowd_cross_links(crowd);
    handle_step_flags(crowd);
    return status ? status : wits_path_queue_serve(crowd);
}

wits_status wits_crowd_run_step(wits_crowd* crowd, wits_time elapsed) {
    crowd->events.count = 0;
    wits_crowd_catch_up(crowd);
    wits_status status = elapsed > 0 ? pass_time(crowd, elapsed) : WITS_OK;
    WITS_ASSERT(!wits_crowd_validate(crowd));
    return status;
}

const wits_crowd_event* wits_crowd_events(const wits_crowd* crowd, int* count) {
    if (count) {
        *count = crowd ? crowd->events.count : 0;
    }
    return crowd ? crowd->events.items : NULL;
}

wits_status wits_crowd_step(wits_crowd* crowd, wits_time elapsed, wits_error* error) {
    if (!crowd || crowd->is_owned || elapsed < 0 || elapsed > INT64_MAX / 2) {
        return wits_fail(error, WITS_INVALID,
                         "a step needs a crowd that is not a world's, and a time from 0 to about 200 years");
    }
    return wits_crowd_run_step(crowd, elapsed) ? wits_fail_memory(error) : WITS_OK;
}
