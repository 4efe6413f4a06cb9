#include "menu.h"

static const menu_entry entries[] = {
    {.game = &river_game},
    {.game = &ufo_game},
    {.game = &arena_game},
    {&scene_game, "courtyard.yaml", "The courtyard", "Watch guards and zombies follow their charts"},
    {&scene_game, "horde.yaml", "The horde", "Ten thousand agents, each with its own mind"},
};

typedef struct menu {
    int island, sea, clouds, saucer;
    const menu_entry* choice;
} menu;

static float island_ground(float x, float z, colour* paint) {
    float out = hypotf(x, z + 1) / 7.5f + 0.06f * sinf(5 * atan2f(x, z + 1));
    float height = 0.9f - 2.2f * eased((out - 0.55f) / 0.7f);
    *paint = blended(SAND, GRASS, eased((height - 0.2f) / 0.65f));
    return height;
}

static void make_scenery(menu* self, renderer* into) {
    shape made = {0};
    shape_ground(&made, xyz(-10, 0, -11), xyz(10, 0, 9), 1, island_ground);
    for (int i = 0; i < 6; i++) {
        float angle = 1.75f + 0.52f * (float)i;
        (i % 2 ? shape_tree : shape_pine)(&made, xyz(3.9f * sinf(angle), 0.75f, 3.6f * cosf(angle) - 1),
                                          3 + 1.4f * scatter(i), i + 2);
        shape_rock(&made, xyz(6.2f * sinf(1.1f * (float)i + 0.6f), 0.05f, 6.2f * cosf(1.1f * (float)i + 0.6f) - 1),
                   0.8f + scatter(i + 9), i);
    }
    self->island = renderer_add_mesh(into, &made, true);
    shape_water(&made, xyz(-110, 0, -130), xyz(90, 0, 20), 2.4f);
    self->sea = renderer_add_mesh(into, &made, false);
    for (int i = 0; i < 6; i++) {
        shape_cloud(&made, xyz(-22 + 13 * (float)i, 7 + 7 * scatter(i + 3), -48 - 14 * scatter(i)),
                    9 + 5 * scatter(i + 20), 10 * i);
    }
    self->clouds = renderer_add_mesh(into, &made, false);
    shape_ball(&made, (solid){.size = {2.4f, 0.55f, 2.4f}, .colour = ORANGE}, 12, 0);
    shape_ball(&made, (solid){{0, 0.25f, 0}, {1.1f, 0.85f, 1.1f}, .colour = 0xbdeeffffU}, 8, 0);
    self->saucer = renderer_add_mesh(into, &made, true);
}

static void* open_menu(stage* on, const char* file, wits_error* error) {
    (void)file;
    (void)error;
    menu* self = NEW(menu, 1);
    make_scenery(self, on->renderer);
    return self;
}

static void draw_backdrop(const menu* self, stage* on) {
    static const colour tints[] = {WHITE, WHITE, GOLD, BLUE, PLUM};
    float clock = on->clock;
    on->camera = (camera){xyz(-3 + 1.2f * sinf(0.2f * clock), 4.6f, 15), xyz(-4.2f, 2.4f, 0), 0.68f, on->camera.screen};
    on->light = daylight_over(xyz(0, 0, 0), 14);
    on->light.haze = 110;
    renderer_draw(on->renderer, self->island, (placement){0});
    renderer_draw(on->renderer, self->sea, (placement){0});
    renderer_draw(on->renderer, self->clouds, (placement){{3 * sinf(0.05f * clock), 0, 0}, .glow = 0.45f});
    renderer_draw(
        on->renderer, self->saucer,
        (placement){{2.5f * sinf(0.6f * clock) - 1, 5.7f + 0.3f * sinf(1.7f * clock), 1.5f * cosf(0.6f * clock)},
                    .pitch = 0.25f,
                    .roll = -0.25f * cosf(0.6f * clock)});
    for (int kind = 0; kind < COUNT_OF(tints); kind++) {
        float place = (float)kind - 2;
        figures_draw(&on->figures, on->renderer, (figure_kind)kind,
                     (pose){{1.35f * place, 0.88f, 2.3f - 0.22f * place * place},
                            -0.2f + 0.12f * place,
                            .tint = tints[kind],
                            .clock = clock + 3 * place,
                            .strike = kind == FIGURE_GUARD ? fminf(1, fmodf(clock, 4)) : 0,
                            .cheer = kind == FIGURE_HERO ? eased(4 * sinf(clock) - 2) : 0});
    }
}

static bool draw_entry(ui* screen, int number, rect area) {
    const menu_entry* entry = &entries[number];
    bool is_over = ui_is_over(screen, area);
    ui_box(screen, area, 14, is_over ? 0x39456af0U : PANEL);
    ui_box(screen, (rect){area.x + 18, area.y + 20, 40, 40}, 20, is_over ? CREAM : GOLD);
    ui_text(screen, (point){area.x + 38, area.y + 40}, (type){20, INK, ALIGN_CENTRE, .is_bold = true}, "%d",
            number + 1);
    ui_text(screen, (point){area.x + 74, area.y + 28}, (type){23, CREAM, .is_bold = true}, "%s",
            entry->title ? entry->title : entry->game->title);
    ui_text(screen, (point){area.x + 74, area.y + 56}, (type){.size = 15, MIST}, "%s",
            entry->blurb ? entry->blurb : entry->game->blurb);
    ui_note_target(screen, area, entry->title ? entry->title : entry->game->title);
    return ui_take_tap(screen, area) || ui_take_key(screen, '1' + number);
}

static bool run_menu(void* data, stage* on, wits_error* error) {
    (void)error;
    menu* self = data;
    float top = on->ui.size.y / 2 - 260;
    draw_backdrop(self, on);
    ui_text(&on->ui, (point){62, top}, (type){84, INK, .is_bold = true}, "Wits");
    ui_text(&on->ui, (point){66, top + 66}, (type){21, INK, .is_bold = true}, "Game AI for C");
    for (int i = 0; i < COUNT_OF(entries); i++) {
        if (draw_entry(&on->ui, i, (rect){64, top + 112 + 92 * (float)i, 450, 80})) {
            self->choice = &entries[i];
            sound_play(on->sound, SOUND_CHIME, 1);
        }
    }
    return true;
}

const menu_entry* menu_choice(const void* data) {
    return ((const menu*)data)->choice;
}

const game menu_game = {"menu", "Wits", "", open_menu, free, .frame = run_menu};
