// Trees, rocks, clouds, ground and water.
#include "engine/shapes.h"

static wits_vec3 above(wits_vec3 foot, float height) {
    return plus(foot, xyz(0, height, 0));
}

void shape_pine(shape* self, wits_vec3 foot, float height, int seed) {
    colour needles = blended(PINE, LEAF, 0.6f * scatter(seed));
    shape_column(self, (solid){above(foot, 0.08f * height), times(xyz(0.1f, 0.3f, 0.1f), height), .colour = WOOD}, 4, 1,
                 0.8f);
    for (int i = 0; i < 3; i++) {
        float tier = (float)i;
        float width = 0.56f - 0.13f * tier;
        shape_column(self,
                     (solid){above(foot, (0.39f + 0.21f * tier) * height),
                             times(xyz(width, 0.42f - 0.02f * tier, width), height),
                             blended(needles, GRASS, 0.12f * tier), .yaw = 6 * scatter(seed + i)},
                     6, 1, 0);
    }
}

void shape_tree(shape* self, wits_vec3 foot, float height, int seed) {
    colour leaves =
        scatter(seed + 7) < 0.16f ? blended(ORANGE, GOLD, scatter(seed)) : blended(LEAF, LIME, 0.55f * scatter(seed));
    float turn = 6 * scatter(seed + 1);
    shape_column(self, (solid){above(foot, 0.2f * height), times(xyz(0.12f, 0.55f, 0.12f), height), .colour = WOOD}, 5,
                 1, 0.65f);
    shape_ball(self, (solid){above(foot, 0.68f * height), times(xyz(0.7f, 0.62f, 0.7f), height), leaves, .yaw = turn},
               7, 0.25f);
    shape_ball(self,
               (solid){plus(foot, times(xyz(0.25f * sinf(turn), 0.52f, 0.25f * cosf(turn)), height)),
                       times(xyz(0.45f, 0.38f, 0.45f), height), .colour = blended(leaves, PINE, 0.2f)},
               5, 0.25f);
}

void shape_rock(shape* self, wits_vec3 foot, float size, int seed) {
    shape_ball(self,
               (solid){above(foot, 0.15f * size), times(xyz(1, 0.55f + 0.3f * scatter(seed), 0.8f), size),
                       blended(STONE, MIST, 0.5f * scatter(seed + 1)), .yaw = 6 * scatter(seed + 2)},
               5, 0.4f);
}

void shape_cloud(shape* self, wits_vec3 centre, float size, int seed) {
    for (int i = 0; i < 4; i++) {
        float along = ((float)i - 1.5f) * 0.26f;
        float puff = size * (0.56f - 0.5f * fabsf(along) + 0.12f * scatter(seed + i));
        shape_ball(self,
                   (solid){plus(centre, xyz(along * size, 0.15f * puff, 0.15f * size * scatter(seed + 9 + i))),
                           xyz(puff, 0.6f * puff, 0.8f * puff), WHITE, .yaw = 6 * scatter(seed + 5 + i)},
                   6, 0.2f);
    }
}

typedef struct lattice {
    wits_vec3 low, step;
    int columns, rows;
    ground_fn* ground;
} lattice;

// Points within are jostled, so that no grid shows.
static wits_vec3 lattice_point(const lattice* self, int column, int row) {
    int seed = 2 * (row * (self->columns + 1) + column);
    float x =
        self->low.x + self->step.x * ((float)column + (column % self->columns ? 0.5f * (scatter(seed) - 0.5f) : 0));
    float z = self->low.z + self->step.z * ((float)row + (row % self->rows ? 0.5f * (scatter(seed + 1) - 0.5f) : 0));
    colour unused = 0;
    return xyz(x, self->ground(x, z, &unused), z);
}

static void add_facet(shape* self, const lattice* grid, wits_vec3 a, wits_vec3 b, wits_vec3 c, int seed) {
    colour paint = GRASS;
    grid->ground((a.x + b.x + c.x) / 3, (a.z + b.z + c.z) / 3, &paint);
    shape_triangle(self, a, b, c, paint == TINTED ? paint : blended(paint, INK, 0.05f * scatter(seed)));
}

void shape_ground(shape* self, wits_vec3 low, wits_vec3 high, float cell, ground_fn* ground) {
    lattice grid = {low, .columns = MAX(1, (int)ceilf((high.x - low.x) / cell)),
                    MAX(1, (int)ceilf((high.z - low.z) / cell)), ground};
    grid.step = xyz((high.x - low.x) / (float)grid.columns, 0, (high.z - low.z) / (float)grid.rows);
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        int column = i % grid.columns;
        int row = i / grid.columns;
        const wits_vec3 corners[] = {lattice_point(&grid, column, row), lattice_point(&grid, column, row + 1),
                                     lattice_point(&grid, column + 1, row + 1), lattice_point(&grid, column + 1, row)};
        int first = (column + row) % 2;
        add_facet(self, &grid, corners[first], corners[first + 1], corners[first + 2], 2 * i);
        add_facet(self, &grid, corners[first], corners[first + 2], corners[(first + 3) % 4], 2 * i + 1);
    }
}

static float still_water(float x, float z, colour* paint) {
    *paint = blended(TEAL, BLUE, 0.3f + 0.15f * sinf(0.21f * x + 0.13f * z));
    return 0;
}

void shape_water(shape* self, wits_vec3 low, wits_vec3 high, float cell) {
    part before = self->part;
    self->part = PART_WATER;
    shape_ground(self, low, high, cell, still_water);
    self->part = before;
}
