// Writes the JSON lines of `wits run --trace`.
#include "commands/run/trace.h"

#include "common/json.h"

#include <inttypes.h>

static void write_states(FILE* out, wits_world* world, wits_agent_id agent) {
    static int leaves[WITS_MAX_STATES];
    wits_instance_id instance;
    const wits_instances* instances = wits_world_instance(world, agent, &instance);
    const wits_chart* chart = wits_world_kind_chart(world, wits_world_kind_of(world, agent));
    int count = instances ? wits_instances_leaves(instances, instance, leaves, WITS_MAX_STATES) : 0;
    fputc('[', out);
    for (int i = 0; i < count; i++) {
        fputs(i ? ", " : "", out);
        print_json_text(out, wits_chart_name(chart, WITS_STATE, leaves[i]));
    }
    fputc(']', out);
}

static void write_transitions(FILE* out, const wits_world* world) {
    int count = 0;
    const wits_world_event* events = wits_world_events(world, &count);
    const char* separator = "";
    for (int i = 0; i < count; i++) {
        if (events[i].report && events[i].report->kind == WITS_REPORT_TRANSITION) {
            fprintf(out, "%s{\"id\": %u, ", separator, (unsigned)events[i].agent.index);
            print_json_transition(out, events[i].chart, events[i].report);
            fputc('}', out);
            separator = ", ";
        }
    }
}

void write_trace_line(FILE* out, wits_world* world, int64_t tick) {
    const wits_crowd* crowd = wits_world_crowd(world);
    fprintf(out, "{\"tick\": %" PRId64 ", \"time\": %.12g, \"agents\": [", tick,
            wits_time_to_seconds(wits_world_time(world)));
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        fprintf(out, "%s{\"id\": %d, \"pos\": ", i ? ", " : "", i);
        print_json_point(out, wits_crowd_position(crowd, agent));
        fputs(", \"states\": ", out);
        write_states(out, world, agent);
        fprintf(out, ", \"move\": \"%s\", \"reason\": \"%s\", \"facing\": ",
                wits_move_text(wits_crowd_move_state(crowd, agent)), wits_reason_text(wits_crowd_reason(crowd, agent)));
        print_json_point(out, wits_crowd_facing(crowd, agent));
        fputs(", \"health\": ", out);
        print_json_float(out, wits_world_health(world, agent));
        wits_agent_id target = wits_world_target(world, agent);
        fprintf(out, target.generation ? ", \"target\": %u}" : ", \"target\": null}", (unsigned)target.index);
    }
    fputs("], \"transitions\": [", out);
    write_transitions(out, world);
    fputs("]}\n", out);
}
