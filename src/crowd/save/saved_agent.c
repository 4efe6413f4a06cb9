// The one list of an agent's fields, for saving, loading and hashing.
#include "base/options.h"
#include "crowd/save/saved.h"
#include "crowd/validate.h"
#include "nav/level/saved.h"

#include <float.h>

// Far beyond what a step can make, and still safe to square.
#define LARGEST_VALUE 1e15f

static void serialize_floats(wits_serializer* stream, float* const* values, int count, float low, float high) {
    for (int i = 0; i < count; i++) {
        wits_serialize_float(stream, values[i], low, high);
    }
}

static void serialize_settings(wits_serializer* stream, wits_crowd_agent* agent) {
    float* const sizes[] = {&agent->radius, &agent->turn_rate};
    float* const rates[] = {&agent->speed, &agent->acceleration, &agent->stopping_distance};
    serialize_floats(stream, sizes, WITS_COUNT_OF(sizes), (float)WITS_SMALLEST_SETTING, (float)WITS_LARGEST_SETTING);
    serialize_floats(stream, rates, WITS_COUNT_OF(rates), 0, 4 * (float)WITS_LARGEST_SETTING);
    wits_serialize_float(stream, &agent->pace, 0, WITS_MAX_PACE);
    wits_serialize_byte(stream, &agent->priority, WITS_MAX_PRIORITY);
}

static void serialize_flags(wits_serializer* stream, wits_crowd_agent* agent) {
    bool* const flags[] = {&agent->has_own_acceleration,
                           &agent->brakes_for_goal,
                           &agent->is_solid,
                           &agent->is_moved_by_game,
                           &agent->has_new_goal,
                           &agent->wants_path,
                           &agent->is_partial,
                           &agent->is_crowded,
                           &agent->is_at_wall,
                           &agent->is_jostled,
                           &agent->was_placed,
                           &agent->is_paused,
                           &agent->is_dead,
                           &agent->is_leaning,
                           &agent->is_held_up};
    uint32_t bits = 0;
    for (int i = 0; i < WITS_COUNT_OF(flags); i++) {
        bits |= (uint32_t)*flags[i] << i;
    }
    wits_serialize_u32(stream, &bits);
    for (int i = 0; wits_is_reading(stream) && i < WITS_COUNT_OF(flags); i++) {
        *flags[i] = bits >> i & 1;
    }
}

static void serialize_route(wits_serializer* stream, const wits_mesh* mesh, wits_route* route) {
    wits_serialize_location(stream, mesh, &route->end);
    wits_serialize_vec2(stream, &route->searched_end);
    WITS_SERIALIZE_ID(stream, route->link);
    wits_serialize_float(stream, &route->past_end, 0, LARGEST_VALUE);
}

static void finish_reading_agent(wits_serializer* stream, wits_crowd_agent* agent) {
    agent->is_on_link = agent->move == WITS_MOVE_ON_LINK;
    agent->speed_limit = FLT_MAX;
    wits_serializer_require(stream, fabsf(wits_length(agent->facing) - 1) < 0.01f && agent->stall_time >= 0,
                            "an agent faces no direction");
    const char* fault = wits_crowd_validate_agent(agent);
    wits_serializer_require(stream, !fault, fault);
}

void wits_serialize_agent(wits_serializer* stream, wits_crowd_agent* agent, int slot_count) {
    serialize_settings(stream, agent);
    serialize_flags(stream, agent);
    wits_serialize_byte(stream, &agent->move, WITS_MOVE_ON_LINK);
    wits_serialize_byte(stream, &agent->locomotion, WITS_LOCOMOTION_WALKING);
    wits_serialize_byte(stream, &agent->detour, WITS_DETOUR_SPILLS);
    wits_serialize_byte(stream, &agent->return_count, UINT8_MAX);
    wits_serialize_byte(stream, &(uint8_t){0}, UINT8_MAX); // Unused, as are two of the floats below.
    wits_serialize_int(stream, &agent->partner, 0, slot_count - 1);
    wits_serialize_i64(stream, &agent->inherited_rank, 0, INT64_MAX);

    wits_serialize_location(stream, agent->mesh, &agent->at);
    wits_serialize_finite(stream, &agent->height);
    wits_serialize_vec3(stream, &agent->goal);
    wits_serialize_location(stream, agent->mesh, &agent->target);
    serialize_route(stream, agent->mesh, &agent->route);
    wits_serialize_vec2(stream, &agent->look_direction);
    wits_serialize_vec2(stream, &agent->observed_velocity);
    float* const motion[] = {&agent->velocity.x,  &agent->velocity.z, &agent->avoidance.x,
                             &agent->avoidance.z, &agent->facing.x,   &agent->facing.z};
    float* const progress[] = {&agent->progress_mark, &agent->wait_time,  &agent->blocked_time,
                               &agent->yield_time,    &agent->stall_time, &agent->push_time,
                               &(float){0},           &(float){0},        &agent->detour_time};
    serialize_floats(stream, motion, WITS_COUNT_OF(motion), -LARGEST_VALUE, LARGEST_VALUE);
    serialize_floats(stream, progress, WITS_COUNT_OF(progress), -LARGEST_VALUE, LARGEST_VALUE);
    wits_serialize_float(stream, &agent->last_remaining, -LARGEST_VALUE, FLT_MAX);
    wits_serialize_float(stream, &agent->least_remaining, 0, FLT_MAX);
    if (wits_is_reading(stream)) {
        finish_reading_agent(stream, agent);
    }
}

