// The objects of a Tiled map's layers as walls.
#include "load/tiled/tiled_map.h"

// Takes the map's outline from the object's own pixels to tiles.
static void add_transformed(wits_tiled_map* map, const wits_tiled_layer* layer, const wits_tiled_object* object) {
    wits_tiled_transform_outline(object, &map->outline);
    for (int i = 0; i < map->outline.points.count; i++) {
        wits_tiled_point* point = &map->outline.points.items[i];
        *point = (wits_tiled_point){layer->offset.x + point->x / map->tile_size.x,
                                    layer->offset.z + point->z / map->tile_size.z};
    }
    wits_tiled_add_outline(map, object->node);
    map->has_blocker |= map->outline.points.count > 0;
}

// Takes the map's outline from the sprite's frame to the object's own pixels, which start at its anchor.
static void anchor_outline(wits_tiled_map* map, const wits_tiled_sprite* sprite) {
    wits_tiled_point anchor = sprite->tile->tileset->anchor;
    for (int i = 0; i < map->outline.points.count; i++) {
        map->outline.points.items[i].x -= anchor.x * sprite->size.x;
        map->outline.points.items[i].z -= anchor.z * sprite->size.z;
    }
}

static void add_tile_object(wits_tiled_map* map, const wits_tiled_layer* layer, const wits_tiled_object* object,
                            const wits_tiled_tile* tile) {
    wits_tiled_point size = wits_tiled_object_size(object);
    wits_tiled_sprite sprite = {
        tile, object->gid, {size.x != 0 ? size.x : tile->size.x, size.z != 0 ? size.z : tile->size.z}};
    if (tile->shapes.count == 0) {
        wits_tiled_box box = wits_tiled_sprite_box(&sprite);
        wits_tiled_point corners[] = WITS_TILED_CORNERS(box);
        wits_tiled_set_outline(map, corners, WITS_COUNT_OF(corners), false);
        anchor_outline(map, &sprite);
        add_transformed(map, layer, object);
    }
    for (int i = 0; !map->error.status && i < tile->shapes.count; i++) {
        wits_tiled_draw_shape(map, &sprite, &tile->shapes.items[i]);
        anchor_outline(map, &sprite);
        add_transformed(map, layer, object);
        map->has_part_tiles = true;
    }
}

// As in Tiled, an object's property overrides its template's, and both override its tile's.
static void add_object(wits_tiled_map* map, const wits_tiled_layer* layer, const wits_tiled_object* object) {
    wits_tiled_mark mark = wits_tiled_read_mark(object->node);
    mark = mark ? mark : wits_tiled_read_mark(object->template_object);
    if (mark == WITS_TILED_PASSABLE) {
        return;
    }
    if (object->gid) {
        const wits_tiled_tile* tile = wits_tiled_find_tile(map, object->gids, object->gid);
        if (tile && wits_tiled_tile_blocks(tile, mark ? mark : tile->mark, layer->is_solid)) {
            add_tile_object(map, layer, object, tile);
        }
    } else if (mark || layer->is_solid) {
        wits_tiled_trace_object(map, object, &map->outline);
        add_transformed(map, layer, object);
    }
}

void wits_tiled_read_objects(wits_tiled_map* map, const wits_tiled_layer* layer) {
    map->entry = layer->entry;
    for (wits_tiled_node node = wits_tiled_first(layer->node, "object", "objects"); node.file;
         node = wits_tiled_next(node)) {
        wits_tiled_object object = wits_tiled_read_object(map, node);
        add_object(map, layer, &object);
    }
}
