#include "engine/window.h"

#include "engine/gl.h"
#include "engine/host.h"

#include <math.h>
#include <stb_image_write.h>

static const point nowhere = {-1, -1};

bool window_open(window* self) {
    *self = (window){.gathered.pointer = nowhere, .scale = 1, .is_for_picture = self->is_for_picture};
    return host_open(self);
}

bool window_poll(window* self, ui* into) {
    bool is_open = host_poll(self);
    into->size = (point){fmaxf(1280, (float)self->width / self->scale), fmaxf(720, (float)self->height / self->scale)};
    into->input = self->gathered;
    into->input.pointer = self->gathered.was_clicked ? self->click : self->gathered.pointer;
    into->has_pointer = into->was_pressed = false;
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

void window_take_size(window* self, int width, int height) {
    self->width = width;
    self->height = height;
    self->scale = fmaxf(0.01f, fminf((float)width / 1280, (float)height / 720));
}

void window_take_key(window* self, int key, key_action action) {
    ui_input* gathered = &self->gathered;
    if (key > 0 && key <= KEY_UP) {
        gathered->held[key] = action != KEY_RELEASED;
    }
    bool repeats = action == KEY_REPEATED && ((key >= KEY_RIGHT && key <= KEY_UP) || key == ',' || key == '.');
    if ((action == KEY_PRESSED || repeats) && gathered->key_count < MOST_KEYS) {
        gathered->keys[gathered->key_count++] = key;
    }
}

void window_take_buttons(window* self, bool is_left_down, bool is_other_down) {
    if (is_left_down && !self->gathered.is_down && !self->gathered.was_clicked) {
        self->gathered.was_clicked = true;
        self->click = self->gathered.pointer;
    }
    self->gathered.is_down = is_left_down;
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
    gathered->pointer = now;
    self->has_lost_pointer = false;
}

void window_lose_pointer(window* self) {
    self->has_lost_pointer = true;
}
