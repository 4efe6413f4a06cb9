#include "inspector/chart_panel.h"

#define MARGIN 12.0f
#define CLOSING 5.0f // Below the last row of a frame.
#define IDLE_ARROW 0x7f8db0ffU

// The panel's measures, in this frame.
typedef struct chart_layout {
    ui* screen;
    const layout* laid;
    const chart_subject* of;
    const wits_chart* chart;
    rect view;
    float top, pitch; // Of the rows.
    float right;      // Of the outermost frames.
    float lane_width;
} chart_layout;

void chart_panel_release(chart_panel* self) {
    layout_release(&self->layout);
    *self = (chart_panel){0};
}

static float top_of_row(const chart_layout* self, int state) {
    return self->top + self->pitch * (float)state + CLOSING * (float)self->laid->states[state].closings;
}

static rect row_of(const chart_layout* self, int state) {
    float depth = (float)MIN(self->laid->states[state].depth, 8);
    float left = self->view.x + MARGIN + 9 * depth;
    return (rect){left, top_of_row(self, state), self->right - 4 * depth - left, self->pitch - 4};
}

static rect frame_of(const chart_layout* self, int state) {
    const laid_state* own = &self->laid->states[state];
    rect frame = row_of(self, state);
    if (own->end > state + 1) {
        int within = self->laid->states[own->end - 1].depth - own->depth;
        frame.height += top_of_row(self, own->end - 1) - frame.y + CLOSING * (float)within;
    }
    return frame;
}

static bool is_active(const chart_layout* self, int state) {
    return wits_instances_is_in(self->of->instances, self->of->id, state);
}

static void draw_state(const chart_layout* self, int state) {
    static const char* const marks[] = {"", "", "∥ ", "◉ ", "◆ ", "H ", "H* "};
    rect frame = frame_of(self, state);
    rect row = row_of(self, state);
    bool is_leaf = self->laid->states[state].end == state + 1;
    bool is_lit = is_active(self, state);
    colour face = is_leaf ? (is_lit ? GOLD : 0x46537affU) : blended(INK, is_lit ? GOLD : MIST, is_lit ? 0.13f : 0.06f);
    ui_box(self->screen, frame, 7, is_lit ? GOLD : 0x5a6890ffU);
    ui_box(self->screen, (rect){frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2}, 6, face);
    const char* name = wits_chart_name(self->chart, WITS_STATE, state);
    const char* slash = strrchr(name, '/');
    break_reach reach = breaks_reach(self->of->breaks, self->of->agent, self->of->kind, name);
    type style = {14, is_lit ? (is_leaf ? INK : GOLD) : CREAM, .is_bold = is_lit};
    ui_text_within(self->screen, (point){row.x + 8, row.y + row.height / 2}, row.width - (reach ? 52.0f : 12.0f), style,
                   "%s%s", marks[wits_chart_state_kind(self->chart, state)], slash && slash[1] ? slash + 1 : name);
    if (reach) {
        float width = reach == BREAK_KIND ? 34 : 14;
        ui_box(self->screen, (rect){row.x + row.width - width - 5, row.y + row.height / 2 - 7, width, 14}, 7, RED);
        ui_text(self->screen, (point){row.x + row.width - 22, row.y + row.height / 2},
                (type){12, WHITE, ALIGN_CENTRE, .is_bold = true}, reach == BREAK_KIND ? "any" : "");
    }
}

// It leaves its source low on the row, and comes to its target high on it.
static void draw_arrow(const chart_layout* self, laid_arrow arrow, float width, colour paint) {
    rect from = row_of(self, arrow.from);
    rect to = row_of(self, arrow.to);
    float lane = self->right + 14 + self->lane_width * (float)self->laid->states[arrow.to].lane;
    point start = {from.x + from.width, from.y + from.height * 0.75f};
    point end = {to.x + to.width, to.y + to.height * 0.28f};
    ui_box(self->screen, (rect){start.x, start.y - width / 2, lane - start.x, width}, 0, paint);
    ui_box(self->screen, (rect){lane - width / 2, fminf(start.y, end.y), width, fabsf(end.y - start.y)}, 0, paint);
    ui_box(self->screen, (rect){end.x + 6, end.y - width / 2, lane - end.x - 6 + width / 2, width}, 0, paint);
    ui_box(self->screen, (rect){lane - 2.5f, start.y - 2.5f, 5, 5}, 2.5f, paint);
    ui_triangle(self->screen, end, (point){end.x + 8, end.y - 4}, (point){end.x + 8, end.y + 4}, paint);
}

