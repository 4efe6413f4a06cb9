// wits play: runs wits-play from this program's folder, so that `wits` needs no graphics libraries.
#include "commands/play.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

// The help is here so that it needs no wits-play. A test checks these options against that program's own.
const command play_command = {
    .name = "play",
    .words = "[river|ufo|arena|SCENE|LEVEL]",
    .summary = "Open the 3D window on a game, a scene, a level, or the menu",
    .details = "It needs OpenGL 3.3, and the program wits-play beside this one.\n\n"
               "Example:\n  wits play content/courtyard.yaml --screenshot yard.png --seconds 5\n",
    .options =
        (const command_option[]){
            {"screenshot", "FILE", "Write a PNG picture, and end"},
            {"seconds", "S", "How much game time passes before that (1)"},
            {"seed", "N", "Random seed (1 for a screenshot)"},
            {"follow", "N", "Follow a scene's agent, numbered from 0"},
            {"inspect", NULL, "Start with the inspector open, on the agent that is followed"},
            {"replay", "FILE", "Open a recording of the arena or the scene"},
            {"content", "DIR", "Read the games' files from a copy that you can edit"},
            {"trace", NULL, "Print what happens, for a script that drives it"},
            {0},
        },
};

exit_status start_window(const char* own_name, char** words) {
    for (char** word = words; *word && strcmp(*word, "--") != 0; word++) {
        if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
            return print_help(&play_command);
        }
    }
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
