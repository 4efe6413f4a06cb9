// Each allocation fails in turn. The call says so, works when it is made again, and gives what it would have given.
// The tests of each module do the same for building charts, puzzles, waves, levels and indexes, and for stepping.
#include "support/misuse.h"

#include <wits/load_chart.h>
#include <wits/load_puzzle.h>
#include <wits/load_scene.h>
#include <wits/load_waves.h>

#include <string.h>

#define KEEP WITS_FIXTURES "/format_1/keep.yaml"
#define TICK (WITS_SECOND / 10)
#define BYTES_OF(buffer) wits_buffer_bytes(buffer), wits_buffer_size(buffer)

/// Declares options whose allocator is the job's.
#define COUNTED(type, name) \
    type name;              \
    type##_init(&(name));   \
    (name).allocator = &counter->allocator

static const wits_vec3 here = {5, 0, 5}, there = {12, 0, 9};

static wits_buffer* make_buffer(counting_allocator* counter) {
    wits_buffer* buffer = NULL;
    PERSIST((buffer = wits_buffer_create(&counter->allocator, &starved)));
    return buffer;
}

// Allocations are neither counted nor refused until the scene has been loaded and has run for a while.
static wits_scene* open_keep(counting_allocator* counter, const char* path) {
    counting_allocator before = *counter;
    counter->refuse_call = 0;
    COUNTED(wits_scene_options, options);
    wits_scene* scene = wits_load_scene(path, &options, NULL);
    for (int tick = 0; tick < 10; tick++) {
        assert_int_equal(wits_world_step(wits_scene_world(scene), TICK, NULL), WITS_OK);
    }
    counter->calls = before.calls;
    counter->refuse_call = before.refuse_call;
    return scene;
}

// Returns the world's hash after it has gone on for a while.
static uint64_t close_keep(counting_allocator* counter, wits_scene* scene) {
    int calls = counter->calls;
    counter->refuse_call = 0;
    for (int tick = 0; tick < 5; tick++) {
        assert_int_equal(wits_world_step(wits_scene_world(scene), TICK, NULL), WITS_OK);
    }
    uint64_t hash = wits_world_hash(wits_scene_world(scene));
    wits_scene_destroy(scene);
    counter->calls = calls;
    return hash;
}

static uint64_t load_charts(counting_allocator* counter) {
    const char* paths[] = {WITS_CONTENT "/monster.csv", WITS_CONTENT "/guard.yaml", "door.scxml"};
    uint64_t digest = 0;
    for (int i = 0; i < 3; i++) {
        COUNTED(wits_chart_options, options);
        wits_chart* chart = NULL;
        PERSIST((chart = wits_load_chart(paths[i], &options, &starved)));
        digest += wits_chart_names_hash(chart) + (uint64_t)wits_chart_rule_count(chart);
        wits_chart_destroy(chart);
    }
    return digest;
}

static uint64_t load_and_check_a_puzzle(counting_allocator* counter) {
    COUNTED(wits_puzzle_options, options);
    COUNTED(wits_check_options, checking);
    wits_puzzle* puzzle = NULL;
    wits_check* check = NULL;
    PERSIST((puzzle = wits_load_puzzle(WITS_CONTENT "/water_jugs.yaml", &options, &starved)));
    PERSIST((check = wits_check_puzzle(puzzle, &checking, &starved)));
    assert_true(wits_check_is_proved(check));
    uint64_t digest = (uint64_t)(wits_check_state_count(check) + 1000 * wits_check_count(check));
    wits_check_destroy(check);
    wits_puzzle_destroy(puzzle);
    return digest;
}

static uint64_t load_waves(counting_allocator* counter) {
    COUNTED(wits_waves_options, options);
    wits_waves* waves = NULL;
    PERSIST((waves = wits_load_waves(WITS_CONTENT "/ufo_waves.yaml", &options, &starved)));
    float values[WITS_MAX_WAVE_VALUES];
    int kind = wits_waves_launch(waves, 1, 5, 1, 1, values, WITS_MAX_WAVE_VALUES, NULL);
    wits_waves_destroy(waves);
    return (uint64_t)kind + (uint64_t)(1000 * fabsf(values[0]));
}

TEST(loaders) {
    write_file("door.scxml", "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='shut'>"
                             "<transition event='hand' target='open'/></state><final id='open'/></scxml>");
    refuse_each_allocation(load_charts);
    refuse_each_allocation(load_and_check_a_puzzle);
    refuse_each_allocation(load_waves);
}

static uint64_t copy_a_file(counting_allocator* counter) {
    COUNTED(wits_workers_options, options);
    options.count = 3;
    wits_workers* workers = NULL;
    PERSIST((workers = wits_workers_create(&options, &starved)));
    wits_workers_destroy(workers);
    wits_buffer* buffer = make_buffer(counter);
    PERSIST(!wits_buffer_read_file(buffer, KEEP, &starved));
    uint64_t size = wits_buffer_size(buffer);
    wits_buffer_destroy(buffer);
    return size;
}

