// The `flee` activity: lists the threats that an agent knows of, and runs from them all.
#include "world/built_ins/behaviour.h"

#include "crowd/orders.h"
#include "sense/memory.h"
#include "sense/teams.h"
#include "world/built_ins/retreat.h"

#define RETREAT_PERIOD (WITS_SECOND / 2)
#define SAME_THREAT_SHARE 0.25f // An enemy within this share of a memory's distance from it is still about there.
#define FADED_SLACK_SHARE 0.25f // Of the reach: how much farther off a memory counts when it has all but faded.
#define THREAT_REACHES 2.0f     // A threat that is this many reaches farther off than the nearest is left out.

enum {
    MOST_SENSED_THREATS = 6,
    MOST_THREATS = MOST_SENSED_THREATS + WITS_MAX_MEMORIES,
};

typedef struct threat_list {
    const wits_senses* senses;
    int index, target;
    float reach;
    wits_threat items[MOST_THREATS];
    int enemies[MOST_THREATS]; // The index of one that is listed at its true position, or -1.
    int count;
} threat_list;

static bool lists_enemy(const threat_list* list, int enemy) {
    for (int i = 0; i < list->count; i++) {
        if (list->enemies[i] == enemy) {
            return true;
        }
    }
    return false;
}

static bool list_enemy(void* context, int enemy, float squared) {
    (void)squared;
    threat_list* list = context;
    if (!lists_enemy(list, enemy)) {
        list->enemies[list->count] = enemy;
        list->items[list->count++] = (wits_threat){wits_ground(list->senses->positions[enemy]), 0};
    }
    return list->count < MOST_SENSED_THREATS;
}

// One enemy is one threat, wherever it has got to since. But a sound that it made nearer by, such as where its shot
// struck, is a threat of its own.
static bool is_sound_apart(const threat_list* list, const wits_recollection* memory, int enemy) {
    const wits_vec3* positions = list->senses->positions;
    float apart = wits_distance_squared_3d(memory->place, positions[list->index]);
    return memory->source == WITS_SENSE_HEARD &&
           apart < wits_distance_squared_3d(positions[enemy], positions[list->index]) &&
           wits_distance_squared_3d(memory->place, positions[enemy]) > SAME_THREAT_SHARE * SAME_THREAT_SHARE * apart;
}

// An agent that has turned its back on its target still knows where that is.
static void list_memory(threat_list* list, const wits_recollection* memory) {
    const wits_senses* senses = list->senses;
    int other = wits_senses_hold(senses, memory->about) ? (int)memory->about.index : -1;
    bool is_enemy = other >= 0 && (other == list->target || wits_senses_is_enemy(senses, list->index, other));
    if (other >= 0 && !is_enemy && memory->source != WITS_SENSE_HEARD && memory->source != WITS_SENSE_HURT) {
        return; // A friend's call, or the sight of one with whom there is now peace.
    }
    if (is_enemy && (other == list->target || lists_enemy(list, other)) && !is_sound_apart(list, memory, other)) {
        list_enemy(list, other, 0);
        return;
    }
    float faded = 1 - wits_senses_describe_memory(senses, list->index, memory).strength;
    list->enemies[list->count] = -1;
    list->items[list->count++] = (wits_threat){wits_ground(memory->place), faded * FADED_SLACK_SHARE * list->reach};
}

static void drop_distant_threats(threat_list* list, wits_vec2 point) {
    float least = INFINITY;
    for (int i = 0; i < list->count; i++) {
        least = wits_minf(least, wits_distance(point, list->items[i].place));
    }
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (wits_distance(point, list->items[i].place) <= least + THREAT_REACHES * list->reach) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

// A blind agent is simply told where its enemies are. One that sees goes by its memories, and by its target if it has
// none.
static void list_threats(threat_list* list) {
    const wits_senses* senses = list->senses;
    wits_vec3 position = senses->positions[list->index];
    if (list->target >= 0 && wits_senses_kind_at(senses, list->index)->sight_range == 0) {
        list_enemy(list, list->target, 0);
        float range = senses->targets[list->index].distance + THREAT_REACHES * list->reach;
        wits_senses_visit_nearest(senses, &(wits_agent_search){list->index, WITS_ENEMIES, position, range,
                                                               .visit = list_enemy, .context = list});
    }
    wits_recollection memories[WITS_MAX_MEMORIES];
    int count = wits_senses_memories_at(senses, list->index, memories);
    for (int i = 0; i < count; i++) {
        list_memory(list, &memories[i]);
    }
    if (list->count == 0 && list->target >= 0) {
        list_enemy(list, list->target, 0);
    }
    drop_distant_threats(list, wits_ground(position));
}

static wits_activity_status step_flee(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    int index = (int)agent->id.index;
    int target = wits_senses_target_at(world->senses, index);
    bool is_due = !wits_agent_is_away(body) && (agent->is_starting || agent->replan_at <= world->time);
    if (!is_due && target >= 0) {
        return WITS_ACTIVITY_RUNNING;
    }
    threat_list list = {world->senses, index, target, .reach = wits_retreat_reach(body)};
    list_threats(&list);
    if (list.count == 0) {
        wits_crowd_halt(world->crowd, index);
    } else if (is_due) {
        wits_crowd_pursue(world->crowd, index, wits_find_retreat(body, list.items, list.count));
        agent->replan_at = world->time + RETREAT_PERIOD;
    }
    return WITS_ACTIVITY_RUNNING;
}

const wits_behaviour wits_flee_activity = {.start = wits_start_at_pace, .step = step_flee};
