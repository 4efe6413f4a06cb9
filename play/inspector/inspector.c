#include "inspector/inspector.h"

#include "inspector/notices.h"
#include "inspector/state.h"

static void watch_charts(inspector* self) {
    for (int kind = 0; kind < wits_world_kind_count(self->past.world); kind++) {
        edits_watch_chart(&self->edits, wits_world_kind_chart(self->past.world, kind));
    }
}

// FILE#NAME is an entry of a pack.
static char* file_of_scene(const inspector* self) {
    return text_of("%.*s", (int)strcspn(self->past.subject.path, "#"), self->past.subject.path);
}

inspector* inspector_open(stage* on, simulation subject, float unit, wits_error* error) {
    inspector* self = NEW(inspector, 1);
    if (!timeline_open(&self->past, subject, on->replay, error)) {
        inspector_close(self);
        return NULL;
    }
    SCOPED char* file = file_of_scene(self);
    edits_watch(&self->edits, file);
    watch_charts(self);
    self->overlays = overlays_make(on->renderer, unit);
    self->order.tick = -1;
    self->is_open = on->replay || on->inspects;
    self->selected = selection_of(wits_world_agent_at(self->past.world, on->followed));
    on->replay = NULL;
    return self;
}

void inspector_close(inspector* self) {
    if (self) {
        timeline_close(&self->past);
        edits_release(&self->edits);
        breaks_release(&self->breaks);
        chart_panel_release(&self->chart);
        free(self->remark);
        free(self);
    }
}

bool inspector_is_open(const inspector* self) {
    return self->is_open;
}

void inspector_inherit(inspector* self, inspector* last) {
    self->breaks = last->breaks;
    last->breaks = NULL;
    breaks_carry_over(&self->breaks, last->past.world, self->past.world);
    memcpy(self->overlays.is_shown, last->overlays.is_shown, sizeof self->overlays.is_shown);
    self->bar.slowness = last->bar.slowness;
    self->page = last->page;
    self->is_open = last->is_open;
    self->selected = last->selected;
}

selection* inspector_selection(inspector* self) {
    return &self->selected;
}

bool inspector_is_replaying(const inspector* self) {
    return timeline_is_replaying(&self->past);
}

void inspector_take_over(inspector* self) {
    self->past.is_taken_over = true;
}

// It takes the text, which may be NULL.
static void remark(inspector* self, const stage* on, char* text) {
    free(self->remark);
    self->remark = text;
    if (text) {
        stage_trace(on, "%s", text);
    }
}

static bool take_up_edits(inspector* self, const stage* on, wits_error* error) {
    wits_scene* scene = self->past.subject.scene;
    wits_check_options options = edits_check_options();
    wits_error cause = {0};
    bool is_loaded =
        edits_judge(&self->edits, wits_scene_check_edits(scene, &options, &cause), self->overrules_findings, &cause);
    if (is_loaded && wits_scene_reload(scene, &cause)) {
        is_loaded = cause.status == WITS_FAILED;
        edits_rule(&self->edits, is_loaded ? VERDICT_FAILED : VERDICT_BROKEN, &cause);
    }
    SCOPED char* file = file_of_scene(self);
    if (edits_include(&self->edits, file)) {
        edits_add_notice(&self->edits, true, (wits_source){.file = file},
                         "only its charts reload; the rest is read when it opens");
    }
    self->overrules_findings = false;
    watch_charts(self);
    chart_panel_release(&self->chart);
    notices_trace(&self->edits, on);
    return !is_loaded || timeline_note_edit(&self->past, error);
}

static void stop_at(inspector* self, stage* on, wits_agent_id agent, char* reason) {
    on->is_paused = self->is_open = true;
    self->owed = 0;
    self->selected = agent.generation ? selection_of(agent) : self->selected;
    remark(self, on, reason);
}

static bool is_at_end_of_recording(const timeline* past) {
    return past->reel.replay && past->now == past->reel.last && past->now == timeline_last(past);
}

static bool play_tick(inspector* self, stage* on, const tick_input* input, wits_error* error) {
    timeline* past = &self->past;
    remark(self, on, NULL);
    if (!timeline_play(past, input, error)) {
        return false;
    }
    const wits_world_event* hit = breaks_find_hit(self->breaks, past->world);
    if (hit) {
        stop_at(self, on, hit->agent,
                text_of("Break: %s %u entered %s", wits_world_kind_name(past->world, hit->agent_kind), hit->agent.index,
                        wits_chart_name(hit->chart, WITS_STATE, hit->report->state)));
    } else if (past->reel.difference.status && past->reel.differing_tick == past->now) {
        stop_at(self, on, wits_world_agent_at(past->world, past->reel.differing_agent),
                text_of("The replay desyncs here"));
    } else if (is_at_end_of_recording(past)) {
        stop_at(self, on, (wits_agent_id){0}, text_of("%s", reel_ending_in_words(&past->reel)));
    }
    return true;
}

