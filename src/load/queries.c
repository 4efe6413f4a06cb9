#include "load/queries.h"

#include "base/error.h"
#include "load/text_file.h"

#include <csv.h>
#include <math.h>
#include <string.h>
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

typedef struct query_reader {
    wits_text_file file;
    const wits_allocator* allocator;
    wits_queries* queries;
    wits_error* error;
    wits_status status;
    bool has_lengths;
    bool is_past_header;
    int fields[QUERY_COLUMN_COUNT]; // Which field of a row each column is, from 1. 0 if there is no such column.
    size_t fed;                     // Bytes given to the parser.
    size_t row_offset, field_offset;
    int field_count; // In this row so far.
    bool is_read[QUERY_COLUMN_COUNT];
    double values[QUERY_COLUMN_COUNT];
} query_reader;

WITS_PRINTF(3, 4) static void refuse_queries(query_reader* self, size_t offset, const char* format, ...) {
    if (self->status) {
        return;
    }
    va_list values;
    va_start(values, format);
    self->status =
        wits_fail_with(self->error, WITS_INVALID, wits_text_file_source(&self->file, offset), format, values);
    va_end(values);
}

static void read_query_heading(query_reader* self, int column, const char* text) {
    if (strcasecmp(text, query_column_names[column]) != 0) {
        return;
    }
    if (self->fields[column]) {
        refuse_queries(self, self->field_offset, "the column '%s' is repeated", text);
    }
    self->fields[column] = self->field_count;
    self->is_read[column] = true;
}

static void read_query_number(query_reader* self, int column, const char* text) {
    char* end = NULL;
    self->values[column] = strtod(text, &end);
    self->is_read[column] = true;
    if (*end || !isfinite((float)self->values[column])) {
        refuse_queries(self, self->field_offset, "%s must be a number such as 1234.5, not '%s'",
                       query_column_names[column], text);
    }
}

static void take_query_field(void* field, size_t length, void* context) {
    query_reader* self = context;
    self->field_count++;
    for (int column = 0; length > 0 && column < QUERY_LENGTH + self->has_lengths; column++) {
        if (!self->is_past_header) {
            read_query_heading(self, column, field);
        } else if (self->fields[column] == self->field_count) {
            read_query_number(self, column, field);
        }
    }
    self->field_offset = self->fed;
}

static void add_query_row(query_reader* self) {
    for (int column = 0; column < QUERY_COLUMN_COUNT; column++) {
        bool is_needed = column <= QUERY_GZ || (column == QUERY_LENGTH && self->has_lengths);
        if (is_needed && !self->is_read[column]) {
            refuse_queries(self, self->row_offset, "this %s has no %s", self->is_past_header ? "row" : "header",
                           query_column_names[column]);
        }
    }
    const double* values = self->values;
    wits_query query = {{(float)values[QUERY_SX], (float)values[QUERY_SY], (float)values[QUERY_SZ]},
                        {(float)values[QUERY_GX], (float)values[QUERY_GY], (float)values[QUERY_GZ]},
                        values[QUERY_LENGTH]};
    if (self->is_past_header && !self->status && !WITS_PUSH(self->allocator, *self->queries, query)) {
        self->status = wits_fail_memory(self->error);
    }
    self->is_past_header = true;
}

static void take_query_row(int terminator, void* context) {
    (void)terminator;
    query_reader* self = context;
    if (memchr(self->is_read, true, sizeof self->is_read)) {
        add_query_row(self);
    }
    memset(self->is_read, 0, sizeof self->is_read);
    memset(self->values, 0, sizeof self->values);
    self->field_count = 0;
    self->row_offset = self->field_offset = self->fed;
}

// The parser is fed up to one separator at a time, so that an error knows where its field started.
static void parse_queries(query_reader* self, struct csv_parser* parser) {
    while (!self->status && self->fed < self->file.length) {
        const char* text = self->file.text + self->fed;
        size_t length = strcspn(text, "\t\r\n");
        length += text[length] != '\0';
        self->fed += length;
        if (csv_parse(parser, text, length, take_query_field, take_query_row, self) != length) {
            self->status = wits_fail_memory(self->error);
        }
    }
    // Only now is it strict: a quote inside a note is harmless, but one left open swallows the rest of the file.
    csv_set_opts(parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(parser, take_query_field, take_query_row, self) != 0) {
        refuse_queries(self, self->field_offset, "this quote is never closed");
    }
    if (!self->is_past_header) {
        refuse_queries(self, 0, "there is no header: a line that names sx, sz, gx and gz, with tabs between them");
    }
}

wits_status wits_load_queries(const char* path, bool has_lengths, const wits_allocator* allocator,
                              wits_queries* queries, wits_error* error) {
    *queries = (wits_queries){0};
    query_reader self = {.allocator = allocator, .queries = queries, .error = error, .has_lengths = has_lengths};
    self.status = wits_text_file_read(&self.file, path, allocator, error);
    if (self.status) {
        return self.status;
    }
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, CSV_TAB);
    parse_queries(&self, &parser);
    csv_free(&parser);
    wits_release(allocator, self.file.text);
    if (self.status) {
        wits_release(allocator, queries->items);
        *queries = (wits_queries){0};
    }
    return self.status;
}
