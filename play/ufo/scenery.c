#include "ufo/scenery.h"

#include "ufo/model.h"

#include <string.h>

#define LAMPS 8

static float peak(float x, float z, wits_vec3 top, float radius) {
    return top.y * fmaxf(0, 1 - hypotf(x - top.x, z - top.z) / radius);
}

static float land(float x, float z, colour* paint) {
    static const wits_vec3 tops[] = {{-92, 34, -112}, {-56, 27, -124}, {-18, 15, -134},
                                     {28, 19, -132},  {64, 33, -118},  {104, 28, -108}};
    float inland = hypotf(x / 36, (z + 8) / 46) - 1;
    float height = clamped(inland * 11, -2, 2.6f + 1.3f * sinf(x * 0.13f) * cosf(z * 0.11f));
    float mountain = 0;
    for (int i = 0; i < COUNT_OF(tops); i++) {
        mountain = fmaxf(mountain, peak(x, z, tops[i], 42));
    }
    height += mountain * (1 + 0.14f * sinf(x * 0.45f + z * 0.3f));
    *paint = height < 0.6f ? SAND : height < 4 ? GRASS : height < 8 ? LEAF : height < 22 ? 0x7d739cffU : CREAM;
    return height;
}

static int make_shore(renderer* into) {
    shape made = {0};
    shape_ground(&made, xyz(-150, 0, -150), xyz(150, 0, 0), 5.5f, land);
    for (int i = 0; i < 90; i++) {
        float turn = (scatter(i) - 0.5f) * 2.5f;
        float reach = 1.14f + 0.5f * scatter(i + 200);
        wits_vec3 foot = xyz(36 * reach * sinf(turn), 0, -8 - 46 * reach * cosf(turn));
        colour unused;
        foot.y = land(foot.x, foot.z, &unused) - 0.4f;
        if (i % 7 == 0) {
            shape_tree(&made, foot, 4 + 2 * scatter(i + 400), i);
        } else {
            shape_pine(&made, foot, 4 + 3.5f * scatter(i + 400), i);
        }
    }
    return renderer_add_mesh(into, &made, false);
}

static void add_island(shape* made, float x, float z, float width, int seed) {
    shape_column(made, (solid){xyz(x, -0.1f, z), xyz(width, 0.8f, width * 0.7f), .colour = SAND}, 9, 1, 0.82f);
    shape_column(made, (solid){xyz(x, 0.35f, z), xyz(width * 0.8f, 0.3f, width * 0.55f), .colour = GRASS}, 9, 1, 0.9f);
    for (int i = 0; i < 4; i++) {
        float turn = (float)i * 1.5f + scatter(seed + i);
        wits_vec3 foot = xyz(x + width * 0.47f * cosf(turn), -0.1f, z + width * 0.33f * sinf(turn));
        shape_rock(made, foot, 0.6f + 0.6f * scatter(seed + i + 9), seed + i);
    }
}

// About x = 0, with its tree to the left or the right.
static int make_tower(renderer* into, float side) {
    shape tower = {0};
    shape* made = &tower;
    const float z = UFO_TOWER_Z;
    add_island(made, 0, z, 8, (int)(side * UFO_TOWER_X));
    for (int band = 0; band < 4; band++) {
        float width = 2.7f - 0.2f * (float)band;
        solid ring = {xyz(0, 1.1f + 1.2f * (float)band, z), xyz(width, 1.2f, width), .colour = band % 2 ? RED : CREAM};
        shape_column(made, ring, 8, 1, (width - 0.2f) / width);
    }
    shape_column(made, (solid){xyz(0, 5.4f, z), xyz(2.7f, 0.25f, 2.7f), .colour = INK}, 8, 0.85f, 1);
    shape_column(made, (solid){xyz(0, 6, z), xyz(1.4f, 1, 1.4f), .colour = GOLD}, 8, 1, 1);
    shape_column(made, (solid){xyz(0, 7, z), xyz(2.2f, 1, 2.2f), .colour = RED}, 8, 1, 0);
    shape_box(made, (solid){xyz(-0.3f * side, 1, z + 1.2f), xyz(0.6f, 1.1f, 0.3f), .colour = WOOD});
    shape_pine(made, xyz(2.25f * side, 0.4f, z + 0.6f), 3.4f, (int)(side * UFO_TOWER_X));
    return renderer_add_mesh(into, made, true);
}

