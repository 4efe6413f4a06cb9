// Binds a chart's built-in names to what the world provides, and acts on its instances' reports.
#include "world/built_ins/behaviour.h"

#include "base/error.h"
#include "chart/reload/reload.h"

// -1 unless the chart uses the built-in.
static int number_if_used(const wits_chart* chart, int id) {
    int number = wits_chart_find_built_in(chart, id);
    return wits_chart_is_used(chart, wits_built_ins[id].kind, number, NULL) ? number : -1;
}

void wits_binding_bind_names(wits_chart_binding* binding) {
    binding->step_input_count = 0;
    for (int id = 0; id < wits_built_in_count; id++) {
        int number = binding->numbers[id] = number_if_used(binding->chart, id);
        if (number >= 0 && wits_built_ins[id].kind == WITS_ACTION) {
            binding->actions[number] = (uint8_t)id;
        } else if (number >= 0 && wits_behaviours[id]->write && !wits_behaviours[id]->is_written_on_change) {
            binding->step_inputs[binding->step_input_count++] = (uint8_t)id;
        }
    }
}

bool wits_chart_wants_sight(const wits_chart* chart) {
    for (int id = 0; chart && id < wits_built_in_count; id++) {
        if (wits_has_fact(&wits_built_ins[id], WITS_NEEDS_SIGHT) && number_if_used(chart, id) >= 0) {
            return true;
        }
    }
    return false;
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
                                  .actions =
                                      WITS_NEW(&world->allocator, uint8_t, wits_chart_count(chart, WITS_ACTION))};
    if (!binding.instances || !binding.actions ||
        !WITS_RESERVE(&world->allocator, world->bindings, world->bindings.count + 1)) {
        wits_binding_release(&binding, &world->allocator);
        wits_fail_memory(error);
        return -1;
    }
    binding.instances->is_owned = true;
    // The instances' reports must carry the world's time.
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
    wits_release(allocator, binding->actions);
}

static void note_failure(wits_world* world, const wits_chart_binding* binding, const wits_world_agent* agent) {
    wits_error cause;
    if (!world->first_error.status &&
        wits_instances_failure(binding->instances, agent->instance, &cause) == WITS_FAILED) {
        wits_fail_at(&world->first_error, WITS_FAILED, (wits_source){cause.file, cause.line, cause.column},
                     "agent %u (%s): %s", (unsigned)agent->id.index, wits_world_kind_name(world, agent->kind),
                     cause.message);
    }
}

// A chart's own actions are the game's to carry out.
static void carry_out_action(wits_world* world, wits_world_agent* agent, int action, const wits_report* report) {
    if (wits_behaviours[action]->call) {
        wits_behaviours[action]->call(world, agent, report);
    } else if (action && report->kind == WITS_REPORT_START && wits_agent_is_alive(world, agent)) {
        wits_agent_start_activity(world, agent, action, report);
    }
}

static void handle_report(wits_world* world, const wits_chart_binding* binding, wits_world_agent* agent,
                          const wits_report* report) {
    bool has_arguments = report->kind == WITS_REPORT_CALL || report->kind == WITS_REPORT_START;
    wits_world_emit_report(world, agent->id, report,
                           has_arguments ? wits_chart_length(binding->chart, WITS_ACTION, report->subject) : 0);
    if (has_arguments) {
        carry_out_action(world, agent, binding->actions[report->subject], report);
    } else if (report->kind == WITS_REPORT_STOP && binding->actions[report->subject]) {
        wits_agent_stop_activity(world, agent, report);
    } else if (report->kind == WITS_REPORT_FINISHED) {
        wits_agent_die(world, agent);
    } else if (report->kind == WITS_REPORT_FAILED) {
        note_failure(world, binding, agent);
    }
}

static void switch_to_new_chart(wits_world* world, wits_chart_binding* binding) {
    wits_release(&world->allocator, binding->actions);
    binding->actions = binding->next_actions;
    binding->next_actions = NULL;
    binding->chart = wits_instances_chart(binding->instances);
    binding->awaited = NULL;
    wits_binding_bind_names(binding);
    wits_senses_want_sight(world->senses, binding->kind, wits_chart_wants_sight(binding->chart), NULL);
    wits_world_emit(world, (wits_world_event){.kind = WITS_WORLD_RELOADED, .agent_kind = binding->kind});
}

static bool is_of_a_member(const wits_chart_binding* binding, const wits_report* report) {
    return report->instance.generation && report->instance.index < (uint32_t)binding->members.count;
}

// Reports are handled on one thread, whose cache seldom holds the agent that made each.
WITS_INLINE void prefetch_reporter(const wits_world* world, const wits_chart_binding* binding,
                                   const wits_report* report) {
    if (is_of_a_member(binding, report)) {
        int index = binding->members.items[report->instance.index];
        wits_prefetch(&world->agents.items[index], sizeof(wits_world_agent));
        wits_prefetch(&world->crowd->agents[index], sizeof(wits_crowd_agent));
    }
}

