#include "ufo/study.h"

#include "inspector/mind_panel.h"
#include "inspector/notices.h"

#include <wits/load_chart.h>
#include <wits/load_waves.h>

enum {
    MOST_LISTED = 6
};

void ufo_study_open(ufo_study* self, const stage* on, const ufo_model* model) {
    self->is_open = on->inspects;
    edits_watch(&self->edits, model->waves_file);
    edits_watch_chart(&self->edits, model->chart);
}

void ufo_study_release(ufo_study* self) {
    edits_release(&self->edits);
    chart_panel_release(&self->chart);
}

static void reload(ufo_study* self, ufo_model* model) {
    wits_error error = {0};
    wits_check_options options = edits_check_options();
    wits_chart* chart = wits_load_chart(model->chart_file, NULL, &error);
    if (!edits_judge(&self->edits, chart ? wits_check_chart(chart, &options, &error) : NULL, self->overrules_findings,
                     &error)) {
        wits_chart_destroy(chart);
    } else if (!ufo_model_take_chart(model, chart, &error)) {
        edits_rule(&self->edits, VERDICT_BROKEN, &error);
    }
    if (edits_include(&self->edits, model->waves_file) &&
        !ufo_model_take_waves(model, wits_load_waves(model->waves_file, NULL, &error), &error)) {
        edits_rule(&self->edits, VERDICT_BROKEN, &error);
    }
    edits_watch_chart(&self->edits, model->chart);
    chart_panel_release(&self->chart);
}

void ufo_study_watch(ufo_study* self, stage* on, ufo_model* model) {
    offer_inspector(on, &self->is_open);
    if (edits_poll(&self->edits, on->real_seconds) || self->overrules_findings) {
        reload(self, model);
        notices_trace(&self->edits, on);
    }
}

void ufo_study_draw(ufo_study* self, stage* on, const ufo_model* model) {
    ui* screen = &on->ui;
    screen->has_pointer = false;
    if (self->is_open) {
        transition latest[MOST_LISTED];
        int count = history_find(&model->past, (wits_agent_id){0}, 0, latest, MOST_LISTED);
        chart_panel_draw(&self->chart, on, (rect){12, 140, CHART_PANEL_WIDTH, screen->size.y - 220},
                         &(chart_subject){model->flows, model->flow, .latest = count ? latest : NULL});
        mind_line* lines = NULL;
        mind_tell_chart(&lines, model->flows, model->flow);
        mind_tell_past(&lines, latest, count);
        rect room = {screen->size.x - 12 - MIND_PANEL_WIDTH, 64, MIND_PANEL_WIDTH, screen->size.y - 136};
        mind_panel_draw(&self->scroll, screen, room, "The game's flow", "", lines);
        mind_release(&lines);
    }
    self->overrules_findings = notices_draw(&self->edits, screen);
    self->has_pointer = screen->has_pointer;
}
