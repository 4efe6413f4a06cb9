// Which elements and attributes of SCXML are read, and where.
#pragma once

#include "load/text/xml_doc.h"

/// Checks a whole document. What is left to its reader is only what the values mean.
wits_status wits_check_scxml(const wits_xml* root, wits_error* error);

/// Gives the next of the words that `*text` has between any of the `separators`, and moves past it. Its length is 0 at
/// the end.
const char* wits_next_word(const char** text, const char* separators, size_t* length);

/// Whether a name is among some words with spaces between.
bool wits_is_listed(const char* list, const char* name);
