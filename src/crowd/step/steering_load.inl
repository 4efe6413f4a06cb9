// The SIMD kernel that turns eight agents' records into columns.

// The lanes whose flags, from `move` on, are those of `wanted` wherever `mask` has bits.
WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(flags_match)(const wits_f8 flags[4], const wits_crowd_agent* mask,
                                                         const wits_crowd_agent* wanted) {
    wits_f8 matches = f8_mask(255);
    for (int i = 0; i < 4; i++) {
        if (flag_word(mask, i)) {
            matches = f8_and(matches, f8_int_equal(f8_and(flags[i], f8_splat(wits_float_of_bits(flag_word(mask, i)))),
                                                   f8_splat(wits_float_of_bits(flag_word(wanted, i)))));
        }
    }
    return matches;
}

WITS_KERNEL_INLINE void WITS_FOR_BACKEND(load_walks)(wits_steering_batch* batch, int i, const wits_f8 flags[4]) {
    wits_f8 zero = f8_splat(0);
    wits_f8 looks[4];
    wits_f8 rates[4];
    wits_f8 route[4];
    wits_f8 end[4];
    f8_load_fields(batch->agents + i, offsetof(wits_crowd_agent, facing), looks);
    f8_load_fields(batch->agents + i, offsetof(wits_crowd_agent, speed_limit), rates);
    f8_load_fields(batch->agents + i, offsetof(wits_crowd_agent, route.next), route);
    f8_load_fields(batch->agents + i, offsetof(wits_crowd_agent, route.link.generation), end);
    v8_store(batch->ahead_x + i, batch->ahead_z + i,
             v8_sub((wits_v8){end[2], end[3]}, v8_load(batch->x + i, batch->z + i)));
    v8_store(batch->facing_x + i, batch->facing_z + i, (wits_v8){looks[0], looks[1]});
    v8_store(batch->avoidance_x + i, batch->avoidance_z + i, (wits_v8){looks[2], looks[3]});
    v8_store(batch->gaze_x + i, batch->gaze_z + i, (wits_v8){zero, zero});
    f8_store(batch->remaining + i, zero);
    f8_store(batch->aim_speed + i, zero);
    f8_store(batch->end_speed + i, zero);
    f8_store(batch->speed_limit + i, rates[0]);
    f8_store(batch->acceleration + i, rates[1]);
    f8_store(batch->turn + i, f8_mul(rates[2], f8_splat(batch->seconds)));
    wits_f8 gentlest = f8_mul(f8_load(batch->radius + i), f8_splat(GENTLEST_PRESS / (batch->seconds * batch->seconds)));
    f8_store(batch->most_acceleration + i,
             f8_select(WITS_FOR_BACKEND(flags_match)(flags, &leaning, &leaning), gentlest, rates[1]));
    f8_store(batch->is_jostled + i, f8_and(WITS_FOR_BACKEND(flags_match)(flags, &jostled, &jostled), f8_splat(1)));
    // As wits_is_far_at.
    wits_f8 speed = f8_load(batch->top_speed + i);
    wits_f8 step = f8_mul(f8_select(f8_less(zero, speed), speed, f8_load(batch->speed + i)), f8_splat(batch->seconds));
    wits_f8 gain = f8_mul(f8_mul(rates[1], f8_splat(batch->seconds)), f8_splat(batch->seconds));
    f8_store(batch->most_grain + i, f8_min(f8_mul(step, f8_splat(1.0f / 64)), f8_mul(gain, f8_splat(0.5f))));
    wits_f8 is_plain = f8_and(WITS_FOR_BACKEND(flags_match)(flags, &plain_mask, &plain_walker), f8_less(zero, speed));
    wits_f8 is_straight = f8_int_equal(route[0], route[1]);
    wits_f8 nears_link = f8_and_not(is_straight, f8_int_equal(end[0], zero));
    batch->plain |= (uint64_t)f8_bits(f8_and_not(is_plain, nears_link)) << i;
    batch->cornering |= (uint64_t)(f8_bits(is_straight) ^ 255) << i;
}

WITS_KERNEL void WITS_FOR_BACKEND(load_batch)(wits_steering_batch* batch, int count) {
    batch->plain = batch->cornering = batch->ordinary = batch->walking = 0;
    for (int i = 0; i < count; i += 8) {
        wits_f8 place[4];
        wits_f8 motion[4];
        wits_f8 settings[4];
        wits_f8 flags[4];
        f8_load_fields(batch->agents + i, offsetof(wits_crowd_agent, at.point), place);
        f8_load_fields(batch->agents + i, offsetof(wits_crowd_agent, height), motion);
        f8_load_fields(batch->agents + i, offsetof(wits_crowd_agent, radius), settings);
        f8_load_fields(batch->agents + i, offsetof(wits_crowd_agent, move), flags);
        v8_store(batch->x + i, batch->z + i, (wits_v8){place[0], place[1]});
        f8_store(batch->y + i, motion[0]);
        f8_store(batch->clearance + i, motion[1]);
        v8_store(batch->velocity_x + i, batch->velocity_z + i, (wits_v8){motion[2], motion[3]});
        f8_store(batch->radius + i, settings[0]);
        f8_store(batch->speed + i, settings[1]);
        f8_store(batch->top_speed + i, f8_mul(settings[1], settings[2]));
        f8_store(batch->stops_short + i, settings[3]);
        wits_f8 max_step =
            f8_mul(f8_mul(settings[1], f8_max(settings[2], f8_splat(1))), f8_splat(WITS_PUSHED_SPEED * batch->seconds));
        f8_store(batch->max_step + i, f8_and_not(max_step, WITS_FOR_BACKEND(flags_match)(flags, &paused, &paused)));
        wits_f8 is_ordinary =
            f8_and(WITS_FOR_BACKEND(flags_match)(flags, &ordinary_mask, &ordinary), f8_less(f8_splat(0), max_step));
        batch->ordinary |= (uint64_t)f8_bits(is_ordinary) << i;
        batch->walking |= (uint64_t)f8_bits(WITS_FOR_BACKEND(flags_match)(flags, &walking, &walking)) << i;
        if (batch->steered >> i & 255) {
            WITS_FOR_BACKEND(load_walks)(batch, i, flags);
        }
    }
}
