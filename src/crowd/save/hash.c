// The digest of a crowd. Polygon numbers and places in the store of bends are left out, since they decide nothing.
#include "crowd/crowd.h"
#include "nav/level/level.h"

static uint64_t hash_agent(uint64_t hash, const wits_crowd_agent* w, const wits_bend* bends) {
    const wits_vec2 points[] = {
        w->at.point,          w->velocity,     w->facing,          w->look_direction,     w->dodge,
        wits_ground(w->goal), w->target.point, w->route.end.point, w->route.searched_end, w->seen_velocity};
    const float numbers[] = {
        w->height,  w->goal.y,  w->radius,        w->speed,      w->acceleration,   w->turn_rate, w->stopping_distance,
        w->pace,    w->mark,    w->waited,        w->balked,     w->yielding,       w->best,      w->stalled,
        w->pressed, w->exposed, w->time_to_round, w->time_aside, w->route.past_end, w->left_over};
    const int64_t counts[] = {w->borrowed_rank,
                              w->move,
                              w->gait,
                              w->aside,
                              w->partner,
                              w->return_count,
                              w->has_new_goal,
                              w->wants_path,
                              w->is_partial,
                              w->is_crowded,
                              w->look_count,
                              w->is_at_wall,
                              w->is_dead,
                              w->is_jostled,
                              w->was_placed,
                              w->is_paused,
                              w->priority,
                              w->has_own_acceleration,
                              w->brakes_for_goal,
                              w->is_solid,
                              w->is_moved_by_game,
                              w->route.next - w->route.first,
                              w->route.link.index,
                              w->route.link.generation,
                              w->mesh ? w->mesh->rules.mask : 0};
    for (int i = 0; i < WITS_COUNT_OF(points); i++) {
        hash = wits_hash_float(wits_hash_float(hash, points[i].x), points[i].z);
    }
    for (int i = 0; i < WITS_COUNT_OF(numbers); i++) {
        hash = wits_hash_float(hash, numbers[i]);
    }
    for (int i = 0; i < WITS_COUNT_OF(counts); i++) {
        hash = wits_hash_int(hash, counts[i]);
    }
    for (int i = w->route.first; i < w->route.stop; i++) {
        hash = wits_hash_float(wits_hash_float(hash, bends[i].point.x), bends[i].point.z);
    }
    return hash;
}

static uint64_t hash_crossing(uint64_t hash, const wits_crossing* c) {
    const float numbers[] = {c->from.x, c->from.y, c->from.z, c->to.x, c->to.y, c->to.z, c->share};
    for (int i = 0; i < WITS_COUNT_OF(numbers); i++) {
        hash = wits_hash_float(hash, numbers[i]);
    }
    return wits_hash_int(hash, c->is_by_game);
}

uint64_t wits_crowd_hash(const wits_crowd* crowd) {
    if (!crowd) {
        return 0;
    }
    uint64_t hash = wits_searches_hash(&crowd->searches, wits_level_hash(crowd->level));
    hash = wits_hash_int(hash, crowd->flood_debt);
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        hash = wits_hash_int(hash, crowd->slots.generations.items[slot]);
        hash = hash_agent(hash, &crowd->agents[slot], crowd->bends.items);
        hash =
            wits_hash_int(hash, crowd->leaders && crowd->leaders[slot].generation ? crowd->leaders[slot].index + 1 : 0);
        hash = crowd->agents[slot].is_on_link ? hash_crossing(hash, &crowd->crossings[slot]) : hash;
    }
    return hash;
}
