// Looks up the kinds and values of compiled waves, by name and by number.
#include "spawn/waves.h"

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

int wits_waves_kind_count(const wits_waves* waves) {
    return waves ? waves->kinds.list.count : 0;
}

const char* wits_waves_kind_name(const wits_waves* waves, int kind) {
    return kind >= 0 && kind < wits_waves_kind_count(waves) ? waves->kinds.list.items[kind] : NULL;
}

int wits_waves_find_kind(const wits_waves* waves, const char* name, wits_error* error) {
    return wits_names_look_up_given(waves ? &waves->kinds : NULL, name, "kind", error);
}

int wits_waves_value_count(const wits_waves* waves) {
    return waves ? waves->values.list.count : 0;
}

const char* wits_waves_value_name(const wits_waves* waves, int value) {
    return value >= 0 && value < wits_waves_value_count(waves) ? waves->values.list.items[value] : NULL;
}

int wits_waves_find_value(const wits_waves* waves, const char* name, wits_error* error) {
    return wits_names_look_up_given(waves ? &waves->values : NULL, name, "value", error);
}
