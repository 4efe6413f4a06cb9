#include "inspector/mind_panel.h"

#include <math.h>

#define MARGIN 14.0f

typedef struct line_look {
    type style;
    float indent, gap; // Before it.
} line_look;

// Returns its height. With `is_seen` false it only measures.
static float draw_line(ui* screen, rect area, const mind_line* line, bool is_seen) {
    static const line_look looks[] = {[LINE_HEADING] = {{13, TEAL, .is_bold = true}, 0, 9},
                                      [LINE_ITEM] = {{.size = 14, CREAM}, 0, 2},
                                      [LINE_DETAIL] = {{.size = 12, MIST}, 14, 0},
                                      [LINE_VALUES] = {{.size = 12, GOLD}, 14, 0},
                                      [LINE_FAULT] = {{.size = 14, ORANGE}, 0, 4}};
    static const colour tones[] = {
        [TONE_PLAIN] = GOLD, [TONE_YES] = LIME, [TONE_NO] = 0xff8d85ffU, [TONE_WAITING] = TEAL};
    line_look look = looks[line->role];
    type aside = {line->role == LINE_ITEM ? 14 : 11, line->role == LINE_ITEM ? tones[line->tone] : faded(MIST, 0.7f),
                  .align = ALIGN_RIGHT};
    float aside_width = line->aside ? fminf(ui_text_width(screen, aside, line->aside), area.width * 0.6f) : 0;
    point at = {area.x + look.indent, area.y + look.gap + 0.65f * look.style.size};
    if (line->aside && is_seen) {
        ui_text_within(screen, (point){area.x + area.width, at.y}, aside_width, aside, "%s", line->aside);
    }
    look.style.colour = is_seen ? look.style.colour : 0;
    float room = area.width - look.indent - (line->aside ? aside_width + 8 : 0);
    float height = look.gap + fmaxf(ui_paragraph(screen, at, room, look.style, line->text), 1.3f * look.style.size);
    // An item and its detail are one target.
    return line->tick >= 0 && ui_is_small(screen) ? fmaxf(height, LEAST_TARGET / 2 + 1) : height;
}

int mind_panel_draw(float* scroll, ui* screen, rect room, const char* title, const char* aside,
                    const mind_line* lines) {
    rect row = {room.x + MARGIN, 0, room.width - 2 * MARGIN, 0};
    SCOPED float* heights = NEW(float, LENGTH_OF(lines));
    float height = 0;
    for (int i = 0; i < LENGTH_OF(lines); i++) {
        height += heights[i] = draw_line(screen, row, &lines[i], false);
    }
    float head = ui_is_small(screen) ? 32 : 42;
    rect view = {room.x, room.y + head, room.width, fminf(height, room.height - head - 10)};
    rect whole = {room.x, room.y, room.width, head + view.height + 10};
    ui_solid_panel(screen, whole);
    float taken = ui_text(screen, (point){row.x + row.width, room.y + head / 2 + 3},
                          (type){14, MIST, .align = ALIGN_RIGHT}, "%s", aside);
    ui_text_within(screen, (point){row.x, room.y + head / 2 + 2}, row.width - taken - 10,
                   (type){18, CREAM, .is_bold = true}, "%s", title);
    ui_scroll(screen, view, height, scroll);
    ui_clip(screen, &view);
    int pointed = -1;
    row.y = view.y - *scroll;
    for (int i = 0; i < LENGTH_OF(lines) && row.y < view.y + view.height; row.y += heights[i++]) {
        row.height = heights[i];
        if (lines[i].tick >= 0 && ui_is_over(screen, row) && ui_is_over(screen, view)) {
            ui_box(screen, (rect){row.x - 6, row.y, row.width + 12, row.height}, 5, faded(WHITE, 0.1f));
            pointed = lines[i].tick;
        }
        if (lines[i].tick >= 0 && lines[i].role == LINE_DETAIL && i > 0) {
            ui_note_target(screen, (rect){row.x, row.y - heights[i - 1], row.width, heights[i - 1] + row.height},
                           lines[i - 1].text);
        }
        draw_line(screen, row, &lines[i], true);
    }
    ui_clip(screen, NULL);
    return ui_take_tap(screen, whole) ? pointed : -1;
}
