// A kind's weapons: their settings, checked and turned into the forms that a step uses.
#include "world/world.h"

#include "base/error.h"
#include "base/options.h"

static const wits_weapon default_weapon = {.damage = 10, .range = 1.5f, .arc = 2 * WITS_PI, .cooldown = 1};

void wits_weapon_fill(wits_weapon* weapon, size_t size) {
    wits_options_give(weapon, size, &default_weapon, sizeof default_weapon);
}

wits_status wits_weapon_stats_from(wits_weapon_stats* stats, const wits_weapon* weapon, wits_error* error) {
    wits_weapon given = default_weapon;
    if (wits_options_take(&given, sizeof given, weapon, "wits_weapon", error) ||
        wits_check_setting("damage", given.damage, 0, error) || wits_check_setting("range", given.range, 0, error) ||
        wits_check_setting("arc", given.arc, 0, error) || wits_check_setting("windup", given.windup, 0, error) ||
        wits_check_setting("active", given.active, 0, error) || wits_check_setting("swing", given.swing, 0, error) ||
        wits_check_setting("cooldown", given.cooldown, WITS_SMALLEST_SETTING, error)) {
        return WITS_INVALID;
    }
    *stats = (wits_weapon_stats){
        .is_equipped = weapon != NULL,
        .is_animated = given.is_animated,
        .damage = given.damage,
        .range = given.range,
        .least_alignment = wits_cone_cosine(given.arc),
        .period = wits_time_from_seconds(given.cooldown),
        .windup = wits_time_from_seconds(given.windup),
        .active = wits_time_from_seconds(given.active),
        .given = given,
    };
    // A swing is never cut short by the next.
    stats->period = stats->period > stats->windup + stats->active ? stats->period : stats->windup + stats->active;
    return WITS_OK;
}

bool wits_world_kind_weapon(const wits_world* world, int kind, wits_weapon* weapon) {
    if (!weapon || !wits_world_kind_name(world, kind) || !world->kinds.items[kind].weapon.is_equipped) {
        return false;
    }
    wits_options_give(weapon, weapon->size, &world->kinds.items[kind].weapon.given, sizeof *weapon);
    return true;
}
