// Vision cones and line of sight. Range and cone are cheap to test and walls are not, so raycasts go nearest first.
#include "base/error.h"
#include "nav/query/locate.h"
#include "nav/query/raycast.h"
#include "sense/senses.h"

#define SWITCH_DISTANCE_SHARE 0.8f // An agent switches only to prey within this share of the seen prey's distance.

enum {
    MOST_RAYCASTS = 8,
    MOST_CONE_TESTS = 2048, // To find the candidates for those raycasts.
};

typedef struct sight_candidate {
    int index;
    float squared;
} sight_candidate;

typedef struct sight_candidates {
    sight_candidate nearest[MOST_RAYCASTS + 1];
    int count;
} sight_candidates;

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

static bool is_in_cone(const wits_senses* senses, int index, wits_vec3 point, float range) {
    wits_vec2 apart = wits_sub(wits_ground(point), wits_ground(senses->positions[index]));
    return range > 0 && wits_distance_squared_3d(point, senses->positions[index]) <= range * range &&
           wits_dot(apart, senses->poses[index].facing) >=
               wits_senses_kind_at(senses, index)->least_alignment * wits_length(apart);
}

static bool is_in_sight(const wits_senses* senses, int index, wits_vec3 point, float range) {
    return is_in_cone(senses, index, point, range) && wits_senses_is_clear(senses, senses->positions[index], point);
}

bool wits_senses_can_see(const wits_senses* senses, wits_agent_id agent, wits_vec3 point) {
    return wits_senses_hold(senses, agent) && wits_is_finite(point) &&
           is_in_sight(senses, (int)agent.index, point, wits_senses_kind_at(senses, (int)agent.index)->sight_range);
}

static void keep_if_near(sight_candidates* found, sight_candidate next) {
    int place = found->count;
    for (; place > 0 && next.squared < found->nearest[place - 1].squared; place--) {
        found->nearest[place] = found->nearest[place - 1];
    }
    found->nearest[place] = next;
    found->count = wits_mini(found->count + 1, MOST_RAYCASTS);
}

// Returns how many prey were tested.
static int gather_candidates(const wits_senses* senses, int index, const wits_point_set* prey, float reach,
                             sight_candidates* found) {
    wits_vec3 eye = senses->positions[index];
    int count = 0;
    found->count = 0;
    for (wits_runs runs = wits_point_set_around(prey, eye, reach);
         count < MOST_CONE_TESTS && wits_runs_next(&prey->cells, &runs); count += runs.end - runs.begin) {
        for (const wits_member* other = prey->members.items + runs.begin; other < prey->members.items + runs.end;
             other++) {
            if (other->label != index && is_in_cone(senses, index, other->point, reach)) {
                keep_if_near(found, (sight_candidate){other->label, wits_distance_squared_3d(other->point, eye)});
            }
        }
    }
    return count;
}

static int look_for_nearest(const wits_senses* senses, int index, float range) {
    const wits_nearest_target* target = &senses->targets[index];
    if (target->index < 0 || target->distance > range) {
        return -1;
    }
    if (is_in_sight(senses, index, senses->positions[target->index], range)) {
        return target->index;
    }
    // The search radius doubles each time, so that a long range in a dense crowd costs no more than a short one.
    const wits_point_set* prey = &senses->kinds.items[wits_senses_kind_at(senses, index)->prey].living;
    sight_candidates found = {0};
    float reach = target->distance + prey->cells.cell.x;
    for (int tested = 0; found.count < MOST_RAYCASTS && tested < MOST_CONE_TESTS; reach *= 2) {
        reach = tested == prey->members.count ? range : wits_minf(reach, range);
        tested = gather_candidates(senses, index, prey, reach, &found);
        if (reach == range) {
            break;
        }
    }
    for (const sight_candidate* next = found.nearest; next < found.nearest + found.count; next++) {
        if (next->index != target->index &&
            wits_senses_is_clear(senses, senses->positions[index], senses->positions[next->index])) {
            return next->index;
        }
    }
    return -1;
}

int wits_senses_look(const wits_senses* senses, int index) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    wits_agent_id seen = senses->awareness[index].seen;
    if (!wits_senses_hold(senses, seen) || senses->kinds_of[seen.index] != kind->prey ||
        !is_in_sight(senses, index, senses->positions[seen.index], kind->lose_range)) {
        return look_for_nearest(senses, index, kind->sight_range);
    }
    float distance = sqrtf(wits_distance_squared_3d(senses->positions[index], senses->positions[seen.index]));
    int nearer = look_for_nearest(senses, index, wits_minf(SWITCH_DISTANCE_SHARE * distance, kind->sight_range));
    return nearer >= 0 ? nearer : (int)seen.index;
}
