// Splits an .obj file into words, and reads them.
#include "load/level/obj_text.h"

#include "load/text/text_file.h"

#include <math.h>
#include <string.h>

enum {
    MAX_INDEX_DIGITS = 9, // They always fit an int.
    MAX_EXPONENT = 100000,
};

void wits_obj_clean(char* text) {
    for (char* next = text; *next; next++) {
        if (*next == ' ' || (*next > '#' && *next < '\\')) {
            continue; // Numbers, which are most of a file.
        }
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

wits_obj_word wits_obj_word_after(wits_obj_word word) {
    const char* start = word.text + word.length;
    start += strspn(start, " ");
    return (wits_obj_word){start, strcspn(start, " \n")};
}

// Exporters add statements of their own, so any word will do that could be one. A damaged vertex must not pass for
// one, since every later vertex would take the wrong number.
bool wits_obj_is_keyword(wits_obj_word word) {
    size_t letters = strspn(word.text, "abcdefghijklmnopqrstuvwxyz_");
    bool is_name = letters + strspn(word.text + letters, "abcdefghijklmnopqrstuvwxyz_0123456789") == word.length;
    return letters == word.length || (letters >= 2 && is_name);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// These two move `*text` past what they read.

static int take_sign(const char** text) {
    char first = **text;
    *text += first == '-' || first == '+';
    return first == '-' ? -1 : 1;
}

// Returns how many digits there were.
static int take_digits(const char** text, double* value) {
    int count = 0;
    for (*value = 0; is_digit(**text); ++*text, count++) {
        *value = 10 * *value + (**text - '0');
    }
    return count;
}

static double decimal_place(int place) {
    static const double places[] = {1,    1e-1,  1e-2,  1e-3,  1e-4,  1e-5,  1e-6,  1e-7,  1e-8,
                                    1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16, 1e-17};
    return place < WITS_COUNT_OF(places) ? places[place] : pow(10, -place);
}

// Saves hold a digest of a level's vertices, so this arithmetic must never change. It sums the digits in a double, and
// for a number all but halfway between two floats it may choose the other one than wits_number_read does.
bool wits_obj_number(wits_obj_word word, float* value) {
    const char* next = word.text;
    int sign = take_sign(&next);
    double sum = 0;
    int digits = take_digits(&next, &sum);
    next += *next == '.';
    for (int place = 1; is_digit(*next); next++, place++, digits++) {
        sum += (*next - '0') * decimal_place(place);
    }
    if (*next == 'e' || *next == 'E') {
        next++;
        int exponent = take_sign(&next);
        double size = 0;
        digits = take_digits(&next, &size) ? digits : 0;
        exponent *= (int)fmin(size, MAX_EXPONENT);
        sum = sum == 0 ? 0 : ldexp(sum * pow(5, exponent), exponent);
    }
    *value = (float)(sign * sum);
    return digits > 0 && next == word.text + word.length;
}

bool wits_obj_corner(wits_obj_word word, int* vertex) {
    const char* next = word.text;
    for (int part = 0; part == 0 || (part < 3 && *next == '/'); part++) {
        next += part > 0;
        int sign = take_sign(&next);
        double index = 0;
        int digits = take_digits(&next, &index);
        if (digits > MAX_INDEX_DIGITS || (part == 0 && digits == 0)) {
            return false;
        }
        *vertex = part == 0 ? sign * (int)index : *vertex;
    }
    return next == word.text + word.length;
}
