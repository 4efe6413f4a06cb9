// Binds a chart's built-in names to what the world provides, and acts on its instances' reports.
#include "world/world.h"

#include "base/error.h"
#include "base/options.h"
#include "chart/instances/instances.h"

// In the order of wits_doing after nothing, of wits_feed, and of wits_cue.
static const char* const doing_names[] = {"patrol", "chase",   "flee",   "attack", "wander",
                                          "go_to",  "go_home", "search", "shout"};
static const char* const feed_names[] = {"target_distance", "target_visible", "home_distance", "health", "time"};
static const char* const cue_names[] = {"target_seen", "target_lost", "target_forgotten", "heard", "called",
                                        "hit",         "died"};

// -1 unless the chart uses the built-in one.
static int bound_number(const wits_chart* chart, wits_name_kind kind, const char* name) {
    int number = wits_chart_find(chart, kind, name, NULL);
    return wits_chart_is_built_in(chart, kind, number) && wits_chart_is_used(chart, kind, number, NULL) ? number : -1;
}

void wits_troupe_bind_names(wits_troupe* troupe) {
    for (int i = 0; i < WITS_COUNT_OF(doing_names); i++) {
        int action = bound_number(troupe->chart, WITS_ACTION, doing_names[i]);
        if (action >= 0) {
            troupe->doing[action] = (uint8_t)(WITS_DOING_PATROL + i);
        }
    }
    for (int i = 0; i < WITS_COUNT_OF(feed_names); i++) {
        troupe->inputs[i] = bound_number(troupe->chart, WITS_INPUT, feed_names[i]);
    }
    for (int i = 0; i < WITS_COUNT_OF(cue_names); i++) {
        troupe->events[i] = bound_number(troupe->chart, WITS_EVENT, cue_names[i]);
    }
    troupe->events[WITS_CUE_FINISHED] = troupe->chart->finished_event;
    troupe->events[WITS_CUE_FAILED] = troupe->chart->failed_event;
}

bool wits_chart_wants_sight(const wits_chart* chart) {
    return chart && (bound_number(chart, WITS_INPUT, feed_names[WITS_FEED_TARGET_VISIBLE]) >= 0 ||
                     bound_number(chart, WITS_EVENT, cue_names[WITS_SENSE_SEEN]) >= 0 ||
                     bound_number(chart, WITS_EVENT, cue_names[WITS_SENSE_LOST]) >= 0);
}

int wits_world_prepare_troupe(wits_world* world, const wits_chart* chart, wits_error* error) {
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
    troupe.instances->is_owned = true;
    // Its reports must tell the world's time.
    if (world->time > 0) {
        wits_instances_step(troupe.instances, world->time, NULL);
    }
    wits_troupe_bind_names(&troupe);
    world->troupes.items[world->troupes.count] = troupe;
    return world->troupes.count;
}

void wits_troupe_release(wits_troupe* troupe, const wits_allocator* allocator) {
    if (troupe->instances) {
        troupe->instances->is_owned = false;
    }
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
    if (has_arguments && troupe->doing[report->subject] == WITS_DOING_SHOUT) {
        float radius = wits_clampf((float)report->arguments[0], 0, (float)WITS_LARGEST_SETTING);
        wits_world_had_memory(world, wits_senses_shout(world->senses, actor->id, radius) != WITS_NO_MEMORY);
    } else if (report->kind == WITS_REPORT_START && troupe->doing[report->subject] &&
               wits_actor_is_alive(world, actor)) {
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
    troupe->awaited = NULL;
    wits_troupe_bind_names(troupe);
    wits_senses_want_sight(world->senses, troupe->kind, wits_chart_wants_sight(troupe->chart), NULL);
    wits_world_tell(world, (wits_world_event){.kind = WITS_WORLD_RELOADED, .agent_kind = troupe->kind});
}

static bool is_of_a_member(const wits_troupe* troupe, const wits_report* report) {
    return report->instance.generation && report->instance.index < (uint32_t)troupe->members.count;
}

// Reports are heard on one thread, and each is of an agent that is seldom in its cache.
WITS_INLINE void prefetch_reporter(const wits_world* world, const wits_troupe* troupe, const wits_report* report) {
    if (is_of_a_member(troupe, report)) {
        int index = troupe->members.items[report->instance.index];
        wits_prefetch(&world->actors.items[index], sizeof(wits_actor));
        wits_prefetch(&world->crowd->walkers[index], sizeof(wits_walker));
    }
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
        prefetch_reporter(world, troupe, &reports[wits_mini(i + 8, count - 1)]);
        if (!is_of_a_member(troupe, &reports[i])) {
            continue;
        }
        wits_actor* actor = &world->actors.items[troupe->members.items[instance.index]];
        if (actor->troupe == number && actor->instance.index == instance.index &&
            actor->instance.generation == instance.generation) {
            hear_report(world, troupe, actor, &reports[i]);
        }
    }
}

