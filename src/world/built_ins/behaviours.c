// The table's functions, for the world.
#include "world/built_ins/behaviour.h"

const wits_behaviour* const wits_behaviours[] = {WITS_BUILT_INS(WITS_AS_BEHAVIOUR)};
