#include "river/view.h"

#include "engine/framing.h"
#include "river/layout.h"

#define FIGURE_SCALE 1.1f
#define DECK_HEIGHT 0.22f
#define HOP_SECONDS 0.5
#define FILE_PITCH 2.5f // Between those who stand along the river.

static float side_of(bool is_right) {
    return is_right ? 1 : -1;
}

static wits_vec3 mooring(const river* model, bool is_right) {
    return xyz(side_of(is_right) * (SHORE - 0.6f - river_boat_length(model->rules.party.seats) / 2), 0, 0);
}

static int longest_row(const river* model) {
    return MAX(3, MAX(model->rules.party.priests, model->rules.party.devils));
}

/// The two rows are staggered, so that nobody is hidden.
static wits_vec3 place_of(const river_view* self, const river* model, int who) {
    const traveller* one = &model->now.travellers[who];
    if (one->seat != ASHORE) {
        float along = (float)one->seat - (float)(model->rules.party.seats - 1) / 2;
        return plus(self->boat.position, xyz(along * SEAT_WIDTH, DECK_HEIGHT, 0));
    }
    float rank = (float)(one->is_devil ? who - model->rules.party.priests : who);
    if (self->is_upright) {
        float ahead = FILE_PITCH * ((float)(longest_row(model) - 1) / 2 - rank);
        return xyz(side_of(one->is_on_right) * (SHORE + (one->is_devil ? 2.1f : 0.8f)), BANK_HEIGHT, ahead);
    }
    float inland = one->is_devil ? 1.2f + 1.7f * rank : 1.05f + 1.42f * rank;
    return xyz(side_of(one->is_on_right) * (SHORE + inland), BANK_HEIGHT, one->is_devil ? -2.2f : 1.6f);
}

static float yaw_of(const river_view* self, const traveller* one) {
    if (one->seat != ASHORE) {
        return side_of(self->boat_heads_right) * (self->boat.count > 0 ? 0.9f : 0.3f);
    }
    return side_of(one->is_on_right) * -0.6f;
}

void river_view_reset(river_view* self, const river* model) {
    self->boat_heads_right = river_boat_is_right(model);
    motion_place(&self->boat, mooring(model, self->boat_heads_right));
    for (int i = 0; i < model->traveller_count; i++) {
        const traveller* one = &model->now.travellers[i];
        self->actors[i] = (actor){*one, .foot = place_of(self, model, i), .yaw = yaw_of(self, one)};
    }
    self->phase = model->phase;
    self->phase_seconds = 0;
}

static void follow_boat(river_view* self, const river* model, stage* on) {
    bool is_crossing = model->phase == RIVER_CROSSING;
    bool heads_right = river_boat_is_right(model) != is_crossing;
    if (heads_right != self->boat_heads_right) {
        self->boat_heads_right = heads_right;
        motion_place(&self->boat, self->boat.position);
        double seconds = is_crossing ? wits_time_to_seconds(CROSSING_TIME) : HOP_SECONDS;
        motion_move_to(&self->boat, mooring(model, heads_right), 0, seconds, NO_EVENT);
        sound_play(on->sound, SOUND_SPLASH, 1);
    }
    wits_time time = on->elapsed;
    motion_advance(&self->boat, &time);
}

static void follow_traveller(river_view* self, const river* model, stage* on, int who) {
    actor* figure = &self->actors[who];
    const traveller* one = &model->now.travellers[who];
    wits_vec3 place = place_of(self, model, who);
    if (one->seat != figure->shown.seat || (one->seat == ASHORE && one->is_on_right != figure->shown.is_on_right)) {
        motion_place(&figure->offset, minus(figure->foot, place));
        motion_move_to(&figure->offset, xyz(0, 0, 0), 1.2f, HOP_SECONDS, 0);
        sound_play(on->sound, SOUND_HOP, one->is_devil ? 0.8f : 1.15f);
    }
    figure->shown = *one;
    wits_time time = on->elapsed;
    if (motion_advance(&figure->offset, &time) != NO_EVENT) {
        particles_burst(&on->particles, (burst){place, {0, 1, 0}, 8, CREAM, 1.8f, 0.12f, 0.45f, .gravity = 5});
    }
    figure->foot = plus(place, figure->offset.position);
    figure->yaw += (yaw_of(self, one) - figure->yaw) * (1 - expf(-8 * on->seconds));
}

