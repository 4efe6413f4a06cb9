#include "engine/figures.h"

#define HIP 0.62f
#define SHOULDER 1.18f
#define DEVIL_RED 0xd93a36ffU
#define STEEL 0xc9d2deffU
#define ROT 0x93c27affU

static void add_box(shape* body, wits_vec3 centre, wits_vec3 size, colour paint) {
    shape_box(body, (solid){centre, size, .colour = paint});
}

static void add_limbs(shape* body, colour legs, colour sleeves, colour hands) {
    for (int i = 0; i < 2; i++) {
        float side = i ? -1 : 1;
        *body = (shape){body->vertices, PART_LEFT_LEG + (part)i, HIP};
        add_box(body, xyz(0.13f * side, 0.38f, 0), xyz(0.18f, 0.52f, 0.2f), legs);
        add_box(body, xyz(0.13f * side, 0.07f, 0.05f), xyz(0.2f, 0.14f, 0.32f), INK);
        *body = (shape){body->vertices, PART_LEFT_ARM + (part)i, SHOULDER};
        shape_box(body, (solid){xyz(0.36f * side, 1.02f, 0), xyz(0.16f, 0.44f, 0.18f), sleeves, .roll = 0.16f * side});
        add_box(body, xyz(0.4f * side, 0.75f, 0), xyz(0.14f, 0.14f, 0.15f), hands);
    }
    *body = (shape){.vertices = body->vertices};
}

static void add_head(shape* body, colour skin, colour eyes) {
    add_box(body, xyz(0, 1.5f, 0), xyz(0.48f, 0.46f, 0.44f), skin);
    add_box(body, xyz(0.11f, 1.52f, 0.215f), xyz(0.07f, 0.1f, 0.03f), eyes);
    add_box(body, xyz(-0.11f, 1.52f, 0.215f), xyz(0.07f, 0.1f, 0.03f), eyes);
}

static void add_torso(shape* body, colour paint) {
    shape_column(body, (solid){xyz(0, 0.93f, 0), xyz(0.8f, 0.68f, 0.48f), .colour = paint}, 4, 0.85f, 1);
}

static void make_priest(shape* body) {
    add_limbs(body, CREAM, CREAM, SKIN);
    add_head(body, SKIN, INK);
    shape_column(body, (solid){xyz(0, 0.73f, 0), xyz(0.86f, 1.1f, 0.76f), .colour = CREAM}, 8, 1, 0.6f);
    shape_column(body, (solid){xyz(0, 1.19f, 0), xyz(0.76f, 0.22f, 0.62f), .colour = BLUE}, 8, 1, 0.7f);
    shape_box(body, (solid){xyz(0, 0.8f, 0.28f), xyz(0.07f, 0.4f, 0.05f), GOLD, .pitch = -0.13f});
    add_box(body, xyz(0, 0.87f, 0.275f), xyz(0.24f, 0.07f, 0.05f), GOLD);
    shape_column(body, (solid){xyz(0, 1.75f, -0.03f), xyz(0.9f, 0.05f, 0.86f), INK, .pitch = -0.15f}, 10, 1, 1);
    shape_column(body, (solid){xyz(0, 1.84f, -0.04f), xyz(0.54f, 0.18f, 0.52f), INK, .pitch = -0.15f}, 8, 1, 0.75f);
}

static void make_devil(shape* body) {
    add_limbs(body, 0x5a2340ffU, DEVIL_RED, DEVIL_RED);
    add_head(body, DEVIL_RED, GOLD);
    add_torso(body, DEVIL_RED);
    add_box(body, xyz(0, 1.37f, 0.215f), xyz(0.2f, 0.04f, 0.03f), WHITE);
    for (int i = 0; i < 2; i++) {
        float side = i ? -1 : 1;
        shape_column(body, (solid){xyz(0.23f * side, 1.87f, 0), xyz(0.18f, 0.36f, 0.18f), CREAM, .roll = -0.35f * side},
                     5, 1, 0);
        shape_column(
            body,
            (solid){xyz(0.42f * side, 1.27f, -0.25f), xyz(0.62f, 0.72f, 0.07f), 0x5a2340ffU, .roll = -1.0f * side}, 4,
            0.1f, 1);
    }
    shape_box(body, (solid){xyz(0, 0.62f, -0.4f), xyz(0.06f, 0.06f, 0.55f), DEVIL_RED, .pitch = 0.3f});
    shape_column(body, (solid){xyz(0, 0.78f, -0.72f), xyz(0.22f, 0.26f, 0.1f), INK, .pitch = -0.7f}, 4, 1, 0);
}

