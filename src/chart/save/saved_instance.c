// The fields of one instance.
#include "chart/save/saved.h"

typedef enum due_kind {
    DUE_LONG_AGO,
    DUE_NEVER,
    DUE_AT_TIME,
} due_kind;

static void serialize_due(wits_serializer* stream, wits_time* due) {
    uint8_t kind = *due == WITS_LONG_AGO ? DUE_LONG_AGO : *due == WITS_NEVER ? DUE_NEVER : DUE_AT_TIME;
    wits_serialize_byte(stream, &kind, DUE_AT_TIME);
    if (kind == DUE_AT_TIME) {
        wits_serialize_i64(stream, due, -INT64_MAX / 4 * 3, INT64_MAX / 4 * 3);
    } else {
        *due = kind == DUE_NEVER ? WITS_NEVER : WITS_LONG_AGO;
    }
}

static void serialize_failure(wits_serializer* stream, const wits_chart* chart, wits_failure** failure) {
    wits_failure head = *failure ? **failure : (wits_failure){0};
    const char* message = *failure ? (*failure)->message : "the reason was lost for lack of memory";
    wits_serialize_source(stream, &head.source);
    wits_serialize_int(stream, &head.unentered.first, WITS_NONE, WITS_MAX_STATES);
    wits_serialize_int(stream, &head.unentered.end, WITS_NONE, WITS_MAX_STATES);
    wits_serialize_name(stream, &message);
    if (!wits_is_reading(stream) || stream->status) {
        return;
    }
    int file = head.source.file ? wits_names_find(&chart->texts, head.source.file, strlen(head.source.file)) : -1;
    head.source.file = file < 0 ? NULL : chart->texts.list.items[file];
    *failure = wits_allocate(stream->allocator, sizeof head + strlen(message) + 1, 1);
    if (wits_serializer_had_memory(stream, *failure != NULL)) {
        **failure = head;
        memcpy((*failure)->message, message, strlen(message) + 1);
    }
}

static void serialize_send_queue(wits_serializer* stream, const wits_chart* chart, wits_send_queue** queue) {
    int count = *queue ? (*queue)->count : 0;
    wits_serialize_count(stream, &count, WITS_MAX_SENT);
    if (wits_is_reading(stream) && count > 0) {
        *queue = wits_allocate(stream->allocator, sizeof **queue + (size_t)count * sizeof(wits_sent_event), 1);
        if (!wits_serializer_had_memory(stream, *queue != NULL)) {
            return;
        }
        (*queue)->count = (*queue)->capacity = count;
    }
    for (int i = 0; *queue && i < count; i++) {
        wits_sent_event* sent = &(*queue)->events[i];
        serialize_due(stream, &sent->due);
        wits_serialize_int(stream, &sent->event, 0, wits_chart_count(chart, WITS_EVENT) - 1);
        wits_serialize_int(stream, &sent->id, -1, chart->send_ids.list.count - 1);
    }
}

void wits_serialize_instance_blocks(wits_serializer* stream, wits_instances* instances, int index) {
    const wits_columns* columns = &instances->columns;
    if (wits_lifecycle_of(columns, index) == WITS_LIFECYCLE_FAILED &&
        wits_serializer_require(stream, columns->failures != NULL, "an instance has failed that cannot") &&
        columns->failures) {
        serialize_failure(stream, instances->chart, &columns->failures[index]);
    }
    if (columns->send_queues) {
        serialize_send_queue(stream, instances->chart, &columns->send_queues[index]);
    }
}

// Counts the leaves within a state that is active, or gives a negative number if they are not all that it needs.
static int count_leaves_within(const wits_instances* instances, int index, int state) {
    const wits_chart* chart = instances->chart;
    const wits_columns* columns = &instances->columns;
    if (state != WITS_TOP && wits_is_leaf(chart, state)) {
        return 1;
    }
    int count = 0;
    bool is_parallel = state != WITS_TOP && chart->states[state].kind == WITS_STATE_PARALLEL;
    WITS_EACH_CHILD(child, chart, state) {
        bool is_in = wits_columns_is_in(columns, chart, index, child);
        int within = is_in ? count_leaves_within(instances, index, child) : is_parallel ? -1 : 0;
        if (within < 0) {
            return -1;
        }
        count += within;
    }
    return count > 0 ? count : -1;
}

