// The actions `crouch` and `stand`.
#include "world/built_ins/behaviour.h"

#define CROUCH_SHARE 0.5f

static void call_crouch(wits_world* world, wits_world_agent* agent, const wits_report* report) {
    (void)report;
    wits_senses_crouch(world->senses, agent->id, CROUCH_SHARE);
}

static void call_stand(wits_world* world, wits_world_agent* agent, const wits_report* report) {
    (void)report;
    wits_senses_crouch(world->senses, agent->id, 0);
}

const wits_behaviour wits_crouch_action = {.call = call_crouch};
const wits_behaviour wits_stand_action = {.call = call_stand};
