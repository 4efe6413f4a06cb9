// One tile of a tileset: its picture, its collision shapes, and where they are drawn.
#include "load/tiled/tiled_map.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

// Tiled saves six digits, so a shape from 2.66667 that is 13.3333 wide would stop just short of the next tile.
#define SNAP_PIXELS 0.005

// A tile that takes more boxes than this to fill blocks the same ground, as walls and not as cells.
#define MAX_FILLING_BOXES 16

// In a collection of images each tile has a size of its own, which may be that of a part of its image.
static wits_tiled_point read_size(const wits_tiled_tile* tile) {
    wits_tiled_node node = wits_tiled_has(tile->tileset->node, "image") ? (wits_tiled_node){0} : tile->node;
    wits_tiled_node image = node.xml ? wits_tiled_part(node, "image") : node;
    double width = wits_tiled_number(image, node.xml ? "width" : "imagewidth", tile->tileset->tile_size.x);
    double height = wits_tiled_number(image, node.xml ? "height" : "imageheight", tile->tileset->tile_size.z);
    width = wits_tiled_number(node, "width", width);
    height = wits_tiled_number(node, "height", height);
    return (wits_tiled_point){fmax(width, 1), fmax(height, 1)};
}

static double snap(double pixels) {
    return fabs(pixels - round(pixels)) < SNAP_PIXELS ? round(pixels) : pixels;
}

static bool is_box(const wits_tiled_outline* outline) {
    const wits_tiled_point* p = outline->points.items;
    return !outline->is_open && outline->points.count == 4 && p[0].x != p[2].x && p[0].z != p[2].z &&
           ((p[0].z == p[1].z && p[1].x == p[2].x && p[2].z == p[3].z && p[3].x == p[0].x) ||
            (p[0].x == p[1].x && p[1].z == p[2].z && p[2].x == p[3].x && p[3].z == p[0].z));
}

// Points, text and shapes of no size are left out, so a tile with only those has no collider.
static void read_shape(wits_tiled_map* map, wits_tiled_tile* tile, wits_tiled_node node) {
    wits_tiled_object object = wits_tiled_read_object(map, node);
    wits_tiled_outline outline = {0};
    if (object.gid) {
        wits_tiled_fail(node, WITS_INVALID, "a collision shape cannot be a tile");
    }
    wits_tiled_trace_object(map, &object, &outline);
    wits_tiled_transform_outline(&object, &outline);
    wits_tiled_point* points = outline.points.items;
    bool has_size = false;
    for (int i = 0; i < outline.points.count; i++) {
        points[i] = (wits_tiled_point){snap(points[i].x), snap(points[i].z)};
        has_size |= points[i].x != points[0].x || points[i].z != points[0].z;
    }
    if (!has_size || !WITS_PUSH(&map->allocator, tile->shapes, (wits_tiled_shape){outline, is_box(&outline)})) {
        wits_release(&map->allocator, points);
        if (has_size) {
            wits_fail_memory(&map->error);
        }
    }
}

static bool stays_in_picture(const wits_tiled_tile* tile, const wits_tiled_outline* outline) {
    bool stays = true;
    for (int i = 0; i < outline->points.count; i++) {
        wits_tiled_point point = outline->points.items[i];
        stays &= point.x >= 0 && point.z >= 0 && point.x <= tile->size.x && point.z <= tile->size.z;
    }
    return stays;
}

// Whether the spot just right of and below a point is outside the picture, or in one of the boxes.
static bool is_covered(const wits_tiled_tile* tile, const wits_tiled_box* boxes, int count, wits_tiled_point point) {
    bool is_inside = point.x >= tile->size.x || point.z >= tile->size.z;
    for (const wits_tiled_box* box = boxes; box < boxes + count; box++) {
        is_inside |= point.x >= box->low.x && point.x < box->high.x && point.z >= box->low.z && point.z < box->high.z;
    }
    return is_inside;
}

