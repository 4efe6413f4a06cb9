// The SIMD kernel of steering: from where each agent wants to go, to its facing and its step.

// An agent faces between its heading and its velocity. In a dense crowd both change at every step, so a jostled agent
// turns only slowly towards what is ahead, and never towards where it is pushed back.
WITS_KERNEL_INLINE wits_v8 WITS_FOR_BACKEND(way_to_look)(const wits_steering_batch* batch, int i, wits_v8 heading,
                                                         wits_v8 facing) {
    wits_f8 zero = f8_splat(0);
    wits_v8 velocity = v8_load(batch->velocity_x + i, batch->velocity_z + i);
    wits_v8 drift = v8_scale(
        velocity, f8_div(f8_splat(1), f8_max(f8_load(batch->speed + i), f8_mul(v8_length(velocity), f8_splat(1.25f)))));
    wits_v8 look = v8_add(heading, v8_scale(drift, f8_max(v8_dot(drift, heading), zero)));
    wits_f8 share = f8_select(f8_less(zero, v8_dot(look, facing)),
                              f8_splat(batch->seconds / (batch->seconds + JOSTLED_TURNING)), f8_splat(1));
    wits_v8 eased = v8_add(facing, v8_scale(v8_sub(look, facing), share));
    return v8_select(f8_less(zero, f8_load(batch->is_jostled + i)), eased, v8_add(heading, drift));
}

// As wits_rotation, for angles from 0 to pi, and to within 1e-4.
WITS_KERNEL_INLINE wits_v8 WITS_FOR_BACKEND(rotation)(wits_f8 radians) {
    wits_f8 one = f8_splat(1);
    wits_f8 a = f8_mul(radians, f8_splat(0.25f));
    wits_f8 a2 = f8_mul(a, a);
    wits_f8 sine = f8_mul(a, f8_sub(one, f8_mul(a2, f8_sub(f8_splat(1.0f / 6), f8_mul(a2, f8_splat(1.0f / 121))))));
    wits_v8 quarter = {f8_sqrt(f8_sub(one, f8_mul(sine, sine))), sine};
    wits_v8 half = v8_rotate(quarter, quarter);
    return v8_rotate(half, half);
}

WITS_KERNEL_INLINE wits_v8 WITS_FOR_BACKEND(turn_towards)(wits_v8 facing, wits_v8 look, wits_f8 radians) {
    wits_f8 zero = f8_splat(0);
    wits_f8 length = v8_length(look);
    wits_v8 most = WITS_FOR_BACKEND(rotation)(f8_min(radians, f8_splat(WITS_PI)));
    wits_f8 across = v8_cross(facing, look);
    // The cosine of a small angle is too near to 1 to compare.
    wits_f8 is_too_far =
        f8_select(f8_less(f8_splat(0.5f), most.x),
                  f8_less(f8_mul(most.z, v8_dot(facing, look)), f8_mul(most.x, f8_max(across, f8_sub(zero, across)))),
                  f8_less(v8_dot(facing, look), f8_mul(most.x, length)));
    most.z = f8_select(f8_less(across, zero), f8_sub(zero, most.z), most.z);
    wits_v8 turned = v8_select(is_too_far, v8_rotate(facing, most), look);
    turned = v8_scale(turned, f8_div(f8_splat(1), v8_length(turned)));
    return v8_select(f8_and(f8_less(zero, length), f8_less(zero, radians)), turned, facing);
}

// The speed from which braking in whole steps just comes down to the end speed at the braking point.
WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(speed_to_brake_from)(wits_f8 distance, wits_f8 end_speed, wits_f8 braking,
                                                                 float seconds) {
    wits_f8 half_step = f8_mul(braking, f8_splat(0.5f * seconds));
    wits_f8 squared = f8_add(f8_mul(end_speed, end_speed), f8_mul(f8_add(braking, braking), distance));
    return f8_max(f8_div(squared, f8_add(f8_sqrt(f8_add(f8_mul(half_step, half_step), squared)), half_step)),
                  end_speed);
}

WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(speed_for_route)(const wits_steering_batch* batch, int i, wits_f8 to_aim,
                                                             wits_f8 to_stop) {
    wits_f8 braking = f8_mul(f8_load(batch->acceleration + i), f8_splat(WITS_BRAKING_SHARE));
    wits_f8 speed = f8_min(f8_load(batch->top_speed + i), f8_mul(to_stop, f8_splat(1 / batch->seconds)));
    speed = f8_min(
        WITS_FOR_BACKEND(speed_to_brake_from)(to_stop, f8_load(batch->end_speed + i), braking, batch->seconds), speed);
    wits_f8 at_aim = f8_load(batch->aim_speed + i);
    wits_f8 slows_for_aim = f8_less(f8_splat(0), at_aim);
    if (!f8_bits(slows_for_aim)) {
        return speed;
    }
    return f8_select(slows_for_aim,
                     f8_min(WITS_FOR_BACKEND(speed_to_brake_from)(to_aim, at_aim, braking, batch->seconds), speed),
                     speed);
}

