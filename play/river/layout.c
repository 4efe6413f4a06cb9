#include "river/layout.h"

#include "engine/stage.h"

river_layout river_lay_out(const ui* screen) {
    float width = screen->size.x, height = screen->size.y;
    if (screen->shape == SCREEN_UPRIGHT) {
        return (river_layout){.countdown = {6, 4, stage_corner_button(screen, 2).x - 12, 46},
                              .graph = {6, height - 194, width - 12, 84},
                              .buttons = {6, height - 104, width - 12, 98},
                              .valley = {0, 56, width, height - 250}};
    }
    if (screen->shape == SCREEN_SIDEWAYS) {
        return (river_layout){.countdown = {6, 4, 110, 46},
                              .graph = {122, 4, stage_corner_button(screen, 2).x - 128, 62},
                              .buttons = {4, height - 56, width - 8, 52},
                              .valley = {0, 68, width, height - 124}};
    }
    return (river_layout){.countdown = {width / 2 - 120, 12, 240, 56},
                          .graph = {16, height - 148, width - 444, 132},
                          .buttons = {width - 416, height - 148, 400, 132},
                          .valley = {0, 80, width, height - 232}};
}

rect river_card_area(const ui* screen, point size) {
    float top = stage_corner(screen).height;
    point room = {screen->size.x, screen->size.y - top};
    size = (point){fminf(size.x, room.x - 8), fminf(size.y, room.y - 4)};
    return (rect){(room.x - size.x) / 2, top + (room.y - 4 - size.y) / 2, size.x, size.y};
}
