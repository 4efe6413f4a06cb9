#include "app.h"

#include "engine/host.h"
#include "engine/painter.h"
#include "engine/ui_survey.h"
#include "menu.h"

#include <errno.h>
#include <stdio.h>

const game* game_named(const char* name) {
    static const game* const games[] = {&river_game, &ufo_game, &arena_game};
    for (int i = 0; i < COUNT_OF(games); i++) {
        if (strcmp(name, games[i]->name) == 0) {
            return games[i];
        }
    }
    return NULL;
}

bool app_open(app* self) {
    stage* on = &self->stage;
    if (!window_open(&self->window)) {
        return false;
    }
    on->renderer = renderer_create();
    on->ui.painter = painter_create();
    if (!on->renderer || !on->ui.painter) {
        app_release(self);
        return false;
    }
    on->ui.survey = on->is_tracing ? NEW(survey, 1) : NULL;
    on->figures = figures_make(on->renderer);
    particles_init(&on->particles, on->renderer);
    self->first_mesh = renderer_mesh_count(on->renderer);
    window_poll(&self->window, &on->ui);
    stage_trace(on, "window open");
    return true;
}

static void close_game(app* self) {
    if (self->game) {
        self->game->close(self->data);
        renderer_drop_meshes(self->stage.renderer, self->first_mesh);
    }
    self->game = NULL;
    free(self->file);
    self->file = NULL;
}

void app_release(app* self) {
    close_game(self);
    free(self->failed_file);
    sound_close(self->stage.sound);
    painter_destroy(self->stage.ui.painter);
    survey_destroy(self->stage.ui.survey);
    renderer_destroy(self->stage.renderer);
    host_close(&self->window);
}

// A scene's is its file's stem.
static char* name_of(const game* which, const char* file) {
    const char* name = file ? base_name(file) : which == &menu_game ? "" : which->name;
    const char* dot = strrchr(name, '.');
    return text_of("%.*s", dot ? (int)(dot - name) : (int)strlen(name), name);
}

static char* title_of(const game* which, const char* file) {
    const char* title = menu_title_of(which, file);
    return title ? text_of("%s", title) : name_of(which, file);
}

static void announce(const app* self) {
    SCOPED char* name = name_of(self->game, self->file);
    SCOPED char* title = title_of(self->game, self->file);
    SCOPED char* whole = text_of(self->game == &menu_game ? "%s" : "Wits: %s", title);
    host_announce(name, whole);
}

bool app_switch(app* self, const game* next, const char* file) {
    stage* on = &self->stage;
    char* own_file = file ? text_of("%s", file) : NULL;
    close_game(self);
    self->file = own_file;
    self->stage.is_paused = false;
    on->clock = 0;
    on->particles.count = 0;
    on->camera = (camera){xyz(0, 5, 10), .view = 0.7f, on->ui.size};
    on->light = daylight_over(xyz(0, 0, 0), 20);
    stage_trace(on, "opening %s", next->name);
    self->data = next->open(on, self->file, &self->error);
    self->game = self->data ? next : NULL;
    if (self->game) {
        announce(self);
    }
    return self->data != NULL;
}

// A game has no room for the button, but a player with no keys needs one somewhere.
static bool offer_full_screen(ui* screen, bool is_game) {
    rect wide = stage_corner_button(screen, 1);
    wide.x -= 48;
    wide.width += 48;
    return is_game ? ui_take_key(screen, 'F') : ui_button(screen, wide, "Full screen", 'F', BUTTON_PLAIN);
}

// Returns whether the player wants the menu.
static bool offer_controls(app* self) {
    ui* screen = &self->stage.ui;
    bool is_game = self->game != &menu_game;
    if (ui_button(screen, stage_corner_button(screen, 0), self->is_muted ? "Muted" : "Mute", 'M',
                  self->is_muted ? BUTTON_MAIN : BUTTON_PLAIN)) {
        self->is_muted = !self->is_muted;
        sound_mute(self->stage.sound, self->is_muted);
        stage_trace(&self->stage, self->is_muted ? "muted" : "unmuted");
    }
    if (is_game && ui_button(screen, stage_corner_button(screen, 1), "Pause", 'P',
                             self->stage.is_paused ? BUTTON_MAIN : BUTTON_PLAIN)) {
        self->stage.is_paused = !self->stage.is_paused;
        stage_trace(&self->stage, self->stage.is_paused ? "paused" : "resumed");
    }
    if (host_allows_full_screen() && offer_full_screen(screen, is_game)) {
        host_toggle_full_screen(&self->window);
    }
    return is_game && ui_button(screen, stage_corner_button(screen, 2), "Menu", KEY_ESCAPE, BUTTON_PLAIN);
}

static void draw_pause(ui* screen, bool has_study) {
    bool is_small = ui_is_small(screen);
    if (is_small && has_study) {
        return; // Its panels may fill the screen, so it says so itself.
    }
    float y = has_study ? screen->size.y - 44 : is_small ? 86 : 126; // A study's notices are at the top.
    point half = is_small ? (point){48, 15} : (point){150, 26};
    ui_solid_panel(screen, (rect){screen->size.x / 2 - half.x, y - half.y, 2 * half.x, 2 * half.y});
    ui_text(screen, (point){screen->size.x / 2, y}, (type){is_small ? 16 : 20, CREAM, ALIGN_CENTRE, .is_bold = true},
            is_small ? "Paused" : "Paused: P goes on");
}

