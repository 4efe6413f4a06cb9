#include "engine/stage.h"

#include <stdio.h>

void stage_trace(const stage* on, const char* format, ...) {
    if (on->is_tracing) {
        va_list values;
        va_start(values, format);
        char* line = g_strdup_vprintf(format, values);
        va_end(values);
        puts(line);
        fflush(stdout);
        g_free(line);
    }
}

void print_fault(const wits_error* error) {
    fputs(error->file[0] ? error->file : "wits", stderr);
    if (error->line) {
        fprintf(stderr, ":%d:%d", error->line, error->column);
    }
    fprintf(stderr, ": error: %s\n", error->message);
}
