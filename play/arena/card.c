#include "arena/card.h"

#include "inspector/model_panes.h"

// A recording may start after some of it happened.
static void draw_tally(arena_tally tally, ui* screen, rect row) {
    static const char* const labels[] = {"time", "foes felled", "sentries alarmed"};
    bool is_small = ui_is_small(screen);
    char* values[] = {tally.seconds < 0 ? text_of("?") : text_of("%d:%02d", tally.seconds / 60, tally.seconds % 60),
                      text_of("%d", tally.felled), text_of(tally.is_partial ? "%d+" : "%d", tally.alarmed)};
    for (int i = 0; i < COUNT_OF(labels); i++) {
        rect cell = cell_of(row, i, COUNT_OF(labels));
        point at = {cell.x + cell.width / 2, cell.y};
        ui_text(screen, at, (type){is_small ? 22 : 28, CREAM, ALIGN_CENTRE, .is_bold = true}, "%s", values[i]);
        ui_text(screen, (point){at.x, at.y + row.height}, (type){is_small ? 12 : 15, MIST, .align = ALIGN_CENTRE}, "%s",
                labels[i]);
        free(values[i]);
    }
}

rect arena_card_draw(const arena_model* model, ui* screen, const char* title) {
    bool is_small = ui_is_small(screen);
    float scale = is_small ? 0.74f : 1;
    float middle = screen->size.x / 2;
    float width = fminf(480 * scale, screen->size.x - 8);
    rect card = {middle - width / 2, screen->size.y - (is_small ? 202.0f : 290.0f), width, is_small ? 196 : 260};
    ui_solid_panel(screen, card);
    ui_text(screen, (point){middle, card.y + 44 * scale},
            (type){38 * scale, arena_phase_of(model) == ARENA_WON ? GOLD : RED, ALIGN_CENTRE, .is_bold = true}, "%s",
            title);
    draw_tally(arena_tally_of(model), screen, (rect){card.x + 8, card.y + 100 * scale, width - 24, 28 * scale});
    ui_text(screen, (point){middle, card.y + 166 * scale}, (type){is_small ? 12 : 15, MIST, .align = ALIGN_CENTRE},
            is_small ? "Inspect shows why each one acted."
                     : "Inspect goes back in time, and shows why each one acted.");
    return (rect){middle - 100, card.y + 194 * scale, 200, is_small ? 44 : 48};
}
