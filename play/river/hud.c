#include "river/hud.h"

#include "river/buttons.h"
#include "river/graph_panel.h"
#include "river/layout.h"
#include "river/model_refusal.h"

void river_hud_complain(river_hud* self, stage* on, char* text) {
    free(self->complaint);
    self->complaint = text;
    if (text) {
        self->complaint_seconds = 2 + (float)strlen(text) / 20;
        sound_play(on->sound, SOUND_WRONG, 1);
        stage_trace(on, "refused: %s", text);
    }
}

static char* answer_in_words(const river* model, const ui* over, river_answer answer) {
    switch (answer) {
    case RIVER_BOAT_IS_AWAY: return text_of("The boat is at the other bank.");
    case RIVER_BOAT_IS_FULL: return text_of("The boat is full. %s someone in it to land them.", ui_verb(over));
    case RIVER_BOAT_IS_EMPTY: return text_of("The boat needs someone to row it.");
    case RIVER_CREW_IS_REFUSED: return river_refusal(&model->rules, &model->now.state, river_crew(model));
    case RIVER_NO_WAY: return text_of("No crossings can win from here.");
    default: return NULL;
    }
}

void river_hud_answer(river_hud* self, const river* model, stage* on, river_answer answer) {
    river_hud_complain(self, on, answer_in_words(model, &on->ui, answer));
}

static void draw_countdown(const river* model, ui* over, rect area) {
    int seconds = (int)((model->time_left + WITS_SECOND - 1) / WITS_SECOND);
    colour alarm = seconds <= 15 ? RED : 0;
    bool is_small = ui_is_small(over);
    float middle = area.x + area.width / 2;
    ui_panel(over, area);
    ui_text(over, is_small ? (point){middle, area.y + 14} : (point){area.x + 16, area.y + 23},
            (type){is_small ? 18 : 26, alarm ? alarm : CREAM, is_small ? ALIGN_CENTRE : ALIGN_LEFT, .is_bold = true},
            "%d:%02d", seconds / 60, seconds % 60);
    ui_text(over, is_small ? (point){middle, area.y + 31} : (point){area.x + area.width - 16, area.y + 24},
            (type){is_small ? 12 : 16, MIST, .align = is_small ? ALIGN_CENTRE : ALIGN_RIGHT}, "%d crossing%s",
            LENGTH_OF(model->history), LENGTH_OF(model->history) == 1 ? "" : "s");
    rect bar = {area.x + 16, area.y + (is_small ? 41.0f : 43.0f), area.width - 32, is_small ? 2 : 4};
    ui_box(over, bar, 2, faded(MIST, 0.25f));
    bar.width *= (float)model->time_left / (float)model->time_allowed;
    ui_box(over, bar, 2, alarm ? alarm : GOLD);
}

// NULL if there is none.
static char* advice_for(const river_hud* self, const river* model, const ui* over, colour* paint) {
    crew best;
    bool is_chosen[MOST_TRAVELLERS];
    *paint = ORANGE;
    if (self->complaint && self->complaint_seconds > 0) {
        return text_of("%s", self->complaint);
    }
    if (model->rules.fewest_crossings < 0) {
        return text_of("This party is impossible: no crossings bring everyone over. Try other numbers.");
    }
    if (model->shows_hint && river_best_crew(model, &best, is_chosen)) {
        SCOPED char* who = river_crew_in_words(best);
        *paint = GOLD;
        return text_of("Send %s %s.", who, river_boat_is_right(model) ? "across" : "back");
    }
    *paint = CREAM;
    if (model->phase != RIVER_WAITING || LENGTH_OF(model->history) > 0) {
        return NULL;
    }
    return text_of(model->has_begun
                       ? "%s the boat to cross, or a figure to board or land."
                       : "Bring everyone across, and never let devils outnumber priests. %s a figure to board.",
                   ui_verb(over));
}

static void draw_advice(const river_hud* self, const river* model, ui* over, rect area) {
    colour paint = 0;
    SCOPED char* text = advice_for(self, model, over, &paint);
    if (text) {
        rect within = {area.x + 4, area.y, area.width - 8, area.height - 5};
        ui_banner(over, within, true, (type){ui_is_small(over) ? 13 : 17, .colour = paint}, PANEL, text);
    }
}

static char* ending_reason(const river* model) {
    int crossings = LENGTH_OF(model->history), fewest = model->rules.fewest_crossings;
    if (model->phase != RIVER_WON) {
        bool is_outnumbered = river_is_outnumbered(model, false) || river_is_outnumbered(model, true);
        return text_of(model->phase == RIVER_OUT_OF_TIME ? "The countdown ran out."
                       : is_outnumbered                  ? "The devils outnumbered the priests."
                                                         : "By the rules, this position loses.");
    }
    if (crossings == fewest) {
        return text_of("%d crossing%s: it cannot be done in fewer.", crossings, crossings == 1 ? "" : "s");
    }
    return text_of("%d crossings. It can be done in %d.", crossings, fewest);
}

