// The chart instances' part of a save. Reading makes a separate, staged set, with the chart that the save was made
// with.
#pragma once

#include <wits/save.h>

#include "base/serialize/serializer.h"
#include "chart/instances/instances.h"

void wits_write_instances(wits_serializer* stream, wits_instances* instances);

/// An empty set with the options of `like`. NULL after an error.
wits_instances* wits_instances_like(wits_serializer* stream, const wits_instances* like, const wits_chart* chart);

/// The caller destroys the result, which may be NULL after an error. If the result's chart is not that of `like`, the
/// result owns the chart.
wits_instances* wits_read_instances(wits_serializer* stream, const wits_instances* like, wits_fit fit);

/// Swaps the contents of two sets, charts included. Pointers to the sets stay valid.
void wits_instances_adopt(wits_instances* instances, wits_instances* staged);

// saved_instance.c

/// One live instance. Reading validates it, and derives its next deadline and poll bits.
void wits_serialize_instance(wits_serializer* stream, wits_instances* instances, int index);

/// An instance's failure and send queue, which lie outside the columns.
void wits_serialize_instance_blocks(wits_serializer* stream, wits_instances* instances, int index);

// saved_report.c

/// The report's log must be sealed.
void wits_write_report(wits_serializer* stream, const wits_chart* chart, const wits_report* report);
void wits_read_report(wits_serializer* stream, const wits_chart* chart, wits_log* log);
