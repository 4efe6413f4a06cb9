// The initialiser of the debug drawing callbacks.
#include <wits/draw.h>

#include "base/options.h"

void wits_draw_fill(wits_draw* draw, size_t size) {
    wits_options_give(draw, size, &(wits_draw){0}, sizeof(wits_draw));
}
