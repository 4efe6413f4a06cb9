// The lexer: splits a snippet into tokens, and formats the errors that quote it.
#include "expr/parser.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum {
    QUOTED_BYTES = 100
};

// Each spelling, and what it stands for. A longer one comes before any that it starts with.
static const char* const punctuator_spellings[][2] = {
    {"and", "and"}, {"or", "or"},   {"not", "not"}, {"true", "true"}, {"false", "false"}, {"&&", "and"},
    {"||", "or"},   {"===", "==="}, {"!==", "!=="}, {"==", "=="},     {"!=", "!="},       {"<=", "<="},
    {">=", ">="},   {"+=", "+="},   {"-=", "-="},   {"**", "**"},     {"!", "not"},       {"=", "="},
    {"<", "<"},     {">", ">"},     {"+", "+"},     {"-", "-"},       {"*", "*"},         {"/", "/"},
    {"%", "%"},     {"(", "("},     {")", ")"},     {"[", "["},       {"]", "]"},         {",", ","},
};

// Every byte of UTF-8 beyond ASCII counts as a letter, so names may be in any alphabet.
static bool is_name_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || (unsigned char)byte >= 0x80;
}

// Text pasted from a web page has these where it shows spaces.
static bool is_no_break_space(const char* text) {
    return text[0] == '\xC2' && text[1] == '\xA0';
}

static wits_token read_token(const char* text) {
    text += strspn(text, BLANKS);
    while (is_no_break_space(text)) {
        text += 2 + strspn(text + 2, BLANKS);
    }
    if (!text[0]) {
        return (wits_token){WITS_TOKEN_END, text, 0, ""};
    }
    int length = (int)wits_number_read(text).length;
    if (length) {
        return (wits_token){WITS_TOKEN_NUMBER, text, length, ""};
    }
    while (is_name_byte(text[length]) && !is_no_break_space(text + length)) {
        length++;
    }
    for (int i = 0; i < WITS_COUNT_OF(punctuator_spellings); i++) {
        int size = (int)strlen(punctuator_spellings[i][0]);
        if ((!length || length == size) && strncmp(text, punctuator_spellings[i][0], (size_t)size) == 0) {
            return (wits_token){WITS_TOKEN_PUNCTUATOR, text, size, punctuator_spellings[i][1]};
        }
    }
    return length ? (wits_token){WITS_TOKEN_NAME, text, length, ""} : (wits_token){WITS_TOKEN_PUNCTUATOR, text, 1, ""};
}

bool wits_token_is(wits_token token, const char* text) {
    return strncmp(token.text, text, (size_t)token.length) == 0 && !text[token.length];
}

bool wits_is_identifier(const char* text) {
    wits_token token = read_token(text);
    return token.kind == WITS_TOKEN_NAME && (size_t)token.length == strlen(text);
}

wits_parser wits_parser_begin(wits_program* program, wits_snippet snippet, wits_error* error) {
    wits_parser parser = {.program = program, .snippet = snippet, .token = read_token(""), .error = error};
    if (strlen(snippet.text) > WITS_MAX_EXPRESSION_BYTES) {
        parser.status = wits_fail_at(error, WITS_TOO_LARGE, snippet.source, "an expression can be up to %d bytes long",
                                     WITS_MAX_EXPRESSION_BYTES);
    } else {
        parser.token = read_token(snippet.text);
    }
    return parser;
}

wits_parser wits_parser_within(const wits_parser* scope, wits_snippet snippet) {
    wits_parser parser = wits_parser_begin(scope->program, snippet, scope->error);
    memcpy(parser.locals, scope->locals, sizeof parser.locals);
    parser.local_count = scope->local_count;
    return parser;
}

wits_status wits_parser_end(wits_parser* parser) {
    if (parser->snippet.is_script && wits_token_is(parser->token, ";")) {
        wits_parser_take(parser);
    }
    if (strcmp(parser->token.sign, "=") == 0) {
        wits_parser_fail(parser, "'=' assigns; write '==' to compare");
    } else if (parser->token.kind != WITS_TOKEN_END) {
        wits_parser_fail(parser, "unexpected '%.*s'", parser->token.length, parser->token.text);
    }
    return parser->status;
}

wits_token wits_parser_take(wits_parser* parser) {
    wits_token token = parser->token;
    parser->token = read_token(token.text + token.length);
    return token;
}

wits_token wits_parser_take_word(wits_parser* parser, char stop) {
    const char* text = parser->token.text;
    size_t length = strcspn(text, (const char[]){stop, '\0'});
    parser->token = read_token(text + length);
    while (length > 0 && strchr(BLANKS, text[length - 1])) {
        length--;
    }
    return (wits_token){WITS_TOKEN_NAME, text, (int)length, ""};
}

bool wits_parser_accept(wits_parser* parser, const char* sign) {
    if (parser->status || strcmp(parser->token.sign, sign) != 0) {
        return false;
    }
    wits_parser_take(parser);
    return true;
}

bool wits_parser_expect(wits_parser* parser, const char* sign) {
    if (!wits_parser_accept(parser, sign)) {
        char quoted[8];
        snprintf(quoted, sizeof quoted, "'%s'", sign);
        wits_parser_fail_expected(parser, quoted);
    }
    return !parser->status;
}

int wits_parser_fail_expected(wits_parser* parser, const char* what) {
    if (parser->snippet.is_script && parser->token.kind == WITS_TOKEN_PUNCTUATOR &&
        strchr("'\"`{", parser->token.text[0])) {
        return wits_parser_fail(parser, "text and objects need a script engine; data can be numbers and bools");
    }
    if (parser->token.kind == WITS_TOKEN_END) {
        return wits_parser_fail(parser, "expected %s but found nothing more", what);
    }
    return wits_parser_fail(parser, "expected %s but found '%.*s'", what, parser->token.length, parser->token.text);
}

int wits_parser_fail(wits_parser* parser, const char* format, ...) {
    if (!parser->status) {
        va_list arguments;
        va_start(arguments, format);
        parser->status = wits_fail_with(parser->error, WITS_INVALID, parser->snippet.source, format, arguments);
        va_end(arguments);
        wits_error_quote(parser->error, parser->snippet.text);
    }
    return -1;
}

int wits_parser_adopt(wits_parser* parser, wits_status status) {
    parser->status = status;
    return -1;
}

void wits_error_quote(wits_error* error, const char* text) {
    size_t whole = strcspn(text, "\r\n");
    size_t length = whole < QUOTED_BYTES ? whole : QUOTED_BYTES;
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) {
        length--;
    }
    bool is_cut = text[length + strspn(text + length, BLANKS)] != '\0';
    size_t used = strlen(error->message);
    if (used + length + sizeof ", in '...'" <= sizeof error->message) {
        snprintf(error->message + used, sizeof error->message - used, ", in '%.*s%s'", (int)length, text,
                 is_cut ? "..." : "");
    }
}
