// Gathers, sorts and hands out the findings of a check.
#include "check/findings.h"

#include "base/error.h"
#include "base/options.h"
#include "base/sort.h"
#include "chart/definition.h"

#include <string.h>

static const wits_check_options default_check = {.max_states = WITS_AUTO, .max_bytes = (size_t)1 << 30};

void wits_check_options_fill(wits_check_options* options, size_t size) {
    wits_options_give(options, size, &default_check, sizeof default_check);
}

wits_check* wits_check_begin(const wits_check_options* options, wits_error* error) {
    wits_check_options given = default_check;
    if (wits_options_take(&given, sizeof given, options, "wits_check_options", error)) {
        return NULL;
    }
    if (given.max_states < 1 && given.max_states != WITS_AUTO) {
        wits_fail(error, WITS_INVALID, "max_states must be at least 1, or WITS_AUTO, not %d", given.max_states);
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    wits_check* check = WITS_NEW(&allocator, wits_check, 1);
    if (check) {
        *check = (wits_check){allocator, .options = given};
    } else {
        wits_fail_memory(error);
    }
    return check;
}

void wits_check_destroy(wits_check* check) {
    if (!check) {
        return;
    }
    for (int i = 0; i < check->lists.count; i++) {
        wits_release(&check->allocator, check->lists.items[i]);
    }
    wits_names_release(&check->texts, &check->allocator);
    wits_release(&check->allocator, check->lists.items);
    wits_release(&check->allocator, check->findings.items);
    wits_release(&check->allocator, check);
}

// Files go in the order that they were first mentioned.
static uint64_t place_of(const wits_check* check, const wits_finding* finding) {
    const char* file = finding->source.file;
    int number = file ? wits_names_find(&check->texts, file, strlen(file)) : 0;
    return (uint64_t)finding->is_warning << 63 | (uint64_t)number << 32 | (uint32_t)finding->source.line;
}

static bool sort_findings(wits_check* check) {
    wits_sorter sorter = {0};
    wits_finding* sorted = WITS_NEW(&check->allocator, wits_finding, check->findings.count);
    bool has_room = sorted != NULL;
    for (int i = 0; has_room && i < check->findings.count; i++) {
        has_room =
            WITS_PUSH(&check->allocator, sorter.list, (wits_keyed){place_of(check, &check->findings.items[i]), i});
    }
    has_room = has_room && wits_sort(&sorter, &check->allocator);
    for (int i = 0; has_room && i < check->findings.count; i++) {
        sorted[i] = check->findings.items[sorter.list.items[i].value];
    }
    wits_release(&check->allocator, check->findings.items);
    check->findings.items = sorted;
    wits_sorter_release(&sorter, &check->allocator);
    return has_room;
}

wits_check* wits_check_end(wits_check* check, wits_error* error) {
    if (check->lacks_memory || !sort_findings(check)) {
        wits_check_destroy(check);
        wits_fail_memory(error);
        return NULL;
    }
    return check;
}

const char* wits_check_keep(wits_check* check, const char* text) {
    const char* kept = text ? wits_names_keep(&check->texts, &check->allocator, text) : NULL;
    check->lacks_memory |= text && !kept;
    return kept;
}

const char** wits_check_list(wits_check* check, int count) {
    const char** list = WITS_NEW(&check->allocator, const char*, count);
    if (!list || !WITS_PUSH(&check->allocator, check->lists, list)) {
        wits_release(&check->allocator, list);
        check->lacks_memory = true;
        return NULL;
    }
    return list;
}

void wits_check_add(wits_check* check, wits_finding finding, const char* format, ...) {
    if (check->allowed >> finding.kind & 1) {
        return;
    }
    wits_error words;
    va_list values;
    va_start(values, format);
    wits_fail_with(&words, WITS_INVALID, finding.source, format, values);
    va_end(values);
    if (check->owner) {
        wits_error own = words;
        wits_fail(&words, WITS_INVALID, "kind '%s': %s", check->owner, own.message);
    }
    bool is_new = wits_names_find(&check->texts, words.message, strlen(words.message)) < 0;
    finding.is_warning = finding.kind == WITS_FINDING_FLICKER || finding.kind == WITS_FINDING_UNHANDLED ||
                         finding.kind == WITS_FINDING_NO_EFFECT;
    finding.source.file = wits_check_keep(check, finding.source.file);
    finding.message = wits_check_keep(check, words.message);
    finding.state = wits_check_keep(check, finding.state);
    finding.event = wits_check_keep(check, finding.event);
    finding.chart = wits_check_keep(check, check->chart);
    finding.settings = check->settings;
    finding.setting_count = check->setting_count;
    for (int i = 0; !is_new && i < check->findings.count; i++) {
        const wits_finding* earlier = &check->findings.items[i];
        if (earlier->message == finding.message && earlier->source.file == finding.source.file &&
            earlier->source.line == finding.source.line && earlier->source.column == finding.source.column) {
            return;
        }
    }
    check->lacks_memory |= !WITS_PUSH(&check->allocator, check->findings, finding);
}

void wits_check_add_doubt(wits_check* check, wits_source source, const char* format, ...) {
    if (!check->doubt) {
        wits_error words;
        va_list values;
        va_start(values, format);
        wits_fail_with(&words, WITS_INVALID, source, format, values);
        va_end(values);
        check->doubt = wits_check_keep(check, words.message);
        check->doubt_source = (wits_source){wits_check_keep(check, source.file), source.line, source.column};
    }
}

bool wits_check_is_proved(const wits_check* check) {
    return check && !check->doubt;
}

const char* wits_check_doubt(const wits_check* check, wits_source* where) {
    if (where) {
        *where = check ? check->doubt_source : (wits_source){0};
    }
    return check ? check->doubt : NULL;
}

bool wits_check_ran_out(const wits_check* check) {
    return check && check->ran_out;
}

int64_t wits_check_state_count(const wits_check* check) {
    return check ? check->state_count : 0;
}

const char* wits_finding_kind_text(wits_finding_kind kind) {
    return (unsigned)kind <= WITS_FINDING_FLICKER ? wits_finding_names[kind]
           : kind == WITS_FINDING_UNHANDLED       ? "unhandled"
           : kind == WITS_FINDING_UNSOLVABLE      ? "unsolvable"
           : kind == WITS_FINDING_NO_EFFECT       ? "no_effect"
                                                  : "unknown";
}

int wits_check_count(const wits_check* check) {
    return check ? check->findings.count : 0;
}

int wits_check_fault_count(const wits_check* check) {
    int count = 0;
    while (count < wits_check_count(check) && !check->findings.items[count].is_warning) {
        count++;
    }
    return count;
}

const wits_finding* wits_check_finding(const wits_check* check, int number) {
    return number >= 0 && number < wits_check_count(check) ? &check->findings.items[number] : NULL;
}

void wits_check_doubt_reading(wits_check* check, const wits_error* warning) {
    if (warning) {
        wits_check_add_doubt(check, (wits_source){warning->file, warning->line, warning->column},
                             "it may not be read as it was meant: %s", warning->message);
    }
}
