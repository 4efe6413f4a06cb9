// Digests of kinds, routes and agents. Saves and recordings store them, so their values must never change.
#include "sense/memory.h"
#include "world/weapons/weapons.h"

enum {
    MOST_NAMED_LEAVES = 64
};

static uint64_t hash_mind_settings(uint64_t hash, const wits_perception* perception) {
    const int64_t counts[] = {perception->memory_count};
    const float floats[] = {perception->notice_time, perception->calm_time};
    return wits_has_mind_settings(perception) ? WITS_HASH_NUMBERS(hash, counts, floats) : hash;
}

// A lone weapon adds nothing if it has only the settings that wits_kind_digest lists.
static uint64_t hash_armoury(uint64_t hash, const wits_armoury* armoury) {
    const wits_weapon* first = &armoury->weapons[0].given;
    bool is_plain =
        !armoury->needs_loadout && !armoury->weapons[0].is_aimed && first->loudness == 1 && !first->has_friendly_fire;
    for (int i = 0; !is_plain && i < armoury->count; i++) {
        const wits_weapon_stats* stats = &armoury->weapons[i];
        const wits_weapon* given = &stats->given;
        const int64_t counts[] = {stats->is_animated, stats->is_aimed, stats->period,   stats->windup,
                                  stats->active,      stats->reload,   given->magazine, given->has_friendly_fire};
        const float floats[] = {stats->damage,  stats->range,  stats->least_alignment, given->speed,
                                given->gravity, given->spread, given->loudness};
        hash = wits_hash_text(WITS_HASH_NUMBERS(hash, counts, floats), given->name, strlen(given->name));
    }
    return hash;
}

uint64_t wits_kind_digest(const wits_kind* kind, const wits_perception* perception) {
    const wits_weapon_stats* stats = &kind->armoury.weapons[0];
    const wits_agent_options* body = &kind->body;
    const int64_t counts[] = {stats->is_equipped,    stats->is_animated, stats->period,
                              stats->windup,         stats->active,      body->priority,
                              body->brakes_for_goal, body->is_solid,     body->is_moved_by_game,
                              kind->areas.mask,      perception->team,   wits_time_from_seconds(perception->memory)};
    const float floats[] = {kind->health,
                            kind->waypoint_tolerance,
                            kind->footsteps,
                            stats->damage,
                            stats->range,
                            stats->least_alignment,
                            body->radius,
                            body->speed,
                            body->acceleration,
                            body->turn_rate,
                            body->stopping_distance,
                            perception->sight_range,
                            perception->lose_range,
                            perception->sight_angle,
                            perception->hearing};
    uint64_t hash = wits_hash_numbers(WITS_HASH_NUMBERS(0, counts, floats), NULL, 0, kind->areas.costs, WITS_MAX_AREAS);
    if (kind->retaliates || kind->near_radius != WITS_DEFAULT_NEAR_RADIUS) {
        hash = wits_hash_numbers(hash, &(int64_t){kind->retaliates}, 1, &kind->near_radius, 1);
    }
    hash = hash_mind_settings(hash, perception);
    if (wits_has_heights(perception)) {
        hash = wits_hash_numbers(hash, NULL, 0, (const float[]){perception->height, perception->eye_height}, 2);
    }
    return wits_hash_jump_rules(hash_armoury(hash, &kind->armoury), &kind->areas);
}

static uint64_t hash_point(uint64_t hash, wits_vec3 point) {
    return isnan(point.x) ? hash : wits_hash_numbers(hash, NULL, 0, (const float[]){point.x, point.y, point.z}, 3);
}

uint64_t wits_route_digest(const wits_world* world, int route) {
    uint64_t hash = 0;
    for (int i = 0; i < world->routes.items[route].count; i++) {
        hash = hash_point(hash, world->routes.items[route].points[i]);
    }
    return hash;
}

static uint64_t hash_name(const wits_chart* chart, wits_name_kind kind, int number) {
    const char* name = wits_chart_name(chart, kind, number);
    return wits_hash_text(0, name, strlen(name));
}

// A var that has its starting value adds nothing, so neither does a var that an edit adds.
static uint64_t digest_of_var(const wits_instances* instances, wits_instance_id id, int var) {
    const wits_chart* chart = wits_instances_chart(instances);
    uint64_t digest = 0;
    for (int i = 0; i == 0 || i < wits_chart_length(chart, WITS_VAR, var); i++) {
        double value = wits_instances_get(instances, id, WITS_VAR, var, i);
        if (value != wits_chart_value(chart, WITS_VAR, var, i)) {
            int64_t bits = 0;
            memcpy(&bits, &value, sizeof bits);
            digest = wits_hash_int(wits_hash_int(digest, i), bits);
        }
    }
    return digest ? wits_hash_int(hash_name(chart, WITS_VAR, var), (int64_t)digest) : 0;
}

// A sum, so that the order of states and vars in the chart does not count.
static uint64_t hash_by_names(uint64_t hash, const wits_instances* instances, wits_instance_id id) {
    const wits_chart* chart = wits_instances_chart(instances);
    int leaves[MOST_NAMED_LEAVES];
    int count = wits_mini(wits_instances_leaves(instances, id, leaves, MOST_NAMED_LEAVES), MOST_NAMED_LEAVES);
    for (int i = 0; i < count; i++) {
        hash += hash_name(chart, WITS_STATE, leaves[i]);
    }
    for (int var = 0; var < wits_chart_count(chart, WITS_VAR); var++) {
        hash += digest_of_var(instances, id, var);
    }
    return hash;
}

uint64_t wits_agent_digest(const wits_world* world, int index) {
    const wits_world_agent* agent = &world->agents.items[index];
    if (!agent->id.generation) {
        return 0;
    }
    const wits_crowd_agent* body = &world->crowd->agents[index];
    const wits_awareness* awareness = wits_senses_awareness_of(world->senses, index);
    const int64_t counts[] = {agent->id.generation,  body->move,
                              agent->phase,          (int64_t)agent->random.state,
                              awareness->seen.index, world->senses->flags[index] & WITS_SENSING_STORED_FLAGS};
    const float floats[] = {agent->health, body->facing.x, body->facing.z};
    uint64_t hash = hash_point(hash_point(WITS_HASH_NUMBERS(0, counts, floats), awareness->place),
                               wits_crowd_position_at(world->crowd, index));
    hash = wits_agent_has_goal(body) ? hash_point(hash, body->goal) : hash;
    return agent->binding < 0 ? hash
                              : hash_by_names(hash, world->bindings.items[agent->binding].instances, agent->instance);
}
