// Lays out a picture's title, map, scale bar and legend.
#include "render/page_layout.h"

#include <math.h>

// In pixels.
enum {
    HEADER = 76,
    FOOTER = 40,
    SMALLEST_MAP_SIDE = 1000,
    LARGEST_MAP_SIDE = 1600,
    MIN_MAP_ROOM = 560, // For the scale under it.
    ROW_HEIGHT = 24,
    MARK_WIDTH = 24,
    MARK_ROOM = 34,
};

view map_view(wits_vec3 low, wits_vec3 high, double wanted) {
    double longest = fmaxf(high.x - low.x, high.z - low.z);
    longest = longest > 0 ? longest : 1;
    double scale = fmin(fmax(wanted, SMALLEST_MAP_SIDE / longest), LARGEST_MAP_SIDE / longest);
    box frame = {MARGIN, HEADER, fmax(round((high.x - low.x) * scale), 1), fmax(round((high.z - low.z) * scale), 1)};
    return (view){.frame = frame, .x = low.x, .z = low.z, .scale = scale};
}

static void draw_scale_bar(const view* camera) {
    double units = pow(10, floor(log10(250 / camera->scale)));
    double middle = camera->frame.top + camera->frame.height + 20;
    char label[64];
    snprintf(label, sizeof label, "%g unit%s; x runs right and z down", units, units == 1 ? "" : "s");
    draw_text(camera->cr, camera->frame.left + units * camera->scale + 10, middle, 400, TEXT_PLAIN, label);
    cairo_rectangle(camera->cr, camera->frame.left, middle - 2, units * camera->scale, 4);
    cairo_fill(camera->cr);
}

canvas open_page(FILE* file, const char* path, view* map, double side_width, double side_bottom, const char* title,
                 const char* caption) {
    int width = (int)(column_beside(NULL, map).left + side_width) + MARGIN;
    canvas out = canvas_open(file, path, width, (int)fmax(HEADER + map->frame.height + FOOTER, side_bottom));
    map->cr = out.cr;
    set_colour(out.cr, colour_from(0xFFFFFF, 1));
    cairo_paint(out.cr);
    draw_text(out.cr, MARGIN, 28, width - 2 * MARGIN, TEXT_TITLE, title);
    draw_text(out.cr, MARGIN, 55, width - 2 * MARGIN, TEXT_PLAIN, caption);
    draw_scale_bar(map);
    return out;
}

column column_beside(cairo_t* cr, const view* map) {
    return (column){cr, fmax(map->frame.width, MIN_MAP_ROOM) + 2 * MARGIN, LEGEND_WIDTH, HEADER - ROW_HEIGHT};
}

double column_bottom(const column* rows) {
    return rows->middle + ROW_HEIGHT;
}

bool add_row(column* rows, text_style style, const char* text, int count) {
    rows->middle += style == TEXT_HEADING ? 1.5 * ROW_HEIGHT : ROW_HEIGHT;
    if (rows->cr) {
        double indent = style == TEXT_HEADING ? 0 : MARK_ROOM;
        char number[16] = "";
        if (count >= 0) {
            snprintf(number, sizeof number, "%d", count);
        }
        draw_text(rows->cr, rows->left + indent, rows->middle, rows->width - indent - (count < 0 ? 0 : 80), style,
                  text);
        draw_text(rows->cr, rows->left, rows->middle, rows->width, TEXT_RIGHT, number);
    }
    return rows->cr != NULL;
}

void add_swatch_row(column* rows, colour paint, const char* text, int count) {
    if (add_row(rows, TEXT_PLAIN, text, count)) {
        set_colour(rows->cr, paint);
        fill_sample(rows);
    }
}

void stroke_sample(const column* rows) {
    cairo_move_to(rows->cr, rows->left, rows->middle);
    cairo_rel_line_to(rows->cr, MARK_WIDTH, 0);
    cairo_stroke(rows->cr);
    cairo_set_dash(rows->cr, NULL, 0, 0);
}

void fill_sample(const column* rows) {
    cairo_rectangle(rows->cr, rows->left, rows->middle - 7, MARK_WIDTH, 14);
    cairo_fill(rows->cr);
}
