// The SIMD kernel of local avoidance, which scans one body's neighbours eight at a time.

// The sideways velocity that would clear each neighbour by the time of closest approach. This is the correction of
// ORCA (van den Berg and others 2011), summed over the neighbours rather than solved for; contacts settle the rest.
WITS_KERNEL_INLINE void WITS_FOR_BACKEND(add_avoidance)(const neighbour_scan* self, const wits_body_columns* columns,
                                                        int first, wits_f8 dx, wits_f8 dz, wits_f8 is_seen,
                                                        wits_f8 avoidance[2]) {
    wits_f8 zero = f8_splat(0);
    wits_f8 vx = f8_load(columns->velocity_x + first);
    wits_f8 vz = f8_load(columns->velocity_z + first);
    wits_f8 wx = f8_sub(f8_splat(self->preferred.x), vx);
    wits_f8 wz = f8_sub(f8_splat(self->preferred.z), vz);
    wits_f8 w2 = f8_add(f8_mul(wx, wx), f8_mul(wz, wz));
    wits_f8 along = f8_add(f8_mul(wx, dx), f8_mul(wz, dz));
    wits_f8 across = f8_sub(f8_mul(wx, dz), f8_mul(wz, dx));
    wits_f8 room = f8_mul(f8_add(f8_load(columns->radius + first), f8_splat(self->radius)), f8_splat(PASSING_ROOM));
    wits_f8 is_soon = f8_and(f8_less(zero, along), f8_less(along, f8_mul(w2, f8_splat(self->horizon))));
    wits_f8 is_threat =
        f8_and(f8_and(is_seen, is_soon), f8_less(f8_mul(across, across), f8_mul(f8_mul(room, room), w2)));
    if (!f8_bits(is_threat)) {
        return;
    }
    wits_f8 per_w = f8_div(f8_splat(1), f8_sqrt(w2));
    wits_f8 miss = f8_mul(across, per_w);
    wits_f8 time = f8_max(f8_mul(f8_mul(along, per_w), per_w), f8_splat(LEAST_COLLISION_TIME));
    // Agents that meet head-on keep to their right, unless they are well to the left already.
    wits_f8 is_oncoming =
        f8_less(f8_add(f8_mul(vx, f8_splat(self->preferred.x)), f8_mul(vz, f8_splat(self->preferred.z))), zero);
    wits_f8 goes_right = f8_less_equal(miss, f8_and(f8_mul(room, f8_splat(KEEP_RIGHT)), is_oncoming));
    wits_f8 shift = f8_add(miss, f8_select(goes_right, room, f8_sub(zero, room)));
    wits_f8 factor = f8_div(f8_mul(shift, per_w), time);
    avoidance[0] = f8_sub(avoidance[0], f8_and(f8_mul(wz, factor), is_threat));
    avoidance[1] = f8_add(avoidance[1], f8_and(f8_mul(wx, factor), is_threat));
}

// The speed that keeps a steady time behind each higher-ranked neighbour in the way, as in the collision-free speed
// model (Tordeux and others 2016). Nobody waits for a lower rank, so some agent always moves on.
WITS_KERNEL_INLINE wits_f8 WITS_FOR_BACKEND(limit_speed)(const neighbour_scan* self, const wits_body_columns* columns,
                                                         int first, wits_f8 dx, wits_f8 dz, wits_f8 is_seen,
                                                         wits_f8 speed) {
    wits_f8 zero = f8_splat(0);
    wits_f8 hx = f8_splat(self->heading.x);
    wits_f8 hz = f8_splat(self->heading.z);
    wits_f8 along = f8_add(f8_mul(hx, dx), f8_mul(hz, dz));
    wits_f8 across = f8_sub(f8_mul(hx, dz), f8_mul(hz, dx));
    wits_f8 radii = f8_add(f8_load(columns->radius + first), f8_splat(self->radius));
    wits_f8 lane = f8_mul(radii, f8_splat(LANE_WIDTH));
    wits_f8 is_ahead = f8_and(f8_less(zero, along), f8_less(f8_mul(across, across), f8_mul(lane, lane)));
    wits_f8 goes_first = f8_int_less(f8_splat(columns->rank_bits[self->body]), f8_load(columns->rank_bits + first));
    wits_f8 its_speed =
        f8_add(f8_mul(f8_load(columns->velocity_x + first), hx), f8_mul(f8_load(columns->velocity_z + first), hz));
    wits_f8 gap = f8_sub(along, f8_mul(radii, f8_splat(QUEUE_ROOM)));
    wits_f8 limit = f8_add(f8_max(its_speed, zero), f8_mul(gap, f8_splat(1 / QUEUE_TIME)));
    return f8_select(f8_and(f8_and(is_ahead, goes_first), is_seen), f8_min(limit, speed), speed);
}

