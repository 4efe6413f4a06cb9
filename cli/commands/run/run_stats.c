// Counts state entries, time in states and survivors during a run.
#include "commands/run/run_stats.h"

#include "common/json.h"

#include <inttypes.h>
#include <stdlib.h>

static void count_occupants(run_stats* stats, wits_world* world) {
    for (const kind_stats* kind = stats->kinds; kind < stats->kinds + stats->kind_count; kind++) {
        for (int state = 0; state < kind->state_count; state++) {
            kind->states[state].occupants = 0;
        }
    }
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_instance_id id;
        const wits_instances* instances = wits_world_instance(world, wits_world_agent_at(world, i), &id);
        const kind_stats* kind =
            instances ? &stats->kinds[wits_world_kind_of(world, wits_world_agent_at(world, i))] : NULL;
        for (int state = 0; kind && state < kind->state_count; state++) {
            kind->states[state].occupants += wits_instances_is_in(instances, id, state);
        }
    }
}

bool stats_start(run_stats* stats, wits_world* world) {
    *stats = (run_stats){.kinds = calloc((size_t)wits_world_kind_count(world) + 1, sizeof(kind_stats)),
                         .teams = team_scores_create()};
    if (!stats->kinds) {
        return false;
    }
    for (; stats->kind_count < wits_world_kind_count(world); stats->kind_count++) {
        kind_stats* kind = &stats->kinds[stats->kind_count];
        kind->state_count = wits_chart_count(wits_world_kind_chart(world, stats->kind_count), WITS_STATE);
        kind->states = calloc((size_t)kind->state_count + 1, sizeof(state_stats));
        if (!kind->states) {
            return false;
        }
    }
    count_occupants(stats, world);
    return true;
}

void stats_release(run_stats* stats) {
    for (int i = 0; i < stats->kind_count; i++) {
        free(stats->kinds[i].states);
    }
    free(stats->kinds);
    g_clear_pointer(&stats->teams, g_array_unref);
}

void stats_step(run_stats* stats, wits_world* world, wits_time elapsed) {
    int event_count = 0;
    const wits_world_event* events = wits_world_events(world, &event_count);
    for (int i = 0; i < event_count; i++) {
        const wits_report* report = events[i].report;
        bool is_of_current_chart = events[i].chart == wits_world_kind_chart(world, events[i].agent_kind);
        if (report && is_of_current_chart && (report->kind == WITS_REPORT_ENTER || report->kind == WITS_REPORT_EXIT)) {
            state_stats* state = &stats->kinds[events[i].agent_kind].states[report->state];
            state->entries += report->kind == WITS_REPORT_ENTER;
            state->occupants += report->kind == WITS_REPORT_ENTER ? 1 : -1;
        }
        stats->failures += report && report->kind == WITS_REPORT_FAILED;
    }
    team_scores_step(stats->teams, world);
    // The first step after a load may also report events from before the save.
    if (stats->seconds == 0) {
        count_occupants(stats, world);
    }
    double seconds = wits_time_to_seconds(elapsed);
    stats->seconds += seconds;
    for (const kind_stats* kind = stats->kinds; kind < stats->kinds + stats->kind_count; kind++) {
        for (int i = 0; i < kind->state_count; i++) {
            kind->states[i].seconds += kind->states[i].occupants * seconds;
        }
    }
}

survivors survivors_of(const wits_world* world, int kind) {
    survivors found = {0};
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        if (wits_world_kind_of(world, agent) == kind && wits_world_is_alive(world, agent)) {
            found.count++;
            found.health += wits_world_health(world, agent);
        }
    }
    return found;
}

static void print_by_kind(const wits_world* world, bool wants_health) {
    putchar('{');
    for (int k = 0; k < wits_world_kind_count(world); k++) {
        survivors left = survivors_of(world, k);
        fputs(k ? ", " : "", stdout);
        print_json_text(stdout, wits_world_kind_name(world, k));
        printf(": %.*f", wants_health ? 3 : 0, wants_health ? left.health : left.count);
    }
    putchar('}');
}

static void print_by_state(const run_stats* stats, const wits_world* world, bool wants_entries) {
    putchar('{');
    for (int k = 0; k < stats->kind_count; k++) {
        fputs(k ? ", " : "", stdout);
        print_json_text(stdout, wits_world_kind_name(world, k));
        fputs(": {", stdout);
        for (int s = 0; s < stats->kinds[k].state_count; s++) {
            const state_stats* state = &stats->kinds[k].states[s];
            fputs(s ? ", " : "", stdout);
            print_json_text(stdout, wits_chart_name(wits_world_kind_chart(world, k), WITS_STATE, s));
            printf(": %.*f", wants_entries ? 0 : 3, wants_entries ? (double)state->entries : state->seconds);
        }
        putchar('}');
    }
    putchar('}');
}

void print_stats_json(const run_stats* stats, const wits_world* world) {
    printf("\"ticks\": %" PRId64 ", \"agents\": %d, \"hash\": \"%016" PRIx64 "\", \"alive\": ", stats->ticks,
           wits_world_index_count(world), wits_world_hash(world));
    print_by_kind(world, false);
    fputs(", \"health\": ", stdout);
    print_by_kind(world, true);
    fputs(", \"entries\": ", stdout);
    print_by_state(stats, world, true);
    fputs(", \"seconds\": ", stdout);
    print_by_state(stats, world, false);
    fputs(", \"teams\": ", stdout);
    print_teams_json(stats->teams, world);
}

// Returns how many agents the kind has.
static int print_kind_heading(wits_world* world, int kind) {
    int moves[WITS_MOVE_ON_LINK + 1] = {0};
    int dead = 0;
    int count = 0;
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        if (wits_world_kind_of(world, agent) == kind) {
            count++;
            ++*(wits_world_is_alive(world, agent) ? &moves[wits_crowd_move_state(wits_world_crowd(world), agent)]
                                                  : &dead);
        }
    }
    printf("\n%s: %d agent%s", wits_world_kind_name(world, kind), count, count == 1 ? "" : "s");
    const char* separator = "; at the end ";
    for (int move = 0; move <= WITS_MOVE_ON_LINK; move++) {
        if (moves[move]) {
            printf("%s%d %s", separator, moves[move], wits_move_text((wits_move)move));
            separator = ", ";
        }
    }
    if (dead) {
        printf("%s%d dead", separator, dead);
    }
    putchar('\n');
    return count;
}

static int depth_of(const wits_chart* chart, int state) {
    int depth = 0;
    while ((state = wits_chart_parent(chart, state)) >= 0) {
        depth++;
    }
    return depth;
}

void print_stats_table(const run_stats* stats, wits_world* world) {
    for (int k = 0; k < stats->kind_count; k++) {
        const wits_chart* chart = wits_world_kind_chart(world, k);
        int agent_count = print_kind_heading(world, k);
        if (!chart || agent_count == 0) {
            continue;
        }
        double seconds = stats->seconds;
        printf("  %6s %9s %9s %7s  state\n", "time", "s each", "entries", "at end");
        for (int s = 0; s < stats->kinds[k].state_count; s++) {
            const state_stats* state = &stats->kinds[k].states[s];
            if (wits_chart_state_kind(chart, s) >= WITS_STATE_HISTORY) {
                continue;
            }
            double each = state->seconds / agent_count;
            printf("  %5.1f%% %9.1f %9" PRId64 " %7d  %*s%s\n", seconds > 0 ? 100 * each / seconds : 0, each,
                   state->entries, state->occupants, 2 * depth_of(chart, s), "", wits_chart_name(chart, WITS_STATE, s));
        }
    }
    print_teams_table(stats->teams, world);
}
