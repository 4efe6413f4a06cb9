#include "api.h"

static const wits_agent_id guard = {0, 1}, ally = {1, 1}, thief = {2, 1};

static bool step_brings(wits_senses* senses, wits_agent_id agent, wits_sense_event_kind kind) {
    EXPECT_OK(wits_senses_step(senses, WITS_SECOND / 2, NULL));
    int count = 0;
    const wits_sense_event* events = wits_senses_events(senses, &count);
    bool is_found = false;
    for (int i = 0; i < count; i++) {
        is_found |= events[i].kind == kind && events[i].agent.index == agent.index;
    }
    return is_found;
}

static void notice_the_thief(wits_senses* senses) {
    EXPECT_OK(wits_senses_make_noise(senses, at(4, 5), 1, thief));
    EXPECT(step_brings(senses, guard, WITS_SENSE_HEARD));
    EXPECT_OK(wits_senses_place(senses, thief, at(5, 5), at(1, 0), 0));
    EXPECT(step_brings(senses, guard, WITS_SENSE_SEEN));
    EXPECT_OK(wits_senses_shout(senses, guard, 30));
    EXPECT(step_brings(senses, ally, WITS_SENSE_CALLED));

    float distance = 0;
    wits_memory memory;
    EXPECT(wits_senses_seen(senses, guard).index == thief.index);
    EXPECT(wits_senses_nearest(senses, guard, &distance).index == thief.index && distance == 3);
    EXPECT(wits_senses_recall(senses, ally, &memory) && memory.position.x == 5);
    EXPECT(wits_senses_can_see(senses, guard, at(3, 5)) && !wits_senses_can_see(senses, guard, at(15, 5)));
    int shapes;
    wits_draw draw = counting_draw(&shapes);
    EXPECT(wits_senses_draw(senses, guard, &draw) == WITS_OK && shapes > 0);
}

static void edit_memories(wits_senses* senses) {
    wits_memory planted = {.source = WITS_SENSE_HEARD, .position = at(18, 2), .age = 1};
    wits_memory memories[WITS_MAX_MEMORIES];
    EXPECT_OK(wits_senses_plant_memory(senses, ally, &planted));
    EXPECT(wits_senses_memories(senses, ally, memories, WITS_MAX_MEMORIES) == 2 && memories[1].position.x == 18);
    EXPECT_OK(wits_senses_forget(senses, ally, thief));
    EXPECT(wits_senses_memories(senses, ally, NULL, 0) == 1);
    EXPECT(wits_senses_awareness(senses, guard) == 1 && wits_senses_awareness(senses, ally) == 0);
}

static float see_through_haze(wits_agent_id viewer, wits_agent_id target, wits_vec3 eye, wits_vec3 head,
                              void* context) {
    (void)viewer, (void)target, (void)eye, (void)head, (void)context;
    return 0.5f;
}

static void look_over_cover(wits_senses* senses, wits_level* level) {
    wits_cover glass = {0, WITS_AUTO};
    wits_fixture_id window = wits_level_add_cover(level, wits_box_shape(at(2, 8), 1, 1), glass, NULL);
    wits_level_hit hit;
    wits_posture posture;
    EXPECT(wits_level_cast(level, WITS_RAY_SHOT, at(2, 7), at(2, 9), &hit) && hit.fixture.index == window.index);
    EXPECT(!wits_level_cast(level, WITS_RAY_SIGHT, at(2, 7), at(2, 9), NULL));
    EXPECT_OK(wits_level_remove(level, window, NULL));
    EXPECT_OK(wits_senses_crouch(senses, guard, 0.5f));
    EXPECT(wits_senses_posture(senses, guard, &posture) && posture.height < 1);
    EXPECT_OK(wits_senses_set_sight_test(senses, see_through_haze, NULL, true));
    EXPECT(wits_senses_exposure(senses, guard, guard) == 0.5f);
}

void use_senses(void) {
    wits_level* level = make_hall();
    wits_senses_options options;
    wits_senses_options_init(&options);
    options.interval = 0.25;
    wits_senses* senses = wits_senses_create(level, &options, NULL);
    int guards = wits_senses_add_kind(senses, NULL, NULL);
    int thieves = wits_senses_add_kind(senses, NULL, NULL);
    wits_perception perception;
    wits_perception_init(&perception);
    perception.sight_range = 4;
    perception.hearing = 4;
    EXPECT_OK(wits_senses_set_kind(senses, guards, &perception, NULL));
    EXPECT_OK(wits_senses_set_prey(senses, guards, thieves));
    EXPECT_OK(wits_senses_add(senses, guard, guards, at(2, 5), NULL));
    EXPECT_OK(wits_senses_add(senses, ally, guards, at(12, 1), NULL));
    EXPECT_OK(wits_senses_add(senses, thief, thieves, at(19, 9), NULL));
    notice_the_thief(senses);
    edit_memories(senses);

    look_over_cover(senses, level);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    EXPECT_OK(wits_senses_save(senses, save, NULL));
    uint64_t hash = wits_senses_hash(senses);
    EXPECT_OK(wits_senses_pause(senses, guard, true));
    EXPECT_OK(wits_senses_remove(senses, thief));
    EXPECT_OK(wits_senses_load(senses, wits_buffer_bytes(save), wits_buffer_size(save), NULL));
    EXPECT(wits_senses_hash(senses) == hash);
    wits_buffer_destroy(save);
    wits_senses_destroy(senses);
    wits_level_destroy(level);
}
