#include "arena/hud.h"

#include "arena/card.h"
#include "arena/marks.h"

#define HELP_SECONDS 14.0f
#define CARD_DELAY 0.9f

static const char* const objectives[] = {[ARENA_SEEKING] = "Steal the key",
                                         [ARENA_CARRYING] = "Unlock the door",
                                         [ARENA_ESCAPING] = "Get out",
                                         [ARENA_WON] = "You got out",
                                         [ARENA_LOST] = "You have fallen"};

// Where things go. What has no width is left out.
typedef struct hud_layout {
    rect status, legend;
    rect advice; // Its last line ends at `y`.
    rect restart, rings, sneak, strike;
} hud_layout;

static hud_layout layout_alone(const ui* screen) {
    point size = screen->size;
    if (!ui_is_small(screen)) {
        return (hud_layout){.status = {16, 16, 250, 134},
                            .legend = {16, 158, 250, 0},
                            .advice = {210, size.y - 18, size.x - 420, 0},
                            .restart = {16, size.y - 64, 150, 44},
                            .sneak = {size.x - 196, size.y - 180, 180, 64},
                            .strike = {size.x - 196, size.y - 104, 180, 84}};
    }
    rect status = panes_of(screen->shape, size, stage_corner(screen), false).status;
    bool is_upright = screen->shape == SCREEN_UPRIGHT;
    return (hud_layout){status,
                        {status.x, status.y + status.height + 4, 240, 0},
                        is_upright ? (rect){4, size.y - 134, size.x - 8, 0} : (rect){112, size.y - 8, size.x - 236, 0},
                        .restart = {8, size.y - 54, 96, 44},
                        .rings = {8, size.y - 104, 96, LEAST_TARGET},
                        .sneak = {size.x - 116, size.y - 126, 108, 44},
                        .strike = {size.x - 116, size.y - 74, 108, 64}};
}

static hud_layout layout_between_panels(panes left) {
    rect row = left.buttons;
    return row.width > 0 ? (hud_layout){left.status, .restart = cell_of(row, 0, 3), .sneak = cell_of(row, 1, 3),
                                        cell_of(row, 2, 3)}
                         : (hud_layout){0};
}

static void draw_health(const arena_view* view, ui* screen, rect area) {
    float health = wits_world_health(view->model->world, view->model->hero);
    float share = health / view_costume(view, view->model->hero)->full_health;
    ui_box(screen, area, area.height / 2, faded(WHITE, 0.14f));
    if (share > 0) {
        ui_box(screen, (rect){area.x, area.y, fmaxf(area.height, area.width * fminf(share, 1)), area.height},
               area.height / 2,
               share > 0.6f   ? LIME
               : share > 0.3f ? GOLD
                              : RED);
    }
}

static void draw_status_line(const arena_view* view, ui* screen, rect area, arena_phase phase) {
    float middle = area.y + area.height / 2;
    ui_panel(screen, area);
    ui_text(screen, (point){area.x + 10, middle}, (type){.size = 16, RED}, "♥");
    draw_health(view, screen, (rect){area.x + 32, middle - 6, area.width - 190, 12});
    ui_text(screen, (point){area.x + area.width - 148, middle}, (type){15, CREAM, .is_bold = true}, "%s",
            objectives[phase]);
}

static void draw_status(const arena_view* view, ui* screen, rect area, arena_phase phase) {
    if (area.height < 100) {
        draw_status_line(view, screen, area, phase);
        return;
    }
    ui_panel(screen, area);
    ui_text(screen, (point){30, 42}, (type){.size = 24, RED}, "♥");
    draw_health(view, screen, (rect){60, 35, 146, 14});
    ui_text(screen, (point){252, 42}, (type){17, CREAM, ALIGN_RIGHT, .is_bold = true}, "%.0f",
            ceilf(wits_world_health(view->model->world, view->model->hero)));
    for (int step = ARENA_SEEKING; step <= ARENA_ESCAPING; step++) {
        float y = 76 + 26 * (float)step;
        bool is_now = step == (int)phase;
        bool is_done = step < (int)phase && phase != ARENA_LOST;
        ui_box(screen, (rect){34, y - 7, 14, 14}, 7, is_now ? GOLD : is_done ? LIME : faded(WHITE, 0.18f));
        ui_text(screen, (point){60, y}, (type){17, is_now ? CREAM : faded(MIST, 0.75f), .is_bold = is_now}, "%s",
                objectives[step]);
    }
}

// An arrow that circles the hero, until the objective is near.
static void draw_guide(const arena_view* view, stage* on, arena_phase phase) {
    const arena_model* model = view->model;
    wits_vec3 foot = view_foot(view, model->hero);
    wits_vec3 way = minus(phase == ARENA_CARRYING ? arena_position(model, model->door)
                                                  : arena_place(model, phase == ARENA_SEEKING ? "key" : "exit"),
                          foot);
    float distance = length_of(way);
    if (distance < 4.5f || length_of(minus(foot, view->camera.focus)) > 5) {
        return;
    }
    way = times(way, 1 / distance);
    wits_vec3 side = xyz(0.3f * way.z, 0, -0.3f * way.x);
    wits_vec3 base = plus(foot, times(way, 3 + 0.1f * sinf(4 * view->now)));
    const point corners[] = {camera_project(&on->camera, plus(base, times(way, 0.6f))),
                             camera_project(&on->camera, plus(base, side)),
                             camera_project(&on->camera, minus(base, side))};
    ui_triangle(&on->ui, corners[0], corners[1], corners[2], GOLD);
    for (int i = 0; i < 3; i++) {
        ui_line(&on->ui, corners[i], corners[(i + 1) % 3], 2, faded(INK, 0.7f));
    }
}

