// States on whose entry the game is to pause. They are kept by name, so they outlast a reload.
#pragma once

#include <wits/world.h>

typedef enum break_reach {
    BREAK_NONE,
    BREAK_AGENT,
    BREAK_KIND, ///< For any agent of it.
} break_reach;

typedef struct breakpoint {
    break_reach reach;
    wits_agent_id agent;
    int kind;
    char* state;
} breakpoint;

// The breakpoints are an stb_ds array.

break_reach breaks_reach(const breakpoint* breaks, wits_agent_id agent, int kind, const char* state);

/// From none to that agent's, then to its kind's, and to none again.
void breaks_cycle(breakpoint** breaks, wits_agent_id agent, int kind, const char* state);

/// The first entry in the world's last step that has one, or NULL.
const wits_world_event* breaks_find_hit(const breakpoint* breaks, const wits_world* world);

/// Moves them to a world that was made from the same scene, which may have been edited. Kinds are matched by name. A
/// break whose kind or agent is not there is dropped.
void breaks_carry_over(breakpoint** breaks, const wits_world* from, const wits_world* to);

void breaks_release(breakpoint** breaks);
