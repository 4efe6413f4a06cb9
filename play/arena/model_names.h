// Talks to an agent's chart by name. A chart may be edited at any time, so a name that it lacks is no error.
#pragma once

#include <wits/world.h>

/// An input, var or param.
float named_value(wits_world* world, wits_agent_id agent, wits_name_kind kind, const char* name, float otherwise);

void set_named_input(wits_world* world, wits_agent_id agent, const char* name, double value);

/// Whether a transition took it.
bool send_named(wits_world* world, wits_agent_id agent, const char* name);

bool is_in_named(wits_world* world, wits_agent_id agent, const char* name);

/// Whether an event is a report of this kind about an action.
bool is_report_of(const wits_world_event* event, wits_report_kind kind, const char* action);

/// Of a call or a start. 0 if the action has no such argument.
float argument_of(const wits_world_event* event, int number);
