// Line of sight: rays from an agent's eye to the heads and the middles of others, and the look for the nearest enemy.
#include "geom/shadow.h"
#include "nav/occlusion.h"
#include "sense/teams.h"

#define SWITCH_DISTANCE_SHARE 0.8f // An agent switches only to an enemy within this share of the seen one's distance.
#define HEAD_SHARE 0.9f            // Of its height, unless its eye is higher.
#define ANKLE_SHARE 0.05f

enum {
    KEPT_SHADOWS = 8
};

/// The points of a body that show or are hit. The likelier to show is first.
typedef struct sighted_body {
    wits_agent_id id;
    wits_vec3 feet, points[2];
} sighted_body;

/// The shadows of what has stopped the rays of one look.
typedef struct known_shadows {
    wits_shadow ring[KEPT_SHADOWS];
    int count;
} known_shadows;

static wits_vec3 point_above(wits_vec3 point, float height) {
    return (wits_vec3){point.x, point.y + height, point.z};
}

static sighted_body sighted_body_of(const wits_sense_kind* kind, wits_vec3 feet, float scale) {
    float head = wits_maxf(HEAD_SHARE * kind->height, kind->eye_height);
    return (sighted_body){.feet = feet,
                          .points = {point_above(feet, head * scale), point_above(feet, kind->height / 2 * scale)}};
}

static sighted_body sighted_body_at(const wits_senses* senses, int index) {
    sighted_body body =
        sighted_body_of(wits_senses_kind_at(senses, index), senses->positions[index], 1 - senses->poses[index].crouch);
    body.id = wits_senses_id_at(senses, index);
    return body;
}

float wits_senses_height_at(const wits_senses* senses, int index) {
    return wits_senses_kind_at(senses, index)->height * (1 - senses->poses[index].crouch);
}

wits_vec3 wits_senses_eye_at(const wits_senses* senses, int index) {
    return point_above(senses->positions[index],
                       wits_senses_kind_at(senses, index)->eye_height * (1 - senses->poses[index].crouch));
}

wits_vec3 wits_senses_head_at(const wits_senses* senses, int index) {
    return sighted_body_at(senses, index).points[0];
}

wits_vec3 wits_senses_middle_at(const wits_senses* senses, int index) {
    return sighted_body_at(senses, index).points[1];
}

static bool is_in_shadow(const known_shadows* shadows, wits_vec3 low, wits_vec3 high) {
    for (int i = shadows->count - 1; i >= wits_maxi(shadows->count - KEPT_SHADOWS, 0); i--) {
        if (wits_shadow_holds(&shadows->ring[i % KEPT_SHADOWS], low, high)) {
            return true;
        }
    }
    return false;
}

// `shadows` may be NULL.
static bool is_point_shown(const wits_level* level, wits_vec3 eye, wits_vec3 point, known_shadows* shadows) {
    if (shadows && is_in_shadow(shadows, point, point)) {
        return false;
    }
    wits_ray ray = {eye, point, WITS_RAY_SIGHT, .takes_any = true};
    bool is_hit = wits_level_trace(level, &ray);
    if (is_hit && shadows && ray.corner_count > 0) {
        shadows->ring[shadows->count++ % KEPT_SHADOWS] = wits_shadow_of(ray.face, ray.corner_count, eye);
    }
    return !is_hit;
}

// With `shadows`, only whether it is above 0 matters.
static float share_shown(const wits_senses* senses, int index, const sighted_body* body, known_shadows* shadows) {
    wits_vec3 eye = wits_senses_eye_at(senses, index);
    if (!wits_is_finite(eye) || !wits_is_finite(body->points[0])) {
        return 0;
    }
    float share = 1;
    if (senses->options.is_clear) {
        share = senses->options.is_clear(senses->positions[index], body->feet, senses->options.context);
    } else if (senses->level && !senses->is_level_replaced) {
        share = is_point_shown(senses->level, eye, body->points[0], shadows) ? 0.5f : 0;
        share += (!shadows || share == 0) && is_point_shown(senses->level, eye, body->points[1], shadows) ? 0.5f : 0;
    }
    if (share > 0 && senses->sight_test) {
        float own =
            senses->sight_test(wits_senses_id_at(senses, index), body->id, eye, body->points[0], senses->sight_context);
        share *= own > 0 ? wits_minf(own, 1) : 0;
    }
    return share;
}

static bool does_body_show(const wits_senses* senses, int index, sighted_body body) {
    known_shadows shadows;
    shadows.count = 0;
    return share_shown(senses, index, &body, &shadows) > 0;
}

float wits_senses_visibility(const wits_senses* senses, int index, int other) {
    sighted_body body = sighted_body_at(senses, other);
    return share_shown(senses, index, &body, NULL);
}

bool wits_senses_is_visible(const wits_senses* senses, int index, int other) {
    return does_body_show(senses, index, sighted_body_at(senses, other));
}

bool wits_senses_would_show(const wits_senses* senses, int index, wits_vec3 feet) {
    return does_body_show(senses, index, sighted_body_of(wits_senses_kind_at(senses, index), feet, 1));
}

bool wits_senses_find_shot(const wits_senses* senses, int index, int other, wits_vec3* aim) {
    sighted_body body = sighted_body_at(senses, other);
    wits_vec3 eye = wits_senses_eye_at(senses, index);
    int point = 1;
    if (senses->options.is_clear) {
        point = senses->options.is_clear(senses->positions[index], body.feet, senses->options.context) ? 1 : -1;
    } else {
        while (point >= 0 && wits_level_cast(senses->level, WITS_RAY_SHOT, eye, body.points[point], NULL)) {
            point--;
        }
    }
    if (aim) {
        *aim = body.points[point != 0];
    }
    return point >= 0;
}

