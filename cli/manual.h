// The manual page of the wits command.
#pragma once

#include "common/command.h"

/// Prints the manual page wits(1), as roff.
void print_manual(const command* const* commands, int count);
