#include "ufo/view.h"

#define PUFF_TIME 0.025f
#define FIREWORK_TIME 0.18f
#define FLASH_FADE 5.0f

static void aim(ufo_view* self, stage* on) {
    bool is_upright = on->ui.shape == SCREEN_UPRIGHT;
    self->squeeze = is_upright ? 0.5f : 0;
    on->camera.eye = xyz(0, 5.5f, 26);
    on->camera.target = xyz(0, is_upright ? 8.5f : ui_is_small(&on->ui) ? 7.2f : 6.6f, 0);
    on->camera.view = is_upright ? 0.39f : 0.72f;
}

void ufo_view_open(ufo_view* self, stage* on) {
    *self = (ufo_view){.scenery = ufo_scenery_make(on->renderer)};
    on->light = ufo_daylight();
    aim(self, on);
}

wits_vec3 ufo_view_place(const ufo_view* self, wits_vec3 position) {
    return xyz(position.x * (1 - self->squeeze), position.y, position.z);
}

ufo_shot ufo_view_shoot(ufo_view* self, stage* on, point at) {
    self->shot = at;
    self->flash = 1 + FLASH_FADE * on->seconds; // This frame has yet to fade it, and may be a long one.
    sound_play(on->sound, SOUND_SHOT, 1);
    ray along = camera_ray(&on->camera, at);
    ray beside = camera_ray(&on->camera, (point){at.x + (ui_is_small(&on->ui) ? 0.6f * LEAST_TARGET : 0), at.y});
    return (ufo_shot){along, self->squeeze, length_of(minus(beside.direction, along.direction))};
}

static void explode(stage* on, wits_vec3 at, wits_vec3 drift, colour paint, float size) {
    particles_burst(&on->particles, (burst){at, drift, 44, paint, 7, 0.65f * size, 1.3f, 7, 0.4f});
    particles_burst(&on->particles, (burst){at, drift, 24, CREAM, 11, 0.35f * size, 0.7f, 2, 1});
    particles_burst(&on->particles, (burst){at, drift, 12, ORANGE, 3, 1.3f * size, 0.5f, 0, 1});
}

static void add_note(ufo_view* self, wits_vec3 position, colour paint, int points) {
    self->notes[self->next_note] = (ufo_note){position, paint, points, 1};
    self->next_note = (self->next_note + 1) % UFO_MOST_NOTES;
}

static void show_news(ufo_view* self, stage* on, const ufo_news* news) {
    const ufo_disc* disc = &news->disc;
    wits_vec3 at = ufo_view_place(self, disc->path.position);
    if (news->what == UFO_LAUNCHED) {
        particles_burst(&on->particles, (burst){at, xyz(0, 1, 2), 14, CREAM, 3, 0.6f, 0.7f, 0, 0.5f});
        sound_play(on->sound, SOUND_LAUNCH, 1.3f / fmaxf(disc->size, 0.5f));
    } else if (news->what == UFO_HIT) {
        explode(on, at, times(disc->path.velocity, 0.25f), ufo_kind_colour(disc->kind), disc->size);
        add_note(self, at, WHITE, disc->points);
        sound_play(on->sound, SOUND_BURST, 1.3f / fmaxf(disc->size, 0.5f));
        self->cheer = 1;
    } else {
        bool has_sunk = at.y < 0.1f;
        particles_burst(&on->particles, (burst){at, xyz(0, has_sunk ? 5 : 0, 0), 40, WHITE, 4, 0.35f, 1.1f, 10, 0.5f});
        add_note(self, ufo_view_place(self, xyz(clamped(disc->path.position.x, -14, 14), at.y + 1, at.z)), RED, -1);
        sound_play(on->sound, has_sunk ? SOUND_SPLASH : SOUND_WRONG, 1);
        self->hurt = 1;
    }
}

static void pass_time(ufo_view* self, stage* on, ufo_phase phase) {
    self->phase_age += on->seconds;
    self->flash = fmaxf(0, self->flash - on->seconds * FLASH_FADE);
    self->hurt = fmaxf(0, self->hurt - on->seconds * 1.5f);
    self->cheer = fmaxf(0, self->cheer - on->seconds);
    for (int i = 0; i < UFO_MOST_NOTES; i++) {
        self->notes[i].left = fmaxf(0, self->notes[i].left - on->seconds * 0.8f);
    }
    if (phase == self->phase) {
        return;
    }
    self->phase = phase;
    self->phase_age = 0;
    if (phase == UFO_ANNOUNCING || phase == UFO_WON || phase == UFO_LOST) {
        sound_play(on->sound, phase == UFO_WON ? SOUND_WIN : phase == UFO_LOST ? SOUND_LOSE : SOUND_CHIME, 1);
    }
}

static void draw_saucer(const ufo_view* self, stage* on, wits_vec3 at, float roll, float size, colour paint) {
    int mesh = self->scenery.saucers[(int)(on->clock * 20) % UFO_SPIN_FRAMES];
    // It leans towards the eye, or a high one would show only its underside.
    float pitch = 0.3f + 0.03f * (at.y - on->camera.eye.y);
    renderer_draw(on->renderer, mesh, (placement){ufo_view_place(self, at), 0, pitch, roll, size, paint, .glow = 0.3f});
}

static void draw_disc(const ufo_view* self, stage* on, const ufo_disc* disc) {
    wits_vec3 at = disc->path.position, velocity = disc->path.velocity;
    float age = (float)wits_time_to_seconds(disc->path.elapsed);
    float size = disc->size * fmaxf(0.05f, eased(age * 5) * eased(UFO_EDGE - fabsf(at.x)));
    float climb = atan2f(velocity.y, fabsf(velocity.x));
    draw_saucer(self, on, at, 0.7f * (velocity.x < 0 ? -climb : climb), size, ufo_kind_colour(disc->kind));
}

