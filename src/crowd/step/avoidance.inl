// The SIMD kernels of local avoidance, which scan one body's neighbours eight at a time.

/// What a scan adds up.
typedef struct WITS_FOR_BACKEND(advice) {
    wits_v8 avoidance;
    wits_f8 speed;
} WITS_FOR_BACKEND(advice);

// The sideways velocity that would clear each neighbour by the time of closest approach. This is the correction of
// ORCA (van den Berg and others 2011), summed over the neighbours rather than solved for; contacts settle the rest.
WITS_KERNEL_INLINE wits_v8 WITS_FOR_BACKEND(dodge_for)(const scan_batch* batch, int k, const wits_body_columns* columns,
                                                       int first, wits_v8 apart, wits_v8 velocity, wits_f8 radii,
                                                       wits_f8 is_seen) {
    wits_f8 zero = f8_splat(0);
    wits_v8 preferred = {f8_splat(batch->preferred_x[k]), f8_splat(batch->preferred_z[k])};
    wits_v8 closing = v8_sub(preferred, velocity);
    wits_f8 squared = v8_dot(closing, closing);
    // These three are distances times the closing speed.
    wits_f8 along = v8_dot(closing, apart);
    wits_f8 miss = v8_cross(closing, apart);
    wits_f8 room = f8_mul(f8_mul(radii, f8_splat(PASSING_ROOM)), f8_sqrt(squared));
    wits_f8 is_soon = f8_and(f8_less(zero, along), f8_less(along, f8_mul(squared, f8_splat(batch->horizon[k]))));
    wits_f8 is_threat = f8_and(f8_and(is_seen, is_soon), f8_less(f8_and_not(miss, f8_splat(-0.0f)), room));
    // Agents that meet head-on keep to their right, unless they are well to the left already. Against a stream, an
    // agent also keeps right of those who are thrown back at it, which opens a lane for the other way.
    wits_f8 is_head_on =
        f8_less(v8_dot(v8_load(columns->preferred_x + first, columns->preferred_z + first), preferred), zero);
    wits_f8 is_oncoming = f8_or(is_head_on, f8_less(v8_dot(velocity, preferred), zero));
    wits_f8 bias =
        f8_max(f8_and(f8_splat(batch->keep_right[k]), is_oncoming), f8_and(f8_splat(KEEP_RIGHT), is_head_on));
    wits_f8 goes_left = f8_less(f8_mul(room, bias), miss);
    wits_f8 shift = f8_add(miss, f8_or(room, f8_and(goes_left, f8_splat(-0.0f))));
    wits_f8 factor = f8_and(f8_div(shift, f8_max(along, f8_mul(squared, f8_splat(LEAST_COLLISION_TIME)))), is_threat);
    return (wits_v8){f8_sub(zero, f8_mul(closing.z, factor)), f8_mul(closing.x, factor)};
}

// The speed that keeps a steady time behind each neighbour in the way, as in the collision-free speed model (Tordeux
// and others 2016). It follows a lower rank only if that goes its way, and never stops for it, so some agent always
// moves on.
WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(speed_behind)(const scan_batch* batch, int k,
                                                          const wits_body_columns* columns, int first, wits_v8 apart,
                                                          wits_v8 velocity, wits_f8 radii, wits_f8 is_seen) {
    wits_f8 zero = f8_splat(0);
    wits_v8 heading = {f8_splat(batch->heading_x[k]), f8_splat(batch->heading_z[k])};
    wits_f8 along = v8_dot(heading, apart);
    wits_f8 across = f8_and_not(v8_cross(heading, apart), f8_splat(-0.0f));
    wits_f8 is_ahead =
        f8_and(f8_and(f8_less(zero, along), f8_less(across, f8_mul(radii, f8_splat(LANE_WIDTH)))), is_seen);
    wits_f8 ranks = f8_load(columns->rank_bits + first);
    wits_f8 can_move = f8_int_less(ranks, f8_splat(wits_float_of_bits(WITS_BAND_FIXED << (WITS_BAND_SHIFT - 32))));
    wits_f8 goes_first = f8_and(f8_int_less(f8_splat(batch->rank_bits[k]), ranks), can_move);
    wits_v8 its_way = v8_load(columns->preferred_x + first, columns->preferred_z + first);
    wits_f8 aligned = f8_max(v8_dot(its_way, heading), zero);
    wits_f8 is_followed =
        f8_less(f8_mul(v8_dot(its_way, its_way), f8_splat(SAME_WAY * SAME_WAY)), f8_mul(aligned, aligned));
    wits_f8 gap = f8_sub(along, f8_mul(radii, f8_splat(QUEUE_ROOM)));
    wits_f8 limit = f8_add(f8_max(v8_dot(velocity, heading), zero), f8_mul(gap, f8_splat(1 / QUEUE_TIME)));
    limit = f8_max(limit, f8_and_not(f8_splat(batch->creep[k]), goes_first));
    return f8_select(f8_and(is_ahead, f8_or(goes_first, is_followed)), limit, f8_splat(FLT_MAX));
}

