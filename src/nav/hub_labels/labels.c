// Labels each cell. A tree reaches a cell if it reaches a corner that sees into the cell, and a taut path can continue
// from the corner in that direction.
#include "nav/hub_labels/builder.h"

#include "nav/hub_labels/cell.h"

enum {
    STEPS_PER_CELL_EDGE = 30,
    STEPS_PER_BOUND = 3,
    STEPS_PER_VIA = 60
};

typedef struct found_via {
    wits_via via;
    double least;
    int tree;
} found_via;

// No point of a cell is farther than `most` from a hub.
typedef struct hub_bound {
    double most;
    int cell;
    bool is_final;
} hub_bound;

typedef struct labeller {
    wits_index_builder* builder;
    int* hub_numbers; // For each corner, its place in the pages.
    int* first_visible_parts;
    wits_visible_part* visible_parts; // By polygon.
    int cell_number;                  // The fields below are about this cell.
    wits_cell_outline cell;
    WITS_ARRAY(found_via) found;
    hub_bound* bounds; // For each corner.
} labeller;

static uint64_t interleave(uint32_t x, uint32_t z) {
    uint64_t bits = 0;
    for (int i = 0; i < 26; i++) {
        bits |= (uint64_t)((x >> i & 1) | (z >> i & 1) << 1) << 2 * i;
    }
    return bits;
}

// A cell needs fewer pages if nearby hubs of similar rank have nearby numbers.
static bool number_hubs(labeller* self) {
    wits_index_builder* builder = self->builder;
    const wits_index* index = builder->index;
    builder->sorter.list.count = 0;
    for (int i = 0; i < index->corners.count; i++) {
        uint64_t tier = 0;
        for (int rank = (builder->info[i].rank - 1) / 64; rank > 0; rank /= 8) {
            tier++;
        }
        wits_lattice_point point = wits_to_lattice(index->corners.items[i].point, index->mesh->step);
        uint64_t place = interleave((uint32_t)(point.x + WITS_LATTICE_LIMIT), (uint32_t)(point.z + WITS_LATTICE_LIMIT));
        if (!WITS_PUSH(builder->allocator, builder->sorter.list, (wits_keyed){tier << 52 | place, i})) {
            return false;
        }
    }
    if (!wits_sort(&builder->sorter, builder->allocator)) {
        return false;
    }
    for (int i = 0; i < index->corners.count; i++) {
        self->hub_numbers[builder->sorter.list.items[i].value] = i;
    }
    return true;
}

static void sort_visible_parts(labeller* self) {
    const wits_index_builder* builder = self->builder;
    for (int i = 0; i < builder->visible_parts.count; i++) {
        self->first_visible_parts[builder->visible_parts.items[i].polygon]++;
    }
    for (int i = 0; i < builder->index->mesh->base_count; i++) {
        self->first_visible_parts[i + 1] += self->first_visible_parts[i];
    }
    for (int i = 0; i < builder->visible_parts.count; i++) {
        self->visible_parts[--self->first_visible_parts[builder->visible_parts.items[i].polygon]] =
            builder->visible_parts.items[i];
    }
}

static bool find_vias(labeller* self, wits_visible_part visible_part) {
    wits_index_builder* builder = self->builder;
    const wits_corner_info* info = &builder->info[visible_part.corner];
    wits_cell_sight sight;
    if (!wits_spend_steps(builder, (int64_t)STEPS_PER_CELL_EDGE * self->cell.points.count) ||
        !wits_see_cell(&self->cell, builder->index->corners.items[visible_part.corner].point, visible_part.arc,
                       &sight)) {
        return builder->steps_left >= 0;
    }
    for (int i = 0; i < info->corner_labels.count; i++) {
        wits_corner_label corner_label = info->corner_labels.items[i];
        hub_bound* bound = &self->bounds[corner_label.tree >> 1];
        if (bound->cell != self->cell_number || corner_label.length + sight.most < bound->most) {
            *bound = (hub_bound){corner_label.length + sight.most, self->cell_number, false};
        }
        if (wits_arcs_touch(sight.arc, corner_label.onward) && wits_arcs_touch(visible_part.arc, corner_label.onward)) {
            found_via found = {{corner_label.node, wits_arc_within(visible_part.arc, corner_label.onward)},
                               corner_label.length + sight.least,
                               corner_label.tree};
            if (!WITS_PUSH(builder->allocator, self->found, found)) {
                return false;
            }
        }
    }
    return wits_spend_steps(builder, (int64_t)STEPS_PER_BOUND * info->corner_labels.count);
}

// An upper bound on the distance from the hub to any point of the cell, through the hub's own hubs.
static double most_from_hub(labeller* self, int hub) {
    hub_bound* bound = &self->bounds[hub];
    const wits_corner_info* info = &self->builder->info[hub];
    for (int i = 0; !bound->is_final && i < info->corner_labels.count; i++) {
        hub_bound higher = self->bounds[info->corner_labels.items[i].tree >> 1];
        double most = higher.most + info->corner_labels.items[i].length;
        bound->most = higher.cell == self->cell_number && most < bound->most ? most : bound->most;
        self->builder->steps_left -= STEPS_PER_BOUND;
    }
    bound->is_final = true;
    return bound->most;
}