void wits_world_handle_reports(wits_world* world, int number) {
    wits_chart_binding* binding = &world->bindings.items[number];
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(binding->instances, &count);
    wits_world_expect_reports(world, count);
    for (int i = 0; i < count; i++) {
        wits_instance_id instance = reports[i].instance;
        if (reports[i].kind == WITS_REPORT_RELOADED && binding->next_actions) {
            switch_to_new_chart(world, binding);
        }
        prefetch_reporter(world, binding, &reports[wits_mini(i + 8, count - 1)]);
        if (!is_of_a_member(binding, &reports[i])) {
            continue;
        }
        wits_world_agent* agent = &world->agents.items[binding->members.items[instance.index]];
        if (agent->binding == number && agent->instance.index == instance.index &&
            agent->instance.generation == instance.generation) {
            handle_report(world, binding, agent, &reports[i]);
        }
    }
}

void wits_agent_post(wits_world* world, const wits_world_agent* agent, int event, float value) {
    const wits_chart_binding* binding = agent->binding >= 0 ? &world->bindings.items[agent->binding] : NULL;
    if (binding && binding->numbers[event] >= 0) {
        wits_queued_event queued = {(int)agent->instance.index, binding->numbers[event], wits_minf(value, WITS_FAR), 0};
        wits_world_had_memory(world, wits_instances_post(binding->instances, queued));
    }
}

void wits_agent_post_ending(wits_world* world, const wits_world_agent* agent, uint32_t token, bool succeeded) {
    const wits_chart_binding* binding = &world->bindings.items[agent->binding];
    int event = succeeded ? binding->chart->finished_event : binding->chart->failed_event;
    wits_queued_event queued = {(int)agent->instance.index, event, 0, token};
    wits_world_had_memory(world, wits_instances_post(binding->instances, queued));
}

void wits_world_deliver(wits_world* world) {
    for (int i = 0; i < world->bindings.count; i++) {
        wits_world_had_memory(world, wits_instances_deliver(world->bindings.items[i].instances) != WITS_NO_MEMORY);
        wits_world_handle_reports(world, i);
    }
}

// A step writes only the inputs that a chart uses. A reload carries inputs over, and the new chart acts on them at
// once.
static void write_every_input(const wits_world* world, const wits_chart_binding* binding) {
    for (int id = 0; id < wits_built_in_count; id++) {
        if (wits_built_ins[id].kind == WITS_INPUT) {
            wits_world_write_input(world, binding, id, wits_chart_find_built_in(binding->chart, id),
                                   (wits_range){.end = binding->members.count});
        }
    }
}

// The built-in inputs of a new chart that the old one lacks, so that a reload has no values to carry over.
typedef struct added_inputs {
    const wits_world* world;
    const wits_chart_binding* binding;
    int ids[WITS_MAX_BUILT_INS], numbers[WITS_MAX_BUILT_INS];
    int count;
} added_inputs;

static void write_added_inputs(void* context, int instance) {
    const added_inputs* added = context;
    for (int i = 0; i < added->count && instance < added->binding->members.count; i++) {
        wits_world_write_input(added->world, added->binding, added->ids[i], added->numbers[i],
                               (wits_range){.begin = instance, .end = instance + 1});
    }
}

static wits_status reload_instances(const wits_world* world, const wits_chart_binding* binding, const wits_chart* chart,
                                    wits_error* error) {
    added_inputs added = {world, binding, .count = 0};
    for (int id = 0; id < wits_built_in_count; id++) {
        int number = wits_built_ins[id].kind == WITS_INPUT ? number_if_used(chart, id) : -1;
        if (number >= 0 && wits_chart_find_built_in(binding->chart, id) < 0) {
            added.ids[added.count] = id;
            added.numbers[added.count++] = number;
        }
    }
    if (chart->fingerprint != binding->chart->fingerprint) { // Reloading an unchanged chart changes nothing.
        write_every_input(world, binding);
    }
    return wits_instances_reload_with(binding->instances, chart, write_added_inputs, &added, error);
}

wits_status wits_world_reload(wits_world* world, int kind, const wits_chart* chart, wits_error* error) {
    if (!wits_world_kind_chart(world, kind) || !chart) {
        return wits_fail(error, WITS_INVALID, "a reload needs a kind that has a chart, and a new chart");
    }
    int number = world->kinds.items[kind].binding;
    wits_chart_binding* binding = &world->bindings.items[number];
    wits_world_handle_reports(world, number);
    binding->next_actions = WITS_NEW(&world->allocator, uint8_t, wits_chart_count(chart, WITS_ACTION));
    if (!binding->next_actions) {
        return wits_fail_memory(error);
    }
    bool had_error = world->first_error.status != WITS_OK;
    wits_status status = reload_instances(world, binding, chart, error);
    wits_world_handle_reports(world, number);
    // If memory ran out, either the reload never began or its report was lost.
    if (binding->chart != wits_instances_chart(binding->instances)) {
        switch_to_new_chart(world, binding);
    }
    wits_release(&world->allocator, binding->next_actions);
    binding->next_actions = NULL;
    if (!had_error && world->first_error.status == WITS_NO_MEMORY) { // This call returns it, not the next step.
        world->first_error.status = WITS_OK;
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
