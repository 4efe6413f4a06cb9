#include "json.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

void print_json_text(FILE* out, const char* text) {
    json_t* string = json_string(text);
    json_dumpf(string ? string : json_null(), out, JSON_ENCODE_ANY);
    json_decref(string);
}

void print_json_float(FILE* out, float value) {
    char text[32] = "null";
    for (int digits = FLT_DIG; isfinite(value) && digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value) {
            break;
        }
    }
    fputs(text, out);
}

void print_json_point(FILE* out, wits_vec3 point) {
    fputc('[', out);
    print_json_float(out, point.x);
    fputs(", ", out);
    print_json_float(out, point.y);
    fputs(", ", out);
    print_json_float(out, point.z);
    fputc(']', out);
}
