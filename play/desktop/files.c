// Files that the player drops on the window, or chooses in the desktop's own dialog: GNOME's or KDE's.
#include "engine/host.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glib.h>

static char* given;
static bool is_asking;

static void give(const char* path) {
    free(given);
    given = text_of("%s", path);
}

static void take_drop(GLFWwindow* handle, int count, const char** paths) {
    (void)handle;
    if (count > 0) {
        give(paths[0]);
    }
}

// A dialog prints the path as it ends, or nothing if it was cancelled.
static gboolean take_answer(GIOChannel* output, GIOCondition condition, gpointer unused) {
    (void)condition;
    (void)unused;
    g_autofree char* line = NULL;
    gsize length = 0;
    if (g_io_channel_read_line(output, &line, NULL, &length, NULL) == G_IO_STATUS_NORMAL && length > 0) {
        line[length] = '\0';
        give(line);
    }
    is_asking = false;
    return G_SOURCE_REMOVE;
}

static bool start_dialog(const char* const* command) {
    int pipe = -1;
    if (!g_spawn_async_with_pipes(NULL, (char**)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &pipe, NULL,
                                  NULL)) {
        return false;
    }
    g_autoptr(GIOChannel) output = g_io_channel_unix_new(pipe);
    g_io_channel_set_encoding(output, NULL, NULL);
    g_io_channel_set_close_on_unref(output, true);
    g_io_add_watch(output, G_IO_IN | G_IO_HUP, take_answer, NULL);
    return true;
}

bool host_ask_for_file(const char* ending) {
    SCOPED char* pattern = text_of("*%s", ending);
    is_asking = is_asking ||
                start_dialog((const char*[]){"zenity", "--file-selection", "--file-filter", pattern, NULL}) ||
                start_dialog((const char*[]){"kdialog", "--getopenfilename", ".", pattern, NULL});
    return is_asking;
}

char* host_take_file(void) {
    glfwSetDropCallback(glfwGetCurrentContext(), take_drop);
    g_main_context_iteration(NULL, false);
    return g_steal_pointer(&given);
}
