#include "ufo/hud.h"

#include "engine/painter.h"

#include <inttypes.h>

static const type caption = {14, MIST, .is_bold = true};

// A card is laid out at this size, and shrinks to fit a small screen.
static const point card_size = {460, 326};

typedef struct card {
    ui* over;
    point top; // Its middle.
    float scale;
} card;

static void draw_lives(ui* over, const ufo_model* model, point right, float size) {
    for (int i = 0; i < model->most_lives; i++) {
        type heart = {size, i < model->lives ? RED : faded(MIST, 0.25f), .align = ALIGN_RIGHT};
        ui_text(over, (point){right.x - (size + 2) * (float)(model->most_lives - 1 - i), right.y}, heart, "♥");
    }
}

// The score and the progress together, for a small screen.
static void draw_status(ui* over, const ufo_model* model) {
    rect corner = stage_corner(over);
    rect area =
        over->shape == SCREEN_UPRIGHT ? (rect){6, corner.height + 2, over->size.x - 12, 48} : (rect){6, 4, 292, 48};
    float left = area.x + 12, right = area.x + area.width - 12;
    SCOPED char* rounds = model->is_endless ? text_of("∞") : text_of("%d", model->rounds);
    ui_box(over, area, 12, PANEL);
    ui_text(over, (point){left, area.y + 16}, (type){22, WHITE, .is_bold = true}, "%d", model->score);
    draw_lives(over, model, (point){right, area.y + 15}, 18);
    ui_text(over, (point){left, area.y + 37}, (type){13, .colour = MIST}, "Round %d/%s  ·  Trial %d/%d", model->round,
            rounds, model->trial, model->trials);
    ui_text(over, (point){right, area.y + 37}, (type){13, GOLD, ALIGN_RIGHT, .is_bold = true}, "★ %d", model->best);
}

static void draw_score(ui* over, const ufo_model* model) {
    ui_box(over, (rect){16, 16, 290, 100}, 14, PANEL);
    ui_text(over, (point){34, 36}, caption, "SCORE");
    ui_text(over, (point){34, 66}, (type){34, WHITE, .is_bold = true}, "%d", model->score);
    ui_text(over, (point){288, 36}, (type){14, MIST, ALIGN_RIGHT, .is_bold = true}, "BEST");
    ui_text(over, (point){288, 66}, (type){22, GOLD, ALIGN_RIGHT, .is_bold = true}, "%d", model->best);
    ui_text(over, (point){34, 98}, caption, "LIVES");
    draw_lives(over, model, (point){290, 97}, 24);
}

static void draw_progress(ui* over, const ufo_model* model) {
    rect area = {over->size.x / 2 - 160, 16, 320, 64};
    ui_box(over, area, 14, PANEL);
    point at = {area.x + 18, 39};
    at.x += ui_text(over, at, (type){20, WHITE, .is_bold = true}, "Round %d", model->round);
    if (model->is_endless) {
        ui_text(over, at, (type){20, .colour = MIST}, " / ∞");
    } else {
        ui_text(over, at, (type){20, .colour = MIST}, " / %d", model->rounds);
    }
    ui_text(over, (point){area.x + 302, 40}, (type){16, MIST, .align = ALIGN_RIGHT}, "Trial %d / %d", model->trial,
            model->trials);
    int pips = MIN(model->trials, 30);
    for (int i = 0; i < pips; i++) {
        float pitch = 288 / (float)pips;
        bool is_reached = i * model->trials < model->trial * pips;
        ui_box(over, (rect){area.x + 18 + pitch * (float)i, 60, pitch - 4, 7}, 3,
               is_reached ? GOLD : faded(MIST, 0.25f));
    }
}

static void draw_pool(ui* over, const wits_pool* pool) {
    static const char* const names[] = {"in use", "free", "made", "reused"};
    static const wits_pool_tally tallies[] = {WITS_POOL_USED, WITS_POOL_FREE, WITS_POOL_MADE, WITS_POOL_REUSED};
    bool is_small = ui_is_small(over);
    rect area = is_small ? (rect){6, over->size.y - 46, 224, 40} : (rect){16, over->size.y - 68, 330, 52};
    float middle = area.y + area.height / 2;
    ui_box(over, area, 14, PANEL);
    ui_text(over, (point){area.x + (is_small ? 8.0f : 18.0f), middle},
            (type){is_small ? 12 : 14, MIST, .is_bold = true}, "POOL");
    for (int i = 0; i < COUNT_OF(names); i++) {
        float x = is_small ? 72 + 43.5f * (float)i : 120 + 61 * (float)i;
        ui_text(over, (point){x, middle - 8}, (type){is_small ? 13 : 17, WHITE, ALIGN_CENTRE, .is_bold = true},
                "%" PRId64, wits_pool_count(pool, WITS_ALL_KINDS, tallies[i]));
        ui_text(over, (point){x, middle + (is_small ? 8.0f : 11.0f)},
                (type){is_small ? 12 : 13, MIST, .align = ALIGN_CENTRE}, "%s", names[i]);
    }
}

