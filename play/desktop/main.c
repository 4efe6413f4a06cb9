// wits-play: the window that `wits play` starts.
#include "app.h"
#include "menu.h"

#include <wits/load_pack.h>

#include <glib.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

typedef struct request {
    const char* what; // A game's name, a scene's or a level's file, or NULL for the menu.
    char* screenshot;
    double seconds;
    gint64 seed;
    int followed;
    char *replay, *content;
    gboolean inspects;
    gboolean is_tracing;
} request;

static bool read_request(request* self, int argc, char** argv) {
    const GOptionEntry entries[] = {
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &self->screenshot, "Write a PNG picture, and end", "FILE"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &self->seconds, "How much game time passes before that (1)", "S"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &self->seed, "Random seed (1 for a screenshot)", "N"},
        {"follow", 0, 0, G_OPTION_ARG_INT, &self->followed, "Follow a scene's agent, numbered from 0", "N"},
        {"inspect", 0, 0, G_OPTION_ARG_NONE, &self->inspects,
         "Start with the inspector open, on the agent that is followed", NULL},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &self->replay, "Open a recording of the arena or the scene", "FILE"},
        {"content", 0, 0, G_OPTION_ARG_FILENAME, &self->content, "Read the games' files from a copy that you can edit",
         "DIR"},
        {"trace", 0, 0, G_OPTION_ARG_NONE, &self->is_tracing, "Print what happens, for a script that drives it", NULL},
        {0}};
    g_set_prgname("wits play");
    GOptionContext* context = g_option_context_new("[river|ufo|arena|SCENE|LEVEL]");
    g_option_context_set_summary(context, "Open the 3D window on a game, a scene, a level, or the menu.");
    g_option_context_set_description(
        context, "Example:\n  wits play content/courtyard.yaml --screenshot yard.png --seconds 5\n");
    g_option_context_add_main_entries(context, entries, NULL);
    GError* error = NULL;
    const char* fault = !g_option_context_parse(context, &argc, &argv, &error) ? error->message
                        : argc > 2                                             ? "it opens one game or scene"
                        : !(self->seconds >= 0 && self->seconds <= 1e6)        ? "--seconds must be from 0 to 1000000"
                                                                               : NULL;
    if (fault) {
        fprintf(stderr, "wits: error: %s\n", fault);
    }
    self->what = argc > 1 ? argv[1] : NULL;
    g_clear_error(&error);
    g_option_context_free(context);
    return !fault;
}

// NULL if it is neither a game nor a file.
static const game* game_for(const char* what) {
    const game* named = what ? game_named(what) : &menu_game;
    // FILE#NAME is an entry of a pack.
    return named ? named : g_file_test(what, G_FILE_TEST_EXISTS) || strchr(what, '#') ? &scene_game : NULL;
}

static bool is_a_level(const char* file) {
    wits_file_format format = wits_file_format_of(NULL, file);
    return format != WITS_FILE_FORMAT_OTHER && format != WITS_FILE_FORMAT_PACK;
}

// Until the player closes the window.
static bool run(app* self) {
    bool is_sound = true;
    for (gint64 before = g_get_monotonic_time(); is_sound && window_poll(&self->window, &self->stage.ui);) {
        gint64 now = g_get_monotonic_time();
        is_sound = app_frame(self, 1e-6 * (double)(now - before));
        before = now;
    }
    return is_sound;
}

static int report(const wits_error* error) {
    print_fault(error);
    return error->status == WITS_FAILED ? 1 : 2;
}

static int play(const request* asked) {
    const game* chosen = game_for(asked->what);
    if (!chosen) {
        fprintf(stderr, "wits: error: '%s' is not a scene's file, and the games are river, ufo and arena\n",
                asked->what);
        return 2;
    }
    if (asked->replay && !chosen->has_inspector) {
        fputs("wits: error: --replay needs the scene that was recorded, or arena\n", stderr);
        return 2;
    }
    app* self = g_new0(app, 1);
    g_autofree char* user_folder = g_build_filename(g_get_user_data_dir(), "wits", NULL);
    self->stage.content = asked->content;
    self->stage.user_folder = user_folder;
    self->stage.seed = (uint64_t)(asked->seed >= 0 ? asked->seed : asked->screenshot ? 1 : g_get_real_time());
    self->stage.followed = asked->followed;
    self->stage.replay = asked->replay;
    self->stage.inspects = asked->inspects;
    self->stage.is_tracing = asked->is_tracing;
    self->window.is_for_picture = asked->screenshot != NULL;
    g_autofree char* tour = g_build_filename(asked->content, "tour.yaml", NULL);
    const char* file = chosen == &scene_game ? asked->what : NULL;
    self->stage.level = file && is_a_level(file) ? file : NULL;
    int status = 2;
    if (app_open(self)) {
        bool is_sound = app_switch(self, chosen, self->stage.level ? tour : file) &&
                        (asked->screenshot ? app_photograph(self, asked->seconds, asked->screenshot) : run(self));
        status = is_sound ? self->stage.has_failed : report(&self->error);
        app_release(self);
    }
    g_free(self);
    return status;
}

// It lies beside the program in a build's folder, and under share once it is installed.
static char* find_content(void) {
    g_autofree char* program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char* folder = g_path_get_dirname(program ? program : ".");
    g_autofree char* beside = g_build_filename(folder, "content", NULL);
    return g_canonicalize_filename(g_file_test(beside, G_FILE_TEST_IS_DIR) ? "content" : "../share/wits/content",
                                   folder);
}

int main(int argc, char** argv) {
    setlocale(LC_CTYPE, "C.UTF-8"); // As all text in Wits is.
    request asked = {.seconds = 1, .seed = -1, .followed = -1};
    bool is_understood = read_request(&asked, argc, argv);
    asked.content = asked.content ? asked.content : find_content();
    int status = is_understood ? play(&asked) : 2;
    g_free(asked.screenshot);
    g_free(asked.replay);
    g_free(asked.content);
    return status;
}
