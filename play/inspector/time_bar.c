#include "inspector/time_bar.h"

#define SLOWEST 3
#define BUTTON_GAP 3.0f

enum {
    MOST_MARKS = 200
};

typedef struct button_row {
    ui* screen;
    rect left;
    float shares; // Of the width that is left, with a gap after each button.
} button_row;

static bool next_button(button_row* row, float share, const char* label, int key, button_look look) {
    rect area = row->left;
    float pitch = (area.width + BUTTON_GAP) * share / row->shares;
    area.width = pitch - BUTTON_GAP;
    row->left.x += pitch;
    row->left.width -= pitch;
    row->shares -= share;
    return ui_button(row->screen, area, label, key, look);
}

// It goes on while its key is held.
static bool next_seek_button(button_row* row, float share, const char* label, int key, bool is_live) {
    return next_button(row, share, label, key, is_live ? BUTTON_PLAIN : BUTTON_DISABLED) ||
           (is_live && ui_take_repeat(row->screen, key));
}

// The track stands for at least the least that is kept, so that it does not stretch while a game is young.
static int draw_track(time_bar* self, ui* screen, rect track, const timeline* past, wits_agent_id marked) {
    transition marks[MOST_MARKS];
    int count = marked.generation ? history_find(&past->history, marked, past->seen, marks, MOST_MARKS) : 0;
    wits_time start = timeline_time_of(past, past->first);
    wits_time kept = timeline_time_of(past, timeline_last(past)) - start;
    float scale = track.width / (float)MAX(kept, LEAST_KEPT_TIME / 3);
    float now = (float)(wits_world_time(past->world) - start) * scale;
    float middle = track.y + track.height / 2;
    ui_box(screen, (rect){track.x, middle - 4, track.width, 8}, 4, faded(WHITE, 0.1f));
    ui_box(screen, (rect){track.x, middle - 4, (float)kept * scale, 8}, 4, faded(MIST, 0.55f));
    ui_box(screen, (rect){track.x, middle - 4, now, 8}, 4, GOLD);
    for (const transition* mark = marks; mark < marks + count && mark->time >= start; mark++) {
        ui_box(screen, (rect){track.x + (float)(mark->time - start) * scale - 1, middle - 10, 2, 20}, 1, TEAL);
    }
    ui_box(screen, (rect){track.x + now - 8, middle - 8, 16, 16}, 8, CREAM);
    rect target = {track.x - 10, track.y, track.width + 20, track.height};
    ui_note_target(screen, target, "timeline");
    bool is_taken = ui_take_click(screen, target);
    bool moves = is_taken || (self->is_scrubbing && screen->input.drag.x != 0);
    self->is_scrubbing = (self->is_scrubbing || is_taken) && screen->input.is_down;
    return moves ? timeline_tick_at(past, start + (wits_time)((screen->input.pointer.x - track.x) / scale)) : -1;
}

static time_order draw_transport(time_bar* self, stage* on, rect area, const timeline* past) {
    static const char* const speeds[SLOWEST + 1] = {"1×", "½×", "¼×", "⅛×"};
    button_row row = {&on->ui, area, 100};
    wits_time now = wits_world_time(past->world);
    time_order order = {.tick = -1};
    if (next_seek_button(&row, 16, "−1 s", '[', past->now > past->first)) {
        order.tick = timeline_tick_at(past, now - WITS_SECOND);
    }
    if (next_seek_button(&row, 16.5f, "Back", ',', past->now > past->first)) {
        order.tick = past->now - 1;
    }
    if (next_button(&row, 20, on->is_paused ? "Play" : "Pause", 'P', BUTTON_MAIN)) {
        on->is_paused = !on->is_paused;
        stage_trace(on, on->is_paused ? "paused" : "resumed");
    }
    order.steps = next_seek_button(&row, 16, "Step", '.', true);
    if (next_seek_button(&row, 16, "+1 s", ']', past->now < timeline_last(past))) {
        order.tick = timeline_tick_at(past, now + WITS_SECOND);
    }
    if (next_button(&row, 15.5f, speeds[self->slowness], 'T', self->slowness ? BUTTON_MAIN : BUTTON_PLAIN)) {
        self->slowness = (self->slowness + 1) % (SLOWEST + 1);
        stage_trace(on, "speed 1/%d", 1 << self->slowness);
    }
    return order;
}

time_order time_bar_draw(time_bar* self, stage* on, rect area, const timeline* past, wits_agent_id marked) {
    ui* screen = &on->ui;
    float right = area.x + area.width - 12;
    double seconds = wits_time_to_seconds(wits_world_time(past->world));
    rect buttons = {area.x + 10, area.y + 8, 420, 32};
    rect track = {area.x + 452, buttons.y, area.width - 634, buttons.height};
    if (ui_is_small(screen)) {
        buttons = (rect){area.x + 5, area.y + 48, area.width - 10, LEAST_TARGET};
        track = (rect){area.x + 16, area.y + 4, area.width - 112, LEAST_TARGET};
        ui_text(screen, (point){right, area.y + 17}, (type){12, CREAM, .align = ALIGN_RIGHT}, "%.2f s", seconds);
        ui_text(screen, (point){right, area.y + 32}, (type){12, MIST, .align = ALIGN_RIGHT}, "tick %d", past->now);
    } else {
        ui_text(screen, (point){right, area.y + 24}, (type){14, CREAM, .align = ALIGN_RIGHT}, "%.2f s   tick %d",
                seconds, past->now);
    }
    time_order order = draw_transport(self, on, buttons, past);
    int scrubbed = draw_track(self, screen, track, past, marked);
    order.tick = scrubbed >= 0 ? scrubbed : order.tick;
    return order;
}