bool wits_senses_is_in_cone(const wits_senses* senses, int index, wits_vec3 point, float range) {
    wits_vec2 apart = wits_sub(wits_ground(point), wits_ground(senses->positions[index]));
    float least_alignment = wits_senses_kind_at(senses, index)->least_alignment;
    return range > 0 && wits_distance_squared_3d(point, senses->positions[index]) <= range * range &&
           wits_dot(apart, senses->poses[index].facing) >= least_alignment * wits_length(apart);
}

typedef struct enemy_look {
    const wits_senses* senses;
    int index;
    int found;
    int tried; // Before the search.
    known_shadows shadows;
} enemy_look;

static bool look_at_enemy(void* context, int other, float squared) {
    (void)squared;
    enemy_look* look = context;
    sighted_body body = sighted_body_at(look->senses, other);
    look->found =
        other != look->tried && share_shown(look->senses, look->index, &body, &look->shadows) > 0 ? other : -1;
    return look->found < 0;
}

// A wall that has hidden one enemy often hides its whole group, which then costs no rays.
static bool is_group_hidden(void* context, wits_vec3 low, wits_vec3 high, int count) {
    (void)count;
    const enemy_look* look = context;
    float lowest_middle = look->senses->shortest * (1 - WITS_DEEPEST_CROUCH) / 2;
    return is_in_shadow(&look->shadows, point_above(low, lowest_middle), point_above(high, look->senses->tallest));
}

static int look_for_nearest(const wits_senses* senses, int index, float range) {
    const wits_nearest_target* nearest = &senses->targets[index];
    if (nearest->index < 0 || nearest->distance > range || range == 0) {
        return -1;
    }
    enemy_look look;
    look.senses = senses, look.index = index, look.tried = -1, look.shadows.count = 0;
    if (wits_senses_is_in_cone(senses, index, senses->positions[nearest->index], range) &&
        !look_at_enemy(&look, nearest->index, 0)) {
        return look.found;
    }
    look.found = -1, look.tried = nearest->index;
    wits_senses_visit_nearest(senses, &(wits_agent_search){index, WITS_ENEMIES, senses->positions[index], range,
                                                           .is_in_cone = true, .visit = look_at_enemy,
                                                           .skips = is_group_hidden, .context = &look});
    return look.found;
}

int wits_senses_look(const wits_senses* senses, int index) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    wits_agent_id seen = wits_senses_seen_at(senses, index);
    if (!wits_senses_hold(senses, seen) || !wits_senses_is_enemy(senses, index, (int)seen.index) ||
        !wits_senses_is_in_cone(senses, index, senses->positions[seen.index], kind->lose_range) ||
        !wits_senses_is_visible(senses, index, (int)seen.index)) {
        return look_for_nearest(senses, index, kind->sight_range);
    }
    float distance = sqrtf(wits_distance_squared_3d(senses->positions[index], senses->positions[seen.index]));
    int nearer = look_for_nearest(senses, index, wits_minf(SWITCH_DISTANCE_SHARE * distance, kind->sight_range));
    return nearer >= 0 ? nearer : (int)seen.index;
}

// A point on the floor may be a little under its triangles, so one just above it counts too.
bool wits_senses_can_see(const wits_senses* senses, wits_agent_id agent, wits_vec3 point) {
    if (!wits_senses_hold(senses, agent) || !wits_is_finite(point)) {
        return false;
    }
    const wits_sense_kind* kind = wits_senses_kind_at(senses, (int)agent.index);
    sighted_body body = {.feet = point, .points = {point, point_above(point, ANKLE_SHARE * kind->height)}};
    return wits_senses_is_in_cone(senses, (int)agent.index, point, kind->sight_range) &&
           does_body_show(senses, (int)agent.index, body);
}

float wits_senses_exposure(const wits_senses* senses, wits_agent_id agent, wits_agent_id other) {
    if (!wits_senses_hold(senses, agent) || !wits_senses_hold(senses, other)) {
        return 0;
    }
    const wits_sense_kind* kind = wits_senses_kind_at(senses, (int)agent.index);
    wits_agent_id seen = wits_senses_seen_at(senses, (int)agent.index);
    float range =
        seen.index == other.index && seen.generation == other.generation ? kind->lose_range : kind->sight_range;
    return wits_senses_is_in_cone(senses, (int)agent.index, senses->positions[other.index], range)
               ? wits_senses_visibility(senses, (int)agent.index, (int)other.index)
               : 0;
}

bool wits_senses_posture(const wits_senses* senses, wits_agent_id agent, wits_posture* posture) {
    bool is_held = wits_senses_hold(senses, agent);
    int index = (int)agent.index;
    if (is_held && posture) {
        *posture = (wits_posture){wits_senses_eye_at(senses, index), wits_senses_height_at(senses, index),
                                  senses->poses[index].crouch};
    }
    return is_held;
}

wits_status wits_senses_crouch(wits_senses* senses, wits_agent_id agent, float share) {
    if (!wits_senses_hold(senses, agent)) {
        return WITS_STALE_ID;
    }
    if (!(share >= 0 && share <= WITS_DEEPEST_CROUCH)) {
        return WITS_INVALID;
    }
    senses->poses[agent.index].crouch = share;
    return WITS_OK;
}

wits_status wits_senses_set_sight_test(wits_senses* senses, wits_sight_test* test, void* context, bool replaces_level) {
    if (!senses) {
        return WITS_INVALID;
    }
    senses->sight_test = test;
    senses->sight_context = context;
    senses->is_level_replaced = test && replaces_level;
    return WITS_OK;
}
