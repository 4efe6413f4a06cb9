// JSON, for the formats that are written in it.
#pragma once

#include "load/text/text_file.h"

#include <jansson.h>

#define WITS_MAX_JSON_VALUES 20000000 // One layer of the largest grid fits.
#define WITS_MAX_JSON_PARTS 4000000

/// `flags` are Jansson's. `advice` ends the error for a text that is over the limits.
json_t* wits_json_parse(const wits_text_file* text, size_t flags, const char* advice, wits_error* error);
