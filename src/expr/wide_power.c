// pow for doubles, from + - * / alone. Double-double arithmetic makes exact any power that a double can hold.
//
// T. J. Dekker, "A floating-point technique for extending the available precision", 1971.
#include "expr/operations.h"

/// The sum of two doubles, of which `high` is the nearest to it.
typedef struct double_double {
    double high, low;
} double_double;

static const double_double precise_log_of_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static double_double dd_of(double value) {
    return (double_double){value, 0};
}

static double_double two_sum(double a, double b) {
    double sum = a + b;
    double from_b = sum - a;
    return (double_double){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Splits a double into halves whose products are exact.
static double_double split_digits(double value) {
    double scaled = value * (0x1p27 + 1);
    double high = scaled - (scaled - value);
    return (double_double){high, value - high};
}

static double_double dd_add(double_double a, double_double b) {
    double_double sum = two_sum(a.high, b.high);
    return two_sum(sum.high, sum.low + a.low + b.low);
}

static double_double dd_multiply(double_double a, double_double b) {
    double_double x = split_digits(a.high);
    double_double y = split_digits(b.high);
    double product = a.high * b.high;
    double lost = x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low;
    return two_sum(product, lost + a.high * b.low + a.low * b.high);
}

static double_double dd_divide(double_double a, double_double b) {
    double quotient = a.high / b.high;
    return two_sum(quotient, dd_add(a, dd_multiply(b, dd_of(-quotient))).high / b.high);
}

// ln m is twice the sum of s^n / n over odd n, where s = (m - 1) / (m + 1).
static double_double dd_logarithm(double value) {
    int exponent = 0;
    frexp(value * 0.7071, &exponent);
    double mantissa = ldexp(value, -exponent);
    double_double s = dd_divide(two_sum(mantissa, -1), two_sum(mantissa, 1));
    double_double square = dd_multiply(s, s);
    double_double sum = {0};
    for (int n = 35; n >= 1; n -= 2) {
        sum = dd_add(dd_multiply(sum, square), dd_divide(dd_of(2), dd_of(n)));
    }
    return dd_add(dd_multiply(sum, s), dd_multiply(precise_log_of_2, dd_of(exponent)));
}

static double dd_exponential(double_double value) {
    double doublings = floor(value.high / precise_log_of_2.high + 0.5);
    double_double rest = dd_add(value, dd_multiply(precise_log_of_2, dd_of(-doublings)));
    double_double sum = dd_of(1);
    for (int n = 20; n >= 1; n--) {
        sum = dd_add(dd_of(1), dd_divide(dd_multiply(sum, rest), dd_of(n)));
    }
    return ldexp(sum.high, (int)doublings);
}

static double positive_wide_power(double base, double exponent) {
    if (exponent == 0 || base == 1) {
        return 1;
    }
    if (exponent == 2 || exponent == 0.5 || base == 0) {
        return exponent == 0.5 ? sqrt(base) : base * base;
    }
    double_double logarithm = dd_logarithm(base);
    double estimate = logarithm.high * exponent;
    if (fabs(estimate) > 800) {
        return estimate > 0 ? INFINITY : 0;
    }
    return dd_exponential(dd_multiply(logarithm, dd_of(exponent)));
}

wits_fault wits_wide_power(double base, double exponent, double* result) {
    if (!isfinite(base) || !isfinite(exponent)) {
        return WITS_FAULT_NOT_FINITE;
    }
    if (base == 0 && exponent < 0) {
        return WITS_FAULT_ZERO_DIVISOR;
    }
    if (base < 0 && exponent != floor(exponent)) {
        return WITS_FAULT_NEGATIVE_BASE;
    }
    double size = positive_wide_power(fabs(base), exponent);
    *result = base < 0 && fmod(exponent, 2) != 0 ? -size : size;
    return isfinite(size) ? WITS_FAULT_NONE : WITS_FAULT_NOT_FINITE;
}
