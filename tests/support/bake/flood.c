// Each cell lists the floors at its centre, and the range of heights of each triangle's part in it. So nothing is too
// thin to be seen, and the cells are so small that no hole which matters lies between their centres.
#include "support/bake/flood.h"

#include "base/memory.h"

#include <stdlib.h>

#define MARGIN 0.03

typedef struct fragment {
    float low, high;
    float at_centre; // NaN if it misses the centre.
    bool is_walkable;
    bool is_cliff; // Its triangle is too steep, and somewhere too high. A bake may take its lowest part for a wall too.
    int next;      // In its cell, from 1.
} fragment;

/// The heights near a floor: its own, of the steps on it, and of what is over it.
typedef struct height_range {
    float floor, step, ceiling;
} height_range;

typedef struct flood_node {
    int cell;
    float y;
    height_range near, spread;
    int links[4];  // Along -x, x, -z and z, or -1.
    int edge_cell; // The nearest at the edge of the floor, if one is near; or -1.
    bool is_flooded;
} flood_node;

typedef struct flood_grid {
    const bake_trial* trial;
    wits_allocator allocator;
    point3 origin;
    double side;
    int columns, rows;
    float climb, height;
    int* first_fragments; // For each cell, from 1.
    int* first_nodes;     // For each cell, and one more.
    WITS_ARRAY(fragment) fragments;
    WITS_ARRAY(flood_node) nodes;
    WITS_ARRAY(int) queue;
} flood_grid;

static point3 centre_of(const flood_grid* grid, int cell, double y) {
    int row = cell / grid->columns;
    return (point3){grid->origin.x + (cell % grid->columns + 0.5) * grid->side, y,
                    grid->origin.z + (row + 0.5) * grid->side};
}

static void add_fragments(flood_grid* grid, const facet* triangle) {
    bool is_walkable = upness_of(triangle) > cos(grid->trial->slope * (1 - MARGIN));
    point3 low;
    point3 high;
    facet_bounds(triangle, &low, &high);
    bool is_cliff = !is_walkable && upness_of(triangle) > 0.01 && high.y - low.y > grid->climb;
    int last_row = (int)((high.z - grid->origin.z) / grid->side);
    for (int row = (int)((low.z - grid->origin.z) / grid->side); row <= last_row; row++) {
        double z = grid->origin.z + row * grid->side;
        facet strip = facet_between(triangle, 2, z, z + grid->side);
        facet_bounds(&strip, &low, &high);
        int last = strip.count ? (int)((high.x - grid->origin.x) / grid->side) : -1;
        bool is_level = low.y == high.y;
        for (int column = strip.count ? (int)((low.x - grid->origin.x) / grid->side) : 0; column <= last; column++) {
            int cell = row * grid->columns + column;
            if (!is_level) {
                double x = grid->origin.x + column * grid->side;
                facet part = facet_between(&strip, 0, x, x + grid->side);
                facet_bounds(&part, &low, &high);
            }
            fragment made = {(float)low.y, (float)high.y, (float)height_on(triangle, centre_of(grid, cell, 0)),
                             is_walkable,  is_cliff,      grid->first_fragments[cell]};
            assert_true(WITS_PUSH(&grid->allocator, grid->fragments, made));
            grid->first_fragments[cell] = grid->fragments.count;
        }
    }
}

static const fragment* fragment_at(const flood_grid* grid, int link) {
    return link ? &grid->fragments.items[link - 1] : NULL;
}

static void add_node_if_clear(flood_grid* grid, int cell, float y) {
    flood_node node = {cell, y, {y, y, INFINITY}, .edge_cell = -1};
    float rounding = grid->height / 1000;
    for (const fragment* other = fragment_at(grid, grid->first_fragments[cell]); other;
         other = fragment_at(grid, other->next)) {
        if (other->at_centre > y + rounding && other->at_centre < y + grid->height) {
            return;
        }
        if (other->high > y + (other->is_cliff ? 0 : grid->climb)) {
            node.near.ceiling = fminf(node.near.ceiling, other->low);
        } else {
            node.near.step = fmaxf(node.near.step, other->high);
        }
    }
    for (int i = grid->first_nodes[cell]; i < grid->nodes.count; i++) {
        node.near.ceiling = fabsf(grid->nodes.items[i].y - y) < grid->height / 2 ? y : node.near.ceiling;
    }
    if (node.near.ceiling - y >= grid->height) {
        assert_true(WITS_PUSH(&grid->allocator, grid->nodes, node));
    }
}

static void find_nodes(flood_grid* grid) {
    int cell_count = grid->columns * grid->rows;
    for (int cell = 0; cell < cell_count; cell++) {
        grid->first_nodes[cell] = grid->nodes.count;
        for (const fragment* own = fragment_at(grid, grid->first_fragments[cell]); own;
             own = fragment_at(grid, own->next)) {
            if (own->is_walkable && !isnan(own->at_centre)) {
                add_node_if_clear(grid, cell, own->at_centre);
            }
        }
    }
    grid->first_nodes[cell_count] = grid->nodes.count;
    // The grid has an empty border, so each node's cell has four neighbours.
    const int offsets[] = {-1, 1, -grid->columns, grid->columns};
    for (flood_node* node = grid->nodes.items; node < grid->nodes.items + grid->nodes.count; node++) {
        for (int way = 0; way < 4; way++) {
            int cell = node->cell + offsets[way];
            node->links[way] = -1;
            for (int other = grid->first_nodes[cell]; other < grid->first_nodes[cell + 1]; other++) {
                node->links[way] =
                    fabsf(grid->nodes.items[other].y - node->y) <= grid->climb ? other : node->links[way];
            }
        }
    }
}

