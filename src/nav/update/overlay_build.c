// Groups the base polygons that fixtures touch into connected sets, and cuts each set by its fixtures.
#include "nav/update/overlay_build.h"

#include "nav/build/tile_store.h"
#include "nav/level/level.h"
#include "nav/polygon.h"
#include "nav/update/overlay_cut.h"

enum {
    TOUCHED = -1 // In place of a set.
};

typedef struct tile_cutter {
    wits_level* level;
    wits_overlay_builder* builder;
    wits_mesh* mesh;
    int tile;
    wits_span base; // Its polygons.
    float default_unit_cost;
    int set_count;
    int shape; // That is being laid on them.
} tile_cutter;

static bool find_shapes(const tile_cutter* self) {
    const wits_fixtures* fixtures = &self->level->fixtures;
    wits_sorter* shapes = &self->builder->shapes;
    wits_lattice_box near = wits_reach_of_change(self->mesh, wits_tile_box(self->mesh->eroded, self->tile));
    shapes->list.count = 0;
    for (int slot = 0; slot < fixtures->slots.generations.count; slot++) {
        if (wits_lattice_boxes_touch(fixtures->boxes.items[slot], near) &&
            !WITS_PUSH(&self->level->allocator, shapes->list,
                       (wits_keyed){fixtures->by_slot.items[slot].serial, slot})) {
            return false;
        }
    }
    return wits_sort(shapes, &self->level->allocator);
}

// Until the sets are numbered, a polygon's entry names the last shape that touched it.
static bool note_touch(void* context, int polygon) {
    const tile_cutter* self = context;
    int shape = self->shape;
    int* set = &self->builder->sets.items[polygon - self->base.first];
    bool is_noted = *set == TOUCHED - 1 - shape;
    *set = TOUCHED - 1 - shape;
    return is_noted ||
           WITS_PUSH(&self->level->allocator, self->builder->touches.list, (wits_keyed){(uint64_t)polygon, shape});
}

static bool flood_set(const tile_cutter* self, int seed, int number) {
    wits_overlay_builder* builder = self->builder;
    int* sets = builder->sets.items;
    int* pending = builder->pending.items;
    sets[seed - self->base.first] = number;
    pending[0] = seed;
    bool has_room = true;
    for (int count = 1; has_room && count > 0;) {
        int polygon = pending[--count];
        wits_polygon shape = self->mesh->polygons.items[polygon];
        has_room = WITS_PUSH(&self->level->allocator, builder->members.list,
                             (wits_keyed){(uint64_t)number << 32 | (uint64_t)polygon, polygon});
        for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
            int next = wits_base_edge(self->mesh, self->tile, edge).neighbour;
            if (wits_span_holds(self->base, next) && sets[next - self->base.first] < 0) {
                sets[next - self->base.first] = number;
                pending[count++] = next;
            }
        }
    }
    return has_room;
}

// With `takes_all`, each set is a whole component of the tile, and has no rim.
static bool find_sets(tile_cutter* self, bool takes_all) {
    const wits_allocator* allocator = &self->level->allocator;
    wits_overlay_builder* builder = self->builder;
    bool has_room = WITS_RESERVE(allocator, builder->sets, self->base.count + 1) &&
                    WITS_RESERVE(allocator, builder->pending, self->base.count);
    if (has_room) {
        memset(builder->sets.items, takes_all ? TOUCHED : 0, (size_t)self->base.count * sizeof(int));
    }
    builder->members.list.count = builder->touches.list.count = 0;
    for (self->shape = 0; has_room && self->shape < builder->shapes.list.count; self->shape++) {
        wits_lattice_box reach = wits_reach_of_shape(self->mesh, builder->shapes.list.items[self->shape].value);
        has_room = wits_visit_base_polygons(self->mesh, self->tile, reach, note_touch, self);
    }
    self->set_count = 0;
    for (int i = 0; has_room && i < self->base.count; i++) {
        has_room = builder->sets.items[i] >= 0 || flood_set(self, self->base.first + i, ++self->set_count);
    }
    for (int i = 0; has_room && i < builder->touches.list.count; i++) {
        wits_keyed* touch = &builder->touches.list.items[i];
        touch->key = (uint64_t)builder->sets.items[(int)touch->key - self->base.first] << 32 | (uint64_t)touch->value;
    }
    return has_room && wits_sort(&builder->members, allocator) && wits_sort(&builder->touches, allocator);
}