static bool is_latest(const chart_layout* self, laid_arrow arrow) {
    const transition* latest = self->of->latest;
    return latest && latest->to && strcmp(latest->from, wits_chart_name(self->chart, WITS_STATE, arrow.from)) == 0 &&
           strcmp(latest->to, wits_chart_name(self->chart, WITS_STATE, arrow.to)) == 0;
}

static bool is_in_view(const chart_layout* self, int first, int last) {
    return top_of_row(self, first) < self->view.y + self->view.height && top_of_row(self, last + 1) > self->view.y;
}

// Those that matter more are drawn later, over the others in their lane.
static void draw_arrows(const chart_layout* self, int pointed) {
    static const colour paints[] = {IDLE_ARROW, GOLD, TEAL, WHITE};
    for (int rank = 0; rank < COUNT_OF(paints); rank++) {
        for (int i = 0; i < LENGTH_OF(self->laid->arrows); i++) {
            laid_arrow arrow = self->laid->arrows[i];
            if (is_in_view(self, MIN(arrow.from, arrow.to), MAX(arrow.from, arrow.to)) &&
                rank == (arrow.from == pointed    ? 3
                         : is_latest(self, arrow) ? 2
                                                  : is_active(self, arrow.from))) {
                draw_arrow(self, arrow, rank ? 2 : 1.2f, paints[rank]);
            }
        }
    }
}

static void scroll_rows(chart_panel* self, chart_layout* page, float height) {
    int leaf = wits_instances_state(page->of->instances, page->of->id);
    if (leaf >= 0 && leaf + 1 != self->shown_leaf) {
        float y = top_of_row(page, leaf) - page->top;
        self->scroll = clamped(self->scroll, y + 2 * page->pitch - page->view.height, y - page->pitch);
        self->shown_leaf = leaf + 1;
    }
    ui_scroll(page->screen, page->view, height, &self->scroll);
    page->top -= self->scroll;
}

// Returns the one that the pointer is over, or -1.
static int draw_states(const chart_layout* self) {
    int pointed = -1;
    for (int state = 0; state < self->laid->count; state++) {
        if (is_in_view(self, state, self->laid->states[state].end - 1)) {
            draw_state(self, state);
            if (self->of->takes_breaks) {
                ui_note_target(self->screen, row_of(self, state), wits_chart_name(self->chart, WITS_STATE, state));
            }
            pointed =
                ui_is_over(self->screen, row_of(self, state)) && ui_is_over(self->screen, self->view) ? state : pointed;
        }
    }
    return pointed;
}

int chart_panel_draw(chart_panel* self, stage* on, rect room, const chart_subject* of) {
    ui* screen = &on->ui;
    const wits_chart* chart = wits_instances_chart(of->instances);
    self->layout = self->layout.states ? self->layout : layout_of(chart);
    const layout* laid = &self->layout;
    bool is_small = ui_is_small(screen);
    float head = is_small ? 32 : 44;
    float foot = !of->takes_breaks ? 8.0f : is_small ? 24.0f : 30.0f;
    float spare = room.height - head - foot - CLOSING * (float)laid->states[laid->count].closings;
    float lanes = fminf(12 * (float)laid->lane_count, is_small ? 0.25f * room.width : 110);
    chart_layout page = {screen,
                         laid,
                         of,
                         chart,
                         {room.x, room.y + head, room.width, 0},
                         room.y + head,
                         is_small && of->takes_breaks ? LEAST_TARGET + 4
                                                      : floorf(clamped(spare / (float)laid->count, 24, 36)),
                         room.x + room.width - MARGIN - 10 - lanes,
                         lanes / (float)MAX(laid->lane_count, 1)};
    float height = top_of_row(&page, laid->count) - page.top;
    page.view.height = fminf(height, room.height - head - foot);
    rect whole = {room.x, room.y, room.width, head + page.view.height + foot};
    ui_solid_panel(screen, whole);
    ui_text_within(screen, (point){room.x + 14, room.y + head / 2 + 1}, room.width - 28,
                   (type){is_small ? 15 : 17, CREAM, .is_bold = true}, "Chart: %s", wits_chart_title(chart));
    if (of->takes_breaks) {
        ui_text(screen, (point){room.x + 14, whole.y + whole.height - foot / 2 - 1}, (type){.size = 12, MIST},
                "%s a state to pause when it is entered", is_small ? "Tap" : "Click");
    }
    scroll_rows(self, &page, height);
    ui_clip(screen, &page.view);
    int pointed = draw_states(&page);
    draw_arrows(&page, pointed);
    ui_clip(screen, NULL);
    return ui_take_tap(screen, whole) ? pointed : -1;
}
