// Timed actions that move a point, one after another. Where it is depends only on the time, and not on the frame rate.
#pragma once

#include <wits/base.h>

#define MOST_ACTIONS 8
#define NO_EVENT (-1)

typedef struct action {
    wits_time duration;
    bool flies;
    wits_vec3 vector; ///< A flight's first velocity, or else where it ends.
    float curve;      ///< A flight's gravity, or else the height of its hop.
    int event;
} action;

/// At rest at the origin when zeroed.
typedef struct motion {
    wits_vec3 position;
    wits_vec3 velocity; ///< At this instant.
    wits_vec3 origin;   ///< Of the action under way.
    wits_time elapsed;  ///< In that action.
    action actions[MOST_ACTIONS];
    int count;
} motion;

/// Drops all of its actions, and their events.
void motion_place(motion* self, wits_vec3 position);

// Each of these comes after the actions that are waiting, and ends with `event`, which is any number from 0 or else
// NO_EVENT. They are false if there are too many.

/// Eases in and out along a straight line, and rises by `hop` on the way.
bool motion_move_to(motion* self, wits_vec3 target, float hop, double seconds, int event);
bool motion_fly(motion* self, wits_vec3 velocity, float gravity, double seconds, int event);
bool motion_wait(motion* self, double seconds, int event);

/// Uses up `time` until an action ends with an event, and returns that. Call it until it gives NO_EVENT.
int motion_advance(motion* self, wits_time* time);
