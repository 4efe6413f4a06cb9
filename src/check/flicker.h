// Transitions that undo each other on one threshold, so that an input that hovers there swaps two states on every step.
#pragma once

#include "chart/definition.h"

/// Whether the two rules do. If so, `value` gets the threshold.
bool wits_rules_flicker(const wits_chart* chart, const wits_rule* there, const wits_rule* back, double* value);