static void serialize_leaves(wits_serializer* stream, wits_instances* instances, int index) {
    const wits_chart* chart = instances->chart;
    int count = 0;
    for (int region = 0; region < wits_chart_needs(chart, WITS_REGIONS); region++) {
        uint16_t* kept = &instances->columns.leaves[wits_column_at(&instances->columns, region, index)];
        int leaf = *kept == WITS_NO_LEAF ? -1 : *kept;
        wits_serialize_int(stream, &leaf, -1, chart->states[WITS_TOP].end - 1);
        bool is_sound = leaf < 0 || (wits_is_leaf(chart, leaf) && !wits_is_history(chart, leaf) &&
                                     chart->states[leaf].holds[WITS_REGIONS].first == region);
        *kept = leaf >= 0 && is_sound ? (uint16_t)leaf : WITS_NO_LEAF;
        count += leaf >= 0;
    }
    wits_lifecycle lifecycle = wits_lifecycle_of(&instances->columns, index);
    if (wits_is_reading(stream) &&
        (count > 0 || (lifecycle != WITS_LIFECYCLE_NEW && lifecycle != WITS_LIFECYCLE_FAILED))) {
        wits_serializer_require(
            stream, lifecycle != WITS_LIFECYCLE_NEW && count_leaves_within(instances, index, WITS_TOP) == count,
            "an instance's states cannot be active together");
    }
}

static bool is_memory_sound(const wits_chart* chart, const wits_frame* frame, int history) {
    int holder = chart->states[history].parent;
    int first = chart->states[history].history_cell;
    for (int i = 0; i < wits_history_size(chart, history) && wits_frame_cell(frame, first + i)->i != WITS_NONE; i++) {
        int state = wits_frame_cell(frame, first + i)->i;
        if (!wits_is_within(chart, state, holder) || wits_is_history(chart, state)) {
            return false;
        }
        for (int k = 0; k < i; k++) {
            if (!wits_are_in_different_regions(chart, state, wits_frame_cell(frame, first + k)->i)) {
                return false;
            }
        }
    }
    return true;
}

// Format 1 holds one cell, of the symbol's type, for each wide value.
static void read_narrow_values(wits_serializer* stream, const wits_frame* frame, const wits_symbol* symbol) {
    for (int i = 0; i < wits_symbol_values(symbol); i++) {
        wits_cell cell = {0};
        wits_serialize_cell(stream, &cell);
        wits_frame_put(frame, symbol, i,
                       symbol->type == WITS_FLOAT ? wits_widen(cell.f) : wits_cell_number(cell, symbol->type));
    }
}

static void serialize_cell_span(wits_serializer* stream, const wits_frame* frame, int first, int end) {
    for (int cell = first; cell < end; cell++) {
        wits_serialize_cell(stream, wits_frame_cell(frame, cell));
    }
}

static void serialize_cells(wits_serializer* stream, wits_instances* instances, int index) {
    const wits_chart* chart = instances->chart;
    wits_frame frame = wits_columns_frame(&instances->columns, index);
    int next = 0;
    for (int i = 0; stream->version == 1 && i < chart->program.symbols.count; i++) {
        const wits_symbol* symbol = &chart->program.symbols.items[i];
        if (symbol->is_wide) {
            serialize_cell_span(stream, &frame, next, symbol->cell);
            read_narrow_values(stream, &frame, symbol);
            next = symbol->cell + wits_symbol_cells(symbol);
        }
    }
    serialize_cell_span(stream, &frame, next, chart->program.starts.count);
    for (int state = 0; wits_is_reading(stream) && chart->has_history && state < chart->states[WITS_TOP].end; state++) {
        wits_serializer_require(stream, !wits_is_history(chart, state) || is_memory_sound(chart, &frame, state),
                                "a history recalls what it cannot");
    }
}

void wits_serialize_instance(wits_serializer* stream, wits_instances* instances, int index) {
    const wits_columns* columns = &instances->columns;
    int lifecycle = (int)wits_lifecycle_of(columns, index);
    bool is_paused = columns->lifecycles[index] & WITS_IS_PAUSED;
    bool is_unsettled = columns->unsettled[index / WITS_WORD_BITS] & wits_bit_of(index);
    wits_serialize_int(stream, &lifecycle, WITS_LIFECYCLE_NEW, WITS_LIFECYCLE_FAILED);
    wits_serialize_bool(stream, &is_paused);
    wits_serialize_bool(stream, &is_unsettled);
    columns->lifecycles[index] = (uint8_t)(lifecycle | (is_paused ? WITS_IS_PAUSED : 0));
    serialize_leaves(stream, instances, index);
    serialize_cells(stream, instances, index);
    for (int timer = 0; timer < wits_timer_count(instances->chart); timer++) {
        serialize_due(stream, &columns->deadlines[wits_column_at(columns, timer, index)]);
    }
    if (columns->randoms) {
        wits_serialize_bits(stream, &columns->randoms[index].state);
    }
    wits_serialize_instance_blocks(stream, instances, index);
    if (wits_is_reading(stream) && !stream->status) {
        wits_executor* executor = &instances->executors[0];
        wits_executor_load(executor, index, &instances->log);
        executor->is_unsettled = is_unsettled || lifecycle == WITS_LIFECYCLE_NEW;
        wits_executor_store(executor);
    }
}
