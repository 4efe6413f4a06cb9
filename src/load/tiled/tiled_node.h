// One way to read both of Tiled's formats. A node is an XML element or a JSON object, and its values are the element's
// attributes or the object's members.
//
// The file keeps only its first error. After that every list is empty, so a reader need check for an error only
// before it uses the results.
#pragma once

#include "load/text/xml_doc.h"

#include <jansson.h>

/// A map, a tileset or a template.
typedef struct wits_tiled_file {
    const wits_files* files;
    const char* path;  // Borrowed.
    wits_error* error; // Never NULL. Its status is WITS_OK until reading fails.
    wits_xml_doc xml;
    json_t* json;
} wits_tiled_file;

typedef struct wits_tiled_node {
    const wits_tiled_file* file; // NULL for no node, which has no values and no parts.
    const wits_xml* xml;
    const json_t* json;
    const char* name; // Of the elements of the list that it is in, or NULL for any.
    const json_t* list;
    size_t index;
} wits_tiled_node;

/// Reads JSON or XML, as the extension says. `kind` is "map", "tileset" or "template", and any other file is refused.
/// Returns the root, or no node. Close the file either way.
wits_tiled_node wits_tiled_open(wits_tiled_file* file, const wits_files* files, const char* path, const char* kind,
                                const wits_allocator* allocator, wits_error* error);
void wits_tiled_close(wits_tiled_file* file);

/// Notes an error at a node, unless there is one already. Returns false.
WITS_PRINTF(3, 4) bool wits_tiled_fail(wits_tiled_node node, wits_status status, const char* format, ...);

/// The first of a node's children, which XML calls `element`, and JSON lists under `key`.
wits_tiled_node wits_tiled_first(wits_tiled_node node, const char* element, const char* key);
wits_tiled_node wits_tiled_next(wits_tiled_node node);

/// The one child of this name, or no node.
wits_tiled_node wits_tiled_part(wits_tiled_node node, const char* name);

/// Whether a node has a value or a part of this name. JSON's false and null are as if it had not.
bool wits_tiled_has(wits_tiled_node node, const char* name);

/// "" if it is absent.
const char* wits_tiled_text(wits_tiled_node node, const char* name);

/// No number of pixels or of tiles is farther from 0.
#define WITS_TILED_LIMIT 1e9

/// These give `absent` for a value that is not there, and after an error.
double wits_tiled_number(wits_tiled_node node, const char* name, double absent);
int64_t wits_tiled_whole(wits_tiled_node node, const char* name, int64_t low, int64_t high, int64_t absent);

/// Fails if the value is not there.
bool wits_tiled_require(wits_tiled_node node, const char* name);

/// Reads a number with an optional sign, and returns what follows it, or NULL if there is none.
const char* wits_tiled_scan(const char* text, double* value);
