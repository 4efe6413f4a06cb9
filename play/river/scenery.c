#include "river/scenery.h"

#define NEAR_END 30.0f // As far as a tall screen sees.

/// The river is straight where the boat crosses, and winds behind.
static float river_middle(float z) {
    return -5 * sinf((z + 5) * 0.11f) * eased((-z - 4) / 14);
}

static float valley(float x, float z, colour* paint) {
    float inland = fabsf(x - river_middle(z)) - SHORE;
    float wild = eased((hypotf(x * 0.6f, z) - 8.5f) / 14) * eased((inland - 1.5f) / 12);
    float hills = 2.1f + 1.3f * sinf(x * 0.23f + 1) * cosf(z * 0.19f) + 0.5f * sinf(x * 0.51f + z * 0.43f);
    colour grass = blended(GRASS, LEAF, 0.25f + 0.25f * sinf(x * 0.4f + 2) * sinf(z * 0.35f));
    *paint = blended(SAND, grass, eased((inland - 0.1f) / 1.1f));
    return -0.9f + (0.9f + BANK_HEIGHT) * eased((inland + 1.5f) / 1.9f) + wild * hills;
}

static wits_vec3 on_ground(float x, float z) {
    colour unused;
    return xyz(x, valley(x, z, &unused) - 0.05f, z);
}

static void add_woods(shape* land) {
    for (int i = 0; i < 84; i++) {
        float z = -8 - 36 * scatter(i * 3) * scatter(i * 3 + 700);
        float side = i % 2 ? 1 : -1;
        float x = river_middle(z) + side * (SHORE + 2 + (13 - z * 0.55f) * scatter(i * 3 + 1));
        float height = 2.3f + 1.7f * scatter(i * 3 + 2);
        if (hypotf(x + 9.5f, z + 8) > 3.6f) {
            (i % 3 ? shape_pine : shape_tree)(land, on_ground(x, z), height, i);
        }
    }
}

static void add_undergrowth(shape* land) {
    static const colour petals[] = {CREAM, GOLD, WHITE, ORANGE};
    for (int i = 0; i < 14; i++) {
        float z = i < 4 ? 3.6f + 3 * scatter(i + 40) : -3.5f - 20 * scatter(i + 40);
        float x = river_middle(z) + (i % 2 ? 1.0f : -1.0f) * (SHORE - 0.3f + scatter(i + 60));
        shape_rock(land, on_ground(x, z), 0.5f + 0.6f * scatter(i + 80), i);
    }
    for (int i = 0; i < 90; i++) {
        wits_vec3 foot =
            on_ground((i % 2 ? 1.0f : -1.0f) * (SHORE + 1.2f + 8 * scatter(i + 200)), 7 - 12 * scatter(i + 300));
        shape_column(land, (solid){plus(foot, xyz(0, 0.15f, 0)), {0.16f, 0.3f, 0.16f}, .colour = LEAF}, 3, 1, 0);
        if (i % 3 == 0) {
            shape_box(land,
                      (solid){plus(foot, xyz(0, 0.3f, 0)), {0.11f, 0.08f, 0.11f}, petals[i % 4], .yaw = (float)i});
        }
    }
}

static void add_block(shape* into, wits_vec3 foot, wits_vec3 centre, wits_vec3 size, colour paint) {
    shape_box(into, (solid){plus(foot, centre), size, .colour = paint});
}

/// Where the priests are going.
static void add_chapel(shape* land, wits_vec3 foot) {
    add_block(land, foot, xyz(-0.9f, 0.6f, 0), xyz(2.8f, 2, 1.9f), CREAM);
    shape_box(land, (solid){plus(foot, xyz(-0.9f, 1.6f, 0)), {2.7f, 1.3f, 1.3f}, CREAM, .pitch = PI / 4});
    for (int side = -1; side <= 1; side += 2) {
        wits_vec3 centre = plus(foot, xyz(-0.9f, 2.03f, 0.55f * (float)side));
        shape_box(land, (solid){centre, {3.1f, 0.12f, 1.65f}, 0xc4573fffU, .pitch = PI / 4 * (float)side});
        add_block(land, foot, xyz(-1 + 0.6f * (float)side, 0.85f, 0.95f), xyz(0.35f, 0.6f, 0.06f), BLUE);
    }
    add_block(land, foot, xyz(0.9f, 1.3f, 0.5f), xyz(1.2f, 3.4f, 1.2f), CREAM);
    add_block(land, foot, xyz(0.9f, 0.5f, 1.1f), xyz(0.55f, 1.1f, 0.06f), WOOD);
    add_block(land, foot, xyz(0.9f, 2.4f, 1.1f), xyz(0.35f, 0.5f, 0.06f), INK);
    shape_column(land, (solid){plus(foot, xyz(0.9f, 3.6f, 0.5f)), {1.9f, 1.2f, 1.9f}, .colour = 0xc4573fffU}, 8, 1, 0);
    add_block(land, foot, xyz(0.9f, 4.45f, 0.5f), xyz(0.08f, 0.65f, 0.08f), GOLD);
    add_block(land, foot, xyz(0.9f, 4.55f, 0.5f), xyz(0.38f, 0.08f, 0.08f), GOLD);
}

