// The SIMD kernel that finds which bodies can touch, eight at a time.

// The bodies from `first` on that a body can touch, as bits. They may be past the end of their run.
WITS_KERNEL_INLINE unsigned WITS_FOR_BACKEND(touched_from)(const wits_body_columns* columns, float floor_separation,
                                                           int body, int first) {
    wits_v8 apart = v8_sub(v8_load(columns->x + first, columns->z + first),
                           v8_splat((wits_vec2){columns->x[body], columns->z[body]}));
    wits_f8 reach = f8_add(f8_load(columns->reach + first), f8_splat(columns->reach[body]));
    wits_f8 is_near = f8_less(v8_dot(apart, apart), f8_mul(reach, reach));
    if (floor_separation > 0) {
        wits_f8 rise = f8_sub(f8_load(columns->y + first), f8_splat(columns->y[body]));
        is_near = f8_and(is_near, f8_less(f8_mul(rise, rise), f8_splat(floor_separation * floor_separation)));
    }
    return f8_bits(is_near);
}

// The same for up to 32 bodies of a run.
WITS_KERNEL_INLINE uint32_t WITS_FOR_BACKEND(touched_in)(const wits_body_columns* columns, float floor_separation,
                                                         int body, int first, int count) {
    uint64_t touched = WITS_FOR_BACKEND(touched_from)(columns, floor_separation, body, first);
    for (int i = 8; i < count; i += 8) {
        touched |= (uint64_t)WITS_FOR_BACKEND(touched_from)(columns, floor_separation, body, first + i) << i;
    }
    return (uint32_t)(touched & ((UINT64_C(1) << count) - 1));
}

WITS_KERNEL int WITS_FOR_BACKEND(list_by_runs)(const wits_crowd* crowd, int body, body_pair* pairs) {
    const wits_crowd_pass* pass = &crowd->pass;
    nearest_bodies nearest;
    nearest.count = nearest.farthest = 0;
    wits_vec2 point = wits_body_point(pass, body);
    wits_runs runs = wits_cells_around(&pass->cells, point, wits_contact_range(pass, point, pass->columns.reach[body]));
    while (point.x != WITS_OUT_OF_REACH && wits_runs_next(&pass->cells, &runs)) {
        wits_shorten_run(&runs, body);
        for (int first = runs.begin; first < runs.end; first += 32) {
            uint32_t touched = WITS_FOR_BACKEND(touched_in)(&pass->columns, crowd->floor_separation, body, first,
                                                            wits_mini(runs.end - first, 32));
            for (; touched; touched &= touched - 1) {
                keep_if_near(&nearest, pass, body, first + wits_lowest_bit(touched));
            }
        }
    }
    for (int i = 0; i < nearest.count; i++) {
        pairs[i] = (body_pair){body, nearest.bodies[i]};
    }
    return nearest.count;
}

// Where each of eight bodies looks in the cells' `starts`, if its search is of the usual size and has two runs at most.
// Returns the bodies for which that is so.
WITS_KERNEL_INLINE unsigned WITS_FOR_BACKEND(find_runs)(const wits_crowd_pass* pass, int body, float* corners) {
    wits_v8 point = v8_load(pass->columns.x + body, pass->columns.z + body);
    wits_f8 reach = f8_load(pass->columns.reach + body);
    wits_f8 usual = f8_splat(pass->usual_reach);
    wits_f8 is_small =
        WITS_FOR_BACKEND(cells_around)(&pass->cells, point, f8_add(reach, usual), corners, BODIES_AT_ONCE);
    return f8_bits(
        f8_and(is_small, f8_and(f8_less_equal(reach, usual), f8_less(point.x, f8_splat(WITS_OUT_OF_REACH)))));
}

// Finds what each body of a batch touches in its two runs. Returns the bodies that need a wider search.
WITS_KERNEL_INLINE uint64_t WITS_FOR_BACKEND(scan_runs)(const wits_crowd_pass* pass, float separation, int first,
                                                        int count, run_scan* scan) {
    float corners[4 * BODIES_AT_ONCE];
    uint64_t usual = 0;
    for (int i = 0; i < count; i += 8) {
        usual |= (uint64_t)WITS_FOR_BACKEND(find_runs)(pass, first + i, corners + i) << i;
    }
    for (int i = 0; pass->longest_reach > pass->usual_reach && i < count; i++) {
        usual &= ~((uint64_t)(wits_coarse_map_at(&pass->map, wits_body_point(pass, first + i)) > 0) << i);
    }
    uint64_t all = UINT64_MAX >> (BODIES_AT_ONCE - count);
    uint64_t touching = 0;
    WITS_EACH_BIT(i, usual & all) {
        const int* starts = pass->cells.starts.items;
        int begins[] = {starts[wits_float_bits(corners[i])], starts[wits_float_bits(corners[i + 2 * BODIES_AT_ONCE])]};
        int counts[] = {starts[wits_float_bits(corners[i + BODIES_AT_ONCE])] - begins[0],
                        starts[wits_float_bits(corners[i + 3 * BODIES_AT_ONCE])] - begins[1]};
        if ((counts[0] | counts[1]) >= 32) {
            usual &= ~(UINT64_C(1) << i);
            continue;
        }
        scan->begins[i][0] = begins[0];
        scan->begins[i][1] = begins[1];
        scan->touched[i] =
            WITS_FOR_BACKEND(touched_in)(&pass->columns, separation, first + i, begins[0], counts[0]) |
            (uint64_t)WITS_FOR_BACKEND(touched_in)(&pass->columns, separation, first + i, begins[1], counts[1]) << 32;
        // Each body has found itself.
        touching |= (uint64_t)((scan->touched[i] & (scan->touched[i] - 1)) != 0) << i;
    }
    scan->touching = touching;
    return all & ~usual;
}

// Writes at most WITS_MOST_CONTACTS pairs for each body, and then a few spare ones. Returns how many count.
WITS_KERNEL int WITS_FOR_BACKEND(list_pairs)(const wits_crowd* crowd, int first, int end, body_pair* pairs) {
    const wits_crowd_pass pass = crowd->pass;
    run_scan scan;
    uint64_t wide = crowd->floor_separation > 0
                        ? WITS_FOR_BACKEND(scan_runs)(&pass, crowd->floor_separation, first, end - first, &scan)
                        : WITS_FOR_BACKEND(scan_runs)(&pass, 0, first, end - first, &scan);
    int count = 0;
    WITS_EACH_BIT(i, wide | scan.touching) {
        int added = wide >> i & 1 ? INT32_MAX : list_touched(first + i, scan.begins[i], scan.touched[i], pairs + count);
        count += added <= WITS_MOST_CONTACTS ? added : WITS_FOR_BACKEND(list_by_runs)(crowd, first + i, pairs + count);
    }
    return count;
}
