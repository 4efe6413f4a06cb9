#include "engine/window.h"

#include "engine/gl.h"

#include "common/basics.h"
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

static void take_key(GLFWwindow* handle, int key, int code, int action, int modifiers) {
    ui_input* gathered = &((window*)glfwGetWindowUserPointer(handle))->gathered;
    // A letter is the one on the key, whatever the layout, and a digit is so on the keypad too.
    const char* name = glfwGetKeyName(key, code);
    int letter = name ? (unsigned char)name[0] : 0;
    key = isalnum(letter) ? toupper(letter) : key == GLFW_KEY_KP_ENTER ? KEY_ENTER : key;
    if (key > 0 && key <= KEY_UP) {
        gathered->held[key] = action != GLFW_RELEASE && !(modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT));
    }
    bool repeats = action == GLFW_REPEAT && ((key >= KEY_RIGHT && key <= KEY_UP) || key == ',' || key == '.');
    if ((action == GLFW_PRESS || repeats) && !(modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) &&
        gathered->key_count < MOST_KEYS) {
        gathered->keys[gathered->key_count++] = key;
    }
}

static void take_button(GLFWwindow* handle, int button, int action, int modifiers) {
    window* self = glfwGetWindowUserPointer(handle);
    (void)modifiers;
    self->gathered.is_down = button == GLFW_MOUSE_BUTTON_LEFT ? action == GLFW_PRESS : self->gathered.is_down;
    if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS && !self->gathered.was_clicked) {
        self->gathered.was_clicked = true;
        self->click = self->gathered.pointer;
    }
}

static void take_pointer(GLFWwindow* handle, double x, double y) {
    window* self = glfwGetWindowUserPointer(handle);
    ui_input* gathered = &self->gathered;
    int width = 0;
    glfwGetWindowSize(handle, &width, NULL);
    float units = (float)self->width / (float)MAX(width, 1) / self->scale;
    point now = {(float)x * units, (float)y * units};
    bool is_other =
        glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_RIGHT) || glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_MIDDLE);
    if (is_other || glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_LEFT)) {
        point* drag = is_other ? &gathered->other_drag : &gathered->drag;
        *drag = (point){drag->x + now.x - gathered->pointer.x, drag->y + now.y - gathered->pointer.y};
    }
    gathered->pointer = now;
}

static void take_wheel(GLFWwindow* handle, double x, double y) {
    (void)x;
    ((window*)glfwGetWindowUserPointer(handle))->gathered.wheel += (float)y;
}

static void measure(window* self) {
    glfwGetFramebufferSize(self->handle, &self->width, &self->height);
    self->scale = fmaxf(0.01f, fminf((float)self->width / 1280, (float)self->height / 720));
}

bool window_open(window* self) {
    *self = (window){.gathered.pointer = {-1, -1}};
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        glfwWindowHint(GLFW_SAMPLES, 4);
        self->handle = glfwCreateWindow(1280, 720, "Wits", NULL, NULL);
    }
    if (!self->handle) {
        const char* reason = NULL;
        glfwGetError(&reason);
        fprintf(stderr, "wits: error: no window can be opened: %s\n", reason ? reason : "there is no display");
        glfwTerminate();
        return false;
    }
    glfwSetWindowUserPointer(self->handle, self);
    glfwSetWindowSizeLimits(self->handle, 480, 270, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetKeyCallback(self->handle, take_key);
    glfwSetMouseButtonCallback(self->handle, take_button);
    glfwSetCursorPosCallback(self->handle, take_pointer);
    glfwSetScrollCallback(self->handle, take_wheel);
    glfwMakeContextCurrent(self->handle);
    glfwSwapInterval(1);
    measure(self);
    return true;
}

void window_close(window* self) {
    glfwDestroyWindow(self->handle);
    glfwTerminate();
}

bool window_poll(window* self, ui* into) {
    glfwPollEvents();
    measure(self);
    into->size = (point){fmaxf(1280, (float)self->width / self->scale), fmaxf(720, (float)self->height / self->scale)};
    into->input = self->gathered;
    into->input.pointer = self->gathered.was_clicked ? self->click : self->gathered.pointer;
    into->has_pointer = into->was_pressed = false;
    self->gathered = (ui_input){self->gathered.pointer, .is_down = self->gathered.is_down};
    memcpy(self->gathered.held, into->input.held, sizeof into->input.held);
    return !glfwWindowShouldClose(self->handle);
}

void window_show(const window* self) {
    glfwSwapBuffers(self->handle);
}

void window_toggle_full_screen(window* self) {
    int* place = self->windowed;
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (glfwGetWindowMonitor(self->handle)) {
        glfwSetWindowMonitor(self->handle, NULL, place[0], place[1], place[2], place[3], GLFW_DONT_CARE);
    } else if (mode) {
        glfwGetWindowPos(self->handle, &place[0], &place[1]);
        glfwGetWindowSize(self->handle, &place[2], &place[3]);
        glfwSetWindowMonitor(self->handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

bool window_save(const window* self, const char* path) {
    uint8_t* pixels = zeroed((size_t)self->width * 4, (size_t)self->height);
    glReadPixels(0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    bool is_saved = stbi_write_png(path, self->width, self->height, 4, pixels, 0);
    free(pixels);
    return is_saved;
}
