// A chart from a spreadsheet: one rule a row.
#include "load/chart/chart_files.h"

#include "base/error.h"
#include "chart/import.h"
#include "load/chart/table_cells.h"
#include "load/chart/table_spelling.h"
#include "load/text/csv_file.h"

#include <stdlib.h>
#include <string.h>

static const char* const table_headings[][WITS_TABLE_COLUMNS] = {
    {"state", "event", "next"}, {"current_state", "input", "output_state"}, {"from", "on", "to"}};

enum {
    SPELLINGS = WITS_COUNT_OF(table_headings)
};

typedef struct unread_column {
    int field;
    char* heading;
    wits_column_use use;
} unread_column;

typedef struct table_header {
    int fields[WITS_TABLE_COLUMNS]; // Which field of a row each column is.
    const char* headings[WITS_TABLE_COLUMNS];
    int repeated; // The field of a repeated heading, or 0.
} table_header;

typedef struct table_reader {
    wits_chart_builder* builder;
    const wits_allocator* allocator;
    wits_error* error;
    bool is_out_of_memory;
    table_header header;
    wits_source header_source;
    WITS_ARRAY(unread_column) unread;
    wits_table_spelling spelling;
} table_reader;

// Free it. NULL if there is no memory.
static char* name_in(table_reader* self, wits_csv_row row, int field) {
    char* name = wits_cell_name(wits_csv_at(row, field).text);
    self->is_out_of_memory |= !name;
    return name;
}

// Where each heading first stands in a row, and where it stands again. Both count from 1.
typedef struct heading_places {
    int first[SPELLINGS][WITS_TABLE_COLUMNS];
    int again[SPELLINGS][WITS_TABLE_COLUMNS];
} heading_places;

