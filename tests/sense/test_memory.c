// Memories of several agents, and awareness, with no world.
#include "support/nav/grids.h"

#include <wits/save.h>
#include <wits/senses.h>

#include "base/maths.h"

enum {
    GUARDS,
    THIEVES
};

static const wits_agent_id guard = {0, 2}; // A game's generations may be even.
static const wits_agent_id nobody = {0};

typedef struct post {
    wits_senses* senses;
    int counts[WITS_SENSE_GLIMPSED + 1]; // Of the guard's events.
} post;

static wits_agent_id thief(int number) {
    return (wits_agent_id){(uint32_t)number, 1};
}

static wits_perception watchful(void) {
    wits_perception perception;
    wits_perception_init(&perception);
    perception.sight_range = 10;
    perception.hearing = 30;
    return perception;
}

// The guard stands at the origin. Thieves 1 to 6 are far off.
static post open_post(wits_perception perception) {
    post self = {.senses = wits_senses_create(NULL, NULL, NULL)};
    assert_int_equal(wits_senses_add_kind(self.senses, &perception, NULL), GUARDS);
    assert_int_equal(wits_senses_add_kind(self.senses, NULL, NULL), THIEVES);
    wits_senses_set_prey(self.senses, GUARDS, THIEVES);
    wits_senses_add(self.senses, guard, GUARDS, at(0, 0), NULL);
    for (int i = 1; i <= 6; i++) {
        wits_senses_add(self.senses, thief(i), THIEVES, at(100, (float)i), NULL);
    }
    return self;
}

static void wait_looks(post* self, int looks) {
    for (int look = 0; look < looks; look++) {
        assert_int_equal(wits_senses_step(self->senses, WITS_SECOND / 10, NULL), WITS_OK);
        int count = 0;
        const wits_sense_event* events = wits_senses_events(self->senses, &count);
        for (int i = 0; i < count; i++) {
            self->counts[events[i].kind] += events[i].agent.index == guard.index;
        }
    }
}

static void put_thief(post* self, int number, float x, float z) {
    assert_int_equal(wits_senses_place(self->senses, thief(number), at(x, z), at(0, 0), 0), WITS_OK);
}

static void hear(post* self, wits_agent_id maker, float x, float z) {
    wits_senses_make_noise(self->senses, at(x, z), 1, maker);
    wait_looks(self, 10);
}

// Whom the guard remembers, as digits, the freshest first. A noise that nobody made is 0.
static const char* remembered(const post* self) {
    static char digits[WITS_MAX_MEMORIES + 1];
    wits_memory memories[WITS_MAX_MEMORIES];
    int count = wits_senses_memories(self->senses, guard, memories, WITS_MAX_MEMORIES);
    for (int i = 0; i < count; i++) {
        digits[i] = (char)('0' + memories[i].about.index);
    }
    digits[count] = 0;
    return digits;
}

static float recalled_x(const post* self) {
    wits_memory memory;
    assert_true(wits_senses_recall(self->senses, guard, &memory));
    return memory.position.x;
}

TEST(each_enemy_in_view_is_remembered_where_it_was_last_seen) {
    post self = open_post(watchful());
    put_thief(&self, 1, 3, 0);
    put_thief(&self, 2, -5, 0);
    put_thief(&self, 3, 0, 7);
    wait_looks(&self, 1);
    assert_string_equal(remembered(&self), "123");
    put_thief(&self, 2, -6, 0);
    put_thief(&self, 3, 100, 0);
    wait_looks(&self, 20);
    wits_memory memories[3];
    assert_int_equal(wits_senses_memories(self.senses, guard, memories, 3), 3);
    assert_true(memories[0].age == 0 && memories[1].position.x == -6 && memories[1].age < 0.5f);
    assert_true(memories[2].position.z == 7);
    assert_near(memories[2].strength, 0.8, 1e-5);
    wait_looks(&self, 80);
    assert_string_equal(remembered(&self), "12");
    assert_int_equal(self.counts[WITS_SENSE_FORGOTTEN], 0);
    wits_senses_destroy(self.senses);
}

TEST(the_oldest_memory_gives_way_and_only_the_last_is_reported_forgotten) {
    post self = open_post(watchful());
    for (int i = 1; i <= 5; i++) {
        hear(&self, thief(i), (float)(10 + i), 0);
    }
    assert_string_equal(remembered(&self), "5432");
    hear(&self, thief(3), 20, 0);
    assert_string_equal(remembered(&self), "3542");
    wait_looks(&self, 90);
    assert_string_equal(remembered(&self), "3");
    assert_int_equal(self.counts[WITS_SENSE_FORGOTTEN], 0);
    wait_looks(&self, 100);
    assert_int_equal(self.counts[WITS_SENSE_FORGOTTEN], 1);
    wits_senses_destroy(self.senses);
}

TEST(stray_noises_from_one_place_are_one_memory) {
    post self = open_post(watchful());
    hear(&self, nobody, 20, 0);
    hear(&self, nobody, -20, 0);
    hear(&self, nobody, 21, 1);
    assert_string_equal(remembered(&self), "00");
    wits_senses_destroy(self.senses);
}

