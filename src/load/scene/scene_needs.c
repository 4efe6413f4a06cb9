#include "load/scene/scene_needs.h"

#include "base/error.h"
#include "world/import.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_NAMES_OF_A_NEED = 16
};

// A kind stands for agents that the game may spawn, so one with no entry in `agents` counts like any other.
typedef struct needy_kind {
    const wits_scene_reader* reader;
    const wits_world* world;
    int kind;
    wits_kind_means means;
} needy_kind;

// `where` may be NULL.
static bool uses_built_in(const wits_chart* chart, const char* name, wits_source* where) {
    static const wits_name_kind kinds[] = {WITS_ACTION, WITS_INPUT, WITS_EVENT};
    for (int i = 0; chart && i < WITS_COUNT_OF(kinds); i++) {
        int number = wits_chart_find(chart, kinds[i], name, NULL);
        if (wits_chart_is_built_in(chart, kinds[i], number) && wits_chart_is_used(chart, kinds[i], number, where)) {
            return true;
        }
    }
    return false;
}

static bool team_uses(const needy_kind* self, const char* name) {
    for (int other = 0; other < wits_world_kind_count(self->world); other++) {
        if (wits_world_kind_means(self->world, other).team == self->means.team &&
            uses_built_in(wits_world_kind_chart(self->world, other), name, NULL)) {
            return true;
        }
    }
    return false;
}

static bool has_enemy(const needy_kind* self) {
    for (int other = 0; other < wits_world_kind_count(self->world); other++) {
        if (wits_world_is_kind_hostile(self->world, self->kind, other)) {
            return true;
        }
    }
    return self->means.retaliates;
}

static bool has_attacker(const needy_kind* self) {
    for (int other = 0; other < wits_world_kind_count(self->world); other++) {
        if (wits_world_is_kind_hostile(self->world, other, self->kind) &&
            wits_world_kind_means(self->world, other).is_armed) {
            return true;
        }
    }
    return false;
}

static bool has_caller(const needy_kind* self) {
    return team_uses(self, "shout");
}

// A shout also leaves a memory.
static bool has_listener(const needy_kind* self) {
    return team_uses(self, "called") || team_uses(self, "search") || team_uses(self, "flee");
}

static bool has_news(const needy_kind* self) {
    return self->means.hears || (self->means.sees && has_enemy(self)) || self->means.retaliates || has_attacker(self) ||
           has_caller(self);
}

static bool has_threat(const needy_kind* self) {
    return has_enemy(self) || (self->means.remembers && has_news(self));
}

static bool has_weapon(const needy_kind* self) {
    return self->means.is_armed;
}

static bool has_magazine(const needy_kind* self) {
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    for (int i = 0; wits_world_kind_weapon_at(self->world, self->kind, i, &weapon); i++) {
        if (weapon.magazine > 0) {
            return true;
        }
    }
    return false;
}

