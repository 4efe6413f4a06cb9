// A series of runs as a table for people: who is left at the end of each.
#pragma once

#include "commands/run/runner.h"

typedef struct table_column {
    int width;
    double alive, health; ///< Summed over the rows.
} table_column;

typedef struct run_table {
    table_column* columns; ///< One per kind.
    int column_count;
    int64_t row_count;
} run_table;

/// Prints the heading.
void run_table_start(run_table* table, const run* loaded);
void run_table_add(run_table* table, const run* ended);

/// Prints the means, and releases the table. A zeroed table is allowed.
void run_table_end(run_table* table);
