// The fields of a world's own record of each agent, and the events that wait for its next step.
#include "chart/save/saved.h"
#include "world/save/saved.h"

typedef enum chain_kind {
    CHAIN_OF_ACTIVITIES,
    CHAIN_OF_VICTIMS,
    CHAIN_OF_PLACES,
} chain_kind;

// A number that may be -1, or with `least` at 0 may not. What is read is the world's.
static void code_renumbered(wits_coder* coder, const wits_saved_names* names, int* number, int least) {
    wits_code_int(coder, number, least, names->count - 1);
    *number = *number < 0 || coder->status ? *number : names->items[*number].number;
}

static void code_activity(const wits_world_save_job* job, wits_activity* activity) {
    wits_coder* coder = job->coder;
    wits_code_byte(coder, &activity->doing, WITS_DOING_SEARCH);
    wits_code_u32(coder, &activity->token);
    wits_code_float(coder, &activity->pace, 0, WITS_MAX_PACE);
    wits_code_bool(coder, &activity->has_ended);
    if (activity->doing == WITS_DOING_WANDER) {
        wits_code_float(coder, &activity->half.x, 0, INFINITY);
        wits_code_float(coder, &activity->half.z, 0, INFINITY);
    } else if (activity->doing == WITS_DOING_GO_TO) {
        wits_code_int(coder, &activity->place, -1, job->state->places.points.count - 1);
    }
}

static void code_link(const wits_world_save_job* job, chain_kind kind, wits_chain_link* link) {
    if (kind == CHAIN_OF_ACTIVITIES) {
        code_activity(job, &link->activity);
    } else if (kind == CHAIN_OF_VICTIMS) {
        WITS_CODE_ID(job->coder, link->victim);
    } else {
        wits_code_int(job->coder, &link->place.number, 0, job->state->places.points.count - 1);
        wits_code_vec3(job->coder, &link->place.point);
    }
}

// Reading makes all of its links first, and then fills them in order.
static void code_chain(const wits_world_save_job* job, chain_kind kind, wits_chain* first) {
    wits_chains* chains = &job->state->chains;
    int count = 0;
    for (wits_chain chain = *first; chain; chain = wits_chain_first(chains, chain)->rest) {
        count++;
    }
    wits_code_count(job->coder, &count, INT32_MAX);
    for (int i = 0; wits_is_reading(job->coder) && !job->coder->status && i < count; i++) {
        wits_coder_had_memory(job->coder, wits_chain_push(chains, job->coder->allocator, first, (wits_chain_link){0}));
    }
    for (wits_chain chain = *first; chain; chain = wits_chain_first(chains, chain)->rest) {
        code_link(job, kind, wits_chain_first(chains, chain));
    }
}

static void code_agent(const wits_world_save_job* job, wits_world_agent* agent, uint8_t* needs) {
    wits_coder* coder = job->coder;
    code_renumbered(coder, &job->kinds, &agent->kind, 0);
    code_renumbered(coder, &job->routes, &agent->route, -1);
    wits_code_int(coder, &agent->waypoint, 0, INT32_MAX);
    WITS_CODE_ID(coder, agent->instance);
    wits_code_float(coder, &agent->health, 0, INFINITY);
    wits_code_vec3(coder, &agent->home);
    wits_code_float(coder, &agent->home_facing.x, -2, 2);
    wits_code_float(coder, &agent->home_facing.z, -2, 2);
    wits_code_bits(coder, &agent->random.state);
    wits_code_byte(coder, needs, WITS_NEEDS_SWINGS | WITS_NEEDS_ORDERS | WITS_NEEDS_REST);
    wits_code_bool(coder, &agent->is_starting);
    wits_code_byte(coder, &agent->phase, WITS_SWING_LIVE);
    wits_code_bool(coder, &agent->owes_strike);
    wits_code_time(coder, &agent->swing_start);
    wits_code_time(coder, &agent->ready_at);
    wits_code_time(coder, &agent->replan_at);
    code_chain(job, CHAIN_OF_ACTIVITIES, &agent->activities);
    code_chain(job, CHAIN_OF_VICTIMS, &agent->struck);
    code_chain(job, CHAIN_OF_PLACES, &agent->places);
}

static bool agrees_with_its_body(const wits_world* state, const wits_world_agent* agent) {
    int index = (int)agent->id.index;
    const wits_senses* senses = state->senses;
    uint8_t needs = state->needs.items[index];
    if (index >= senses->count || (needs & WITS_NEEDS_FAILURE)) {
        return false;
    }
    if (state->crowd->agents[index].is_retired) {
        return !senses->generations[index] && !agent->activities && !(needs & ~WITS_NEEDS_REST);
    }
    return senses->generations[index] == agent->id.generation && (agent->binding >= 0 || !agent->activities);
}