static void write_recording(inspector* self, const stage* on) {
    const timeline* past = &self->past;
    int first = timeline_first_written(past);
    if (first == past->now) {
        remark(self, on, text_of("Nothing to save: play on %s", past->edited > 0 ? "after the edit" : "first"));
        return;
    }
    double seconds = wits_time_to_seconds(wits_world_time(past->world) - timeline_time_of(past, first));
    SCOPED char* path = free_file_name("rec");
    wits_error error;
    bool is_written = timeline_write(&self->past, path, &error);
    remark(self, on,
           is_written ? text_of("Saved %s: %.1f s%s", path, seconds, first > past->first ? ", from the last edit" : "")
                      : text_of("Could not save %s: %s", path, error.message));
    if (is_written) {
        stage_hand_over(path);
    }
}

// Returns whether the stage had a recording, and it opened.
static bool open_given_recording(inspector* self, stage* on) {
    const char* path = on->given_file;
    wits_error error;
    on->given_file = NULL;
    if (!path) {
        return false;
    }
    if (!timeline_replace(&self->past, path, &error)) {
        edits_rule(&self->edits, VERDICT_REFUSED, NULL);
        edits_add_notice(&self->edits, false, (wits_source){.file = path}, error.message);
        notices_trace(&self->edits, on);
        return false;
    }
    edits_rule(&self->edits, VERDICT_NONE, NULL);
    remark(self, on, NULL);
    self->order = (time_order){.tick = -1};
    self->is_open = true;
    self->owed = 0;
    self->page = self->page == PAGE_FILES ? PAGE_CHART : self->page;
    on->is_paused = false;
    stage_trace(on, "opened %s", base_name(path));
    return true;
}

static bool obey(inspector* self, stage* on, progress* made, wits_error* error) {
    time_order order = self->order;
    self->order = (time_order){.tick = -1};
    made->has_jumped |= order.tick >= 0 || order.writes;
    if (order.steps || order.tick >= 0 || order.writes) {
        on->is_paused = true;
        self->owed = 0;
        remark(self, on, NULL);
    }
    if (order.writes) {
        write_recording(self, on);
    }
    bool is_sound = order.tick < 0 || timeline_seek(&self->past, order.tick, error);
    if (is_sound && order.tick >= 0 && is_at_end_of_recording(&self->past) && !self->past.reel.difference.status) {
        remark(self, on, text_of("%s", reel_ending_in_words(&self->past.reel)));
    }
    return is_sound;
}

static void keep_pointer_from_game(inspector* self, ui_input* now) {
    self->was_clicked = now->was_clicked;
    self->wheel = now->wheel;
    self->drag = now->drag;
    now->wheel = self->has_pointer ? 0 : now->wheel;
    now->drag = self->has_drag || now->was_clicked ? (point){0, 0} : now->drag;
}

static void tell_of_failure(inspector* self, stage* on) {
    if (self->past.failure.status) {
        edits_rule(&self->edits, VERDICT_FAILED, &self->past.failure);
        if (!on->has_failed) {
            print_fault(&self->past.failure);
        }
        on->has_failed = true;
        self->past.failure.status = WITS_OK;
    }
}

bool inspector_advance(inspector* self, stage* on, const tick_input* input, progress* made, wits_error* error) {
    *made = (progress){.has_jumped = open_given_recording(self, on)};
    keep_pointer_from_game(self, &on->ui.input);
    bool steps = self->order.steps;
    bool has_edits = edits_poll(&self->edits, on->real_seconds) || self->overrules_findings;
    bool is_sound = (!has_edits || take_up_edits(self, on, error)) && obey(self, on, made, error);
    on->elapsed = on->is_paused ? 0 : on->elapsed >> self->bar.slowness;
    on->seconds = (float)wits_time_to_seconds(on->elapsed);
    self->owed += on->elapsed;
    for (; is_sound && (steps || (!on->is_paused && self->owed >= timeline_next_elapsed(&self->past))); made->ticks++) {
        self->owed = MAX(0, self->owed - timeline_next_elapsed(&self->past));
        is_sound = play_tick(self, on, input, error);
        steps = false;
    }
    if (on->is_paused && (made->ticks || made->has_jumped)) {
        stage_trace(on, "at tick %d hash %016llx", self->past.now,
                    (unsigned long long)wits_world_hash(self->past.world));
    }
    made->ahead = (float)wits_time_to_seconds(self->owed);
    tell_of_failure(self, on);
    return is_sound;
}
