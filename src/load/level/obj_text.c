#include "load/level/obj_text.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/text/number.h"

#include <string.h>

typedef struct obj_word {
    const char* text;
    size_t length; // 0 at the end of a statement.
} obj_word;

typedef struct obj_checker {
    const wits_text_file* file;
    const char* plain;
    wits_error* error;
} obj_checker;

static obj_word obj_word_after(obj_word word) {
    const char* start = word.text + word.length;
    start += strspn(start, " ");
    return (obj_word){start, strcspn(start, " \n")};
}

static wits_status fail_at_obj_word(const obj_checker* self, wits_status status, obj_word word, const char* fault) {
    return wits_fail_at(self->error, status, wits_text_file_source(self->file, (size_t)(word.text - self->plain)),
                        "'%.*s' %s", word.length < 40 ? (int)word.length : 40, word.text, fault);
}

// Blanks the comments, and the ends of lines that go on after a backslash. Bytes that are not ASCII become '?'.
static void join_obj_lines(char* text) {
    for (char* next = text; *next; next++) {
        if (*next == WITS_BYTE_ORDER_MARK[0] && strncmp(next, WITS_BYTE_ORDER_MARK, 3) == 0) {
            memset(next, ' ', 3); // Of a file that was joined on.
        } else if ((unsigned char)*next >= 0x80) {
            *next = '?';
            // In Japanese and Chinese code pages, the second byte of a character may be that of a backslash.
            if (next[1] == '\\') {
                next[1] = '?';
            }
        } else if (*next == '#' && (next == text || next[-1] != '.')) {
            // Windows once printed NaN as 1.#QNAN, which must not pass for 1 and a comment.
            size_t length = strcspn(next, "\r\n");
            memset(next, ' ', length);
            next += length - 1;
        } else if (*next == '\\') {
            char* end = next + 1 + strspn(next + 1, " \t");
            if (*end == '\r' || *end == '\n' || !*end) {
                memset(next, ' ', (size_t)(end - next) + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0'));
            }
        } else if (*next == '\r') {
            *next = '\n';
        } else if (strchr("\t\f\v\x1A", *next)) {
            *next = ' ';
        }
    }
}

static wits_status check_obj_vertex(const obj_checker* self, obj_word keyword) {
    int count = 0;
    for (obj_word word = obj_word_after(keyword); word.length; word = obj_word_after(word), count++) {
        size_t sign = word.text[0] == '-' || word.text[0] == '+';
        wits_number number = wits_number_read(word.text + sign);
        if (!number.length || sign + number.length != word.length) {
            return fail_at_obj_word(self, WITS_INVALID, word,
                                    memchr(word.text, ',', word.length)
                                        ? "is not a number; write decimals with a point, and part numbers with spaces"
                                        : "is not a number");
        }
        if (number.real > 1e9f) {
            return fail_at_obj_word(self, WITS_INVALID, word, "is too large; a vertex must be within 1e9");
        }
    }
    // A weight or a colour may follow.
    return count >= 3 ? WITS_OK : fail_at_obj_word(self, WITS_INVALID, keyword, "needs three numbers: x, y and z");
}

// A corner is v, v/vt, v//vn or v/vt/vn. Nine digits always fit an int.
static bool is_obj_corner(obj_word word) {
    const char* next = word.text;
    for (int part = 0; part < 3; part++) {
        next += *next == '-' || *next == '+';
        size_t digits = strspn(next, "0123456789");
        if (digits > 9 || (part == 0 && digits == 0)) {
            return false;
        }
        next += digits;
        if (*next != '/' || part == 2) {
            break;
        }
        next++;
    }
    return next == word.text + word.length;
}

static wits_status check_obj_face(const obj_checker* self, obj_word keyword) {
    int count = 0;
    for (obj_word word = obj_word_after(keyword); word.length; word = obj_word_after(word)) {
        if (!is_obj_corner(word)) {
            return fail_at_obj_word(self, WITS_INVALID, word, "is not the number of a vertex, such as 7 or 7/2/5");
        }
        if (++count > WITS_MAX_FACE_CORNERS) {
            return fail_at_obj_word(self, WITS_TOO_LARGE, keyword, "has over 4096 corners; export it as triangles");
        }
    }
    return count >= 3 ? WITS_OK : fail_at_obj_word(self, WITS_INVALID, keyword, "needs three corners or more");
}

// Exporters add statements of their own, so any word will do that could be one. A damaged vertex must not pass for
// one, since every later vertex would take the wrong number.
static bool is_obj_keyword(obj_word word) {
    size_t letters = strspn(word.text, "abcdefghijklmnopqrstuvwxyz_");
    bool is_name = letters + strspn(word.text + letters, "abcdefghijklmnopqrstuvwxyz_0123456789") == word.length;
    return letters == word.length || (letters >= 2 && is_name);
}

// Counting is far quicker than reading the numbers.
static wits_status check_obj_vertex_count(const obj_checker* self) {
    int count = 0;
    for (const char* line = self->plain; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        obj_word keyword = obj_word_after((obj_word){line, 0});
        if (keyword.length == 1 && keyword.text[0] == 'v' && ++count > WITS_MAX_OBJ_VERTICES) {
            return fail_at_obj_word(self, WITS_TOO_LARGE, keyword, "is past the limit of 12000000 vertices");
        }
    }
    return WITS_OK;
}

wits_status wits_obj_text_clean(const wits_text_file* file, char* plain, wits_error* error) {
    obj_checker self = {file, plain, error};
    memcpy(plain, file->text, file->length + 1);
    join_obj_lines(plain);
    if (check_obj_vertex_count(&self)) {
        return WITS_TOO_LARGE;
    }
    for (char* line = plain; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        obj_word keyword = obj_word_after((obj_word){line, 0});
        wits_status status = WITS_OK;
        if (keyword.length == 1 && keyword.text[0] == 'v') {
            status = check_obj_vertex(&self, keyword);
        } else if (keyword.length == 1 && keyword.text[0] == 'f') {
            status = check_obj_face(&self, keyword);
        } else if (is_obj_keyword(keyword)) {
            memset(line, ' ', length);
        } else {
            status = fail_at_obj_word(&self, WITS_INVALID, keyword,
                                      "is not a statement of an .obj file, such as 'v 0 1 2' or 'f 1 2 3'");
        }
        if (status) {
            return status;
        }
        line += length;
    }
    return WITS_OK;
}

size_t wits_obj_text_corner(const char* plain, int face, int corner) {
    // No other word of a cleaned text has an f in it.
    obj_word word = {plain, 0};
    for (int i = 0; i <= face; i++) {
        word = (obj_word){word.text + word.length + strcspn(word.text + word.length, "f"), 1};
    }
    for (int i = 0; i <= corner; i++) {
        word = obj_word_after(word);
    }
    return (size_t)(word.text - plain);
}
