// Pictures from DOT, by way of Graphviz's `dot`.
#pragma once

#include "common/output.h"

/// Lays out all of the file `dot`, and writes it in a format such as "svg". `out` is opened only once that has worked.
exit_status draw_with_graphviz(FILE* dot, const char* format, output* out);
