// Short lists for each agent, all kept in one array, so that an agent with none pays four bytes.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "expr/program.h"

typedef struct wits_activity {
    uint32_t token;
    float pace;
    union {
        wits_vec2 half;     // Of the area to wander in.
        int place;          // To go to, among the world's, or -1.
        wits_cell cells[2]; // For any other activity's own use.
    };
    uint8_t action; // Its id in the table of built-ins.
    bool has_ended;
} wits_activity;

typedef struct wits_own_place {
    int number;
    wits_vec3 point;
} wits_own_place;

/// The number of a list's first link, or 0 if it is empty.
typedef int wits_list;

typedef struct wits_list_node {
    wits_list next;
    union {
        wits_activity activity;
        wits_agent_id victim;
        wits_own_place place;
    };
} wits_list_node;

/// Empty when zeroed.
typedef struct wits_list_pool {
    WITS_ARRAY(wits_list_node) nodes;
    wits_list vacant;
} wits_list_pool;

static inline wits_list_node* wits_list_first(const wits_list_pool* lists, wits_list list) {
    return &lists->nodes.items[list - 1];
}

/// Puts a link at the front. False if there is no memory.
static inline bool wits_list_push(wits_list_pool* lists, const wits_allocator* allocator, wits_list* list,
                                  wits_list_node node) {
    if (!lists->vacant) {
        if (!WITS_PUSH(allocator, lists->nodes, (wits_list_node){0})) {
            return false;
        }
        lists->vacant = lists->nodes.count;
    }
    wits_list taken = lists->vacant;
    lists->vacant = wits_list_first(lists, taken)->next;
    node.next = *list;
    *wits_list_first(lists, taken) = node;
    *list = taken;
    return true;
}

/// Drops the first link of a list that is not empty.
static inline void wits_list_pop(wits_list_pool* lists, wits_list* list) {
    wits_list dropped = *list;
    *list = wits_list_first(lists, dropped)->next;
    wits_list_first(lists, dropped)->next = lists->vacant;
    lists->vacant = dropped;
}

static inline void wits_list_clear(wits_list_pool* lists, wits_list* list) {
    while (*list) {
        wits_list_pop(lists, list);
    }
}
