#include "play/small_game.h"

#include "common/basics.h"
#include "support/support.h"

#include <wits/load_scene.h>

void write_guard(const char* radius) {
    SCOPED char* text = text_of("chart: guard\nuses: agent\nparams: {radius: %s}\nvars: {alarms: 0}\nstates:\n"
                                "  patrolling:\n    during: patrol(0.5)\n    transitions:\n"
                                "      - {when: target_distance < radius, do: [alarms = 1], to: chasing}\n"
                                "  chasing:\n    during: chase(0.2)\n    transitions:\n"
                                "      - {after: 2, when: target_distance > 6, to: patrolling}\n"
                                "      - {on: [hit, heard], to: patrolling}\n",
                                radius);
    write_file("guard.yaml", text);
}

static wits_status run_tick(void* game, const tick_input* input, wits_time elapsed, wits_error* error) {
    simulation* self = game;
    wits_world* world = wits_scene_world(self->scene);
    if (input->bytes[0]) {
        wits_crowd_set_goal(wits_world_crowd(world), wits_world_agent_at(world, PLAYER),
                            (wits_vec3){input->bytes[0], 0, 5});
    }
    ++*(int*)self->looks;
    return wits_world_step(world, elapsed, error);
}

timeline open_walkabout(const char* recording, size_t looks_size) {
    write_guard("5.0");
    const char* path =
        write_file("yard.yaml", "scene: yard\nlevel: {outlines: [[[0, 0], [40, 0], [40, 10], [0, 10]]]}\n"
                                "kinds: {guard: {chart: guard.yaml, hunts: player}, player: {speed: 5}}\n"
                                "routes: {rounds: [[2, 2], [8, 2], [8, 8]]}\n"
                                "agents: [{kind: guard, at: [2, 2], route: rounds}, {kind: player, at: [38, 5]}]\n");
    simulation* subject = NEW(simulation, 1);
    *subject = (simulation){wits_load_scene(path, NULL, NULL), path, subject, run_tick, zeroed(looks_size, 1),
                            .looks_size = looks_size};
    timeline past;
    wits_error error = {0};
    timeline_open(&past, *subject, recording, &error);
    assert_string_equal(error.message, "");
    return past;
}

void close_walkabout(timeline* past) {
    timeline_close(past);
    wits_scene_destroy(past->subject.scene);
    free(past->subject.looks);
    free(past->subject.game);
}

void play_walkabout(timeline* past, int ticks, int x) {
    wits_error error;
    for (int i = 0; i < ticks; i++) {
        assert_true(timeline_play(past, &(tick_input){{i ? 0 : (uint8_t)x}}, &error));
    }
}
