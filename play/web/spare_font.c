// A font with Chinese and Korean is larger than all the rest together, so the browser draws those with its own.
#include "engine/host.h"

// These are in bridge.js. The box is the left, top, width and height, and the caller frees the pixels.
float page_measure_letter(int letter);
unsigned char* page_draw_letter(int size, int letter, int box[4]);

typedef struct known_advance {
    int key;
    float value; // In ems.
} known_advance;

struct spare_font {
    known_advance* advances; // Text is measured in every frame, and the page is slow at it.
};

spare_font* spare_font_open(void) {
    return NEW(spare_font, 1);
}

void spare_font_close(spare_font* self) {
    if (self) {
        hmfree(self->advances);
        free(self);
    }
}

float spare_font_advance(spare_font* self, int size, int letter) {
    if (hmgeti(self->advances, letter) < 0) {
        hmput(self->advances, letter, page_measure_letter(letter));
    }
    return (float)size * hmget(self->advances, letter);
}

letter_picture spare_font_draw(const spare_font* self, int size, int letter) {
    (void)self;
    int box[4] = {0};
    unsigned char* pixels = page_draw_letter(size, letter, box);
    return (letter_picture){box[2], box[3], box[0], box[1], pixels};
}
