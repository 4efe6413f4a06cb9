// Reads a scene's `obstacles`, `doors`, `areas` and off-mesh `links`, and each kind's area costs.
#include "scene/scene.h"

#include "base/error.h"
#include "base/maths.h"
#include "nav/level/import.h"

#include <string.h>

#define SHAPE_KEYS "box", "disc", "polygon", "radius", "angle", "height"
#define MIN_SCENE_COST 1e-3f
#define MAX_SCENE_COST 1e3f

static wits_status read_box(const wits_value* node, wits_shape* shape, wits_error* error) {
    wits_vec3 a = {0};
    wits_vec3 b = {0};
    if (node->kind != WITS_VALUE_LIST || node->count != 2 || node->items[0].kind != WITS_VALUE_LIST) {
        return wits_value_fail(node, error, "'box' must be two corners, such as [[1, 1], [9, 5]]");
    }
    if (wits_scene_point(&node->items[0], &a, error) || wits_scene_point(&node->items[1], &b, error)) {
        return WITS_INVALID;
    }
    if (a.x == b.x || a.z == b.z) {
        return wits_value_fail(node, error, "this box has no area; its corners must differ in both x and z");
    }
    wits_vec3 middle = {(a.x + b.x) / 2, wits_minf(a.y, b.y), (a.z + b.z) / 2};
    *shape = wits_box_shape(middle, fabsf(b.x - a.x), fabsf(b.z - a.z));
    shape->height = a.y != b.y ? fabsf(b.y - a.y) : shape->height;
    return WITS_OK;
}

static wits_status read_disc(const wits_value* entry, wits_shape* shape, wits_error* error) {
    wits_vec3 middle = {0};
    float radius = 0;
    if (wits_scene_point(wits_value_find(entry, "disc"), &middle, error) ||
        wits_value_require(entry, "radius", "a disc", error) ||
        wits_value_float(wits_value_find(entry, "radius"), 1e-3f, WITS_SCENE_LIMIT, &radius, error)) {
        return WITS_INVALID;
    }
    *shape = wits_disc_shape(middle, radius);
    return WITS_OK;
}

// A point with no y is at 0, which may be under the floor. A door there would block nothing.
static wits_status require_floor(wits_scene_reader* reader, const wits_value* entry, const wits_shape* shape) {
    double floor_y = 0;
    return !wits_level_misses_floor(reader->scene->level, shape, &floor_y)
               ? WITS_OK
               : wits_value_fail(
                     entry, reader->error,
                     "this shape is at y = %g, and touches no floor; the nearest is at y = %.4g, so give its "
                     "points as [x, y, z]",
                     shape->position.y, floor_y);
}

// `keys` are all that the entry may have.
static wits_status read_shape(wits_scene_reader* reader, const wits_value* entry, const char* const* keys,
                              wits_shape* shape) {
    wits_error* error = reader->error;
    const wits_value* box = wits_value_find(entry, "box");
    const wits_value* disc = wits_value_find(entry, "disc");
    const wits_value* polygon = wits_value_find(entry, "polygon");
    const wits_value* radius = wits_value_find(entry, "radius");
    const wits_value* angle = wits_value_find(entry, "angle");
    if (wits_value_map(entry, keys, error)) {
        return WITS_INVALID;
    }
    if (!!box + !!disc + !!polygon != 1) {
        return wits_value_fail(entry, error, "a shape needs one of 'box', 'disc' and 'polygon'");
    }
    if ((radius && !disc) || (angle && !box)) {
        return radius && !disc ? wits_value_fail(radius, error, "'radius' is only for a disc")
                               : wits_value_fail(angle, error, "'angle' is only for a box");
    }
    float degrees = 0;
    wits_status status = box    ? read_box(box, shape, error)
                         : disc ? read_disc(entry, shape, error)
                                : wits_scene_polygon(reader, polygon, shape);
    status = status ? status : wits_value_float(angle, -360, 360, &degrees, error);
    shape->angle = degrees / 180 * WITS_PI;
    status = status ? status
                    : wits_value_float(wits_value_find(entry, "height"), 0, WITS_SCENE_LIMIT, &shape->height, error);
    return status ? status : require_floor(reader, entry, shape);
}

// `name` may be NULL.
static wits_status mark_added(wits_scene_reader* reader, const wits_value* entry, wits_fixture_id fixture,
                              const char* name, int part) {
    return fixture.generation && !wits_level_mark_part(reader->scene->level, fixture, name, part, reader->error)
               ? WITS_OK
               : wits_scene_locate_error(reader, entry);
}

static wits_status read_cover_height(const wits_value* node, float* height, wits_error* error) {
    *height = WITS_AUTO;
    return node && strcmp(node->text, "all") == 0 ? WITS_OK
                                                  : wits_value_float(node, 0, WITS_SCENE_LIMIT, height, error);
}

