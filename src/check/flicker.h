// Detects flicker: two transitions that undo each other at one threshold, with no hysteresis, so that an input that
// hovers there swaps two states on every step.
#pragma once

#include "chart/definition.h"

/// Whether the two rules flicker. If so, `value` gets the threshold.
bool wits_rules_flicker(const wits_chart* chart, const wits_rule* there, const wits_rule* back, double* value);
