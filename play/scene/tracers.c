#include "scene/tracers.h"

#include "common/basics.h"
#include "common/vector.h"

#define TRACER_SECONDS 0.3f

void tracers_add(tracers* self, tracer streak) {
    self->items[self->made++ % MOST_TRACERS] = streak;
}

// A streak thins as it ages, and its tail draws in towards its end, which shows the way that it went.
void tracers_draw(const tracers* self, sketch pen, float now) {
    for (unsigned i = 0; i < MIN(self->made, MOST_TRACERS); i++) {
        const tracer* streak = &self->items[i];
        float age = (now - streak->made_at) / TRACER_SECONDS;
        if (age >= 0 && age < 1) {
            wits_vec3 tail = between(streak->from, streak->to, 0.8f * age * age);
            sketch_line(&pen, tail, streak->to, 5 - 3 * age, faded(streak->paint, 1 - 0.6f * age));
            sketch_line(&pen, tail, streak->to, 1.5f, faded(WHITE, 1 - age));
        }
    }
}
