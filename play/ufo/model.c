#include "ufo/model.h"

#include "ufo/model_best.h"
#include "ufo/model_discs.h"

#include <wits/load_chart.h>
#include <wits/load_waves.h>

#include <glib.h>
#include <string.h>

/// The chart is stepped at fixed times, so that a launch does not wait for a frame.
#define TICK (WITS_SECOND / 60)

static const char* const phase_names[UFO_PHASES] = {"title", "announcing", "flying", "resting", "won", "lost"};

static int read_number(const ufo_model* self, wits_name_kind kind, const char* name) {
    return (int)wits_instances_get(self->flows, self->flow, kind, wits_chart_find(self->chart, kind, name, NULL), 0);
}

static bool write_input(ufo_model* self, const char* name, bool value, wits_error* error) {
    int input = wits_chart_find(self->chart, WITS_INPUT, name, error);
    return input >= 0 && wits_instances_set(self->flows, self->flow, WITS_INPUT, input, 0, value, error) == WITS_OK;
}

static void keep_best(const ufo_model* self) {
    if (self->best_file) {
        ufo_best_write(self->best_file, self->best);
    }
}

static bool act(ufo_model* self, const char* name, wits_error* error) {
    if (strcmp(name, "new_game") == 0) {
        self->round = self->score = self->shots = self->hits = 0;
        self->is_record = false;
    } else if (strcmp(name, "next_round") == 0) {
        self->trial = 0;
        self->trials = wits_waves_trial_count(self->waves, self->seed, ++self->round, error);
        return self->trials >= 0 && write_input(self, "last_round", self->round >= self->rounds, error);
    } else if (strcmp(name, "next_trial") == 0) {
        self->trial++;
        return write_input(self, "last_trial", self->trial >= self->trials, error) && ufo_discs_launch(self, error);
    } else if (strcmp(name, "end_game") == 0) {
        ufo_discs_recall(self);
        keep_best(self);
        self->seed++;
    }
    return true;
}

static bool follow_chart(ufo_model* self, wits_error* error) {
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(self->flows, &count);
    for (int i = 0; i < count; i++) {
        if (reports[i].kind == WITS_REPORT_CALL &&
            !act(self, wits_chart_name(self->chart, WITS_ACTION, reports[i].subject), error)) {
            return false;
        }
        for (int phase = 0; reports[i].kind == WITS_REPORT_ENTER && phase < UFO_PHASES; phase++) {
            if (strcmp(wits_chart_name(self->chart, WITS_STATE, reports[i].state), phase_names[phase]) == 0) {
                self->phase = (ufo_phase)phase;
            }
        }
    }
    self->lives = read_number(self, WITS_VAR, "lives");
    self->is_endless = read_number(self, WITS_VAR, "endless");
    return true;
}

static bool send_event(ufo_model* self, const char* name, wits_error* error) {
    int event = wits_chart_find(self->chart, WITS_EVENT, name, error);
    return event >= 0 && wits_instances_send(self->flows, self->flow, event, 0, NULL, error) == WITS_OK &&
           follow_chart(self, error);
}

static bool load(ufo_model* self, const char* content, wits_error* error) {
    g_autofree char* waves_file = g_build_filename(content, "ufo_waves.yaml", NULL);
    g_autofree char* chart_file = g_build_filename(content, "ufo_flow.yaml", NULL);
    self->waves = wits_load_waves(waves_file, NULL, error);
    self->chart = self->waves ? wits_load_chart(chart_file, NULL, error) : NULL;
    self->flows = self->chart ? wits_instances_create(self->chart, NULL, error) : NULL;
    if (!self->flows || wits_chart_find(self->chart, WITS_VAR, "lives", error) < 0) {
        return false;
    }
    wits_pool_options options;
    wits_pool_options_init(&options);
    options.kind_count = wits_waves_kind_count(self->waves);
    self->pool = wits_pool_create(sizeof(ufo_disc), &options, error);
    self->flow = wits_instances_add(self->flows, 0, error);
    return self->pool && self->flow.generation && wits_instances_step(self->flows, 0, error) == WITS_OK &&
           follow_chart(self, error);
}

ufo_model* ufo_model_create(const char* content, const char* best_file, uint64_t seed, wits_error* error) {
    ufo_model* self = g_new0(ufo_model, 1);
    if (!load(self, content, error)) {
        ufo_model_destroy(self);
        return NULL;
    }
    self->seed = seed;
    self->rounds = wits_waves_round_count(self->waves);
    self->most_lives = self->lives;
    self->best_file = g_strdup(best_file);
    self->best = best_file ? ufo_best_read(best_file) : 0;
    return self;
}

void ufo_model_destroy(ufo_model* self) {
    keep_best(self);
    wits_pool_destroy(self->pool);
    wits_instances_destroy(self->flows);
    wits_chart_destroy(self->chart);
    wits_waves_destroy(self->waves);
    g_free(self->best_file);
    g_free(self);
}

bool ufo_model_start(ufo_model* self, bool is_endless, wits_error* error) {
    return send_event(self, is_endless ? "play_endless" : "play", error);
}

static bool tick(ufo_model* self, wits_error* error) {
    if (self->phase == UFO_FLYING && !ufo_model_disc(self, 0) && !send_event(self, "cleared", error)) {
        return false;
    }
    return wits_instances_step(self->flows, TICK, error) == WITS_OK && follow_chart(self, error);
}

bool ufo_model_advance(ufo_model* self, wits_time elapsed, wits_error* error) {
    while (elapsed > 0) {
        wits_time slice = MIN(elapsed, TICK - self->into_tick);
        elapsed -= slice;
        for (int escapes = ufo_discs_fly(self, slice); escapes > 0; escapes--) {
            if (!send_event(self, "escaped", error)) {
                return false;
            }
        }
        self->into_tick = (self->into_tick + slice) % TICK;
        if (self->into_tick == 0 && !tick(self, error)) {
            return false;
        }
    }
    return true;
}

bool ufo_model_shoot(ufo_model* self, ray along) {
    if (!ufo_model_is_playing(self)) {
        return false;
    }
    self->shots++;
    int points = ufo_discs_hit(self, along);
    if (points < 0) {
        return false;
    }
    self->hits++;
    self->score += MIN(points, G_MAXINT - self->score);
    self->is_record |= self->score > self->best;
    self->best = MAX(self->best, self->score);
    return true;
}

bool ufo_model_is_playing(const ufo_model* self) {
    return self->phase == UFO_ANNOUNCING || self->phase == UFO_FLYING || self->phase == UFO_RESTING;
}
