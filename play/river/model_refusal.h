// Puts into words the rule that a refused crew has broken.
#pragma once

#include "river/model_rules.h"

/// A sentence that is true of the puzzle as it was loaded, however it has been edited. The caller frees it.
char* river_refusal(const river_rules* rules, const river_state* from, crew refused);

/// Such as "1 priest and 2 devils". The caller frees it.
char* river_crew_in_words(crew aboard);