TEST(recall_goes_by_the_target_but_a_thrown_stone_distracts) {
    post self = open_post(watchful());
    hear(&self, thief(1), 11, 0);
    wits_senses_set_target(self.senses, guard, thief(1));
    for (int i = 2; i <= 6; i++) {
        hear(&self, thief(i), (float)(10 + i), 0);
    }
    assert_string_equal(remembered(&self), "6541");
    assert_true(recalled_x(&self) == 11);
    wait_looks(&self, 41);
    assert_int_equal(self.counts[WITS_SENSE_FORGOTTEN], 1);
    assert_true(recalled_x(&self) == 16);
    hear(&self, thief(1), 11, 0);
    hear(&self, nobody, -20, 0);
    assert_true(recalled_x(&self) == -20);
    put_thief(&self, 1, 4, 0);
    hear(&self, nobody, -20, 0);
    assert_true(recalled_x(&self) == 4);
    wits_senses_destroy(self.senses);
}

TEST(the_removed_leave_no_ghost_but_a_friends_last_call_stands) {
    post self = open_post(watchful());
    hear(&self, thief(2), 12, 0);
    put_thief(&self, 1, 3, 0);
    wait_looks(&self, 1);
    wits_senses_remove(self.senses, thief(1));
    wits_senses_add(self.senses, (wits_agent_id){1, 3}, THIEVES, at(100, 0), NULL);
    assert_true(recalled_x(&self) == 12);
    wits_senses_remove(self.senses, thief(2));
    assert_false(wits_senses_recall(self.senses, guard, NULL));
    wait_looks(&self, 110);
    assert_true(self.counts[WITS_SENSE_LOST] == 1 && self.counts[WITS_SENSE_FORGOTTEN] == 1);

    wits_agent_id friend = {7, 1};
    wits_senses_add(self.senses, friend, GUARDS, at(-8, 0), NULL);
    wits_senses_shout(self.senses, friend, 20);
    wait_looks(&self, 1);
    wits_senses_remove(self.senses, friend);
    assert_true(recalled_x(&self) == -8);
    wits_senses_destroy(self.senses);
}

TEST(the_game_plants_and_wipes_memories) {
    post self = open_post(watchful());
    hear(&self, thief(1), 11, 0);
    wits_memory rumour = {.source = WITS_SENSE_CALLED, .about = thief(2), .position = at(50, 0), .age = 5};
    assert_int_equal(wits_senses_plant_memory(self.senses, guard, &rumour), WITS_OK);
    assert_string_equal(remembered(&self), "12");
    rumour.about = thief(1);
    rumour.age = 6;
    wits_senses_plant_memory(self.senses, guard, &rumour);
    assert_string_equal(remembered(&self), "21");
    wits_senses_forget(self.senses, guard, thief(2));
    wait_looks(&self, 1);
    assert_string_equal(remembered(&self), "1");
    assert_true(recalled_x(&self) == 50 && self.counts[WITS_SENSE_FORGOTTEN] == 0);

    put_thief(&self, 3, 2, 0);
    wait_looks(&self, 1);
    put_thief(&self, 3, 100, 0);
    wits_senses_forget(self.senses, guard, nobody);
    assert_string_equal(remembered(&self), "");
    wait_looks(&self, 1);
    assert_string_equal(remembered(&self), "");
    assert_true(self.counts[WITS_SENSE_LOST] == 1 && self.counts[WITS_SENSE_FORGOTTEN] == 1);
    rumour.about = (wits_agent_id){1, 9};
    assert_int_equal(wits_senses_plant_memory(self.senses, guard, &rumour), WITS_STALE_ID);
    wits_senses_destroy(self.senses);
}

static wits_perception slow_to_notice(void) {
    wits_perception perception = watchful();
    perception.notice_time = 2;
    perception.calm_time = 4;
    return perception;
}

static int looks_until_seen(post* self) {
    int looks = 0;
    for (; !wits_senses_seen(self->senses, guard).generation; looks++) {
        assert_true(looks < 200);
        wait_looks(self, 1);
    }
    return looks;
}

static float shade_of_thief(wits_agent_id viewer, wits_agent_id target, wits_vec3 eye, wits_vec3 head, void* context) {
    (void)viewer, (void)eye, (void)head, (void)context;
    return target.index == 2 ? 0.25f : 1;
}

TEST(awareness_fills_faster_with_an_enemy_that_is_nearer_or_more_exposed) {
    static const struct {
        float first_x, shaded_x;
        int looks;
    } cases[] = {{10, 100, 20}, {5, 100, 11}, {100, 5, 44}, {6, 5, 13}};
    for (int i = 0; i < WITS_COUNT_OF(cases); i++) {
        post self = open_post(slow_to_notice());
        wits_senses_set_sight_test(self.senses, shade_of_thief, NULL, false);
        wait_looks(&self, 50);
        put_thief(&self, 1, cases[i].first_x, 0);
        put_thief(&self, 2, cases[i].shaded_x, 0);
        assert_int_equal(looks_until_seen(&self), cases[i].looks);
        assert_true(self.counts[WITS_SENSE_GLIMPSED] == 1 && self.counts[WITS_SENSE_SEEN] == 1);
        wits_senses_destroy(self.senses);
    }
}