static void add_sword(shape* body) {
    *body = (shape){body->vertices, PART_RIGHT_ARM, SHOULDER};
    shape_box(body, (solid){xyz(-0.4f, 0.84f, 0.45f), xyz(0.04f, 0.11f, 0.75f), STEEL, .pitch = -0.2f});
    add_box(body, xyz(-0.4f, 0.76f, 0.11f), xyz(0.07f, 0.26f, 0.05f), GOLD);
}

static void make_hero(shape* body) {
    add_limbs(body, WOOD, TINTED, SKIN);
    add_head(body, SKIN, INK);
    add_torso(body, TINTED);
    add_box(body, xyz(0, 1.72f, -0.015f), xyz(0.54f, 0.18f, 0.52f), WOOD);
    shape_box(body, (solid){xyz(0, 0.85f, -0.28f), xyz(0.56f, 0.85f, 0.05f), RED, .pitch = 0.2f});
}

static void make_soldier(shape* body) {
    add_limbs(body, INK, STEEL, SKIN);
    add_head(body, SKIN, INK);
    add_torso(body, TINTED);
    shape_column(body, (solid){xyz(0, 1.75f, 0), xyz(0.8f, 0.28f, 0.76f), .colour = STEEL}, 4, 1, 0.8f);
    add_box(body, xyz(0, 1.97f, -0.03f), xyz(0.08f, 0.2f, 0.44f), TINTED);
}

static void make_guard(shape* body) {
    make_soldier(body);
    add_sword(body);
}

static void make_sentry(shape* body) {
    add_limbs(body, INK, TINTED, SKIN);
    add_head(body, SKIN, INK);
    shape_column(body, (solid){xyz(0, 0.85f, 0), xyz(0.8f, 0.86f, 0.62f), .colour = TINTED}, 6, 1, 0.75f);
    add_box(body, xyz(0, 0.85f, 0), xyz(0.66f, 0.1f, 0.58f), GOLD);
    shape_column(body, (solid){xyz(0, 1.72f, -0.02f), xyz(0.84f, 0.06f, 0.8f), .colour = STEEL}, 8, 1, 0.9f);
    shape_column(body, (solid){xyz(0, 1.94f, -0.02f), xyz(0.58f, 0.4f, 0.56f), .colour = STEEL}, 8, 1, 0.1f);
}

