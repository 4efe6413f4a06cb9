// The objects of a Tiled map as walls. Each becomes polygons, since one that is turned and then squeezed into tiles
// that are not square is no longer a box.
#include "load/tiled_map.h"

#include "base/error.h"
#include "base/maths.h"
#include "load/text_file.h"
#include "load/tiled_data.h"

#include <string.h>

#define HALF_LINE_WIDTH (1.0 / 64) // Tiles.
#define MOST_WALLS 1000000

enum {
    QUARTER_SIDES = 4 // Of a round corner, which is then at most 2% too large.
};

typedef struct object_reader {
    wits_tiled_map* map;
    wits_tiled_node node;
    wits_tiled_node model;                // Its template's object, or no node.
    wits_tiled_node model_root;           // The template itself.
    WITS_ARRAY(wits_tiled_point) outline; // In pixels from the object's place, until it is placed.
} object_reader;

void wits_tiled_add_wall(wits_tiled_map* map, wits_tiled_node node, const wits_tiled_point* corners, int count) {
    if (map->error.status) {
        return;
    }
    if (map->wall_ends.count == MOST_WALLS || count > WITS_MAX_SHAPE_POINTS) {
        wits_tiled_fail(node, WITS_TOO_LARGE, "a map may have %d walls that are off its grid, of up to %d points each",
                        MOST_WALLS, WITS_MAX_SHAPE_POINTS);
    } else if (!WITS_RESERVE(&map->allocator, map->corners, (int64_t)map->corners.count + count) ||
               !WITS_PUSH(&map->allocator, map->wall_ends, map->corners.count + count)) {
        wits_fail_memory(&map->error);
    } else {
        memcpy(map->corners.items + map->corners.count, corners, (size_t)count * sizeof *corners);
        map->corners.count += count;
    }
}

static wits_tiled_node open_source(wits_tiled_map* map, wits_tiled_node mention, const char* path, const char* kind) {
    wits_tiled_source* source = WITS_NEW(&map->allocator, wits_tiled_source, 1);
    const char* kept = source ? wits_names_keep(&map->source_paths, &map->allocator, path) : NULL;
    if (!kept || !WITS_PUSH(&map->allocator, map->sources, source)) {
        wits_release(&map->allocator, source);
        wits_fail_memory(&map->error);
        return (wits_tiled_node){0};
    }
    source->root = wits_tiled_open(&source->file, kept, kind, &map->allocator, &map->error);
    if (map->error.status == WITS_IO) {
        wits_error cause = map->error;
        map->error.status = WITS_OK;
        wits_tiled_fail(mention, WITS_IO, "the %s %s: %s", kind, cause.file, cause.message);
    }
    return source->root;
}

// The root of the file that a node's value names, which is read once. No node if there is no such value.
static wits_tiled_node follow(wits_tiled_map* map, wits_tiled_node node, const char* key, const char* kind) {
    const char* name = wits_tiled_text(node, key);
    if (!node.file || !name[0] || map->error.status) {
        return (wits_tiled_node){0};
    }
    char* path = wits_path_beside(&map->allocator, node.file->path, name);
    if (!path) {
        wits_fail_memory(&map->error);
        return (wits_tiled_node){0};
    }
    int known = wits_names_find(&map->source_paths, path, strlen(path));
    wits_tiled_node root = known >= 0 ? map->sources.items[known]->root : open_source(map, node, path, kind);
    wits_release(&map->allocator, path);
    return root;
}

static double number_of(const object_reader* self, const char* name) {
    return wits_tiled_number(self->node, name, wits_tiled_number(self->model, name, 0));
}

static bool is_a(const object_reader* self, const char* shape) {
    return wits_tiled_has(self->node, shape) || wits_tiled_has(self->model, shape);
}

static int64_t gid_of(wits_tiled_node object) {
    return wits_tiled_whole(object, "gid", 0, UINT32_MAX, 0) & WITS_TILED_GID_BITS;
}

static void add_corner(object_reader* self, double x, double z) {
    if (!WITS_PUSH(&self->map->allocator, self->outline, (wits_tiled_point){x, z})) {
        wits_fail_memory(&self->map->error);
    }
}

static void trace_box(object_reader* self, wits_tiled_point low, wits_tiled_point size) {
    add_corner(self, low.x, low.z);
    add_corner(self, low.x + size.x, low.z);
    add_corner(self, low.x + size.x, low.z + size.z);
    add_corner(self, low.x, low.z + size.z);
}

// A box whose corners are quarters of an ellipse. The sides touch the curve from outside.
static void trace_round_box(object_reader* self, wits_tiled_point size, wits_tiled_point radius) {
    const float half_side = WITS_PI / (4 * QUARTER_SIDES);
    double reach = 1 / (double)wits_rotation(half_side).x;
    for (int i = -2 * QUARTER_SIDES; i < 2 * QUARTER_SIDES; i++) {
        wits_vec2 way = wits_rotation((float)(2 * i + 1) * half_side);
        add_corner(self, (way.x > 0 ? size.x - radius.x : radius.x) + radius.x * reach * way.x,
                   (way.z > 0 ? size.z - radius.z : radius.z) + radius.z * reach * way.z);
    }
}

