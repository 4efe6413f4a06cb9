// Flies projectiles. Each step sweeps a projectile's whole path against the level and against agents' moving bodies,
// which are upright cylinders, so no speed lets one tunnel.
//
// A sweep changes only its own projectile, so threads cannot change the result.
#include "world/weapons/weapons.h"

#include "base/vec3.h"
#include "nav/level/level.h"

#define MOST_SAG 0.01f // How far an arc may lie from the chords that are swept in its place.

enum {
    FLIGHT_GRAIN = 256,
    CELLS_IN_A_CHORD = 8,
    MOST_CHORDS = 256, // In a step.
};

typedef struct flight_job {
    const wits_world* world;
    wits_time until;
    float margin; // No body comes farther than this from where its centre was as the step began.
} flight_job;

/// A straight part of a path, and its times in seconds from the start of the step.
typedef struct flight_chord {
    wits_vec3 from, to;
    float start, end;
} flight_chord;

/// Fractions of a chord. It is empty if `first` is past `last`.
typedef struct chord_span {
    float first, last;
} chord_span;

wits_projectile wits_flight_at(const wits_flight* flight, wits_time time) {
    wits_projectile projectile = flight->fired;
    float age = (float)wits_time_to_seconds(time - flight->fired_at);
    projectile.position = wits_add_scaled_3d(projectile.position, projectile.velocity, age);
    projectile.position.y -= flight->gravity * age * age / 2;
    projectile.velocity.y -= flight->gravity * age;
    return projectile;
}

static const chord_span whole_chord = {0, 1};
static const chord_span none_of_chord = {1, 0};

// It works from the closest approach, since the quadratic's own terms cancel for a long chord.
static chord_span span_in_circle(wits_vec2 from, wits_vec2 move, float radius) {
    float squared = wits_dot(move, move);
    float closest = isnormal(squared) ? -wits_dot(from, move) / squared : 0;
    wits_vec2 miss = wits_add_scaled(from, move, closest);
    float room = radius * radius - wits_dot(miss, miss);
    if (!(room >= 0) || !isnormal(squared)) {
        return room >= 0 ? whole_chord : none_of_chord;
    }
    float half = sqrtf(room / squared);
    return (chord_span){closest - half, closest + half};
}

static chord_span span_in_height(float from, float move, float height) {
    if (!isnormal(move)) {
        return from >= 0 && from <= height ? whole_chord : none_of_chord;
    }
    float feet = -from / move;
    float top = (height - from) / move;
    return (chord_span){wits_minf(feet, top), wits_maxf(feet, top)};
}

// The fraction of a chord at which it enters a body, or INFINITY. It is worked out in the body's own moving frame.
static float enter_body(const wits_world* world, const flight_chord* chord, int index) {
    wits_vec3 velocity = wits_lift(wits_body_velocity(world, index), 0);
    wits_vec3 feet = wits_add_scaled_3d(world->senses->positions[index], velocity, chord->start);
    wits_vec3 from = wits_sub_3d(chord->from, feet);
    wits_vec3 move = wits_add_scaled_3d(wits_sub_3d(chord->to, chord->from), velocity, chord->start - chord->end);
    chord_span across = span_in_circle(wits_ground(from), wits_ground(move), world->crowd->agents[index].radius);
    chord_span up = span_in_height(from.y, move.y, wits_senses_height_at(world->senses, index));
    float first = wits_maxf(0, wits_maxf(across.first, up.first));
    return first <= wits_minf(1, wits_minf(across.last, up.last)) ? first : INFINITY;
}

// Without friendly fire a shot passes through allies, so that the front rank does not shield the enemy from the rest.
static bool passes_through(const wits_senses* senses, const wits_flight* flight, int index) {
    wits_agent_id shooter = flight->fired.shooter;
    bool is_shooter_alive = wits_senses_hold(senses, shooter);
    if (is_shooter_alive && shooter.index == (uint32_t)index) {
        return true;
    }
    if (flight->has_friendly_fire || wits_is_same_agent(flight->target, wits_senses_id_at(senses, index))) {
        return false;
    }
    return is_shooter_alive ? wits_senses_is_ally(senses, (int)shooter.index, index)
                            : wits_senses_team_at(senses, index) == flight->team;
}

