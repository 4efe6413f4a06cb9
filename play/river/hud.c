#include "river/hud.h"

#include "river/graph_panel.h"

#define MARGIN 16.0f
#define DOCK_HEIGHT 132.0f
#define BUTTONS_WIDTH 400.0f

static const char* const refusals[] = {
    [RIVER_BOAT_IS_AWAY] = "The boat is at the other bank.",
    [RIVER_BOAT_IS_FULL] = "The boat is full. Click someone in it to land them.",
    [RIVER_BOAT_IS_EMPTY] = "The boat needs someone to row it.",
    [RIVER_CREW_IS_REFUSED] = "The rules do not let that crew cross together.",
    [RIVER_NO_WAY] = "No crossings can win from here.",
};

void river_hud_answer(river_hud* self, stage* on, river_answer answer) {
    *self = (river_hud){answer, refusals[answer] ? 3 : 0};
    if (refusals[answer]) {
        sound_play(on->sound, SOUND_WRONG, 1);
    }
}

static button_look look_if(bool is_enabled, button_look look) {
    return is_enabled ? look : BUTTON_DISABLED;
}

static void draw_countdown(const river* model, ui* over) {
    rect area = {over->size.x / 2 - 120, 12, 240, 56};
    int seconds = (int)((model->time_left + WITS_SECOND - 1) / WITS_SECOND);
    float share = (float)model->time_left / (float)model->time_allowed;
    bool is_late = seconds <= 15;
    ui_panel(over, area);
    ui_text(over, (point){area.x + 16, area.y + 23}, (type){26, is_late ? RED : CREAM, .is_bold = true}, "%d:%02d",
            seconds / 60, seconds % 60);
    ui_text(over, (point){area.x + area.width - 16, area.y + 24}, (type){16, MIST, .align = ALIGN_RIGHT},
            "%d crossing%s", LENGTH_OF(model->history), LENGTH_OF(model->history) == 1 ? "" : "s");
    rect bar = {area.x + 16, area.y + 43, area.width - 32, 4};
    ui_box(over, bar, 2, faded(MIST, 0.25f));
    bar.width *= share;
    ui_box(over, bar, 2, is_late ? RED : GOLD);
}

static void draw_party(const river* model, ui* over, river_order* order) {
    static const char* const names[] = {"Priests", "Devils", "Seats"};
    ui_panel(over, (rect){MARGIN, 12, 348, 64});
    for (int i = 0; i < COUNT_OF(names); i++) {
        float middle = MARGIN + 60 + 114 * (float)i;
        party wanted = model->rules.party;
        int* number = (int*[]){&wanted.priests, &wanted.devils, &wanted.seats}[i];
        int present = *number;
        ui_text(over, (point){middle, 27}, (type){14, MIST, .align = ALIGN_CENTRE}, "%s", names[i]);
        ui_text(over, (point){middle, 53}, (type){20, CREAM, ALIGN_CENTRE, .is_bold = true}, "%d", present);
        for (int step = -1; step <= 1; step += 2) {
            *number = present + step;
            rect area = {middle - 15 + 30 * (float)step, 39, 30, 28};
            if (ui_button(over, area, step < 0 ? "−" : "+", 0, look_if(river_party_fits(wanted), BUTTON_PLAIN))) {
                *order = (river_order){WISH_PARTY, .party = wanted};
            }
        }
    }
}

static void draw_buttons(const river* model, ui* over, rect area, river_order* order) {
    bool waits = model->phase == RIVER_WAITING;
    const struct {
        const char* label;
        int key;
        river_wish wish;
        button_look look;
    } buttons[] = {
        {"Next", 'N', WISH_NEXT, look_if(waits, BUTTON_MAIN)},
        {"Hint", 'H', WISH_HINT, look_if(waits, model->shows_hint ? BUTTON_MAIN : BUTTON_PLAIN)},
        {"Auto", 'A', WISH_AUTO, look_if(!river_is_over(model), model->is_auto ? BUTTON_MAIN : BUTTON_PLAIN)},
        {"Cross", 'C', WISH_CROSS, look_if(waits, BUTTON_PLAIN)},
        {"Undo", 'U', WISH_UNDO, look_if(river_can_undo(model), BUTTON_PLAIN)},
        {"Restart", 'R', WISH_RESTART, BUTTON_PLAIN},
    };
    ui_panel(over, area);
    float width = (area.width - 40) / 3, height = (area.height - 32) / 2;
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        int row = i / 3, column = i % 3;
        rect place = {area.x + 12 + (width + 8) * (float)column, area.y + 12 + (height + 8) * (float)row, width,
                      height};
        if (ui_button(over, place, buttons[i].label, buttons[i].key, buttons[i].look)) {
            order->wish = buttons[i].wish;
        }
    }
}

