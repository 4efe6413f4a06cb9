// The meaning of each operation on values. Constant folding, scalar and column evaluation all use these.
#pragma once

#include "base/maths.h"
#include "expr/program.h"

typedef enum wits_fault {
    WITS_FAULT_NONE,
    WITS_FAULT_ZERO_DIVISOR,
    WITS_FAULT_OVERFLOW,
    WITS_FAULT_NEGATIVE_EXPONENT,
    WITS_FAULT_NEGATIVE_BASE,
    WITS_FAULT_NEGATIVE_ROOT,
    WITS_FAULT_NOT_FINITE, // Of a wide result.
    WITS_FAULT_UNFIT,      // A wide value is not one that a cell of its type can hold.
    WITS_FAULT_INDEX,
    WITS_FAULT_RANGE,
    WITS_FAULT_LONG_LOOP,
    WITS_FAULT_BOUNDS,      // A host's function was given bounds that hold no value.
    WITS_FAULT_UNAVAILABLE, // A host's function has no answer in this frame.
} wits_fault;

wits_fault wits_int_power(int32_t base, int32_t exponent, wits_cell* result);
wits_fault wits_float_power(float base, float exponent, wits_cell* result);
wits_fault wits_wide_power(double base, double exponent, double* result);

WITS_INLINE wits_fault wits_give_int(int64_t value, wits_cell* result) {
    bool fits = value >= INT32_MIN && value <= INT32_MAX;
    result->i = fits ? (int32_t)value : 0;
    return fits ? WITS_FAULT_NONE : WITS_FAULT_OVERFLOW;
}

WITS_INLINE wits_fault wits_give_float(float value, wits_cell* result) {
    result->f = value;
    return WITS_FAULT_NONE;
}

WITS_INLINE wits_fault wits_truncate(float value, wits_cell* result) {
    return fabsf(value) < 0x1p32f ? wits_give_int((int64_t)value, result) : WITS_FAULT_OVERFLOW;
}

/// For WITS_OP_NOT and all that follow it. After a fault, `result` may be untouched.
WITS_INLINE wits_fault wits_apply(wits_op op, wits_cell a, wits_cell b, wits_cell* result) {
    int64_t wide = a.i;
    switch (op) {
    case WITS_OP_NOT: return wits_give_int(!a.i, result);
    case WITS_OP_TO_FLOAT: return wits_give_float((float)a.i, result);
    case WITS_OP_TO_INT: return wits_truncate(a.f, result);
    case WITS_OP_INT_COPY: return wits_give_int(a.i, result);

    case WITS_OP_INT_LESS: return wits_give_int(a.i < b.i, result);
    case WITS_OP_INT_AT_MOST: return wits_give_int(a.i <= b.i, result);
    case WITS_OP_INT_MORE: return wits_give_int(a.i > b.i, result);
    case WITS_OP_INT_AT_LEAST: return wits_give_int(a.i >= b.i, result);
    case WITS_OP_INT_EQUAL: return wits_give_int(a.i == b.i, result);
    case WITS_OP_INT_UNEQUAL: return wits_give_int(a.i != b.i, result);
    case WITS_OP_INT_ADD: return wits_give_int(wide + b.i, result);
    case WITS_OP_INT_SUBTRACT: return wits_give_int(wide - b.i, result);
    case WITS_OP_INT_MULTIPLY: return wits_give_int(wide * b.i, result);
    case WITS_OP_INT_DIVIDE: return b.i ? wits_give_int(wide / b.i, result) : WITS_FAULT_ZERO_DIVISOR;
    case WITS_OP_INT_REMAINDER: return b.i ? wits_give_int(wide % b.i, result) : WITS_FAULT_ZERO_DIVISOR;
    case WITS_OP_INT_POWER: return wits_int_power(a.i, b.i, result);
    case WITS_OP_INT_MIN: return wits_give_int(wits_mini(a.i, b.i), result);
    case WITS_OP_INT_MAX: return wits_give_int(wits_maxi(a.i, b.i), result);
    case WITS_OP_INT_NEGATE: return wits_give_int(-wide, result);
    case WITS_OP_INT_ABS: return wits_give_int(wide < 0 ? -wide : wide, result);

    case WITS_OP_FLOAT_LESS: return wits_give_int(a.f < b.f, result);
    case WITS_OP_FLOAT_AT_MOST: return wits_give_int(a.f <= b.f, result);
    case WITS_OP_FLOAT_MORE: return wits_give_int(a.f > b.f, result);
    case WITS_OP_FLOAT_AT_LEAST: return wits_give_int(a.f >= b.f, result);
    case WITS_OP_FLOAT_EQUAL: return wits_give_int(a.f == b.f, result);
    case WITS_OP_FLOAT_UNEQUAL: return wits_give_int(a.f != b.f, result);
    case WITS_OP_FLOAT_ADD: return wits_give_float(a.f + b.f, result);
    case WITS_OP_FLOAT_SUBTRACT: return wits_give_float(a.f - b.f, result);
    case WITS_OP_FLOAT_MULTIPLY: return wits_give_float(a.f * b.f, result);
    case WITS_OP_FLOAT_DIVIDE: return b.f != 0 ? wits_give_float(a.f / b.f, result) : WITS_FAULT_ZERO_DIVISOR;
    // A remainder is always exact, so every libc gives the same one.
    case WITS_OP_FLOAT_REMAINDER: return b.f != 0 ? wits_give_float(fmodf(a.f, b.f), result) : WITS_FAULT_ZERO_DIVISOR;
    case WITS_OP_FLOAT_POWER: return wits_float_power(a.f, b.f, result);
    case WITS_OP_FLOAT_MIN: return wits_give_float(wits_minf(a.f, b.f), result);
    case WITS_OP_FLOAT_MAX: return wits_give_float(wits_maxf(a.f, b.f), result);
    case WITS_OP_FLOAT_NEGATE: return wits_give_float(-a.f, result);
    case WITS_OP_FLOAT_ABS: return wits_give_float(fabsf(a.f), result);
    default: return WITS_FAULT_UNAVAILABLE;
    }
}
