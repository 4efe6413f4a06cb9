#include "arena/scenery.h"

#include "arena/props.h"

#define MEADOW_MARGIN 90.0f

enum {
    PATCH_SIDE = 8,
    WOOD_DEPTH = 16, // Of the trees about the level.
};

typedef struct builder {
    plan plan;
    wits_vec3 fountain;
    shape flat, standing;
    arena_scenery* made;
} builder;

static int seed_of(int column, int row) {
    return 37 * (column + 100 + 613 * (row + 100));
}

static colour ground_colour(role owner, int column, int row, int half) {
    float roll = scatter(seed_of(column, row) + half);
    float tile = scatter(seed_of(column, row) + 7);
    float drift = 0.5f + 0.25f * sinf(0.6f * (float)column + 0.3f * (float)row) + 0.25f * sinf(0.8f * (float)row);
    switch (owner) {
    case ROLE_GUARD: return blended(SAND, 0xd2ab72ffU, 0.2f + 0.4f * drift + 0.2f * roll);
    case ROLE_SENTRY: return blended((column + row) % 2 ? 0x7f8ba3ffU : 0x8b97adffU, 0x6c7590ffU, 0.35f * tile);
    case ROLE_ZOMBIE: return blended(0x5c8a5effU, 0x6c7560ffU, 0.75f * drift + 0.25f * roll);
    case ROLE_MONSTER: return blended(0xc4906affU, 0xa06e58ffU, 0.3f * drift + 0.4f * tile);
    default: return blended(GRASS, LEAF, 0.35f * drift + 0.15f * roll);
    }
}

static void add_ground(builder* self, int column, int row) {
    role owner = plan_at(&self->plan, column, row).owner;
    wits_vec3 middle = plan_middle(&self->plan, column, row);
    const wits_vec3 corners[] = {plus(middle, xyz(-0.5f, 0, -0.5f)), plus(middle, xyz(-0.5f, 0, 0.5f)),
                                 plus(middle, xyz(0.5f, 0, 0.5f)), plus(middle, xyz(0.5f, 0, -0.5f))};
    int seed = seed_of(column, row);
    int first = scatter(seed + 2) < 0.5f;
    shape_triangle(&self->flat, corners[first], corners[first + 1], corners[first + 2],
                   ground_colour(owner, column, row, 0));
    shape_triangle(&self->flat, corners[first], corners[first + 2], corners[(first + 3) % 4],
                   ground_colour(owner, column, row, 1));
    float roll = scatter(seed + 3);
    wits_vec3 foot = plus(middle, xyz(0.6f * scatter(seed + 4) - 0.3f, 0, 0.6f * scatter(seed + 5) - 0.3f));
    if (owner == ROLE_HERO && roll < 0.25f && length_of(minus(foot, self->fountain)) > 2.5f) {
        prop_tuft(&self->flat, foot, LEAF, roll < 0.05f ? WHITE : roll < 0.09f ? GOLD : roll < 0.13f ? RED : 0, seed);
    } else if (owner == ROLE_ZOMBIE && roll < 0.14f) {
        prop_tuft(&self->flat, foot, 0x8a9668ffU, 0, seed);
    } else if ((owner == ROLE_ZOMBIE || owner == ROLE_MONSTER) && roll > 0.965f) {
        prop_bones(&self->flat, foot, seed);
    } else if (owner == ROLE_GUARD && roll < 0.06f) {
        shape_rock(&self->flat, foot, 0.2f + 3 * roll, seed);
    }
}

static bool is_wall(const builder* self, int column, int row) {
    return plan_at(&self->plan, column, row).kind == SQUARE_WALL;
}

static void add_wall(builder* self, int column, int row) {
    const plan* map = &self->plan;
    wits_vec3 foot = plan_middle(map, column, row);
    int across = is_wall(self, column - 1, row) + is_wall(self, column + 1, row);
    int along = is_wall(self, column, row - 1) + is_wall(self, column, row + 1);
    bool is_by_gate = false;
    int floors = 0;
    for (int i = 1; i < 9; i += 2) {
        is_by_gate |= plan_at(map, column + i % 3 - 1, row + i / 3 - 1).kind == SQUARE_GATE;
        floors += plan_is_floor(map, column + i % 3 - 1, row + i / 3 - 1);
    }
    if (is_by_gate) {
        arrput(self->made->flames, prop_gatepost(&self->standing, foot));
        return;
    }
    bool is_end = across + along == 1;
    prop_wall(&self->standing, foot, (column + row) % 2 == 0 && !is_end, seed_of(column, row));
    if (is_end) {
        arrput(self->made->flames, prop_brazier(&self->standing, plus(foot, xyz(0, 0.2f, 0))));
    } else if (across && along && !floors) {
        prop_turret(&self->standing, foot, (column + row) % 3 ? 0xcf5848ffU : BLUE);
    } else if (across == 2 && column % 4 == 2 && plan_is_floor(map, column, row + 1)) {
        role owner = plan_at(map, column, row + 1).owner;
        prop_banner(&self->standing, foot, owner == ROLE_SENTRY ? RED : owner >= ROLE_ZOMBIE ? PLUM : BLUE);
    }
}

