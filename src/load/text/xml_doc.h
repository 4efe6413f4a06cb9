// An XML file as a tree of the elements of one namespace, each with its line and column.
//
// Elements and attributes of other namespaces, which editors keep their drawings in, are left out with all they hold.
#pragma once

#include <wits/files.h>

#include "base/text/names.h"

#define WITS_MAX_XML_DEPTH 200
#define WITS_MAX_XML_ELEMENTS 2000000

typedef struct wits_xml_attribute {
    const char* name;
    const char* value;
} wits_xml_attribute;

typedef struct wits_xml {
    const char* name;
    wits_source source;
    const struct wits_xml* first_child;
    const struct wits_xml* next;
    WITS_ARRAY(char) text; // All that it holds directly. Its `items` is NULL if that is only white space.
    int attribute_count;
    wits_xml_attribute attributes[];
} wits_xml;

typedef struct wits_xml_doc {
    const wits_xml* root;
    const wits_allocator* allocator;
    wits_names texts;
    WITS_ARRAY(wits_xml*) elements;
} wits_xml_doc;

/// Elements of no namespace count as the wanted one's, and if that is NULL all do. `path` and `allocator` are borrowed.
/// On failure there is nothing to release.
wits_status wits_xml_read(wits_xml_doc* doc, const wits_files* files, const char* path, const char* wanted_namespace,
                          const wits_allocator* allocator, wits_error* error);

void wits_xml_release(wits_xml_doc* doc);

bool wits_xml_is(const wits_xml* element, const char* name);

/// NULL if the element has no such attribute, or one that is only white space.
const char* wits_xml_value(const wits_xml* element, const char* name);

#define WITS_XML_SPACES " \t\r\n"
