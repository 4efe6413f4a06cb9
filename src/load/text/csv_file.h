// Rows of a file with commas, semicolons or tabs between its fields, each field with its line and column.
#pragma once

#include "load/text/text_file.h"

#define WITS_MAX_CSV_COLUMNS 100000

typedef struct wits_csv_field {
    const char* text; // With no quotes, and no spaces around it unless they were within quotes.
    wits_source source;
} wits_csv_field;

/// A row has at least one field. It lasts as long as the call.
typedef struct wits_csv_row {
    const wits_csv_field* fields;
    int count;
} wits_csv_row;

typedef struct wits_csv_reader {
    /// Whether a row is the header. It is asked until it says yes, with each separator in turn.
    bool (*is_header)(wits_csv_row row, void* context);
    /// Takes the header, and then each row after it. Any status but OK ends the reading.
    wits_status (*take_row)(wits_csv_row row, void* context);
    void* context;
    const char* wanted; // What the header must name, for the error if there is none.
} wits_csv_reader;

/// The separator is whichever yields a header. The rows before that are passed over.
wits_status wits_csv_read(const wits_files* files, const char* path, const wits_csv_reader* reader,
                          const wits_allocator* allocator, wits_error* error);

/// A field that the row is too short to have is empty, and has the location of the row's last field.
static inline wits_csv_field wits_csv_at(wits_csv_row row, int column) {
    return column < row.count ? row.fields[column] : (wits_csv_field){"", row.fields[row.count - 1].source};
}
