#include "ufo/model.h"

#include "common/simulation.h"
#include "common/vector.h"
#include "ufo/model_best.h"
#include "ufo/model_discs.h"

#include <wits/load_chart.h>
#include <wits/load_waves.h>

#include "common/basics.h"
#include <limits.h>
#include <stdio.h>

static const char* const phase_names[UFO_PHASES] = {"title", "announcing", "flying", "resting", "won", "lost"};

static int read_number(const ufo_model* self, wits_name_kind kind, const char* name) {
    return (int)wits_instances_get(self->flows, self->flow, kind, wits_chart_find(self->chart, kind, name, NULL), 0);
}

static bool write_input(ufo_model* self, const char* name, bool value, wits_error* error) {
    int input = wits_chart_find(self->chart, WITS_INPUT, name, error);
    return input >= 0 && wits_instances_set(self->flows, self->flow, WITS_INPUT, input, 0, value, error) == WITS_OK;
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
        self->seed++;
    }
    return true;
}

static bool follow_chart(ufo_model* self, wits_error* error) {
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(self->flows, &count);
    for (int i = 0; i < count; i++) {
        history_note(&self->past, 0, (wits_agent_id){0}, self->chart, &reports[i]);
        if (reports[i].kind == WITS_REPORT_CALL &&
            !act(self, wits_chart_name(self->chart, WITS_ACTION, reports[i].subject), error)) {
            return false;
        }
    }
    for (int phase = 0; phase < UFO_PHASES; phase++) {
        int state = wits_chart_find(self->chart, WITS_STATE, phase_names[phase], NULL);
        self->phase = wits_instances_is_in(self->flows, self->flow, state) ? (ufo_phase)phase : self->phase;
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

static bool blame(const char* file, wits_error* error) {
    if (error && !error->file[0]) {
        snprintf(error->file, sizeof error->file, "%s", file);
    }
    return false;
}

bool ufo_model_take_waves(ufo_model* self, wits_waves* edited, wits_error* error) {
    wits_pool_options options;
    wits_pool_options_init(&options);
    options.kind_count = wits_waves_kind_count(edited);
    wits_pool* pool =
        edited && ufo_discs_fit(edited, self->seed, error) ? wits_pool_create(sizeof(ufo_disc), &options, error) : NULL;
    if (!pool) {
        wits_waves_destroy(edited);
        return blame(self->waves_file, error);
    }
    wits_pool_destroy(self->pool);
    wits_waves_destroy(self->waves);
    self->pool = pool;
    self->waves = edited;
    self->rounds = wits_waves_round_count(edited);
    self->news_count = 0;
    self->trials = self->round ? wits_waves_trial_count(edited, self->seed, self->round, NULL) : 0;
    self->trial = MAX(0, MIN(self->trial, self->trials - 1));
    return true;
}

static bool chart_fits(const wits_chart* chart, wits_error* error) {
    static const struct {
        wits_name_kind kind;
        const char* name;
    } needed[] = {{WITS_VAR, "lives"},    {WITS_INPUT, "last_round"},   {WITS_INPUT, "last_trial"},
                  {WITS_EVENT, "play"},   {WITS_EVENT, "play_endless"}, {WITS_EVENT, "escaped"},
                  {WITS_EVENT, "cleared"}};
    int found = 0;
    while (found < COUNT_OF(needed) && wits_chart_find(chart, needed[found].kind, needed[found].name, error) >= 0) {
        found++;
    }
    return found == COUNT_OF(needed);
}

bool ufo_model_take_chart(ufo_model* self, wits_chart* edited, wits_error* error) {
    if (edited && chart_fits(edited, error)) {
        self->flows = self->flows ? self->flows : wits_instances_create(edited, NULL, error);
        wits_instances_reload(self->flows, edited, error);
    }
    if (!edited || wits_instances_chart(self->flows) != edited) {
        wits_chart_destroy(edited);
        return blame(self->chart_file, error);
    }
    // What a reload leaves and enters is no new game or trial.
    wits_instances_take_reports(self->flows, &(int){0});
    wits_chart_destroy(self->chart);
    self->chart = edited;
    return true;
}

static bool begin_flow(ufo_model* self, wits_error* error) {
    self->flow = wits_instances_add(self->flows, 0, error);
    return self->flow.generation && wits_instances_step(self->flows, 0, error) == WITS_OK && follow_chart(self, error);
}

static bool load(ufo_model* self, const char* content, wits_error* error) {
    self->waves_file = text_of("%s/ufo_waves.yaml", content);
    self->chart_file = text_of("%s/ufo_flow.yaml", content);
    if (!ufo_model_take_waves(self, wits_load_waves(self->waves_file, NULL, error), error) ||
        !ufo_model_take_chart(self, wits_load_chart(self->chart_file, NULL, error), error)) {
        return false;
    }
    wits_instances_set_reports(self->flows, WITS_REPORTS_ALL);
    return begin_flow(self, error);
}

ufo_model* ufo_model_create(const char* content, const char* best_file, uint64_t seed, wits_error* error) {
    ufo_model* self = NEW(ufo_model, 1);
    self->seed = seed;
    if (!load(self, content, error)) {
        ufo_model_destroy(self);
        return NULL;
    }
    self->most_lives = self->lives;
    self->best_file = best_file ? text_of("%s", best_file) : NULL;
    self->best = best_file ? ufo_best_read(best_file) : 0;
    return self;
}

void ufo_model_destroy(ufo_model* self) {
    wits_pool_destroy(self->pool);
    wits_instances_destroy(self->flows);
    wits_chart_destroy(self->chart);
    wits_waves_destroy(self->waves);
    history_release(&self->past);
    free(self->waves_file);
    free(self->chart_file);
    free(self->best_file);
    free(self);
}

static bool give_up(ufo_model* self) {
    ufo_discs_recall(self);
    self->has_failed = true;
    self->phase = UFO_LOST;
    return false;
}

// A flow that has failed may have stopped anywhere, so the next game has a new one.
static bool recover(ufo_model* self, wits_error* error) {
    wits_instances_remove(self->flows, self->flow, NULL);
    wits_instances_take_reports(self->flows, &(int){0});
    self->has_failed = false;
    self->seed++;
    return begin_flow(self, error);
}

bool ufo_model_start(ufo_model* self, bool is_endless, wits_error* error) {
    bool is_ready = !self->has_failed || recover(self, error);
    return (is_ready && send_event(self, is_endless ? "play_endless" : "play", error)) || give_up(self);
}

// The chart is stepped at fixed times, so that a launch does not wait for a frame.
static bool tick(ufo_model* self, wits_error* error) {
    if (self->phase == UFO_FLYING && !ufo_model_disc(self, 0) && !send_event(self, "cleared", error)) {
        return false;
    }
    return wits_instances_step(self->flows, TICK, error) == WITS_OK && follow_chart(self, error);
}

static bool pass_time(ufo_model* self, wits_time elapsed, wits_error* error) {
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

bool ufo_model_advance(ufo_model* self, wits_time elapsed, wits_error* error) {
    return self->has_failed || pass_time(self, elapsed, error) || give_up(self);
}

bool ufo_model_shoot(ufo_model* self, ufo_shot shot) {
    if (!ufo_model_is_playing(self)) {
        return false;
    }
    self->shots++;
    int points = ufo_discs_hit(self, shot);
    if (points < 0) {
        return false;
    }
    self->hits++;
    self->score += MIN(points, INT_MAX - self->score);
    if (self->score > self->best) {
        self->is_record = true;
        self->best = self->score;
        // A browser may discard the page at any moment, and tell nobody.
        if (self->best_file) {
            ufo_best_write(self->best_file, self->best);
        }
    }
    return true;
}

bool ufo_model_is_playing(const ufo_model* self) {
    return self->phase == UFO_ANNOUNCING || self->phase == UFO_FLYING || self->phase == UFO_RESTING;
}
