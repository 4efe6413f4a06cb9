// The colours of all the games, in sRGB.
#pragma once

#include <stdint.h>

typedef uint32_t colour; ///< 0xRRGGBBAA

#define WHITE 0xffffffffU
#define CREAM 0xfff6e3ffU
#define INK 0x232a3bffU
#define MIST 0xb4c0d4ffU
#define PANEL 0x1d2438e0U
#define GOLD 0xffc247ffU
#define ORANGE 0xf08a3cffU
#define RED 0xe04848ffU
#define PLUM 0x7a3f78ffU
#define BLUE 0x3f7fd6ffU
#define TEAL 0x35b0c4ffU
#define LIME 0x7edb5bffU
#define GRASS 0x7dbb58ffU
#define LEAF 0x4a9a55ffU
#define PINE 0x2f7a58ffU
#define SAND 0xe8cf98ffU
#define EARTH 0xa87c55ffU
#define WOOD 0x8a5a3affU
#define STONE 0x9aa0abffU
#define SKIN 0xf2c5a0ffU

/// The same with `share` of its opacity.
static inline colour faded(colour full, float share) {
    return (full & 0xffffff00U) | (uint32_t)((float)(full & 0xffU) * (share < 0 ? 0 : share > 1 ? 1 : share));
}

static inline colour blended(colour from, colour to, float share) {
    colour result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        result |= (uint32_t)((float)(from >> shift & 0xffU) * (1 - share) + (float)(to >> shift & 0xffU) * share + 0.5f)
                  << shift;
    }
    return result;
}
