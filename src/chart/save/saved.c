// Saving, loading and hashing a set of instances.
#include "chart/save/saved.h"

#include "base/serialize/save.h"
#include "chart/instances/recent_transitions.h"
#include "chart/source_codec.h"

typedef struct column_snapshot {
    wits_serializer* stream;
    size_t capacity, count; // In instances.
} column_snapshot;

static void* snapshot_columns(void* context, wits_column_group group) {
    const column_snapshot* snapshot = context;
    size_t stride = snapshot->capacity / WITS_WORD_BITS * (size_t)group.items_per_word;
    size_t used = (snapshot->count * (size_t)group.items_per_word + WITS_WORD_BITS - 1) / WITS_WORD_BITS;
    for (size_t i = 0; group.items && !group.owns_memory && i < (size_t)group.count; i++) {
        wits_serialize_bytes(snapshot->stream, (char*)group.items + i * stride * group.item_size,
                             used * group.item_size);
    }
    return group.items;
}

// A snapshot copies the columns as they lie in memory, and then the blocks that they point to.
static void snapshot_instances(wits_serializer* stream, wits_instances* instances) {
    wits_columns columns = instances->columns;
    int count = instances->slots.generations.count;
    wits_columns_visit(&columns, instances->chart, snapshot_columns,
                       &(column_snapshot){stream, (size_t)columns.capacity, (size_t)count});
    for (int index = 0; index < count; index++) {
        if (columns.send_queues || wits_lifecycle_of(&columns, index) == WITS_LIFECYCLE_FAILED) {
            wits_serialize_instance_blocks(stream, instances, index);
        }
    }
}

// The seed acts only through the instances' random streams, and the tick only stamps reports, so neither is hashed.
static void serialize_instances(wits_serializer* stream, wits_instances* instances) {
    WITS_UNHASHED(stream, wits_serialize_bits(stream, &instances->seed));
    wits_serialize_i64(stream, &instances->now, 0, INT64_MAX / 2);
    WITS_UNHASHED(stream, wits_serialize_u32(stream, &instances->tick));
    wits_serialize_cell(stream, &instances->last_token);
    wits_serialize_slots(stream, &instances->slots, WITS_MAX_INSTANCES);
    int count = instances->slots.generations.count;
    if (!wits_serializer_had_memory(stream, wits_instances_make_room(instances, count - 1))) {
        instances->slots.generations.count = wits_is_reading(stream) ? 0 : count;
        return;
    }
    if (stream->is_raw) {
        snapshot_instances(stream, instances);
        return;
    }
    for (int index = 0; !stream->status && index < count; index++) {
        if (wits_is_reading(stream)) {
            wits_columns_reset(&instances->columns, instances->chart, index);
        }
        if (wits_slots_is_live(&instances->slots, index)) {
            wits_serialize_instance(stream, instances, index);
        } else if (wits_is_reading(stream)) {
            wits_columns_vacate(&instances->columns, &instances->allocator, index);
        }
    }
}

uint64_t wits_instances_hash(const wits_instances* instances) {
    if (!instances) {
        return 0;
    }
    wits_serializer stream = wits_serializer_hashing(0);
    serialize_instances(&stream, (wits_instances*)instances); // Hashing writes nothing.
    return wits_serializer_hash(&stream);
}

// Reports from before a reload are left out, since their numbers belong to a chart that the save does not hold.
static void write_untaken_reports(wits_serializer* stream, wits_instances* instances) {
    wits_log* log = &instances->log;
    int first = log->reports.count;
    while (first > 0 && log->reports.items[first - 1].kind != WITS_REPORT_RELOADED) {
        first--;
    }
    wits_log_seal(log);
    wits_serialize_count(stream, &(int){log->reports.count - first}, INT32_MAX);
    for (int i = first; i < log->reports.count; i++) {
        wits_write_report(stream, instances->chart, &log->reports.items[i]);
    }
}

void wits_write_instances(wits_serializer* stream, wits_instances* instances) {
    const wits_chart* chart = instances->chart;
    wits_serialize_name(stream, &(const char*){chart->title});
    wits_serialize_bits(stream, &(uint64_t){chart->fingerprint});
    wits_serialize_blob(stream, &(const void*){chart->encoded_source.bytes.items},
                        &(size_t){(size_t)chart->encoded_source.bytes.count});
    serialize_instances(stream, instances);
    write_untaken_reports(stream, instances);
}

