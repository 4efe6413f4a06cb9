#include "canvas.h"

#include "base/maths.h"

#include <cairo-svg.h>
#include <errno.h>
#include <pango/pangocairo.h>
#include <string.h>
#include <strings.h>

colour colour_from(uint32_t rgb, double alpha) {
    return (colour){(rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, alpha};
}

static bool has_extension(const char* path, const char* extension) {
    const char* dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool is_picture_name(const char* path) {
    return has_extension(path, ".png") || has_extension(path, ".svg");
}

static cairo_status_t write_bytes(void* file, const unsigned char* bytes, unsigned length) {
    return fwrite(bytes, 1, length, file) == length ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

canvas canvas_open(FILE* file, const char* path, int width, int height) {
    bool is_svg = has_extension(path, ".svg");
    cairo_surface_t* surface = is_svg ? cairo_svg_surface_create_for_stream(write_bytes, file, width, height)
                                      : cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    canvas picture = {cairo_create(surface), file, is_svg};
    cairo_surface_destroy(surface);
    cairo_set_line_join(picture.pen, CAIRO_LINE_JOIN_ROUND);
    return picture;
}

const char* canvas_finish(canvas* picture) {
    cairo_surface_t* surface = cairo_get_target(picture->pen);
    cairo_status_t status = cairo_status(picture->pen);
    if (!status && !picture->is_svg) {
        status = cairo_surface_write_to_png_stream(surface, write_bytes, picture->file);
    }
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    const char* fault = status == CAIRO_STATUS_WRITE_ERROR ? strerror(errno) : cairo_status_to_string(status);
    cairo_destroy(picture->pen);
    return status ? fault : NULL;
}

void set_colour(cairo_t* pen, colour paint) {
    cairo_set_source_rgba(pen, paint.red, paint.green, paint.blue, paint.alpha);
}

void draw_text(cairo_t* pen, double left, double middle, double room, text_style style, const char* text) {
    static const char* const fonts[] = {"DejaVu Sans 15px", "DejaVu Sans 15px", "DejaVu Sans Bold 15px",
                                        "DejaVu Sans Bold 22px"};
    PangoLayout* layout = pango_cairo_create_layout(pen);
    PangoFontDescription* font = pango_font_description_from_string(fonts[style]);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_width(layout, pango_units_from_double(room));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_alignment(layout, style == TEXT_RIGHT ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
    pango_layout_set_text(layout, text, -1);
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    set_colour(pen, colour_from(0x22262E, 1));
    cairo_move_to(pen, left, round(middle - height / 2.0));
    pango_cairo_show_layout(pen, layout);
    cairo_new_path(pen);
    pango_font_description_free(font);
    g_object_unref(layout);
}

double view_x(const view* eye, wits_vec3 point) {
    return eye->frame.left + (point.x - eye->x) * eye->scale;
}

double view_y(const view* eye, wits_vec3 point) {
    return eye->frame.top + (point.z - eye->z) * eye->scale;
}

void use_role(cairo_t* pen, wits_draw_role role) {
    bool is_route = role == WITS_DRAW_ROUTE || role == WITS_DRAW_WAYPOINT;
    uint32_t rgb = is_route ? 0x5B4A2F : role == WITS_DRAW_CHASE_RADIUS ? 0x2563EB : 0xDC2626;
    set_colour(pen, colour_from(rgb, is_route ? 0.9 : 0.65));
    cairo_set_line_width(pen, is_route ? 2 : 1.25);
    cairo_set_dash(pen, (const double[]){8, 6}, role == WITS_DRAW_ROUTE ? 2 : 0, 0);
}

static void draw_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    const view* eye = context;
    cairo_save(eye->pen);
    use_role(eye->pen, role);
    cairo_move_to(eye->pen, view_x(eye, from), view_y(eye, from));
    cairo_line_to(eye->pen, view_x(eye, to), view_y(eye, to));
    cairo_stroke(eye->pen);
    cairo_restore(eye->pen);
}

static void draw_circle(wits_vec3 centre, float radius, wits_draw_role role, void* context) {
    const view* eye = context;
    // Cairo's coordinates are fixed-point, and a ring this large misses the picture anyway.
    if (radius * eye->scale > 1e5) {
        return;
    }
    cairo_save(eye->pen);
    use_role(eye->pen, role);
    cairo_arc(eye->pen, view_x(eye, centre), view_y(eye, centre), radius > 0 ? radius * eye->scale : 4, 0, 2 * WITS_PI);
    (radius > 0 ? cairo_stroke : cairo_fill)(eye->pen);
    cairo_restore(eye->pen);
}

static void trace_polygon(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    const view* eye = context;
    (void)role;
    cairo_new_sub_path(eye->pen);
    for (int i = 0; i < count; i++) {
        cairo_line_to(eye->pen, view_x(eye, corners[i]), view_y(eye, corners[i]));
    }
    cairo_close_path(eye->pen);
}

void view_callbacks(view* eye, wits_draw* draw) {
    wits_draw_init(draw);
    draw->context = eye;
    draw->line = draw_line;
    draw->polygon = trace_polygon;
    draw->circle = draw_circle;
}
