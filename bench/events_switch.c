// The monsters as a programmer would write them by hand: a byte each, and a switch.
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

static void* create_switch_monsters(void) {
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

static int switch_mood(const void* self, int monster) {
    return ((const uint8_t*)self)[monster];
}

const monster_side switch_monsters = {"C switch", create_switch_monsters, free, tick_switch_monsters, switch_mood};