// The lanes of a run that the agent watches. It leaves the dodging to lighter agents, unless they cannot move.
WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(watched_lanes)(const scan_batch* batch, int k,
                                                           const wits_body_columns* columns, int first, int end) {
    static const float lane_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    wits_v8 apart = v8_sub(v8_load(columns->x + first, columns->z + first),
                           (wits_v8){f8_splat(batch->centre_x[k]), f8_splat(batch->centre_z[k])});
    wits_f8 sight = f8_add(f8_load(columns->radius + first), f8_splat(batch->sight[k]));
    wits_f8 is_seen = f8_and(f8_less(f8_load(lane_numbers), f8_splat((float)(end - first))),
                             f8_less(v8_dot(apart, apart), f8_mul(sight, sight)));
    if (batch->floor_separation > 0) {
        wits_f8 rise = f8_sub(f8_load(columns->y + first), f8_splat(columns->y[batch->bodies[k]]));
        is_seen =
            f8_and(is_seen, f8_less(f8_mul(rise, rise), f8_splat(batch->floor_separation * batch->floor_separation)));
    }
    wits_f8 weights = f8_splat(wits_float_of_bits(WITS_WEIGHT_MASK << (WITS_WEIGHT_SHIFT - 32)));
    return f8_and_not(is_seen, f8_int_less(f8_and(f8_load(columns->rank_bits + first), weights),
                                           f8_and(f8_splat(batch->rank_bits[k]), weights)));
}

WITS_KERNEL_INLINE void WITS_FOR_BACKEND(scan_run)(const scan_batch* batch, int k, const wits_body_columns* columns,
                                                   int first, int end, WITS_FOR_BACKEND(advice) * advice) {
    do {
        wits_f8 is_seen = WITS_FOR_BACKEND(watched_lanes)(batch, k, columns, first, end);
        wits_v8 apart = v8_sub(v8_load(columns->x + first, columns->z + first),
                               (wits_v8){f8_splat(batch->x[k]), f8_splat(batch->z[k])});
        wits_v8 velocity = v8_load(columns->velocity_x + first, columns->velocity_z + first);
        wits_f8 radii = f8_add(f8_load(columns->radius + first), f8_splat(batch->radius[k]));
        advice->avoidance = v8_add(
            advice->avoidance, WITS_FOR_BACKEND(dodge_for)(batch, k, columns, first, apart, velocity, radii, is_seen));
        advice->speed = f8_min(
            WITS_FOR_BACKEND(speed_behind)(batch, k, columns, first, apart, velocity, radii, is_seen), advice->speed);
    } while ((first += 8) < end);
}

// Avoiding an agent that stands on the goal would only lead round in circles, so the horizon ends short of it.
WITS_KERNEL_INLINE void WITS_FOR_BACKEND(begin_scans)(scan_batch* batch, const wits_crowd_pass* pass, int k) {
    wits_v8 preferred = v8_load(batch->preferred_x + k, batch->preferred_z + k);
    wits_f8 radius = f8_load(batch->radius + k);
    wits_f8 speed = v8_length(preferred);
    wits_f8 per_speed = f8_div(f8_splat(1), f8_max(speed, f8_splat(1e-20f)));
    wits_v8 heading = v8_scale(preferred, per_speed);
    wits_f8 horizon =
        f8_min(f8_mul(f8_sub(f8_load(batch->horizon + k), f8_add(radius, radius)), per_speed), f8_splat(AVOID_HORIZON));
    wits_v8 point = v8_load(batch->x + k, batch->z + k);
    wits_v8 centre = v8_add(point, v8_scale(heading, f8_mul(radius, f8_splat(WITS_LOOK_AHEAD - WITS_SIGHT_RADII))));
    wits_f8 sight = f8_mul(radius, f8_splat(WITS_SIGHT_RADII - 1));
    v8_store(batch->heading_x + k, batch->heading_z + k, heading);
    v8_store(batch->centre_x + k, batch->centre_z + k, centre);
    f8_store(batch->speed + k, speed);
    f8_store(batch->creep + k, f8_mul(speed, f8_splat(CREEP)));
    f8_store(batch->horizon + k, horizon);
    f8_store(batch->sight + k, sight);
    wits_f8 looks = f8_and(f8_and(f8_less(f8_splat(0), speed), f8_less(f8_splat(0), horizon)),
                           f8_less(point.x, f8_splat(WITS_OUT_OF_REACH)));
    wits_f8 range = f8_add(sight, f8_splat(pass->usual_radius));
    batch->looking |= (uint64_t)f8_bits(looks) << k;
    batch->in_two_runs |=
        (uint64_t)f8_bits(WITS_FOR_BACKEND(cells_around)(&pass->cells, centre, range, batch->runs + k, SCANS_AT_ONCE))
        << k;
}

