// The public getters of perception, and debug drawing of vision cones, hearing and memory.
#include "base/options.h"
#include "nav/query/locate.h"
#include "nav/query/raycast.h"
#include "sense/senses.h"

enum {
    CONE_RAYS = 48
};

const wits_sense_event* wits_senses_events(const wits_senses* senses, int* count) {
    if (count) {
        *count = senses ? senses->events.count : 0;
    }
    return senses ? senses->events.items : NULL;
}

wits_agent_id wits_senses_seen(const wits_senses* senses, wits_agent_id agent) {
    bool sees = wits_senses_hold(senses, agent) && wits_senses_hold(senses, senses->awareness[agent.index].seen);
    return sees ? senses->awareness[agent.index].seen : (wits_agent_id){0};
}

// The target's index may since have been reused by an agent that has not had a step.
wits_agent_id wits_senses_nearest(const wits_senses* senses, wits_agent_id agent, float* distance) {
    int index = wits_senses_hold(senses, agent) ? senses->targets[agent.index].index : -1;
    bool is_known = index >= 0 && senses->generations[index] && senses->targets[index].moved < INFINITY;
    if (distance) {
        *distance = is_known ? senses->targets[agent.index].distance : INFINITY;
    }
    return wits_senses_id_at(senses, is_known ? index : -1);
}

static wits_vec3 end_of_ray(const wits_mesh* mesh, wits_vec3 eye, wits_vec2 ray) {
    wits_vec2 end = wits_add(wits_ground(eye), ray);
    wits_location at;
    if (!mesh || !wits_mesh_locate(mesh, eye, mesh->reach, WITS_ANY_ISLAND, &at)) {
        return wits_lift(end, eye.y);
    }
    wits_mesh_walk(mesh, at, end, &at);
    return wits_location_position(mesh, at);
}

static void draw_cone(const wits_senses* senses, int index, const wits_draw* callbacks) {
    const wits_sense_kind* kind = wits_senses_kind_at(senses, index);
    wits_vec3 eye = senses->positions[index];
    float range = senses->awareness[index].seen.generation ? kind->lose_range : kind->sight_range;
    float half = wits_minf(kind->given.sight_angle / 2, WITS_PI);
    wits_vec3 last = eye;
    for (int i = 0; i <= CONE_RAYS; i++) {
        wits_vec2 turn = wits_rotation(half * (float)(2 * i - CONE_RAYS) / CONE_RAYS);
        wits_vec3 end =
            end_of_ray(senses->sight_mesh, eye, wits_scale(wits_rotate(senses->poses[index].facing, turn), range));
        if (callbacks->polygon && i > 0) {
            callbacks->polygon((const wits_vec3[]){eye, last, end}, 3, WITS_DRAW_SIGHT, callbacks->context);
        }
        if (callbacks->line && (i > 0 || half < WITS_PI)) {
            callbacks->line(last, end, WITS_DRAW_SIGHT, callbacks->context);
        }
        last = end;
    }
    if (callbacks->line && half < WITS_PI) {
        callbacks->line(last, eye, WITS_DRAW_SIGHT, callbacks->context);
    }
}

wits_status wits_senses_draw(const wits_senses* senses, wits_agent_id agent, const wits_draw* draw) {
    wits_draw callbacks = {0};
    if (!wits_senses_hold(senses, agent) || !draw ||
        wits_options_take(&callbacks, sizeof callbacks, draw, "wits_draw", NULL)) {
        return wits_senses_hold(senses, agent) ? WITS_INVALID : WITS_STALE_ID;
    }
    const wits_sense_kind* kind = wits_senses_kind_at(senses, (int)agent.index);
    wits_vec3 position = senses->positions[agent.index];
    if (isnan(position.x)) {
        return WITS_OK;
    }
    if (isnormal(kind->sight_range)) {
        draw_cone(senses, (int)agent.index, &callbacks);
    }
    if (callbacks.circle && kind->given.hearing > 0) {
        callbacks.circle(position, kind->given.hearing, WITS_DRAW_HEARING, callbacks.context);
    }
    wits_memory memory;
    if (callbacks.line && wits_senses_recall(senses, agent, &memory)) {
        callbacks.line(position, memory.position, WITS_DRAW_MEMORY, callbacks.context);
    }
    if (callbacks.circle && wits_senses_recall(senses, agent, &memory)) {
        callbacks.circle(memory.position, 0, WITS_DRAW_MEMORY, callbacks.context);
    }
    return WITS_OK;
}
