#include "chart/save/saved.h"

#include "base/serialize/save.h"
#include "chart/source_codec.h"

static void code_columns_whole(wits_coder* coder, void* first, int column_count, size_t item_size, size_t stride,
                               size_t count) {
    for (size_t i = 0; first && i < (size_t)column_count; i++) {
        wits_code_bytes(coder, (char*)first + i * stride * item_size, count * item_size);
    }
}

static void code_instances_whole(wits_coder* coder, wits_instances* instances) {
    const wits_chart* chart = instances->chart;
    const wits_columns* columns = &instances->columns;
    size_t capacity = (size_t)columns->capacity;
    size_t count = (size_t)instances->slots.generations.count;
    size_t words = (count + WITS_WORD_BITS - 1) / WITS_WORD_BITS;
#define CODE(column, column_count, stride, length) \
    code_columns_whole(coder, columns->column, column_count, sizeof *columns->column, stride, length)
    CODE(cells, chart->program.starts.count, capacity, count);
    CODE(dues, wits_timer_count(chart), capacity, count);
    CODE(wakes, 1, capacity, count);
    CODE(randoms, 1, capacity, count);
    CODE(leaves, wits_chart_needs(chart, WITS_LANES), capacity, count);
    CODE(lives, 1, capacity, count);
    CODE(unsettled, 1, 0, words);
    CODE(armed, chart->watches.count, capacity / WITS_WORD_BITS, words);
    CODE(word_wakes, 1, 0, words);
#undef CODE
    for (int index = 0; index < (int)count; index++) {
        if (columns->outboxes || wits_life_of(columns, index) == WITS_LIFE_FAILED) {
            wits_code_instance_blocks(coder, instances, index);
        }
    }
}

static void code_instances(wits_coder* coder, wits_instances* instances) {
    wits_code_bits(coder, &instances->seed);
    wits_code_i64(coder, &instances->now, 0, INT64_MAX / 2);
    wits_code_u32(coder, &instances->tick);
    wits_code_cell(coder, &instances->spent_token);
    wits_code_slots(coder, &instances->slots, WITS_MAX_INSTANCES);
    int count = instances->slots.generations.count;
    if (!wits_coder_had_memory(coder, wits_instances_make_room(instances, count - 1))) {
        instances->slots.generations.count = wits_is_reading(coder) ? 0 : count;
        return;
    }
    if (coder->is_raw) {
        code_instances_whole(coder, instances);
        return;
    }
    for (int index = 0; !coder->status && index < count; index++) {
        if (wits_is_reading(coder)) {
            wits_columns_reset(&instances->columns, instances->chart, index);
        }
        if (wits_slots_is_live(&instances->slots, index)) {
            wits_code_instance(coder, instances, index);
        } else {
            wits_columns_vacate(&instances->columns, &instances->allocator, index);
        }
    }
}

// Those from before a reload have the numbers of a chart that the save does not hold.
static void write_untaken_reports(wits_coder* coder, wits_instances* instances) {
    wits_log* log = &instances->log;
    int first = log->reports.count;
    while (first > 0 && log->reports.items[first - 1].kind != WITS_REPORT_RELOADED) {
        first--;
    }
    wits_log_seal(log);
    wits_code_count(coder, &(int){log->reports.count - first}, INT32_MAX);
    for (int i = first; i < log->reports.count; i++) {
        wits_write_report(coder, instances->chart, &log->reports.items[i]);
    }
}

void wits_write_instances(wits_coder* coder, wits_instances* instances) {
    const wits_chart* chart = instances->chart;
    wits_code_name(coder, &(const char*){chart->title});
    wits_code_bits(coder, &(uint64_t){chart->fingerprint});
    wits_code_blob(coder, &(const void*){chart->recipe.bytes.items}, &(size_t){(size_t)chart->recipe.bytes.count});
    code_instances(coder, instances);
    write_untaken_reports(coder, instances);
}

wits_instances* wits_instances_like(wits_coder* coder, const wits_instances* like, const wits_chart* chart) {
    wits_instances_options options = {sizeof options, &like->allocator, like->workers, like->seed,
                                      like->reported_kinds};
    wits_instances* made = coder->status ? NULL : wits_instances_create(chart, &options, NULL);
    wits_coder_had_memory(coder, made != NULL);
    return made;
}

