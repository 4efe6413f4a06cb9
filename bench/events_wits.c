// The monsters from their shipped table, through the public API.
#include "bench.h"
#include "events.h"

#include <wits/load_chart.h>

#include <stdlib.h>

typedef struct chart_monsters {
    wits_chart* chart;
    wits_instances* instances;
    wits_instance_id ids[MONSTER_COUNT];
    atomic_size_t bytes;
} chart_monsters;

size_t wits_monster_bytes(const void* self) {
    return ((const chart_monsters*)self)->bytes;
}

static void destroy_chart_monsters(void* context) {
    chart_monsters* self = context;
    wits_instances_destroy(self->instances);
    wits_chart_destroy(self->chart);
    free(self);
}

static void* create_chart_monsters(uint32_t reports) {
    chart_monsters* self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    wits_allocator allocator = bench_counting_allocator(&self->bytes);
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.allocator = &allocator;
    options.reports = reports;
    self->chart = wits_load_chart(WITS_CONTENT "/monster.csv", NULL, NULL);
    self->instances = wits_instances_create(self->chart, &options, NULL);
    for (int i = 0; i < MONSTER_COUNT; i++) {
        self->ids[i] = wits_instances_add(self->instances, (uint64_t)i, NULL);
    }
    if (!self->ids[MONSTER_COUNT - 1].generation || wits_instances_step(self->instances, 0, NULL)) {
        destroy_chart_monsters(self);
        return NULL;
    }
    return self;
}

static void* create_default_monsters(void) {
    return create_chart_monsters(WITS_REPORTS_DEFAULT);
}

// The list of changes is the only report, as it is for the peers.
static void* create_quiet_monsters(void) {
    return create_chart_monsters(0);
}

static int tick_chart_monsters(void* context, const int* events, wits_change* changes) {
    const chart_monsters* self = context;
    int count = 0;
    int report_count = 0;
    wits_status status = wits_instances_send_each(self->instances, events, NULL, MONSTER_COUNT, changes, &count, NULL);
    wits_instances_take_reports(self->instances, &report_count); // Or they would pile up.
    return status ? -1 : count;
}

static int chart_mood(const void* context, int monster) {
    const chart_monsters* self = context;
    return wits_instances_state(self->instances, self->ids[monster]);
}

const monster_side wits_monsters = {"Wits", create_default_monsters, destroy_chart_monsters, tick_chart_monsters,
                                    chart_mood};
const monster_side wits_quiet_monsters = {"Wits, reports off", create_quiet_monsters, destroy_chart_monsters,
                                          tick_chart_monsters, chart_mood};