static void trace_points(object_reader* self, const char* shape) {
    wits_tiled_node owner = wits_tiled_has(self->node, shape) ? self->node : self->model;
    wits_tiled_node first = wits_tiled_first(owner, shape, shape);
    for (wits_tiled_node point = first; point.json; point = wits_tiled_next(point)) {
        add_corner(self, wits_tiled_number(point, "x", 0), wits_tiled_number(point, "y", 0));
    }
    for (const char* text = first.xml ? wits_tiled_text(first, "points") : ""; *text;) {
        wits_tiled_point point = {0};
        const char* comma = wits_tiled_scan(text, &point.x);
        const char* end = comma && *comma == ',' ? wits_tiled_scan(comma + 1, &point.z) : NULL;
        if (!end || fmax(fabs(point.x), fabs(point.z)) > WITS_TILED_LIMIT) {
            wits_tiled_fail(first, WITS_INVALID, "'points' must be pairs such as 0,0 16,-8.5, and point %d is not",
                            self->outline.count + 1);
            return;
        }
        add_corner(self, point.x, point.z);
        text = end;
    }
}

// The one that starts nearest below the tile. A template has just one, which JSON does not put in a list.
static wits_tiled_node find_tileset(const object_reader* self, int64_t* tile_id) {
    int64_t gid = gid_of(self->node);
    bool is_own = gid != 0;
    wits_tiled_node best = is_own ? (wits_tiled_node){0} : wits_tiled_part(self->model_root, "tileset");
    wits_tiled_node tileset = is_own ? wits_tiled_first(self->map->root, "tileset", "tilesets") : (wits_tiled_node){0};
    for (int64_t best_start = 0; tileset.file; tileset = wits_tiled_next(tileset)) {
        int64_t start = wits_tiled_whole(tileset, "firstgid", 1, WITS_TILED_GID_BITS, 1);
        if (start <= gid && start > best_start) {
            best = tileset;
            best_start = start;
        }
    }
    *tile_id = (is_own ? gid : gid_of(self->model)) - wits_tiled_whole(best, "firstgid", 1, WITS_TILED_GID_BITS, 1);
    return wits_tiled_has(best, "source") ? follow(self->map, best, "source", "tileset") : best;
}

// How far across and down its picture a tile object's place is, from 0 to 1.
static wits_tiled_point read_alignment(wits_tiled_node tileset) {
    static const char* const names[3][3] = {
        {"topleft", "top", "topright"}, {"left", "center", "right"}, {"bottomleft", "bottom", "bottomright"}};
    const char* name = wits_tiled_text(tileset, "objectalignment");
    for (int down = 0; down < 3; down++) {
        for (int across = 0; across < 3; across++) {
            if (strcmp(name, names[down][across]) == 0) {
                return (wits_tiled_point){across / 2.0, down / 2.0};
            }
        }
    }
    if (name[0] && strcmp(name, "unspecified") != 0) {
        wits_tiled_fail(tileset, WITS_INVALID, "unknown objectalignment '%s'", name);
    }
    return (wits_tiled_point){0, 1};
}

// In a collection of images, each tile has a size of its own.
static wits_tiled_point size_of_tile(const wits_tiled_map* map, wits_tiled_node tileset, int64_t id) {
    wits_tiled_point size = {wits_tiled_number(tileset, "tilewidth", map->tile_size.x),
                             wits_tiled_number(tileset, "tileheight", map->tile_size.z)};
    wits_tiled_node tile =
        wits_tiled_has(tileset, "image") ? (wits_tiled_node){0} : wits_tiled_first(tileset, "tile", "tiles");
    while (tile.file && wits_tiled_number(tile, "id", -1) != (double)id) {
        tile = wits_tiled_next(tile);
    }
    wits_tiled_node image = tile.xml ? wits_tiled_part(tile, "image") : tile;
    size.x = wits_tiled_number(image, tile.xml ? "width" : "imagewidth", size.x);
    size.z = wits_tiled_number(image, tile.xml ? "height" : "imageheight", size.z);
    return (wits_tiled_point){fmax(wits_tiled_number(tile, "width", size.x), 1),
                              fmax(wits_tiled_number(tile, "height", size.z), 1)};
}

