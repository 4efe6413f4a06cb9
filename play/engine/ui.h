// Text, panels and buttons over the picture, drawn in the order of the calls, and what the player did in this frame.
//
// The origin is at the top left. How many units the screen has depends on its shape: see screen_shape.
#pragma once

#include "common/basics.h"
#include "engine/camera.h"
#include "engine/palette.h"

#define MOST_KEYS 16
#define MOST_PRESSES 8
#define MOST_BUTTONS 48
#define LEAST_TEXT 12.0f   ///< On a small screen, smaller text is drawn and measured at this size.
#define LEAST_TARGET 40.0f ///< On a small screen, a layout must make what is tapped this wide and tall.

/// What layouts branch on. On the two small shapes a unit is at least a CSS pixel, if the screen has that many.
typedef enum screen_shape {
    SCREEN_LARGE,    ///< At least 1280 by 720 units, and one of those exactly.
    SCREEN_UPRIGHT,  ///< Small: at least 320 by 500, and often 360 by 640 or 390 by 844.
    SCREEN_SIDEWAYS, ///< Small: at least 600 by 300, and often 640 by 360 or 844 by 390.
} screen_shape;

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
    bool was_clicked; ///< The left button or a finger went down, at `pointer`. What takes the click clears this.
    bool was_tapped;  ///< It came up again with no drag between. `pointer` is where it went down.
    point drag;       ///< How far the pointer moved with the left button down.
    point other_drag; ///< With another.
    float wheel;
    point presses[MOST_PRESSES]; ///< Where each went down, if several fingers did. Those that are taken leave the list.
    int press_count;
    int keys[MOST_KEYS]; ///< That went down.
    int key_count;
    int repeated_key;      ///< That is held, and has repeated. Or 0.
    bool is_down;          ///< The left button is, or a finger.
    bool held[KEY_UP + 1]; ///< By key.
} ui_input;

typedef struct rect {
    float x, y, width, height;
} rect;

typedef struct ui {
    point size;
    screen_shape shape;
    bool is_disabled; ///< While a caller sets this, every button is BUTTON_DISABLED. Each frame starts with it clear.
    ui_input input;
    bool has_pointer;           ///< It is over a panel or a button that has been drawn in this frame.
    bool was_pressed;           ///< A button has been.
    rect buttons[MOST_BUTTONS]; ///< That have been drawn in this frame.
    int button_count;
    struct painter* painter;
    struct survey* survey; ///< Or NULL. See ui_survey.h.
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

/// Whether a key that is held has repeated, as it would in typing. Ask this beside ui_take_key or ui_button.
bool ui_take_repeat(ui* self, int key);

/// Whether a key is down, or went down in this frame however briefly.
bool ui_is_held(const ui* self, int key);

/// Whether the screen is upright or sideways.
bool ui_is_small(const ui* self);

/// "Tap" on a small screen, and otherwise "Click".
const char* ui_verb(const ui* self);

bool ui_is_over(const ui* self, rect area);

/// Between frames, it answers for the last one.
bool ui_has_button_at(const ui* self, point at);

/// One line of UTF-8, whose middle is at `at.y`. Returns its width. The font has ← → ♥ ● ★ × − and the like.
__attribute__((format(printf, 4, 5))) float ui_text(ui* self, point at, type style, const char* format, ...);
float ui_text_width(ui* self, type style, const char* text);

/// The same, cut short with an ellipsis if it is wider than `room`.
__attribute__((format(printf, 5, 6))) float ui_text_within(ui* self, point at, float room, type style,
                                                           const char* format, ...);

/// Breaks it at spaces into lines of that width, from `at` down, and returns their height. A clear colour only
/// measures.
float ui_paragraph(ui* self, point at, float room, type style, const char* text);

/// A paragraph in a box that fits it, in the middle of an area: at its top, or with `is_at_foot` at its foot.
void ui_banner(ui* self, rect area, bool is_at_foot, type style, colour back, const char* text);

void ui_box(ui* self, rect area, float radius, colour paint);
void ui_line(ui* self, point from, point to, float width, colour paint);

void ui_triangle(ui* self, point a, point b, point c, colour paint);

/// A dark box that takes the pointer. The picture shows through the first a little.
void ui_panel(ui* self, rect area);
void ui_solid_panel(ui* self, rect area);

/// Whether the pointer went down in an area: for what is dragged, and to keep clicks from what lies under a panel. The
/// click is used up, and so is its tap.
bool ui_take_click(ui* self, rect area);

/// Whether it went down in an area and came up with no drag between: for what is chosen, above all in a panel that
/// scrolls. It takes the click too.
bool ui_take_tap(ui* self, rect area);

/// Tells the survey of something to tap or drag that is no button, such as a row of a list.
void ui_note_target(ui* self, rect area, const char* label);

/// Until it is called with NULL, boxes, text and triangles are cut off above and below an area.
void ui_clip(ui* self, const rect* area);

/// Lets the wheel or a drag move content of some height behind a view, and draws the bar that shows where it is.
void ui_scroll(ui* self, rect view, float height, float* scroll);

typedef enum button_look {
    BUTTON_PLAIN,
    BUTTON_MAIN, ///< The one to press, or one that is switched on.
    BUTTON_DISABLED,
} button_look;

/// Whether it was tapped or its key was pressed. A large screen shows the key, which may be 0. 44 is a good height.
bool ui_button(ui* self, rect area, const char* label, int key, button_look look);
