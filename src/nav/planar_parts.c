// Sends a polygon down a height tree, and splits it at each line that crosses it.
#include "nav/planar_parts.h"

typedef struct tree_cutter {
    const wits_height_tree* tree;
    wits_planar_part_fn* give;
    void* context;
} tree_cutter;

// The corners in this and the next are measured from the tree's origin.
static void give_part_on_plane(const tree_cutter* self, wits_linear plane, const wits_offset* corners, int count) {
    wits_planar_part part = {.count = count};
    for (int i = 0; i < count; i++) {
        part.corners[i] = (wits_clip_point){{corners[i].x + self->tree->origin.x, corners[i].z + self->tree->origin.z},
                                            plane.x * corners[i].x + plane.z * corners[i].z + plane.offset};
    }
    self->give(self->context, &part);
}

static void cut_by_subtree(const tree_cutter* self, int subtree, const wits_offset* corners, int count) {
    if (count > WITS_PLANAR_CORNERS) {
        cut_by_subtree(self, subtree, corners, WITS_PLANAR_CORNERS);
        cut_by_subtree(self, subtree, (wits_offset[]){corners[0], corners[count - 2], corners[count - 1]}, 3);
        return;
    }
    while (subtree >= 0) {
        wits_height_split split = self->tree->nodes.items[subtree].split;
        wits_offset normal = {split.x, split.z};
        bool is_on[2] = {false, false};
        double tolerance =
            0x1p-22 * (fabs(normal.x * corners[0].x) + fabs(normal.z * corners[0].z)); // The rounding of the line.
        for (int i = 0; i < count; i++) {
            double distance = wits_offset_dot(normal, corners[i]) + 1;
            is_on[0] |= distance < -tolerance;
            is_on[1] |= distance > tolerance;
        }
        if (is_on[0] && is_on[1]) {
            for (int side = 0, sign = -1; side < 2; side++, sign = 1) {
                wits_offset kept[WITS_PLANAR_CORNERS + 2];
                int kept_count = wits_clip_flat(corners, count, (wits_offset){sign * normal.x, sign * normal.z}, -sign,
                                                tolerance, kept, WITS_COUNT_OF(kept));
                cut_by_subtree(self, wits_height_child(self->tree, subtree, side), kept, kept_count);
            }
            return;
        }
        subtree = wits_height_child(self->tree, subtree, !is_on[0]);
    }
    give_part_on_plane(self, self->tree->nodes.items[~subtree].plane, corners, count);
}

void wits_cut_by_height_tree(const wits_height_tree* tree, int layer, const wits_offset* corners, int count,
                             wits_planar_part_fn* give, void* context) {
    wits_offset local[WITS_PLANAR_CORNERS] = {{0}};
    for (int i = 0; i < count; i++) {
        local[i] = (wits_offset){corners[i].x - tree->origin.x, corners[i].z - tree->origin.z};
    }
    cut_by_subtree(&(tree_cutter){tree, give, context}, tree->roots.items[layer], local, count);
}

// A polygon with many corners is cut as several that share its first corner.
void wits_cut_into_planar_parts(const wits_mesh* mesh, int tile, int polygon, wits_planar_part_fn* give,
                                void* context) {
    wits_polygon shape = mesh->polygons.items[polygon];
    const wits_edge* edges = &mesh->edges.items[shape.first_edge];
    wits_offset corners[WITS_PLANAR_CORNERS] = {{edges[0].start.x, edges[0].start.z}};
    for (int first = 1; first + 1 < shape.edge_count; first += WITS_PLANAR_CORNERS - 2) {
        int count = 1 + wits_mini(shape.edge_count - first, WITS_PLANAR_CORNERS - 1);
        for (int i = 1; i < count; i++) {
            corners[i] = (wits_offset){edges[first + i - 1].start.x, edges[first + i - 1].start.z};
        }
        wits_cut_by_height_tree(&mesh->terrain->tiles[tile].heights, wits_local_layer(shape.layer), corners, count,
                                give, context);
    }
}
