// The fields of one agent.
#include "base/options.h"
#include "crowd/save/saved.h"
#include "crowd/validate.h"
#include "nav/level/saved.h"

#include <float.h>

// Far beyond what a step can make, and still safe to square.
#define MOST_MEASURE 1e15f

static void serialize_floats(wits_serializer* stream, float* const* values, int count, float low, float high) {
    for (int i = 0; i < count; i++) {
        wits_serialize_float(stream, values[i], low, high);
    }
}

static void serialize_settings(wits_serializer* stream, wits_crowd_agent* w) {
    float* const sizes[] = {&w->radius, &w->turn_rate};
    float* const rates[] = {&w->speed, &w->acceleration, &w->stopping_distance};
    serialize_floats(stream, sizes, WITS_COUNT_OF(sizes), (float)WITS_SMALLEST_SETTING, (float)WITS_LARGEST_SETTING);
    serialize_floats(stream, rates, WITS_COUNT_OF(rates), 0, 4 * (float)WITS_LARGEST_SETTING);
    wits_serialize_float(stream, &w->pace, 0, WITS_MAX_PACE);
    wits_serialize_byte(stream, &w->priority, WITS_MAX_PRIORITY);
}

static void serialize_flags(wits_serializer* stream, wits_crowd_agent* w) {
    bool* const flags[] = {
        &w->has_own_acceleration, &w->brakes_for_goal, &w->is_solid,   &w->is_moved_by_game, &w->has_new_goal,
        &w->wants_path,           &w->is_partial,      &w->is_crowded, &w->is_at_wall,       &w->is_jostled,
        &w->was_placed,           &w->is_paused,       &w->is_dead};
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
    wits_serialize_float(stream, &route->past_end, 0, MOST_MEASURE);
}

static void finish_reading_agent(wits_serializer* stream, wits_crowd_agent* w) {
    w->is_on_link = w->move == WITS_MOVE_ON_LINK;
    wits_serializer_require(stream, fabsf(wits_length(w->facing) - 1) < 0.01f && w->stalled >= 0,
                            "an agent faces no direction");
    const char* fault = wits_crowd_validate_agent(w);
    wits_serializer_require(stream, !fault, fault);
}

void wits_serialize_agent(wits_serializer* stream, wits_crowd_agent* w, int slot_count) {
    serialize_settings(stream, w);
    serialize_flags(stream, w);
    wits_serialize_byte(stream, &w->move, WITS_MOVE_ON_LINK);
    wits_serialize_byte(stream, &w->gait, WITS_GAIT_WALKING);
    wits_serialize_byte(stream, &w->aside, WITS_ASIDE_ROUNDS);
    wits_serialize_byte(stream, &w->return_count, UINT8_MAX);
    wits_serialize_byte(stream, &w->look_count, UINT8_MAX);
    wits_serialize_int(stream, &w->partner, 0, slot_count - 1);
    wits_serialize_i64(stream, &w->borrowed_rank, 0, INT64_MAX);

    wits_serialize_location(stream, w->mesh, &w->at);
    wits_serialize_finite(stream, &w->height);
    wits_serialize_vec3(stream, &w->goal);
    wits_serialize_location(stream, w->mesh, &w->target);
    serialize_route(stream, w->mesh, &w->route);
    wits_serialize_vec2(stream, &w->look_direction);
    wits_serialize_vec2(stream, &w->seen_velocity);
    float* const motion[] = {&w->velocity.x, &w->velocity.z, &w->dodge.x, &w->dodge.z, &w->facing.x, &w->facing.z};
    float* const progress[] = {&w->mark,    &w->waited,  &w->balked,        &w->yielding,  &w->stalled,
                               &w->pressed, &w->exposed, &w->time_to_round, &w->time_aside};
    serialize_floats(stream, motion, WITS_COUNT_OF(motion), -MOST_MEASURE, MOST_MEASURE);
    serialize_floats(stream, progress, WITS_COUNT_OF(progress), -MOST_MEASURE, MOST_MEASURE);
    wits_serialize_float(stream, &w->left_over, -MOST_MEASURE, FLT_MAX);
    wits_serialize_float(stream, &w->best, 0, FLT_MAX);
    if (wits_is_reading(stream)) {
        finish_reading_agent(stream, w);
    }
}

void wits_serialize_bend(wits_serializer* stream, const wits_mesh* mesh, wits_bend* bend) {
    float* const numbers[] = {&bend->point.x, &bend->point.z, &bend->to_last, &bend->sharpness};
    serialize_floats(stream, numbers, WITS_COUNT_OF(numbers), -MOST_MEASURE, MOST_MEASURE);
    WITS_SERIALIZE_WHOLE(stream, int16_t, bend->turn, -1, 1);
    WITS_SERIALIZE_WHOLE(stream, int16_t, bend->layer, 0, wits_last_layer(stream, mesh));
}

void wits_serialize_crossing(wits_serializer* stream, const wits_mesh* mesh, wits_crossing* crossing) {
    float* const ends[] = {&crossing->from.x, &crossing->from.y, &crossing->from.z,
                           &crossing->to.x,   &crossing->to.y,   &crossing->to.z};
    WITS_SERIALIZE_ID(stream, crossing->link);
    serialize_floats(stream, ends, WITS_COUNT_OF(ends), -MOST_MEASURE, MOST_MEASURE);
    wits_location end = {WITS_NO_POLYGON, crossing->end.point, crossing->end.layer};
    wits_serialize_location(stream, mesh, wits_is_reading(stream) ? &crossing->end : &end);
    wits_serialize_float(stream, &crossing->share, 0, 1);
    wits_serialize_bool(stream, &crossing->is_by_game);
}
