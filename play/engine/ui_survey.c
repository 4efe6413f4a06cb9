#include "engine/ui_survey.h"

typedef struct survey_item {
    const char* kind;
    rect area;
    char* label;
} survey_item;

void survey_destroy(survey* self) {
    if (self) {
        survey_clear(self);
        arrfree(self->items);
        free(self->report);
        free(self);
    }
}

void survey_clear(survey* self) {
    while (self && LENGTH_OF(self->items) > 0) {
        free(arrpop(self->items).label);
    }
}

void survey_note(survey* self, const char* kind, rect area, const char* label) {
    if (self &&
        (!self->is_clipped || (area.y >= self->clip.y && area.y + area.height <= self->clip.y + self->clip.height))) {
        arrput(self->items, ((survey_item){kind, area, text_of("%s", label)}));
    }
}

void survey_clip(survey* self, const rect* area) {
    if (self) {
        self->is_clipped = area != NULL;
        self->clip = area ? *area : (rect){0};
    }
}

const char* survey_report(survey* self, float scale) {
    free(self->report);
    self->report = text_of("%s", "");
    for (int i = 0; i < LENGTH_OF(self->items); i++) {
        survey_item item = self->items[i];
        SCOPED char* before = self->report;
        self->report = text_of("%s%s %.1f %.1f %.1f %.1f %s\n", before, item.kind, (double)(item.area.x * scale),
                               (double)(item.area.y * scale), (double)(item.area.width * scale),
                               (double)(item.area.height * scale), item.label);
    }
    return self->report;
}
