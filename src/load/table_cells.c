#include "load/table_cells.h"

#include "load/text_file.h"

#include <string.h>
#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

static bool is_in_other_script(ucs4_t letter) {
    return letter > 0x2FF && !uc_is_property_white_space(letter);
}

// Joiners and variation selectors are part of the spelling in Persian, in Indian scripts and in emoji.
static bool is_invisible(ucs4_t letter, ucs4_t before) {
    bool is_spelling = (uc_is_property_join_control(letter) || uc_is_property_variation_selector(letter)) &&
                       is_in_other_script(before);
    return !is_spelling && (uc_is_property_default_ignorable_code_point(letter) || uc_is_property_iso_control(letter));
}

// A number, as in "wave #2", is part of the name.
static bool opens_comment(const uint8_t* text) {
    return (text[0] == '#' && !(text[1] >= '0' && text[1] <= '9')) || (text[0] == '/' && text[1] == '/');
}

char* wits_cell_name(const char* text) {
    size_t size = 0;
    uint8_t* name = u8_tolower((const uint8_t*)text, strlen(text) + 1, NULL, UNINORM_NFC, NULL, &size);
    if (!name) {
        return NULL;
    }
    uint8_t* end = name;
    bool owes_gap = false;
    ucs4_t letter = 0;
    ucs4_t before = 0;
    for (const uint8_t *at = name, *next = NULL; (next = u8_next(&letter, at)); at = next) {
        if (uc_is_property_white_space(letter)) {
            owes_gap = end > name;
        } else if (owes_gap && opens_comment(at)) {
            break;
        } else if (!is_invisible(letter, owes_gap ? ' ' : before)) {
            if (owes_gap) {
                *end++ = '_';
            }
            end = (uint8_t*)memmove(end, at, (size_t)(next - at)) + (next - at);
            owes_gap = false;
            before = letter;
        }
    }
    *end = '\0';
    return (char*)name;
}

bool wits_cell_is_comment(const char* name) {
    return name[0] == '#' || (name[0] == '/' && name[1] == '/');
}

// Spreadsheets translate these, as in #BEZUG! and #NV, so most are known by their form.
bool wits_cell_is_formula_error(const char* text) {
    static const char* const unmarked[] = {"#N/A", "#NV", "#N/D", "#N/B", "#Н/Д", "#GETTING_DATA", NULL};
    size_t length = strlen(text);
    bool is_error =
        text[0] == '#' && length > 3 && strchr("!?", text[length - 1]) && !strpbrk(text, " abcdefghijklmnopqrstuvwxyz");
    for (const char* const* word = unmarked; *word; word++) {
        is_error |= strcmp(text, *word) == 0;
    }
    return is_error || (length == sizeof "Err:502" - 1 && strncmp(text, "Err:5", 5) == 0);
}

bool wits_cell_joins_files(const char* text) {
    const char* mark = text[0] ? strstr(text + 1, WITS_BYTE_ORDER_MARK) : NULL;
    return mark && mark[strlen(WITS_BYTE_ORDER_MARK)] != '\0';
}
