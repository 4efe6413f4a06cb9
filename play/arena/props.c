#include "arena/props.h"

#define MASONRY 0xcfc3aeffU
#define IRON 0x4a4f5effU
#define PLANK 0xc08d52ffU

static wits_vec3 above(wits_vec3 foot, float height) {
    return plus(foot, xyz(0, height, 0));
}

// These two stand on `foot`.
static void add_box(shape* into, wits_vec3 foot, wits_vec3 size, colour paint, float yaw) {
    shape_box(into, (solid){above(foot, size.y / 2), size, paint, .yaw = yaw});
}

static void add_drum(shape* into, wits_vec3 foot, float width, float height, colour paint, float top) {
    shape_column(into, (solid){above(foot, height / 2), {width, height, width}, .colour = paint}, width > 1.5f ? 12 : 8,
                 fminf(1, 1 / top), fminf(1, top));
}

void prop_wall(shape* into, wits_vec3 foot, bool has_merlon, int seed) {
    float course = 0.45f + 0.25f * scatter(seed + 3);
    add_box(into, foot, xyz(1, course, 1), blended(MASONRY, STONE, 0.45f + 0.45f * scatter(seed)), 0);
    add_box(into, above(foot, course), xyz(1, WALL_HEIGHT - course, 1),
            blended(MASONRY, STONE, 0.4f * scatter(seed + 1)), 0);
    if (has_merlon) {
        add_box(into, above(foot, WALL_HEIGHT), xyz(0.8f, 0.32f, 0.8f), blended(MASONRY, CREAM, 0.4f), 0);
    }
}

void prop_hedge(shape* into, wits_vec3 foot, int seed) {
    colour leaves = blended(PINE, LEAF, 0.4f + 0.6f * scatter(seed));
    add_box(into, foot, xyz(1, 0.9f, 0.94f), blended(leaves, PINE, 0.5f), 0);
    shape_ball(into, (solid){above(foot, 0.95f), {1.35f, 1, 1.2f}, leaves, .yaw = 6 * scatter(seed + 1)}, 6, 0.25f);
}

void prop_grave(shape* into, wits_vec3 foot, int seed) {
    colour stone = blended(STONE, CREAM, 0.15f + 0.3f * scatter(seed));
    float lean = 0.25f * (scatter(seed + 1) - 0.5f);
    add_box(into, foot, xyz(0.95f, 0.2f, 0.9f), blended(STONE, INK, 0.2f), 0);
    shape_ball(into, (solid){plus(foot, xyz(0, 0, 1)), {0.9f, 0.24f, 1.5f}, .colour = 0x75604cffU}, 6, 0.2f);
    if (scatter(seed + 2) < 0.45f) {
        shape_box(into, (solid){above(foot, 0.85f), {0.24f, 1.5f, 0.22f}, stone, .roll = lean});
        shape_box(into, (solid){plus(foot, xyz(-0.3f * lean, 1.15f, 0)), {0.85f, 0.24f, 0.2f}, stone, .roll = lean});
    } else {
        shape_box(into, (solid){above(foot, 0.55f), {0.74f, 0.8f, 0.26f}, .colour = stone});
        shape_column(into, (solid){above(foot, 0.95f), {0.76f, 0.25f, 0.76f}, stone, .pitch = PI / 2}, 10, 1, 1);
        add_box(into, plus(foot, xyz(0, 0.8f, 0.13f)), xyz(0.4f, 0.07f, 0.03f), IRON, 0);
    }
}

void prop_barrel(shape* into, wits_vec3 foot, int seed) {
    colour staves = blended(WOOD, PLANK, 0.3f + 0.5f * scatter(seed));
    add_drum(into, foot, 1, 0.55f, staves, 1.2f);
    add_drum(into, above(foot, 0.55f), 1, 0.55f, staves, 0.83f);
    add_drum(into, above(foot, 0.78f), 0.97f, 0.09f, IRON, 0.98f);
    add_drum(into, above(foot, 0.24f), 0.97f, 0.09f, IRON, 1);
}

wits_vec3 prop_brazier(shape* into, wits_vec3 foot) {
    add_box(into, foot, xyz(0.95f, 0.3f, 0.95f), STONE, 0);
    add_drum(into, above(foot, 0.3f), 0.7f, 1.1f, MASONRY, 0.85f);
    add_drum(into, above(foot, 1.4f), 1, 0.35f, IRON, 2);
    return above(foot, 1.75f);
}

wits_vec3 prop_gatepost(shape* into, wits_vec3 foot) {
    add_box(into, foot, xyz(1.12f, 2.9f, 1.25f), MASONRY, 0);
    add_box(into, above(foot, 2.9f), xyz(1.4f, 0.28f, 1.5f), blended(MASONRY, CREAM, 0.5f), 0);
    add_drum(into, above(foot, 3.18f), 0.9f, 0.3f, IRON, 2);
    prop_banner(into, plus(foot, xyz(0, 1.3f, 0.13f)), RED);
    return above(foot, 3.48f);
}

static void add_crate(shape* into, wits_vec3 foot, int seed) {
    float yaw = 0.25f * (scatter(seed) - 0.5f);
    add_box(into, foot, xyz(0.88f, 0.86f, 0.88f), blended(PLANK, SAND, 0.35f * scatter(seed + 1)), yaw);
    add_box(into, foot, xyz(0.92f, 0.89f, 0.16f), WOOD, yaw);
    add_box(into, foot, xyz(0.16f, 0.88f, 0.92f), WOOD, yaw);
}

