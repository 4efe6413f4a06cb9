// Copies versioned option structs to and from the game, and checks their values.
#include "base/options.h"

#include "base/error.h"

#include <string.h>

void wits_options_give(void* theirs, size_t size, const void* ours, size_t our_size) {
    if (theirs && size >= sizeof size) {
        memset(theirs, 0, size);
        memcpy(theirs, ours, size < our_size ? size : our_size);
        memcpy(theirs, &size, sizeof size);
    }
}

wits_status wits_options_take(void* ours, size_t our_size, const void* theirs, const char* type, wits_error* error) {
    if (!theirs) {
        return WITS_OK;
    }
    size_t size = 0;
    memcpy(&size, theirs, sizeof size);
    if (size <= sizeof size || size > our_size) {
        return wits_fail(error, WITS_INVALID, "this %s was not filled by %s_init, or its header is newer than Wits %s",
                         type, type, WITS_VERSION);
    }
    memcpy(ours, theirs, size);
    return WITS_OK;
}

wits_status wits_check_array(const char* name, const void* items, int count, wits_error* error) {
    return count == 0 || (count > 0 && items)
               ? WITS_OK
               : wits_fail(error, WITS_INVALID, "%s is %d, and there is no such array", name, count);
}

wits_status wits_check_setting(const char* name, double value, double least, wits_error* error) {
    return value >= least && value <= WITS_LARGEST_SETTING
               ? WITS_OK
               : wits_fail(error, WITS_INVALID, "%s must be from %g to %g, not %g", name, least, WITS_LARGEST_SETTING,
                           value);
}
