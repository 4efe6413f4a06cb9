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

/// What an author would put under a heading. A table can hold only notes.
typedef enum wits_column_use {
    WITS_COLUMN_OF_NOTES,
    WITS_COLUMN_OF_CONDITIONS,
    WITS_COLUMN_OF_TIMES,
    WITS_COLUMN_OF_CHANCES,
    WITS_COLUMN_OF_ACTIONS,
} wits_column_use;

/// By the words in a heading's name, such as "only_if" or "delay_(s)".
wits_column_use wits_use_of_column(const char* heading);

/// Whether a cell's name would change when its rule is taken, or what that does. "always" would not.
bool wits_cell_alters_rule(const char* name, wits_column_use use);
