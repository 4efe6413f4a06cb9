#include "engine/font.h"

#include "common/basics.h"

#include <stb_truetype.h>
#include <stdio.h>
#include <wits/buffer.h>

struct font {
    wits_buffer* file;
    stbtt_fontinfo face;
};

font* font_open(const char* path) {
    font* self = NEW(font, 1);
    self->file = wits_buffer_create(NULL, NULL);
    const unsigned char* bytes = wits_buffer_read_file(self->file, path, NULL) ? NULL : wits_buffer_bytes(self->file);
    if (!bytes || !stbtt_InitFont(&self->face, bytes, stbtt_GetFontOffsetForIndex(bytes, 0))) {
        fprintf(stderr, "%s: error: this font cannot be read\n", path);
        font_close(self);
        return NULL;
    }
    return self;
}

void font_close(font* self) {
    if (self) {
        wits_buffer_destroy(self->file);
        free(self);
    }
}

bool font_has(const font* self, int letter) {
    return stbtt_FindGlyphIndex(&self->face, letter) != 0;
}

static float factor_for(const font* self, int size) {
    return stbtt_ScaleForMappingEmToPixels(&self->face, (float)size);
}

float font_kerning(const font* self, int size, int before, int letter) {
    return factor_for(self, size) * (float)stbtt_GetCodepointKernAdvance(&self->face, before, letter);
}

float font_advance(const font* self, int size, int letter) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&self->face, letter, &advance, NULL);
    return factor_for(self, size) * (float)advance;
}

letter_picture font_draw(const font* self, int size, int letter) {
    letter_picture made = {0};
    float factor = factor_for(self, size);
    made.pixels =
        stbtt_GetCodepointBitmap(&self->face, factor, factor, letter, &made.width, &made.height, &made.left, &made.top);
    return made;
}
