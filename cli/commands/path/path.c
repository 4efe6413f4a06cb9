// wits path: shortest paths across a level.
#include "commands/path/path_level.h"
#include "commands/path/path_picture.h"
#include "common/command.h"
#include "common/json.h"
#include "common/level_options.h"
#include "common/output.h"
#include "common/threads.h"
#include "render/canvas.h"

#include <wits/load_queries.h>

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Reads X,Z or X,Y,Z, with or without brackets.
static bool option_point(const arguments* args, const char* name, wits_vec3* point) {
    const char* text = option_text(args, name);
    const char* next = text + (text[0] == '[');
    float values[3];
    int count = 0;
    for (bool has_more = true; has_more;) {
        char* end = NULL;
        values[count] = strtof(next, &end);
        if (end == next || !isfinite(values[count])) {
            count = 0;
            break;
        }
        next = end + strspn(end, " ");
        has_more = ++count < 3 && *next == ',';
        next += has_more;
    }
    if (count < 2 || strcmp(next, text[0] == '[' ? "]" : "") != 0) {
        refuse("--%s takes a point as X,Z or X,Y,Z, not '%s'", name, text);
        return false;
    }
    *point = (wits_vec3){values[0], count == 3 ? values[1] : 0, values[count - 1]};
    return true;
}

// The level of a path has no links but those that are found.
static const char* name_of_link(wits_fixture_id link) {
    return wits_link_kind_of(link) == WITS_LINK_DROP ? "drop" : "jump";
}

static int count_links(const wits_path* path, wits_link_kind kind) {
    int count = 0;
    for (int i = 0; i < path->point_count; i++) {
        count += wits_link_kind_of(path->links[i]) == kind;
    }
    return count;
}

static void print_points_json(const wits_vec3* points, int count) {
    putchar('[');
    for (int i = 0; i < count; i++) {
        fputs(i ? ", " : "", stdout);
        print_json_point(stdout, points[i]);
    }
    putchar(']');
}

static void print_links_json(const wits_mesh* mesh, const wits_path* path) {
    int count = 0;
    for (int i = 0; i < path->point_count; i++) {
        if (path->links[i].generation) {
            wits_vec3 arc[WITS_MAX_ARC_POINTS];
            printf("%s{\"point\": %d, \"kind\": \"%s\", \"arc\": ", count++ ? ", " : ", \"links\": [", i,
                   name_of_link(path->links[i]));
            print_points_json(arc, wits_mesh_link_arc(mesh, path->links[i], path->points[i], arc, WITS_MAX_ARC_POINTS));
            putchar('}');
        }
    }
    fputs(count ? "]" : "", stdout);
}

static void print_path_json(const wits_mesh* mesh, const wits_path* path) {
    printf("{\"status\": \"%s\", \"length\": %.10g, \"points\": ", wits_path_status_text(path->status), path->length);
    print_points_json(path->points, path->point_count);
    print_links_json(mesh, path);
    puts("}");
}

static void print_point(const char* before, wits_vec3 point, bool is_flat, const char* after) {
    printf("%s%g, ", before, point.x);
    if (!is_flat) {
        printf("%g, ", point.y);
    }
    printf("%g%s", point.z, after);
}

// On uneven ground, a path also has points where only its slope changes. Those are not turns.
static int count_turns(const wits_path* path, bool is_flat) {
    int turns = 0;
    for (int i = 1; i + 1 < path->point_count; i++) {
        const wits_vec3* at = &path->points[i];
        float chord_x = at[1].x - at[-1].x;
        float chord_z = at[1].z - at[-1].z;
        float aside = chord_x * (at->z - at[-1].z) - chord_z * (at->x - at[-1].x);
        turns += is_flat ||
                 fabsf(aside) > 2 * FLT_EPSILON * fmaxf(fabsf(at->x) + fabsf(at->z), 1) * hypotf(chord_x, chord_z);
    }
    return turns;
}

static void print_count_if_any(int count, const char* noun) {
    if (count > 0) {
        printf(", %d %s%s", count, noun, count == 1 ? "" : "s");
    }
}

static void print_path_text(wits_path_query query, const wits_path* path, bool is_flat, bool lists_points) {
    print_point("(", query.start, is_flat, ") to ");
    print_point("(", query.goal, is_flat, "): ");
    if (path->point_count == 0) {
        printf("the %s is off the mesh\n", path->status == WITS_PATH_START_OFF_MESH ? "start" : "goal");
        return;
    }
    int turns = count_turns(path, is_flat);
    printf("%s, length %g, %d turn%s", wits_path_status_text(path->status), path->length, turns, turns == 1 ? "" : "s");
    print_count_if_any(count_links(path, WITS_LINK_DROP), "drop");
    print_count_if_any(count_links(path, WITS_LINK_JUMP), "jump");
    wits_vec3 end = path->points[path->point_count - 1];
    if (path->status == WITS_PATH_PARTIAL) {
        float rise = is_flat ? 0 : end.y - query.goal.y;
        printf(", ends %g from the goal", hypotf(hypotf(end.x - query.goal.x, end.z - query.goal.z), rise));
    }
    if (!is_flat) {
        printf(", from height %g to %g", path->points[0].y, end.y);
    }
    putchar('\n');
    for (int i = 0; lists_points && i < path->point_count; i++) {
        print_point("  ", path->points[i], is_flat, path->links[i].generation ? "" : "\n");
        if (path->links[i].generation) {
            printf("  then a %s\n", name_of_link(path->links[i]));
        }
    }
}

