#include "arena/model_names.h"

#include <string.h>

typedef struct found_name {
    wits_instances* instances;
    wits_instance_id id;
    int number; // Or -1.
} found_name;

static found_name look_up(wits_world* world, wits_agent_id agent, wits_name_kind kind, const char* name) {
    found_name found = {0};
    found.instances = wits_world_instance(world, agent, &found.id);
    found.number = found.instances ? wits_chart_find(wits_instances_chart(found.instances), kind, name, NULL) : -1;
    return found;
}

float named_value(wits_world* world, wits_agent_id agent, wits_name_kind kind, const char* name, float otherwise) {
    found_name found = look_up(world, agent, kind, name);
    return found.number < 0 ? otherwise : (float)wits_instances_get(found.instances, found.id, kind, found.number, 0);
}

void set_named_input(wits_world* world, wits_agent_id agent, const char* name, double value) {
    found_name found = look_up(world, agent, WITS_INPUT, name);
    if (found.number >= 0) {
        wits_instances_set(found.instances, found.id, WITS_INPUT, found.number, 0, value, NULL);
    }
}

// If the chart fails, the world's next step says so.
bool send_named(wits_world* world, wits_agent_id agent, const char* name) {
    found_name found = look_up(world, agent, WITS_EVENT, name);
    wits_reply reply = {0};
    if (found.number >= 0) {
        wits_instances_send(found.instances, found.id, found.number, 0, &reply, NULL);
    }
    return reply.is_taken;
}

bool is_in_named(wits_world* world, wits_agent_id agent, const char* name) {
    found_name found = look_up(world, agent, WITS_STATE, name);
    return found.number >= 0 && wits_instances_is_in(found.instances, found.id, found.number);
}

bool is_report_of(const wits_world_event* event, wits_report_kind kind, const char* action) {
    if (event->kind != WITS_WORLD_CHART || event->report->kind != kind) {
        return false;
    }
    const char* name = wits_chart_name(event->chart, WITS_ACTION, event->report->subject);
    return name && strcmp(name, action) == 0;
}

float argument_of(const wits_world_event* event, int number) {
    bool has_it = number < wits_chart_length(event->chart, WITS_ACTION, event->report->subject);
    return has_it && event->report->arguments ? (float)event->report->arguments[number] : 0;
}
