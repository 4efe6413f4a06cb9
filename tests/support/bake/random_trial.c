// Builds a level for an agent about 2 high on ground 12 across, and then scales, turns and moves the whole.
#include "support/bake/trial.h"

#define GROUND 12.0f
#define QUARTER_TURN 1.57079633f

typedef struct level_maker {
    bake_trial trial;
    wits_random* random;
    bool is_tidy; // Pieces keep to a grid, so that their faces and edges often coincide.
    float storey;
    int storey_count;
} level_maker;

/// Where the pieces of one thing go.
typedef struct placement {
    float angle;
    wits_vec3 offset;
} placement;

static bool one_in(level_maker* self, int count) {
    return wits_random_below(self->random, (uint64_t)count) == 0;
}

static float any_between(level_maker* self, float low, float high) {
    return wits_random_float(self->random, low, high);
}

static float length_between(level_maker* self, float low, float high) {
    float length = any_between(self, low, high);
    return self->is_tidy ? ceilf(4 * length) / 4 : length;
}

static placement any_placement(level_maker* self) {
    float quarters = self->is_tidy && !one_in(self, 8) ? floorf(any_between(self, 0, 4)) : any_between(self, 0, 4);
    float x = length_between(self, 0, GROUND);
    float y = self->storey * (float)wits_random_below(self->random, (uint64_t)self->storey_count);
    return (placement){quarters * QUARTER_TURN, xyz(x, y, length_between(self, 0, GROUND))};
}

// A box whose top rises by `tilt` along x. It may lose its bottom, or have each face twice.
static void make_block(level_maker* self, placement at, wits_vec3 low, wits_vec3 high, float tilt) {
    solids box = {0};
    add_box(&box, low, high);
    solids* shape = &self->trial.shape;
    int first = shape->count;
    bool is_bottomless = one_in(self, 8);
    for (int copies = one_in(self, 16) ? 2 : 1; copies > 0; copies--) {
        for (const wits_vec3* c = box.corners; c < box.corners + box.count; c += 3) {
            if (!is_bottomless || c[0].y != low.y || c[1].y != low.y || c[2].y != low.y) {
                add_triangle(shape, c[0], c[1], c[2]);
            }
        }
    }
    for (wits_vec3* c = shape->corners + first; c < shape->corners + shape->count; c++) {
        c->y += c->y == high.y && c->x == high.x ? tilt : 0;
    }
    place_corners(shape, first, at.angle, at.offset);
    end_piece(&self->trial, true, !is_bottomless);
    solids_release(&box);
}

// A face with no thickness that rises along x, or is upright if `low` and `high` have one x.
static void make_sheet(level_maker* self, placement at, wits_vec3 low, wits_vec3 high) {
    solids* shape = &self->trial.shape;
    int first = shape->count;
    add_slope(shape, low, high);
    for (int i = one_in(self, 4) ? first : first + 6; i < first + 6; i += 3) {
        add_triangle(shape, shape->corners[i], shape->corners[i + 2], shape->corners[i + 1]);
    }
    place_corners(shape, first, at.angle, at.offset);
    end_piece(&self->trial, false, false);
}

static void make_slab(level_maker* self, placement at, wits_vec3 low, wits_vec3 high) {
    if (one_in(self, 3)) {
        make_sheet(self, at, xyz(low.x, high.y, low.z), high);
    } else {
        make_block(self, at, xyz(low.x, high.y - length_between(self, 0.05f, 0.5f), low.z), high, 0);
    }
}

// Hills whose vertices are roughened.
static void make_terrain(level_maker* self) {
    enum {
        MOST_SIDE = 24
    };
    wits_vec3 points[MOST_SIDE + 1][MOST_SIDE + 1] = {{{0}}};
    int side = wits_random_int(self->random, 4, MOST_SIDE);
    float cell = GROUND / (float)side;
    float hill = one_in(self, 3) ? 0 : any_between(self, 0, 1.2f);
    float noise = cell * powf(10, any_between(self, -6, -0.3f));
    for (int i = 0; i < (side + 1) * (side + 1); i++) {
        int row = i / (side + 1);
        wits_vec3 point = xyz(cell * (float)(i % (side + 1)), any_between(self, -noise, noise), cell * (float)row);
        point.y += hill * sinf(0.7f * point.x) * cosf(0.5f * point.z);
        points[i % (side + 1)][row] = point;
    }
    for (int i = 0; i < side * side; i++) {
        int x = i % side;
        int z = i / side;
        add_quad(&self->trial.shape, points[x][z], points[x][z + 1], points[x + 1][z + 1], points[x + 1][z]);
    }
    end_piece(&self->trial, false, false);
}

