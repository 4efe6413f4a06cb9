// Draws the picture of `wits run --picture`.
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
    agent_legend legend;
    view map, close_up; // The close-up's scale is 0 if there is none.
    double side_left, side_width, side_bottom;
} picture;

static wits_vec3 position_at(const picture* page, int index) {
    return wits_crowd_position(wits_world_crowd(page->world), wits_world_agent_at(page->world, index));
}

static float radius_at(const picture* page, int index) {
    return wits_crowd_radius(wits_world_crowd(page->world), wits_world_agent_at(page->world, index));
}

static bool is_covered(const picture* page, int index) {
    return is_under_a_floor(&page->floor, position_at(page, index), 2 * radius_at(page, index));
}

static void stroke_trails(const picture* page, const view* camera, band heights, double alpha) {
    const trails* tracks = page->tracks;
    cairo_set_line_width(camera->cr, 1.5);
    for (int t = 0; t < tracks->count; t++) {
        int index = (int)tracks->agents[t].index;
        for (int i = 1; i <= tracks->point_count; i++) {
            wits_vec3 point = i < tracks->point_count ? tracks->points[i][t] : position_at(page, index);
            trace_in_band(camera, heights, tracks->points[i - 1][t], point);
        }
        colour paint = agent_colour(&page->legend, index);
        paint.alpha = alpha;
        set_colour(camera->cr, paint);
        cairo_stroke(camera->cr);
    }
}

static void draw_trails(const view* camera, band heights, const void* page) {
    stroke_trails(page, camera, heights, 0.6);
}

// Draw order: dead agents are at the bottom, and agents in rare states on top, where a crowd cannot hide them.
static int layer_of(const picture* page, int index) {
    int state = page->legend.state_of[index];
    return state < 0 ? 0 : page->legend.state_counts[state] * 20 > wits_world_index_count(page->world) ? 1 : 2;
}

static void draw_agents(const picture* page, const view* camera) {
    for (int layer = 0; layer < 3; layer++) {
        for (int i = 0; i < wits_world_index_count(page->world); i++) {
            wits_vec3 point = position_at(page, i);
            double radius = fmax(radius_at(page, i) * camera->scale, SMALLEST_MARK);
            if (layer_of(page, i) == layer && is_in_view(camera, point, 2 * radius)) {
                draw_agent(camera->cr, &page->legend, i, view_x(camera, point), view_y(camera, point), radius,
                           is_covered(page, i));
            }
        }
    }
}

static void draw_marks(const picture* page, const wits_draw* draw) {
    wits_world_draw_routes(page->world, draw);
    wits_world_draw_projectiles(page->world, draw);
    for (int i = 0; i < page->tracks->count; i++) {
        wits_world_draw_radii(page->world, page->tracks->agents[i], draw);
        wits_senses_draw(wits_world_senses(page->world), page->tracks->agents[i], draw);
    }
}

static void draw_view(const picture* page, view* camera) {
    cairo_t* cr = camera->cr;
    wits_draw draw;
    view_callbacks(camera, &draw);
    cairo_save(cr);
    clip_to_view(camera);
    draw_walls(camera);
    draw_ground(&page->floor, camera);
    if (has_heights(&page->floor)) {
        stroke_trails(page, camera, (band){-INFINITY, INFINITY},
                      0.15); // So that they show faintly through upper floors.
    }
    draw_marks(page, &draw);
    draw_agents(page, camera);
    cairo_restore(cr);
}

static void outline(cairo_t* cr, box frame) {
    set_colour(cr, colour_from(ACCENT_RGB, 1));
    cairo_set_line_width(cr, 3);
    cairo_rectangle(cr, frame.left, frame.top, frame.width, frame.height);
    cairo_stroke(cr);
}

static void draw_close_up(picture* page) {
    view* near = &page->close_up;
    near->cr = page->map.cr;
    draw_text(near->cr, near->frame.left, near->frame.top - 18, CLOSE_UP_SIDE, TEXT_HEADING, "The framed part, closer");
    draw_view(page, near);
    outline(near->cr, near->frame);
    wits_vec3 corner = {(float)near->x, 0, (float)near->z};
    double side = CLOSE_UP_SIDE * page->map.scale / near->scale;
    outline(near->cr, (box){view_x(&page->map, corner), view_y(&page->map, corner), side, side});
}