wits_status wits_scene_cover(const wits_value* node, wits_cover* cover, wits_error* error) {
    static const char* const keys[] = {"sight", "shots", NULL};
    static const wits_legend_entry named[] = {{"pit", {0, 0}}, {"water", {0, 0}}, {"glass", {0, WITS_AUTO}}};
    if (!node || node->kind == WITS_VALUE_MAP) {
        return wits_value_map(node, keys, error) ||
                       read_cover_height(wits_value_find(node, "sight"), &cover->sight, error) ||
                       read_cover_height(wits_value_find(node, "shots"), &cover->shots, error)
                   ? WITS_INVALID
                   : WITS_OK;
    }
    for (int i = 0; i < WITS_COUNT_OF(named); i++) {
        if (strcmp(node->text, named[i].name) == 0) {
            *cover = named[i].cover;
            return WITS_OK;
        }
    }
    if (!node->text[0] || !strchr("+-.0123456789", node->text[0])) {
        return wits_value_fail(
            node, error, "a cover is pit, water, glass, a height or {sight: ..., shots: ...}, not '%s'", node->text);
    }
    if (wits_value_float(node, 0, WITS_SCENE_LIMIT, &cover->sight, error)) {
        return WITS_INVALID;
    }
    cover->shots = cover->sight;
    return WITS_OK;
}

static wits_status read_obstacle(wits_scene_reader* reader, const wits_value* entry) {
    static const char* const keys[] = {SHAPE_KEYS, "cover", NULL};
    wits_shape shape = {0};
    wits_cover cover = WITS_OPAQUE;
    if (read_shape(reader, entry, keys, &shape) ||
        wits_scene_cover(wits_value_find(entry, "cover"), &cover, reader->error)) {
        return reader->error->status;
    }
    return mark_added(reader, entry, wits_level_add_cover(reader->scene->level, shape, cover, reader->error), NULL, 0);
}

static wits_status read_door(wits_scene_reader* reader, const wits_value* entry) {
    static const char* const keys[] = {SHAPE_KEYS, "open", "cover", NULL};
    wits_scene* scene = reader->scene;
    wits_shape shape = {0};
    wits_cover cover = WITS_OPAQUE;
    bool is_open = false;
    if (read_shape(reader, entry, keys, &shape) ||
        wits_scene_cover(wits_value_find(entry, "cover"), &cover, reader->error) ||
        wits_value_bool(wits_value_find(entry, "open"), &is_open, reader->error)) {
        return reader->error->status;
    }
    wits_fixture_id door = wits_level_add_cover(scene->level, shape, cover, reader->error);
    if (!door.generation || wits_level_switch(scene->level, door, !is_open, reader->error)) {
        return wits_scene_locate_error(reader, entry);
    }
    return mark_added(reader, entry, door, entry->key, 0);
}

static wits_status read_area_part(wits_scene_reader* reader, const wits_value* entry, int number, int area) {
    static const char* const keys[] = {SHAPE_KEYS, "nodes", "cost", NULL};
    const wits_value* part = entry->kind == WITS_VALUE_LIST ? &entry->items[number] : entry;
    if (wits_value_find(part, "nodes")) { // It came with the level.
        bool is_alone = part->count == 1 + (wits_value_find(part, "cost") != NULL);
        return is_alone ? WITS_OK : wits_value_fail(part, reader->error, "an area of 'nodes' takes no key but 'cost'");
    }
    wits_shape shape = {0};
    float cost = 1;
    if (read_shape(reader, part, keys, &shape) ||
        wits_value_float(wits_value_find(part, "cost"), MIN_SCENE_COST, MAX_SCENE_COST, &cost, reader->error)) {
        return reader->error->status;
    }
    wits_fixture_id added = wits_level_add_area(reader->scene->level, shape, area, cost, reader->error);
    return mark_added(reader, part, added, entry->key, number);
}

// One shape, or a list of them, which is empty for an area that only links belong to.
static wits_status read_area(wits_scene_reader* reader, const wits_value* entry) {
    int area = (int)(entry - wits_value_find(&reader->tree.root, "areas")->items) + 1;
    if (area >= WITS_MAX_AREAS) {
        return wits_fail_at(reader->error, WITS_TOO_LARGE, entry->key_source,
                            "a scene may have %d areas, though each may be a list of shapes", WITS_MAX_AREAS - 1);
    }
    bool is_list = entry->kind == WITS_VALUE_LIST;
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < (is_list ? entry->count : 1); i++) {
        status = read_area_part(reader, entry, i, area);
    }
    return status;
}

// The number of the area with a name, or -1.
static int find_area(wits_scene_reader* reader, const char* name, wits_source source) {
    const wits_value* areas = wits_value_find(&reader->tree.root, "areas");
    const wits_value* found = wits_value_find(areas, name);
    if (found) {
        return (int)(found - areas->items) + 1;
    }
    wits_guess guess = {.wrong = name, .length = strlen(name)};
    for (int i = 0; i < wits_value_count(areas); i++) {
        wits_guess_offer(&guess, areas->items[i].key);
    }
    wits_fail_unknown(reader->error, source, "area", &guess);
    return -1;
}