void wits_serialize_corner(wits_serializer* stream, const wits_mesh* mesh, wits_route_corner* corner) {
    float* const numbers[] = {&corner->point.x, &corner->point.z, &corner->to_last, &corner->sharpness};
    serialize_floats(stream, numbers, WITS_COUNT_OF(numbers), -LARGEST_VALUE, LARGEST_VALUE);
    wits_serialize_int(stream, &corner->turn, -1, 1);
    wits_serialize_int(stream, &corner->layer, 0, wits_last_layer(stream, mesh));
}

static void serialize_arc(wits_serializer* stream, wits_link_arc* arc) {
    float* const places[] = {&arc->from.x, &arc->from.y, &arc->from.z, &arc->top};
    serialize_floats(stream, places, WITS_COUNT_OF(places), -LARGEST_VALUE, LARGEST_VALUE);
    wits_serialize_float(stream, &arc->rise, 0, 1);
    wits_serialize_float(stream, &arc->fall, 0, 1);
}

void wits_serialize_crossing(wits_serializer* stream, const wits_mesh* mesh, wits_crossing* crossing) {
    float* const ends[] = {&crossing->from.x, &crossing->from.y, &crossing->from.z,
                           &crossing->to.x,   &crossing->to.y,   &crossing->to.z};
    WITS_SERIALIZE_ID(stream, crossing->link);
    serialize_floats(stream, ends, WITS_COUNT_OF(ends), -LARGEST_VALUE, LARGEST_VALUE);
    wits_location end = {WITS_NO_POLYGON, crossing->end.point, crossing->end.layer};
    wits_serialize_location(stream, mesh, wits_is_reading(stream) ? &crossing->end : &end);
    wits_serialize_float(stream, &crossing->share, 0, 1);
    uint8_t flags = (uint8_t)(crossing->is_by_game | crossing->arc.is_curved << 1);
    wits_serialize_byte(stream, &flags, 3);
    if (wits_is_reading(stream)) {
        crossing->is_by_game = flags & 1;
        crossing->arc.is_curved = flags >> 1;
    }
    if (crossing->arc.is_curved) {
        serialize_arc(stream, &crossing->arc);
    }
}

static bool has_remainder(const void* owner, int slot) {
    return !wits_same_point(((const wits_crowd*)owner)->agents[slot].remainder, (wits_vec2){0, 0});
}

static void serialize_remainder(wits_serializer* stream, void* owner, int slot) {
    wits_vec2* remainder = &((wits_crowd*)owner)->agents[slot].remainder;
    serialize_floats(stream, (float* const[]){&remainder->x, &remainder->z}, 2, -LARGEST_VALUE, LARGEST_VALUE);
}

const wits_agent_section wits_remainder_section = {WITS_SECTION_REMAINDERS, has_remainder, serialize_remainder,
                                                   .is_copied_raw = true};

static bool has_plans(const void* owner, int slot) {
    const wits_crowd_agent* agent = &((const wits_crowd*)owner)->agents[slot];
    return agent->speed_limit < FLT_MAX || agent->detail || agent->routing || agent->footwork;
}

static void serialize_plans(wits_serializer* stream, void* owner, int slot) {
    wits_crowd_agent* agent = &((wits_crowd*)owner)->agents[slot];
    wits_serialize_float(stream, &agent->speed_limit, 0, FLT_MAX);
    wits_serialize_byte(stream, &agent->detail, WITS_DETAIL_5_HZ);
    wits_serialize_byte(stream, &agent->routing, WITS_ROUTING_ALL);
    wits_serialize_byte(stream, &agent->footwork, WITS_FOOTWORK_ALL);
}

const wits_agent_section wits_plans_section = {WITS_SECTION_WALKING_PLANS, has_plans, serialize_plans,
                                               .is_copied_raw = true};
