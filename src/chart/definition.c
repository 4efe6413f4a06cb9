// Queries on a compiled chart: its names, states and rules.
#include "chart/definition.h"

#include "base/error.h"
#include "base/hash.h"

#include <string.h>

const char* const wits_finding_names[] = {"unreachable", "dead_rule", "livelock", "trap", "no_choice",
                                          "range",       "never",     "flicker",  NULL};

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
    wits_names_release(&chart->send_ids, allocator);
    wits_names_release(&chart->files, allocator);
    void* blocks[] = {chart->states ? &chart->states[WITS_TOP] : NULL,
                      chart->rules.items,
                      chart->statements.items,
                      chart->numbers.items,
                      chart->nevers.items,
                      chart->timers.items,
                      chart->clocks.items,
                      chart->polled_guards.items,
                      chart->table,
                      chart->warnings.items,
                      chart->encoded_source.bytes.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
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
    return symbol && element >= 0 && element < wits_symbol_values(symbol) ? symbol : NULL;
}

int wits_chart_look_up(const wits_chart* chart, wits_name_kind kind, const char* text, size_t length,
                       wits_source source, wits_error* error) {
    return wits_names_look_up(&chart->names[kind], text, length, wits_kind_text((int)kind), source, error);
}

bool wits_are_in_different_regions(const wits_chart* chart, int a, int b) {
    if (a == b || wits_is_within(chart, a, b) || wits_is_within(chart, b, a)) {
        return false;
    }
    while (!wits_is_within(chart, b, a)) {
        a = chart->states[a].parent;
    }
    return chart->states[a].kind == WITS_STATE_PARALLEL;
}

const char* wits_member_name(const wits_chart* chart, int enumeration, double value) {
    for (int member = 0; enumeration >= 0 && member < chart->entries[WITS_MEMBER].count; member++) {
        if (chart->entries[WITS_MEMBER].items[member].enumeration == enumeration &&
            wits_chart_value(chart, WITS_MEMBER, member, 0) == value) {
            return wits_chart_name(chart, WITS_MEMBER, member);
        }
    }
    return NULL;
}

int wits_find_domain(const wits_chart* chart, const wits_rule* rule, int first, int last) {
    int domain = rule->is_internal ? rule->source : chart->states[rule->source].parent;
    while ((domain != rule->source && chart->states[domain].kind != WITS_STATE_COMPOUND) ||
           !wits_is_within(chart, first, domain) || !wits_is_within(chart, last, domain)) {
        domain = chart->states[domain].parent;
    }
    return domain;
}

bool wits_rule_takes(const wits_chart* chart, const wits_rule* rule, int event) {
    for (; event >= 0; event = rule->is_by_prefix ? chart->entries[WITS_EVENT].items[event].prefix_event : -1) {
        for (int i = rule->events.first; i < rule->events.end; i++) {
            if (chart->numbers.items[i] == event) {
                return true;
            }
        }
    }
    return false;
}

int wits_find_by_prefix(const wits_chart* chart, const char* name, size_t length) {
    for (; length > 0; length--) {
        int event =
            name[length] == '.' || !name[length] ? wits_names_find(&chart->names[WITS_EVENT], name, length) : -1;
        if (event >= 0) {
            return event;
        }
    }
    return wits_names_find(&chart->names[WITS_EVENT], "*", 1);
}

const char* wits_chart_title(const wits_chart* chart) {
    return chart ? chart->title : NULL;
}

const wits_error* wits_chart_warning(const wits_chart* chart, int number) {
    return chart ? wits_warning_at(&chart->warnings, number) : NULL;
}

const char* wits_chart_file(const wits_chart* chart, int number) {
    return chart && number >= 0 && number < chart->files.list.count ? chart->files.list.items[number] : NULL;
}

int wits_chart_count(const wits_chart* chart, wits_name_kind kind) {
    return has_kind(chart, kind) ? chart->entries[kind].count : 0;
}

int wits_chart_find(const wits_chart* chart, wits_name_kind kind, const char* name, wits_error* error) {
    if (!has_kind(chart, kind) || !name) {
        wits_fail(error, WITS_INVALID, "wits_chart_find needs a chart, a kind and a name");
        return -1;
    }
    if (kind == WITS_EVENT && chart->any_event >= 0) {
        return wits_find_by_prefix(chart, name, strlen(name));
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
    return symbol ? wits_start_of(&chart->program, symbol, element) : 0;
}

const char* wits_chart_activity(const wits_chart* chart, int state) {
    int activity = wits_chart_name(chart, WITS_STATE, state) ? chart->states[state].activity : -1;
    return activity >= 0 ? chart->statements.items[activity].snippet.text : NULL;
}

int wits_chart_parent(const wits_chart* chart, int state) {
    return find_entry(chart, WITS_STATE, state) ? chart->states[state].parent : -1;
}

wits_state_kind wits_chart_state_kind(const wits_chart* chart, int state) {
    return find_entry(chart, WITS_STATE, state) ? chart->states[state].kind : WITS_STATE_LEAF;
}

int wits_chart_rule_count(const wits_chart* chart) {
    return chart ? chart->rules.count : 0;
}

uint64_t wits_chart_names_hash(const wits_chart* chart) {
    uint64_t hash = 0;
    for (wits_name_kind kind = WITS_STATE; chart && kind <= WITS_MEMBER; kind++) {
        hash = wits_hash_int(hash, wits_chart_count(chart, kind));
        for (int number = 0; number < wits_chart_count(chart, kind); number++) {
            const char* name = chart->names[kind].list.items[number];
            hash = wits_hash_int(wits_hash_text(hash, name, strlen(name)),
                                 kind == WITS_ENUM ? wits_chart_length(chart, kind, number) : 0);
        }
    }
    return hash;
}
