// One step of a crowd: its passes, the order of their stages, and the serial work between them.
#include "base/error.h"
#include "base/span.h"
#include "crowd/contact/game_steps.h"
#include "crowd/contact/piles.h"
#include "crowd/links/traffic.h"
#include "crowd/owner.h"
#include "crowd/validate.h"

// A push travels only a few bodies in each pass, so with longer ones a jam never clears.
#define LONGEST_PART (WITS_SECOND / 20)
#define PUSH_ROUNDS_IN_A_SECOND 89.0f
#define USUAL_REACH 1.75f // Times the mean.

enum {
    MOST_PARTS = 20,
    MOST_PUSH_ROUNDS = 3,
};

static void run_stage(wits_crowd* crowd, wits_range_fn* stage) {
    wits_parallel_for(crowd->workers, crowd->pass.cells.order.count, WITS_CROWD_GRAIN, stage, crowd);
}

static void mark_long_reaches(wits_crowd_pass* pass, wits_range range) {
    for (int i = range.begin; i < range.end; i++) {
        float reach = pass->columns.reach[i];
        if (reach > pass->usual_reach) {
            wits_coarse_map_mark(&pass->map, wits_body_point(pass, i), reach + WITS_LOOK_AHEAD * pass->usual_reach,
                                 (uint8_t)wits_minf(reach / pass->usual_reach, UINT8_MAX));
        }
    }
}

// A few large or fast bodies widen the search for neighbours only where they are.
static bool measure_reaches(wits_crowd* crowd) {
    wits_crowd_pass* pass = &crowd->pass;
    int count = pass->cells.order.count;
    int64_t total = 0;
    pass->longest_reach = 0;
    for (int i = 0; i < pass->ranges.count; i++) {
        pass->longest_reach = wits_maxf(pass->longest_reach, pass->ranges.items[i].longest_reach);
        total += pass->ranges.items[i].total_reach_bits;
    }
    pass->usual_reach = wits_minf(pass->longest_reach, USUAL_REACH * wits_float_of_bits((int32_t)(total / count)));
    if (pass->longest_reach <= pass->usual_reach) {
        return true;
    }
    if (!wits_coarse_map_reset(&pass->map, &crowd->allocator, WITS_LOOK_AHEAD * pass->usual_reach, count)) {
        return false;
    }
    for (int i = 0; i < pass->ranges.count; i++) {
        if (pass->ranges.items[i].longest_reach > pass->usual_reach) {
            int first = i * WITS_CROWD_GRAIN;
            mark_long_reaches(pass, (wits_range){first, .end = wits_mini(first + WITS_CROWD_GRAIN, count)});
        }
    }
    return true;
}

static bool have_ranges_had_memory(const wits_crowd_pass* pass) {
    bool had_memory = true;
    for (int i = 0; i < pass->ranges.count; i++) {
        had_memory &= !pass->ranges.items[i].is_out_of_memory;
    }
    return had_memory;
}

static void separate_bodies(wits_crowd* crowd) {
    wits_crowd_pass* pass = &crowd->pass;
    int rounds = 1 + (int)wits_minf(PUSH_ROUNDS_IN_A_SECOND * pass->seconds, MOST_PUSH_ROUNDS - 1);
    bool has_pushes = true;
    for (int round = 0; round < rounds && has_pushes; round++) {
        run_stage(crowd, round == 0 ? wits_crowd_meet : wits_crowd_push);
        WITS_SWAP(pass->steps, pass->next_steps);
        has_pushes = false;
        for (int i = 0; i < pass->ranges.count; i++) {
            has_pushes |= pass->ranges.items[i].has_pushes;
        }
    }
}

// Steering has moved agents, so a pass that then runs out of memory still ends, with some contacts missed.
static bool run_pass(wits_crowd* crowd) {
    wits_crowd_pass* pass = &crowd->pass;
    crowd->move_count++;
    bool has_bodies = wits_crowd_select_bodies(crowd);
    if (!has_bodies || pass->cells.order.count == 0) {
        return has_bodies;
    }
    pass->ranges.count = wits_range_count(pass->cells.order.count, WITS_CROWD_GRAIN);
    run_stage(crowd, wits_crowd_steer);
    bool is_measured = measure_reaches(crowd);
    pass->usual_reach = is_measured ? pass->usual_reach : pass->longest_reach;
    separate_bodies(crowd);
    run_stage(crowd, wits_crowd_advance);
    wits_crowd_arrange_passing(crowd);
    return wits_crowd_spill_piles(crowd) && is_measured && have_ranges_had_memory(pass);
}

