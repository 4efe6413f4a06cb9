// Hit UFO: gives the player's input to the model, and the model to the view.
#include "ufo/hud.h"
#include "ufo/study.h"

typedef struct session {
    ufo_model* model;
    ufo_view view;
    ufo_study study;
} session;

static void* open_game(stage* on, const char* file, wits_error* error) {
    (void)file;
    SCOPED char* best_file = text_of("%s/ufo_best", on->user_folder);
    ufo_model* model = ufo_model_create(on->content, best_file, on->seed, error);
    if (!model) {
        return NULL;
    }
    session* self = NEW(session, 1);
    self->model = model;
    ufo_view_open(&self->view, on);
    ufo_study_open(&self->study, on, model);
    return self;
}

static void close_game(void* data) {
    session* self = data;
    ufo_study_release(&self->study);
    ufo_model_destroy(self->model);
    free(self);
}

static void trace(const stage* on, const ufo_view* view, const ufo_model* model) {
    static const char* const phases[UFO_PHASES] = {"title", "announcing", "flying", "resting", "won", "lost"};
    static const char* const news[] = {"launched", "hit", "escaped"};
    for (int i = 0; i < model->news_count; i++) {
        stage_trace(on, "ufo %s points %d", news[model->news[i].what], model->news[i].disc.points);
    }
    const ufo_disc* disc;
    for (int i = 0; (disc = ufo_model_disc(model, i)); i++) {
        if (disc->is_flying) {
            point at = camera_project(&on->camera, ufo_view_place(view, disc->path.position));
            stage_trace(on, "ufo disc %d %d", (int)at.x, (int)at.y);
        }
    }
    stage_trace(on, "ufo %s score %d best %d lives %d round %d trial %d endless %d shots %d", phases[model->phase],
                model->score, model->best, model->lives, model->round, model->trial, model->is_endless, model->shots);
}

// The study works while the game is paused, and on a small screen it has no room beside the rest.
static ufo_choice draw_panels(session* self, stage* on) {
    bool is_hidden = self->study.is_open && ui_is_small(&on->ui);
    ufo_choice choice = is_hidden ? UFO_NO_CHOICE : ufo_hud_draw(&self->view, on, self->model);
    on->ui.is_disabled = false;
    ufo_study_watch(&self->study, on, self->model);
    ufo_study_draw(&self->study, on, self->model);
    return choice;
}

static bool play_frame(void* data, stage* on, wits_error* error) {
    session* self = data;
    ufo_model* model = self->model;
    // The panels take their clicks first. The player aimed the rest at the last picture, so they come before time
    // passes.
    ufo_choice choice = draw_panels(self, on);
    for (int i = 0; i < on->ui.input.press_count && !on->is_paused && ufo_model_is_playing(model); i++) {
        ufo_model_shoot(model, ufo_view_shoot(&self->view, on, on->ui.input.presses[i]));
    }
    if ((choice != UFO_NO_CHOICE && !ufo_model_start(model, choice == UFO_PLAY_ENDLESS, error)) ||
        !ufo_model_advance(model, on->elapsed, error)) {
        ufo_study_report(&self->study, on, error);
    }
    ufo_view_draw(&self->view, on, model);
    ufo_hud_draw_marks(&self->view, on, model);
    if (on->is_tracing) {
        trace(on, &self->view, model);
    }
    model->news_count = 0;
    return true;
}

const game ufo_game = {"ufo",
                       "Hit UFO",
                       "Shoot down ten rounds of flying discs",
                       open_game,
                       close_game,
                       .frame = play_frame,
                       .has_study = true,
                       .takes_each_finger = true};