static void draw_ring(ui* over, point centre, float radius, float width, colour paint) {
    point last = {centre.x + radius, centre.y};
    for (int i = 1; i <= 28; i++) {
        point next = {centre.x + radius * cosf((float)i * PI / 14), centre.y + radius * sinf((float)i * PI / 14)};
        ui_line(over, last, next, width, paint);
        last = next;
    }
}

static void draw_sights(const ufo_view* view, stage* on) {
    ui* over = &on->ui;
    if (view->flash > 0) {
        point muzzle = camera_project(&on->camera, view->muzzle);
        ui_line(over, muzzle, view->shot, 10 * view->flash, faded(GOLD, 0.5f * view->flash));
        ui_line(over, muzzle, view->shot, 3, faded(WHITE, view->flash));
    }
    // A finger that has been lifted is nowhere, so the sights stay where it shot for as long as the flash does.
    point at = over->input.pointer.x < 0 ? view->shot : over->input.pointer;
    if (over->input.pointer.x < 0 && view->flash <= 0) {
        return;
    }
    float radius = 18 + 10 * view->flash;
    draw_ring(over, at, radius, 2.5f, WHITE);
    for (int i = 0; i < 4; i++) {
        float x = cosf((float)i * PI / 2), y = sinf((float)i * PI / 2);
        ui_line(over, (point){at.x + x * (radius - 7), at.y + y * (radius - 7)},
                (point){at.x + x * (radius + 8), at.y + y * (radius + 8)}, 2.5f, WHITE);
    }
}

static void draw_notes(const ufo_view* view, stage* on) {
    for (int i = 0; i < UFO_MOST_NOTES; i++) {
        ufo_note note = view->notes[i];
        if (note.left <= 0) {
            continue;
        }
        point at = camera_project(&on->camera, note.position);
        float scale = ui_is_small(&on->ui) ? 0.65f : 1;
        at.y -= scale * (95 - 55 * note.left * note.left);
        type style = {34 * scale, faded(note.colour, 3 * note.left), ALIGN_CENTRE, true, true};
        if (note.points < 0) {
            ui_text(&on->ui, at, style, "−♥");
        } else {
            ui_text(&on->ui, at, style, "+%d", note.points);
        }
    }
}

static void draw_announcement(ui* over, const ufo_model* model, float age) {
    float shown = eased(age * 4) * eased((1.6f - age) * 4);
    point at = {over->size.x / 2, over->size.y * 0.33f + 20 * (1 - eased(age * 3))};
    float scale = ui_is_small(over) ? 0.65f : 1;
    ui_text(over, at, (type){64 * scale, faded(WHITE, shown), ALIGN_CENTRE, true, true}, "Round %d", model->round);
    bool is_last = model->round == model->rounds && !model->is_endless;
    ui_text(over, (point){at.x, at.y + 56 * scale}, (type){22 * scale, faded(CREAM, shown), ALIGN_CENTRE, true, true},
            model->round == 1 ? "%s the discs before they get away"
            : is_last         ? "The last one"
                              : "Faster now",
            ui_verb(over));
}

// It takes the text.
static void write_line(card on, float y, float size, colour paint, bool is_bold, char* text) {
    ui_text(on.over, (point){on.top.x, on.top.y + y * on.scale},
            (type){size * on.scale, paint, ALIGN_CENTRE, .is_bold = is_bold}, "%s", text);
    free(text);
}

static void draw_rules(card on, const ufo_model* model) {
    write_line(on, 58, 56, GOLD, true, text_of("Hit UFO"));
    write_line(on, 118, 20, WHITE, false,
               text_of("%s the discs, and last %d rounds.", ui_verb(on.over), model->rounds));
    write_line(on, 152, 18, MIST, false, text_of("Small, fast and red ones score the most."));
    write_line(on, 178, 18, MIST, false, text_of("An escape costs a life; a new round adds one."));
}

