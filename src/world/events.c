// The events of a step. Two journals take turns, so that the game can change the world while it reads the last one.
#include "world/world.h"

#include "chart/instances/instances.h"

enum {
    LARGE_HOST = 1000
};

void wits_world_tell(wits_world* world, wits_world_event event) {
    event.agent_kind = event.agent.generation ? wits_world_kind_of(world, event.agent) : event.agent_kind;
    wits_world_had_memory(world, WITS_PUSH(&world->allocator, world->journal.events, event));
}

void wits_world_tell_report(wits_world* world, wits_agent_id agent, const wits_report* report, int argument_count) {
    wits_journal* journal = &world->journal;
    const wits_allocator* allocator = &world->allocator;
    if (!wits_world_had_memory(world, WITS_RESERVE(allocator, journal->events, journal->events.count + 1) &&
                                          wits_log_grow(&journal->log, allocator, 1, 1 + argument_count))) {
        return;
    }
    int kind = wits_world_kind_of(world, agent);
    journal->events.items[journal->events.count++] =
        (wits_world_event){WITS_WORLD_CHART, agent, kind, .chart = wits_world_kind_chart(world, kind)};
    if (report->kind == WITS_REPORT_CALL || report->kind == WITS_REPORT_START) {
        wits_log_add_call(&journal->log, allocator, *report, report->arguments, argument_count);
    } else {
        wits_log_add(&journal->log, allocator, *report);
    }
}

void wits_journal_seal(wits_journal* journal) {
    wits_log_seal(&journal->log);
    for (int i = 0, report = 0; i < journal->events.count; i++) {
        if (journal->events.items[i].kind == WITS_WORLD_CHART) {
            journal->events.items[i].report = &journal->log.reports.items[report++];
        }
    }
}

void wits_world_publish(wits_world* world) {
    wits_journal journal = world->journal;
    wits_journal_seal(&journal);
    // A host that enters all at once has far more to report than it ever will again, so that memory is given back.
    for (int i = 0; journal.newcomer_count > LARGE_HOST && i < world->bindings.count; i++) {
        wits_instances_release_logs(world->bindings.items[i].instances);
    }
    if (world->published.newcomer_count > LARGE_HOST) {
        wits_journal_release(&world->published, &world->allocator);
    }
    world->journal = world->published;
    world->journal.newcomer_count = 0;
    world->journal.events.count = 0;
    wits_log_clear(&world->journal.log);
    world->published = journal;
}

void wits_journal_release(wits_journal* journal, const wits_allocator* allocator) {
    wits_release(allocator, journal->events.items);
    wits_log_release(&journal->log, allocator);
    *journal = (wits_journal){0};
}

const wits_world_event* wits_world_events(const wits_world* world, int* count) {
    if (count) {
        *count = world ? world->published.events.count : 0;
    }
    return world ? world->published.events.items : NULL;
}
