// Draws the inspector's panels, and takes their input.
#include "inspector/mind_panel.h"
#include "inspector/notices.h"
#include "inspector/state.h"

static bool has_selection(const inspector* self) {
    return wits_world_kind_of(self->past.world, self->selected.agent) >= 0;
}

static bool has_page(const inspector* self, page which) {
    wits_instance_id id;
    return which == PAGE_CHART  ? wits_world_instance(self->past.world, self->selected.agent, &id) != NULL
           : which == PAGE_MIND ? has_selection(self)
                                : which != PAGE_NONE;
}

// An agent with no chart shows its mind instead.
static page shown_page(const inspector* self) {
    return has_page(self, self->page)                        ? self->page
           : self->page == PAGE_CHART && has_selection(self) ? PAGE_MIND
                                                             : PAGE_NONE;
}

panes inspector_panes(const inspector* self, const ui* screen) {
    return panes_of(screen->shape, screen->size, stage_corner(screen), shown_page(self) != PAGE_NONE);
}

point inspector_picture_shift(const inspector* self, const ui* screen) {
    rect room = inspector_panes(self, screen).picture;
    // An agent's names are over its head, so it is a little below the middle.
    point middle = {room.x + room.width / 2, room.y + 0.57f * room.height};
    return self->is_open && ui_is_small(screen) ? (point){middle.x - screen->size.x / 2, middle.y - screen->size.y / 2}
                                                : (point){0, 0};
}

static void draw_chart(inspector* self, stage* on, rect room) {
    static const char* const reaches[] = {"off", "for the agent", "for the kind"};
    wits_world* world = self->past.world;
    wits_agent_id agent = self->selected.agent;
    int kind = wits_world_kind_of(world, agent);
    chart_subject of = {
        .latest = history_find_move(&self->past.history, agent, self->past.now), true, self->breaks, agent, kind};
    of.instances = wits_world_instance(world, agent, &of.id);
    int state = of.instances ? chart_panel_draw(&self->chart, on, room, &of) : -1;
    if (state >= 0) {
        const char* name = wits_chart_name(wits_world_kind_chart(world, kind), WITS_STATE, state);
        breaks_cycle(&self->breaks, agent, kind, name);
        stage_trace(on, "break at %s %s", name, reaches[breaks_reach(self->breaks, agent, kind, name)]);
    }
}

static void draw_mind(inspector* self, ui* screen, rect room) {
    wits_world* world = self->past.world;
    wits_agent_id agent = self->selected.agent;
    wits_instance_id id;
    const wits_instances* instances = wits_world_instance(world, agent, &id);
    mind_line* lines = NULL;
    mind_tell_body(&lines, world, agent);
    if (instances) {
        mind_tell_chart(&lines, instances, id);
        mind_tell_history(&lines, &self->past.history, agent, self->past.now);
    }
    SCOPED char* title = text_of("%s %u", wits_world_kind_name(world, wits_world_kind_of(world, agent)), agent.index);
    SCOPED char* health = text_of("health %g", wits_world_health(world, agent));
    int tick = mind_panel_draw(&self->mind_scroll, screen, room, title, health, lines);
    self->order.tick = tick >= 0 ? tick : self->order.tick;
    mind_release(&lines);
}

static void offer_files(inspector* self, stage* on, rect open, rect save) {
    if (ui_button(&on->ui, open, "Open recording", 0, BUTTON_PLAIN) && !stage_ask_for_file(".rec")) {
        free(self->remark);
        self->remark = text_of("Drop a .rec file on this window to open it");
    }
    self->order.writes |= ui_button(&on->ui, save, "Save recording", 'B', BUTTON_PLAIN);
}

// What the player should know of this moment, or NULL.
static const char* standing_in_words(const inspector* self, const ui* screen) {
    const timeline* past = &self->past;
    if (timeline_is_replaying(past)) {
        return wits_replay_is_cut_short(past->reel.replay) ? "A recording that was cut short" : "A recording";
    }
    return past->now < timeline_last(past) ? "In the past: it plays as before, until you take over"
           : has_selection(self)           ? NULL
           : ui_is_small(screen)           ? "Tap an agent to look into it"
                                           : "Click an agent to look into it";
}

static void draw_all_panels(inspector* self, stage* on, const panes* at) {
    ui* screen = &on->ui;
    rect row = {at->time_bar.x + 10, at->time_bar.y + 49, 560, 27};
    float right = at->time_bar.x + at->time_bar.width - 12;
    for (int i = 0; i < OVERLAYS; i++) {
        overlays_offer(&self->overlays, on, cell_of(row, i, OVERLAYS), (overlay)i);
    }
    offer_files(self, on, (rect){right - 270, row.y, 124, row.height}, (rect){right - 140, row.y, 140, row.height});
    overlays_draw_legend(&self->overlays, screen, at->legend);
    if (has_selection(self)) {
        draw_chart(self, on, at->chart);
        draw_mind(self, screen, at->mind);
    }
    const char* standing = standing_in_words(self, screen);
    if (standing) {
        point start = {row.x + row.width + 16, row.y + 14};
        ui_text_within(screen, start, right - 280 - start.x, (type){.size = 13, MIST}, "%s", standing);
    }
}

static void draw_overlays_page(inspector* self, stage* on, rect area) {
    ui_solid_panel(&on->ui, area);
    for (int i = 0; i < OVERLAYS; i++) {
        rect row = {area.x + 5, area.y + (i < 4 ? 6.0f : 52.0f), area.width - 10, LEAST_TARGET};
        overlays_offer(&self->overlays, on, cell_of(row, i % 4, 4), (overlay)i);
    }
    overlays_draw_legend(&self->overlays, &on->ui, (rect){area.x, area.y + 98, area.width, 0});
    ui_take_click(&on->ui, area);
}

