// A pool of linked-list nodes for agents' activities, melee victims and own places. An empty list costs four bytes.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "expr/program.h"

typedef struct wits_activity {
    uint32_t token;
    float pace;
    union {
        wits_vec2 half;     // Half the size of the area to wander in.
        int place;          // The world's number for the place to go to, or -1.
        wits_cell cells[2]; // For any other activity's own use.
    };
    uint8_t action; // Its id in the table of built-ins.
    bool has_ended;
} wits_activity;

typedef struct wits_own_place {
    int number;
    wits_vec3 point;
} wits_own_place;

/// The number of a list's first node, or 0 if it is empty.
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
    wits_list free_nodes;
} wits_list_pool;

static inline wits_list_node* wits_list_first(const wits_list_pool* lists, wits_list list) {
    return &lists->nodes.items[list - 1];
}

/// Puts a node at the front. False if there is no memory.
static inline bool wits_list_push(wits_list_pool* lists, const wits_allocator* allocator, wits_list* list,
                                  wits_list_node node) {
    if (!lists->free_nodes) {
        if (!WITS_PUSH(allocator, lists->nodes, (wits_list_node){0})) {
            return false;
        }
        lists->free_nodes = lists->nodes.count;
    }
    wits_list taken = lists->free_nodes;
    lists->free_nodes = wits_list_first(lists, taken)->next;
    node.next = *list;
    *wits_list_first(lists, taken) = node;
    *list = taken;
    return true;
}

/// Drops the first node of a list that is not empty.
static inline void wits_list_pop(wits_list_pool* lists, wits_list* list) {
    wits_list dropped = *list;
    *list = wits_list_first(lists, dropped)->next;
    wits_list_first(lists, dropped)->next = lists->free_nodes;
    lists->free_nodes = dropped;
}

static inline void wits_list_clear(wits_list_pool* lists, wits_list* list) {
    while (*list) {
        wits_list_pop(lists, list);
    }
}
