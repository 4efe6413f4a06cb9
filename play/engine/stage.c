#include "engine/stage.h"

#include "engine/host.h"

#include <stdio.h>
#include <unistd.h>

void stage_trace(const stage* on, const char* format, ...) {
    if (on->is_tracing) {
        va_list values;
        va_start(values, format);
        char* line = text_of_list(format, values);
        va_end(values);
        puts(line);
        fflush(stdout);
        free(line);
    }
}

rect stage_corner(const ui* screen) {
    point size = ui_is_small(screen) ? (point){296, 52} : (point){450, 64};
    return (rect){screen->size.x - size.x, 0, size.x, size.y};
}

rect stage_corner_button(const ui* screen, int number) {
    static const rect large[] = {{-112, 16, 96, 36}, {-216, 16, 96, 36}, {-326, 16, 102, 36}, {-442, 16, 108, 36}};
    rect area = ui_is_small(screen) ? (rect){-74 * (float)(number + 1), 6, 68, LEAST_TARGET} : large[number];
    area.x += screen->size.x;
    return area;
}

bool stage_ask_for_file(const char* ending) {
    return host_ask_for_file(ending);
}

bool offer_inspector(stage* on, bool* is_open) {
    bool is_pressed =
        ui_button(&on->ui, stage_corner_button(&on->ui, 3), "Inspect", 'I', *is_open ? BUTTON_MAIN : BUTTON_PLAIN);
    if (is_pressed) {
        *is_open = !*is_open;
        stage_trace(on, *is_open ? "inspector open" : "inspector shut");
    }
    return is_pressed;
}

char* free_file_name(const char* extension) {
    for (int number = 1;; number++) {
        char* path = text_of("wits-%03d.%s", number, extension);
        if (access(path, F_OK) != 0) {
            return path;
        }
        free(path);
    }
}

void stage_hand_over(const char* path) {
    host_hand_over(path);
}

char* fault_in_words(const wits_error* error) {
    const char* name = base_name(error->file);
    return error->line ? text_of("%s, line %d: %s", name, error->line, error->message)
                       : text_of("%s%s%s", name, *name ? ": " : "", error->message);
}

void print_fault(const wits_error* error) {
    fputs(error->file[0] ? error->file : "wits", stderr);
    if (error->line) {
        fprintf(stderr, ":%d:%d", error->line, error->column);
    }
    fprintf(stderr, ": error: %s\n", error->message);
}
