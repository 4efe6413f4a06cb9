// On the desktop, the spare font is a file that has Chinese, Japanese and Korean.
#include "engine/host.h"

struct spare_font {
    font* eastern;
};

spare_font* spare_font_open(void) {
    font* eastern = font_open(WITS_EASTERN_FONT);
    if (!eastern) {
        return NULL;
    }
    spare_font* self = NEW(spare_font, 1);
    self->eastern = eastern;
    return self;
}

void spare_font_close(spare_font* self) {
    if (self) {
        font_close(self->eastern);
        free(self);
    }
}

float spare_font_advance(spare_font* self, int size, int letter) {
    return font_advance(self->eastern, size, letter);
}

letter_picture spare_font_draw(const spare_font* self, int size, int letter) {
    return font_draw(self->eastern, size, letter);
}