static void make_monster(shape* body) {
    add_limbs(body, 0x4b3a45ffU, TINTED, TINTED);
    shape_ball(body, (solid){xyz(0, 0.98f, 0), xyz(0.98f, 0.95f, 0.82f), .colour = TINTED}, 8, 0.08f);
    shape_ball(body, (solid){xyz(0, 0.9f, 0.2f), xyz(0.6f, 0.6f, 0.5f), .colour = SAND}, 7, 0);
    add_box(body, xyz(0, 1.52f, 0.12f), xyz(0.56f, 0.42f, 0.48f), TINTED);
    add_box(body, xyz(0, 1.34f, 0.22f), xyz(0.62f, 0.16f, 0.46f), TINTED);
    for (int i = 0; i < 2; i++) {
        float side = i ? -1 : 1;
        add_box(body, xyz(0.13f * side, 1.58f, 0.36f), xyz(0.14f, 0.11f, 0.03f), WHITE);
        add_box(body, xyz(0.11f * side, 1.57f, 0.37f), xyz(0.06f, 0.07f, 0.03f), INK);
        shape_box(body, (solid){xyz(0.13f * side, 1.66f, 0.37f), xyz(0.22f, 0.05f, 0.05f), INK, .roll = 0.3f * side});
        shape_column(body, (solid){xyz(0.22f * side, 1.49f, 0.41f), xyz(0.09f, 0.18f, 0.09f), .colour = WHITE}, 4, 1,
                     0);
        shape_column(body, (solid){xyz(0.38f * side, 1.82f, 0.1f), xyz(0.2f, 0.48f, 0.2f), CREAM, .roll = -0.7f * side},
                     5, 1, 0);
        shape_ball(body, (solid){xyz(0.44f * side, 1.24f, 0), xyz(0.42f, 0.36f, 0.42f), .colour = TINTED}, 6, 0);
        shape_column(
            body,
            (solid){xyz(0, 1.15f + 0.17f * side, -0.42f + 0.06f * side), xyz(0.2f, 0.3f, 0.2f), CREAM, .pitch = -1.2f},
            4, 1, 0);
    }
}

// It lies along z, with its grip at the origin.
static void make_pike(shape* body) {
    add_box(body, xyz(0, 0, 0.55f), xyz(0.06f, 0.06f, 2.3f), WOOD);
    add_box(body, xyz(0, 0, 1.62f), xyz(0.13f, 0.13f, 0.14f), RED);
    shape_column(body, (solid){xyz(0, 0, 1.94f), xyz(0.26f, 0.5f, 0.12f), STEEL, .pitch = PI / 2}, 4, 1, 0);
}

static void make_hammer(shape* body) {
    *body = (shape){body->vertices, PART_RIGHT_ARM, SHOULDER};
    add_box(body, xyz(-0.4f, 0.75f, 0.35f), xyz(0.08f, 0.08f, 1), WOOD);
    add_box(body, xyz(-0.4f, 0.75f, 0.85f), xyz(0.3f, 0.52f, 0.3f), 0x626a7cffU);
    add_box(body, xyz(-0.4f, 0.75f, 0.85f), xyz(0.33f, 0.14f, 0.33f), GOLD);
}

// It lies along the arm, which is raised to aim it.
static void make_rifle(shape* body) {
    *body = (shape){body->vertices, PART_RIGHT_ARM, SHOULDER};
    add_box(body, xyz(-0.36f, 0.8f, 0.14f), xyz(0.1f, 0.6f, 0.17f), WOOD);
    add_box(body, xyz(-0.36f, 0.2f, 0.18f), xyz(0.07f, 0.7f, 0.07f), INK);
}

static void make_zombie(shape* body) {
    add_limbs(body, 0x4b4a5effU, ROT, ROT);
    add_head(body, ROT, RED);
    add_torso(body, TINTED);
}

static void make_distant(shape* body) {
    shape_column(body, (solid){xyz(0, 0.9f, 0), xyz(1.1f, 1.8f, 1.1f), .colour = TINTED}, 3, 0, 1);
}

figures figures_make(renderer* into) {
    static void (*const makers[FIGURE_KINDS])(shape*) = {make_priest, make_devil,   make_hero,
                                                         make_guard,  make_zombie,  make_soldier,
                                                         make_sentry, make_monster, make_distant};
    static void (*const smiths[WEAPON_LOOKS])(shape*) = {NULL, add_sword, make_pike, make_hammer, make_rifle};
    figures made = {0};
    shape body = {0};
    for (int kind = 0; kind < FIGURE_KINDS; kind++) {
        makers[kind](&body);
        made.meshes[kind] = renderer_add_mesh(into, &body, true);
    }
    for (int look = WEAPON_SWORD; look < WEAPON_LOOKS; look++) {
        smiths[look](&body);
        made.weapons[look] = renderer_add_mesh(into, &body, true);
    }
    return made;
}

