#include "arena/cast.h"

#include "common/basics.h"

#define FIGURE_RADIUS 0.36f // Of one that is drawn at a scale of 1.

static weapon_look weapon_of(const wits_world* world, int kind) {
    static const weapon_look by_swing[] = {WEAPON_SWORD, WEAPON_PIKE, WEAPON_HAMMER};
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    return wits_world_kind_weapon(world, kind, &weapon) ? by_swing[weapon.swing % COUNT_OF(by_swing)] : WEAPON_NONE;
}

static costume costume_of(const arena_model* model, wits_agent_id agent) {
    int kind = wits_world_kind_of(model->world, agent);
    const wits_chart* chart = wits_world_kind_chart(model->world, kind);
    const char* title = chart ? wits_chart_title(chart) : "";
    weapon_look weapon = weapon_of(model->world, kind);
    float scale = wits_crowd_radius(wits_world_crowd(model->world), agent) / FIGURE_RADIUS;
    float health = wits_world_health(model->world, agent);
    if (agent.index == model->hero.index) {
        return (costume){ROLE_HERO, FIGURE_HERO, WEAPON_SWORD, CREAM, scale, health};
    }
    if (agent.index == model->door.index) {
        return (costume){.role = ROLE_DOOR};
    }
    if (arena_mood_of(model, agent) != MOOD_NONE) {
        return (costume){ROLE_MONSTER, FIGURE_MONSTER, weapon, TEAL, 0.7f * scale, health};
    }
    if (strcmp(title, "zombie") == 0) {
        bool is_lazy = strstr(wits_world_kind_name(model->world, kind), "lazy");
        return (costume){ROLE_ZOMBIE, FIGURE_ZOMBIE, WEAPON_NONE, is_lazy ? MIST : PLUM, scale, health};
    }
    if (strcmp(title, "sentry") == 0) {
        return (costume){ROLE_SENTRY, FIGURE_SENTRY, weapon, 0x6b48b8ffU, scale, health};
    }
    bool is_heavy = weapon == WEAPON_HAMMER;
    return (costume){ROLE_GUARD, FIGURE_SOLDIER, weapon, is_heavy ? ORANGE : BLUE, is_heavy ? 1.15f * scale : scale,
                     health};
}

costume* cast_of(const arena_model* model) {
    costume* cast = NULL;
    for (int kind = 0; kind < wits_world_kind_count(model->world); kind++) {
        arrput(cast, ((costume){ROLE_GUARD, FIGURE_SOLDIER, .tint = BLUE, .scale = 1}));
    }
    for (int i = 0; cast && i < wits_world_index_count(model->world); i++) {
        wits_agent_id agent = wits_world_agent_at(model->world, i);
        cast[wits_world_kind_of(model->world, agent)] = costume_of(model, agent);
    }
    return cast;
}

colour colour_of_mood(arena_mood mood) {
    static const colour colours[MOODS] = {0x62b8b0ffU, 0xe6cf4cffU, ORANGE, RED, 0xd23ce0ffU};
    return mood == MOOD_NONE ? MIST : colours[mood];
}
