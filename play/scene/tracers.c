#include "scene/tracers.h"

#include "common/basics.h"
#include "common/vector.h"
#include "scene/hud.h"

#define TRACER_SECONDS 0.3f
#define TAIL_SECONDS 0.06f // Of a projectile's flight.

static wits_vec3 position_after(const wits_projectile* shot, float seconds) {
    return plus(shot->position, times(shot->velocity, seconds));
}

// The muzzle, if the shot was fired in this step.
static wits_vec3 tail_of(const wits_shot_event* shots, int end) {
    for (int i = end - 1; i >= 0; i--) {
        if (shots[i].projectile.id == shots[end].projectile.id) {
            return shots[i].projectile.position;
        }
    }
    return position_after(&shots[end].projectile, -TAIL_SECONDS);
}

void tracers_take_shots(tracers* self, wits_world* world, float now) {
    int count = 0;
    const wits_shot_event* shots = wits_world_shots(world, &count);
    for (int i = MAX(0, count - 2 * MOST_TRACERS); i < count; i++) {
        const wits_projectile* shot = &shots[i].projectile;
        if (shots[i].kind != WITS_SHOT_FIRED) {
            self->items[self->made++ % MOST_TRACERS] =
                (tracer){tail_of(shots, i), shot->position, colour_of_agent(world, shot->shooter), now};
        }
    }
}

// A streak thins as it ages, and its tail draws in towards its end, which shows the way that it went.
static void draw_streak(const sketch* pen, tracer streak, float age) {
    wits_vec3 tail = between(streak.from, streak.to, 0.8f * age * age);
    sketch_line(pen, tail, streak.to, 5 - 3 * age, faded(streak.paint, 1 - 0.6f * age));
    sketch_line(pen, tail, streak.to, 1.5f, faded(WHITE, 1 - age));
}

void tracers_draw(const tracers* self, wits_world* world, sketch pen, float now, float ahead) {
    for (unsigned i = 0; i < MIN(self->made, MOST_TRACERS); i++) {
        float age = (now - self->items[i].made_at) / TRACER_SECONDS;
        if (age >= 0 && age < 1) {
            draw_streak(&pen, self->items[i], age);
        }
    }
    wits_projectile flying[MOST_TRACERS];
    int count = wits_world_projectiles(world, flying, MOST_TRACERS);
    for (const wits_projectile* shot = flying; shot < flying + MIN(count, MOST_TRACERS); shot++) {
        draw_streak(&pen,
                    (tracer){position_after(shot, ahead - TAIL_SECONDS), position_after(shot, ahead),
                             .paint = colour_of_agent(world, shot->shooter)},
                    0);
    }
}