// The number of the area that a node names, or -1. With no node it is 0, the default area.
static int read_area_name(wits_scene_reader* reader, const wits_value* node) {
    const char* name = NULL;
    return !node ? 0 : wits_value_text(node, &name, reader->error) ? -1 : find_area(reader, name, node->source);
}

static wits_status read_link_name(wits_scene_reader* reader, const wits_value* node, const char** name) {
    if (wits_value_text(node, name, reader->error)) {
        return WITS_INVALID;
    }
    return wits_scene_link(reader->scene, *name).generation
               ? wits_value_fail(node, reader->error, "another link is called '%s' already", *name)
               : WITS_OK;
}

static wits_status read_link(wits_scene_reader* reader, const wits_value* entry) {
    static const char* const keys[] = {"from", "to",       "one_way",         "cost", "area",
                                       "name", "capacity", "crossed_by_game", NULL};
    wits_error* error = reader->error;
    const char* name = NULL;
    wits_vec3 from = {0};
    wits_vec3 to = {0};
    bool is_one_way = false;
    wits_link_options options;
    wits_link_options_init(&options);
    if (wits_value_map(entry, keys, error) || wits_value_require(entry, "from", "a link", error) ||
        wits_value_require(entry, "to", "a link", error) ||
        wits_scene_spot(reader, wits_value_find(entry, "from"), &from) ||
        wits_scene_spot(reader, wits_value_find(entry, "to"), &to) ||
        wits_value_bool(wits_value_find(entry, "one_way"), &is_one_way, error) ||
        wits_value_bool(wits_value_find(entry, "crossed_by_game"), &options.is_crossed_by_game, error) ||
        wits_value_int(wits_value_find(entry, "capacity"), 1, WITS_MAX_AGENTS, &options.capacity, error) ||
        read_link_name(reader, wits_value_find(entry, "name"), &name) ||
        wits_value_float(wits_value_find(entry, "cost"), 0, MAX_SCENE_COST, &options.cost, error)) {
        return WITS_INVALID;
    }
    options.is_two_way = !is_one_way;
    options.area = read_area_name(reader, wits_value_find(entry, "area"));
    return options.area < 0 ? WITS_INVALID
                            : mark_added(reader, entry,
                                         wits_level_add_link(reader->scene->level, from, to, &options, error), name, 0);
}

wits_status wits_scene_read_fixtures(wits_scene_reader* reader) {
    static const struct {
        const char* key;
        bool is_named;
        wits_status (*read)(wits_scene_reader* reader, const wits_value* entry);
    } sections[] = {{"obstacles", false, read_obstacle},
                    {"doors", true, read_door},
                    {"areas", true, read_area},
                    {"links", false, read_link}};
    wits_status status = WITS_OK;
    wits_level_begin_changes(reader->scene->level);
    for (int s = 0; !status && s < WITS_COUNT_OF(sections); s++) {
        const wits_value* node = wits_value_find(&reader->tree.root, sections[s].key);
        status =
            sections[s].is_named ? wits_value_map(node, NULL, reader->error) : wits_value_list(node, reader->error);
        for (int i = 0; !status && i < wits_value_count(node); i++) {
            status = sections[s].read(reader, &node->items[i]);
        }
    }
    // After an error the level is thrown away, so its changes need not be made.
    return status ? status : wits_level_end_changes(reader->scene->level, reader->error);
}

wits_status wits_scene_read_area_rules(wits_scene_reader* reader, const wits_value* kind, wits_area_rules* rules) {
    const wits_value* avoids = wits_value_find(kind, "avoids");
    const wits_value* costs = wits_value_find(kind, "costs");
    wits_area_rules_init(rules);
    if (wits_value_list(avoids, reader->error) || wits_value_map(costs, NULL, reader->error)) {
        return WITS_INVALID;
    }
    for (int i = 0; i < wits_value_count(avoids); i++) {
        int area = read_area_name(reader, &avoids->items[i]);
        if (area < 0) {
            return WITS_INVALID;
        }
        rules->mask &= ~(UINT32_C(1) << area);
    }
    for (int i = 0; i < wits_value_count(costs); i++) {
        const wits_value* factor = &costs->items[i];
        int area = find_area(reader, factor->key, factor->key_source);
        if (area < 0 || wits_value_float(factor, MIN_SCENE_COST, MAX_SCENE_COST, &rules->costs[area], reader->error)) {
            return WITS_INVALID;
        }
    }
    return WITS_OK;
}

wits_fixture_id wits_scene_door(const wits_scene* scene, const char* name) {
    return scene && name ? wits_level_find_of_kind(scene->level, WITS_FIXTURE_OBSTACLE, name) : (wits_fixture_id){0};
}

wits_fixture_id wits_scene_link(const wits_scene* scene, const char* name) {
    return scene && name ? wits_level_find_of_kind(scene->level, WITS_FIXTURE_LINK, name) : (wits_fixture_id){0};
}
