// All of libwits. The loaders, which are in libwits-load, have headers of their own.
#ifndef WITS_H
#define WITS_H

#include "bake.h"
#include "base.h"
#include "buffer.h"
#include "chart.h"
#include "chart_builder.h"
#include "check.h"
#include "crowd.h"
#include "draw.h"
#include "explain.h"
#include "files.h"
#include "instances.h"
#include "level.h"
#include "nav.h"
#include "pack.h"
#include "pool.h"
#include "puzzle.h"
#include "puzzle_builder.h"
#include "replay.h"
#include "save.h"
#include "scene.h"
#include "senses.h"
#include "solver.h"
#include "waves.h"
#include "waves_builder.h"
#include "world.h"

#endif
