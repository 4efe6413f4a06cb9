#include "ufo/study.h"

#include "inspector/mind_panel.h"
#include "inspector/notices.h"

enum {
    MOST_LISTED = 6
};

void ufo_study_open(ufo_study* self, const stage* on, const ufo_model* model) {
    self->is_open = on->inspects;
    self->reloader = ufo_reloader_make(model);
}

void ufo_study_release(ufo_study* self) {
    edits_release(&self->reloader.edits);
    chart_panel_release(&self->chart);
}

void ufo_study_watch(ufo_study* self, stage* on, ufo_model* model) {
    offer_inspector(on, &self->is_open);
    if (ufo_reloader_poll(&self->reloader, model, on->real_seconds, self->overrules_findings)) {
        chart_panel_release(&self->chart);
        notices_trace(&self->reloader.edits, on);
    }
}

void ufo_study_draw(ufo_study* self, stage* on, const ufo_model* model) {
    ui* screen = &on->ui;
    screen->has_pointer = false;
    if (self->is_open) {
        transition latest[MOST_LISTED];
        int count = history_find(&model->past, (wits_agent_id){0}, 0, latest, MOST_LISTED);
        chart_panel_draw(&self->chart, on, (rect){12, 140, CHART_PANEL_WIDTH, screen->size.y - 220},
                         &(chart_subject){model->flows, model->flow,
                                          .latest = history_find_move(&model->past, (wits_agent_id){0}, 0)});
        mind_line* lines = NULL;
        mind_tell_chart(&lines, model->flows, model->flow);
        mind_tell_past(&lines, latest, count);
        rect room = {screen->size.x - 12 - MIND_PANEL_WIDTH, 64, MIND_PANEL_WIDTH, screen->size.y - 136};
        mind_panel_draw(&self->scroll, screen, room, "The game's flow", "", lines);
        mind_release(&lines);
    }
    self->overrules_findings = notices_draw(&self->reloader.edits, screen);
    self->has_pointer = screen->has_pointer;
}