// Whether the shapes stay in the picture and their boxes cover it. A gap would have a top left corner, where the right
// side of a box or the picture's left meets the bottom of a box or the picture's top.
static bool shapes_fill_picture(const wits_tiled_tile* tile) {
    wits_tiled_box boxes[MAX_FILLING_BOXES + 1] = {0}; // The first is empty, and stands for the picture's left and top.
    int count = 1;
    bool is_filled = true;
    for (int i = 0; i < tile->shapes.count; i++) {
        const wits_tiled_shape* shape = &tile->shapes.items[i];
        is_filled &= stays_in_picture(tile, &shape->outline);
        if (shape->is_box && count < WITS_COUNT_OF(boxes)) {
            boxes[count++] = wits_tiled_box_between(shape->outline.points.items[0], shape->outline.points.items[2]);
        }
    }
    for (int i = 0; is_filled && i < count * count; i++) {
        is_filled =
            is_covered(tile, boxes, count, (wits_tiled_point){boxes[i / count].high.x, boxes[i % count].high.z});
    }
    return is_filled;
}

void wits_tiled_read_tile(wits_tiled_map* map, wits_tiled_tile* tile) {
    tile->size = read_size(tile);
    for (wits_tiled_node node = wits_tiled_first(wits_tiled_part(tile->node, "objectgroup"), "object", "objects");
         node.file; node = wits_tiled_next(node)) {
        read_shape(map, tile, node);
    }
    tile->has_collider = tile->shapes.count > 0;
    wits_tiled_node grid = tile->has_collider ? wits_tiled_part(tile->tileset->node, "grid") : (wits_tiled_node){0};
    if (strcmp(wits_tiled_text(grid, "orientation"), "isometric") == 0) {
        wits_tiled_fail(grid, WITS_INVALID, "the collision shapes of this tileset are isometric, and cannot be read");
    }
    for (bool is_whole = shapes_fill_picture(tile); is_whole && tile->shapes.count > 0;) {
        wits_release(&map->allocator, tile->shapes.items[--tile->shapes.count].outline.points.items);
    }
}

// The size of the picture, which is centred in its frame.
static wits_tiled_point drawn_size(const wits_tiled_sprite* sprite) {
    wits_tiled_point natural = sprite->tile->size;
    wits_tiled_point frame = sprite->size;
    return !sprite->tile->tileset->keeps_aspect        ? frame
           : frame.x * natural.z < frame.z * natural.x ? (wits_tiled_point){frame.x, natural.z * frame.x / natural.x}
                                                       : (wits_tiled_point){natural.x * frame.z / natural.z, frame.z};
}

// Each product comes before its division, so that the edges of a picture land exactly on those of its frame.
wits_tiled_point wits_tiled_sprite_point(const wits_tiled_sprite* sprite, wits_tiled_point point) {
    wits_tiled_point natural = sprite->tile->size;
    wits_tiled_point drawn = drawn_size(sprite);
    wits_tiled_point frame = sprite->size;
    point.x = point.x * drawn.x / natural.x + (frame.x - drawn.x) / 2;
    point.z = point.z * drawn.z / natural.z + (frame.z - drawn.z) / 2;
    if (sprite->gid & WITS_TILED_FLIP_DIAGONAL) {
        point = (wits_tiled_point){point.z, point.x};
        frame = (wits_tiled_point){frame.z, frame.x};
    }
    point.x = sprite->gid & WITS_TILED_FLIP_HORIZONTAL ? frame.x - point.x : point.x;
    point.z = sprite->gid & WITS_TILED_FLIP_VERTICAL ? frame.z - point.z : point.z;
    // A turned frame keeps its bottom left corner. The drawing offset is scaled with the picture, but never flipped.
    wits_tiled_point offset = sprite->tile->tileset->offset;
    return (wits_tiled_point){point.x + offset.x * drawn.x / natural.x,
                              point.z + (sprite->size.z - frame.z) + offset.z * drawn.z / natural.z};
}

wits_tiled_box wits_tiled_sprite_box(const wits_tiled_sprite* sprite) {
    wits_tiled_sprite unmirrored = {sprite->tile, sprite->gid & WITS_TILED_FLIP_DIAGONAL, sprite->size};
    return (wits_tiled_box){wits_tiled_sprite_point(&unmirrored, (wits_tiled_point){0}),
                            wits_tiled_sprite_point(&unmirrored, sprite->tile->size)};
}

void wits_tiled_draw_shape(wits_tiled_map* map, const wits_tiled_sprite* sprite, const wits_tiled_shape* shape) {
    wits_tiled_set_outline(map, shape->outline.points.items, shape->outline.points.count, shape->outline.is_open);
    for (int i = 0; i < map->outline.points.count; i++) {
        map->outline.points.items[i] = wits_tiled_sprite_point(sprite, map->outline.points.items[i]);
    }
}
