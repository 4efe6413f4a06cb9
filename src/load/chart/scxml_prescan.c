// Collects the ids and the names that an SCXML document uses, before it is converted.
#include "load/chart/scxml_prescan.h"

#include "base/error.h"
#include "load/chart/scxml_subset.h"

#include <string.h>

// All of ASCII that can stand next to a name in an expression.
#define NAME_ENDS WITS_XML_SPACES "!\"#%&'()*+,-./:;<=>?@[\\]^`{|}~"

const char* wits_scxml_expression(const wits_xml* element) {
    return wits_xml_value(element, "expr") ? wits_xml_value(element, "expr") : element->text.items;
}

// `text` may be NULL. False if there is no memory.
static bool note_words(const wits_scxml_prescan* prescan, wits_names* names, const char* text, const char* separators) {
    size_t length = 0;
    for (const char* word = NULL; text && (word = wits_next_word(&text, separators, &length), length);) {
        if (wits_names_find(names, word, length) < 0 && wits_names_add(names, prescan->allocator, word, length) < 0) {
            return false;
        }
    }
    return true;
}

static bool prescan_element(wits_scxml_prescan* prescan, const wits_xml* element, int depth) {
    bool is_data = wits_xml_is(element, "data");
    bool is_assign = wits_xml_is(element, "assign");
    const char* id = wits_xml_value(element, "id");
    const char* code = is_data || is_assign ? wits_scxml_expression(element) : wits_xml_value(element, "cond");
    if (!prescan->first_code && code && !is_data) {
        prescan->first_code = element;
    }
    if (!prescan->nested_data && is_data && depth > 2) {
        prescan->nested_data = element;
    }
    bool has_room = note_words(prescan, &prescan->used_names, code, NAME_ENDS) &&
                    note_words(prescan, &prescan->used_names, wits_xml_value(element, "location"), NAME_ENDS);
    if (wits_xml_is(element, "send")) {
        has_room &=
            note_words(prescan, &prescan->send_ids, id ? id : wits_xml_value(element, "event"), WITS_XML_SPACES);
    } else if (id && strpbrk(id, WITS_SCXML_SEPARATORS)) {
        has_room &= note_words(prescan, &prescan->ids_with_separators, id, WITS_XML_SPACES);
    }
    for (const wits_xml* child = element->first_child; child && has_room; child = child->next) {
        has_room = prescan_element(prescan, child, depth + 1);
    }
    return has_room;
}

wits_status wits_prescan_scxml(wits_scxml_prescan* prescan, const wits_xml* root, const wits_allocator* allocator,
                               wits_error* error) {
    const char* model = wits_xml_value(root, "datamodel");
    const char* binding = wits_xml_value(root, "binding");
    *prescan = (wits_scxml_prescan){
        allocator, .has_other_language = model && !wits_is_listed("ecmascript ECMAScript javascript null", model)};
    if (!prescan_element(prescan, root, 0)) {
        return wits_fail_memory(error);
    }
    if (prescan->has_other_language && prescan->first_code) {
        return wits_fail_at(error, WITS_INVALID, prescan->first_code->source,
                            "this <%s> is in the language of datamodel=\"%s\", but Wits reads only ecmascript",
                            prescan->first_code->name, model);
    }
    if (binding && strcmp(binding, "late") == 0 && prescan->nested_data && prescan->first_code) {
        return wits_fail_at(error, WITS_INVALID, prescan->nested_data->source,
                            "with binding=\"late\" this <data> would wait for its state, but Wits sets all data at the "
                            "start; use binding=\"early\", and <assign> in <onentry>");
    }
    return WITS_OK;
}

void wits_scxml_prescan_release(wits_scxml_prescan* prescan) {
    wits_names_release(&prescan->ids_with_separators, prescan->allocator);
    wits_names_release(&prescan->send_ids, prescan->allocator);
    wits_names_release(&prescan->used_names, prescan->allocator);
}

bool wits_is_unused_data(const wits_scxml_prescan* prescan, const wits_xml* data) {
    const char* id = wits_xml_value(data, "id");
    const char* value = wits_scxml_expression(data);
    size_t length = 0;
    const char* name = wits_next_word(&id, WITS_XML_SPACES, &length);
    return prescan->has_other_language || (value && wits_names_find(&prescan->used_names, name, length) < 0 &&
                                           (strpbrk(value, "'\"`{") || wits_is_listed("null undefined []", value)));
}
