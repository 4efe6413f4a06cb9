// The work of `crowd`, whose peer is also the yardstick of `horde`.
#pragma once

#include "bench.h"

typedef struct field field;

typedef enum field_side {
    FIELD_WITS,
    FIELD_LOW_PEER,
    FIELD_MEDIUM_PEER,
    FIELD_SIDE_COUNT
} field_side;

/// NULL if it cannot be set up.
field* field_create(void);
void field_destroy(field* self);

/// Its round is a second of game time, and counts the seconds for each agent and tick.
contender field_contender(field* self, field_side side);

/// Prints how a side did in its race, from where its agents ended. False unless they were really under way.
bool field_judge(const bench* run, const field* self, field_side which, const contender* racer);