// From -1, when a blow has been drawn back, to 1 as it lands, and then back to 0.
static float sweep_of(float strike) {
    return strike < 0.55f ? -eased(strike / 0.4f)
                          : 2 * eased((strike - 0.55f) / 0.15f) - 1 - eased((strike - 0.75f) / 0.25f);
}

// A pike is carried upright, and levelled for a fight.
static placement pike_in_hand(placement body, pose how) {
    float forward = 0.25f + 0.6f * sweep_of(how.strike);
    wits_vec3 grip = xyz(-0.43f, how.fall > 0 ? 0.1f : 0.85f, forward);
    wits_vec3 turned =
        xyz(grip.x * cosf(how.yaw) + grip.z * sinf(how.yaw), grip.y, grip.z * cosf(how.yaw) - grip.x * sinf(how.yaw));
    return (placement){plus(how.foot, times(turned, body.scale)), how.yaw + 0.12f * how.menace,
                       -1.45f * (1 - fmaxf(how.menace, eased(how.fall))), .scale = body.scale};
}

void figures_draw(const figures* self, renderer* into, figure_kind kind, pose how) {
    float fall = eased(how.fall);
    float walk = clamped(how.speed / 1.5f, 0, 1) * (1 - fall);
    float run = clamped(how.speed / 1.5f - 1, 0, 1) * (1 - fall);
    // Two gaits are blended, since a cadence that followed the speed would jump with it.
    float stride = (1 - run) * 0.6f * walk * sinf(8 * how.clock) + run * sinf(13 * how.clock);
    float breath = sinf(2.1f * how.clock) * (1 - fall);
    float blow = how.strike < 0.55f ? eased(how.strike / 0.55f) : 1 - eased((how.strike - 0.55f) / 0.2f);
    float rest = kind == FIGURE_ZOMBIE ? 1.35f * (1 - fall) : 0;
    float swing = (kind == FIGURE_ZOMBIE ? 0.15f : 0.9f) * stride + 0.07f * breath;
    float raised = how.cheer * (2.7f - rest + 0.25f * sinf(9 * how.clock));
    float scale = how.scale == 0 ? 1 : how.scale;
    float lift =
        0.07f * fabsf(stride) + 0.012f * (breath + 1) + 0.35f * how.cheer * fabsf(sinf(5 * how.clock)) + 0.22f * fall;
    float lean = 0.2f * run + 0.3f * sinf(PI * clamped((how.strike - 0.5f) * 2, 0, 1)) - fall * PI / 2;
    placement body = {plus(how.foot, xyz(0, (lift - 0.14f * how.crouch - 0.5f * how.kneel) * scale, 0)),
                      how.yaw,
                      lean + 0.35f * how.crouch,
                      0.015f * breath,
                      scale,
                      how.tint,
                      how.glow,
                      {stride + 0.5f * how.crouch + 1.3f * how.kneel, 0.5f * how.crouch - stride - 1.3f * how.kneel,
                       rest - swing + raised, rest + swing + raised}};
    float sweep = sweep_of(how.strike);
    float* arm = &body.limbs[3];
    *arm += how.weapon ? how.menace * (0.6f - 0.7f * swing) : 0;
    if (how.weapon == WEAPON_PIKE) {
        *arm += 0.8f * sweep;
    } else if (how.weapon == WEAPON_RIFLE) {
        *arm = (2.7f - 1.15f * how.menace * (1 - how.kneel) + 0.3f * how.recoil) * (1 - fall);
    } else if (how.weapon == WEAPON_SWORD) {
        *arm += (0.5f - *arm) * fabsf(sweep);
        body.yaw += 1.1f * sweep;
    } else {
        *arm += (2.8f - rest - (how.weapon ? 0.6f * how.menace : 0)) * blow - (how.weapon ? 0.8f * fmaxf(0, sweep) : 0);
    }
    renderer_draw(into, self->meshes[kind], body);
    if (how.weapon) {
        renderer_draw(into, self->weapons[how.weapon], how.weapon == WEAPON_PIKE ? pike_in_hand(body, how) : body);
    }
}
