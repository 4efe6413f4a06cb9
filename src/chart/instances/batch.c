// Sends one event to each instance. The next-state table answers where it can, and the interpreter takes the rest.
#include "chart/instances/instances.h"

#include "base/error.h"
#include "base/maths.h"

enum {
    TABLE_BATCH = 64 // Instances that go through the table at once, with a bit each in one word.
};

static int first_leaf(const wits_instances* instances, int index) {
    return instances->columns.leaves[index] == WITS_NO_LEAF ? -1 : instances->columns.leaves[index];
}

typedef struct event_batch {
    wits_instances* instances;
    const int* events;
    const float* values;
    int count;
    wits_change* changes; // Or NULL.
    int change_count;
    int failed;
} event_batch;

static wits_status check_batch(const event_batch* batch, wits_error* error) {
    const wits_chart* chart = batch->instances->chart;
    unsigned limit = (unsigned)wits_sendable_count(chart);
    unsigned is_any_wrong = 0;
    for (int i = 0; i < batch->count; i++) {
        is_any_wrong |= (unsigned)batch->events[i] + 1 > limit;
    }
    wits_status status = WITS_OK;
    for (int i = 0; (is_any_wrong || batch->values) && i < batch->count && !status; i++) {
        status = batch->events[i] == -1
                     ? WITS_OK
                     : wits_check_event(chart, batch->events[i], batch->values ? batch->values[i] : 0, error);
    }
    return status;
}

static int table_width(const wits_chart* chart) {
    return chart->entries[WITS_EVENT].count + 1;
}

// Bit i is whether `flag` is set in entry i. The multiplication gathers the lowest bits of eight bytes.
static uint64_t bits_with(const uint16_t* entries, uint16_t flag) {
    uint8_t flags[TABLE_BATCH];
    for (int i = 0; i < TABLE_BATCH; i++) {
        flags[i] = (entries[i] & flag) != 0;
    }
    uint64_t bits = 0;
    for (int i = 0; i < TABLE_BATCH; i += 8) {
        const uint8_t* f = &flags[i];
        uint64_t eight = (uint64_t)f[0] | (uint64_t)f[1] << 8 | (uint64_t)f[2] << 16 | (uint64_t)f[3] << 24 |
                         (uint64_t)f[4] << 32 | (uint64_t)f[5] << 40 | (uint64_t)f[6] << 48 | (uint64_t)f[7] << 56;
        bits |= (eight * 0x0102040810204080U >> 56) << i;
    }
    return bits;
}

// Takes TABLE_BATCH instances through the table, with no reports. If any needs the interpreter, it changes nothing and
// returns false.
//
// Nothing branches on what an event does, and all but the look-up and the list are loops that a compiler vectorises.
// Listing each change as it is looked up is slower: the place of every store then waits on the look-up before.
static bool run_table(event_batch* batch, int first) {
    const uint16_t* table = batch->instances->chart->table;
    const uint8_t* lifecycles = &batch->instances->columns.lifecycles[first];
    uint16_t* leaves = &batch->instances->columns.leaves[first];
    const int* events = &batch->events[first];
    uint16_t width = (uint16_t)table_width(batch->instances->chart);
    uint16_t found[TABLE_BATCH];
    uint16_t obstacles = 0;
    for (int i = 0; i < TABLE_BATCH; i++) {
        // A vacant index is taken as the first state with no event. Its leaf is then wrong, but nothing reads that.
        uint16_t lifecycle = lifecycles[i] & (uint8_t)~WITS_IS_PAUSED;
        uint16_t is_running = lifecycle == WITS_LIFECYCLE_RUNNING;
        found[i] = (uint16_t)((leaves[i] * width + events[i] + 1) & -is_running);
        obstacles |= (uint16_t)((!is_running & (lifecycle != WITS_LIFECYCLE_VACANT)) * WITS_NEXT_STATE_INTERPRET);
    }
    for (int i = 0; i < TABLE_BATCH; i++) {
        found[i] = table[found[i]];
    }
    for (int i = 0; i < TABLE_BATCH; i++) {
        obstacles |= found[i];
    }
    if (obstacles & WITS_NEXT_STATE_INTERPRET) {
        return false;
    }
    wits_change unwanted[TABLE_BATCH];
    wits_change* changes = batch->changes ? batch->changes + batch->change_count : unwanted;
    int listed = 0;
    for (uint64_t taken = bits_with(found, WITS_NEXT_STATE_TAKEN); taken; taken &= taken - 1) {
        int i = wits_lowest_bit(taken);
        changes[listed++] =
            (wits_change){(uint32_t)(first + i), (int16_t)leaves[i], (int16_t)(found[i] & WITS_NEXT_STATE_MASK)};
    }
    batch->change_count += listed;
    for (int i = 0; i < TABLE_BATCH; i++) {
        leaves[i] = found[i] & WITS_NEXT_STATE_MASK;
    }
    return true;
}

