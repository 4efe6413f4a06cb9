#include "inspector/model_timeline.h"

#include "common/basics.h"

#define RECORDED_KEYFRAME_PERIOD (30 * WITS_SECOND)

int timeline_last(const timeline* self) {
    return self->first + LENGTH_OF(self->strides);
}

bool timeline_is_replaying(const timeline* self) {
    return self->reel.replay && self->now < self->reel.last && !self->is_taken_over;
}

wits_time timeline_next_elapsed(const timeline* self) {
    return self->now < timeline_last(self) ? self->strides[self->now - self->first].elapsed : TICK;
}

wits_time timeline_time_of(const timeline* self, int tick) {
    wits_time time = wits_world_time(self->world);
    for (int i = MAX(MIN(tick, self->now), self->first); i < MIN(MAX(tick, self->now), timeline_last(self)); i++) {
        time += (tick > self->now ? 1 : -1) * self->strides[i - self->first].elapsed;
    }
    return time;
}

int timeline_tick_at(const timeline* self, wits_time time) {
    int tick = self->first;
    for (wits_time at = timeline_time_of(self, tick); tick < timeline_last(self); tick++) {
        wits_time elapsed = self->strides[tick - self->first].elapsed;
        if (at + elapsed / 2 >= time) {
            break;
        }
        at += elapsed;
    }
    return tick;
}

static void drop_keyframe(timeline* self, int number) {
    wits_buffer_destroy(self->keyframes[number].snapshot);
    free(self->keyframes[number].looks);
    arrdel(self->keyframes, (size_t)number);
}

static void forget_after(timeline* self, int tick) {
    while (LENGTH_OF(self->keyframes) > 0 && arrlast(self->keyframes).tick > tick) {
        drop_keyframe(self, LENGTH_OF(self->keyframes) - 1);
    }
    history_forget_after(&self->history, tick);
    reel_forget_after(&self->reel, tick);
    self->seen = tick;
    self->edited = MIN(self->edited, tick);
}

static size_t size_of_keyframe(const timeline* self) {
    return wits_buffer_size(arrlast(self->keyframes).snapshot) + self->subject.looks_size;
}

static void forget_the_oldest(timeline* self) {
    while (LENGTH_OF(self->keyframes) > 1) {
        wits_time span = wits_world_time(self->world) - self->keyframes[1].time;
        bool is_over_budget = arrlenu(self->keyframes) * size_of_keyframe(self) > SNAPSHOT_BUDGET;
        if (span < (is_over_budget ? LEAST_KEPT_TIME : MOST_KEPT_TIME)) {
            break;
        }
        drop_keyframe(self, 0);
    }
    int oldest = self->keyframes[0].tick;
    if (oldest > self->first && (!self->reel.replay || oldest > self->reel.last)) {
        reel_close(&self->reel);
        arrdeln(self->strides, 0, (size_t)(oldest - self->first));
        self->first = oldest;
    }
}

static bool take_keyframe(timeline* self, wits_error* error) {
    keyframe taken = {self->now, wits_world_time(self->world), wits_buffer_create(NULL, error),
                      zeroed(self->subject.looks_size, 1)};
    arrput(self->keyframes, taken);
    if (self->subject.looks) {
        memcpy(taken.looks, self->subject.looks, self->subject.looks_size);
    }
    if (!taken.snapshot || wits_world_snapshot(self->world, taken.snapshot, error)) {
        return false;
    }
    forget_the_oldest(self);
    return true;
}

static bool is_keyframe_due(const timeline* self) {
    wits_time period = LEAST_KEPT_TIME / (wits_time)MAX(2, SNAPSHOT_BUDGET / size_of_keyframe(self));
    return wits_world_time(self->world) - arrlast(self->keyframes).time >= MAX(period, WITS_SECOND);
}

static bool run_tick(timeline* self, wits_error* error) {
    stride next = self->strides[self->now++ - self->first];
    wits_status status = self->subject.tick(self->subject.game, &next.input, next.elapsed, error);
    if (status && status != WITS_FAILED) {
        return false;
    }
    if (self->now <= self->seen) {
        return true;
    }
    self->seen = self->now;
    if (status) {
        self->failure = *error;
    }
    reel_check(&self->reel, self->world, self->now);
    int count = 0;
    const wits_world_event* events = wits_world_events(self->world, &count);
    for (const wits_world_event* event = events; event < events + count; event++) {
        if (event->kind == WITS_WORLD_CHART) {
            history_note(&self->history, self->now, event->agent, event->chart, event->report);
        }
    }
    return !is_keyframe_due(self) || take_keyframe(self, error);
}

bool timeline_play(timeline* self, const tick_input* input, wits_error* error) {
    bool is_new = self->now == timeline_last(self) || (asks_anything(input) && !timeline_is_replaying(self));
    if (is_new || self->now < self->edited) {
        forget_after(self, self->now);
    }
    if (is_new) {
        CUT_TO(self->strides, self->now - self->first);
        arrput(self->strides, ((stride){*input, TICK}));
        self->reel.last = MIN(self->reel.last, self->now);
    }
    return run_tick(self, error);
}

