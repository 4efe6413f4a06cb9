// What a game can ask of a compiled chart.
#include "chart/definition.h"

#include "base/error.h"

#include <string.h>

void wits_chart_destroy(wits_chart* chart) {
    if (!chart) {
        return;
    }
    const wits_allocator* allocator = &chart->program.allocator;
    for (int kind = 0; kind < WITS_NAME_KINDS; kind++) {
        wits_names_release(&chart->names[kind], allocator);
        wits_release(allocator, chart->entries[kind].items);
    }
    wits_names_release(&chart->texts, allocator);
    wits_release(allocator, chart->states ? &chart->states[WITS_TOP] : NULL);
    wits_release(allocator, chart->rules.items);
    wits_release(allocator, chart->statements.items);
    wits_release(allocator, chart->numbers.items);
    wits_release(allocator, chart->nevers.items);
    wits_release(allocator, chart->watches.items);
    wits_program_release(&chart->program);
    wits_release(allocator, chart);
}

static bool has_kind(const wits_chart* chart, wits_name_kind kind) {
    return chart && (unsigned)kind < WITS_NAME_KINDS;
}

static const wits_entry* find_entry(const wits_chart* chart, wits_name_kind kind, int number) {
    return number >= 0 && number < wits_chart_count(chart, kind) ? &chart->entries[kind].items[number] : NULL;
}

const wits_symbol* wits_chart_symbol(const wits_chart* chart, wits_name_kind kind, int number, int element) {
    const wits_entry* entry = find_entry(chart, kind, number);
    const wits_symbol* symbol = entry && entry->symbol >= 0 ? &chart->program.symbols.items[entry->symbol] : NULL;
    return symbol && element >= 0 && element < wits_symbol_cells(symbol) ? symbol : NULL;
}

int wits_chart_look_up(const wits_chart* chart, wits_name_kind kind, const char* text, size_t length,
                       wits_source source, wits_error* error) {
    int number = wits_names_find(&chart->names[kind], text, length);
    if (number < 0 && error) {
        wits_guess guess = {.wrong = text, .length = length};
        wits_guess_offer_all(&guess, &chart->names[kind]);
        wits_fail_unknown(error, source, wits_kind_text((int)kind), &guess);
    }
    return number;
}

const char* wits_chart_title(const wits_chart* chart) {
    return chart ? chart->title : NULL;
}

int wits_chart_count(const wits_chart* chart, wits_name_kind kind) {
    return has_kind(chart, kind) ? chart->entries[kind].count : 0;
}

int wits_chart_find(const wits_chart* chart, wits_name_kind kind, const char* name, wits_error* error) {
    if (!has_kind(chart, kind) || !name) {
        wits_fail(error, WITS_INVALID, "wits_chart_find needs a chart, a kind and a name");
        return -1;
    }
    return wits_chart_look_up(chart, kind, name, strlen(name), (wits_source){0}, error);
}

const char* wits_chart_name(const wits_chart* chart, wits_name_kind kind, int number) {
    return find_entry(chart, kind, number) ? chart->names[kind].list.items[number] : NULL;
}

bool wits_chart_is_built_in(const wits_chart* chart, wits_name_kind kind, int number) {
    const wits_entry* entry = find_entry(chart, kind, number);
    return entry && entry->is_built_in;
}

bool wits_chart_is_used(const wits_chart* chart, wits_name_kind kind, int number, wits_source* where) {
    const wits_entry* entry = find_entry(chart, kind, number);
    const wits_symbol* symbol = wits_chart_symbol(chart, kind, number, 0);
    if (where) {
        *where = symbol ? symbol->first_use : entry ? entry->first_use : (wits_source){0};
    }
    return symbol ? symbol->is_used : entry && entry->is_used;
}

wits_type wits_chart_type(const wits_chart* chart, wits_name_kind kind, int number) {
    const wits_symbol* symbol = wits_chart_symbol(chart, kind, number, 0);
    return symbol ? symbol->type : WITS_BOOL;
}

int wits_chart_length(const wits_chart* chart, wits_name_kind kind, int number) {
    const wits_entry* entry = find_entry(chart, kind, number);
    const wits_symbol* symbol = wits_chart_symbol(chart, kind, number, 0);
    return symbol ? symbol->length : entry ? entry->argument_count : 0;
}

double wits_chart_value(const wits_chart* chart, wits_name_kind kind, int number, int element) {
    const wits_symbol* symbol = wits_chart_symbol(chart, kind, number, element);
    return symbol ? wits_cell_number(chart->program.values.items[symbol->start + element], symbol->type) : 0;
}

int wits_chart_parent(const wits_chart* chart, int state) {
    return find_entry(chart, WITS_STATE, state) ? chart->states[state].parent : -1;
}

wits_state_kind wits_chart_state_kind(const wits_chart* chart, int state) {
    return find_entry(chart, WITS_STATE, state) ? chart->states[state].kind : WITS_STATE_LEAF;
}
