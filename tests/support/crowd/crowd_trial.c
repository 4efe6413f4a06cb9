#include "support/crowd/crowd_trial.h"

#include "support/support.h"

#include "base/maths.h"

#include <stdlib.h>

trip* add_trip(trial* setup, double start_x, double start_z, double goal_x, double goal_z) {
    assert_true(setup->trip_count < MOST_TRIPS);
    setup->trips[setup->trip_count++] =
        (trip){.start = {(float)start_x, 0, (float)start_z}, .goal = {(float)goal_x, 0, (float)goal_z}};
    return &setup->trips[setup->trip_count - 1];
}

trip* add_idler(trial* setup, double x, double z) {
    trip* idler = add_trip(setup, x, z, x, z);
    idler->is_idle = true;
    return idler;
}

static bool has_wall_at(const trial* setup, int x, int z) {
    return setup->rows ? setup->rows[z][x] == '#' : setup->is_wall && setup->is_wall(x, z);
}

wits_level* make_trial_level(const trial* setup) {
    int width = setup->width;
    int depth = setup->depth;
    bool* tiles = test_calloc((size_t)width * (size_t)depth, sizeof(bool));
    for (int i = 0; i < width * depth; i++) {
        tiles[i] = has_wall_at(setup, i % width, i / width);
    }
    wits_level_options options;
    wits_level_options_init(&options);
    options.cell_size = setup->unit > 0 ? setup->unit : 1;
    wits_level* level = wits_level_from_tiles(tiles, sizeof(bool), width, depth, &options, NULL);
    test_free(tiles);
    assert_non_null(level);
    return level;
}

wits_level* make_level(int width, int depth, bool (*is_wall)(int x, int z), float unit) {
    return make_trial_level(&(trial){.width = width, .depth = depth, .is_wall = is_wall, .unit = unit});
}

typedef struct walker_track {
    wits_agent_id id;
    float radius;
    wits_vec2 point, step, facing;
    float speed;
} walker_track;

typedef struct trial_run {
    const trial* setup;
    float unit;
    int hz;
    wits_crowd* crowd;
    walker_track tracks[MOST_TRIPS];
    const walker_track* by_sweep[MOST_TRIPS];
    float largest; // Radius.
    int step_count, reversal_count;
    outcome result;
} trial_run;

static float wall_distance(const trial* setup, wits_vec2 point) {
    float nearest = INFINITY;
    for (int z = (int)point.z - 2; z <= (int)point.z + 2; z++) {
        for (int x = (int)point.x - 2; x <= (int)point.x + 2; x++) {
            if (x < 0 || z < 0 || x >= setup->width || z >= setup->depth || has_wall_at(setup, x, z)) {
                wits_vec2 closest = {wits_clampf(point.x, (float)x, (float)x + 1),
                                     wits_clampf(point.z, (float)z, (float)z + 1)};
                nearest = wits_minf(nearest, wits_distance(point, closest));
            }
        }
    }
    return nearest;
}

static float sweep_of(const walker_track* track) {
    return 0.8f * track->point.x + 0.6f * track->point.z;
}

// By sweep and prune. The order changes little between ticks, which suits an insertion sort.
static float deepest_overlap(trial_run* run) {
    float deepest = 0;
    for (int i = 0; i < run->setup->trip_count; i++) {
        const walker_track* track = run->by_sweep[i];
        int place = i;
        for (; place > 0 && sweep_of(run->by_sweep[place - 1]) > sweep_of(track); place--) {
            run->by_sweep[place] = run->by_sweep[place - 1];
        }
        run->by_sweep[place] = track;
    }
    for (int i = 0; i < run->setup->trip_count; i++) {
        const walker_track* track = run->by_sweep[i];
        for (int k = i + 1;
             k < run->setup->trip_count && sweep_of(run->by_sweep[k]) - sweep_of(track) < track->radius + run->largest;
             k++) {
            deepest = wits_maxf(deepest, 1 - wits_distance(track->point, run->by_sweep[k]->point) /
                                                 (track->radius + run->by_sweep[k]->radius));
        }
    }
    return deepest;
}

static void move_as_desired(const trial_run* run) {
    for (int i = 0; i < run->setup->trip_count; i++) {
        wits_agent_id id = run->tracks[i].id;
        if (run->setup->trips[i].is_moved_by_game && !run->setup->trips[i].is_idle) {
            wits_vec2 step = wits_scale(wits_ground(wits_crowd_desired_velocity(run->crowd, id)), 1 / (float)run->hz);
            wits_crowd_set_position(run->crowd, id,
                                    wits_lift(wits_add(wits_ground(wits_crowd_position(run->crowd, id)), step), 0));
        }
    }
}

