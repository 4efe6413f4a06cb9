// The values that expressions work on. They cross the API as doubles, which hold every bool, int and float exactly.
#ifndef WITS_VALUES_H
#define WITS_VALUES_H

#include "base.h"

typedef enum wits_type {
    WITS_BOOL = 0,  ///< 0 or 1.
    WITS_INT = 1,   ///< 32 bits.
    WITS_FLOAT = 2, ///< 32 bits.
} wits_type;

/// A new value for a param. It must fit the param's type.
typedef struct wits_override {
    const char* name;
    const char* text;   ///< Such as "2.5", "true" or "[1, 2]". If it is NULL, `number` is the value.
    double number;      ///< 0 or 1 for a bool.
    wits_source source; ///< Where an error about it points.
} wits_override;

#endif