static void draw_files_page(inspector* self, stage* on, rect area) {
    rect row = {area.x + 12, area.y + 12, area.width - 24, 44};
    ui_solid_panel(&on->ui, area);
    offer_files(self, on, row, (rect){row.x, row.y + 54, row.width, row.height});
    ui_paragraph(&on->ui, (point){row.x, row.y + 122}, row.width, (type){.size = 13, MIST},
                 "A recording holds the play up to now, and plays it again anywhere.");
    ui_take_click(&on->ui, area);
}

// A tap on the tab of the page that shows puts the page away.
static void draw_one_page(inspector* self, stage* on, const panes* at) {
    static const char* const names[PAGE_NONE] = {"Chart", "Agent", "Layers", "Files"};
    page shown = shown_page(self);
    for (page each = PAGE_CHART; each < PAGE_NONE; each++) {
        button_look look = each == shown ? BUTTON_MAIN : has_page(self, each) ? BUTTON_PLAIN : BUTTON_DISABLED;
        if (ui_button(&on->ui, cell_of(at->tabs, (int)each, PAGE_NONE), names[each], 0, look)) {
            self->page = each == shown ? PAGE_NONE : each;
        }
    }
    switch (shown) {
    case PAGE_CHART: draw_chart(self, on, at->chart); break;
    case PAGE_MIND: draw_mind(self, &on->ui, at->mind); break;
    case PAGE_OVERLAYS: draw_overlays_page(self, on, at->page); break;
    case PAGE_FILES: draw_files_page(self, on, at->page); break;
    case PAGE_NONE: break;
    }
    // A small window on a desktop has keys, which work whatever page shows.
    self->order.writes |= ui_take_key(&on->ui, 'B');
    for (int i = 0; i < OVERLAYS; i++) {
        self->overlays.is_shown[i] ^= ui_take_key(&on->ui, '1' + i);
    }
}

static void draw_remark(ui* screen, rect area, const char* text) {
    ui_banner(screen, area, false, (type){ui_is_small(screen) ? 12 : 15, INK, .is_bold = true}, CREAM, text);
}

static void draw_open(inspector* self, stage* on) {
    ui* screen = &on->ui;
    panes at = inspector_panes(self, screen);
    ui_solid_panel(screen, at.time_bar);
    self->order = time_bar_draw(&self->bar, on, at.time_bar, &self->past, self->selected.agent);
    (ui_is_small(screen) ? draw_one_page : draw_all_panels)(self, on, &at);
    ui_take_click(screen, at.time_bar);
    const char* text = self->remark                        ? self->remark
                       : self->past.reel.difference.status ? self->past.reel.difference.message
                       : ui_is_small(screen)               ? standing_in_words(self, screen)
                                                           : NULL;
    if (text) {
        draw_remark(screen, at.remark, text);
    }
}

// Below a game's status, and above its card.
static void draw_pause(ui* screen) {
    rect corner = stage_corner(screen);
    rect area = {0, screen->shape == SCREEN_UPRIGHT ? 222 : corner.height + 4, screen->size.x, 0};
    if (screen->shape == SCREEN_SIDEWAYS) {
        area = (rect){corner.x, area.y, corner.width, 0};
    }
    draw_remark(screen, area, ui_is_small(screen) ? "Paused" : "Paused: P goes on, and I inspects");
}

// A click that misses every agent goes to the game only if that would drop no future.
static void select_by_tap(inspector* self, stage* on) {
    ui_input* input = &on->ui.input;
    if (self->was_clicked) {
        self->pressed = on->ui.has_pointer ? (wits_agent_id){0} : agent_under_pointer(on, self->past.world);
    }
    if (input->was_tapped && !on->ui.has_pointer && self->pressed.generation) {
        self->selected = selection_toggled(self->selected, self->pressed);
    }
    bool is_in_present = self->past.now == timeline_last(&self->past) || self->past.is_taken_over;
    input->was_clicked &= !self->pressed.generation && is_in_present;
}

static void follow_selection(inspector* self, const stage* on) {
    if (!selection_is(self->selected, self->shown)) {
        self->shown = self->selected.agent;
        self->mind_scroll = 0;
        chart_panel_release(&self->chart);
        stage_trace(on, self->shown.generation ? "chose %d" : "chose none", (int)self->shown.index);
    }
}

void inspector_draw_overlays(inspector* self, stage* on) {
    if (self->is_open) {
        overlays_draw(&self->overlays, on, self->past.subject.scene, self->selected.agent);
    }
}

void inspector_draw_panels(inspector* self, stage* on) {
    ui* screen = &on->ui;
    follow_selection(self, on);
    screen->input.wheel = self->wheel;
    screen->input.drag = self->has_drag ? self->drag : (point){0, 0};
    if (self->is_open) {
        draw_open(self, on);
    } else if (on->is_paused) {
        draw_pause(screen);
    }
    if (offer_inspector(on, &self->is_open) && !self->is_open) {
        self->bar.slowness = 0;
    }
    self->overrules_findings = notices_draw(&self->edits, screen);
    self->has_pointer = screen->has_pointer;
    self->has_drag = (self->was_clicked ? screen->has_pointer : self->has_drag) && screen->input.is_down;
    if (self->is_open) {
        select_by_tap(self, on);
    }
}