// Leaves the picture drawn, if `is_seen`, but not shown.
static bool make_frame(app* self, wits_time elapsed, bool is_seen) {
    stage* on = &self->stage;
    bool is_frozen = on->is_paused && !self->game->has_inspector;
    on->real_seconds = (float)wits_time_to_seconds(MIN(elapsed, WITS_SECOND / 4));
    on->elapsed = on->is_paused ? 0 : MIN(elapsed, WITS_SECOND / 4);
    on->seconds = (float)wits_time_to_seconds(on->elapsed);
    on->clock += on->seconds;
    on->camera.screen = on->ui.size;
    if (is_frozen && !self->game->has_study) {
        on->ui.input.was_clicked = on->ui.input.was_tapped = false;
        on->ui.input.key_count = 0;
    }
    on->ui.is_disabled = is_frozen;
    if (is_frozen) {
        draw_pause(&on->ui, self->game->has_study);
    }
    painter_raise(on->ui.painter); // The window's own buttons.
    bool is_sound = self->game->frame(self->data, on, &self->error);
    particles_draw(&on->particles, on->renderer, on->seconds);
    if (on->ui.was_pressed) {
        sound_play(on->sound, SOUND_CLICK, 1);
    }
    renderer_finish(on->renderer, &on->camera, &on->light, on->clock, is_seen ? self->window.width : 0,
                    self->window.height);
    if (is_seen) {
        painter_finish(on->ui.painter, self->window.width, self->window.height);
    }
    return is_sound;
}

static void save_next_picture(const app* self) {
    SCOPED char* path = free_file_name("png");
    bool is_saved = window_save(&self->window, path);
    printf("%s %s\n", is_saved ? "saved" : "could not save", path);
    fflush(stdout);
    if (is_saved) {
        stage_hand_over(path);
    }
}

// What was asked for the first game is not meant for the next.
static bool return_to_menu(app* self) {
    self->stage.followed = -1;
    self->stage.inspects = false;
    return app_switch(self, &menu_game, NULL);
}

static bool give_way(app* self, const game* failed) {
    SCOPED char* title = title_of(failed, self->file);
    print_fault(&self->error);
    free(self->failed_file);
    self->failed = failed;
    self->failed_file = self->file ? text_of("%s", self->file) : NULL;
    self->stage.has_failed = true;
    if (!return_to_menu(self)) {
        return false;
    }
    menu_tell_failure(self->data, title, &self->error);
    stage_trace(&self->stage, "failed %s", failed->name);
    return true;
}

static bool follow_menu(app* self) {
    const menu_entry* entry = self->game == &menu_game ? menu_choice(self->data) : NULL;
    if (!entry) {
        return true;
    }
    SCOPED char* file = entry->file ? text_of("%s/%s", self->stage.content, entry->file) : NULL;
    const game* chosen = entry->game ? entry->game : self->failed;
    return app_switch(self, chosen, entry->game ? file : self->failed_file) || give_way(self, chosen);
}

bool app_frame(app* self, double seconds) {
    if (!self->has_opened_sound && host_allows_sound()) {
        self->has_opened_sound = true;
        self->stage.sound = sound_open();
        sound_mute(self->stage.sound, self->is_muted);
        stage_trace(&self->stage, self->stage.sound ? "sound on" : "no sound");
    }
    painter_begin(self->stage.ui.painter, self->window.scale);
    survey_clear(self->stage.ui.survey);
    SCOPED char* given_file = host_take_file();
    self->stage.given_file = given_file;
    bool wants_picture = ui_take_key(&self->stage.ui, KEY_F12);
    bool wants_menu = offer_controls(self);
    bool is_sound = make_frame(self, wits_time_from_seconds(seconds), true);
    if (wants_picture) {
        save_next_picture(self);
    }
    host_show(&self->window);
    self->stage.given_file = NULL;
    return !is_sound ? give_way(self, self->game) : wants_menu ? return_to_menu(self) : follow_menu(self);
}

bool app_photograph(app* self, double seconds, const char* path) {
    bool is_sound = true;
    self->stage.ui.input = (ui_input){.pointer = {-1, -1}};
    wits_time left = wits_time_from_seconds(seconds);
    do {
        wits_time step = MIN(left, WITS_SECOND / 30);
        left -= step;
        painter_begin(self->stage.ui.painter, self->window.scale);
        offer_controls(self);
        is_sound = make_frame(self, step, left == 0);
    } while (is_sound && left > 0);
    if (is_sound && !window_save(&self->window, path)) {
        self->error = (wits_error){.status = WITS_IO};
        snprintf(self->error.message, sizeof self->error.message, "cannot write '%s': %s", path, strerror(errno));
        return false;
    }
    return is_sound;
}
