// The fields of one instance, listed once for saving, loading and hashing.
#include "chart/save/saved.h"

#include "base/hash.h"

typedef enum due_kind {
    DUE_LONG_AGO,
    DUE_NEVER,
    DUE_AT_TIME,
} due_kind;

static void serialize_deadline(wits_serializer* stream, wits_time* due) {
    uint8_t kind = *due == WITS_LONG_AGO ? DUE_LONG_AGO : *due == WITS_NEVER ? DUE_NEVER : DUE_AT_TIME;
    wits_serialize_byte(stream, &kind, DUE_AT_TIME);
    if (kind == DUE_AT_TIME) {
        wits_serialize_i64(stream, due, -INT64_MAX / 4 * 3, INT64_MAX / 4 * 3);
    } else if (wits_is_reading(stream)) {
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
        serialize_deadline(stream, &sent->due);
        wits_serialize_int(stream, &sent->event, 0, wits_chart_count(chart, WITS_EVENT) - 1);
        wits_serialize_int(stream, &sent->id, -1, chart->send_ids.list.count - 1);
    }
}

void wits_serialize_instance_blocks(wits_serializer* stream, wits_instances* instances, int index) {
    const wits_columns* columns = &instances->columns;
    // A failure's text names a file, whose path differs between machines, so it is not hashed.
    if (wits_lifecycle_of(columns, index) == WITS_LIFECYCLE_FAILED && !wits_is_hashing(stream) &&
        wits_serializer_require(stream, columns->failures != NULL, "an instance has failed that cannot") &&
        columns->failures) {
        serialize_failure(stream, instances->chart, &columns->failures[index]);
    }
    if (columns->send_queues) {
        serialize_send_queue(stream, instances->chart, &columns->send_queues[index]);
    }
}

static void serialize_leaves(wits_serializer* stream, wits_instances* instances, int index) {
    const wits_chart* chart = instances->chart;
    for (int region = 0; region < wits_chart_needs(chart, WITS_REGIONS); region++) {
        uint16_t* stored = &instances->columns.leaves[wits_column_at(&instances->columns, region, index)];
        int leaf = *stored == WITS_NO_LEAF ? -1 : *stored;
        wits_serialize_int(stream, &leaf, -1, chart->states[WITS_TOP].end - 1);
        if (wits_is_reading(stream)) {
            *stored = leaf < 0 ? WITS_NO_LEAF : (uint16_t)leaf;
        }
    }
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

// A polynomial hash. It is weak alone, but the serializer mixes the result.
static uint64_t fold_cell(uint64_t hash, int32_t bits) {
    return (hash + (uint32_t)bits) * WITS_GOLDEN;
}

// Equal values must hash alike, though NaNs differ between machines and a game may write any int for true. Cells are
// most of an instance, so they are folded here and reach the serializer as one value.
static uint64_t hash_of_cells(const wits_program* program, wits_frame frame) {
    uint64_t hash = 0;
    int cell = 0;
    for (int i = 0; i < program->symbols.count; i++) {
        const wits_symbol* symbol = &program->symbols.items[i];
        if (!symbol->reads || symbol->is_wide || symbol->type == WITS_INT) {
            continue;
        }
        for (; cell < symbol->cell; cell++) {
            hash = fold_cell(hash, wits_frame_cell(&frame, cell)->i);
        }
        for (int end = cell + wits_symbol_values(symbol); cell < end; cell++) {
            wits_cell value = *wits_frame_cell(&frame, cell);
            hash = fold_cell(hash, symbol->type == WITS_BOOL ? value.i != 0 : isnan(value.f) ? -1 : value.i);
        }
    }
    for (; cell < program->starts.count; cell++) {
        hash = fold_cell(hash, wits_frame_cell(&frame, cell)->i);
    }
    return hash;
}

static void serialize_cells(wits_serializer* stream, wits_instances* instances, int index) {
    const wits_program* program = &instances->chart->program;
    wits_frame frame = wits_columns_frame(&instances->columns, index);
    if (wits_is_hashing(stream)) {
        wits_serialize_bits(stream, &(uint64_t){hash_of_cells(program, frame)});
        return;
    }
    int next = 0;
    for (int i = 0; stream->version == 1 && i < program->symbols.count; i++) {
        const wits_symbol* symbol = &program->symbols.items[i];
        if (symbol->is_wide) {
            serialize_cell_span(stream, &frame, next, symbol->cell);
            read_narrow_values(stream, &frame, symbol);
            next = symbol->cell + wits_symbol_cells(symbol);
        }
    }
    serialize_cell_span(stream, &frame, next, program->starts.count);
}

// Passing an instance through an executor derives its next deadline and its poll bits, which a save does not hold.
static void finish_reading_instance(wits_serializer* stream, wits_instances* instances, int index, bool is_unsettled) {
    const char* fault = stream->status ? NULL : wits_instance_validate_state(instances, index);
    if (wits_serializer_require(stream, !fault, fault)) {
        wits_executor* executor = &instances->executors[0];
        const wits_run* run = wits_executor_load(executor, index, &instances->log);
        executor->is_unsettled = is_unsettled || run->lifecycle == WITS_LIFECYCLE_NEW;
        wits_executor_store(executor);
    }
}

void wits_serialize_instance(wits_serializer* stream, wits_instances* instances, int index) {
    const wits_columns* columns = &instances->columns;
    int lifecycle = (int)wits_lifecycle_of(columns, index);
    bool is_paused = columns->lifecycles[index] & WITS_IS_PAUSED;
    bool is_unsettled = wits_is_unsettled(columns, index); // It says only where a step must look.
    wits_serialize_int(stream, &lifecycle, WITS_LIFECYCLE_NEW, WITS_LIFECYCLE_FAILED);
    wits_serialize_bool(stream, &is_paused);
    WITS_UNHASHED(stream, wits_serialize_bool(stream, &is_unsettled));
    if (wits_is_reading(stream)) {
        columns->lifecycles[index] = (uint8_t)(lifecycle | (is_paused ? WITS_IS_PAUSED : 0));
    }
    serialize_leaves(stream, instances, index);
    serialize_cells(stream, instances, index);
    for (int timer = 0; timer < wits_timer_count(instances->chart); timer++) {
        serialize_deadline(stream, &columns->deadlines[wits_column_at(columns, timer, index)]);
    }
    if (columns->randoms) {
        wits_serialize_bits(stream, &columns->randoms[index].state);
    }
    wits_serialize_instance_blocks(stream, instances, index);
    if (wits_is_reading(stream)) {
        finish_reading_instance(stream, instances, index, is_unsettled);
    }
}
