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
    // On a small screen the panels hide the discs, which would get away unseen.
    if (offer_inspector(on, &self->is_open) && self->is_open && ui_is_small(&on->ui) && ufo_model_is_playing(model)) {
        on->is_paused = true;
    }
    if (ufo_reloader_poll(&self->reloader, model, on->real_seconds, self->overrules_findings)) {
        chart_panel_release(&self->chart);
        notices_trace(&self->reloader.edits, on);
    }
}

void ufo_study_report(ufo_study* self, stage* on, const wits_error* failure) {
    edits_rule(&self->reloader.edits, VERDICT_FAILED, failure);
    notices_trace(&self->reloader.edits, on);
    print_fault(failure);
    on->has_failed = true;
}

// Of the chart's panel and the mind's.
static void find_rooms(const ui* screen, rect rooms[2]) {
    point size = screen->size;
    float top = stage_corner(screen).height;
    if (screen->shape == SCREEN_LARGE) {
        rooms[0] = (rect){12, 140, CHART_PANEL_WIDTH, size.y - 220};
        rooms[1] = (rect){size.x - 12 - MIND_PANEL_WIDTH, top, MIND_PANEL_WIDTH, size.y - 136};
    } else if (screen->shape == SCREEN_UPRIGHT) {
        rooms[0] = (rect){6, top, size.x - 12, (size.y - top) / 2 - 6};
        rooms[1] = (rect){6, (size.y + top) / 2, size.x - 12, rooms[0].height};
    } else {
        rooms[0] = (rect){6, top, size.x / 2 - 9, size.y - top - 6};
        rooms[1] = (rect){size.x / 2 + 3, top, rooms[0].width, rooms[0].height};
    }
}

void ufo_study_draw(ufo_study* self, stage* on, const ufo_model* model) {
    ui* screen = &on->ui;
    if (self->is_open) {
        rect rooms[2];
        find_rooms(screen, rooms);
        transition latest[MOST_LISTED];
        int count = history_find(&model->past, (wits_agent_id){0}, 0, latest, MOST_LISTED);
        chart_panel_draw(&self->chart, on, rooms[0],
                         &(chart_subject){model->flows, model->flow,
                                          .latest = history_find_move(&model->past, (wits_agent_id){0}, 0)});
        mind_line* lines = NULL;
        mind_tell_chart(&lines, model->flows, model->flow);
        mind_tell_past(&lines, latest, count);
        mind_panel_draw(&self->scroll, screen, rooms[1], "The game's flow", "", lines);
        mind_release(&lines);
    }
    self->overrules_findings = notices_draw(&self->reloader.edits, screen);
}
