// wits path: shortest paths across a level.
#include "command.h"
#include "json.h"

#include <wits/load_level.h>

#include "load/queries.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Reads X,Z or X,Y,Z, with or without brackets.
static bool option_point(const arguments* given, const char* name, wits_vec3* point) {
    const char* text = option_text(given, name);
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

static void print_path_json(const wits_path* path) {
    printf("{\"status\": \"%s\", \"length\": %.10g, \"points\": [", wits_path_status_text(path->status), path->length);
    for (int i = 0; i < path->point_count; i++) {
        fputs(i ? ", " : "", stdout);
        print_json_point(stdout, path->points[i]);
    }
    puts("]}");
}

static void print_path_text(wits_query query, const wits_path* path, bool lists_points) {
    printf("(%g, %g) to (%g, %g): ", query.start.x, query.start.z, query.goal.x, query.goal.z);
    if (path->point_count == 0) {
        printf("the %s is off the mesh\n", path->status == WITS_PATH_START_OFF_MESH ? "start" : "goal");
        return;
    }
    int turns = path->point_count - 2;
    printf("%s, length %g, %d turn%s", wits_path_status_text(path->status), path->length, turns, turns == 1 ? "" : "s");
    if (path->status == WITS_PATH_PARTIAL) {
        wits_vec3 end = path->points[path->point_count - 1];
        printf(", ends %g from the goal", hypotf(end.x - query.goal.x, end.z - query.goal.z));
    }
    putchar('\n');
    for (int i = 0; lists_points && i < path->point_count; i++) {
        printf("  %g, %g\n", path->points[i].x, path->points[i].z);
    }
}

// False after filling `error`.
static bool print_paths(const arguments* given, const wits_mesh* mesh, wits_queries queries, wits_error* error) {
    wits_path_finder* finder = wits_path_finder_create(NULL, error);
    bool is_going = finder != NULL;
    for (int i = 0; is_going && i < queries.count; i++) {
        const wits_path* path = wits_find_path(finder, mesh, queries.items[i].start, queries.items[i].goal, error);
        is_going = path != NULL;
        if (path && option_text(given, "json")) {
            print_path_json(path);
        } else if (path) {
            print_path_text(queries.items[i], path, queries.count == 1);
        }
    }
    wits_path_finder_destroy(finder);
    return is_going;
}

static exit_status answer_queries(const arguments* given, wits_queries queries) {
    double radius = 0.4;
    if (!option_number(given, "radius", 0, 1e6, &radius)) {
        return EXIT_BAD_INPUT;
    }
    wits_error error;
    wits_level* level = wits_load_level(given->words[0], NULL, &error);
    const wits_mesh* mesh = level ? wits_level_mesh(level, (float)radius, &error) : NULL;
    exit_status status = mesh && print_paths(given, mesh, queries, &error) ? EXIT_DONE : report(&error);
    wits_level_destroy(level);
    return status;
}

static exit_status run_path(const arguments* given) {
    const char* file = option_text(given, "queries");
    int end_count = (option_text(given, "from") != NULL) + (option_text(given, "to") != NULL);
    if (end_count != (file ? 0 : 2)) {
        return refuse("give either --from and --to, or --queries; see wits path --help");
    }
    if (!file) {
        wits_query query = {0};
        return option_point(given, "from", &query.start) && option_point(given, "to", &query.goal)
                   ? answer_queries(given, (wits_queries){&query, 1, 1})
                   : EXIT_BAD_INPUT;
    }
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_queries queries;
    wits_error error;
    if (wits_load_queries(file, false, &allocator, &queries, &error)) {
        return report(&error);
    }
    exit_status status = answer_queries(given, queries);
    wits_release(&allocator, queries.items);
    return status;
}

const command path_command = {
    .name = "path",
    .words = "LEVEL",
    .summary = "Find the shortest paths across a level",
    .details = "A path is complete, or partial if it ends as near the goal as can be reached. With an end that is far\n"
               "from any floor, it is start_off_mesh or goal_off_mesh. The exit status is 0 for all four.\n\n"
               "Example:\n  wits path dungeon.map --from 1.5,1.5 --to 40,22 --radius 0.5\n",
    .options =
        (const command_option[]){{"from", "X,Z", "The start"},
                                 {"to", "X,Z", "The goal"},
                                 {"queries", "FILE", "Many of both, in a table with the columns sx, sz, gx and gz"},
                                 {"radius", "R", "How far to keep from walls (default 0.4)"},
                                 SEED_OPTION,
                                 {"json", NULL, "Print a line for each path: status, length and points"},
                                 {0}},
    .run = run_path,
};
