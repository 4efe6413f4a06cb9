// The digest of a set of instances.
#include "chart/instances/instances.h"

// Values are hashed by what they mean, since a game may write any NaN, and any int for true.
static uint64_t hash_cells(uint64_t hash, const wits_instances* instances, int index) {
    const wits_program* program = &instances->chart->program;
    wits_frame frame = wits_columns_frame(&instances->columns, index);
    for (int i = 0; i < program->symbols.count; i++) {
        const wits_symbol* symbol = &program->symbols.items[i];
        for (int element = 0; symbol->reads && element < wits_symbol_cells(symbol); element++) {
            wits_cell cell = *wits_frame_cell(&frame, symbol->cell + element);
            wits_type type = symbol->is_wide ? WITS_INT : symbol->type;
            hash = wits_hash_int(hash, type == WITS_FLOAT && isnan(cell.f) ? -1
                                       : type == WITS_BOOL                 ? cell.i != 0
                                                                           : cell.i);
        }
    }
    for (int cell = instances->chart->first_own_cell; cell < program->starts.count; cell++) {
        hash = wits_hash_int(hash, wits_frame_cell(&frame, cell)->i);
    }
    return hash;
}

static uint64_t hash_timers(uint64_t hash, const wits_columns* columns, const wits_timer* timers, wits_index_range span,
                            int index) {
    for (int i = span.first; i < span.end; i++) {
        hash = wits_hash_int(hash, columns->deadlines[wits_column_at(columns, timers[i].number, index)]);
    }
    return hash;
}

// The timers of states that have been left mean nothing, so they are not hashed.
static uint64_t hash_region(uint64_t hash, const wits_instances* instances, int region, int index) {
    const wits_chart* chart = instances->chart;
    const wits_columns* columns = &instances->columns;
    int leaf = columns->leaves[wits_column_at(columns, region, index)];
    hash = wits_hash_int(hash, leaf);
    bool is_timed = leaf != WITS_NO_LEAF && wits_lifecycle_of(columns, index) == WITS_LIFECYCLE_RUNNING;
    for (int state = is_timed ? leaf : WITS_TOP; state != WITS_TOP; state = chart->states[state].parent) {
        hash = hash_timers(hash, columns, chart->timers.items, chart->states[state].timers, index);
    }
    return hash;
}

static uint64_t hash_outbox(uint64_t hash, const wits_send_queue* queue) {
    for (int i = 0; queue && i < queue->count; i++) {
        const wits_sent_event* sent = &queue->events[i];
        hash = wits_hash_int(wits_hash_int(wits_hash_int(hash, sent->due), sent->event), sent->id);
    }
    return hash;
}

uint64_t wits_instances_hash(const wits_instances* instances) {
    if (!instances) {
        return 0;
    }
    const wits_columns* columns = &instances->columns;
    uint64_t hash = wits_hash_int(0, instances->now);
    for (int index = 0; index < instances->slots.generations.count; index++) {
        hash = wits_hash_int(hash, instances->slots.generations.items[index]);
        if (!wits_slots_is_live(&instances->slots, index)) {
            continue;
        }
        hash = hash_cells(wits_hash_int(hash, columns->lifecycles[index]), instances, index);
        hash = columns->randoms ? wits_hash_int(hash, (int64_t)columns->randoms[index].state) : hash;
        hash = columns->send_queues ? hash_outbox(hash, columns->send_queues[index]) : hash;
        hash = hash_timers(hash, columns, instances->chart->clocks.items,
                           (wits_index_range){0, instances->chart->clocks.count}, index);
        for (int region = 0; region < wits_chart_needs(instances->chart, WITS_REGIONS); region++) {
            hash = hash_region(hash, instances, region, index);
        }
    }
    return hash;
}
