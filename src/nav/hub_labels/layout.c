// The parts of an index that follow from its mesh alone, and so are not saved.
#include "nav/hub_labels/index.h"

// More cells make queries faster, with diminishing returns, and take memory in proportion.
enum {
    CELLS_PER_POLYGON = 4,
    MOST_ADDED_CELLS = 2000,
    MOST_ROWS_AND_COLUMNS = 128
};

typedef struct polygon_extent {
    wits_vec2 low, high;
    double area;
} polygon_extent;

static bool list_index_corners(wits_index* index, const wits_allocator* allocator) {
    const wits_mesh* mesh = index->mesh;
    for (int polygon = 0; polygon < mesh->base_count; polygon++) {
        wits_polygon shape = mesh->polygons.items[polygon];
        for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
            wits_index_corner corner = {mesh->edges.items[edge].start, edge, polygon, shape.layer};
            if (mesh->corners.items[edge] == edge && !WITS_PUSH(allocator, index->corners, corner)) {
                return false;
            }
        }
    }
    return true;
}

static polygon_extent extent_of(const wits_mesh* mesh, int polygon) {
    wits_polygon shape = mesh->polygons.items[polygon];
    const wits_edge* edges = &mesh->edges.items[shape.first_edge];
    polygon_extent extent = {edges[0].start, edges[0].start, 0};
    for (int i = 1; i < shape.edge_count; i++) {
        wits_vec2 point = edges[i].start;
        extent.low = (wits_vec2){wits_minf(extent.low.x, point.x), wits_minf(extent.low.z, point.z)};
        extent.high = (wits_vec2){wits_maxf(extent.high.x, point.x), wits_maxf(extent.high.z, point.z)};
        extent.area += wits_side(edges[0].start, edges[i - 1].start, point) / 2;
    }
    return extent;
}

// Paths start where there is room, so a polygon gets cells in proportion to its area. A sliver gets long cells, to stay
// within that number.
static wits_cell_grid grid_over(polygon_extent extent, double cell_area) {
    double fraction = extent.area / cell_area;
    if (fraction < 1) {
        return (wits_cell_grid){.low = extent.low, .columns = 1, .rows = 1};
    }
    wits_offset size = wits_offset_to(extent.low, extent.high);
    double for_squares = 1 / sqrt(cell_area);
    double for_a_sliver = (fraction < MOST_ROWS_AND_COLUMNS ? fraction + 1 : MOST_ROWS_AND_COLUMNS) / (size.x + size.z);
    float scale = (float)(for_squares < for_a_sliver ? for_squares : for_a_sliver);
    return (wits_cell_grid){extent.low, scale, 0, (int)(size.x * scale + 0.75), (int)(size.z * scale + 0.75)};
}

static bool cut_cells(wits_index* index, const wits_allocator* allocator) {
    int count = index->mesh->base_count;
    index->grids = WITS_NEW(allocator, wits_cell_grid, count);
    if (!index->grids) {
        return false;
    }
    double area = 0;
    for (int polygon = 0; polygon < count; polygon++) {
        area += extent_of(index->mesh, polygon).area;
    }
    int wanted = wits_mini(count, MOST_ADDED_CELLS / CELLS_PER_POLYGON) * CELLS_PER_POLYGON;
    for (int polygon = 0; polygon < count; polygon++) {
        wits_cell_grid grid = grid_over(extent_of(index->mesh, polygon), area / wanted);
        grid.first_cell = index->cell_count;
        grid.columns = wits_maxi(grid.columns, 1);
        grid.rows = wits_maxi(grid.rows, 1);
        index->grids[polygon] = grid;
        index->cell_count += grid.columns * grid.rows;
    }
    index->first_pages = WITS_NEW(allocator, int, index->cell_count + 1);
    return index->first_pages != NULL;
}

bool wits_index_lay_out(wits_index* index, const wits_allocator* allocator) {
    return list_index_corners(index, allocator) && cut_cells(index, allocator);
}

void wits_index_choose_unit(wits_index* index) {
    double longest = 0;
    for (int i = 0; i < index->nodes.count; i++) {
        longest = index->nodes.items[i].length > longest ? index->nodes.items[i].length : longest;
    }
    wits_lattice_box box = index->mesh->eroded->box;
    double across = ((double)box.high.x - box.low.x + box.high.z - box.low.z + 1) * index->mesh->step;
    index->unit = (longest + across) / UINT16_MAX;
}
