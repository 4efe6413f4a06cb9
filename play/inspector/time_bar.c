#include "inspector/time_bar.h"

#define SLOWEST 3

static bool next_button(ui* screen, rect* place, float width, const char* label, int key, button_look look) {
    *place = (rect){place->x + place->width + 6, place->y, width, place->height};
    return ui_button(screen, *place, label, key, look);
}

// The track stands for at least the least that is kept, so that it does not stretch while a game is young.
static int draw_track(time_bar* self, ui* screen, rect track, const timeline* past, const transition* marks,
                      int count) {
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
    bool is_taken = ui_take_click(screen, (rect){track.x - 10, track.y, track.width + 20, track.height});
    bool moves = is_taken || (self->is_scrubbing && screen->input.drag.x != 0);
    self->is_scrubbing = (self->is_scrubbing || is_taken) && screen->input.is_down;
    return moves ? timeline_tick_at(past, start + (wits_time)((screen->input.pointer.x - track.x) / scale)) : -1;
}

static time_order draw_transport(time_bar* self, stage* on, rect* place, const timeline* past) {
    static const char* const speeds[SLOWEST + 1] = {"1×", "½×", "¼×", "⅛×"};
    ui* screen = &on->ui;
    wits_time now = wits_world_time(past->world);
    button_look back = past->now > past->first ? BUTTON_PLAIN : BUTTON_DISABLED;
    time_order order = {.tick = -1};
    order.tick =
        next_button(screen, place, 66, "−1 s", '[', back) ? timeline_tick_at(past, now - WITS_SECOND) : order.tick;
    order.tick = next_button(screen, place, 62, "Back", ',', back) ? past->now - 1 : order.tick;
    if (next_button(screen, place, 76, on->is_paused ? "Play" : "Pause", 'P', BUTTON_MAIN)) {
        on->is_paused = !on->is_paused;
        stage_trace(on, on->is_paused ? "paused" : "resumed");
    }
    order.steps = next_button(screen, place, 62, "Step", '.', BUTTON_PLAIN);
    if (next_button(screen, place, 66, "+1 s", ']', past->now < timeline_last(past) ? BUTTON_PLAIN : BUTTON_DISABLED)) {
        order.tick = timeline_tick_at(past, now + WITS_SECOND);
    }
    if (next_button(screen, place, 58, speeds[self->slowness], 'T', self->slowness ? BUTTON_MAIN : BUTTON_PLAIN)) {
        self->slowness = (self->slowness + 1) % (SLOWEST + 1);
        stage_trace(on, "speed 1/%d", 1 << self->slowness);
    }
    return order;
}

static char* standing_in_words(const timeline* past) {
    if (past->reel.difference.status) {
        return text_of("%s", past->reel.difference.message);
    }
    return text_of("%s", past->now == timeline_last(past) ? "Click an agent to look into it"
                                                          : "In the past: it plays as before, until you take over");
}

time_order time_bar_draw(time_bar* self, stage* on, const timeline* past, overlays* layers, const transition* marks,
                         int mark_count) {
    ui* screen = &on->ui;
    rect whole = {12, screen->size.y - TIME_BAR_HEIGHT, screen->size.x - 24, TIME_BAR_HEIGHT - 8};
    float right = whole.x + whole.width - 12;
    ui_solid_panel(screen, whole);
    rect place = {whole.x + 4, whole.y + 8, 0, 32};
    time_order order = draw_transport(self, on, &place, past);
    rect track = {place.x + place.width + 22, place.y, 0, place.height};
    track.width = right - 170 - track.x;
    int scrubbed = draw_track(self, screen, track, past, marks, mark_count);
    order.tick = scrubbed >= 0 ? scrubbed : order.tick;
    ui_text(screen, (point){right, place.y + 16}, (type){14, CREAM, .align = ALIGN_RIGHT}, "%.2f s   tick %d",
            wits_time_to_seconds(wits_world_time(past->world)), past->now);

    place = (rect){whole.x + 4, whole.y + 49, 0, 27};
    for (int i = 0; i < OVERLAYS; i++) {
        if (next_button(screen, &place, 76, overlay_names[i], '1' + i,
                        layers->is_shown[i] ? BUTTON_MAIN : BUTTON_PLAIN)) {
            layers->is_shown[i] = !layers->is_shown[i];
            stage_trace(on, "overlay %s %s", overlay_names[i], layers->is_shown[i] ? "on" : "off");
        }
    }
    SCOPED char* standing = standing_in_words(past);
    point at = {place.x + place.width + 16, place.y + 14};
    ui_text_within(screen, at, right - 150 - at.x, (type){.size = 13, past->reel.difference.status ? ORANGE : MIST},
                   "%s", standing);
    order.writes =
        ui_button(screen, (rect){right - 140, place.y, 140, place.height}, "Save recording", 'B', BUTTON_PLAIN);
    ui_take_click(screen, whole);
    return order;
}
