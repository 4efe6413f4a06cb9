// Reads the numbers among a kind's settings. An absent key leaves the value as it is.
#pragma once

#include "base/maths.h"
#include "scene/scene.h"

#define MIN_SCENE_SETTING 1e-3f

static inline wits_status read_setting(const wits_value* map, const char* key, float least, float* value,
                                       wits_error* error) {
    return wits_value_float(wits_value_find(map, key), least, WITS_SCENE_LIMIT, value, error);
}

// A file has degrees, and the library radians.
static inline wits_status read_angle(const wits_value* map, const char* key, float most, float* radians,
                                     wits_error* error) {
    float degrees = -1;
    wits_status status = wits_value_float(wits_value_find(map, key), 0.01f, most, &degrees, error);
    *radians = degrees < 0 ? *radians : degrees / 180 * WITS_PI;
    return status;
}

// A float would put 0.4 a little after the twelfth tick of 30 a second.
static inline wits_status read_seconds(const wits_value* map, const char* key, float least, double* seconds,
                                       wits_error* error) {
    float value = (float)*seconds;
    wits_status status = read_setting(map, key, least, &value, error);
    *seconds = floor((double)value * 1e5 + 0.5) / 1e5;
    return status;
}
