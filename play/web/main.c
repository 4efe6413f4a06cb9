// What the page calls. It has no main, since the page runs the frames. A call that is false has said why on stderr.
#include "app.h"
#include "engine/ui_survey.h"
#include "menu.h"

#include <emscripten/em_macros.h>
#include <locale.h>

static app self;

static bool or_report(bool is_sound) {
    if (!is_sound) {
        print_fault(&self.error);
    }
    return is_sound;
}

EMSCRIPTEN_KEEPALIVE bool web_start(double seed, bool is_tracing) {
    setlocale(LC_CTYPE, "C.UTF-8"); // As all text in Wits is.
    self.stage = (stage){.content = "content", .user_folder = "wits", .seed = (uint64_t)seed, .is_tracing = is_tracing};
    return app_open(&self);
}

/// `name` is a game's, a scene's, or empty for the menu. There are no frames until one has opened.
EMSCRIPTEN_KEEPALIVE bool web_go(const char* name, int followed, bool inspects) {
    self.stage.followed = followed;
    self.stage.inspects = inspects;
    const game* named = *name ? game_named(name) : &menu_game;
    SCOPED char* file = named ? NULL : text_of("%s/%s.yaml", self.stage.content, name);
    return or_report(app_switch(&self, named ? named : &scene_game, file));
}

/// Only after a start that was sound.
EMSCRIPTEN_KEEPALIVE void web_stop(void) {
    app_release(&self);
}

EMSCRIPTEN_KEEPALIVE bool web_frame(double seconds) {
    window_poll(&self.window, &self.stage.ui);
    return or_report(app_frame(&self, seconds));
}

/// Only with the trace on: what the last frame drew. It lasts until the next call.
EMSCRIPTEN_KEEPALIVE const char* web_survey(void) {
    return survey_report(self.stage.ui.survey, self.window.scale / self.window.density);
}

/// Whether a finger that comes down here cannot be part of a pinch.
EMSCRIPTEN_KEEPALIVE bool web_presses_at_once(float x, float y) {
    return self.game->takes_each_finger ||
           ui_has_button_at(&self.stage.ui, (point){x / self.window.scale, y / self.window.scale});
}

EMSCRIPTEN_KEEPALIVE void web_take_key(int key, key_action action) {
    window_take_key(&self.window, key, action);
}

EMSCRIPTEN_KEEPALIVE void web_take_buttons(bool is_left_down, bool is_other_down) {
    window_take_buttons(&self.window, is_left_down, is_other_down);
}

EMSCRIPTEN_KEEPALIVE void web_take_wheel(float notches) {
    window_take_wheel(&self.window, notches);
}

EMSCRIPTEN_KEEPALIVE void web_take_pointer(float x, float y) {
    window_take_pointer(&self.window, x, y);
}

EMSCRIPTEN_KEEPALIVE void web_lose_pointer(void) {
    window_lose_pointer(&self.window);
}
