// Aims and fires a shot: lead for a moving target, elevation against gravity, and spread.
//
// A shot that hits at once and can stray is a projectile whose whole flight takes a moment.
#include "world/weapons/weapons.h"

#include "base/vec3.h"

enum {
    INSTANT_FLIGHT = 1024, // As a wits_time.
    ARC_CHORDS = 6,
    LEAD_REFINEMENTS = 12,
    RANGES_FLOWN = 2, // A projectile flies on past its range, since its target may be running away.
};

// The time that the flatter of the two arcs takes to a point. For a point that is too far, that of the longest throw.
static float flight_time(wits_vec3 offset, const wits_weapon* weapon) {
    float squared = wits_dot_3d(offset, offset);
    float lift = weapon->speed * weapon->speed - weapon->gravity * offset.y;
    float pull = weapon->gravity * sqrtf(squared);
    float sum = lift > pull ? lift + sqrtf((lift - pull) * (lift + pull)) : pull;
    return sqrtf(2 * squared / sum);
}

// A flat level has no ceilings and no heights to throw up to.
bool wits_is_arc_clear(const wits_world* world, const wits_weapon* weapon, wits_vec3 from, wits_vec3 to) {
    if (weapon->speed == 0 || weapon->gravity == 0 || world->crowd->floor_separation == 0) {
        return true;
    }
    wits_vec3 offset = wits_sub_3d(to, from);
    float time = flight_time(offset, weapon);
    bool is_clear = weapon->speed * weapon->speed >= weapon->gravity * (offset.y + sqrtf(wits_dot_3d(offset, offset)));
    wits_vec3 last = from;
    for (int i = 1; i <= ARC_CHORDS && is_clear; i++) {
        float share = (float)i / ARC_CHORDS;
        wits_vec3 point = wits_add_scaled_3d(from, offset, share);
        // Chords lie under the arc, so their ends are raised until they touch it.
        float sag = i < ARC_CHORDS ? 0.25f / (ARC_CHORDS * ARC_CHORDS) : 0;
        point.y += weapon->gravity * time * time / 2 * (share * (1 - share) + sag);
        is_clear = !wits_level_cast(world->level, WITS_RAY_SHOT, last, point, NULL);
        last = point;
    }
    return is_clear;
}

// Each refinement aims at where the target will be after the last one's time of flight.
static wits_vec3 lead_target(wits_vec3 offset, wits_vec2 velocity, const wits_weapon* weapon, float longest) {
    wits_vec3 ahead = offset;
    float time = 0;
    for (int i = 0; i < LEAD_REFINEMENTS; i++) {
        time = wits_minf(flight_time(ahead, weapon), longest);
        ahead = wits_add_scaled_3d(offset, wits_lift(velocity, 0), time);
    }
    ahead.y += weapon->gravity * time * time / 2;
    return ahead;
}

static wits_vec3 unit_or(wits_vec3 direction, wits_vec3 otherwise) {
    float length = sqrtf(wits_dot_3d(direction, direction));
    return isnormal(length) ? wits_scale_3d(direction, 1 / length) : otherwise;
}

// The square root spreads shots evenly over the cone's end, where they would bunch at its centre.
static wits_vec3 stray(wits_vec3 direction, float spread, wits_random* random) {
    wits_vec2 tilt = wits_rotation(spread / 2 * sqrtf(wits_random_unit(random)));
    wits_vec2 turn = wits_rotation(wits_random_float(random, -WITS_PI, WITS_PI));
    wits_vec3 side = unit_or((wits_vec3){direction.z, 0, -direction.x}, (wits_vec3){1, 0, 0});
    wits_vec3 outward = wits_add_scaled_3d(wits_scale_3d(side, turn.x), wits_cross_3d(direction, side), turn.z);
    return wits_add_scaled_3d(wits_scale_3d(direction, tilt.x), outward, tilt.z);
}

// Sets the flight's velocity and its end. `offset` is from the muzzle to the point of aim.
static void launch(wits_world* world, wits_world_agent* agent, wits_flight* flight, wits_vec3 offset) {
    const wits_weapon* weapon = &wits_agent_weapon(world, agent)->given;
    float range = wits_maxf(weapon->range, sqrtf(wits_dot_3d(offset, offset)));
    float speed = range / (float)wits_time_to_seconds(INSTANT_FLIGHT);
    wits_time duration = INSTANT_FLIGHT;
    if (weapon->speed > 0) {
        speed = weapon->speed;
        float longest = wits_minf(RANGES_FLOWN * range / speed, (float)wits_time_to_seconds(WITS_LONGEST_FLIGHT));
        duration = wits_later(wits_time_from_seconds(longest), 1);
        offset = lead_target(offset, wits_body_velocity(world, (int)flight->target.index), weapon, longest);
    }
    wits_vec3 direction = unit_or(offset, wits_crowd_facing(world->crowd, agent->id));
    direction = weapon->spread > 0 ? stray(direction, weapon->spread, &agent->random) : direction;
    flight->fired.velocity = wits_scale_3d(direction, speed);
    flight->spent_at = flight->fired_at + duration;
}

// Agents stand where the step began, and a shot may leave later in it.
static wits_vec3 point_at_time(const wits_world* world, int index, wits_vec3 point, wits_time time) {
    return wits_add_scaled_3d(point, wits_lift(wits_body_velocity(world, index), 0),
                              (float)wits_time_to_seconds(time - world->time));
}

bool wits_agent_fire(wits_world* world, wits_world_agent* agent, int target, wits_time time) {
    const wits_senses* senses = world->senses;
    const wits_weapon_stats* weapon = wits_agent_weapon(world, agent);
    int index = (int)agent->id.index;
    // Once a projectile has been wound up it is loosed, even at a target that has stepped out of range or into cover.
    bool can_miss = weapon->given.speed > 0 || weapon->given.spread > 0;
    if (weapon->given.speed > 0 ? !wits_weapon_faces(world, agent, weapon, target)
                                : wits_weapon_check(world, agent, weapon, target) != WITS_CAN_HIT) {
        return false;
    }
    if (can_miss && !wits_world_had_memory(world, WITS_RESERVE(&world->allocator, world->shots.flights,
                                                               (int64_t)world->shots.flights.count + 1))) {
        return false;
    }
    wits_vec3 aim;
    aim = wits_senses_find_shot(senses, index, target, &aim) ? aim : wits_senses_middle_at(senses, target);
    wits_flight flight = {
        .fired = {++world->shots.count, agent->id, agent->kind, wits_agent_held(world, agent),
                  .position = wits_senses_eye_at(senses, index)},
        .fired_at = time,
        .flown_to = time,
        .target = wits_senses_id_at(senses, target),
        .damage = weapon->damage,
        .gravity = weapon->given.gravity,
        .foot_height = senses->positions[index].y,
        .team = wits_senses_team_at(senses, index),
        .has_friendly_fire = weapon->given.has_friendly_fire,
    };
    launch(world, agent, &flight, wits_sub_3d(point_at_time(world, target, aim, time), flight.fired.position));
    wits_world_report_flight(world, &flight);
    if (can_miss) {
        world->shots.flights.items[world->shots.flights.count++] = flight;
    } else {
        flight.ending = WITS_SHOT_HIT_AGENT;
        flight.victim = target;
        flight.impact = aim;
        wits_world_report_flight(world, &flight);
    }
    return true;
}
