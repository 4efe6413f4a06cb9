#include "engine/stage.h"
__attribute__((weak)) const game river_game = {"river", "Priests and Devils", "x", 0, 0, 0};
__attribute__((weak)) const game ufo_game = {"ufo", "Hit UFO", "x", 0, 0, 0};
