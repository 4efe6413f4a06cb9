// Serializes the world's own record of each agent, and the events that its next step will publish.
#include "chart/save/saved.h"
#include "world/built_ins/behaviour.h"
#include "world/save/saved.h"

typedef enum list_kind {
    LIST_OF_ACTIVITIES,
    LIST_OF_VICTIMS,
    LIST_OF_PLACES,
} list_kind;

void wits_serialize_renumbered(wits_serializer* stream, const wits_saved_names* names, int* number, int least) {
    wits_serialize_int(stream, number, least, names->count - 1);
    if (wits_is_reading(stream) && *number >= 0 && !stream->status) {
        *number = names->items[*number].number;
    }
}

// A save counts actions from 1, for `patrol`.
static void serialize_action(wits_serializer* stream, uint8_t* action) {
    const int first = WITS_BUILT_IN_PATROL - 1;
    uint8_t saved = (uint8_t)(*action - first);
    wits_serialize_byte(stream, &saved, wits_built_in_count - 1 - first);
    if (wits_is_reading(stream) &&
        wits_serializer_require(stream, wits_behaviours[first + saved]->step != NULL, "an activity is unknown")) {
        *action = (uint8_t)(first + saved);
    }
}

static void serialize_activity(const wits_world_save_job* job, wits_activity* activity) {
    wits_serializer* stream = job->stream;
    serialize_action(stream, &activity->action);
    wits_serialize_u32(stream, &activity->token);
    wits_serialize_float(stream, &activity->pace, 0, WITS_MAX_PACE);
    wits_serialize_bool(stream, &activity->has_ended);
    if (wits_behaviours[activity->action]->serialize) {
        wits_behaviours[activity->action]->serialize(stream, job->state, activity);
    }
}

static void serialize_list_node(const wits_world_save_job* job, list_kind kind, wits_list_node* node) {
    if (kind == LIST_OF_ACTIVITIES) {
        serialize_activity(job, &node->activity);
    } else if (kind == LIST_OF_VICTIMS) {
        WITS_SERIALIZE_ID(job->stream, node->victim);
    } else {
        wits_serialize_int(job->stream, &node->place.number, 0, job->state->places.points.count - 1);
        wits_serialize_vec3(job->stream, &node->place.point);
    }
}

// Reading makes all the nodes first, and then fills them in order.
static void serialize_list(const wits_world_save_job* job, list_kind kind, wits_list* first) {
    wits_list_pool* lists = &job->state->lists;
    int count = 0;
    for (wits_list list = *first; list; list = wits_list_first(lists, list)->next) {
        count++;
    }
    wits_serialize_count(job->stream, &count, INT32_MAX);
    for (int i = 0; wits_is_reading(job->stream) && !job->stream->status && i < count; i++) {
        wits_serializer_had_memory(job->stream,
                                   wits_list_push(lists, job->stream->allocator, first, (wits_list_node){0}));
    }
    for (wits_list list = *first; list; list = wits_list_first(lists, list)->next) {
        serialize_list_node(job, kind, wits_list_first(lists, list));
    }
}

static void serialize_agent(const wits_world_save_job* job, wits_world_agent* agent, uint8_t* flags) {
    wits_serializer* stream = job->stream;
    wits_serialize_renumbered(stream, &job->kinds, &agent->kind, 0);
    wits_serialize_renumbered(stream, &job->routes, &agent->route, -1);
    wits_serialize_int(stream, &agent->waypoint, 0, INT32_MAX);
    WITS_SERIALIZE_ID(stream, agent->instance);
    wits_serialize_float(stream, &agent->health, 0, INFINITY);
    wits_serialize_vec3(stream, &agent->home);
    wits_serialize_float(stream, &agent->home_facing.x, -2, 2);
    wits_serialize_float(stream, &agent->home_facing.z, -2, 2);
    wits_serialize_bits(stream, &agent->random.state);
    wits_serialize_byte(stream, flags, WITS_FLAG_ATTACKING | WITS_FLAG_STEP_ACTIVITY | WITS_FLAG_PAUSED);
    wits_serialize_bool(stream, &agent->is_starting);
    wits_serialize_byte(stream, &agent->phase, WITS_SWING_LIVE);
    wits_serialize_bool(stream, &agent->has_pending_hit_test);
    wits_serialize_time(stream, &agent->swing_start);
    wits_serialize_time(stream, &agent->ready_at);
    wits_serialize_time(stream, &agent->replan_at);
    serialize_list(job, LIST_OF_ACTIVITIES, &agent->activities);
    serialize_list(job, LIST_OF_VICTIMS, &agent->struck);
    serialize_list(job, LIST_OF_PLACES, &agent->places);
}

static bool agrees_with_its_body(const wits_world* state, const wits_world_agent* agent) {
    int index = (int)agent->id.index;
    const wits_senses* senses = state->senses;
    uint8_t flags = state->flags.items[index];
    if (index >= senses->count || (flags & WITS_FLAG_ACTIVITY_FAILED)) {
        return false;
    }
    if (state->crowd->agents[index].is_dead) {
        return !senses->generations[index] && !agent->activities && !(flags & ~WITS_FLAG_PAUSED);
    }
    return senses->generations[index] == agent->id.generation && (agent->binding >= 0 || !agent->activities);
}