static void add_jetty(shape* land, float side) {
    for (int i = 0; i < 4; i++) {
        wits_vec3 centre = {side * (SHORE - 0.45f + 0.36f * (float)i), BANK_HEIGHT, 0};
        shape_box(land, (solid){centre, {0.32f, 0.1f, 1.7f}, .colour = blended(EARTH, WOOD, 0.6f * scatter(i))});
    }
    for (int end = -1; end <= 1; end += 2) {
        wits_vec3 centre = {side * (SHORE - 0.5f), 0.2f, 0.9f * (float)end};
        shape_column(land, (solid){centre, {0.22f, 1.4f, 0.22f}, .colour = WOOD}, 6, 1, 1);
    }
}

static int make_land(renderer* into) {
    shape land = {0};
    add_woods(&land);
    add_undergrowth(&land);
    add_chapel(&land, on_ground(-9.5f, -8));
    add_jetty(&land, -1);
    add_jetty(&land, 1);
    return renderer_add_mesh(into, &land, true);
}

static int make_far_land(renderer* into) {
    shape land = {0};
    shape_ground(&land, xyz(-48, 0, -51), xyz(48, 0, NEAR_END), 1.5f, valley);
    for (int i = 0; i < 13; i++) {
        float x = 12 * (float)(i - 6) + 5 * scatter(i + 500);
        float height = 3.4f + 2.6f * scatter(i + 520) + fabsf(x) * 0.07f;
        solid peak = {
            {x, height / 2 - 0.5f, -62 - 12 * scatter(i + 540)}, {22, height, 18}, 0x7590b0ffU, .yaw = (float)i};
        shape_column(&land, peak, 6, 1, 0.25f);
        peak.centre.y = height * 7 / 6 - 0.5f;
        peak.size = xyz(5.5f, height / 3, 4.5f);
        peak.colour = WHITE;
        shape_column(&land, peak, 6, 1, 0);
    }
    return renderer_add_mesh(into, &land, false);
}

float river_boat_length(int seats) {
    return SEAT_WIDTH * (float)seats + 1.3f;
}

/// Seen from both sides.
static void add_sheet(shape* boat, const wits_vec3 corners[4], colour paint) {
    for (int i = 1; i <= 2; i++) {
        shape_triangle(boat, corners[0], corners[i], corners[i + 1], paint);
        shape_triangle(boat, corners[0], corners[i + 1], corners[i], paint);
    }
}

/// `along` goes from -1 to 1 between the ends, and `up` from 0 at the keel to 1 at the rim.
static wits_vec3 on_hull(float length, float along, float up, float side) {
    float end = fabsf(along * along * along);
    return xyz(along * length / 2 * (0.8f + 0.2f * up), -0.2f + up * (0.75f + 0.3f * end),
               side * (1 - end) * (0.45f + 0.35f * up));
}

static int make_boat(renderer* into, int seats) {
    static const float strakes[] = {0, 0.55f, 0.84f, 1};
    static const colour paints[] = {WOOD, 0xc98a4fffU, CREAM};
    shape boat = {0};
    float length = river_boat_length(seats);
    for (int i = 0; i < 8; i++) {
        float from = (float)i / 4 - 1, to = from + 0.25f;
        for (int k = 0; k < 6; k++) {
            float side = k < 3 ? -1 : 1, low = strakes[k % 3], high = strakes[k % 3 + 1];
            add_sheet(&boat,
                      (wits_vec3[]){on_hull(length, from, low, side), on_hull(length, to, low, side),
                                    on_hull(length, to, high, side), on_hull(length, from, high, side)},
                      paints[k % 3]);
        }
        add_sheet(&boat,
                  (wits_vec3[]){on_hull(length, from, 0.55f, -1), on_hull(length, to, 0.55f, -1),
                                on_hull(length, to, 0.55f, 1), on_hull(length, from, 0.55f, 1)},
                  i % 2 ? EARTH : WOOD);
    }
    return renderer_add_mesh(into, &boat, true);
}

river_scenery river_scenery_make(renderer* into) {
    river_scenery self = {.land = make_land(into)};
    self.far_land = make_far_land(into);
    shape piece = {0};
    shape_water(&piece, xyz(-12, 0, -54), xyz(12, 0, NEAR_END), 1.5f);
    self.water = renderer_add_mesh(into, &piece, false);
    for (int i = 0; i < 7; i++) {
        shape_cloud(&piece, xyz(17 * (float)(i - 3), 8 + 2.5f * scatter(i + 600), -50 - 8 * scatter(i + 620)), 3.5f, i);
    }
    self.clouds = renderer_add_mesh(into, &piece, false);
    shape_column(&piece, (solid){.size = {0.45f, 0.5f, 0.45f}, .colour = TINTED}, 4, 0, 1);
    self.marker = renderer_add_mesh(into, &piece, false);
    shape_box(&piece, (solid){{0, 0, 0.3f}, {0.07f, 0.07f, 1.3f}, .colour = SAND});
    shape_box(&piece, (solid){{0, 0, 1.1f}, {0.26f, 0.05f, 0.5f}, .colour = RED});
    self.oar = renderer_add_mesh(into, &piece, true);
    for (int i = 0; i < COUNT_OF(self.boats); i++) {
        self.boats[i] = make_boat(into, i + 1);
    }
    return self;
}

void river_scenery_draw(const river_scenery* self, renderer* into, float clock) {
    renderer_draw(into, self->land, (placement){0});
    renderer_draw(into, self->far_land, (placement){0});
    renderer_draw(into, self->water, (placement){0});
    renderer_draw(into, self->clouds, (placement){.position = {8 * sinf(clock * 0.03f), 0, 0}, .glow = 0.5f});
}
