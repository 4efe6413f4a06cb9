// The interpreter's hooks for an instance in a game: game time, the instance's random stream, and its send queue.
#include "chart/instances/instances.h"

#include "chart/instances/recent_transitions.h"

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
    const wits_executor* executor = context;
    *wits_executor_due(executor, timer) = executor->now + wits_time_meant_by(seconds) + timer->is_strict;
}

static void stop_game_timer(void* executor, const wits_timer* timer) {
    *wits_executor_due(executor, timer) = WITS_NEVER;
}

static wits_timer_phase read_game_timer(void* context, const wits_timer* timer) {
    const wits_executor* executor = context;
    wits_time due = *wits_executor_due(executor, timer);
    return due <= executor->now ? WITS_TIMER_IS_DUE : due == WITS_NEVER ? WITS_TIMER_IS_IDLE : WITS_TIMER_IS_RUNNING;
}

static wits_send_queue** send_queue_of(const wits_executor* executor) {
    return &executor->instances->columns.send_queues[executor->index];
}

static wits_status queue_send(void* context, int event, int id, float seconds) {
    const wits_executor* executor = context;
    wits_send_queue** queue = send_queue_of(executor);
    int count = *queue ? (*queue)->count : 0;
    if (count == WITS_MAX_SENT) {
        return WITS_TOO_LARGE;
    }
    if (!*queue || count == (*queue)->capacity) {
        int capacity = 2 * count + 2;
        if (!wits_resize(&executor->instances->allocator, queue,
                         sizeof **queue + (size_t)capacity * sizeof(wits_sent_event), 1)) {
            return WITS_NO_MEMORY;
        }
        (*queue)->capacity = capacity;
    }
    wits_sent_event sent = {executor->now + wits_time_meant_by(seconds), event, id};
    wits_sent_event* place = &(*queue)->events[(*queue)->count++];
    for (; place > (*queue)->events && place[-1].due > sent.due; place--) {
        *place = place[-1];
    }
    *place = sent;
    return WITS_OK;
}

static void cancel_send(void* executor, int id) {
    wits_send_queue* queue = *send_queue_of(executor);
    int kept = 0;
    for (int i = 0; queue && i < queue->count; i++) {
        queue->events[kept] = queue->events[i];
        kept += queue->events[i].id != id;
    }
    if (queue) {
        queue->count = kept;
    }
}

static int take_due_send(void* context) {
    const wits_executor* executor = context;
    wits_send_queue* queue = *send_queue_of(executor);
    if (!queue || queue->count == 0 || queue->events[0].due > executor->now) {
        return -1;
    }
    int event = queue->events[0].event;
    memmove(queue->events, queue->events + 1, (size_t)--queue->count * sizeof(wits_sent_event));
    return event;
}

static wits_random* stream_of(const wits_executor* executor) {
    WITS_ASSERT(executor->run.chart->uses_random);
    return &executor->instances->columns.randoms[executor->index];
}

static float draw_stream_float(void* executor, float low, float high) {
    return wits_random_float(stream_of(executor), low, high);
}

static int32_t draw_stream_int(void* executor, int32_t low, int32_t high) {
    return wits_random_int(stream_of(executor), low, high);
}

static int draw_stream_weighted(void* executor, const float* weights, int count) {
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += weights[i];
    }
    double left = total * wits_random_unit_double(stream_of(executor));
    int chosen = 0;
    for (int i = 0; i < count && left >= 0; i++) {
        chosen = weights[i] > 0 ? i : chosen;
        left -= weights[i];
    }
    return chosen;
}

static bool note_game_transition(void* context, const wits_report* report) {
    const wits_executor* executor = context;
    return wits_recent_note(executor->instances, report);
}

const wits_runtime_hooks wits_game_hooks = {
    start_game_timer,  stop_game_timer, read_game_timer,      queue_send, cancel_send,         take_due_send,
    draw_stream_float, draw_stream_int, draw_stream_weighted, NULL,       note_game_transition};
