#include "inspector/model_reel.h"

#include "common/basics.h"

#include <stdio.h>

int reel_seek(reel* self, wits_world* world, int tick, wits_error* error) {
    const wits_moment* moment = wits_replay_seek(self->replay, world, MIN(tick, self->last), WITS_FIT_EDITED, error);
    self->checked = moment ? moment->tick : -1;
    return self->checked;
}

bool reel_open(reel* self, const char* path, wits_world* world, stride** strides, wits_error* error) {
    self->file = wits_buffer_create(NULL, error);
    if (self->file && !wits_buffer_read_as(self->file, path, WITS_RECORDING_FILE, error)) {
        self->replay = wits_replay_open(wits_buffer_bytes(self->file), wits_buffer_size(self->file), NULL, error);
    }
    if (!self->replay || reel_seek(self, world, 0, error) < 0) {
        snprintf(error->file, sizeof error->file, "%s", path);
        return false;
    }
    for (const wits_moment* moment; (moment = wits_replay_next(self->replay)); self->last++) {
        stride added = {.elapsed = moment->elapsed};
        if (moment->size > 0) {
            memcpy(&added.input, moment->bytes, MIN(moment->size, sizeof added.input));
        }
        arrput(*strides, added);
    }
    return true;
}

void reel_close(reel* self) {
    wits_replay_destroy(self->replay);
    wits_buffer_destroy(self->file);
    self->replay = NULL;
    self->file = NULL;
}

// A replay goes back only by loading a world, so it is opened again.
static bool wind_to(reel* self, int tick) {
    if (tick < self->checked) {
        wits_replay* fresh = wits_replay_open(wits_buffer_bytes(self->file), wits_buffer_size(self->file), NULL, NULL);
        if (!fresh) {
            return false;
        }
        wits_replay_destroy(self->replay);
        self->replay = fresh;
        self->checked = 0;
    }
    for (; self->checked < tick; self->checked++) {
        wits_replay_next(self->replay);
    }
    return true;
}

void reel_check(reel* self, const wits_world* world, int tick) {
    if (self->replay && tick <= self->last && !self->difference.status && wind_to(self, tick)) {
        wits_replay_check(self->replay, world, &self->differing_agent, &self->difference);
        self->differing_tick = tick;
    }
}

const char* reel_ending_in_words(const reel* self) {
    return wits_replay_is_cut_short(self->replay) ? "The recording was cut short here, and the rest is lost"
                                                  : "The recording ends here";
}

void reel_forget_after(reel* self, int tick) {
    if (self->differing_tick > tick) {
        self->difference.status = WITS_OK;
    }
}