wits_instances* wits_instances_like(wits_serializer* stream, const wits_instances* like, const wits_chart* chart) {
    wits_instances_options options = {sizeof options, &like->allocator, like->workers, like->seed,
                                      wits_recent_asked_reports(like)};
    wits_instances* made = stream->status ? NULL : wits_instances_create(chart, &options, NULL);
    wits_serializer_had_memory(stream, made != NULL);
    return made;
}

// The chart that the save was made with, if that is not the present one.
static wits_chart* read_saved_chart(wits_serializer* stream, const wits_chart* present, wits_fit fit) {
    const char* title = "";
    uint64_t fingerprint = 0;
    const void* encoded_source = NULL;
    size_t size = 0;
    wits_serialize_name(stream, &title);
    wits_serialize_bits(stream, &fingerprint);
    wits_serialize_blob(stream, &encoded_source, &size);
    if (stream->status || fingerprint == present->fingerprint) {
        return NULL;
    }
    if (strcmp(title, present->title) != 0) {
        wits_serializer_fail(stream, WITS_INVALID, "this %s is for the chart '%s', and not for '%s'", stream->name,
                             title, present->title);
    } else if (fit != WITS_FIT_EDITED) {
        wits_serializer_fail(stream, WITS_INVALID, "the chart '%s', or a param of it, has been edited since this %s",
                             title, stream->name);
    }
    return stream->status ? NULL : wits_chart_from_encoded_source(stream, encoded_source, size);
}

wits_instances* wits_read_instances(wits_serializer* stream, const wits_instances* like, wits_fit fit) {
    wits_chart* saved = read_saved_chart(stream, like->chart, fit);
    wits_instances* staged = wits_instances_like(stream, like, saved ? saved : like->chart);
    if (!staged) {
        wits_chart_destroy(saved);
        return NULL;
    }
    staged->saved_chart = saved;
    serialize_instances(stream, staged);
    int count = 0;
    wits_serialize_count(stream, &count, INT32_MAX);
    for (int i = 0; !stream->status && i < count; i++) {
        wits_read_report(stream, staged->chart, &staged->log);
    }
    return staged;
}

static void rebind_executors(wits_instances* instances) {
    for (int i = 0; i < instances->executor_count; i++) {
        instances->executors[i].instances = instances;
        instances->executors[i].run.allocator = &instances->allocator;
    }
}

void wits_instances_adopt(wits_instances* instances, wits_instances* staged) {
    if (staged->chart == instances->saved_chart) {
        WITS_SWAP(staged->saved_chart, instances->saved_chart); // A reload away from it ran out of memory.
    }
    WITS_SWAP(instances->is_owned, staged->is_owned);
    WITS_SWAP(instances->taken, staged->taken); // The taken reports stay, since the game may be reading them.
    WITS_SWAP(*instances, *staged);
    wits_recent_hand_over(staged, instances);
    rebind_executors(instances);
    rebind_executors(staged);
    WITS_ASSERT(!wits_instances_validate(instances));
}

wits_status wits_instances_save(wits_instances* instances, wits_buffer* save, wits_error* error) {
    wits_serializer stream = wits_save_begin(instances, WITS_SAVE_OF_INSTANCES, save, error);
    if (!stream.status) {
        wits_write_instances(&stream, instances);
    }
    return wits_serializer_end(&stream);
}

wits_status wits_instances_load(wits_instances* instances, const void* bytes, size_t size, wits_fit fit,
                                wits_error* error) {
    wits_serializer stream = wits_save_open(instances && !instances->is_owned ? &instances->allocator : NULL,
                                            WITS_SAVE_OF_INSTANCES, bytes, size, error);
    wits_take_fit(&stream, fit);
    wits_instances* staged = stream.status || !instances ? NULL : wits_read_instances(&stream, instances, fit);
    if (staged && !wits_save_close(&stream) && staged->chart != instances->chart) {
        stream.status = wits_instances_reload(staged, instances->chart, error);
    }
    if (staged && (stream.status == WITS_OK || stream.status == WITS_FAILED)) {
        wits_instances_adopt(instances, staged);
    }
    wits_instances_destroy(staged);
    return stream.status;
}

const wits_chart* wits_instances_saved_chart(const wits_instances* instances) {
    return instances ? instances->saved_chart : NULL;
}