static void draw_ending(const river* model, float seconds, ui* over, rect valley, river_order* order) {
    bool has_won = model->phase == RIVER_WON;
    float scale = ui_is_small(over) ? 0.7f : 1;
    float middle = over->size.x / 2, height = 140 * scale + 44, rise = 1 - eased(seconds * 3);
    float top = over->shape == SCREEN_UPRIGHT ? valley.y + valley.height - height - 6 - 24 * rise
                                              : valley.y + (ui_is_small(over) ? 2 : 16 + 24 * rise);
    SCOPED char* reason = ending_reason(model);
    rect button = {middle - 186 * scale, top + 120 * scale, 180 * scale, 44};
    rect whole = {middle - 220 * scale, top, 440 * scale, height};
    ui_panel(over, whole);
    ui_text(over, (point){middle, top + 44 * scale},
            (type){42 * scale, has_won ? GOLD : RED, ALIGN_CENTRE, .is_bold = true}, "%s",
            has_won ? "You win!" : "You lose");
    ui_text(over, (point){middle, top + 90 * scale}, (type){18 * scale, CREAM, .align = ALIGN_CENTRE}, "%s", reason);
    if (ui_button(over, button, "Play again", 'R', BUTTON_MAIN) || ui_take_key(over, KEY_ENTER)) {
        order->command = COMMAND_RESTART;
    }
    button.x = middle + 6 * scale;
    if (ui_button(over, button, "Undo", 'U', river_can_undo(model) ? BUTTON_PLAIN : BUTTON_DISABLED)) {
        order->command = COMMAND_UNDO;
    }
}

static void draw_new_game(river_hud* self, const river* model, ui* over, river_order* order) {
    rect area = river_card_area(over, (point){352, 170});
    area.y = fmaxf(stage_corner(over).height, area.y - 40); // Advice goes under it.
    ui_solid_panel(over, area);
    ui_text(over, (point){area.x + area.width / 2, area.y + 22}, (type){18, CREAM, ALIGN_CENTRE, .is_bold = true},
            "A new game");
    river_party_draw(model, over, (rect){area.x + 2, area.y + 32, area.width - 4, 0}, order);
    rect button = {area.x + 10, area.y + 116, area.width / 2 - 14, 44};
    if (ui_button(over, button, "Restart", 0, BUTTON_MAIN)) {
        order->command = COMMAND_RESTART;
        self->card = CARD_NONE;
    }
    button.x += button.width + 8;
    self->card = ui_button(over, button, "Close", 0, BUTTON_PLAIN) ? CARD_NONE : self->card;
}

static void draw_card(river_hud* self, const river* model, ui* over, river_order* order) {
    rect whole = river_card_area(over, over->size);
    if (self->card == CARD_NEW_GAME) {
        draw_new_game(self, model, over, order);
        if (self->complaint || model->rules.fewest_crossings < 0) {
            draw_advice(self, model, over, whole);
        }
    } else {
        river_graph_draw_whole(model, over, whole);
        rect button = {whole.x + whole.width - 76, whole.y + 8, 68, LEAST_TARGET};
        self->card = ui_button(over, button, "Close", 0, BUTTON_PLAIN) ? CARD_NONE : self->card;
    }
    over->has_pointer = true;
}

river_order river_hud_draw(river_hud* self, const river* model, const river_view* view, stage* on) {
    ui* over = &on->ui;
    river_layout places = river_lay_out(over);
    river_order order = {.command = ui_take_key(over, ' ') ? COMMAND_CROSS : COMMAND_NOTHING};
    self->complaint_seconds -= on->seconds;
    draw_countdown(model, over, places.countdown);
    if (ui_is_small(over) && self->card) {
        draw_card(self, model, over, &order);
        return order;
    }
    river_graph_draw(model, over, places.graph);
    river_buttons_draw(model, over, places.buttons, &order);
    if (ui_is_small(over)) {
        if (!on->is_paused) {
            ui_note_target(over, places.graph, "The graph");
        }
        self->card = ui_take_tap(over, places.graph)     ? CARD_GRAPH
                     : order.command == COMMAND_NEW_GAME ? CARD_NEW_GAME
                                                         : CARD_NONE;
        order.command = ui_take_key(over, 'R') ? COMMAND_RESTART : order.command;
    } else {
        ui_panel(over, (rect){16, 12, 348, 64});
        river_party_draw(model, over, (rect){19, 12, 342, 64}, &order);
    }
    draw_advice(self, model, over, places.valley);
    if (river_is_over(model) && model->has_begun) {
        draw_ending(model, view->phase_seconds, over, places.valley, &order);
    }
    return order;
}