WITS_KERNEL_INLINE void WITS_FOR_BACKEND(scan_neighbours)(scan_batch* batch, const wits_crowd_pass* pass, int k) {
    WITS_FOR_BACKEND(advice) advice = {{f8_splat(0), f8_splat(0)}, f8_splat(FLT_MAX)};
    wits_vec2 point = {batch->x[k], batch->z[k]};
    float largest = wits_reach_near(pass, point);
    const int* starts = pass->cells.starts.items;
    int ends[4];
    for (int i = 0; batch->in_two_runs >> k & 1 && i < 4; i++) {
        ends[i] = starts[wits_float_bits(batch->runs[k + i * SCANS_AT_ONCE])];
    }
    if (batch->in_two_runs >> k & 1 && largest <= pass->usual_reach && ends[1] - ends[0] + ends[3] - ends[2] < 256) {
        WITS_FOR_BACKEND(scan_run)(batch, k, &pass->columns, ends[0], ends[1], &advice);
        WITS_FOR_BACKEND(scan_run)(batch, k, &pass->columns, ends[2], ends[3], &advice);
    } else {
        wits_runs runs = wits_cells_around(&pass->cells, (wits_vec2){batch->centre_x[k], batch->centre_z[k]},
                                           batch->sight[k] + largest);
        while (wits_runs_next(&pass->cells, &runs)) {
            wits_shorten_run(&runs, batch->bodies[k]);
            WITS_FOR_BACKEND(scan_run)(batch, k, &pass->columns, runs.begin, runs.end, &advice);
        }
    }
    v8_store(batch->advice[k], batch->advice[k] + 8, advice.avoidance);
    f8_store(batch->advice[k] + 16, advice.speed);
}

// Adds up the lanes of eight scans at once. Both sides react to each other's last steps, and easing damps that
// oscillation.
WITS_KERNEL_INLINE void WITS_FOR_BACKEND(end_scans)(scan_batch* batch, int k, float seconds) {
    void* scans[8];
    wits_f8 sums[6];
    for (int i = 0; i < 8; i++) {
        scans[i] = batch->advice[k + i];
    }
    for (int i = 0; i < 6; i++) {
        wits_f8 parts[4];
        f8_load_fields(scans, (size_t)i * sizeof(float[4]), parts);
        sums[i] = i < 4 ? f8_add(f8_add(parts[0], parts[1]), f8_add(parts[2], parts[3]))
                        : f8_min(f8_min(parts[0], parts[1]), f8_min(parts[2], parts[3]));
    }
    wits_f8 speed = f8_load(batch->speed + k);
    wits_v8 wanted =
        v8_clamp_length((wits_v8){f8_add(sums[0], sums[1]), f8_add(sums[2], sums[3])}, f8_add(speed, speed));
    wits_v8 eased = v8_load(batch->avoidance_x + k, batch->avoidance_z + k);
    eased = v8_add(eased, v8_scale(v8_sub(wanted, eased), f8_splat(seconds / (seconds + AVOIDANCE_EASING))));
    wits_f8 counts = f8_and(f8_less(f8_mul(f8_mul(speed, speed), f8_splat(1e-6f)), v8_dot(eased, eased)),
                            f8_less(f8_splat(0), speed));
    v8_store(batch->avoidance_x + k, batch->avoidance_z + k,
             (wits_v8){f8_and(eased.x, counts), f8_and(eased.z, counts)});
    f8_store(batch->speed + k, f8_min(sums[4], sums[5]));
}

WITS_KERNEL void WITS_FOR_BACKEND(run_scans)(scan_batch* batch, const wits_crowd_pass* given, int count) {
    const wits_crowd_pass pass = *given;
    batch->looking = batch->in_two_runs = 0;
    for (int k = 0; k < count; k += 8) {
        WITS_FOR_BACKEND(begin_scans)(batch, &pass, k);
    }
    WITS_EACH_BIT(k, ~batch->looking & UINT64_MAX >> (SCANS_AT_ONCE - (count + 7) / 8 * 8)) {
        v8_store(batch->advice[k], batch->advice[k] + 8, (wits_v8){f8_splat(0), f8_splat(0)});
        f8_store(batch->advice[k] + 16, f8_splat(FLT_MAX));
    }
    WITS_EACH_BIT(k, batch->looking) {
        WITS_FOR_BACKEND(scan_neighbours)(batch, &pass, k);
    }
    for (int k = 0; k < count; k += 8) {
        WITS_FOR_BACKEND(end_scans)(batch, k, pass.think_seconds);
    }
}
