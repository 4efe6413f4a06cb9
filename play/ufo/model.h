// The rules of Hit UFO, with no graphics. A chart gives the flow, and waves give what is launched.
#pragma once

#include "common/motion.h"
#include "common/pick.h"
#include "inspector/model_history.h"

#include <wits/instances.h>
#include <wits/pool.h>
#include <wits/waves.h>

#define UFO_TOWER_X 15.0f ///< Discs start this far to either side.
#define UFO_TOWER_Z (-3.0f)
#define UFO_EDGE 20.0f ///< One that gets this far to a side, or down to the water, has got away.
#define UFO_GRAVITY 4.0f
#define UFO_MOST_NEWS 64

/// The leaves of the chart.
typedef enum ufo_phase {
    UFO_TITLE,
    UFO_ANNOUNCING,
    UFO_FLYING,
    UFO_RESTING,
    UFO_WON,
    UFO_LOST,
    UFO_PHASES
} ufo_phase;

typedef struct ufo_disc {
    motion path;
    const char* kind;
    float size; ///< Its radius.
    int points;
    bool is_flying; ///< Until then it waits in its tower.
} ufo_disc;

typedef enum ufo_news_kind {
    UFO_LAUNCHED,
    UFO_HIT,
    UFO_ESCAPED
} ufo_news_kind;

typedef struct ufo_news {
    ufo_news_kind what;
    ufo_disc disc;
} ufo_news;

typedef struct ufo_shot {
    ray along;
    float squeeze; ///< The share of its x by which each disc is shown nearer to the middle.
    float spread;  ///< The least radius that a disc has for it, for each metre from the eye. A finger is blunt.
} ufo_shot;

typedef struct ufo_model {
    ufo_phase phase;
    bool has_failed; ///< A rule has, which ends the game as lost. The next may be started.
    bool is_endless;
    int round, rounds, trial, trials;
    int lives, most_lives;
    int score, shots, hits;
    int best;
    bool is_record; ///< This game has beaten the best score.

    ufo_news news[UFO_MOST_NEWS]; ///< The reader sets the count to 0. What there is no room for is left out.
    int news_count;

    wits_pool* pool;
    wits_waves* waves;
    wits_chart* chart;
    wits_instances* flows;
    wits_instance_id flow;
    history past;  ///< Of the flow, under a null agent and at tick 0.
    uint64_t seed; ///< Of this game. Each has the next.
    wits_time into_tick;
    char *waves_file, *chart_file, *best_file;
} ufo_model;

/// `content` is the folder of the two files. With a NULL `best_file`, the best score is not kept.
ufo_model* ufo_model_create(const char* content, const char* best_file, uint64_t seed, wits_error* error);
void ufo_model_destroy(ufo_model* self);

// These two are false if a rule fails.

/// Starts a new game, at any time.
bool ufo_model_start(ufo_model* self, bool is_endless, wits_error* error);

/// The result is the same however the time is cut up.
bool ufo_model_advance(ufo_model* self, wits_time elapsed, wits_error* error);

// These two take what they are given, and are false, with nothing changed, if it lacks a name that the game needs.

/// The discs that are out come back, and later trials are the new ones. It also refuses waves that would fail in play.
bool ufo_model_take_waves(ufo_model* self, wits_waves* edited, wits_error* error);
bool ufo_model_take_chart(ufo_model* self, wits_chart* edited, wits_error* error);

/// Hits the nearest disc on its way, and keeps a new best score at once. False if there is none.
bool ufo_model_shoot(ufo_model* self, ufo_shot shot);

bool ufo_model_is_playing(const ufo_model* self);

/// One of the discs that are out of the pool, from 0, or NULL past the last.
const ufo_disc* ufo_model_disc(const ufo_model* self, int number);
