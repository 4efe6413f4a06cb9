// How much memory a large world holds for each agent.
#include "support/crowd/crowd_trial.h"
#include "support/support.h"

#include <wits/world.h>

enum {
    SIDE = 125,
    COUNT = SIDE * SIDE,
};

static void run_for(wits_world* world, int seconds) {
    for (int tick = 0; tick < 20 * seconds; tick++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 20, NULL), WITS_OK);
    }
}

TEST(agents_that_sleep_and_sense_nothing_hold_little_and_can_still_wake_and_remember) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    wits_level* level = make_level(2 * SIDE, 2 * SIDE, NULL, 1);
    wits_world_options options;
    wits_world_options_init(&options);
    options.allocator = &counter.allocator;
    wits_world* world = wits_world_create(level, &options, NULL);
    int kind = wits_world_add_kind(world, "villager", NULL, NULL);
    size_t empty = counter.live_bytes;
    wits_agent_id agent = {0};
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE;
        agent =
            wits_world_spawn(world, kind, (wits_vec3){1 + 2 * (float)row, 0, 1 + 2 * (float)(i % SIDE)}, NULL, NULL);
    }
    run_for(world, 3);
    assert_between((double)(counter.live_bytes - empty) / COUNT, 300, 480 * 1.125); // Arrays grow by an eighth.

    wits_senses* senses = wits_world_senses(world);
    assert_false(wits_senses_recall(senses, agent, NULL));
    assert_int_equal(wits_senses_forget(senses, agent, (wits_agent_id){0}), WITS_OK);
    assert_int_equal(wits_senses_plant_memory(senses, agent, &(wits_memory){.source = WITS_SENSE_HEARD}), WITS_OK);
    assert_true(wits_senses_recall(senses, agent, NULL));
    wits_crowd_set_goal(wits_world_crowd(world), agent, (wits_vec3){2 * SIDE - 4, 0, 2 * SIDE - 4});
    run_for(world, 5);
    assert_int_equal(wits_crowd_move_state(wits_world_crowd(world), agent), WITS_MOVE_ARRIVED);
    wits_world_destroy(world);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_that_sleep_and_sense_nothing_hold_little_and_can_still_wake_and_remember),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
