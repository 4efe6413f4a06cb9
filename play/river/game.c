// Priests and Devils: joins the model, the view and the input.
#include "river/hud.h"

typedef struct river_play {
    char* path;
    river model;
    river_view view;
    river_hud hud;
    bool is_traced; ///< Since the last order.
} river_play;

static void close_game(void* data) {
    river_play* self = data;
    river_close(&self->model);
    free(self->hud.complaint);
    free(self->path);
    free(self);
}

static void* open_game(stage* on, const char* file, wits_error* error) {
    (void)file;
    river_play* self = NEW(river_play, 1);
    self->path = text_of("%s/priests_and_devils.yaml", on->content);
    if (!river_open(&self->model, self->path, NULL, error)) {
        free(self->path);
        free(self);
        return NULL;
    }
    self->view.scenery = river_scenery_make(on->renderer);
    river_view_reset(&self->view, &self->model);
    return self;
}

// The file is read again, and may have been broken since, or fail with these numbers. The game then goes on as it was.
static void change_party(river_play* self, stage* on, party wanted) {
    river changed;
    wits_error error;
    if (!river_open(&changed, self->path, &wanted, &error)) {
        SCOPED char* fault = fault_in_words(&error);
        print_fault(&error);
        river_hud_complain(&self->hud, on, text_of("The party stays as it is. %s", fault));
        return;
    }
    river_close(&self->model);
    self->model = changed;
    river_hud_complain(&self->hud, on, NULL);
    river_view_reset(&self->view, &self->model);
}

/// Once all has come to rest, says where each thing is and how the game stands.
static void trace(river_play* self, const stage* on) {
    static const char* const phases[] = {[RIVER_WAITING] = "waiting",
                                         [RIVER_WON] = "won",
                                         [RIVER_OUTNUMBERED] = "outnumbered",
                                         [RIVER_OUT_OF_TIME] = "out-of-time"};
    const river* model = &self->model;
    if (self->is_traced || !phases[model->phase] || !river_view_is_still(&self->view, model)) {
        return;
    }
    self->is_traced = true;
    for (int i = 0; i < model->traveller_count; i++) {
        point at = camera_project(&on->camera, river_view_handle(&self->view, i));
        bool is_devil = model->now.travellers[i].is_devil;
        stage_trace(on, "%s%d at %.0f %.0f", is_devil ? "devil" : "priest",
                    1 + i - (is_devil ? model->rules.party.priests : 0), (double)at.x, (double)at.y);
    }
    point at = camera_project(&on->camera, river_view_handle(&self->view, THE_BOAT));
    stage_trace(on, "boat at %.0f %.0f", (double)at.x, (double)at.y);
    char label[32];
    wits_puzzle_state_label(model->rules.puzzle, &model->now.state, label, sizeof label);
    crew aboard = river_crew(model);
    stage_trace(on, "river %s %s aboard %d crossings %d fewest %d%s", phases[model->phase], label,
                aboard.priests + aboard.devils, LENGTH_OF(model->history), model->rules.fewest_crossings,
                model->shows_hint ? " hint" : "");
}

static bool run_frame(void* data, stage* on, wits_error* error) {
    (void)error;
    river_play* self = data;
    river_phase before = self->model.phase;
    river_advance(&self->model, on->elapsed);
    self->is_traced &= self->model.phase == before;
    river_view_follow(&self->view, &self->model, on);
    trace(self, on);

    river_order order = river_hud_draw(&self->hud, &self->model, &self->view, on);
    int pointed = river_input_point(&self->view, &self->model, on);
    river_view_draw(&self->view, &self->model, on, pointed);
    if (pointed >= 0 && on->ui.input.was_clicked) {
        order = river_input_click(pointed);
    }
    self->is_traced &= order.command == COMMAND_NOTHING;
    if (order.command == COMMAND_PARTY) {
        change_party(self, on, order.party);
    } else if (order.command != COMMAND_NOTHING) {
        river_hud_answer(&self->hud, &self->model, on, river_input_obey(&self->model, order));
    }
    return true;
}

const game river_game = {"river",
                         "Priests and Devils",
                         "Ferry everyone across, with a solver to help",
                         open_game,
                         close_game,
                         .frame = run_frame,
                         .takes_each_finger = true};
