// The chart builder's private calls for the file loaders.
#include "chart/import.h"

#include "base/error.h"
#include "chart/builder.h"

const char* wits_builder_keep(wits_chart_builder* builder, const char* text) {
    return wits_builder_intern(&builder->core, text);
}

const char* wits_builder_join(wits_chart_builder* builder, const char* first, const char* second, const char* third) {
    return wits_builder_concat(&builder->core, first, second, third);
}

const char* wits_builder_keep_prefix(wits_chart_builder* builder, const char* text, size_t length) {
    char* copy = wits_copy_text(&builder->core.allocator, text, length);
    wits_builder_had_memory(&builder->core, copy != NULL);
    const char* kept = wits_builder_keep(builder, copy);
    wits_release(&builder->core.allocator, copy);
    return kept;
}

void wits_builder_reject(wits_chart_builder* builder, wits_source source, const char* format, ...) {
    if (wits_builder_is_sound(WITS_CORE(builder))) {
        va_list arguments;
        va_start(arguments, format);
        wits_fail_with(&builder->core.fault, WITS_INVALID, source, format, arguments);
        va_end(arguments);
    }
}

bool wits_builder_warn(wits_chart_builder* builder, wits_source source, const char* format, ...) {
    wits_error warning;
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(&warning, WITS_OK, source, format, arguments);
    va_end(arguments);
    bool has_room = wits_warn(&builder->core.warnings, &builder->core.allocator, source, "%s", warning.message);
    if (!has_room) {
        wits_fail_memory(&builder->core.fault);
    }
    return has_room;
}

const wits_error* wits_builder_warning(const wits_chart_builder* builder, int number) {
    return wits_warning_at(&builder->core.warnings, number);
}

bool wits_builder_has_key(const wits_chart_builder* builder, wits_part part, wits_key key) {
    return wits_builder_part(builder, part) && wits_has_key(wits_builder_part(builder, part), (int)key);
}

void wits_builder_make_external(wits_chart_builder* builder, wits_part transition) {
    if (transition.generation) {
        wits_builder_part(builder, transition)->is_external = true;
    }
}

void wits_builder_shorten_paths(wits_chart_builder* builder,
                                const char* (*shorten)(const char* file, const void* context), const void* context) {
    for (int i = 0; i < builder->core.parts.count; i++) {
        wits_source* source = &builder->core.parts.items[i].name.source;
        source->file = source->file ? shorten(source->file, context) : NULL;
    }
    for (int i = 0; i < builder->core.settings.count; i++) {
        wits_source* source = &builder->core.settings.items[i].snippet.source;
        source->file = source->file ? shorten(source->file, context) : NULL;
    }
}
