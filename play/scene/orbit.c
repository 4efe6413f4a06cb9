#include "scene/orbit.h"

#include "common/vector.h"

orbit orbit_over(wits_vec3 low, wits_vec3 high, float unit) {
    wits_vec3 extent = minus(high, low);
    wits_vec3 centre = plus(low, xyz(extent.x / 2, 0, extent.z / 2));
    float size = fmaxf(extent.x, extent.z);
    // The near side of a wide place looms, so the camera aims low. A tower has no near side to speak of.
    centre.y += extent.y * clamped(0.5f * extent.y / size, 0.1f, 0.5f);
    // The screen is wider than it is tall, so depth and height need more room than width.
    float distance = fmaxf(1.05f * size + 0.5f * extent.y, 1.15f * extent.z + 1.15f * extent.y);
    return (orbit){centre, 0.25f, 0.72f, distance, distance, 5 * unit, distance, centre, size, false};
}

static float keyed(ui* screen, int more, int less) {
    return (float)ui_take_key(screen, more) - (float)ui_take_key(screen, less);
}

void orbit_steer(orbit* self, ui* screen, float seconds, camera* view) {
    const ui_input* now = &screen->input;
    point turn = {now->drag.x + 50 * keyed(screen, KEY_LEFT, KEY_RIGHT), now->drag.y};
    float zoom = now->wheel + 2 * keyed(screen, KEY_UP, KEY_DOWN);
    point slide = {now->other_drag.x + 120 * keyed(screen, 'A', 'D'),
                   now->other_drag.y + 120 * keyed(screen, 'W', 'S')};
    self->was_touched |= turn.x != 0 || turn.y != 0 || slide.x != 0 || slide.y != 0;
    self->yaw += (self->was_touched ? 0 : 0.04f * seconds) - 0.006f * turn.x;
    self->pitch = clamped(self->pitch + 0.005f * turn.y, 0.15f, 1.5f);
    self->wanted_distance = clamped(self->wanted_distance * powf(0.85f, zoom), self->nearest,
                                    1.5f * self->whole_distance + 4 * self->nearest);
    self->distance += (self->wanted_distance - self->distance) * (seconds > 0 ? 1 - expf(-10 * seconds) : 1);
    wits_vec3 back = xyz(sinf(self->yaw), 0, cosf(self->yaw));
    wits_vec3 way = plus(times(xyz(back.z, 0, -back.x), slide.x), times(back, slide.y));
    wits_vec3 moved = minus(self->target, times(way, camera_unit_length(view)));
    self->target.x = clamped(moved.x, self->centre.x - self->size / 2, self->centre.x + self->size / 2);
    self->target.z = clamped(moved.z, self->centre.z - self->size / 2, self->centre.z + self->size / 2);
    view->target = self->target;
    // An upright screen has a longer lens, or it would see from the sky to the eye's own feet. The eye draws back as
    // the view widens, so that the whole place still fits.
    bool is_upright = screen->shape == SCREEN_UPRIGHT;
    float share = fminf(1, self->distance / self->whole_distance);
    float distance = self->distance * (is_upright ? 1 + 0.85f * share * share : 1);
    view->view = is_upright ? 0.4f : 0.7f;
    view->eye = plus(self->target, times(plus(times(back, cosf(self->pitch)), xyz(0, sinf(self->pitch), 0)), distance));
}
