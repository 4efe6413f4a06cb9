// Reads a Moving AI .map file into a grid level.
#include "load/level/map.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/options.h"
#include "base/text/names.h"
#include "load/text/text_file.h"

#include <stdlib.h>
#include <string.h>

#define MAP_BLANKS " \t"

typedef enum map_key {
    MAP_TYPE,
    MAP_HEIGHT,
    MAP_WIDTH,
    MAP_ROWS,
    MAP_KEY_COUNT
} map_key;

static const char* const map_keys[MAP_KEY_COUNT] = {"type", "height", "width", "map"};

typedef struct map_reader {
    const char* path;
    wits_allocator allocator;
    wits_error* error;
    char* unread;
    int line;                           // The number of the line that was read last.
    wits_source sources[MAP_KEY_COUNT]; // Where the header gives each value. Line 0 if it does not.
    int sizes[MAP_KEY_COUNT];           // The height and the width.
    int first_row_line;
    WITS_ARRAY(const char*) rows;
} map_reader;

// Cuts off the next line, without its trailing blanks. NULL at the end of the file.
static char* next_map_line(map_reader* self) {
    char* line = self->unread;
    if (!*line) {
        return NULL;
    }
    char* end = line + strcspn(line, "\r\n");
    self->unread = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
    while (end > line && strchr(MAP_BLANKS, end[-1])) {
        end--;
    }
    *end = '\0';
    self->line++;
    return line;
}

static char* next_filled_map_line(map_reader* self) {
    char* line = next_map_line(self);
    while (line && !*line) {
        line = next_map_line(self);
    }
    return line;
}

// The key that a line starts with, or MAP_KEY_COUNT.
static map_key key_of_map_line(const char* line) {
    size_t length = strcspn(line, MAP_BLANKS);
    map_key key = MAP_TYPE;
    while (key < MAP_KEY_COUNT && (strlen(map_keys[key]) != length || strncmp(line, map_keys[key], length) != 0)) {
        key++;
    }
    return key;
}

static wits_status read_map_size(map_reader* self, map_key key, const char* text) {
    char* end = NULL;
    long long size = strtoll(text, &end, 10);
    if (*end || size < 1 || size > WITS_MAX_GRID_SIDE) {
        return wits_fail_at(self->error, size > WITS_MAX_GRID_SIDE ? WITS_TOO_LARGE : WITS_INVALID, self->sources[key],
                            "the %s must be a whole number from 1 to %d, not '%s'", map_keys[key], WITS_MAX_GRID_SIDE,
                            text);
    }
    self->sizes[key] = (int)size;
    return WITS_OK;
}

static wits_status read_map_header_line(map_reader* self, const char* line) {
    wits_source source = {self->path, self->line, 1};
    map_key key = key_of_map_line(line);
    size_t length = strcspn(line, MAP_BLANKS);
    if (key == MAP_KEY_COUNT && !line[length] && self->sizes[MAP_HEIGHT] && self->sizes[MAP_WIDTH]) {
        return wits_fail_at(self->error, WITS_INVALID, source, "the header must end with a line that says 'map'");
    }
    if (key == MAP_KEY_COUNT) {
        wits_guess guess = {.wrong = line, .length = length};
        for (int i = 0; i < MAP_KEY_COUNT; i++) {
            wits_guess_offer(&guess, map_keys[i]);
        }
        return wits_fail_unknown(self->error, source, "key", &guess);
    }
    if (self->sources[key].line) {
        return wits_fail_at(self->error, WITS_INVALID, source, "'%s' is repeated; it is also on line %d", map_keys[key],
                            self->sources[key].line);
    }
    const char* value = line + length + strspn(line + length, MAP_BLANKS);
    self->sources[key] = (wits_source){self->path, self->line, (int)(value - line) + 1};
    return key == MAP_HEIGHT || key == MAP_WIDTH ? read_map_size(self, key, value) : WITS_OK;
}

static wits_status read_map_rows(map_reader* self) {
    const char* line = next_filled_map_line(self);
    bool has_header = line && key_of_map_line(line) != MAP_KEY_COUNT;
    for (; has_header && line && !self->sources[MAP_ROWS].line; line = next_filled_map_line(self)) {
        wits_status status = read_map_header_line(self, line);
        if (status) {
            return status;
        }
    }
    if (!line) {
        wits_source end = {self->path, wits_maxi(self->line, 1), 1};
        return wits_fail_at(self->error, WITS_INVALID, end, "there are no rows of cells");
    }
    self->first_row_line = self->line;
    // One row past the limit is enough to be refused.
    for (; line && self->rows.count <= WITS_MAX_GRID_SIDE; line = next_map_line(self)) {
        if (!WITS_PUSH(&self->allocator, self->rows, line)) {
            return wits_fail_memory(self->error);
        }
        if (!self->unread[strspn(self->unread, MAP_BLANKS "\r\n")]) {
            break;
        }
    }
    return WITS_OK;
}

static wits_status check_map_size(const map_reader* self, map_key key, int found, const char* of_what) {
    if (!self->sources[key].line || self->sizes[key] == found) {
        return WITS_OK;
    }
    return wits_fail_at(self->error, WITS_INVALID, self->sources[key], "the %s is given as %d, but the map has %d %s",
                        map_keys[key], self->sizes[key], found, of_what);
}

static wits_level* level_of_map_rows(const map_reader* self, const wits_level_options* options) {
    wits_error cause;
    wits_level* level = wits_level_from_rows(self->rows.items, self->rows.count, options, &cause);
    if (!level) {
        wits_source source = {self->path, cause.line ? self->first_row_line + cause.line - 1 : 0, cause.column};
        wits_fail_at(self->error, cause.status, source, "%s", cause.message);
    } else if (check_map_size(self, MAP_HEIGHT, self->rows.count, "rows") ||
               check_map_size(self, MAP_WIDTH, (int)strlen(self->rows.items[0]), "columns")) {
        wits_level_destroy(level);
        level = NULL;
    }
    return level;
}

wits_level* wits_load_map(const wits_files* files, const char* path, const wits_level_options* options,
                          wits_error* error) {
    wits_level_options taken;
    wits_level_options_init(&taken);
    if (wits_options_take(&taken, sizeof taken, options, "wits_level_options", error)) {
        return NULL;
    }
    map_reader self = {.path = path, .allocator = wits_allocator_or_default(taken.allocator), .error = error};
    wits_text_file file;
    if (wits_text_file_read(&file, files, path, &self.allocator, error)) {
        return NULL;
    }
    self.unread = file.text;
    wits_level* level = read_map_rows(&self) ? NULL : level_of_map_rows(&self, options);
    wits_release(&self.allocator, self.rows.items);
    wits_release(&self.allocator, file.text);
    return level;
}
