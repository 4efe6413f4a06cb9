#include "river/buttons.h"

typedef struct button {
    const char* label;
    int key;
} button;

static const button buttons[] = {
    [COMMAND_PRIEST] = {"+Priest", 0}, [COMMAND_DEVIL] = {"+Devil", 0}, [COMMAND_LAND] = {"Land", 0},
    [COMMAND_CROSS] = {"Cross", 'C'},  [COMMAND_NEXT] = {"Next", 'N'},  [COMMAND_HINT] = {"Hint", 'H'},
    [COMMAND_AUTO] = {"Auto", 'A'},    [COMMAND_UNDO] = {"Undo", 'U'},  [COMMAND_RESTART] = {"Restart", 'R'},
    [COMMAND_NEW_GAME] = {"New", 0},
};

static button_look look_if(bool is_enabled, bool is_main) {
    return !is_enabled ? BUTTON_DISABLED : is_main ? BUTTON_MAIN : BUTTON_PLAIN;
}

static button_look look_of(const river* model, river_command command) {
    bool waits = model->phase == RIVER_WAITING;
    crew aboard = river_crew(model);
    switch (command) {
    case COMMAND_PRIEST:
    case COMMAND_DEVIL: return look_if(waits && river_next_ashore(model, command == COMMAND_DEVIL) >= 0, false);
    case COMMAND_LAND: return look_if(waits && aboard.priests + aboard.devils > 0, false);
    case COMMAND_CROSS: return look_if(waits, false);
    case COMMAND_NEXT: return look_if(waits, true);
    case COMMAND_HINT: return look_if(waits, model->shows_hint);
    case COMMAND_AUTO: return look_if(!river_is_over(model), model->is_auto);
    case COMMAND_UNDO: return look_if(river_can_undo(model), false);
    default: return BUTTON_PLAIN;
    }
}

// The commands from `first` to `last`, with a gap between each two.
static void draw_row(const river* model, ui* over, rect row, river_command first, river_command last,
                     river_order* order) {
    float gap = ui_is_small(over) ? 4 : 8;
    float pitch = (row.width + gap) / (float)(last - first + 1);
    for (river_command command = first; command <= last; command++) {
        rect area = {row.x + pitch * (float)(command - first), row.y, pitch - gap, row.height};
        if (ui_button(over, area, buttons[command].label, buttons[command].key, look_of(model, command))) {
            order->command = command;
        }
    }
}

// A small screen's figures are small, so there are buttons to board and land them. Restart is behind New.
void river_buttons_draw(const river* model, ui* over, rect area, river_order* order) {
    ui_panel(over, area);
    rect row = {area.x + 6, area.y + 5, area.width - 12, LEAST_TARGET};
    if (over->shape == SCREEN_UPRIGHT) {
        draw_row(model, over, row, COMMAND_PRIEST, COMMAND_CROSS, order);
        row.y += row.height + 6;
        draw_row(model, over, row, COMMAND_NEXT, COMMAND_NEW_GAME, order);
    } else if (over->shape == SCREEN_SIDEWAYS) {
        float split = row.width / 2;
        draw_row(model, over, (rect){row.x, row.y, split - 6, row.height}, COMMAND_PRIEST, COMMAND_CROSS, order);
        draw_row(model, over, (rect){row.x + split + 6, row.y, split - 6, row.height}, COMMAND_NEXT, COMMAND_NEW_GAME,
                 order);
    } else {
        row = (rect){area.x + 12, area.y + 12, area.width - 24, (area.height - 32) / 2};
        draw_row(model, over, row, COMMAND_NEXT, COMMAND_AUTO, order);
        row.y += row.height + 8;
        row.width = (row.width - 16) / 3;
        static const river_command second[] = {COMMAND_CROSS, COMMAND_UNDO, COMMAND_RESTART};
        for (int i = 0; i < COUNT_OF(second); i++, row.x += row.width + 8) {
            draw_row(model, over, row, second[i], second[i], order);
        }
    }
}

void river_party_draw(const river* model, ui* over, rect area, river_order* order) {
    static const char* const names[] = {"Priests", "Devils", "Seats"};
    point size = ui_is_small(over) ? (point){LEAST_TARGET, LEAST_TARGET} : (point){30, 28};
    for (int i = 0; i < COUNT_OF(names); i++) {
        point middle = {area.x + area.width * ((float)i + 0.5f) / 3, area.y + 27 + size.y / 2};
        party wanted = model->rules.party;
        int* number = (int*[]){&wanted.priests, &wanted.devils, &wanted.seats}[i];
        int present = *number;
        ui_text(over, (point){middle.x, area.y + 15}, (type){14, MIST, .align = ALIGN_CENTRE}, "%s", names[i]);
        ui_text(over, middle, (type){20, CREAM, ALIGN_CENTRE, .is_bold = true}, "%d", present);
        for (int step = -1; step <= 1; step += 2) {
            *number = present + step;
            rect place = {middle.x - size.x / 2 + 29 * (float)step, middle.y - size.y / 2, size.x, size.y};
            if (ui_button(over, place, step < 0 ? "−" : "+", 0, look_if(river_party_fits(wanted), false))) {
                *order = (river_order){COMMAND_PARTY, .party = wanted};
            }
        }
    }
}
