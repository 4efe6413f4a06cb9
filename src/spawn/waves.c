// Evaluates spawn waves: the trials of a round, the launches of a trial, and a launch's kind and values.
//
// Every setting of every launch has a random stream of its own, so editing one rule changes no other rule's draws.
#include "spawn/waves.h"

#include "base/error.h"
#include "base/random.h"
#include "expr/evaluate.h"
#include "expr/parser.h"
#include "expr/random.h"

#include <stdio.h>
#include <string.h>

typedef struct wave_draw {
    const wits_waves* waves;
    uint64_t seed;
    wits_cell cells[WITS_FIRST_VALUE_CELL + WITS_MAX_WAVE_VALUES];
    wits_error* error;
    wits_random random;
} wave_draw;

const wits_wave_setting* wits_setting_in(const wits_waves* waves, int round, wits_setting_kind sets, int kind,
                                         int value) {
    const wits_wave_setting* general = NULL;
    for (int i = waves->settings.count - 1; i >= 0; i--) {
        const wits_wave_setting* setting = &waves->settings.items[i];
        if (setting->first_round <= round && setting->sets == sets && setting->value == value) {
            if (setting->kind == kind) {
                return setting;
            }
            general = !general && setting->kind < 0 ? setting : general;
        }
    }
    return general;
}

static void begin_stream(wave_draw* self, wits_setting_kind sets, const char* name) {
    uint64_t stream = wits_hash_text(sets, name, strlen(name));
    for (int cell = 0; cell < WITS_FIRST_VALUE_CELL; cell++) {
        stream = wits_hash_int(stream, self->cells[cell].i);
    }
    self->random = wits_random_stream(self->seed, stream);
}

static float draw_wave_float(void* random, float low, float high) {
    return wits_random_float(random, low, high);
}

static int32_t draw_wave_int(void* random, int32_t low, int32_t high) {
    return wits_random_int(random, low, high);
}

static wits_fault draw_between(const wits_frame* frame, int function, wits_cell a, wits_cell b, wits_cell* result) {
    wits_random* random = &((wave_draw*)frame->context)->random;
    return function == WITS_WAVES_RANDOM_INT ? wits_call_random_int(draw_wave_int, random, a.i, b.i, result)
                                             : wits_call_random(draw_wave_float, random, a.f, b.f, result);
}

// Returns false.
static bool fail_draw(const wave_draw* self, wits_snippet at, const char* cause) {
    char trial[32] = "";
    if (self->cells[WITS_TRIAL_CELL].i) {
        snprintf(trial, sizeof trial, ", trial %d", self->cells[WITS_TRIAL_CELL].i);
    }
    wits_fail_at(self->error, WITS_FAILED, at.source, "round %d%s: %s", self->cells[WITS_ROUND_CELL].i, trial, cause);
    if (self->error && at.text) {
        wits_error_quote(self->error, at.text);
    }
    return false;
}

static bool evaluate_setting(wave_draw* self, const wits_wave_setting* setting, wits_cell* result) {
    wits_frame frame = {&self->waves->program, self->cells, .stride = 1, .call = draw_between, .context = self};
    wits_type type = setting->sets < WITS_SETS_WEIGHT ? WITS_INT : WITS_FLOAT;
    wits_cell ends[2] = {{0}, {0}};
    wits_error cause;
    for (int end = 0; end < 2 && setting->ends[end].node >= 0; end++) {
        ends[end] = wits_evaluate(&frame, setting->ends[end].node);
        if (frame.fault) {
            wits_fail_fault(&frame, WITS_FAILED, (wits_source){0}, &cause);
            return fail_draw(self, setting->ends[end].snippet, cause.message);
        }
        if (!isfinite(wits_cell_number(ends[end], type))) {
            return fail_draw(self, setting->ends[end].snippet, "the result is too large");
        }
    }
    *result = ends[0];
    if (setting->ends[1].node >= 0 &&
        draw_between(&frame, type == WITS_INT ? WITS_WAVES_RANDOM_INT : WITS_WAVES_RANDOM, ends[0], ends[1], result)) {
        wits_fail(&cause, WITS_FAILED, "the range goes down, from %g to %g", wits_cell_number(ends[0], type),
                  wits_cell_number(ends[1], type));
        return fail_draw(self, (wits_snippet){.source = setting->ends[0].snippet.source}, cause.message);
    }
    return true;
}