static bool list_shapes_of_set(const tile_cutter* self, int set) {
    const wits_sorter* touches = &self->builder->touches;
    wits_tile_builder* tile_builder = &self->level->tile_builder;
    tile_builder->shapes.count = 0;
    int first = wits_sorted_place(touches, (uint64_t)set << 32);
    bool has_room = true;
    for (int i = first; has_room && i < touches->list.count && touches->list.items[i].key >> 32 == (uint64_t)set; i++) {
        has_room = (i > first && touches->list.items[i].key == touches->list.items[i - 1].key) ||
                   WITS_PUSH(&self->level->allocator, tile_builder->shapes,
                             self->builder->shapes.list.items[touches->list.items[i].value].value);
    }
    return has_room;
}

static bool is_touched_by_change(const tile_cutter* self, const wits_overlay* overlay) {
    const wits_fixtures* fixtures = &self->level->fixtures;
    wits_lattice_box near = wits_reach_of_change(self->mesh, overlay->hidden_box);
    bool is_touched = false;
    for (int i = 0; !is_touched && i < fixtures->pending.count; i++) {
        wits_lattice_box box = fixtures->pending.items[i];
        for (int k = 0; !is_touched && wits_lattice_boxes_touch(box, near) && k < overlay->hidden.count; k++) {
            is_touched =
                wits_polygon_touches_box(self->mesh, overlay->hidden.items[k], wits_reach_of_change(self->mesh, box));
        }
    }
    return is_touched;
}

// The tile's present overlay that hides just these polygons, if that needs no change. Otherwise NULL.
static wits_overlay* find_unchanged(const tile_cutter* self, const wits_keyed* members, int count) {
    const wits_overlays* present = &self->mesh->tiles[self->tile].overlays;
    int place = 0;
    WITS_BISECT(place, present->count, i, present->items[i].hidden.items[0] < members[0].value);
    bool is_same = place < present->count && present->items[place].hidden.count == count;
    for (int i = 0; is_same && i < count; i++) {
        is_same = present->items[place].hidden.items[i] == members[i].value;
    }
    return is_same && !is_touched_by_change(self, &present->items[place]) ? &present->items[place] : NULL;
}

static wits_status build_set(const tile_cutter* self, const wits_keyed* members, int count, wits_overlays* overlays) {
    const wits_allocator* allocator = &self->level->allocator;
    if (!list_shapes_of_set(self, (int)(members[0].key >> 32)) ||
        !WITS_RESERVE_EXACTLY(allocator, *overlays, self->set_count)) {
        return WITS_NO_MEMORY;
    }
    if (self->level->tile_builder.shapes.count == 0 && self->default_unit_cost > 0) {
        return WITS_OK;
    }
    wits_overlay* overlay = &overlays->items[overlays->count++];
    wits_overlay* unchanged = find_unchanged(self, members, count);
    if (unchanged) {
        unchanged->is_kept = true;
        *overlay = *unchanged;
        return WITS_OK;
    }
    *overlay = (wits_overlay){0};
    if (!WITS_RESERVE_EXACTLY(allocator, overlay->hidden, count)) {
        return WITS_NO_MEMORY;
    }
    for (; overlay->hidden.count < count; overlay->hidden.count++) {
        overlay->hidden.items[overlay->hidden.count] = members[overlay->hidden.count].value;
    }
    return wits_cut_overlay(self->level, self->mesh, self->tile, overlay);
}

