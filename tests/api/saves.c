#include "api.h"

// A game's tick, whose input is how far east its agent is to go.
static void play_tick(wits_world* world, unsigned char input, wits_time elapsed) {
    EXPECT_OK(wits_crowd_set_goal(wits_world_crowd(world), wits_world_agent_at(world, 0), at(input, 5)));
    EXPECT_OK(wits_world_step(world, elapsed, NULL));
}

static void go_back(wits_world* world, wits_buffer* buffer) {
    EXPECT_OK(wits_world_save(world, buffer, NULL));
    uint64_t hash = wits_world_hash(world);
    play_tick(world, 9, TICK);
    EXPECT(wits_world_hash(world) != hash);
    EXPECT_OK(wits_world_load(world, wits_buffer_bytes(buffer), wits_buffer_size(buffer), WITS_FIT_EXACT, NULL));
    EXPECT(wits_world_hash(world) == hash);

    EXPECT_OK(wits_world_snapshot(world, buffer, NULL));
    play_tick(world, 9, TICK);
    EXPECT_OK(wits_world_restore(world, buffer, NULL));
    EXPECT(wits_world_hash(world) == hash);
}

static void record_and_replay(wits_world* world, wits_buffer* buffer) {
    wits_recorder* recorder = wits_recorder_create("run.rec", NULL, NULL);
    EXPECT_OK(wits_recorder_keyframe(recorder, world, "game", 4, NULL));
    for (unsigned char input = 5; input < 15; input++) {
        play_tick(world, input, TICK);
        EXPECT_OK(wits_recorder_tick(recorder, world, &input, 1, NULL));
    }
    wits_recorder_destroy(recorder);
    uint64_t hash = wits_world_hash(world);

    EXPECT(wits_buffer_read_as(buffer, "run.rec", WITS_SAVE_FILE, NULL) == WITS_INVALID);
    EXPECT_OK(wits_buffer_read_file(buffer, "run.rec", NULL));
    wits_replay* replay = wits_replay_open(wits_buffer_bytes(buffer), wits_buffer_size(buffer), NULL, NULL);
    EXPECT(wits_replay_tick_count(replay) == 10);
    EXPECT(!wits_replay_is_cut_short(replay));
    const wits_moment* moment = wits_replay_seek(replay, world, 0, WITS_FIT_EXACT, NULL);
    EXPECT(moment && moment->size == 4 && memcmp(moment->bytes, "game", 4) == 0);
    while ((moment = wits_replay_next(replay))) {
        play_tick(world, *(const unsigned char*)moment->bytes, moment->elapsed);
        EXPECT_OK(wits_replay_check(replay, world, NULL, NULL));
    }
    EXPECT(wits_world_hash(world) == hash);
    wits_replay_destroy(replay);
}

void use_saves(void) {
    wits_level* level = make_hall();
    wits_world* world = wits_world_create(level, NULL, NULL);
    wits_world_spawn(world, wits_world_add_kind(world, "hero", NULL, NULL), at(2, 5), NULL, NULL);
    wits_buffer* buffer = wits_buffer_create(NULL, NULL);
    go_back(world, buffer);
    record_and_replay(world, buffer);
    wits_buffer_destroy(buffer);
    wits_world_destroy(world);
    wits_level_destroy(level);
}