// Boards with cracks between them, over other ground or over nothing.
static void make_planks(level_maker* self) {
    float width = length_between(self, 0.4f, 1.5f);
    float gap = powf(10, any_between(self, -4, -1.2f));
    float unevenness = powf(10, any_between(self, -4, -1));
    for (int i = 0; (float)i * width < GROUND; i++) {
        float y = any_between(self, 0, unevenness);
        make_slab(self, (placement){0}, xyz(width * (float)i, y, 0), xyz(width * (float)(i + 1) - gap, y, GROUND));
    }
    float depth = any_between(self, 0.1f, 2);
    if (one_in(self, 2)) {
        make_slab(self, (placement){0}, xyz(0, -depth, 0), xyz(GROUND, -depth, GROUND));
    }
}

// A heap of stones that are tipped every way.
static void make_rubble(level_maker* self) {
    placement heap = any_placement(self);
    solids* shape = &self->trial.shape;
    for (int i = wits_random_int(self->random, 3, 20); i > 0; i--) {
        int first = shape->count;
        float size = any_between(self, 0.03f, 0.4f);
        add_box(shape, xyz(-size, -size / 2, -size), xyz(size, size / 2, any_between(self, 0, size)));
        for (int turn = 0; turn < 3; turn++) {
            place_corners(shape, first, any_between(self, 0, 4 * QUARTER_TURN), xyz(0, 0, 0));
            for (wits_vec3* c = shape->corners + first; c < shape->corners + shape->count; c++) {
                *c = xyz(c->y, c->z, c->x);
            }
        }
        place_corners(shape, first, 0, xyz(any_between(self, 0, 1.5f), 0, 0));
        place_corners(shape, first, any_between(self, 0, 4 * QUARTER_TURN), heap.offset);
        end_piece(&self->trial, true, true);
    }
}

// Two slabs that meet, overlap, or leave a crack or a gap.
static void make_slabs(level_maker* self) {
    float seam = length_between(self, 3, 9);
    float gap = one_in(self, 2) ? 0 : any_between(self, -0.1f, 0.15f);
    float step = one_in(self, 4) ? any_between(self, -0.3f, 0.3f) : 0;
    make_slab(self, (placement){0}, xyz(0, 0, 0), xyz(seam, 0, GROUND));
    make_slab(self, (placement){0}, xyz(seam + gap, step, 0), xyz(GROUND, step, GROUND));
}

// A ramp or stairs that come up to x = 0, y = 0.
static void make_ascent(level_maker* self, placement at, float rise) {
    float run = length_between(self, 0.7f * rise, 2.5f * rise);
    float width = length_between(self, 1, 4);
    int kind = (int)wits_random_below(self->random, 4);
    int steps = (int)fminf(ceilf(rise / any_between(self, 0.15f, 0.6f)), 12);
    if (kind == 0) {
        make_sheet(self, at, xyz(-run, -rise, 0), xyz(0, 0, width));
    } else if (kind == 1) {
        make_block(self, at, xyz(-run, -rise - 0.25f, 0), xyz(0, -rise, width), rise);
    }
    for (int i = 0; kind >= 2 && i < steps; i++) {
        float from = run * ((float)i / (float)steps - 1);
        float to = run * ((float)(i + 1) / (float)steps - 1);
        float top = rise * ((float)(i + 1) / (float)steps - 1);
        make_block(self, at, xyz(from, kind == 2 ? -rise : top - 0.05f, 0), xyz(to, top, width), 0);
        // Steps share edges, so one that has no bottom opens them all.
        self->trial.pieces[self->trial.piece_count - 1].is_closed = false;
    }
}

static void make_landing(level_maker* self, float y, float rise) {
    placement at = any_placement(self);
    at.offset = xyz(GROUND / 4 + at.offset.x / 2, y, GROUND / 4 + at.offset.z / 2);
    float side = length_between(self, 0, 4);
    float length = length_between(self, 2, 7);
    make_slab(self, at, xyz(0, 0, -side), xyz(length, 0, length_between(self, 2, 6)));
    make_ascent(self, at, rise);
}

