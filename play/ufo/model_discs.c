#include "ufo/model_discs.h"

#include "common/vector.h"

/// Towards the player, so that a disc passes in front of the far tower.
#define FORWARD_SPEED 1.2f

#define MOST_REHEARSED 20000 // Rounds, trials and launches together.

enum {
    LEFT_TOWER,
    GOT_AWAY
};

typedef struct launch {
    float side, height, delay, speed, angle, size, points;
} launch;

static wits_pool_id used_id(const ufo_model* self, int number) {
    return wits_pool_used(self->pool, WITS_ALL_KINDS, number);
}

static int used_count(const ufo_model* self) {
    return (int)wits_pool_count(self->pool, WITS_ALL_KINDS, WITS_POOL_USED);
}

const ufo_disc* ufo_model_disc(const ufo_model* self, int number) {
    return wits_pool_get(self->pool, used_id(self, number));
}

static void tell(ufo_model* self, ufo_news_kind what, const ufo_disc* disc) {
    if (self->news_count < UFO_MOST_NEWS) {
        self->news[self->news_count++] = (ufo_news){what, *disc};
    }
}

// In the order of a launch's fields.
static const char* const value_names[] = {"side", "height", "delay", "speed", "angle", "size", "points"};

// A rule that failed in play would end the game, many rounds after the edit that broke it.
static bool rehearse(const wits_waves* waves, uint64_t seed, wits_error* error) {
    int left = MOST_REHEARSED;
    bool is_sound = true;
    for (int round = 1; is_sound && round <= wits_waves_round_count(waves) && left-- > 0; round++) {
        int trials = wits_waves_trial_count(waves, seed, round, error);
        is_sound = trials >= 0;
        for (int trial = 1; is_sound && trial <= trials && left-- > 0; trial++) {
            int launches = wits_waves_launch_count(waves, seed, round, trial, error);
            is_sound = launches >= 0;
            for (int number = 1; is_sound && number <= launches && left-- > 0; number++) {
                float values[WITS_MAX_WAVE_VALUES];
                is_sound = wits_waves_launch(waves, seed, round, trial, number, values, COUNT_OF(values), error) >= 0;
            }
        }
    }
    return is_sound;
}

bool ufo_discs_fit(const wits_waves* waves, uint64_t seed, wits_error* error) {
    int found = 0;
    while (found < COUNT_OF(value_names) && wits_waves_find_value(waves, value_names[found], error) >= 0) {
        found++;
    }
    return found == COUNT_OF(value_names) && rehearse(waves, seed, error);
}

/// Returns its kind, or -1.
static int read_launch(const ufo_model* self, int number, launch* into, wits_error* error) {
    float values[WITS_MAX_WAVE_VALUES];
    int kind =
        wits_waves_launch(self->waves, self->seed, self->round, self->trial, number, values, COUNT_OF(values), error);
    float* fields[] = {&into->side,  &into->height, &into->delay, &into->speed,
                       &into->angle, &into->size,   &into->points};
    for (int i = 0; kind >= 0 && i < COUNT_OF(fields); i++) {
        *fields[i] = values[wits_waves_find_value(self->waves, value_names[i], NULL)];
    }
    return kind;
}

static void plan_path(motion* path, launch how) {
    float side = how.side < 0 ? -1.0f : 1.0f;
    float height = fmaxf(how.height, 0);
    float across = how.speed * cosf(how.angle * PI / 180);
    float up = how.speed * sinf(how.angle * PI / 180);
    float to_water = (up + sqrtf(up * up + 2 * UFO_GRAVITY * height)) / UFO_GRAVITY;
    float to_edge = (UFO_TOWER_X + UFO_EDGE) / fmaxf(fabsf(across), 0.01f);
    motion_place(path, xyz(side * UFO_TOWER_X, height, UFO_TOWER_Z));
    motion_wait(path, how.delay, LEFT_TOWER);
    motion_fly(path, xyz(-side * across, up, FORWARD_SPEED), UFO_GRAVITY, fminf(to_water, to_edge), GOT_AWAY);
}

bool ufo_discs_launch(ufo_model* self, wits_error* error) {
    int count = wits_waves_launch_count(self->waves, self->seed, self->round, self->trial, error);
    for (int number = 1; number <= count; number++) {
        launch how = {0};
        int kind = read_launch(self, number, &how, error);
        ufo_disc* disc = kind < 0 ? NULL : wits_pool_get(self->pool, wits_pool_acquire(self->pool, kind, error));
        if (!disc) {
            return false;
        }
        disc->kind = wits_waves_kind_name(self->waves, kind);
        disc->size = how.size;
        disc->points = (int)clamped(how.points, 0, 1e6f);
        plan_path(&disc->path, how);
    }
    return count >= 0;
}

int ufo_discs_fly(ufo_model* self, wits_time elapsed) {
    int escapes = 0;
    for (int i = used_count(self) - 1; i >= 0; i--) {
        wits_pool_id id = used_id(self, i);
        ufo_disc* disc = wits_pool_get(self->pool, id);
        wits_time left = elapsed;
        int event = motion_advance(&disc->path, &left);
        if (event == LEFT_TOWER) {
            disc->is_flying = true;
            tell(self, UFO_LAUNCHED, disc);
            event = motion_advance(&disc->path, &left);
        }
        if (event == GOT_AWAY) {
            tell(self, UFO_ESCAPED, disc);
            wits_pool_release(self->pool, id, NULL);
            escapes++;
        }
    }
    return escapes;
}

int ufo_discs_hit(ufo_model* self, ufo_shot shot) {
    pick nearest = pick_along(shot.along);
    for (int i = 0; i < used_count(self); i++) {
        const ufo_disc* disc = ufo_model_disc(self, i);
        if (disc->is_flying) {
            wits_vec3 at = disc->path.position;
            at.x *= 1 - shot.squeeze;
            pick_ball(&nearest, i, at, fmaxf(disc->size, shot.spread * length_of(minus(at, shot.along.origin))));
        }
    }
    if (nearest.thing < 0) {
        return -1;
    }
    const ufo_disc* disc = ufo_model_disc(self, nearest.thing);
    int points = disc->points;
    tell(self, UFO_HIT, disc);
    wits_pool_release(self->pool, used_id(self, nearest.thing), NULL);
    return points;
}

void ufo_discs_recall(ufo_model* self) {
    while (used_count(self) > 0) {
        wits_pool_release(self->pool, used_id(self, 0), NULL);
    }
}
