// The SIMD kernels that copy a batch of agents to the pass's columns, and that find where their steps end.

// Returns the lanes that may step out of their clearance.
WITS_KERNEL uint64_t WITS_FOR_BACKEND(fill_columns)(const agent_batch* batch) {
    uint64_t near_edge = 0;
    const wits_steering_batch* lanes = &batch->steering;
    const wits_body_columns columns = batch->crowd->pass.columns;
    for (int i = 0, at = batch->first; i < batch->count; i += 8, at += 8) {
        v8_store(columns.x + at, columns.z + at, v8_load(lanes->x + i, lanes->z + i));
        f8_store(columns.y + at, f8_load(lanes->y + i));
        v8_store(columns.velocity_x + at, columns.velocity_z + at,
                 v8_load(lanes->velocity_x + i, lanes->velocity_z + i));
        f8_store(columns.radius + at, f8_load(lanes->radius + i));
        f8_store(columns.reach + at, f8_add(f8_load(lanes->radius + i), f8_load(lanes->max_step + i)));
        v8_store(columns.preferred_x + at, columns.preferred_z + at, (wits_v8){f8_splat(0), f8_splat(0)});
        near_edge |= (uint64_t)f8_bits(f8_less(f8_load(lanes->clearance + i), f8_load(lanes->max_step + i))) << i;
    }
    return near_edge;
}

WITS_KERNEL void WITS_FOR_BACKEND(end_steps)(agent_batch* batch) {
    const wits_steering_batch* lanes = &batch->steering;
    const wits_body_columns columns = batch->crowd->pass.columns;
    batch->clear = batch->near_end = 0;
    for (int i = 0; (i = wits_steering_next_eight(lanes, i)) < WITS_STEERING_LANES; i += 8) {
        int at = batch->first + i;
        wits_v8 start = v8_load(lanes->x + i, lanes->z + i);
        wits_v8 step = v8_load(lanes->step_x + i, lanes->step_z + i);
        wits_v8 end = v8_add(start, step);
        wits_f8 clearance = f8_sub(f8_load(lanes->clearance + i), v8_manhattan_length(v8_sub(end, start)));
        wits_f8 grain = f8_mul(v8_manhattan_length(start), f8_splat(0x1p-23f));
        wits_f8 is_clear = f8_and(f8_less(f8_splat(0), clearance), f8_less(grain, f8_load(lanes->most_grain + i)));
        v8_store(batch->end_x + i, batch->end_z + i, v8_select(is_clear, end, start));
        f8_store(batch->end_clearance + i, clearance);
        batch->clear |= (uint64_t)f8_bits(is_clear) << i;
        wits_f8 last_steps = f8_add(f8_mul(v8_manhattan_length(step), f8_splat(2)),
                                    f8_mul(f8_load(lanes->radius + i), f8_splat(1.0f / 16)));
        batch->near_end |= (uint64_t)f8_bits(f8_less_equal(
                               f8_sub(f8_load(lanes->remaining + i), f8_load(lanes->stops_short + i)), last_steps))
                           << i;
        wits_f8 is_steered = f8_mask((unsigned)(lanes->steered >> i));
        f8_store(columns.preferred_x + at, f8_and(f8_load(lanes->ahead_x + i), is_steered));
        f8_store(columns.preferred_z + at, f8_and(f8_load(lanes->ahead_z + i), is_steered));
        f8_store(columns.remaining + at, f8_load(lanes->remaining + i));
    }
}
