// pow, from + - * / alone: each libc rounds its own differently.
#include "expr/operations.h"

#include <float.h>

#define NATURAL_LOG_OF_2 0.6931471805599453

wits_fault wits_int_power(int32_t base, int32_t exponent, wits_cell* result) {
    if (exponent < 0) {
        return WITS_FAULT_NEGATIVE_EXPONENT;
    }
    // Any base but -1, 0 and 1 overflows within 32 factors, and those three repeat with every second one.
    int factors = exponent > 33 ? 32 + exponent % 2 : exponent;
    wits_fault fault = wits_give_int(1, result);
    for (int i = 0; i < factors && !fault; i++) {
        fault = wits_give_int((int64_t)result->i * base, result);
    }
    return fault;
}

// ln m is twice the sum of s^n / n over odd n, where s = (m - 1) / (m + 1).
static double binary_logarithm(double value) {
    int exponent = 0;
    double mantissa = frexp(value, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    double s = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 21; n >= 1; n -= 2) {
        sum = sum * s * s + 1.0 / n;
    }
    return exponent + 2 * s * sum / NATURAL_LOG_OF_2;
}

static double binary_exponential(double value) {
    // Past these, a float is 0 or infinite.
    double held = value < -200 ? -200 : value > 200 ? 200 : value;
    double whole = floor(held + 0.5);
    double x = (held - whole) * NATURAL_LOG_OF_2;
    double sum = 1;
    for (int n = 14; n >= 1; n--) {
        sum = 1 + sum * x / n;
    }
    return ldexp(sum, (int)whole);
}

// Of a base that is neither negative nor 1, and an exponent that is not 0.
static float positive_power(float base, float exponent) {
    if (base == 0 || isinf(base)) {
        return exponent > 0 ? base : 0;
    }
    double power = binary_exponential(exponent * binary_logarithm(base));
    return power > FLT_MAX ? INFINITY : (float)power;
}

wits_fault wits_float_power(float base, float exponent, wits_cell* result) {
    if (isnan(base) || isnan(exponent)) {
        return wits_give_float(NAN, result);
    }
    if (base == 0 && exponent < 0) {
        return WITS_FAULT_ZERO_DIVISOR;
    }
    if (base < 0 && exponent != floorf(exponent)) {
        return WITS_FAULT_NEGATIVE_BASE;
    }
    if (exponent == 2) {
        return wits_give_float(base * base, result);
    }
    float size = exponent == 0 || fabsf(base) == 1 ? 1 : positive_power(fabsf(base), exponent);
    return wits_give_float(base < 0 && fabsf(fmodf(exponent, 2)) == 1 ? -size : size, result);
}
