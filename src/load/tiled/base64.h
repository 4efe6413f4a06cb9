// Base64 (RFC 4648), in which Tiled stores tile layers.
#pragma once

#include "base/core.h"

/// `bytes` has room for three for every four characters, rounded up. White space is skipped. False for any other
/// character outside the alphabet, for wrong padding, and for text that was cut short.
bool wits_base64_decode(const char* text, uint8_t* bytes, size_t* size);
