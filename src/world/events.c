// A step's events. The queue is double-buffered, so the game can change the world while it reads the last step's.
#include "world/world.h"

#include "chart/instances/instances.h"

enum {
    MASS_SPAWN = 1000
};

void wits_world_emit(wits_world* world, wits_world_event event) {
    event.agent_kind = event.agent.generation ? wits_world_kind_of(world, event.agent) : event.agent_kind;
    wits_world_had_memory(world, WITS_PUSH(&world->allocator, world->pending.events, event));
}

void wits_world_expect_reports(wits_world* world, int count) {
    wits_event_queue* queue = &world->pending;
    int64_t roomy = count + count / 8;
    (void)(WITS_RESERVE(&world->allocator, queue->events, queue->events.count + roomy) &&
           WITS_RESERVE(&world->allocator, queue->log.reports, queue->log.reports.count + roomy));
}

void wits_world_emit_report(wits_world* world, wits_agent_id agent, const wits_report* report, int argument_count) {
    wits_event_queue* queue = &world->pending;
    const wits_allocator* allocator = &world->allocator;
    if (!wits_world_had_memory(world, WITS_RESERVE(allocator, queue->events, queue->events.count + 1) &&
                                          wits_log_grow(&queue->log, allocator, 1, 1 + argument_count))) {
        return;
    }
    int kind = wits_world_kind_of(world, agent);
    queue->events.items[queue->events.count++] =
        (wits_world_event){WITS_WORLD_CHART, agent, kind, .chart = wits_world_kind_chart(world, kind)};
    if (report->kind == WITS_REPORT_CALL || report->kind == WITS_REPORT_START) {
        wits_log_add_call(&queue->log, allocator, *report, report->arguments, argument_count);
    } else {
        wits_log_add(&queue->log, allocator, *report);
    }
}

void wits_event_queue_seal(wits_event_queue* queue) {
    wits_log_seal(&queue->log);
    for (int i = 0, report = 0; i < queue->events.count; i++) {
        if (queue->events.items[i].kind == WITS_WORLD_CHART) {
            queue->events.items[i].report = &queue->log.reports.items[report++];
        }
    }
}

void wits_world_publish(wits_world* world) {
    wits_event_queue queue = world->pending;
    wits_event_queue_seal(&queue);
    // A mass spawn makes far more reports than any later step, so their memory is given back.
    for (int i = 0; queue.spawn_count > MASS_SPAWN && i < world->bindings.count; i++) {
        wits_instances_release_logs(world->bindings.items[i].instances);
    }
    if (world->published.spawn_count > MASS_SPAWN) {
        wits_event_queue_release(&world->published, &world->allocator);
    }
    world->pending = world->published;
    world->pending.spawn_count = 0;
    world->pending.events.count = 0;
    wits_log_clear(&world->pending.log);
    world->published = queue;
}

void wits_event_queue_release(wits_event_queue* queue, const wits_allocator* allocator) {
    wits_release(allocator, queue->events.items);
    wits_log_release(&queue->log, allocator);
    *queue = (wits_event_queue){0};
}

const wits_world_event* wits_world_events(const wits_world* world, int* count) {
    if (count) {
        *count = world ? world->published.events.count : 0;
    }
    return world ? world->published.events.items : NULL;
}
