#include "arena/input.h"

#define LEAD_DELAY 0.25f // Or else the camera's own motion would move the goal of a plain click.

static int is_either_held(const ui* screen, int letter, int arrow) {
    return ui_is_held(screen, letter) || ui_is_held(screen, arrow);
}

// A key that is tapped in a frame with no tick waits for the next.
tick_input arena_input_orders(arena_input* self, const stage* on) {
    const ui* screen = &on->ui;
    int east = is_either_held(screen, 'D', KEY_RIGHT) - is_either_held(screen, 'A', KEY_LEFT);
    int south = is_either_held(screen, 'S', KEY_DOWN) - is_either_held(screen, 'W', KEY_UP);
    if (east || south || on->is_paused) {
        self->waiting.east = east;
        self->waiting.south = south;
    }
    self->waiting.strikes = ui_is_held(screen, ' ') || (self->waiting.strikes && !on->is_paused);
    return arena_orders_write(self->waiting);
}

// The balls are larger than the figures, for a finger.
static int foe_along(const arena_view* view, ray sight) {
    pick found = pick_along(sight);
    for (int i = 0; i < wits_world_index_count(view->model->world); i++) {
        wits_agent_id agent = wits_world_agent_at(view->model->world, i);
        float height = view_height(view, agent);
        for (int level = 0; level < 2 && arena_is_foe(view->model, agent); level++) {
            pick_ball(&found, i, plus(view_foot(view, agent), xyz(0, height * (level ? 0.7f : 0.3f), 0)),
                      0.36f * height);
        }
    }
    return found.thing;
}

// The door and the key stand above the ground, so a click on either would otherwise land behind it.
static wits_vec3 goal_along(const arena_view* view, ray sight) {
    const wits_vec3 feet[] = {arena_position(view->model, view->model->door), arena_place(view->model, "key")};
    pick found = pick_along(sight);
    if (arena_is_door_shut(view->model)) {
        pick_ball(&found, 0, plus(between(view->scenery.hinges[0], view->scenery.hinges[1], 0.5f), xyz(0, 1.2f, 0)),
                  1.5f);
    }
    if (arena_phase_of(view->model) == ARENA_SEEKING) {
        pick_ball(&found, 1, plus(feet[1], xyz(0, 1.4f, 0)), 1);
    }
    float distance = (feet[0].y - sight.origin.y) / fminf(sight.direction.y, -0.01f);
    return found.thing >= 0 ? feet[found.thing] : plus(sight.origin, times(sight.direction, distance));
}

void arena_input_point(arena_input* self, const arena_view* view, stage* on) {
    const ui_input* now = &on->ui.input;
    ray sight = camera_ray(&on->camera, now->pointer);
    bool is_clicked = now->was_clicked && !on->ui.has_pointer && !on->is_paused;
    int foe = is_clicked ? foe_along(view, sight) : -1;
    self->is_leading = is_clicked ? foe < 0 : self->is_leading && now->is_down && !on->is_paused;
    self->led_seconds = is_clicked ? 0 : self->led_seconds + on->real_seconds;
    if (foe >= 0) {
        self->waiting.errand = ERRAND_ATTACK;
        self->waiting.quarry = foe;
    } else if (is_clicked || (self->is_leading && self->led_seconds > LEAD_DELAY)) {
        self->waiting.errand = ERRAND_WALK;
        self->waiting.goal = goal_along(view, sight);
    }
}
