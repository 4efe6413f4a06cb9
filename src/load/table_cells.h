// What the text of a table's cell means.
#pragma once

#include <stdbool.h>

/// The name in a cell: lower-cased and trimmed, with '_' for each run of spaces, and with no invisible characters and
/// no comment after it. Free it. NULL if there is no memory.
char* wits_cell_name(const char* text);

/// Whether a cell's name opens a comment.
bool wits_cell_is_comment(const char* name);

/// Whether it is what a spreadsheet shows for a formula that has failed, such as #REF!.
bool wits_cell_is_formula_error(const char* text);

/// Whether a byte-order mark stands in its middle, where one file ended with no line break and another began.
bool wits_cell_joins_files(const char* text);
