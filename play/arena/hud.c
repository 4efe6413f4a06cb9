#include "arena/hud.h"

#define HELP_SECONDS 14.0f
#define CARD_DELAY 0.9f

static const char* const objectives[] = {[ARENA_SEEKING] = "Steal the key",
                                         [ARENA_CARRYING] = "Unlock the door",
                                         [ARENA_ESCAPING] = "Get out",
                                         [ARENA_WON] = "You got out",
                                         [ARENA_LOST] = "You have fallen"};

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

static void draw_status(const arena_view* view, ui* screen, arena_phase phase) {
    ui_panel(screen, (rect){16, 16, 250, 134});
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
    if (distance < 4.5f || length_of(minus(foot, view->focus)) > 5) {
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

static void draw_advice(const arena_view* view, ui* screen, arena_phase phase) {
    const arena_model* model = view->model;
    const char* text =
        view->now < HELP_SECONDS ? "Click the ground, or use WASD or the arrows. Click a foe to strike it."
        : is_sentry_near(view) && !arena_is_sneaking(model)
            ? "Sentries hear you run. Sneak, and keep out of their cones."
        : wits_world_health(model->world, model->hero) <= 30 ? "The fountain where you started heals."
        : phase == ARENA_CARRYING && view_since(view, view_look(view, model->hero)->last[MOMENT_TAKE_KEY]) < 8
            ? "The door is beyond the guards, behind the monster."
            : NULL;
    type style = {16, CREAM, .align = ALIGN_CENTRE};
    if (text) {
        float width = ui_text_width(screen, style, text) + 36;
        ui_box(screen, (rect){(screen->size.x - width) / 2, screen->size.y - 56, width, 38}, 12, PANEL);
        ui_text(screen, (point){screen->size.x / 2, screen->size.y - 37}, style, "%s", text);
    }
}

static void offer_moves(const arena_view* view, ui* screen, rect strike, rect sneak, arena_orders* orders) {
    bool is_sneaking = arena_is_sneaking(view->model);
    bool had_pressed = screen->was_pressed;
    orders->strikes |= ui_button(screen, strike, "Strike", ' ', BUTTON_PLAIN);
    screen->was_pressed = had_pressed; // A blow has a sound of its own.
    if (ui_button(screen, sneak, "Sneak", 'C',
                  is_sneaking != (orders->gait != GAIT_SAME) ? BUTTON_MAIN : BUTTON_PLAIN)) {
        orders->gait = orders->gait ? GAIT_SAME : is_sneaking ? GAIT_RUN : GAIT_SNEAK;
    }
}

static void draw_tally(const arena_view* view, ui* screen, point at) {
    const wits_world* world = view->model->world;
    int felled = 0;
    int alarmed = 0;
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        felled += agent.index != view->model->hero.index && !wits_world_is_alive(world, agent);
        alarmed += view_look(view, agent)->last[MOMENT_SHOUT].at > 0;
    }
    int seconds = (int)view_look(view, view->model->hero)->last[MOMENT_DEATH].at;
    type figure = {28, CREAM, ALIGN_CENTRE, .is_bold = true};
    ui_text(screen, (point){at.x - 140, at.y}, figure, "%d:%02d", seconds / 60, seconds % 60);
    ui_text(screen, at, figure, "%d", felled);
    ui_text(screen, (point){at.x + 140, at.y}, figure, "%d", alarmed);
    const char* const labels[] = {"time", "foes felled", "sentries alarmed"};
    for (int i = 0; i < COUNT_OF(labels); i++) {
        ui_text(screen, (point){at.x + 140 * (float)(i - 1), at.y + 28}, (type){15, MIST, .align = ALIGN_CENTRE}, "%s",
                labels[i]);
    }
}

static bool draw_card(const arena_view* view, ui* screen, arena_phase phase) {
    rect card = {screen->size.x / 2 - 240, screen->size.y - 290, 480, 260};
    float middle = screen->size.x / 2;
    ui_solid_panel(screen, card);
    ui_text(screen, (point){middle, card.y + 44},
            (type){38, phase == ARENA_WON ? GOLD : RED, ALIGN_CENTRE, .is_bold = true}, "%s", objectives[phase]);
    draw_tally(view, screen, (point){middle, card.y + 100});
    ui_text(screen, (point){middle, card.y + 166}, (type){15, MIST, .align = ALIGN_CENTRE},
            "Inspect goes back in time, and shows why each one acted.");
    return ui_button(screen, (rect){middle - 100, card.y + 194, 200, 48}, "Play again", 'R', BUTTON_MAIN);
}

rect arena_hud_strip(const ui* screen) {
    return (rect){screen->size.x / 2 - 231, screen->size.y - 182, 422, 40};
}

static bool draw_between_panels(const arena_view* view, ui* screen, arena_phase phase, arena_orders* orders) {
    rect strip = arena_hud_strip(screen);
    ui_panel(screen, (rect){380, 16, 330, 36});
    draw_health(view, screen, (rect){394, 28, 120, 12});
    ui_text(screen, (point){528, 34}, (type){16, CREAM, .is_bold = true}, "%s", objectives[phase]);
    if (phase < ARENA_WON) {
        offer_moves(view, screen, (rect){strip.x + 272, strip.y, 150, 40}, (rect){strip.x + 136, strip.y, 128, 40},
                    orders);
    }
    return ui_button(screen, (rect){strip.x, strip.y, 128, 40}, "Restart", 'R', BUTTON_PLAIN);
}

bool arena_hud_draw(const arena_view* view, stage* on, bool is_inspecting, arena_orders* orders) {
    ui* screen = &on->ui;
    point size = screen->size;
    arena_phase phase = arena_phase_of(view->model);
    if (is_inspecting) {
        return draw_between_panels(view, screen, phase, orders);
    }
    if (phase < ARENA_WON) {
        draw_guide(view, on, phase);
        draw_advice(view, screen, phase);
        offer_moves(view, screen, (rect){size.x - 196, size.y - 104, 180, 84},
                    (rect){size.x - 196, size.y - 180, 180, 64}, orders);
    }
    draw_status(view, screen, phase);
    if (phase >= ARENA_WON && view_since(view, view_look(view, view->model->hero)->last[MOMENT_DEATH]) > CARD_DELAY) {
        return draw_card(view, screen, phase);
    }
    return ui_button(screen, (rect){16, size.y - 64, 130, 44}, "Restart", 'R', BUTTON_PLAIN);
}
