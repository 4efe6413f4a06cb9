#include "support/crowd/one_agent.h"

#include "support/support.h"

#include "base/maths.h"

walk start_walk(wits_level* level, float x, float z, const wits_agent_options* body) {
    walk self = {.level = level, .crowd = wits_crowd_create(level, NULL, NULL)};
    self.agent = wits_crowd_add(self.crowd, (wits_vec3){x, 0, z}, body, NULL);
    assert_true(wits_crowd_holds(self.crowd, self.agent));
    return self;
}

void end_walk(walk* self) {
    wits_crowd_destroy(self->crowd);
    wits_level_destroy(self->level);
}

void send_to(walk* self, float x, float z) {
    assert_int_equal(wits_crowd_set_goal(self->crowd, self->agent, (wits_vec3){x, 0, z}), WITS_OK);
}

void run_ticks(walk* self, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_int_equal(wits_crowd_step(self->crowd, WITS_SECOND / 30, NULL), WITS_OK);
        int count = 0;
        const wits_crowd_event* events = wits_crowd_events(self->crowd, &count);
        for (int i = 0; i < count; i++) {
            self->event_counts[events[i].move] += events[i].agent.index == self->agent.index;
        }
    }
}

wits_move move_of(const walk* self) {
    return wits_crowd_move_state(self->crowd, self->agent);
}

float distance_to(const walk* self, float x, float z) {
    return wits_distance(wits_ground(wits_crowd_position(self->crowd, self->agent)), (wits_vec2){x, z});
}

float speed_of(const walk* self) {
    return wits_length(wits_ground(wits_crowd_velocity(self->crowd, self->agent)));
}
