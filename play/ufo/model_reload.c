#include "ufo/model_reload.h"

#include "common/basics.h"

#include <wits/load_chart.h>
#include <wits/load_waves.h>

ufo_reloader ufo_reloader_make(const ufo_model* model) {
    ufo_reloader made = {0};
    edits_watch(&made.edits, model->waves_file);
    edits_watch_chart(&made.edits, model->chart);
    return made;
}

static bool reload_chart(edits* news, ufo_model* model, bool overrules_findings) {
    wits_error error = {0};
    wits_check_options options = edits_check_options();
    wits_chart* chart = wits_load_chart(model->chart_file, NULL, &error);
    if (!edits_judge(news, chart ? wits_check_chart(chart, &options, &error) : NULL, overrules_findings, &error)) {
        wits_chart_destroy(chart);
        return false;
    }
    if (!ufo_model_take_chart(model, chart, &error)) {
        edits_rule(news, VERDICT_BROKEN, &error);
        return false;
    }
    edits_watch_chart(news, model->chart);
    return true;
}

static bool reload_waves(edits* news, ufo_model* model) {
    wits_error error = {0};
    bool is_loaded = ufo_model_take_waves(model, wits_load_waves(model->waves_file, NULL, &error), &error);
    if (!is_loaded) {
        edits_rule(news, VERDICT_BROKEN, &error);
    }
    return is_loaded;
}

bool ufo_reloader_poll(ufo_reloader* self, ufo_model* model, float seconds, bool overrules_findings) {
    edits* news = &self->edits;
    bool has_edits = edits_poll(news, seconds);
    if (!has_edits && !overrules_findings) {
        return false;
    }
    for (int i = 0; has_edits && i < LENGTH_OF(news->files); i++) {
        bool is_waves = strcmp(news->files[i].path, model->waves_file) == 0;
        *(is_waves ? &self->are_waves_behind : &self->is_chart_behind) |= news->files[i].has_changed;
    }
    edits_rule(news, VERDICT_LOADED, NULL);
    self->is_chart_behind = self->is_chart_behind && !reload_chart(news, model, overrules_findings);
    self->are_waves_behind = self->are_waves_behind && !reload_waves(news, model);
    return true;
}