// Fills in what follows from the rest.
static void join_up_agent(const wits_world_save_job* job, wits_world_agent* agent) {
    wits_world* state = job->state;
    const wits_activity* first = agent->activities ? wits_agent_activity(state, agent) : NULL;
    agent->binding = job->world->kinds.items[agent->kind].binding;
    agent->doing = first && !first->has_ended ? first->doing : (uint8_t)WITS_DOING_NOTHING;
    agent->waypoint %= agent->route < 0 ? 1 : job->world->routes.items[agent->route].count;
    wits_chart_binding* binding = agent->binding < 0 ? NULL : &state->bindings.items[agent->binding];
    bool is_sound =
        agrees_with_its_body(state, agent) && (!binding || wits_instances_hold(binding->instances, agent->instance));
    if (!wits_coder_require(job->coder, is_sound, "an agent's parts disagree")) {
        return;
    }
    if (wits_agent_is_alive(state, agent)) {
        state->senses->kinds_of[agent->id.index] = agent->kind;
    }
    if (binding) {
        binding->members.items[agent->instance.index] = (int)agent->id.index;
    }
}

void wits_code_world_agents(wits_world_save_job* job) {
    wits_coder* coder = job->coder;
    wits_world* state = job->state;
    const wits_slots* slots = &state->crowd->slots;
    int count = slots->generations.count;
    if (!wits_coder_had_memory(coder, WITS_RESERVE(coder->allocator, state->agents, count) &&
                                          WITS_RESERVE(coder->allocator, state->needs, count)) ||
        !wits_coder_require(coder, state->senses->count <= count, "more agents sense than there are")) {
        return;
    }
    state->agents.count = wits_maxi(state->agents.count, count);
    if (WITS_CODE_RAW(coder, state->agents.items, count) && WITS_CODE_RAW(coder, state->needs.items, count)) {
        wits_code_int(coder, &state->chains.vacant, 0, INT32_MAX);
        WITS_CODE_ARRAY(coder, state->chains.links, INT32_MAX);
        (void)WITS_CODE_RAW(coder, state->chains.links.items, state->chains.links.count);
    }
    for (int i = 0; !coder->status && i < count; i++) {
        wits_world_agent* agent = &state->agents.items[i];
        if (!wits_slots_is_live(slots, i)) {
            wits_coder_require(coder, i >= state->senses->count || !state->senses->generations[i], "nobody senses");
            continue;
        }
        if (!coder->is_raw) {
            agent->id = (wits_agent_id){(uint32_t)i, slots->generations.items[i]};
            code_agent(job, agent, &state->needs.items[i]);
        }
        if (wits_is_reading(coder) && !coder->status) {
            join_up_agent(job, agent);
        }
    }
}

static void code_event(const wits_world_save_job* job, wits_world_event* event) {
    WITS_CODE_WHOLE(job->coder, wits_world_event_kind, event->kind, 0, WITS_WORLD_DIED);
    WITS_CODE_ID(job->coder, event->agent);
    code_renumbered(job->coder, &job->kinds, &event->agent_kind, 0);
    WITS_CODE_ID(job->coder, event->other);
    wits_code_finite(job->coder, &event->damage);
}

// Those from before a reload have the numbers of a chart that the save does not hold.
static void write_journal(const wits_world_save_job* job) {
    wits_journal* journal = &job->world->journal;
    wits_journal_seal(journal);
    for (int i = 0; i < journal->events.count; i++) {
        wits_world_event event = journal->events.items[i];
        if (event.kind == WITS_WORLD_RELOADED ||
            (event.report && event.chart != wits_world_kind_chart(job->world, event.agent_kind))) {
            continue;
        }
        wits_code_bool(job->coder, &(bool){true});
        code_event(job, &event);
        if (event.report) {
            wits_write_report(job->coder, event.chart, event.report);
        }
    }
    wits_code_bool(job->coder, &(bool){false});
}

static void read_journal(const wits_world_save_job* job) {
    wits_coder* coder = job->coder;
    wits_journal* journal = &job->state->journal;
    for (bool has_more = false; wits_code_bool(coder, &has_more), has_more;) {
        wits_world_event event = {0};
        code_event(job, &event);
        int binding = coder->status ? -1 : job->world->kinds.items[event.agent_kind].binding;
        if (event.kind == WITS_WORLD_CHART && wits_coder_require(coder, binding >= 0, "a kind with no chart reports")) {
            event.chart = job->state->bindings.items[binding].instances->chart;
            wits_read_report(coder, event.chart, &journal->log);
        }
        wits_coder_had_memory(coder, WITS_PUSH(coder->allocator, journal->events, event));
    }
}

void wits_code_journal(wits_world_save_job* job) {
    if (wits_is_reading(job->coder)) {
        read_journal(job);
    } else {
        write_journal(job);
    }
}
