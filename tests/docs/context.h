// The game that the docs' fragments of C are parts of: what they use, and do not make themselves.
#pragma once

#include <wits/load_chart.h>
#include <wits/load_level.h>
#include <wits/load_scene.h>
#include <wits/load_waves.h>
#include <wits/wits.h>

#include <math.h>
#include <stdio.h>

enum {
    WATER = 1,
    GREEN,
    WHITE
};

typedef struct rock {
    float x, speed;
} rock;

// The game's own functions, which need not do anything here.
#define IGNORE(...) ((void)sizeof(printf("", __VA_ARGS__)))
#define show_mood IGNORE
#define start_running IGNORE
#define show_error IGNORE
#define act_on_reports IGNORE
#define draw(...) IGNORE(__VA_ARGS__)
#define follow IGNORE
#define walk_to IGNORE
#define my_line IGNORE
#define body_set_velocity IGNORE
#define physics_step IGNORE
#define body_position(body) start
#define distance_to_camera(point) ((point).x)

static void* my_enqueue(wits_task_fn* run, void* task, void* context) {
    run(task);
    return context;
}

static void my_wait(void* handle, void* context) {
    (void)handle;
    (void)context;
}

wits_error error;
wits_level* level;
wits_world* world;
const wits_mesh* mesh;
wits_path_finder* finder;
wits_instances* monsters;
wits_buffer *buffer, *snapshots[8];
wits_crowd_options options;
void* my_renderer;

wits_agent_id agent, guard = {0, 1}, player = {1, 1};
wits_time elapsed = WITS_SECOND / 60;
float frame_seconds = 0.02f, seconds = 0.02f, angle = 1;
int tick = 10, late_tick = 10, trial = 1, count = 1, change_count;
#define round 1 // NOLINT: it is the game's number, and not the C library's function
uint64_t seed = 1, entity_id = 7;
int progress;
bool is_running;
int events[1];
wits_change changes[1];

wits_vec3 start = {4, 0, 4}, goal = {20, 0, 4}, guard_position = {4, 0, 4}, player_position = {4, 0, 6}, player_facing;
wits_vec3 spot = {8, 0, 4}, new_spot = {9, 0, 4}, doorway = {12, 0, 4}, pond = {16, 0, 4}, ledge = {4, 0, 4},
          ground = {6, 0, 6};
wits_vec3 vertices[] = {{0, 0, 0}, {0, 0, 9}, {9, 0, 0}};
uint16_t indexes[] = {0, 1, 2};
int vertex_count = 3, index_count = 3;

static void set_up_context(void) {
    wits_scene* scene = wits_load_scene("content/courtyard.yaml", NULL, &error);
    level = wits_scene_level(scene);
    world = wits_scene_world(scene);
    agent = wits_world_agent_at(world, 0);
    mesh = wits_level_mesh(level, 0.4f, &error);
    finder = wits_path_finder_create(NULL, &error);
    monsters = wits_instances_create(wits_load_chart("content/monster.csv", NULL, &error), NULL, &error);
    wits_instances_add(monsters, 0, &error);
    buffer = wits_buffer_create(NULL, &error);
    snapshots[tick % 8] = wits_buffer_create(NULL, &error);
}