static bool has_weapon_named(const needy_kind* self, const char* name) {
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    for (int i = 0; wits_world_kind_weapon_at(self->world, self->kind, i, &weapon); i++) {
        if (strcmp(weapon.name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_sight(const needy_kind* self) {
    return self->means.sees;
}

static bool has_awareness(const needy_kind* self) {
    return self->means.glimpses;
}

static bool has_hearing(const needy_kind* self) {
    return self->means.hears;
}

static bool has_memory_span(const needy_kind* self) {
    return self->means.remembers;
}

static bool has_speed(const needy_kind* self) {
    return self->means.moves;
}

static bool has_entry_with(const wits_value* entries, const char* key, const char* text, const char* also) {
    for (int i = 0; i < wits_value_count(entries); i++) {
        const wits_value* value = wits_value_find(&entries->items[i], key);
        if (value && strcmp(value->text, text) == 0 && wits_value_find(&entries->items[i], also)) {
            return true;
        }
    }
    return false;
}

// A patrol with no route keeps a post, which is often meant. A route that nobody walks shows that it is not.
static bool has_route_or_post(const needy_kind* self) {
    const wits_value* entries = wits_value_find(&self->reader->tree.root, "agents");
    const wits_value* routes = wits_value_find(&self->reader->tree.root, "routes");
    const char* name = wits_world_kind_name(self->world, self->kind);
    bool is_meant = true;
    for (int i = 0; is_meant && i < wits_value_count(routes); i++) {
        is_meant = has_entry_with(entries, "route", routes->items[i].key, "kind");
    }
    return is_meant || has_entry_with(entries, "kind", name, "route") || !has_entry_with(entries, "kind", name, "kind");
}

typedef struct kind_need {
    bool (*is_met)(const needy_kind* self);
    const char* cause;
    const char* names[MOST_NAMES_OF_A_NEED];
} kind_need;

// A name is reported for the first need that it lacks.
static const kind_need kind_needs[] = {
    {has_enemy,
     "it has no enemy; give it 'hunts', 'retaliates', or a team that is hostile to some kind's",
     {"chase", "attack", "target_distance", "target_visible", "target_seen", "target_lost", "target_known",
      "target_health", "target_in_range", "enemies_near", "awareness", "glimpsed"}},
    {has_threat,
     "it has no enemy, and nothing else can alarm it; give it 'hunts', 'hearing' or a hostile team",
     {"flee"}},
    {has_weapon, "it has no weapon", {"attack", "target_in_range", "equip", "equip_best"}},
    {has_magazine, "it has no weapon with a 'magazine'", {"reload", "rounds", "reloading"}},
    {has_sight,
     "the range of its sight is 0",
     {"target_visible", "target_seen", "target_lost", "awareness", "glimpsed"}},
    {has_awareness, "it has no 'awareness', so it sees at once", {"glimpsed"}},
    {has_hearing, "it has no 'hearing'", {"heard"}},
    {has_memory_span, "its 'memory' is 0", {"search"}},
    {has_news,
     "nothing can give it a memory: it sees no enemy, has no 'hearing', and nobody attacks it or shouts to it",
     {"search", "target_forgotten"}},
    {has_listener, "no chart of its team uses 'called', 'search' or 'flee'", {"shout"}},
    {has_caller, "no chart of its team shouts", {"called"}},
    {has_speed, "its 'speed' is 0", {"flee", "wander", "go_to", "search"}},
    {has_route_or_post, "none of its agents has a 'route', and the scene has a route that nobody walks", {"patrol"}},
};

static bool lacks_earlier_need(const needy_kind* self, const kind_need* need, const char* name) {
    for (const kind_need* earlier = kind_needs; earlier < need; earlier++) {
        for (const char* const* other = earlier->names; *other; other++) {
            if (strcmp(*other, name) == 0 && !earlier->is_met(self)) {
                return true;
            }
        }
    }
    return false;
}

static void warn_of_need(wits_check* check, const needy_kind* self, wits_source where, const char* names,
                         const char* cause) {
    const char* kind = wits_world_kind_name(self->world, self->kind);
    wits_check_add(check, (wits_finding){WITS_FINDING_NO_EFFECT, .state = kind, .source = where},
                   "the kind '%s' can do nothing with %s, since %s. If that is meant, or the game sees to it, give "
                   "the kind 'allow: [no_effect]'",
                   kind, names, cause);
}

static void check_need(wits_check* check, const needy_kind* self, const kind_need* need) {
    const wits_chart* chart = wits_world_kind_chart(self->world, self->kind);
    char list[MOST_NAMES_OF_A_NEED * 24] = "";
    wits_source first = {0};
    for (const char* const* name = need->names; *name; name++) {
        wits_source where;
        size_t length = strlen(list);
        if (uses_built_in(chart, *name, &where) && !lacks_earlier_need(self, need, *name)) {
            snprintf(list + length, sizeof list - length, "%s'%s'", length ? ", " : "", *name);
            first = length ? first : where;
        }
    }
    if (list[0] && !need->is_met(self)) {
        warn_of_need(check, self, first, list, need->cause);
    }
}

static void check_weapon_names(wits_check* check, const needy_kind* self) {
    const wits_chart* chart = wits_world_kind_chart(self->world, self->kind);
    wits_source where;
    bool equips = self->means.is_armed && uses_built_in(chart, "equip", &where);
    int names = equips ? wits_chart_find(chart, WITS_ENUM, "weapon", NULL) : -1;
    for (int i = 0; names >= 0 && i < wits_chart_length(chart, WITS_ENUM, names); i++) {
        const char* name = wits_chart_member_name(chart, names, i);
        if (!has_weapon_named(self, name)) {
            wits_error call;
            wits_fail(&call, WITS_INVALID, "'equip(%s)'", name);
            warn_of_need(check, self, where, call.message, "it has no weapon of that name");
        }
    }
}

void wits_check_kind_needs(wits_check* check, const wits_scene_reader* reader, int kind) {
    const wits_world* world = reader->scene->world;
    needy_kind self = {reader, world, kind, wits_world_kind_means(world, kind)};
    for (int i = 0; i < WITS_COUNT_OF(kind_needs); i++) {
        check_need(check, &self, &kind_needs[i]);
    }
    check_weapon_names(check, &self);
}
