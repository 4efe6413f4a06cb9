#include "engine/painter.h"

#include "engine/gl.h"
#include "engine/host.h"

#include "common/basics.h"
#include <math.h>

enum {
    ATLAS_SIZE = 2048,
    LARGEST_LETTER = 400,
};

typedef struct corner {
    point position;
    point local; // From a box's middle, or a letter's place in the atlas.
    point half_size;
    float radius; // -1 for a letter, and -2 for a triangle.
    float depth;
    uint8_t colour[4];
} corner;

typedef struct glyph {
    int x, y, width, height; // In the atlas.
    int left, top;           // From the pen.
} glyph;

typedef struct known_glyph {
    int64_t key;
    glyph value;
} known_glyph;

enum {
    FONT_PLAIN,
    FONT_BOLD,
    FONT_SPARE,
    FONTS,
};

struct painter {
    GLuint program, layout, buffer, atlas;
    corner* corners;
    int raised_count; // Of the first corners, which are drawn last.
    float scale;
    float top, bottom; // In pixels.
    font* fonts[FONT_SPARE];
    spare_font* spare;
    known_glyph* glyphs;
    int shelf_x, shelf_y, shelf_height;
};

static const char flat_vertex[] =
    "layout(location = 0) in vec4 place;\n"
    "layout(location = 1) in vec4 form;\n"
    "layout(location = 2) in vec4 paint;\n"
    "uniform vec2 screen;\n"
    "out vec2 local;\n"
    "flat out vec4 box, ink;\n"
    "void main() {\n"
    "    local = place.zw, box = form, ink = paint;\n"
    "    gl_Position = vec4((place.xy / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 2.0 * form.w - 1.0, 1.0);\n"
    "}\n";

static const char flat_fragment[] =
    "in vec2 local;\n"
    "flat in vec4 box, ink;\n"
    "uniform sampler2D atlas;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec2 past = abs(local) - box.xy + box.z;\n"
    "    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - box.z;\n"
    "    float cover = box.z < -1.5 ? 1.0 : box.z < 0.0 ? textureLod(atlas, local, 0.0).r : clamp(0.5 - outside, 0.0, "
    "1.0);\n"
    "    pixel = vec4(ink.rgb, ink.a * cover);\n"
    "}\n";

painter* painter_create(void) {
    painter* self = NEW(painter, 1);
    self->program = gl_program(flat_vertex, flat_fragment);
    self->atlas = gl_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    glGenVertexArrays(1, &self->layout);
    glBindVertexArray(self->layout);
    glGenBuffers(1, &self->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    gl_attribute(0, GL_FLOAT, sizeof(corner), offsetof(corner, position), 0);
    gl_attribute(1, GL_FLOAT, sizeof(corner), offsetof(corner, half_size), 0);
    gl_attribute(2, GL_UNSIGNED_BYTE, sizeof(corner), offsetof(corner, colour), 0);
    self->fonts[FONT_PLAIN] = font_open(WITS_FONTS "/DejaVuSans.ttf");
    self->fonts[FONT_BOLD] = font_open(WITS_FONTS "/DejaVuSans-Bold.ttf");
    self->spare = spare_font_open();
    if (!self->program || !self->fonts[FONT_PLAIN] || !self->fonts[FONT_BOLD] || !self->spare) {
        painter_destroy(self);
        return NULL;
    }
    return self;
}

void painter_destroy(painter* self) {
    if (self) {
        arrfree(self->corners);
        hmfree(self->glyphs);
        font_close(self->fonts[FONT_PLAIN]);
        font_close(self->fonts[FONT_BOLD]);
        spare_font_close(self->spare);
        free(self);
    }
}

// The atlas starts afresh between frames, while it still has room for a frame's new letters.
void painter_begin(painter* self, float scale) {
    self->scale = scale;
    painter_clip(self, -INFINITY, INFINITY);
    CUT_TO(self->corners, 0);
    self->raised_count = 0;
    if (self->shelf_y > ATLAS_SIZE * 3 / 4) {
        hmfree(self->glyphs);
        self->shelf_x = self->shelf_y = self->shelf_height = 0;
    }
}

void painter_raise(painter* self) {
    self->raised_count = LENGTH_OF(self->corners);
}

void painter_clip(painter* self, float top, float bottom) {
    self->top = top * self->scale;
    self->bottom = bottom * self->scale;
}

static void add_corner(painter* self, corner added, colour paint) {
    for (int channel = 0; channel < 4; channel++) {
        added.colour[channel] = (uint8_t)(paint >> (24 - 8 * channel));
    }
    arrput(self->corners, added);
}

// The corners go left to right, and then top to bottom.
static void add_quad(painter* self, const corner corners[4], colour paint) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    float top = corners[0].position.y;
    float bottom = corners[2].position.y;
    for (int i = 0; i < 6 && fmaxf(top, bottom) > self->top && fminf(top, bottom) < self->bottom; i++) {
        corner added = corners[order[i]];
        float moved = CLAMP(added.position.y, self->top, self->bottom) - added.position.y;
        added.position.y += moved;
        added.local.y += moved != 0 ? moved * (corners[2].local.y - corners[0].local.y) / (bottom - top) : 0;
        add_corner(self, added, paint);
    }
}

