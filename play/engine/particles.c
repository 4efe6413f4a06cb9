#include "engine/particles.h"

void particles_init(particles* self, renderer* into) {
    shape shard = {0};
    shape_column(&shard, (solid){.size = {1.2f, 1, 1.2f}, .colour = TINTED}, 3, 1, 0);
    self->mesh = renderer_add_mesh(into, &shard, false);
    self->count = self->made = 0;
}

static float next_share(particles* self) {
    self->made = (self->made + 1) % 1000003;
    return scatter(self->made);
}

void particles_burst(particles* self, burst what) {
    for (int i = 0; i < what.count && self->count < MOST_PARTICLES; i++) {
        burst own = what;
        float height = 2 * next_share(self) - 1;
        float angle = 2 * PI * next_share(self);
        float out = sqrtf(1 - height * height);
        own.drift = plus(what.drift, times(xyz(out * sinf(angle), height, out * cosf(angle)),
                                           what.speed * (1 + next_share(self)) / 2));
        own.size *= (1 + next_share(self)) / 2;
        own.seconds *= (1 + next_share(self)) / 2;
        self->items[self->count++] = (particle){own, 0};
    }
}

void particles_draw(particles* self, renderer* into, float seconds) {
    for (int i = self->count - 1; i >= 0; i--) {
        const burst* own = &self->items[i].own;
        float age = self->items[i].age += seconds;
        if (age >= own->seconds || own->size <= 0) {
            self->items[i] = self->items[--self->count];
            continue;
        }
        float share = age / own->seconds;
        wits_vec3 position = plus(own->position, times(plus(own->drift, xyz(0, -own->gravity * age / 2, 0)), age));
        renderer_draw(into, self->mesh,
                      (placement){position, own->drift.x * (1 + age), own->drift.y + 7 * age,
                                  .scale = own->size * (1 - share * share), own->colour, own->glow});
    }
}
