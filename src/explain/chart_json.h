// The pieces of JSON that charts, instances and agents share.
#pragma once

#include <wits/explain.h>

#include "explain/json_writer.h"

/// An array of the names of states or events.
void wits_json_names(wits_json* json, const char* key, const wits_chart* chart, wits_name_kind kind,
                     wits_int_list numbers);

/// The keys "line", "column" and "file".
void wits_json_source(wits_json* json, wits_source source);

/// An instance's value, or with NULL for `instances` the chart's own. An array's elements are written as an array.
void wits_json_value(wits_json* json, const char* key, const wits_chart* chart, wits_value_ref value,
                     const wits_instances* instances, wits_instance_id id);

/// Null for an id that is stale.
void wits_json_instance(wits_json* json, const char* key, const wits_instances* instances, wits_instance_id id);
