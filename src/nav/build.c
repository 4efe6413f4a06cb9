// Erodes the outlines, cuts them into patches, stitches those along their seams, and indexes the whole.
#include "nav/build.h"

#include "nav/erode.h"
#include "nav/patch.h"
#include "nav/portals.h"

typedef struct mesh_builder {
    const wits_level* level;
    wits_mesh* mesh;
    int radius;             // In lattice steps.
    wits_segments segments; // The eroded outlines.
    wits_buckets patches;   // The segments that touch each patch.
    wits_patcher patcher;
    wits_sorter seams; // Edges on the borders of patches, by their midpoints.
} mesh_builder;

static bool deal_segments_to_patches(mesh_builder* self) {
    const wits_level* level = self->level;
    wits_lattice_box* boxes = WITS_NEW(&level->allocator, wits_lattice_box, self->segments.count);
    if (!boxes) {
        return false;
    }
    for (int i = 0; i < self->segments.count; i++) {
        // A seam belongs to the patches on both sides of it.
        boxes[i] = wits_lattice_box_of(self->segments.items[i].from, self->segments.items[i].to);
        boxes[i].low = (wits_lattice_point){boxes[i].low.x - 1, boxes[i].low.z - 1};
    }
    bool has_room = wits_buckets_fill(&self->patches, &level->allocator, level->box, level->patch_side, boxes,
                                      self->segments.count);
    wits_release(&level->allocator, boxes);
    return has_room;
}

static wits_lattice_box box_of_patch(const mesh_builder* self, wits_lattice_point square) {
    wits_lattice_box all = self->level->box;
    int side = self->patches.side;
    wits_lattice_point low = {all.low.x + square.x * side, all.low.z + square.z * side};
    wits_lattice_point high = {wits_mini(low.x + side, all.high.x), wits_mini(low.z + side, all.high.z)};
    if (square.z == 0) {
        low.z -= 2 * self->radius; // Past every segment, to where the winding number is known to be 0.
    }
    return (wits_lattice_box){low, high};
}

static bool note_seam_edges(mesh_builder* self, wits_lattice_box box, int polygon) {
    const wits_mesh* mesh = self->mesh;
    wits_polygon shape = mesh->polygons.items[polygon];
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        wits_lattice_point a = wits_to_lattice(mesh->edges.items[edge].start, mesh->step);
        wits_lattice_point b = wits_to_lattice(wits_edge_end(mesh, polygon, edge), mesh->step);
        wits_lattice_point twice_middle = {a.x + b.x, a.z + b.z};
        bool is_on_border = twice_middle.x == 2 * box.low.x || twice_middle.x == 2 * box.high.x ||
                            twice_middle.z == 2 * box.low.z || twice_middle.z == 2 * box.high.z;
        wits_keyed seam = {(uint64_t)(uint32_t)twice_middle.x << 32 | (uint32_t)twice_middle.z, edge};
        if (is_on_border && !WITS_PUSH(&self->level->allocator, self->seams.list, seam)) {
            return false;
        }
    }
    return true;
}

static bool build_patch(mesh_builder* self, wits_lattice_point square, int* winding) {
    wits_bucket touching = wits_buckets_at(&self->patches, square);
    wits_segments* segments = &self->patcher.snapper.segments;
    if (!WITS_RESERVE(&self->level->allocator, *segments, touching.count)) {
        return false;
    }
    segments->count = touching.count;
    for (int i = 0; i < touching.count; i++) {
        segments->items[i] = self->segments.items[touching.items[i]];
    }
    wits_lattice_box box = box_of_patch(self, square);
    int first_polygon = self->mesh->polygons.count;
    bool has_room = wits_add_patch(&self->patcher, box, winding, self->mesh);
    for (int polygon = first_polygon; has_room && polygon < self->mesh->polygons.count; polygon++) {
        has_room = note_seam_edges(self, box, polygon);
    }
    return has_room;
}

static int polygon_of_edge(const wits_mesh* mesh, int edge) {
    int low = 0;
    for (int high = mesh->polygons.count; high - low > 1;) {
        int middle = low + (high - low) / 2;
        *(mesh->polygons.items[middle].first_edge <= edge ? &low : &high) = middle;
    }
    return low;
}

// Both sides of a seam are cut at the same points. An edge that has no match has a wall beyond it.
static bool stitch_seams(mesh_builder* self) {
    if (!wits_sort(&self->seams, &self->level->allocator)) {
        return false;
    }
    wits_edge* edges = self->mesh->edges.items;
    for (int i = 1; i < self->seams.list.count; i++) {
        wits_keyed a = self->seams.list.items[i - 1];
        wits_keyed b = self->seams.list.items[i];
        if (a.key == b.key) {
            edges[a.value] = (wits_edge){edges[a.value].start, polygon_of_edge(self->mesh, b.value), b.value};
            edges[b.value] = (wits_edge){edges[b.value].start, polygon_of_edge(self->mesh, a.value), a.value};
        }
    }
    return true;
}

