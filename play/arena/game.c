// The arena: steal a key, unlock a door, get out.
#include "arena/effects.h"
#include "arena/hud.h"
#include "arena/input.h"
#include "arena/marks.h"
#include "inspector/inspector.h"

#include <stdio.h>

#define TRACE_PERIOD 0.25f

typedef struct arena {
    arena_model* model;
    inspector* inspector;
    arena_view view;
    arena_input input;
    arena_hud hud;
    int first_mesh;
    uint64_t plays;
    bool restarts;   // Before the next picture, since its meshes are made again.
    char* complaint; // Why it could not start again.
    float trace_due;
} arena;

static void end_play(arena* self) {
    inspector_close(self->inspector);
    arena_view_release(&self->view);
    arena_model_destroy(self->model);
    free(self->complaint);
    *self = (arena){.hud = self->hud, self->first_mesh, self->plays};
}

static void close_arena(void* data) {
    end_play(data);
    free(data);
}

static bool has_agent_to_follow(const arena_model* model, int followed, wits_error* error) {
    if (followed < wits_world_index_count(model->world)) {
        return true;
    }
    *error = (wits_error){.status = WITS_INVALID};
    snprintf(error->message, sizeof error->message, "there is no agent %d to follow; the arena has %d, numbered from 0",
             followed, wits_world_index_count(model->world));
    return false;
}

// It reads the files again. If they are broken, the play that is under way is left as it is.
static bool begin_play(arena* self, stage* on, wits_error* error) {
    arena_model* model = arena_model_create(on->content, on->seed + self->plays, error);
    arena_model* spare = model ? arena_model_create(on->content, 1, error) : NULL;
    if (!spare || !has_agent_to_follow(model, on->followed, error)) {
        arena_model_destroy(spare);
        arena_model_destroy(model);
        return false;
    }
    renderer_drop_meshes(on->renderer, self->first_mesh);
    inspector* opened = inspector_open(on, arena_simulation(model), 1, error);
    if (opened && self->inspector) {
        inspector_inherit(opened, self->inspector);
    }
    end_play(self);
    self->plays++;
    self->model = model;
    self->inspector = opened;
    self->view = arena_view_make(model, spare, on);
    arena_model_destroy(spare);
    stage_trace(on, "arena begins");
    return self->inspector != NULL;
}

static void* open_arena(stage* on, const char* file, wits_error* error) {
    (void)file;
    arena* self = NEW(arena, 1);
    self->first_mesh = renderer_mesh_count(on->renderer);
    if (!begin_play(self, on, error)) {
        close_arena(self);
        return NULL;
    }
    return self;
}

// False only if there is no play left to go on with.
static bool restart(arena* self, stage* on, wits_error* error) {
    int followed = on->followed;
    on->followed = -1;
    if (begin_play(self, on, error)) {
        on->is_paused = false;
        on->particles.count = 0;
    } else {
        free(self->complaint);
        self->complaint = text_of("Cannot start again. %s:%d: %s", error->file, error->line, error->message);
        stage_trace(on, "arena %s", self->complaint);
    }
    on->followed = followed;
    return self->inspector != NULL;
}

static void draw_complaint(arena* self, ui* screen) {
    type style = {.size = 15, GOLD};
    float width = fminf(500, screen->size.x - 16);
    rect area = {(screen->size.x - width) / 2, screen->size.y / 2 - 60, width, 28};
    area.height += ui_paragraph(screen, (point){0, 0}, width - 32, (type){.size = style.size}, self->complaint);
    ui_solid_panel(screen, area);
    ui_paragraph(screen, (point){area.x + 16, area.y + 24}, width - 32, style, self->complaint);
    if (screen->input.was_clicked || screen->input.key_count > 0) {
        free(self->complaint);
        self->complaint = NULL;
    }
}

static void trace_places(arena* self, const stage* on) {
    static const char* const phases[] = {"seeking", "carrying", "escaping", "won", "lost"};
    const arena_model* model = self->model;
    self->trace_due -= on->real_seconds;
    if (!on->is_tracing || self->trace_due > 0) {
        return;
    }
    self->trace_due = TRACE_PERIOD;
    stage_trace(on, "arena camera on %u at %.1f %.1f", self->view.watched.index, self->view.camera.focus.x,
                self->view.camera.focus.z);
    for (int i = 0; i < wits_world_index_count(model->world); i++) {
        wits_agent_id agent = wits_world_agent_at(model->world, i);
        wits_vec3 at = arena_position(model, agent);
        point seen = camera_project(&on->camera, plus(at, xyz(0, 1, 0)));
        if (agent.index == model->hero.index) {
            stage_trace(on, "arena player at %.1f %.1f screen %.0f %.0f health %.0f %s %s", at.x, at.z, seen.x, seen.y,
                        wits_world_health(model->world, agent), phases[arena_phase_of(model)],
                        arena_is_sneaking(model) ? "sneaking" : "running");
        } else if (arena_is_foe(model, agent) && length_of(minus(at, self->view.camera.focus)) < 8) {
            stage_trace(on, "arena foe %d at %.1f %.1f screen %.0f %.0f %s mood %s", i, at.x, at.z, seen.x, seen.y,
                        wits_world_kind_name(model->world, wits_world_kind_of(model->world, agent)),
                        arena_mood_name(arena_mood_of(model, agent)));
        }
    }
}

static bool pass_time(arena* self, stage* on, wits_error* error) {
    tick_input orders = arena_input_orders(&self->input, on);
    bool steers = asks_anything(&orders) && !inspector_is_replaying(self->inspector);
    progress made;
    bool is_sound = inspector_advance(self->inspector, on, &orders, &made, error);
    selection* selected = inspector_selection(self->inspector);
    if (made.ticks > 0 && steers && !on->is_paused) {
        *selected = inspector_is_open(self->inspector) ? (selection){selected->agent, false} : (selection){0};
    }
    if (made.ticks > 0 || made.has_jumped) {
        self->input.waiting = (arena_orders){0};
    }
    self->view.shift = inspector_picture_shift(self->inspector, &on->ui);
    arena_view_draw(&self->view, on, selection_followed(*selected, self->model->world, self->model->hero), made.ahead);
    arena_effects_idle(&self->view, on);
    for (int i = 0; !made.has_jumped && i < LENGTH_OF(self->model->news); i++) {
        arena_effects_tell(&self->view, on, self->model->news[i]);
    }
    CUT_TO(self->model->news, 0);
    return is_sound;
}

static bool run_arena(void* data, stage* on, wits_error* error) {
    arena* self = data;
    if ((self->restarts && !restart(self, on, error)) || !pass_time(self, on, error)) {
        return false;
    }
    bool was_inspecting = inspector_is_open(self->inspector);
    if (!was_inspecting) {
        arena_marks_draw(&self->view, on);
    }
    inspector_draw_overlays(self->inspector, on);
    self->restarts = arena_hud_draw(&self->hud, &self->view, on, self->inspector, &self->input.waiting);
    inspector_draw_panels(self->inspector, on);
    if (was_inspecting && !inspector_is_open(self->inspector)) {
        *inspector_selection(self->inspector) = (selection){0};
    }
    if (self->complaint) {
        draw_complaint(self, &on->ui);
    }
    arena_input_point(&self->input, &self->view, on);
    trace_places(self, on);
    return true;
}

const game arena_game = {
    "arena",   "The arena",          "Steal the key, unlock the door, get out", open_arena, close_arena,
    run_arena, .has_inspector = true};