// The position of the agent with a trail whose neighbours are in the most different states.
static wits_vec3 busiest_place(const picture* page, float reach) {
    wits_vec3 best = {0};
    int most = -1;
    for (int t = 0; t < page->tracks->count; t++) {
        wits_vec3 centre = position_at(page, (int)page->tracks->agents[t].index);
        bool is_seen[64] = {false};
        int variety = 0;
        for (int i = 0; i < wits_world_index_count(page->world); i++) {
            bool* seen = &is_seen[(page->legend.state_of[i] + 1) % COUNT_OF(is_seen)];
            wits_vec3 at = position_at(page, i);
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

static void aim_close_up(picture* page, float smallest_radius, double top) {
    const view* map = &page->map;
    double scale = CLOSE_UP_RADIUS / smallest_radius;
    double side = CLOSE_UP_SIDE / scale;
    wits_vec3 centre = busiest_place(page, (float)side / 4);
    page->close_up = (view){
        .frame = {page->side_left, top + CLOSE_UP_HEADING, CLOSE_UP_SIDE, CLOSE_UP_SIDE},
        .x = fmax(fmin(centre.x - side / 2, map->x + map->frame.width / map->scale - side), map->x),
        .z = fmax(fmin(centre.z - side / 2, map->z + map->frame.height / map->scale - side), map->z),
        .scale = scale,
    };
    page->side_width = CLOSE_UP_SIDE;
}

static void note_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* roles) {
    (void)from, (void)to;
    *(unsigned*)roles |= 1U << role;
}

static void note_circle(wits_vec3 centre, float radius, wits_draw_role role, void* roles) {
    (void)centre, (void)radius;
    *(unsigned*)roles |= 1U << role;
}

static void list_lines(picture* page) {
    wits_draw role_collector;
    wits_draw_init(&role_collector);
    role_collector.context = &page->legend.roles;
    role_collector.line = note_line;
    role_collector.circle = note_circle;
    draw_marks(page, &role_collector);
    page->legend.trail_count = page->tracks->count;
    for (int i = 0; i < wits_world_index_count(page->world); i++) {
        page->legend.covered_count += is_covered(page, i);
    }
}

// Returns the y of its bottom edge.
static double draw_legend(const picture* page, cairo_t* cr) {
    column rows = column_beside(cr, &page->map);
    add_agent_rows(&rows, &page->legend);
    add_ground_rows(&rows, &page->floor);
    return column_bottom(&rows);
}

static float smallest_radius_of(const picture* page) {
    float smallest = INFINITY;
    for (int i = 0; i < wits_world_index_count(page->world); i++) {
        smallest = fminf(smallest, radius_at(page, i));
    }
    return smallest;
}

static void lay_out(picture* page, wits_vec3 low, wits_vec3 high) {
    float smallest_radius = smallest_radius_of(page);
    page->map = map_view(low, high, CLOSE_UP_RADIUS / smallest_radius);
    page->side_left = column_beside(NULL, &page->map).left;
    page->side_width = LEGEND_WIDTH;
    page->side_bottom = draw_legend(page, NULL);
    if (smallest_radius * page->map.scale < LEGIBLE_MARK) {
        aim_close_up(page, smallest_radius, page->side_bottom);
        page->side_bottom += CLOSE_UP_HEADING + CLOSE_UP_SIDE + MARGIN;
    }
}

// The farthest that any agent drops and jumps, in rules that allow every area.
static wits_area_rules widest_rules(const picture* page) {
    wits_area_rules widest;
    wits_area_rules_init(&widest);
    for (int i = 0; i < wits_world_index_count(page->world); i++) {
        wits_agent_options body;
        wits_agent_options_init(&body);
        if (!wits_crowd_get_options(wits_world_crowd(page->world), wits_world_agent_at(page->world, i), &body)) {
            widest.drop = fmaxf(widest.drop, body.areas->drop);
            widest.jump_height = fmaxf(widest.jump_height, body.areas->jump_height);
            widest.jump_distance = fmaxf(widest.jump_distance, body.areas->jump_distance);
        }
    }
    return widest;
}

// A mesh of radius 0 shows the true walls. A level of triangles needs a bake per radius, so it uses the agents' mesh.
static const wits_mesh* mesh_to_draw(const picture* page, wits_level* level) {
    float radius = smallest_radius_of(page);
    wits_area_rules rules = widest_rules(page);
    return wits_level_mesh_for(level,
                               !wits_level_triangles(level, NULL) ? 0
                               : isfinite(radius)                 ? radius
                                                                  : 0.4f,
                               &rules, NULL);
}

const char* write_run_picture(FILE* file, const char* path, wits_scene* scene, const trails* tracks,
                              const char* caption) {
    picture page = {.world = wits_scene_world(scene), .tracks = tracks};
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(wits_scene_level(scene), &low, &high);
    const wits_mesh* mesh = mesh_to_draw(&page, wits_scene_level(scene));
    const char* fault = mesh ? wits_status_text(WITS_NO_MEMORY) : "the level has no mesh to draw";
    if (legend_start(&page.legend, page.world) && mesh) {
        page.floor = ground_of(mesh);
        page.floor.draw_on_floor = draw_trails;
        page.floor.context = &page;
        list_lines(&page);
        lay_out(&page, low, high);
        canvas out =
            open_page(file, path, &page.map, page.side_width, page.side_bottom, wits_scene_title(scene), caption);
        draw_view(&page, &page.map);
        draw_legend(&page, out.cr);
        if (page.close_up.scale > 0) {
            draw_close_up(&page);
        }
        fault = canvas_finish(&out);
    }
    legend_release(&page.legend);
    return fault;
}