// Returns whether anyone moved.
static bool measure_tick(trial_run* run, bool counts_overlap) {
    outcome* result = &run->result;
    bool has_moved = false;
    for (int i = 0; i < run->setup->trip_count; i++) {
        walker_track* track = &run->tracks[i];
        wits_vec2 point = wits_scale(wits_ground(wits_crowd_position(run->crowd, track->id)), 1 / run->unit);
        wits_vec2 step = wits_sub(point, track->point);
        float full = track->speed / (float)run->hz;
        wits_vec2 facing = wits_ground(wits_crowd_facing(run->crowd, track->id));
        result->spinning += wits_distance(facing, track->facing) / (2 * WITS_PI * (float)run->setup->trip_count);
        track->facing = facing;
        has_moved |= wits_length(step) > 0;
        run->step_count += wits_length(step) > 0;
        run->reversal_count += wits_dot(step, track->step) < -0.01f * full * full;
        track->point = point;
        track->step = step;
        result->walked += wits_length(step);
        result->stride = fmax(result->stride, wits_length(step) / full);
        result->clearance = fmin(result->clearance, wall_distance(run->setup, point) / track->radius);
        const trip* way = &run->setup->trips[i];
        result->shoved = fmax(result->shoved, way->is_idle ? wits_distance(point, wits_ground(way->start)) : 0);
    }
    result->overlap = fmax(result->overlap, counts_overlap ? deepest_overlap(run) : 0);
    return has_moved;
}

static void start_walkers(trial_run* run) {
    for (int i = 0; i < run->setup->trip_count; i++) {
        const trip* way = &run->setup->trips[i];
        walker_track* track = &run->tracks[i];
        track->radius = way->radius > 0 ? way->radius : run->setup->radius;
        track->point = wits_ground(way->start);
        track->speed = way->speed > 0 ? way->speed : run->setup->speed;
        track->facing = (wits_vec2){0, 1};
        wits_agent_options body;
        wits_agent_options_init(&body);
        body.radius = track->radius * run->unit;
        body.speed = track->speed * run->unit;
        body.priority = way->priority ? way->priority : body.priority;
        body.is_moved_by_game = way->is_moved_by_game;
        run->by_sweep[i] = track;
        run->largest = wits_maxf(run->largest, track->radius);
        track->id = wits_crowd_add(run->crowd, wits_lift(wits_scale(track->point, run->unit), 0), &body, NULL);
        wits_crowd_pause(run->crowd, track->id, way->is_paused);
        wits_crowd_set_detail(run->crowd, track->id, run->setup->detail);
        wits_vec3 goal = wits_lift(wits_scale(wits_ground(way->goal), run->unit), 0);
        assert_true(way->is_idle || wits_crowd_set_goal(run->crowd, track->id, goal) == WITS_OK);
    }
}

static bool have_all_arrived(trial_run* run) {
    int count = 0;
    const wits_crowd_event* events = wits_crowd_events(run->crowd, &count);
    for (int i = 0; i < count; i++) {
        run->result.arrivals += events[i].move == WITS_MOVE_ARRIVED;
        run->result.stuck_count += events[i].move == WITS_MOVE_STUCK;
    }
    for (int i = 0; i < run->setup->trip_count; i++) {
        wits_move wanted = run->setup->trips[i].is_idle ? WITS_MOVE_IDLE : WITS_MOVE_ARRIVED;
        if (wits_crowd_move_state(run->crowd, run->tracks[i].id) != wanted) {
            return false;
        }
    }
    return true;
}

outcome run_trial(const trial* setup, int most_seconds) {
    trial_run run = {.setup = setup,
                     .unit = setup->unit > 0 ? setup->unit : 1,
                     .hz = setup->hz ? setup->hz : 30,
                     .result = {.seconds = INFINITY, .clearance = INFINITY}};
    wits_level* level = make_trial_level(setup);
    run.crowd = wits_crowd_create(level, NULL, NULL);
    start_walkers(&run);
    for (int tick = 1, still = 0; tick <= most_seconds * run.hz && !run.result.is_at_rest; tick++) {
        double time = (double)tick / run.hz;
        assert_int_equal(wits_crowd_step(run.crowd, WITS_SECOND / run.hz, NULL), WITS_OK);
        move_as_desired(&run);
        still = measure_tick(&run, time > setup->grace) ? 0 : still + 1;
        run.result.seconds = have_all_arrived(&run) ? fmin(run.result.seconds, time) : INFINITY;
        run.result.is_at_rest = isfinite(run.result.seconds) && still > 2 * run.hz;
    }
    for (int i = 0; i < setup->trip_count; i++) {
        run.result.centre = wits_lift(
            wits_add_scaled(wits_ground(run.result.centre), run.tracks[i].point, 1 / (float)setup->trip_count), 0);
        run.result.miss = fmax(run.result.miss, wits_distance(run.tracks[i].point, wits_ground(setup->trips[i].goal)));
    }
    run.result.shaking = run.reversal_count / fmax(run.step_count, 1);
    wits_crowd_destroy(run.crowd);
    wits_level_destroy(level);
    return run.result;
}
