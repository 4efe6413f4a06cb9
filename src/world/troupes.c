// Binds a chart's built-in names to what the world provides, and acts on its instances' reports.
#include "world/world.h"

#include "base/error.h"
#include "chart/definition.h"

// In the order of wits_doing, after nothing, and of wits_sense.
static const char* const activity_names[] = {"patrol", "chase", "wander", "attack", NULL};
static const char* const sense_names[] = {"target_distance", "home_distance", "health", "time", NULL};
static const char* const event_names[] = {"hit", "died", "finished", "failed", NULL};

static bool is_provided_for(const wits_chart* chart, wits_name_kind kind, int number, wits_source* where) {
    return wits_chart_is_built_in(chart, kind, number) && wits_chart_is_used(chart, kind, number, where);
}

// A chart that waits for what never comes would just stand there, so it is refused.
static wits_status refuse_unprovided(const wits_chart* chart, wits_name_kind kind, const char* const* provided,
                                     wits_error* error) {
    int count = kind == WITS_EVENT ? chart->first_done_event : wits_chart_count(chart, kind);
    for (int number = 0; number < count; number++) {
        const char* name = wits_chart_name(chart, kind, number);
        const char* const* match = provided;
        while (*match && strcmp(*match, name) != 0) {
            match++;
        }
        wits_source where = {0};
        if (!*match && is_provided_for(chart, kind, number, &where)) {
            return wits_fail_at(error, WITS_INVALID, where, "a world of Wits %s does not provide '%s'", WITS_VERSION,
                                name);
        }
    }
    return WITS_OK;
}

// -1 unless the chart uses the built-in one.
static int bound_number(const wits_chart* chart, wits_name_kind kind, const char* name) {
    int number = wits_chart_find(chart, kind, name, NULL);
    return is_provided_for(chart, kind, number, NULL) ? number : -1;
}

static void bind_names(wits_troupe* troupe) {
    for (int i = 0; activity_names[i]; i++) {
        int action = bound_number(troupe->chart, WITS_ACTION, activity_names[i]);
        if (action >= 0) {
            troupe->doing[action] = (uint8_t)(WITS_DOING_PATROL + i);
        }
    }
    for (int i = 0; sense_names[i]; i++) {
        troupe->inputs[i] = bound_number(troupe->chart, WITS_INPUT, sense_names[i]);
    }
    troupe->hit = bound_number(troupe->chart, WITS_EVENT, "hit");
    troupe->died = bound_number(troupe->chart, WITS_EVENT, "died");
}

wits_status wits_world_check_chart(const wits_chart* chart, wits_error* error) {
    if (!chart) {
        return wits_fail(error, WITS_INVALID, "there is no chart");
    }
    bool is_refused = refuse_unprovided(chart, WITS_ACTION, activity_names, error) ||
                      refuse_unprovided(chart, WITS_INPUT, sense_names, error) ||
                      refuse_unprovided(chart, WITS_EVENT, event_names, error);
    return is_refused ? WITS_INVALID : WITS_OK;
}

int wits_world_prepare_troupe(wits_world* world, const wits_chart* chart, wits_error* error) {
    if (wits_world_check_chart(chart, error)) {
        return -1;
    }
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.allocator = &world->allocator;
    options.workers = world->workers;
    options.seed = world->seed;
    options.reports = world->reported_kinds;
    wits_troupe troupe = {.chart = chart,
                          .kind = world->kinds.count,
                          .instances = wits_instances_create(chart, &options, NULL),
                          .doing = WITS_NEW(&world->allocator, uint8_t, wits_chart_count(chart, WITS_ACTION))};
    if (!troupe.instances || !troupe.doing ||
        !WITS_RESERVE(&world->allocator, world->troupes, world->troupes.count + 1)) {
        wits_troupe_release(&troupe, &world->allocator);
        wits_fail_memory(error);
        return -1;
    }
    // Its reports must tell the world's time.
    if (world->time > 0) {
        wits_instances_step(troupe.instances, world->time, NULL);
    }
    bind_names(&troupe);
    world->troupes.items[world->troupes.count] = troupe;
    return world->troupes.count;
}

void wits_troupe_release(wits_troupe* troupe, const wits_allocator* allocator) {
    wits_instances_destroy(troupe->instances);
    wits_release(allocator, troupe->members.items);
    wits_release(allocator, troupe->doing);
}

static void note_failure(wits_world* world, const wits_troupe* troupe, const wits_actor* actor) {
    wits_error cause;
    if (!world->trouble.status && wits_instances_failure(troupe->instances, actor->instance, &cause) == WITS_FAILED) {
        wits_fail_at(&world->trouble, WITS_FAILED, (wits_source){cause.file, cause.line, cause.column},
                     "agent %u (%s): %s", (unsigned)actor->id.index, wits_world_kind_name(world, actor->kind),
                     cause.message);
    }
}