static void list_change(event_batch* batch, int index, int from) {
    if (batch->changes) {
        batch->changes[batch->change_count] =
            (wits_change){(uint32_t)index, (int16_t)from, (int16_t)first_leaf(batch->instances, index)};
    }
    batch->change_count++;
}

static void report_for(wits_instances* instances, int index, wits_report_kind kind, int state, int subject) {
    if (instances->reported_kinds >> kind & 1) {
        wits_instance_id id = {(uint32_t)index, instances->slots.generations.items[index]};
        wits_report report = {id, kind, state, subject, 0, -1, instances->tick, instances->now, NULL};
        wits_log_add(&instances->log, &instances->allocator, report);
    }
}

// One instance, with the reports that the interpreter would make. False if the table cannot answer for it.
static bool look_up_one(event_batch* batch, int index) {
    wits_instances* instances = batch->instances;
    if (!instances->chart->table || wits_lifecycle_of(&instances->columns, index) != WITS_LIFECYCLE_RUNNING) {
        return false;
    }
    int from = instances->columns.leaves[index];
    int event = batch->events[index];
    uint16_t found = instances->chart->table[from * table_width(instances->chart) + event + 1];
    if (found & WITS_NEXT_STATE_TAKEN) {
        instances->columns.leaves[index] = found & WITS_NEXT_STATE_MASK;
        report_for(instances, index, WITS_REPORT_EXIT, from, -1);
        report_for(instances, index, WITS_REPORT_ENTER, first_leaf(instances, index), -1);
        list_change(batch, index, from);
    } else if (!(found & WITS_NEXT_STATE_INTERPRET)) {
        report_for(instances, index, WITS_REPORT_UNHANDLED, -1, event);
    }
    return !(found & WITS_NEXT_STATE_INTERPRET);
}

static void interpret_one(event_batch* batch, int index) {
    wits_instances* instances = batch->instances;
    int from = first_leaf(instances, index);
    bool is_taken =
        wits_interpret_event(instances, index, batch->events[index], batch->values ? batch->values[index] : 0);
    if (wits_executor_store(&instances->executors[0]) && batch->failed < 0) {
        batch->failed = index;
    }
    if (is_taken || from != first_leaf(instances, index)) {
        list_change(batch, index, from);
    }
}

static void run_batch(event_batch* batch, int first, int end) {
    const uint32_t table_kinds = 1U << WITS_REPORT_EXIT | 1U << WITS_REPORT_ENTER | 1U << WITS_REPORT_UNHANDLED;
    const wits_instances* instances = batch->instances;
    bool is_traced = instances->reported_kinds >> WITS_REPORT_TRANSITION & 1;
    if (instances->chart->table && !is_traced && !(instances->reported_kinds & table_kinds) &&
        end - first == TABLE_BATCH && run_table(batch, first)) {
        return;
    }
    for (int index = first; index < end; index++) {
        bool is_sent = batch->events[index] >= 0 && instances->columns.lifecycles[index] != WITS_LIFECYCLE_VACANT;
        if (is_sent && (is_traced || !look_up_one(batch, index))) {
            interpret_one(batch, index);
        }
    }
}

wits_status wits_instances_send_each(wits_instances* instances, const int* events, const float* values, int count,
                                     wits_change* changes, int* change_count, wits_error* error) {
    event_batch batch = {instances, events, values, 0, changes, .failed = -1};
    wits_status status = WITS_INVALID;
    if (!instances || count < 0 || (count > 0 && !events)) {
        wits_fail(error, status, "wits_instances_send_each needs instances, and an event for each index");
    } else {
        batch.count = wits_mini(count, instances->slots.generations.count);
        status = check_batch(&batch, error);
    }
    if (!status) {
        for (int first = 0; first < batch.count; first += TABLE_BATCH) {
            run_batch(&batch, first, wits_mini(first + TABLE_BATCH, batch.count));
        }
        status = wits_instances_outcome(instances, batch.failed, error);
    }
    if (change_count) {
        *change_count = batch.change_count;
    }
    return status;
}
