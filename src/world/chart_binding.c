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

void wits_binding_bind_names(wits_chart_binding* binding) {
    for (int i = 0; i < WITS_COUNT_OF(doing_names); i++) {
        int action = bound_number(binding->chart, WITS_ACTION, doing_names[i]);
        if (action >= 0) {
            binding->doing[action] = (uint8_t)(WITS_DOING_PATROL + i);
        }
    }
    for (int i = 0; i < WITS_COUNT_OF(feed_names); i++) {
        binding->inputs[i] = bound_number(binding->chart, WITS_INPUT, feed_names[i]);
    }
    for (int i = 0; i < WITS_COUNT_OF(cue_names); i++) {
        binding->events[i] = bound_number(binding->chart, WITS_EVENT, cue_names[i]);
    }
    binding->events[WITS_CUE_FINISHED] = binding->chart->finished_event;
    binding->events[WITS_CUE_FAILED] = binding->chart->failed_event;
}

bool wits_chart_wants_sight(const wits_chart* chart) {
    return chart && (bound_number(chart, WITS_INPUT, feed_names[WITS_FEED_TARGET_VISIBLE]) >= 0 ||
                     bound_number(chart, WITS_EVENT, cue_names[WITS_SENSE_SEEN]) >= 0 ||
                     bound_number(chart, WITS_EVENT, cue_names[WITS_SENSE_LOST]) >= 0);
}

int wits_world_prepare_binding(wits_world* world, const wits_chart* chart, wits_error* error) {
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.allocator = &world->allocator;
    options.workers = world->workers;
    options.seed = world->seed;
    options.reports = world->reported_kinds;
    wits_chart_binding binding = {.chart = chart,
                                  .kind = world->kinds.count,
                                  .instances = wits_instances_create(chart, &options, NULL),
                                  .doing = WITS_NEW(&world->allocator, uint8_t, wits_chart_count(chart, WITS_ACTION))};
    if (!binding.instances || !binding.doing ||
        !WITS_RESERVE(&world->allocator, world->bindings, world->bindings.count + 1)) {
        wits_binding_release(&binding, &world->allocator);
        wits_fail_memory(error);
        return -1;
    }
    binding.instances->is_owned = true;
    // Its reports must tell the world's time.
    if (world->time > 0) {
        wits_instances_step(binding.instances, world->time, NULL);
    }
    wits_binding_bind_names(&binding);
    world->bindings.items[world->bindings.count] = binding;
    return world->bindings.count;
}

void wits_binding_release(wits_chart_binding* binding, const wits_allocator* allocator) {
    if (binding->instances) {
        binding->instances->is_owned = false;
    }
    wits_instances_destroy(binding->instances);
    wits_release(allocator, binding->members.items);
    wits_release(allocator, binding->doing);
}

static void note_failure(wits_world* world, const wits_chart_binding* binding, const wits_world_agent* agent) {
    wits_error cause;
    if (!world->trouble.status && wits_instances_failure(binding->instances, agent->instance, &cause) == WITS_FAILED) {
        wits_fail_at(&world->trouble, WITS_FAILED, (wits_source){cause.file, cause.line, cause.column},
                     "agent %u (%s): %s", (unsigned)agent->id.index, wits_world_kind_name(world, agent->kind),
                     cause.message);
    }
}

static void hear_report(wits_world* world, const wits_chart_binding* binding, wits_world_agent* agent,
                        const wits_report* report) {
    bool has_arguments = report->kind == WITS_REPORT_CALL || report->kind == WITS_REPORT_START;
    wits_world_tell_report(world, agent->id, report,
                           has_arguments ? wits_chart_length(binding->chart, WITS_ACTION, report->subject) : 0);
    if (has_arguments && binding->doing[report->subject] == WITS_DOING_SHOUT) {
        float radius = wits_clampf((float)report->arguments[0], 0, (float)WITS_LARGEST_SETTING);
        wits_world_had_memory(world, wits_senses_shout(world->senses, agent->id, radius) != WITS_NO_MEMORY);
    } else if (report->kind == WITS_REPORT_START && binding->doing[report->subject] &&
               wits_agent_is_alive(world, agent)) {
        wits_agent_start_activity(world, agent, binding->doing[report->subject], report);
    } else if (report->kind == WITS_REPORT_STOP && binding->doing[report->subject]) {
        wits_agent_stop_activity(world, agent, report);
    } else if (report->kind == WITS_REPORT_FINISHED) {
        wits_agent_die(world, agent);
    } else if (report->kind == WITS_REPORT_FAILED) {
        note_failure(world, binding, agent);
    }
}

