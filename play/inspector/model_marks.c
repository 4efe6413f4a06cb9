#include "inspector/model_marks.h"

static const mark_style styles[MARK_ROLES] = {
    [WITS_DRAW_FLOOR] = {.fill = 0x35b0c426U},
    [WITS_DRAW_DEAR_FLOOR] = {.fill = 0xb0602a50U},
    [WITS_DRAW_CHEAP_FLOOR] = {.fill = 0x7edb5b40U},
    [WITS_DRAW_WALL] = {.line = 0x0f6f86e0U, 1.6f},
    [WITS_DRAW_PORTAL] = {.line = 0x0f6f8660U, 1},
    [WITS_DRAW_COVER] = {.line = 0xffffffe0U, 1.6f},
    [WITS_DRAW_LINK] = {.line = ORANGE, 2},
    [WITS_DRAW_ROUTE] = {0xffffffe0U, 2, .meaning = "route", OVERLAY_ROUTES},
    [WITS_DRAW_CHASE_RADIUS] = {0x2462f0e0U, 1.8f, .meaning = "chase radius", OVERLAY_RADII},
    [WITS_DRAW_ATTACK_RADIUS] = {0xf02828f0U, 1.8f, .meaning = "attack radius", OVERLAY_RADII},
    [WITS_DRAW_PATH] = {0x18a848ffU, 2.5f, .meaning = "path", OVERLAY_PATHS},
    [WITS_DRAW_SIGHT] = {0xe8a010e0U, 1.5f, 0xffe05048U, 0, "sight", OVERLAY_SENSES},
    [WITS_DRAW_HEARING] = {0xe0a6ffffU, 2.2f, 0, CASING, "hearing", OVERLAY_SENSES},
    [WITS_DRAW_MEMORY] = {0xd83ab0e0U, 1.5f, .meaning = "memory", OVERLAY_SENSES},
    [WITS_DRAW_TARGET] = {0xff6a50ffU, 1.4f, 0, CASING, "target", OVERLAY_SENSES},
    [WITS_DRAW_WANDER_AREA] = {0xd4ff6affU, 2.2f, 0, CASING, "wander area", OVERLAY_ACTIVITIES},
    [WITS_DRAW_DAMAGE_ZONE] = {.fill = 0xff2020a0U, .meaning = "blow", OVERLAY_ACTIVITIES},
    [WITS_DRAW_CLOSED_ZONE] = {.fill = 0xff602030U},
};

mark_style mark_style_of(wits_draw_role role) {
    return (int)role < MARK_ROLES ? styles[role] : (mark_style){0};
}
