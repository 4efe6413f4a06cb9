// What every picture of a level has: a title and a caption, the map with its scale under it, and a legend at its side.
#pragma once

#include "render/canvas.h"

// In pixels.
enum {
    MARGIN = 24,
    LEGEND_WIDTH = 280,
};

/// The view of a box of the ground, at the scale nearest to `wanted` that gives a picture of a fair size.
view map_view(wits_vec3 low, wits_vec3 high, double wanted);

/// Opens a picture with room for the map and for what is at its side, draws the rest of the page, and sets the map's
/// `cr`.
canvas open_page(FILE* file, const char* path, view* map, double side_width, double side_bottom, const char* title,
                 const char* caption);

/// The rows of a legend, one under another. With no `cr`, they are only measured.
typedef struct column {
    cairo_t* cr;
    double left, width;
    double middle; ///< Of the latest row.
} column;

column column_beside(cairo_t* cr, const view* map);
double column_bottom(const column* rows);

/// A negative `count` is left out. Returns whether to draw the row's mark, which is 24 pixels wide.
bool add_row(column* rows, text_style style, const char* text, int count);

void add_swatch_row(column* rows, colour paint, const char* text, int count);

/// The latest row's mark, as a line or a patch in the current colour.
void stroke_sample(const column* rows);
void fill_sample(const column* rows);
