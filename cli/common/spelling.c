// "Did you mean", by the edit distance in which swapping two neighbours is one edit (Damerau 1964).
#include "common/spelling.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST = 64 // Only this much of a name is compared.
};

// A change of case costs nothing.
static size_t count_edits(const char* from, size_t from_length, const char* to) {
    size_t to_length = strnlen(to, LONGEST);
    size_t edits[LONGEST + 1][LONGEST + 1];
    for (size_t k = 0; k <= LONGEST; k++) {
        edits[k][0] = edits[0][k] = k;
    }
    for (size_t i = 0; i < from_length; i++) {
        for (size_t k = 0; k < to_length; k++) {
            size_t replaced = edits[i][k] + (g_ascii_tolower(from[i]) != g_ascii_tolower(to[k]));
            size_t shifted = MIN(edits[i][k + 1], edits[i + 1][k]) + 1;
            size_t swapped = i && k && from[i] == to[k - 1] && from[i - 1] == to[k] ? edits[i - 1][k - 1] + 1 : shifted;
            edits[i + 1][k + 1] = MIN(replaced, MIN(shifted, swapped));
        }
    }
    return edits[from_length][to_length];
}

const char* nearest_name(const char* wrong, size_t length, const char* const* names, int count) {
    length = MIN(length, LONGEST);
    const char* nearest = NULL;
    size_t bound = (length + 1) / 3 + 1; // One edit is allowed for every three letters.
    for (int i = 0; i < count; i++) {
        size_t edits = count_edits(wrong, length, names[i]);
        if (edits < bound) {
            bound = edits;
            nearest = names[i];
        }
    }
    return nearest;
}
