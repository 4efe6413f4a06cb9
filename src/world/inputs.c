// The start of a step: tells the senses where everyone is, and the charts what was sensed.
#include "world/world.h"

#include "nav/level/level.h"

typedef struct input_job {
    const wits_world* world;
    const wits_troupe* troupe;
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
        const wits_walker* walker = &crowd->walkers[i];
        wits_vec2 point = wits_crowd_whereabouts(crowd, i);
        wits_senses_move(
            senses, i, wits_lift(point, crowd->storey > 0 ? wits_crowd_position_at(crowd, i).y : world->level->height));
        if (world->kinds.items[kind].needs_stance) {
            float speed = wits_length(wits_walker_true_velocity(walker));
            float gait = speed > walker->speed ? 1 : speed > 0 ? speed / walker->speed : 0;
            senses->stances[i] = (wits_stance){walker->facing, world->kinds.items[kind].footsteps * gait};
        }
    }
}

// Most agents of a large world neither look nor are listened for, and their bodies need not be read.
static void find_who_needs_stance(wits_world* world) {
    const wits_sense_kind* senses = world->senses->kinds.items;
    for (int i = 0; i < world->kinds.count; i++) {
        world->kinds.items[i].needs_stance = senses[i].sight_range > 0;
    }
    for (int i = 0; i < world->kinds.count; i++) {
        if (senses[i].prey >= 0 && senses[i].given.hearing > 0) {
            world->kinds.items[senses[i].prey].needs_stance = true;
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
        int index = job->troupe->members.items[i];
        if (floats[WITS_FEED_TARGET_DISTANCE]) {
            floats[WITS_FEED_TARGET_DISTANCE][i] = wits_minf(senses->quarries[index].distance, WITS_FAR);
        }
        if (job->is_visible) {
            job->is_visible[i] = senses->heeds[index] && senses->minds[index].seen.generation;
        }
        if (floats[WITS_FEED_HOME_DISTANCE] && !isnan(senses->positions[index].x)) {
            floats[WITS_FEED_HOME_DISTANCE][i] =
                sqrtf(wits_apart_squared(senses->positions[index], job->world->actors.items[index].home));
        }
        if (floats[WITS_FEED_TIME]) {
            floats[WITS_FEED_TIME][i] = time;
        }
    }
}

void wits_world_write_inputs(wits_world* world, const wits_troupe* troupe) {
    input_job job = {.world = world, .troupe = troupe};
    for (int i = 0; i < WITS_FEED_COUNT; i++) {
        job.floats[i] = wits_instances_floats(troupe->instances, troupe->inputs[i], 0);
    }
    job.is_visible = wits_instances_ints(troupe->instances, troupe->inputs[WITS_FEED_TARGET_VISIBLE], 0);
    wits_parallel_for(world->workers, troupe->members.count, 4 * WITS_WORLD_GRAIN, write_input_range, &job);
}

void wits_world_sense(wits_world* world, wits_time elapsed) {
    find_who_needs_stance(world);
    wits_parallel_for(world->workers, world->senses->count, WITS_WORLD_GRAIN, place_range, world);
    wits_world_had_memory(world, wits_senses_run_step(world->senses, elapsed) == WITS_OK);
    for (int i = 0; i < world->troupes.count; i++) {
        wits_world_write_inputs(world, &world->troupes.items[i]);
    }
    for (int i = 0; i < world->senses->events.count; i++) {
        const wits_sense_event* event = &world->senses->events.items[i];
        wits_actor_post(world, &world->actors.items[event->agent.index], (wits_cue)event->kind, event->distance, 0);
    }
    wits_world_deliver(world);
}

void wits_actor_write_health(wits_world* world, const wits_actor* actor) {
    const wits_troupe* troupe = actor->troupe >= 0 ? &world->troupes.items[actor->troupe] : NULL;
    if (troupe && troupe->inputs[WITS_FEED_HEALTH] >= 0) {
        wits_instances_set(troupe->instances, actor->instance, WITS_INPUT, troupe->inputs[WITS_FEED_HEALTH], 0,
                           actor->health, NULL);
    }
}
