#include "arena/model_looks.h"

#include "arena/model_names.h"
#include "common/basics.h"

static const char* const activity_names[ACTIVITIES] = {
    [DOING_CHASE] = "chase",   [DOING_ATTACK] = "attack", [DOING_SEARCH] = "search",         [DOING_CREEP] = "creep",
    [DOING_FUMBLE] = "fumble", [DOING_DOZE] = "doze",     [DOING_STAND_OPEN] = "stand_open",
};

static const char* const call_names[MOMENTS] = {
    [MOMENT_SWING] = "swing",         [MOMENT_BLOW] = "deal_blow", [MOMENT_HEAL] = "heal",
    [MOMENT_SHOUT] = "shout",         [MOMENT_ROAR] = "roar",      [MOMENT_TAKE_KEY] = "take_key",
    [MOMENT_PUSH_DOOR] = "push_door", [MOMENT_CHEER] = "cheer",
};

static void note_activity(arena_look* look, const wits_world_event* event, float now) {
    for (int i = 0; i < ACTIVITIES; i++) {
        if (is_report_of(event, WITS_REPORT_START, activity_names[i])) {
            look->started[i] = (trace_of_event){now, argument_of(event, 0)};
        } else if (is_report_of(event, WITS_REPORT_STOP, activity_names[i])) {
            look->started[i] = (trace_of_event){0};
        }
    }
}

static arena_news news_of_report(const wits_world_event* event) {
    for (int i = 0; i < MOMENTS; i++) {
        if (call_names[i] && is_report_of(event, WITS_REPORT_CALL, call_names[i])) {
            return (arena_news){(moment)i, event->agent, argument_of(event, 0)};
        }
    }
    bool opens = is_report_of(event, WITS_REPORT_START, "stand_open");
    bool shuts = is_report_of(event, WITS_REPORT_STOP, "stand_open");
    return (arena_news){opens || shuts ? MOMENT_DOOR_MOVES : MOMENTS, event->agent, opens};
}

// Its kind is MOMENTS if the event is none.
static arena_news news_of(const wits_world* world, const wits_world_event* event) {
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    switch (event->kind) {
    case WITS_WORLD_CHART: return news_of_report(event);
    case WITS_WORLD_SWING:
        wits_world_kind_weapon(world, event->agent_kind, &weapon);
        return (arena_news){MOMENT_SWING, event->agent, (float)weapon.windup};
    case WITS_WORLD_ZONE_OPENED: return (arena_news){MOMENT_BLOW, event->agent, 0};
    case WITS_WORLD_HIT: return (arena_news){MOMENT_HIT, event->agent, event->damage};
    case WITS_WORLD_DIED: return (arena_news){MOMENT_DEATH, event->agent, 0};
    default: return (arena_news){.kind = MOMENTS};
    }
}

void looks_note_step(arena_look looks[MOST_LOOKS], arena_news** news, const wits_world* world) {
    float now = (float)wits_time_to_seconds(wits_world_time(world));
    int count = 0;
    const wits_world_event* events = wits_world_events(world, &count);
    for (int i = 0; i < count; i++) {
        arena_look* look = &looks[events[i].agent.index % MOST_LOOKS];
        arena_news item = news_of(world, &events[i]);
        note_activity(look, &events[i], now);
        if (item.kind != MOMENTS) {
            look->last[item.kind] = (trace_of_event){now, item.amount};
            arrput(*news, item);
        }
    }
}

// `call` is as it was written, such as "chase(0.2)" or "fumble(unlock_time)".
static float first_argument(wits_world* world, wits_agent_id agent, const char* call) {
    const char* start = call + strcspn(call, "(");
    start += strspn(start, "( ");
    SCOPED char* name = text_of("%.*s", (int)strcspn(start, ", )"), start);
    return named_value(world, agent, WITS_PARAM, name, strtof(start, NULL));
}

static void rebuild_activities(arena_look* look, wits_world* world, wits_agent_id agent, float now) {
    wits_instance_id id;
    const wits_instances* instances = wits_world_instance(world, agent, &id);
    const wits_chart* chart = wits_instances_chart(instances);
    for (int state = 0; instances && state < wits_chart_count(chart, WITS_STATE); state++) {
        const char* call = wits_instances_is_in(instances, id, state) ? wits_chart_activity(chart, state) : NULL;
        SCOPED char* name = call ? text_of("%.*s", (int)strcspn(call, "( "), call) : NULL;
        for (int i = 0; name && i < ACTIVITIES; i++) {
            if (strcmp(name, activity_names[i]) == 0) {
                look->started[i] = (trace_of_event){now, first_argument(world, agent, call)};
            }
        }
    }
}

void looks_rebuild(arena_look looks[MOST_LOOKS], wits_world* world) {
    float now = (float)wits_time_to_seconds(wits_world_time(world));
    for (int i = 0; i < wits_world_index_count(world); i++) {
        looks[i % MOST_LOOKS].is_partial = now > 0;
        rebuild_activities(&looks[i % MOST_LOOKS], world, wits_world_agent_at(world, i), now);
    }
}