static void add_post(builder* self, role owner, wits_vec3 foot, int seed) {
    if (owner == ROLE_SENTRY || owner == ROLE_MONSTER) {
        arrput(self->made->flames, prop_brazier(&self->standing, foot));
    } else {
        (owner == ROLE_ZOMBIE  ? prop_grave
         : owner == ROLE_GUARD ? prop_barrel
                               : prop_hedge)(&self->standing, foot, seed);
    }
}

static void add_block(builder* self, role owner, wits_vec3 foot, int seed) {
    if (length_of(minus(foot, self->fountain)) < 1) {
        prop_fountain(&self->standing, foot);
    } else {
        (owner == ROLE_GUARD ? prop_crates : prop_planter)(&self->standing, foot, seed);
    }
}

// The camera is to the south, so nothing tall grows where it would hide the floor.
static void add_wild(builder* self, int column, int row) {
    int seed = seed_of(column, row);
    float roll = scatter(seed);
    bool is_clear = true;
    bool hides = false;
    for (int i = 0; roll < 0.2f && i < 5 * 8; i++) {
        bool is_used = plan_is_floor(&self->plan, column + i % 5 - 2, row + 2 - i / 5);
        is_clear &= !is_used || i >= 25;
        hides |= is_used;
    }
    wits_vec3 foot = plus(plan_middle(&self->plan, column, row), xyz(scatter(seed + 1) - 0.5f, 0, 0));
    if (!is_clear || roll >= 0.2f) {
        return;
    }
    if (roll < 0.075f && !hides) {
        (roll < 0.045f ? shape_pine : shape_tree)(&self->standing, foot, 3 + 2 * scatter(seed + 2), seed);
    } else if (roll < 0.09f) {
        shape_rock(&self->standing, foot, 0.5f + scatter(seed + 2), seed);
    } else if (roll < 0.13f) {
        prop_tuft(&self->flat, foot, LEAF, roll < 0.11f ? GOLD : 0, seed);
    }
}

static void add_square(builder* self, int column, int row) {
    square here = plan_at(&self->plan, column, row);
    wits_vec3 foot = plan_middle(&self->plan, column, row);
    if (here.kind == SQUARE_OUTSIDE || here.kind == SQUARE_WALL) {
        (here.kind == SQUARE_WALL ? add_wall : add_wild)(self, column, row);
        return;
    }
    add_ground(self, column, row);
    if (here.kind == SQUARE_POST) {
        add_post(self, here.owner, foot, seed_of(column, row));
    } else if (here.kind == SQUARE_HEDGE) {
        prop_hedge(&self->standing, foot, seed_of(column, row));
    } else if (here.kind == SQUARE_BLOCK && plan_at(&self->plan, column + 1, row).kind == SQUARE_BLOCK &&
               plan_at(&self->plan, column, row + 1).kind == SQUARE_BLOCK) {
        add_block(self, here.owner, plus(foot, xyz(0.5f, 0, 0.5f)), seed_of(column, row));
    }
}

static void add_patch(builder* self, int column, int row, renderer* into) {
    for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i++) {
        add_square(self, column + i % PATCH_SIDE, row + i / PATCH_SIDE);
    }
    patch added = {.middle = plan_middle(&self->plan, column + PATCH_SIDE / 2, row + PATCH_SIDE / 2)};
    added.standing = renderer_add_mesh(into, &self->standing, true);
    added.flat = renderer_add_mesh(into, &self->flat, false);
    arrput(self->made->patches, added);
}

// The leaves hang across the longer side of the squares that the door covers.
static void find_hinges(const plan* map, wits_vec3 hinges[2]) {
    bool is_first = true;
    for (int i = 0; i < map->columns * map->rows; i++) {
        if (map->squares[i].kind == SQUARE_GATE) {
            hinges[1] = plan_middle(map, i % map->columns, i / map->columns);
            hinges[0] = is_first ? hinges[1] : hinges[0];
            is_first = false;
        }
    }
    bool is_along_x = hinges[1].x - hinges[0].x >= hinges[1].z - hinges[0].z;
    hinges[0] = plus(hinges[0], is_along_x ? xyz(-0.5f, 0, 0.35f) : xyz(0, 0, -0.5f));
    hinges[1] = plus(hinges[1], is_along_x ? xyz(0.5f, 0, 0.35f) : xyz(0, 0, 0.5f));
}

