#include "arena/plan.h"

#include "common/basics.h"

enum {
    MOST_SQUARES_A_SIDE = 256,
    NARROW_COST = 30, // So that one ground gives way to another at a gateway.
    GATEWAY_WIDTH = 5,
};

static const int sides[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static bool is_within(const plan* self, int column, int row) {
    return column >= 0 && row >= 0 && column < self->columns && row < self->rows;
}

square plan_at(const plan* self, int column, int row) {
    return is_within(self, column, row) ? self->squares[row * self->columns + column] : (square){0};
}

bool plan_is_floor(const plan* self, int column, int row) {
    square_kind what = plan_at(self, column, row).kind;
    return what == SQUARE_FLOOR || what == SQUARE_GATE;
}

wits_vec3 plan_middle(const plan* self, int column, int row) {
    return plus(self->low, xyz((float)column + 0.5f, 0, (float)row + 0.5f));
}

static void mark_floor(plan* self, const arena_model* spare, bool is_shut, square_kind as) {
    wits_level* level = wits_scene_level(spare->scene);
    wits_level_switch(level, wits_scene_door(spare->scene, "gate"), is_shut, NULL);
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    for (int i = 0; i < self->columns * self->rows; i++) {
        wits_vec3 nearest;
        if (wits_mesh_nearest_point(mesh, plan_middle(self, i % self->columns, i / self->columns), 0.01f, &nearest)) {
            self->squares[i].kind = as;
        }
    }
}

static int floors_around(const plan* self, int column, int row) {
    int count = 0;
    for (int i = 0; i < 9; i++) {
        count += plan_is_floor(self, column + i % 3 - 1, row + i / 3 - 1);
    }
    return count;
}

// Marks all that is joined to a square which is not floor.
static void mark_mass(plan* self, int first) {
    int* mass = NULL;
    bool meets_edge = false;
    bool is_square = true;
    arrput(mass, first);
    self->squares[first].kind = SQUARE_WALL;
    for (int i = 0; i < 4 * LENGTH_OF(mass); i++) {
        int column = mass[i / 4] % self->columns + sides[i % 4][0];
        int row = mass[i / 4] / self->columns + sides[i % 4][1];
        meets_edge |= !is_within(self, column, row);
        is_square &= (unsigned)(mass[i / 4] % self->columns - first % self->columns) < 2 &&
                     mass[i / 4] / self->columns - first / self->columns < 2;
        if (is_within(self, column, row) && plan_at(self, column, row).kind == SQUARE_OUTSIDE) {
            self->squares[row * self->columns + column].kind = SQUARE_WALL;
            arrput(mass, row * self->columns + column);
        }
    }
    int count = LENGTH_OF(mass);
    for (int i = 0; !meets_edge && count <= 8 && i < count; i++) {
        self->squares[mass[i]].kind = count == 1 ? SQUARE_POST : count == 4 && is_square ? SQUARE_BLOCK : SQUARE_HEDGE;
    }
    arrfree(mass);
}

static int width_at(const plan* self, int column, int row, int axis) {
    int width = 1;
    for (int side = axis; side < 4; side += 2) {
        for (int step = 1; step <= GATEWAY_WIDTH; step++, width++) {
            if (plan_at(self, column + step * sides[side][0], row + step * sides[side][1]).kind == SQUARE_WALL) {
                break;
            }
        }
    }
    return width;
}

// Relaxes until nothing changes, which takes a few passes on a level of this size.
static void spread_owners(plan* self, int* costs) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < self->columns * self->rows; i++) {
            int column = i % self->columns;
            int row = i / self->columns;
            bool is_narrow = MIN(width_at(self, column, row, 0), width_at(self, column, row, 1)) <= GATEWAY_WIDTH;
            for (int side = 0; side < 4 && self->squares[i].kind != SQUARE_WALL; side++) {
                int from = i + sides[side][0] + sides[side][1] * self->columns;
                bool is_reached = is_within(self, column + sides[side][0], row + sides[side][1]) && costs[from];
                int cost = is_reached ? costs[from] + (is_narrow ? NARROW_COST : 1) : 0;
                if (is_reached && (!costs[i] || cost < costs[i])) {
                    costs[i] = cost;
                    self->squares[i].owner = self->squares[from].owner;
                    has_changed = true;
                }
            }
        }
    }
}

static void mark_owners(plan* self, const arena_model* spare, const costume* cast) {
    SCOPED int* costs = NEW(int, self->columns * self->rows + 1);
    for (int i = 0; i < wits_world_index_count(spare->world); i++) {
        wits_agent_id agent = wits_world_agent_at(spare->world, i);
        wits_vec3 at = minus(arena_position(spare, agent), self->low);
        role owner = cast[wits_world_kind_of(spare->world, agent)].role;
        if (owner != ROLE_DOOR && is_within(self, (int)at.x, (int)at.z)) {
            costs[(int)at.z * self->columns + (int)at.x] = 1;
            self->squares[(int)at.z * self->columns + (int)at.x].owner = owner;
        }
    }
    spread_owners(self, costs);
}

plan plan_of(const arena_model* spare, const costume* cast) {
    plan made = {0};
    wits_vec3 high;
    wits_level_bounds(wits_scene_level(spare->scene), &made.low, &high);
    made.columns = (int)clamped(ceilf(high.x - made.low.x), 1, MOST_SQUARES_A_SIDE);
    made.rows = (int)clamped(ceilf(high.z - made.low.z), 1, MOST_SQUARES_A_SIDE);
    int count = made.columns * made.rows;
    made.squares = NEW(square, count);
    mark_floor(&made, spare, false, SQUARE_GATE);
    mark_floor(&made, spare, true, SQUARE_FLOOR);
    for (int i = 0; i < count; i++) {
        if (made.squares[i].kind == SQUARE_OUTSIDE) {
            mark_mass(&made, i);
        }
    }
    mark_owners(&made, spare, cast);
    for (int i = 0; i < count; i++) {
        if (made.squares[i].kind == SQUARE_WALL && !floors_around(&made, i % made.columns, i / made.columns)) {
            made.squares[i].kind = SQUARE_OUTSIDE;
        }
    }
    return made;
}