// Checks the first `numbered` of the round, the trial and the launch, which must each be 1 or more.
static bool begin_draw(const wave_draw* self, int numbered) {
    bool is_sound = self->waves != NULL;
    for (int cell = 0; cell < numbered; cell++) {
        is_sound &= self->cells[cell].i >= 1;
    }
    return is_sound || !wits_fail(self->error, WITS_INVALID,
                                  "this needs waves, whose rounds, trials and launches are numbered from 1");
}

static int count_of(wave_draw* self, wits_setting_kind sets) {
    const wits_wave_setting* setting = wits_setting_in(self->waves, self->cells[WITS_ROUND_CELL].i, sets, -1, -1);
    wits_cell count = {1};
    begin_stream(self, sets, "");
    if (setting && !evaluate_setting(self, setting, &count)) {
        return -1;
    }
    if (setting && (count.i < 0 || count.i > WITS_MAX_WAVE_COUNT)) {
        char cause[64];
        snprintf(cause, sizeof cause, "a count must be from 0 to %d, not %d", WITS_MAX_WAVE_COUNT, count.i);
        fail_draw(self, setting->ends[0].snippet, cause);
        return -1;
    }
    return count.i;
}

int wits_waves_trial_count(const wits_waves* waves, uint64_t seed, int round, wits_error* error) {
    wave_draw self = {waves, seed, {{round}}, .error = error};
    return begin_draw(&self, 1) ? count_of(&self, WITS_SETS_TRIALS) : -1;
}

int wits_waves_launch_count(const wits_waves* waves, uint64_t seed, int round, int trial, wits_error* error) {
    wave_draw self = {waves, seed, {{round}, {trial}}, .error = error};
    return begin_draw(&self, 2) ? count_of(&self, WITS_SETS_LAUNCHES) : -1;
}

// Weighted reservoir sampling: each kind replaces the choice with its share of the weight so far. -1 on failure.
static int draw_kind(wave_draw* self) {
    int chosen = -1;
    double total = 0;
    wits_source error_source = {0};
    begin_stream(self, WITS_SETS_WEIGHT, "");
    for (int kind = 0; kind < self->waves->kinds.list.count; kind++) {
        const wits_wave_setting* setting =
            wits_setting_in(self->waves, self->cells[WITS_ROUND_CELL].i, WITS_SETS_WEIGHT, kind, -1);
        wits_cell weight = {.f = 0};
        if (setting && !(evaluate_setting(self, setting, &weight) &&
                         (weight.f >= 0 || fail_draw(self, setting->ends[0].snippet, "a weight cannot be negative")))) {
            return -1;
        }
        total += weight.f;
        chosen = wits_random_unit_double(&self->random) * total < weight.f ? kind : chosen;
        error_source = setting ? setting->ends[0].snippet.source : error_source;
    }
    if (chosen < 0) {
        fail_draw(self, (wits_snippet){.source = error_source}, "every kind has a weight of zero");
    }
    return chosen;
}

int wits_waves_launch(const wits_waves* waves, uint64_t seed, int round, int trial, int launch, float* values,
                      int capacity, wits_error* error) {
    wave_draw self = {waves, seed, {{round}, {trial}, {launch}}, .error = error};
    int kind = begin_draw(&self, 3) ? draw_kind(&self) : -1;
    for (int value = 0; kind >= 0 && value < waves->values.list.count; value++) {
        begin_stream(&self, WITS_SETS_VALUE, waves->values.list.items[value]);
        if (!evaluate_setting(&self, wits_setting_in(waves, round, WITS_SETS_VALUE, kind, value),
                              &self.cells[WITS_FIRST_VALUE_CELL + value])) {
            return -1;
        }
    }
    for (int value = 0; kind >= 0 && values && value < capacity && value < waves->values.list.count; value++) {
        values[value] = self.cells[WITS_FIRST_VALUE_CELL + value].f;
    }
    return kind;
}
