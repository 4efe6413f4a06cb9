// What agents remember: taking memories in, letting them fade, and choosing the one to act on.
#include "sense/memory.h"

#include "base/options.h"
#include "sense/teams.h"

#define SAME_NOISE_SHARE 0.25f // Noises that nobody made are one if they are within this share of their distance.

static wits_recollection latest_memory(const wits_awareness* awareness) {
    return (wits_recollection){awareness->remembered_at, awareness->about, awareness->place, awareness->source,
                               awareness->tie};
}

static bool is_vivid(const wits_senses* senses, const wits_recollection* memory) {
    return memory->tie == WITS_TIED_TO_PLACE ||
           (memory->tie == WITS_TIED_TO_AGENT &&
            (!memory->about.generation || wits_senses_hold(senses, memory->about)));
}

static bool has_vivid_latest(const wits_senses* senses, int index) {
    wits_recollection latest = latest_memory(wits_senses_awareness_of(senses, index));
    return (senses->flags[index] & WITS_SENSING_HAS_MEMORY) && is_vivid(senses, &latest);
}

static bool is_about(const wits_recollection* memory, wits_agent_id agent) {
    return agent.generation && wits_is_same_agent(memory->about, agent);
}

static bool is_same_matter(const wits_senses* senses, int index, const wits_recollection* a,
                           const wits_recollection* b) {
    if (a->about.generation || b->about.generation) {
        return wits_is_same_agent(a->about, b->about);
    }
    return wits_distance_squared_3d(a->place, b->place) <=
           SAME_NOISE_SHARE * SAME_NOISE_SHARE * wits_distance_squared_3d(b->place, senses->positions[index]);
}

int wits_senses_memories_at(const wits_senses* senses, int index, wits_recollection* list) {
    if (!senses->flags[index]) {
        return 0;
    }
    const wits_awareness* awareness = wits_senses_awareness_of(senses, index);
    const wits_agent_mind* mind = senses->flags[index] & WITS_SENSING_HAS_MIND ? senses->minds[index] : NULL;
    bool awaits_latest = has_vivid_latest(senses, index);
    int count = 0;
    for (int i = 0; mind && i < mind->memories.count && count < WITS_MAX_MEMORIES; i++) {
        const wits_recollection* next = &mind->memories.items[i];
        if (awaits_latest && (awareness->seen.generation || awareness->remembered_at >= next->at)) {
            list[count++] = latest_memory(awareness);
            awaits_latest = false;
        }
        if (count < WITS_MAX_MEMORIES && is_vivid(senses, next)) {
            list[count++] = *next;
        }
    }
    if (awaits_latest && count < WITS_MAX_MEMORIES) {
        list[count++] = latest_memory(awareness);
    }
    return count;
}

// Newer word of another enemy does not draw an agent from its target. A stray noise or a friend's call does, while it
// sees nobody, which is how a thrown stone works.
bool wits_senses_recall_at(const wits_senses* senses, int index, wits_recollection* memory) {
    wits_recollection list[WITS_MAX_MEMORIES];
    int count = wits_senses_memories_at(senses, index, list);
    wits_agent_id target = wits_senses_id_at(senses, count > 1 ? wits_senses_target_at(senses, index) : -1);
    int chosen = 0;
    for (int i = count - 1, of_target = -1; i >= 0; i--) {
        of_target = is_about(&list[i], target) ? i : of_target;
        bool is_enemy =
            wits_senses_hold(senses, list[i].about) && wits_senses_is_enemy(senses, index, (int)list[i].about.index);
        if (of_target == i || (of_target >= 0 && !is_enemy && !wits_senses_seen_at(senses, index).generation)) {
            chosen = i;
        }
    }
    if (count > 0) {
        *memory = list[chosen];
    }
    return count > 0;
}

static void drop_memory(wits_agent_mind* mind, int number) {
    wits_recollection* memories = mind->memories.items;
    memmove(memories + number, memories + number + 1, (size_t)(--mind->memories.count - number) * sizeof *memories);
}

