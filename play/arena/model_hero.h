// The hero's legs and sword.
#pragma once

#include "arena/model.h"

/// Before a step.
void hero_obey(const arena_model* model, arena_orders orders);

/// Turns to the nearest foe, and hurts all who are in front and within reach.
void hero_deal_blow(const arena_model* model, float damage, float reach);
