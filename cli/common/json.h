// Values as JSON, written straight to a stream, since a trace has millions of them.
#pragma once

#include <wits/instances.h>

#include <stdio.h>

void print_json_text(FILE* out, const char* text);

/// A comma, a key, and a text that may be NULL.
void print_json_name(FILE* out, const char* key, const char* name);

/// With the fewest digits that read back as the same float. JSON has no infinity or NaN: they are written as null.
void print_json_float(FILE* out, float value);
void print_json_double(FILE* out, double value);

/// As [x, y, z].
void print_json_point(FILE* out, wits_vec3 point);

/// The keys of a transition's report, with no braces: time, from, to, rule, file, line, cause and event.
void print_json_transition(FILE* out, const wits_chart* chart, const wits_report* report);
