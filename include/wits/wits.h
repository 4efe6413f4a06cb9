// All of libwits. The loaders, which are in libwits-load, have headers of their own.
#ifndef WITS_H
#define WITS_H

#include "base.h"
#include "chart.h"
#include "chart_builder.h"
#include "crowd.h"
#include "draw.h"
#include "instances.h"
#include "nav.h"
#include "world.h"

#endif