static bool start_from_reel(timeline* self, int tick, wits_error* error) {
    int reached = reel_seek(&self->reel, self->world, tick, error);
    if (reached < 0) {
        return false;
    }
    forget_after(self, -1);
    self->now = self->seen = reached;
    self->history.is_partial = wits_world_time(self->world) > 0;
    if (self->subject.looks) {
        memset(self->subject.looks, 0, self->subject.looks_size);
    }
    if (self->subject.looks && self->subject.rebuild_looks) {
        self->subject.rebuild_looks(self->subject.game);
    }
    return take_keyframe(self, error);
}

static bool restore(timeline* self, const keyframe* from, wits_error* error) {
    self->now = from->tick;
    if (self->subject.looks) {
        memcpy(self->subject.looks, from->looks, self->subject.looks_size);
    }
    wits_status status = wits_world_restore(self->world, from->snapshot, error);
    return !status || status == WITS_FAILED;
}

static bool is_too_far_to_play(const timeline* self, int from, int to) {
    return to <= self->reel.last && (int64_t)(to - from) * wits_world_index_count(self->world) > self->jump_budget &&
           timeline_time_of(self, to) - timeline_time_of(self, from) > 2 * RECORDED_KEYFRAME_PERIOD;
}

// Goes to a tick from which the way to another is short.
static bool approach(timeline* self, int tick, wits_error* error) {
    const keyframe* from = &arrlast(self->keyframes);
    while (from > self->keyframes && from->tick > tick) {
        from--;
    }
    bool is_before_snapshots = from->tick > tick;
    bool is_far = is_too_far_to_play(self, is_before_snapshots ? 0 : from->tick, tick);
    // If a keyframe is refused the world is as it was, so the ticks can still be played.
    if (self->reel.replay && is_far && start_from_reel(self, tick, error)) {
        return true;
    }
    if (self->reel.replay && is_before_snapshots) {
        return start_from_reel(self, 0, error);
    }
    return (from->tick <= self->now && self->now <= tick) || restore(self, from, error);
}

bool timeline_seek(timeline* self, int tick, wits_error* error) {
    tick = CLAMP(tick, self->first, timeline_last(self));
    self->is_taken_over = false;
    bool is_sound = approach(self, tick, error);
    while (is_sound && self->now < tick) {
        is_sound = run_tick(self, error);
    }
    return is_sound;
}

bool timeline_note_edit(timeline* self, wits_error* error) {
    forget_after(self, self->now);
    self->edited = self->now;
    if (arrlast(self->keyframes).tick == self->now) {
        drop_keyframe(self, LENGTH_OF(self->keyframes) - 1);
    }
    return take_keyframe(self, error);
}

// What came before an edit cannot be played again as it was, so a recording starts after the last one.
int timeline_first_written(const timeline* self) {
    return MIN(MAX(self->first, self->edited), self->now);
}

bool timeline_write(timeline* self, const char* path, wits_error* error) {
    int end = self->now;
    wits_recorder* recorder = wits_recorder_create(path, NULL, error);
    bool is_sound = recorder && timeline_seek(self, timeline_first_written(self), error);
    for (wits_time keyframe_at = 0; is_sound;) {
        if (wits_world_time(self->world) >= keyframe_at) {
            keyframe_at = wits_world_time(self->world) + RECORDED_KEYFRAME_PERIOD;
            is_sound = !wits_recorder_keyframe(recorder, self->world, NULL, 0, error);
        }
        if (self->now == end) {
            break;
        }
        tick_input input = self->strides[self->now - self->first].input;
        is_sound = is_sound && run_tick(self, error) &&
                   !wits_recorder_tick(recorder, self->world, &input, sizeof input, error);
    }
    wits_recorder_destroy(recorder);
    return timeline_seek(self, end, is_sound ? error : &(wits_error){0}) && is_sound;
}

bool timeline_open(timeline* self, simulation subject, const char* recording, wits_error* error) {
    *self =
        (timeline){subject, wits_scene_world(subject.scene), .reel.differing_agent = -1, .jump_budget = JUMP_BUDGET};
    wits_world_trace_transitions(self->world, true);
    if (!recording) {
        return take_keyframe(self, error);
    }
    return reel_open(&self->reel, recording, self->world, &self->strides, error) && start_from_reel(self, 0, error);
}

bool timeline_replace(timeline* self, const char* recording, wits_error* error) {
    timeline opened;
    bool is_open = timeline_open(&opened, self->subject, recording, error);
    timeline_close(is_open ? self : &opened);
    if (is_open) {
        *self = opened;
    }
    return is_open;
}

void timeline_close(timeline* self) {
    forget_after(self, -1);
    arrfree(self->keyframes);
    arrfree(self->strides);
    history_release(&self->history);
    reel_close(&self->reel);
}
