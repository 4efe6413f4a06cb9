#include "commands/run/run_picture.h"

#include "render/legend.h"
#include "render/mesh_picture.h"

#include <wits/bake.h>

#include <glib.h>
#include <math.h>

// In pixels.
enum {
    CLOSE_UP_SIDE = 460,
    CLOSE_UP_HEADING = 44,
    CLOSE_UP_RADIUS = 5, // Of the smallest agent there.
};

#define SMALLEST_MARK 1.8 // Pixels.
#define LEGIBLE_MARK 3.0  // Agents that are smaller get a close-up.
#define ACCENT_RGB 0xFFD21F

typedef struct picture {
    wits_world* world;
    ground floor;
    const trails* tracks;
    legend key;
    view map, close_up; // The close-up's scale is 0 if there is none.
    double side_left, side_width, side_bottom;
} picture;

static wits_vec3 position_at(const picture* sheet, int index) {
    return wits_crowd_position(wits_world_crowd(sheet->world), wits_world_agent_at(sheet->world, index));
}

static float radius_at(const picture* sheet, int index) {
    return wits_crowd_radius(wits_world_crowd(sheet->world), wits_world_agent_at(sheet->world, index));
}

static bool is_covered(const picture* sheet, int index) {
    return is_under_a_floor(&sheet->floor, position_at(sheet, index), 2 * radius_at(sheet, index));
}

static void stroke_trails(const picture* sheet, const view* eye, band heights, double alpha) {
    const trails* tracks = sheet->tracks;
    cairo_set_line_width(eye->pen, 1.5);
    for (int t = 0; t < tracks->count; t++) {
        int index = (int)tracks->agents[t].index;
        for (int i = 1; i <= tracks->point_count; i++) {
            wits_vec3 point = i < tracks->point_count ? tracks->points[i][t] : position_at(sheet, index);
            trace_in_band(eye, heights, tracks->points[i - 1][t], point);
        }
        colour paint = agent_colour(&sheet->key, index);
        paint.alpha = alpha;
        set_colour(eye->pen, paint);
        cairo_stroke(eye->pen);
    }
}

static void draw_trails(const view* eye, band heights, const void* sheet) {
    stroke_trails(sheet, eye, heights, 0.6);
}

// The dead lie underneath, and those in rare states are on top, where a crowd cannot hide them.
static int layer_of(const picture* sheet, int index) {
    int state = sheet->key.state_of[index];
    return state < 0 ? 0 : sheet->key.state_counts[state] * 20 > wits_world_index_count(sheet->world) ? 1 : 2;
}

static void draw_agents(const picture* sheet, const view* eye) {
    for (int layer = 0; layer < 3; layer++) {
        for (int i = 0; i < wits_world_index_count(sheet->world); i++) {
            wits_vec3 point = position_at(sheet, i);
            double radius = fmax(radius_at(sheet, i) * eye->scale, SMALLEST_MARK);
            if (layer_of(sheet, i) == layer && is_in_view(eye, point, 2 * radius)) {
                draw_agent(eye->pen, &sheet->key, i, view_x(eye, point), view_y(eye, point), radius,
                           is_covered(sheet, i));
            }
        }
    }
}

static void draw_marks(const picture* sheet, const wits_draw* draw) {
    wits_world_draw_routes(sheet->world, draw);
    for (int i = 0; i < sheet->tracks->count; i++) {
        wits_world_draw_radii(sheet->world, sheet->tracks->agents[i], draw);
        wits_senses_draw(wits_world_senses(sheet->world), sheet->tracks->agents[i], draw);
    }
}

static void draw_view(const picture* sheet, view* eye) {
    cairo_t* pen = eye->pen;
    wits_draw draw;
    view_callbacks(eye, &draw);
    cairo_save(pen);
    clip_to_view(eye);
    draw_walls(eye);
    draw_ground(&sheet->floor, eye);
    if (has_heights(&sheet->floor)) {
        stroke_trails(sheet, eye, (band){-INFINITY, INFINITY}, 0.15); // So that they show faintly through upper floors.
    }
    draw_marks(sheet, &draw);
    draw_agents(sheet, eye);
    cairo_restore(pen);
}

static void outline(cairo_t* pen, box frame) {
    set_colour(pen, colour_from(ACCENT_RGB, 1));
    cairo_set_line_width(pen, 3);
    cairo_rectangle(pen, frame.left, frame.top, frame.width, frame.height);
    cairo_stroke(pen);
}

static void draw_close_up(picture* sheet) {
    view* near = &sheet->close_up;
    near->pen = sheet->map.pen;
    draw_text(near->pen, near->frame.left, near->frame.top - 18, CLOSE_UP_SIDE, TEXT_HEADING,
              "The framed part, closer");
    draw_view(sheet, near);
    outline(near->pen, near->frame);
    wits_vec3 corner = {(float)near->x, 0, (float)near->z};
    double side = CLOSE_UP_SIDE * sheet->map.scale / near->scale;
    outline(near->pen, (box){view_x(&sheet->map, corner), view_y(&sheet->map, corner), side, side});
}