static int make_island(renderer* into) {
    shape made = {0};
    add_island(&made, 0, UFO_ISLAND_Z, 8, 40);
    shape_column(&made, (solid){xyz(0, 0.75f, UFO_ISLAND_Z), xyz(1.7f, 0.5f, 1.7f), .colour = STONE}, 8, 1, 0.85f);
    shape_ball(&made, (solid){xyz(0, 1.2f, UFO_ISLAND_Z), xyz(1.45f, 1.35f, 1.45f), .colour = BLUE}, 8, 0);
    return renderer_add_mesh(into, &made, true);
}

static int make_barrel(renderer* into) {
    shape made = {0};
    shape_column(&made, (solid){xyz(0, 0.95f, 0), xyz(0.75f, 1.9f, 0.75f), .colour = INK}, 8, 1, 0.7f);
    shape_column(&made, (solid){xyz(0, 1.85f, 0), xyz(0.7f, 0.25f, 0.7f), .colour = GOLD}, 8, 1, 1);
    return renderer_add_mesh(into, &made, true);
}

static int make_clouds(renderer* into) {
    static const wits_vec3 centres[] = {{-60, 42, -135}, {-24, 31, -140}, {22, 46, -140}, {80, 48, -140}};
    shape made = {0};
    for (int i = 0; i < COUNT_OF(centres); i++) {
        shape_cloud(&made, centres[i], 15 + 7 * scatter(i), i);
    }
    return renderer_add_mesh(into, &made, false);
}

static int make_saucer(renderer* into, float spin) {
    shape made = {0};
    shape_column(&made, (solid){xyz(0, 0.16f, 0), xyz(2, 0.24f, 2), TINTED, .yaw = spin}, 2 * LAMPS, 1, 0.5f);
    shape_column(&made, (solid){xyz(0, 0, 0), xyz(2.04f, 0.09f, 2.04f), CREAM, .yaw = spin}, 2 * LAMPS, 1, 1);
    shape_column(&made, (solid){xyz(0, -0.15f, 0), xyz(2, 0.22f, 2), TINTED, .yaw = spin}, 2 * LAMPS, 0.45f, 1);
    shape_column(&made, (solid){xyz(0, -0.3f, 0), xyz(0.8f, 0.12f, 0.8f), .colour = INK}, LAMPS, 0.7f, 1);
    shape_ball(&made, (solid){xyz(0, 0.29f, 0), xyz(0.95f, 0.85f, 0.95f), .colour = 0xb8f0ffffU}, 10, 0);
    for (int i = 0; i < LAMPS; i++) {
        float turn = spin + 2 * PI * (float)i / LAMPS;
        wits_vec3 centre = xyz(0.76f * sinf(turn), 0.17f, 0.76f * cosf(turn));
        shape_ball(&made, (solid){centre, xyz(0.17f, 0.17f, 0.17f), .colour = WHITE}, 5, 0);
    }
    return renderer_add_mesh(into, &made, true);
}

ufo_scenery ufo_scenery_make(renderer* into) {
    ufo_scenery made;
    shape water = {0};
    shape_water(&water, xyz(-54, 0, -62), xyz(54, 0, 27.6f), 2.4f);
    made.lake = renderer_add_mesh(into, &water, false);
    made.shore = make_shore(into);
    made.island = make_island(into);
    made.towers[0] = make_tower(into, -1);
    made.towers[1] = make_tower(into, 1);
    made.clouds = make_clouds(into);
    made.barrel = make_barrel(into);
    for (int i = 0; i < UFO_SPIN_FRAMES; i++) {
        made.saucers[i] = make_saucer(into, 2 * PI / LAMPS * (float)i / UFO_SPIN_FRAMES);
    }
    return made;
}

daylight ufo_daylight(void) {
    daylight light = daylight_over(xyz(0, 2, 0), 24);
    light.sun = xyz(-0.62f, 0.55f, 0.56f);
    light.sunlight = 0xffe6c4ffU;
    light.zenith = 0x3558b0ffU;
    light.horizon = 0xffc9a0ffU;
    light.haze = 300;
    return light;
}

colour ufo_kind_colour(const char* kind) {
    static const struct {
        const char* name;
        colour paint;
    } known[] = {{"green", LIME}, {"amber", GOLD}, {"red", RED}, {"blue", BLUE}};
    for (int i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(kind, known[i].name) == 0) {
            return known[i].paint;
        }
    }
    return PLUM;
}
