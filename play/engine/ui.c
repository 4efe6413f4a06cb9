#include "engine/ui.h"

#include "engine/painter.h"
#include "engine/ui_survey.h"

#include <math.h>

bool ui_take_key(ui* self, int key) {
    for (int i = 0; key && i < self->input.key_count; i++) {
        if (self->input.keys[i] == key) {
            self->input.keys[i] = 0;
            return true;
        }
    }
    return false;
}

bool ui_take_repeat(ui* self, int key) {
    bool has_repeated = key && self->input.repeated_key == key;
    self->input.repeated_key = has_repeated ? 0 : self->input.repeated_key;
    return has_repeated;
}

bool ui_is_small(const ui* self) {
    return self->shape != SCREEN_LARGE;
}

bool ui_is_held(const ui* self, int key) {
    bool is_held = self->input.held[key];
    for (int i = 0; i < self->input.key_count; i++) {
        is_held |= self->input.keys[i] == key;
    }
    return is_held;
}

const char* ui_verb(const ui* self) {
    return ui_is_small(self) ? "Tap" : "Click";
}

static bool is_within(point at, rect area) {
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y && at.y < area.y + area.height;
}

bool ui_is_over(const ui* self, rect area) {
    return is_within(self->input.pointer, area);
}

bool ui_has_button_at(const ui* self, point at) {
    for (int i = 0; i < self->button_count; i++) {
        if (is_within(at, self->buttons[i])) {
            return true;
        }
    }
    return false;
}

static type legible(const ui* self, type style) {
    style.size = ui_is_small(self) ? fmaxf(style.size, LEAST_TEXT) : style.size;
    return style;
}

float ui_text_width(ui* self, type style, const char* text) {
    return painter_text(self->painter, (point){0, 0}, legible(self, style).size, style.is_bold, 0, text);
}

float ui_text(ui* self, point at, type style, const char* format, ...) {
    va_list values;
    va_start(values, format);
    char* text = text_of_list(format, values);
    va_end(values);
    style = legible(self, style);
    float width = ui_text_width(self, style, text);
    point baseline = {at.x - width * (float)style.align / 2, at.y + 0.36f * style.size};
    if (style.has_shadow) {
        float drop = 0.6f + style.size / 22;
        painter_text(self->painter, (point){baseline.x + drop / 2, baseline.y + drop}, style.size, style.is_bold,
                     faded(INK, (float)(style.colour & 0xffU) / 400), text);
    }
    painter_text(self->painter, baseline, style.size, style.is_bold, style.colour, text);
    if (style.colour & 0xffU && *text) {
        survey_note(self->survey, "text", (rect){baseline.x, at.y - style.size / 2, width, style.size}, text);
    }
    free(text);
    return width;
}

// How many bytes of a text fit in a width. It is at least one letter's.
static int bytes_that_fit(ui* self, type style, const char* text, float room) {
    const char* end = text;
    for (const char* next = text; *next; end = next) {
        next_letter(&next);
        char letter[8] = "";
        memcpy(letter, end, (size_t)(next - end));
        room -= ui_text_width(self, style, letter);
        if (room < 0 && end > text) {
            break;
        }
    }
    return (int)(end - text);
}

float ui_text_within(ui* self, point at, float room, type style, const char* format, ...) {
    va_list values;
    va_start(values, format);
    SCOPED char* text = text_of_list(format, values);
    va_end(values);
    return ui_text_width(self, style, text) <= room
               ? ui_text(self, at, style, "%s", text)
               : ui_text(self, at, style, "%.*s…", bytes_that_fit(self, style, text, room - style.size), text);
}

float ui_paragraph(ui* self, point at, float room, type style, const char* text) {
    float height = 0;
    style = legible(self, style);
    while (*text) {
        int fits = bytes_that_fit(self, style, text, room);
        int length = fits;
        while (length > 0 && text[length] && text[length] != ' ') {
            length--;
        }
        length = length > 0 ? length : fits;
        ui_text(self, (point){at.x, at.y + height}, style, "%.*s", length, text);
        text += length + (text[length] == ' ');
        height += 1.3f * style.size;
    }
    return height;
}

void ui_banner(ui* self, rect area, bool is_at_foot, type style, colour back, const char* text) {
    float room = area.width - 28;
    float width = fminf(ui_text_width(self, style, text), room) + 28;
    float height = ui_paragraph(self, (point){0, 0}, room, (type){style.size, .is_bold = style.is_bold}, text) + 14;
    point top = {area.x + area.width / 2, is_at_foot ? area.y + area.height - height : area.y};
    ui_box(self, (rect){top.x - width / 2, top.y, width, height}, 14, back);
    style.align = ALIGN_CENTRE;
    ui_paragraph(self, (point){top.x, top.y + 7 + 0.65f * style.size}, room, style, text);
}

void ui_box(ui* self, rect area, float radius, colour paint) {
    point half = {area.width / 2, area.height / 2};
    painter_box(self->painter, (point){area.x + half.x, area.y + half.y}, half, (point){1, 0}, radius, paint);
}

