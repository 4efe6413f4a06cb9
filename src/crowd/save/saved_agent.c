// The fields of one agent.
#include "base/options.h"
#include "crowd/save/saved.h"
#include "nav/level/saved.h"

#include <float.h>

// Far beyond what a step can make, and still safe to square.
#define MOST_MEASURE 1e15f

static void code_floats(wits_coder* coder, float* const* values, int count, float low, float high) {
    for (int i = 0; i < count; i++) {
        wits_code_float(coder, values[i], low, high);
    }
}

static void code_settings(wits_coder* coder, wits_crowd_agent* w) {
    float* const sizes[] = {&w->radius, &w->turn_rate};
    float* const rates[] = {&w->speed, &w->acceleration, &w->stopping_distance};
    code_floats(coder, sizes, WITS_COUNT_OF(sizes), (float)WITS_SMALLEST_SETTING, (float)WITS_LARGEST_SETTING);
    code_floats(coder, rates, WITS_COUNT_OF(rates), 0, 4 * (float)WITS_LARGEST_SETTING);
    wits_code_float(coder, &w->pace, 0, WITS_MAX_PACE);
    wits_code_byte(coder, &w->priority, WITS_MAX_PRIORITY);
    wits_coder_require(coder, w->radius == w->mesh->radius, "an agent is on another size's mesh");
}

static void code_flags(wits_coder* coder, wits_crowd_agent* w) {
    bool* const flags[] = {
        &w->has_own_acceleration, &w->brakes_for_goal, &w->is_solid,   &w->is_moved_by_game, &w->has_new_goal,
        &w->wants_path,           &w->is_partial,      &w->is_crowded, &w->is_at_wall,       &w->is_jostled,
        &w->was_placed,           &w->is_paused,       &w->is_retired};
    uint32_t bits = 0;
    for (int i = 0; i < WITS_COUNT_OF(flags); i++) {
        bits |= (uint32_t)*flags[i] << i;
    }
    wits_code_u32(coder, &bits);
    for (int i = 0; i < WITS_COUNT_OF(flags); i++) {
        *flags[i] = bits >> i & 1;
    }
}

static void code_route(wits_coder* coder, const wits_mesh* mesh, wits_route* route) {
    wits_code_location(coder, mesh, &route->end);
    wits_code_vec2(coder, &route->searched_end);
    WITS_CODE_ID(coder, route->link);
    wits_code_float(coder, &route->past_end, 0, MOST_MEASURE);
}

void wits_code_agent(wits_coder* coder, wits_crowd_agent* w, int slot_count) {
    code_settings(coder, w);
    code_flags(coder, w);
    wits_code_byte(coder, &w->move, WITS_MOVE_ON_LINK);
    wits_code_byte(coder, &w->gait, WITS_GAIT_WALKING);
    wits_code_byte(coder, &w->aside, WITS_ASIDE_ROUNDS);
    wits_code_byte(coder, &w->return_count, UINT8_MAX);
    wits_code_byte(coder, &w->look_count, UINT8_MAX);
    wits_code_int(coder, &w->partner, 0, slot_count - 1);
    wits_code_i64(coder, &w->borrowed_rank, 0, INT64_MAX);
    w->is_on_link = w->move == WITS_MOVE_ON_LINK;

    wits_code_location(coder, w->mesh, &w->at);
    wits_code_finite(coder, &w->height);
    wits_code_vec3(coder, &w->goal);
    wits_code_location(coder, w->mesh, &w->target);
    code_route(coder, w->mesh, &w->route);
    wits_code_vec2(coder, &w->gaze);
    wits_code_vec2(coder, &w->seen_velocity);
    float* const motion[] = {&w->velocity.x, &w->velocity.z, &w->dodge.x, &w->dodge.z, &w->facing.x, &w->facing.z};
    float* const progress[] = {&w->mark,    &w->waited,  &w->balked,        &w->yielding,  &w->stalled,
                               &w->pressed, &w->exposed, &w->time_to_round, &w->time_aside};
    code_floats(coder, motion, WITS_COUNT_OF(motion), -MOST_MEASURE, MOST_MEASURE);
    code_floats(coder, progress, WITS_COUNT_OF(progress), -MOST_MEASURE, MOST_MEASURE);
    wits_code_float(coder, &w->left_over, -MOST_MEASURE, FLT_MAX);
    wits_code_float(coder, &w->best, 0, FLT_MAX);
    bool is_at_rest = w->gait == WITS_GAIT_RESTING && !w->wants_path && !w->aside;
    wits_coder_require(coder, fabsf(wits_length(w->facing) - 1) < 0.01f && w->stalled >= 0, "an agent faces no way");
    wits_coder_require(coder, is_at_rest || !(w->is_retired || wits_agent_is_away(w)), "an agent walks on no floor");
}

void wits_code_bend(wits_coder* coder, const wits_mesh* mesh, wits_bend* bend) {
    float* const numbers[] = {&bend->point.x, &bend->point.z, &bend->to_last, &bend->sharpness};
    code_floats(coder, numbers, WITS_COUNT_OF(numbers), -MOST_MEASURE, MOST_MEASURE);
    WITS_CODE_WHOLE(coder, int16_t, bend->turn, -1, 1);
    WITS_CODE_WHOLE(coder, int16_t, bend->layer, 0, wits_last_layer(coder, mesh));
}

void wits_code_crossing(wits_coder* coder, const wits_mesh* mesh, wits_crossing* crossing) {
    float* const ends[] = {&crossing->from.x, &crossing->from.y, &crossing->from.z,
                           &crossing->to.x,   &crossing->to.y,   &crossing->to.z};
    WITS_CODE_ID(coder, crossing->link);
    code_floats(coder, ends, WITS_COUNT_OF(ends), -MOST_MEASURE, MOST_MEASURE);
    crossing->end.polygon = WITS_NO_POLYGON;
    wits_code_location(coder, mesh, &crossing->end);
    wits_code_float(coder, &crossing->share, 0, 1);
    wits_code_bool(coder, &crossing->is_by_game);
}
