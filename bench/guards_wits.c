// The guards as a chart, through the public API.
#include "guards.h"

#include <wits/chart_builder.h>
#include <wits/instances.h>

#include <stdlib.h>
#include <string.h>

typedef struct chart_guards {
    wits_chart* chart;
    wits_instances* instances;
    const wits_report* reports;
    int report_count;
} chart_guards;

// Its states are numbered as guard_state is.
static wits_chart* compile_guard(void) {
    wits_chart_builder* builder = wits_chart_builder_create("guard", NULL);
    wits_chart_declare(builder, WITS_PARAM, "attack_radius", "0.0");
    wits_chart_declare(builder, WITS_PARAM, "chase_radius", "0.0");
    wits_chart_declare(builder, WITS_PARAM, "slack", "0.0");
    wits_chart_declare(builder, WITS_INPUT, "distance", "100.0");
    wits_chart_add_state(builder, "patrolling", NULL);
    wits_chart_add_state(builder, "chasing", NULL);
    wits_chart_add_state(builder, "attacking", NULL);
    wits_chart_add_transition(builder, "patrolling", NULL, "distance <= chase_radius", "chasing");
    wits_chart_add_transition(builder, "chasing", NULL, "distance <= attack_radius", "attacking");
    wits_chart_add_transition(builder, "chasing", NULL, "distance > chase_radius + slack", "patrolling");
    wits_chart_add_transition(builder, "attacking", NULL, "distance > attack_radius + slack", "chasing");

    wits_chart_options options;
    wits_chart_options_init(&options);
    options.overrides = (const wits_override[]){{"attack_radius", .number = GUARD_ATTACK_RADIUS},
                                                {"chase_radius", .number = GUARD_CHASE_RADIUS},
                                                {"slack", .number = GUARD_SLACK}};
    options.override_count = 3;
    wits_chart* chart = wits_chart_compile(builder, &options, NULL);
    wits_chart_builder_destroy(builder);
    return chart;
}

static void destroy_chart_guards(void* context) {
    chart_guards* self = context;
    wits_instances_destroy(self->instances);
    wits_chart_destroy(self->chart);
    free(self);
}

static void* create_chart_guards(void) {
    chart_guards* self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->chart = compile_guard();
    self->instances = wits_instances_create(self->chart, NULL, NULL);
    for (uint64_t i = 0; i < GUARD_COUNT; i++) {
        if (!wits_instances_add(self->instances, i, NULL).generation) {
            destroy_chart_guards(self);
            return NULL;
        }
    }
    return self;
}

static void write_chart_guards(void* context, const float* distances) {
    chart_guards* self = context;
    int input = wits_chart_find(self->chart, WITS_INPUT, "distance", NULL);
    memcpy(wits_instances_floats(self->instances, input, 0), distances, GUARD_COUNT * sizeof *distances);
}

static bool tick_chart_guards(void* context) {
    chart_guards* self = context;
    wits_status status = wits_instances_step(self->instances, WITS_SECOND / 60, NULL);
    self->reports = wits_instances_take_reports(self->instances, &self->report_count);
    return status == WITS_OK;
}

static void read_chart_guards(void* context, guard_tally* tally) {
    const chart_guards* self = context;
    for (int i = 0; i < self->report_count; i++) {
        if (self->reports[i].kind == WITS_REPORT_ENTER) {
            tally_change(tally, (int)self->reports[i].instance.index, self->reports[i].state);
        }
    }
}

const guard_side wits_guards = {
    "Wits", create_chart_guards, destroy_chart_guards, write_chart_guards, tick_chart_guards, read_chart_guards};
