// A point's own floor, and its side of the walls, as the level itself has them. A mesh cannot tell these, since it has
// nothing near a wall, on a table or in a narrow passage.
#pragma once

#include <wits/level.h>

#include "base/maths.h"

/// Shares of the headroom.
#define WITS_FOOT_TOLERANCE 0.02f // A point that is this near a floor's height is on that floor.
#define WITS_MOST_SUNK 0.25f      // A point may be this far under its floor, if it is on no other.

typedef enum wits_stance {
    WITS_STANCE_STANDING, // Over a floor by less than the headroom. Every point of a flat level is standing.
    WITS_STANCE_CRAMPED,  // The same, but that floor is too low under something for an agent.
    WITS_STANCE_AIRBORNE, // Higher over a floor.
    WITS_STANCE_ENCLOSED, // In a solid that stands on a floor.
    WITS_STANCE_BURIED,   // In any other solid.
    WITS_STANCE_ADRIFT,   // Beside the level or under it.
} wits_stance;

typedef struct wits_footing {
    wits_stance stance;
    wits_vec3 point; // On its floor, or where it was if it has none.
} wits_footing;

static inline bool wits_has_floor(wits_footing footing) {
    return footing.stance <= WITS_STANCE_AIRBORNE;
}

/// `point` is finite.
wits_footing wits_footing_at(const wits_level* level, wits_vec3 point);

/// Whether a point on a floor could be walked to in a straight line by an agent with no width: over no step that is too
/// high, and through no wall or rail. A wall of a flat level that the footing is in does not count, nor do obstacles.
bool wits_floor_joins(const wits_level* level, wits_vec3 from, wits_vec3 footing);

/// Whether a footing could move straight across to a point on a floor, and then down to it, or a step up. It may leave
/// a solid that it is in.
bool wits_footing_sees(const wits_level* level, wits_footing footing, wits_vec3 to);

/// Whether an obstacle stands between a point on a floor and a footing. One that the footing is in does not count.
bool wits_obstacle_parts(const wits_level* level, wits_vec3 from, wits_vec3 footing);

/// The height for a point that was given none: 0, unless that is under a raised floor with no room beneath it.
float wits_default_height(const wits_level* level, wits_vec2 point);
