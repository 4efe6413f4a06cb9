// The built-in inputs and events.
#include "world/built_ins/attack.h"

static void write_target_distance(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    const wits_senses* senses = world->senses;
    for (int i = range.begin; i < range.end; i++) {
        column[i].f = wits_minf(wits_senses_target_distance(senses, agents[i]), WITS_FAR);
    }
    wits_world_allow_for_bulk(world, agents, range, column);
}

static void write_target_visible(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    const wits_senses* senses = world->senses;
    for (int i = range.begin; i < range.end; i++) {
        column[i].i = wits_senses_sees_target(senses, agents[i]);
    }
}

static void write_target_known(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    for (int i = range.begin; i < range.end; i++) {
        column[i].i = wits_senses_knows_target(world->senses, agents[i]);
    }
}

static void write_target_health(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    for (int i = range.begin; i < range.end; i++) {
        int target = wits_senses_target_at(world->senses, agents[i]);
        column[i].f = target < 0 ? 0 : world->agents.items[target].health;
    }
}

static int count_near_agent(const wits_world* world, int index, wits_whom whom) {
    int kind = world->senses->kinds_of[index];
    return kind < 0 ? 0 : wits_senses_count_near(world->senses, index, whom, world->kinds.items[kind].near_radius);
}

static void write_enemies_near(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    for (int i = range.begin; i < range.end; i++) {
        column[i].i = count_near_agent(world, agents[i], WITS_ENEMIES);
    }
}

static void write_allies_near(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    for (int i = range.begin; i < range.end; i++) {
        column[i].i = count_near_agent(world, agents[i], WITS_ALLIES);
    }
}

static void write_home_distance(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    const wits_vec3* positions = world->senses->positions;
    const wits_world_agent* records = world->agents.items;
    for (int i = range.begin; i < range.end; i++) {
        if (!isnan(positions[agents[i]].x)) {
            column[i].f = sqrtf(wits_distance_squared_3d(positions[agents[i]], records[agents[i]].home));
        }
    }
}

static void write_health(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    for (int i = range.begin; i < range.end; i++) {
        column[i].f = world->agents.items[agents[i]].health;
    }
}

static void write_time(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    (void)agents;
    float time = (float)wits_time_to_seconds(world->time);
    for (int i = range.begin; i < range.end; i++) {
        column[i].f = time;
    }
}

const wits_behaviour wits_distance_to_target = {.write = write_target_distance};
const wits_behaviour wits_sight_of_target = {.write = write_target_visible};
const wits_behaviour wits_knowledge_of_target = {.write = write_target_known};
const wits_behaviour wits_health_of_target = {.write = write_target_health};
const wits_behaviour wits_enemies_near_input = {.write = write_enemies_near};
const wits_behaviour wits_allies_near_input = {.write = write_allies_near};
const wits_behaviour wits_distance_to_home = {.write = write_home_distance};
const wits_behaviour wits_health_input = {.write = write_health, .is_written_on_change = true};
const wits_behaviour wits_time_input = {.write = write_time};

// An event needs no functions. The code that notices it calls wits_agent_post.
const wits_behaviour wits_posted_event = {0};
