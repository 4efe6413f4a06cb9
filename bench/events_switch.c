// The monsters as a programmer would write them by hand: a byte each, and a switch or a table.
#include "events.h"

#include <stdlib.h>

enum {
    NO_RULE = -1
};

static int next_mood(monster_mood mood, monster_event event) {
    switch (mood) {
    case UNCARING:
        switch (event) {
        case PLAYER_SEEN: return ANNOYED;
        case PLAYER_ATTACKS: return MAD;
        default: return NO_RULE;
        }
    case ANNOYED:
        switch (event) {
        case PLAYER_ATTACKS: return RAGE;
        case PLAYER_GONE:
        case MONSTER_HEALED: return UNCARING;
        default: return NO_RULE;
        }
    case MAD:
        switch (event) {
        case MONSTER_HURT: return RAGE;
        case MONSTER_HEALED: return UNCARING;
        default: return NO_RULE;
        }
    case RAGE:
        switch (event) {
        case MONSTER_HURT: return BERSERK;
        case MONSTER_HEALED: return ANNOYED;
        default: return NO_RULE;
        }
    default:
        switch (event) {
        case MONSTER_HURT: return BERSERK;
        case MONSTER_HEALED: return RAGE;
        default: return NO_RULE;
        }
    }
}

static void* create_plain_monsters(void) {
    return calloc(MONSTER_COUNT, sizeof(uint8_t));
}

static int tick_switch_monsters(void* self, const int* events, wits_change* changes) {
    uint8_t* moods = self;
    int count = 0;
    for (uint32_t i = 0; i < MONSTER_COUNT; i++) {
        int next = next_mood(moods[i], (monster_event)events[i]);
        if (next != NO_RULE) {
            changes[count++] = (wits_change){i, moods[i], (int16_t)next};
            moods[i] = (uint8_t)next;
        }
    }
    return count;
}

// The table is filled from the switch. No branch depends on the events: a change is written, and kept if it is one.
static int tick_table_monsters(void* self, const int* events, wits_change* changes) {
    uint8_t next[BERSERK + 1][MONSTER_EVENT_COUNT];
    bool is_taken[BERSERK + 1][MONSTER_EVENT_COUNT];
    for (monster_mood mood = UNCARING; mood <= BERSERK; mood++) {
        for (monster_event event = PLAYER_SEEN; event < MONSTER_EVENT_COUNT; event++) {
            is_taken[mood][event] = next_mood(mood, event) != NO_RULE;
            next[mood][event] = (uint8_t)(is_taken[mood][event] ? next_mood(mood, event) : (int)mood);
        }
    }
    uint8_t* moods = self;
    int count = 0;
    for (uint32_t i = 0; i < MONSTER_COUNT; i++) {
        uint8_t from = moods[i];
        int event = events[i];
        uint8_t to = moods[i] = next[from][event];
        changes[count] = (wits_change){i, from, to};
        count += is_taken[from][event];
    }
    return count;
}

static int plain_mood(const void* self, int monster) {
    return ((const uint8_t*)self)[monster];
}

const monster_side switch_monsters = {"C switch", create_plain_monsters, free, tick_switch_monsters, plain_mood};
const monster_side table_monsters = {"C table", create_plain_monsters, free, tick_table_monsters, plain_mood};
