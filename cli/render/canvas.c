// Draws text and a top-down view with Cairo, as PNG or SVG.
#include "render/canvas.h"

#include <cairo-svg.h>
#include <errno.h>
#include <glib.h>
#include <math.h>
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

bool option_picture(const arguments* args, const char** path) {
    *path = option_text(args, "picture");
    if (*path && !has_extension(*path, ".png") && !has_extension(*path, ".svg")) {
        refuse("--picture takes a name that ends in .png or .svg, not '%s'", *path);
        return false;
    }
    return true;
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
    cairo_set_line_join(picture.cr, CAIRO_LINE_JOIN_ROUND);
    return picture;
}

const char* canvas_finish(canvas* picture) {
    cairo_surface_t* surface = cairo_get_target(picture->cr);
    cairo_status_t status = cairo_status(picture->cr);
    if (!status && !picture->is_svg) {
        status = cairo_surface_write_to_png_stream(surface, write_bytes, picture->file);
    }
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    const char* fault = status == CAIRO_STATUS_WRITE_ERROR ? strerror(errno) : cairo_status_to_string(status);
    cairo_destroy(picture->cr);
    return status ? fault : NULL;
}

void set_colour(cairo_t* cr, colour paint) {
    cairo_set_source_rgba(cr, paint.red, paint.green, paint.blue, paint.alpha);
}

void draw_text(cairo_t* cr, double left, double middle, double room, text_style style, const char* text) {
    static const char* const fonts[] = {"DejaVu Sans 15px", "DejaVu Sans 15px", "DejaVu Sans Bold 15px",
                                        "DejaVu Sans Bold 22px"};
    PangoLayout* layout = pango_cairo_create_layout(cr);
    PangoFontDescription* font = pango_font_description_from_string(fonts[style]);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_width(layout, pango_units_from_double(room));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_alignment(layout, style == TEXT_RIGHT ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
    char* valid = g_utf8_make_valid(text, -1); // A file's name may be any bytes.
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    set_colour(cr, colour_from(0x22262E, 1));
    cairo_move_to(cr, left, round(middle - height / 2.0));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    pango_font_description_free(font);
    g_object_unref(layout);
}

double view_x(const view* camera, wits_vec3 point) {
    return camera->frame.left + (point.x - camera->x) * camera->scale;
}

double view_y(const view* camera, wits_vec3 point) {
    return camera->frame.top + (point.z - camera->z) * camera->scale;
}

void clip_to_view(const view* camera) {
    cairo_rectangle(camera->cr, camera->frame.left, camera->frame.top, camera->frame.width, camera->frame.height);
    cairo_clip(camera->cr);
}

bool is_in_view(const view* camera, wits_vec3 point, double margin) {
    double x = view_x(camera, point) - camera->frame.left;
    double y = view_y(camera, point) - camera->frame.top;
    return x > -margin && x < camera->frame.width + margin && y > -margin && y < camera->frame.height + margin;
}

void use_role(cairo_t* cr, wits_draw_role role) {
    static const struct {
        uint32_t rgb;
        double alpha, width;
    } looks[] = {
        [WITS_DRAW_WALL] = {0x22262E, 0.9, 1},
        [WITS_DRAW_PORTAL] = {0x22262E, 0.16, 0.75},
        [WITS_DRAW_ROUTE] = {0x5B4A2F, 0.9, 2},
        [WITS_DRAW_WAYPOINT] = {0x5B4A2F, 0.9, 2},
        [WITS_DRAW_CHASE_RADIUS] = {0x2563EB, 0.65, 1.25},
        [WITS_DRAW_ATTACK_RADIUS] = {0xDC2626, 0.65, 1.25},
        [WITS_DRAW_LINK] = {0xC04BF2, 1, 2.5},
        [WITS_DRAW_DEAR_FLOOR] = {0xB9772E, 0.45, 0},
        [WITS_DRAW_CHEAP_FLOOR] = {0x3FB8E8, 0.4, 0},
        [WITS_DRAW_PATH] = {0x22262E, 0.6, 1},
        [WITS_DRAW_SIGHT] = {0xD99100, 0.8, 1.25},
        [WITS_DRAW_HEARING] = {0x0F9D8A, 0.55, 1},
        [WITS_DRAW_MEMORY] = {0x8E44AD, 0.7, 1.25},
        [WITS_DRAW_TARGET] = {0xB0121F, 0.7, 1},
        [WITS_DRAW_PROJECTILE] = {0xFF5A00, 1, 2.5},
        [WITS_DRAW_COVER] = {0x4FD2F0, 1, 2.5},
    };
    int look = (int)role < COUNT_OF(looks) ? (int)role : WITS_DRAW_FLOOR;
    set_colour(cr, colour_from(looks[look].rgb, looks[look].alpha));
    cairo_set_line_width(cr, looks[look].width);
    cairo_set_dash(cr, (const double[]){8, 6}, role == WITS_DRAW_ROUTE ? 2 : 0, 0);
}

void trace_line(const view* camera, wits_vec3 from, wits_vec3 to) {
    double x = 0;
    double y = 0;
    cairo_get_current_point(camera->cr, &x, &y);
    if (!cairo_has_current_point(camera->cr) || hypot(x - view_x(camera, from), y - view_y(camera, from)) > 0.01) {
        cairo_move_to(camera->cr, view_x(camera, from), view_y(camera, from));
    }
    cairo_line_to(camera->cr, view_x(camera, to), view_y(camera, to));
}

static void draw_arrowhead(const view* camera, wits_vec3 from, wits_vec3 to) {
    cairo_translate(camera->cr, view_x(camera, to), view_y(camera, to));
    cairo_rotate(camera->cr, atan2f(to.z - from.z, to.x - from.x));
    cairo_move_to(camera->cr, 3, 0);
    cairo_line_to(camera->cr, -9, 6);
    cairo_line_to(camera->cr, -9, -6);
    cairo_fill(camera->cr);
}

static void draw_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    const view* camera = context;
    cairo_save(camera->cr);
    use_role(camera->cr, role);
    trace_line(camera, from, to);
    cairo_stroke(camera->cr);
    if (role == WITS_DRAW_LINK) {
        draw_arrowhead(camera, from, to);
    }
    cairo_restore(camera->cr);
}

static void draw_circle(wits_vec3 centre, float radius, wits_draw_role role, void* context) {
    const view* camera = context;
    // Cairo's coordinates are fixed-point, and a ring this large misses the picture anyway.
    if (radius * camera->scale > 1e5) {
        return;
    }
    cairo_save(camera->cr);
    use_role(camera->cr, role);
    cairo_arc(camera->cr, view_x(camera, centre), view_y(camera, centre), radius > 0 ? radius * camera->scale : 4, 0,
              FULL_TURN);
    (radius > 0 ? cairo_stroke : cairo_fill)(camera->cr);
    cairo_restore(camera->cr);
}

void view_callbacks(view* camera, wits_draw* draw) {
    wits_draw_init(draw);
    draw->context = camera;
    draw->line = draw_line;
    draw->circle = draw_circle;
}
