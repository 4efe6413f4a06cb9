// The start of a step: tells the senses where everyone is, and the charts what was sensed.
#include "world/world.h"

#include "nav/level/level.h"

typedef struct input_job {
    const wits_world* world;
    const wits_chart_binding* binding;
    float* floats[WITS_FEED_COUNT];
    int32_t* is_visible;
} input_job;

static void place_range(void* context, wits_range range) {
    const wits_world* world = context;
    const wits_crowd* crowd = world->crowd;
    wits_senses* senses = world->senses;
    for (int i = range.begin; i < range.end; i++) {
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
            float gait = speed > body->speed ? 1 : speed > 0 ? speed / body->speed : 0;
            wits_senses_set_pose(senses, i, body->facing, world->kinds.items[kind].footsteps * gait);
        }
    }
}

// Most agents of a large world neither look nor are listened for, and their bodies need not be read.
static void find_who_needs_pose(wits_world* world) {
    const wits_sense_kind* senses = world->senses->kinds.items;
    for (int i = 0; i < world->kinds.count; i++) {
        world->kinds.items[i].needs_pose = senses[i].sight_range > 0;
    }
    for (int i = 0; i < world->kinds.count; i++) {
        if (senses[i].prey >= 0 && senses[i].given.hearing > 0) {
            world->kinds.items[senses[i].prey].needs_pose = true;
        }
    }
}

// A vacant instance gets the inputs of whoever has its last agent's index, which does no harm.
static void write_input_range(void* context, wits_range range) {
    const input_job* job = context;
    const wits_senses* senses = job->world->senses;
    float* const* floats = job->floats;
    float time = (float)wits_time_to_seconds(job->world->time);
    for (int i = range.begin; i < range.end; i++) {
        int index = job->binding->members.items[i];
        if (floats[WITS_FEED_TARGET_DISTANCE]) {
            floats[WITS_FEED_TARGET_DISTANCE][i] = wits_minf(senses->targets[index].distance, WITS_FAR);
        }
        if (job->is_visible) {
            job->is_visible[i] = senses->flags[index] && senses->awareness[index].seen.generation;
        }
        if (floats[WITS_FEED_HOME_DISTANCE] && !isnan(senses->positions[index].x)) {
            floats[WITS_FEED_HOME_DISTANCE][i] =
                sqrtf(wits_apart_squared(senses->positions[index], job->world->agents.items[index].home));
        }
        if (floats[WITS_FEED_TIME]) {
            floats[WITS_FEED_TIME][i] = time;
        }
    }
}

void wits_world_write_inputs(wits_world* world, const wits_chart_binding* binding) {
    input_job job = {.world = world, .binding = binding};
    for (int i = 0; i < WITS_FEED_COUNT; i++) {
        job.floats[i] = wits_instances_floats(binding->instances, binding->inputs[i], 0);
    }
    job.is_visible = wits_instances_ints(binding->instances, binding->inputs[WITS_FEED_TARGET_VISIBLE], 0);
    wits_parallel_for(world->workers, binding->members.count, 4 * WITS_WORLD_GRAIN, write_input_range, &job);
}

void wits_world_sense(wits_world* world, wits_time elapsed) {
    find_who_needs_pose(world);
    wits_parallel_for(world->workers, world->senses->count, WITS_WORLD_GRAIN, place_range, world);
    wits_world_had_memory(world, wits_senses_run_step(world->senses, elapsed) == WITS_OK);
    for (int i = 0; i < world->bindings.count; i++) {
        wits_world_write_inputs(world, &world->bindings.items[i]);
    }
    for (int i = 0; i < world->senses->events.count; i++) {
        const wits_sense_event* event = &world->senses->events.items[i];
        wits_agent_post(world, &world->agents.items[event->agent.index], (wits_cue)event->kind, event->distance, 0);
    }
    wits_world_deliver(world);
}

void wits_agent_write_health(wits_world* world, const wits_world_agent* agent) {
    const wits_chart_binding* binding = agent->binding >= 0 ? &world->bindings.items[agent->binding] : NULL;
    if (binding && binding->inputs[WITS_FEED_HEALTH] >= 0) {
        wits_instances_set(binding->instances, agent->instance, WITS_INPUT, binding->inputs[WITS_FEED_HEALTH], 0,
                           agent->health, NULL);
    }
}