static heading_places find_headings(table_reader* self, wits_csv_row row) {
    heading_places places = {0};
    for (int i = 0; i < row.count; i++) {
        char* name = name_in(self, row, i);
        for (int k = 0; name && k < SPELLINGS * WITS_TABLE_COLUMNS; k++) {
            int spelling = k / WITS_TABLE_COLUMNS;
            int column = k % WITS_TABLE_COLUMNS;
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
static bool find_header(table_reader* self, wits_csv_row row, table_header* header) {
    heading_places places = find_headings(self, row);
    int whole = 0;
    while (whole < SPELLINGS && !(places.first[whole][0] && places.first[whole][1] && places.first[whole][2])) {
        whole++;
    }
    header->repeated = 0;
    for (int column = 0; column < WITS_TABLE_COLUMNS; column++) {
        int spelling = whole < SPELLINGS ? whole : 0;
        while (spelling < SPELLINGS && !places.first[spelling][column]) {
            spelling++;
        }
        if (spelling == SPELLINGS) {
            return false;
        }
        header->fields[column] = places.first[spelling][column] - 1;
        header->headings[column] = table_headings[spelling][column];
        header->repeated = places.again[spelling][column] ? places.again[spelling][column] - 1 : header->repeated;
    }
    return true;
}

static bool is_table_header(wits_csv_row row, void* context) {
    return find_header(context, row, &(table_header){0});
}

static void forget_unread_columns(table_reader* self) {
    while (self->unread.count > 0) {
        free(self->unread.items[--self->unread.count].heading);
    }
}

static wits_status take_header(table_reader* self, wits_csv_row row, table_header header) {
    self->header = header;
    self->header_source = row.fields[0].source;
    forget_unread_columns(self);
    for (int i = 0; i < row.count; i++) {
        char* name = name_in(self, row, i);
        wits_column_use use = name ? wits_use_of_column(name) : WITS_COLUMN_OF_NOTES;
        if (use == WITS_COLUMN_OF_NOTES || !WITS_PUSH(self->allocator, self->unread, (unread_column){i, name, use})) {
            self->is_out_of_memory |= use != WITS_COLUMN_OF_NOTES;
            free(name);
        }
    }
    return header.repeated ? wits_fail_at(self->error, WITS_INVALID, row.fields[header.repeated].source,
                                          "the column '%s' is repeated", row.fields[header.repeated].text)
                           : WITS_OK;
}

static wits_status check_unread_columns(table_reader* self, wits_csv_row row) {
    for (unread_column* column = self->unread.items; column < self->unread.items + self->unread.count; column++) {
        wits_csv_field cell = wits_csv_at(row, column->field);
        char* name = name_in(self, row, column->field);
        bool is_filled = name && wits_cell_alters_rule(name, column->use);
        free(name);
        if (is_filled && column->use != WITS_COLUMN_OF_ACTIONS) {
            return wits_fail_at(self->error, WITS_INVALID, cell.source,
                                "a table's rule is taken whenever its event comes, so '%s' under '%s' cannot be read; "
                                "write the chart in YAML, or if these are notes, call the column 'notes'",
                                cell.text, column->heading);
        }
        if (is_filled) {
            self->is_out_of_memory |= !wits_builder_warn(
                self->builder, cell.source,
                "a table has no actions, so '%s' under '%s' is not run; write the chart in YAML, or if "
                "these are notes, call the column 'notes'",
                cell.text, column->heading);
            column->use = WITS_COLUMN_OF_NOTES; // Once is enough.
        }
    }
    return WITS_OK;
}

static wits_status check_rule_cell(table_reader* self, wits_csv_field cell, const char* name, const char* heading) {
    if (!name[0] || wits_cell_is_comment(name)) {
        return wits_fail_at(self->error, WITS_INVALID, cell.source,
                            "this row has nothing under '%s'; a rule needs all three cells, and a note goes in "
                            "another column or starts its row with '#'",
                            heading);
    }
    return wits_cell_joins_files(cell.text)
               ? wits_fail_at(self->error, WITS_INVALID, cell.source,
                              "a byte-order mark stands inside this cell; if two files were joined here, put a line "
                              "break between them")
               : WITS_OK;
}

static wits_status add_table_rule(table_reader* self, wits_csv_row row, char* const* names) {
    wits_status status = WITS_OK;
    for (int column = 0; !status && column < WITS_TABLE_COLUMNS; column++) {
        wits_csv_field cell = wits_csv_at(row, self->header.fields[column]);
        status = check_rule_cell(self, cell, names[column], self->header.headings[column]);
        self->is_out_of_memory |= !wits_spelling_note(&self->spelling, self->allocator, (wits_table_column)column,
                                                      names[column], cell.source);
    }
    wits_csv_field event = wits_csv_at(row, self->header.fields[WITS_TABLE_EVENT]);
    if (strstr(names[WITS_TABLE_EVENT], ",_")) {
        self->is_out_of_memory |= !wits_builder_warn(
            self->builder, event.source, "'%s' is read as one event; give each event a row of its own", event.text);
    }
    status = status || self->unread.count == 0 ? status : check_unread_columns(self, row);
    if (status) {
        return status;
    }
    wits_chart_builder_at(self->builder, row.fields[0].source);
    wits_chart_add_rule(self->builder, names[WITS_TABLE_STATE], names[WITS_TABLE_EVENT], names[WITS_TABLE_NEXT]);
    return wits_chart_builder_status(self->builder, self->error);
}

static wits_status refuse_formula_errors(table_reader* self, wits_csv_row row) {
    for (int column = 0; column < WITS_TABLE_COLUMNS; column++) {
        wits_csv_field cell = wits_csv_at(row, self->header.fields[column]);
        if (wits_cell_is_formula_error(cell.text)) {
            return wits_fail_at(self->error, WITS_INVALID, cell.source,
                                "'%s' is a formula that failed in the spreadsheet; fix that cell, and save it again",
                                cell.text);
        }
    }
    return WITS_OK;
}

// Whether a comment opens the first of a rule's cells that is filled, or a column of notes at the start of the row.
static bool is_commented_out(table_reader* self, wits_csv_row row, char* const* names, int filled_count) {
    int first = -1;
    for (int column = 0; column < WITS_TABLE_COLUMNS; column++) {
        bool is_earlier = first < 0 || self->header.fields[column] < self->header.fields[first];
        first = names[column][0] && is_earlier ? column : first;
    }
    // A failed formula starts with '#' too. Alone in its row, it may as well be a comment such as #TODO!
    if (first >= 0 && wits_cell_is_comment(names[first])) {
        return filled_count == 1 || !wits_cell_is_formula_error(wits_csv_at(row, self->header.fields[first]).text);
    }
    char* note = first < 0 || self->header.fields[first] > 0 ? name_in(self, row, 0) : NULL;
    bool is_row_number = note && note[0] == '#' && note[1] && !note[1 + strspn(note + 1, "0123456789")];
    bool is_comment =
        note && wits_cell_is_comment(note) && !is_row_number && !wits_cell_is_formula_error(row.fields[0].text);
    // A tag such as #todo may as well be a note on a rule that is meant.
    if (is_comment && filled_count == WITS_TABLE_COLUMNS && note[0] == '#' && note[1] && note[1] != '_') {
        self->is_out_of_memory |=
            !wits_builder_warn(self->builder, row.fields[0].source,
                               "this row starts with '#', so it is a comment and no rule; put a space "
                               "after the '#' if that is meant, and otherwise take it away");
    }
    free(note);
    return is_comment;
}

static bool is_a_heading(const char* name) {
    bool is_one = false;
    for (int k = 0; k < SPELLINGS * WITS_TABLE_COLUMNS; k++) {
        is_one |= strcmp(name, table_headings[k / WITS_TABLE_COLUMNS][k % WITS_TABLE_COLUMNS]) == 0;
    }
    return is_one;
}

static wits_status take_named_row(table_reader* self, wits_csv_row row, char* const* names) {
    int filled_count = 0;
    bool has_heading = false;
    for (int column = 0; column < WITS_TABLE_COLUMNS; column++) {
        filled_count += names[column][0] != '\0';
        has_heading |= is_a_heading(names[column]);
    }
    table_header header;
    bool is_header = (has_heading || filled_count < WITS_TABLE_COLUMNS) && find_header(self, row, &header);
    // A column of row numbers is often headed '#'.
    if (!(is_header && strcmp(row.fields[0].text, "#") == 0) && is_commented_out(self, row, names, filled_count)) {
        return WITS_OK;
    }
    if (is_header) {
        return take_header(self, row, header); // At the top of a page, or of a file that was joined on.
    }
    wits_status status = refuse_formula_errors(self, row);
    return status || filled_count == 0 ? status : add_table_rule(self, row, names);
}

static wits_status take_table_row(wits_csv_row row, void* context) {
    table_reader* self = context;
    table_header header;
    if (!self->header_source.line && find_header(self, row, &header)) {
        wits_chart_builder_at(self->builder, row.fields[0].source);
        return take_header(self, row, header);
    }
    char* names[WITS_TABLE_COLUMNS];
    for (int column = 0; column < WITS_TABLE_COLUMNS; column++) {
        names[column] = name_in(self, row, self->header.fields[column]);
    }
    wits_status status = names[0] && names[1] && names[2] ? take_named_row(self, row, names) : WITS_NO_MEMORY;
    for (int column = 0; column < WITS_TABLE_COLUMNS; column++) {
        free(names[column]);
    }
    return self->is_out_of_memory ? WITS_NO_MEMORY : status;
}

wits_chart_builder* wits_read_chart_table(const wits_files* files, const char* path, const wits_allocator* allocator,
                                          wits_error* error) {
    table_reader self = {.builder = wits_builder_named_after(path, allocator), allocator, error};
    wits_csv_reader reader = {is_table_header, take_table_row, &self,
                              "state, event and next (or current state, input and output state; or from, on and to)"};
    wits_status status = self.builder ? wits_csv_read(files, path, &reader, allocator, error) : WITS_NO_MEMORY;
    if (!self.builder || self.is_out_of_memory) {
        status = wits_fail_memory(error);
    } else if (!status && self.spelling.states.uses.count == 0) {
        status = wits_fail_at(error, WITS_INVALID, self.header_source, "there are no rules under this header");
    } else if (!status) {
        status = wits_spelling_check(&self.spelling, self.builder, error);
    }
    wits_spelling_release(&self.spelling, allocator);
    forget_unread_columns(&self);
    wits_release(allocator, self.unread.items);
    if (status) {
        wits_chart_builder_destroy(self.builder);
    }
    return status ? NULL : self.builder;
}