static void spray(river_view* self, const river* model, stage* on) {
    static const colour confetti[] = {GOLD, RED, TEAL, CREAM, LIME};
    self->until_spray -= on->seconds;
    if (self->until_spray > 0) {
        return;
    }
    self->until_spray = 0.08f;
    if (self->boat.count > 0) {
        float stern = -side_of(self->boat_heads_right) * river_boat_length(model->rules.party.seats) * 0.4f;
        wits_vec3 at = plus(self->boat.position, xyz(stern, 0.1f, 0.3f));
        particles_burst(&on->particles, (burst){at, {0, 1.3f, 0}, 7, WHITE, 1.5f, 0.15f, 0.8f, 5, 0.5f});
    }
    if (model->phase == RIVER_WON && self->phase_seconds < 8) {
        int turn = (int)(self->phase_seconds * 13);
        wits_vec3 at = {-SHORE - 5 * scatter(turn), 4.2f, 0};
        particles_burst(&on->particles, (burst){at, {0, 1.5f, 0}, 14, confetti[turn % 5], 3, 0.17f, 1.8f, 3, 0.6f});
    }
}

/// The camera draws back until the longest row fits.
static void aim(const river* model, stage* on) {
    float longest = (float)longest_row(model);
    float back = 18.8f + 2.4f * (longest - 3);
    on->camera.eye = xyz(0, back * 0.3f, back);
    on->camera.target = xyz(0, 1.5f, 0);
    on->camera.view = 0.6f;
    rect room = river_lay_out(&on->ui).valley;
    if (on->ui.shape == SCREEN_UPRIGHT) {
        float reach = FILE_PITCH * (longest - 1) / 2;
        on->camera.eye = xyz(0, 28, 36);
        on->camera.view = 0.2f;
        room.height -= 44; // For advice.
        frame_box(&on->camera, xyz(-SHORE - 2.8f, 0, -reach), xyz(SHORE + 2.8f, 3, reach), room);
    } else if (on->ui.shape == SCREEN_SIDEWAYS) {
        float reach = SHORE + 0.6f + 1.45f * longest;
        room.height -= 30;
        frame_box(&on->camera, xyz(-reach, 0, -2.2f), xyz(reach, 3, 1.6f), room);
    }
    on->light = daylight_over(xyz(0, 0, -4), 20);
    on->light.haze *= on->ui.shape == SCREEN_UPRIGHT ? 2 : 1; // The eye is twice as far.
    on->light.sun = xyz(-0.3f, 0.72f, 0.626f);                // From the front, so that faces on both banks are lit.
}

void river_view_follow(river_view* self, const river* model, stage* on) {
    if (self->phase != model->phase) {
        self->phase = model->phase;
        self->phase_seconds = 0;
        if (river_is_over(model)) {
            sound_play(on->sound, model->phase == RIVER_WON ? SOUND_WIN : SOUND_LOSE, 1);
        }
    }
    self->phase_seconds += on->seconds;
    self->is_upright = on->ui.shape == SCREEN_UPRIGHT;
    follow_boat(self, model, on);
    for (int i = 0; i < model->traveller_count; i++) {
        follow_traveller(self, model, on, i);
    }
    spray(self, model, on);
    aim(model, on);
}

static bool is_in_brawl(const river* model, const traveller* one) {
    return model->phase == RIVER_OUTNUMBERED && river_is_outnumbered(model, one->is_on_right);
}

static void act_ending(const river_view* self, const river* model, const traveller* one, pose* how) {
    float seconds = self->phase_seconds - (float)HOP_SECONDS;
    if (is_in_brawl(model, one) && one->is_devil) {
        how->strike = seconds > 0 && seconds < 1 ? fmodf(seconds * 2, 1) : 0;
        wits_vec3 lunge = self->is_upright ? xyz(side_of(one->is_on_right) * -0.5f, 0, 0) : xyz(0, 0, 2.2f);
        how->foot = plus(how->foot, times(lunge, eased(seconds * 4)));
        how->cheer = eased((seconds - 1) * 3);
    } else if (is_in_brawl(model, one)) {
        how->fall = eased((seconds - 0.25f) * 2);
        how->yaw += side_of(one->is_on_right) * 2.45f * how->fall;
    } else if (model->phase == RIVER_WON || (river_is_over(model) && one->is_devil)) {
        how->cheer = eased(seconds * 3);
    }
}

