// Gathers a tile's boundary edges, triangulates them, and merges the floor's triangles into convex polygons.
#include "nav/build/tile_build.h"

#include "geom/erode.h"
#include "nav/build/tile_stitch.h"
#include "nav/level/level.h"

static wits_region region_of(const wits_mesh* mesh, const wits_fixture* fixture) {
    wits_region region = wits_region_reaching(&fixture->shape, mesh->eroded->terrain.headroom);
    region.kind = fixture->kind == WITS_FIXTURE_AREA ? WITS_REGION_AREA : WITS_REGION_OBSTACLE;
    region.unit_cost = wits_area_unit_cost(&mesh->rules, fixture->area, fixture->cost);
    return region;
}

// Adds to one layer the edges of `loops` that touch the box. False if there is no memory.
static bool add_loops_to_layer(wits_tile_builder* self, int layer, wits_lattice_box box, int* winding) {
    for (int i = 0; i < self->loops.count; i++) {
        wits_boundary_edge boundary = self->loops.items[i];
        boundary.layer = (int16_t)layer;
        *winding += wits_winding_change(boundary.segment, wits_ray_from_outside(box.low));
        if (wits_lattice_boxes_touch(wits_boundary_edge_box(&boundary), box) &&
            !WITS_PUSH(self->classifier.allocator, self->classifier.snapper.boundaries, boundary)) {
            return false;
        }
    }
    return true;
}

// A fixture that is on no layer of this tile may be on one of the next, so its loops must still cut the border.
static bool add_fixture_boundaries(wits_tile_builder* self, const wits_mesh* mesh, int slot, int tile) {
    const wits_allocator* allocator = self->classifier.allocator;
    const wits_fixture* fixture = &mesh->eroded->level->fixtures.by_slot.items[slot];
    wits_region region = region_of(mesh, fixture);
    region.slot = slot;
    int radius = region.kind == WITS_REGION_AREA ? 0 : mesh->eroded->radius_steps;
    wits_lattice_box box = wits_tile_box(mesh->eroded, tile);
    wits_lattice_box near = wits_lattice_box_grow(fixture->box, wits_erosion_margin(radius));
    wits_boundary_edge style = {.region = self->classifier.regions.count, .beyond = WITS_NO_LAYER};
    self->loops.count = 0;
    bool has_room = wits_erode(&fixture->outlines, radius, style, allocator, &self->loops) &&
                    (!mesh->terrain ||
                     (wits_find_fixture_floor(&self->fixture_floors, allocator, mesh, &self->loops, near, &region) &&
                      wits_add_fixture_cuts(&self->fixture_floors, allocator, &region, style, &self->loops)));
    bool is_on_any = false;
    for (int layer = 0; has_room && layer < wits_layer_count_in(mesh->eroded, tile); layer++) {
        int winding = 0;
        if (!mesh->terrain ||
            wits_region_is_on_layer(&self->fixture_floors, mesh, &region, tile, wits_layer_in(tile, layer))) {
            has_room = add_loops_to_layer(self, layer, box, &winding);
            is_on_any = true;
        }
        has_room = has_room && WITS_PUSH(allocator, self->windings, winding);
    }
    return has_room && (is_on_any || add_loops_to_layer(self, WITS_UNUSED_LAYER, box, &(int){0})) &&
           WITS_PUSH(allocator, self->classifier.regions, region);
}

typedef struct tile_floors {
    const wits_fixture_floors* floors;
    const wits_mesh* mesh;
    int tile;
} tile_floors;

static bool reaches_in_tile(const void* context, const wits_region* region, int layer, wits_lattice_point point) {
    const tile_floors* self = context;
    return wits_region_reaches(self->floors, self->mesh, region, self->tile, wits_layer_in(self->tile, layer), point);
}

static bool add_flat_boundaries(wits_tile_builder* self, const wits_eroded_outline* eroded, int tile) {
    const wits_allocator* allocator = self->classifier.allocator;
    wits_bucket touching = wits_buckets_at(
        &eroded->tiles, (wits_lattice_point){tile % eroded->tiles.columns, tile / eroded->tiles.columns});
    bool has_room = WITS_PUSH(allocator, self->windings, eroded->windings[tile]);
    for (int i = 0; has_room && i < touching.count; i++) {
        has_room =
            WITS_PUSH(allocator, self->classifier.snapper.boundaries, eroded->boundaries.items[touching.items[i]]);
    }
    return has_room;
}

