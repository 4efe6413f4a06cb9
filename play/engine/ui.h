// Text, panels and buttons over the picture, drawn in the order of the calls, and what the player did in this frame.
//
// The origin is at the top left. Whatever its pixels, the screen is at least 1280 by 720 units, and one of those
// exactly.
#pragma once

#include "common/basics.h"
#include "engine/camera.h"
#include "engine/palette.h"

#define MOST_KEYS 16

/// A key is its capital letter, digit or sign, ' ', or one of these, which are GLFW's numbers.
enum {
    KEY_ESCAPE = 256,
    KEY_ENTER = 257,
    KEY_RIGHT = 262,
    KEY_LEFT = 263,
    KEY_DOWN = 264,
    KEY_UP = 265,
};

typedef struct ui_input {
    point pointer;
    bool was_clicked; ///< A button that takes the click clears this. While it is set, `pointer` is where that was.
    point drag;       ///< How far the pointer moved with the left button down.
    point other_drag; ///< With another.
    float wheel;
    int keys[MOST_KEYS]; ///< That went down.
    int key_count;
    bool is_down;          ///< The left button is, or a finger.
    bool held[KEY_UP + 1]; ///< By key.
} ui_input;

typedef struct rect {
    float x, y, width, height;
} rect;

typedef struct ui {
    point size;
    ui_input input;
    bool has_pointer; ///< It is over a panel or a button that has been drawn in this frame.
    bool was_pressed; ///< A button has been.
    struct painter* painter;
} ui;

typedef enum alignment {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} alignment;

typedef struct type {
    float size; ///< 15 for small print, 20 for a label, 48 for a title.
    colour colour;
    alignment align;
    bool is_bold;
    bool has_shadow; ///< For text that lies straight on the picture.
} type;

/// Whether a key went down. It is then used up.
bool ui_take_key(ui* self, int key);

/// Whether a key is down, or went down in this frame however briefly.
bool ui_is_held(const ui* self, int key);

bool ui_is_over(const ui* self, rect area);

/// One line of UTF-8, whose middle is at `at.y`. Returns its width. The font has ← → ♥ ● ★ × − and the like.
__attribute__((format(printf, 4, 5))) float ui_text(ui* self, point at, type style, const char* format, ...);
float ui_text_width(ui* self, type style, const char* text);

/// The same, cut short with an ellipsis if it is wider than `room`.
__attribute__((format(printf, 5, 6))) float ui_text_within(ui* self, point at, float room, type style,
                                                           const char* format, ...);

/// Breaks it at spaces into lines of that width, from `at` down, and returns their height. A clear colour only
/// measures.
float ui_paragraph(ui* self, point at, float room, type style, const char* text);

void ui_box(ui* self, rect area, float radius, colour paint);
void ui_line(ui* self, point from, point to, float width, colour paint);

void ui_triangle(ui* self, point a, point b, point c, colour paint);

/// A dark box that takes the pointer. The picture shows through the first a little.
void ui_panel(ui* self, rect area);
void ui_solid_panel(ui* self, rect area);

/// Whether an area was clicked. The click is then used up.
bool ui_take_click(ui* self, rect area);

/// Until it is called with NULL, boxes, text and triangles are cut off above and below an area.
void ui_clip(ui* self, const rect* area);

/// Lets the wheel or a drag move content of some height behind a view, and draws the bar that shows where it is.
void ui_scroll(ui* self, rect view, float height, float* scroll);

typedef enum button_look {
    BUTTON_PLAIN,
    BUTTON_MAIN, ///< The one to press, or one that is switched on.
    BUTTON_DISABLED,
} button_look;

/// Whether it was clicked or its key was pressed. It shows the key, which may be 0. 44 is a good height.
bool ui_button(ui* self, rect area, const char* label, int key, button_look look);
