// Reads CSV with libcsv, tracking the line and column of each field.
#include "load/text/csv_file.h"

#include "base/error.h"

#include <csv.h>
#include <string.h>

typedef struct csv_pass {
    const wits_csv_reader* reader;
    const wits_allocator* allocator;
    wits_error* error;
    wits_status status;
    bool has_header;
    wits_source fed, field_start;
    const char *raw_start, *raw_end;   // The same two places in the text.
    WITS_ARRAY(wits_csv_field) fields; // Of this row so far. They point at their text only when it is whole.
    WITS_ARRAY(char) text;
} csv_pass;

// A field of several lines has a quote at each end, and doubled ones within. One with an odd number was opened by a
// stray quote, and has swallowed rows up to some other quote.
static bool has_swallowed_rows(const csv_pass* pass, const char* text) {
    int quotes = 0;
    for (const char* at = pass->raw_start; at < pass->raw_end; at++) {
        quotes += *at == '"';
    }
    return quotes % 2 && strpbrk(text, "\r\n");
}

static void take_csv_field(void* text, size_t length, void* context) {
    csv_pass* pass = context;
    if (!pass->status && pass->has_header && length && has_swallowed_rows(pass, text)) {
        pass->status = wits_fail_at(pass->error, WITS_INVALID, pass->field_start, "this quote is never closed");
    }
    if (!pass->status && pass->fields.count == WITS_MAX_CSV_COLUMNS) {
        pass->status = wits_fail_at(pass->error, WITS_TOO_LARGE, pass->field_start, "a row can have up to %d cells",
                                    WITS_MAX_CSV_COLUMNS);
    }
    pass->raw_start = pass->raw_end;
    if (!pass->status && WITS_RESERVE(pass->allocator, pass->text, pass->text.count + (int64_t)length + 1) &&
        WITS_PUSH(pass->allocator, pass->fields, (wits_csv_field){NULL, pass->field_start})) {
        memcpy(pass->text.items + pass->text.count, length ? text : "", length + 1);
        pass->text.count += (int)length + 1;
    } else if (!pass->status) {
        pass->status = wits_fail_memory(pass->error);
    }
    pass->field_start = pass->fed;
}

static void take_csv_row(int terminator, void* context) {
    (void)terminator;
    csv_pass* pass = context;
    wits_csv_row row = {pass->fields.items, pass->fields.count};
    const char* text = pass->text.items;
    for (int i = 0; i < row.count; i++) {
        pass->fields.items[i].text = text;
        text += strlen(text) + 1;
    }
    if (!pass->status && row.count > 0) {
        pass->has_header = pass->has_header || pass->reader->is_header(row, pass->reader->context);
        pass->status = pass->has_header ? pass->reader->take_row(row, pass->reader->context) : WITS_OK;
    }
    pass->fields.count = pass->text.count = 0;
    pass->field_start = pass->fed;
}

// The parser is fed up to one separator at a time, so that each field knows where it started.
static void parse_with(csv_pass* pass, const wits_text_file* file, char separator) {
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    pass->fed = pass->field_start = (wits_source){file->path, 1, 1};
    pass->raw_start = pass->raw_end = file->text;
    pass->fields.count = pass->text.count = 0;
    for (const char* text = file->text; *text && !pass->status;) {
        // Where files were joined, each brings its byte-order mark. Before a quote it would make that part of the text.
        text += strncmp(text, WITS_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        size_t length = strcspn(text, (const char[]){separator, '\r', '\n', '\0'});
        length += text[length] != '\0';
        pass->fed = wits_source_after(pass->fed, text, length);
        pass->raw_end = text + length;
        if (csv_parse(&parser, text, length, take_csv_field, take_csv_row, pass) != length) {
            pass->status = wits_fail_memory(pass->error);
        }
        text += length;
    }
    // Only now is it strict: a quote inside a note is harmless, but one left open swallows the rest of the file.
    csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, take_csv_field, take_csv_row, pass) != 0 && pass->has_header && !pass->status) {
        pass->status = wits_fail_at(pass->error, WITS_INVALID, pass->field_start, "this quote is never closed");
    }
    csv_free(&parser);
}

wits_status wits_csv_read(const wits_files* files, const char* path, const wits_csv_reader* reader,
                          const wits_allocator* allocator, wits_error* error) {
    wits_text_file file;
    csv_pass pass = {reader, allocator, error, .status = wits_text_file_read(&file, files, path, allocator, error)};
    for (const char* separator = "\t,;"; *separator && !pass.status && !pass.has_header; separator++) {
        parse_with(&pass, &file, *separator);
    }
    if (!pass.status && !pass.has_header) {
        pass.status = wits_fail_at(
            error, WITS_INVALID, (wits_source){path, 1, 1},
            "there is no header: a row that names %s, with commas, semicolons or tabs between them", reader->wanted);
    }
    wits_release(allocator, pass.fields.items);
    wits_release(allocator, pass.text.items);
    wits_release(allocator, file.text);
    return pass.status;
}
