// What the file loaders need of a chart builder beyond its public calls. They see none of its fields.
#pragma once

#include <wits/chart_builder.h>

#include "base/core.h"

/// The builder's copy of a text. NULL for NULL, and after a fault.
const char* wits_builder_keep(wits_chart_builder* builder, const char* text);

/// The same, of three texts end to end. Each may be NULL.
const char* wits_builder_join(wits_chart_builder* builder, const char* first, const char* second, const char* third);

/// The builder's copy of the first `length` bytes of a text. NULL after an error.
const char* wits_builder_keep_prefix(wits_chart_builder* builder, const char* text, size_t length);

/// Fails the builder with WITS_INVALID, unless it has already failed.
WITS_PRINTF(3, 4) void wits_builder_reject(wits_chart_builder* builder, wits_source source, const char* format, ...);

/// Adds a warning that the compiled chart will carry. If there is no memory, it fails the builder and returns false.
WITS_PRINTF(3, 4) bool wits_builder_warn(wits_chart_builder* builder, wits_source source, const char* format, ...);

/// NULL past the last.
const wits_error* wits_builder_warning(const wits_chart_builder* builder, int number);

/// False for a null part.
bool wits_builder_has_key(const wits_chart_builder* builder, wits_part part, wits_key key);

/// Makes a transition exit its source even when the target is a descendant, which is SCXML's default.
void wits_builder_make_external(wits_chart_builder* builder, wits_part transition);

/// What is added while this is on is read as SCXML: its expressions, its statements such as "<raise> hit", and its
/// transitions, which match events by prefix. It is private because those statements are no language to write by hand.
void wits_builder_speak_scxml(wits_chart_builder* builder, bool is_on);

/// Replaces each source's file name with what `shorten` returns, which must point into that name.
void wits_builder_shorten_paths(wits_chart_builder* builder,
                                const char* (*shorten)(const char* file, const void* context), const void* context);
