// Unicode on top of utf8proc, which maps case one code point at a time and lacks a few properties. The ranges are from
// PropList.txt and WordBreakProperty.txt of the Unicode Character Database.
#include "load/chart/table_unicode.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    CAPITAL_DOTTED_I = 0x130,
    COMBINING_DOT_ABOVE = 0x307,
    CAPITAL_SIGMA = 0x3A3,
    FINAL_SIGMA = 0x3C2,
};

// A list of these is sorted, and ends with an empty one.
typedef struct code_range {
    int32_t first, last;
} code_range;

static bool is_in_ranges(int32_t code, const code_range* ranges) {
    while (ranges->last && code > ranges->last) {
        ranges++;
    }
    return ranges->last && code >= ranges->first;
}

const char* wits_next_code_point(const char* text, int32_t* code) {
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t*)text, -1, code);
    return length > 0 && *code ? text + length : NULL;
}

int wits_count_code_points(const char* text) {
    int count = 0;
    for (; *text; text++) {
        count += ((uint8_t)*text & 0xC0) != 0x80;
    }
    return count;
}

static bool is_cased(int32_t code) {
    static const code_range others[] = {{0xAA, 0xAA},       {0xBA, 0xBA},
                                        {0x2B0, 0x2B8},     {0x2C0, 0x2C1},
                                        {0x2E0, 0x2E4},     {0x345, 0x345},
                                        {0x37A, 0x37A},     {0x1D2C, 0x1D6A},
                                        {0x1D78, 0x1D78},   {0x1D9B, 0x1DBF},
                                        {0x2071, 0x2071},   {0x207F, 0x207F},
                                        {0x2090, 0x209C},   {0x2160, 0x217F},
                                        {0x24B6, 0x24E9},   {0x2C7C, 0x2C7D},
                                        {0xA69C, 0xA69D},   {0xA770, 0xA770},
                                        {0xA7F8, 0xA7F9},   {0xAB5C, 0xAB5F},
                                        {0x10780, 0x10780}, {0x10783, 0x107BA},
                                        {0x1F130, 0x1F149}, {0x1F150, 0x1F169},
                                        {0x1F170, 0x1F189}, {0}};
    utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL || category == UTF8PROC_CATEGORY_LT ||
           is_in_ranges(code, others);
}

// Unlike Unicode's Case_Ignorable, this leaves out the ASCII apostrophe and all that is cased.
static bool is_case_ignorable(int32_t code) {
    static const code_range within_words[] = {{'.', '.'},       {':', ':'},       {0xB7, 0xB7},     {0x387, 0x387},
                                              {0x55F, 0x55F},   {0x5F4, 0x5F4},   {0x2018, 0x2019}, {0x2024, 0x2024},
                                              {0x2027, 0x2027}, {0xFE13, 0xFE13}, {0xFE52, 0xFE52}, {0xFE55, 0xFE55},
                                              {0xFF07, 0xFF07}, {0xFF0E, 0xFF0E}, {0xFF1A, 0xFF1A}, {0}};
    utf8proc_category_t category = utf8proc_category(code);
    return !is_cased(code) &&
           (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME || category == UTF8PROC_CATEGORY_CF ||
            category == UTF8PROC_CATEGORY_LM || category == UTF8PROC_CATEGORY_SK || is_in_ranges(code, within_words));
}

static bool opens_with_cased(const char* text) {
    int32_t code = 0;
    do {
        text = wits_next_code_point(text, &code);
    } while (text && is_case_ignorable(code));
    return text && is_cased(code);
}

// utf8proc drops U+11A7 after a Hangul syllable. It composes with nothing, so the text is normalised in pieces that
// start with it.
static char* to_nfc(const char* text) {
    char* whole = calloc(3 * strlen(text) + 1, 1); // NFC at most triples a text.
    for (char* end = whole; whole && *text;) {
        const char* next = strstr(text + 1, "\xE1\x86\xA7");
        next = next ? next : text + strlen(text);
        uint8_t* piece = NULL;
        utf8proc_ssize_t length =
            utf8proc_map((const uint8_t*)text, next - text, &piece, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
        if (length < 0) {
            free(whole);
            return NULL;
        }
        end = (char*)memcpy(end, piece, (size_t)length) + length;
        free(piece);
        text = next;
    }
    return whole;
}

// The two special cases are those of SpecialCasing.txt that apply to every language.
char* wits_lower_case_nfc(const char* text) {
    uint8_t* lower = calloc(2 * strlen(text) + 1, 1); // At most, two bytes become three.
    uint8_t* end = lower;
    bool follows_cased = false;
    int32_t code = 0;
    while (lower && (text = wits_next_code_point(text, &code))) {
        bool is_final_sigma = code == CAPITAL_SIGMA && follows_cased && !opens_with_cased(text);
        end += utf8proc_encode_char(is_final_sigma ? FINAL_SIGMA : utf8proc_tolower(code), end);
        end += code == CAPITAL_DOTTED_I ? utf8proc_encode_char(COMBINING_DOT_ABOVE, end) : 0;
        follows_cased = is_case_ignorable(code) ? follows_cased : is_cased(code);
    }
    if (!lower || wits_count_code_points((char*)lower) == end - lower) {
        return (char*)lower; // ASCII is in every normal form.
    }
    char* composed = to_nfc((char*)lower);
    free(lower);
    return composed;
}

bool wits_is_same_nfkd(const char* a, const char* b) {
    char* forms[] = {(char*)utf8proc_NFKD((const uint8_t*)a), (char*)utf8proc_NFKD((const uint8_t*)b)};
    bool is_same = forms[0] && forms[1] && strcmp(forms[0], forms[1]) == 0;
    free(forms[0]);
    free(forms[1]);
    return is_same;
}

bool wits_is_white_space(int32_t code) {
    static const code_range others[] = {{'\t', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}, {0}};
    return utf8proc_category(code) == UTF8PROC_CATEGORY_ZS || is_in_ranges(code, others);
}

bool wits_is_unprinted(int32_t code) {
    static const code_range unassigned[] = {{0x2065, 0x2065}, {0xFFF0, 0xFFF8}, {0xE0000, 0xE0FFF}, {0}};
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CC || utf8proc_get_property(code)->ignorable ||
           is_in_ranges(code, unassigned);
}

bool wits_is_joiner_or_variation_selector(int32_t code) {
    static const code_range ranges[] = {{0x180B, 0x180D}, {0x180F, 0x180F},   {0x200C, 0x200D},
                                        {0xFE00, 0xFE0F}, {0xE0100, 0xE01EF}, {0}};
    return is_in_ranges(code, ranges);
}
