#include "common/motion.h"

#include "common/vector.h"

#include <string.h>

void motion_place(motion* self, wits_vec3 position) {
    *self = (motion){position, .origin = position};
}

static bool add_action(motion* self, action next) {
    if (self->count == MOST_ACTIONS) {
        return false;
    }
    next.duration = next.duration > 0 ? next.duration : 0;
    self->actions[self->count++] = next;
    return true;
}

bool motion_move_to(motion* self, wits_vec3 target, float hop, double seconds, int event) {
    return add_action(self, (action){wits_time_from_seconds(seconds), false, target, hop, event});
}

bool motion_fly(motion* self, wits_vec3 velocity, float gravity, double seconds, int event) {
    return add_action(self, (action){wits_time_from_seconds(seconds), true, velocity, gravity, event});
}

bool motion_wait(motion* self, double seconds, int event) {
    return motion_fly(self, xyz(0, 0, 0), 0, seconds, event);
}

static void find_place(motion* self, const action* now) {
    float seconds = (float)wits_time_to_seconds(self->elapsed);
    if (now->flies) {
        self->velocity = plus(now->vector, xyz(0, -now->curve * seconds, 0));
        self->position = plus(self->origin, times(plus(now->vector, self->velocity), seconds / 2));
    } else if (self->elapsed == now->duration) {
        self->velocity = xyz(0, 0, 0);
        self->position = now->vector;
    } else {
        float whole = (float)wits_time_to_seconds(now->duration);
        float share = seconds / whole;
        self->velocity = times(minus(now->vector, self->origin), 6 * share * (1 - share) / whole);
        self->velocity.y += 4 * now->curve * (1 - 2 * share) / whole;
        self->position = between(self->origin, now->vector, eased(share));
        self->position.y += 4 * now->curve * share * (1 - share);
    }
}

int motion_advance(motion* self, wits_time* time) {
    int event = NO_EVENT;
    while (self->count > 0 && event == NO_EVENT) {
        action now = self->actions[0];
        wits_time taken = *time < now.duration - self->elapsed ? *time : now.duration - self->elapsed;
        *time -= taken;
        self->elapsed += taken;
        find_place(self, &now);
        if (self->elapsed < now.duration) {
            return NO_EVENT;
        }
        memmove(self->actions, self->actions + 1, (size_t)--self->count * sizeof now);
        self->origin = self->position;
        self->elapsed = 0;
        event = now.event;
    }
    self->velocity = self->count > 0 ? self->velocity : xyz(0, 0, 0);
    return event;
}