static bool add_given_outline(wits_tile_builder* self, wits_lattice_box box) {
    const wits_allocator* allocator = self->classifier.allocator;
    int winding = 0;
    bool has_room = true;
    for (int i = 0; has_room && i < self->outline.count; i++) {
        wits_boundary_edge boundary = self->outline.items[i];
        winding += boundary.layer == 0 ? wits_winding_change(boundary.segment, wits_ray_from_outside(box.low)) : 0;
        has_room = WITS_PUSH(allocator, self->classifier.snapper.boundaries, boundary);
    }
    return has_room && WITS_PUSH(allocator, self->windings, winding);
}

// The edges of the next tiles that touch this one come too, so both sides of each border are cut at the same points.
static bool add_baked_boundaries(wits_tile_builder* self, const wits_mesh* mesh, int tile) {
    const wits_allocator* allocator = self->classifier.allocator;
    wits_lattice_box box = wits_tile_box(mesh->eroded, tile);
    bool has_room = true;
    for (int layer = 0; has_room && layer < wits_layer_count_in(mesh->eroded, tile); layer++) {
        has_room = WITS_PUSH(allocator, self->windings, 0);
    }
    int tiles[5];
    int tile_count = wits_tiles_around(mesh, tile, tiles);
    for (int k = 0; k < tile_count; k++) {
        const wits_boundary_edges* boundaries = &mesh->terrain->tiles[tiles[k]].boundaries;
        for (int i = 0; has_room && i < boundaries->count; i++) {
            wits_boundary_edge boundary = boundaries->items[i];
            if (tiles[k] == tile) {
                self->windings.items[boundary.layer] +=
                    wits_winding_change(boundary.segment, wits_ray_from_outside(box.low));
            } else {
                boundary.layer = WITS_UNUSED_LAYER;
            }
            has_room = !wits_lattice_boxes_touch(wits_boundary_edge_box(&boundary), box) ||
                       WITS_PUSH(allocator, self->classifier.snapper.boundaries, boundary);
        }
    }
    return has_room;
}

// Whether the corner at an edge's start would be convex without that edge.
static bool is_convex_without(const wits_triangulation* triangulation, int edge) {
    int in = triangulation->edges.items[edge].previous;
    int out = triangulation->edges.items[edge ^ 1].next;
    return in != (out ^ 1) &&
           wits_lattice_side(wits_half_edge_start(triangulation, in), wits_half_edge_start(triangulation, edge),
                             wits_half_edge_end(triangulation, out)) >= 0;
}

static void dissolve_edge(wits_face_classifier* classifier, int edge) {
    wits_triangulation* triangulation = &classifier->triangulation;
    const wits_half_edge* edges = triangulation->edges.items;
    wits_half_edges_link(triangulation, edges[edge].previous, edges[edge ^ 1].next);
    wits_half_edges_link(triangulation, edges[edge ^ 1].previous, edges[edge].next);
    classifier->unit_costs.items[edge] = classifier->unit_costs.items[edge ^ 1] = 0;
}

// Removes each edge that convexity does not need (Hertel and Mehlhorn 1983), the longest first.
static bool merge_triangles(wits_tile_builder* self) {
    const wits_triangulation* triangulation = &self->classifier.triangulation;
    const float* unit_costs = self->classifier.unit_costs.items;
    self->sorter.list.count = 0;
    for (int edge = 0; edge < triangulation->edges.count; edge += 2) {
        if (unit_costs[edge] == 0 || unit_costs[edge] != unit_costs[edge ^ 1]) {
            continue;
        }
        int64_t dx = wits_half_edge_end(triangulation, edge).x - wits_half_edge_start(triangulation, edge).x;
        int64_t dz = wits_half_edge_end(triangulation, edge).z - wits_half_edge_start(triangulation, edge).z;
        if (!WITS_PUSH(self->classifier.allocator, self->sorter.list,
                       (wits_keyed){~(uint64_t)(dx * dx + dz * dz), edge})) {
            return false;
        }
    }
    if (!wits_sort(&self->sorter, self->classifier.allocator)) {
        return false;
    }
    for (int i = 0; i < self->sorter.list.count; i++) {
        int edge = self->sorter.list.items[i].value;
        if (is_convex_without(triangulation, edge) && is_convex_without(triangulation, edge ^ 1)) {
            dissolve_edge(&self->classifier, edge);
        }
    }
    return true;
}