static bool is_sentry_near(const arena_view* view) {
    for (int i = 0; i < wits_world_index_count(view->model->world); i++) {
        wits_agent_id agent = wits_world_agent_at(view->model->world, i);
        if (view_costume(view, agent)->role == ROLE_SENTRY && arena_is_foe(view->model, agent) &&
            length_of(minus(view_foot(view, agent), view_foot(view, view->model->hero))) < 10) {
            return true;
        }
    }
    return false;
}

static const char* advice_for(const arena_view* view, const ui* screen, arena_phase phase) {
    const arena_model* model = view->model;
    if (view->now < HELP_SECONDS) {
        return ui_is_small(screen) ? "Tap to walk. Tap a foe to strike it."
                                   : "Click the ground, or use WASD or the arrows. Click a foe to strike it.";
    }
    return is_sentry_near(view) && !arena_is_sneaking(model)
               ? "Sentries hear you within their violet rings. Sneak, and keep out of their cones."
           : wits_world_health(model->world, model->hero) <= 30 ? "The fountain where you started heals."
           : phase == ARENA_CARRYING && view_since(view, view_look(view, model->hero)->last[MOMENT_TAKE_KEY]) < 8
               ? "The door is beyond the guards, behind the monster."
               : NULL;
}

static void draw_advice(ui* screen, rect area, const char* text) {
    if (text && area.width > 0) {
        ui_banner(screen, area, true, (type){ui_is_small(screen) ? 13 : 16, .colour = CREAM}, PANEL, text);
    }
}

static void offer_moves(const arena_view* view, ui* screen, const hud_layout* at, arena_orders* orders) {
    bool is_sneaking = arena_is_sneaking(view->model);
    bool had_pressed = screen->was_pressed;
    // A blow starts as the finger comes down, and not as it lifts.
    orders->strikes |= !screen->is_disabled && screen->input.was_clicked && ui_is_over(screen, at->strike);
    ui_take_click(screen, at->strike);
    orders->strikes |= ui_button(screen, at->strike, "Strike", ' ', BUTTON_PLAIN);
    screen->was_pressed = had_pressed; // A blow has a sound of its own.
    if (ui_button(screen, at->sneak, "Sneak", 'C',
                  is_sneaking != (orders->gait != GAIT_SAME) ? BUTTON_MAIN : BUTTON_PLAIN)) {
        orders->gait = orders->gait ? GAIT_SAME : is_sneaking ? GAIT_RUN : GAIT_SNEAK;
    }
}

// Starting again would drop a recording, so while one plays its place offers to take over.
static bool offer_restart(stage* on, inspector* watcher, rect area, const char* label, button_look look) {
    if (!inspector_is_replaying(watcher)) {
        return ui_button(&on->ui, area, label, 'R', look);
    }
    if (ui_button(&on->ui, area, "Take over", KEY_ENTER, BUTTON_MAIN)) {
        inspector_take_over(watcher);
        stage_trace(on, "arena taken over");
    }
    return false;
}

static void offer_legend(arena_hud* self, ui* screen, const hud_layout* at) {
    if (at->rings.width > 0 &&
        ui_button(screen, at->rings, "Rings", 0, self->shows_legend ? BUTTON_MAIN : BUTTON_PLAIN)) {
        self->shows_legend = !self->shows_legend;
    }
    if (at->legend.width > 0 && (self->shows_legend || !ui_is_small(screen))) {
        arena_marks_draw_legend(screen, at->legend);
    }
}

bool arena_hud_draw(arena_hud* self, const arena_view* view, stage* on, inspector* watcher, arena_orders* orders) {
    ui* screen = &on->ui;
    arena_phase phase = arena_phase_of(view->model);
    bool is_inspecting = inspector_is_open(watcher);
    bool is_replaying = inspector_is_replaying(watcher);
    hud_layout at = is_inspecting ? layout_between_panels(inspector_panes(watcher, screen)) : layout_alone(screen);
    if (at.status.width == 0) {
        return !is_replaying && ui_take_key(screen, 'R');
    }
    if (phase < ARENA_WON && !is_inspecting) {
        draw_guide(view, on, phase);
        draw_advice(screen, at.advice, is_replaying ? "This is a recording." : advice_for(view, screen, phase));
        offer_legend(self, screen, &at);
    }
    if (phase < ARENA_WON) {
        screen->is_disabled = on->is_paused || is_replaying;
        offer_moves(view, screen, &at, orders);
        screen->is_disabled = false;
    }
    draw_status(view, screen, at.status, phase);
    if (phase >= ARENA_WON && !is_inspecting &&
        view_since(view, view_look(view, view->model->hero)->last[MOMENT_DEATH]) > CARD_DELAY) {
        return offer_restart(on, watcher, arena_card_draw(view->model, screen, objectives[phase]), "Play again",
                             BUTTON_MAIN);
    }
    return offer_restart(on, watcher, at.restart, "Restart", BUTTON_PLAIN);
}