// The phases of a period that start while the clock runs on by `elapsed`.
static wits_phases phases_within(const wits_crowd* crowd, wits_time elapsed, wits_time period, int phase_count) {
    wits_time first = (wits_time)crowd->clock * phase_count / period;
    wits_time end = (crowd->clock + (elapsed < period ? elapsed : period)) * phase_count / period;
    return (wits_phases){(int)(first % phase_count), (int)(end - first)};
}

static bool run_tier(wits_crowd* crowd, int tier, wits_time elapsed) {
    static const wits_time periods[] = {0, WITS_SECOND / 10, WITS_SECOND / 5};
    wits_crowd_pass* pass = &crowd->pass;
    wits_time length = elapsed > periods[tier] ? elapsed : periods[tier];
    pass->tier = tier;
    pass->stripes = phases_within(crowd, elapsed, length, WITS_STRIPE_PHASES);
    pass->thinkers = phases_within(crowd, length, WITS_THINK_PERIOD, WITS_THINK_PHASES);
    pass->starters = phases_within(crowd, length, WITS_START_PERIOD, WITS_THINK_PHASES);
    pass->seconds = (float)wits_time_to_seconds(length);
    pass->think_seconds = (float)wits_time_to_seconds(length > WITS_THINK_PERIOD ? length : WITS_THINK_PERIOD);
    size_t count = (size_t)crowd->slots.generations.count;
    return pass->stripes.count == 0 || count == 0 || !memchr(crowd->tiers, tier, count) || run_pass(crowd);
}

// The game moves its own agents once in a step, so a crowd that has no others gains nothing from parts.
static wits_status move_in_parts(wits_crowd* crowd, wits_time elapsed) {
    wits_time wanted =
        crowd->game_moved_count == crowd->slots.live_count ? 1 : (elapsed + LONGEST_PART - 1) / LONGEST_PART;
    int count = wanted < MOST_PARTS ? (int)wanted : MOST_PARTS;
    bool had_memory = true;
    crowd->seconds = (float)wits_time_to_seconds(elapsed);
    crowd->move_count = 0;
    crowd->pass.usual_radius = wits_crowd_commonest_radius(crowd);
    for (int part = 0; had_memory && part < count; part++) {
        wits_time length = elapsed / (count - part);
        for (int tier = WITS_DETAIL_FULL; had_memory && tier < WITS_TIER_ASLEEP; tier++) {
            had_memory = run_tier(crowd, tier, length);
        }
        crowd->clock = (int)((crowd->clock + length) % WITS_CLOCK_PERIOD);
        elapsed -= length;
    }
    return had_memory ? WITS_OK : WITS_NO_MEMORY;
}

static void handle_step_flags(wits_crowd* crowd) {
    int count = crowd->slots.generations.count;
    for (int slot = 0; (slot = wits_next_flagged(crowd->step_flags, slot, count, UINT8_MAX)) >= 0; slot++) {
        uint8_t step_flags = crowd->step_flags[slot];
        crowd->step_flags[slot] = 0;
        if (step_flags & WITS_STEP_WANTS_SHORTCUT) {
            wits_path_queue_add_if_quiet(crowd, slot);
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
    if (crowd->clock + elapsed >= WITS_CLOCK_PERIOD) {
        wits_pass_trim(&crowd->pass, &crowd->allocator);
    }
    wits_crowd_follow_leaders(crowd);
    wits_status status = move_in_parts(crowd, elapsed);
    int passes = crowd->move_count;
    status = wits_crowd_run_links(crowd) ? status : WITS_NO_MEMORY;
    // A lone pass has fitted the game's steps itself.
    bool is_fitted = crowd->move_count == 1 && passes == 1;
    status = is_fitted || wits_crowd_fit_game_steps(crowd) ? status : WITS_NO_MEMORY;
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
