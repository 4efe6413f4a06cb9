// The one agent that the inspector shows and the camera follows.
#pragma once

#include <wits/world.h>

/// It is of no agent when zeroed.
typedef struct selection {
    wits_agent_id agent;
    bool is_followed; ///< A game clears this while its player steers, since the camera is needed for that.
} selection;

selection selection_of(wits_agent_id agent);

bool selection_is(selection self, wits_agent_id agent);

/// What a click on an agent leaves: that agent, or none if it was the selected one.
selection selection_toggled(selection self, wits_agent_id agent);

/// The agent after it, or the first.
selection selection_after(selection self, const wits_world* world);

/// Whom the camera is on.
wits_agent_id selection_followed(selection self, const wits_world* world, wits_agent_id otherwise);
