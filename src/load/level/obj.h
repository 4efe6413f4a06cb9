// Triangles in the Wavefront .obj format.
#pragma once

#include "load/level/model.h"

wits_status wits_read_obj(wits_model* model, const char* path);