static void take_up_new_chart(wits_world* world, wits_chart_binding* binding) {
    wits_release(&world->allocator, binding->doing);
    binding->doing = binding->next_doing;
    binding->next_doing = NULL;
    binding->chart = wits_instances_chart(binding->instances);
    binding->awaited = NULL;
    wits_binding_bind_names(binding);
    wits_senses_want_sight(world->senses, binding->kind, wits_chart_wants_sight(binding->chart), NULL);
    wits_world_tell(world, (wits_world_event){.kind = WITS_WORLD_RELOADED, .agent_kind = binding->kind});
}

static bool is_of_a_member(const wits_chart_binding* binding, const wits_report* report) {
    return report->instance.generation && report->instance.index < (uint32_t)binding->members.count;
}

// Reports are heard on one thread, and each is of an agent that is seldom in its cache.
WITS_INLINE void prefetch_reporter(const wits_world* world, const wits_chart_binding* binding,
                                   const wits_report* report) {
    if (is_of_a_member(binding, report)) {
        int index = binding->members.items[report->instance.index];
        wits_prefetch(&world->agents.items[index], sizeof(wits_world_agent));
        wits_prefetch(&world->crowd->agents[index], sizeof(wits_crowd_agent));
    }
}

void wits_world_hear_binding(wits_world* world, int number) {
    wits_chart_binding* binding = &world->bindings.items[number];
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(binding->instances, &count);
    for (int i = 0; i < count; i++) {
        wits_instance_id instance = reports[i].instance;
        if (reports[i].kind == WITS_REPORT_RELOADED && binding->next_doing) {
            take_up_new_chart(world, binding);
        }
        prefetch_reporter(world, binding, &reports[wits_mini(i + 8, count - 1)]);
        if (!is_of_a_member(binding, &reports[i])) {
            continue;
        }
        wits_world_agent* agent = &world->agents.items[binding->members.items[instance.index]];
        if (agent->binding == number && agent->instance.index == instance.index &&
            agent->instance.generation == instance.generation) {
            hear_report(world, binding, agent, &reports[i]);
        }
    }
}

void wits_agent_post(wits_world* world, const wits_world_agent* agent, wits_cue cue, float value, uint32_t token) {
    const wits_chart_binding* binding = agent->binding >= 0 ? &world->bindings.items[agent->binding] : NULL;
    if (binding && binding->events[cue] >= 0) {
        wits_queued_event posting = {(int)agent->instance.index, binding->events[cue], wits_minf(value, WITS_FAR),
                                     token};
        wits_world_had_memory(world, wits_instances_post(binding->instances, posting));
    }
}

void wits_world_deliver(wits_world* world) {
    for (int i = 0; i < world->bindings.count; i++) {
        wits_world_had_memory(world, wits_instances_deliver(world->bindings.items[i].instances) != WITS_NO_MEMORY);
        wits_world_hear_binding(world, i);
    }
}

// Only the inputs that a chart uses are kept up, and the new one settles at once on those that it uses.
static void write_every_input(wits_world* world, wits_chart_binding* binding) {
    for (int i = 0; i < WITS_COUNT_OF(feed_names); i++) {
        int input = wits_chart_find(binding->chart, WITS_INPUT, feed_names[i], NULL);
        binding->inputs[i] = wits_chart_is_built_in(binding->chart, WITS_INPUT, input) ? input : -1;
    }
    wits_world_write_inputs(world, binding);
    for (int i = 0; i < world->agents.count; i++) {
        if (world->agents.items[i].id.generation) {
            wits_agent_write_health(world, &world->agents.items[i]);
        }
    }
    wits_binding_bind_names(binding);
}

wits_status wits_world_reload(wits_world* world, int kind, const wits_chart* chart, wits_error* error) {
    if (!wits_world_kind_chart(world, kind) || !chart) {
        return wits_fail(error, WITS_INVALID, "a reload needs a kind that has a chart, and a new chart");
    }
    wits_status status = wits_chart_wants_sight(chart) ? wits_senses_prepare_sight(world->senses, error) : WITS_OK;
    if (status) {
        return status;
    }
    int number = world->kinds.items[kind].binding;
    wits_chart_binding* binding = &world->bindings.items[number];
    wits_world_hear_binding(world, number);
    binding->next_doing = WITS_NEW(&world->allocator, uint8_t, wits_chart_count(chart, WITS_ACTION));
    if (!binding->next_doing) {
        return wits_fail_memory(error);
    }
    write_every_input(world, binding);
    bool was_troubled = world->trouble.status != WITS_OK;
    status = wits_instances_reload(binding->instances, chart, error);
    wits_world_hear_binding(world, number);
    // With no memory, either the reload never began or its report was lost.
    if (binding->chart != wits_instances_chart(binding->instances)) {
        take_up_new_chart(world, binding);
    }
    wits_release(&world->allocator, binding->next_doing);
    binding->next_doing = NULL;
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
    for (int i = 0; world && i < world->bindings.count; i++) {
        wits_instances_set_reports(world->bindings.items[i].instances, world->reported_kinds);
    }
}
