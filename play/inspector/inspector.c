#include "inspector/inspector.h"

#include "inspector/chart_panel.h"
#include "inspector/mind_panel.h"
#include "inspector/notices.h"
#include "inspector/time_bar.h"

enum {
    MOST_LISTED = 12,
    MOST_MARKS = 200,
};

struct inspector {
    timeline past;
    edits edits;
    breakpoint* breaks;
    overlays overlays;
    time_bar bar;
    chart_panel chart;
    float mind_scroll;

    bool is_open;
    wits_agent_id chosen;
    bool is_choice_new;
    wits_time owed;
    char* remark; // On why it paused, or on a recording. It lasts until time next passes.

    // What was asked for while drawing is done before the next picture.
    time_order order;
    bool overrules_findings;

    // The wheel, and a drag that starts on a panel, are kept from the game's camera.
    bool has_pointer, has_drag;
    float wheel;
    point drag;
};

static void watch_charts(inspector* self) {
    for (int kind = 0; kind < wits_world_kind_count(self->past.world); kind++) {
        edits_watch_chart(&self->edits, wits_world_kind_chart(self->past.world, kind));
    }
}

// FILE#NAME is an entry of a pack.
static char* file_of_scene(const inspector* self) {
    return text_of("%.*s", (int)strcspn(self->past.subject.path, "#"), self->past.subject.path);
}

static void choose(inspector* self, const stage* on, wits_agent_id agent) {
    self->chosen = agent;
    self->is_choice_new = true;
    self->mind_scroll = 0;
    chart_panel_release(&self->chart);
    stage_trace(on, agent.generation ? "chose %d" : "chose none", (int)agent.index);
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
    self->chosen = wits_world_agent_at(self->past.world, self->is_open ? on->followed : -1);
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

wits_agent_id inspector_take_choice(inspector* self) {
    bool is_new = self->is_choice_new;
    self->is_choice_new = false;
    return is_new ? self->chosen : (wits_agent_id){0};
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
    choose(self, on, agent);
    remark(self, on, reason);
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
                text_of("Here the run parts from the recording"));
    } else if (past->reel.replay && past->now == past->reel.last && past->now == timeline_last(past)) {
        stop_at(self, on, self->chosen, text_of("The recording ends here"));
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

static bool obey(inspector* self, stage* on, progress* made, wits_error* error) {
    time_order order = self->order;
    self->order = (time_order){.tick = -1};
    made->has_jumped = order.tick >= 0 || order.writes;
    if (order.steps || made->has_jumped) {
        on->is_paused = true;
        self->owed = 0;
        remark(self, on, NULL);
    }
    if (order.writes) {
        write_recording(self, on);
    }
    return order.tick < 0 || timeline_seek(&self->past, order.tick, error);
}

static void keep_pointer_from_game(inspector* self, ui_input* now) {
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
    *made = (progress){0};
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

static void draw_mind(inspector* self, stage* on) {
    wits_world* world = self->past.world;
    ui* screen = &on->ui;
    float bottom = screen->size.y - TIME_BAR_HEIGHT - 8;
    int kind = wits_world_kind_of(world, self->chosen);
    transition latest[MOST_LISTED];
    int count = history_find(&self->past.history, self->chosen, self->past.now, latest, MOST_LISTED);
    chart_subject of = {.latest = history_find_move(&self->past.history, self->chosen, self->past.now),
                        true,
                        self->breaks,
                        self->chosen,
                        kind};
    of.instances = wits_world_instance(world, self->chosen, &of.id);
    mind_line* lines = NULL;
    mind_tell_body(&lines, world, self->chosen);
    if (of.instances) {
        mind_tell_chart(&lines, of.instances, of.id);
        mind_tell_past(&lines, latest, count);
        int state = chart_panel_draw(&self->chart, on, (rect){12, 12, CHART_PANEL_WIDTH, bottom - 12}, &of);
        if (state >= 0) {
            breaks_cycle(&self->breaks, self->chosen, kind,
                         wits_chart_name(wits_world_kind_chart(world, kind), WITS_STATE, state));
        }
    }
    SCOPED char* title = text_of("%s %u", wits_world_kind_name(world, kind), self->chosen.index);
    SCOPED char* health = text_of("health %g", wits_world_health(world, self->chosen));
    rect room = {screen->size.x - 12 - MIND_PANEL_WIDTH, 64, MIND_PANEL_WIDTH, bottom - 64};
    self->order.tick = mind_panel_draw(&self->mind_scroll, screen, room, title, health, lines);
    mind_release(&lines);
}

static void draw_panels(inspector* self, stage* on) {
    transition marks[MOST_MARKS];
    const timeline* past = &self->past;
    int count = self->chosen.generation ? history_find(&past->history, self->chosen, past->seen, marks, MOST_MARKS) : 0;
    overlays_draw(&self->overlays, on, past->subject.scene, self->chosen);
    if (wits_world_kind_of(past->world, self->chosen) >= 0) {
        draw_mind(self, on);
    }
    int clicked_tick = self->order.tick;
    self->order = time_bar_draw(&self->bar, on, past, &self->overlays, marks, count);
    self->order.tick = MAX(self->order.tick, clicked_tick);
}

static void draw_remark(const inspector* self, stage* on) {
    const char* text = self->remark                      ? self->remark
                       : on->is_paused && !self->is_open ? "Paused: P goes on, and I inspects"
                                                         : NULL;
    type style = {16, INK, ALIGN_CENTRE, .is_bold = true};
    point at = {on->ui.size.x / 2 - 20, on->ui.size.y - TIME_BAR_HEIGHT - 26};
    if (text) {
        float width = fminf(ui_text_width(&on->ui, style, text), 490) + 32;
        ui_box(&on->ui, (rect){at.x - width / 2, at.y - 17, width, 34}, 17, CREAM);
        ui_text_within(&on->ui, at, 490, style, "%s", text);
    }
}

static void choose_by_click(inspector* self, stage* on) {
    wits_agent_id agent = agent_under_pointer(on, self->past.world);
    if (agent.generation) {
        bool is_again = agent.index == self->chosen.index && agent.generation == self->chosen.generation;
        choose(self, on, is_again ? (wits_agent_id){0} : agent);
    }
    on->ui.input.was_clicked = !agent.generation && !on->is_paused;
}

void inspector_draw(inspector* self, stage* on) {
    ui* screen = &on->ui;
    bool was_clicked = screen->input.was_clicked;
    screen->input.wheel = self->wheel;
    screen->input.drag = self->has_drag ? self->drag : (point){0, 0};
    if (self->is_open) {
        draw_panels(self, on);
    }
    if (offer_inspector(on, &self->is_open) && !self->is_open) {
        self->bar.slowness = 0;
    }
    draw_remark(self, on);
    self->overrules_findings = notices_draw(&self->edits, screen);
    self->has_pointer = screen->has_pointer;
    self->has_drag = (was_clicked ? screen->has_pointer : self->has_drag) && screen->input.is_down;
    if (self->is_open && screen->input.was_clicked) {
        choose_by_click(self, on);
    }
}