TEST(a_glimpse_leaves_a_memory_and_awareness_drains_except_in_a_pause) {
    post self = open_post(slow_to_notice());
    put_thief(&self, 1, 10, 0);
    wait_looks(&self, 10);
    put_thief(&self, 1, 100, 0);
    wait_looks(&self, 10);
    wits_senses_pause(self.senses, guard, true);
    wait_looks(&self, 200);
    wits_senses_pause(self.senses, guard, false);
    wait_looks(&self, 2);
    assert_near(wits_senses_awareness(self.senses, guard), 0.2, 1e-4);
    wits_memory memory;
    assert_true(wits_senses_recall(self.senses, guard, &memory));
    assert_true(memory.source == WITS_SENSE_GLIMPSED && memory.position.x == 10);
    assert_near(memory.age, 1.2, 1e-4);
    put_thief(&self, 1, 10, 0);
    assert_int_equal(looks_until_seen(&self), 16);
    assert_int_equal(self.counts[WITS_SENSE_GLIMPSED], 2);
    wits_senses_destroy(self.senses);
}

enum {
    THRONG = 2500
};

static void stir(wits_senses* senses, int count, int tick) {
    wits_random random = wits_random_stream(5, (uint64_t)tick);
    float side = 2 * sqrtf((float)count);
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        wits_agent_id agent = {i, 2};
        wits_vec3 place = at(random_between(&random, 0, side), random_between(&random, 0, side));
        wits_senses_add(senses, agent, (int)i % 2, place, NULL);
        wits_senses_place(senses, agent, place, at(1, place.z - side / 2), 0);
        int deed = random_int(&random, 0, 20);
        deed == 0   ? wits_senses_shout(senses, agent, 6)
        : deed == 1 ? wits_senses_make_noise(senses, place, 0.2f, agent)
        : deed == 2 ? wits_senses_forget(senses, agent, nobody)
        : deed == 3 ? wits_senses_remove(senses, agent)
        : deed == 4 ? wits_senses_pause(senses, agent, tick % 2)
                    : WITS_OK;
    }
}

static wits_senses* open_throng(const wits_senses_options* options, wits_perception perception) {
    wits_senses* senses = wits_senses_create(NULL, options, NULL);
    wits_senses_add_kind(senses, &perception, NULL);
    wits_senses_add_kind(senses, &perception, NULL);
    wits_senses_set_prey(senses, GUARDS, THIEVES);
    wits_senses_set_prey(senses, THIEVES, GUARDS);
    return senses;
}

// Halfway, it may go on from a save in other senses, whose kinds have the default settings. Returns the last hash.
static uint64_t run_throng(int thread_count, const wits_allocator* allocator, bool is_reloaded) {
    wits_senses_options options;
    wits_senses_options_init(&options);
    options.workers = make_workers(thread_count);
    options.allocator = allocator;
    wits_perception perception = slow_to_notice();
    perception.memory_count = 3;
    perception.memory = 0.5;
    perception.notice_time = 1;
    wits_senses* senses = open_throng(&options, perception);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    for (int tick = 0; tick < 12; tick++) {
        stir(senses, allocator ? 12 : THRONG, tick);
        if (is_reloaded && tick == 6) {
            wits_senses_save(senses, save, NULL);
            wits_senses_destroy(senses);
            senses = open_throng(&options, watchful());
            wits_status status = wits_senses_load(senses, wits_buffer_bytes(save), wits_buffer_size(save), NULL);
            assert_true(allocator || status == WITS_OK);
        }
        wits_senses_step(senses, WITS_SECOND / 10, NULL);
    }
    uint64_t hash = wits_senses_hash(senses);
    wits_buffer_destroy(save);
    wits_senses_destroy(senses);
    wits_workers_destroy(options.workers);
    return hash;
}

TEST(neither_threads_nor_a_save_change_anything) {
    assert_true(run_throng(1, NULL, false) == run_throng(3, NULL, true));
}

TEST(any_allocation_may_fail) {
    counting_allocator counter = {0};
    for (int call = 1; call == 1 || counter.calls >= call - 1; call++) {
        counting_allocator_init(&counter, call);
        run_throng(1, &counter.allocator, true);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_enemy_in_view_is_remembered_where_it_was_last_seen),
        cmocka_unit_test(the_oldest_memory_gives_way_and_only_the_last_is_reported_forgotten),
        cmocka_unit_test(stray_noises_from_one_place_are_one_memory),
        cmocka_unit_test(recall_goes_by_the_target_but_a_thrown_stone_distracts),
        cmocka_unit_test(the_removed_leave_no_ghost_but_a_friends_last_call_stands),
        cmocka_unit_test(the_game_plants_and_wipes_memories),
        cmocka_unit_test(awareness_fills_faster_with_an_enemy_that_is_nearer_or_more_exposed),
        cmocka_unit_test(a_glimpse_leaves_a_memory_and_awareness_drains_except_in_a_pause),
        cmocka_unit_test(neither_threads_nor_a_save_change_anything),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
