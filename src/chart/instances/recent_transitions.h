// Ring buffers of the last transitions of the instances that a game watches. They are in no save and no hash.
//
// While any is watched, `reported_kinds` includes transitions, so an unwatched set needs no further test. The reports
// that the game did not ask for are dropped before they reach the log.
#pragma once

#include <wits/explain.h>

/// Keeps a transition if its instance is watched. True if the game wants it as a report too.
bool wits_recent_note(const wits_instances* instances, const wits_report* report);

/// The size of an instance's ring buffer, or 0.
int wits_recent_capacity(const wits_instances* instances, wits_instance_id id);

/// Write and read the option `reports` as the game sees it.
void wits_recent_set_reports(wits_instances* instances, uint32_t reports);
uint32_t wits_recent_asked_reports(const wits_instances* instances);

/// After a load: the loaded set watches the same ids, with its ring buffers empty.
void wits_recent_hand_over(wits_instances* old, wits_instances* loaded);

void wits_recent_release(wits_instances* instances);