static void draw_result(card on, const ufo_model* model) {
    bool has_won = model->phase == UFO_WON;
    write_line(on, 52, 44, has_won ? LIME : RED, true,
               text_of(has_won             ? "You win!"
                       : model->has_failed ? "A rule failed"
                                           : "Game over"));
    write_line(on, 122, 60, WHITE, true, text_of("%d", model->score));
    write_line(on, 178, 18, MIST, false,
               text_of("Round %d  ·  %d of %d shots hit", model->round, model->hits, model->shots));
}

static bool offer(card on, float left, float width, const char* label, int key, button_look look) {
    rect area = {on.top.x + left * on.scale, on.top.y + 254 * on.scale, width * on.scale,
                 fmaxf(LEAST_TARGET, 48 * on.scale)};
    return ui_button(on.over, area, label, key, look);
}

static ufo_choice draw_card(ui* over, const ufo_model* model, float age) {
    float scale = fminf(1, fminf((over->size.x - 12) / card_size.x, (over->size.y - 62) / card_size.y));
    float top = ui_is_small(over) ? (over->size.y + 50 - card_size.y * scale) / 2 : over->size.y / 2 - 230;
    top += model->has_failed && !ui_is_small(over) ? 90.0f : 0; // Clear of the notice that says why.
    card on = {over, {over->size.x / 2, top + (ui_is_small(over) ? 6.0f : 30.0f) * (1 - eased(age * 3))}, scale};
    ui_panel(over, (rect){on.top.x - card_size.x * scale / 2, on.top.y, card_size.x * scale, card_size.y * scale});
    bool is_title = model->phase == UFO_TITLE;
    (is_title ? draw_rules : draw_result)(on, model);
    write_line(on, 218, 20, GOLD, true, text_of("★ %s %d", model->is_record ? "New best" : "Best", model->best));
    // A last shot that comes too late must not dismiss the result.
    bool is_ready = is_title || age >= 0.5f;
    bool plays =
        offer(on, -206, 220, is_title ? "Play" : "Play again", KEY_ENTER, is_ready ? BUTTON_MAIN : BUTTON_DISABLED);
    bool plays_endless = offer(on, 26, 180, "Endless", 'E', is_ready ? BUTTON_PLAIN : BUTTON_DISABLED);
    return plays ? UFO_PLAY : plays_endless ? UFO_PLAY_ENDLESS : UFO_NO_CHOICE;
}

ufo_choice ufo_hud_draw(const ufo_view* view, stage* on, const ufo_model* model) {
    ui* over = &on->ui;
    bool is_playing = ufo_model_is_playing(model);
    if (!ui_is_small(over) && model->phase != UFO_TITLE) {
        draw_score(over, model);
        draw_progress(over, model);
        draw_pool(over, model->pool);
    } else if (is_playing) {
        draw_status(over, model);
        draw_pool(over, model->pool);
    }
    if (!is_playing) {
        return draw_card(over, model, view->phase_age);
    }
    if (model->phase == UFO_ANNOUNCING && !on->is_paused) {
        draw_announcement(over, model, view->phase_age);
    } else if (on->is_paused && ui_is_small(over)) {
        ui_text(over, (point){over->size.x / 2, over->size.y / 3}, (type){32, WHITE, ALIGN_CENTRE, true, true},
                "Paused");
    }
    rect area = ui_is_small(over) ? (rect){over->size.x - 88, over->size.y - 46, 82, LEAST_TARGET}
                                  : (rect){over->size.x - 156, over->size.y - 60, 140, 44};
    bool restarts = ui_button(over, area, "Restart", 'R', BUTTON_PLAIN);
    return !restarts ? UFO_NO_CHOICE : model->is_endless ? UFO_PLAY_ENDLESS : UFO_PLAY;
}

void ufo_hud_draw_marks(const ufo_view* view, stage* on, const ufo_model* model) {
    ui* over = &on->ui;
    painter_raise(over->painter);
    if (view->hurt > 0) {
        ui_box(over, (rect){0, 0, over->size.x, over->size.y}, 0, faded(RED, 0.2f * view->hurt));
    }
    draw_notes(view, on);
    if (ufo_model_is_playing(model) && !over->has_pointer && !on->is_paused) {
        draw_sights(view, on);
    }
}
