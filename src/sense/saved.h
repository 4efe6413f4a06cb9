// The senses' part of a save. It is read into senses of its own.
#pragma once

#include "base/serialize/serializer.h"
#include "sense/senses.h"

void wits_write_senses(wits_serializer* stream, wits_senses* senses);

/// Its kinds have the save's numbers. Destroy the result, which may be NULL after a fault.
wits_senses* wits_read_senses(wits_serializer* stream, wits_senses* senses);

/// Exchanges their agents, sounds and time.
void wits_senses_adopt(wits_senses* senses, wits_senses* staged);
