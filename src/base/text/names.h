// Interned names, numbered in the order they were added, and the "did you mean" message for an unknown name.
#pragma once

#include "base/memory.h"

/// Empty when zeroed.
typedef struct wits_names {
    WITS_ARRAY(char*) list;
    int* table; // Open addressing: a name's number plus one, or 0.
    int table_size;
} wits_names;

/// Copies a name that is not there yet. Returns its number, or -1 if there is no memory.
int wits_names_add(wits_names* names, const wits_allocator* allocator, const char* text, size_t length);

/// The name's number, or -1.
int wits_names_find(const wits_names* names, const char* text, size_t length);

/// The interned copy of a text, which is added if it is new. NULL if there is no memory.
const char* wits_names_keep(wits_names* names, const wits_allocator* allocator, const char* text);

/// Replaces a text with its interned copy. NULL stays NULL. False if there is no memory.
bool wits_names_intern(wits_names* names, const wits_allocator* allocator, const char** text);

void wits_names_release(wits_names* names, const wits_allocator* allocator);

enum {
    WITS_MOST_LISTED_NAMES = 32
};

/// A spelling suggestion: the valid name that is nearest to a wrong one. Set `wrong` and `length`, then offer each
/// valid name. The names must last as long as the guess.
typedef struct wits_guess {
    const char* wrong;
    size_t length;
    const char* best; // NULL until one is offered.
    int distance;
    const char* listed[WITS_MOST_LISTED_NAMES]; // The first that were offered, each once.
    int listed_count;
    bool has_more;
} wits_guess;

void wits_guess_offer(wits_guess* guess, const char* valid);
void wits_guess_offer_all(wits_guess* guess, const wits_names* names);

/// Whether the best name is near enough for the wrong one to be a misspelling of it.
bool wits_guess_is_near(const wits_guess* guess);

/// Fails with "unknown WHAT 'wrong'", and the valid name that is near to it, or else a list of the valid names.
wits_status wits_fail_unknown(wits_error* error, wits_source source, const char* what, const wits_guess* guess);

/// The name's number, or else -1 with the error of wits_fail_unknown.
int wits_names_look_up(const wits_names* names, const char* text, size_t length, const char* what, wits_source source,
                       wits_error* error);

/// The same for a name that a game passes in. NULL `names` count as none, and a NULL `name` as "".
int wits_names_look_up_given(const wits_names* names, const char* name, const char* what, wits_error* error);
