// What an agent's body and senses are doing, as public data and as JSON.
#include "base/error.h"
#include "base/maths.h"
#include "explain/chart_json.h"
#include "explain/info.h"
#include "world/import.h"

void wits_agent_info_fill(wits_agent_info* info, size_t size) {
    wits_options_give(info, size, &(wits_agent_info){.kind = -1, .team = -1, .weapon = -1, .rounds = -1}, sizeof *info);
}

// The world's getters for its parts take no const, since a game may write through them. Here they are only read.
static wits_world* world_to_read(const wits_world* world) {
    return (wits_world*)world;
}

static void explain_senses(const wits_world* world, wits_agent_id agent, wits_agent_info* info) {
    const wits_senses* senses = wits_world_senses(world_to_read(world));
    info->team = wits_world_is_alive(world, agent) ? wits_senses_team(senses, agent)
                                                   : wits_maxi(wits_world_kind_means(world, info->kind).team, -1);
    info->team_name = wits_world_team_name(world, info->team);
    info->target = wits_senses_target(senses, agent, &info->target_reason);
    info->has_memory = wits_senses_recall(senses, agent, &info->memory);
    info->awareness = wits_senses_awareness(senses, agent);
    wits_posture posture = {0};
    wits_senses_posture(senses, agent, &posture);
    info->height = posture.height;
    info->crouch = posture.crouch;
}

static void explain_weapon(const wits_world* world, wits_agent_id agent, wits_agent_info* info) {
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    info->weapon = wits_world_weapon(world, agent);
    info->weapon_name = wits_world_kind_weapon_at(world, info->kind, info->weapon, &weapon) ? weapon.name : NULL;
    info->rounds = wits_world_rounds(world, agent);
    info->is_reloading = wits_world_is_reloading(world, agent);
}

bool wits_world_explain(const wits_world* world, wits_agent_id agent, wits_agent_info* info) {
    const wits_crowd* crowd = wits_world_crowd(world_to_read(world));
    wits_agent_info answer = {.kind = wits_world_kind_of(world, agent),
                              .health = wits_world_health(world, agent),
                              .position = wits_crowd_position(crowd, agent),
                              .move = wits_crowd_move_state(crowd, agent),
                              .reason = wits_crowd_reason(crowd, agent),
                              .speed =
                                  sqrtf(wits_distance_squared_3d(wits_crowd_velocity(crowd, agent), (wits_vec3){0})),
                              .remaining = wits_crowd_remaining(crowd, agent)};
    if (answer.kind < 0) {
        return false;
    }
    answer.has_goal = wits_crowd_goal(crowd, agent, &answer.goal);
    explain_senses(world, agent, &answer);
    explain_weapon(world, agent, &answer);
    return wits_give_info(info, &answer, sizeof answer);
}

static void json_point(wits_json* json, const char* key, wits_vec3 point) {
    wits_json_open(json, key, '[');
    wits_json_float(json, NULL, point.x);
    wits_json_float(json, NULL, point.y);
    wits_json_float(json, NULL, point.z);
    wits_json_close(json, ']');
}

static void json_agent_id(wits_json* json, const char* key, wits_agent_id agent) {
    if (wits_json_open_if(json, key, agent.generation != 0)) {
        wits_json_double(json, "index", agent.index);
        wits_json_double(json, "generation", agent.generation);
        wits_json_close(json, '}');
    }
}

// `memory` may be NULL.
static void json_memory(wits_json* json, const char* key, const wits_memory* memory) {
    static const char* const sources[] = {[WITS_SENSE_SEEN] = "seen",
                                          [WITS_SENSE_HEARD] = "heard",
                                          [WITS_SENSE_CALLED] = "called",
                                          [WITS_SENSE_HURT] = "hurt",
                                          [WITS_SENSE_GLIMPSED] = "glimpsed"};
    if (wits_json_open_if(json, key, memory != NULL) && memory) {
        wits_json_text(json, "source", sources[memory->source]);
        json_agent_id(json, "about", memory->about);
        json_point(json, "position", memory->position);
        wits_json_float(json, "age", memory->age);
        wits_json_float(json, "strength", memory->strength);
        wits_json_close(json, '}');
    }
}

static void json_memories(wits_json* json, const wits_world* world, wits_agent_id agent) {
    wits_memory memories[WITS_MAX_MEMORIES];
    int count = wits_senses_memories(wits_world_senses(world_to_read(world)), agent, memories, WITS_MAX_MEMORIES);
    wits_json_open(json, "memories", '[');
    for (int i = 0; i < count; i++) {
        json_memory(json, NULL, &memories[i]);
    }
    wits_json_close(json, ']');
}

static void json_senses(wits_json* json, const wits_agent_info* info) {
    static const char* const reasons[] = {[WITS_TARGET_SET] = "set",
                                          [WITS_TARGET_SEEN] = "seen",
                                          [WITS_TARGET_REMEMBERED] = "remembered",
                                          [WITS_TARGET_REACHABLE] = "reachable",
                                          [WITS_TARGET_NEAREST] = "nearest"};
    wits_json_text(json, "team", info->team_name);
    json_agent_id(json, "target", info->target);
    wits_json_text(json, "target_reason", reasons[info->target_reason]);
    json_memory(json, "memory", info->has_memory ? &info->memory : NULL);
    wits_json_float(json, "awareness", info->awareness);
    wits_json_float(json, "height", info->height);
    wits_json_float(json, "crouch", info->crouch);
}

static void json_weapon(wits_json* json, const wits_agent_info* info) {
    if (wits_json_open_if(json, "weapon", info->weapon >= 0)) {
        wits_json_double(json, "number", info->weapon);
        wits_json_text(json, "name", info->weapon_name);
        wits_json_double(json, "rounds", info->rounds < 0 ? NAN : (double)info->rounds);
        wits_json_bool(json, "reloading", info->is_reloading);
        wits_json_close(json, '}');
    }
}

wits_status wits_world_agent_json(const wits_world* world, wits_agent_id agent, wits_buffer* buffer,
                                  wits_error* error) {
    wits_json json = wits_json_begin(buffer, error);
    wits_agent_info info;
    wits_agent_info_init(&info);
    if (!wits_world_explain(world, agent, &info)) {
        return wits_fail(error, WITS_STALE_ID, "the agent's id is null, or it was removed");
    }
    wits_json_open(&json, NULL, '{');
    json_agent_id(&json, "id", agent);
    wits_json_text(&json, "kind", wits_world_kind_name(world, info.kind));
    wits_json_float(&json, "health", info.health);
    json_point(&json, "position", info.position);
    wits_json_text(&json, "move", wits_move_text(info.move));
    wits_json_text(&json, "reason", info.reason ? wits_reason_text(info.reason) : NULL);
    wits_json_float(&json, "speed", info.speed);
    if (info.has_goal) {
        json_point(&json, "goal", info.goal);
    } else {
        wits_json_text(&json, "goal", NULL);
    }
    wits_json_float(&json, "remaining", info.remaining);
    json_senses(&json, &info);
    json_memories(&json, world, agent);
    json_weapon(&json, &info);
    wits_instance_id id = {0};
    const wits_instances* instances = wits_world_instance(world_to_read(world), agent, &id);
    wits_json_instance(&json, "instance", instances, id);
    wits_json_close(&json, '}');
    return wits_json_end(&json);
}
