#include "commands/run/run_stats.h"

#include "common/json.h"

#include <inttypes.h>
#include <stdlib.h>

static void count_the_present(tally* counts, wits_world* world) {
    for (const kind_tally* kind = counts->kinds; kind < counts->kinds + counts->kind_count; kind++) {
        for (int state = 0; state < kind->state_count; state++) {
            kind->states[state].present = 0;
        }
    }
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_instance_id id;
        const wits_instances* instances = wits_world_instance(world, wits_world_agent_at(world, i), &id);
        const kind_tally* kind =
            instances ? &counts->kinds[wits_world_kind_of(world, wits_world_agent_at(world, i))] : NULL;
        for (int state = 0; kind && state < kind->state_count; state++) {
            kind->states[state].present += wits_instances_is_in(instances, id, state);
        }
    }
}

bool tally_start(tally* counts, wits_world* world) {
    *counts = (tally){.kinds = calloc((size_t)wits_world_kind_count(world) + 1, sizeof(kind_tally))};
    if (!counts->kinds) {
        return false;
    }
    for (; counts->kind_count < wits_world_kind_count(world); counts->kind_count++) {
        kind_tally* kind = &counts->kinds[counts->kind_count];
        kind->state_count = wits_chart_count(wits_world_kind_chart(world, counts->kind_count), WITS_STATE);
        kind->states = calloc((size_t)kind->state_count + 1, sizeof(state_tally));
        if (!kind->states) {
            return false;
        }
    }
    count_the_present(counts, world);
    return true;
}

void tally_release(tally* counts) {
    for (int i = 0; i < counts->kind_count; i++) {
        free(counts->kinds[i].states);
    }
    free(counts->kinds);
}

void tally_step(tally* counts, wits_world* world, wits_time elapsed) {
    int event_count = 0;
    const wits_world_event* events = wits_world_events(world, &event_count);
    for (int i = 0; i < event_count; i++) {
        const wits_report* report = events[i].report;
        bool is_of_present_chart = events[i].chart == wits_world_kind_chart(world, events[i].agent_kind);
        if (report && is_of_present_chart && (report->kind == WITS_REPORT_ENTER || report->kind == WITS_REPORT_EXIT)) {
            state_tally* state = &counts->kinds[events[i].agent_kind].states[report->state];
            state->entries += report->kind == WITS_REPORT_ENTER;
            state->present += report->kind == WITS_REPORT_ENTER ? 1 : -1;
        }
        counts->failures += report && report->kind == WITS_REPORT_FAILED;
    }
    // The first step after a load may also tell of what had happened before.
    if (counts->seconds == 0) {
        count_the_present(counts, world);
    }
    double seconds = wits_time_to_seconds(elapsed);
    counts->seconds += seconds;
    for (const kind_tally* kind = counts->kinds; kind < counts->kinds + counts->kind_count; kind++) {
        for (int i = 0; i < kind->state_count; i++) {
            kind->states[i].seconds += kind->states[i].present * seconds;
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

static void print_by_state(const tally* counts, const wits_world* world, bool wants_entries) {
    putchar('{');
    for (int k = 0; k < counts->kind_count; k++) {
        fputs(k ? ", " : "", stdout);
        print_json_text(stdout, wits_world_kind_name(world, k));
        fputs(": {", stdout);
        for (int s = 0; s < counts->kinds[k].state_count; s++) {
            const state_tally* state = &counts->kinds[k].states[s];
            fputs(s ? ", " : "", stdout);
            print_json_text(stdout, wits_chart_name(wits_world_kind_chart(world, k), WITS_STATE, s));
            printf(": %.*f", wants_entries ? 0 : 3, wants_entries ? (double)state->entries : state->seconds);
        }
        putchar('}');
    }
    putchar('}');
}

void print_tally_json(const tally* counts, const wits_world* world) {
    printf("\"ticks\": %" PRId64 ", \"agents\": %d, \"hash\": \"%016" PRIx64 "\", \"alive\": ", counts->ticks,
           wits_world_index_count(world), wits_world_hash(world));
    print_by_kind(world, false);
    fputs(", \"health\": ", stdout);
    print_by_kind(world, true);
    fputs(", \"entries\": ", stdout);
    print_by_state(counts, world, true);
    fputs(", \"seconds\": ", stdout);
    print_by_state(counts, world, false);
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

void print_tally_table(const tally* counts, wits_world* world) {
    for (int k = 0; k < counts->kind_count; k++) {
        const wits_chart* chart = wits_world_kind_chart(world, k);
        int agent_count = print_kind_heading(world, k);
        if (!chart || agent_count == 0) {
            continue;
        }
        double seconds = counts->seconds;
        printf("  %6s %9s %9s %7s  state\n", "time", "s each", "entries", "at end");
        for (int s = 0; s < counts->kinds[k].state_count; s++) {
            const state_tally* state = &counts->kinds[k].states[s];
            if (wits_chart_state_kind(chart, s) >= WITS_STATE_HISTORY) {
                continue;
            }
            double each = state->seconds / agent_count;
            printf("  %5.1f%% %9.1f %9" PRId64 " %7d  %*s%s\n", seconds > 0 ? 100 * each / seconds : 0, each,
                   state->entries, state->present, 2 * depth_of(chart, s), "", wits_chart_name(chart, WITS_STATE, s));
        }
    }
}