// A taut path may still go the long way round an obstacle. Drops the vias that surely do, and sorts the rest by tree.
static bool sort_useful_vias(labeller* self) {
    wits_index_builder* builder = self->builder;
    builder->sorter.list.count = 0;
    for (int i = 0; i < self->found.count; i++) {
        int tree = self->found.items[i].tree;
        wits_keyed keyed = {(uint64_t)(2 * self->hub_numbers[tree >> 1] + (tree & 1)), i};
        if (self->found.items[i].least <= most_from_hub(self, tree >> 1) &&
            !WITS_PUSH(builder->allocator, builder->sorter.list, keyed)) {
            return false;
        }
    }
    return wits_spend_steps(builder, (int64_t)STEPS_PER_VIA * self->found.count) &&
           wits_sort(&builder->sorter, builder->allocator);
}

// The cell's page for a tree, or NULL if there is no memory.
static wits_label_page* page_for(labeller* self, uint64_t tree) {
    wits_index* index = self->builder->index;
    const wits_allocator* allocator = self->builder->allocator;
    uint16_t number = (uint16_t)(tree / 64);
    int count = index->pages.count;
    bool is_open = count > index->first_pages[self->cell_number] && index->page_numbers.items[count - 1] == number;
    if (!is_open &&
        (!WITS_PUSH(allocator, index->page_numbers, number) ||
         !WITS_PUSH(allocator, index->pages, (wits_label_page){0, index->labels.count, index->vias.count}))) {
        return NULL;
    }
    return &index->pages.items[index->pages.count - 1];
}

static bool add_label(labeller* self, const wits_keyed* vias, int count) {
    wits_index_builder* builder = self->builder;
    wits_index* index = builder->index;
    wits_label_page* page = page_for(self, vias->key);
    if (!page || !WITS_RESERVE(builder->allocator, index->vias, (int64_t)index->vias.count + count)) {
        return false;
    }
    page->trees |= (uint64_t)1 << vias->key % 64;
    wits_label label = {(uint16_t)index->vias.count, UINT16_MAX};
    for (int i = 0; i < count; i++) {
        found_via found = self->found.items[vias[i].value];
        double units = found.least / index->unit * (1 - 0x1p-30);
        label.least = (uint16_t)(units < label.least ? units : label.least);
        index->vias.items[index->vias.count++] = found.via;
    }
    builder->is_too_large = index->vias.count - page->first_via > UINT16_MAX;
    return !builder->is_too_large && WITS_PUSH(builder->allocator, index->labels, label);
}

static bool label_cell(labeller* self, int polygon) {
    wits_index_builder* builder = self->builder;
    self->found.count = 0;
    bool is_going = true;
    for (int i = self->first_visible_parts[polygon]; is_going && i < self->first_visible_parts[polygon + 1]; i++) {
        is_going = find_vias(self, self->visible_parts[i]);
    }
    is_going = is_going && sort_useful_vias(self);
    const wits_keyed* sorted = builder->sorter.list.items;
    for (int first = 0, end = 0; is_going && first < builder->sorter.list.count; first = end) {
        while (end < builder->sorter.list.count && sorted[end].key == sorted[first].key) {
            end++;
        }
        is_going = add_label(self, &sorted[first], end - first);
    }
    return is_going;
}

static bool label_polygon(labeller* self, int polygon) {
    wits_index* index = self->builder->index;
    wits_cell_grid grid = index->grids[polygon];
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        self->cell_number = grid.first_cell + i;
        if (!wits_outline_cell(&self->cell, self->builder->allocator, index, polygon, i) ||
            (self->cell.points.count > 0 && !label_cell(self, polygon))) {
            return false;
        }
        index->first_pages[self->cell_number + 1] = index->pages.count;
    }
    return true;
}

bool wits_index_label_polygons(wits_index_builder* builder) {
    const wits_allocator* allocator = builder->allocator;
    wits_index* index = builder->index;
    int polygon_count = index->mesh->base_count;
    labeller self = {.builder = builder};
    wits_index_choose_unit(index);
    self.hub_numbers = WITS_NEW(allocator, int, index->corners.count);
    self.first_visible_parts = WITS_NEW(allocator, int, polygon_count + 1);
    self.visible_parts = WITS_NEW(allocator, wits_visible_part, builder->visible_parts.count);
    self.bounds = WITS_NEW(allocator, hub_bound, index->corners.count);
    bool is_going =
        self.hub_numbers && self.first_visible_parts && self.visible_parts && self.bounds && number_hubs(&self);
    if (is_going) {
        sort_visible_parts(&self);
        for (int i = 0; i < index->corners.count; i++) {
            self.bounds[i].cell = -1;
        }
    }
    for (int polygon = 0; is_going && polygon < polygon_count; polygon++) {
        is_going = label_polygon(&self, polygon);
    }
    wits_release(allocator, self.hub_numbers);
    wits_release(allocator, self.first_visible_parts);
    wits_release(allocator, self.visible_parts);
    wits_release(allocator, self.found.items);
    wits_release(allocator, self.bounds);
    wits_cell_outline_release(&self.cell, allocator);
    return is_going && WITS_PUSH(allocator, index->labels, (wits_label){(uint16_t)index->vias.count, 0});
}
