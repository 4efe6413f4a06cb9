// Reads a CSV or TSV file of path queries.
#include <wits/load_queries.h>

#include "base/error.h"
#include "load/text/csv_file.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

typedef enum query_column {
    QUERY_SX,
    QUERY_SZ,
    QUERY_GX,
    QUERY_GZ,
    QUERY_SY,
    QUERY_GY,
    QUERY_LENGTH,
    QUERY_COLUMN_COUNT
} query_column;

static const char* const query_column_names[QUERY_COLUMN_COUNT] = {"sx", "sz", "gx", "gz", "sy", "gy", "length"};

typedef struct owned_queries {
    wits_path_queries view; // It comes first, so that the caller's pointer leads back here.
    wits_allocator allocator;
    WITS_ARRAY(wits_path_query) list;
} owned_queries;

typedef struct query_reader {
    owned_queries* queries;
    wits_error* error;
    int column_count;
    bool is_past_header;
    int fields[QUERY_COLUMN_COUNT]; // Which field of a row each column is, or -1.
} query_reader;

static bool is_needed(int column) {
    return column != QUERY_SY && column != QUERY_GY;
}

static int find_heading(wits_csv_row row, int column, int first) {
    for (int i = first; i < row.count; i++) {
        if (strcasecmp(row.fields[i].text, query_column_names[column]) == 0) {
            return i;
        }
    }
    return -1;
}

// Two names are enough, so that a header that lacks one is told which.
static bool is_query_header(wits_csv_row row, void* context) {
    (void)context;
    int found = 0;
    for (int column = QUERY_SX; column <= QUERY_GZ; column++) {
        found += find_heading(row, column, 0) >= 0;
    }
    return found >= 2;
}

static wits_status read_query_header(query_reader* self, wits_csv_row row) {
    self->is_past_header = true;
    for (int column = 0; column < self->column_count; column++) {
        self->fields[column] = find_heading(row, column, 0);
        int repeat = find_heading(row, column, self->fields[column] + 1);
        if (repeat >= 0) {
            return wits_fail_at(self->error, WITS_INVALID, row.fields[repeat].source, "the column '%s' is repeated",
                                row.fields[repeat].text);
        }
        if (self->fields[column] < 0 && is_needed(column)) {
            return wits_fail_at(self->error, WITS_INVALID, row.fields[0].source, "this header has no %s",
                                query_column_names[column]);
        }
    }
    return WITS_OK;
}

static wits_status take_query_row(wits_csv_row row, void* context) {
    query_reader* self = context;
    if (!self->is_past_header) {
        return read_query_header(self, row);
    }
    double values[QUERY_COLUMN_COUNT] = {0};
    const char* missing = NULL;
    bool is_empty = true;
    for (int column = self->column_count - 1; column >= 0; column--) {
        wits_csv_field field =
            self->fields[column] < 0 ? (wits_csv_field){.text = ""} : wits_csv_at(row, self->fields[column]);
        char* end = NULL;
        values[column] = strtod(field.text, &end);
        if (*end || !isfinite((float)values[column])) {
            return wits_fail_at(self->error, WITS_INVALID, field.source, "%s must be a number such as 1234.5, not '%s'",
                                query_column_names[column], field.text);
        }
        is_empty &= !field.text[0];
        missing = !field.text[0] && is_needed(column) ? query_column_names[column] : missing;
    }
    if (missing) {
        return is_empty ? WITS_OK
                        : wits_fail_at(self->error, WITS_INVALID, row.fields[0].source, "this row has no %s", missing);
    }
    wits_path_query query = {{(float)values[QUERY_SX], (float)values[QUERY_SY], (float)values[QUERY_SZ]},
                             {(float)values[QUERY_GX], (float)values[QUERY_GY], (float)values[QUERY_GZ]},
                             values[QUERY_LENGTH]};
    return WITS_PUSH(&self->queries->allocator, self->queries->list, query) ? WITS_OK : wits_fail_memory(self->error);
}

wits_path_queries* wits_load_path_queries(const wits_files* files, const char* path, bool needs_lengths,
                                          const wits_allocator* allocator, wits_error* error) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    owned_queries* queries = WITS_NEW(&chosen, owned_queries, 1);
    if (!queries) {
        wits_fail_memory(error);
        return NULL;
    }
    queries->allocator = chosen;
    query_reader self = {queries, error, .column_count = QUERY_LENGTH + needs_lengths};
    wits_csv_reader reader = {is_query_header, take_query_row, &self, "sx, sz, gx and gz"};
    if (wits_csv_read(files, path, &reader, &chosen, error)) {
        wits_path_queries_destroy(&queries->view);
        return NULL;
    }
    queries->view = (wits_path_queries){queries->list.items, queries->list.count};
    return &queries->view;
}

void wits_path_queries_destroy(wits_path_queries* queries) {
    owned_queries* owned = (owned_queries*)queries;
    if (owned) {
        wits_release(&owned->allocator, owned->list.items);
        wits_release(&owned->allocator, owned);
    }
}
