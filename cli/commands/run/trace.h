// The file of `wits run --trace`: a line of JSON after each tick.
#pragma once

#include <wits/world.h>

#include <stdio.h>

void write_trace_line(FILE* out, wits_world* world, int64_t tick);