// Widens each node's range of heights by a cell along an axis.
static void spread_ranges(flood_grid* grid, int axis) {
    flood_node* nodes = grid->nodes.items;
    for (flood_node* node = nodes; node < nodes + grid->nodes.count; node++) {
        node->spread = node->near;
        for (int way = 2 * axis; way < 2 * axis + 2; way++) {
            height_range other = node->links[way] < 0 ? node->near : nodes[node->links[way]].near;
            node->spread = (height_range){fminf(node->spread.floor, other.floor), fmaxf(node->spread.step, other.step),
                                          fminf(node->spread.ceiling, other.ceiling)};
        }
    }
    for (flood_node* node = nodes; node < nodes + grid->nodes.count; node++) {
        node->near = node->spread;
    }
}

static double cells_between(const flood_grid* grid, int cell, int other) {
    int rows = cell / grid->columns - other / grid->columns;
    return other < 0 ? INFINITY : hypot(cell % grid->columns - other % grid->columns, rows);
}

// Steps that are nearer together than a foothold is deep count as one. Each node that is too near an edge gets that.
static void erode_nodes(flood_grid* grid) {
    for (int i = 0; i < 2 * (int)ceil(grid->trial->height / 20 / grid->side + 0.5); i++) {
        spread_ranges(grid, i % 2);
    }
    flood_node* nodes = grid->nodes.items;
    for (int i = 0; i < grid->nodes.count; i++) {
        const int* links = nodes[i].links;
        height_range near = nodes[i].near;
        if (links[0] < 0 || links[1] < 0 || links[2] < 0 || links[3] < 0 || near.step - near.floor > grid->climb ||
            near.ceiling - near.step < grid->height) {
            nodes[i].edge_cell = nodes[i].cell;
            assert_true(WITS_PUSH(&grid->allocator, grid->queue, i));
        }
    }
    double clearance = 1.1 * grid->trial->radius / grid->side + 0.75;
    for (int i = 0; i < grid->queue.count; i++) {
        flood_node from = nodes[grid->queue.items[i]];
        for (int way = 0; way < 4; way++) {
            flood_node* to = from.links[way] < 0 ? NULL : &nodes[from.links[way]];
            if (to && cells_between(grid, to->cell, from.edge_cell) <
                          fmin(clearance, cells_between(grid, to->cell, to->edge_cell))) {
                to->edge_cell = from.edge_cell;
                assert_true(WITS_PUSH(&grid->allocator, grid->queue, from.links[way]));
            }
        }
    }
}

// Lists all that is joined to a node. No part of that is listed if the node is in a solid.
static void flood_from(flood_grid* grid, int seed, flooded_point* points, int* count) {
    flood_node* nodes = grid->nodes.items;
    int source = *count;
    nodes[seed].is_flooded = true;
    grid->queue.items[0] = seed;
    grid->queue.count = 1;
    for (int i = 0; i < grid->queue.count; i++) {
        flood_node from = nodes[grid->queue.items[i]];
        point3 centre = centre_of(grid, from.cell, from.y);
        points[(*count)++] = (flooded_point){xyz((float)centre.x, from.y, (float)centre.z), source};
        for (int way = 0; way < 4; way++) {
            flood_node* to = &nodes[from.links[way]];
            if (to->edge_cell < 0 && !to->is_flooded) {
                to->is_flooded = true;
                assert_true(WITS_PUSH(&grid->allocator, grid->queue, from.links[way]));
            }
        }
    }
    point3 waist = centre_of(grid, nodes[seed].cell, nodes[seed].y + grid->height / 2);
    *count = is_in_piece(grid->trial, waist, 0, false) ? source : *count;
}

static flood_grid grid_for(const bake_trial* trial) {
    point3 low = {INFINITY, 0, INFINITY};
    point3 high = {-INFINITY, 0, -INFINITY};
    for (const wits_vec3* c = trial->shape.corners; c < trial->shape.corners + trial->shape.count; c++) {
        low = (point3){fmin(low.x, c->x), 0, fmin(low.z, c->z)};
        high = (point3){fmax(high.x, c->x), 0, fmax(high.z, c->z)};
    }
    double side = 0.67 * widest_crack(trial);
    flood_grid grid = {trial,
                       wits_allocator_or_default(NULL),
                       {low.x - 1.37 * side, 0, low.z - 1.61 * side},
                       side,
                       .columns = (int)((high.x - low.x) / side) + 5,
                       .rows = (int)((high.z - low.z) / side) + 5};
    grid.climb = (float)(trial->climb * (1 - MARGIN));
    grid.height = (float)(trial->height * (1 + MARGIN));
    grid.first_fragments = WITS_NEW(&grid.allocator, int, grid.columns* grid.rows);
    grid.first_nodes = WITS_NEW(&grid.allocator, int, grid.columns* grid.rows + 1);
    return grid;
}

flooded_point* flood_trial(const bake_trial* trial, int* count) {
    flood_grid grid = grid_for(trial);
    for (int i = 0; i < trial->shape.count; i += 3) {
        facet triangle = facet_of(&trial->shape.corners[i]);
        add_fragments(&grid, &triangle);
    }
    find_nodes(&grid);
    erode_nodes(&grid);
    flooded_point* points = malloc(((size_t)grid.nodes.count + 1) * sizeof *points);
    *count = 0;
    for (int i = 0; points && i < grid.nodes.count; i++) {
        if (grid.nodes.items[i].edge_cell < 0 && !grid.nodes.items[i].is_flooded) {
            flood_from(&grid, i, points, count);
        }
    }
    void* blocks[] = {grid.first_fragments, grid.first_nodes, grid.fragments.items, grid.nodes.items, grid.queue.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(&grid.allocator, blocks[i]);
    }
    return points;
}
