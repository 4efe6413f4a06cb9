// The window in the browser. What the page alone can do is in bridge.js, under the names of host.h and kept.h.
#include "engine/host.h"

#include <emscripten/html5.h>
#include <stdio.h>

#define CANVAS "canvas"

bool host_open(window* self) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = false;
    wanted.enableExtensionsByDefault = false;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(CANVAS, &wanted);
    if (context <= 0) {
        fputs("The games need WebGL 2, which this browser lacks or has switched off.\n", stderr);
        return false;
    }
    emscripten_webgl_make_context_current(context);
    return host_poll(self);
}

void host_close(window* self) {
    (void)self;
    emscripten_webgl_destroy_context(emscripten_webgl_get_current_context());
}

// The page gives input as it comes.
bool host_poll(window* self) {
    int width = 0;
    int height = 0;
    emscripten_get_canvas_element_size(CANVAS, &width, &height);
    double css_width = 0;
    double css_height = 0;
    emscripten_get_element_css_size(CANVAS, &css_width, &css_height);
    self->density = (float)(width / MAX(css_width, 1));
    window_take_size(self, width, height);
    return true;
}

// The browser shows the canvas when a frame returns.
void host_show(const window* self) {
    (void)self;
}
