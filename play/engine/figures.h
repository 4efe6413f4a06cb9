// People and monsters, about 1.8 tall, and how they move their limbs.
#pragma once

#include "engine/renderer.h"

typedef enum figure_kind {
    FIGURE_PRIEST,
    FIGURE_DEVIL,
    FIGURE_HERO,
    FIGURE_GUARD,
    FIGURE_ZOMBIE,
    FIGURE_SOLDIER, ///< A guard with empty hands.
    FIGURE_SENTRY,
    FIGURE_MONSTER,
    FIGURE_DISTANT, ///< A few triangles, for any that is a speck.
    FIGURE_KINDS,
} figure_kind;

/// Each has a swing of its own: a slash, a thrust, a smash and a recoil.
typedef enum weapon_look {
    WEAPON_NONE,
    WEAPON_SWORD,
    WEAPON_PIKE,
    WEAPON_HAMMER,
    WEAPON_RIFLE,
    WEAPON_LOOKS,
} weapon_look;

/// Zeroed, it idles. The shares go from 0 to 1, and blend.
typedef struct pose {
    wits_vec3 foot;
    float yaw;
    float scale; ///< 0 stands for 1.
    colour tint; ///< Of its clothes, or a monster's hide. Priests and devils have none.
    float glow;
    float clock;  ///< Seconds, which should differ between figures so that they do not move as one.
    float speed;  ///< It walks at 1.5, and runs from 3.
    float strike; ///< How far through a blow it is.
    float cheer;  ///< A share.
    float fall;   ///< A share.
    weapon_look weapon;
    float crouch; ///< A share.
    float menace; ///< A share: how far it holds its weapon at the ready.
    float recoil; ///< A share.
    float kneel;  ///< A share. Unlike a crouch, it stays upright, and so behind its cover.
} pose;

typedef struct figures {
    int meshes[FIGURE_KINDS];
    int weapons[WEAPON_LOOKS];
} figures;

figures figures_make(renderer* into);
void figures_draw(const figures* self, renderer* into, figure_kind kind, pose how);