WITS_KERNEL_INLINE wits_v8 WITS_FOR_BACKEND(step_for)(const wits_steering_batch* batch, int i, wits_v8 heading,
                                                      wits_f8 speed) {
    wits_f8 seconds = f8_splat(batch->seconds);
    wits_v8 avoidance = v8_load(batch->avoidance_x + i, batch->avoidance_z + i);
    wits_v8 wanted =
        v8_clamp_length(v8_add(avoidance, v8_scale(heading, f8_min(f8_load(batch->speed_limit + i), speed))), speed);
    wits_v8 velocity = v8_load(batch->velocity_x + i, batch->velocity_z + i);
    wits_f8 most_change =
        f8_mul(f8_min(f8_load(batch->acceleration + i), f8_load(batch->most_acceleration + i)), seconds);
    velocity = v8_add(velocity, v8_clamp_length(v8_sub(wanted, velocity), most_change));
    // Adding 0 turns -0 into 0, as the last stage would if it took the step.
    return v8_add(v8_clamp_length(v8_scale(velocity, seconds), f8_load(batch->max_step + i)),
                  v8_splat((wits_vec2){0, 0}));
}

// Each stage is a loop of its own, since a long chain of square roots and divisions would leave the processor waiting.
WITS_KERNEL void WITS_FOR_BACKEND(steer_batch)(wits_steering_batch* batch) {
    wits_f8 zero = f8_splat(0);
    for (int i = 0; (i = wits_steering_next_eight(batch, i)) < WITS_STEERING_LANES; i += 8) {
        wits_v8 ahead = v8_load(batch->ahead_x + i, batch->ahead_z + i);
        wits_f8 to_aim = v8_length(ahead);
        wits_f8 remaining = f8_add(to_aim, f8_load(batch->remaining + i));
        wits_f8 to_stop = f8_sub(remaining, f8_load(batch->stops_short + i));
        wits_f8 goes_on = f8_and(f8_less(zero, to_aim), f8_less(zero, to_stop));
        v8_store(batch->ahead_x + i, batch->ahead_z + i, v8_scale(ahead, f8_and(f8_div(f8_splat(1), to_aim), goes_on)));
        f8_store(batch->top_speed + i, f8_and(WITS_FOR_BACKEND(speed_for_route)(batch, i, to_aim, to_stop), goes_on));
        f8_store(batch->remaining + i, remaining);
    }
    for (int i = 0; (i = wits_steering_next_eight(batch, i)) < WITS_STEERING_LANES; i += 8) {
        wits_v8 heading = v8_load(batch->ahead_x + i, batch->ahead_z + i);
        wits_v8 facing = v8_load(batch->facing_x + i, batch->facing_z + i);
        wits_v8 gaze = v8_load(batch->gaze_x + i, batch->gaze_z + i);
        wits_f8 looks_ahead = f8_and(f8_equal(v8_dot(gaze, gaze), zero), f8_less(zero, v8_dot(heading, heading)));
        wits_v8 look = v8_select(looks_ahead, WITS_FOR_BACKEND(way_to_look)(batch, i, heading, facing), gaze);
        facing = WITS_FOR_BACKEND(turn_towards)(facing, look, f8_load(batch->turn + i));
        v8_store(batch->facing_x + i, batch->facing_z + i, facing);
        wits_f8 alignment = f8_min(f8_max(f8_add(f8_splat(0.5f), v8_dot(facing, heading)), zero), f8_splat(1));
        f8_store(batch->top_speed + i,
                 f8_mul(f8_load(batch->top_speed + i), f8_select(looks_ahead, alignment, f8_splat(1))));
    }
    for (int i = 0; (i = wits_steering_next_eight(batch, i)) < WITS_STEERING_LANES; i += 8) {
        wits_v8 heading = v8_load(batch->ahead_x + i, batch->ahead_z + i);
        wits_f8 speed = f8_load(batch->top_speed + i);
        v8_store(batch->step_x + i, batch->step_z + i, WITS_FOR_BACKEND(step_for)(batch, i, heading, speed));
        v8_store(batch->ahead_x + i, batch->ahead_z + i, v8_scale(heading, speed));
    }
}
