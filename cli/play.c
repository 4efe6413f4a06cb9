// wits play: hands over to wits-play, which lies beside this program, so that `wits` needs no graphics libraries.
#include "play.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

exit_status start_window(const char* own_name, char** words) {
    char* own_path = g_find_program_in_path(own_name);
    char* folder = g_path_get_dirname(own_path ? own_path : own_name);
    char* path = g_build_filename(folder, "wits-play", NULL);
    execv(path, words);
    exit_status status = refuse("cannot start '%s': %s; 'make play' builds it", path, g_strerror(errno));
    g_free(path);
    g_free(folder);
    g_free(own_path);
    return status;
}
