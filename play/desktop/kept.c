#include "common/kept.h"

#include <glib.h>
#include <stdio.h>

char* kept_read(const char* path) {
    char* text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

void kept_write(const char* path, const char* text) {
    g_autofree char* folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, 0700);
    if (!g_file_set_contents(path, text, -1, &error)) {
        fprintf(stderr, "wits: %s was not kept: %s\n", path, error->message);
    }
}
