// The built-in inputs and actions for an agent's weapons.
#include "world/built_ins/behaviour.h"
#include "world/weapons/weapons.h"

enum {
    ENDLESS_ROUNDS = 1000000 // As in the table's default.
};

static void write_for_living(const wits_world* world, const int* agents, wits_range range, wits_cell* column,
                             int (*value_of)(const wits_world* world, const wits_world_agent* agent)) {
    for (int i = range.begin; i < range.end; i++) {
        column[i].i = world->senses->kinds_of[agents[i]] >= 0 ? value_of(world, &world->agents.items[agents[i]]) : 0;
    }
}

static int rounds_value(const wits_world* world, const wits_world_agent* agent) {
    int rounds = wits_agent_rounds(world, agent);
    return rounds < 0 ? ENDLESS_ROUNDS : rounds;
}

static int reloading_value(const wits_world* world, const wits_world_agent* agent) {
    return wits_agent_is_reloading(world, agent);
}

static int in_range_value(const wits_world* world, const wits_world_agent* agent) {
    const wits_weapon_stats* weapon = &wits_agent_armoury(world, agent)->weapons[wits_agent_best_weapon(world, agent)];
    int target = wits_senses_target_at(world->senses, (int)agent->id.index);
    return target >= 0 && weapon->is_equipped &&
           wits_weapon_distance(world, agent, target) <= wits_weapon_reach(world, agent, weapon, target);
}

static void write_rounds(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    write_for_living(world, agents, range, column, rounds_value);
}

static void write_reloading(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    write_for_living(world, agents, range, column, reloading_value);
}

static void write_in_range(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    write_for_living(world, agents, range, column, in_range_value);
}

const wits_behaviour wits_rounds_input = {.write = write_rounds};
const wits_behaviour wits_reloading_input = {.write = write_reloading};
const wits_behaviour wits_in_range_input = {.write = write_in_range};

// A timer may act part of the way through a step, after a hit was due.
static void swing_up_to(wits_world* world, wits_world_agent* agent, wits_time time) {
    if ((world->flags.items[agent->id.index] & WITS_FLAG_ATTACKING) && time > world->time &&
        !wits_agent_is_paused(world, agent)) {
        wits_agent_swing(world, agent, time);
    }
}

static void call_reload(wits_world* world, wits_world_agent* agent, const wits_report* report) {
    swing_up_to(world, agent, report->time);
    wits_agent_reload(world, agent, report->time);
}

// Kinds with different weapons may share a chart. One that lacks the weapon chooses by distance.
static void call_equip(wits_world* world, wits_world_agent* agent, const wits_report* report) {
    const wits_chart* chart = world->bindings.items[agent->binding].chart;
    const char* name =
        wits_chart_member_name(chart, wits_chart_find(chart, WITS_ENUM, "weapon", NULL), report->arguments[0]);
    swing_up_to(world, agent, report->time);
    wits_agent_equip(world, agent, wits_armoury_find(wits_agent_armoury(world, agent), name), report->time);
}

static void call_equip_best(wits_world* world, wits_world_agent* agent, const wits_report* report) {
    wits_agent_equip(world, agent, -1, report->time);
}

const wits_behaviour wits_reload_action = {.call = call_reload};
const wits_behaviour wits_equip_action = {.call = call_equip};
const wits_behaviour wits_equip_best_action = {.call = call_equip_best};
