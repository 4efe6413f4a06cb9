// Validates an SCXML document against the elements and attributes that Wits supports.
#include "load/chart/scxml_subset.h"

#include "base/error.h"

#include <string.h>

#define CONTENT "raise send cancel assign if log"

// The attributes and children are lists of words.
static const struct {
    const char* name;
    const char* attributes;
    const char* children;
} scxml_elements[] = {
    {"scxml", "initial name version datamodel binding", "state parallel final datamodel"},
    {"state", "id initial", "state parallel final history initial transition onentry onexit datamodel"},
    {"parallel", "id", "state parallel history transition onentry onexit datamodel"},
    {"final", "id", "onentry onexit"},
    {"history", "id type", "transition"},
    {"initial", "id", "transition"},
    {"transition", "event cond target type", CONTENT},
    {"onentry", "", CONTENT},
    {"onexit", "", CONTENT},
    {"datamodel", "", "data"},
    {"data", "id expr", ""},
    {"raise", "event", ""},
    {"send", "event id delay delayexpr target type", ""},
    {"cancel", "sendid", ""},
    {"assign", "location expr", ""},
    {"if", "cond", CONTENT " elseif else"},
    {"elseif", "cond", ""},
    {"else", "", ""},
    {"log", "label expr", ""},
};

// With no `values`, the attribute must be there. Otherwise it may be absent, or one of them.
static const struct {
    const char* element;
    const char* attribute;
    const char* values;
} scxml_constraints[] = {
    {"scxml", "binding", "early late"},
    {"history", "type", "shallow deep"},
    {"transition", "type", "external internal"},
    {"send", "target", "#_internal"},
    {"send", "type", "scxml http://www.w3.org/TR/scxml/#SCXMLEventProcessor"},
    {"send", "event", NULL},
    {"raise", "event", NULL},
    {"data", "id", NULL},
    {"cancel", "sendid", NULL},
    {"assign", "location", NULL},
    {"if", "cond", NULL},
    {"elseif", "cond", NULL},
};

static const char engine_elements[] = "script foreach param content donedata";
static const char session_elements[] = "invoke finalize";
static const char engine_attributes[] = "src eventexpr targetexpr typeexpr idlocation namelist sendidexpr";

const char* wits_next_word(const char** text, const char* separators, size_t* length) {
    const char* word = *text + strspn(*text, separators);
    *length = strcspn(word, separators);
    *text = word + *length;
    return word;
}

bool wits_is_listed(const char* list, const char* name) {
    size_t length = 0;
    for (const char* word = wits_next_word(&list, " ", &length); length; word = wits_next_word(&list, " ", &length)) {
        if (length == strlen(name) && strncmp(word, name, length) == 0) {
            return true;
        }
    }
    return false;
}

static wits_status check_attributes(const wits_xml* element, const char* allowed, wits_error* error) {
    for (int i = 0; i < element->attribute_count; i++) {
        const char* name = element->attributes[i].name;
        if (wits_is_listed(engine_attributes, name) && wits_xml_value(element, name)) {
            return wits_fail_at(error, WITS_INVALID, element->source,
                                "'%s' of <%s> needs a script engine, which Wits does not have", name, element->name);
        }
        if (!wits_is_listed(engine_attributes, name) && !wits_is_listed(allowed, name)) {
            return wits_fail_at(error, WITS_INVALID, element->source, "<%s> has no attribute '%s'; it takes %s%s",
                                element->name, name, allowed[0] ? "these: " : "none", allowed);
        }
    }
    for (int i = 0; i < WITS_COUNT_OF(scxml_constraints); i++) {
        const char* name = scxml_constraints[i].attribute;
        const char* values = scxml_constraints[i].values;
        const char* value = wits_xml_value(element, name);
        if (wits_xml_is(element, scxml_constraints[i].element) &&
            (value ? values && !wits_is_listed(values, value) : !values)) {
            return value ? wits_fail_at(error, WITS_INVALID, element->source,
                                        "%s=\"%s\" of <%s> is not supported; leave it out, or use one of these: %s",
                                        name, value, element->name, values)
                         : wits_fail_at(error, WITS_INVALID, element->source, "<%s> needs '%s'", element->name, name);
        }
    }
    return WITS_OK;
}

static wits_status refuse_element(const wits_xml* element, const wits_xml* parent, const char* allowed,
                                  wits_error* error) {
    if (wits_is_listed(engine_elements, element->name) || wits_is_listed(session_elements, element->name)) {
        return wits_fail_at(
            error, WITS_INVALID, element->source, "<%s> needs %s, which Wits does not have", element->name,
            wits_is_listed(engine_elements, element->name) ? "a script engine" : "other sessions to invoke");
    }
    return wits_fail_at(error, WITS_INVALID, element->source, "<%s> cannot stand in <%s>, which holds %s%s",
                        element->name, parent->name, allowed[0] ? "these: " : "no elements", allowed);
}

// Its name is one of scxml_elements.
static wits_status check_element(const wits_xml* element, wits_error* error) {
    int kind = 0;
    while (!wits_xml_is(element, scxml_elements[kind].name)) {
        kind++;
    }
    wits_status status = check_attributes(element, scxml_elements[kind].attributes, error);
    if (!status && element->text.items && wits_is_listed(scxml_elements[kind].children, "assign")) {
        return wits_fail_at(error, WITS_INVALID, element->source,
                            "<%s> holds text, which would not be run; write elements such as <assign> and <raise>",
                            element->name);
    }
    for (const wits_xml* child = element->first_child; child && !status; child = child->next) {
        const char* allowed = scxml_elements[kind].children;
        status = wits_is_listed(allowed, child->name) ? check_element(child, error)
                                                      : refuse_element(child, element, allowed, error);
    }
    return status;
}

wits_status wits_check_scxml(const wits_xml* root, wits_error* error) {
    return wits_xml_is(root, "scxml")
               ? check_element(root, error)
               : wits_fail_at(error, WITS_INVALID, root->source, "this is not SCXML: it opens with <%s>", root->name);
}