void painter_triangle(painter* self, const wits_vec3 corners[3], colour paint) {
    float y = corners[0].y * self->scale;
    for (int i = 0; i < 3 && y > self->top && y < self->bottom; i++) {
        add_corner(self, (corner){{corners[i].x * self->scale, corners[i].y * self->scale}, .radius = -2, corners[i].z},
                   paint);
    }
}

void painter_box(painter* self, point centre, point half_size, point along, float radius, colour paint) {
    point half = {half_size.x * self->scale, half_size.y * self->scale};
    corner corners[4];
    for (int i = 0; i < 4; i++) {
        point local = {(half.x + 1) * (i & 1 ? 1.0f : -1.0f), (half.y + 1) * (i & 2 ? 1.0f : -1.0f)};
        corners[i] = (corner){{centre.x * self->scale + local.x * along.x - local.y * along.y,
                               centre.y * self->scale + local.x * along.y + local.y * along.x},
                              local,
                              half,
                              .radius = fmaxf(0, fminf(radius * self->scale, fminf(half.x, half.y)))};
    }
    add_quad(self, corners, paint);
}

static glyph shelve(painter* self, letter_picture drawn) {
    if (self->shelf_x + drawn.width > ATLAS_SIZE) {
        self->shelf_y += self->shelf_height;
        self->shelf_x = self->shelf_height = 0;
    }
    glyph made = {self->shelf_x, self->shelf_y, drawn.width, drawn.height, drawn.left, drawn.top};
    self->shelf_x += made.width + 1;
    self->shelf_height = MAX(self->shelf_height, made.height + 1);
    if (drawn.pixels && made.y + made.height <= ATLAS_SIZE) {
        glBindTexture(GL_TEXTURE_2D, self->atlas);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTexSubImage2D(GL_TEXTURE_2D, 0, made.x, made.y, made.width, made.height, GL_RED, GL_UNSIGNED_BYTE,
                        drawn.pixels);
    } else {
        made.width = 0;
    }
    return made;
}

static void add_glyph(painter* self, point pen, int pixels, int face, int letter, colour paint) {
    int64_t key = ((int64_t)pixels * FONTS + face) * 0x200000 + letter;
    if (hmgeti(self->glyphs, key) < 0) {
        letter_picture drawn = face == FONT_SPARE ? spare_font_draw(self->spare, pixels, letter)
                                                  : font_draw(self->fonts[face], pixels, letter);
        glyph made = shelve(self, drawn);
        hmput(self->glyphs, key, made);
        free(drawn.pixels);
    }
    const glyph* found = &hmgetp(self->glyphs, key)->value;
    corner corners[4];
    for (int i = 0; i < 4; i++) {
        int right = i & 1 ? found->width : 0;
        int down = i & 2 ? found->height : 0;
        corners[i] =
            (corner){{roundf(pen.x) + (float)(found->left + right), roundf(pen.y) + (float)(found->top + down)},
                     {(float)(found->x + right) / ATLAS_SIZE, (float)(found->y + down) / ATLAS_SIZE},
                     .radius = -1};
    }
    add_quad(self, corners, paint);
}

int next_letter(const char** text) {
    wchar_t letter = 0;
    int size = mbtowc(&letter, *text, MB_CUR_MAX);
    *text += MAX(size, 1);
    return size > 0 ? (int)letter : 0xFFFD;
}

float painter_text(painter* self, point baseline, float size, bool is_bold, colour paint, const char* text) {
    int pixels = CLAMP((int)lroundf(size * self->scale), 1, LARGEST_LETTER);
    int face = is_bold ? FONT_BOLD : FONT_PLAIN;
    const font* own = self->fonts[face];
    float width = 0;
    for (int before = 0; *text;) {
        int letter = next_letter(&text);
        bool is_spare = letter > 0x7F && !font_has(own, letter);
        width += is_spare ? 0 : font_kerning(own, pixels, before, letter);
        if (paint & 0xffU) {
            add_glyph(self, (point){baseline.x * self->scale + width, baseline.y * self->scale}, pixels,
                      is_spare ? FONT_SPARE : face, letter, paint);
        }
        width += is_spare ? spare_font_advance(self->spare, pixels, letter) : font_advance(own, pixels, letter);
        before = letter;
    }
    return width / self->scale;
}

void painter_finish(painter* self, int width, int height) {
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(self->program);
    glUniform2f(glGetUniformLocation(self->program, "screen"), (float)width, (float)height);
    glBindTexture(GL_TEXTURE_2D, self->atlas);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(arrlenu(self->corners) * sizeof(corner)), self->corners, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, self->raised_count, LENGTH_OF(self->corners) - self->raised_count);
    glDrawArrays(GL_TRIANGLES, 0, self->raised_count);
    glDepthMask(GL_TRUE);
}
