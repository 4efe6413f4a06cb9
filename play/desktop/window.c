// The window on the desktop, through GLFW.
#include "engine/host.h"

#include "engine/gl.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <stdio.h>

typedef struct window_system {
    GLFWwindow* handle;
    int windowed[4]; // Its place and size, while it fills the screen.
} window_system;

static void take_key(GLFWwindow* handle, int key, int code, int action, int modifiers) {
    // A letter is the one on the key, whatever the layout, and a digit is so on the keypad too.
    const char* name = glfwGetKeyName(key, code);
    int letter = name ? (unsigned char)name[0] : 0;
    key = isalnum(letter) ? toupper(letter) : key == GLFW_KEY_KP_ENTER ? KEY_ENTER : key;
    bool is_ours = action != GLFW_RELEASE && !(modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT));
    key_action press = action == GLFW_REPEAT ? KEY_REPEATED : KEY_PRESSED;
    window_take_key(glfwGetWindowUserPointer(handle), key, is_ours ? press : KEY_RELEASED);
}

static void take_button(GLFWwindow* handle, int button, int action, int modifiers) {
    (void)button;
    (void)action;
    (void)modifiers;
    window_take_buttons(glfwGetWindowUserPointer(handle), glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_LEFT),
                        glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_RIGHT) ||
                            glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_MIDDLE));
}

static void take_pointer(GLFWwindow* handle, double x, double y) {
    window* self = glfwGetWindowUserPointer(handle);
    int width = 0;
    glfwGetWindowSize(handle, &width, NULL);
    float pixels = (float)self->width / (float)MAX(width, 1);
    window_take_pointer(self, (float)x * pixels, (float)y * pixels);
}

static void take_wheel(GLFWwindow* handle, double x, double y) {
    (void)x;
    window_take_wheel(glfwGetWindowUserPointer(handle), (float)y);
}

static void measure(window* self) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(self->system->handle, &width, &height);
    window_take_size(self, width, height);
}

// Only a context can tell, so a hidden window is made to ask.
static bool is_drawn_in_software(void) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow* probe = glfwCreateWindow(1, 1, "", NULL, NULL);
    glfwWindowHint(GLFW_VISIBLE, GLFW_TRUE);
    glfwMakeContextCurrent(probe);
    const char* name = probe ? (const char*)glGetString(GL_RENDERER) : NULL;
    bool is_software = name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
    glfwDestroyWindow(probe);
    return is_software;
}

bool host_open(window* self) {
    GLFWwindow* handle = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        // Smooth edges more than double a frame's time in software.
        glfwWindowHint(GLFW_SAMPLES, self->is_for_picture || !is_drawn_in_software() ? 4 : 0);
        handle = glfwCreateWindow(1280, 720, "Wits", NULL, NULL);
    }
    if (!handle) {
        const char* reason = NULL;
        glfwGetError(&reason);
        fprintf(stderr, "wits: error: no window can be opened: %s\n", reason ? reason : "there is no display");
        glfwTerminate();
        return false;
    }
    self->system = NEW(window_system, 1);
    self->system->handle = handle;
    glfwSetWindowUserPointer(handle, self);
    glfwSetWindowSizeLimits(handle, 480, 270, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetKeyCallback(handle, take_key);
    glfwSetMouseButtonCallback(handle, take_button);
    glfwSetCursorPosCallback(handle, take_pointer);
    glfwSetScrollCallback(handle, take_wheel);
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    measure(self);
    return true;
}

void host_close(window* self) {
    glfwDestroyWindow(self->system->handle);
    glfwTerminate();
    free(self->system);
}

bool host_poll(window* self) {
    glfwPollEvents();
    measure(self);
    return !glfwWindowShouldClose(self->system->handle);
}

void host_show(const window* self) {
    glfwSwapBuffers(self->system->handle);
}

bool host_allows_full_screen(void) {
    return true;
}

void host_toggle_full_screen(window* self) {
    GLFWwindow* handle = self->system->handle;
    int* place = self->system->windowed;
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (glfwGetWindowMonitor(handle)) {
        glfwSetWindowMonitor(handle, NULL, place[0], place[1], place[2], place[3], GLFW_DONT_CARE);
    } else if (mode) {
        glfwGetWindowPos(handle, &place[0], &place[1]);
        glfwGetWindowSize(handle, &place[2], &place[3]);
        glfwSetWindowMonitor(handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

bool host_allows_sound(void) {
    return true;
}

// It is in the user's own folder already.
void host_hand_over(const char* path) {
    (void)path;
}
