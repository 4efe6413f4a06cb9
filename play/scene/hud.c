#include "scene/hud.h"

#include <wits/explain.h>

enum {
    MOST_LISTED_KINDS = 12,
    MOST_LISTED_WHEN_SMALL = 6,
};

// The senses forget the dead, and explaining them costs more.
static int team_of(wits_world* world, wits_agent_id agent) {
    int team = wits_senses_team(wits_world_senses(world), agent);
    wits_agent_info info;
    wits_agent_info_init(&info);
    return team < 0 && wits_world_explain(world, agent, &info) ? info.team : team;
}

// A scene numbers a team after its first kind.
static colour colour_of(int team, int kind) {
    static const colour colours[] = {GOLD, BLUE, RED, PLUM, TEAL, ORANGE, LIME, CREAM};
    team = team < 0 ? kind : team;
    return blended(colours[team % COUNT_OF(colours)], INK, 0.17f * (float)(abs(kind - team) % 3));
}

colour colour_of_agent(wits_world* world, wits_agent_id agent) {
    int kind = wits_world_kind_of(world, agent);
    return kind < 0 ? CREAM : colour_of(team_of(world, agent), kind);
}

typedef struct kind_count {
    int living;
    int team; // Of its first agent, or -1.
} kind_count;

static kind_count count_kind(wits_world* world, int kind) {
    kind_count found = {0, -1};
    for (int i = 0; i < wits_world_index_count(world); i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        if (wits_world_kind_of(world, agent) == kind) {
            found.living += wits_world_is_alive(world, agent);
            found.team = found.team < 0 ? team_of(world, agent) : found.team;
        }
    }
    return found;
}

static void draw_counts(ui* screen, wits_scene* scene) {
    wits_world* world = wits_scene_world(scene);
    bool is_small = ui_is_small(screen);
    int kinds = MIN(wits_world_kind_count(world), is_small ? MOST_LISTED_WHEN_SMALL : MOST_LISTED_KINDS);
    float scale = is_small ? 0.75f : 1;
    type title = {22 * scale, CREAM, .is_bold = true};
    type label = {.size = 16 * scale, CREAM};
    type figure = {16 * scale, MIST, .align = ALIGN_RIGHT};
    rect area = is_small ? panes_of(screen->shape, screen->size, stage_corner(screen), false).status
                         : (rect){16, 16, stage_corner(screen).x - 32, 0};
    float width = ui_text_width(screen, title, wits_scene_title(scene));
    for (int kind = 0; kind < kinds; kind++) {
        width = fmaxf(width, ui_text_width(screen, label, wits_world_kind_name(world, kind)));
    }
    area.width = fminf(area.width, width + 130 * scale);
    area.height = (62 + 26 * (float)kinds) * scale;
    float left = area.x + 16 * scale;
    float right = area.x + area.width - 16 * scale;
    float room = area.width - 129 * scale;
    ui_panel(screen, area);
    ui_text_within(screen, (point){left, area.y + 27 * scale}, room, title, "%s", wits_scene_title(scene));
    ui_text(screen, (point){right, area.y + 29 * scale}, figure, "%.0f s",
            wits_time_to_seconds(wits_world_time(world)));
    for (int kind = 0; kind < kinds; kind++) {
        float y = area.y + (62 + 26 * (float)kind) * scale;
        kind_count count = count_kind(world, kind);
        ui_box(screen, (rect){left, y - 7 * scale, 14 * scale, 14 * scale}, 7 * scale, colour_of(count.team, kind));
        ui_text_within(screen, (point){left + 24 * scale, y}, room, label, "%s", wits_world_kind_name(world, kind));
        ui_text(screen, (point){right, y}, figure, "%d", count.living);
    }
}

static void draw_help(ui* screen, float foot) {
    const char* text = ui_is_small(screen) ? "Drag turns. Two fingers slide and zoom."
                                           : "Drag or ← → turns    Right-drag or W A S D slides    Wheel or ↑ ↓ zooms";
    ui_banner(screen, (rect){0, 0, screen->size.x, foot}, true, (type){ui_is_small(screen) ? 12 : 15, .colour = CREAM},
              PANEL, text);
}

// Where there is no room for the row, the keys still work.
static bool offer(ui* screen, rect row, int number, int count, const char* label, int key) {
    return row.width > 0 ? ui_button(screen, cell_of(row, number, count), label, key, BUTTON_PLAIN)
                         : ui_take_key(screen, key);
}

static void offer_views(stage* on, rect row, const wits_world* world, lookout* view, selection* selected) {
    ui* screen = &on->ui;
    int count = view->grounds->is_baked ? 4 : 2;
    if (offer(screen, row, 0, count, "Next", 'N')) {
        *selected = selection_after(*selected, world);
    }
    if (offer(screen, row, 1, count, "All", 'O')) {
        if (!selected->agent.generation) {
            lookout_show_all(view);
        }
        *selected = (selection){0};
    }
    if (view->grounds->is_baked) {
        int down = offer(screen, row, 2, count, "Cut ↓", 'Q');
        lookout_move_cut(view, on, offer(screen, row, 3, count, "Cut ↑", 'E') - down);
    }
}

void scene_hud_draw(stage* on, wits_scene* scene, lookout* view, inspector* watcher) {
    ui* screen = &on->ui;
    float width = fminf(view->grounds->is_baked ? 422 : 240, screen->size.x - 16);
    rect row = {(screen->size.x - width) / 2, screen->size.y - 52, width, LEAST_TARGET};
    if (inspector_is_open(watcher)) {
        row = inspector_panes(watcher, screen).buttons;
    } else {
        draw_counts(screen, scene);
        draw_help(screen, row.y - 7);
    }
    offer_views(on, row, wits_scene_world(scene), view, inspector_selection(watcher));
}
