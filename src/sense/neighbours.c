// Searches for the agents round a point.
#include "sense/teams.h"

static float squared_if_sought(const wits_senses* senses, const wits_agent_search* search, int other) {
    wits_vec3 point = senses->positions[other];
    wits_vec2 apart = wits_sub(wits_ground(point), wits_ground(search->centre));
    float squared = search->is_level ? wits_dot(apart, apart) : wits_distance_squared_3d(point, search->centre);
    bool is_sought = squared <= search->range * search->range && squared >= search->least_squared &&
                     (search->whom == WITS_ENEMIES  ? wits_senses_is_enemy(senses, search->index, other)
                      : search->whom == WITS_ALLIES ? wits_senses_is_ally(senses, search->index, other)
                                                    : other != search->index) &&
                     (!search->is_in_cone ||
                      wits_dot(apart, senses->poses[search->index].facing) >=
                          wits_senses_kind_at(senses, search->index)->least_alignment * wits_length(apart));
    return is_sought ? squared : -1;
}

void wits_senses_visit_nearest(const wits_senses* senses, const wits_agent_search* search) {
    int last = -1;
    float passed = 0;
    do {
        int next = -1;
        float least = INFINITY;
        for (int i = 0; i < senses->count; i++) {
            float squared = squared_if_sought(senses, search, i);
            if (squared < least && (squared > passed || (squared == passed && i > last))) {
                next = i;
                least = squared;
            }
        }
        last = next;
        passed = least;
    } while (last >= 0 && search->visit(search->context, last, passed));
}

void wits_senses_visit_around(const wits_senses* senses, const wits_agent_search* search) {
    for (int i = 0; i < senses->count; i++) {
        float squared = squared_if_sought(senses, search, i);
        if (squared >= 0 && !search->visit(search->context, i, squared)) {
            return;
        }
    }
}
