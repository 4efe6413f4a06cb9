// Draws the picture of `wits path --picture`.
#include "commands/path/path_picture.h"

#include "render/mesh_picture.h"

#include <wits/bake.h>

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUSY_PORTALS = 3000,  // With more, short paths are shown from closer.
    MAX_PORTALS = 100000, // More would only grey the floor.
    MARK_RADIUS = 7,      // Pixels.
};

#define COMPLETE_RGB 0x2563EB
#define PARTIAL_RGB 0xF28E1C
#define START_RGB 0x2BA84A
#define GOAL_RGB 0xD7263D

typedef struct path_page {
    const path_picture* drawing;
    ground floor;
    const wits_mesh* clearance; // Or NULL.
    view map;
    bool is_part; // Of the level.
} path_page;

bool path_picture_add(path_picture* drawing, wits_vec3 start, wits_vec3 goal, const wits_path* path) {
    if (drawing->query_count++ >= MAX_DRAWN_PATHS) {
        return true;
    }
    wits_vec3* points = calloc((size_t)path->point_count + 1, sizeof *points);
    if (!points) {
        return false;
    }
    for (int i = 0; i < path->point_count; i++) {
        points[i] = path->points[i];
    }
    drawing->paths[drawing->path_count++] =
        (drawn_path){start, goal, path->status, path->length, path->point_count, points};
    return true;
}

void path_picture_release(path_picture* drawing) {
    for (int i = 0; i < drawing->path_count; i++) {
        free(drawing->paths[i].points);
    }
}

static bool has_few_paths(const path_picture* drawing) {
    return drawing->path_count <= 8;
}

static void use_path_style(cairo_t* cr, wits_path_status status, double width, bool is_dotted) {
    set_colour(cr, colour_from(status == WITS_PATH_COMPLETE ? COMPLETE_RGB : PARTIAL_RGB, 1));
    cairo_set_line_width(cr, width);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_dash(cr, (const double[]){0.5, 2.5 * width}, is_dotted ? 2 : 0, 0);
}

static void draw_paths_in_band(const view* camera, band heights, const void* context) {
    const path_picture* drawing = context;
    cairo_save(camera->cr);
    for (const drawn_path* path = drawing->paths; path < drawing->paths + drawing->path_count; path++) {
        use_path_style(camera->cr, path->status, has_few_paths(drawing) ? 3.5 : 1.75, false);
        for (int i = 1; i < path->point_count; i++) {
            trace_in_band(camera, heights, path->points[i - 1], path->points[i]);
        }
        cairo_stroke(camera->cr);
    }
    cairo_restore(camera->cr);
}

// Dots cover the whole path, but show only where a floor hides the line. They go on to a goal that was not reached.
static void draw_dots(const view* camera, const drawn_path* path, double width) {
    use_path_style(camera->cr, path->status, width, true);
    for (int i = 0; i < path->point_count; i++) {
        cairo_line_to(camera->cr, view_x(camera, path->points[i]), view_y(camera, path->points[i]));
    }
    if (path->status == WITS_PATH_PARTIAL) {
        cairo_line_to(camera->cr, view_x(camera, path->goal), view_y(camera, path->goal));
    }
    cairo_stroke(camera->cr);
}

