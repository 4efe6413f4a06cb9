#include "engine/framing.h"

#include "common/vector.h"

enum {
    PASSES = 8
};

static rect bounds_on_screen(const camera* self, wits_vec3 low, wits_vec3 high) {
    point least = {INFINITY, INFINITY};
    point most = {-INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        point at = camera_project(self, xyz(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z));
        least = (point){fminf(least.x, at.x), fminf(least.y, at.y)};
        most = (point){fmaxf(most.x, at.x), fmaxf(most.y, at.y)};
    }
    return (rect){least.x, least.y, most.x - least.x, most.y - least.y};
}

// What is behind the middle of an area, as far ahead of the eye as the target is.
static wits_vec3 behind(const camera* self, rect area) {
    wits_vec3 ahead = minus(self->target, self->eye);
    wits_vec3 way = camera_ray(self, (point){area.x + area.width / 2, area.y + area.height / 2}).direction;
    return times(way, dot(ahead, ahead) / dot(way, ahead));
}

// In perspective the box's size and place depend on each other, so each is put right in turn.
void frame_box(camera* self, wits_vec3 low, wits_vec3 high, rect room) {
    for (int pass = 0; pass < PASSES; pass++) {
        rect seen = bounds_on_screen(self, low, high);
        float excess = clamped(fmaxf(seen.width / room.width, seen.height / room.height), 0.7f, 2);
        self->eye = between(self->target, self->eye, excess);
        wits_vec3 slide = minus(behind(self, bounds_on_screen(self, low, high)), behind(self, room));
        self->eye = plus(self->eye, slide);
        self->target = plus(self->target, slide);
    }
}