TEST(workers_and_buffers) {
    refuse_each_allocation(copy_a_file);
}

static uint64_t furnish_a_world(counting_allocator* counter) {
    wits_scene* scene = open_keep(counter, KEEP);
    wits_world* world = wits_scene_world(scene);
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.radius = 0.7f;
    wits_kind_options kind;
    wits_kind_options_init(&kind);
    kind.body = &body;
    kind.chart = wits_world_kind_chart(world, 0);
    wits_agent_id agent = {0};
    PERSIST(wits_world_add_kind(world, "giant", &kind, &starved) == 2);
    PERSIST(wits_world_add_route(world, "back", (wits_vec3[]){there, here}, 2, &starved) == 1);
    for (int i = 0; i < 20; i++) {
        PERSIST((agent = wits_world_spawn(world, 2, (wits_vec3){2 + (float)(i % 5) * 2, 0, 8 + (float)i / 2}, NULL,
                                          &starved))
                    .generation);
    }
    PERSIST(!wits_world_set_place(world, agent, "den", there, &starved));
    body.radius = 0.2f;
    PERSIST(!wits_crowd_set_options(wits_world_crowd(world), agent, &body, &starved));
    uint64_t count = (uint64_t)wits_world_index_count(world);
    close_keep(counter, scene); // A spawn that fails may use up a generation, and so change the hash.
    return count;
}

static uint64_t find_room(counting_allocator* counter) {
    wits_scene* scene = open_keep(counter, KEEP);
    wits_vec3 places[8];
    PERSIST(!wits_world_find_room(wits_scene_world(scene), 0, here, there, places, 8, &starved));
    close_keep(counter, scene);
    return places[7].x >= here.x && places[7].x <= there.x; // Each try draws on the world's chance.
}

TEST(worlds) {
    refuse_each_allocation(furnish_a_world);
    refuse_each_allocation(find_room);
}

static uint64_t save_and_rewind(counting_allocator* counter) {
    wits_scene* scene = open_keep(counter, KEEP);
    wits_world* world = wits_scene_world(scene);
    wits_buffer* save = make_buffer(counter);
    wits_buffer* snapshot = make_buffer(counter);
    PERSIST(!wits_world_save(world, save, &starved));
    PERSIST(!wits_world_snapshot(world, snapshot, &starved));
    PERSIST(!wits_level_switch(wits_scene_level(scene), wits_scene_door(scene, "gate"), true, &starved));
    PERSIST(!wits_world_restore(world, snapshot, &starved));
    uint64_t hash = wits_world_hash(world);
    PERSIST(!wits_world_load(world, BYTES_OF(save), WITS_FIT_EXACT, &starved));
    assert_true(wits_world_hash(world) == hash);
    wits_buffer_destroy(snapshot);
    wits_buffer_destroy(save);
    return close_keep(counter, scene);
}

static uint64_t save_a_crowd_and_senses(counting_allocator* counter) {
    wits_level* level = make_open_floor();
    COUNTED(wits_crowd_options, crowd_options);
    COUNTED(wits_senses_options, senses_options);
    wits_crowd* crowd = NULL;
    wits_senses* senses = NULL;
    wits_agent_id agent = {0};
    PERSIST((crowd = wits_crowd_create(level, &crowd_options, &starved)));
    PERSIST((senses = wits_senses_create(level, &senses_options, &starved)));
    PERSIST((agent = wits_crowd_add(crowd, here, NULL, &starved)).generation);
    PERSIST(wits_senses_add_kind(senses, NULL, &starved) == 0);
    PERSIST(!wits_senses_add(senses, agent, 0, here, &starved));
    PERSIST(!(starved.status = wits_senses_make_noise(senses, there, 1, agent)));
    PERSIST(!(starved.status = wits_senses_shout(senses, agent, 5)));
    wits_crowd_set_goal(crowd, agent, there);
    wits_buffer* save = make_buffer(counter);
    PERSIST(!wits_crowd_save(crowd, save, &starved));
    PERSIST(!wits_crowd_load(crowd, BYTES_OF(save), &starved));
    PERSIST(!wits_senses_save(senses, save, &starved));
    PERSIST(!wits_senses_load(senses, BYTES_OF(save), &starved));
    uint64_t digest = wits_crowd_hash(crowd) + wits_senses_hash(senses);
    wits_buffer_destroy(save);
    wits_senses_destroy(senses);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
    return digest;
}

static uint64_t load_instances_into_an_edited_chart(counting_allocator* counter) {
    wits_chart* old = wits_load_chart("old.yaml", NULL, NULL);
    wits_chart* edited = wits_load_chart("edited.yaml", NULL, NULL);
    wits_instances* saved = wits_instances_create(old, NULL, NULL);
    wits_instances_add(saved, 0, NULL);
    wits_instances_step(saved, TICK, NULL);
    COUNTED(wits_instances_options, options);
    wits_instances* loaded = NULL;
    wits_buffer* save = make_buffer(counter);
    PERSIST((loaded = wits_instances_create(edited, &options, &starved)));
    PERSIST(!wits_instances_save(saved, save, &starved));
    PERSIST(!wits_instances_load(loaded, BYTES_OF(save), WITS_FIT_EDITED, &starved));
    uint64_t hash = wits_instances_hash(loaded);
    wits_buffer_destroy(save);
    wits_instances_destroy(loaded);
    wits_instances_destroy(saved);
    wits_chart_destroy(edited);
    wits_chart_destroy(old);
    return hash;
}