static wits_status build_sets(tile_cutter* self, bool takes_all, wits_overlays* overlays) {
    wits_status status = find_sets(self, takes_all) ? WITS_OK : WITS_NO_MEMORY;
    const wits_keyed* members = self->builder->members.list.items;
    int count = self->builder->members.list.count;
    for (int first = 0, end = 0; !status && first < count; first = end) {
        while (end < count && members[end].key >> 32 == members[first].key >> 32) {
            end++;
        }
        status = build_set(self, members + first, end - first, overlays);
    }
    return status;
}

static bool keep_base_edges(const tile_cutter* self) {
    wits_tile* tile = &self->mesh->tiles[self->tile];
    if (!tile->base_edges && WITS_RESIZE(&self->level->allocator, tile->base_edges, tile->base.edges.count)) {
        memcpy(tile->base_edges, self->mesh->edges.items + tile->base.edges.first,
               (size_t)tile->base.edges.count * sizeof(wits_edge));
    }
    return tile->base_edges != NULL;
}

static bool build_flat_overlays(tile_cutter* self, wits_overlays* overlays) {
    wits_status status =
        keep_base_edges(self) ? build_sets(self, self->default_unit_cost == 0, overlays) : WITS_NO_MEMORY;
    if (status == WITS_INVALID) {
        wits_drop_overlays(self->mesh, overlays);
        wits_keep_no_overlays(&self->mesh->tiles[self->tile].overlays);
        status = build_sets(self, true, overlays);
    }
    return status == WITS_OK;
}

static bool build_baked_overlay(const tile_cutter* self, wits_overlays* overlays) {
    const wits_allocator* allocator = &self->level->allocator;
    const wits_sorter* shapes = &self->builder->shapes;
    wits_tile_builder* tile_builder = &self->level->tile_builder;
    if (!WITS_RESERVE(allocator, tile_builder->shapes, shapes->list.count) ||
        !WITS_RESERVE_EXACTLY(allocator, *overlays, 1)) {
        return false;
    }
    tile_builder->outline.count = 0;
    tile_builder->shapes.count = shapes->list.count;
    for (int i = 0; i < shapes->list.count; i++) {
        tile_builder->shapes.items[i] = shapes->list.items[i].value;
    }
    wits_overlay* overlay = &overlays->items[overlays->count++];
    overlay->cut_box = wits_tile_box(self->mesh->eroded, self->tile);
    if (!WITS_RESERVE_EXACTLY(allocator, overlay->hidden, self->base.count)) {
        return false;
    }
    for (; overlay->hidden.count < self->base.count; overlay->hidden.count++) {
        overlay->hidden.items[overlay->hidden.count] = self->base.first + overlay->hidden.count;
    }
    return wits_build_patch(tile_builder, self->mesh, self->tile, self->default_unit_cost) &&
           wits_store_patch(self->mesh, tile_builder, &overlay->patch) &&
           wits_rank_patch(self->mesh, &overlay->patch, NULL, 0);
}

bool wits_build_overlays(wits_level* level, wits_mesh* mesh, int tile, wits_overlays* overlays) {
    tile_cutter self = {level,
                        &level->overlay_builder,
                        mesh,
                        tile,
                        wits_base_patch(mesh, tile)->polygons,
                        wits_area_unit_cost(&mesh->rules, 0, 1),
                        0,
                        0};
    if (!find_shapes(&self)) {
        return false;
    }
    if (self.builder->shapes.list.count == 0 && self.default_unit_cost > 0) {
        return true;
    }
    return mesh->terrain ? build_baked_overlay(&self, overlays)
                         : self.base.count == 0 || build_flat_overlays(&self, overlays);
}

void wits_overlay_builder_release(wits_overlay_builder* builder, const wits_allocator* allocator) {
    wits_sorter_release(&builder->shapes, allocator);
    wits_sorter_release(&builder->members, allocator);
    wits_sorter_release(&builder->touches, allocator);
    wits_release(allocator, builder->sets.items);
    wits_release(allocator, builder->pending.items);
    wits_release(allocator, builder->sources.items);
}
