#include "engine/painter.h"

#include "engine/gl.h"

#include <glib.h>
#include <math.h>
#include <stb_truetype.h>
#include <stdio.h>

enum {
    ATLAS_SIZE = 2048,
    LARGEST_LETTER = 400,
};

typedef struct corner {
    point position;
    point local; // From a box's middle, or a letter's place in the atlas.
    point half_size;
    float radius; // -1 for a letter.
    float unused;
    uint8_t colour[4];
} corner;

typedef struct glyph {
    int x, y, width, height; // In the atlas.
    int left, top;           // From the pen.
} glyph;

struct painter {
    GLuint program, layout, buffer, atlas;
    GArray* corners;
    float scale;
    char* font_files[2];
    stbtt_fontinfo fonts[2];
    GHashTable* glyphs;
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
    "    gl_Position = vec4((place.xy / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);\n"
    "}\n";

static const char flat_fragment[] =
    "in vec2 local;\n"
    "flat in vec4 box, ink;\n"
    "uniform sampler2D atlas;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec2 past = abs(local) - box.xy + box.z;\n"
    "    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - box.z;\n"
    "    float cover = box.z < 0.0 ? textureLod(atlas, local, 0.0).r : clamp(0.5 - outside, 0.0, 1.0);\n"
    "    pixel = vec4(ink.rgb, ink.a * cover);\n"
    "}\n";

static bool load_font(painter* self, int number, const char* path) {
    bool is_loaded = g_file_get_contents(path, &self->font_files[number], NULL, NULL) &&
                     stbtt_InitFont(&self->fonts[number], (const unsigned char*)self->font_files[number], 0);
    if (!is_loaded) {
        fprintf(stderr, "%s: error: this font cannot be read\n", path);
    }
    return is_loaded;
}

painter* painter_create(void) {
    painter* self = g_new0(painter, 1);
    self->corners = g_array_new(FALSE, FALSE, sizeof(corner));
    self->glyphs = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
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
    if (!self->program || !load_font(self, 0, WITS_FONTS "/DejaVuSans.ttf") ||
        !load_font(self, 1, WITS_FONTS "/DejaVuSans-Bold.ttf")) {
        painter_destroy(self);
        return NULL;
    }
    return self;
}

void painter_destroy(painter* self) {
    if (self) {
        g_array_unref(self->corners);
        g_hash_table_unref(self->glyphs);
        g_free(self->font_files[0]);
        g_free(self->font_files[1]);
        g_free(self);
    }
}

// The atlas starts afresh between frames, while it still has room for a frame's new letters.
void painter_begin(painter* self, float scale) {
    self->scale = scale;
    g_array_set_size(self->corners, 0);
    if (self->shelf_y > ATLAS_SIZE * 3 / 4) {
        g_hash_table_remove_all(self->glyphs);
        self->shelf_x = self->shelf_y = self->shelf_height = 0;
    }
}

// The corners go left to right, and then top to bottom.
static void add_quad(painter* self, corner corners[4], colour paint) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 6; i++) {
        corner* each = &corners[order[i]];
        for (int channel = 0; channel < 4; channel++) {
            each->colour[channel] = (uint8_t)(paint >> (24 - 8 * channel));
        }
        g_array_append_vals(self->corners, each, 1);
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

static void render_glyph(painter* self, glyph* made, const stbtt_fontinfo* font, float factor, int letter) {
    unsigned char* pixels =
        stbtt_GetCodepointBitmap(font, factor, factor, letter, &made->width, &made->height, &made->left, &made->top);
    if (self->shelf_x + made->width > ATLAS_SIZE) {
        self->shelf_y += self->shelf_height;
        self->shelf_x = self->shelf_height = 0;
    }
    made->x = self->shelf_x;
    made->y = self->shelf_y;
    self->shelf_x += made->width + 1;
    self->shelf_height = MAX(self->shelf_height, made->height + 1);
    if (pixels && made->y + made->height <= ATLAS_SIZE) {
        glBindTexture(GL_TEXTURE_2D, self->atlas);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTexSubImage2D(GL_TEXTURE_2D, 0, made->x, made->y, made->width, made->height, GL_RED, GL_UNSIGNED_BYTE,
                        pixels);
    } else {
        made->width = 0;
    }
    stbtt_FreeBitmap(pixels, NULL);
}

static void add_glyph(painter* self, point pen, int pixels, bool is_bold, int letter, colour paint) {
    gint64 key = ((gint64)pixels * 2 + is_bold) * 0x200000 + letter;
    glyph* found = g_hash_table_lookup(self->glyphs, &key);
    if (!found) {
        found = g_new0(glyph, 1);
        render_glyph(self, found, &self->fonts[is_bold],
                     stbtt_ScaleForMappingEmToPixels(&self->fonts[is_bold], (float)pixels), letter);
        g_hash_table_insert(self->glyphs, g_memdup2(&key, sizeof key), found);
    }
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

float painter_text(painter* self, point baseline, float size, bool is_bold, colour paint, const char* text) {
    const stbtt_fontinfo* font = &self->fonts[is_bold];
    int pixels = CLAMP((int)lroundf(size * self->scale), 1, LARGEST_LETTER);
    float factor = stbtt_ScaleForMappingEmToPixels(font, (float)pixels);
    float width = 0;
    for (int before = 0; *text; text = g_utf8_next_char(text)) {
        int letter = (int)g_utf8_get_char(text);
        int advance = 0;
        stbtt_GetCodepointHMetrics(font, letter, &advance, NULL);
        width += factor * (float)stbtt_GetCodepointKernAdvance(font, before, letter);
        if (paint & 0xffU) {
            add_glyph(self, (point){baseline.x * self->scale + width, baseline.y * self->scale}, pixels, is_bold,
                      letter, paint);
        }
        width += factor * (float)advance;
        before = letter;
    }
    return width / self->scale;
}

void painter_finish(painter* self, int width, int height) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(self->program);
    glUniform2f(glGetUniformLocation(self->program, "screen"), (float)width, (float)height);
    glBindTexture(GL_TEXTURE_2D, self->atlas);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->corners->len * sizeof(corner)), self->corners->data,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)self->corners->len);
}
