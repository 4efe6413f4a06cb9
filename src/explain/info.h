// Filling the sized structs that callers pass for answers.
#pragma once

#include "base/options.h"

/// Copies as much of an answer as the caller's struct holds. False if that is NULL, or has not been through its _init.
static inline bool wits_give_info(void* info, const void* answer, size_t answer_size) {
    size_t size = info ? *(const size_t*)info : 0;
    if (size > sizeof size) {
        wits_options_give(info, size, answer, answer_size);
    }
    return size > sizeof size;
}
