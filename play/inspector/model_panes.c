#include "inspector/model_panes.h"

#include <math.h>

#define GAP 4.0f
#define TIME_BAR_HEIGHT 96.0f // On a small screen.
#define PAGE_SHARE 0.58f      // Of the height that an upright screen has left for the picture and the page.
#define LEAST_PAGE_HEIGHT 196.0f

rect cell_of(rect row, int number, int count) {
    float pitch = (row.width + GAP) / (float)count;
    return (rect){row.x + pitch * (float)number, row.y, pitch - GAP, row.height};
}

static panes large_panes(point size) {
    float bottom = size.y - 100;
    rect picture = {CHART_PANEL_WIDTH + 24, 0, size.x - CHART_PANEL_WIDTH - MIND_PANEL_WIDTH - 48, bottom};
    float middle = picture.x + picture.width / 2;
    return (panes){.time_bar = {12, size.y - 92, size.x - 24, 84},
                   .chart = {12, 12, CHART_PANEL_WIDTH, bottom - 12},
                   .mind = {size.x - 12 - MIND_PANEL_WIDTH, 64, MIND_PANEL_WIDTH, bottom - 64},
                   .legend = {middle - 265, 64, 530, 0},
                   .remark = {middle - 265, bottom - 84, 530, 0},
                   .picture = picture,
                   .status = {380, 16, 330, 36},
                   .buttons = {middle - 211, bottom - 44, 422, LEAST_TARGET}};
}

static void share_upright(panes* self, point size, rect corner, bool has_page) {
    self->time_bar = (rect){GAP, size.y - GAP - TIME_BAR_HEIGHT, size.x - 2 * GAP, TIME_BAR_HEIGHT};
    self->tabs = (rect){GAP, self->time_bar.y - 2 * GAP - LEAST_TARGET, self->time_bar.width, LEAST_TARGET};
    float left = self->tabs.y - GAP - corner.height;
    float height = has_page ? fmaxf(LEAST_PAGE_HEIGHT, PAGE_SHARE * left) : 0;
    self->page = (rect){GAP, self->tabs.y - GAP - height, has_page ? self->tabs.width : 0, height};
    self->picture = (rect){0, corner.height, size.x, left - height};
}

static void share_sideways(panes* self, point size, rect corner, bool has_page) {
    float width = fmaxf(corner.width, 0.42f * size.x) - GAP;
    self->tabs = (rect){size.x - GAP - width, corner.height + 2, width, LEAST_TARGET};
    float top = self->tabs.y + LEAST_TARGET + 6;
    self->page = (rect){self->tabs.x, top, has_page ? width : 0, size.y - GAP - top};
    self->time_bar = (rect){GAP, size.y - GAP - TIME_BAR_HEIGHT, self->tabs.x - 2 * GAP, TIME_BAR_HEIGHT};
    self->picture = (rect){0, 0, self->tabs.x, self->time_bar.y};
}

panes panes_of(screen_shape shape, point size, rect corner, bool has_page) {
    if (shape == SCREEN_LARGE) {
        return large_panes(size);
    }
    panes made = {0};
    (shape == SCREEN_UPRIGHT ? share_upright : share_sideways)(&made, size, corner, has_page);
    made.chart = made.mind = made.page;
    made.remark = (rect){GAP, made.picture.y + GAP, made.picture.width - 2 * GAP, 0};
    if (shape == SCREEN_SIDEWAYS || !has_page) {
        made.status = made.buttons = made.remark;
        made.status.height = 32;
        made.buttons.height = LEAST_TARGET;
        made.buttons.y = made.picture.y + made.picture.height - 6 - LEAST_TARGET;
        made.remark.y += made.status.height + GAP;
    }
    return made;
}
