// Draws a navigation mesh from above, shaded by height.
#include "render/mesh_picture.h"

#include <glib.h>
#include <math.h>

enum {
    BAND_COUNT = 72,
    BANDS_A_SHADE = 3, // Coarser steps of colour look like contour lines.
    LINE_LAG = 2,      // Lines are drawn this many bands late, or the next band up a slope would cover half of each.
    KEY_HEIGHTS = 5,
};

#define WALL_RGB 0x3B4252
#define VERGE_RGB 0xB9BAB6
#define FLOOR_RGB 0xF4F1E8
#define MIDDLE_FLOOR_RGB 0xC5D8B0
#define LOW_FLOOR_RGB 0x86AFBA
#define FLOOR_ROLES (1U << WITS_DRAW_FLOOR | 1U << WITS_DRAW_DEAR_FLOOR | 1U << WITS_DRAW_CHEAP_FLOOR)

// One pass over a mesh, which adds part of it to the Cairo path.
typedef struct tracing {
    const view* camera;
    band heights;
    unsigned roles;
} tracing;

static void note_polygon(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    ground* floor = context;
    floor->roles |= 1U << role;
    for (int i = 0; i < count; i++) {
        floor->low = fminf(floor->low, corners[i].y);
        floor->high = fmaxf(floor->high, corners[i].y);
    }
}

static void note_edge(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    (void)from, (void)to;
    ground* floor = context;
    floor->roles |= 1U << role;
    floor->portal_count += role == WITS_DRAW_PORTAL;
}

ground ground_of(const wits_mesh* mesh) {
    ground floor = {.mesh = mesh, .low = INFINITY, .high = -INFINITY};
    wits_draw role_collector;
    wits_draw_init(&role_collector);
    role_collector.context = &floor;
    role_collector.polygon = note_polygon;
    role_collector.line = note_edge;
    wits_mesh_draw(mesh, &role_collector);
    return floor;
}

bool has_heights(const ground* floor) {
    return floor->high - floor->low > 1e-4f * fmaxf(fabsf(floor->low), fabsf(floor->high));
}

bool is_under_a_floor(const ground* floor, wits_vec3 point, float headroom) {
    wits_vec3 top = {point.x, floor->high, point.z};
    return has_heights(floor) && wits_mesh_nearest_point(floor->mesh, top, 0, &top) && top.y - point.y > headroom;
}

// `share` runs from 0 at the lowest floor to 1 at the highest.
static colour height_colour(double share) {
    colour from = colour_from(share < 0.5 ? LOW_FLOOR_RGB : MIDDLE_FLOOR_RGB, 1);
    colour to = colour_from(share < 0.5 ? MIDDLE_FLOOR_RGB : FLOOR_RGB, 1);
    double t = share < 0.5 ? 2 * share : 2 * share - 1;
    return (colour){from.red + t * (to.red - from.red), from.green + t * (to.green - from.green),
                    from.blue + t * (to.blue - from.blue), 1};
}

static wits_vec3 point_at_height(wits_vec3 from, wits_vec3 to, float y) {
    float t = (y - from.y) / (to.y - from.y);
    return (wits_vec3){from.x + t * (to.x - from.x), y, from.z + t * (to.z - from.z)};
}

// False if none of the line is within the band.
static bool cut_to_band(band heights, wits_vec3* from, wits_vec3* to) {
    wits_vec3 ends[] = {*from, *to};
    if (fmaxf(from->y, to->y) < heights.low || fminf(from->y, to->y) >= heights.high) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        float y = CLAMP(ends[i].y, heights.low, heights.high);
        *(i ? to : from) = y == ends[i].y ? ends[i] : point_at_height(ends[0], ends[1], y);
    }
    return true;
}

void trace_in_band(const view* camera, band heights, wits_vec3 from, wits_vec3 to) {
    if (cut_to_band(heights, &from, &to)) {
        trace_line(camera, from, to);
    }
}

static void trace_edge(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    const tracing* pass = context;
    if (pass->roles >> role & 1) {
        trace_in_band(pass->camera, pass->heights, from, to);
    }
}

// Clipping each side of a convex polygon to the band gives the clipped polygon.
static void trace_polygon(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    const tracing* pass = context;
    const view* camera = pass->camera;
    cairo_new_sub_path(camera->cr);
    for (int i = 0; (pass->roles >> role & 1) && i < count; i++) {
        wits_vec3 from = corners[i];
        wits_vec3 to = corners[(i + 1) % count];
        if (cut_to_band(pass->heights, &from, &to)) {
            cairo_line_to(camera->cr, view_x(camera, from), view_y(camera, from));
            // A side that ends at the top of the band may be followed by one that is left out.
            if (to.y != corners[(i + 1) % count].y || to.y == pass->heights.high) {
                cairo_line_to(camera->cr, view_x(camera, to), view_y(camera, to));
            }
        }
    }
    cairo_close_path(camera->cr);
}

static void trace_mesh(const wits_mesh* mesh, const view* camera, band heights, unsigned roles) {
    tracing pass = {camera, heights, roles};
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = &pass;
    draw.polygon = roles & FLOOR_ROLES ? trace_polygon : NULL;
    draw.line = roles & FLOOR_ROLES ? NULL : trace_edge;
    wits_mesh_draw(mesh, &draw);
}