// The usual causes are a point in pixels or in other units, and a radius that is too large.
static void print_nearest_floor(const path_picture* drawing, wits_vec3 point, bool is_flat) {
    wits_vec3 low;
    wits_vec3 high;
    wits_vec3 nearest;
    wits_level_bounds(drawing->level, &low, &high);
    if (wits_mesh_nearest_point(drawing->mesh, point, INFINITY, &nearest)) {
        print_point("The nearest place to stand is (", nearest, is_flat, ").");
    } else {
        printf("A radius of %g fits nowhere.", drawing->radius);
    }
    printf(" The level has x from %g to %g, and z from %g to %g.\n", low.x, high.x, low.z, high.z);
}

// `drawing` keeps the paths if there is to be a picture.
static exit_status print_paths(const arguments* args, path_picture* drawing, wits_path_queries queries) {
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(drawing->level, &low, &high);
    wits_error error;
    wits_path_finder* finder = wits_path_finder_create(NULL, &error);
    exit_status status = finder ? EXIT_DONE : report(&error);
    for (int i = 0; !status && i < queries.count; i++) {
        wits_path_query query = queries.items[i];
        const wits_path* path = wits_find_path(finder, drawing->mesh, query.start, query.goal, &error);
        if (!path) {
            status = report(&error);
        } else if (option_text(args, "picture") && !path_picture_add(drawing, query.start, query.goal, path)) {
            status = refuse("out of memory");
        } else if (option_text(args, "json")) {
            print_path_json(drawing->mesh, path);
        } else {
            print_path_text(query, path, low.y == high.y, queries.count == 1);
            if (queries.count == 1 && path->point_count == 0) {
                print_nearest_floor(drawing, path->status == WITS_PATH_START_OFF_MESH ? query.start : query.goal,
                                    low.y == high.y);
            }
        }
    }
    wits_path_finder_destroy(finder);
    return status;
}

static exit_status answer_on_mesh(const arguments* args, path_picture* drawing, output* out,
                                  wits_path_queries queries) {
    exit_status status = open_output(out);
    status = status ? status : print_paths(args, drawing, queries);
    if (!status && out->file) {
        const char* fault = write_path_picture(out->file, out->path, drawing);
        if (fault || fflush(out->file) != 0) {
            status = refuse_output(out, fault ? fault : strerror(errno));
        } else if (!option_text(args, "json")) {
            printf("Picture: %s\n", out->path);
        }
    }
    return close_output(out, status);
}

static exit_status answer_queries(const arguments* args, wits_path_queries queries) {
    double radius = 0.4;
    output out = {0};
    if (!option_number(args, "radius", 0, 1e6, &radius) || !option_picture(args, &out.path)) {
        return EXIT_BAD_INPUT;
    }
    path_picture drawing = {.file = args->words[0], .radius = (float)radius};
    wits_workers* workers = option_workers(args, NULL);
    drawing.level = !workers ? NULL : load_path_level(args, workers, drawing.radius, &drawing.mesh);
    exit_status status = drawing.level ? answer_on_mesh(args, &drawing, &out, queries) : EXIT_BAD_INPUT;
    path_picture_release(&drawing);
    wits_level_destroy(drawing.level);
    wits_workers_destroy(workers);
    return status;
}

static exit_status run_path(const arguments* args) {
    const char* file = option_text(args, "queries");
    int end_count = (option_text(args, "from") != NULL) + (option_text(args, "to") != NULL);
    if (end_count != (file ? 0 : 2)) {
        return refuse("give either --from and --to, or --queries; see wits path --help");
    }
    if (!file) {
        wits_path_query query = {0};
        return option_point(args, "from", &query.start) && option_point(args, "to", &query.goal)
                   ? answer_queries(args, (wits_path_queries){&query, 1})
                   : EXIT_BAD_INPUT;
    }
    wits_error error;
    wits_path_queries* queries = wits_load_path_queries(NULL, file, false, NULL, &error);
    exit_status status = queries ? answer_queries(args, *queries) : report(&error);
    wits_path_queries_destroy(queries);
    return status;
}

const command path_command = {
    .name = "path",
    .words = "LEVEL",
    .summary = "Find the shortest paths across a level",
    .details = "LEVEL is a grid (.map), a model (.obj, .gltf, .glb) or a Tiled map (.tmx, .tmj, .json). Where\n"
               "floors are stacked, give a point as X,Y,Z, or add the columns sy and gy.\n\n"
               "A path is complete, or partial if it ends as near the goal as can be reached. With an end that is far\n"
               "from any floor, it is start_off_mesh or goal_off_mesh. The exit status is 0 for all four.\n\n"
               "Examples:\n  wits path content/viaduct.obj --from 15,0,5.5 --to 15,3.5,5.5\n"
               "  wits path town.tmx --solid Walls --from 3,4 --to 30,12 --picture path.png\n",
    .options =
        (const command_option[]){
            {"from", "X,Z", "The start"},
            {"to", "X,Z", "The goal"},
            {"queries", "FILE", "Many starts and goals, in a table with the columns sx, sz, gx and gz"},
            {"radius", "R", "The agent's radius: how far paths keep from walls (0.4)"},
            {"drop", "H", "The highest ledge that the agent drops from (0)"},
            {"jump-height", "H", "The highest ledge or rail that the agent jumps (0)"},
            {"jump-distance", "D", "The widest gap that the agent jumps (0)"},
            {"index", NULL, "Build an index first: the same lengths, much faster for many queries"},
            SOLID_OPTION,
            BAKE_OPTIONS,
            {"picture", "FILE", "Draw the mesh and the paths, as .png or .svg"},
            THREADS_OPTION,
            SEED_OPTION,
            {"json", NULL, "Print a line for each path: status, length, points, and any drops and jumps"},
            {0},
        },
    .run = run_path,
};
