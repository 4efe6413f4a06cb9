// What agents know at the start of a step: who their target is, and the inputs of `uses: agent`.
#include "world/world.h"

static bool is_in_play(const wits_world* world, int index) {
    return world->living_kinds.items[index] >= 0 && !isnan(wits_crowd_whereabouts(world->crowd, index).x);
}

static void list_the_hunted(wits_world* world) {
    wits_kind* kinds = world->kinds.items;
    for (int i = 0; i < world->kinds.count; i++) {
        kinds[i].is_hunted = false;
        wits_point_set_clear(&kinds[i].living);
    }
    for (int i = 0; i < world->kinds.count; i++) {
        if (kinds[i].prey >= 0) {
            kinds[kinds[i].prey].is_hunted = true;
        }
    }
    for (int i = 0; i < world->actors.count; i++) {
        int kind = world->living_kinds.items[i];
        if (kind >= 0 && kinds[kind].is_hunted && is_in_play(world, i)) {
            wits_world_had_memory(world, wits_point_set_add(&kinds[kind].living, &world->allocator,
                                                            wits_crowd_whereabouts(world->crowd, i), i));
        }
    }
    for (int i = 0; i < world->kinds.count; i++) {
        if (kinds[i].is_hunted &&
            !wits_world_had_memory(world, wits_point_set_sort(&kinds[i].living, &world->allocator))) {
            wits_point_set_clear(&kinds[i].living);
        }
    }
}

// Returns its distance.
static float find_nearest_prey(const wits_world* world, wits_actor* actor) {
    int index = (int)actor->id.index;
    int prey = world->kinds.items[actor->kind].prey;
    wits_nearest nearest = WITS_NONE_NEAREST;
    if (prey >= 0 && is_in_play(world, index)) {
        wits_vec2 point = wits_crowd_whereabouts(world->crowd, index);
        int last = (int)actor->target.index;
        if (last != index && world->living_kinds.items[last] == prey && is_in_play(world, last)) {
            nearest = (wits_nearest){last, wits_distance_squared(wits_crowd_whereabouts(world->crowd, last), point)};
        }
        nearest = wits_point_set_nearest(&world->kinds.items[prey].living, point, index, nearest);
    }
    actor->target = nearest.label >= 0 ? world->actors.items[nearest.label].id : (wits_agent_id){0};
    return wits_minf(sqrtf(nearest.distance_squared), WITS_FAR);
}

static void sense_range(void* context, wits_range range) {
    wits_world* world = context;
    float time = (float)wits_time_to_seconds(world->time);
    for (int i = range.begin; i < range.end; i++) {
        wits_actor* actor = &world->actors.items[i];
        if (!actor->id.generation) {
            continue;
        }
        float target_distance = find_nearest_prey(world, actor);
        if (actor->troupe < 0) {
            continue;
        }
        float* const* columns = world->troupes.items[actor->troupe].columns;
        if (columns[WITS_SENSE_TARGET_DISTANCE]) {
            columns[WITS_SENSE_TARGET_DISTANCE][actor->instance.index] = target_distance;
        }
        if (columns[WITS_SENSE_HOME_DISTANCE] && is_in_play(world, i)) {
            columns[WITS_SENSE_HOME_DISTANCE][actor->instance.index] =
                wits_distance(wits_crowd_whereabouts(world->crowd, i), wits_ground(actor->home));
        }
        if (columns[WITS_SENSE_TIME]) {
            columns[WITS_SENSE_TIME][actor->instance.index] = time;
        }
    }
}

void wits_world_sense(wits_world* world) {
    list_the_hunted(world);
    for (int t = 0; t < world->troupes.count; t++) {
        wits_troupe* troupe = &world->troupes.items[t];
        for (int i = 0; i < WITS_SENSE_COUNT; i++) {
            troupe->columns[i] = wits_instances_floats(troupe->instances, troupe->inputs[i], 0);
        }
    }
    wits_parallel_for(world->workers, world->actors.count, WITS_WORLD_GRAIN, sense_range, world);
}

void wits_actor_write_health(wits_world* world, const wits_actor* actor) {
    const wits_troupe* troupe = actor->troupe >= 0 ? &world->troupes.items[actor->troupe] : NULL;
    if (troupe && troupe->inputs[WITS_SENSE_HEALTH] >= 0) {
        wits_instances_set(troupe->instances, actor->instance, WITS_INPUT, troupe->inputs[WITS_SENSE_HEALTH], 0,
                           actor->health, NULL);
    }
}
