// Vision cones and line of sight. Range and cone are cheap to test and walls are not, so raycasts go nearest first.
#include "base/error.h"
#include "nav/query/locate.h"
#include "nav/query/raycast.h"
#include "sense/teams.h"

#define SWITCH_DISTANCE_SHARE 0.8f // An agent switches only to prey within this share of the seen prey's distance.

wits_status wits_senses_prepare_sight(wits_senses* senses, wits_error* error) {
    wits_error unread;
    error = error ? error : &unread;
    if (senses->sight_mesh || senses->options.is_clear || !senses->level) {
        return WITS_OK;
    }
    senses->sight_mesh = wits_level_mesh(senses->level, 0, error);
    return senses->sight_mesh ? WITS_OK : error->status;
}

bool wits_senses_is_clear(const wits_senses* senses, wits_vec3 from, wits_vec3 to) {
    const wits_mesh* mesh = senses->sight_mesh;
    if (!mesh) {
        return !senses->options.is_clear || senses->options.is_clear(from, to, senses->options.context);
    }
    wits_location start;
    wits_location end;
    return wits_mesh_locate(mesh, from, mesh->reach, WITS_ANY_ISLAND, &start) &&
           wits_mesh_walk(mesh, start, wits_ground(to), &end) &&
           (!mesh->terrain || wits_terrain_gap(mesh->terrain, wits_location_height(mesh, end), to.y) == 0);
}

bool wits_senses_is_in_cone(const wits_senses* senses, int index, wits_vec3 point, float range) {
    wits_vec2 apart = wits_sub(wits_ground(point), wits_ground(senses->positions[index]));
    return range > 0 && wits_distance_squared_3d(point, senses->positions[index]) <= range * range &&
           wits_dot(apart, senses->poses[index].facing) >=
               wits_senses_kind_at(senses, index)->least_alignment * wits_length(apart);
}

static bool is_in_sight(const wits_senses* senses, int index, wits_vec3 point, float range) {
    return wits_senses_is_in_cone(senses, index, point, range) && wits_senses_is_clear(senses, senses->positions[index], point);
}

bool wits_senses_can_see(const wits_senses* senses, wits_agent_id agent, wits_vec3 point) {
    return wits_senses_hold(senses, agent) && wits_is_finite(point) &&
           is_in_sight(senses, (int)agent.index, point, wits_senses_kind_at(senses, (int)agent.index)->sight_range);
}

float wits_senses_visibility(const wits_senses* senses, int index, int other) {
    return wits_senses_is_clear(senses, senses->positions[index], senses->positions[other]);
}

typedef struct sight_search {
    const wits_senses* senses;
    int index, found;
} sight_search;

static bool stop_at_visible(void* context, int other, float squared) {
    sight_search* search = context;
    (void)squared;
    search->found = wits_senses_visibility(search->senses, search->index, other) > 0 ? other : -1;
    return search->found < 0;
}

static int look_for_nearest(const wits_senses* senses, int index, float range) {
    const wits_nearest_target* target = &senses->targets[index];
    if (target->index < 0 || target->distance > range) {
        return -1;
    }
    if (is_in_sight(senses, index, senses->positions[target->index], range)) {
        return target->index;
    }
    sight_search search = {senses, index, -1};
    wits_senses_visit_nearest(senses, &(wits_agent_search){index, WITS_ENEMIES, senses->positions[index], range,
                                                           .is_in_cone = true, .visit = stop_at_visible,
                                                           .context = &search});
    return search.found;
}

int wits_senses_look(const wits_senses* senses, int index) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    wits_agent_id seen = senses->awareness[index].seen;
    if (!wits_senses_hold(senses, seen) || !wits_senses_is_enemy(senses, index, (int)seen.index) ||
        !is_in_sight(senses, index, senses->positions[seen.index], kind->lose_range)) {
        return look_for_nearest(senses, index, kind->sight_range);
    }
    float distance = sqrtf(wits_distance_squared_3d(senses->positions[index], senses->positions[seen.index]));
    int nearer = look_for_nearest(senses, index, wits_minf(SWITCH_DISTANCE_SHARE * distance, kind->sight_range));
    return nearer >= 0 ? nearer : (int)seen.index;
}
