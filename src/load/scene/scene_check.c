// Checks each chart of a scene with its params and its needs, and that agents can reach their goals, waypoints and
// places. It runs at the end of reading, while line numbers are still known.
#include "load/scene/scene_file.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/maths.h"
#include "check/findings.h"
#include "load/scene/scene_needs.h"
#include "nav/level/import.h"
#include "world/import.h"

#include <stdio.h>

typedef struct scene_checker {
    wits_scene_reader* reader;
    wits_check* check;
    wits_path_finder* finder;
    WITS_ARRAY(uint64_t) checked; // A digest of each kind and set of params that has been checked.
} scene_checker;

static const char* setting_text(wits_check* check, const wits_override* param) {
    size_t size = strlen(param->name) + (param->text ? strlen(param->text) : 0) + 32;
    char* text = WITS_NEW(&check->allocator, char, size);
    if (text && param->text) {
        snprintf(text, size, "%s=%s", param->name, param->text);
    } else if (text) {
        snprintf(text, size, "%s=%.9g", param->name, param->number);
    }
    const char* kept = wits_check_keep(check, text);
    check->lacks_memory |= !text;
    wits_release(&check->allocator, text);
    return kept;
}

static bool is_first_with_params(scene_checker* self, int kind, const wits_chart* chart) {
    uint64_t digest = wits_hash_int(0, kind);
    for (int param = 0; param < wits_chart_count(chart, WITS_PARAM); param++) {
        for (int i = 0; i == 0 || i < wits_chart_length(chart, WITS_PARAM, param); i++) {
            double value = wits_chart_value(chart, WITS_PARAM, param, i);
            digest =
                wits_hash_int(wits_hash_float(digest, (float)value), fabs(value) <= INT32_MAX ? (int64_t)value : 0);
        }
    }
    for (int i = 0; i < self->checked.count; i++) {
        if (self->checked.items[i] == digest) {
            return false;
        }
    }
    self->check->lacks_memory |= !WITS_PUSH(&self->check->allocator, self->checked, digest);
    return true;
}

// `params` are an entry's, or NULL for the kind's own.
static void check_chart_of(scene_checker* self, int kind, const wits_value* params) {
    const wits_scene_kind* archetype = &self->reader->scene->kinds[kind];
    wits_check* check = self->check;
    int setting_count = 0;
    wits_chart* chart = archetype->chart ? wits_scene_compile_entry(self->reader, kind, params, &setting_count) : NULL;
    check->lacks_memory |= archetype->chart && !chart;
    const char** settings =
        chart && is_first_with_params(self, kind, chart) ? wits_check_list(check, setting_count) : NULL;
    for (int i = 0; settings && i < setting_count; i++) {
        settings[i] = setting_text(check, &archetype->overrides.items[i]);
    }
    if (settings) {
        check->owner = self->reader->kinds->items[kind].key;
        check->chart = archetype->path;
        check->settings = settings;
        check->setting_count = setting_count;
        wits_check_add_chart(check, chart);
        check->owner = check->chart = NULL;
        check->settings = NULL;
        check->setting_count = 0;
    }
    wits_chart_destroy(chart);
}

// One point where an entry's agents may start.
typedef struct agent_start {
    wits_agent_id agent;
    int kind;
    wits_agent_options body;
    const wits_mesh* mesh;
    wits_vec3 point;
} agent_start;

// Whether an agent can come within `tolerance` of a point, or as near as its own size lets it.
static bool can_reach(scene_checker* self, agent_start from, wits_vec3 point, float tolerance) {
    const wits_path* path = wits_find_path(self->finder, from.mesh, from.point, point, NULL);
    self->check->lacks_memory |= !path;
    return !path || path->status == WITS_PATH_COMPLETE ||
           (path->status == WITS_PATH_PARTIAL &&
            wits_distance(wits_ground(path->points[path->point_count - 1]), wits_ground(point)) <= tolerance);
}

static bool check_path(scene_checker* self, agent_start from, wits_vec3 point, const wits_value* node, const char* what,
                       float tolerance) {
    const char* kind = wits_world_kind_name(self->reader->scene->world, from.kind);
    if (can_reach(self, from, point, tolerance)) {
        return true;
    }
    wits_check_add(self->check, (wits_finding){WITS_FINDING_UNREACHABLE, .state = kind, .source = node->source},
                   "an agent of the kind '%s' that starts at [%.1f, %.1f] has no way to the %s [%g, %g]", kind,
                   (double)from.point.x, (double)from.point.z, what, (double)point.x, (double)point.z);
    return false;
}