static float meadow_ground(float x, float z, colour* paint) {
    *paint = blended(GRASS, LEAF, 0.45f + 0.2f * sinf(0.23f * x) + 0.2f * sinf(0.31f * z + 0.1f * x));
    return -0.04f;
}

static void add_loose_things(arena_scenery* made, const arena_model* spare, renderer* into) {
    shape thing = {0};
    wits_vec3 reach = xyz(made->radius + MEADOW_MARGIN, 0, made->radius + MEADOW_MARGIN);
    prop_door_leaf(&thing, length_of(minus(made->hinges[1], made->hinges[0])) / 2);
    made->leaf = renderer_add_mesh(into, &thing, true);
    prop_key(&thing);
    made->key = renderer_add_mesh(into, &thing, true);
    shape_column(&thing, (solid){{0, 0.4f, 0}, {0.6f, 0.8f, 0.6f}, .colour = TINTED}, 5, 1, 0);
    made->flame = renderer_add_mesh(into, &thing, false);
    prop_dais(&thing, arena_place(spare, "key"));
    shape_ground(&thing, minus(made->middle, reach), plus(made->middle, reach), 6, meadow_ground);
    made->meadow = renderer_add_mesh(into, &thing, false);
}

arena_scenery arena_scenery_make(const arena_model* spare, const costume* cast, renderer* into) {
    arena_scenery made = {0};
    builder self = {plan_of(spare, cast), arena_place(spare, "fountain"), .made = &made};
    for (int row = -WOOD_DEPTH; row < self.plan.rows + WOOD_DEPTH / 2; row += PATCH_SIDE) {
        for (int column = -WOOD_DEPTH; column < self.plan.columns + WOOD_DEPTH; column += PATCH_SIDE) {
            add_patch(&self, column, row, into);
        }
    }
    made.middle = plan_middle(&self.plan, self.plan.columns / 2, self.plan.rows / 2);
    made.radius = length_of(minus(made.middle, self.plan.low));
    find_hinges(&self.plan, made.hinges);
    add_loose_things(&made, spare, into);
    free(self.plan.squares);
    return made;
}

void arena_scenery_release(arena_scenery* self) {
    arrfree(self->patches);
    arrfree(self->flames);
}

// Whether any of a ball is in the picture.
static bool is_in_view(const camera* view, wits_vec3 centre, float radius) {
    wits_vec3 ahead = minus(view->target, view->eye);
    float depth = dot(minus(centre, view->eye), ahead) / length_of(ahead);
    if (depth <= radius) {
        return depth > -radius;
    }
    point at = camera_project(view, centre);
    point edge = camera_project(view, plus(centre, xyz(radius, 0, 0)));
    float margin = 1.2f * fabsf(edge.x - at.x);
    return at.x > -margin && at.y > -margin && at.x < view->screen.x + margin && at.y < view->screen.y + margin;
}

static void draw_door(const arena_scenery* self, renderer* into, float openness) {
    wits_vec3 way = minus(self->hinges[1], self->hinges[0]);
    float yaw = atan2f(-way.z, way.x);
    renderer_draw(into, self->leaf, (placement){self->hinges[0], .yaw = yaw + 1.5f * openness});
    renderer_draw(into, self->leaf, (placement){self->hinges[1], .yaw = yaw + PI - 1.5f * openness});
}

void arena_scenery_draw(const arena_scenery* self, stage* on, float openness) {
    // The shadows keep still, since they would shimmer if they went with the camera.
    on->light = daylight_over(self->middle, self->radius + 14);
    on->light.sun = xyz(-0.62f, 0.68f, 0.38f);
    on->light.sunlight = 0xffe8c2ffU;
    for (int i = 0; i < LENGTH_OF(self->patches); i++) {
        if (is_in_view(&on->camera, self->patches[i].middle, PATCH_SIDE)) {
            renderer_draw(on->renderer, self->patches[i].standing, (placement){0});
            renderer_draw(on->renderer, self->patches[i].flat, (placement){0});
        }
    }
    for (int i = 0; i < LENGTH_OF(self->flames); i++) {
        float clock = on->clock + 5 * scatter(i);
        renderer_draw(on->renderer, self->flame,
                      (placement){self->flames[i], 3 * clock, .roll = 0.12f * sinf(9 * clock),
                                  1 + 0.12f * sinf(13 * clock), 0xff7a28ffU, 0.8f});
        renderer_draw(on->renderer, self->flame,
                      (placement){plus(self->flames[i], xyz(0, 0, 0.16f)), -4 * clock,
                                  .scale = 0.68f + 0.1f * sinf(17 * clock), GOLD, 1});
    }
    draw_door(self, on->renderer, openness);
    renderer_draw(on->renderer, self->meadow, (placement){0});
}