// Drops what `news` outdates, and what has lost its meaning.
static void drop_outdated(const wits_senses* senses, int index, const wits_recollection* news) {
    wits_agent_mind* mind = wits_senses_mind_at(senses, index);
    for (int i = mind ? mind->memories.count - 1 : -1; i >= 0; i--) {
        const wits_recollection* old = &mind->memories.items[i];
        if (!is_vivid(senses, old) || is_same_matter(senses, index, old, news)) {
            drop_memory(mind, i);
        }
    }
}

// The oldest gives way, but never that of the enemy in sight, nor that of the target while there is room for another.
static void drop_weakest(wits_senses* senses, int index) {
    wits_awareness* awareness = &senses->awareness[index];
    wits_agent_mind* mind = wits_senses_mind_at(senses, index);
    int room = wits_senses_kind_at(senses, index)->given.memory_count;
    while (mind && mind->memories.count + has_vivid_latest(senses, index) > room) {
        wits_agent_id spared = wits_senses_id_at(senses, room > 1 ? wits_senses_target_at(senses, index) : -1);
        int last = mind->memories.count - 1;
        last -= last > 0 && is_about(&mind->memories.items[last], spared);
        wits_recollection latest = latest_memory(awareness);
        const wits_recollection* oldest = &mind->memories.items[last];
        if (has_vivid_latest(senses, index) && !awareness->seen.generation && !is_about(&latest, spared) &&
            latest.at < oldest->at) {
            awareness->tie = WITS_UNTIED;
        } else {
            drop_memory(mind, last);
        }
    }
    wits_senses_flag_mind(senses, index);
}

static bool file_memory(wits_senses* senses, int index, wits_recollection memory) {
    wits_agent_mind* mind = wits_senses_open_mind(senses, index);
    int most = wits_senses_kind_at(senses, index)->given.memory_count + 1; // The weakest is dropped afterwards.
    if (!mind || !WITS_RESERVE_EXACTLY(&senses->allocator, mind->memories, most) ||
        !WITS_PUSH(&senses->allocator, mind->memories, memory)) {
        return false;
    }
    wits_recollection* memories = mind->memories.items;
    for (int i = mind->memories.count - 1; i > 0 && memories[i - 1].at <= memory.at; i--) {
        WITS_SWAP(memories[i - 1], memories[i]);
    }
    return true;
}

static wits_recollection new_memory(const wits_senses* senses, int index, wits_sense_event_kind source,
                                    wits_agent_id about, wits_vec3 place) {
    bool is_sound = source == WITS_SENSE_HEARD || source == WITS_SENSE_CALLED;
    bool is_of_place = is_sound && about.generation &&
                       (!wits_senses_hold(senses, about) || wits_senses_is_ally(senses, index, (int)about.index));
    return (wits_recollection){wits_senses_clock_at(senses, index), about, place, (uint8_t)source,
                               is_of_place ? WITS_TIED_TO_PLACE : WITS_TIED_TO_AGENT};
}

static bool keep_aside(wits_senses* senses, int index, wits_recollection memory) {
    if (!wits_senses_open_awareness(senses)) {
        return false;
    }
    wits_awareness* awareness = &senses->awareness[index];
    wits_recollection latest = latest_memory(awareness);
    bool is_of_latest = has_vivid_latest(senses, index) && is_same_matter(senses, index, &latest, &memory);
    if (is_of_latest && awareness->seen.generation) {
        return true;
    }
    drop_outdated(senses, index, &memory);
    bool is_kept = file_memory(senses, index, memory);
    awareness->tie = is_of_latest && is_kept ? WITS_UNTIED : awareness->tie;
    drop_weakest(senses, index);
    return is_kept;
}

bool wits_senses_remember_aside(wits_senses* senses, int index, wits_sense_event_kind source, wits_agent_id about,
                                wits_vec3 place) {
    return keep_aside(senses, index, new_memory(senses, index, source, about, place));
}

