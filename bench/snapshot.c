// snapshot: taking a snapshot of the shipped horde of 10,000, and restoring it, each against one of its own ticks.
#include "bench.h"

#include <wits/load_scene.h>
#include <wits/save.h>

enum {
    ROUNDS = 61,
    WARMING_TICKS = 90,
    TICKS_TO_REWIND = 4,
};

typedef struct timings {
    double ticks[ROUNDS], snapshots[ROUNDS], restores[ROUNDS], saves[ROUNDS], loads[ROUNDS];
} timings;

static double time_ticks(wits_world* world, int count, bool* has_failed) {
    double start = bench_seconds();
    for (int tick = 0; tick < count; tick++) {
        *has_failed |= wits_world_step(world, WITS_SECOND / 30, NULL) != WITS_OK;
    }
    return (bench_seconds() - start) / count;
}

// As rollback does: it goes back a few ticks, and must come to the same again.
static bool time_round(wits_world* world, wits_buffer* snapshot, wits_buffer* save, timings* times, int round) {
    double start = bench_seconds();
    bool has_failed = wits_world_snapshot(world, snapshot, NULL);
    times->snapshots[round] = bench_seconds() - start;
    times->ticks[round] = time_ticks(world, TICKS_TO_REWIND, &has_failed);
    uint64_t hash = wits_world_hash(world);

    start = bench_seconds();
    has_failed |= wits_world_restore(world, snapshot, NULL) != WITS_OK;
    times->restores[round] = bench_seconds() - start;
    time_ticks(world, TICKS_TO_REWIND, &has_failed);

    start = bench_seconds();
    has_failed |= wits_world_save(world, save, NULL) != WITS_OK;
    times->saves[round] = bench_seconds() - start;
    start = bench_seconds();
    has_failed |=
        wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, NULL) != WITS_OK;
    times->loads[round] = bench_seconds() - start;
    return !has_failed && wits_world_hash(world) == hash;
}

static bool race(const bench* run, wits_world* world, wits_buffer* snapshot, wits_buffer* save) {
    timings times;
    bool has_failed = false;
    time_ticks(world, WARMING_TICKS, &has_failed);
    for (int round = 0; round < ROUNDS; round++) {
        if (has_failed || !time_round(world, snapshot, save, &times, round)) {
            return bench_fail(run, "the world did not come to the same again");
        }
    }
    double tick = bench_median(times.ticks, ROUNDS);
    double taking = bench_median(times.snapshots, ROUNDS);
    double restoring = bench_median(times.restores, ROUNDS);
    bench_note(run, "A tick of %d agents takes %.2f ms", wits_world_index_count(world), 1e3 * tick);
    bench_note(run, "A snapshot of %.1f MB is taken in %.2f ms, or %.2f ticks, and restored in %.2f ms, or %.2f ticks",
               (double)wits_buffer_size(snapshot) / 1e6, 1e3 * taking, taking / tick, 1e3 * restoring,
               restoring / tick);
    bench_note(run, "A save of %.1f MB is made in %.1f ms, and loaded in %.1f ms", (double)wits_buffer_size(save) / 1e6,
               1e3 * bench_median(times.saves, ROUNDS), 1e3 * bench_median(times.loads, ROUNDS));
    bench_report(run, "a tick", NULL, tick / (taking > restoring ? taking : restoring));
    return true;
}

bool bench_snapshot(const bench* run) {
    wits_error error;
    wits_scene* scene = wits_load_scene(WITS_CONTENT "/horde.yaml", NULL, &error);
    wits_buffer* snapshot = wits_buffer_create(NULL, NULL);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    bool is_done = scene ? race(run, wits_scene_world(scene), snapshot, save) : bench_fail(run, "%s", error.message);
    wits_buffer_destroy(save);
    wits_buffer_destroy(snapshot);
    wits_scene_destroy(scene);
    return is_done;
}
