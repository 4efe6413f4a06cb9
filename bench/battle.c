// battle: the senses of two armies in blocks that face each other, against the same agents mingled.
#include "bench.h"

#include <wits/senses.h>

#include "base/maths.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    FILES = 100,
    RANKS = 50,
    ARMY = FILES * RANKS,
    TICKS = 30, // In a round.
    ROUNDS = 7,
    MIDDLE = 400,
    SIDE = 2 * MIDDLE,
};

#define SPACING 1.5f
#define SIGHT_RANGE 120.0f
#define SHOUT_RADIUS 15.0f

typedef struct formation {
    const char* name;
    float gap; // Between the front ranks.
    bool is_mingled, has_wall, shouts;
} formation;

typedef struct battle {
    wits_level* level;
    wits_senses* senses;
    formation plan;
    double ticks[TICKS][ROUNDS + 1]; // Seconds, by round.
    int tick;
    bool has_failed;
} battle;

// Each soldier walks its own small circle, at 1.5 m/s.
static wits_vec3 place_of_soldier(const battle* self, int index) {
    wits_random random = wits_random_stream(1, (uint64_t)index);
    wits_vec2 turn = wits_rotation(2 * WITS_PI * wits_random_unit(&random) - WITS_PI);
    turn = wits_rotate(turn, wits_rotation(WITS_PI * (float)(self->tick % TICKS * 2 - TICKS) / TICKS));
    int rank = index % ARMY / FILES;
    float z = (self->plan.gap / 2 + SPACING * (float)rank) * (index < ARMY ? -1.0f : 1.0f);
    return wits_lift(wits_add_scaled((wits_vec2){MIDDLE + SPACING * (float)(index % FILES), MIDDLE + z}, turn, 0.24f),
                     0);
}

// The field's middle is at MIDDLE, MIDDLE. The wall runs across all of it.
static wits_level* make_field(bool has_wall) {
    char* tiles = calloc(SIDE, SIDE);
    if (tiles) {
        memset(tiles + SIDE * MIDDLE, has_wall, SIDE);
    }
    wits_level* level = wits_level_from_tiles(tiles, 1, SIDE, SIDE, NULL, NULL);
    free(tiles);
    return level;
}

static bool muster(battle* self) {
    self->level = make_field(self->plan.has_wall);
    self->senses = self->level ? wits_senses_create(self->level, NULL, NULL) : NULL;
    wits_perception perception;
    wits_perception_init(&perception);
    perception.sight_range = SIGHT_RANGE;
    perception.sight_angle = 2 * WITS_PI / 3;
    bool is_ready = true;
    for (perception.team = 0; perception.team < 2; perception.team++) {
        is_ready &= wits_senses_add_kind(self->senses, &perception, NULL) >= 0 &&
                    !wits_senses_set_hostile(self->senses, perception.team, 1 - perception.team, true);
    }
    for (int i = 0; is_ready && i < 2 * ARMY; i++) {
        int kind = self->plan.is_mingled ? (i + i / FILES) % 2 : i / ARMY;
        is_ready =
            !wits_senses_add(self->senses, (wits_agent_id){(uint32_t)i, 1}, kind, place_of_soldier(self, i), NULL);
    }
    return is_ready;
}

static double fight_round(void* context) {
    battle* self = context;
    double total = 0;
    for (int tick = 0, round = self->tick / TICKS; tick < TICKS; tick++, self->tick++) {
        for (int i = 0; i < 2 * ARMY; i++) {
            wits_agent_id soldier = {(uint32_t)i, 1};
            wits_senses_place(self->senses, soldier, place_of_soldier(self, i), (wits_vec3){0, 0, i < ARMY ? 1 : -1},
                              0);
            self->has_failed |=
                self->plan.shouts && tick == 0 && wits_senses_shout(self->senses, soldier, SHOUT_RADIUS);
        }
        double start = bench_seconds();
        self->has_failed |= wits_senses_step(self->senses, WITS_SECOND / TICKS, NULL) != WITS_OK;
        total += self->ticks[tick][round] = bench_seconds() - start;
    }
    return total;
}

// Everyone must have a target, and must see it if the enemy is in range and in the open.
static bool was_fought(const battle* self) {
    int seeing = 0;
    int aiming = 0;
    for (uint32_t i = 0; i < 2 * ARMY; i++) {
        wits_target_reason reason;
        aiming += wits_senses_target(self->senses, (wits_agent_id){i, 1}, &reason).generation != 0;
        seeing += reason == WITS_TARGET_SEEN;
    }
    bool is_in_view = !self->plan.has_wall && self->plan.gap < SIGHT_RANGE;
    return !self->has_failed && aiming == 2 * ARMY && (is_in_view ? seeing >= 2 * (ARMY - FILES) : seeing == 0);
}

// A tick's time is its median over the rounds, so that the worst tick is the work's and not the machine's.
static void note_ticks(const bench* run, battle* self) {
    double ticks[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        ticks[tick] = bench_median(self->ticks[tick] + 1, ROUNDS);
    }
    double median = bench_median(ticks, TICKS);
    bench_note(run, "%s: the median tick takes %.2f ms, and the worst %.2f times that", self->plan.name, 1e3 * median,
               ticks[TICKS - 1] / median);
}

bool bench_battle(const bench* run) {
    battle battles[] = {{.plan = {"In blocks", .gap = 20}},
                        {.plan = {"Mingled", .gap = 20, .is_mingled = true}},
                        {.plan = {"In blocks, all shouting at once", .gap = 20, .shouts = true}},
                        {.plan = {"In blocks, out of range", .gap = 600}},
                        {.plan = {"In blocks, with a wall between", .gap = 20, .has_wall = true}}};
    contender sides[WITS_COUNT_OF(battles)];
    bool is_done = true;
    for (int i = 0; i < WITS_COUNT_OF(battles); i++) {
        sides[i] = (contender){.round = fight_round, .context = &battles[i]};
        is_done &= muster(&battles[i]);
    }
    if (is_done) {
        bench_race(sides, WITS_COUNT_OF(battles), ROUNDS);
    }
    for (int i = 0; i < WITS_COUNT_OF(battles); i++) {
        is_done = is_done && was_fought(&battles[i]);
        if (is_done) {
            note_ticks(run, &battles[i]);
        }
        wits_senses_destroy(battles[i].senses);
        wits_level_destroy(battles[i].level);
    }
    if (is_done) {
        bench_report(run, "the same agents mingled", NULL, bench_ratio(&sides[0], &sides[1]));
    }
    return is_done || bench_fail(run, "some soldiers did not find the targets that they should");
}