// What an agent sees outweighs what it hears.
bool wits_senses_remember(wits_senses* senses, int index, wits_sense_event_kind source, wits_agent_id about,
                          wits_vec3 place) {
    wits_awareness* awareness = &senses->awareness[index];
    wits_recollection memory = new_memory(senses, index, source, about, place);
    if (source != WITS_SENSE_SEEN && awareness->seen.generation) {
        return keep_aside(senses, index, memory);
    }
    wits_recollection former = latest_memory(awareness);
    bool keeps_former = has_vivid_latest(senses, index) && !is_same_matter(senses, index, &former, &memory) &&
                        wits_senses_kind_at(senses, index)->given.memory_count > 1;
    awareness->remembered_at = memory.at;
    awareness->about = about;
    awareness->place = place;
    awareness->source = memory.source;
    awareness->tie = memory.tie;
    senses->flags[index] |= WITS_SENSING_HAS_MEMORY;
    drop_outdated(senses, index, &memory);
    bool has_room = !keeps_former || file_memory(senses, index, former);
    drop_weakest(senses, index);
    return has_room;
}

bool wits_senses_remember_hit(wits_senses* senses, int index, wits_agent_id attacker, wits_vec3 place) {
    if (!senses->generations[index] || !wits_senses_hold(senses, attacker) || (int)attacker.index == index) {
        return true;
    }
    bool has_room = wits_senses_remember_aside(senses, index, WITS_SENSE_HURT, attacker, place);
    return wits_senses_alarm(senses, index) && has_room;
}

static bool has_faded(const wits_senses* senses, int index, wits_time refreshed_at) {
    return senses->now - refreshed_at >= wits_senses_kind_at(senses, index)->memory && refreshed_at < senses->now;
}

// An agent is told when its last memory fades. Until then it turns to another, unless the game has set its target, so
// it is told of that one too.
bool wits_senses_fade_memories(wits_senses* senses, int index, wits_recollection* lost) {
    wits_awareness* awareness = &senses->awareness[index];
    wits_agent_mind* mind = senses->flags[index] & WITS_SENSING_HAS_MIND ? senses->minds[index] : NULL;
    int count = mind ? mind->memories.count : 0;
    int kept = count;
    while (kept > 0 && has_faded(senses, index, mind->memories.items[kept - 1].at)) {
        kept--;
    }
    bool latest_fades = (senses->flags[index] & WITS_SENSING_HAS_MEMORY) && !awareness->seen.generation &&
                        has_faded(senses, index, awareness->remembered_at);
    if (!latest_fades && kept == count) {
        return false;
    }
    *lost = latest_fades ? latest_memory(awareness) : mind->memories.items[kept];
    const wits_allegiance* own = wits_senses_allegiance_at(senses, index);
    bool is_of_order = wits_senses_recall_at(senses, index, lost) && own && is_about(lost, own->order) &&
                       !is_about(lost, awareness->seen) && has_faded(senses, index, lost->at);
    if (latest_fades) {
        senses->flags[index] &= (uint8_t)~WITS_SENSING_HAS_MEMORY;
    }
    if (mind) {
        mind->memories.count = kept;
        wits_senses_flag_mind(senses, index);
    }
    if (kept == 0 && !(senses->flags[index] & WITS_SENSING_HAS_MEMORY)) {
        awareness->tie = is_vivid(senses, lost) ? WITS_TIED_TO_AGENT : WITS_UNTIED;
        return true;
    }
    wits_recollection next;
    return is_of_order && wits_senses_recall_at(senses, index, &next);
}

bool wits_senses_is_memory_void(const wits_senses* senses, int index) {
    const wits_agent_mind* mind = wits_senses_mind_at(senses, index);
    return (senses->flags[index] & WITS_SENSING_HAS_MEMORY) || (mind && mind->memories.count > 0) ||
           wits_senses_awareness_of(senses, index)->tie == WITS_UNTIED;
}