void draw_walls(const view* camera) {
    set_colour(camera->cr, colour_from(WALL_RGB, 1));
    cairo_paint(camera->cr);
}

void draw_clearance(const wits_mesh* mesh, const view* camera) {
    trace_mesh(mesh, camera, (band){-INFINITY, INFINITY}, FLOOR_ROLES);
    set_colour(camera->cr, colour_from(VERGE_RGB, 1));
    cairo_fill(camera->cr);
}

void add_clearance_row(column* rows) {
    add_swatch_row(rows, colour_from(VERGE_RGB, 1), "too near a wall", -1);
}

static void draw_role(const ground* floor, const view* camera, band heights, wits_draw_role role) {
    if (floor->roles >> role & 1) {
        use_role(camera->cr, role);
        trace_mesh(floor->mesh, camera, heights, 1U << role);
        (FLOOR_ROLES >> role & 1 ? cairo_fill : cairo_stroke)(camera->cr);
    }
}

static void draw_floors(const ground* floor, const view* camera, band heights, colour paint) {
    trace_mesh(floor->mesh, camera, heights, FLOOR_ROLES);
    set_colour(camera->cr, paint);
    // With antialiasing, the wall's colour would show through where two polygons meet.
    if (has_heights(floor)) {
        cairo_set_line_width(camera->cr, 1);
        cairo_stroke_preserve(camera->cr);
    }
    cairo_fill(camera->cr);
    draw_role(floor, camera, heights, WITS_DRAW_DEAR_FLOOR);
    draw_role(floor, camera, heights, WITS_DRAW_CHEAP_FLOOR);
}

static void draw_lines(const ground* floor, const view* camera, band heights) {
    if (floor->shows_portals) {
        draw_role(floor, camera, heights, WITS_DRAW_PORTAL);
    }
    if (floor->shows_portals || has_heights(floor)) {
        draw_role(floor, camera, heights, WITS_DRAW_WALL);
    }
    if (floor->draw_on_floor) {
        floor->draw_on_floor(camera, heights, floor->context);
    }
}

static band band_of(const ground* floor, int index, int count) {
    float step = (floor->high - floor->low) / (float)count;
    return (band){index == 0 ? -INFINITY : floor->low + step * (float)index,
                  index == count - 1 ? INFINITY : floor->low + step * (float)(index + 1)};
}

static void draw_link(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    const wits_draw* plain = context;
    if (role == WITS_DRAW_LINK) {
        plain->line(from, to, role, plain->context);
    }
}

void draw_ground(const ground* floor, view* camera) {
    int count = has_heights(floor) ? BAND_COUNT : 1;
    for (int i = 0; i < count + LINE_LAG; i++) {
        if (i < count) {
            double share = count > 1 ? (i - i % BANDS_A_SHADE) / (double)(count - BANDS_A_SHADE) : 1;
            draw_floors(floor, camera, band_of(floor, i, count), height_colour(share));
        }
        if (i >= LINE_LAG) {
            draw_lines(floor, camera, band_of(floor, i - LINE_LAG, count));
        }
    }
    draw_role(floor, camera, (band){-INFINITY, INFINITY}, WITS_DRAW_COVER);
    wits_draw plain;
    view_callbacks(camera, &plain);
    wits_mesh_draw(floor->mesh, &(wits_draw){plain.size, .context = &plain, .line = draw_link});
}

static void add_role_row(column* rows, const ground* floor, wits_draw_role role, const char* name, int count) {
    if ((floor->roles >> role & 1) && add_row(rows, TEXT_PLAIN, name, count)) {
        use_role(rows->cr, role);
        (FLOOR_ROLES >> role & 1 ? fill_sample : stroke_sample)(rows);
    }
}

void add_ground_rows(column* rows, const ground* floor) {
    unsigned special =
        1U << WITS_DRAW_DEAR_FLOOR | 1U << WITS_DRAW_CHEAP_FLOOR | 1U << WITS_DRAW_LINK | 1U << WITS_DRAW_COVER;
    if (!has_heights(floor) && !floor->shows_portals && !(floor->roles & special)) {
        return;
    }
    add_row(rows, TEXT_HEADING, "Ground", -1);
    for (int i = has_heights(floor) ? KEY_HEIGHTS - 1 : -1; i >= 0; i--) {
        double share = i / (KEY_HEIGHTS - 1.0);
        double range = (double)floor->high - floor->low;
        double height = floor->low + share * range;
        int places = (int)fmax(0, 2 - trunc(log10(range)));
        char text[80];
        snprintf(text, sizeof text, "height %.*f", places, fabs(height) < pow(10, -places) / 2 ? 0 : height);
        add_swatch_row(rows, height_colour(share), text, -1);
    }
    add_role_row(rows, floor, WITS_DRAW_DEAR_FLOOR, "costs more", -1);
    add_role_row(rows, floor, WITS_DRAW_CHEAP_FLOOR, "costs less", -1);
    add_role_row(rows, floor, WITS_DRAW_LINK, "link", -1);
    add_role_row(rows, floor, WITS_DRAW_COVER, "pit, glass or low wall", -1);
    if (floor->shows_portals) {
        add_role_row(rows, floor, WITS_DRAW_WALL, "edge of the mesh", -1);
        add_role_row(rows, floor, WITS_DRAW_PORTAL, "portal", floor->portal_count);
    }
}
