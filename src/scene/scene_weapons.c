// Reads a kind's `weapon` or `weapons`.
#include "scene/settings.h"

#include "base/error.h"
#include "world/built_ins/table.h"

#define MAX_SCENE_SWING 1000000

static bool read_swing(const wits_value* node, wits_weapon* weapon, wits_error* error) {
    return !read_setting(node, "damage", 0, &weapon->damage, error) &&
           !read_setting(node, "range", 0, &weapon->range, error) &&
           !read_angle(node, "arc", 360, &weapon->arc, error) &&
           !read_seconds(node, "cooldown", MIN_SCENE_SETTING, &weapon->cooldown, error) &&
           !read_seconds(node, "windup", 0, &weapon->windup, error) &&
           !read_seconds(node, "active", 0, &weapon->active, error) &&
           !read_setting(node, "loudness", 0, &weapon->loudness, error) &&
           !wits_value_bool(wits_value_find(node, "friendly_fire"), &weapon->has_friendly_fire, error) &&
           !wits_value_bool(wits_value_find(node, "animated"), &weapon->is_animated, error) &&
           !wits_value_int(wits_value_find(node, "swing"), 0, MAX_SCENE_SWING, &weapon->swing, error);
}

static bool read_shot(const wits_value* node, wits_weapon* weapon, wits_error* error) {
    float degrees = 0;
    bool is_read = !read_setting(node, "speed", 0, &weapon->speed, error) &&
                   !read_setting(node, "gravity", 0, &weapon->gravity, error) &&
                   !wits_value_float(wits_value_find(node, "spread"), 0, 180, &degrees, error);
    weapon->spread = degrees / 180 * WITS_PI;
    return is_read;
}

static bool read_magazine(const wits_value* node, wits_weapon* weapon, wits_error* error) {
    return !wits_value_int(wits_value_find(node, "magazine"), 0, WITS_MAX_MAGAZINE, &weapon->magazine, error) &&
           !read_seconds(node, "reload", 0, &weapon->reload, error) &&
           !(wits_value_find(node, "reload") &&
             wits_value_require(node, "magazine", "a weapon with a 'reload'", error));
}

static wits_status read_hits(const wits_value* node, wits_weapon* weapon, wits_error* error) {
    const char* hits = NULL;
    if (wits_value_text(node, &hits, error) || !hits) {
        return node ? WITS_INVALID : WITS_OK;
    }
    if (strcmp(hits, "target") == 0) {
        weapon->hits = WITS_HITS_TARGET;
    } else if (strcmp(hits, "all") != 0) {
        return wits_value_fail(node, error, "'hits' must be all or target, not '%s'", hits);
    } else if (weapon->speed > 0 || weapon->spread > 0) {
        return wits_value_fail(node, error, "a weapon with a 'speed' or a 'spread' cannot hit all; it hits one agent");
    }
    return WITS_OK;
}

static wits_status read_weapon(const wits_value* node, const char* name, wits_weapon* weapon, wits_error* error) {
    static const char* const keys[] = {"damage",   "range",  "cooldown", "windup",        "active",  "arc",
                                       "animated", "swing",  "hits",     "speed",         "gravity", "spread",
                                       "magazine", "reload", "loudness", "friendly_fire", NULL};
    wits_weapon_init(weapon);
    weapon->name = name;
    if (wits_value_map(node, keys, error) || !read_swing(node, weapon, error) || !read_shot(node, weapon, error) ||
        !read_magazine(node, weapon, error)) {
        return error->status;
    }
    return read_hits(wits_value_find(node, "hits"), weapon, error);
}

wits_status wits_scene_read_weapons(const wits_value* kind, wits_scene_weapons* weapons, wits_kind_options* options,
                                    wits_error* error) {
    const wits_value* one = wits_value_find(kind, "weapon");
    const wits_value* several = wits_value_find(kind, "weapons");
    if (one && several) {
        return wits_value_fail(several, error, "a kind has 'weapon' or 'weapons', not both");
    }
    if (one) {
        options->weapon = &weapons->items[0];
        return read_weapon(one, "", &weapons->items[0], error);
    }
    wits_status status = wits_value_map(several, NULL, error);
    options->weapons = weapons->pointers;
    options->weapon_count = wits_value_count(several);
    if (!status && options->weapon_count > WITS_MAX_WEAPONS) {
        return wits_fail_at(error, WITS_TOO_LARGE, several->items[WITS_MAX_WEAPONS].key_source,
                            "a kind can have up to %d weapons", WITS_MAX_WEAPONS);
    }
    for (int i = 0; !status && i < options->weapon_count; i++) {
        weapons->pointers[i] = &weapons->items[i];
        status = read_weapon(&several->items[i], several->items[i].key, &weapons->items[i], error);
    }
    return status;
}

static bool any_kind_has_weapon(const wits_world* world, wits_guess* guess) {
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    for (int kind = 0; kind < wits_world_kind_count(world); kind++) {
        for (int i = 0; wits_world_kind_weapon_at(world, kind, i, &weapon); i++) {
            if (strcmp(weapon.name, guess->wrong) == 0) {
                return true;
            }
            if (*weapon.name) {
                wits_guess_offer(guess, weapon.name);
            }
        }
    }
    return false;
}

wits_status wits_scene_check_weapons(const wits_scene* scene, const wits_chart* chart, wits_error* error) {
    bool can_equip =
        chart && wits_chart_is_used(chart, WITS_ACTION, wits_chart_find_built_in(chart, WITS_BUILT_IN_EQUIP), NULL);
    int names = can_equip ? wits_chart_find(chart, WITS_ENUM, "weapon", NULL) : -1;
    for (int i = 0; names >= 0 && i < wits_chart_length(chart, WITS_ENUM, names); i++) {
        const char* name = wits_chart_member_name(chart, names, i);
        wits_guess guess = {.wrong = name, .length = strlen(name)};
        if (!any_kind_has_weapon(scene->world, &guess)) {
            return wits_fail_unknown(error, (wits_source){0}, "weapon", &guess);
        }
    }
    return WITS_OK;
}