void wits_actor_post(wits_world* world, const wits_actor* actor, wits_cue cue, float value, uint32_t token) {
    const wits_troupe* troupe = actor->troupe >= 0 ? &world->troupes.items[actor->troupe] : NULL;
    if (troupe && troupe->events[cue] >= 0) {
        wits_posting posting = {(int)actor->instance.index, troupe->events[cue], wits_minf(value, WITS_FAR), token};
        wits_world_had_memory(world, wits_instances_post(troupe->instances, posting));
    }
}

void wits_world_deliver(wits_world* world) {
    for (int i = 0; i < world->troupes.count; i++) {
        wits_world_had_memory(world, wits_instances_deliver(world->troupes.items[i].instances) != WITS_NO_MEMORY);
        wits_world_hear_troupe(world, i);
    }
}

// Only the inputs that a chart uses are kept up, and the new one settles at once on those that it uses.
static void write_every_input(wits_world* world, wits_troupe* troupe) {
    for (int i = 0; i < WITS_COUNT_OF(feed_names); i++) {
        int input = wits_chart_find(troupe->chart, WITS_INPUT, feed_names[i], NULL);
        troupe->inputs[i] = wits_chart_is_built_in(troupe->chart, WITS_INPUT, input) ? input : -1;
    }
    wits_world_write_inputs(world, troupe);
    for (int i = 0; i < world->actors.count; i++) {
        if (world->actors.items[i].id.generation) {
            wits_actor_write_health(world, &world->actors.items[i]);
        }
    }
    wits_troupe_bind_names(troupe);
}

wits_status wits_world_reload(wits_world* world, int kind, const wits_chart* chart, wits_error* error) {
    if (!wits_world_kind_chart(world, kind) || !chart) {
        return wits_fail(error, WITS_INVALID, "a reload needs a kind that has a chart, and a new chart");
    }
    wits_status status = wits_chart_wants_sight(chart) ? wits_senses_prepare_sight(world->senses, error) : WITS_OK;
    if (status) {
        return status;
    }
    int number = world->kinds.items[kind].troupe;
    wits_troupe* troupe = &world->troupes.items[number];
    wits_world_hear_troupe(world, number);
    troupe->next_doing = WITS_NEW(&world->allocator, uint8_t, wits_chart_count(chart, WITS_ACTION));
    if (!troupe->next_doing) {
        return wits_fail_memory(error);
    }
    write_every_input(world, troupe);
    bool was_troubled = world->trouble.status != WITS_OK;
    status = wits_instances_reload(troupe->instances, chart, error);
    wits_world_hear_troupe(world, number);
    // With no memory, either the reload never began or its report was lost.
    if (troupe->chart != wits_instances_chart(troupe->instances)) {
        take_up_new_chart(world, troupe);
    }
    wits_release(&world->allocator, troupe->next_doing);
    troupe->next_doing = NULL;
    if (!was_troubled && world->trouble.status == WITS_NO_MEMORY) { // It is this call's to tell, not the next step's.
        world->trouble.status = WITS_OK;
        return wits_fail_memory(error);
    }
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
