// Decodes base64. No library that the loaders link offers it, and a cryptography library is too much to add for it.
#include "load/tiled/base64.h"

#include <string.h>

// -1 outside the alphabet.
static int base64_digit(char c) {
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+'             ? 62
           : c == '/'             ? 63
                                  : -1;
}

bool wits_base64_decode(const char* text, uint8_t* bytes, size_t* size) {
    uint32_t bits = 0;
    int bit_count = 0;
    bool is_padded = false;
    uint8_t* end = bytes;
    for (; *text; text++) {
        int digit = base64_digit(*text);
        if (digit >= 0 && !is_padded) {
            bits = bits << 6 | (uint32_t)digit;
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                *end++ = (uint8_t)(bits >> bit_count);
            }
        } else if (*text == '=' && bit_count > 0 && (bits & ((1U << bit_count) - 1)) == 0) {
            bit_count -= 2; // Each '=' stands for two spare bits, which must be zero.
            is_padded = true;
        } else if (!strchr(" \t\n\v\f\r", *text)) {
            return false;
        }
    }
    *size = (size_t)(end - bytes);
    return bit_count == 0;
}
