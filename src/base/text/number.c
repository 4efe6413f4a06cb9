// Parses decimal numbers independently of the locale.
#include "base/text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 400,
    PLAIN_NUMBER_SIZE = LONGEST_NUMBER + 32,
};

static size_t count_digits(const char* text) {
    return strspn(text, "0123456789");
}

static int64_t read_digits(const char* text, size_t count) {
    int64_t value = 0;
    for (size_t i = 0; i < count && value <= UINT32_MAX; i++) {
        value = 10 * value + (text[i] - '0');
    }
    return value;
}

// The length of an exponent such as "e-3", or 0.
static size_t read_exponent(const char* text, int64_t* exponent) {
    if (text[0] != 'e' && text[0] != 'E') {
        return 0;
    }
    size_t start = text[1] == '-' || text[1] == '+' ? 2 : 1;
    size_t count = count_digits(text + start);
    *exponent = (text[1] == '-' ? -1 : 1) * read_digits(text + start, count);
    return count ? start + count : 0;
}

// Fills every field but `real`, and writes the number to `plain` in a form that strtof reads in any locale.
static wits_number scan_number(const char* text, char* plain) {
    size_t whole = count_digits(text);
    const char* fraction = text + whole + (text[whole] == '.');
    size_t places = count_digits(fraction);
    if (whole + places == 0 || whole + places > LONGEST_NUMBER) {
        return (wits_number){0};
    }
    int64_t exponent = 0;
    size_t length = (size_t)(fraction - text) + places + read_exponent(fraction + places, &exponent);

    // The point is the only part of a number that a locale changes, so strtof is given none: 2.5 goes in as 25e-1.
    snprintf(plain, PLAIN_NUMBER_SIZE, "%.*s%.*se%lld", (int)whole, text, (int)places, fraction,
             (long long)(exponent - (int64_t)places));
    return (wits_number){length, length == whole, read_digits(text, whole), 0};
}

wits_number wits_number_read(const char* text) {
    char plain[PLAIN_NUMBER_SIZE];
    wits_number number = scan_number(text, plain);
    number.real = number.length ? strtof(plain, NULL) : 0;
    return number;
}

double wits_number_read_double(const char* text) {
    char plain[PLAIN_NUMBER_SIZE];
    return scan_number(text, plain).length ? strtod(plain, NULL) : 0;
}
