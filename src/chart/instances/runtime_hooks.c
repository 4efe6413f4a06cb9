// The fate of an instance in a game: game time, its own random stream, and its queue of sent events.
#include "chart/instances/instances.h"

#include <string.h>

// As a float, 0.1 is a little over a tenth, so three ticks at 30 Hz would fall short of it. A time that is within
// rounding of a whole number of milliseconds, or of ticks at a common rate, is taken to mean exactly that.
wits_time wits_time_meant_by(float seconds) {
    static const wits_time units[] = {WITS_SECOND / 1000, WITS_SECOND / 720};
    wits_time time = wits_time_from_seconds(seconds);
    for (int i = 0; i < WITS_COUNT_OF(units); i++) {
        wits_time nearest = (time + units[i] / 2) / units[i] * units[i];
        if ((nearest > time ? nearest - time : time - nearest) <= time >> 23) {
            return nearest;
        }
    }
    return time;
}

static void start_game_timer(void* context, const wits_timer* timer, float seconds) {
    const wits_driver* driver = context;
    *wits_driver_due(driver, timer) = driver->now + wits_time_meant_by(seconds) + timer->is_strict;
}

static void stop_game_timer(void* driver, const wits_timer* timer) {
    *wits_driver_due(driver, timer) = WITS_NEVER;
}

static wits_timer_phase read_game_timer(void* context, const wits_timer* timer) {
    const wits_driver* driver = context;
    wits_time due = *wits_driver_due(driver, timer);
    return due <= driver->now ? WITS_TIMER_IS_DUE : due == WITS_NEVER ? WITS_TIMER_IS_IDLE : WITS_TIMER_IS_RUNNING;
}

static wits_outbox** outbox_of(const wits_driver* driver) {
    return &driver->instances->columns.outboxes[driver->index];
}

static wits_status post_to_outbox(void* context, int event, int id, float seconds) {
    const wits_driver* driver = context;
    wits_outbox** outbox = outbox_of(driver);
    int count = *outbox ? (*outbox)->count : 0;
    if (count == WITS_MAX_POSTED) {
        return WITS_TOO_LARGE;
    }
    if (!*outbox || count == (*outbox)->capacity) {
        int capacity = 2 * count + 2;
        if (!wits_resize(&driver->instances->allocator, outbox,
                         sizeof **outbox + (size_t)capacity * sizeof(wits_letter), 1)) {
            return WITS_NO_MEMORY;
        }
        (*outbox)->capacity = capacity;
    }
    wits_letter letter = {driver->now + wits_time_meant_by(seconds), event, id};
    wits_letter* place = &(*outbox)->letters[(*outbox)->count++];
    for (; place > (*outbox)->letters && place[-1].due > letter.due; place--) {
        *place = place[-1];
    }
    *place = letter;
    return WITS_OK;
}

static void cancel_in_outbox(void* driver, int id) {
    wits_outbox* outbox = *outbox_of(driver);
    int kept = 0;
    for (int i = 0; outbox && i < outbox->count; i++) {
        outbox->letters[kept] = outbox->letters[i];
        kept += outbox->letters[i].id != id;
    }
    if (outbox) {
        outbox->count = kept;
    }
}

static int collect_from_outbox(void* context) {
    const wits_driver* driver = context;
    wits_outbox* outbox = *outbox_of(driver);
    if (!outbox || outbox->count == 0 || outbox->letters[0].due > driver->now) {
        return -1;
    }
    int event = outbox->letters[0].event;
    memmove(outbox->letters, outbox->letters + 1, (size_t)--outbox->count * sizeof(wits_letter));
    return event;
}

static wits_random* stream_of(const wits_driver* driver) {
    return &driver->instances->columns.randoms[driver->index];
}

static float draw_stream_float(void* driver, float low, float high) {
    return wits_random_float(stream_of(driver), low, high);
}

static int32_t draw_stream_int(void* driver, int32_t low, int32_t high) {
    return wits_random_int(stream_of(driver), low, high);
}

static int draw_stream_weighted(void* driver, const float* weights, int count) {
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += weights[i];
    }
    double left = total * wits_random_unit_double(stream_of(driver));
    int chosen = 0;
    for (int i = 0; i < count && left >= 0; i++) {
        chosen = weights[i] > 0 ? i : chosen;
        left -= weights[i];
    }
    return chosen;
}

const wits_fate wits_game_fate = {
    start_game_timer,    stop_game_timer,   read_game_timer, post_to_outbox,       cancel_in_outbox,
    collect_from_outbox, draw_stream_float, draw_stream_int, draw_stream_weighted, NULL};
