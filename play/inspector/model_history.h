// The latest transitions of all agents, in words, so that they outlast the charts that made them.
#pragma once

#include <wits/instances.h>

#define MOST_TRANSITIONS (1 << 18)

typedef struct transition {
    wits_agent_id agent;
    int tick;
    int line;
    wits_time time;
    const char *from, *to; ///< `to` is NULL if it has no target.
    const char* event;     ///< That it took, or NULL.
    const char* label;     ///< Of its rule.
    const char* file;      ///< Or NULL.
} transition;

/// Empty when zeroed.
typedef struct history {
    transition* transitions; ///< The oldest first.
    struct kept_text {
        char* key;
        bool value;
    } * texts;
    bool is_partial; ///< The run had earlier transitions, which were dropped or never seen.
} history;

void history_release(history* self);

/// Keeps a report if it is of a transition. Past MOST_TRANSITIONS, the oldest quarter goes.
void history_note(history* self, int tick, wits_agent_id agent, const wits_chart* chart, const wits_report* report);

void history_forget_after(history* self, int tick);

/// Writes up to `most` of an agent's transitions from no later than a tick, the latest first, and returns how many.
int history_find(const history* self, wits_agent_id agent, int tick, transition* found, int most);

/// The latest of those that has a target, or NULL. It lasts until the history next changes.
const transition* history_find_move(const history* self, wits_agent_id agent, int tick);