WITS_KERNEL_INLINE float WITS_FOR_BACKEND(least)(wits_f8 lanes) {
    float parts[8];
    f8_store(parts, lanes);
    return wits_minf(wits_minf(wits_minf(parts[0], parts[4]), wits_minf(parts[1], parts[5])),
                     wits_minf(wits_minf(parts[2], parts[6]), wits_minf(parts[3], parts[7])));
}

WITS_KERNEL_INLINE float WITS_FOR_BACKEND(total)(wits_f8 lanes) {
    float parts[8];
    f8_store(parts, lanes);
    return ((parts[0] + parts[1]) + (parts[2] + parts[3])) + ((parts[4] + parts[5]) + (parts[6] + parts[7]));
}

// Lists the body's contacts, lowers its top speed, and returns its avoidance velocity.
WITS_KERNEL wits_vec2 WITS_FOR_BACKEND(scan_neighbours)(const wits_crowd* crowd, neighbour_scan* self) {
    static const float lane_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const wits_body_columns* columns = &crowd->columns;
    wits_f8 x = f8_splat(self->point.x);
    wits_f8 z = f8_splat(self->point.z);
    wits_f8 avoidance[2] = {f8_splat(0), f8_splat(0)};
    wits_f8 speed = f8_splat(self->top_speed);
    for (wits_runs runs = wits_cells_around(&crowd->cells, self->point, self->sight);
         wits_runs_next(&crowd->cells, &runs);) {
        shorten_run(&runs, self->body);
        for (int first = runs.begin; first < runs.end; first += 8) {
            wits_f8 is_in_run = f8_less(f8_load(lane_numbers), f8_splat((float)(runs.end - first)));
            if (crowd->floor_separation > 0) {
                wits_f8 dy = f8_sub(f8_load(columns->y + first), f8_splat(columns->y[self->body]));
                is_in_run = f8_and(
                    is_in_run, f8_less(f8_mul(dy, dy), f8_splat(crowd->floor_separation * crowd->floor_separation)));
            }
            wits_f8 dx = f8_sub(f8_load(columns->x + first), x);
            wits_f8 dz = f8_sub(f8_load(columns->z + first), z);
            wits_f8 squared = f8_add(f8_mul(dx, dx), f8_mul(dz, dz));
            wits_f8 reach = f8_add(f8_load(columns->reach + first), f8_splat(self->reach));
            unsigned touched = f8_bits(f8_and(f8_less(squared, f8_mul(reach, reach)), is_in_run));
            unsigned own_lane = (unsigned)(self->body - first);
            for (touched &= own_lane < 8 ? ~(1U << own_lane) : ~0U; touched; touched &= touched - 1) {
                note_contact(self, columns, first + wits_lowest_bit(touched));
            }
            if (self->horizon > 0) {
                wits_f8 is_seen = f8_and(f8_less(squared, f8_splat(self->sight * self->sight)), is_in_run);
                if (crowd->custom_priority_count > 0) {
                    wits_f8 own = f8_splat(columns->priority[self->body]);
                    is_seen = f8_and(is_seen, f8_less_equal(own, f8_load(columns->priority + first)));
                }
                WITS_FOR_BACKEND(add_avoidance)(self, columns, first, dx, dz, is_seen, avoidance);
                speed = WITS_FOR_BACKEND(limit_speed)(self, columns, first, dx, dz, is_seen, speed);
            }
        }
    }
    self->top_speed = wits_maxf(WITS_FOR_BACKEND(least)(speed), 0);
    return (wits_vec2){WITS_FOR_BACKEND(total)(avoidance[0]), WITS_FOR_BACKEND(total)(avoidance[1])};
}