#define OLD_CHART "chart: c\nuses: agent\nstates: {a: {during: patrol(1.0), transitions: [{after: 9, to: a}]}}\n"
#define EDITED_CHART "chart: c\nuses: agent\nvars: {n: 1}\nstates: {b: {during: 'wander(1.0, 2, 2)'}, lost: {}}\n"

TEST(saves_and_snapshots) {
    refuse_each_allocation(save_and_rewind);
    refuse_each_allocation(save_a_crowd_and_senses);
    write_file("old.yaml", OLD_CHART);
    write_file("edited.yaml", EDITED_CHART);
    refuse_each_allocation(load_instances_into_an_edited_chart);
}

// A recorder that has failed stays so, and the game makes another.
static bool record_a_tick(counting_allocator* counter, wits_world* world, wits_error* error) {
    wits_recorder* recorder = wits_recorder_create("run.rec", &counter->allocator, error);
    bool is_recorded = recorder && !wits_recorder_keyframe(recorder, world, "game", 4, error) &&
                       !wits_recorder_tick(recorder, world, (char[4096]){0}, 4096, error);
    wits_recorder_destroy(recorder);
    return is_recorded;
}

static uint64_t record_and_replay(counting_allocator* counter) {
    wits_scene* scene = open_keep(counter, KEEP);
    wits_world* world = wits_scene_world(scene);
    PERSIST(record_a_tick(counter, world, &starved));
    wits_buffer* file = make_buffer(counter);
    wits_replay* replay = NULL;
    PERSIST(!wits_buffer_read_file(file, "run.rec", &starved));
    PERSIST((replay = wits_replay_open(BYTES_OF(file), &counter->allocator, &starved)));
    PERSIST(wits_replay_seek(replay, world, 0, WITS_FIT_EXACT, &starved));
    assert_non_null(wits_replay_next(replay));
    assert_int_equal(wits_replay_check(replay, world, NULL, NULL), WITS_OK);
    wits_replay_destroy(replay);
    wits_buffer_destroy(file);
    return close_keep(counter, scene);
}

TEST(recordings) {
    refuse_each_allocation(record_and_replay);
}

static uint64_t close_check(wits_check* check) {
    uint64_t digest = 2 * (uint64_t)wits_check_count(check) + wits_check_is_proved(check);
    wits_check_destroy(check);
    return digest;
}

static wits_scene* open_and_edit(counting_allocator* counter, wits_buffer* save) {
    write_file("c.yaml", OLD_CHART);
    wits_scene* scene = open_keep(counter, "s.yaml");
    if (save) {
        PERSIST(!wits_world_save(wits_scene_world(scene), save, &starved));
    }
    write_file("c.yaml", EDITED_CHART);
    return scene;
}

static uint64_t check_edits(counting_allocator* counter) {
    wits_scene* scene = open_and_edit(counter, NULL);
    COUNTED(wits_check_options, options);
    wits_check* check = NULL;
    PERSIST((check = wits_scene_check_edits(scene, &options, &starved)));
    return close_check(check) + close_keep(counter, scene);
}

static uint64_t check_a_scene(counting_allocator* counter) {
    COUNTED(wits_scene_options, scene_options);
    COUNTED(wits_check_options, options);
    wits_check* check = NULL;
    PERSIST((check = wits_check_scene("s.yaml", &scene_options, &options, &starved)));
    return close_check(check);
}

static uint64_t reload_and_load_an_old_save(counting_allocator* counter) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_scene* scene = open_and_edit(counter, save);
    PERSIST(!wits_scene_reload(scene, &starved));
    PERSIST(!wits_world_load(wits_scene_world(scene), BYTES_OF(save), WITS_FIT_EDITED, &starved));
    wits_buffer_destroy(save);
    return close_keep(counter, scene);
}

TEST(edits_of_a_scene) {
    write_file("s.yaml", "scene: s\nlevel: {rows: ['....#.', '....#.']}\nkinds: {k: {chart: c.yaml}}\n"
                         "agents: [{kind: k, at: [1, 1], goal: [5.5, 1]}]\n");
    refuse_each_allocation(check_edits);
    refuse_each_allocation(check_a_scene);
    refuse_each_allocation(reload_and_load_an_old_save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loaders),    cmocka_unit_test(workers_and_buffers),
        cmocka_unit_test(worlds),     cmocka_unit_test(saves_and_snapshots),
        cmocka_unit_test(recordings), cmocka_unit_test(edits_of_a_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
