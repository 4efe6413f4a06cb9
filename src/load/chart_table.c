// A chart from a spreadsheet: one rule a row.
#include "load/chart_files.h"

#include "base/error.h"
#include "load/csv_file.h"

#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

typedef enum table_column {
    TABLE_STATE,
    TABLE_EVENT,
    TABLE_NEXT,
    TABLE_COLUMN_COUNT
} table_column;

static const char* const table_headings[][TABLE_COLUMN_COUNT] = {
    {"state", "event", "next"}, {"current_state", "input", "output_state"}, {"from", "on", "to"}};

enum {
    SPELLINGS = WITS_COUNT_OF(table_headings)
};

typedef struct table_reader {
    wits_chart_builder* builder;
    wits_error* error;
    bool is_out_of_memory;
    int fields[TABLE_COLUMN_COUNT]; // Which field of a row each column is.
    const char* headings[TABLE_COLUMN_COUNT];
    int repeated; // A field of the header that says the same as one of those, or 0.
    wits_source header;
    int rule_count;
} table_reader;

// Lower-cased and trimmed, with '_' for each run of spaces. Free it. NULL if there is no memory.
static char* name_from(table_reader* self, const char* text) {
    size_t size = 0;
    uint8_t* name = u8_tolower((const uint8_t*)text, strlen(text) + 1, NULL, UNINORM_NFC, NULL, &size);
    self->is_out_of_memory |= !name;
    uint8_t* end = name;
    bool owes_gap = false;
    ucs4_t letter = 0;
    for (const uint8_t *at = name, *next = NULL; name && (next = u8_next(&letter, at)); at = next) {
        if (uc_is_property_white_space(letter)) {
            owes_gap = end > name;
            continue;
        }
        if (owes_gap) {
            *end++ = '_';
        }
        end = (uint8_t*)memmove(end, at, (size_t)(next - at)) + (next - at);
        owes_gap = false;
    }
    if (end) {
        *end = '\0';
    }
    return (char*)name;
}

// Where each heading first stands in a row, and where it stands again. Both count from 1.
typedef struct heading_places {
    int first[SPELLINGS][TABLE_COLUMN_COUNT];
    int again[SPELLINGS][TABLE_COLUMN_COUNT];
} heading_places;

static heading_places find_headings(table_reader* self, wits_csv_row row) {
    heading_places places = {0};
    for (int i = 0; i < row.count; i++) {
        char* name = name_from(self, row.fields[i].text);
        for (int k = 0; name && k < SPELLINGS * TABLE_COLUMN_COUNT; k++) {
            int spelling = k / TABLE_COLUMN_COUNT;
            int column = k % TABLE_COLUMN_COUNT;
            if (strcmp(name, table_headings[spelling][column]) == 0) {
                *(places.first[spelling][column] ? &places.again[spelling][column] : &places.first[spelling][column]) =
                    i + 1;
            }
        }
        free(name);
    }
    return places;
}

// A whole set of headings wins over a mixed one, so that a column of notes may be called "input" or "to".
static bool is_table_header(wits_csv_row row, void* context) {
    table_reader* self = context;
    heading_places places = find_headings(self, row);
    int whole = 0;
    while (whole < SPELLINGS && !(places.first[whole][0] && places.first[whole][1] && places.first[whole][2])) {
        whole++;
    }
    self->repeated = 0;
    for (int column = 0; column < TABLE_COLUMN_COUNT; column++) {
        int spelling = whole < SPELLINGS ? whole : 0;
        while (spelling < SPELLINGS && !places.first[spelling][column]) {
            spelling++;
        }
        if (spelling == SPELLINGS) {
            return false;
        }
        self->fields[column] = places.first[spelling][column] - 1;
        self->headings[column] = table_headings[spelling][column];
        self->repeated = places.again[spelling][column] ? places.again[spelling][column] - 1 : self->repeated;
    }
    return true;
}

static wits_status add_table_rule(table_reader* self, wits_csv_row row, char* const* names) {
    int empty = 0;
    int headings = 0;
    for (int column = 0; column < TABLE_COLUMN_COUNT; column++) {
        empty += !names[column][0];
        headings += strcmp(names[column], self->headings[column]) == 0;
    }
    // Empty rows, notes, comments, and the header again at the top of a page.
    bool is_comment = empty >= 2 && row.fields[0].text[0] == '#';
    if (empty == TABLE_COLUMN_COUNT || is_comment || headings == TABLE_COLUMN_COUNT) {
        return WITS_OK;
    }
    for (int column = 0; column < TABLE_COLUMN_COUNT; column++) {
        if (!names[column][0]) {
            return wits_fail_at(self->error, WITS_INVALID, wits_csv_at(row, self->fields[column]).source,
                                "this row has nothing under '%s'; a rule needs all three cells, and a note goes in "
                                "another column or starts with '#'",
                                self->headings[column]);
        }
    }
    self->rule_count++;
    wits_chart_builder_at(self->builder, row.fields[0].source);
    wits_chart_add_rule(self->builder, names[TABLE_STATE], names[TABLE_EVENT], names[TABLE_NEXT]);
    return wits_chart_builder_status(self->builder, self->error);
}

static wits_status take_table_row(wits_csv_row row, void* context) {
    table_reader* self = context;
    if (!self->header.line) {
        self->header = row.fields[0].source;
        wits_chart_builder_at(self->builder, self->header);
        return self->repeated ? wits_fail_at(self->error, WITS_INVALID, row.fields[self->repeated].source,
                                             "the column '%s' is repeated", row.fields[self->repeated].text)
                              : WITS_OK;
    }
    char* names[TABLE_COLUMN_COUNT];
    for (int column = 0; column < TABLE_COLUMN_COUNT; column++) {
        names[column] = name_from(self, wits_csv_at(row, self->fields[column]).text);
    }
    wits_status status = names[0] && names[1] && names[2] ? add_table_rule(self, row, names) : WITS_NO_MEMORY;
    for (int column = 0; column < TABLE_COLUMN_COUNT; column++) {
        free(names[column]);
    }
    return status;
}

wits_chart_builder* wits_read_chart_table(const char* path, const wits_allocator* allocator, wits_error* error) {
    table_reader self = {.builder = wits_builder_named_after(path, allocator), .error = error};
    wits_csv_reader reader = {is_table_header, take_table_row, &self,
                              "state, event and next (or current state, input and output state; or from, on and to)"};
    wits_status status = self.builder ? wits_csv_read(path, &reader, allocator, error) : WITS_NO_MEMORY;
    if (!self.builder || self.is_out_of_memory) {
        status = wits_fail_memory(error);
    } else if (!status && self.rule_count == 0) {
        status = wits_fail_at(error, WITS_INVALID, self.header, "there are no rules under this header");
    }
    if (status) {
        wits_chart_builder_destroy(self.builder);
    }
    return status ? NULL : self.builder;
}