// Of the agents with a trail, the one with the most states around it, since that is where things happen.
static wits_vec3 liveliest_place(const picture* sheet, float reach) {
    wits_vec3 best = {0};
    int most = -1;
    for (int t = 0; t < sheet->tracks->count; t++) {
        wits_vec3 centre = position_at(sheet, (int)sheet->tracks->agents[t].index);
        bool is_seen[64] = {false};
        int variety = 0;
        for (int i = 0; i < wits_world_index_count(sheet->world); i++) {
            bool* seen = &is_seen[(sheet->key.state_of[i] + 1) % COUNT_OF(is_seen)];
            wits_vec3 at = position_at(sheet, i);
            if (!*seen && hypotf(at.x - centre.x, at.z - centre.z) < reach) {
                *seen = true;
                variety++;
            }
        }
        best = variety > most ? centre : best;
        most = MAX(most, variety);
    }
    return best;
}

static void aim_close_up(picture* sheet, float smallest_radius, double top) {
    const view* map = &sheet->map;
    double scale = CLOSE_UP_RADIUS / smallest_radius;
    double side = CLOSE_UP_SIDE / scale;
    wits_vec3 centre = liveliest_place(sheet, (float)side / 4);
    sheet->close_up = (view){
        .frame = {sheet->side_left, top + CLOSE_UP_HEADING, CLOSE_UP_SIDE, CLOSE_UP_SIDE},
        .x = fmax(fmin(centre.x - side / 2, map->x + map->frame.width / map->scale - side), map->x),
        .z = fmax(fmin(centre.z - side / 2, map->z + map->frame.height / map->scale - side), map->z),
        .scale = scale,
    };
    sheet->side_width = CLOSE_UP_SIDE;
}

static void note_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* roles) {
    (void)from, (void)to;
    *(unsigned*)roles |= 1U << role;
}

static void note_circle(wits_vec3 centre, float radius, wits_draw_role role, void* roles) {
    (void)centre, (void)radius;
    *(unsigned*)roles |= 1U << role;
}

static void list_lines(picture* sheet) {
    wits_draw listener;
    wits_draw_init(&listener);
    listener.context = &sheet->key.roles;
    listener.line = note_line;
    listener.circle = note_circle;
    draw_marks(sheet, &listener);
    sheet->key.trail_count = sheet->tracks->count;
    for (int i = 0; i < wits_world_index_count(sheet->world); i++) {
        sheet->key.covered_count += is_covered(sheet, i);
    }
}

// Returns where it ends.
static double draw_legend(const picture* sheet, cairo_t* pen) {
    column rows = column_beside(pen, &sheet->map);
    add_agent_rows(&rows, &sheet->key);
    add_ground_rows(&rows, &sheet->floor);
    return column_bottom(&rows);
}

static float smallest_radius_of(const picture* sheet) {
    float smallest = INFINITY;
    for (int i = 0; i < wits_world_index_count(sheet->world); i++) {
        smallest = fminf(smallest, radius_at(sheet, i));
    }
    return smallest;
}

static void lay_out(picture* sheet, wits_vec3 low, wits_vec3 high) {
    float smallest_radius = smallest_radius_of(sheet);
    sheet->map = map_view(low, high, CLOSE_UP_RADIUS / smallest_radius);
    sheet->side_left = column_beside(NULL, &sheet->map).left;
    sheet->side_width = LEGEND_WIDTH;
    sheet->side_bottom = draw_legend(sheet, NULL);
    if (smallest_radius * sheet->map.scale < LEGIBLE_MARK) {
        aim_close_up(sheet, smallest_radius, sheet->side_bottom);
        sheet->side_bottom += CLOSE_UP_HEADING + CLOSE_UP_SIDE + MARGIN;
    }
}

// Radius 0 shows the walls themselves. Triangles are baked again for each radius, so there it is the agents' own.
static const wits_mesh* mesh_to_draw(const picture* sheet, wits_level* level) {
    float radius = smallest_radius_of(sheet);
    return wits_level_mesh(level, !wits_level_triangles(level, NULL) ? 0 : isfinite(radius) ? radius : 0.4f, NULL);
}

const char* write_run_picture(FILE* file, const char* path, wits_scene* scene, const trails* tracks,
                              const char* caption) {
    picture sheet = {.world = wits_scene_world(scene), .tracks = tracks};
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(wits_scene_level(scene), &low, &high);
    const wits_mesh* mesh = mesh_to_draw(&sheet, wits_scene_level(scene));
    const char* fault = mesh ? wits_status_text(WITS_NO_MEMORY) : "the level has no mesh to draw";
    if (legend_start(&sheet.key, sheet.world) && mesh) {
        sheet.floor = ground_of(mesh);
        sheet.floor.draw_on_floor = draw_trails;
        sheet.floor.context = &sheet;
        list_lines(&sheet);
        lay_out(&sheet, low, high);
        canvas out =
            open_sheet(file, path, &sheet.map, sheet.side_width, sheet.side_bottom, wits_scene_title(scene), caption);
        draw_view(&sheet, &sheet.map);
        draw_legend(&sheet, out.pen);
        if (sheet.close_up.scale > 0) {
            draw_close_up(&sheet);
        }
        fault = canvas_finish(&out);
    }
    legend_release(&sheet.key);
    return fault;
}
