// How each agent looks. A scene does not say, so that is told from its chart, its weapon and its kind's name.
#pragma once

#include "arena/model.h"
#include "engine/figures.h"

typedef enum role {
    ROLE_HERO,
    ROLE_DOOR,
    ROLE_GUARD,
    ROLE_SENTRY,
    ROLE_ZOMBIE,
    ROLE_MONSTER,
} role;

typedef struct costume {
    role role;
    figure_kind figure;
    weapon_look weapon;
    colour tint;
    float scale;
    float full_health;
} costume;

/// An stb_ds array, by kind, from a model that has had no tick.
costume* cast_of(const arena_model* model);

colour colour_of_mood(arena_mood mood);