static bool check_point(scene_checker* self, agent_start from, const wits_value* node, const char* what,
                        float tolerance) {
    wits_vec3 point = {0};
    if (node && node->items[0].kind != WITS_VALUE_LIST) {
        wits_scene_spot(self->reader, node, &point);
    } else if (node) {
        // The goals are spread over an area, and its first agent's stands for them all.
        wits_crowd_goal(wits_world_crowd(self->reader->scene->world), from.agent, &point);
    }
    return !node || check_path(self, from, point, node, what, tolerance);
}

static bool check_places(scene_checker* self, const wits_value* entry, agent_start from, float tolerance) {
    const wits_scene* scene = self->reader->scene;
    const wits_chart* chart = scene->kinds[from.kind].chart;
    bool is_valid = true;
    for (int i = 0; i < wits_chart_count(chart, WITS_PLACE); i++) {
        const char* name = wits_chart_name(chart, WITS_PLACE, i);
        const wits_value* node = wits_value_find(wits_value_find(entry, "places"), name);
        node = node ? node : wits_value_find(wits_value_find(&self->reader->tree.root, "places"), name);
        wits_vec3 point = {0};
        wits_world_place(scene->world, from.agent, name, &point);
        is_valid &= check_path(self, from, point, node, "place", tolerance);
    }
    return is_valid;
}

static bool check_paths(scene_checker* self, const wits_value* entry, agent_start from) {
    const wits_scene_kind* kind = &self->reader->scene->kinds[from.kind];
    const wits_value* route_name = wits_value_find(entry, "route");
    const wits_value* route =
        route_name ? wits_value_find(wits_value_find(&self->reader->tree.root, "routes"), route_name->text) : NULL;
    bool is_valid = check_point(self, from, wits_value_find(entry, "goal"), "goal", from.body.stopping_distance);
    for (int i = 0; i < wits_value_count(route); i++) {
        is_valid &= check_point(self, from, &route->items[i], "waypoint", kind->waypoint_tolerance);
    }
    return check_places(self, entry, from, from.body.stopping_distance) && is_valid;
}

// A world moves an agent to the nearest floor. That is meant only for an agent that overlaps a wall.
static void check_single(scene_checker* self, const wits_value* entry, agent_start from, wits_vec3 at) {
    wits_world* world = self->reader->scene->world;
    const char* kind = wits_world_kind_name(world, from.kind);
    if (wits_crowd_move_state(wits_world_crowd(world), from.agent) == WITS_MOVE_OFF_MESH ||
        wits_distance(wits_ground(at), wits_ground(from.point)) > 2 * from.body.radius) {
        wits_check_add(self->check, (wits_finding){WITS_FINDING_UNREACHABLE, .state = kind, .source = entry->source},
                       "an agent of the kind '%s' starts at [%g, %g], where there is no floor with room for it", kind,
                       (double)at.x, (double)at.z);
    } else {
        check_paths(self, entry, from);
    }
}

typedef struct island_check {
    scene_checker* checker;
    const wits_value* entry;
    agent_start from;
    bool uses_every_floor;
} island_check;

static bool check_island(wits_vec3 point, void* context) {
    island_check* self = context;
    agent_start from = self->from;
    from.point = point;
    wits_world* world = self->checker->reader->scene->world;
    bool is_used = self->uses_every_floor || wits_world_shares_floor(world, from.mesh, self->from.point, point);
    return !is_used || check_paths(self->checker, self->entry, from);
}

// With some seed, an agent starts on each island that the area touches, of the floor that it is spawned on.
static void check_area(scene_checker* self, const wits_value* entry, agent_start from) {
    const wits_value* area = wits_value_find(entry, "area");
    wits_vec3 corners[2] = {{-INFINITY, 0, -INFINITY}, {INFINITY, 0, INFINITY}};
    for (int i = 0; area && i < 2; i++) {
        wits_scene_point(&area->items[i], &corners[i], NULL);
    }
    wits_vec3 a = corners[0];
    wits_vec3 b = corners[1];
    wits_vec3 low = {wits_minf(a.x, b.x), wits_minf(a.y, b.y), wits_minf(a.z, b.z)};
    wits_vec3 high = {wits_maxf(a.x, b.x), wits_maxf(a.y, b.y), wits_maxf(a.z, b.z)};
    bool uses_every_floor = area && !wits_level_triangles(self->reader->scene->level, NULL);
    wits_mesh_sample_islands(from.mesh, low, high, check_island, &(island_check){self, entry, from, uses_every_floor});
}

