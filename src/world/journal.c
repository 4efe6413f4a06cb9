// The events of a step. Two journals take turns, so that the game can change the world while it reads the last one.
#include "world/world.h"

#include "chart/instances.h"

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
    bool has_room = WITS_RESERVE(allocator, journal->events, journal->events.count + 1) &&
                    WITS_RESERVE(allocator, journal->reports, journal->reports.count + 1) &&
                    WITS_RESERVE(allocator, journal->argument_counts, journal->reports.count + 1) &&
                    WITS_RESERVE(allocator, journal->arguments, journal->arguments.count + argument_count);
    if (!wits_world_had_memory(world, has_room)) {
        return;
    }
    journal->events.items[journal->events.count++] =
        (wits_world_event){WITS_WORLD_CHART, agent, .agent_kind = wits_world_kind_of(world, agent),
                           .chart = wits_world_kind_chart(world, wits_world_kind_of(world, agent))};
    journal->argument_counts.items[journal->reports.count] = argument_count;
    journal->reports.items[journal->reports.count++] = *report;
    for (int i = 0; i < argument_count; i++) {
        journal->arguments.items[journal->arguments.count++] = report->arguments[i];
    }
}

void wits_world_publish(wits_world* world) {
    wits_journal journal = world->journal;
    for (int i = 0, report = 0, argument = 0; i < journal.events.count; i++) {
        if (journal.events.items[i].kind == WITS_WORLD_CHART) {
            int count = journal.argument_counts.items[report];
            journal.reports.items[report].arguments = count ? &journal.arguments.items[argument] : NULL;
            journal.events.items[i].report = &journal.reports.items[report++];
            argument += count;
        }
    }
    // A host that enters all at once has far more to report than it ever will again, so that memory is given back.
    for (int i = 0; journal.newcomer_count > LARGE_HOST && i < world->troupes.count; i++) {
        wits_instances_release_logs(world->troupes.items[i].instances);
    }
    if (world->published.newcomer_count > LARGE_HOST) {
        wits_journal_release(&world->published, &world->allocator);
    }
    world->journal = world->published;
    world->journal.newcomer_count = 0;
    world->journal.events.count = 0;
    world->journal.reports.count = 0;
    world->journal.arguments.count = 0;
    world->published = journal;
}

void wits_journal_release(wits_journal* journal, const wits_allocator* allocator) {
    wits_release(allocator, journal->events.items);
    wits_release(allocator, journal->reports.items);
    wits_release(allocator, journal->argument_counts.items);
    wits_release(allocator, journal->arguments.items);
    *journal = (wits_journal){0};
}

const wits_world_event* wits_world_events(const wits_world* world, int* count) {
    if (count) {
        *count = world ? world->published.events.count : 0;
    }
    return world ? world->published.events.items : NULL;
}
