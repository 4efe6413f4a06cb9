// Runs as CSV (RFC 4180, with plain line ends). The columns depend only on the scene and the names given to --set.
#pragma once

#include "commands/run/runner.h"

void print_csv_header(const run* loaded);
void print_csv_row(const run* ended);