void ui_line(ui* self, point from, point to, float width, colour paint) {
    float length = hypotf(to.x - from.x, to.y - from.y);
    point along = length > 0 ? (point){(to.x - from.x) / length, (to.y - from.y) / length} : (point){1, 0};
    painter_box(self->painter, (point){(from.x + to.x) / 2, (from.y + to.y) / 2},
                (point){(length + width) / 2, width / 2}, along, width, paint);
}

void ui_triangle(ui* self, point a, point b, point c, colour paint) {
    painter_triangle(self->painter, (const wits_vec3[]){{a.x, a.y, 0}, {b.x, b.y, 0}, {c.x, c.y, 0}}, paint);
}

void ui_panel(ui* self, rect area) {
    ui_box(self, area, 14, PANEL);
    self->has_pointer |= ui_is_over(self, area);
}

void ui_solid_panel(ui* self, rect area) {
    ui_box(self, area, 12, PANEL | 0xffU);
    survey_note(self->survey, "cover", area, "");
    self->has_pointer |= ui_is_over(self, area);
}

bool ui_take_click(ui* self, rect area) {
    bool is_clicked = self->input.was_clicked && ui_is_over(self, area);
    self->input.was_clicked &= !is_clicked;
    self->input.was_tapped &= !ui_is_over(self, area);
    for (int i = self->input.press_count - 1; i >= 0; i--) {
        if (is_within(self->input.presses[i], area)) {
            self->input.presses[i] = self->input.presses[--self->input.press_count];
        }
    }
    return is_clicked;
}

bool ui_take_tap(ui* self, rect area) {
    bool is_tapped = self->input.was_tapped && ui_is_over(self, area);
    ui_take_click(self, area);
    return is_tapped;
}

void ui_note_target(ui* self, rect area, const char* label) {
    survey_note(self->survey, "target", area, label);
}

void ui_clip(ui* self, const rect* area) {
    survey_clip(self->survey, area);
    painter_clip(self->painter, area ? area->y : -INFINITY, area ? area->y + area->height : INFINITY);
}

void ui_scroll(ui* self, rect view, float height, float* scroll) {
    *scroll -= ui_is_over(self, view) ? 48 * self->input.wheel + self->input.drag.y : 0;
    *scroll = fmaxf(0, fminf(*scroll, height - view.height));
    if (height > view.height) {
        float length = fmaxf(24, view.height * view.height / height);
        float top = view.y + (view.height - length) * *scroll / (height - view.height);
        ui_box(self, (rect){view.x + view.width - 7, top, 4, length}, 2, faded(MIST, 0.6f));
    }
}

static void draw_caption(ui* self, rect area, const char* label, int key, colour paint) {
    static const char* const names[] = {"Esc", "Enter", "", "", "", "", "→", "←", "↓", "↑"};
    char letter[] = {(char)key, '\0'};
    const char* name = key == ' ' ? "Space" : key >= KEY_ESCAPE && key <= KEY_UP ? names[key - KEY_ESCAPE] : letter;
    type words = {fminf(ui_is_small(self) ? 15 : 17, area.height / 2.2f), paint, .is_bold = true};
    type hint = {.size = 12, faded(paint, 0.65f)};
    float width = ui_text_width(self, words, label);
    float hint_width = key && !ui_is_small(self) ? 7 + ui_text_width(self, hint, name) : 0;
    hint_width = width + hint_width > area.width - 8 ? 0 : hint_width;
    point at = {area.x + (area.width - width - hint_width) / 2, area.y + area.height / 2};
    ui_text(self, at, words, "%s", label);
    if (hint_width > 0) {
        ui_text(self, (point){at.x + width + 7, at.y + 1}, hint, "%s", name);
    }
}

bool ui_button(ui* self, rect area, const char* label, int key, button_look look) {
    look = self->is_disabled ? BUTTON_DISABLED : look;
    bool is_over = ui_is_over(self, area);
    bool is_live = look != BUTTON_DISABLED;
    colour face = look == BUTTON_MAIN ? GOLD : is_live ? 0x39456affU : 0x39456a90U;
    ui_box(self, (rect){area.x, area.y + 3, area.width, area.height}, 10, faded(INK, is_live ? 0.45f : 0));
    ui_box(self, area, 10, is_over && is_live ? blended(face, WHITE, 0.2f) : face);
    draw_caption(self, area, label, key, look == BUTTON_MAIN ? INK : faded(CREAM, is_live ? 1 : 0.45f));
    survey_note(self->survey, is_live ? "target" : "disabled", area, label);
    if (self->button_count < MOST_BUTTONS) {
        self->buttons[self->button_count++] = area;
    }
    bool is_tapped = ui_take_tap(self, area);
    bool is_pressed = is_live && (is_tapped || ui_take_key(self, key));
    self->has_pointer |= is_over;
    self->was_pressed |= is_pressed;
    return is_pressed;
}