// The chart that the save was made with, if that is not the present one.
static wits_chart* read_saved_chart(wits_coder* coder, const wits_chart* present, wits_fit fit) {
    const char* title = "";
    uint64_t fingerprint = 0;
    const void* recipe = NULL;
    size_t size = 0;
    wits_code_name(coder, &title);
    wits_code_bits(coder, &fingerprint);
    wits_code_blob(coder, &recipe, &size);
    if (coder->status || fingerprint == present->fingerprint) {
        return NULL;
    }
    if (strcmp(title, present->title) != 0) {
        wits_coder_fail(coder, WITS_INVALID, "this %s is for the chart '%s', and not for '%s'", coder->name, title,
                        present->title);
    } else if (fit != WITS_FIT_EDITED) {
        wits_coder_fail(coder, WITS_INVALID, "the chart '%s', or a param of it, has been edited since this %s", title,
                        coder->name);
    }
    return coder->status ? NULL : wits_chart_from_recipe(coder, recipe, size);
}

wits_instances* wits_read_instances(wits_coder* coder, const wits_instances* like, wits_fit fit) {
    wits_chart* saved = read_saved_chart(coder, like->chart, fit);
    wits_instances* staged = wits_instances_like(coder, like, saved ? saved : like->chart);
    if (!staged) {
        wits_chart_destroy(saved);
        return NULL;
    }
    staged->saved_chart = saved;
    code_instances(coder, staged);
    int count = 0;
    wits_code_count(coder, &count, INT32_MAX);
    for (int i = 0; !coder->status && i < count; i++) {
        wits_read_report(coder, staged->chart, &staged->log);
    }
    return staged;
}

static void point_drivers_home(wits_instances* instances) {
    for (int i = 0; i < instances->driver_count; i++) {
        instances->drivers[i].instances = instances;
        instances->drivers[i].run.allocator = &instances->allocator;
    }
}

void wits_instances_adopt(wits_instances* instances, wits_instances* staged) {
    if (staged->chart == instances->saved_chart) {
        WITS_SWAP(staged->saved_chart, instances->saved_chart); // There was no memory to move on from it.
    }
    WITS_SWAP(instances->is_owned, staged->is_owned);
    WITS_SWAP(instances->taken, staged->taken); // These stay, since the game may be reading them.
    WITS_SWAP(*instances, *staged);
    point_drivers_home(instances);
    point_drivers_home(staged);
}

wits_status wits_instances_save(wits_instances* instances, wits_buffer* save, wits_error* error) {
    wits_coder coder = wits_save_begin(instances, WITS_SAVE_OF_INSTANCES, save, error);
    if (!coder.status) {
        wits_write_instances(&coder, instances);
    }
    return wits_coder_end(&coder);
}

void wits_check_fit(wits_coder* coder, wits_fit fit) {
    if (fit != WITS_FIT_EXACT && fit != WITS_FIT_EDITED) {
        wits_coder_fail(coder, WITS_INVALID, "%d is not a wits_fit", (int)fit);
    }
}

wits_status wits_instances_load(wits_instances* instances, const void* bytes, size_t size, wits_fit fit,
                                wits_error* error) {
    wits_coder coder = wits_save_open(instances && !instances->is_owned ? &instances->allocator : NULL,
                                      WITS_SAVE_OF_INSTANCES, bytes, size, error);
    wits_check_fit(&coder, fit);
    wits_instances* staged = coder.status || !instances ? NULL : wits_read_instances(&coder, instances, fit);
    if (staged && !wits_save_close(&coder) && staged->chart != instances->chart) {
        coder.status = wits_instances_reload(staged, instances->chart, error);
    }
    if (staged && (coder.status == WITS_OK || coder.status == WITS_FAILED)) {
        wits_instances_adopt(instances, staged);
    }
    wits_instances_destroy(staged);
    return coder.status;
}

const wits_chart* wits_instances_saved_chart(const wits_instances* instances) {
    return instances ? instances->saved_chart : NULL;
}