static void make_clutter(level_maker* self) {
    const bake_trial* trial = &self->trial;
    placement at = any_placement(self);
    float length = length_between(self, 0.2f, 6);
    float width = length_between(self, 0.2f, 3);
    float thin = any_between(self, 0.005f, 0.2f);
    float tall = length_between(self, 1, 3);
    float near_climb = fmaxf(trial->climb, 0.02f) * any_between(self, 0.3f, 1.3f);
    float aloft = one_in(self, 2) ? trial->height * any_between(self, 0.9f, 1.2f) : length_between(self, 0.1f, 2);
    wits_vec3 zero = {0};
    switch (wits_random_below(self->random, 10)) {
    case 0: make_block(self, at, zero, xyz(width, tall, length), 0); break;
    case 1: make_block(self, at, zero, xyz(thin, tall, length), 0); break;
    case 2: make_block(self, at, zero, xyz(thin, tall, thin), 0); break;
    case 3: make_block(self, at, zero, xyz(width, near_climb, length), 0); break;
    case 4: make_block(self, at, zero, xyz(thin, near_climb, length), 0); break;
    case 5: make_block(self, at, xyz(0, aloft, 0), xyz(width, aloft + thin, length), 0); break;
    case 6: make_block(self, at, xyz(0, aloft, 0), xyz(thin, aloft + thin, length), 0); break;
    case 7: make_sheet(self, at, zero, xyz(0, one_in(self, 2) ? tall : near_climb, length)); break;
    case 8: make_sheet(self, at, xyz(0, -thin, 0), xyz(width, one_in(self, 2) ? tall : near_climb, length)); break;
    default: make_block(self, at, xyz(0, -0.25f, 0), xyz(width, 0, length), one_in(self, 2) ? tall : near_climb); break;
    }
}

static void scale_trial(bake_trial* trial, float scale) {
    for (wits_vec3* c = trial->shape.corners; c < trial->shape.corners + trial->shape.count; c++) {
        *c = xyz(c->x * scale, c->y * scale, c->z * scale);
    }
    trial->radius *= scale;
    trial->height *= scale;
    trial->climb *= scale;
    trial->patch_size *= trial->patch_size == WITS_AUTO ? 1 : scale;
}

static void choose_agent(level_maker* self) {
    bake_trial* trial = &self->trial;
    trial->radius = one_in(self, 8) ? any_between(self, 0.15f, 2) : any_between(self, 0.2f, 0.9f);
    trial->height = any_between(self, 1.4f, 2.6f);
    trial->climb = one_in(self, 12) ? 0 : trial->height * any_between(self, 0.03f, 0.45f);
    trial->slope = one_in(self, 6) ? any_between(self, 0.01f, 1.4f) : any_between(self, 0.5f, 1);
}

bake_trial random_trial(wits_random* random) {
    level_maker self = {.trial = usual_trial(), .random = random};
    bake_trial* trial = &self.trial;
    if (!one_in(&self, 4)) {
        choose_agent(&self);
    }
    self.is_tidy = one_in(&self, 2);
    trial->patch_size = one_in(&self, 3) ? WITS_AUTO : length_between(&self, 1.5f, 8);
    self.storey = length_between(&self, 1.05f * trial->height, 1.6f * trial->height);
    self.storey_count = wits_random_int(random, 1, 3);
    (one_in(&self, 2) ? make_slabs : one_in(&self, 3) ? make_planks : make_terrain)(&self);
    if (one_in(&self, 3)) {
        make_rubble(&self);
    }
    for (int i = 1; i < self.storey_count; i++) {
        make_landing(&self, self.storey * (float)i, self.storey);
    }
    float dais = length_between(&self, 0.3f, 2);
    make_landing(&self, dais, dais);
    for (int i = wits_random_int(random, 2, 24); i > 0; i--) {
        make_clutter(&self);
    }
    float angle = one_in(&self, 3) ? 0 : any_between(&self, 0, 4 * QUARTER_TURN);
    float far = one_in(&self, 2) ? 0 : one_in(&self, 2) ? 100.0f : 3000.0f;
    float x = far * any_between(&self, -1, 1);
    float y = far * any_between(&self, -0.1f, 0.1f);
    place_corners(&trial->shape, 0, angle, xyz(x, y, far * any_between(&self, -1, 1)));
    scale_trial(trial, one_in(&self, 4) ? powf(10, any_between(&self, -1, 2)) : 1);
    return self.trial;
}
