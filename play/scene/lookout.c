#include "scene/lookout.h"

// In metres.
#define FOLLOWING_DISTANCE 19
#define HEAD_HEIGHT 1.7f
#define TOE_LENGTH 0.5f
#define PEEPHOLE_RADIUS 3.5f
#define CEILING_STEP 1.5f

#define MOST_CEILING_STEPS 24
#define NO_CEILING 1e30f

static void follow(lookout* self, int agent) {
    self->followed = agent;
    self->orbit.wanted_distance = agent < 0 ? self->orbit.whole_distance : FOLLOWING_DISTANCE * self->grounds->unit;
    self->orbit.target = agent < 0 ? self->orbit.centre : self->orbit.target;
}

void lookout_show_all(lookout* self) {
    follow(self, -1);
}

lookout lookout_over(const grounds* place, int followed) {
    lookout made = {place, orbit_over(place->low, place->high, place->unit),
                    .cut = {place->first_mesh, .ceiling = NO_CEILING, .slack = TOE_LENGTH * place->unit}};
    follow(&made, followed);
    made.orbit.distance = made.orbit.wanted_distance;
    return made;
}

void lookout_move_cut(lookout* self, const stage* on, int steps) {
    const grounds* place = self->grounds;
    if (steps) {
        float step = fmaxf(CEILING_STEP * place->unit, (place->high.y - place->low.y) / MOST_CEILING_STEPS);
        float moved = fmaxf(fminf(self->cut.ceiling, place->high.y) + step * (float)steps, place->low.y + place->unit);
        self->cut.ceiling = moved < place->high.y - step / 100 ? moved : NO_CEILING;
        stage_trace(on, self->cut.ceiling < NO_CEILING ? "cut at %.1f" : "not cut", self->cut.ceiling);
    }
}

void lookout_steer(lookout* self, wits_world* world, wits_agent_id followed, stage* on) {
    int index = followed.generation ? (int)followed.index : -1;
    if (index != self->followed) {
        follow(self, index);
        stage_trace(on, index >= 0 ? "following %d" : "overview", index);
    }
    self->cut.focus = self->orbit.target;
    self->cut.radius = 0;
    if (self->followed >= 0) {
        wits_vec3 foot = wits_crowd_position(wits_world_crowd(world), followed);
        self->cut.focus = plus(foot, xyz(0, HEAD_HEIGHT * self->grounds->unit, 0));
        self->cut.radius = self->grounds->is_baked ? PEEPHOLE_RADIUS * self->grounds->unit : 0;
        self->orbit.target =
            between(self->orbit.target, self->cut.focus, self->has_looked ? 1 - expf(-5 * on->real_seconds) : 1);
    }
    self->has_looked = true;
    self->orbit.was_touched |= on->is_paused;
    orbit_steer(&self->orbit, &on->ui, on->real_seconds, &on->camera);
    on->light = daylight_over(self->orbit.target, 1.1f * self->orbit.distance);
    on->light.haze = 3 * fmaxf(self->orbit.whole_distance, length_of(minus(on->camera.eye, on->camera.target)));
    if (self->grounds->is_baked) {
        renderer_cut_away(on->renderer, self->cut);
    }
}
