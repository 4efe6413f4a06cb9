// What must be known of a whole SCXML document before any part of it is read.
#pragma once

#include "load/text/xml_doc.h"

/// People put these between the names of a list, where SCXML has only spaces.
#define WITS_SCXML_SEPARATORS ",;|"

typedef struct wits_scxml_prescan {
    const wits_allocator* allocator;
    wits_names ids_with_separators;
    wits_names send_ids;         // A send with no id goes by the name of its event.
    wits_names used_names;       // Those in the expressions that are evaluated.
    const wits_xml* first_code;  // The first element that evaluates an expression, other than <data>. Or NULL.
    const wits_xml* nested_data; // The first <data> within a state, or NULL.
    bool has_other_language;     // Its `datamodel` is not ECMAScript.
} wits_scxml_prescan;

/// Of a document that wits_check_scxml has passed. Fails if it needs a data model or a binding that Wits does not
/// have. It must be released either way.
wits_status wits_prescan_scxml(wits_scxml_prescan* prescan, const wits_xml* root, const wits_allocator* allocator,
                               wits_error* error);

void wits_scxml_prescan_release(wits_scxml_prescan* prescan);

/// The expression of <data> or <assign>, which may hold it as text. Or NULL.
const char* wits_scxml_expression(const wits_xml* element);

/// Whether a <data> is left out, because a var could not hold its value and nothing uses it.
bool wits_is_unused_data(const wits_scxml_prescan* prescan, const wits_xml* data);
