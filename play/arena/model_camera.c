#include "arena/model_camera.h"

#include "common/vector.h"

#define USUAL_DISTANCE 27.0f
#define NEAREST_DISTANCE 12.0f
#define FARTHEST_DISTANCE 60.0f

follow_camera follow_camera_make(wits_vec3 low, wits_vec3 high, wits_vec3 watched) {
    return (follow_camera){low, high, watched, .distance = USUAL_DISTANCE};
}

void follow_camera_zoom(follow_camera* self, float notches) {
    self->distance = clamped(self->distance * powf(0.9f, notches), NEAREST_DISTANCE, FARTHEST_DISTANCE);
}

// The pan itself is limited, and not only the focus, so that a drag back takes effect at once.
void follow_camera_move(follow_camera* self, wits_vec3 watched, wits_vec3 pan, float seconds) {
    pan = plus(self->pan, pan);
    wits_vec3 wanted = plus(watched, times(pan, FARTHEST_PAN / fmaxf(length_of(pan), FARTHEST_PAN)));
    wanted.x = clamped(wanted.x, self->low.x, self->high.x);
    wanted.z = clamped(wanted.z, self->low.z, self->high.z);
    self->pan = minus(wanted, watched);
    self->focus = between(wanted, self->focus, expf(-6 * seconds));
}
