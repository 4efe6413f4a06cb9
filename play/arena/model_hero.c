#include "arena/model_hero.h"

#include "arena/model_names.h"
#include "common/vector.h"

#define STEERING_LEAD 0.55f // Far enough ahead not to brake, and near enough to stop soon after the key is let go.
#define CLOSING_SHARE 0.75f // Of its reach, so that a quarry that walks on is still hit.
#define KNOCK_BACK 0.22f    // Divided by the radius of who is hit.

static wits_vec3 way_to(const arena_model* model, wits_agent_id agent) {
    return minus(arena_position(model, agent), arena_position(model, model->hero));
}

static float gap_to(const arena_model* model, wits_agent_id agent) {
    return length_of(way_to(model, agent)) - wits_crowd_radius(wits_world_crowd(model->world), agent);
}

static bool can_hit(const arena_model* model, wits_agent_id agent, float reach) {
    if (!arena_is_foe(model, agent) || gap_to(model, agent) > reach) {
        return false;
    }
    const wits_mesh* ground = wits_level_mesh(wits_scene_level(model->scene), 0, NULL);
    wits_mesh_hit hit;
    return wits_mesh_raycast(ground, arena_position(model, model->hero), arena_position(model, agent), &hit) &&
           !hit.is_at_wall;
}

static wits_agent_id quarry_of(const arena_model* model) {
    float index = named_value(model->world, model->hero, WITS_INPUT, "quarry", -1);
    return wits_world_agent_at(model->world, (int)clamped(index, -1, (float)wits_world_index_count(model->world)));
}

static void set_quarry(const arena_model* model, int index) {
    set_named_input(model->world, model->hero, "quarry", index);
}

static void take_aim(const arena_model* model, float reach) {
    wits_agent_id best = quarry_of(model);
    bool has_quarry = can_hit(model, best, reach);
    for (int i = 0; !has_quarry && i < wits_world_index_count(model->world); i++) {
        wits_agent_id agent = wits_world_agent_at(model->world, i);
        if (can_hit(model, agent, reach)) {
            best = agent;
            reach = gap_to(model, agent);
        }
    }
    if (can_hit(model, best, reach)) {
        wits_crowd_set_facing(wits_world_crowd(model->world), model->hero, way_to(model, best));
    }
}

void hero_deal_blow(const arena_model* model, float damage, float reach) {
    wits_crowd* crowd = wits_world_crowd(model->world);
    take_aim(model, reach);
    set_quarry(model, -1);
    for (int i = 0; i < wits_world_index_count(model->world); i++) {
        wits_agent_id agent = wits_world_agent_at(model->world, i);
        wits_vec3 way = way_to(model, agent);
        if (can_hit(model, agent, reach) && dot(way, wits_crowd_facing(crowd, model->hero)) > 0) {
            wits_crowd_nudge(crowd, agent, times(way, KNOCK_BACK / wits_crowd_radius(crowd, agent) / length_of(way)));
            wits_world_hurt(model->world, agent, damage, model->hero);
        }
    }
    wits_senses_make_noise(wits_world_senses(model->world), arena_position(model, model->hero), 1, model->hero);
}

// The goal slides along walls, or else a path would be found round them.
static void steer(const arena_model* model, wits_vec3 way) {
    wits_crowd* crowd = wits_world_crowd(model->world);
    const wits_mesh* mesh =
        wits_level_mesh(wits_scene_level(model->scene), wits_crowd_radius(crowd, model->hero), NULL);
    wits_vec3 from = arena_position(model, model->hero);
    wits_vec3 goal;
    if (wits_mesh_move(mesh, from, plus(from, times(way, STEERING_LEAD / length_of(way))), &goal)) {
        wits_crowd_set_goal(crowd, model->hero, goal);
    }
}

// A click on a wall, or beyond the level, stands for the nearest floor.
static void walk_to(const arena_model* model, wits_vec3 goal) {
    wits_crowd* crowd = wits_world_crowd(model->world);
    const wits_mesh* mesh =
        wits_level_mesh(wits_scene_level(model->scene), wits_crowd_radius(crowd, model->hero), NULL);
    if (wits_mesh_nearest_point(mesh, goal, INFINITY, &goal)) {
        wits_crowd_set_goal(crowd, model->hero, goal);
    }
}

// Returns whether it has come near enough to strike.
static bool close_on_quarry(const arena_model* model, float reach) {
    wits_agent_id quarry = quarry_of(model);
    if (can_hit(model, quarry, CLOSING_SHARE * reach)) {
        wits_crowd_clear_goal(wits_world_crowd(model->world), model->hero);
        return true;
    }
    if (arena_is_foe(model, quarry)) {
        wits_crowd_set_goal(wits_world_crowd(model->world), model->hero, arena_position(model, quarry));
    }
    return false;
}

void hero_obey(const arena_model* model, arena_orders orders) {
    wits_world* world = model->world;
    float reach = named_value(world, model->hero, WITS_PARAM, "reach", 0);
    if (orders.gait) {
        send_named(world, model->hero, orders.gait == GAIT_SNEAK ? "sneak" : "run");
    }
    if (orders.east || orders.south) {
        set_quarry(model, -1);
        steer(model, xyz((float)orders.east, 0, (float)orders.south));
    } else if (orders.errand == ERRAND_WALK) {
        set_quarry(model, -1);
        walk_to(model, orders.goal);
    } else if (orders.errand == ERRAND_ATTACK) {
        set_quarry(model, orders.quarry);
    }
    if ((close_on_quarry(model, reach) || orders.strikes) && send_named(world, model->hero, "strike")) {
        take_aim(model, 1.5f * reach);
    }
    wits_crowd_set_pace(wits_world_crowd(world), model->hero, named_value(world, model->hero, WITS_VAR, "pace", 1));
}