static void hear_report(wits_world* world, const wits_troupe* troupe, wits_actor* actor, const wits_report* report) {
    bool has_arguments = report->kind == WITS_REPORT_CALL || report->kind == WITS_REPORT_START;
    wits_world_tell_report(world, actor->id, report,
                           has_arguments ? wits_chart_length(troupe->chart, WITS_ACTION, report->subject) : 0);
    if (report->kind == WITS_REPORT_START && troupe->doing[report->subject] && wits_actor_is_alive(world, actor)) {
        wits_actor_start_activity(world, actor, troupe->doing[report->subject], report);
    } else if (report->kind == WITS_REPORT_STOP && troupe->doing[report->subject]) {
        wits_actor_stop_activity(world, actor, report);
    } else if (report->kind == WITS_REPORT_FINISHED) {
        wits_actor_die(world, actor);
    } else if (report->kind == WITS_REPORT_FAILED) {
        note_failure(world, troupe, actor);
    }
}

static void take_up_new_chart(wits_world* world, wits_troupe* troupe) {
    wits_release(&world->allocator, troupe->doing);
    troupe->doing = troupe->next_doing;
    troupe->next_doing = NULL;
    troupe->chart = wits_instances_chart(troupe->instances);
    bind_names(troupe);
    wits_world_tell(world, (wits_world_event){.kind = WITS_WORLD_RELOADED, .agent_kind = troupe->kind});
}

void wits_world_hear_troupe(wits_world* world, int number) {
    wits_troupe* troupe = &world->troupes.items[number];
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(troupe->instances, &count);
    for (int i = 0; i < count; i++) {
        wits_instance_id instance = reports[i].instance;
        if (reports[i].kind == WITS_REPORT_RELOADED && troupe->next_doing) {
            take_up_new_chart(world, troupe);
        }
        if (!instance.generation || instance.index >= (uint32_t)troupe->members.count) {
            continue;
        }
        wits_actor* actor = &world->actors.items[troupe->members.items[instance.index]];
        if (actor->troupe == number && actor->instance.index == instance.index &&
            actor->instance.generation == instance.generation) {
            hear_report(world, troupe, actor, &reports[i]);
        }
    }
}

// Only the inputs that a chart uses are kept up, and the new one settles at once on those that it uses.
static void write_every_input(wits_world* world, wits_troupe* troupe) {
    for (int i = 0; sense_names[i]; i++) {
        int input = wits_chart_find(troupe->chart, WITS_INPUT, sense_names[i], NULL);
        troupe->inputs[i] = wits_chart_is_built_in(troupe->chart, WITS_INPUT, input) ? input : -1;
    }
    wits_world_sense(world);
    for (int i = 0; i < world->actors.count; i++) {
        if (world->actors.items[i].id.generation) {
            wits_actor_write_health(world, &world->actors.items[i]);
        }
    }
    bind_names(troupe);
}

wits_status wits_world_reload(wits_world* world, int kind, const wits_chart* chart, wits_error* error) {
    if (!wits_world_kind_chart(world, kind)) {
        return wits_fail(error, WITS_INVALID, "only a kind that has a chart can be reloaded");
    }
    if (wits_world_check_chart(chart, error)) {
        return WITS_INVALID;
    }
    int number = world->kinds.items[kind].troupe;
    wits_troupe* troupe = &world->troupes.items[number];
    wits_world_hear_troupe(world, number);
    troupe->next_doing = WITS_NEW(&world->allocator, uint8_t, wits_chart_count(chart, WITS_ACTION));
    if (!troupe->next_doing) {
        return wits_fail_memory(error);
    }
    write_every_input(world, troupe);
    wits_status status = wits_instances_reload(troupe->instances, chart, error);
    wits_world_hear_troupe(world, number);
    // With no memory, either the reload never began or its report was lost.
    if (troupe->chart != wits_instances_chart(troupe->instances)) {
        take_up_new_chart(world, troupe);
    }
    wits_release(&world->allocator, troupe->next_doing);
    troupe->next_doing = NULL;
    return status;
}

void wits_world_trace_transitions(wits_world* world, bool is_on) {
    if (world) {
        world->reported_kinds = is_on ? WITS_REPORTS_ALL : WITS_REPORTS_DEFAULT;
    }
    for (int i = 0; world && i < world->troupes.count; i++) {
        wits_instances_set_reports(world->troupes.items[i].instances, world->reported_kinds);
    }
}
