// The work of `crowd`, whose peer is also the yardstick of `horde`.
#pragma once

typedef struct field field;

/// NULL if it cannot be set up.
field* field_create(void);
void field_destroy(field* self);

/// Steps DetourCrowd for a second of game time, and returns the seconds that took for each agent and tick.
double field_peer_round(void* context);