/// Leaves a puff where each disc was, so many seconds ago.
static void leave_trails(const ufo_view* self, stage* on, const ufo_model* model, float ago) {
    const ufo_disc* disc;
    for (int i = 0; (disc = ufo_model_disc(model, i)); i++) {
        if (disc->is_flying) {
            wits_vec3 at = ufo_view_place(self, minus(disc->path.position, times(disc->path.velocity, ago + 0.08f)));
            colour paint = blended(ufo_kind_colour(disc->kind), WHITE, 0.4f);
            particles_burst(&on->particles, (burst){at, xyz(0, 0, 0), 1, paint, 0.4f, 0.5f, 1.4f, 0, 0.9f});
        }
    }
}

static void set_off_firework(ufo_view* self, stage* on) {
    static const colour paints[] = {LIME, GOLD, RED, TEAL};
    int number = self->fireworks++;
    float x = (number % 2 ? -1.0f : 1.0f) * (8 + 7 * scatter(number)) * (1 - self->squeeze);
    explode(on, xyz(x, 8 + 6 * scatter(number + 99), -2), xyz(0, 1, 0), paints[number / 2 % COUNT_OF(paints)], 0.9f);
}

static void draw_hovering(const ufo_view* self, stage* on) {
    static const struct {
        wits_vec3 at;
        float size;
        colour paint;
    } fleet[] = {{{-11, 11, 1}, 2.3f, LIME}, {{11.5f, 12.4f, 0}, 1.9f, GOLD}, {{8.3f, 8, 2}, 1.3f, RED}};
    for (int i = 0; i < COUNT_OF(fleet); i++) {
        float sway = on->clock * 1.3f + 2 * (float)i;
        wits_vec3 at = plus(fleet[i].at, xyz(0.5f * cosf(sway / 2), 0.35f * sinf(sway), 0));
        at.y += 14 * self->squeeze; // Over the card, which fills the width.
        at.y += 9 * (1 - eased(self->phase_age));
        draw_saucer(self, on, at, 0.015f * at.x + 0.1f * cosf(sway), fleet[i].size, fleet[i].paint);
    }
}

static void draw_gun(ufo_view* self, stage* on) {
    wits_vec3 pivot = xyz(0, 1.2f, UFO_ISLAND_Z);
    point base = camera_project(&on->camera, pivot), aim = on->ui.input.pointer;
    float roll = clamped(atan2f(base.x - aim.x, base.y - aim.y), -0.95f, 0.95f);
    wits_vec3 along = xyz(-sinf(roll), cosf(roll), 0);
    wits_vec3 at = minus(pivot, times(along, 0.2f + 0.4f * self->flash));
    self->muzzle = plus(at, times(along, 2));
    renderer_draw(on->renderer, self->scenery.barrel, (placement){at, .roll = roll, .glow = self->flash});
}

static void draw_crew(const ufo_view* self, stage* on) {
    bool is_playing = self->phase != UFO_TITLE && self->phase != UFO_WON && self->phase != UFO_LOST;
    for (int i = 0; i < 2; i++) {
        float side = i ? 1.0f : -1.0f;
        pose how = {
            .foot = xyz(2.2f * side, UFO_ISLAND_TOP, UFO_ISLAND_Z + 0.4f),
            .yaw = side * (is_playing ? -2.3f : -0.4f),
            .scale = 0.85f,
            .tint = i ? ORANGE : BLUE,
            .clock = on->clock + side,
            .cheer = self->phase == UFO_WON ? 1 : eased(3 * fminf(self->cheer, 1 - self->cheer)),
            .fall = self->phase == UFO_LOST ? eased(self->phase_age * 1.5f) : 0,
        };
        figures_draw(&on->figures, on->renderer, i ? FIGURE_GUARD : FIGURE_HERO, how);
    }
}

void ufo_view_draw(ufo_view* self, stage* on, const ufo_model* model) {
    aim(self, on);
    pass_time(self, on, model->phase);
    for (int i = 0; i < model->news_count; i++) {
        show_news(self, on, &model->news[i]);
    }
    self->puff_wait -= on->seconds;
    while (self->puff_wait < 0) {
        leave_trails(self, on, model, -self->puff_wait);
        if (model->phase == UFO_WON) {
            set_off_firework(self, on);
        }
        self->puff_wait += model->phase == UFO_WON ? FIREWORK_TIME : PUFF_TIME;
    }

    renderer_draw(on->renderer, self->scenery.lake, (placement){0});
    renderer_draw(on->renderer, self->scenery.shore, (placement){0});
    renderer_draw(on->renderer, self->scenery.island, (placement){0});
    for (int i = 0; i < 2; i++) {
        wits_vec3 foot = ufo_view_place(self, xyz(i ? UFO_TOWER_X : -UFO_TOWER_X, 0, 0));
        renderer_draw(on->renderer, self->scenery.towers[i], (placement){.position = foot});
    }
    renderer_draw(on->renderer, self->scenery.clouds, (placement){xyz(9 * sinf(on->clock / 30), 0, 0), .glow = 0.5f});
    draw_gun(self, on);
    draw_crew(self, on);
    const ufo_disc* disc;
    for (int i = 0; (disc = ufo_model_disc(model, i)); i++) {
        if (disc->is_flying) {
            draw_disc(self, on, disc);
        }
    }
    if (model->phase == UFO_TITLE || model->phase == UFO_LOST) {
        draw_hovering(self, on);
    }
}
