// The table's names, for the chart compiler. This file must refer to no code: see chart/built_ins.h.
#include "world/built_ins/table.h"

_Static_assert((int)WITS_BUILT_IN_END <= (int)WITS_MAX_BUILT_INS, "raise WITS_MAX_BUILT_INS, up to 256");

const wits_built_in wits_built_ins[] = {WITS_BUILT_INS(WITS_AS_DECLARATION)};
const int wits_built_in_count = WITS_BUILT_IN_END;