static bool is_seam(const wits_face_classifier* classifier, int edge) {
    const wits_triangulation* triangulation = &classifier->triangulation;
    const wits_constraint* constraint = wits_constraint_at(triangulation, triangulation->edges.items[edge].constraint);
    while (constraint && classifier->snapper.boundaries.items[constraint->boundary].beyond == WITS_NO_LAYER) {
        constraint = wits_constraint_at(triangulation, constraint->next);
    }
    return constraint != NULL;
}

// Lists an edge with no floor beyond it as a border edge, if the floor may continue on another layer or in another
// tile.
static bool add_if_on_border(wits_tile_builder* self, const wits_mesh* mesh, int edge, int layer) {
    const wits_triangulation* triangulation = &self->classifier.triangulation;
    wits_segment side = {wits_half_edge_start(triangulation, edge), wits_half_edge_end(triangulation, edge)};
    uint64_t middle = wits_middle_key(side);
    if (mesh->terrain ? !is_seam(&self->classifier, edge) : !wits_is_middle_on(middle, self->classifier.snapper.box)) {
        return true;
    }
    int along_z = side.to.z - side.from.z;
    int run = 2 * (side.to.x - side.from.x + along_z) + (along_z > 0) - (along_z < 0);
    wits_vec2 point =
        wits_point_along(wits_from_lattice(side.from, mesh->step), wits_from_lattice(side.to, mesh->step), 0.5);
    return WITS_PUSH(self->classifier.allocator, self->border,
                     (wits_border_edge){middle, self->polygons.count, self->edges.count, run,
                                        wits_layer_height(mesh, layer, point)});
}

// Snap rounding cuts a wall wherever another storey has a vertex over it.
static bool continues_a_wall(const wits_face_classifier* classifier, int edge) {
    const wits_triangulation* triangulation = &classifier->triangulation;
    int before = triangulation->edges.items[edge].previous;
    return classifier->unit_costs.items[edge ^ 1] == 0 && classifier->unit_costs.items[before ^ 1] == 0 &&
           wits_lattice_side(wits_half_edge_start(triangulation, before), wits_half_edge_start(triangulation, edge),
                             wits_half_edge_end(triangulation, edge)) == 0 &&
           !is_seam(classifier, edge) && !is_seam(classifier, before);
}

static bool append_polygon(wits_tile_builder* self, const wits_mesh* mesh, int first, int layer) {
    const wits_triangulation* triangulation = &self->classifier.triangulation;
    wits_polygon polygon = {
        .first_edge = self->edges.count, .layer = layer, .unit_cost = self->classifier.unit_costs.items[first]};
    int edge = first;
    do {
        wits_face_output output = self->outputs.items[edge] =
            (wits_face_output){self->polygons.count, self->edges.count};
        if (mesh->terrain && continues_a_wall(&self->classifier, edge)) {
            continue;
        }
        wits_face_output beyond = self->outputs.items[edge ^ 1];
        wits_vec2 start = wits_from_lattice(wits_half_edge_start(triangulation, edge), mesh->step);
        if ((self->classifier.unit_costs.items[edge ^ 1] == 0 && !add_if_on_border(self, mesh, edge, layer)) ||
            !WITS_PUSH(self->classifier.allocator, self->edges, (wits_edge){start, beyond.polygon, beyond.edge})) {
            return false;
        }
        if (beyond.polygon != WITS_NO_POLYGON) {
            self->edges.items[beyond.edge].neighbour = output.polygon;
            self->edges.items[beyond.edge].twin = output.edge;
        }
        polygon.edge_count++;
    } while ((edge = triangulation->edges.items[edge].next) != first);
    return WITS_PUSH(self->classifier.allocator, self->polygons, polygon);
}

static bool has_floor_on(const wits_tile_builder* self, int layer) {
    const wits_boundary_edges* boundaries = &self->classifier.snapper.boundaries;
    bool has_floor = self->windings.items[layer] > 0;
    for (int i = 0; !has_floor && i < boundaries->count; i++) {
        has_floor = boundaries->items[i].layer == layer && boundaries->items[i].region == 0;
    }
    return has_floor;
}

