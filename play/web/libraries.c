// The code of stb, which the desktop links as a library.
#include "common/basics.h"

#ifndef __clang_analyzer__ // It is not ours to lint.
#define STB_DS_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_ds.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
#endif
