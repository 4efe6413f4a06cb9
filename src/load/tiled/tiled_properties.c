// The properties by which games say that a tile or an object blocks.
#include "load/tiled/tiled_tileset.h"

#include <string.h>
#include <strings.h>

static bool is_mark_name(const char* name) {
    return strcasecmp(name, "collides") == 0 || strcasecmp(name, "collision") == 0 || strcasecmp(name, "solid") == 0;
}

// Text counts too, since properties had no types before Tiled 0.16, and text is still the type that a new one gets.
static wits_tiled_mark mark_of_text(const char* text) {
    return !text                                                      ? WITS_TILED_UNMARKED
           : strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0  ? WITS_TILED_BLOCKING
           : strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0 ? WITS_TILED_PASSABLE
                                                                      : WITS_TILED_UNMARKED;
}

static wits_tiled_mark mark_of_json(const json_t* value) {
    if (json_is_number(value)) {
        return json_number_value(value) == 1   ? WITS_TILED_BLOCKING
               : json_number_value(value) == 0 ? WITS_TILED_PASSABLE
                                               : WITS_TILED_UNMARKED;
    }
    return json_is_true(value)    ? WITS_TILED_BLOCKING
           : json_is_false(value) ? WITS_TILED_PASSABLE
                                  : mark_of_text(json_string_value(value));
}

static wits_tiled_mark mark_of_property(wits_tiled_node property) {
    const char* name = wits_tiled_text(property, "name");
    if (!is_mark_name(name)) {
        return WITS_TILED_UNMARKED;
    }
    wits_tiled_mark mark = property.xml ? mark_of_text(wits_tiled_text(property, "value"))
                                        : mark_of_json(json_object_get(property.json, "value"));
    if (!mark && strcmp(wits_tiled_text(property, "type"), "bool") == 0) {
        wits_tiled_fail(property, WITS_INVALID, "the bool property '%s' must be true or false", name);
    }
    return mark;
}

wits_tiled_mark wits_tiled_read_keyed_mark(const json_t* properties) {
    wits_tiled_mark mark = WITS_TILED_UNMARKED;
    for (void* at = json_object_iter((json_t*)properties); at; at = json_object_iter_next((json_t*)properties, at)) {
        wits_tiled_mark own = mark_of_json(json_object_iter_value(at));
        mark = own > mark && is_mark_name(json_object_iter_key(at)) ? own : mark;
    }
    return mark;
}

wits_tiled_mark wits_tiled_read_mark(wits_tiled_node node) {
    wits_tiled_node part = wits_tiled_part(node, "properties");
    if (part.json) {
        return wits_tiled_read_keyed_mark(part.json);
    }
    wits_tiled_mark mark = WITS_TILED_UNMARKED;
    for (wits_tiled_node property = wits_tiled_first(node.xml ? part : node, "property", "properties"); property.file;
         property = wits_tiled_next(property)) {
        wits_tiled_mark own = mark_of_property(property);
        mark = own > mark ? own : mark;
    }
    return mark;
}

bool wits_tiled_tile_blocks(const wits_tiled_tile* tile, wits_tiled_mark mark, bool is_in_solid_layer) {
    return mark ? mark == WITS_TILED_BLOCKING : tile->has_collider || (is_in_solid_layer && !tile->tileset->has_marks);
}
