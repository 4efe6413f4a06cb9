// The layers of a Tiled map, and which of them block.
#include "load/tiled/tiled_map.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

// -1 for what is not a layer.
static int kind_of_layer(wits_tiled_node node) {
    static const char* const elements[] = {"layer", "objectgroup", "group", "imagelayer"};
    static const char* const types[] = {"tilelayer", "objectgroup", "group", "imagelayer"};
    const char* name = node.xml ? node.xml->name : wits_tiled_text(node, "type");
    for (int kind = 0; kind < WITS_COUNT_OF(types); kind++) {
        if (strcmp(name, (node.xml ? elements : types)[kind]) == 0) {
            return kind;
        }
    }
    if (node.json) {
        wits_tiled_fail(node, WITS_INVALID, "a layer's 'type' must be tilelayer, objectgroup, group or imagelayer");
    }
    return -1;
}

static void list_layers(wits_tiled_map* map, wits_tiled_node parent, int group, wits_tiled_point offset) {
    for (wits_tiled_node node = wits_tiled_first(parent, NULL, "layers"); node.file; node = wits_tiled_next(node)) {
        int kind = kind_of_layer(node);
        if (kind < 0) {
            continue;
        }
        wits_tiled_layer layer = {node, (wits_tiled_layer_kind)kind, wits_tiled_text(node, "name"), group,
                                  .offset = offset};
        // Early versions of Tiled moved a layer by whole tiles, with x and y.
        layer.offset.x += wits_tiled_number(node, "x", 0) + wits_tiled_number(node, "offsetx", 0) / map->tile_size.x;
        layer.offset.z += wits_tiled_number(node, "y", 0) + wits_tiled_number(node, "offsety", 0) / map->tile_size.z;
        if (!WITS_PUSH(&map->allocator, map->layers, layer)) {
            wits_fail_memory(&map->error);
        } else if (kind == WITS_TILED_GROUP) {
            list_layers(map, node, map->layers.count - 1, layer.offset);
        }
    }
}

// Whether a name is the layer's own, or that with its groups before it, as in "House/Walls".
static bool is_called(const wits_tiled_map* map, const wits_tiled_layer* layer, const char* name, size_t length) {
    size_t own = strlen(layer->name);
    if (own > length || memcmp(name + length - own, layer->name, own) != 0) {
        return false;
    }
    return own == length || (layer->group >= 0 && name[length - own - 1] == '/' &&
                             is_called(map, &map->layers.items[layer->group], name, length - own - 1));
}

// Adds the names that could be given to the message of an error.
static void offer_layers(wits_tiled_map* map) {
    static const char* const kinds[] = {"tiles", "objects", "group"};
    char list[sizeof map->error.message] = "";
    for (int i = 0; i < map->layers.count; i++) {
        const wits_tiled_layer* layer = &map->layers.items[i];
        size_t used = strlen(list);
        if (layer->kind != WITS_TILED_IMAGE) {
            snprintf(list + used, sizeof list - used, "%s'%s' (%s)", used ? ", " : "", layer->name, kinds[layer->kind]);
        }
    }
    wits_error cause = map->error;
    wits_fail_at(&map->error, cause.status, (wits_source){cause.file, cause.line, cause.column}, "%s%s The map has %s",
                 cause.message, cause.message[strlen(cause.message) - 1] == '?' ? "" : ".",
                 list[0] ? list : "no tile or object layers");
}

static void mark_solid(wits_tiled_map* map, const char* name, int entry) {
    wits_guess guess = {.wrong = name, .length = strlen(name)};
    const wits_tiled_layer* image = NULL;
    bool is_found = false;
    for (int i = 0; i < map->layers.count; i++) {
        wits_tiled_layer* layer = &map->layers.items[i];
        bool is_named = is_called(map, layer, name, guess.length);
        if (layer->kind == WITS_TILED_IMAGE) {
            image = is_named ? layer : image;
            continue;
        }
        layer->is_solid |= is_named;
        layer->entry = is_named ? (uint8_t)entry : layer->entry;
        is_found |= is_named;
        wits_guess_offer(&guess, layer->name);
    }
    if (is_found) {
        return;
    }
    if (image) {
        wits_tiled_fail(image->node, WITS_INVALID, "'%s' is an image layer, which cannot be solid", name);
    } else {
        wits_source source = map->root.xml ? map->root.xml->source : (wits_source){.file = map->root.file->path};
        wits_fail_unknown(&map->error, source, "layer", &guess);
    }
    offer_layers(map);
}

void wits_tiled_ask_for_layers(wits_tiled_map* map) {
    wits_tiled_fail(map->root, WITS_INVALID,
                    "no tile is marked solid, so name the layers that block, with --solid LAYER or a scene's 'solid'");
    offer_layers(map);
}

void wits_tiled_read_layers(wits_tiled_map* map, const char* const* solid, int solid_count,
                            const wits_level_options* options) {
    list_layers(map, map->root, -1, (wits_tiled_point){0});
    for (int i = 0; solid && !map->error.status && i < solid_count; i++) {
        mark_solid(map, solid[i] ? solid[i] : "", 0);
    }
    if (!map->error.status && options->legend_count > WITS_TILED_MAX_LEGEND) {
        wits_fail(&map->error, WITS_TOO_LARGE, "a legend may name %d layers", WITS_TILED_MAX_LEGEND);
    }
    for (int i = 0; !map->error.status && i < options->legend_count; i++) {
        mark_solid(map, options->legend[i].name, i + 1);
    }
    for (int i = 0; i < map->layers.count; i++) {
        wits_tiled_layer* layer = &map->layers.items[i];
        layer->is_solid |= layer->group >= 0 && map->layers.items[layer->group].is_solid;
        layer->entry = layer->entry || layer->group < 0 ? layer->entry : map->layers.items[layer->group].entry;
    }
}
