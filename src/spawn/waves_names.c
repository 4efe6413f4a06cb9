// What compiled waves hold, by name and number.
#include "spawn/waves.h"

#include <string.h>

void wits_waves_destroy(wits_waves* waves) {
    if (waves) {
        wits_allocator allocator = waves->program.allocator;
        wits_program_release(&waves->program);
        wits_names_release(&waves->texts, &allocator);
        wits_names_release(&waves->kinds, &allocator);
        wits_names_release(&waves->values, &allocator);
        wits_release(&allocator, waves->settings.items);
        wits_release(&allocator, waves);
    }
}

const char* wits_waves_title(const wits_waves* waves) {
    return waves ? waves->title : NULL;
}

int wits_waves_round_count(const wits_waves* waves) {
    return waves ? waves->round_count : 0;
}

static int find_among(const wits_names* names, const char* name, const char* what, wits_error* error) {
    wits_guess guess = {.wrong = name ? name : "", .length = name ? strlen(name) : 0};
    int number = wits_names_find(names, guess.wrong, guess.length);
    if (number < 0) {
        wits_guess_offer_all(&guess, names);
        wits_fail_unknown(error, (wits_source){0}, what, &guess);
    }
    return number;
}

int wits_waves_kind_count(const wits_waves* waves) {
    return waves ? waves->kinds.list.count : 0;
}

const char* wits_waves_kind_name(const wits_waves* waves, int kind) {
    return kind >= 0 && kind < wits_waves_kind_count(waves) ? waves->kinds.list.items[kind] : NULL;
}

int wits_waves_find_kind(const wits_waves* waves, const char* name, wits_error* error) {
    return find_among(waves ? &waves->kinds : &(wits_names){0}, name, "kind", error);
}

int wits_waves_value_count(const wits_waves* waves) {
    return waves ? waves->values.list.count : 0;
}

const char* wits_waves_value_name(const wits_waves* waves, int value) {
    return value >= 0 && value < wits_waves_value_count(waves) ? waves->values.list.items[value] : NULL;
}

int wits_waves_find_value(const wits_waves* waves, const char* name, wits_error* error) {
    return find_among(waves ? &waves->values : &(wits_names){0}, name, "value", error);
}
