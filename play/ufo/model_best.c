#include "ufo/model_best.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

int ufo_best_read(const char* path) {
    g_autofree char* text = NULL;
    gint64 score = 0;
    bool is_sound = g_file_get_contents(path, &text, NULL, NULL) &&
                    g_ascii_string_to_signed(g_strstrip(text), 10, 0, G_MAXINT, &score, NULL);
    return is_sound ? (int)score : 0;
}

void ufo_best_write(const char* path, int score) {
    if (score <= ufo_best_read(path)) {
        return;
    }
    g_autofree char* folder = g_path_get_dirname(path);
    g_autofree char* text = g_strdup_printf("%d\n", score);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, 0700);
    if (!g_file_set_contents(path, text, -1, &error)) {
        fprintf(stderr, "wits: the best score was not kept: %s\n", error->message);
    }
}