// Checks a loaded agent against its other parts, and fills in the derived fields.
static void finish_loading_agent(const wits_world_save_job* job, wits_world_agent* agent) {
    wits_world* state = job->state;
    const wits_activity* first = agent->activities ? wits_agent_activity(state, agent) : NULL;
    agent->binding = job->world->kinds.items[agent->kind].binding;
    agent->action = first && !first->has_ended ? first->action : (uint8_t)WITS_NO_ACTION;
    agent->waypoint %= agent->route < 0 ? 1 : job->world->routes.items[agent->route].count;
    wits_chart_binding* binding = agent->binding < 0 ? NULL : &state->bindings.items[agent->binding];
    bool is_valid =
        agrees_with_its_body(state, agent) && (!binding || wits_instances_hold(binding->instances, agent->instance));
    if (!wits_serializer_require(job->stream, is_valid, "an agent's parts disagree")) {
        return;
    }
    if (wits_agent_is_alive(state, agent)) {
        wits_senses_renumber_kind_at(state->senses, (int)agent->id.index, agent->kind);
    }
    if (binding) {
        binding->members.items[agent->instance.index] = (int)agent->id.index;
    }
}

static bool make_room_for_agents(wits_serializer* stream, wits_world* state, int count) {
    bool has_room =
        WITS_RESERVE(stream->allocator, state->agents, count) && WITS_RESERVE(stream->allocator, state->flags, count);
    state->agents.count = has_room ? count : 0;
    return wits_serializer_had_memory(stream, has_room) &&
           wits_serializer_require(stream, state->senses->count <= count, "the senses have more agents than the crowd");
}

void wits_serialize_world_agents(wits_world_save_job* job) {
    wits_serializer* stream = job->stream;
    wits_world* state = job->state;
    const wits_slots* slots = &state->crowd->slots;
    int count = slots->generations.count;
    if (wits_is_reading(stream) && !make_room_for_agents(stream, state, count)) {
        return;
    }
    if (WITS_SERIALIZE_RAW(stream, state->agents.items, count) &&
        WITS_SERIALIZE_RAW(stream, state->flags.items, count)) {
        wits_serialize_int(stream, &state->lists.free_nodes, 0, INT32_MAX);
        WITS_SERIALIZE_ARRAY(stream, state->lists.nodes, INT32_MAX);
        (void)WITS_SERIALIZE_RAW(stream, state->lists.nodes.items, state->lists.nodes.count);
    }
    for (int i = 0; !stream->status && i < count; i++) {
        wits_world_agent* agent = &state->agents.items[i];
        if (!wits_slots_is_live(slots, i)) {
            wits_serializer_require(stream, i >= state->senses->count || !state->senses->generations[i],
                                    "the senses hold an absent agent");
            continue;
        }
        if (!stream->is_raw) {
            serialize_agent(job, agent, &state->flags.items[i]);
        }
        if (wits_is_reading(stream) && !stream->status) {
            agent->id = (wits_agent_id){(uint32_t)i, slots->generations.items[i]};
            finish_loading_agent(job, agent);
        }
    }
}

static void serialize_event(const wits_world_save_job* job, wits_world_event* event) {
    WITS_SERIALIZE_WHOLE(job->stream, wits_world_event_kind, event->kind, 0, WITS_WORLD_REFILL);
    wits_serializer_require(job->stream, event->kind != WITS_WORLD_RELOADED, "an event is unknown");
    WITS_SERIALIZE_ID(job->stream, event->agent);
    wits_serialize_renumbered(job->stream, &job->kinds, &event->agent_kind, 0);
    WITS_SERIALIZE_ID(job->stream, event->other);
    wits_serialize_finite(job->stream, &event->damage);
}

// Reports from before a reload are dropped, since they have the numbers of a chart that the save does not hold.
static void write_pending_events(const wits_world_save_job* job) {
    wits_event_queue* queue = &job->world->pending;
    wits_event_queue_seal(queue);
    for (int i = 0; i < queue->events.count; i++) {
        wits_world_event event = queue->events.items[i];
        if (event.kind == WITS_WORLD_RELOADED ||
            (event.report && event.chart != wits_world_kind_chart(job->world, event.agent_kind))) {
            continue;
        }
        wits_serialize_bool(job->stream, &(bool){true});
        serialize_event(job, &event);
        if (event.report) {
            wits_write_report(job->stream, event.chart, event.report);
        }
    }
    wits_serialize_bool(job->stream, &(bool){false});
}

static void read_pending_events(const wits_world_save_job* job) {
    wits_serializer* stream = job->stream;
    wits_event_queue* queue = &job->state->pending;
    for (bool has_more = false; wits_serialize_bool(stream, &has_more), has_more;) {
        wits_world_event event = {0};
        serialize_event(job, &event);
        int binding = stream->status ? -1 : job->world->kinds.items[event.agent_kind].binding;
        if (event.kind == WITS_WORLD_CHART &&
            wits_serializer_require(stream, binding >= 0, "a kind with no chart reports")) {
            event.chart = job->state->bindings.items[binding].instances->chart;
            wits_read_report(stream, event.chart, &queue->log);
        }
        wits_serializer_had_memory(stream, WITS_PUSH(stream->allocator, queue->events, event));
    }
}

void wits_serialize_pending_events(wits_world_save_job* job) {
    if (wits_is_reading(job->stream)) {
        read_pending_events(job);
    } else {
        write_pending_events(job);
    }
}
