// Conversions between seconds and fixed-point game time.
#include "base/core.h"

#include <math.h>

wits_time wits_time_from_seconds(double seconds) {
    // Two such times add up without overflow.
    const double century = 100 * 365.25 * 24 * 3600;
    if (isnan(seconds)) {
        return 0;
    }
    double held = seconds > century ? century : seconds < -century ? -century : seconds;
    return (wits_time)(held * (double)WITS_SECOND + (held < 0 ? -0.5 : 0.5));
}

double wits_time_to_seconds(wits_time time) {
    return (double)time / (double)WITS_SECOND;
}
