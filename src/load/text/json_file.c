// Parses JSON with Jansson, within limits, and says where it is wrong.
#include "load/text/json_file.h"

#include "base/error.h"

// Jansson takes 40 bytes for a number and some 200 for anything with a name or brackets, so they are counted first.
static wits_status check_json_size(const wits_text_file* text, const char* advice, wits_error* error) {
    int values = 0;
    int parts = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < text->length; i++) {
        char next = text->text[i];
        values += !is_quoted && next == ',';
        parts += !is_quoted && (next == '"' || next == '{' || next == '[');
        if (values > WITS_MAX_JSON_VALUES || parts > WITS_MAX_JSON_PARTS) {
            return wits_fail_at(error, WITS_TOO_LARGE, wits_text_file_source(text, i),
                                "a file can hold up to %d values, with up to %d keys, texts, lists and objects; %s",
                                WITS_MAX_JSON_VALUES, WITS_MAX_JSON_PARTS, advice);
        }
        is_quoted ^= next == '"';
        i += is_quoted && next == '\\';
    }
    return WITS_OK;
}

json_t* wits_json_parse(const wits_text_file* text, size_t flags, const char* advice, wits_error* error) {
    if (check_json_size(text, advice, error)) {
        return NULL;
    }
    json_error_t cause;
    json_t* json = json_loadb(text->text, text->length, flags, &cause);
    if (!json) {
        wits_source source = {text->path, cause.line > 0 ? cause.line : 1, cause.column > 0 ? cause.column : 1};
        wits_fail_at(error, json_error_code(&cause) == json_error_out_of_memory ? WITS_NO_MEMORY : WITS_INVALID, source,
                     "this is not valid JSON: %s", cause.text);
    }
    return json;
}