void wits_senses_move_memories(wits_senses* senses, int index, wits_vec3 (*move)(const void* context, wits_vec3 place),
                               const void* context) {
    if (senses->flags[index] & WITS_SENSING_HAS_MEMORY) {
        senses->awareness[index].place = move(context, senses->awareness[index].place);
    }
    wits_agent_mind* mind = wits_senses_mind_at(senses, index);
    for (int i = 0; mind && i < mind->memories.count; i++) {
        mind->memories.items[i].place = move(context, mind->memories.items[i].place);
    }
}

wits_memory wits_senses_describe_memory(const wits_senses* senses, int index, const wits_recollection* memory) {
    bool is_in_sight = is_about(memory, wits_senses_seen_at(senses, index));
    double age = is_in_sight ? 0 : wits_time_to_seconds(wits_senses_clock_at(senses, index) - memory->at);
    double span = wits_senses_kind_at(senses, index)->given.memory;
    return (wits_memory){memory->source, memory->about, memory->place, (float)age,
                         age > 0 ? (float)fmax(1 - age / span, 0) : 1};
}

bool wits_senses_recall(const wits_senses* senses, wits_agent_id agent, wits_memory* memory) {
    wits_recollection found;
    bool remembers = wits_senses_hold(senses, agent) && wits_senses_recall_at(senses, (int)agent.index, &found);
    if (remembers && memory) {
        *memory = wits_senses_describe_memory(senses, (int)agent.index, &found);
    }
    return remembers;
}

int wits_senses_memories(const wits_senses* senses, wits_agent_id agent, wits_memory* memories, int capacity) {
    wits_recollection list[WITS_MAX_MEMORIES];
    int count = wits_senses_hold(senses, agent) ? wits_senses_memories_at(senses, (int)agent.index, list) : 0;
    for (int i = 0; memories && i < count && i < capacity; i++) {
        memories[i] = wits_senses_describe_memory(senses, (int)agent.index, &list[i]);
    }
    return count;
}

wits_status wits_senses_plant_memory(wits_senses* senses, wits_agent_id agent, const wits_memory* memory) {
    if (!wits_senses_hold(senses, agent) ||
        (memory && memory->about.generation && !wits_senses_hold(senses, memory->about))) {
        return WITS_STALE_ID;
    }
    if (!memory || !wits_is_memory_source((int)memory->source) || !wits_is_finite(memory->position) ||
        !(memory->age >= 0 && memory->age <= WITS_LARGEST_SETTING)) {
        return WITS_INVALID;
    }
    wits_recollection planted = new_memory(senses, (int)agent.index, memory->source, memory->about, memory->position);
    planted.at -= wits_time_from_seconds(memory->age);
    return keep_aside(senses, (int)agent.index, planted) ? WITS_OK : WITS_NO_MEMORY;
}

// A wiped memory stays, as one that has run out, so that the next step can tell the agent that it has forgotten.
wits_status wits_senses_forget(wits_senses* senses, wits_agent_id agent, wits_agent_id about) {
    if (!wits_senses_hold(senses, agent)) {
        return WITS_STALE_ID;
    }
    int index = (int)agent.index;
    wits_agent_mind* mind = wits_senses_mind_at(senses, index);
    wits_time long_ago = wits_senses_clock_at(senses, index) - wits_senses_kind_at(senses, index)->memory - 1;
    if ((senses->flags[index] & WITS_SENSING_HAS_MEMORY) &&
        (!about.generation || wits_is_same_agent(senses->awareness[index].about, about))) {
        senses->awareness[index].tie = WITS_UNTIED;
        senses->awareness[index].remembered_at = long_ago;
    }
    for (int i = mind ? mind->memories.count - 1 : -1; i >= 0; i--) {
        wits_recollection wiped = mind->memories.items[i];
        if (!about.generation || is_about(&wiped, about)) {
            wiped.tie = WITS_UNTIED;
            wiped.at = long_ago;
            drop_memory(mind, i);
            mind->memories.items[mind->memories.count++] = wiped;
        }
    }
    if (mind && !about.generation) {
        mind->awareness = 0;
        mind->is_glimpsing = false;
        wits_senses_flag_mind(senses, index);
    }
    return WITS_OK;
}
