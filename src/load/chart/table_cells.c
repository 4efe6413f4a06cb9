// Normalises the names in a table's cells, and recognises comments, formula errors and column headings.
#include "load/chart/table_cells.h"

#include "load/chart/table_unicode.h"
#include "load/text/text_file.h"

#include <string.h>

static bool is_in_other_script(int32_t letter) {
    return letter > 0x2FF && !wits_is_white_space(letter);
}

// Joiners and variation selectors are part of the spelling in Persian, in Indian scripts and in emoji.
static bool is_invisible(int32_t letter, int32_t before) {
    bool is_spelling = wits_is_joiner_or_variation_selector(letter) && is_in_other_script(before);
    return !is_spelling && wits_is_unprinted(letter);
}

// The mark stands between spaces, with words after it. So "room #a" and "press #" are names.
static bool opens_comment(const char* text) {
    const char* rest = text + (text[0] == '#' ? 1 : text[0] == '/' && text[1] == '/' ? 2 : 0);
    return rest != text && rest[0] == ' ' && rest[strspn(rest, " ")];
}

char* wits_cell_name(const char* text) {
    char* name = wits_lower_case_nfc(text);
    if (!name) {
        return NULL;
    }
    char* end = name;
    bool has_pending_space = false;
    int32_t letter = 0;
    int32_t before = 0;
    for (const char *at = name, *next = NULL; (next = wits_next_code_point(at, &letter)); at = next) {
        if (wits_is_white_space(letter)) {
            has_pending_space = end > name;
        } else if (has_pending_space && opens_comment(at)) {
            break;
        } else if (!is_invisible(letter, has_pending_space ? ' ' : before)) {
            if (has_pending_space) {
                *end++ = '_';
            }
            end = (char*)memmove(end, at, (size_t)(next - at)) + (next - at);
            has_pending_space = false;
            before = letter;
        }
    }
    *end = '\0';
    return name;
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

// `words` has a space on each side of each.
static bool is_among_words(const char* text, size_t length, const char* words) {
    for (const char* at = words; (at = strchr(at, ' ')) != NULL; at++) {
        if (length > 0 && strncmp(at + 1, text, length) == 0 && at[1 + length] == ' ') {
            return true;
        }
    }
    return false;
}

static bool has_word(const char* name, const char* words) {
    bool is_found = false;
    for (size_t length = 0; !is_found && *name; name += length ? length : 1) {
        length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
        is_found = is_among_words(name, length, words);
    }
    return is_found;
}

wits_column_use wits_use_of_column(const char* heading) {
    static const char* const words[] = {
        [WITS_COLUMN_OF_NOTES] = " note notes comment comments remark remarks description ",
        [WITS_COLUMN_OF_CONDITIONS] = " when if unless cond condition conditions guard ",
        [WITS_COLUMN_OF_TIMES] = " after delay timeout ",
        [WITS_COLUMN_OF_CHANCES] = " chance probability weight ",
        [WITS_COLUMN_OF_ACTIONS] = " do action actions effect enter exit during ",
    };
    for (int use = 0; use < WITS_COUNT_OF(words); use++) {
        if (has_word(heading, words[use])) {
            return (wits_column_use)use;
        }
    }
    return WITS_COLUMN_OF_NOTES;
}

bool wits_cell_alters_rule(const char* name, wits_column_use use) {
    static const char* const neutral[] = {[WITS_COLUMN_OF_CONDITIONS] = " true always ",
                                          [WITS_COLUMN_OF_TIMES] = " 0 0.0 ",
                                          [WITS_COLUMN_OF_CHANCES] = " 1 1.0 100 100% always "};
    if (use == WITS_COLUMN_OF_NOTES || use == WITS_COLUMN_OF_ACTIONS) {
        return use == WITS_COLUMN_OF_ACTIONS && strpbrk(name, "(=");
    }
    return name[0] && !is_among_words(name, strlen(name), " - none n/a ") &&
           !is_among_words(name, strlen(name), neutral[use]);
}
