// For tests that give calls what they should not be given.
#pragma once

#include "support/support.h"

#include <wits/wits.h>

#include <limits.h>
#include <math.h>
#include <string.h>

/// For the calls within these macros to fill. It is cleared before each.
extern wits_error complaint;

/// The call returns this status, which is not WITS_OK.
#define assert_refused(wanted, call) check_refusal(wanted, call, #call, __FILE__, __LINE__)

/// The call gives 0, false or NULL; or -1.
#define assert_nothing(call) check_misuse(!(call), #call, __FILE__, __LINE__)
#define assert_minus_one(call) check_misuse((call) == -1, #call, __FILE__, __LINE__)
#define assert_zero_point(call) check_misuse(is_zero_point(call), #call, __FILE__, __LINE__)

void check_misuse(bool is_as_promised, const char* call, const char* file, int line);
void check_refusal(wits_status wanted, wits_status status, const char* call, const char* file, int line);
bool is_zero_point(wits_vec3 point);

/// Each of these opens a loop over values that no call should take.
#define EACH_OF(type, name, ...)                                             \
    for (type name##_all[] = {__VA_ARGS__}, *name##_next = name##_all, name; \
         name##_next < name##_all + sizeof name##_all / sizeof name##_all[0] && (name = *name##_next++, true);)
#define EACH_BAD_FLOAT(name) EACH_OF (float, name, NAN, INFINITY, -INFINITY)
#define EACH_BAD_NUMBER(name) EACH_OF (int, name, -2, INT_MIN, 100000000, INT_MAX)
#define EACH_BAD_POINT(name) \
    EACH_OF (wits_vec3, name, {NAN, 0, 5}, {5, NAN, 5}, {5, 0, INFINITY}, {-INFINITY, 0, 5}, {5, INFINITY, 5})

/// Finite, so a call may take them, but it must not overflow or hang.
#define EACH_HUGE_FLOAT(name) EACH_OF (float, name, 3e38f, -3e38f, 1e20f, 1e-40f)

/// Options that were never initialised, as a pointer of any type.
#define BLANK_OPTIONS ((void*)(size_t[64]){0})

/// An open floor from 0, 0 to 20, 10.
wits_level* make_open_floor(void);
