#include "ufo/model_best.h"

#include "common/basics.h"
#include "common/kept.h"

#include <limits.h>

int ufo_best_read(const char* path) {
    SCOPED char* text = kept_read(path);
    if (!text) {
        return 0;
    }
    char* end = NULL;
    long long score = strtoll(text, &end, 10);
    return score > 0 && score <= INT_MAX && !end[strspn(end, " \t\r\n")] ? (int)score : 0;
}

void ufo_best_write(const char* path, int score) {
    if (score > ufo_best_read(path)) {
        SCOPED char* text = text_of("%d\n", score);
        kept_write(path, text);
    }
}
