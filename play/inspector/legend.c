#include "inspector/legend.h"

#include <math.h>

#define MARGIN 10.0f
#define SWATCH 12.0f
#define ROW_HEIGHT 19.0f

// A patch for what is filled, and a ring for a line.
static void draw_swatch(ui* screen, point at, mark_style mark) {
    rect area = {at.x, at.y - SWATCH / 2, SWATCH, SWATCH};
    ui_box(screen, area, mark.fill ? 2 : SWATCH / 2, (mark.fill ? mark.fill : mark.line) | 0xffU);
    if (!mark.fill) {
        ui_box(screen, (rect){area.x + 2.5f, area.y + 2.5f, SWATCH - 5, SWATCH - 5}, SWATCH / 2 - 2.5f, PANEL | 0xffU);
    }
}

// Returns how many rows they take. With `is_seen` false it only measures.
static int draw_rows(ui* screen, rect area, const mark_style* marks, int count, bool is_seen) {
    type style = {.size = ui_is_small(screen) ? 12 : 13, CREAM};
    int rows = 0;
    float x = INFINITY;
    for (const mark_style* mark = marks; mark < marks + count; mark++) {
        float width = SWATCH + 5 + ui_text_width(screen, style, mark->meaning);
        if (x + width > area.x + area.width - MARGIN) {
            x = area.x + MARGIN;
            rows++;
        }
        point at = {x, area.y + 6 + ROW_HEIGHT * ((float)rows - 0.5f)};
        if (is_seen) {
            draw_swatch(screen, at, *mark);
            ui_text(screen, (point){at.x + SWATCH + 5, at.y}, style, "%s", mark->meaning);
        }
        x += width + 12;
    }
    return rows;
}

void legend_draw(ui* screen, rect area, const mark_style* marks, int count) {
    if (count > 0) {
        area.height = 12 + ROW_HEIGHT * (float)draw_rows(screen, area, marks, count, false);
        ui_box(screen, area, 12, PANEL);
        draw_rows(screen, area, marks, count, true);
    }
}
