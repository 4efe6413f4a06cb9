// A kind's weapons: their settings, checked and turned into the forms that a step uses.
#include "world/weapons/weapons.h"

#include "base/error.h"
#include "base/options.h"

static const wits_weapon default_weapon = {
    .damage = 10, .range = 1.5f, .arc = 2 * WITS_PI, .cooldown = 1, .name = "", .reload = 1, .loudness = 1};

void wits_weapon_fill(wits_weapon* weapon, size_t size) {
    wits_options_give(weapon, size, &default_weapon, sizeof default_weapon);
}

static bool has_valid_settings(const wits_weapon* given, wits_error* error) {
    const struct {
        const char* name;
        double value;
    } settings[] = {{"damage", given->damage},    {"range", given->range},   {"arc", given->arc},
                    {"windup", given->windup},    {"active", given->active}, {"swing", given->swing},
                    {"gravity", given->gravity},  {"spread", given->spread}, {"reload", given->reload},
                    {"loudness", given->loudness}};
    for (int i = 0; i < WITS_COUNT_OF(settings); i++) {
        if (wits_check_setting(settings[i].name, settings[i].value, 0, error)) {
            return false;
        }
    }
    return !wits_check_setting("cooldown", given->cooldown, WITS_SMALLEST_SETTING, error) &&
           (given->speed == 0 || !wits_check_setting("speed", given->speed, WITS_SMALLEST_SETTING, error));
}

static wits_status check_weapon(const wits_weapon* given, wits_error* error) {
    if (!has_valid_settings(given, error)) {
        return WITS_INVALID;
    }
    if (given->hits != WITS_HITS_ALL && given->hits != WITS_HITS_TARGET) {
        return wits_fail(error, WITS_INVALID, "%d is not a wits_hits", (int)given->hits);
    }
    if (given->spread > WITS_PI) {
        return wits_fail(error, WITS_INVALID, "a weapon's spread is in radians, and at most pi");
    }
    if (given->magazine < 0 || given->magazine > WITS_MAX_MAGAZINE) {
        return wits_fail(error, WITS_INVALID, "a magazine holds up to %d rounds, not %d", WITS_MAX_MAGAZINE,
                         given->magazine);
    }
    if (given->gravity > 0 && given->speed == 0) {
        return wits_fail(error, WITS_INVALID, "a weapon with gravity needs a speed");
    }
    if (given->gravity * given->range > given->speed * given->speed) {
        return wits_fail(error, WITS_INVALID, "at this speed and gravity a projectile carries %g, and the range is %g",
                         (double)(given->speed * given->speed / given->gravity), (double)given->range);
    }
    return WITS_OK;
}

static wits_weapon_stats stats_of_weapon(wits_weapon given) {
    given.hits = given.speed > 0 || given.spread > 0 ? WITS_HITS_TARGET : given.hits;
    wits_weapon_stats stats = {
        .is_animated = given.is_animated,
        .is_aimed = given.hits == WITS_HITS_TARGET,
        .damage = given.damage,
        .range = given.range,
        .least_alignment = wits_cone_cosine(given.arc),
        .windup = wits_time_from_seconds(given.windup),
        .active = wits_time_from_seconds(given.active),
        .reload = wits_time_from_seconds(given.reload),
        .given = given,
    };
    // A swing is never cut short by the next.
    stats.period = wits_later(wits_time_from_seconds(given.cooldown), stats.windup + stats.active);
    return stats;
}

static wits_status add_weapon(wits_world* world, wits_armoury* armoury, const wits_weapon* weapon, wits_error* error) {
    wits_weapon given = default_weapon;
    if (!weapon) {
        return wits_fail(error, WITS_INVALID, "one of the kind's weapons is NULL");
    }
    if (armoury->count == WITS_MAX_WEAPONS) {
        return wits_fail(error, WITS_TOO_LARGE, "a kind can have up to %d weapons", WITS_MAX_WEAPONS);
    }
    if (wits_options_take(&given, sizeof given, weapon, "wits_weapon", error) || check_weapon(&given, error)) {
        return WITS_INVALID;
    }
    given.name = given.name && *given.name ? wits_names_keep(&world->weapon_names, &world->allocator, given.name) : "";
    if (!given.name) {
        return wits_fail_memory(error);
    }
    if (wits_armoury_find(armoury, given.name) >= 0) {
        return wits_fail(error, WITS_INVALID, "the kind has two weapons with the name '%s'", given.name);
    }
    armoury->weapons[armoury->count] = stats_of_weapon(given);
    armoury->weapons[armoury->count++].is_equipped = true;
    armoury->needs_loadout = armoury->count > 1 || given.magazine > 0;
    return WITS_OK;
}

wits_status wits_armoury_from(wits_world* world, wits_armoury* armoury, const wits_kind_options* options,
                              wits_error* error) {
    *armoury = (wits_armoury){.weapons = {stats_of_weapon(default_weapon)}};
    wits_status status = wits_check_array("weapon_count", options->weapons, options->weapon_count, error);
    status = status || !options->weapon ? status : add_weapon(world, armoury, options->weapon, error);
    for (int i = 0; !status && i < options->weapon_count; i++) {
        status = add_weapon(world, armoury, options->weapons[i], error);
    }
    return status;
}

int wits_armoury_find(const wits_armoury* armoury, const char* name) {
    for (int i = 0; name && i < armoury->count; i++) {
        if (strcmp(armoury->weapons[i].given.name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool wits_world_kind_weapon_at(const wits_world* world, int kind, int number, wits_weapon* weapon) {
    const wits_armoury* armoury = wits_world_kind_name(world, kind) ? &world->kinds.items[kind].armoury : NULL;
    if (!weapon || !armoury || number < 0 || number >= armoury->count) {
        return false;
    }
    wits_options_give(weapon, weapon->size, &armoury->weapons[number].given, sizeof *weapon);
    return true;
}

bool wits_world_kind_weapon(const wits_world* world, int kind, wits_weapon* weapon) {
    return wits_world_kind_weapon_at(world, kind, 0, weapon);
}