// Lowers `nearest` to the first body on the chord, and returns its index, or -1.
static int find_victim(const flight_job* job, const wits_flight* flight, const flight_chord* chord, float* nearest) {
    const wits_cells* cells = &job->world->shots.cells;
    wits_vec2 half = wits_scale(wits_sub(wits_ground(chord->to), wits_ground(chord->from)), 0.5f);
    wits_vec2 centre = wits_add(wits_ground(chord->from), half);
    float reach = wits_maxf(fabsf(half.x), fabsf(half.z)) + job->margin;
    int victim = -1;
    for (wits_runs runs = wits_cells_around(cells, centre, reach); wits_runs_next(cells, &runs);) {
        for (int i = runs.begin; i < runs.end; i++) {
            int index = cells->order.items[i];
            float fraction = enter_body(job->world, chord, index);
            if (fraction < *nearest && !passes_through(job->world->senses, flight, index)) {
                *nearest = fraction;
                victim = index;
            }
        }
    }
    return victim;
}

// The fraction of a chord at which it meets the level, or INFINITY. A cast knows nothing of a flat level's ground.
static float enter_level(const wits_world* world, const flight_chord* chord) {
    wits_level_hit hit;
    float fraction =
        wits_level_cast(world->level, WITS_RAY_SHOT, chord->from, chord->to, &hit) ? hit.fraction : INFINITY;
    float ground = world->level->height;
    if (world->crowd->floor_separation == 0 && chord->to.y < ground && chord->from.y >= ground) {
        fraction = wits_minf(fraction, (chord->from.y - ground) / (chord->from.y - chord->to.y));
    }
    return fraction;
}

static void sweep_chord(const flight_job* job, wits_flight* flight, wits_time to) {
    wits_time from = flight->flown_to;
    flight_chord chord = {wits_flight_at(flight, from).position, wits_flight_at(flight, to).position,
                          (float)wits_time_to_seconds(from - job->world->time),
                          (float)wits_time_to_seconds(to - job->world->time)};
    float fraction = enter_level(job->world, &chord);
    flight->victim = job->margin > 0 ? find_victim(job, flight, &chord, &fraction) : -1;
    flight->flown_to = to;
    flight->impact = chord.to;
    if (fraction <= 1) {
        flight->ending = flight->victim >= 0 ? WITS_SHOT_HIT_AGENT : WITS_SHOT_HIT_LEVEL;
        flight->impact = wits_add_scaled_3d(chord.from, wits_sub_3d(chord.to, chord.from), fraction);
        flight->flown_to = from + (wits_time)((double)fraction * (double)(to - from));
    } else if (to == flight->spent_at) {
        flight->ending = WITS_SHOT_SPENT;
    }
}

// Chords are short enough to follow the arc, and to keep each search for bodies to a few cells.
static int count_chords(const flight_job* job, const wits_flight* flight, wits_time duration) {
    float seconds = (float)wits_time_to_seconds(duration);
    float for_arc = seconds * sqrtf(flight->gravity / (8 * MOST_SAG));
    float length = seconds * wits_length(wits_ground(flight->fired.velocity));
    float for_cells = job->margin > 0 ? length / (CELLS_IN_A_CHORD * 2 * job->margin) : 0;
    return 1 + (int)wits_minf(wits_maxf(for_arc, for_cells), MOST_CHORDS - 1);
}