static bool build_layer(wits_tile_builder* self, const wits_mesh* mesh, int tile, int layer) {
    wits_face_classifier* classifier = &self->classifier;
    int layer_count = wits_layer_count_in(mesh->eroded, tile);
    for (int region = 0; region < classifier->regions.count; region++) {
        classifier->regions.items[region].winding = self->windings.items[region * layer_count + layer];
    }
    if (!wits_classify_faces(classifier, layer) || !merge_triangles(self) ||
        !WITS_RESERVE(classifier->allocator, self->outputs, classifier->triangulation.edges.count)) {
        return false;
    }
    for (int edge = 0; edge < classifier->triangulation.edges.count; edge++) {
        self->outputs.items[edge] = (wits_face_output){WITS_NO_POLYGON, -1};
    }
    bool has_room = true;
    for (int edge = 0; has_room && edge < classifier->triangulation.edges.count; edge++) {
        if (classifier->unit_costs.items[edge] > 0 && self->outputs.items[edge].polygon == WITS_NO_POLYGON) {
            has_room = append_polygon(self, mesh, edge, wits_layer_of(mesh->eroded, tile, layer));
        }
    }
    return has_room;
}

// The second half of the array's room holds the unsorted edges meanwhile.
static bool sort_border(wits_tile_builder* self) {
    const wits_allocator* allocator = self->classifier.allocator;
    int count = self->border.count;
    if (!WITS_RESERVE(allocator, self->border, 2 * count) || !WITS_RESERVE(allocator, self->sorter.list, count)) {
        return false;
    }
    wits_border_edge* border = self->border.items;
    self->sorter.list.count = count;
    for (int i = 0; i < count; i++) {
        border[count + i] = border[i];
        self->sorter.list.items[i] = (wits_keyed){border[i].middle, count + i};
    }
    bool has_room = wits_sort(&self->sorter, allocator);
    for (int i = 0; has_room && i < count; i++) {
        border[i] = border[self->sorter.list.items[i].value];
    }
    return has_room;
}

bool wits_build_patch(wits_tile_builder* tile_builder, const wits_mesh* mesh, int tile, float default_unit_cost) {
    const wits_eroded_outline* eroded = mesh->eroded;
    wits_face_classifier* classifier = &tile_builder->classifier;
    wits_lattice_box box = wits_tile_box(eroded, tile);
    tile_builder->polygons.count = tile_builder->edges.count = tile_builder->border.count = tile_builder->rim.count =
        tile_builder->windings.count = 0;
    classifier->snapper.boundaries.count = classifier->regions.count = 0;
    classifier->reaches = mesh->terrain ? reaches_in_tile : NULL;
    classifier->context = &(tile_floors){&tile_builder->fixture_floors, mesh, tile};
    classifier->default_unit_cost = default_unit_cost;
    if (wits_layer_count_in(eroded, tile) == 0) {
        return true;
    }
    bool has_room = WITS_PUSH(classifier->allocator, classifier->regions, (wits_region){.kind = WITS_REGION_FLOOR}) &&
                    (mesh->terrain                     ? add_baked_boundaries(tile_builder, mesh, tile)
                     : tile_builder->outline.count > 0 ? add_given_outline(tile_builder, box)
                                                       : add_flat_boundaries(tile_builder, eroded, tile));
    for (int i = 0; has_room && i < tile_builder->shapes.count; i++) {
        has_room = add_fixture_boundaries(tile_builder, mesh, tile_builder->shapes.items[i], tile);
    }
    has_room = has_room && wits_snap(&classifier->snapper, box);
    for (int layer = 0; has_room && layer < wits_layer_count_in(eroded, tile); layer++) {
        has_room = !has_floor_on(tile_builder, layer) || build_layer(tile_builder, mesh, tile, layer);
    }
    if (!has_room || !sort_border(tile_builder)) {
        return false;
    }
    if (mesh->terrain) {
        tile_builder->border.count = wits_stitch_layers(mesh, tile_builder->edges.items, tile_builder->border.items,
                                                        tile_builder->border.count, box);
    }
    return true;
}

void wits_tile_builder_release(wits_tile_builder* tile_builder) {
    const wits_allocator* allocator = tile_builder->classifier.allocator;
    wits_face_classifier_release(&tile_builder->classifier);
    wits_sorter_release(&tile_builder->sorter, allocator);
    wits_fixture_floors_release(&tile_builder->fixture_floors, allocator);
    void* blocks[] = {tile_builder->polygons.items, tile_builder->edges.items,    tile_builder->border.items,
                      tile_builder->loops.items,    tile_builder->windings.items, tile_builder->outputs.items,
                      tile_builder->shapes.items,   tile_builder->outline.items,  tile_builder->rim.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}
