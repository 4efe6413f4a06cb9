// The perception stage of a step: gives the senses every agent's position, and the charts their inputs and events.
#include "world/built_ins/behaviour.h"

#include "nav/level/level.h"

typedef struct input_job {
    const wits_world* world;
    const wits_chart_binding* binding;
} input_job;

static void place_range(void* context, wits_range range) {
    const wits_world* world = context;
    wits_crowd* crowd = world->crowd;
    wits_senses* senses = world->senses;
    int end = wits_mini(range.end, crowd->slots.generations.count);
    for (int i = range.begin; (i = wits_crowd_take_news(crowd, i, end)) >= 0; i++) {
        int kind = senses->kinds_of[i];
        if (kind < 0) {
            continue;
        }
        const wits_crowd_agent* body = &crowd->agents[i];
        wits_vec2 point = wits_crowd_ground_point(crowd, i);
        wits_senses_move(
            senses, i,
            wits_lift(point, crowd->floor_separation > 0 ? wits_crowd_position_at(crowd, i).y : world->level->height));
        if (world->kinds.items[kind].needs_pose) {
            float speed = wits_length(wits_agent_true_velocity(body));
            float speed_fraction = speed > body->speed ? 1 : speed > 0 ? speed / body->speed : 0;
            wits_senses_set_pose(senses, i, body->facing, world->kinds.items[kind].footsteps * speed_fraction);
        }
    }
}

// Most agents of a large world neither see nor can be heard, so their bodies need not be read.
static void find_who_needs_pose(wits_world* world) {
    const wits_sense_kind* senses = world->senses->kinds.items;
    for (int i = 0; i < world->kinds.count; i++) {
        world->kinds.items[i].needed_pose = world->kinds.items[i].needs_pose;
        world->kinds.items[i].needs_pose = senses[i].sight_range > 0;
    }
    bool anyone_hears = false;
    for (int i = 0; i < world->kinds.count; i++) {
        const wits_party* hunter = wits_party_of(&world->senses->hunters, i);
        anyone_hears |= senses[i].given.hearing > 0;
        for (int prey = 0; hunter && senses[i].given.hearing > 0 && prey < hunter->foes.count; prey++) {
            world->kinds.items[hunter->foes.items[prey]].needs_pose = true;
        }
    }
    bool anyone_may_be_heard = anyone_hears && wits_senses_has_more_than_hunts(world->senses);
    bool is_more_needed = false;
    for (wits_kind* kind = world->kinds.items; kind < world->kinds.items + world->kinds.count; kind++) {
        kind->needs_pose |= anyone_may_be_heard;
        is_more_needed |= kind->needs_pose && !kind->needed_pose;
    }
    if (is_more_needed) {
        wits_crowd_repeat_news(world->crowd);
    }
}

void wits_world_write_input(const wits_world* world, const wits_chart_binding* binding, int id, int input,
                            wits_range range) {
    void* column = wits_instances_floats(binding->instances, input, 0);
    column = column ? column : wits_instances_ints(binding->instances, input, 0);
    if (column) {
        wits_behaviours[id]->write(world, binding->members.items, range, column);
    }
}

static void write_input_range(void* context, wits_range range) {
    const input_job* job = context;
    for (int i = 0; i < job->binding->step_input_count; i++) {
        int id = job->binding->step_inputs[i];
        wits_world_write_input(job->world, job->binding, id, job->binding->numbers[id], range);
    }
}

static const int event_of_sense[] = {
    [WITS_SENSE_SEEN] = WITS_BUILT_IN_TARGET_SEEN,
    [WITS_SENSE_LOST] = WITS_BUILT_IN_TARGET_LOST,
    [WITS_SENSE_FORGOTTEN] = WITS_BUILT_IN_TARGET_FORGOTTEN,
    [WITS_SENSE_HEARD] = WITS_BUILT_IN_HEARD,
    [WITS_SENSE_CALLED] = WITS_BUILT_IN_CALLED,
    [WITS_SENSE_GLIMPSED] = WITS_BUILT_IN_GLIMPSED,
};

void wits_world_sense(wits_world* world, wits_time elapsed) {
    find_who_needs_pose(world);
    wits_parallel_for(world->workers, world->senses->count, WITS_WORLD_GRAIN, place_range, world);
    wits_world_had_memory(world, wits_senses_run_step(world->senses, elapsed) == WITS_OK);
    for (int i = 0; i < world->bindings.count; i++) {
        input_job job = {world, &world->bindings.items[i]};
        if (job.binding->numbers[WITS_BUILT_IN_ALLIES_NEAR] >= 0) {
            wits_world_had_memory(world, wits_senses_index_everyone(world->senses));
        }
        wits_parallel_for(world->workers, job.binding->members.count, 4 * WITS_WORLD_GRAIN, write_input_range, &job);
    }
    for (int i = 0; i < world->senses->events.count; i++) {
        const wits_sense_event* event = &world->senses->events.items[i];
        wits_agent_post(world, &world->agents.items[event->agent.index], event_of_sense[event->kind], event->distance);
    }
    wits_world_deliver(world);
}

void wits_agent_write_health(wits_world* world, const wits_world_agent* agent) {
    const wits_chart_binding* binding = agent->binding >= 0 ? &world->bindings.items[agent->binding] : NULL;
    if (binding && binding->numbers[WITS_BUILT_IN_HEALTH] >= 0) {
        wits_instances_set(binding->instances, agent->instance, WITS_INPUT, binding->numbers[WITS_BUILT_IN_HEALTH], 0,
                           agent->health, NULL);
    }
}