static bool build_polygons(const wits_level* level, int radius, wits_mesh* mesh) {
    const wits_allocator* allocator = &level->allocator;
    mesh_builder self = {.level = level, .mesh = mesh, .radius = radius};
    self.patcher.allocator = self.patcher.snapper.allocator = self.patcher.triangulation.allocator = allocator;
    bool has_room = wits_erode(&level->outlines, radius, allocator, &self.segments) && deal_segments_to_patches(&self);
    for (int column = 0; column < self.patches.columns; column++) {
        for (int row = 0, winding = 0; has_room && row < self.patches.rows; row++) {
            has_room = build_patch(&self, (wits_lattice_point){column, row}, &winding);
        }
    }
    has_room = has_room && stitch_seams(&self);
    wits_release(allocator, self.segments.items);
    wits_buckets_release(&self.patches, allocator);
    wits_patcher_release(&self.patcher);
    wits_sorter_release(&self.seams, allocator);
    return has_room;
}

static wits_lattice_box box_of_polygon(const wits_mesh* mesh, wits_polygon polygon) {
    wits_vec2 low = mesh->edges.items[polygon.first_edge].start;
    wits_vec2 high = low;
    for (int i = 1; i < polygon.edge_count; i++) {
        wits_vec2 point = mesh->edges.items[polygon.first_edge + i].start;
        low = (wits_vec2){wits_minf(low.x, point.x), wits_minf(low.z, point.z)};
        high = (wits_vec2){wits_maxf(high.x, point.x), wits_maxf(high.z, point.z)};
    }
    return (wits_lattice_box){wits_to_lattice(low, mesh->step), wits_to_lattice(high, mesh->step)};
}

static double area_of_polygon(const wits_mesh* mesh, wits_polygon polygon) {
    const wits_edge* edges = &mesh->edges.items[polygon.first_edge];
    double twice = 0;
    for (int i = 2; i < polygon.edge_count; i++) {
        twice += wits_side(edges[0].start, edges[i - 1].start, edges[i].start);
    }
    return twice / 2;
}

static bool index_polygons(wits_mesh* mesh, const wits_allocator* allocator) {
    int count = mesh->polygons.count;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, count);
    mesh->area_before = WITS_NEW(allocator, double, count + 1);
    bool has_room = boxes && mesh->area_before;
    for (int place = 0; has_room && place < count; place++) {
        int index = mesh->by_island[place];
        wits_polygon polygon = mesh->polygons.items[index];
        wits_island* island = &mesh->islands.items[polygon.island];
        boxes[index] = box_of_polygon(mesh, polygon);
        island->box = place == island->first ? boxes[index] : wits_lattice_box_join(island->box, boxes[index]);
        mesh->area_before[place + 1] = mesh->area_before[place] + area_of_polygon(mesh, polygon);
    }
    has_room = has_room && wits_buckets_fill(&mesh->buckets, allocator, mesh->box,
                                             wits_buckets_side_for(mesh->box, count), boxes, count);
    wits_release(allocator, boxes);
    return has_room;
}

wits_mesh* wits_mesh_build(const wits_level* level, float radius) {
    wits_mesh* mesh = WITS_NEW(&level->allocator, wits_mesh, 1);
    if (!mesh) {
        return NULL;
    }
    mesh->radius = radius;
    mesh->reach = radius + wits_maxf(0.5f * radius, 0.75f * level->cell_size);
    mesh->height = level->height;
    mesh->step = level->step;
    mesh->box = level->box;
    double steps = ceil((double)radius / (double)level->step);
    bool can_fit = 2 * steps < wits_mini(level->box.high.x - level->box.low.x, level->box.high.z - level->box.low.z);
    if ((can_fit && !build_polygons(level, (int)steps, mesh)) || !wits_connect_polygons(mesh, &level->allocator) ||
        !index_polygons(mesh, &level->allocator)) {
        wits_mesh_destroy(mesh, &level->allocator);
        return NULL;
    }
    return mesh;
}

void wits_mesh_destroy(wits_mesh* mesh, const wits_allocator* allocator) {
    if (!mesh) {
        return;
    }
    wits_release(allocator, mesh->polygons.items);
    wits_release(allocator, mesh->edges.items);
    wits_release(allocator, mesh->islands.items);
    wits_release(allocator, mesh->by_island);
    wits_release(allocator, mesh->area_before);
    wits_release(allocator, mesh->exits);
    wits_release(allocator, mesh->portals);
    wits_buckets_release(&mesh->buckets, allocator);
    wits_release(allocator, mesh);
}
