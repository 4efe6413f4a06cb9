// Shards that fly out, tumble and shrink away.
#pragma once

#include "engine/renderer.h"

#define MOST_PARTICLES 2048

typedef struct burst {
    wits_vec3 position;
    wits_vec3 drift; ///< A velocity that they all share.
    int count;
    colour colour;
    float speed, size, seconds; ///< Each gets from half of these to all.
    float gravity, glow;
} burst;

typedef struct particle {
    burst own; ///< With its own velocity as the drift.
    float age;
} particle;

typedef struct particles {
    int mesh;
    int count, made;
    particle items[MOST_PARTICLES];
} particles;

void particles_init(particles* self, renderer* into);

/// Those that there is no room for are left out.
void particles_burst(particles* self, burst what);

void particles_draw(particles* self, renderer* into, float seconds);