// A start is round and a goal square, so that they differ by more than colour.
static void draw_end(cairo_t* cr, bool is_goal, double x, double y, double radius) {
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_new_path(cr);
    if (is_goal) {
        cairo_rectangle(cr, x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
    } else {
        cairo_arc(cr, x, y, radius, 0, FULL_TURN);
    }
    set_colour(cr, colour_from(is_goal ? GOAL_RGB : START_RGB, 1));
    cairo_fill_preserve(cr);
    set_colour(cr, colour_from(0xFFFFFF, 1));
    cairo_set_line_width(cr, radius / 4);
    cairo_stroke(cr);
}

static void draw_map(path_page* page) {
    const path_picture* drawing = page->drawing;
    view* camera = &page->map;
    cairo_save(camera->cr);
    clip_to_view(camera);
    draw_walls(camera);
    if (page->clearance) {
        draw_clearance(page->clearance, camera);
    }
    draw_ground(&page->floor, camera);
    for (int i = 0; i < drawing->path_count; i++) {
        draw_dots(camera, &drawing->paths[i], has_few_paths(drawing) ? 2.5 : 1.5);
    }
    cairo_restore(camera->cr);
    double radius = has_few_paths(drawing) ? MARK_RADIUS : MARK_RADIUS / 2.0;
    for (int i = 0; i < 2 * drawing->path_count; i++) {
        wits_vec3 end = i % 2 ? drawing->paths[i / 2].goal : drawing->paths[i / 2].start;
        if (is_in_view(camera, end, radius)) {
            draw_end(camera->cr, i % 2, view_x(camera, end), view_y(camera, end), radius);
        }
    }
}

static void add_path_row(column* rows, wits_path_status status, bool is_dotted, const char* text, int count) {
    if (add_row(rows, TEXT_PLAIN, text, count)) {
        cairo_save(rows->cr);
        use_path_style(rows->cr, status, is_dotted ? 2.5 : 3.5, is_dotted);
        stroke_sample(rows);
        cairo_restore(rows->cr);
    }
}

// Returns the y of its bottom edge.
static double draw_legend(const path_page* page, cairo_t* cr) {
    const path_picture* drawing = page->drawing;
    int complete = 0;
    int partial = 0;
    for (int i = 0; i < drawing->path_count; i++) {
        complete += drawing->paths[i].status == WITS_PATH_COMPLETE;
        partial += drawing->paths[i].status == WITS_PATH_PARTIAL;
    }
    column rows = column_beside(cr, &page->map);
    add_row(&rows, TEXT_HEADING, "Paths", -1);
    for (int is_goal = 0; is_goal < 2; is_goal++) {
        if (add_row(&rows, TEXT_PLAIN, is_goal ? "goal" : "start", -1)) {
            draw_end(cr, is_goal, rows.left + 12, rows.middle, MARK_RADIUS);
        }
    }
    add_path_row(&rows, WITS_PATH_COMPLETE, false, "complete", complete);
    if (has_heights(&page->floor)) {
        add_path_row(&rows, WITS_PATH_COMPLETE, true, "under a floor", -1);
    }
    if (partial) {
        add_path_row(&rows, WITS_PATH_PARTIAL, false, "partial", partial);
        add_path_row(&rows, WITS_PATH_PARTIAL, true, "on to its goal", -1);
    }
    if (complete + partial < drawing->path_count) {
        add_row(&rows, TEXT_PLAIN, "off the mesh", drawing->path_count - complete - partial);
    }
    add_ground_rows(&rows, &page->floor);
    if (page->clearance) {
        add_clearance_row(&rows);
    }
    return column_bottom(&rows);
}

// Narrows a large level's box to the surroundings of the paths, if they would be lost in it.
static bool zoom_to_paths(const path_picture* drawing, wits_vec3* low, wits_vec3* high) {
    wits_vec3 least = {INFINITY, 0, INFINITY};
    wits_vec3 most = {-INFINITY, 0, -INFINITY};
    for (const drawn_path* path = drawing->paths; path < drawing->paths + drawing->path_count; path++) {
        for (int i = -2; i < path->point_count; i++) {
            wits_vec3 point = i == -2 ? path->start : i == -1 ? path->goal : path->points[i];
            point = (wits_vec3){CLAMP(point.x, low->x, high->x), 0, CLAMP(point.z, low->z, high->z)};
            least = (wits_vec3){fminf(least.x, point.x), 0, fminf(least.z, point.z)};
            most = (wits_vec3){fmaxf(most.x, point.x), 0, fmaxf(most.z, point.z)};
        }
    }
    float whole = fmaxf(high->x - low->x, high->z - low->z);
    float extent = fmaxf(most.x - least.x, most.z - least.z);
    if (drawing->path_count == 0 || extent > whole / 4) {
        return false;
    }
    float reach = fmaxf(extent, whole / 64);
    wits_vec3 middle = {(least.x + most.x) / 2, 0, (least.z + most.z) / 2};
    *low = (wits_vec3){fmaxf(low->x, middle.x - reach), 0, fmaxf(low->z, middle.z - reach)};
    *high = (wits_vec3){fminf(high->x, middle.x + reach), 0, fminf(high->z, middle.z + reach)};
    return true;
}

static void write_caption(const path_page* page, wits_vec3 low, wits_vec3 high, char* caption, size_t size) {
    const path_picture* drawing = page->drawing;
    const drawn_path* first = &drawing->paths[0];
    char paths[96];
    if (drawing->query_count > drawing->path_count) {
        snprintf(paths, sizeof paths, "The first %d of %d paths", drawing->path_count, drawing->query_count);
    } else if (drawing->query_count != 1) {
        snprintf(paths, sizeof paths, "%d paths", drawing->query_count);
    } else if (first->point_count > 0) {
        snprintf(paths, sizeof paths, "A %s path of length %g", wits_path_status_text(first->status), first->length);
    } else {
        snprintf(paths, sizeof paths, "The %s is off the mesh",
                 first->status == WITS_PATH_START_OFF_MESH ? "start" : "goal");
    }
    snprintf(caption, size, "%s, for a radius of %g; %sx from %.5g to %.5g, z from %.5g to %.5g", paths,
             drawing->radius, page->is_part ? "the part with " : "", low.x, high.x, low.z, high.z);
}

const char* write_path_picture(FILE* file, const char* name, const path_picture* drawing) {
    path_page page = {.drawing = drawing, .floor = ground_of(drawing->mesh)};
    if (drawing->radius > 0 && !wits_level_triangles(drawing->level, NULL)) {
        page.clearance = wits_level_mesh(drawing->level, 0, NULL);
    }
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(drawing->level, &low, &high);
    bool is_busy = page.floor.portal_count > BUSY_PORTALS;
    page.is_part = is_busy && zoom_to_paths(drawing, &low, &high);
    page.map = map_view(low, high, is_busy && !page.is_part ? INFINITY : 0);
    page.floor.shows_portals = page.is_part || page.floor.portal_count <= MAX_PORTALS;
    page.floor.draw_on_floor = draw_paths_in_band;
    page.floor.context = drawing;
    char caption[256];
    write_caption(&page, low, high, caption, sizeof caption);
    const char* slash = strrchr(drawing->file, '/');
    canvas out = open_page(file, name, &page.map, LEGEND_WIDTH, draw_legend(&page, NULL),
                           slash ? slash + 1 : drawing->file, caption);
    draw_map(&page);
    draw_legend(&page, out.cr);
    return canvas_finish(&out);
}
