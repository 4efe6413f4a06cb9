#include "menu.h"

#include "engine/framing.h"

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
    char *failure, *cause; ///< Or NULL.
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
    shape_water(&made, xyz(-110, 0, -130), xyz(90, 0, 39.2f), 2.4f);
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

static void close_menu(void* data) {
    menu* self = data;
    free(self->failure);
    free(self->cause);
    free(self);
}

// On a small screen the island goes in `room`.
static void draw_backdrop(const menu* self, stage* on, rect room) {
    static const colour tints[] = {WHITE, WHITE, GOLD, BLUE, PLUM};
    float clock = on->clock;
    on->camera = (camera){xyz(-3 + 1.2f * sinf(0.2f * clock), 4.6f, 15), xyz(-4.2f, 2.4f, 0), 0.68f, on->camera.screen};
    if (ui_is_small(&on->ui)) {
        on->camera.eye.y = 5.6f;
        on->camera.target = xyz(0, 2.4f, 0);
        on->camera.view = on->ui.shape == SCREEN_UPRIGHT ? 0.3f : 0.68f;
        frame_box(&on->camera, xyz(-4.5f, 0.3f, 0), xyz(4.5f, 6.2f, 2.5f), room);
    }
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

static const char* title_of(const menu_entry* entry) {
    return entry->title ? entry->title : entry->game->title;
}

static bool draw_entry(ui* screen, int number, rect area) {
    const menu_entry* entry = &entries[number];
    const char* blurb = entry->blurb ? entry->blurb : entry->game->blurb;
    bool is_over = ui_is_over(screen, area);
    float middle = area.y + area.height / 2;
    ui_box(screen, area, 14, is_over ? 0x39456af0U : PANEL);
    if (ui_is_small(screen)) {
        ui_text(screen, (point){area.x + 12, middle - 9}, (type){17, GOLD, .is_bold = true}, "%s", title_of(entry));
        ui_text(screen, (point){area.x + 12, middle + 11}, (type){.size = 12, CREAM}, "%s", blurb);
    } else {
        ui_box(screen, (rect){area.x + 18, middle - 20, 40, 40}, 20, is_over ? CREAM : GOLD);
        ui_text(screen, (point){area.x + 38, middle}, (type){20, INK, ALIGN_CENTRE, .is_bold = true}, "%d", number + 1);
        ui_text(screen, (point){area.x + 74, middle - 12}, (type){23, CREAM, .is_bold = true}, "%s", title_of(entry));
        ui_text(screen, (point){area.x + 74, middle + 16}, (type){.size = 15, MIST}, "%s", blurb);
    }
    ui_note_target(screen, area, title_of(entry));
    return ui_take_tap(screen, area) || ui_take_key(screen, '1' + number);
}

typedef struct layout {
    point title;
    float title_size;
    rect list, island;
    float gap; // Between entries.
} layout;

static layout lay_out(const ui* screen) {
    point size = screen->size;
    if (screen->shape == SCREEN_UPRIGHT) {
        float height = fminf(330, size.y * 0.52f);
        return (layout){
            {12, 84}, 44, {8, size.y - height - 4, size.x - 16, height}, {0, 110, size.x, size.y - height - 120}, 6};
    }
    if (screen->shape == SCREEN_SIDEWAYS) {
        return (layout){{332, 80}, 44, {8, 54, 310, size.y - 56}, {330, 110, size.x - 340, size.y - 130}, 4};
    }
    return (layout){{62, size.y / 2 - 260}, 84, {64, size.y / 2 - 148, 450, 460}, .gap = 12};
}

static void draw_failure(menu* self, ui* screen) {
    static const menu_entry again = {0};
    float width = fminf(520, screen->size.x - 16);
    type words = {.size = 14, CREAM};
    float needed = ui_paragraph(screen, (point){0, 0}, width - 32, (type){.size = words.size}, self->cause) + 116;
    float height = fminf(needed, screen->size.y - 60);
    rect area = {(screen->size.x - width) / 2, (screen->size.y + 52 - height) / 2, width, height};
    ui_solid_panel(screen, area);
    ui_text_within(screen, (point){area.x + 16, area.y + 26}, width - 32, (type){16, ORANGE, .is_bold = true}, "%s",
                   self->failure);
    ui_clip(screen, &(rect){area.x, area.y, width, height - 62});
    ui_paragraph(screen, (point){area.x + 16, area.y + 56}, width - 32, words, self->cause);
    ui_clip(screen, NULL);
    rect button = {area.x + 16, area.y + height - 58, width / 2 - 20, 44};
    self->choice = ui_button(screen, button, "Try again", KEY_ENTER, BUTTON_MAIN) ? &again : NULL;
    button.x += button.width + 8;
    if (ui_button(screen, button, "Close", KEY_ESCAPE, BUTTON_PLAIN)) {
        free(self->failure);
        self->failure = NULL;
    }
}

static bool run_menu(void* data, stage* on, wits_error* error) {
    (void)error;
    menu* self = data;
    layout places = lay_out(&on->ui);
    draw_backdrop(self, on, places.island);
    if (self->failure) {
        draw_failure(self, &on->ui);
        return true;
    }
    float width = ui_text(&on->ui, places.title, (type){places.title_size, INK, .is_bold = true}, "Wits");
    point under = {places.title.x + 4, places.title.y + 66}, beside = {places.title.x + width + 12, places.title.y + 9};
    ui_text(&on->ui, ui_is_small(&on->ui) ? beside : under,
            (type){ui_is_small(&on->ui) ? 16 : 21, INK, .is_bold = true}, "Game AI for C");
    rect area = places.list;
    area.height = area.height / (float)COUNT_OF(entries) - places.gap;
    for (int i = 0; i < COUNT_OF(entries); i++, area.y += area.height + places.gap) {
        if (draw_entry(&on->ui, i, area)) {
            self->choice = &entries[i];
            sound_play(on->sound, SOUND_CHIME, 1);
        }
    }
    return true;
}

const char* menu_title_of(const game* which, const char* file) {
    for (int i = 0; file && i < COUNT_OF(entries); i++) {
        if (entries[i].file && strcmp(entries[i].file, base_name(file)) == 0) {
            return entries[i].title;
        }
    }
    return file ? NULL : which->title;
}

void menu_tell_failure(void* data, const char* title, const wits_error* error) {
    menu* self = data;
    self->failure = text_of("%s cannot run", title);
    self->cause = fault_in_words(error);
}

const menu_entry* menu_choice(const void* data) {
    return ((const menu*)data)->choice;
}

const game menu_game = {"menu", "Wits", "", open_menu, close_menu, .frame = run_menu, .takes_each_finger = true};
