// A bounded list of warnings.
#include "base/warnings.h"

#include "base/error.h"

static bool add_warning(wits_warnings* warnings, const wits_allocator* allocator, const wits_error* warning) {
    return warnings->count == WITS_MAX_WARNINGS || WITS_PUSH(allocator, *warnings, *warning);
}

bool wits_warn(wits_warnings* warnings, const wits_allocator* allocator, wits_source source, const char* format, ...) {
    wits_error warning;
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(&warning, WITS_OK, source, format, arguments);
    va_end(arguments);
    return add_warning(warnings, allocator, &warning);
}

bool wits_warnings_append(wits_warnings* warnings, const wits_allocator* allocator, const wits_warnings* more) {
    bool has_room = true;
    for (int i = 0; has_room && i < more->count; i++) {
        has_room = add_warning(warnings, allocator, &more->items[i]);
    }
    return has_room;
}