static void sweep_flights(void* context, wits_range range) {
    const flight_job* job = context;
    for (int i = range.begin; i < range.end; i++) {
        wits_flight* flight = &job->world->shots.flights.items[i];
        wits_time end = flight->spent_at < job->until ? flight->spent_at : job->until;
        for (int left = count_chords(job, flight, end - flight->flown_to); left > 0 && !flight->ending; left--) {
            sweep_chord(job, flight, flight->flown_to + (end - flight->flown_to) / left);
        }
    }
}

// Sorts the living into cells, and returns the job's margin. That is 0 if there is nobody to hit.
static float sort_bodies(wits_world* world, wits_time elapsed) {
    const wits_senses* senses = world->senses;
    wits_shots* shots = &world->shots;
    if (!wits_world_had_memory(world, WITS_RESERVE(&world->allocator, shots->grounds, senses->count))) {
        return 0;
    }
    float seconds = (float)wits_time_to_seconds(elapsed);
    float margin = 0;
    for (int i = 0; i < senses->count; i++) {
        bool is_present = senses->kinds_of[i] >= 0 && !isnan(senses->positions[i].x);
        shots->grounds.items[i] = is_present ? wits_ground(senses->positions[i]) : WITS_NOWHERE;
        if (is_present) {
            margin =
                wits_maxf(margin, world->crowd->agents[i].radius + wits_length(wits_body_velocity(world, i)) * seconds);
        }
    }
    bool is_sorted =
        margin > 0 && wits_world_had_memory(world, wits_cells_sort(&shots->cells, &world->allocator, world->workers,
                                                                   shots->grounds.items, senses->count,
                                                                   (wits_vec2){2 * margin, 2 * margin}));
    return is_sorted ? margin : 0;
}

void wits_world_report_flight(wits_world* world, const wits_flight* flight) {
    wits_shot_event event = {(wits_shot_event_kind)flight->ending, wits_flight_at(flight, flight->flown_to), {0}};
    if (flight->ending) {
        event.projectile.position = flight->impact;
    }
    if (flight->ending == WITS_SHOT_HIT_AGENT) {
        event.victim = wits_senses_id_at(world->senses, flight->victim);
        wits_hit hit = {event.victim, flight->fired.shooter, flight->damage,
                        wits_lift(wits_ground(flight->fired.position), flight->foot_height)};
        wits_world_had_memory(world, WITS_PUSH(&world->allocator, world->hits, hit));
    }
    wits_world_had_memory(world, WITS_PUSH(&world->allocator, world->shots.events, event));
}

void wits_world_fly_projectiles(wits_world* world, wits_time until) {
    wits_shots* shots = &world->shots;
    if (shots->flights.count == 0) {
        return;
    }
    flight_job job = {world, until, sort_bodies(world, until - world->time)};
    wits_parallel_for(world->workers, shots->flights.count, FLIGHT_GRAIN, sweep_flights, &job);
    int kept = 0;
    for (int i = 0; i < shots->flights.count; i++) {
        if (shots->flights.items[i].ending) {
            wits_world_report_flight(world, &shots->flights.items[i]);
        } else {
            shots->flights.items[kept++] = shots->flights.items[i];
        }
    }
    shots->flights.count = kept;
}

void wits_shots_release(wits_shots* shots, const wits_allocator* allocator) {
    wits_release(allocator, shots->flights.items);
    wits_release(allocator, shots->events.items);
    wits_release(allocator, shots->grounds.items);
    wits_cells_release(&shots->cells, allocator);
}

int wits_world_projectiles(const wits_world* world, wits_projectile* projectiles, int capacity) {
    int count = world ? world->shots.flights.count : 0;
    for (int i = 0; projectiles && i < wits_mini(count, capacity); i++) {
        projectiles[i] = wits_flight_at(&world->shots.flights.items[i], world->shots.flights.items[i].flown_to);
    }
    return count;
}

const wits_shot_event* wits_world_shots(const wits_world* world, int* count) {
    if (count) {
        *count = world ? world->shots.events.count : 0;
    }
    return world ? world->shots.events.items : NULL;
}
