// Chart instances' part of a save. It is read into instances of its own, of the chart that it was saved with.
#pragma once

#include <wits/save.h>

#include "base/serialize/serializer.h"
#include "chart/instances/instances.h"

void wits_write_instances(wits_serializer* stream, wits_instances* instances);

/// Instances with the options of `like`, and none in them. NULL after a fault.
wits_instances* wits_instances_like(wits_serializer* stream, const wits_instances* like, const wits_chart* chart);

/// Destroy the result, which may be NULL after a fault. If its chart is not that of `like`, it owns it.
wits_instances* wits_read_instances(wits_serializer* stream, const wits_instances* like, wits_fit fit);

/// Exchanges all but where they lie, their charts included.
void wits_instances_adopt(wits_instances* instances, wits_instances* staged);

// saved_instance.c

/// One that is live. Reading checks that its states can be active together, and arms its watches.
void wits_serialize_instance(wits_serializer* stream, wits_instances* instances, int index);

/// Its failure and its outbox, which a snapshot cannot copy whole.
void wits_serialize_instance_blocks(wits_serializer* stream, wits_instances* instances, int index);

// saved_report.c

/// Its log has been sealed.
void wits_write_report(wits_serializer* stream, const wits_chart* chart, const wits_report* report);
void wits_read_report(wits_serializer* stream, const wits_chart* chart, wits_log* log);

/// Fails the serializer unless this release knows the fit.
void wits_check_fit(wits_serializer* stream, wits_fit fit);