void prop_crates(shape* into, wits_vec3 foot, int seed) {
    for (int i = 0; i < 4; i++) {
        wits_vec3 corner = plus(foot, xyz(i & 1 ? 0.5f : -0.5f, 0, i & 2 ? 0.5f : -0.5f));
        (i == 2 + seed % 2 ? prop_barrel : add_crate)(into, corner, seed + 5 * i);
    }
    add_crate(into, plus(foot, xyz(0.4f * scatter(seed) - 0.2f, 0.89f, -0.45f)), seed + 31);
}

void prop_planter(shape* into, wits_vec3 foot, int seed) {
    add_box(into, foot, xyz(2, 0.5f, 2), MASONRY, 0);
    add_box(into, foot, xyz(1.65f, 0.55f, 1.65f), LEAF, 0);
    shape_tree(into, above(foot, 0.5f), 3, seed);
}

void prop_fountain(shape* into, wits_vec3 foot) {
    add_drum(into, foot, 4.6f, 0.03f, blended(MASONRY, CREAM, 0.3f), 1);
    add_drum(into, foot, 2.5f, 0.55f, MASONRY, 1);
    add_drum(into, foot, 2.05f, 0.58f, 0x58c4e8ffU, 1);
    add_drum(into, foot, 0.45f, 1.3f, CREAM, 0.7f);
    add_drum(into, above(foot, 1.2f), 1.1f, 0.25f, CREAM, 2.5f);
    add_drum(into, above(foot, 1.45f), 0.85f, 0.02f, 0x58c4e8ffU, 1);
}

void prop_turret(shape* into, wits_vec3 foot, colour roof) {
    add_drum(into, foot, 1.7f, 2.1f, MASONRY, 0.92f);
    add_drum(into, above(foot, 2.1f), 2, 0.3f, blended(MASONRY, CREAM, 0.4f), 1.2f);
    add_drum(into, above(foot, 2.4f), 2.2f, 1.5f, roof, 0.02f);
    add_box(into, plus(foot, xyz(0, 1.4f, 0.77f)), xyz(0.2f, 0.45f, 0.1f), INK, 0);
}

void prop_banner(shape* into, wits_vec3 foot, colour paint) {
    add_box(into, plus(foot, xyz(0, 0.3f, 0.52f)), xyz(0.66f, 0.9f, 0.05f), paint, 0);
    shape_box(into, (solid){plus(foot, xyz(0, 0.78f, 0.55f)), {0.25f, 0.25f, 0.04f}, GOLD, .roll = PI / 4});
}

void prop_tuft(shape* into, wits_vec3 foot, colour blades, colour flower, int seed) {
    for (int i = 0; i < 3; i++) {
        float lean = 0.45f * (float)(i - 1);
        float height = 0.25f + 0.2f * scatter(seed + i);
        shape_column(
            into, (solid){plus(foot, xyz(-0.3f * lean, height / 2, 0)), {0.12f, height, 0.12f}, blades, .roll = lean},
            3, 1, 0);
    }
    if (flower) {
        shape_box(into, (solid){above(foot, 0.4f), {0.15f, 0.1f, 0.15f}, flower, .yaw = scatter(seed)});
    }
}

void prop_bones(shape* into, wits_vec3 foot, int seed) {
    add_box(into, foot, xyz(0.65f, 0.07f, 0.08f), CREAM, 6 * scatter(seed));
    add_box(into, foot, xyz(0.5f, 0.09f, 0.08f), CREAM, 6 * scatter(seed) + 1.1f);
}

void prop_dais(shape* into, wits_vec3 foot) {
    add_drum(into, foot, 3.2f, 0.05f, GOLD, 1);
    add_drum(into, foot, 2.9f, 0.07f, 0xb03848ffU, 1);
    add_drum(into, foot, 1.1f, 0.16f, CREAM, 0.9f);
}

void prop_key(shape* into) {
    for (int i = 0; i < 8; i++) {
        float angle = PI * (float)i / 4;
        shape_box(
            into,
            (solid){{0.2f * sinf(angle), 0.35f + 0.2f * cosf(angle), 0}, {0.21f, 0.1f, 0.1f}, GOLD, .roll = -angle});
    }
    add_box(into, xyz(0, -0.55f, 0), xyz(0.1f, 0.7f, 0.1f), GOLD, 0);
    add_box(into, xyz(0.14f, -0.53f, 0), xyz(0.22f, 0.1f, 0.09f), GOLD, 0);
    add_box(into, xyz(0.12f, -0.34f, 0), xyz(0.18f, 0.1f, 0.09f), GOLD, 0);
}

void prop_door_leaf(shape* into, float width) {
    for (int i = 0; i < 4; i++) {
        add_box(into, xyz(width * ((float)i + 0.5f) / 4, 0, 0), xyz(width / 4 - 0.02f, 2.2f + 0.14f * (float)i, 0.2f),
                blended(WOOD, PLANK, i % 2 ? 0.15f : 0.4f), 0);
    }
    add_box(into, xyz(width / 2, 0.4f, 0), xyz(width, 0.16f, 0.26f), IRON, 0);
    add_box(into, xyz(width / 2, 1.8f, 0), xyz(width, 0.16f, 0.26f), IRON, 0);
    add_box(into, xyz(width - 0.14f, 0.95f, 0), xyz(0.28f, 0.5f, 0.32f), GOLD, 0);
}