static void allow_for_kind(scene_checker* self, int kind) {
    self->check->allowed = self->reader->allowed | self->reader->scene->kinds[kind].allowed;
}

static void check_entry(scene_checker* self, const wits_value* entry, wits_agent_id first) {
    const wits_scene* scene = self->reader->scene;
    const wits_crowd* crowd = wits_world_crowd(scene->world);
    agent_start from = {first, wits_world_kind_of(scene->world, first), .point = wits_crowd_position(crowd, first)};
    allow_for_kind(self, from.kind);
    wits_agent_options_init(&from.body);
    wits_crowd_get_options(crowd, first, &from.body);
    from.mesh =
        wits_level_mesh_for(scene->level, from.body.radius, from.body.areas, NULL); // The agent's own, so it exists.
    wits_vec3 at;
    if (!wits_value_find(entry, "at")) {
        check_area(self, entry, from);
    } else if (!wits_scene_point(wits_value_find(entry, "at"), &at, NULL)) {
        check_single(self, entry, from, at);
    }
    if (wits_value_find(entry, "params")) {
        check_chart_of(self, from.kind, wits_value_find(entry, "params"));
    }
}

// A link is of use if the smallest agent has floor at both of its ends.
static void check_links(scene_checker* self) {
    const wits_scene* scene = self->reader->scene;
    const wits_value* links = wits_value_find(&self->reader->tree.root, "links");
    float radius = INFINITY;
    for (int i = 0; i < scene->kind_count; i++) {
        radius = wits_minf(radius, scene->kinds[i].radius);
    }
    const wits_mesh* mesh = wits_value_count(links) > 0 ? wits_level_mesh(scene->level, radius, NULL) : NULL;
    for (int i = 0; mesh && i < 2 * wits_value_count(links); i++) {
        const wits_value* end = wits_value_find(&links->items[i / 2], i % 2 ? "to" : "from");
        wits_vec3 point = {0};
        wits_scene_spot(self->reader, end, &point);
        if (!wits_mesh_has_floor_near(mesh, point)) {
            wits_check_add(
                self->check, (wits_finding){WITS_FINDING_UNREACHABLE, .state = "links", .source = end->source},
                "no agent can use this link, since there is no floor near [%g, %g]", (double)point.x, (double)point.z);
        }
    }
}

// The game may open any door, so none bars a way.
static void open_doors(scene_checker* self) {
    const wits_scene* scene = self->reader->scene;
    const wits_value* doors = wits_value_find(&self->reader->tree.root, "doors");
    wits_level_begin_changes(scene->level);
    for (int i = 0; i < wits_value_count(doors); i++) {
        wits_fixture_id door = wits_scene_door(scene, doors->items[i].key);
        self->check->lacks_memory |= wits_level_switch(scene->level, door, false, NULL) != WITS_OK;
    }
    self->check->lacks_memory |= wits_level_end_changes(scene->level, NULL) != WITS_OK;
}

static void check_read_scene(wits_scene_reader* reader, void* check) {
    scene_checker self = {reader, check, .finder = wits_path_finder_create(&((wits_check*)check)->allocator, NULL)};
    const wits_value* agents = wits_value_find(&reader->tree.root, "agents");
    self.check->lacks_memory |= !self.finder;
    for (int kind = 0; kind < reader->scene->kind_count; kind++) {
        allow_for_kind(&self, kind);
        check_chart_of(&self, kind, NULL);
        wits_check_kind_needs(check, reader, kind);
    }
    open_doors(&self);
    for (int i = 0, first = 0; self.finder && i < wits_value_count(agents); i++) {
        int count = 1;
        wits_value_int(wits_value_find(&agents->items[i], "count"), 0, WITS_MAX_AGENTS, &count, NULL);
        if (count > 0) {
            check_entry(&self, &agents->items[i], wits_world_agent_at(reader->scene->world, first));
        }
        first += count;
    }
    self.check->allowed = reader->allowed;
    check_links(&self);
    wits_check_doubt_reading(self.check, wits_level_warning(reader->scene->level, 0));
    wits_path_finder_destroy(self.finder);
    wits_release(&self.check->allocator, self.checked.items);
}

wits_check* wits_check_scene(const char* path, const wits_scene_options* scene_options,
                             const wits_check_options* options, wits_error* error) {
    wits_check* check = wits_check_begin(options, error);
    wits_scene* scene = check ? wits_scene_load(path, scene_options, check_read_scene, check, error) : NULL;
    if (!scene) {
        wits_check_destroy(check);
        return NULL;
    }
    wits_scene_destroy(scene);
    return wits_check_end(check, error);
}
