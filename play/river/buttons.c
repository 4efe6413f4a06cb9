#include "river/buttons.h"

typedef struct button {
    const char* label;
    int key;
} button;

static const button buttons[] = {
    [WISH_PRIEST] = {"+Priest", 0}, [WISH_DEVIL] = {"+Devil", 0}, [WISH_LAND] = {"Land", 0},
    [WISH_CROSS] = {"Cross", 'C'},  [WISH_NEXT] = {"Next", 'N'},  [WISH_HINT] = {"Hint", 'H'},
    [WISH_AUTO] = {"Auto", 'A'},    [WISH_UNDO] = {"Undo", 'U'},  [WISH_RESTART] = {"Restart", 'R'},
    [WISH_NEW_GAME] = {"New", 0},
};

static button_look look_if(bool is_enabled, bool is_main) {
    return !is_enabled ? BUTTON_DISABLED : is_main ? BUTTON_MAIN : BUTTON_PLAIN;
}

static button_look look_of(const river* model, river_wish wish) {
    bool waits = model->phase == RIVER_WAITING;
    crew aboard = river_crew(model);
    switch (wish) {
    case WISH_PRIEST:
    case WISH_DEVIL: return look_if(waits && river_next_ashore(model, wish == WISH_DEVIL) >= 0, false);
    case WISH_LAND: return look_if(waits && aboard.priests + aboard.devils > 0, false);
    case WISH_CROSS: return look_if(waits, false);
    case WISH_NEXT: return look_if(waits, true);
    case WISH_HINT: return look_if(waits, model->shows_hint);
    case WISH_AUTO: return look_if(!river_is_over(model), model->is_auto);
    case WISH_UNDO: return look_if(river_can_undo(model), false);
    default: return BUTTON_PLAIN;
    }
}

// The wishes from `first` to `last`, with a gap between each two.
static void draw_row(const river* model, ui* over, rect row, river_wish first, river_wish last, river_order* order) {
    float gap = ui_is_small(over) ? 4 : 8;
    float pitch = (row.width + gap) / (float)(last - first + 1);
    for (river_wish wish = first; wish <= last; wish++) {
        rect area = {row.x + pitch * (float)(wish - first), row.y, pitch - gap, row.height};
        if (ui_button(over, area, buttons[wish].label, buttons[wish].key, look_of(model, wish))) {
            order->wish = wish;
        }
    }
}

// A small screen's figures are small, so there are buttons to board and land them. Restart is behind New.
void river_buttons_draw(const river* model, ui* over, rect area, river_order* order) {
    ui_panel(over, area);
    rect row = {area.x + 6, area.y + 5, area.width - 12, LEAST_TARGET};
    if (over->shape == SCREEN_UPRIGHT) {
        draw_row(model, over, row, WISH_PRIEST, WISH_CROSS, order);
        row.y += row.height + 6;
        draw_row(model, over, row, WISH_NEXT, WISH_NEW_GAME, order);
    } else if (over->shape == SCREEN_SIDEWAYS) {
        float split = row.width / 2;
        draw_row(model, over, (rect){row.x, row.y, split - 6, row.height}, WISH_PRIEST, WISH_CROSS, order);
        draw_row(model, over, (rect){row.x + split + 6, row.y, split - 6, row.height}, WISH_NEXT, WISH_NEW_GAME, order);
    } else {
        row = (rect){area.x + 12, area.y + 12, area.width - 24, (area.height - 32) / 2};
        draw_row(model, over, row, WISH_NEXT, WISH_AUTO, order);
        row.y += row.height + 8;
        row.width = (row.width - 16) / 3;
        static const river_wish second[] = {WISH_CROSS, WISH_UNDO, WISH_RESTART};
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
                *order = (river_order){WISH_PARTY, .party = wanted};
            }
        }
    }
}
