// Saves a world to a file, plays on, and loads it again.
#include <stdio.h>
#include <wits/wits.h>

static void play(wits_world* world, wits_agent_id scout, const char* when) {
    for (int tick = 0; tick < 60; tick++) {
        wits_world_step(world, WITS_SECOND / 60, NULL);
    }
    wits_vec3 at = wits_crowd_position(wits_world_crowd(world), scout);
    printf("%s: at %.3f, %.3f after %g s\n", when, at.x, at.z, wits_time_to_seconds(wits_world_time(world)));
}

static bool save(wits_world* world, const char* path, wits_error* error) {
    wits_buffer* bytes = wits_buffer_create(NULL, error);
    bool is_done = bytes && !wits_world_save(world, bytes, error) && !wits_buffer_write_file(bytes, path, error);
    wits_buffer_destroy(bytes);
    return is_done;
}

// WITS_FIT_EDITED lets a save outlast a patch to the game's charts.
static bool load(wits_world* world, const char* path, wits_error* error) {
    wits_buffer* bytes = wits_buffer_create(NULL, error);
    bool is_done = bytes && !wits_buffer_read_as(bytes, path, WITS_SAVE_FILE, error) &&
                   !wits_world_load(world, wits_buffer_bytes(bytes), wits_buffer_size(bytes), WITS_FIT_EDITED, error);
    wits_buffer_destroy(bytes);
    return is_done;
}

int main(void) {
    const char* const rows[] = {"....#.....", "....#..#..", ".......#.."};
    wits_level* level = wits_level_from_rows(rows, 3, NULL, NULL);
    wits_world* world = wits_world_create(level, NULL, NULL);
    int scouts = wits_world_add_kind(world, "scout", NULL, NULL);
    wits_agent_id scout = wits_world_spawn(world, scouts, (wits_vec3){0.5f, 0, 0.5f}, NULL, NULL);
    wits_crowd_set_goal(wits_world_crowd(world), scout, (wits_vec3){9.5f, 0, 2.5f});

    wits_error error;
    play(world, scout, "saved");
    bool is_done = save(world, "scout.save", &error);
    play(world, scout, "played on");
    if (is_done && load(world, "scout.save", &error)) {
        play(world, scout, "loaded, and played on"); // Ids are as they were.
    } else {
        printf("%s: %s\n", error.file, error.message);
    }
    wits_world_destroy(world);
    wits_level_destroy(level);
}

// It prints:
//     saved: at 3.135, 2.002 after 1 s
//     played on: at 6.090, 1.555 after 2 s
//     loaded, and played on: at 6.090, 1.555 after 2 s
