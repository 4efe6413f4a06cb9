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
static bool note_words(const wits_scxml_survey* survey, wits_names* names, const char* text, const char* separators) {
    size_t length = 0;
    for (const char* word = NULL; text && (word = wits_next_word(&text, separators, &length), length);) {
        if (wits_names_find(names, word, length) < 0 && wits_names_add(names, survey->allocator, word, length) < 0) {
            return false;
        }
    }
    return true;
}

static bool survey_element(wits_scxml_survey* survey, const wits_xml* element, int depth) {
    bool is_data = wits_xml_is(element, "data");
    bool is_assign = wits_xml_is(element, "assign");
    const char* id = wits_xml_value(element, "id");
    const char* code = is_data || is_assign ? wits_scxml_expression(element) : wits_xml_value(element, "cond");
    if (!survey->first_code && code && !is_data) {
        survey->first_code = element;
    }
    if (!survey->nested_data && is_data && depth > 2) {
        survey->nested_data = element;
    }
    bool has_room = note_words(survey, &survey->used_names, code, NAME_ENDS) &&
                    note_words(survey, &survey->used_names, wits_xml_value(element, "location"), NAME_ENDS);
    if (wits_xml_is(element, "send")) {
        has_room &= note_words(survey, &survey->send_ids, id ? id : wits_xml_value(element, "event"), WITS_XML_SPACES);
    } else if (id && strpbrk(id, WITS_SCXML_SEPARATORS)) {
        has_room &= note_words(survey, &survey->ids_with_separators, id, WITS_XML_SPACES);
    }
    for (const wits_xml* child = element->first_child; child && has_room; child = child->next) {
        has_room = survey_element(survey, child, depth + 1);
    }
    return has_room;
}

wits_status wits_survey_scxml(wits_scxml_survey* survey, const wits_xml* root, const wits_allocator* allocator,
                              wits_error* error) {
    const char* model = wits_xml_value(root, "datamodel");
    const char* binding = wits_xml_value(root, "binding");
    *survey = (wits_scxml_survey){
        allocator, .has_other_language = model && !wits_is_listed("ecmascript ECMAScript javascript null", model)};
    if (!survey_element(survey, root, 0)) {
        return wits_fail_memory(error);
    }
    if (survey->has_other_language && survey->first_code) {
        return wits_fail_at(error, WITS_INVALID, survey->first_code->source,
                            "this <%s> is in the language of datamodel=\"%s\", but Wits reads only ecmascript",
                            survey->first_code->name, model);
    }
    if (binding && strcmp(binding, "late") == 0 && survey->nested_data && survey->first_code) {
        return wits_fail_at(error, WITS_INVALID, survey->nested_data->source,
                            "with binding=\"late\" this <data> would wait for its state, but Wits sets all data at the "
                            "start; use binding=\"early\", and <assign> in <onentry>");
    }
    return WITS_OK;
}

void wits_scxml_survey_release(wits_scxml_survey* survey) {
    wits_names_release(&survey->ids_with_separators, survey->allocator);
    wits_names_release(&survey->send_ids, survey->allocator);
    wits_names_release(&survey->used_names, survey->allocator);
}

bool wits_is_spare_data(const wits_scxml_survey* survey, const wits_xml* data) {
    const char* id = wits_xml_value(data, "id");
    const char* value = wits_scxml_expression(data);
    size_t length = 0;
    const char* name = wits_next_word(&id, WITS_XML_SPACES, &length);
    return survey->has_other_language || (value && wits_names_find(&survey->used_names, name, length) < 0 &&
                                          (strpbrk(value, "'\"`{") || wits_is_listed("null undefined []", value)));
}
