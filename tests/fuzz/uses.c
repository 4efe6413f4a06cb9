// What a game would do with each thing that has been read.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static void must(wits_status status, const char* what) {
    if (status && status != WITS_NO_MEMORY && status != WITS_FAILED) {
        fprintf(stderr, "%s: %s\n", what, fault.message);
        abort();
    }
}

static void use_instance(const wits_chart* chart, wits_instances* instances, wits_buffer* save) {
    wits_instance_id id = wits_instances_add(instances, 0, &fault);
    for (int i = 0; i < 8; i++) {
        wits_instances_set(instances, id, WITS_INPUT, i % 3, 0, i % 2 ? i : 0, &fault);
        wits_instances_step(instances, i * WITS_SECOND / 50, &fault);
        wits_instances_send(instances, id, i, (float)i, NULL, &fault);
        wits_instances_condition(instances, id, i);
    }
    if (save && !wits_instances_save(instances, save, &fault)) {
        must(wits_instances_load(instances, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &fault),
             "instances refuse their own save");
    }
    wits_instances_force(instances, id, wits_chart_count(chart, WITS_STATE) - 1, &fault);
    wits_instances_reload(instances, chart, &fault);
    wits_instances_remove(instances, id, &fault);
}

void use_chart(wits_chart* chart) {
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.allocator = &bounded;
    options.reports = WITS_REPORTS_ALL;
    wits_instances* instances = chart ? wits_instances_create(chart, &options, &fault) : NULL;
    wits_buffer* save = wits_buffer_create(&bounded, &fault);
    if (instances) {
        use_instance(chart, instances, save);
        wits_check_options limits;
        wits_check_options_init(&limits);
        limits.allocator = &bounded;
        limits.max_states = 20;
        wits_check_destroy(wits_check_chart(chart, &limits, &fault));
    }
    wits_buffer_destroy(save);
    wits_instances_destroy(instances);
    wits_chart_destroy(chart);
}

void use_puzzle(wits_puzzle* puzzle) {
    wits_solver_options options;
    wits_solver_options_init(&options);
    options.allocator = &bounded;
    options.max_states = 100;
    wits_solver* solver =
        puzzle && wits_puzzle_move_count(puzzle) < 2000 ? wits_solver_create(puzzle, &options, &fault) : NULL;
    if (solver) {
        static char state[WITS_MAX_PUZZLE_STATE_SIZE];
        char label[100];
        wits_solver_run(solver, WITS_ALL_WORK, &fault);
        wits_puzzle_start(puzzle, state);
        wits_solver_hint(solver, state, NULL);
        wits_puzzle_state_label(puzzle, state, label, sizeof label);
        wits_puzzle_move_label(puzzle, state, 0, label, sizeof label);
        wits_puzzle_play(puzzle, state, 0, &fault);
    }
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

void use_waves(wits_waves* waves) {
    float values[WITS_MAX_WAVE_VALUES];
    for (int round = 1; waves && round < 30; round *= 2) {
        wits_waves_trial_count(waves, 1, round, &fault);
        wits_waves_launch_count(waves, 1, round, 2, &fault);
        wits_waves_launch(waves, 1, round, 2, 1, values, WITS_MAX_WAVE_VALUES, &fault);
    }
    wits_waves_destroy(waves);
}

void use_level(wits_level* level) {
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(level, &low, &high);
    bool is_small = level && (high.x - low.x) * (high.z - low.z) < 3000 && high.y - low.y < 100;
    const wits_mesh* mesh = is_small ? wits_level_mesh(level, 0.4f, &fault) : NULL;
    wits_path_finder* finder = wits_path_finder_create(&bounded, &fault);
    if (wits_mesh_nearest_point(mesh, low, 1e4f, &low) && wits_mesh_nearest_point(mesh, high, 1e4f, &high)) {
        wits_find_path(finder, mesh, low, high, &fault);
        wits_level_add_obstacle(level, wits_disc_shape(high, 1), &fault);
        wits_find_path(finder, mesh, high, low, &fault);
        wits_mesh_move(mesh, low, high, &high);
    }
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

void use_world(wits_world* world) {
    if (!world || wits_world_index_count(world) > 100) {
        return;
    }
    bool has_memory = true;
    for (int tick = 0; tick < 4; tick++) {
        has_memory &= wits_world_step(world, WITS_SECOND / 10, &fault) != WITS_NO_MEMORY;
    }
    wits_buffer* save = wits_buffer_create(NULL, &fault);
    if (has_memory && !wits_world_save(world, save, &fault)) {
        must(wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &fault),
             "a world refuses its own save");
    }
    wits_buffer_destroy(save);
}

void use_scene(wits_scene* scene) {
    use_world(wits_scene_world(scene));
    wits_scene_destroy(scene);
}
