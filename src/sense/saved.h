// The senses' part of a save. It is read into staging senses.
#pragma once

#include "base/serialize/serializer.h"
#include "sense/senses.h"

void wits_write_senses(wits_serializer* stream, wits_senses* senses);

/// The result's kinds have the save's numbers. Destroy the result, which may be NULL after an error.
wits_senses* wits_read_senses(wits_serializer* stream, wits_senses* senses);

/// Moves the agents, sounds and time from `staged` into `senses`.
void wits_senses_adopt(wits_senses* senses, wits_senses* staged);

/// The optional sections, which follow the fixed parts of a save. When reading, `senses` are the staged ones.
void wits_serialize_senses_sections(wits_serializer* stream, wits_senses* senses);

// saved_teams.c

void wits_serialize_teams(wits_serializer* stream, wits_senses* senses);
void wits_senses_adopt_teams(wits_senses* senses, wits_senses* staged);
