#include "ufo/hud.h"

#include <inttypes.h>

static const type caption = {14, MIST, .is_bold = true};
static const type remark = {18, MIST, .align = ALIGN_CENTRE};

static void draw_score(ui* over, const ufo_model* model) {
    ui_box(over, (rect){16, 16, 290, 100}, 14, PANEL);
    ui_text(over, (point){34, 36}, caption, "SCORE");
    ui_text(over, (point){34, 66}, (type){34, WHITE, .is_bold = true}, "%d", model->score);
    ui_text(over, (point){288, 36}, (type){14, MIST, ALIGN_RIGHT, .is_bold = true}, "BEST");
    ui_text(over, (point){288, 66}, (type){22, GOLD, ALIGN_RIGHT, .is_bold = true}, "%d", model->best);
    ui_text(over, (point){34, 98}, caption, "LIVES");
    for (int i = 0; i < model->most_lives; i++) {
        type heart = {24, i < model->lives ? RED : faded(MIST, 0.25f), .align = ALIGN_RIGHT};
        ui_text(over, (point){290 - 26 * (float)(model->most_lives - 1 - i), 97}, heart, "♥");
    }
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
    float top = over->size.y - 68;
    ui_box(over, (rect){16, top, 330, 52}, 14, PANEL);
    ui_text(over, (point){34, top + 26}, caption, "POOL");
    for (int i = 0; i < COUNT_OF(names); i++) {
        float x = 120 + 61 * (float)i;
        ui_text(over, (point){x, top + 18}, (type){17, WHITE, ALIGN_CENTRE, .is_bold = true}, "%" PRId64,
                wits_pool_count(pool, WITS_ALL_KINDS, tallies[i]));
        ui_text(over, (point){x, top + 37}, (type){13, MIST, .align = ALIGN_CENTRE}, "%s", names[i]);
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
    point at = over->input.pointer;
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
        at.y -= 95 - 55 * note.left * note.left;
        type style = {34, faded(note.colour, 3 * note.left), ALIGN_CENTRE, true, true};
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
    ui_text(over, at, (type){64, faded(WHITE, shown), ALIGN_CENTRE, true, true}, "Round %d", model->round);
    bool is_last = model->round == model->rounds && !model->is_endless;
    ui_text(over, (point){at.x, at.y + 56}, (type){22, faded(CREAM, shown), ALIGN_CENTRE, true, true}, "%s",
            model->round == 1 ? "Click the discs before they get away"
            : is_last         ? "The last one"
                              : "Faster now");
}

static void draw_rules(ui* over, point top, const ufo_model* model) {
    ui_text(over, (point){top.x, top.y + 58}, (type){56, GOLD, ALIGN_CENTRE, .is_bold = true}, "Hit UFO");
    ui_text(over, (point){top.x, top.y + 118}, (type){20, WHITE, .align = ALIGN_CENTRE},
            "Click the discs, and last %d rounds.", model->rounds);
    ui_text(over, (point){top.x, top.y + 152}, remark, "Small, fast and red ones score the most.");
    ui_text(over, (point){top.x, top.y + 178}, remark, "An escape costs a life; a new round adds one.");
    ui_text(over, (point){top.x, top.y + 218}, (type){20, GOLD, ALIGN_CENTRE, .is_bold = true}, "★ Best %d",
            model->best);
}

static void draw_result(ui* over, point top, const ufo_model* model) {
    bool has_won = model->phase == UFO_WON;
    ui_text(over, (point){top.x, top.y + 52}, (type){44, has_won ? LIME : RED, ALIGN_CENTRE, .is_bold = true}, "%s",
            has_won ? "You win!" : "Game over");
    ui_text(over, (point){top.x, top.y + 122}, (type){60, WHITE, ALIGN_CENTRE, .is_bold = true}, "%d", model->score);
    ui_text(over, (point){top.x, top.y + 178}, remark, "Round %d  ·  %d of %d shots hit", model->round, model->hits,
            model->shots);
    ui_text(over, (point){top.x, top.y + 218}, (type){20, GOLD, ALIGN_CENTRE, .is_bold = true}, "★ %s %d",
            model->is_record ? "New best" : "Best", model->best);
}

static ufo_choice draw_card(ui* over, const ufo_model* model, float age) {
    point top = {over->size.x / 2, over->size.y / 2 - 230 + 30 * (1 - eased(age * 3))};
    ui_panel(over, (rect){top.x - 230, top.y, 460, 326});
    bool is_title = model->phase == UFO_TITLE;
    if (is_title) {
        draw_rules(over, top, model);
    } else {
        draw_result(over, top, model);
    }
    bool plays = ui_button(over, (rect){top.x - 206, top.y + 254, 220, 48}, is_title ? "Play" : "Play again", KEY_ENTER,
                           BUTTON_MAIN);
    bool plays_endless = ui_button(over, (rect){top.x + 26, top.y + 254, 180, 48}, "Endless", 'E', BUTTON_PLAIN);
    // A last shot that comes too late must not dismiss the result.
    if (!is_title && age < 0.5f) {
        return UFO_NO_CHOICE;
    }
    return plays ? UFO_PLAY : plays_endless ? UFO_PLAY_ENDLESS : UFO_NO_CHOICE;
}

ufo_choice ufo_hud_draw(const ufo_view* view, stage* on, const ufo_model* model) {
    ui* over = &on->ui;
    if (view->hurt > 0) {
        ui_box(over, (rect){0, 0, over->size.x, over->size.y}, 0, faded(RED, 0.2f * view->hurt));
    }
    draw_notes(view, on);
    if (model->phase != UFO_TITLE) {
        draw_score(over, model);
        draw_progress(over, model);
        draw_pool(over, model->pool);
    }
    if (!ufo_model_is_playing(model)) {
        return draw_card(over, model, view->phase_age);
    }
    if (model->phase == UFO_ANNOUNCING) {
        draw_announcement(over, model, view->phase_age);
    }
    bool restarts =
        ui_button(over, (rect){over->size.x - 156, over->size.y - 60, 140, 44}, "Restart", 'R', BUTTON_PLAIN);
    if (!over->has_pointer) {
        draw_sights(view, on);
    }
    return !restarts ? UFO_NO_CHOICE : model->is_endless ? UFO_PLAY_ENDLESS : UFO_PLAY;
}
