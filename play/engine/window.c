#include "engine/window.h"

#include "engine/gl.h"
#include "engine/host.h"

#include <math.h>
#include <stb_image_write.h>

#define LEAST_LARGE_SCALE 0.7f // CSS pixels to a unit. Below that, a large layout's text is too small.
#define TABLET_SIDE 480.0f     // A small screen whose shorter side is longer than this is magnified.
#define SLIP 12.0f             // CSS pixels that a tap may wander.

static const point least_sizes[] = {
    [SCREEN_LARGE] = {1280, 720}, [SCREEN_UPRIGHT] = {320, 500}, [SCREEN_SIDEWAYS] = {600, 300}};
static const point nowhere = {-1, -1};

bool window_open(window* self) {
    *self = (window){.gathered.pointer = nowhere, .scale = 1, .density = 1, .is_for_picture = self->is_for_picture};
    return host_open(self);
}

bool window_poll(window* self, ui* into) {
    bool is_open = host_poll(self);
    point least = least_sizes[self->shape];
    into->size =
        (point){fmaxf(least.x, (float)self->width / self->scale), fmaxf(least.y, (float)self->height / self->scale)};
    into->shape = self->shape;
    into->input = self->gathered;
    into->input.pointer = self->gathered.was_tapped    ? self->tap
                          : self->gathered.was_clicked ? self->gathered.presses[0]
                                                       : self->gathered.pointer;
    into->has_pointer = into->was_pressed = into->is_disabled = false;
    into->button_count = 0;
    self->gathered =
        (ui_input){self->has_lost_pointer ? nowhere : self->gathered.pointer, .is_down = self->gathered.is_down};
    memcpy(self->gathered.held, into->input.held, sizeof into->input.held);
    return is_open;
}

bool window_save(const window* self, const char* path) {
    uint8_t* pixels = zeroed((size_t)self->width * 4, (size_t)self->height);
    glReadPixels(0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    bool is_saved = stbi_write_png(path, self->width, self->height, 4, pixels, 0);
    free(pixels);
    return is_saved;
}

// The scale at which a shape's least size just fits.
static float fitting_scale(const window* self, screen_shape shape) {
    return fminf((float)self->width / least_sizes[shape].x, (float)self->height / least_sizes[shape].y);
}

void window_take_size(window* self, int width, int height) {
    self->width = width;
    self->height = height;
    self->shape = fitting_scale(self, SCREEN_LARGE) >= LEAST_LARGE_SCALE * self->density       ? SCREEN_LARGE
                  : fitting_scale(self, SCREEN_UPRIGHT) > fitting_scale(self, SCREEN_SIDEWAYS) ? SCREEN_UPRIGHT
                                                                                               : SCREEN_SIDEWAYS;
    float most = self->shape == SCREEN_LARGE ? INFINITY : fmaxf(self->density, (float)MIN(width, height) / TABLET_SIDE);
    self->scale = fmaxf(0.01f, fminf(most, fitting_scale(self, self->shape)));
}

void window_take_key(window* self, int key, key_action action) {
    ui_input* gathered = &self->gathered;
    if (key > 0 && key <= KEY_UP) {
        gathered->held[key] = action != KEY_RELEASED;
    }
    gathered->repeated_key = action == KEY_REPEATED ? key : gathered->repeated_key;
    if (action == KEY_PRESSED && gathered->key_count < MOST_KEYS) {
        gathered->keys[gathered->key_count++] = key;
    }
}

void window_take_buttons(window* self, bool is_left_down, bool is_other_down) {
    ui_input* gathered = &self->gathered;
    if (is_left_down && !gathered->is_down && gathered->press_count < MOST_PRESSES) {
        gathered->was_clicked = true;
        self->click = gathered->presses[gathered->press_count++] = gathered->pointer;
        self->has_dragged = false;
    }
    self->has_dragged |= is_other_down;
    if (gathered->is_down && !is_left_down && !self->has_dragged) {
        gathered->was_tapped = true;
        self->tap = self->click;
    }
    gathered->is_down = is_left_down;
    self->is_other_down = is_other_down;
}

void window_take_wheel(window* self, float notches) {
    self->gathered.wheel += notches;
}

void window_take_pointer(window* self, float x, float y) {
    ui_input* gathered = &self->gathered;
    point now = {x / self->scale, y / self->scale};
    if (self->is_other_down || gathered->is_down) {
        point* drag = self->is_other_down ? &gathered->other_drag : &gathered->drag;
        *drag = (point){drag->x + now.x - gathered->pointer.x, drag->y + now.y - gathered->pointer.y};
    }
    self->has_dragged |=
        gathered->is_down && hypotf(now.x - self->click.x, now.y - self->click.y) * self->scale > SLIP * self->density;
    gathered->pointer = now;
    self->has_lost_pointer = false;
}

void window_lose_pointer(window* self) {
    self->has_lost_pointer = self->has_dragged = true;
}
