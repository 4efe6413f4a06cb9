// Short lists for each agent, all kept in one array, so that an agent with none pays four bytes.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

/// The actions that a world carries out.
typedef enum wits_doing {
    WITS_DOING_NOTHING,
    WITS_DOING_PATROL,
    WITS_DOING_CHASE,
    WITS_DOING_FLEE,
    WITS_DOING_ATTACK,
    WITS_DOING_WANDER, // From here on, they finish or fail.
    WITS_DOING_GO_TO,
    WITS_DOING_GO_HOME,
    WITS_DOING_SEARCH,
    WITS_DOING_SHOUT, // No activity: it is done at once.
} wits_doing;

static inline bool wits_doing_can_end(wits_doing doing) {
    return doing >= WITS_DOING_WANDER;
}

typedef struct wits_activity {
    uint32_t token;
    float pace;
    union {
        wits_vec2 half; // Of the area to wander in.
        int place;      // To go to, among the world's, or -1.
    };
    uint8_t doing; // wits_doing
    bool has_ended;
} wits_activity;

typedef struct wits_own_place {
    int number;
    wits_vec3 point;
} wits_own_place;

/// The number of a list's first link, or 0 if it is empty.
typedef int wits_chain;

typedef struct wits_chain_link {
    wits_chain rest;
    union {
        wits_activity activity;
        wits_agent_id victim;
        wits_own_place place;
    };
} wits_chain_link;

/// Empty when zeroed.
typedef struct wits_chains {
    WITS_ARRAY(wits_chain_link) links;
    wits_chain vacant;
} wits_chains;

static inline wits_chain_link* wits_chain_first(const wits_chains* chains, wits_chain chain) {
    return &chains->links.items[chain - 1];
}

/// Puts a link at the front. False if there is no memory.
static inline bool wits_chain_push(wits_chains* chains, const wits_allocator* allocator, wits_chain* chain,
                                   wits_chain_link link) {
    if (!chains->vacant) {
        if (!WITS_PUSH(allocator, chains->links, (wits_chain_link){0})) {
            return false;
        }
        chains->vacant = chains->links.count;
    }
    wits_chain taken = chains->vacant;
    chains->vacant = wits_chain_first(chains, taken)->rest;
    link.rest = *chain;
    *wits_chain_first(chains, taken) = link;
    *chain = taken;
    return true;
}

/// Drops the first link of a list that is not empty.
static inline void wits_chain_pop(wits_chains* chains, wits_chain* chain) {
    wits_chain dropped = *chain;
    *chain = wits_chain_first(chains, dropped)->rest;
    wits_chain_first(chains, dropped)->rest = chains->vacant;
    chains->vacant = dropped;
}

static inline void wits_chain_clear(wits_chains* chains, wits_chain* chain) {
    while (*chain) {
        wits_chain_pop(chains, chain);
    }
}
