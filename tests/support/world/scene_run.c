#include "support/world/scene_run.h"

#include "support/support.h"

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

stage open_stage(const char* text) {
    FILE* file = fopen("stage.yaml", "w");
    assert_non_null(file);
    fputs("scene: stage\nlevel:\n  rows:\n", file);
    for (int z = 0; z < 40; z++) {
        fprintf(file, "    - \"....................%c...................\"\n", z >= 30 ? '#' : '.');
    }
    fputs(text, file);
    fclose(file);
    wits_error error;
    stage play = {.scene = wits_load_scene("stage.yaml", NULL, &error)};
    if (!play.scene) {
        fail_msg("%s:%d: %s", error.file, error.line, error.message);
    }
    play.world = wits_scene_world(play.scene);
    play.crowd = wits_world_crowd(play.world);
    return play;
}

void close_stage(stage* play) {
    wits_scene_destroy(play->scene);
}

void step_stage(stage* play, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_int_equal(wits_world_step(play->world, WITS_SECOND / 30, NULL), WITS_OK);
        int count = 0;
        const wits_world_event* events = wits_world_events(play->world, &count);
        for (int i = 0; i < count; i++) {
            play->counts[events[i].kind]++;
            if (events[i].report) {
                play->reports[events[i].report->kind]++;
            }
        }
    }
}

wits_agent_id agent_at(const stage* play, int index) {
    return wits_world_agent_at(play->world, index);
}

const char* state_of(const stage* play, int index) {
    wits_instance_id instance;
    const wits_instances* instances = wits_world_instance(play->world, agent_at(play, index), &instance);
    const wits_chart* chart =
        wits_world_kind_chart(play->world, wits_world_kind_of(play->world, agent_at(play, index)));
    const char* name = wits_chart_name(chart, WITS_STATE, wits_instances_state(instances, instance));
    return name ? name : "";
}

float distance_of(const stage* play, int index, float x, float z) {
    return wits_distance(wits_ground(wits_crowd_position(play->crowd, agent_at(play, index))), (wits_vec2){x, z});
}

void step_until(stage* play, int index, const char* state) {
    for (int tick = 0; tick < 1800 && strcmp(state_of(play, index), state) != 0; tick++) {
        step_stage(play, 1);
    }
    assert_string_equal(state_of(play, index), state);
}
