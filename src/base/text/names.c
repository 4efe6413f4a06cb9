// A table of interned names, and "did you mean" suggestions by edit distance.
#include "base/text/names.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/maths.h"

#include <stdio.h>

// The table slot that holds the name, or else the empty slot where it belongs.
static int table_place(const wits_names* names, const char* text, size_t length) {
    int place = (int)(wits_hash_text(0, text, length) & (uint64_t)(names->table_size - 1));
    for (; names->table[place]; place = (place + 1) & (names->table_size - 1)) {
        const char* name = names->list.items[names->table[place] - 1];
        if (strlen(name) == length && memcmp(name, text, length) == 0) {
            break;
        }
    }
    return place;
}

static bool grow_table(wits_names* names, const wits_allocator* allocator) {
    int size = wits_maxi(16, 2 * names->table_size);
    int* table = WITS_NEW(allocator, int, size);
    if (!table) {
        return false;
    }
    wits_release(allocator, names->table);
    names->table = table;
    names->table_size = size;
    for (int i = 0; i < names->list.count; i++) {
        table[table_place(names, names->list.items[i], strlen(names->list.items[i]))] = i + 1;
    }
    return true;
}

int wits_names_add(wits_names* names, const wits_allocator* allocator, const char* text, size_t length) {
    if (2 * names->list.count >= names->table_size && !grow_table(names, allocator)) {
        return -1;
    }
    char* copy = wits_copy_text(allocator, text, length);
    if (!copy || !WITS_PUSH(allocator, names->list, copy)) {
        wits_release(allocator, copy);
        return -1;
    }
    names->table[table_place(names, text, length)] = names->list.count;
    return names->list.count - 1;
}

int wits_names_find(const wits_names* names, const char* text, size_t length) {
    return names->table ? names->table[table_place(names, text, length)] - 1 : -1;
}

const char* wits_names_keep(wits_names* names, const wits_allocator* allocator, const char* text) {
    size_t length = strlen(text);
    int number = wits_names_find(names, text, length);
    number = number < 0 ? wits_names_add(names, allocator, text, length) : number;
    return number < 0 ? NULL : names->list.items[number];
}

bool wits_names_intern(wits_names* names, const wits_allocator* allocator, const char** text) {
    const char* given = *text;
    *text = given ? wits_names_keep(names, allocator, given) : NULL;
    return *text || !given;
}

void wits_names_release(wits_names* names, const wits_allocator* allocator) {
    for (int i = 0; i < names->list.count; i++) {
        wits_release(allocator, names->list.items[i]);
    }
    wits_release(allocator, names->list.items);
    wits_release(allocator, names->table);
    *names = (wits_names){0};
}

enum {
    COMPARED_BYTES = 64
};

static bool same_letter(char a, char b) {
    return a == b || ((a | 0x20) == (b | 0x20) && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

// Insertions, deletions, changes and swaps of neighbours, whatever the letters' case (Damerau 1964).
static int edit_distance(const char* a, int a_length, const char* b, int b_length) {
    int rows[3][COMPARED_BYTES + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        int* row = rows[i % 3];
        const int* above = rows[(i + 2) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = wits_mini(wits_mini(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = wits_mini(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

static int compared_length(size_t length) {
    return length < COMPARED_BYTES ? (int)length : COMPARED_BYTES;
}

static void list_name(wits_guess* guess, const char* valid) {
    for (int i = 0; i < guess->listed_count; i++) {
        if (strcmp(guess->listed[i], valid) == 0) {
            return;
        }
    }
    guess->has_more = guess->listed_count == WITS_MOST_LISTED_NAMES;
    if (!guess->has_more) {
        guess->listed[guess->listed_count++] = valid;
    }
}

void wits_guess_offer(wits_guess* guess, const char* valid) {
    int distance = edit_distance(guess->wrong, compared_length(guess->length), valid, compared_length(strlen(valid)));
    if (!guess->best || distance < guess->distance) {
        guess->best = valid;
        guess->distance = distance;
    }
    if (!guess->has_more) {
        list_name(guess, valid);
    }
}

void wits_guess_offer_all(wits_guess* guess, const wits_names* names) {
    for (int i = 0; i < names->list.count; i++) {
        wits_guess_offer(guess, names->list.items[i]);
    }
}

// Allows one typo in every three letters.
bool wits_guess_is_near(const wits_guess* guess) {
    return guess->best && 3 * guess->distance <= compared_length(guess->length) + 1;
}

const char* wits_nearest_name(const char* text, size_t length, const char* const* names, int count) {
    wits_guess guess = {.wrong = text, .length = length};
    for (int i = 0; text && names && i < count; i++) {
        if (names[i]) {
            wits_guess_offer(&guess, names[i]);
        }
    }
    return wits_guess_is_near(&guess) ? guess.best : NULL;
}

// As "'a', 'b' or 'c'". Names that do not fit are left out whole.
static void write_listed_names(const wits_guess* guess, char* text, size_t size) {
    size_t used = 0;
    int count = 0;
    for (; count < guess->listed_count && used + strlen(guess->listed[count]) + sizeof " or '' or another" <= size;
         count++) {
        bool is_last = count == guess->listed_count - 1 && !guess->has_more;
        const char* separator = count == 0 ? "" : is_last ? " or " : ", ";
        used += (size_t)snprintf(text + used, size - used, "%s'%s'", separator, guess->listed[count]);
    }
    bool is_whole = count == guess->listed_count && !guess->has_more;
    snprintf(text + used, size - used, "%s", is_whole ? "" : count ? " or another" : "another");
}

wits_status wits_fail_unknown(wits_error* error, wits_source source, const char* what, const wits_guess* guess) {
    int length = guess->length < sizeof error->message ? (int)guess->length : (int)sizeof error->message;
    if (!guess->best) {
        return wits_fail_at(error, WITS_INVALID, source, "unknown %s '%.*s'; there are none", what, length,
                            guess->wrong);
    }
    if (wits_guess_is_near(guess)) {
        return wits_fail_at(error, WITS_INVALID, source, "unknown %s '%.*s'; did you mean '%s'?", what, length,
                            guess->wrong, guess->best);
    }
    char valid[sizeof error->message * 5 / 8]; // The rest is for the wrong name, and for what callers add.
    write_listed_names(guess, valid, sizeof valid);
    return wits_fail_at(error, WITS_INVALID, source, "unknown %s '%.*s'; expected %s", what, length, guess->wrong,
                        valid);
}

int wits_names_look_up(const wits_names* names, const char* text, size_t length, const char* what, wits_source source,
                       wits_error* error) {
    int number = wits_names_find(names, text, length);
    if (number < 0 && error) {
        wits_guess guess = {.wrong = text, .length = length};
        wits_guess_offer_all(&guess, names);
        wits_fail_unknown(error, source, what, &guess);
    }
    return number;
}

int wits_names_look_up_given(const wits_names* names, const char* name, const char* what, wits_error* error) {
    const char* text = name ? name : "";
    return wits_names_look_up(names ? names : &(wits_names){0}, text, strlen(text), what, (wits_source){0}, error);
}
