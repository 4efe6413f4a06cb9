#include "engine/host.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

void host_announce(const char* name, const char* title) {
    (void)name;
    glfwSetWindowTitle(glfwGetCurrentContext(), title);
}
