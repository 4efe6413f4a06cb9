// A picture that is written as PNG or SVG, with text, and a view of the ground from above.
#pragma once

#include "common/command.h"

#include <wits/draw.h>

#include <cairo.h>
#include <stdio.h>

#define FULL_TURN (2 * 3.14159265f) // Radians.

typedef struct colour {
    double red, green, blue, alpha;
} colour;

/// From 0xRRGGBB.
colour colour_from(uint32_t rgb, double alpha);

typedef struct canvas {
    cairo_t* cr;
    FILE* file;
    bool is_svg;
} canvas;

/// The value of --picture, or NULL. False after printing an error, if it does not end in .png or .svg.
bool option_picture(const arguments* args, const char** path);

/// The name picks the format.
canvas canvas_open(FILE* file, const char* path, int width, int height);

/// Writes the picture, and leaves the file open. Returns NULL, or what went wrong.
const char* canvas_finish(canvas* picture);

void set_colour(cairo_t* cr, colour paint);

typedef enum text_style {
    TEXT_PLAIN,
    TEXT_RIGHT, ///< Plain, and aligned to the right.
    TEXT_HEADING,
    TEXT_TITLE,
} text_style;

/// One line in any script, centred on the height `middle`, and cut short if it is wider than `room`.
void draw_text(cairo_t* cr, double left, double middle, double room, text_style style, const char* text);

typedef struct box {
    double left, top, width, height;
} box;

/// Shows part of the ground in part of the picture, with x to the right and z downward, as in a level's rows.
typedef struct view {
    cairo_t* cr;
    box frame;
    double x, z;  ///< The ground at the frame's top left.
    double scale; ///< Pixels per unit.
} view;

double view_x(const view* camera, wits_vec3 point);
double view_y(const view* camera, wits_vec3 point);

void clip_to_view(const view* camera);

/// `margin` is in pixels.
bool is_in_view(const view* camera, wits_vec3 point, double margin);

/// Adds a line to the Cairo path, joined to the last if it starts where that ended.
void trace_line(const view* camera, wits_vec3 from, wits_vec3 to);

/// Sets the colour, width and dashes of a role.
void use_role(cairo_t* cr, wits_draw_role role);

/// Callbacks that draw lines and circles through a view.
void view_callbacks(view* camera, wits_draw* draw);
