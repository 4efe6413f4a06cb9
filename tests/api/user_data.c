#include "api.h"

static bool count_bytes(const void* bytes, size_t size, void* total) {
    *(size_t*)total += size;
    return bytes != NULL;
}

void use_user_data(void) {
    wits_level* level = make_hall();
    wits_world* world = wits_world_create(level, NULL, NULL);
    wits_agent_id hero = wits_world_spawn(world, wits_world_add_kind(world, "hero", NULL, NULL), at(2, 5), NULL, NULL);
    EXPECT_OK(wits_world_set_user_value(world, hero, 42));
    EXPECT(wits_world_user_value(world, hero) == 42);
    EXPECT_OK(wits_world_set_user_data(world, "The hall", sizeof "The hall", NULL));
    EXPECT_TEXT(wits_world_user_data(world, NULL), "The hall");

    wits_buffer* save = wits_buffer_create(NULL, NULL);
    EXPECT_OK(wits_world_save(world, save, NULL));
    const void* title = NULL;
    size_t size = 0;
    EXPECT_OK(wits_save_user_data(wits_buffer_bytes(save), wits_buffer_size(save), &title, &size, NULL));
    EXPECT_TEXT(title, "The hall");

    size_t total = 0;
    wits_recorder* recorder = wits_recorder_create_with(count_bytes, &total, NULL, NULL);
    EXPECT_OK(wits_recorder_keyframe(recorder, world, NULL, 0, NULL));
    EXPECT(total > wits_buffer_size(save));
    wits_recorder_destroy(recorder);
    wits_buffer_destroy(save);
    wits_world_destroy(world);
    wits_level_destroy(level);
}