static void draw_banner(ui* over, const char* text, colour paint) {
    type style = {17, paint, .align = ALIGN_CENTRE};
    point middle = {over->size.x / 2, over->size.y - DOCK_HEIGHT - MARGIN - 26};
    float width = ui_text_width(over, style, text) + 36;
    ui_box(over, (rect){middle.x - width / 2, middle.y - 17, width, 34}, 17, PANEL);
    ui_text(over, middle, style, "%s", text);
}

static void draw_hint(const river* model, ui* over) {
    crew best;
    bool is_chosen[MOST_TRAVELLERS];
    if (!river_best_crew(model, &best, is_chosen)) {
        return;
    }
    SCOPED char* priests = text_of("%d priest%s ", best.priests, best.priests > 1 ? "s" : "");
    SCOPED char* devils = text_of("%d devil%s ", best.devils, best.devils > 1 ? "s" : "");
    SCOPED char* text =
        text_of("Send %s%s%s%s.", best.priests ? priests : "", best.priests && best.devils ? "and " : "",
                best.devils ? devils : "", river_boat_is_right(model) ? "across" : "back");
    draw_banner(over, text, GOLD);
}

static void draw_advice(const river_hud* self, const river* model, ui* over) {
    if (model->rules.fewest_crossings < 0 && self->refusal_seconds <= 0) {
        draw_banner(over, "This party is impossible: no crossings bring everyone over. Try other numbers.", ORANGE);
    } else if (river_is_over(model)) {
        return;
    } else if (self->refusal_seconds > 0) {
        draw_banner(over, refusals[self->refusal], ORANGE);
    } else if (model->shows_hint) {
        draw_hint(model, over);
    } else if (!model->has_begun) {
        draw_banner(over, "Bring everyone across, and never let devils outnumber priests. Click a figure to board.",
                    CREAM);
    } else if (LENGTH_OF(model->history) == 0 && model->phase == RIVER_WAITING) {
        draw_banner(over, "Click the boat to cross, or a figure to board or land.", CREAM);
    }
}

static char* ending_reason(const river* model) {
    int crossings = LENGTH_OF(model->history), fewest = model->rules.fewest_crossings;
    if (model->phase != RIVER_WON) {
        return text_of(model->phase == RIVER_OUT_OF_TIME ? "The countdown ran out."
                                                         : "The devils outnumbered the priests.");
    }
    if (crossings == fewest) {
        return text_of("%d crossing%s: it cannot be done in fewer.", crossings, crossings == 1 ? "" : "s");
    }
    return text_of("%d crossings. It can be done in %d.", crossings, fewest);
}

static void draw_ending(const river* model, float seconds, ui* over, river_order* order) {
    bool has_won = model->phase == RIVER_WON;
    float middle = over->size.x / 2, top = 96 + 24 * (1 - eased(seconds * 3));
    SCOPED char* reason = ending_reason(model);
    ui_panel(over, (rect){middle - 220, top, 440, 184});
    ui_text(over, (point){middle, top + 44}, (type){42, has_won ? GOLD : RED, ALIGN_CENTRE, .is_bold = true}, "%s",
            has_won ? "You win!" : "You lose");
    ui_text(over, (point){middle, top + 90}, (type){18, CREAM, .align = ALIGN_CENTRE}, "%s", reason);
    if (ui_button(over, (rect){middle - 186, top + 120, 180, 44}, "Play again", 'R', BUTTON_MAIN) ||
        ui_take_key(over, KEY_ENTER)) {
        order->wish = WISH_RESTART;
    }
    if (ui_button(over, (rect){middle + 6, top + 120, 180, 44}, "Undo", 'U',
                  look_if(river_can_undo(model), BUTTON_PLAIN))) {
        order->wish = WISH_UNDO;
    }
}

river_order river_hud_draw(river_hud* self, const river* model, const river_view* view, stage* on) {
    ui* over = &on->ui;
    river_order order = {.wish = ui_take_key(over, ' ') ? WISH_CROSS : WISH_NOTHING};
    float top = over->size.y - DOCK_HEIGHT - MARGIN, right = over->size.x - BUTTONS_WIDTH - MARGIN;
    self->refusal_seconds -= on->seconds;
    draw_countdown(model, over);
    draw_party(model, over, &order);
    river_graph_draw(model, over, (rect){MARGIN, top, right - MARGIN - 12, DOCK_HEIGHT});
    draw_buttons(model, over, (rect){right, top, BUTTONS_WIDTH, DOCK_HEIGHT}, &order);
    draw_advice(self, model, over);
    if (river_is_over(model) && model->has_begun) {
        draw_ending(model, view->phase_seconds, over, &order);
    }
    return order;
}
