// The monsters from their shipped table, through the public API.
#include "events.h"

#include <wits/load_chart.h>

#include <stdlib.h>

typedef struct chart_monsters {
    wits_chart* chart;
    wits_instances* instances;
    wits_instance_id ids[MONSTER_COUNT];
} chart_monsters;

static size_t bytes_held;

static void* allocate_counted(size_t size, void* context) {
    *(size_t*)context += size;
    return malloc(size);
}

static void release_counted(void* memory, size_t size, void* context) {
    *(size_t*)context -= size;
    free(memory);
}

size_t wits_monster_bytes(void) {
    return bytes_held;
}

static void destroy_chart_monsters(void* context) {
    chart_monsters* self = context;
    wits_instances_destroy(self->instances);
    wits_chart_destroy(self->chart);
    free(self);
}

static void* create_chart_monsters(void) {
    chart_monsters* self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    // The list of changes is the report, as it is for the peers.
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.allocator = &(wits_allocator){allocate_counted, release_counted, &bytes_held};
    options.reports = 0;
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

static int tick_chart_monsters(void* context, const int* events, wits_change* changes) {
    const chart_monsters* self = context;
    int count = 0;
    return wits_instances_send_each(self->instances, events, NULL, MONSTER_COUNT, changes, &count, NULL) ? -1 : count;
}

static int chart_mood(const void* context, int monster) {
    const chart_monsters* self = context;
    return wits_instances_state(self->instances, self->ids[monster]);
}

const monster_side wits_monsters = {"Wits", create_chart_monsters, destroy_chart_monsters, tick_chart_monsters,
                                    chart_mood};