static void draw_boat(const river_view* self, const river* model, stage* on, float bob, bool is_pointed) {
    wits_vec3 at = plus(self->boat.position, xyz(0, bob, 0));
    renderer_draw(on->renderer, self->scenery.boats[model->rules.party.seats - 1],
                  (placement){at, .pitch = 0.03f * sinf(on->clock * 1.3f), .roll = 0.01f * self->boat.velocity.x,
                              .glow = is_pointed ? 0.35f : 0});
    float stroke = 0.6f * sinf(on->clock * 9) * clamped(fabsf(self->boat.velocity.x), 0, 1);
    for (int side = -1; side <= 1; side += 2) {
        float yaw = side > 0 ? 0.5f + stroke : PI - 0.5f - stroke;
        renderer_draw(on->renderer, self->scenery.oar,
                      (placement){plus(at, xyz(0, 0.58f, 0.8f * (float)side)), yaw, .pitch = 0.45f});
    }
}

static void draw_hint(const river_view* self, const river* model, stage* on) {
    crew best;
    bool is_chosen[MOST_TRAVELLERS] = {0};
    if (!model->shows_hint || !river_best_crew(model, &best, is_chosen)) {
        return;
    }
    for (int i = 0; i < model->traveller_count; i++) {
        wits_vec3 above = plus(self->actors[i].foot, xyz(0, 2.75f + 0.12f * sinf(on->clock * 5), 0));
        if (is_chosen[i]) {
            renderer_draw(on->renderer, self->scenery.marker,
                          (placement){above, on->clock * 2, .scale = 1.35f, .tint = CREAM, .glow = 0.7f});
        }
    }
}

void river_view_draw(const river_view* self, const river* model, stage* on, int pointed) {
    float bob = 0.04f * sinf(on->clock * 1.9f);
    river_scenery_draw(&self->scenery, on->renderer, on->clock);
    draw_boat(self, model, on, bob, pointed == THE_BOAT);
    for (int i = 0; i < model->traveller_count; i++) {
        const actor* figure = &self->actors[i];
        pose how = {figure->foot,
                    figure->yaw,
                    FIGURE_SCALE,
                    .glow = pointed == i ? 0.35f : 0,
                    .clock = on->clock + 1.7f * (float)i,
                    .speed = clamped(length_of(figure->offset.velocity), 0, 3)};
        how.foot.y += figure->shown.seat == ASHORE ? 0 : bob;
        act_ending(self, model, &figure->shown, &how);
        figures_draw(&on->figures, on->renderer, figure->shown.is_devil ? FIGURE_DEVIL : FIGURE_PRIEST, how);
    }
    draw_hint(self, model, on);
}

bool river_view_is_still(const river_view* self, const river* model) {
    int actions = self->boat.count;
    for (int i = 0; i < model->traveller_count; i++) {
        actions += self->actors[i].offset.count;
    }
    return actions == 0;
}

int river_view_pick(const river_view* self, const river* model, ray along) {
    pick nearest = pick_along(along);
    float half = river_boat_length(model->rules.party.seats) / 2;
    pick_box(&nearest, THE_BOAT, plus(self->boat.position, xyz(-half, -0.3f, -0.8f)),
             plus(self->boat.position, xyz(half, 0.6f, 0.9f)));
    for (int i = 0; i < model->traveller_count; i++) {
        wits_vec3 foot = self->actors[i].foot;
        pick_box(&nearest, i, plus(foot, xyz(-0.42f, 0, -0.2f)), plus(foot, xyz(0.42f, 1.9f * FIGURE_SCALE, 0.2f)));
    }
    return nearest.thing;
}

wits_vec3 river_view_handle(const river_view* self, int thing) {
    return thing == THE_BOAT ? plus(self->boat.position, xyz(0, 0.25f, 0.8f))
                             : plus(self->actors[thing].foot, xyz(0, 1.7f, 0));
}