// Tiled stretches the tileset's drawing offset with the picture.
static void trace_tile(object_reader* self, wits_tiled_point size) {
    int64_t id = 0;
    wits_tiled_node tileset = find_tileset(self, &id);
    wits_tiled_node moved = wits_tiled_part(tileset, "tileoffset");
    wits_tiled_point anchor = read_alignment(tileset);
    if (moved.file || size.x == 0 || size.z == 0) {
        wits_tiled_point natural = size_of_tile(self->map, tileset, id);
        size = (wits_tiled_point){size.x != 0 ? size.x : natural.x, size.z != 0 ? size.z : natural.z};
        anchor.x -= wits_tiled_number(moved, "x", 0) / natural.x;
        anchor.z -= wits_tiled_number(moved, "y", 0) / natural.z;
    }
    trace_box(self, (wits_tiled_point){-anchor.x * size.x, -anchor.z * size.z}, size);
}

static void trace_object(object_reader* self) {
    wits_tiled_point size = {number_of(self, "width"), number_of(self, "height")};
    if (is_a(self, "polygon") || is_a(self, "polyline")) {
        trace_points(self, is_a(self, "polygon") ? "polygon" : "polyline");
    } else if (gid_of(self->node) || gid_of(self->model)) {
        trace_tile(self, size);
    } else if (is_a(self, "ellipse")) {
        trace_round_box(self, size, (wits_tiled_point){size.x / 2, size.z / 2});
    } else if (is_a(self, "capsule")) {
        trace_round_box(self, size, (wits_tiled_point){fmin(size.x, size.z) / 2, fmin(size.x, size.z) / 2});
    } else if (!is_a(self, "point") && !is_a(self, "text")) {
        trace_box(self, (wits_tiled_point){0}, size);
    }
}

// Quarter turns are exact, so that turned boxes still meet the tiles beside them.
static wits_vec2 rotation_of(double degrees) {
    double rest = remainder(degrees, 360);
    wits_vec2 turn = wits_rotation((float)(rest / 180) * WITS_PI);
    return fmod(rest, 90) == 0 ? (wits_vec2){roundf(turn.x), roundf(turn.z)} : turn;
}

static void place_outline(object_reader* self, wits_tiled_point offset) {
    wits_vec2 turn = rotation_of(number_of(self, "rotation"));
    wits_tiled_point at = {wits_tiled_number(self->node, "x", 0), wits_tiled_number(self->node, "y", 0)};
    for (int i = 0; i < self->outline.count; i++) {
        wits_tiled_point point = self->outline.items[i];
        self->outline.items[i] =
            (wits_tiled_point){offset.x + (at.x + point.x * turn.x - point.z * turn.z) / self->map->tile_size.x,
                               offset.z + (at.z + point.x * turn.z + point.z * turn.x) / self->map->tile_size.z};
    }
}

static bool has_area(const wits_tiled_point* points, int count) {
    wits_tiled_point way = {0};
    for (int i = 1; i < count; i++) {
        wits_tiled_point next = {points[i].x - points[0].x, points[i].z - points[0].z};
        if (fabs(way.x * next.z - way.z * next.x) > 1e-9) {
            return true;
        }
        way = fabs(next.x) + fabs(next.z) > fabs(way.x) + fabs(way.z) ? next : way;
    }
    return false;
}

// It runs past its ends by half its width, which closes the joints.
static void add_line(const object_reader* self, wits_tiled_point from, wits_tiled_point to) {
    double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.z - from.z) * (to.z - from.z));
    if (length > 0) {
        double x = (to.x - from.x) / length * HALF_LINE_WIDTH;
        double z = (to.z - from.z) / length * HALF_LINE_WIDTH;
        wits_tiled_point corners[] = {{from.x - x + z, from.z - z - x},
                                      {to.x + x + z, to.z + z - x},
                                      {to.x + x - z, to.z + z + x},
                                      {from.x - x - z, from.z - z + x}};
        wits_tiled_add_wall(self->map, self->node, corners, WITS_COUNT_OF(corners));
    }
}

static void add_outline(const object_reader* self) {
    const wits_tiled_point* points = self->outline.items;
    if (!is_a(self, "polyline") && has_area(points, self->outline.count)) {
        wits_tiled_add_wall(self->map, self->node, points, self->outline.count);
        return;
    }
    for (int i = 1; i < self->outline.count; i++) {
        add_line(self, points[i - 1], points[i]);
    }
}

void wits_tiled_read_objects(wits_tiled_map* map, const wits_tiled_layer* layer) {
    object_reader self = {.map = map};
    for (self.node = wits_tiled_first(layer->node, "object", "objects"); self.node.file;
         self.node = wits_tiled_next(self.node)) {
        self.model_root = follow(map, self.node, "template", "template");
        self.model = wits_tiled_part(self.model_root, "object");
        if (self.model_root.file && !self.model.file) {
            wits_tiled_fail(self.model_root, WITS_INVALID, "a template needs an 'object'");
        }
        self.outline.count = 0;
        trace_object(&self);
        place_outline(&self, layer->offset);
        add_outline(&self);
    }
    wits_release(&map->allocator, self.outline.items);
}
